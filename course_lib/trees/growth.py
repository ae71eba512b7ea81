"""Growing a tree: the one routine behind ID3, C4.5 and CART.

The lecture's recursion treats one node after another. This treats all the nodes of a level
together, which gives the same tree: count, stop, score, choose, descend.
"""

from collections.abc import Hashable, Sequence
from itertools import count

import numpy as np

from course_lib.attributes import Attribute
from course_lib.progress import progress
from course_lib.trees.counting import Tally
from course_lib.trees.measures import TINY, error
from course_lib.trees.offers import Contest, Offers, Rules
from course_lib.trees.routing import NO_BRANCH, Records, Tests, leaders
from course_lib.trees.tree import Tree

REMEMBERED = 500  # the contests of this many nodes, from the top, are kept for `explain`
MAX_SIZE = 50_000_000  # entries in the tables that route nominal values, or parts of records


def grow(
    matrix: np.ndarray,
    y: np.ndarray,
    attributes: Sequence[Attribute],
    classes: Sequence[Hashable],
    rules: Rules,
) -> Tree:
    """Split every node on its best test, until no node can be split."""
    contest, builder = Contest(matrix, y, attributes, rules), _Builder()
    records, n_nodes = Records.at_root(len(y)), 1
    for depth in progress(count(), "Growing the tree"):
        # Count the classes at each node of this level.
        counts = records.class_counts(y, len(classes), n_nodes)
        builder.add_level(counts)

        # Stop at the nodes that are pure or too small.
        sizes = counts.sum(axis=0)
        mixed = ((error(counts, sizes) > TINY) & (sizes >= 2 * rules.min_leaf - TINY)).nonzero()[0]
        if depth == rules.max_depth or not len(mixed):
            break
        renumbered = np.full(n_nodes, NO_BRANCH)
        renumbered[mixed] = np.arange(len(mixed))
        records = records.moved(renumbered[records.nodes])

        # Score the best test on each attribute, at each of the others.
        offers, routes = contest.offers(records, counts[:, mixed])
        scores = rules.scores(offers, sizes[mixed], contest.columns)

        # Choose the highest score; among equals, the first attribute.
        tests = _choose(scores, offers, routes, contest)
        builder.add_tests(mixed, tests, offers, scores)

        # Send each record down to its child.
        records, _ = tests.descend(matrix, records, rules.spread)
        n_nodes = int(tests.branches.sum())
        _check_size(
            4 * len(records.rows) + builder.n_routes + rules.empty_branches * 8 * builder.n_nodes
        )
        if not n_nodes:
            break
    return builder.tree(tuple(attributes), tuple(classes), rules)


def _choose(
    scores: np.ndarray, offers: Offers, routes: list[tuple[Tally, np.ndarray]], contest: Contest
) -> Tests:
    """The winning test at each node. Children are numbered from 0, in the next level."""
    n_nodes, n_attributes = scores.shape
    best = leaders(scores.ravel(), np.full(n_nodes, n_attributes), contest.rules.margin)
    splits = scores.take(best) > -np.inf
    tests = Tests.leaves(n_nodes)
    tests.attribute = best % n_attributes
    tests.threshold = np.where(splits, offers.threshold.take(best), np.nan)
    tests.branches = 2 * splits
    if (nominal := splits & ~contest.by_threshold[tests.attribute]).any():
        n_values = contest.columns.n_values[tests.attribute]
        slots = nominal * (n_values + 1)  # one before the values, for those that are unseen
        tests.start = nominal * (slots.cumsum() - n_values)
        _check_size(slots.sum() * (8 if contest.rules.empty_branches else 1))
        if contest.rules.empty_branches:
            tests.routes = np.arange(slots.sum()) - tests.start.repeat(slots)
            tests.branches[nominal] = n_values[nominal]
        else:
            tests.routes = np.full(slots.sum(), NO_BRANCH, dtype=np.int32)
            for tally, branch in routes:
                won = nominal[tally.node] & (tests.attribute[tally.node] == tally.attribute)
                nodes, lengths, columns = (
                    tally.node[won],
                    tally.lengths[won],
                    won.repeat(tally.lengths),
                )
                tests.routes[tests.start[nodes].repeat(lengths) + tally.value[columns]] = branch[
                    columns
                ]
                tests.branches[nodes] = 2 if contest.rules.binary else lengths
    tests.first = np.where(splits, tests.branches.cumsum() - tests.branches, NO_BRANCH)
    return tests


def _check_size(size: int) -> None:
    if size > MAX_SIZE:
        raise ValueError(
            "This tree is growing too large to hold. Drop the columns that have thousands of "
            "values or are mostly missing, or set max_depth."
        )


class _Builder:
    """Gathers the levels, and numbers their nodes as one tree."""

    def __init__(self) -> None:
        self.counts: list[np.ndarray] = []
        self.tests: list[tuple[np.ndarray, Tests, int, int]] = []
        self.contests: dict[int, tuple[Offers, np.ndarray, int]] = {}
        self.n_nodes = self.n_routes = 0

    def add_level(self, counts: np.ndarray) -> None:
        self.counts.append(counts)
        self.n_nodes += counts.shape[1]

    def add_tests(
        self, mixed: np.ndarray, tests: Tests, offers: Offers, scores: np.ndarray
    ) -> None:
        nodes = mixed + (self.n_nodes - self.counts[-1].shape[1])
        self.tests.append((nodes, tests, self.n_nodes, self.n_routes))
        self.n_routes += len(tests.routes)
        kept = nodes[: REMEMBERED - len(self.contests)].tolist()
        self.contests |= {node: (offers, scores, row) for row, node in enumerate(kept)}

    def tree(self, attributes: tuple[Attribute, ...], classes: tuple, rules: Rules) -> Tree:
        whole = Tests.leaves(self.n_nodes)
        for nodes, tests, first_child, first_route in self.tests:
            tests.first[tests.first >= 0] += first_child
            tests.start[tests.start > 0] += first_route
            whole.assign(nodes, tests, slice(None))
        whole.routes = np.concatenate([whole.routes, *(level[1].routes for level in self.tests)])
        counts = np.concatenate(self.counts, axis=1)
        return Tree(attributes, classes, counts, whole, rules, self.contests)
