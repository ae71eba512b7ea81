"""Questions on chapter 2: holdout, cross-validation and the bootstrap."""

from collections.abc import Iterable
from dataclasses import replace
from statistics import multimode
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import metrics, validation
from course_lib.bayes import NaiveBayes
from course_lib.explanations import explain
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.parts import Count, Items, Mistake, Number
from course_lib.practice.question import Question
from course_lib.practice.questions.bayes import records
from course_lib.practice.registry import kind, require
from course_lib.validation import Estimate
from course_lib.working import Equation, Sentence, Table, Working
from course_lib.working.numbers import itemset

IN_BAG, OUT_OF_BAG = 0.632, 0.368


class _Mean:
    def fit(self, X: Any, y: np.ndarray) -> None:
        self.mean = y.mean()

    def predict(self, X: Any) -> np.ndarray:
        return np.full(len(X), self.mean)


class _Nearest:
    def fit(self, x: np.ndarray, y: np.ndarray) -> None:
        self.x, self.y = x, y

    def predict(self, x: np.ndarray) -> np.ndarray:
        return self.y[np.abs(x[:, None] - self.x).argmin(axis=1)]


def _predicted(model: Any, X: np.ndarray, y: np.ndarray, train: np.ndarray) -> np.ndarray:
    model.fit(X[train], y[train])
    return model.predict(X)


def tallies(right: Iterable[int], sizes: Iterable[int]) -> list[metrics.Confusion]:
    """A matrix for each test set, from its size and the number of records classified right."""
    pairs = zip(right, sizes, strict=True)
    return [metrics.Confusion.from_counts(tp=r, fn=n - r, fp=0, tn=0) for r, n in pairs]


def _worked(estimate: Estimate) -> Working:
    """The working without row positions, since a question numbers its records from 1."""
    return explain(replace(estimate, splits=()))


def _numbered(chosen: np.ndarray) -> frozenset:
    return frozenset((np.flatnonzero(chosen) + 1).tolist())


def _wrong_records(ask: str, wrong: np.ndarray, slip: Mistake) -> Items:
    inverse = Mistake("right ones", _numbered(~wrong), "those are the ones classified right.")
    return Items(ask, _numbered(wrong), [slip, inverse], universe=range(1, len(wrong) + 1))


