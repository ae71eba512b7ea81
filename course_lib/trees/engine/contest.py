"""The contests at the nodes of one level: every attribute offers its best test."""

import numpy as np

from course_lib.trees.engine import scoring
from course_lib.trees.engine.counting import Columns, Tally
from course_lib.trees.engine.routing import leaders
from course_lib.trees.engine.scoring import SIZED, x_log_x
from course_lib.trees.settings import Offers, Settings


class Contest:
    """The offers, and the tests behind them. Each array ends with the axes (attributes, nodes)."""

    neighbours: np.ndarray  # the two numbers between which a threshold lies
    blurred: np.ndarray  # whether there were cuts, before those between close numbers were barred
    scores: np.ndarray

    def __init__(self, counts: np.ndarray, n_attributes: int, tallied: bool) -> None:
        shape = n_attributes, counts.shape[1]
        self.offers = Offers(np.full(shape, -np.inf), counts.sum(axis=0), *np.zeros((3, *shape)))
        self.neighbours, self.blurred = np.full((2, *shape), np.nan), np.zeros(shape, dtype=bool)
        self.tallied = tallied  # whether to keep the class counts, for `table`
        self.tallies: list[tuple[Tally, np.ndarray]] = []  # each with the branch of each value

    def offer_thresholds(self, tally: Tally, columns: Columns, settings: Settings) -> None:
        """Try a cut between each two neighbouring values, and offer the best."""
        at, (left, right) = (tally.attribute, tally.node), scoring.sides(tally)
        least = settings.min_side(tally.totals, tally.lengths)
        remainders = scoring.two_way(left, right, SIZED[settings.measure], least)
        if settings.gap:
            numbers = columns.numbers[tally.attribute.repeat(tally.lengths), tally.value]
            self.blurred[at] = np.minimum.reduceat(remainders, tally.starts) < np.inf
            remainders[:-1][numbers[1:] <= numbers[:-1] + settings.gap] = np.inf
            self.offers.cuts[at] = np.add.reduceat(remainders < np.inf, tally.starts, dtype=int)
        cut = leaders(-remainders, tally.lengths, settings.margin * self.offers.size[tally.node])
        ranks = tally.value.take([cut, cut + 1], mode="clip")
        self.neighbours[:, *at] = columns.numbers[tally.attribute, ranks]
        if self.tallied:
            numbers = columns.numbers[tally.attribute.repeat(tally.lengths), tally.value]
            branch = np.arange(len(numbers)) > cut.repeat(tally.lengths)
            self.tallies.append((tally._replace(value=numbers), branch))
        self._enter(tally, remainders[cut], settings)
        if settings.criterion == "gain_ratio":
            branches = x_log_x(left[:, cut].sum(axis=0)) + x_log_x(right[:, cut].sum(axis=0))
            self._enter_split_info(tally, branches)

    def offer_values(self, tally: Tally, settings: Settings) -> None:
        """Offer a branch for each value, or the best two subsets of the values."""
        measure = SIZED[settings.measure]
        if settings.binary:
            remainder, branch = scoring.subsets(tally, measure, settings.min_leaf)
        else:
            remainder = scoring.multiway(tally, measure, settings.min_leaf)
            branch = np.arange(len(tally.value)) - tally.starts.repeat(tally.lengths)
        self._enter(tally, remainder, settings)
        if settings.criterion == "gain_ratio":
            branches = np.add.reduceat(x_log_x(tally.counts.sum(axis=0)), tally.starts)
            self._enter_split_info(tally, branches)
        counts = tally.counts if self.tallied else np.empty(0)
        self.tallies.append((tally._replace(counts=counts), branch))

    def _enter(self, tally: Tally, remainder: np.ndarray, settings: Settings) -> None:
        """The parent's impurity less its children's, among the records whose value is known."""
        at, known = (tally.attribute, tally.node), tally.totals.sum(axis=0)
        parent = SIZED[settings.measure](tally.totals, known)
        self.offers.gain[at] = (parent - remainder) / self.offers.size[tally.node]
        self.offers.known[at] = known

    def _enter_split_info(self, tally: Tally, branches: np.ndarray) -> None:
        """From Σ n log n over the branches. The missing values are one more share."""
        at, size = (tally.attribute, tally.node), self.offers.size[tally.node]
        missing = x_log_x(size - self.offers.known[at])
        self.offers.split_info[at] = (x_log_x(size) - branches - missing) / size

    def table(self, attribute: int, node: int) -> tuple[np.ndarray, ...] | None:
        """An attribute's values at a node, their class counts and their branches, if kept."""
        for tally, branch in self.tallies:
            for i in np.flatnonzero((tally.attribute == attribute) & (tally.node == node)):
                columns = slice(tally.starts[i], tally.starts[i] + tally.lengths[i])
                return tally.value[columns], tally.counts[:, columns].T, branch[columns]
        return None
