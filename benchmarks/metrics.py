"""The confusion matrix and its rates, beside scikit-learn.

The peer makes one call, `confusion_matrix`, and is not charged for deriving the rates from it.
"""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from benchmarks.harness import Job
from course_lib import datasets, metrics


def _job(data: str, actual: Any, predicted: Any) -> Job:
    classes = np.unique(np.asarray(actual))
    positive = classes[0]  # the first in sorted order, so that both matrices are laid out alike

    def ours() -> tuple:
        m = metrics.confusion(actual, predicted, positive=positive)
        return m.matrix, m.accuracy, m.precision, m.recall, m.f1, m.specificity, m.macro_f1

    peers = {
        "scikit-learn": lambda: confusion_matrix(actual, predicted),
        "scikit-learn, labels given": lambda: confusion_matrix(actual, predicted, labels=classes),
    }
    name = "Confusion matrix and rates"
    return Job(name, data, ours, peers, lambda a, b: np.array_equal(a[0], b))


def _labels(n: int, k: int = 2) -> np.ndarray:
    """Actual and predicted classes, which agree about four times in five."""
    rng = np.random.default_rng(0)
    actual, noise = rng.integers(k, size=(2, n))
    return np.array([actual, np.where(rng.random(n) < 0.7, actual, noise)])


def _fresh(imports: str, shown: str) -> str:
    """What a new Python process prints about a spam filter."""
    labels = 'actual, predicted = ["spam"] * 9 + ["mail"] * 11, ["spam"] * 7 + ["mail"] * 13'
    script = f"{imports}; {labels}; print({shown})"
    return subprocess.check_output([sys.executable, "-c", script], encoding="utf-8")


def _first_working() -> Job:
    ours = partial(
        _fresh,
        "from course_lib import explain, metrics",
        "ascii(explain(metrics.confusion(actual, predicted, 'spam')))",
    )
    report = partial(
        _fresh,
        "from sklearn.metrics import classification_report",
        "classification_report(actual, predicted, digits=3)",
    )
    name, peers = "First working, in a fresh process", {"scikit-learn": report}
    return Job(name, "20 text labels", ours, peers, lambda a, b: "0.875" in a and "0.875" in b)


def jobs() -> Iterator[Job]:
    yield _first_working()
    words = np.array(["ham", "spam"])
    for n in (1_000, 1_000_000):
        yield _job(f"{n:,} integer labels", *_labels(n))
        yield _job(f"{n:,} text labels", *words[_labels(n)])
    yield _job("100,000 text labels in Series", *map(pd.Series, words[_labels(100_000)]))
    titanic = datasets.load("titanic")
    women = titanic["sex"].str.lower() == "female"
    no, yes = sorted(set(titanic["survived"]))
    yield _job("Titanic", titanic["survived"], women.map({False: no, True: yes}))
    yield _job("100,000 labels of 300 classes", *_labels(100_000, 300))
    yield _job("100,000 labels -1 and 1", *(2 * _labels(100_000) - 1))
    yield _job("100,000 labels in lists", *_labels(100_000).tolist())
