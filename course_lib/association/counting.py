"""Counting the baskets that hold each candidate."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import NamedTuple, Self

import numpy as np

from course_lib.association import checks
from course_lib.association.candidates import later_in_group
from course_lib.progress import progress

_PAGE = 2**12  # baskets read together, which bounds the memory that reading takes
_BLOCK = 2**15  # words of 64 bits counted together: few enough to stay in the processor's cache
_PAIR_COST = 8  # tallying one pair takes about as long as counting this many words


class Page(NamedTuple):
    """Some baskets as sorted pairs of numbers: basket `basket[i]` holds item `item[i]`."""

    basket: np.ndarray
    item: np.ndarray


@dataclass(frozen=True, eq=False)
class Database:
    """`n` baskets, in which each item is written as its position in `names`."""

    n: int
    names: np.ndarray
    pages: list[Page]

    @classmethod
    def of(cls, baskets: list[Collection[Hashable]]) -> Self:
        """Number the items in order. A repeated item counts once, and padding not at all."""
        met: dict[Hashable, int] = defaultdict(count().__next__)  # numbers items as they are met
        parts = [baskets[i : i + _PAGE] for i in range(0, len(baskets), _PAGE)]
        try:
            read = [np.fromiter(map(met.__getitem__, chain(*part)), np.int32) for part in parts]
        except TypeError:
            raise ValueError("baskets must hold words or numbers, not further lists.") from None
        names = checks.items(met, baskets)
        place = np.full(len(met), -1)  # in order; padding has none
        place[[met[name] for name in names]] = np.arange(len(names))
        pages = [_page(part, place.take(read.pop(0))) for part in parts]
        return cls(len(baskets), np.fromiter(names, object), pages)

    def item_counts(self) -> np.ndarray:
        """The support count of each item."""
        counts = np.zeros(len(self.names), np.intp)
        for page in self.pages:
            counts += np.bincount(page.item, minlength=len(counts))
        return counts

    def only(self, wanted: np.ndarray) -> "Database":
        """The same baskets with only the items marked True, which are numbered afresh."""
        number, pages = (wanted.cumsum() - 1).astype(np.min_scalar_type(wanted.sum())), []
        for basket, item in self.pages:
            kept = wanted.take(item).nonzero()[0]
            pages.append(Page(basket.take(kept), number.take(item.take(kept))))
        return Database(self.n, self.names[wanted], pages)

    @cached_property
    def bits(self) -> np.ndarray:
        """A row for each item, with a bit for each basket: 1 if the basket holds the item."""
        bits = np.zeros((len(self.names), -(-self.n // 64)), np.uint64)
        for i, (basket, item) in enumerate(self.pages):
            word = item * np.intp(bits.shape[1]) + (basket >> 6) + i * _PAGE // 64
            np.add.at(bits.ravel(), word, np.uint64(1) << (basket & 63))
        return bits

    def count(self, candidates: np.ndarray) -> Iterator[np.ndarray]:
        """The candidates' support counts, a block at a time."""
        words, size = -(-self.n // 64), candidates.shape[1]
        if size == 2:  # short baskets hold far fewer pairs than there are candidates to try
            pairs = sum(later_in_group(page.basket).sum() for page in self.pages)
            if _PAIR_COST * pairs < len(candidates) * words:
                yield self._tally_pairs()[candidates[:, 0], candidates[:, 1]]
                return
        step = max(1, _BLOCK // words)
        for start in progress(range(0, len(candidates), step), f"Counting {size}-itemsets"):
            first, *others = candidates[start : start + step].T
            holders = self.bits.take(first, axis=0)
            for item in others:
                holders &= self.bits.take(item, axis=0)  # the baskets that hold this item too
            yield np.bitwise_count(holders).sum(axis=1, dtype=np.int32)

    def _tally_pairs(self) -> np.ndarray:
        """How many baskets hold each two items: neighbours first, then those two apart, ..."""
        tally = np.zeros((len(self.names),) * 2, np.int32)
        for basket, item in progress(self.pages, "Counting 2-itemsets"):
            later, first, gap = later_in_group(basket), np.arange(len(item)), 1
            while len(first := first[later.take(first) >= gap]):
                pair = item.take(first) * np.intp(len(tally)) + item.take(first + gap)
                np.add.at(tally.ravel(), pair, np.int32(1))
                gap += 1
        return tally


def _page(baskets: list[Collection[Hashable]], item: np.ndarray) -> Page:
    """Sort each basket's item numbers, and drop the repeats and the -1 of padding."""
    pairs = (np.arange(len(baskets)) << 32).repeat(np.fromiter(map(len, baskets), np.intp))
    pairs |= item  # one number sorts faster than two, and -1 stays -1
    pairs.sort()
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    smallest = np.min_scalar_type(item.max(initial=0))
    return Page((pairs >> 32).astype(np.uint16), (pairs & 0xFFFFFFFF).astype(smallest))
