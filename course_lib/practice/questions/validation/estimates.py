"""Questions on chapter 2 that combine the rounds' results into an estimate."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator
from sklearn.dummy import DummyRegressor

from course_lib import metrics, validation
from course_lib.explanations.validation import outcome, pooled_steps
from course_lib.language import N_, V_, tr, word
from course_lib.practice.guides import SELF, Guide
from course_lib.practice.parts import Count, Number, known
from course_lib.practice.question import Question
from course_lib.practice.questions.validation.guides import (
    BEST,
    FIRST_ROUND,
    GAVE_ERROR,
    MEAN_OF_FOLDS,
    OVER_ALL,
    OVER_FOLDS,
    POOLED,
    SUM,
    UNDIVIDED,
    estimate_guides,
)
from course_lib.practice.registry import kind
from course_lib.validation.estimate import K_FOLD, SUBSAMPLING, Estimate
from course_lib.working import Equation, Sentence, Slot, Table
from course_lib.working.numbers import joined, percent
from course_lib.working.slots import ref

TEST_SIZE = known("validation.test-size", N_("That is the size of the test set."))
TRAINING_SIZE = known("validation.training-size", N_("That is the size of the training set."))
WHOLE_TABLE = known("validation.whole-table", N_("The test records are kept out of training."))
SHARED_OUT = known(
    "validation.shared-out",
    N_("The rounds do not share out the table. Each holds out the stated share afresh."),
)
PERCENTAGE = known("validation.percentage", N_("You took the percentage for a number of records."))
ONE_TABLE = known(
    "validation.errors-over-table",
    N_(
        "You set the errors of all the rounds against the size of the table. Score each round "
        "first."
    ),
)
EVERY_ROUND = known(
    "validation.every-round", N_("A record is left out of training when its own fold is tested.")
)
TIMES_TESTED = known("validation.times-tested", N_("That is how often a record is tested."))
OTHER_RECORDS = known(
    "validation.other-records",
    N_("That counts records, as in leave-one-out. Count the models: one for each fold."),
)
LEAKED = known(
    "validation.mean-of-all",
    N_("You took the mean of all the records. The test fold must be left out of it."),
)
OWN_FOLD = known(
    "validation.mean-of-own-fold",
    N_("That is the mean of the test fold. The model learns from the other folds."),
)
ONE_FOLD = known(
    "validation.mean-of-one-fold",
    N_("That is the mean of one other fold. The model learns from both."),
)
NOT_A_MEAN = known(
    "validation.not-a-mean", N_("That is the sum of the training times. Divide it by their number.")
)
WRONG_SIZE = known(
    "validation.mean-over-all",
    N_("You added up the training records, but divided by all the records."),
)
SIGNED = known(
    "validation.signed",
    N_("You kept the signs of the errors, so they cancel. Take each without its sign."),
)
SQUARED = known(
    "validation.squared",
    N_("You squared the errors. Here they are only taken without their signs."),
)
ROOT = known(
    "validation.root-mean-square",
    N_("That is the root of the mean squared error. Here the errors are not squared."),
)
OF_FOLD_MEANS = known(
    "validation.error-of-means",
    N_("You compared the prediction with the fold's mean. Compare it with each record."),
)

_SHARE, _TESTED = V_("share held out"), V_("test records")


def tallies(right: Iterable[int], sizes: Iterable[int]) -> list[metrics.Confusion]:
    """A matrix for each test set, from its size and the number of records classified right."""
    pairs = zip(right, sizes, strict=True)
    return [metrics.Confusion.from_counts(tp=r, fn=n - r, fp=0, tn=0) for r, n in pairs]


def aside(rng: Generator) -> Generator:
    """A second stream for a seed. It is the same at each redraw, so redraws favour no choice."""
    return np.random.default_rng(rng.bit_generator.seed_seq.generate_state(1))


@kind("validation.holdout", N_("Holdout sizes, and random subsampling"))
def holdout(rng: Generator) -> Question:
    n, share = 20 * int(rng.integers(3, 16)), int(rng.choice([20, 25, 30, 40]))
    size = n * share // 100
    right = size - rng.integers(size // 8, size // 3 + 1, 4)
    estimate = Estimate(SUBSAMPLING, "accuracy", tallies(right, [size] * 4))
    scores = [OVER_ALL(right.mean() / n), GAVE_ERROR(1 - estimate.score), BEST(right.max() / size)]
    if share != 25:  # four quarters happen to add up to the table
        scores.append(ONE_TABLE(1 - (size - right).sum() / n))
    story = tr(
        "A table has {n} records. In each of 4 rounds of random subsampling, {share} of them are "
        "held out for testing."
    )
    rounds = [
        [
            i + 1,
            Slot(f"{i}.tested", size, ref("tested")),
            Slot(f"{i}.total", int(r), f"{ref(f'{i}.tested')} - {size - r}"),
            Slot(f"{i}.score", r / size, f"{ref(f'{i}.total')} / {ref(f'{i}.tested')}"),
        ]
        for i, r in enumerate(right)
    ]
    shared = [SHARED_OUT(n // 4)] if share != 25 else []
    sizes = {
        "tested": Guide(
            tr("Take the stated share of the whole table."),
            TRAINING_SIZE(n - size),
            PERCENTAGE(share),
            *shared,
        ),
        "trained": Guide(tr("Every record that is not held out trains the model.")),
    }
    return Question(
        [
            Sentence(story.format(n=n, share=percent(share / 100))),
            Table(
                [tr("round"), 1, 2, 3, 4], [[tr("test records classified wrong"), *(size - right)]]
            ),
        ],
        Count(
            tr("How many records train each model?"),
            n - size,
            [TEST_SIZE(size), WHOLE_TABLE(n)],
            key="trained",
        ),
        Number(tr("What is the estimate of the accuracy?"), estimate.score, scores, key="mean"),
        hints=[
            tr("Find the size of one test set first."),
            tr("Take the mean of the four accuracies."),
        ],
        solution=[
            Equation(word(_TESTED), f"{_SHARE!r} * N", f"{share / 100} * {n}", size, "tested"),
            Equation(
                tr("training records"),
                f"N - {_TESTED!r}",
                f"{n} - {ref('tested', size)}",
                n - size,
                "trained",
            ),
            Table([tr("round"), tr("tested on"), word("correct"), word("accuracy")], rounds),
            *outcome(estimate),
        ],
        guides=estimate_guides(estimate, n=n) | sizes,
        asked=["tested", "*.total", "*.score"],
    )


@kind("validation.k-fold", N_("Pooled and averaged accuracy, over unequal folds"))
def k_fold(rng: Generator) -> Question:
    k, small = int(rng.integers(4, 6)), int(rng.integers(3, 8))
    if aside(rng).random() < 0.25:  # or the last part could be guessed
        k = 6
    sizes = small + (np.arange(k) < rng.integers(1, k))
    right = rng.integers(1, sizes + 1)
    estimate, n = Estimate(K_FOLD, "accuracy", tallies(right, sizes)), int(sizes.sum())
    pooled = [MEAN_OF_FOLDS(estimate.mean), GAVE_ERROR(1 - estimate.score)]
    averaged = [POOLED(estimate.score), SUM(estimate.mean * k)]
    folds = [tr("fold"), *range(1, k + 1)]
    scores = [
        Slot(f"{i}.score", r / size, f"{r} / {size}", tr("accuracy of fold {i}", i=i + 1))
        for i, (r, size) in enumerate(zip(right, sizes, strict=True))
    ]
    uses = Guide(
        tr("There is one model for each fold. Which of them never sees this record?"),
        OTHER_RECORDS(n - 1),
    )
    return Question(
        [
            Sentence(tr("A classifier is tested by {k}-fold cross-validation.", k=k)),
            Table(folds, [[tr("records"), *sizes], [tr("classified right"), *right]]),
        ],
        Number(
            tr("What is the accuracy, pooled over all the records?"),
            estimate.score,
            pooled,
            key="pooled",
        ),
        Number(
            tr("What is the mean of the folds' accuracies?"), estimate.mean, averaged, key="mean"
        ),
        Count(
            tr("How many of the models is any one record used to train?"),
            k - 1,
            [EVERY_ROUND(k), TIMES_TESTED(1)],
            key="uses",
        ),
        hints=[
            tr("To pool, add the counts before you divide."),
            tr("A record is tested exactly once."),
        ],
        solution=[
            Table(folds, [[word("accuracy"), *scores]]),
            *outcome(estimate),
            Equation(tr("uses in training"), "", f"{k} - 1", k - 1, "uses"),
        ],
        guides=estimate_guides(estimate, n=n) | {"uses": uses},
    )


def _fold_of_times(i: int, folds: np.ndarray) -> tuple[list, dict[str, Guide]]:
    """The row of the working in which fold i is tested, and its guides."""
    own, others, key = folds[i].tolist(), np.delete(folds, i, axis=0), f"{i}.predicted"
    predicted = Slot(key, float(others.mean()), f"{others.sum()} / {others.size}")
    errors = [
        Slot(f"{i}.{j}.error", abs(t - others.mean()), f"abs({t} - {ref(key)})")
        for j, t in enumerate(own)
    ]
    total = Slot(f"{i}.total", sum(e.value for e in errors), " + ".join(ref(e.key) for e in errors))
    guides = {
        key: Guide(
            tr("Take the mean of the four times that are outside this fold."),
            LEAKED(folds.mean()),
            OWN_FOLD(np.mean(own)),
            NOT_A_MEAN(others.sum()),
            WRONG_SIZE(others.sum() / folds.size),
            *(ONE_FOLD(mean) for mean in others.mean(axis=1)),
        )
    }
    for error in errors:
        guides[error.key] = Guide(
            tr("How far is this record's time from the prediction?"),
            SIGNED.by(f"-{SELF}"),
            SQUARED.by(f"{SELF} ** 2"),
            OF_FOLD_MEANS.by(f"abs({sum(own)} / 2 - {ref(key)})"),
        )
    return [i + 1, joined(own), predicted, *errors, total], guides


@kind("validation.regression", N_("The cross-validated error of a numeric prediction"))
def regression(rng: Generator) -> Question:
    y = 2 * rng.integers(4, 25, 6)
    estimate = validation.k_fold(DummyRegressor(), np.zeros((6, 1)), y, k=3, shuffle=False)
    errors = y - np.array([y[train].mean() for train, _ in estimate.splits]).repeat(2)
    mistakes = [
        LEAKED(np.abs(y - y.mean()).mean()),
        OVER_FOLDS(estimate.score * 2),
        UNDIVIDED(np.abs(errors).sum()),
        SQUARED(np.mean(errors**2)),
    ]
    guides = estimate_guides(estimate)
    pooled = guides["pooled"]
    guides["pooled"] = Guide(
        pooled.hint,
        *pooled.mistakes,
        SIGNED(0.0),
        FIRST_ROUND(estimate.scores[0]),
        ROOT(np.sqrt(np.mean(errors**2))),
    )
    rows = []
    for i in range(3):
        row, more = _fold_of_times(i, y.reshape(3, 2))
        rows.append(row)
        guides |= more
    titles = [
        tr("fold"),
        tr("minutes"),
        tr("prediction"),
        tr("first error"),
        tr("second error"),
        tr("total"),
    ]
    return Question(
        [
            Sentence(
                tr("A model predicts a delivery time as the mean time of its training records.")
            ),
            Table(
                [tr("record"), *range(1, 7)], [[tr("fold"), 1, 1, 2, 2, 3, 3], [tr("minutes"), *y]]
            ),
        ],
        Number(
            tr("What is its cross-validated mean absolute error?"),
            estimate.score,
            mistakes,
            0.051,
            key="pooled",
        ),
        hints=[
            tr("Predict each fold by the mean of the four records outside it."),
            tr("Add the six errors without their signs, and divide by the number of records."),
        ],
        solution=[Table(titles, rows), *pooled_steps(estimate)],
        guides=guides,
        asked=["*.predicted", "*.error"],
        apart=[OF_FOLD_MEANS, OWN_FOLD],
    )