@kind("validation.holdout")
def holdout(rng: Generator) -> Question:
    """Holdout sizes, and random subsampling."""
    n, percent = 20 * int(rng.integers(3, 16)), int(rng.choice([20, 25, 30, 40]))
    size = n * percent // 100
    right = size - rng.integers(size // 8, size // 3 + 1, 4)
    estimate = Estimate("random subsampling", "accuracy", tallies(right, [size] * 4))
    sizes = [
        Mistake("test set", size, "that is the size of the test set."),
        Mistake("all records", n, "the test records are kept out of training."),
    ]
    scores = [
        Mistake("all records", right.mean() / n, "divide by the test records, not by all of them."),
        Mistake("error rate", 1 - estimate.score, "that is the error rate."),
        Mistake("best round", right.max() / size, "that is the best round. Every round counts."),
    ]
    return Question(
        [
            Sentence(
                f"A table has {n} records. In each of 4 rounds of random subsampling, {percent}% "
                "of them are held out for testing."
            ),
            Table(["round", 1, 2, 3, 4], [["test records classified wrong", *(size - right)]]),
        ],
        Count("How many records train each model?", n - size, sizes),
        Number("What is the estimate of the accuracy?", estimate.score, scores),
        hints=["Find the size of one test set first.", "Take the mean of the four accuracies."],
        solution=[
            Equation("training records", "", f"{n} - {n} * {percent} / 100", n - size),
            *explain(estimate),
        ],
    )


@kind("validation.k-fold")
def k_fold(rng: Generator) -> Question:
    """Pooled and averaged accuracy, over unequal folds."""
    k, small = int(rng.integers(4, 6)), int(rng.integers(3, 8))
    sizes = small + (np.arange(k) < rng.integers(1, k))
    right = rng.integers(1, sizes + 1)
    estimate = Estimate("k-fold", "accuracy", tallies(right, sizes))
    pooled = [
        Mistake("mean of folds", estimate.mean, "that averages the folds. Count records instead."),
        Mistake("error rate", 1 - estimate.score, "that is the error rate."),
    ]
    averaged = [
        Mistake("pooled", estimate.score, "that is the pooled figure. Score each fold on its own."),
        Mistake("sum", estimate.mean * k, "divide the sum by the number of folds."),
    ]
    uses = [
        Mistake("every round", k, "it is left out of training when its own fold is tested."),
        Mistake("tested", 1, "that is how often it is tested."),
    ]
    return Question(
        [
            Sentence(f"A classifier is tested by {k}-fold cross-validation."),
            Table(["fold", *range(1, k + 1)], [["records", *sizes], ["classified right", *right]]),
        ],
        Number("What is the accuracy, pooled over all the records?", estimate.score, pooled),
        Number("What is the mean of the folds' accuracies?", estimate.mean, averaged),
        Count("How many of the models is any one record used to train?", k - 1, uses),
        hints=["To pool, add the counts before you divide.", "A record is tested exactly once."],
        solution=[*explain(estimate), Equation("uses in training", "k - 1", f"{k} - 1", k - 1)],
    )


@kind("validation.regression")
def regression(rng: Generator) -> Question:
    """The cross-validated error of a numeric prediction."""
    y = 2 * rng.integers(4, 25, 6)
    estimate = validation.k_fold(_Mean(), y, y, k=3, shuffle=False, metric="mae")
    predicted = np.array([y[train].mean() for train, _ in estimate.splits]).repeat(2)
    errors = y - predicted
    mistakes = [
        Mistake("all records", np.abs(y - y.mean()).mean(), "the mean must omit the test fold."),
        Mistake("by folds", estimate.score * 2, "divide the total by the records, not the folds."),
        Mistake("total", np.abs(errors).sum(), "that is the total. Divide it by the records."),
        Mistake("squared", np.mean(errors**2), "that is the mean squared error."),
    ]
    rows = [["record", *range(1, 7)], ["fold", 1, 1, 2, 2, 3, 3], ["minutes", *y]]
    worked = [["mean of the other folds", *predicted], ["absolute error", *np.abs(errors)]]
    return Question(
        [
            Sentence("A model predicts a delivery time as the mean time of its training records."),
            Table(rows[0], rows[1:]),
        ],
        Number("What is its cross-validated mean absolute error?", estimate.score, mistakes, 0.051),
        hints=[
            "Predict each fold by the mean of the four records outside it.",
            "Add the six errors without their signs, and divide by the number of records.",
        ],
        solution=[Table(rows[0], [*rows[1:], *worked]), *_worked(estimate)],
    )


@kind("validation.leave-one-out")
def leave_one_out(rng: Generator) -> Question:
    """Leave-one-out by hand, with a model that memorises."""
    x, y = rng.permutation(np.arange(1, 10))[:8].cumsum(), rng.choice(["A", "B"], 8)
    estimate = validation.leave_one_out(_Nearest(), x, y, metric="error")
    wrong, error = estimate.scores == 1, estimate.score
    require(1 < wrong.sum() < 6)
    slip = Mistake("own neighbour", frozenset(), "a record left out cannot be its own neighbour.")
    rates = [
        Mistake("training error", 0.0, "that is the training error of this model."),
        Mistake("N - 1", wrong.sum() / 7, "each model trains on N − 1 records, but N are tested."),
        Mistake("accuracy", 1 - error, "that is the accuracy."),
    ]
    guesses = [_predicted(_Nearest(), x, y, train)[test[0]] for train, test in estimate.splits]
    table = Table(["record", *range(1, 9)], [["x", *x], ["class", *y]])
    return Question(
        [
            Sentence(
                "A model gives a record the class of the training record whose x is nearest. "
                "It is tested by leave-one-out."
            ),
            table,
        ],
        _wrong_records("Which records are classified wrong?", wrong, slip),
        Number("What is the estimate of the error rate?", error, rates),
        hints=["Hide one record. Which of its neighbours is nearer?", "Each record is one test."],
        solution=[
            replace(table, rows=[*table.rows, ["class of the nearest other record", *guesses]]),
            Sentence(f"The records classified wrong are {itemset(_numbered(wrong))}."),
            *_worked(estimate),
        ],
    )


def _majority_rule(x: np.ndarray, y: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each of the values, the majority class of the records that have it. None may tie."""
    winners = {value: multimode(y[x == value].tolist()) for value in set(values)}
    require(all(len(classes) == 1 for classes in winners.values()))
    return np.array([winners[value][0] for value in values], dtype=object)


@kind("validation.cross-validate")
def cross_validate(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """A whole cross-validation by hand, beside the training error."""
    data = records(rng, table, 1)
    x, y = data.to_numpy().T
    n, folds = len(y), rng.permutation(len(y)) % 3 + 1
    missed = _majority_rule(x, y, x) != y
    guesses = np.empty_like(y)
    for fold in (1, 2, 3):
        test = folds == fold
        guesses[test] = _majority_rule(x[~test], y[~test], x[test])
    wrong, optimistic = guesses != y, float(missed.mean())
    require(0 < optimistic < wrong.mean())
    # On one attribute, naive Bayes is that very rule.
    estimate = validation.k_fold(NaiveBayes(alpha=0), x[:, None], y, folds=folds, metric="error")
    slips = [
        Mistake("accuracy", 1 - optimistic, "that is the accuracy."),
        Mistake("cross-validated", estimate.score, "here one model learns from all the records."),
    ]
    slip = Mistake("one model", _numbered(missed), "learn the rule again without each fold.")
    ask = "Now cross-validate it on the three folds. Which records are classified wrong?"
    validated = [
        Mistake("training error", optimistic, "that is the training error."),
        Mistake("accuracy", 1 - estimate.score, "that is the accuracy."),
    ]
    shown = pd.concat([data, pd.Series(folds, name="fold")], axis=1)
    worked = pd.concat([shown, pd.Series(guesses, name="predicted from the other folds")], axis=1)
    return Question(
        [
            Sentence(
                f"A model predicts {data.columns[-1]} from {data.columns[0]}. It gives a record "
                "the majority class of the training records that have the same value."
            ),
            Table.of(shown, "record"),
        ],
        Number("Train and test it on all the records. What is its error rate?", optimistic, slips),
        _wrong_records(ask, wrong, slip),
        Number("What is the error rate, pooled over the folds?", estimate.score, validated),
        hints=[
            "For each value, count the classes. The minority are the training errors.",
            "Cover one fold, find each value's majority in the other two, then test on the fold.",
        ],
        solution=[
            Sentence(f"Trained on all the records, it gets {itemset(_numbered(missed))} wrong."),
            Equation("training error", "wrong / N", f"{missed.sum()} / {n}", optimistic),
            replace(Table.of(worked, "record"), marked=np.flatnonzero(wrong).tolist()),
            Sentence(f"In cross-validation, the wrong ones are {itemset(_numbered(wrong))}."),
            *_worked(estimate),
        ],
    )


@kind("validation.bootstrap")
def bootstrap(rng: Generator) -> Question:
    """The .632 bootstrap, from the draws to the score."""
    n = int(rng.choice([8, 10]))
    x, y = rng.random(n), rng.permutation(["A", "B"] * (n // 2))
    draws = np.sort(rng.integers(n, size=(2, n)))
    estimate = validation.bootstrap_632(_Nearest(), x, y, draws=draws)
    tested = np.mean([getattr(tally, estimate.metric) for tally in estimate.tests])
    whole = np.mean([getattr(tally, estimate.metric) for tally in estimate.originals])
    require(min(tally.n for tally in estimate.tests) > 1 and 0.3 < tested < 0.9)
    drawn, out = np.bincount(draws[0], minlength=n), (1 - 1 / n) ** n
    undrawn = _numbered(drawn == 0)
    chances = [
        Mistake("in the bag", 1 - out, "that is the chance of being drawn at least once."),
        Mistake("one draw", 1 - 1 / n, "that is for one draw. It must be missed in all of them."),
        Mistake("limit", OUT_OF_BAG, "that is the limit for a very large table."),
    ]
    sets = [
        Mistake("in the bag", _numbered(drawn > 0), "those are the records that were drawn."),
        Mistake("repeats", _numbered(drawn > 1), "those were drawn more than once."),
    ]
    scores = [
        Mistake("swapped", OUT_OF_BAG * tested + IN_BAG * whole, "the two weights are swapped."),
        Mistake("out of bag only", tested, "add the term for the original data."),
        Mistake("sample", IN_BAG * tested + OUT_OF_BAG, "score on all records, not the sample."),
    ]
    samples = [
        Sentence(f"Model {i} is trained on the bootstrap sample {', '.join(map(str, draw + 1))}.")
        for i, draw in enumerate(draws, 1)
    ]
    rows = [[f"model {i + 1} predicts", *_predicted(_Nearest(), x, y, draws[i])] for i in (0, 1)]
    every, bags = range(1, n + 1), [itemset(test + 1) for _, test in estimate.splits]
    ask = "What is the .632 accuracy? For the 0.368 term, score each model on all the records."
    return Question(
        [*samples, Table(["record", *every], [["class", *y], *rows])],
        Number(f"What is the chance that {n} new draws all miss a given record?", out, chances),
        Items("Which records are out of bag for model 1?", undrawn, sets, universe=every),
        Number(ask, estimate.score, scores),
        hints=[
            "One draw misses a record with probability 1 − 1/N. The draws are independent.",
            "Find each model's accuracy on the records it never drew, and on all the records.",
            "Weight these by 0.632 and 0.368, then take the mean of the two models.",
        ],
        solution=[
            Equation("P(out of bag)", "(1 - 1/N)**N", f"(1 - 1/{n})**{n}", out),
            Sentence(f"Out of the bag are {bags[0]} for model 1, and {bags[1]} for model 2."),
            *_worked(estimate),
        ],
    )


@kind("validation.concepts")
def concepts(rng: Generator) -> Question:
    """What each validation method measures, and where it misleads."""
    n, low = 2 * int(rng.integers(5, 30)) + 1, int(rng.integers(1, 6))
    high, on_all = low + int(rng.integers(20, 35)), IN_BAG + OUT_OF_BAG / 2
    flattered = IN_BAG / 2 + OUT_OF_BAG * on_all
    gap = Equation("test error − training error", "", f"{high}/100 - {low}/100", (high - low) / 100)
    claims = [
        Claim(
            f"Leave-one-out on {n} records trains {n} models, each on {n - 1} records.",
            f"In leave-one-out on {n} records, each model is trained on all {n} records.",
            "the record that tests a model is kept out of its training.",
            [Equation("training records", "N - 1", f"{n} - 1", n - 1)],
        ),
        Claim(
            "The .632 bootstrap overrates a model that memorises its training records.",
            "The .632 bootstrap is reliable on a small table, whatever the kind of model.",
            "its second term includes records that the model was trained on.",
            [
                Sentence("On random labels, a memoriser's true accuracy is 0.5."),
                Equation("score on all records", "", "0.632 * 1 + 0.368 * 0.5", on_all),
                Equation(".632 score", "", "0.632 * 0.5 + 0.368 * 0.816", flattered),
            ],
        ),
        Claim(
            "The mean of the folds' accuracies can differ from the pooled accuracy.",
            "The mean of the folds' accuracies always equals the pooled accuracy.",
            "folds differ in size unless k divides the number of records.",
            explain(Estimate("k-fold", "accuracy", tallies([4, 2, 1], [4, 3, 3]))),
        ),
        Claim(
            f"A training error of {low}% with a test error of {high}% suggests overfitting.",
            f"A training error of {low}% with a test error of {high}% suggests underfitting.",
            "a model that underfits does badly on its training records too.",
            [gap, Sentence("What the model learnt does not carry over to new records.")],
        ),
        Claim(
            "A holdout estimate tends to be pessimistic: some data is not trained on.",
            "A holdout estimate comes out the same, whichever records are held out.",
            "on a small table, another split can give a very different score.",
            [Equation(f"records trained on, of {10 * n}", "", f"0.7 * {10 * n}", 7 * n)],
        ),
        Claim(
            "Random subsampling may test one record several times, and another never.",
            "Random subsampling tests each record exactly once over all of its rounds.",
            "that describes k-fold; here each round draws its test set afresh.",
            [Equation("P(never tested in 3 rounds of 30%)", "", "0.7**3", 0.7**3)],
        ),
    ]
    hints = ["Ask which records each model has seen.", "Try the statement on four records."]
    return which_is_true(rng, claims, hints)
