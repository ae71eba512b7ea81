"""Functions to write for chapter 1."""

from operator import attrgetter
from typing import Any

from numpy.random import Generator

from course_lib import metrics
from course_lib.language import tr
from course_lib.practice.tasks import Task, task


def _labels(rng: Generator, size: int) -> dict[str, Any]:
    """Long lists have a third class, in which two different negatives make a true negative."""
    actual, predicted = rng.choice(["spam", "ham", "advert"][: 2 + size // 8], (2, size)).tolist()
    return {"actual": actual, "predicted": predicted, "positive": str(rng.choice(actual))}


@task("evaluation.precision")
def precision() -> Task:
    return Task(
        tr(
            "Write precision(actual, predicted, positive), for two lists of labels. Return "
            "float('nan') when nothing is predicted positive."
        ),
        _labels,
        lambda **case: metrics.confusion(**case).precision,
        [
            tr("zip(actual, predicted) gives the pairs."),
            tr("Keep the pairs that are predicted positive."),
        ],
    )


@task("evaluation.counts")
def counts() -> Task:
    return Task(
        tr(
            "Write counts(actual, predicted, positive), which returns (TP, FN, FP, TN) for two "
            "lists of labels. Every label but the positive one is negative."
        ),
        _labels,
        lambda **case: attrgetter("tp", "fn", "fp", "tn")(metrics.confusion(**case)),
        [
            tr("For each pair, ask two questions: is it positive, and is it predicted positive?"),
            tr("A false negative is actually positive, and predicted as anything else."),
        ],
    )


def _animals(rng: Generator, size: int) -> dict[str, Any]:
    actual = rng.choice(["cat", "dog", "fox", "owl"][: 3 + size // 8], size).tolist()
    return {"actual": actual, "predicted": rng.choice(actual, size).tolist()}


@task("evaluation.macro-f1")
def macro_f1() -> Task:
    return Task(
        tr("Write macro_f1(actual, predicted), the plain mean of the F1 of each class in actual."),
        _animals,
        lambda **case: metrics.confusion(**case).macro_f1,
        [
            tr("Take each class of set(actual) in turn as the positive one."),
            tr("Use F1 = 2 TP / (2 TP + FP + FN), which is defined even when TP is 0."),
        ],
    )
