"""Counting the classes for each value of each attribute, at every node of a level.

These counts are the small tables that one draws up by hand before scoring a split. They are
laid end to end, so that NumPy scores a whole level in a few calls.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from course_lib.language import tr
from course_lib.trees.engine.routing import Records

_BLOCK = 80_000  # counts handled at once: few enough to stay in the processor's cache
MAX_COUNTS = 40_000_000  # classes × distinct values of one attribute


class Tally(NamedTuple):
    """A table for each pair of attribute and node, with a column for each value found there."""

    attribute: np.ndarray  # of each table
    node: np.ndarray  # of each table
    lengths: np.ndarray  # of each table
    totals: np.ndarray  # (classes, tables): the records whose value is known
    value: np.ndarray  # of each column: a nominal value's code, or a number's rank
    counts: np.ndarray  # (classes, columns)

    @property
    def starts(self) -> np.ndarray:
        return self.lengths.cumsum() - self.lengths


class Columns:
    """The training table, with each number replaced by its rank, once and for all."""

    def __init__(self, matrix: np.ndarray, n_values: np.ndarray, ranked: np.ndarray) -> None:
        self.codes = np.empty(matrix.shape, dtype=np.int32)  # counted from 1; 0 is missing
        self.numbers = np.empty(matrix.shape if ranked.any() else 0)  # what each rank stands for
        self.n_values = n_values.copy()
        for j in (~ranked).nonzero()[0]:
            self.codes[j] = np.fmax(matrix[j] + 1, 0)
        for block in blocks(ranked.nonzero()[0], matrix.shape[1]):
            values, each = matrix[block], block[:, None]
            order = values.argsort(axis=1)
            values.sort(axis=1)
            ranks = np.ones(order.shape, dtype=np.int32)
            ranks[:, 1:] = values[:, 1:] > values[:, :-1]
            ranks = ranks.cumsum(axis=1, dtype=np.int32)
            self.n_values[block] = ranks[:, -1]
            ranks[np.isnan(values)] = 0
            self.codes[each, order], self.numbers[each, ranks - 1] = ranks, values

    def tallies(
        self, attributes: np.ndarray, records: Records, y: np.ndarray, shape: tuple[int, ...]
    ) -> Iterator[Tally]:
        """The tables of these attributes, a block at a time. `shape` is (classes, nodes)."""
        if not len(attributes):
            return
        attributes = attributes[self.n_values[attributes].argsort()]  # a block takes its widest
        n_classes, n_nodes = shape
        classes = y[records.rows]
        # Whole numbers add up ten times faster than floats; 32 bits do while their squares fit.
        whole = np.int32 if len(classes) < 46_000 else np.int64
        amount = whole if records.weights is None else np.float64
        columns = min(len(classes), n_nodes * self.n_values[attributes[-1]])
        for block in blocks(attributes, len(classes) + n_classes * columns // 2):
            bits = int(self.n_values[block[-1]]).bit_length()
            space = len(block) * n_nodes << bits
            kind = np.int32 if space * n_classes < 2**30 else np.int64
            keys = self.codes[block].take(records.rows, axis=1).astype(kind, copy=False)
            keys += (records.nodes << bits).astype(kind)
            keys += np.arange(0, space, n_nodes << bits, dtype=kind)[:, None]
            count = _count_in_place if space * n_classes <= 8 * keys.size else _count_by_sorting
            found, counts = count(keys, space, classes, n_classes, records.weights)
            value = (found & ((1 << bits) - 1)) - 1
            if value.min() < 0:
                known = (value >= 0).nonzero()[0]
                found, value, counts = found[known], value[known], counts.take(known, axis=1)
            if len(found):
                pair = found >> bits
                starts = _firsts(pair).nonzero()[0]
                attribute, node = np.divmod(pair[starts], n_nodes)
                lengths = np.concatenate([starts[1:], [len(pair)]]) - starts
                counts = counts.astype(amount, copy=False)
                totals = np.add.reduceat(counts, starts, axis=1, dtype=amount)
                yield Tally(block[attribute], node, lengths, totals, value, counts)


def check_counts(n_classes: int, n_values: int) -> None:
    """Refuse a tally that would not fit in memory."""
    if n_classes * n_values >= MAX_COUNTS:
        advice = tr("Use a sample of the rows, or merge the rare classes.")
        raise ValueError(tr("These classes and values are too many for a tree.") + " " + advice)


def blocks(members: np.ndarray, cost: int) -> list[np.ndarray]:
    """The members in groups that fit the cache, when each takes `cost` numbers."""
    size = max(1, _BLOCK // cost)
    return [members[i : i + size] for i in range(0, len(members), size)]


def _count_in_place(
    keys: np.ndarray, space: int, classes: np.ndarray, n_classes: int, weights: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """The distinct keys and their class counts, when every possible key can have a counter."""
    weights = None if weights is None else np.tile(weights, len(keys))
    counts = np.bincount((keys + classes * space).ravel(), weights, n_classes * space)
    counts = counts.reshape(n_classes, space)
    found = np.flatnonzero(counts.any(axis=0))
    return found, counts.take(found, axis=1)


def _count_by_sorting(
    keys: np.ndarray, space: int, classes: np.ndarray, n_classes: int, weights: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray]:
    """The same, when most possible keys do not occur.

    A sort is several times faster than an argsort, so each key carries in its lowest bits what
    is needed of its record: the class or, when records have weights, the position.
    """
    luggage = classes.astype(keys.dtype) if weights is None else np.arange(len(classes))
    bits = (n_classes - 1 if weights is None else len(classes)).bit_length()
    packed = keys.astype(luggage.dtype, copy=False) << bits
    packed |= luggage
    packed.sort(axis=1)
    keys, luggage = packed.ravel() >> bits, packed.ravel() & ((1 << bits) - 1)
    firsts = _firsts(keys)
    found = keys[firsts]
    check_counts(n_classes, len(found) if space << bits < 2**63 else MAX_COUNTS)
    if weights is None and len(found) == len(keys):
        return found, luggage == np.arange(n_classes, dtype=luggage.dtype)[:, None]
    if weights is not None:
        luggage, weights = classes[luggage], weights[luggage]
    column = firsts.cumsum() - 1
    counts = np.bincount(luggage * len(found) + column, weights, n_classes * len(found))
    return found, counts.reshape(n_classes, -1)


def _firsts(keys: np.ndarray) -> np.ndarray:
    """Whether each key differs from the one before it."""
    firsts = np.ones(len(keys), dtype=bool)
    np.not_equal(keys[1:], keys[:-1], out=firsts[1:])
    return firsts
