"""Sending records one level down a tree, for all of its nodes at once."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

NO_BRANCH = -1
MAX_BYTES = 800_000_000  # of a tree, or of the records on their way through it


def check_size(*, nodes: int = 0, routes: int = 0, records: int = 0) -> None:
    """Refuse to go on before the memory runs out."""
    if 100 * nodes + 8 * routes + 24 * records > MAX_BYTES:
        raise ValueError(
            "This tree is too large to hold. Set max_depth, or drop the columns that have "
            "thousands of values or are mostly missing. With C45, raising=False also helps."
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

    def only_at(self, chosen: np.ndarray) -> "Records":
        """The records at the nodes marked True, which are numbered afresh."""
        return self.moved((chosen.cumsum() * chosen - 1)[self.nodes])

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
    start: np.ndarray  # in a nominal test, value v takes the branch routes[start + v]; else 0
    routes: np.ndarray

    @classmethod
    def leaves(cls, n: int) -> "Tests":
        attribute, branches, start = np.zeros((3, n), dtype=np.intp)
        first, threshold = np.full(n, NO_BRANCH), np.full(n, np.nan)
        return cls(attribute, first, branches, threshold, start, np.empty(0, dtype=np.int32))

    def cut(self, nodes: np.ndarray) -> None:
        """Turn these nodes into leaves."""
        self.first[nodes], self.threshold[nodes] = NO_BRANCH, np.nan
        self.branches[nodes] = self.start[nodes] = 0

    def assign(self, nodes: np.ndarray, tests: "Tests", sources: np.ndarray | slice) -> None:
        """Give these nodes the tests, and the children, of other nodes."""
        for name in ("attribute", "first", "branches", "threshold", "start"):
            getattr(self, name)[nodes] = getattr(tests, name)[sources]

    def children(self, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every child of these nodes, and the position in `nodes` of each one's parent."""
        branches = self.branches[nodes]
        parents = np.arange(len(nodes)).repeat(branches)
        before = branches.cumsum() - branches
        return (self.first[nodes] - before)[parents] + np.arange(len(parents)), parents

    def follow(self, matrix: np.ndarray, records: Records) -> tuple[np.ndarray, np.ndarray]:
        """The child that each record's value leads to, and whether that value is missing."""
        nodes = records.nodes
        values, first = matrix[self.attribute[nodes], records.rows], self.first[nodes]
        missing = np.isnan(values) & (first >= 0)
        child = first + (values > self.threshold[nodes])
        if len(self.routes):
            start = self.start[nodes]
            nominal = ((start > 0) & ~missing).nonzero()[0]
            branch = self.routes[start[nominal] + values[nominal].astype(np.intp)]
            child[nominal] = np.where(branch < 0, NO_BRANCH, first[nominal] + branch)
        child[missing] = NO_BRANCH
        return child, missing

    def descend(
        self, matrix: np.ndarray, records: Records, spread: bool, sizes: np.ndarray | None = None
    ) -> tuple[Records, np.ndarray]:
        """The records one level down, and whether each of the given ones had nowhere to go.

        A record whose value is missing follows the heaviest branch or, with `spread`, goes down
        every branch in proportion to its size. The sizes are the training `sizes` in prediction,
        and otherwise those of the other records.
        """
        child, missing = self.follow(matrix, records)
        if sizes is not None:
            child[sizes[child] == 0] = NO_BRANCH  # an empty leaf answers as its parent does
        known, stuck = records.moved(child), (child < 0) & ~missing
        if not missing.any():
            return known, stuck
        lost = records.moved(np.where(missing, records.nodes, NO_BRANCH))
        check_size(records=3 * self.branches[lost.nodes].sum())
        children, parents = self.children(lost.nodes)
        if sizes is None:
            sizes = np.bincount(known.nodes, known.weights, children.max() + 1)
        size = sizes[children].astype(float)
        if spread:
            size[np.bincount(parents, size)[parents] == 0] = 1  # no value is known: equal shares
            weights = lost.amounts()[parents] * size / np.bincount(parents, size)[parents]
            sent = Records(lost.rows[parents], children, weights)
            sent = sent.moved(np.where(size > 0, children, NO_BRANCH))
        else:
            heaviest = leaders(size, self.branches[lost.nodes], margin=0)
            sent = lost._replace(nodes=children[heaviest])
        return Records.joined([known, sent]), stuck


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
