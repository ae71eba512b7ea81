"""Apriori: the frequent itemsets, one size after another."""

import math
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib import inputs
from course_lib.association import checks
from course_lib.association.candidates import find, join, partners, prune
from course_lib.association.counting import Database
from course_lib.association.rules import confident_rules

MAX_ITEMSETS = 500_000  # frequent ones, of all sizes together
MAX_JOINED_ITEMS = 24_000_000  # at one level: 12 million pairs, 8 million triples, ...


class Level(NamedTuple):
    """The frequent itemsets of one size, as rows of item numbers, and what it took to find them."""

    frequent: np.ndarray
    counts: np.ndarray
    joined: int
    counted: int  # the others were pruned


class Candidate(NamedTuple):
    """A joined itemset. It was either pruned by a subset that is not frequent, or counted."""

    items: tuple[Any, ...]
    pruned_by: tuple[Any, ...] | None
    support_count: int | None
    frequent: bool


def apriori(
    baskets: Iterable[Collection[Hashable]],
    min_support: float | None = None,
    *,
    min_count: int | None = None,
    max_size: int | None = None,
) -> "Run":
    """Find the itemsets held by at least a share `min_support` of the baskets, or by `min_count`.

    `max_size` stops the search at itemsets of that many items.

    >>> from course_lib import datasets
    >>> found = apriori(datasets.load("market_baskets"), min_count=3)
    >>> found.itemsets[frozenset({"Beer", "Diapers"})]
    3
    >>> [level.counted for level in found.levels]
    [6, 6, 1]
    """
    everything = Database.of(checks.baskets(baskets))
    min_count = _min_count(everything.n, min_support, min_count)
    largest = math.inf if max_size is None else inputs.whole("max_size", max_size, 1)

    counts = everything.item_counts()
    item_counts = pd.Series(counts, pd.Index(everything.names, object, tupleize_cols=False))
    database = everything.only(counts >= min_count)
    frequent = np.arange(len(database.names), dtype=np.int32)[:, np.newaxis]
    levels = [Level(frequent, counts[counts >= min_count], len(counts), len(counts))]

    while len(levels) < largest and partners(frequent).any():
        _check_room(database, levels, min_count, largest)
        joined = join(frequent)
        candidates = prune(joined, frequent)
        counts = _count(database, candidates, min_count, levels)
        frequent = candidates[counts >= min_count]
        levels.append(Level(frequent, counts[counts >= min_count], len(joined), len(candidates)))

    complete = not partners(frequent).any()
    return Run(tuple(levels), min_count, min_support, complete, item_counts, database)


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What Apriori found. `levels[0]` holds the single items, `levels[1]` the pairs, and so on."""

    levels: tuple[Level, ...]
    min_count: int
    min_support: float | None  # if the threshold was given as a share
    complete: bool  # False if max_size stopped the search
    item_counts: pd.Series  # of every item, frequent or not
    database: Database

    @property
    def n(self) -> int:
        """The number of baskets."""
        return self.database.n

    @property
    def sizes(self) -> list[int]:
        """How many itemsets are frequent at each level."""
        return [len(level.frequent) for level in self.levels]

    @property
    def passes(self) -> int:
        """How many times the baskets are read: once for each level with something to count."""
        return sum(level.counted > 0 for level in self.levels)

    @cached_property
    def itemsets(self) -> dict[frozenset, int]:
        """The support count of each frequent itemset, by size and then in order."""
        counts = chain.from_iterable(level.counts.tolist() for level in self.levels)
        return dict(zip(self._sets, counts, strict=True))

    @cached_property
    def _sets(self) -> np.ndarray:
        names = self.database.names
        rows = chain.from_iterable(names[level.frequent].tolist() for level in self.levels)
        return np.fromiter(map(frozenset, rows), object)

    def rules(
        self, min_confidence: float = 0, *, of: Collection[Hashable] | None = None
    ) -> pd.DataFrame:
        """The rules with at least this confidence, the most confident first.

        They come from every frequent itemset, or only from the itemset `of`.

        >>> from course_lib import datasets
        >>> found = apriori(datasets.load("letter_baskets"), min_count=2)
        >>> len(found.rules(min_confidence=0.75)), len(found.rules(of={"A", "C", "D"}))
        (15, 6)
        """
        min_confidence = inputs.number("min_confidence", min_confidence, 0, 1)
        chosen = np.full(len(self._sets), True)
        if of is not None and not (chosen := self._sets == checks.itemset(of, "of")).any():
            raise ValueError(
                f"of must be a frequent itemset, and {{{inputs.listing(checks.in_order(of))}}} is "
                "not one. Check its spelling, or run apriori with a lower threshold."
            )
        counts = np.concatenate([level.counts for level in self.levels])
        frequent = [level.frequent for level in self.levels]
        x, y, both = confident_rules(frequent, counts, chosen, min_confidence)
        table = pd.DataFrame(
            {
                "antecedent": self._sets[x],
                "consequent": self._sets[y],
                "support": both / self.n,
                "confidence": both / counts[x],
                "lift": both * self.n / (counts[x] * counts[y]),
            },
            copy=False,
        )
        table.attrs = {"baskets": self.n, "min_confidence": min_confidence}  # for explain
        return table

    def candidates(
        self, size: int, limit: int | None = None, among: Collection[Hashable] | None = None
    ) -> list[Candidate]:
        """What became of each itemset joined at one level.

        Ask for only the first `limit` of them, or only those whose items are `among` a few.

        >>> from course_lib import datasets
        >>> apriori(datasets.load("letter_baskets"), min_count=2).candidates(4)
        [Candidate(items=('B', 'C', 'D', 'F'), pruned_by=('C', 'D', 'F'), support_count=None,
                   frequent=False)]
        """
        if inputs.whole("The level", size, 1, len(self.levels)) == 1:
            singles = (pair for pair in self.item_counts.items() if not among or pair[0] in among)
            first = islice(singles, limit)
            return [Candidate((item,), None, n, n >= self.min_count) for item, n in first]
        names, frequent = self.database.names.tolist(), self.levels[size - 2].frequent
        if among:
            frequent = frequent[np.array([name in among for name in names])[frequent].all(axis=1)]
        joined = join(frequent)[:limit]
        survivors = prune(joined, frequent)
        counts = chain.from_iterable(block.tolist() for block in self.database.count(survivors))
        count_of = dict(zip(map(tuple, survivors.tolist()), counts, strict=True))
        absent = [find(np.delete(joined, i, axis=1), frequent) < 0 for i in range(size)]
        fates = []
        for row, left_out in zip(joined.tolist(), np.argmax(absent, axis=0), strict=True):
            items, count = tuple(names[item] for item in row), count_of.get(tuple(row))
            subset = items[:left_out] + items[left_out + 1 :] if count is None else None
            fates.append(Candidate(items, subset, count, (count or 0) >= self.min_count))
        return fates

    def __repr__(self) -> str:
        cut = "" if self.complete else f", max_size={len(self.levels)}"
        return f"Run(baskets={self.n}, min_count={self.min_count}{cut}, sizes={self.sizes})"


def _min_count(n: int, min_support: float | None, min_count: int | None) -> int:
    if (min_support is None) == (min_count is None):
        raise ValueError(
            "Give one threshold: min_support, a share of the baskets such as 0.3, or min_count, "
            "a number of baskets such as 3."
        )
    if min_count is not None:
        return inputs.whole("min_count", min_count, 1)
    if isinstance(min_support, Real) and 0 < min_support <= 1:
        return math.ceil(min_support * n * (1 - checks.ROUNDING))
    raise ValueError(
        f"min_support must be a share above 0 and at most 1, not {min_support!r:.40}. "
        "Write 30% as 0.3. For a number of baskets, use min_count."
    )


def _count(
    database: Database, candidates: np.ndarray, min_count: int, levels: list[Level]
) -> np.ndarray:
    """The candidates' support counts. Gives up as soon as too many turn out to be frequent."""
    blocks, found = [np.empty(0, np.int32)], sum(len(level.frequent) for level in levels)
    for counts in database.count(candidates):
        blocks.append(counts)
        found += int(np.count_nonzero(counts >= min_count))
        if found > MAX_ITEMSETS:
            raise _too_many(f"more than {MAX_ITEMSETS:,} itemsets are frequent", levels, min_count)
    return np.concatenate(blocks)


def _check_room(database: Database, levels: list[Level], min_count: int, largest: float) -> None:
    """Refuse the next level before it takes any memory, if it cannot fit."""
    size, joined = len(levels) + 1, partners(levels[-1].frequent).sum()
    if joined * size > MAX_JOINED_ITEMS:
        problem = f"level {size} has {joined:,} candidates (at most {MAX_JOINED_ITEMS // size:,})"
        raise _too_many(problem, levels, min_count)
    # The subsets of a frequent itemset are all frequent, so a single long one is already too many.
    long = MAX_ITEMSETS.bit_length()
    if size == 3 and long <= min(largest, len(database.names)):
        commonest = np.argsort(levels[0].counts)[np.newaxis, -long:]
        if next(database.count(commonest))[0] >= min_count:
            raise _too_many(f"more than {MAX_ITEMSETS:,} itemsets are frequent", levels, min_count)


def _too_many(problem: str, levels: list[Level], min_count: int) -> ValueError:
    return ValueError(
        f"With a minimum count of {min_count}, {problem}, which is too many. "
        f"Raise min_support or min_count, or pass max_size={len(levels)} to stop at that size."
    )
