"""Functions to write for chapter 2."""

from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib.language import tr
from course_lib.practice.questions.validation.estimates import tallies
from course_lib.practice.tasks import Task, task
from course_lib.validation import splits
from course_lib.validation.estimate import K_FOLD, Estimate


@task("validation.k-fold")
def k_fold() -> Task:
    def expected(n: int, k: int) -> list:
        folds = splits.folded(splits.deal(n, k, None, None))
        return [(train.tolist(), test.tolist()) for train, test in folds]

    return Task(
        tr(
            "Write k_fold(n, k). Cut the rows 0 to n - 1 into k consecutive folds, whose sizes "
            "differ by at most 1, the larger first. Return a (train, test) pair of sorted lists "
            "for each."
        ),
        lambda rng, size: {"n": size + 1, "k": int(rng.integers(2, size + 2))},
        expected,
        [
            tr("Each fold has n // k rows, and the first n % k have one more."),
            tr("Train on the rest."),
        ],
    )


@task("validation.out-of-bag")
def out_of_bag() -> Task:
    return Task(
        tr(
            "Write out_of_bag(draw). The draw is a bootstrap sample of n rows, from the rows 0 to "
            "n - 1. Return the set of the rows that are out of the bag."
        ),
        lambda rng, size: {"draw": rng.integers(size, size=size).tolist()},
        lambda draw: set(splits.bagged(np.array(draw), len(draw)).test.tolist()),
        [tr("A sample is as long as the table."), tr("One set can be subtracted from another.")],
    )


@task("validation.pooled-accuracy")
def pooled_accuracy() -> Task:
    def case(rng: Generator, size: int) -> dict[str, Any]:
        sizes = rng.integers(2, 4, size // 2 + 2) + size // 2
        return {"right": rng.integers(sizes + 1).tolist(), "sizes": sizes.tolist()}

    return Task(
        tr(
            "Write pooled_accuracy(right, sizes). Fold i has sizes[i] records, of which right[i] "
            "are classified right. Return the cross-validated accuracy, as the course defines it."
        ),
        case,
        lambda right, sizes: Estimate(K_FOLD, "accuracy", tallies(right, sizes)).score,
        [
            tr("Every record counts once, whatever the size of its fold."),
            tr("Add first, then divide."),
        ],
    )
