"""The three ways to split on an attribute, each scored from a tally.

A split is scored by what remains: the sum over its branches of size × impurity. A split that
is not allowed leaves an infinite remainder.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from course_lib.trees.counting import Tally, blocks
from course_lib.trees.measures import TINY, Measure
from course_lib.trees.routing import leaders

MAX_SUBSET_VALUES = 12  # with more values and three classes or more, not every subset is tried


def multiway(tally: Tally, measure: Measure, min_leaf: float) -> np.ndarray:
    """The remainder of a branch for each value. At least two must hold `min_leaf` records."""
    sizes, starts = tally.counts.sum(axis=0), tally.starts
    remainder = np.add.reduceat(measure(tally.counts, sizes), starts)
    large = np.add.reduceat(sizes >= min_leaf - TINY, starts, dtype=int)
    return np.where(large >= 2, remainder, np.inf)


def two_way(
    left: np.ndarray, right: np.ndarray, measure: Measure, min_side: float | np.ndarray
) -> np.ndarray:
    """The remainder of two branches, given their class counts."""
    n_left, n_right = (side.sum(axis=0, dtype=side.dtype).astype(float) for side in (left, right))
    remainder = measure(left, n_left)
    remainder += measure(right, n_right)
    np.putmask(remainder, np.minimum(n_left, n_right) < min_side - TINY, np.inf)
    return remainder


def cuts(tally: Tally, measure: Measure, min_side: float | np.ndarray) -> np.ndarray:
    """For each column, the remainder of sending it and the columns before it to the left."""
    kind = tally.counts.dtype
    right = tally.totals.cumsum(axis=1, dtype=kind).repeat(tally.lengths, axis=1)
    right -= tally.counts.cumsum(axis=1, dtype=kind)  # what is still to come in its own table
    left = tally.totals.repeat(tally.lengths, axis=1)
    left -= right
    return two_way(left, right, measure, min_side)


class Subsets(NamedTuple):
    remainder: np.ndarray  # of each table
    right: np.ndarray  # of each column: whether its value goes to the second branch


def subsets(tally: Tally, measure: Measure, min_leaf: float) -> Subsets:
    """The best division of each table's values in two.

    With two classes, the best division is a cut in the values sorted by their share of one class
    (Breiman and others, 1984). With more, all are tried if the values are few; otherwise the
    cuts are tried for each class in turn, which may miss the best.
    """
    n_classes, starts, lengths = len(tally.counts), tally.starts, tally.lengths
    best = Subsets(np.full(len(starts), np.inf), np.zeros(len(tally.value), dtype=bool))
    table = np.arange(len(starts)).repeat(lengths)
    few = (lengths <= MAX_SUBSET_VALUES) & (n_classes > 2 or min_leaf > 1)

    for shares in [] if few.all() else tally.counts[: n_classes if n_classes > 2 else 1]:
        order = np.lexsort((shares / tally.counts.sum(axis=0), table))
        remainders = cuts(
            tally._replace(counts=tally.counts.take(order, axis=1)), measure, min_leaf
        )
        cut = leaders(-remainders, lengths, TINY**2)
        better = ~few & (remainders[cut] < best.remainder)
        best.remainder[better] = remainders[cut[better]]
        best.right[order[better[table]]] = (np.arange(len(order)) > cut[table])[better[table]]

    for length in set(lengths[few].tolist()) - {1}:
        right = divisions(length)
        for tables in blocks((lengths == length).nonzero()[0], n_classes << length):
            columns = starts[tables, None] + np.arange(length)
            counts = tally.counts[:, columns].astype(float)
            remainders = two_way(counts @ ~right.T, counts @ right.T, measure, min_leaf)
            best.remainder[tables] = remainders.min(axis=1)
            first = (remainders <= best.remainder[tables, None] + TINY**2).argmax(axis=1)
            best.right[columns] = right[first]
    return best._replace(right=best.right ^ best.right[starts][table])  # the first value goes left


@cache
def divisions(n_values: int) -> np.ndarray:
    """Every way to divide some values in two: a row for each, true where a value goes right.

    >>> divisions(3).astype(int).tolist()
    [[0, 1, 0], [0, 0, 1], [0, 1, 1]]
    """
    return np.arange(2, 1 << n_values, 2)[:, None] >> np.arange(n_values) & 1 == 1
