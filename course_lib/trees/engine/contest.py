"""The contests at the nodes of one level: every attribute offers its best test."""

import numpy as np

from course_lib.trees.engine import scoring
from course_lib.trees.engine.counting import Tally
from course_lib.trees.engine.routing import leaders
from course_lib.trees.engine.scoring import SIZED, x_log_x
from course_lib.trees.settings import Offers, Settings


class Contest:
    """The offers, and the tests behind them. Each array has the axes (attributes, nodes)."""

    low: np.ndarray  # a threshold lies between this number
    high: np.ndarray  # and this one
    blurred: np.ndarray  # whether there were cuts, before those between close numbers were barred
    scores: np.ndarray

    def __init__(
        self, sizes: np.ndarray, n_attributes: int, settings: Settings, kept: bool
    ) -> None:
        shape = n_attributes, len(sizes)
        self.offers = Offers(np.full(shape, -np.inf), sizes, *np.zeros((3, *shape)))
        self.low, self.high = np.full((2, *shape), np.nan)
        self.blurred = np.zeros(shape, dtype=bool)
        self.settings, self.kept = settings, kept  # whether to keep the class counts, for `table`
        self.cut: list[Tally] = []
        self.divided: list[tuple[Tally, np.ndarray]] = []  # each with the branch of each value

    def offer_thresholds(self, tally: Tally) -> None:
        """Try a cut between each two neighbouring values, and offer the best."""
        attribute, node, starts, lengths, value, _ = tally
        at, settings, size = (attribute, node), self.settings, self.offers.size[node]
        sides = scoring.sides(tally)
        totals = sides[:, 0].take(starts + lengths - 1, axis=1)
        least = settings.min_side(totals, lengths)
        remainders = scoring.two_way(sides, SIZED[settings.measure], least)
        if settings.gap:
            self.blurred[at] = np.minimum.reduceat(remainders, starts) < np.inf
            remainders[:-1][value[1:] <= value[:-1] + settings.gap] = np.inf
            self.offers.cuts[at] = np.add.reduceat(remainders < np.inf, starts, dtype=int)
        cut = leaders(-remainders, lengths, settings.margin * size)
        self.low[at], self.high[at] = value[cut], value.take(cut + 1, mode="clip")
        self._enter(tally, totals, remainders[cut])
        if settings.criterion == "gain_ratio":
            self._enter_split_info(tally, x_log_x(sides[..., cut].sum(axis=0)).sum(axis=0))
        if self.kept:
            self.cut.append(tally)

    def offer_values(self, tally: Tally) -> None:
        """Offer a branch for each value, or the best two subsets of the values."""
        settings, measure = self.settings, SIZED[self.settings.measure]
        if settings.binary:
            remainder, branch = scoring.subsets(tally, measure, settings.min_leaf)
        else:
            remainder = scoring.multiway(tally, measure, settings.min_leaf)
            branch = np.arange(len(tally.value)) - tally.starts.repeat(tally.lengths)
        self._enter(tally, np.add.reduceat(tally.counts, tally.starts, axis=1), remainder)
        if settings.criterion == "gain_ratio":
            branches = np.add.reduceat(x_log_x(tally.counts.sum(axis=0)), tally.starts)
            self._enter_split_info(tally, branches)
        self.divided.append((tally if self.kept else tally._replace(counts=np.empty(0)), branch))

    def _enter(self, tally: Tally, totals: np.ndarray, remainder: np.ndarray) -> None:
        """The parent's impurity less its children's, among the records whose value is known."""
        totals = totals.astype(float)
        at, known = (tally.attribute, tally.node), totals.sum(axis=0)
        parent = SIZED[self.settings.measure](totals, known)
        self.offers.gain[at] = (parent - remainder) / self.offers.size[tally.node]
        self.offers.known[at] = known

    def _enter_split_info(self, tally: Tally, branches: np.ndarray) -> None:
        """From Σ n log n over the branches. The missing values are one more share."""
        at, size = (tally.attribute, tally.node), self.offers.size[tally.node]
        missing = x_log_x(size - self.offers.known[at])
        self.offers.split_info[at] = (x_log_x(size) - branches - missing) / size

    def table(self, attribute: int, node: int) -> tuple[np.ndarray, ...] | None:
        """An attribute's values at a node, their class counts and their branches, if kept."""
        cut = [(tally, tally.value > self.low[attribute, node]) for tally in self.cut]
        for tally, branch in cut + self.divided:
            for i in np.flatnonzero((tally.attribute == attribute) & (tally.node == node)):
                columns = slice(tally.starts[i], tally.starts[i] + tally.lengths[i])
                return tally.value[columns], tally.counts[:, columns].T, branch[columns]
        return None
