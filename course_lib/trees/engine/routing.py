"""Sending records down a tree, for all of its nodes at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from course_lib.language import tr

NO_BRANCH, MISSING = -1, -2  # where a record goes, if not to a child
MAX_BYTES = 800_000_000  # of a tree, or of the records on their way through it


def check_size(*, nodes: int = 0, routes: int = 0, records: int = 0) -> None:
    """Refuse to go on before the memory runs out."""
    if 100 * nodes + 8 * routes + 24 * records > MAX_BYTES:
        raise ValueError(
            tr(
                "This tree is too large to hold. Set max_depth, or drop the columns that have "
                "thousands of values or are mostly missing. With C45, raising=False also helps."
            )
        )


class Records(NamedTuple):
    """Record `rows[i]` stands at `nodes[i]`. Weights are None until a record is cut in parts."""

    rows: np.ndarray
    nodes: np.ndarray
    weights: np.ndarray | None = None

    @classmethod
    def at_root(cls, n: int) -> "Records":
        return cls(np.arange(n), np.zeros(n, dtype=np.intp))

    @classmethod
    def joined(cls, groups: list["Records"]) -> "Records":
        rows, nodes, weights = zip(*groups, strict=True)
        whole = all(weight is None for weight in weights)
        amounts = None if whole else np.concatenate([group.amounts() for group in groups])
        return cls(np.concatenate(rows), np.concatenate(nodes), amounts)

    def amounts(self) -> np.ndarray:
        return np.ones(len(self.rows)) if self.weights is None else self.weights

    def moved(self, nodes: np.ndarray) -> "Records":
        """The records at new nodes, less those whose new node is negative."""
        kept = (nodes >= 0).nonzero()[0]
        weights = None if self.weights is None else self.weights[kept]
        return Records(self.rows[kept], nodes[kept], weights)

    def only(self, chosen: np.ndarray) -> "Records":
        return self.moved(np.where(chosen, self.nodes, NO_BRANCH))

    def class_counts(self, y: np.ndarray, n_classes: int, n_nodes: int) -> np.ndarray:
        """A row for each class, a column for each node."""
        counts = np.bincount(y[self.rows] * n_nodes + self.nodes, self.weights, n_classes * n_nodes)
        return counts.reshape(n_classes, n_nodes).astype(float)


@dataclass
class Tests:
    """The question that each node asks. A leaf has no branches, and NO_BRANCH as `first`."""

    attribute: np.ndarray
    first: np.ndarray  # its first child; the others follow
    branches: np.ndarray  # how many children
    threshold: np.ndarray  # the second branch takes the values above; NaN for a nominal test
    neighbours: np.ndarray  # (2, nodes): the training values between which a threshold lies
    start: np.ndarray  # in a nominal test, value v takes the branch routes[start + v]; else 0
    routes: np.ndarray

    @classmethod
    def nominal(cls, attribute: list[int], routes: list[list[int]]) -> "Tests":
        """For each node, level by level: its attribute, and the branch of each value, if any."""
        branches = np.array([max(own, default=NO_BRANCH) + 1 for own in routes])
        slots, none = np.array([len(own) + 1 for own in routes]), np.full((3, len(routes)), np.nan)
        start = np.where(branches, slots.cumsum() - slots + 1, 0)
        flat = np.array([branch for own in routes for branch in (NO_BRANCH, *own)])
        return cls(np.array(attribute), firsts(branches), branches, none[0], none[1:], start, flat)

    def copy(self) -> "Tests":
        return Tests(*map(np.copy, vars(self).values()))

    def cut(self, nodes: np.ndarray) -> None:
        """Turn these nodes into leaves."""
        self.first[nodes], self.threshold[nodes] = NO_BRANCH, np.nan
        self.branches[nodes] = self.start[nodes] = 0

    def take_over(self, nodes: np.ndarray, others: np.ndarray) -> None:
        """Give these nodes the tests, and the children, of other nodes."""
        for name in vars(self).keys() - {"routes"}:
            getattr(self, name)[..., nodes] = getattr(self, name)[..., others]

    def children(self, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every child of these nodes, and the position in `nodes` of each one's parent."""
        branches = self.branches[nodes]
        parents = np.arange(len(nodes)).repeat(branches)
        before = branches.cumsum() - branches
        return (self.first[nodes] - before)[parents] + np.arange(len(parents)), parents

    def follow(self, matrix: np.ndarray, records: Records) -> np.ndarray:
        """The child that each record's value leads to, or NO_BRANCH, or MISSING."""
        nodes = records.nodes
        values, first = matrix[self.attribute[nodes], records.rows], self.first[nodes]
        child, missing = first + (values > self.threshold[nodes]), np.isnan(values)
        if len(self.routes):
            start = self.start[nodes]
            nominal = ((start > 0) & ~missing).nonzero()[0]
            branch = self.routes[start[nominal] + values[nominal].astype(np.intp)]
            child[nominal] = np.where(branch < 0, NO_BRANCH, first[nominal] + branch)
        child[missing & (first >= 0)] = MISSING
        return child

    def descend(
        self, matrix: np.ndarray, records: Records, spread: bool, sizes: np.ndarray | None = None
    ) -> tuple[Records, np.ndarray]:
        """The records one level down, and whether each of the given ones had nowhere to go.

        A record whose value is missing follows the heaviest branch or, with `spread`, goes down
        every branch in proportion to its size. The sizes are the training `sizes` in prediction,
        and otherwise those of the other records.
        """
        child = self.follow(matrix, records)
        if sizes is not None:  # an empty leaf answers as its parent does
            child[(child >= 0) & (sizes.take(child, mode="clip") == 0)] = NO_BRANCH
        known, stuck = records.moved(child), child == NO_BRANCH
        if len(known.rows) + np.count_nonzero(stuck) == len(child):
            return known, stuck
        lost = records.only(child == MISSING)
        check_size(records=3 * self.branches[lost.nodes].sum())
        children, parents = self.children(lost.nodes)
        if sizes is None:
            sizes = np.bincount(known.nodes, known.weights, children.max() + 1)
        size = sizes[children].astype(float)
        if spread:
            size[np.bincount(parents, size)[parents] == 0] = 1  # no value is known: equal shares
            weights = lost.amounts()[parents] * size / np.bincount(parents, size)[parents]
            sent = Records(lost.rows[parents], children, weights).only(size > 0)
        else:
            sent = lost._replace(nodes=children[leaders(size, self.branches[lost.nodes], 0)])
        return Records.joined([known, sent]), stuck

    def leaves(self, matrix: np.ndarray) -> np.ndarray:
        """The leaf of each record, if every test is a threshold and no value is missing.

        A leaf leads to itself, so those who have arrived are only set aside every few levels.
        """
        onward = np.where(self.branches, self.first, np.arange(len(self.first)))
        values, (width, n) = matrix.T.ravel(), matrix.shape
        leaves, rows, nodes = np.empty(n, dtype=np.intp), np.arange(n), np.zeros(n, dtype=np.intp)
        while len(rows):
            starts = rows * width
            for _ in range(5):  # "wrap" spares `take` a check of its bounds
                value = values.take(self.attribute.take(nodes, mode="wrap") + starts, mode="wrap")
                above = value > self.threshold.take(nodes, mode="wrap")
                nodes = onward.take(nodes, mode="wrap") + above
            leaves[rows], going = nodes, (self.branches.take(nodes) > 0).nonzero()[0]
            rows, nodes = rows.take(going), nodes.take(going)
        return leaves


def firsts(branches: np.ndarray, start: int = 1) -> np.ndarray:
    """Each node's first child, when the children are numbered in order from `start`."""
    return np.where(branches, branches.cumsum() - branches + start, NO_BRANCH)


def leaders(scores: np.ndarray, lengths: np.ndarray, margin: float | np.ndarray) -> np.ndarray:
    """The position of the winner in each run of scores, for runs of these lengths.

    From left to right, a score takes the lead by beating the leader by more than the margin, so
    the first of equals wins. Only a run with a chain of near ties has to be walked to see that.

    >>> leaders(np.array([1, 3, 3, 5.0, 5.7, 6.4]), np.array([3, 3]), margin=1).tolist()
    [1, 5]
    """
    starts = lengths.cumsum() - lengths
    equal = np.maximum.reduceat(scores, starts) - margin
    near = (scores >= (equal - margin).repeat(lengths)).nonzero()[0]
    winners = near[near.searchsorted(starts)]
    for run in (scores[winners] < equal).nonzero()[0]:
        lead, step = starts[run], np.broadcast_to(margin, starts.shape)[run]
        for rival in range(lead + 1, lead + lengths[run]):
            lead = rival if scores[rival] > scores[lead] + step else lead
        winners[run] = lead
    return winners
