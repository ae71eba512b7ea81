"""Functions to write for chapter 3."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import trees
from course_lib.language import tr
from course_lib.practice.tasks import Task, task


def _split(values: list[Any], labels: list[str], criterion: str) -> trees.Split:
    return trees.split(pd.DataFrame({"x": values, "y": labels}), "x", criterion=criterion)


def _counts(rng: Generator, size: int) -> dict[str, Any]:
    counts = [rng.integers(1, size + 2), *rng.integers(size + 1, size=1 + size // 5)]
    return {"counts": rng.permutation(counts).tolist()}


def _nominal(rng: Generator, size: int) -> dict[str, Any]:
    classes = ["no", "yes"] if size < 7 else ["blue", "green", "red"]
    values, labels = (
        rng.choice(list("abcd"[: 3 + size // 9]), size + 2),
        rng.choice(classes, size + 2),
    )
    return {"values": values.tolist(), "labels": labels.tolist()}


def _numeric(rng: Generator, size: int) -> dict[str, Any]:
    """A case with one best threshold, since rounding would settle a tie by chance."""
    while True:
        case = _nominal(rng, size) | {"values": rng.integers(1, 15, size + 2).tolist()}
        if len(set(case["values"])) > 1:
            scores = _split(**case, criterion="gini").scan()[1]
            if np.isclose(scores, scores.min()).sum() == 1:
                return case


@task("trees.entropy")
def entropy() -> Task:
    return Task(
        tr(
            "Write entropy(counts), the entropy in bits of a node with these class counts. A count "
            "may be 0."
        ),
        _counts,
        trees.impurity,
        [
            tr("Divide each count by the total, to get the shares p. Add up −p × log2(p)."),
            tr("log2(0) is undefined, so leave out the classes whose count is 0."),
        ],
    )


@task("trees.information-gain")
def information_gain() -> Task:
    return Task(
        tr(
            "Write information_gain(values, labels), for a split with a branch for each value. "
            "Record i has the value values[i] and the class labels[i]. There may be more than two "
            "classes."
        ),
        _nominal,
        lambda **case: _split(**case, criterion="entropy").gain,
        [
            tr("Write a helper for the entropy of a list of labels."),
            tr(
                "For each value in set(values), collect its labels. Weight their entropy by their "
                "share of the records, and take it away from the entropy of all the labels."
            ),
        ],
    )


@task("trees.best-threshold")
def best_threshold() -> Task:
    return Task(
        tr(
            "Write best_threshold(values, labels), the midpoint between two neighbouring values "
            "that "
            "gives the lowest weighted Gini. Values may repeat, and no two midpoints tie."
        ),
        _numeric,
        lambda **case: _split(**case, criterion="gini").threshold,
        [
            tr("The candidates lie halfway between the neighbours in sorted(set(values))."),
            tr(
                "Write a helper that gives the weighted Gini at one threshold, and pass it to min "
                "as "
                "key=."
            ),
        ],
    )
