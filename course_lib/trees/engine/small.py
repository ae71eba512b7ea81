"""The contests of a small level, by Gini gain, when every value is a known number.

There NumPy's calls cost more than its arithmetic. Trying a cut after every record, with no tally
of equal values, takes a third of the calls, and gives the same offers.
"""

import numpy as np

from course_lib.trees.engine.contest import Contest
from course_lib.trees.engine.counting import Columns
from course_lib.trees.engine.routing import Records
from course_lib.trees.settings import Offers, Settings

SMALL = 100_000  # classes × attributes × records
_PAIR = np.array([0, 1])[:, None, None]


class SmallContest(Contest):
    def __init__(
        self, columns: Columns, records: Records, y: np.ndarray, counts: np.ndarray, how: Settings
    ) -> None:
        """`counts` holds the class counts of the nodes where the records stand."""
        n_classes, width, length = len(counts), len(columns.codes), len(records.rows)
        class_bits, rank_bits = (n_classes - 1).bit_length(), len(y).bit_length()

        # For each attribute, sort the records by node, then value. Each key carries its class.
        keys = columns.codes.take(records.rows, axis=1) << class_bits
        keys += ((records.nodes << rank_bits + class_bits) + y[records.rows]).astype(np.int32)
        keys.sort(axis=1)
        self.classes, self.numbers = keys & (1 << class_bits) - 1, columns.numbers
        self.ranks, self.n_classes = keys >> class_bits & (1 << rank_bits) - 1, n_classes
        self.node = node = np.sort(records.nodes)

        # The gain is Σ (n × left − n_left × count)² / (n² × n_left × n_right), over the classes.
        # Each bracket is a running sum of whole numbers, which is back at 0 after each node.
        sizes = counts.sum(axis=0)
        starts, n = node.searchsorted(np.arange(len(sizes))), sizes[node]
        n_left = np.arange(1, length + 1) - starts[node]
        n_right = n - n_left
        if n_classes == 2:  # what one class has too much, the other lacks
            gains, scale = (self.classes * n - counts[1][node]).cumsum(axis=1) ** 2, 2
        else:
            each_class = self.classes == np.arange(n_classes)[:, None, None]
            excess = (each_class * n - counts.take(node, axis=1)[:, None]).cumsum(axis=2)
            gains, scale = np.einsum("c...,c...->...", excess, excess), 1
        gains *= scale / np.maximum(n_left * n_right * n * n, 1)
        barred = np.empty(keys.shape, dtype=bool)
        np.equal(self.ranks.ravel()[1:], self.ranks.ravel()[:-1], out=barred.ravel()[:-1])
        np.putmask(gains, barred | (np.minimum(n_left, n_right) < how.min_leaf), -np.inf)

        # Offer the first of the best cuts.
        gain, each = np.maximum.reduceat(gains, starts, axis=1), np.arange(width)[:, None]
        near = (gains >= (gain - how.margin).take(node, axis=1)).ravel().nonzero()[0]
        cut = near[near.searchsorted(starts + each * length)]
        self.neighbours = self.numbers.take(self.ranks.take(cut + _PAIR) + (each * len(y) - 1))
        self.blurred = unused = np.zeros(gain.shape)
        self.offers = Offers(gain, sizes, unused, unused + sizes, unused)

    def table(self, attribute: int, node: int) -> tuple[np.ndarray, ...] | None:
        ranks, column = np.unique(self.ranks[attribute, self.node == node], return_inverse=True)
        counts = np.zeros((len(ranks), self.n_classes))
        np.add.at(counts, (column, self.classes[attribute, self.node == node]), 1)
        values = self.numbers[attribute, ranks - 1]
        return values, counts, values > self.neighbours[0, attribute, node]
