"""Pruning with subtree raising, which has to send the training records down again."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.language import tr
from course_lib.progress import progress
from course_lib.trees.engine.routing import NO_BRANCH, Records, Tests, check_size, leaders
from course_lib.trees.measures import TINY


class Raiser:
    """Prunes copies of `tests` and `counts`, and leaves the decisions in `log`."""

    def __init__(
        self,
        tests: Tests,
        counts: np.ndarray,
        matrix: np.ndarray,
        y: np.ndarray,
        charge: Callable[[np.ndarray], np.ndarray],
        decide: Callable[..., np.ndarray],
    ) -> None:
        self.tests, self.counts = tests.copy(), counts.copy()
        self.matrix, self.y, self.charge, self.decide = matrix, y, charge, decide
        self.costs = charge(counts)  # of each node as a leaf
        self.best = self.costs.copy()  # and as it now stands
        self.complete = not np.isnan(matrix).any()
        self.log: list[tuple[Any, ...]] = []
        self._prune(self._trace(Records.at_root(len(y))))

    def _trace(self, records: Records) -> list[Records]:
        """Where the records stand at each level, from these nodes down."""
        levels, held = [], 0
        while len(records.rows):
            levels.append(records)
            check_size(records=(held := held + len(records.rows)))
            records, _ = self.tests.descend(self.matrix, records, spread=True)
        return levels

    def _prune(self, levels: list[Records]) -> None:
        """Decide at each inner node that the records pass, from the bottom up."""
        tests = self.tests
        for records in progress(levels[-2::-1], tr("Pruning")):
            present = np.bincount(records.nodes, minlength=len(tests.first)) > 0
            nodes = np.flatnonzero(present & (tests.branches > 0))
            children, parents = tests.children(nodes)
            backwards = self.counts[:, children[::-1]].sum(axis=0)  # the last of equals is heaviest
            heaviest = children[::-1][leaders(backwards, tests.branches[nodes][::-1], TINY)][::-1]

            as_leaf, as_subtree = self.costs[nodes], np.bincount(parents, self.best[children])
            as_raised, inner = as_leaf.copy(), tests.branches[heaviest] > 0
            if inner.any():
                as_raised[inner] = self._charge_from(records, nodes[inner], heaviest[inner])
            action = self.decide(as_leaf, as_subtree, as_raised)
            weighed = nodes, tests.attribute[nodes], as_leaf, as_subtree, action, as_raised
            self.log += zip(*(column.tolist() for column in weighed), strict=True)

            prune, lift = action == "prune", action == "raise"
            self.best[nodes] = np.where(prune, as_leaf, as_subtree)
            tests.cut(nodes[prune])
            if lift.any():
                tests.take_over(nodes[lift], heaviest[lift])
                below = self._trace(records.only(np.isin(records.nodes, nodes[lift])))
                reached, counts = self._count(Records.joined(below))
                self.counts[:, reached] = counts
                self.costs[reached] = self.best[reached] = self.charge(counts)
                self._prune(below)

    def _charge_from(self, records: Records, nodes: np.ndarray, branches: np.ndarray) -> np.ndarray:
        """What each branch would be charged if all its parent's records went through it."""
        target, owner = np.full((2, len(self.costs)), NO_BRANCH)
        target[nodes], owner[branches] = branches, np.arange(len(branches))
        arrivals = target[records.nodes]
        if self.complete:  # no share can change, so the branch's own records stay where they are
            arrivals[self.tests.follow(self.matrix, records) == arrivals] = NO_BRANCH
        records, level, ends = records.moved(arrivals), branches, []
        while len(records.rows):
            children, parents = self.tests.children(level)
            owner[children], level = owner[level][parents], children
            below, stuck = self.tests.descend(self.matrix, records, spread=True)
            ends.append(records.only(stuck))
            records = below
        leaves, counts = self._count(Records.joined(ends))
        if self.complete:
            counts += self.counts[:, leaves]
        extra = self.charge(counts) - self.costs[leaves]
        return self.best[branches] + np.bincount(owner[leaves], extra, len(branches))

    def _count(self, records: Records) -> tuple[np.ndarray, np.ndarray]:
        """The nodes where the records stand, and their class counts."""
        counts = records.class_counts(self.y, *self.counts.shape)
        nodes = np.flatnonzero(counts.any(axis=0))
        return nodes, counts[:, nodes]
