"""Trees, fitted and then asked about held-out records, beside scikit-learn's."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import make_classification
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.tree import DecisionTreeClassifier

from benchmarks.harness import ORACLES, Job
from course_lib import datasets, read_table, trees

MARGIN = 0.06  # ties, and different algorithms, give different trees: compare held-out accuracy


def numeric(rows: int, columns: int = 20, classes: int = 2) -> tuple[np.ndarray, np.ndarray]:
    return make_classification(
        rows * 5 // 4,
        columns,
        n_informative=min(8, columns - 2),
        n_classes=classes,
        flip_y=0.03,
        random_state=0,
    )


def mixed(rows: int, nominal: int, values: int = 4) -> tuple[pd.DataFrame, np.ndarray]:
    """The first columns are cut into bands, and held as text."""
    X, y = numeric(rows)
    table = pd.DataFrame(X).add_prefix("a")
    for name in table.columns[:nominal]:
        table[name] = pd.qcut(table[name], values, [f"v{i}" for i in range(values)]).astype(str)
    return table, y


def job(model: Any, data: str, X: Any, y: Any, fit: bool = True, trained: int = 0) -> Job:
    """Train on `trained` records, or on four fifths. The peer is faster with dense one-hots."""
    tested = len(y) - trained if trained else len(y) // 5
    y, test = np.asarray(y), np.random.default_rng(0).permutation(len(y)) < tested
    X_train, y_train, X_test = X[~test], y[~test], X[test]
    criterion = "gini" if isinstance(model, trees.CART) else "entropy"
    peer = DecisionTreeClassifier(criterion=criterion, max_depth=model.max_depth, random_state=0)
    peer.set_params(min_samples_leaf=getattr(model, "min_leaf", 1))
    if isinstance(X, pd.DataFrame) and (text := make_column_selector(dtype_exclude="number")(X)):
        encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False, dtype=np.float32)
        if len(text) < X.shape[1]:
            encoder = make_column_transformer((encoder, text), remainder="passthrough")
        peer = make_pipeline(encoder, peer)

    def call(learner: Any) -> Any:
        if fit:
            return lambda: learner.fit(X_train, y_train).predict(X_test)
        learner.fit(X_train, y_train)
        return lambda: learner.predict(X_test)

    def agree(ours: np.ndarray, theirs: np.ndarray) -> bool:
        noise = 1 / np.sqrt(test.sum())
        return np.mean(ours == y[test]) >= np.mean(theirs == y[test]) - MARGIN - noise

    name = type(model).__name__ + (f", depth {model.max_depth}" if model.max_depth else "")
    name += "" if fit else ", prediction alone"
    return Job(name, data, call(model), {"scikit-learn": call(peer)}, agree)


def jobs() -> Iterator[Job]:
    for rows in (20, 50, 200, 800):
        yield job(trees.CART(), f"{rows} × 20 numeric", *numeric(rows))
    for rows in (100, 800):
        yield job(trees.CART(), f"{rows} × 5 numeric", *numeric(rows, 5))
    for rows in (1000, 100_000):
        for depth in (None, 5):
            yield job(trees.CART(max_depth=depth), f"{rows:,} × 20 numeric", *numeric(rows))
        for model in (trees.ID3, trees.C45):
            yield job(model(), f"{rows:,} × 20 nominal", *mixed(rows, 20))
            yield job(model(), f"{rows:,} × 20 mixed", *mixed(rows, 10))

    real = {
        trees.CART: ["diabetes", "ionosphere", "segment-challenge"],
        trees.ID3: ["vote", "soybean"],
        trees.C45: ["credit-g", "soybean", "hypothyroid"],
    }
    for model, names in real.items() if ORACLES.exists() else ():
        for name in names:
            table = read_table(ORACLES / "arff" / f"{name}.arff").dropna(axis=1, how="all")
            yield job(model(), name, table.iloc[:, :-1], table.iloc[:, -1])

    X, y = numeric(20_000)
    holes = np.where(np.random.default_rng(0).random(X.shape) < 0.1, np.nan, X)
    yield job(trees.CART(), "20,000 × 20, 10 classes", *numeric(20_000, classes=10))
    yield job(trees.CART(), "20,000 × 20, 30 classes", *numeric(20_000, classes=30))
    yield job(trees.CART(), "1,000 × 1,000", *numeric(1000, 1000))
    yield job(trees.CART(), "20,000 × 20, few distinct numbers", X.round(), y)
    yield job(trees.CART(), "20,000 × 20, 10% missing", holes, y)
    yield job(trees.C45(), "20,000 × 20, 10% missing", holes, y)
    yield job(trees.CART(), "5,000 × 20, 50 values each", *mixed(5000, 20, 50))
    yield job(trees.C45(), "5,000 × 20, 50 values each", *mixed(5000, 20, 50))
    for name in ("digits", "iris"):
        table = pd.DataFrame(datasets.load(name))
        yield job(trees.CART(), name, table.iloc[:, :-1], table.iloc[:, -1])
    for rows in (200, 800, 20_000):
        yield job(trees.CART(), f"{rows:,} × 20 numeric", *numeric(rows), fit=False)
    X, y = numeric(80_800)  # and a quarter more: 101,000 records
    yield job(trees.CART(), "1,000 × 20, asked about 100,000", X, y, fit=False, trained=1000)
    yield job(trees.C45(), "1,000 × 20 mixed", *mixed(1000, 10), fit=False)
