"""The contest at each node: the best test that each attribute offers, and the rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from course_lib.attributes import Attribute
from course_lib.trees import scoring
from course_lib.trees.counting import Columns, Tally
from course_lib.trees.measures import MEASURES, Measure, x_log_x
from course_lib.trees.routing import Records, leaders


class Offers(NamedTuple):
    """A row for each node and a column for each attribute. Without a test, the gain is -inf."""

    gain: np.ndarray
    split_info: np.ndarray  # only where the rules use the gain ratio
    threshold: np.ndarray
    cuts: np.ndarray  # how many thresholds were allowed; only for C4.5
    known: np.ndarray  # the weight of the records that have a value


@dataclass(frozen=True)
class Rules:
    """What sets one algorithm apart from another. C4.5 adds its own, in `c45`."""

    criterion: str  # "gini", "entropy", "error" or "gain_ratio"
    binary: bool  # a nominal attribute gets two branches, and not one for each value
    max_depth: int | None = None
    min_leaf: int = 1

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


class Contest:
    """Scores every attribute of a training table, at any set of nodes."""

    def __init__(
        self, matrix: np.ndarray, y: np.ndarray, attributes: Sequence[Attribute], rules: Rules
    ) -> None:
        self.y, self.rules, self.columns = y, rules, Columns(matrix, attributes)
        self.by_threshold = np.array([rules.by_threshold(attribute) for attribute in attributes])
        order = self.columns.n_values.argsort()
        self.ordered, self.nominal = (
            order[self.by_threshold[order]],
            order[~self.by_threshold[order]],
        )

    def offers(
        self, records: Records, counts: np.ndarray
    ) -> tuple[Offers, list[tuple[Tally, np.ndarray]]]:
        """The offers, and for the nominal ones the branch that each column of their tally takes."""
        rules, weights = self.rules, counts.sum(axis=0)
        offers = Offers(*np.zeros((5, len(weights), len(self.by_threshold))))
        offers.gain.fill(-np.inf)
        offers.threshold.fill(np.nan)
        routes = []

        def enter(tally: Tally, remainder: np.ndarray, branch: np.ndarray | None) -> None:
            at, known, weight = (
                (tally.node, tally.attribute),
                tally.totals.sum(axis=0),
                weights[tally.node],
            )
            offers.gain[at] = (rules.measure(tally.totals, known) - remainder) / weight
            offers.known[at] = known
            if branch is not None and rules.criterion == "gain_ratio":
                slot = tally.starts.repeat(tally.lengths) + branch
                sizes = np.bincount(slot, tally.counts.sum(axis=0), len(slot))
                shares = np.add.reduceat(x_log_x(sizes), tally.starts) + x_log_x(weight - known)
                offers.split_info[at] = (x_log_x(weight) - shares) / weight

        for tally in self.columns.tallies(self.ordered, records, self.y, counts.shape):
            enter(tally, *self._best_threshold(tally, offers, weights))
        for tally in self.columns.tallies(self.nominal, records, self.y, counts.shape):
            if rules.binary:
                remainder, branch = scoring.subsets(tally, rules.measure, rules.min_leaf)
            else:
                remainder = scoring.multiway(tally, rules.measure, rules.min_leaf)
                branch = np.arange(len(tally.value)) - tally.starts.repeat(tally.lengths)
            enter(tally, remainder, branch)
            routes.append((tally._replace(counts=np.empty(0), totals=np.empty(0)), branch))
        return offers, routes

    def _best_threshold(
        self, tally: Tally, offers: Offers, weights: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray | None]:
        rules, at = self.rules, (tally.node, tally.attribute)
        remainders = scoring.cuts(tally, rules.measure, rules.min_side(tally))
        if rules.gap:
            numbers = self.columns.number(tally.attribute.repeat(tally.lengths), tally.value)
            remainders[:-1][numbers[1:] <= numbers[:-1] + rules.gap] = np.inf
            offers.cuts[at] = np.add.reduceat(remainders < np.inf, tally.starts, dtype=int)
        cut = leaders(-remainders, tally.lengths, rules.margin * weights[tally.node])
        remainder = remainders[cut]
        neighbours = tally.value[np.array([cut, cut + (remainder < np.inf)])]
        offers.threshold[at] = rules.midpoint(*self.columns.number(tally.attribute, neighbours))
        if rules.criterion != "gain_ratio":
            return remainder, None
        return remainder, np.arange(len(remainders)) > cut.repeat(tally.lengths)
