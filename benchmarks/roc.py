"""The ROC curve and its area, beside scikit-learn, which sorts once for both."""

from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np
from sklearn.metrics import auc, roc_curve

from benchmarks.harness import Job
from course_lib import datasets, roc


def _job(data: str, actual: Any, scores: Any, positive: Hashable = 1) -> Job:
    def ours() -> tuple:
        curve = roc.curve(actual, scores, positive=positive)
        return curve.fpr, curve.tpr, curve.auc

    def peer() -> tuple:
        fpr, tpr, _ = roc_curve(actual, scores, pos_label=positive, drop_intermediate=False)
        return fpr, tpr, auc(fpr, tpr)

    def agree(a: tuple, b: tuple) -> bool:
        return all(map(np.allclose, a, b))

    return Job("ROC curve and AUC", data, ours, {"scikit-learn": peer}, agree)


def _scored(n: int, prevalence: float = 0.4) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    actual = (rng.random(n) < prevalence).astype(int)
    return actual, rng.normal(actual)


def jobs() -> Iterator[Job]:
    for n in (1_000, 1_000_000):
        yield _job(f"{n:,} distinct scores", *_scored(n))
    actual, scores = _scored(1_000_000)
    yield _job("1,000,000 scores with ties", actual, scores.round(2))
    tumours = datasets.load("breast_cancer")
    yield _job("Breast cancer, text labels", tumours["class"], tumours["mean radius"], "malignant")
    actual, scores = _scored(100_000)
    yield _job("100,000 scores, text labels", np.array(["no", "yes"])[actual], scores, "yes")
    yield _job("100,000 sorted scores", actual[scores.argsort()], np.sort(scores))
    yield _job("100,000 scores in lists", actual.tolist(), scores.tolist())
    yield _job("100,000 scores, 99% positive", *_scored(100_000, 0.99))
