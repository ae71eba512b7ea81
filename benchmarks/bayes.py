"""Naive Bayes, fit and predict, beside scikit-learn's CategoricalNB and GaussianNB."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.preprocessing import OrdinalEncoder

import course_lib
from benchmarks.harness import ORACLES, Job
from course_lib.bayes import NaiveBayes


def numeric(rows: int, columns: int = 20, classes: int = 2) -> tuple[np.ndarray, np.ndarray]:
    """Normal attributes whose means depend on the class."""
    rng = np.random.default_rng(0)
    y = rng.integers(classes, size=rows)
    return rng.normal(size=(rows, columns)) + rng.normal(0, 0.3, (classes, columns))[y], y


def nominal(
    rows: int, columns: int = 10, classes: int = 2, values: int = 4, dtype: str = "str"
) -> tuple[pd.DataFrame, np.ndarray]:
    """The same attributes, cut into named bands of equal size."""
    X, y = numeric(rows, columns, classes)
    bands = X.argsort(axis=0).argsort(axis=0) * values // rows
    names = np.array([f"v{i}" for i in range(values)], dtype=object)
    return pd.DataFrame(names[bands]).add_prefix("a").astype(dtype), y


def codes(X: pd.DataFrame) -> np.ndarray:
    """The quickest encoding for scikit-learn: pandas' own, which beats OrdinalEncoder."""
    return np.array([X[name].astype("category").cat.codes for name in X]).T


def _fit_predict(model: Any, X: Any, y: Any) -> np.ndarray:
    return model.fit(X, y).predict(X)


def _same(ours: np.ndarray, theirs: np.ndarray) -> bool:
    return bool(np.mean(ours == theirs) > 0.999)


def _numeric_job(data: str, X: Any, y: Any) -> Job:
    ours = partial(_fit_predict, NaiveBayes(variance="population"), X, y)
    peers = {"scikit-learn": partial(_fit_predict, GaussianNB(var_smoothing=1e-15), X, y)}
    return Job("Naive Bayes, numeric", data, ours, peers, _same)


def _nominal_job(data: str, X: pd.DataFrame, y: Any) -> Job:
    def peer() -> np.ndarray:
        encoder = OrdinalEncoder()
        return CategoricalNB().fit(encoder.fit_transform(X), y).predict(encoder.transform(X))

    peers = {
        "scikit-learn": peer,
        "scikit-learn, pandas codes": lambda: CategoricalNB().fit(codes(X), y).predict(codes(X)),
    }
    ours = partial(_fit_predict, NaiveBayes(), X, y)
    return Job("Naive Bayes, nominal", data, ours, peers, _same)


def real(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """One of Weka's sets, without the gaps and unused values that scikit-learn cannot take."""
    table = course_lib.read_table(ORACLES / "arff" / f"{name}.arff").dropna()
    for column in table.select_dtypes("category"):
        table[column] = table[column].cat.remove_unused_categories()
    return table.iloc[:, :-1], table.iloc[:, -1]


def jobs() -> Iterator[Job]:
    for rows in (1000, 100_000):
        yield _nominal_job(f"{rows:,} × 10, text", *nominal(rows))
        yield _nominal_job(f"{rows:,} × 10, categorical", *nominal(rows, dtype="category"))
        yield _numeric_job(f"{rows:,} × 20", *numeric(rows))
    if ORACLES.exists():
        yield _nominal_job("soybean", *real("soybean"))
        yield _numeric_job("diabetes", *real("diabetes"))
    yield _numeric_job("20,000 × 20, 50 classes", *numeric(20_000, classes=50))
    yield _numeric_job("300 × 3,000", *numeric(300, 3000))
    yield _nominal_job("300 × 500, text", *nominal(300, 500))
    yield _nominal_job("20,000 × 10, 50 classes", *nominal(20_000, classes=50))
    yield _nominal_job("20,000 × 10, 1,000 values", *nominal(20_000, values=1000))

    X, y = numeric(100_000)
    ours, theirs = NaiveBayes(variance="population").fit(X, y), GaussianNB().fit(X, y)
    peers = {"scikit-learn": partial(theirs.predict, X)}
    yield Job("Naive Bayes, predict only", "100,000 × 20", partial(ours.predict, X), peers, _same)
