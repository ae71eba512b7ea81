"""Sending records down a tree, for all of its nodes at once."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from course_lib.attributes import Attribute
from course_lib.language import tr

NO_BRANCH = -1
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

    def only(self, chosen: np.ndarray) -> "Records":
        """The records that are marked True, or are at these places."""
        kept = chosen.nonzero()[0] if chosen.dtype == bool else chosen
        weights = None if self.weights is None else self.weights[kept]
        return Records(self.rows[kept], self.nodes[kept], weights)

    def moved(self, nodes: np.ndarray) -> "Records":
        """The records at new nodes, less those whose new node is negative."""
        return Records(self.rows, nodes, self.weights).only(nodes >= 0)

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
    def nominal(
        cls, attributes: Sequence[Attribute], nodes: Sequence[tuple[Hashable, list]]
    ) -> "Tests":
        """From each node's attribute name and the value on each branch, level by level."""
        attribute, branches, start = np.zeros((3, len(nodes)), dtype=np.intp)
        names, routes = [a.name for a in attributes], list[int]()
        for node, (name, labels) in enumerate(nodes):
            if labels:
                attribute[node], branches[node], start[node] = (
                    names.index(name),
                    len(labels),
                    len(routes) + 1,
                )
                branch, values = (
                    {label: i for i, label in enumerate(labels)},
                    attributes[attribute[node]].values,
                )
                routes += [NO_BRANCH, *(branch.get(value, NO_BRANCH) for value in values or ())]
        first = np.where(branches, 1 + branches.cumsum() - branches, NO_BRANCH)
        return cls(attribute, first, branches, np.full(len(nodes), np.nan), start, np.array(routes))

    def copy(self) -> "Tests":
        return Tests(*map(np.copy, vars(self).values()))

    def cut(self, nodes: np.ndarray) -> None:
        """Turn these nodes into leaves."""
        self.first[nodes], self.threshold[nodes] = NO_BRANCH, np.nan
        self.branches[nodes] = self.start[nodes] = 0

    def take_over(self, nodes: np.ndarray, others: np.ndarray) -> None:
        """Give these nodes the tests, and the children, of other nodes."""
        for column in (self.attribute, self.first, self.branches, self.threshold, self.start):
            column[nodes] = column[others]

    def children(self, nodes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Every child of these nodes, and the position in `nodes` of each one's parent."""
        branches = self.branches[nodes]
        parents = np.arange(len(nodes)).repeat(branches)
        before = branches.cumsum() - branches
        return (self.first[nodes] - before)[parents] + np.arange(len(parents)), parents

    def follow(self, matrix: np.ndarray, records: Records) -> tuple[np.ndarray, np.ndarray]:
        """The child that each record's value leads to, and the places of the missing values."""
        nodes = records.nodes
        values, first = matrix[self.attribute[nodes], records.rows], self.first[nodes]
        child = first + (values > self.threshold[nodes])
        if len(self.routes):
            start = self.start[nodes]
            nominal = ((start > 0) & ~np.isnan(values)).nonzero()[0]
            branch = self.routes[start[nominal] + values[nominal].astype(np.intp)]
            child[nominal] = np.where(branch < 0, NO_BRANCH, first[nominal] + branch)
        if len(missing := np.isnan(values).nonzero()[0]):
            child[missing], missing = NO_BRANCH, missing[first[missing] >= 0]
        return child, missing

    def descend(self, matrix: np.ndarray, records: Records, spread: bool) -> Records:
        """The records one level down, less those that have nowhere to go."""
        return self._sent(records, *self.follow(matrix, records), spread, None)

    def walk(
        self, matrix: np.ndarray, spread: bool, sizes: np.ndarray
    ) -> Iterator[tuple[Records, np.ndarray]]:
        """At each depth, where new records stand, and which of them end there."""
        records = Records.at_root(matrix.shape[1])
        while len(records.rows):
            child, missing = self.follow(matrix, records)
            child[sizes[child] == 0] = NO_BRANCH  # an empty leaf answers as its parent does
            ends = child < 0
            ends[missing] = False
            yield records, ends
            records = self._sent(records, child, missing, spread, sizes)

    def leaves(self, matrix: np.ndarray) -> np.ndarray:
        """The leaf of each record, if every test is a threshold and no value is missing.

        A leaf leads to itself, so that those who have arrived need only be set aside now and then.
        """
        onward = np.where(self.branches, self.first, np.arange(len(self.first)))
        values, (width, n) = matrix.T.ravel(), matrix.shape
        leaves, rows, nodes = np.empty(n, dtype=np.intp), np.arange(n), np.zeros(n, dtype=np.intp)
        while len(rows):
            row_start = rows * width
            for _ in range(4):
                value = values[self.attribute[nodes] + row_start]
                nodes = onward[nodes] + (value > self.threshold[nodes])
            leaves[rows], going = nodes, self.branches[nodes].nonzero()[0]
            rows, nodes = rows[going], nodes[going]
        return leaves

    def _sent(
        self,
        records: Records,
        child: np.ndarray,
        missing: np.ndarray,
        spread: bool,
        sizes: np.ndarray | None,
    ) -> Records:
        """A record whose value is missing follows the heaviest branch or, with `spread`, goes down
        every branch in proportion to its size: in training, that of the other records."""
        known = records.moved(child)
        if not len(missing):
            return known
        lost = records.only(missing)
        check_size(records=3 * self.branches[lost.nodes].sum())
        children, parents = self.children(lost.nodes)
        if sizes is None:
            sizes = np.bincount(known.nodes, known.weights, children.max() + 1)
        size = sizes[children].astype(float)
        if spread:
            size[np.bincount(parents, size)[parents] == 0] = 1  # no value is known: equal shares
            weights = lost.amounts()[parents] * size / np.bincount(parents, size)[parents]
            sent = Records(lost.rows[parents], children, weights)
            sent = sent.only(size > 0)
        else:
            heaviest = leaders(size, self.branches[lost.nodes], margin=0)
            sent = lost._replace(nodes=children[heaviest])
        return Records.joined([known, sent])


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
