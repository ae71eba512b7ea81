"""Functions to write for chapter 5."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.bayes import NaiveBayes
from course_lib.language import tr
from course_lib.practice.tasks import Task, task


def _labels(rng: Generator, size: int) -> list[str]:
    classes = ["no", "yes", "maybe"][: 2 + size % 2]
    return rng.permutation(["no", "yes", *rng.choice(classes, size - 1)]).tolist()


@task("bayes.likelihood")
def likelihood() -> Task:
    def case(rng: Generator, size: int) -> dict[str, Any]:
        values, labels = rng.choice(["sun", "rain", "fog"], size + 1).tolist(), _labels(rng, size)
        asked = {"value": str(rng.choice(values)), "label": str(rng.choice(labels))}
        return {
            "values": values,
            "labels": labels,
            **asked,
            "alpha": [0, 1, 2, 0.5][rng.integers(4)],
        }

    def expected(values: list, labels: list, value: str, label: str, alpha: float) -> float:
        result = NaiveBayes(alpha).fit([[v] for v in values], labels).posterior([value])
        return float(np.exp(result.log_factors[result.classes.index(label), 0]))

    return Task(
        tr(
            "Write likelihood(values, labels, value, label, alpha). The lists hold one attribute "
            "and the class of each record. Return P(value | label), adding alpha to each value's "
            "count."
        ),
        case,
        expected,
        [
            tr("Keep the values of the records in that class."),
            tr("len(set(values)) values each gain alpha."),
        ],
    )


@task("bayes.posterior")
def posterior() -> Task:
    def case(rng: Generator, size: int) -> dict[str, Any]:
        rows = rng.choice(["a", "b", "c"][: 2 + size // 7], (size + 1, 1 + size // 3)).tolist()
        return {"rows": rows, "labels": _labels(rng, size), "new": rows[rng.integers(size + 1)]}

    def expected(rows: list, labels: list, new: list) -> dict:
        result = NaiveBayes(alpha=0).fit(rows, labels).posterior(new)
        return dict(zip(result.classes, result.probabilities.tolist(), strict=True))

    return Task(
        tr(
            "Write posterior(rows, labels, new). Each row, like new, is a list of nominal values. "
            "Return a dict of the naive Bayes posterior of each class, with no "
            "smoothing."
        ),
        case,
        expected,
        [
            tr(
                "For each class, start from its prior, and multiply by one share for each "
                "attribute."
            ),
            tr("Divide each score by the sum of the scores."),
        ],
    )


@task("bayes.density")
def density() -> Task:
    def case(rng: Generator, size: int) -> dict[str, Any]:
        return {
            "values": (rng.permutation(15)[: size + 1] + 3).tolist(),
            "x": int(rng.integers(7, 14)),
        }

    def expected(values: list, x: int) -> float:
        model = NaiveBayes().fit([[v] for v in values], ["one"] * len(values))
        return float(np.exp(model.posterior([x]).log_factors[0, 0]))

    return Task(
        tr(
            "Write density(values, x). Return the normal density at x, for the mean of the values "
            "and their variance divided by n - 1."
        ),
        case,
        expected,
        [tr("Find the mean, then the variance."), tr("Use exp(−(x − μ)² / (2σ²)) / √(2πσ²).")],
    )
