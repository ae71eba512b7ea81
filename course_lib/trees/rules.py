"""What each attribute offers at a node, and the rules by which the offers are judged."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from course_lib.attributes import Attribute
from course_lib.trees.counting import Columns, Tally
from course_lib.trees.measures import MEASURES, Measure


class Offers(NamedTuple):
    """A row for each node and a column for each attribute. Without a test, the gain is -inf."""

    gain: np.ndarray
    split_info: np.ndarray  # only where the rules use the gain ratio
    below: np.ndarray  # the two neighbours between which a threshold lies; NaN if there is none
    above: np.ndarray
    cuts: np.ndarray  # how many thresholds were allowed; only for C4.5
    known: np.ndarray  # the weight of the records that have a value


@dataclass(frozen=True)
class Rules:
    """What sets one algorithm apart from another. C4.5 adds its own, in `c45`."""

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
    def measure(self) -> Measure:
        return MEASURES["entropy" if self.criterion == "gain_ratio" else self.criterion]

    def by_threshold(self, attribute: Attribute) -> bool:
        return attribute.numeric or (attribute.ordered and self.binary)

    @staticmethod
    def midpoint(low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """Halfway, as on paper: 0.65 between 0.6 and 0.7, where floats give 0.6499999999999999."""
        scale = 10 ** (13 - np.floor(np.log10(abs(low / 2) + abs(high / 2) + 1e-9))).clip(0)
        middle = np.rint((low / 2 + high / 2) * scale) / scale
        return np.where((low < middle) & (middle < high), middle, low)

    def min_side(self, tally: Tally) -> float | np.ndarray:
        """The least weight on each side of a threshold."""
        return self.min_leaf

    def scores(self, offers: Offers, weights: np.ndarray, columns: Columns) -> np.ndarray:
        """The score of each offer: the highest wins, and -inf cannot."""
        if self.criterion == "gain_ratio":
            return offers.gain / np.maximum(offers.split_info, self.margin)
        return offers.gain


Settings = Rules
