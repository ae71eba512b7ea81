"""Apriori: the frequent itemsets, one size after another."""

import math
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from course_lib import inputs
from course_lib.association import checks
from course_lib.association.candidates import Candidate, fates, join, join_size, prune
from course_lib.association.checks import Counts, Items
from course_lib.association.counting import Database
from course_lib.association.rules import confident_rules
from course_lib.language import tr
from course_lib.progress import progress

MAX_ITEMSETS = 500_000  # frequent ones, of all sizes together
MAX_JOINED_ITEMS = 24_000_000  # at one level: 12 million pairs, 8 million triples, ...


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
    database = Database(checks.baskets(baskets))
    min_count = checks.min_count(database.n, min_support, min_count)
    largest = math.inf if max_size is None else inputs.whole("max_size", max_size, 1)

    singles = {(item,): len(rows) for item, rows in database.rows.items()}
    frequent = {single: count for single, count in singles.items() if count >= min_count}
    levels = [Level(frequent, joined=len(singles), counted=len(singles))]
    while (joined := join_size(frequent)) and len(levels) < largest:
        room = _room(levels, joined, database, min_count, largest)
        previous, frequent, counted = frequent, {}, 0
        candidates = prune(join(progress(previous, tr("Counting"))), previous)
        for candidate, count in database.count_level(candidates, previous, min_count):
            counted += 1
            if count >= min_count:
                frequent[candidate] = count
                if len(frequent) > room:
                    raise _too_many(len(levels))
        pairs = len(levels) == 1  # none is pruned, even if count_level passes over it
        levels.append(Level(frequent, joined, joined if pairs else counted))
    return Run(tuple(levels), min_count, min_support, complete=not joined, database=database)


class Level(NamedTuple):
    """The frequent itemsets of one size, and how many candidates it took to find them."""

    frequent: Counts
    joined: int
    counted: int  # the others were pruned


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What Apriori found. `levels[0]` holds the single items, `levels[1]` the pairs, and so on."""

    levels: tuple[Level, ...]
    min_count: int
    min_support: float | None  # if the threshold was given as a share
    complete: bool  # False if max_size stopped the search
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
    def item_counts(self) -> pd.Series:
        """The support count of every item, frequent or not."""
        items = pd.Index(list(self.database.rows), object, tupleize_cols=False)
        return pd.Series(list(map(len, self.database.rows.values())), items, int)

    @cached_property
    def counts(self) -> Counts:
        """The support count of each frequent itemset, as a tuple, by size and then in order."""
        return {items: n for level in self.levels for items, n in level.frequent.items()}

    @cached_property
    def itemsets(self) -> dict[frozenset, int]:
        """The same, with each itemset as a set."""
        return {frozenset(items): n for items, n in self.counts.items()}

    @cached_property
    def closed(self) -> dict[frozenset, int]:
        """The frequent itemsets that have no superset with the same count."""
        matched = {subset for subset, n in self._subsets() if self.counts[subset] == n}
        return {frozenset(items): n for items, n in self.counts.items() if items not in matched}

    @cached_property
    def maximal(self) -> dict[frozenset, int]:
        """The frequent itemsets that have no frequent superset."""
        extended = {subset for subset, _ in self._subsets()}
        return {frozenset(items): n for items, n in self.counts.items() if items not in extended}

    def _subsets(self) -> Iterator[tuple[Items, int]]:
        """Each frequent itemset less one of its items, with the count of the whole."""
        if not self.complete:
            raise ValueError(tr("Closed and maximal itemsets need the whole run. Remove max_size."))
        for size, level in enumerate(self.levels[1:], 1):
            yield from ((s, n) for c, n in level.frequent.items() for s in combinations(c, size))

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
        chosen = self.counts.keys() if of is None else {checks.known(of, "of", self.database.rows)}
        if of is not None and not chosen <= self.counts.keys():
            message = tr("of must be a frequent itemset, and {of} is not one. Lower the threshold.")
            raise ValueError(message.format(of=f"{{{inputs.listing(*chosen)}}}"))
        x, y, xy = confident_rules(chosen, self.counts, min_confidence).T
        sets, sigma = np.fromiter(self.itemsets, object), np.fromiter(self.counts.values(), int)
        columns = {
            "antecedent": sets[x],
            "consequent": sets[y],
            "support": sigma[xy] / self.n,
            "confidence": sigma[xy] / sigma[x],
            "lift": sigma[xy] * self.n / (sigma[x] * sigma[y]),
        }
        order = np.lexsort([-columns["support"], -columns["confidence"]])
        table = pd.DataFrame({name: column[order] for name, column in columns.items()}, copy=False)
        table.attrs = {"baskets": self.n, "min_confidence": min_confidence}  # for explain
        return table

    def candidates(
        self, size: int, limit: int | None = None, among: Collection[Hashable] | None = None
    ) -> list[Candidate]:
        """What became of each itemset joined at one level.

        Ask for only the first `limit` of them, or only those whose items are `among` a few.
        """
        level = self.levels[inputs.whole("level", size, 1, len(self.levels)) - 1]
        sold = self.database.rows
        wanted = set(checks.known(among, "among", sold) if among else sold)
        joined: Iterator[Candidate] = (Candidate((item,), None) for item in sold if item in wanted)
        if size > 1:
            joined = fates(list(filter(wanted.issuperset, self.levels[size - 2].frequent)))
        first = list(islice(joined, limit))
        counts = dict(self.database.count(c.items for c in first if not c.pruned_by))
        return [Candidate(c, by, counts.get(c), c in level.frequent) for c, by, *_ in first]

    def __repr__(self) -> str:
        cut = "" if self.complete else f", max_size={len(self.levels)}"
        return f"Run(baskets={self.n}, min_count={self.min_count}{cut}, sizes={self.sizes})"


def _room(levels: list[Level], joined: int, baskets: Database, least: int, largest: float) -> int:
    """How many more itemsets may be frequent. A search that cannot fit is refused at once."""
    size, singles = len(levels), levels[0].frequent
    if joined * (size + 1) > MAX_JOINED_ITEMS:
        raise _too_many(size)
    # The subsets of a frequent itemset are all frequent, so a single long one is already too many.
    long = (MAX_ITEMSETS + 1).bit_length()
    if size == 2 and long <= min(largest, len(singles)):
        commonest = tuple(item for (item,), _ in Counter(singles).most_common(long))
        if any(count >= least for _, count in baskets.count([commonest])):
            raise _too_many(size)
    return MAX_ITEMSETS - sum(len(level.frequent) for level in levels)


def _too_many(size: int) -> ValueError:
    message = tr(
        "The threshold is too low: more than {most} itemsets are frequent, or the next level has "
        "more than {joined} candidates. Raise min_support or min_count, or pass max_size={size}."
    )
    joined = MAX_JOINED_ITEMS // (size + 1)
    return ValueError(message.format(most=MAX_ITEMSETS, joined=joined, size=size))
