"""The confusion matrix and its rates, beside scikit-learn.

The peer makes one call, `confusion_matrix`, and is not charged for deriving the rates from it.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix

from benchmarks.harness import Job
from course_lib import datasets, metrics


def _job(data: str, actual: Any, predicted: Any, target: float = 2) -> Job:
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
    return Job(name, data, ours, peers, lambda a, b: np.array_equal(a[0], b), target)


def _labels(n: int, k: int = 2) -> np.ndarray:
    """Actual and predicted classes, which agree about four times in five."""
    rng = np.random.default_rng(0)
    actual, noise = rng.integers(k, size=(2, n))
    return np.array([actual, np.where(rng.random(n) < 0.7, actual, noise)])


def jobs() -> Iterator[Job]:
    words = np.array(["ham", "spam"])
    for n in (1_000, 1_000_000):
        yield _job(f"{n:,} integer labels", *_labels(n))
        yield _job(f"{n:,} text labels", *words[_labels(n)])
    yield _job("100,000 text labels in Series", *map(pd.Series, words[_labels(100_000)]))
    titanic = datasets.load("titanic")
    women = titanic["sex"].str.lower() == "female"
    no, yes = sorted(set(titanic["survived"]))
    yield _job("Titanic", titanic["survived"], women.map({False: no, True: yes}))
    yield _job("100,000 labels of 300 classes", *_labels(100_000, 300), target=1)
    yield _job("100,000 labels -1 and 1", *(2 * _labels(100_000) - 1), target=1)
    yield _job("100,000 labels in lists", *_labels(100_000).tolist(), target=1)
