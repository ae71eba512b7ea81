"""What sets one way of growing a tree apart from another. C4.5 adds its own, in `c45`."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from course_lib.attributes import Attribute


class Offers(NamedTuple):
    """The best test on each attribute (a row) at each node (a column)."""

    gain: np.ndarray  # -inf where the attribute has no test
    size: np.ndarray  # of each node
    split_info: np.ndarray  # only for the gain ratio
    known: np.ndarray  # the weight of the records that have a value; only for the gain ratio
    cuts: np.ndarray  # how many thresholds were allowed; only for C4.5


@dataclass(frozen=True)
class Settings:
    criterion: str  # "gini", "entropy", "error" or "gain_ratio"
    binary: bool  # a nominal attribute gets two branches, and not one for each value
    max_depth: int | None = None
    min_leaf: int = 1
    root: Hashable | None = None  # the name of an attribute that the root must test

    margin: ClassVar[float] = 1e-12  # scores closer than this are tied
    gap: ClassVar[float] = 0  # no threshold lies between numbers this close
    spread: ClassVar[bool] = False  # a record whose value is missing is shared among the branches
    empty_branches: ClassVar[bool] = False  # a value that no record at the node has gets a branch

    @property
    def measure(self) -> str:
        return "entropy" if self.criterion == "gain_ratio" else self.criterion

    def by_threshold(self, attribute: Attribute) -> bool:
        return attribute.values is None or (attribute.ordered and self.binary)

    @staticmethod
    def midpoint(low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """Halfway, as on paper: 0.65 between 0.6 and 0.7, where floats give 0.6499999999999999."""
        scale = 10 ** np.maximum(13 - np.floor(np.log10(abs(low / 2) + abs(high / 2) + 1e-9)), 0)
        middle = np.rint((low / 2 + high / 2) * scale) / scale
        return np.where((low < middle) & (middle < high), middle, low)

    def min_side(self, counts: np.ndarray, cuts: np.ndarray) -> float | np.ndarray:
        """The least weight on each side of the `cuts` of nodes with these class counts."""
        return self.min_leaf

    def scores(self, offers: Offers, attributes: Sequence[Attribute], n_records: int) -> np.ndarray:
        """The score of each offer: the highest wins, and -inf cannot."""
        if self.criterion == "gain_ratio":
            return offers.gain / np.maximum(offers.split_info, self.margin)
        return offers.gain
