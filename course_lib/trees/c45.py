"""What C4.5 release 8 adds to growing a tree, as Weka's J48 does it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from course_lib.attributes import Attribute
from course_lib.trees.measures import TINY
from course_lib.trees.settings import Offers, Settings
from course_lib.trees.tree import Tree


@dataclass(frozen=True)
class C45Settings(Settings):
    criterion: str = "gain_ratio"
    binary: bool = False

    margin = TINY
    gap = 1e-5
    spread = empty_branches = True

    def by_threshold(self, attribute: Attribute) -> bool:
        return attribute.numeric or attribute.ordered

    @staticmethod
    def midpoint(low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """Halfway, with the rounding error that J48 has too."""
        middle = low / 2 + high / 2
        return np.where(middle < high, middle, low)

    def min_side(self, counts: np.ndarray, cuts: np.ndarray) -> np.ndarray:
        """A tenth of the node for each class, but from `min_leaf` to 25."""
        tenth = 0.1 * counts.mean(axis=0)
        least = np.where(tenth > self.min_leaf + TINY, np.minimum(tenth, 25), self.min_leaf)
        return least.repeat(cuts)

    def scores(self, offers: Offers, attributes: Sequence[Attribute], n_records: int) -> np.ndarray:
        """The gain ratio, for the tests whose gain is at least average."""
        # A threshold pays for having been picked from among many.
        gain = offers.gain - np.log2(np.maximum(offers.cuts, 1)) / offers.size
        eligible = np.where(offers.cuts > 0, gain > TINY, gain > -np.inf)
        gain = np.where(eligible, gain, 0)
        gain[gain * offers.known < TINY] = 0

        # Attributes that look like identifiers would drag the average up.
        few_valued = np.array([[len(a.values or ()) < 0.3 * n_records - TINY] for a in attributes])
        averaged = eligible & few_valued if few_valued.any() else eligible
        n = averaged.sum(axis=0)
        average = gain.sum(axis=0, where=averaged) / np.maximum(n, 1)

        ratio = gain / np.where(offers.split_info < TINY, np.inf, offers.split_info)
        contends = eligible & (n > 0) & (gain >= average - 0.001) & (ratio > TINY)
        return np.where(contends, ratio, -np.inf)


def lower_thresholds(tree: Tree, matrix: np.ndarray) -> None:
    """Move each threshold down to the largest training value that does not exceed it."""
    tested, thresholds = tree.tests.attribute, tree.tests.threshold
    numeric = ~np.isnan(thresholds)
    for attribute in set(tested[numeric].tolist()):
        nodes, values = numeric & (tested == attribute), np.sort(matrix[attribute])
        thresholds[nodes] = values[values.searchsorted(thresholds[nodes], "right") - 1]
