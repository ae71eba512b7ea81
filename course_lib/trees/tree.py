"""A decision tree, as flat arrays, and a view of it node by node."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from course_lib import attributes
from course_lib.attributes import UNSEEN, Attribute
from course_lib.trees.engine import Contest, Records, Tests
from course_lib.trees.measures import TINY, misclassified
from course_lib.trees.settings import Settings
from course_lib.trees.splits import Split

_RECORDS_AT_ONCE = 16_000  # in prediction: they stay in the cache, and gaps multiply them


@dataclass(frozen=True, eq=False, repr=False)
class Tree:
    """Node 0 is the root. Pruning keeps the nodes' numbers, and leaves some unreachable."""

    attributes: tuple[Attribute, ...]
    classes: tuple[Hashable, ...]  # in declared order
    counts: np.ndarray  # (classes, nodes): the training records
    tests: Tests
    settings: Settings | None = None  # None for a tree that was written down, not grown
    contests: dict[int, tuple[Contest, int]] = field(default_factory=dict)

    @property
    def root(self) -> "Node":
        return Node(self, 0)

    @cached_property
    def levels(self) -> list[np.ndarray]:
        """The nodes at each depth."""
        levels = [np.zeros(1, dtype=np.intp)]
        while len(below := self.tests.children(levels[-1])[0]):
            levels.append(below)
        return levels

    @cached_property
    def sizes(self) -> np.ndarray:
        """The weight of each node's training records."""
        return self.counts.sum(axis=0)

    @property
    def depth(self) -> int:
        return len(self.levels) - 1

    @property
    def n_nodes(self) -> int:
        return sum(map(len, self.levels))

    @property
    def n_leaves(self) -> int:
        return int(self.over_leaves(np.ones(len(self.sizes)))[0])

    @property
    def errors(self) -> float:
        """The training records that are outside their leaf's majority class."""
        return float(self.over_leaves(misclassified(self.counts))[0])

    def inner_nodes(self) -> list["Node"]:
        """The nodes that are not leaves, the deepest first, and from left to right."""
        inner = (node for node in self.root.nodes() if not node.is_leaf)
        return sorted(inner, key=lambda node: -node.depth)

    def over_leaves(self, values: np.ndarray) -> np.ndarray:
        """For each node, the sum of the values of the leaves under it."""
        sums = values.astype(float)
        for level in reversed(self.levels[:-1]):
            inner = level[self.tests.branches[level] > 0]
            children, parents = self.tests.children(inner)
            sums[inner] = np.bincount(parents, sums[children])
        return sums

    def cut(self, nodes: Any) -> "Tree":
        """A copy in which the nodes with these numbers are leaves."""
        tests = self.tests.copy()
        tests.cut(np.asarray(nodes, dtype=np.intp))
        return replace(self, tests=tests)

    def walk(self, matrix: np.ndarray) -> Iterator[tuple[Records, np.ndarray]]:
        """At each depth, where new records stand, and which of them end there."""
        ordinal = np.array([attribute.ordered for attribute in self.attributes], dtype=bool)
        # An unseen value has no place in the order, so it counts as missing.
        matrix = np.where(ordinal[:, None] & (matrix == UNSEEN), np.nan, matrix)
        records = Records.at_root(matrix.shape[1])
        spread = self.settings is not None and self.settings.spread
        while len(records.rows):
            below, ends = self.tests.descend(matrix, records, spread, self.sizes)
            yield records, ends
            records = below

    def probabilities(self, matrix: np.ndarray) -> np.ndarray:
        """The class shares of the nodes where each record ends: (classes, records)."""
        starts = range(0, matrix.shape[1], _RECORDS_AT_ONCE)
        return np.hstack([self._shares(matrix[:, i : i + _RECORDS_AT_ONCE]) for i in starts])

    def _shares(self, matrix: np.ndarray) -> np.ndarray:
        numeric = all(attribute.values is None for attribute in self.attributes)
        if numeric and matrix.size and not np.isnan(matrix.min()):
            return (self.counts / self.sizes).take(self.tests.leaves(matrix), axis=1)
        ends = Records.joined([records.only(end) for records, end in self.walk(matrix)])
        shares = self.counts.take(ends.nodes, axis=1) / self.sizes[ends.nodes] * ends.amounts()
        return np.array([np.bincount(ends.rows, share) for share in shares])

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class of each row; among equals, the first."""
        shares = self.probabilities(attributes.encode(X, self.attributes))
        return np.array(self.classes, dtype=object)[majority(shares)]

    def __repr__(self) -> str:
        return f"Tree(leaves={self.n_leaves}, depth={self.depth}, errors={self.errors:g})"


def majority(counts: np.ndarray) -> np.ndarray:
    """The heaviest class, and the first of equals."""
    return (counts >= counts.max(axis=0) - TINY).argmax(axis=0)


class Rival(NamedTuple):
    """How an attribute fared at a node. A gain or score of -inf means that it was ruled out."""

    attribute: Attribute
    gain: float
    split_info: float
    threshold: float
    cuts: float
    score: float
    split: Split | None  # None without a test, and where the counts were too many to keep
    obstacle: str | None  # to a test: "missing", "too close", "one value" or "small branches"


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """One node, for reading a tree. `branch` says which of its parent's children it is."""

    tree: Tree
    index: int
    parent: "Node | None" = None
    branch: int = 0
    depth: int = 0

    @property
    def counts(self) -> tuple[float, ...]:
        """The training records of each class; whole numbers unless some were cut in parts."""
        counts = self.tree.counts[:, self.index].tolist()
        return tuple(int(n) if n.is_integer() else n for n in counts)

    @property
    def size(self) -> float:
        return sum(self.counts)

    @property
    def errors(self) -> float:
        """The records outside the majority class."""
        return self.size - max(self.counts)

    @property
    def label(self) -> Hashable:
        """The majority class; for an empty leaf, its parent's."""
        node = self if self.size or self.parent is None else self.parent
        return self.tree.classes[int(majority(self.tree.counts[:, node.index]))]

    @property
    def is_leaf(self) -> bool:
        return not self.tree.tests.branches[self.index]

    @property
    def attribute(self) -> Attribute:
        """What an inner node tests."""
        return self.tree.attributes[self.tree.tests.attribute[self.index]]

    @property
    def threshold(self) -> float | None:
        """The first branch takes the values up to this. An ordinal value counts as its position."""
        threshold = float(self.tree.tests.threshold[self.index])
        return None if np.isnan(threshold) else threshold

    @property
    def neighbours(self) -> list[float]:
        """The two training values between which a threshold lies."""
        return [] if self.threshold is None else self.tree.tests.neighbours[:, self.index].tolist()

    @property
    def values(self) -> tuple[Hashable, ...]:
        """The nominal or ordinal values that lead here from the parent; none for a number."""
        if self.parent is None or (values := self.parent.attribute.values) is None:
            return ()
        start, threshold = self.tree.tests.start[self.parent.index], self.parent.threshold
        routes = self.tree.tests.routes[start : start + len(values)]
        branches = routes if threshold is None else np.arange(len(values)) > threshold
        return tuple(values[code] for code in (branches == self.branch).nonzero()[0])

    @property
    def children(self) -> list["Node"]:
        first, n = self.tree.tests.first[self.index], self.tree.tests.branches[self.index]
        return [Node(self.tree, int(first) + i, self, i, self.depth + 1) for i in range(n)]

    def nodes(self) -> Iterator["Node"]:
        """This node and all under it, in the order of a printed tree."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def leaves(self) -> list["Node"]:
        """The leaves under this node, from left to right."""
        return [node for node in self.nodes() if node.is_leaf]

    def rivals(self) -> list[Rival]:
        """The contest held at this node during growth; empty if none was held or remembered."""
        return self._rivals

    @cached_property
    def _rivals(self) -> list[Rival]:
        held = self.index in self.tree.contests
        return [self._rival(i) for i in range(len(self.tree.attributes))] if held else []

    def _rival(self, i: int) -> Rival:
        tree, (contest, column) = self.tree, self.tree.contests[self.index]
        attribute, offers, at = tree.attributes[i], contest.offers, (i, column)
        settings, table = tree.settings, contest.table(i, column)
        assert settings is not None
        threshold, split, obstacle = np.nan, None, None
        free = settings.min_leaf == 1 and not settings.gap  # every cut and subset was allowed
        if offers.gain[at] > -np.inf:
            threshold = float(settings.midpoint(contest.low[at], contest.high[at]))
        elif not offers.known[at]:
            obstacle = "missing"
        elif contest.blurred[at]:
            obstacle = "too close"
        else:
            obstacle = "one value" if free or (table and len(table[0]) == 1) else "small branches"
        if table and not obstacle:
            split = Split.of(attribute, tree.classes, settings.measure, table, self.size)
            cut, searched = attribute.numeric, free and (settings.binary or attribute.numeric)
            split = replace(split, threshold=threshold if cut else None, searched=searched)
        figures = offers.gain, offers.split_info, offers.cuts, contest.scores
        gain, split_info, cuts, score = (float(figure[at]) for figure in figures)
        return Rival(attribute, gain, split_info, threshold, cuts, score, split, obstacle)

    def __repr__(self) -> str:
        return f"Node({self.index}, counts={self.counts})"
