"""The three ways to split on an attribute, each scored from a tally.

A split is scored by what remains: the sum over its branches of size × impurity. A split that
is not allowed leaves an infinite remainder.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from course_lib.trees.engine.counting import Tally, blocks
from course_lib.trees.engine.routing import leaders
from course_lib.trees.measures import TINY

MAX_SUBSET_VALUES = 12  # with more values and three classes or more, not every subset is tried


def x_log_x(x: np.ndarray) -> np.ndarray:
    """x log2 x, which is 0 at 0."""
    return x * np.log2(x + (x < TINY))


# n × each of `measures.MEASURES`, from the class counts and their total n, with few divisions.
Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]
SIZED: dict[str, Measure] = {
    "gini": lambda counts, n: n - np.einsum("c...,c...->...", counts, counts) / (n + 1e-300),
    "entropy": lambda counts, n: x_log_x(n) - x_log_x(counts).sum(axis=0),
    "error": lambda counts, n: n - counts.max(axis=0),
}


def multiway(tally: Tally, measure: Measure, min_leaf: float) -> np.ndarray:
    """The remainder of a branch for each value. At least two must hold `min_leaf` records."""
    sizes, starts = tally.counts.sum(axis=0), tally.starts
    remainder = np.add.reduceat(measure(tally.counts, sizes), starts)
    large = np.add.reduceat(sizes >= min_leaf - TINY, starts, dtype=int)
    return np.where(large >= 2, remainder, np.inf)


def two_way(sides: np.ndarray, measure: Measure, min_side: float | np.ndarray) -> np.ndarray:
    """The remainder of two branches, given their class counts: (classes, 2, ...)."""
    sizes = sides.sum(axis=0, dtype=sides.dtype).astype(float)
    each = measure(sides, sizes)
    each[sizes < min_side - TINY] = np.inf
    return each[0] + each[1]


def sides(tally: Tally) -> np.ndarray:
    """The class counts on the two sides of a cut after each column: (classes, 2, columns)."""
    running = np.zeros((len(tally.counts), len(tally.value) + 1), tally.counts.dtype)
    tally.counts.cumsum(axis=1, dtype=running.dtype, out=running[:, 1:])
    ends = running.take((tally.starts, tally.starts + tally.lengths), axis=1)
    both = ends.repeat(tally.lengths, axis=2)  # the running count before each table, and after it
    both -= running[:, None, 1:]
    return np.abs(both, out=both)


def subsets(tally: Tally, measure: Measure, min_leaf: float) -> tuple[np.ndarray, np.ndarray]:
    """The best division of each table's values in two: its remainder, and each value's branch.

    With two classes, the best division is a cut in the values sorted by their share of one class
    (Breiman and others, 1984). With more, all are tried if the values are few; otherwise the
    cuts are tried for each class in turn, which may miss the best.
    """
    n_classes, starts, lengths = len(tally.counts), tally.starts, tally.lengths
    best, branch = np.full(len(starts), np.inf), np.zeros(len(tally.value), dtype=bool)
    table = np.arange(len(starts)).repeat(lengths)
    few = (lengths <= MAX_SUBSET_VALUES) & (n_classes > 2 or min_leaf > 1)

    for shares in [] if few.all() else tally.counts[: n_classes if n_classes > 2 else 1]:
        order = np.lexsort((shares / tally.counts.sum(axis=0), table))
        in_order = tally._replace(counts=tally.counts.take(order, axis=1))
        remainders = two_way(sides(in_order), measure, min_leaf)
        cut = leaders(-remainders, lengths, TINY**2)
        better = ~few & (remainders[cut] < best)
        best[better] = remainders[cut[better]]
        branch[order[better[table]]] = (np.arange(len(order)) > cut[table])[better[table]]

    for length in set(lengths[few].tolist()) - {1}:
        right, alike = divisions(length), (lengths == length).nonzero()[0]
        for block in blocks(len(alike), n_classes << length):
            tables = alike[block]
            columns = starts[tables, None] + np.arange(length)
            counts = tally.counts[:, None, columns].astype(float)
            remainders = two_way(counts @ [~right.T, right.T], measure, min_leaf)
            best[tables] = remainders.min(axis=1)
            first = (remainders <= best[tables, None] + TINY**2).argmax(axis=1)
            branch[columns] = right[first]
    return best, branch ^ branch[starts][table]  # the first value goes left


def best_subset(counts: np.ndarray, criterion: str) -> np.ndarray:
    """The branch of each value in the best division of one table: (classes, values)."""
    n, only = counts.shape[1], np.array([0])
    tally = Tally(only, only, only, np.array([n]), np.arange(n), counts)
    return subsets(tally, SIZED[criterion], 1)[1].astype(int)


@cache
def divisions(n_values: int) -> np.ndarray:
    """Every way to divide some values in two: a row for each, true where a value goes right.
    There is none past MAX_SUBSET_VALUES.

    >>> divisions(3).astype(int).tolist()
    [[0, 1, 0], [0, 0, 1], [0, 1, 1]]
    """
    ways = np.arange(2, 1 << n_values if n_values <= MAX_SUBSET_VALUES else 0, 2)
    return ways[:, None] >> np.arange(n_values) & 1 == 1
