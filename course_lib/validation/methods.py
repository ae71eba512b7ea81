"""The course's five methods. Each chooses its splits, then trains and tests on each."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np

from course_lib import inputs, rows
from course_lib.language import tr
from course_lib.validation import splits
from course_lib.validation.estimate import (
    BOOTSTRAP,
    HOLDOUT,
    K_FOLD,
    LEAVE_ONE_OUT,
    SUBSAMPLING,
    Estimate,
)
from course_lib.validation.trial import Trial


def train_and_test(method: str, trial: Trial, rounds: Sequence[splits.Split]) -> Estimate:
    """In each round, a new model learns from the training rows and is scored on the test rows."""
    tests = []
    for train, test in trial.each(rounds):
        predicted = trial.predictions(train, test)
        tests.append(trial.tally(predicted, test))
    return Estimate(method, trial.metric, tuple(tests), rounds)


def holdout(
    model: Any,
    X: Any,
    y: Any,
    test_size: float = 0.3,
    seed: int = 0,
    *,
    test_rows: Iterable[int] | None = None,
    metric: str | None = None,
    positive: Hashable | None = None,
) -> Estimate:
    """Test on a random share of the rows, or on the `test_rows`, and train on the rest.

    >>> from course_lib import bayes, datasets
    >>> table = datasets.load("customers")
    >>> [(train, test)] = holdout(bayes.NaiveBayes(), table[["car_type"]], table["class"]).splits
    >>> len(train), len(test)
    (14, 6)
    """
    trial = Trial(model, X, y, metric, positive)
    if test_rows is None:
        return train_and_test(HOLDOUT, trial, splits.held_out(trial.n, test_size, 1, seed))
    chosen = np.isin(np.arange(trial.n), rows.positions("test_rows", test_rows, trial.n))
    if chosen.all():
        raise ValueError(tr("test_rows holds every row. Leave at least one to train on."))
    return train_and_test(HOLDOUT, trial, (splits.tested_on(chosen),))


def random_subsampling(
    model: Any,
    X: Any,
    y: Any,
    rounds: int = 10,
    seed: int = 0,
    *,
    test_size: float = 0.3,
    metric: str | None = None,
    positive: Hashable | None = None,
) -> Estimate:
    """Repeat the holdout on new random splits, and take the mean of the scores."""
    trial = Trial(model, X, y, metric, positive)
    return train_and_test(SUBSAMPLING, trial, splits.held_out(trial.n, test_size, rounds, seed))


def k_fold(
    model: Any,
    X: Any,
    y: Any,
    k: int = 10,
    seed: int = 0,
    *,
    stratify: bool = True,
    shuffle: bool = True,
    folds: Any = None,
    metric: str | None = None,
    positive: Hashable | None = None,
) -> Estimate:
    """Test on each of k folds in turn, and pool the results over all the rows.

    Stratified folds share out each class evenly. With neither `stratify` nor `shuffle`, the
    folds are consecutive blocks. `folds` gives your own: a fold label for each row, or a list
    of rows for each fold. On the loan table, predict the majority class:

    >>> from sklearn.dummy import DummyClassifier
    >>> from course_lib import datasets
    >>> X = datasets.load("loan")
    >>> y = X.pop("defaulted")
    >>> k_fold(DummyClassifier(), X, y, folds=[[0, 1, 2, 3], [4, 5, 6], [7, 8, 9]])
    Estimate(k-fold, rounds=3, accuracy=0.7)
    """
    trial = Trial(model, X, y, metric, positive)
    if folds is not None:
        return train_and_test(K_FOLD, trial, splits.folded(rows.folds(folds, X, trial.n)))
    k = inputs.whole("k", k, 2, trial.n)
    strata = trial.strata if stratify else None
    folds = splits.deal(trial.n, k, strata, inputs.whole("seed", seed) if shuffle else None)
    return train_and_test(K_FOLD, trial, splits.folded(folds))


def leave_one_out(
    model: Any, X: Any, y: Any, *, metric: str | None = None, positive: Hashable | None = None
) -> Estimate:
    """Cross-validate with one row in each fold. On the customers, predict the majority class:

    >>> from sklearn.dummy import DummyClassifier
    >>> from course_lib import datasets
    >>> table = datasets.load("customers")
    >>> leave_one_out(DummyClassifier(), table[["gender"]], table["class"])
    Estimate(leave-one-out, rounds=20, accuracy=0)
    """
    trial = Trial(model, X, y, metric, positive)
    return train_and_test(LEAVE_ONE_OUT, trial, splits.folded(np.arange(trial.n)))


def bootstrap_632(
    model: Any,
    X: Any,
    y: Any,
    rounds: int = 200,
    seed: int = 0,
    *,
    draws: Iterable[Iterable[int]] | None = None,
    efron: bool = False,
    metric: str | None = None,
    positive: Hashable | None = None,
) -> Estimate:
    """The mean over the rounds of 0.632 × out-of-bag score + 0.368 × score on all the rows.

    Each round trains on N rows drawn with replacement, or on one of your own `draws`. A round
    with no out-of-bag row is skipped. In the course's formula the second score is that of the
    round's model; with `efron`, it is that of one model trained on all the rows.

    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> X, y, draws = [[1], [2], [3], [4]], list("aabb"), [[0, 0, 1, 1], [0, 0, 3, 3]]
    >>> bootstrap_632(KNeighborsClassifier(1), X, y, draws=draws, metric="error")
    Estimate(.632 bootstrap, rounds=2, error=0.408)
    """
    trial = Trial(model, X, y, metric, positive)
    n = trial.n
    given = None if draws is None else [splits.bagged(draw, n) for draw in rows.draws(draws, n)]
    samples = given or splits.resampled(n, rounds, seed)
    whole = trial.tally(trial.predictions(np.arange(n))) if efron else None
    tests, originals = [], []
    for train, test in trial.each(samples):
        predicted = trial.predictions(train)
        tests.append(trial.tally(predicted[test], test))
        originals.append(whole or trial.tally(predicted))
    return Estimate(BOOTSTRAP, trial.metric, tuple(tests), samples, tuple(originals), efron)
