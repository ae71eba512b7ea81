"""Functions to write for chapter 7."""

from typing import Any

from numpy.random import Generator

from course_lib import roc
from course_lib.language import tr
from course_lib.practice.tasks import Task, task


def _scored(rng: Generator, size: int) -> dict[str, Any]:
    actual = rng.permutation([0, 1, *rng.integers(2, size=size - 1)])
    return {"actual": actual.tolist(), "scores": (rng.integers(1, 10, size + 1) / 10).tolist()}


def _points(actual: list[int], scores: list[float]) -> list[tuple[float, float]]:
    curve = roc.curve(actual, scores)
    return list(zip(curve.fpr.tolist(), curve.tpr.tolist(), strict=True))


@task("roc.points")
def points() -> Task:
    return Task(
        tr(
            "Write roc_points(actual, scores), which returns the list of (FPR, TPR) points: (0, "
            "0), "
            "then one for each distinct score, from the highest. The positive class is 1."
        ),
        _scored,
        _points,
        [
            tr("The thresholds are sorted(set(scores), reverse=True)."),
            tr("At each one, count the 0s and the 1s whose score is at least the threshold."),
        ],
    )


@task("roc.auc")
def auc() -> Task:
    return Task(
        tr(
            "Write auc(actual, scores), the area under the ROC curve. The positive class is 1, and "
            "scores may tie."
        ),
        _scored,
        lambda **case: roc.curve(**case).auc,
        [
            tr("You need no curve: compare each positive's score with each negative's."),
            tr(
                "A pair counts 1 if the positive scores higher, and 1/2 if they tie. Take the mean."
            ),
        ],
    )
