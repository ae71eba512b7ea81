"""The contest at each node of a level: every attribute offers its best test, and one wins."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from course_lib.attributes import Attribute
from course_lib.trees import scoring
from course_lib.trees.counting import Columns, Tally
from course_lib.trees.measures import x_log_x
from course_lib.trees.routing import NO_BRANCH, Records, Tests, check_size, leaders
from course_lib.trees.rules import Offers, Rules


class Contest:
    """Holds the training table, and the offers of the level that was last scored."""

    def __init__(
        self, matrix: np.ndarray, y: np.ndarray, attributes: Sequence[Attribute], rules: Rules
    ) -> None:
        self.y, self.rules, self.columns = y, rules, Columns(matrix, attributes)
        self.by_threshold = np.array([rules.by_threshold(attribute) for attribute in attributes])
        order = self.columns.n_values.argsort()
        self.ordered = order[self.by_threshold[order]]
        self.nominal = order[~self.by_threshold[order]]

    def score(self, records: Records, counts: np.ndarray) -> np.ndarray:
        """The score of each attribute's best test, at nodes with these class counts."""
        self.weights = counts.sum(axis=0)
        self.offers = Offers(*np.zeros((6, len(self.weights), len(self.by_threshold))))
        self.offers.gain.fill(-np.inf)
        self.offers.below.fill(np.nan)
        self.groupings: list[_Grouping] = []
        for tally in self.columns.tallies(self.ordered, records, self.y, counts.shape):
            self._offer_thresholds(tally)
        for tally in self.columns.tallies(self.nominal, records, self.y, counts.shape):
            self._offer_values(tally)
        return self.rules.scores(self.offers, self.weights, self.columns)

    def _offer_thresholds(self, tally: Tally) -> None:
        """Try a cut between each two neighbouring values, and offer the best."""
        rules, offers, at = self.rules, self.offers, (tally.node, tally.attribute)
        remainders = scoring.cuts(tally, rules.measure, rules.min_side(tally))
        if rules.gap:
            numbers = self.columns.number(tally.attribute.repeat(tally.lengths), tally.value)
            remainders[:-1][numbers[1:] <= numbers[:-1] + rules.gap] = np.inf
            offers.cuts[at] = np.add.reduceat(remainders < np.inf, tally.starts, dtype=int)
        cut = leaders(-remainders, tally.lengths, rules.margin * self.weights[tally.node])
        remainder = remainders[cut]
        neighbours = tally.value.take([cut, cut + 1], mode="clip") * (remainder < np.inf)
        offers.below[at], offers.above[at] = self.columns.number(tally.attribute, neighbours)
        self._enter_gain(tally, remainder)
        if rules.criterion == "gain_ratio":
            self._enter_split_info(tally, np.arange(len(remainders)) > cut.repeat(tally.lengths))

    def _offer_values(self, tally: Tally) -> None:
        """Offer a branch for each value, or the best two subsets of the values."""
        rules = self.rules
        if rules.binary:
            remainder, branch = scoring.subsets(tally, rules.measure, rules.min_leaf)
        else:
            remainder = scoring.multiway(tally, rules.measure, rules.min_leaf)
            branch = np.arange(len(tally.value)) - tally.starts.repeat(tally.lengths)
        self._enter_gain(tally, remainder)
        if rules.criterion == "gain_ratio":
            self._enter_split_info(tally, branch)
        self.groupings.append(
            _Grouping(tally.attribute, tally.node, tally.lengths, tally.value, branch)
        )

    def _enter_gain(self, tally: Tally, remainder: np.ndarray) -> None:
        """The parent's impurity less its children's, among the records whose value is known."""
        at, known = (tally.node, tally.attribute), tally.totals.sum(axis=0)
        parent = self.rules.measure(tally.totals, known)
        self.offers.gain[at] = (parent - remainder) / self.weights[tally.node]
        self.offers.known[at] = known

    def _enter_split_info(self, tally: Tally, branch: np.ndarray) -> None:
        """The entropy of the branch sizes, with one more share for the missing values."""
        at, weight, starts = (tally.node, tally.attribute), self.weights[tally.node], tally.starts
        slot = starts.repeat(tally.lengths) + branch
        sizes = np.bincount(slot, tally.counts.sum(axis=0), len(slot))
        shares = np.add.reduceat(x_log_x(sizes), starts) + x_log_x(weight - self.offers.known[at])
        self.offers.split_info[at] = (x_log_x(weight) - shares) / weight

    def choose(self, scores: np.ndarray) -> Tests:
        """The winning test at each node. Its children are numbered from 0, in the next level.

        For now a threshold is the lower of its two neighbours, which divides these records alike.
        """
        n_nodes, n_attributes = scores.shape
        best = leaders(scores.ravel(), np.full(n_nodes, n_attributes), self.rules.margin)
        splits = scores.take(best) > -np.inf
        tests = Tests.leaves(n_nodes)
        tests.attribute, tests.branches = best % n_attributes, 2 * splits
        np.copyto(tests.threshold, self.offers.below.take(best), where=splits)
        if self.groupings:
            self._route_values(tests, splits & ~self.by_threshold[tests.attribute])
        np.copyto(tests.first, tests.branches.cumsum() - tests.branches, where=splits)
        return tests

    def _route_values(self, tests: Tests, nominal: np.ndarray) -> None:
        """Write down which branch each value takes, where a nominal attribute has won."""
        n_values = self.columns.n_values[tests.attribute]
        slots = nominal * (n_values + 1)  # one before the values, for those that are unseen
        tests.start = nominal * (slots.cumsum() - n_values)
        check_size(nodes=slots.sum() * self.rules.empty_branches, routes=slots.sum())
        if self.rules.empty_branches:
            tests.routes = np.arange(slots.sum()) - tests.start.repeat(slots)
            tests.branches[nominal] = n_values[nominal]
            return
        tests.routes = np.full(slots.sum(), NO_BRANCH, dtype=np.int32)
        for attribute, node, lengths, value, branch in self.groupings:
            won = nominal[node] & (tests.attribute[node] == attribute)
            slot, kept = tests.start[node].repeat(lengths) + value, won.repeat(lengths)
            tests.routes[slot[kept]] = branch[kept]
            tests.branches[node[won]] = 2 if self.rules.binary else lengths[won]


class _Grouping(NamedTuple):
    """A tally without its counts, and the branch that each of its values would take."""

    attribute: np.ndarray
    node: np.ndarray
    lengths: np.ndarray
    value: np.ndarray
    branch: np.ndarray
