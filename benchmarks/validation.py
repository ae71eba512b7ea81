"""Resampling with a tree and with naive Bayes, beside scikit-learn and mlxtend.

The peers get the text encoded once, before all the rounds, which is their quickest route.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from mlxtend.evaluate import bootstrap_point632_score
from sklearn.model_selection import LeaveOneOut, StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.tree import DecisionTreeClassifier

from benchmarks.bayes import codes, nominal, numeric, real
from benchmarks.harness import ORACLES, Job
from course_lib import trees, validation
from course_lib.bayes import NaiveBayes

MODELS = {
    "numeric Bayes": (NaiveBayes(variance="population"), GaussianNB()),
    "nominal Bayes": (NaiveBayes(), CategoricalNB()),
    "CART": (trees.CART(), DecisionTreeClassifier(random_state=0)),
}


def _cross_validated(model: Any, X: Any, y: Any, cv: Any) -> float:
    return float(np.mean(cross_val_predict(model, X, y, cv=cv) == y))


def _bootstrapped(model: Any, X: Any, y: Any) -> float:
    return float(bootstrap_point632_score(model, X, y, n_splits=200, random_seed=0).mean())


METHODS: dict[str, tuple[Callable, str, Callable]] = {
    "10-fold": (
        validation.k_fold,
        "scikit-learn",
        partial(_cross_validated, cv=StratifiedKFold(10, shuffle=True, random_state=0)),
    ),
    "Leave-one-out": (
        validation.leave_one_out,
        "scikit-learn",
        partial(_cross_validated, cv=LeaveOneOut()),
    ),
    "200 bootstraps": (validation.bootstrap_632, "mlxtend", _bootstrapped),
}


def _job(method: str, model: str, data: str, X: Any, y: Any) -> Job:
    """Each side draws its own splits, so the scores agree within three standard errors."""
    (ours, peer, theirs), (our_model, their_model) = METHODS[method], MODELS[model]

    def run_peer() -> float:
        table = codes(X) if model == "nominal Bayes" else np.asarray(X)
        return theirs(their_model, table, pd.factorize(y, sort=True)[0])

    return Job(
        f"{method}, {model}",
        data,
        lambda: ours(our_model, X, y).score,
        {peer: run_peer},
        lambda a, b: abs(a - b) <= 3 * np.sqrt(b * (1 - b) / len(y)),
    )


def jobs() -> Iterator[Job]:
    for method in METHODS:
        yield _job(method, "numeric Bayes", "1,000 × 20", *numeric(1000))
        yield _job(method, "nominal Bayes", "1,000 × 10, text", *nominal(1000))
    yield _job("10-fold", "CART", "1,000 × 20", *numeric(1000))
    yield _job("Leave-one-out", "CART", "400 × 20", *numeric(400))
    yield _job("200 bootstraps", "CART", "1,000 × 20", *numeric(1000))
    yield _job("10-fold", "numeric Bayes", "100,000 × 20", *numeric(100_000))
    yield _job("10-fold", "nominal Bayes", "100,000 × 10, text", *nominal(100_000))
    yield _job(
        "10-fold", "nominal Bayes", "100,000 × 10, categorical", *nominal(100_000, dtype="category")
    )
    yield _job("10-fold", "CART", "10,000 × 20", *numeric(10_000))
    if ORACLES.exists():
        yield _job("10-fold", "nominal Bayes", "vote", *real("vote"))
        yield _job("10-fold", "numeric Bayes", "diabetes", *real("diabetes"))
        yield _job("10-fold", "CART", "diabetes", *real("diabetes"))
    yield _job("10-fold", "numeric Bayes", "300 × 3,000", *numeric(300, 3000))
    yield _job("10-fold", "numeric Bayes", "20,000 × 20, 50 classes", *numeric(20_000, 20, 50))
