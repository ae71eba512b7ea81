"""Functions to write for chapter 1."""

from operator import attrgetter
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


@task("evaluation.counts")
def counts() -> Task:
    return Task(
        "Write counts(actual, predicted, positive), which returns (TP, FN, FP, TN) for two lists "
        "of labels.",
        _labels,
        lambda **case: attrgetter("tp", "fn", "fp", "tn")(metrics.confusion(**case)),
        [
            "For each pair, ask two questions: is it positive, and is it predicted positive?",
            "A false negative is actually positive, and predicted as anything else.",
        ],
    )


def _animals(rng: Generator, size: int) -> dict[str, Any]:
    actual = rng.choice(["cat", "dog", "fox"], size).tolist()
    return {"actual": actual, "predicted": rng.choice(actual, size).tolist()}


@task("evaluation.macro-f1")
def macro_f1() -> Task:
    return Task(
        "Write macro_f1(actual, predicted), the plain mean of the F1 of each class in actual.",
        _animals,
        lambda **case: metrics.confusion(**case).macro_f1,
        [
            "Take each class of set(actual) in turn as the positive one.",
            "Use F1 = 2 TP / (2 TP + FP + FN), which is defined even when TP is 0.",
        ],
    )
