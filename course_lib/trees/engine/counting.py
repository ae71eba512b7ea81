"""Counting the classes for each value of each attribute, at every node of a level.

These counts are the small tables that one draws up by hand before scoring a split. They are
laid end to end, so that NumPy scores a whole level in a few calls.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from course_lib.language import tr
from course_lib.trees.engine.routing import Records

_BLOCK = 80_000  # counts handled at once: few enough to stay in the processor's cache
MAX_COUNTS = 40_000_000  # classes × distinct values of one attribute


class Tally(NamedTuple):
    """A table for each pair of node and attribute, with a column for each value found there."""

    attribute: np.ndarray  # of each table
    node: np.ndarray  # of each table
    starts: np.ndarray  # of each table
    lengths: np.ndarray  # of each table
    value: np.ndarray  # of each column: a number, or a nominal value's code
    counts: np.ndarray  # (classes, columns)


class Columns:
    """Some attributes of the training table, with each value replaced by its place in `values`.

    `values` lists each attribute's distinct values in order, from `offsets` on; a missing one is
    -inf. The lowest bits of a code hold its record's class, so that a sort carries it along.
    """

    def __init__(self, matrix: np.ndarray, attributes: np.ndarray, y: np.ndarray, k: int) -> None:
        self.attributes, self.n_classes, self.bits = attributes, k, (k - 1).bit_length()
        self.codes = np.empty((len(attributes), len(y)), _whole(matrix.size << self.bits))
        values, self.offsets = [], np.zeros(len(attributes) + 1, dtype=np.intp)
        for block in blocks(len(attributes), len(y)):
            column = np.fmax(matrix[attributes[block]], -np.inf, order="C")
            order = column.argsort(axis=1)
            column.sort(axis=1)
            new = _firsts(column)
            places = new.cumsum().reshape(new.shape) + (self.offsets[block.start] - 1)
            self.codes[block][np.arange(len(order))[:, None], order] = places << self.bits
            self.offsets[1:][block] = places[:, -1] + 1
            values.append(column[new])
        self.codes |= y
        self.values = np.concatenate(values)
        self.widest = int(np.diff(self.offsets).max())
        self.gaps = self.values.min() == -np.inf

    def tallies(self, records: Records, n_nodes: int) -> Iterator[Tally]:
        """The tables of every attribute at every node, a block of attributes at a time."""
        n = len(records.rows)
        cost = n + self.n_classes * min(n, n_nodes * self.widest) // 2
        for block in blocks(len(self.attributes), cost):
            low, high = self.offsets.item(block.start), self.offsets.item(block.stop)
            bits = (high - low - 1).bit_length()  # a key is a node, then a value, then a class
            space = n_nodes << bits + self.bits
            nodes = (records.nodes << bits + self.bits) - (low << self.bits)
            kind = _whole(space + (low << self.bits))
            keys = self.codes[block].take(records.rows, axis=1) + nodes.astype(kind)
            found, counts = self._count(keys, records.weights, space)
            value = self.values[low:].take(found & (1 << bits) - 1)
            if self.gaps:
                known = (value > -np.inf).nonzero()[0]
                found, value, counts = found[known], value[known], counts.take(known, axis=1)

            lowest = np.arange(-low, (n_nodes << bits) - low, 1 << bits)[:, None]
            bounds = found.searchsorted(lowest + self.offsets[block.start : block.stop + 1])
            lengths = bounds[:, 1:] - bounds[:, :-1]
            node, member = at = lengths.nonzero()
            if len(node):
                attribute = self.attributes[block][member]
                yield Tally(attribute, node, bounds[at], lengths[at], value, counts)

    def _count(self, keys: np.ndarray, weights: Any, space: int) -> tuple[np.ndarray, np.ndarray]:
        """The distinct keys, less their classes, and the class counts of each."""
        # Whole numbers add up ten times faster than floats; 32 bits do while their squares fit.
        amount = _whole(keys.shape[1] ** 2) if weights is None else np.float64
        keys, weights = keys.ravel(), None if weights is None else np.tile(weights, len(keys))
        if space <= 2 * len(keys):  # every possible key can have a counter
            weights = np.bincount(keys, weights)
            keys = (weights > 0).nonzero()[0]
            weights = weights[keys]
        elif weights is None:
            keys.sort()
        else:
            order = keys.argsort()
            keys, weights = keys[order], weights[order]
        keys, classes = keys >> self.bits, keys & (1 << self.bits) - 1
        new = _firsts(keys)
        found, k = keys[new], self.n_classes
        check_counts(k, len(found))
        if weights is None and len(found) == len(keys):
            return found, (classes == np.arange(k, dtype=classes.dtype)[:, None]).astype(amount)
        counts = np.bincount(classes * len(found) + new.cumsum() - 1, weights, k * len(found))
        return found, counts.reshape(k, -1).astype(amount, copy=False)


def check_counts(n_classes: int, n_values: int) -> None:
    """Refuse a tally that would not fit in memory."""
    if n_classes * n_values >= MAX_COUNTS:
        advice = tr("Use a sample of the rows, or merge the rare classes.")
        raise ValueError(tr("These classes and values are too many for a tree.") + " " + advice)


def blocks(n: int, cost: int) -> list[slice]:
    """n members in groups that fit the cache, when each takes `cost` numbers."""
    size = max(1, _BLOCK // cost)
    return [slice(i, min(i + size, n)) for i in range(0, n, size)]


def _whole(largest: int) -> type[np.signedinteger]:
    return np.int32 if largest < 2**31 else np.int64


def _firsts(values: np.ndarray) -> np.ndarray:
    """Whether each value differs from the one before it in its row."""
    firsts = np.empty(values.shape, dtype=bool)
    firsts[..., 0] = True
    np.not_equal(values[..., 1:], values[..., :-1], out=firsts[..., 1:])
    return firsts
