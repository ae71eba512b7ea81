"""What C4.5 release 8 adds to growing and pruning, as Weka's J48 does it."""

from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from course_lib.attributes import Attribute
from course_lib.progress import progress
from course_lib.trees.counting import Columns, Tally
from course_lib.trees.measures import TINY, error
from course_lib.trees.pruning import Pruning, bottom_up, error_bound
from course_lib.trees.routing import NO_BRANCH, Records, check_size, leaders
from course_lib.trees.rules import Offers, Rules
from course_lib.trees.tree import Tree

SLACK = 0.1 + TINY  # the simpler tree wins unless it is charged this much more


@dataclass(frozen=True)
class C45Rules(Rules):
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

    def min_side(self, tally: Tally) -> np.ndarray:
        """A tenth of the node for each class, but from `min_leaf` to 25."""
        tenth = 0.1 * tally.totals.mean(axis=0)
        least = np.where(tenth > self.min_leaf + TINY, np.minimum(tenth, 25), self.min_leaf)
        return least.repeat(tally.lengths)

    def scores(self, offers: Offers, weights: np.ndarray, columns: Columns) -> np.ndarray:
        """The gain ratio, for the tests whose gain is at least average."""
        # A threshold pays for having been picked from among many.
        gain = offers.gain - np.log2(np.maximum(offers.cuts, 1)) / weights[:, None]
        eligible = np.where(offers.cuts > 0, gain > TINY, gain > -np.inf)
        gain = np.where(eligible, gain, 0)
        gain[gain * offers.known < TINY] = 0

        # Attributes that look like identifiers would drag the average up.
        many_valued = ~columns.numeric & (columns.n_values >= 0.3 * columns.matrix.shape[1] - TINY)
        averaged = eligible if many_valued.all() else eligible & ~many_valued
        n = averaged.sum(axis=1, keepdims=True)
        average = (gain * averaged).sum(axis=1, keepdims=True) / np.maximum(n, 1)

        ratio = gain / np.where(offers.split_info < TINY, np.inf, offers.split_info)
        contends = eligible & (n > 0) & (gain >= average - 0.001) & (ratio > TINY)
        return np.where(contends, ratio, -np.inf)


def lower_thresholds(tree: Tree, matrix: np.ndarray) -> None:
    """Move each threshold down to the largest training value that does not exceed it."""
    tests = tree.tests
    numeric = (~np.isnan(tests.threshold)).nonzero()[0]
    for attribute in set(tests.attribute[numeric].tolist()):
        nodes, values = numeric[tests.attribute[numeric] == attribute], np.sort(matrix[attribute])
        tests.threshold[nodes] = values[values.searchsorted(tests.threshold[nodes], "right") - 1]


def collapse(tree: Tree) -> Tree:
    """Remove the subtrees that make as many training errors as a leaf would."""
    errors = error(tree.counts, tree.sizes)
    return tree.cut((tree.over_leaves(errors) >= errors - 0.001).nonzero()[0])


def charge(counts: np.ndarray, confidence: float = 0.25) -> np.ndarray:
    """The errors that C4.5 expects of leaves with these class counts: (classes, leaves).

    >>> charge(np.array([[6, 15], [0, 1]])).round(4).tolist()
    [1.2378, 2.4757]
    """
    sizes = counts.sum(axis=0)
    n, errors = np.maximum(sizes, TINY), error(counts, sizes)
    at_least_one = np.maximum(errors, 1)
    rate = np.minimum((at_least_one + 0.5) / n, 1)  # half an error is added, for continuity
    bound = n * error_bound(rate, n, NormalDist().inv_cdf(1 - confidence))
    with_errors = np.maximum(bound, at_least_one)
    with_none = sizes * (1 - confidence ** (1 / n))
    return with_none + np.minimum(errors, 1) * (with_errors - with_none)


def prune(
    tree: Tree, matrix: np.ndarray, y: np.ndarray, confidence: float, raising: bool
) -> Pruning:
    """Prune by C4.5's charges; with `raising`, a node may give way to its heaviest branch."""
    costs = charge(tree.counts, confidence)
    if not raising:
        return bottom_up("C4.5", confidence, tree, costs, SLACK)
    pruner = _Raiser(tree, matrix, y, confidence, costs)
    pruner.prune(pruner.trace(Records.at_root(len(y))))
    # Where a branch was raised, other records arrive than those that the contest was held on.
    same = (pruner.counts == tree.counts).all(axis=0) & (pruner.tests.first == tree.tests.first)
    contests = {node: contest for node, contest in tree.contests.items() if same[node]}
    after = replace(tree, counts=pruner.counts, tests=pruner.tests, contests=contests)
    return Pruning("C4.5", confidence, tree, after, pruner.costs, pruner.log)


