"""Counting the baskets that hold each candidate."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import chain, pairwise
from statistics import fmean

import numpy as np
import pandas as pd

from course_lib.association import checks
from course_lib.association.checks import Counts, Items
from course_lib.language import tr
from course_lib.progress import progress

Counted = tuple[Items, int]
SPARSE = 0.02  # below this mean support of the items, baskets hold few of the possible pairs


class Database(dict[Hashable, int]):
    """The baskets, by item: `database[item]` has a bit for each basket, 1 if it holds the item."""

    def __init__(self, baskets: list[Collection[Hashable]]) -> None:
        self.n = n = len(baskets)
        try:
            cells, names = pd.factorize(np.fromiter(chain(*baskets), object), size_hint=1000)
        except TypeError:
            raise ValueError(tr("baskets must hold words or numbers, not further lists.")) from None
        # Number the filled cells of a table of items by baskets, line by line, without repeats.
        cells *= n
        cells += np.arange(n, dtype=np.int32).repeat(list(map(len, baskets)))
        cells.sort()
        cells = np.delete(cells, np.flatnonzero(cells[1:] == cells[:-1]))
        starts = cells.searchsorted(n * np.arange(len(names) + 1)).tolist()
        row = np.remainder(cells, n, out=cells).astype(np.int32)
        rows = {name: row[a:b] for name, (a, b) in zip(names, pairwise(starts), strict=True)}
        self.rows = {name: rows[name] for name in checks.items(names, baskets)}

    def __missing__(self, item: Hashable) -> int:
        held = np.zeros(self.n, bool)
        held[self.rows[item]] = True
        self[item] = int.from_bytes(np.packbits(held).tobytes())
        return self[item]

    def count(self, candidates: Iterable[Items]) -> Iterator[Counted]:
        """Each candidate with its support count."""
        for candidate in candidates:
            holders = self[candidate[0]]
            for item in candidate[1:]:
                holders &= self[item]  # the baskets that hold this item too
            yield candidate, holders.bit_count()

    def count_level(
        self, candidates: Iterable[Items], before: Counts, min_count: int
    ) -> Iterator[Counted]:
        """As `count`, for all the candidates that come from the frequent itemsets `before`.

        Sparse baskets hold few of the millions of pairs, so only the frequent pairs are given.
        """
        if len(next(iter(before))) > 1 or fmean(before.values()) >= SPARSE * self.n:
            return self.count(candidates)
        return self._frequent_pairs([item for (item,) in before], min_count)

    def _frequent_pairs(self, items: list[Hashable], min_count: int) -> Iterator[Counted]:
        """Take each item out of its baskets in turn, and tally what is left in them."""
        baskets: list[list[int]] = [[] for _ in range(self.n)]
        for i in reversed(range(len(items))):
            for row in self.rows[items[i]].tolist():
                baskets[row].append(i)
        for item in progress(items, tr("Counting")):
            holders = [baskets[row] for row in self.rows[item].tolist()]
            for basket in holders:
                basket.pop()
            tally = Counter(chain.from_iterable(holders))
            for i in sorted(i for i, count in tally.items() if count >= min_count):
                yield (item, items[i]), tally[i]
