"""Questions on chapter 2 that combine the rounds' results into an estimate."""

from collections.abc import Iterable

import numpy as np
from numpy.random import Generator
from sklearn.dummy import DummyRegressor

from course_lib import metrics, validation
from course_lib.explanations.validation import outcome, pooled_steps
from course_lib.language import N_, V_, tr, word
from course_lib.practice.guides import SELF, Guide
from course_lib.practice.parts import Count, Number
from course_lib.practice.question import Question
from course_lib.practice.questions.validation import mistakes as m
from course_lib.practice.questions.validation.guides import (
    estimate_guides,
)
from course_lib.practice.registry import kind
from course_lib.validation.estimate import K_FOLD, SUBSAMPLING, Estimate
from course_lib.working import Equation, Sentence, Slot, Table
from course_lib.working.numbers import joined, percent
from course_lib.working.slots import ref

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
    scores = [
        m.OVER_ALL(right.mean() / n),
        m.GAVE_ERROR(1 - estimate.score),
        m.BEST(right.max() / size),
    ]
    if share != 25:  # four quarters happen to add up to the table
        scores.append(m.ONE_TABLE(1 - (size - right).sum() / n))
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
    shared = [m.SHARED_OUT(n // 4)] if share != 25 else []
    sizes = {
        "tested": Guide(
            tr("Take the stated share of the whole table."),
            m.TRAINING_SIZE(n - size),
            m.PERCENTAGE(share),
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
            [m.TEST_SIZE(size), m.WHOLE_TABLE(n)],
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
    pooled = [m.MEAN_OF_FOLDS(estimate.mean), m.GAVE_ERROR(1 - estimate.score)]
    averaged = [m.POOLED(estimate.score), m.SUM(estimate.mean * k)]
    folds = [tr("fold"), *range(1, k + 1)]
    scores = [
        Slot(f"{i}.score", r / size, f"{r} / {size}", tr("accuracy of fold {i}", i=i + 1))
        for i, (r, size) in enumerate(zip(right, sizes, strict=True))
    ]
    uses = Guide(
        tr("There is one model for each fold. Which of them never sees this record?"),
        m.OTHER_RECORDS(n - 1),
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
            [m.EVERY_ROUND(k), m.TIMES_TESTED(1)],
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
            m.LEAKED(folds.mean()),
            m.OWN_FOLD(np.mean(own)),
            m.NOT_A_MEAN(others.sum()),
            m.WRONG_SIZE(others.sum() / folds.size),
            *(m.ONE_FOLD(mean) for mean in others.mean(axis=1)),
        )
    }
    for error in errors:
        guides[error.key] = Guide(
            tr("How far is this record's time from the prediction?"),
            m.SIGNED.by(f"-{SELF}"),
            m.SQUARED.by(f"{SELF} ** 2"),
            m.OF_FOLD_MEANS.by(f"abs({sum(own)} / 2 - {ref(key)})"),
        )
    return [i + 1, joined(own), predicted, *errors, total], guides


@kind("validation.regression", N_("The cross-validated error of a numeric prediction"))
def regression(rng: Generator) -> Question:
    y = 2 * rng.integers(4, 25, 6)
    estimate = validation.k_fold(DummyRegressor(), np.zeros((6, 1)), y, k=3, shuffle=False)
    errors = y - np.array([y[train].mean() for train, _ in estimate.splits]).repeat(2)
    mistakes = [
        m.LEAKED(np.abs(y - y.mean()).mean()),
        m.OVER_FOLDS(estimate.score * 2),
        m.UNDIVIDED(np.abs(errors).sum()),
        m.SQUARED(np.mean(errors**2)),
    ]
    guides = estimate_guides(estimate)
    pooled = guides["pooled"]
    guides["pooled"] = Guide(
        pooled.hint,
        *pooled.mistakes,
        m.SIGNED(0.0),
        m.FIRST_ROUND(estimate.scores[0]),
        m.ROOT(np.sqrt(np.mean(errors**2))),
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
        apart=[m.OF_FOLD_MEANS, m.OWN_FOLD],
    )