class _Raiser:
    """Pruning with subtree raising, which has to send the training records down again."""

    def __init__(
        self, tree: Tree, matrix: np.ndarray, y: np.ndarray, confidence: float, costs: np.ndarray
    ) -> None:
        self.matrix, self.y, self.confidence = matrix, y, confidence
        self.tests, self.counts = tree.cut([]).tests, tree.counts.copy()
        self.costs, self.best = costs, costs.copy()  # as a leaf, and as it now stands
        self.complete = not np.isnan(matrix).any()
        self.log: list[tuple[np.ndarray, ...]] = []

    def trace(self, records: Records) -> list[Records]:
        """Where the records stand at each level, from these nodes down."""
        levels, held = [], 0
        while len(records.rows):
            levels.append(records)
            check_size(records=(held := held + len(records.rows)))
            records, _ = self.tests.descend(self.matrix, records, spread=True)
        return levels

    def prune(self, levels: list[Records]) -> None:
        """Decide at each inner node that the records pass, from the bottom up."""
        tests = self.tests
        for records in progress(levels[-2::-1], "Pruning"):
            present = np.bincount(records.nodes, minlength=len(tests.first)) > 0
            nodes = np.flatnonzero(present & (tests.branches > 0))
            children, parents = tests.children(nodes)
            backwards = self.counts[:, children[::-1]].sum(axis=0)  # the last of equals is heaviest
            heaviest = children[::-1][leaders(backwards, tests.branches[nodes][::-1], TINY)][::-1]

            as_leaf, as_subtree = self.costs[nodes], np.bincount(parents, self.best[children])
            as_raised, inner = as_leaf.copy(), tests.branches[heaviest] > 0
            if inner.any():
                as_raised[inner] = self.charge_from(records, nodes[inner], heaviest[inner])
            prune = as_leaf <= np.minimum(as_subtree, as_raised) + SLACK
            lift = ~prune & (as_raised <= as_subtree + SLACK)

            action = np.array(["keep", "prune", "raise"])[prune + 2 * lift]
            self.log.append((nodes, tests.attribute[nodes], as_leaf, as_subtree, as_raised, action))
            self.best[nodes] = np.where(prune, as_leaf, as_subtree)
            tests.cut(nodes[prune])
            if lift.any():
                tests.assign(nodes[lift], tests, heaviest[lift])
                again = np.where(np.isin(records.nodes, nodes[lift]), records.nodes, NO_BRANCH)
                below = self.trace(records.moved(again))
                reached, counts = self.count(Records.joined(below))
                self.counts[:, reached] = counts
                self.costs[reached] = self.best[reached] = charge(counts, self.confidence)
                self.prune(below)

    def charge_from(self, records: Records, nodes: np.ndarray, branches: np.ndarray) -> np.ndarray:
        """What each branch would be charged if all its parent's records went through it."""
        target = np.full(len(self.costs), NO_BRANCH)
        target[nodes] = branches
        arrivals = target[records.nodes]
        if self.complete:  # no share can change, so the branch's own records stay where they are
            arrivals[self.tests.follow(self.matrix, records)[0] == arrivals] = NO_BRANCH
        records, level, ends = records.moved(arrivals), branches, []
        owner = np.empty(len(self.costs), dtype=np.intp)
        owner[branches] = np.arange(len(branches))
        while len(records.rows):
            children, parents = self.tests.children(level)
            owner[children], level = owner[level][parents], children
            below, stuck = self.tests.descend(self.matrix, records, spread=True)
            ends.append(records.moved(np.where(stuck, records.nodes, NO_BRANCH)))
            records = below
        leaves, counts = self.count(Records.joined(ends))
        if self.complete:
            counts += self.counts[:, leaves]
        extra = charge(counts, self.confidence) - self.costs[leaves]
        return self.best[branches] + np.bincount(owner[leaves], extra, len(branches))

    def count(self, records: Records) -> tuple[np.ndarray, np.ndarray]:
        """The nodes where the records stand, and their class counts."""
        counts = records.class_counts(self.y, *self.counts.shape)
        nodes = np.flatnonzero(counts.any(axis=0))
        return nodes, counts[:, nodes]
