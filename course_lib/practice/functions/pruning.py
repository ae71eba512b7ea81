"""Functions to write for chapter 4."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.random import Generator

from course_lib import trees
from course_lib.language import tr
from course_lib.practice.tasks import Task, task


def _leaf(rng: Generator, n_classes: int = 2) -> tuple[int, ...]:
    counts = [rng.integers(1, 10), *rng.integers(0, 5, n_classes - 1)]
    return tuple(rng.permutation(counts).tolist())


def _penalty(rng: Generator) -> float:
    return float(rng.choice([0, 0.5, 1, 2, 3.5]))


def _by_path(tree: Any, path: tuple[int, ...] = ()) -> dict[Any, Any]:
    """The leaves of a tree that is written as lists within lists."""
    if isinstance(tree, tuple):
        return {path: tree}
    below = (_by_path(child, (*path, i)) for i, child in enumerate(tree))
    return {way: counts for leaves in below for way, counts in leaves.items()}


def _leaves(rng: Generator, size: int) -> dict[str, Any]:
    n_classes = int(rng.integers(2, 5))
    return {"leaves": [_leaf(rng, n_classes) for _ in range(size)], "penalty": _penalty(rng)}


def _written(tree: Any) -> trees.Tree:
    leaves = _by_path(tree)
    return trees.from_leaves(leaves, range(len(next(iter(leaves.values())))))


@task("pruning.penalised-error")
def penalised_error() -> Task:
    return Task(
        tr(
            "Write penalised_error(leaves, penalty), the penalised error rate of a tree. "
            "Each leaf is "
            "a tuple of class counts, for two classes or more."
        ),
        _leaves,
        lambda leaves, penalty: trees.penalised_error(_written(leaves), penalty),
        [
            tr("A leaf makes sum(leaf) - max(leaf) errors."),
            tr("Add the penalty once for each leaf, then divide by the number of records."),
        ],
    )


def _sample(rng: Generator, size: int) -> dict[str, Any]:
    n = int(rng.integers(1, 3 * size + 1))
    return {
        "errors": int(rng.integers(n + 1)),
        "n": n,
        "z": float(rng.choice([0.68, 1, 1.96])),
    }


@task("pruning.error-bound")
def error_bound() -> Task:
    return Task(
        tr(
            "Write error_bound(errors, n, z), the upper bound on the error rate of a leaf "
            "that gets "
            "some of its n records wrong. With f = errors / n, it is "
            "(f + z²/(2n) + z √(f(1 − f)/n + z²/(4n²))) / (1 + z²/n)."
        ),
        _sample,
        lambda errors, n, z: trees.error_bound(errors / n, n, z),
        [tr("Work out f and the square root first."), tr("z**2 / 2 * n is not z**2 / (2 * n).")],
    )


def _nested(rng: Generator, n_leaves: int) -> Any:
    if n_leaves == 1:
        return _leaf(rng)
    cuts = rng.permutation(np.arange(1, n_leaves))[: rng.integers(1, 3)].tolist()
    return [_nested(rng, high - low) for low, high in pairwise([0, *sorted(cuts), n_leaves])]


def _lowest_cost(tree: Any, penalty: float) -> float:
    pruned = trees.prune_by_penalty(_written(tree), penalty).tree
    return pruned.errors + penalty * pruned.n_leaves


@task("pruning.pruned-cost")
def pruned_cost() -> Task:
    return Task(
        tr(
            "Write pruned_cost(tree, penalty): the errors plus the penalty for each leaf, once the "
            "tree is pruned from the bottom up. A leaf is a tuple of two class counts, and "
            "any other "
            "node is a list of its children."
        ),
        lambda rng, size: {"tree": _nested(rng, size), "penalty": _penalty(rng)},
        _lowest_cost,
        [
            tr("First write counts(tree), which adds up the class counts under a node."),
            tr(
                "A node costs the lesser of its cost as one leaf and the sum of its "
                "children's costs."
            ),
        ],
    )
