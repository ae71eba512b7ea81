"""Functions to write for chapter 4."""

from typing import Any

from numpy.random import Generator

from course_lib import trees
from course_lib.practice.tasks import Task, task


def _leaf(rng: Generator) -> tuple[int, ...]:
    return tuple(rng.permutation(rng.integers([1, 0], [10, 5])).tolist())


def _penalty(rng: Generator) -> float:
    return float(rng.choice([0.5, 1, 2]))


def _by_path(tree: Any, path: tuple[int, ...] = ()) -> dict[Any, Any]:
    """The leaves of a tree that is written as lists within lists."""
    if isinstance(tree, tuple):
        return {path: tree}
    below = (_by_path(child, (*path, i)) for i, child in enumerate(tree))
    return {way: counts for leaves in below for way, counts in leaves.items()}


@task("pruning.penalised-error")
def penalised_error() -> Task:
    return Task(
        "Write penalised_error(leaves, penalty), the penalised error rate of a tree. Each leaf is "
        "a tuple of class counts.",
        lambda rng, size: {
            "leaves": [_leaf(rng) for _ in range(size + 1)],
            "penalty": _penalty(rng),
        },
        lambda leaves, penalty: trees.penalised_error(trees.from_leaves(_by_path(leaves)), penalty),
        [
            "A leaf makes sum(leaf) - max(leaf) errors.",
            "Add the penalty once for each leaf, then divide by the number of records.",
        ],
    )


def _sample(rng: Generator, size: int) -> dict[str, Any]:
    n = int(rng.integers(1, 3 * size + 1))
    return {
        "errors": int(rng.integers(n // 2 + 1)),
        "n": n,
        "z": float(rng.choice([0.68, 1, 1.96])),
    }


@task("pruning.error-bound")
def error_bound() -> Task:
    return Task(
        "Write error_bound(errors, n, z), the upper bound on the error rate of a leaf that gets "
        "some of its n records wrong. With f = errors / n, it is "
        "(f + z²/(2n) + z √(f(1 − f)/n + z²/(4n²))) / (1 + z²/n).",
        _sample,
        lambda errors, n, z: trees.error_bound(errors / n, n, z),
        ["Work out f and the square root first.", "z**2 / 2 * n is not z**2 / (2 * n)."],
    )


def _nested(rng: Generator, n_leaves: int) -> Any:
    if n_leaves == 1:
        return _leaf(rng)
    left = int(rng.integers(1, n_leaves))
    return [_nested(rng, left), _nested(rng, n_leaves - left)]


def _lowest_cost(tree: Any, penalty: float) -> float:
    pruned = trees.prune_by_penalty(trees.from_leaves(_by_path(tree)), penalty).tree
    return pruned.errors + penalty * pruned.n_leaves


@task("pruning.pruned-cost")
def pruned_cost() -> Task:
    return Task(
        "Write pruned_cost(tree, penalty): the errors plus the penalty for each leaf, once the "
        "tree is pruned from the bottom up. A leaf is a tuple of two class counts, and any other "
        "node is a list of its children.",
        lambda rng, size: {"tree": _nested(rng, size), "penalty": _penalty(rng)},
        _lowest_cost,
        [
            "First write counts(tree), which adds up the class counts under a node.",
            "A node costs the lesser of its cost as one leaf and the sum of its children's costs.",
        ],
    )
