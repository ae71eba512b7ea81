"""Gathering the levels as they are grown, and numbering their nodes as one tree."""

from collections.abc import Hashable

import numpy as np

from course_lib.attributes import Attribute
from course_lib.trees.routing import Tests, check_size
from course_lib.trees.rules import Offers, Rules
from course_lib.trees.tree import Tree

REMEMBERED = 500  # the contests of this many nodes, from the top, are kept for `explain`


class Builder:
    def __init__(self) -> None:
        self.counts: list[np.ndarray] = []
        self.tests: list[tuple[np.ndarray, Tests, np.ndarray, int, int]] = []
        self.contests: dict[int, tuple[Offers, np.ndarray, int]] = {}
        self.n_nodes = self.n_routes = 0

    def add_level(self, counts: np.ndarray) -> None:
        """The class counts of the next nodes."""
        self.counts.append(counts)
        self.n_nodes += counts.shape[1]

    def add_tests(self, held: np.ndarray, tests: Tests, offers: Offers, scores: np.ndarray) -> None:
        """The outcome of the contests, at the nodes of the last level where one was `held`."""
        nodes = held.nonzero()[0] + (self.n_nodes - len(held))
        above = offers.above[np.arange(len(nodes)), tests.attribute]
        self.tests.append((nodes, tests, above, self.n_nodes, self.n_routes))
        self.n_routes += len(tests.routes)
        check_size(nodes=self.n_nodes, routes=self.n_routes)
        kept = nodes[: REMEMBERED - len(self.contests)].tolist()
        self.contests |= {node: (offers, scores, row) for row, node in enumerate(kept)}

    def tree(
        self, attributes: tuple[Attribute, ...], classes: tuple[Hashable, ...], rules: Rules
    ) -> Tree:
        """The whole tree, with each threshold moved to the midpoint of its neighbours."""
        whole, neighbours = Tests.leaves(self.n_nodes), np.zeros(self.n_nodes)
        for nodes, tests, above, first_child, first_route in self.tests:
            tests.first[tests.first >= 0] += first_child
            tests.start[tests.start > 0] += first_route
            whole.assign(nodes, tests, slice(None))
            neighbours[nodes] = above
        whole.threshold = rules.midpoint(whole.threshold, neighbours)
        whole.routes = np.concatenate([whole.routes, *(level[1].routes for level in self.tests)])
        counts = np.concatenate(self.counts, axis=1)
        return Tree(attributes, classes, counts, whole, rules, self.contests)
