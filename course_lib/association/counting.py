"""Counting the baskets that hold each candidate."""

from collections import Counter, defaultdict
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
            item, names = pd.factorize(np.fromiter(chain(*baskets), object), size_hint=1000)
        except TypeError:
            raise ValueError(tr("baskets must hold words or numbers, not further lists.")) from None
        # The filled cells of a table of items by baskets, line by line, without repeats.
        cells = np.sort(item * n + np.repeat(np.arange(n), list(map(len, baskets))))
        cells = cells[np.diff(cells, append=-1) != 0]
        row, starts = cells % n, cells.searchsorted(n * np.arange(len(names) + 1)).tolist()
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

    def count_level(self, candidates: Iterable[Items], before: Counts) -> Iterator[Counted]:
        """As `count`, for all the candidates that come from the frequent itemsets `before`."""
        if len(next(iter(before))) > 1 or fmean(before.values()) >= SPARSE * self.n:
            return self.count(candidates)
        return self._tally_pairs([item for (item,) in before])

    def _tally_pairs(self, items: list[Hashable]) -> Iterator[Counted]:
        """Each two items with their count, from a tally of what each item is bought with."""
        baskets = defaultdict(list)
        for item in items:
            for row in self.rows[item].tolist():
                baskets[row].append(item)
        for i, item in enumerate(progress(items, tr("Counting")), 1):
            tally = Counter(chain.from_iterable(baskets[row] for row in self.rows[item].tolist()))
            yield from (((item, other), tally.get(other, 0)) for other in items[i:])
