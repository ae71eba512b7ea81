"""A tree as it grows: the nodes of its last level, and the training records that stand there."""

from collections.abc import Sequence

import numpy as np

from course_lib.attributes import Attribute
from course_lib.trees.engine.contest import Contest
from course_lib.trees.engine.counting import Columns
from course_lib.trees.engine.routing import NO_BRANCH, Records, Tests, check_size, firsts, leaders
from course_lib.trees.settings import Offers, Settings

REMEMBERED = 500  # the contests of this many nodes, from the top, are kept for `explain`
TALLIED = 300_000  # and, while they hold no more numbers than this, their tallies too


class Frontier:
    """At each level call `class_counts`, `best_tests` and `split`; then, at the end, `grown`."""

    def __init__(
        self,
        matrix: np.ndarray,
        y: np.ndarray,
        attributes: Sequence[Attribute],
        n_classes: int,
        settings: Settings,
    ) -> None:
        self.matrix, self.y, self.n_classes, self.settings = matrix, y, n_classes, settings
        self.ranked = np.array([settings.by_threshold(attribute) for attribute in attributes])
        self.n_values = np.array([len(attribute.values or ()) for attribute in attributes])
        self.nominal, self.room = (~self.ranked).nonzero()[0], TALLIED
        groups = self.ranked.nonzero()[0], self.nominal
        self.columns = [Columns(matrix, group, y, n_classes) for group in groups if len(group)]
        self.distinct = sum(len(columns.values) for columns in self.columns)
        self.records, self.width = Records.at_root(len(y)), 1
        self.n_nodes = self.n_routes = 0
        self.counts: list[np.ndarray] = []
        self.levels: list[tuple[np.ndarray, ...]] = []
        self.contests: dict[int, tuple[Contest, int]] = {}

    def class_counts(self) -> np.ndarray:
        """A row for each class, a column for each node."""
        self.counts.append(self.records.class_counts(self.y, self.n_classes, self.width))
        self.n_nodes += self.width
        return self.counts[-1]

    def best_tests(self, chosen: np.ndarray) -> Offers:
        """The offers at the nodes marked True. The others are leaves."""
        self.open = chosen.nonzero()[0]
        place = np.where(chosen, chosen.cumsum() - 1, NO_BRANCH)
        records = self.records = self.records.moved(place[self.records.nodes])
        sizes, cells = self.counts[-1].sum(axis=0)[self.open], len(self.ranked) * len(records.rows)
        self.room -= self.n_classes * min(cells, len(sizes) * self.distinct)
        self.contest = Contest(sizes, len(self.ranked), self.settings, kept=self.room >= 0)
        for columns in self.columns:
            ranked = self.ranked[columns.attributes[0]]
            offer = self.contest.offer_thresholds if ranked else self.contest.offer_values
            for tally in columns.tallies(records, len(sizes)):
                offer(tally)
        return self.contest.offers

    def split(self, scores: np.ndarray, imposed: int | None = None) -> None:
        """Split each node on its highest score, or on an imposed attribute, and move down."""
        contest, nodes = self.contest, self.open + (self.n_nodes - self.width)
        contest.scores, remembered = scores, nodes[: REMEMBERED - len(self.contests)].tolist()
        self.contests |= {node: (contest, column) for column, node in enumerate(remembered)}
        (n, k), margin = scores.shape, self.settings.margin
        if imposed is not None:
            winner, scores = np.array([imposed]), contest.offers.gain
        elif self.settings.gap:  # C4.5's margin is wide enough for chains of near ties to matter
            winner = leaders(scores.T.ravel(), np.full(k, n), margin) % n
        else:
            winner = (scores >= scores.max(axis=0) - margin).argmax(axis=0)

        # For now a threshold is the lower of its neighbours, which divides these records alike.
        won = winner, np.arange(k)
        splits = scores[won] > -np.inf
        neighbours = np.where(splits, (contest.low[won], contest.high[won]), np.nan)
        branches = np.where(splits, 2, 0)
        start, routes = np.zeros(k, dtype=np.intp), np.empty(0, np.int32)
        if len(self.nominal):
            start, routes = self._routes(winner, splits & ~self.ranked[winner], branches)
            contest.divided = contest.divided if contest.kept else []
        tests = Tests(
            winner, firsts(branches, 0), branches, neighbours[0], neighbours, start, routes
        )
        self.records, _ = tests.descend(self.matrix, self.records, self.settings.spread)
        start = np.where(start, start + self.n_routes, 0) if self.n_routes else start
        self.levels.append((nodes, winner, branches, start, neighbours.T, routes))
        self.width, self.n_routes = sum(branches.tolist()), self.n_routes + len(routes)
        check_size(nodes=self.n_nodes, routes=self.n_routes)

    def _routes(
        self, winner: np.ndarray, nominal: np.ndarray, branches: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """`Tests.start` and `Tests.routes` where a nominal attribute has won. Sets `branches`."""
        n_values = self.n_values[winner]
        slots = np.where(nominal, n_values + 1, 0)  # one before the values, for an unseen one
        start = np.where(nominal, slots.cumsum() - n_values, 0)
        check_size(nodes=slots.sum() if self.settings.empty_branches else 0, routes=slots.sum())
        if self.settings.empty_branches:
            branches[nominal] = n_values[nominal]
            return start, np.arange(slots.sum()) - start.repeat(slots)
        routes = np.full(slots.sum(), NO_BRANCH, dtype=np.int32)
        for (attribute, node, _, lengths, value, _), branch in self.contest.divided:
            won = nominal[node] & (winner[node] == attribute)
            slot, kept = start[node].repeat(lengths) + value, won.repeat(lengths)
            routes[slot[kept].astype(np.intp)] = branch[kept]
            branches[node[won]] = 2 if self.settings.binary else lengths[won]
        return start, routes

    def grown(self) -> tuple[np.ndarray, Tests, dict[int, tuple[Contest, int]]]:
        """The class counts, tests and contests of the whole tree, numbered level by level."""
        attribute, branches, start = np.zeros((3, self.n_nodes), dtype=np.intp)
        neighbours, routes = np.full((2, self.n_nodes), np.nan), np.empty(0, dtype=np.int32)
        if self.levels:
            nodes, *found, routes = map(np.concatenate, zip(*self.levels, strict=True))
            attribute[nodes], branches[nodes], start[nodes], neighbours.T[nodes] = found
        threshold = self.settings.midpoint(neighbours[0], neighbours[1])
        tests = Tests(attribute, firsts(branches), branches, threshold, neighbours, start, routes)
        return np.concatenate(self.counts, axis=1), tests, self.contests
