"""Functions to write for chapter 1."""

from typing import Any

from numpy.random import Generator

from course_lib import metrics
from course_lib.practice.tasks import Task, task


def _labels(rng: Generator, size: int) -> dict[str, Any]:
    actual, predicted = rng.choice(["spam", "ham"], (2, size)).tolist()
    return {"actual": actual, "predicted": predicted, "positive": str(rng.choice(actual))}


@task("evaluation.precision")
def precision() -> Task:
    return Task(
        "Write precision(actual, predicted, positive), for two lists of labels. "
        "Return float('nan') when nothing is predicted positive.",
        _labels,
        lambda **case: metrics.confusion(**case).precision,
        ["zip(actual, predicted) gives the pairs.", "Keep the pairs that are predicted positive."],
    )
