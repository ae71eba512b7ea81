"""Counting the baskets that hold each candidate."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np

from course_lib import inputs
from course_lib.association.candidates import later_in_group
from course_lib.progress import progress

_BLOCK = 2**15  # words of 64 bits counted together: few enough to stay in the processor's cache
_PAIR_COST = 8  # tallying one pair takes about as long as counting this many words


@dataclass(frozen=True, eq=False)
class Database:
    """`n` baskets as sorted pairs of numbers: basket `basket[i]` holds item `item[i]`."""

    n: int
    names: np.ndarray  # of the items, in order
    basket: np.ndarray
    item: np.ndarray

    @classmethod
    def of(cls, baskets: list[Collection[Hashable]]) -> Self:
        """Number the items. A repeated item counts once, and padding (None, NaN, "") not at all."""
        sizes = np.fromiter(map(len, baskets), np.intp, len(baskets))
        try:
            names, pairs = inputs.factorize(
                np.fromiter(chain.from_iterable(baskets), object, sizes.sum())
            )
        except TypeError:
            raise ValueError("baskets must hold words or numbers, not further lists.") from None
        flags = 0 < len(names) <= 2 and set(names) <= {0, 1} and sizes.min() == sizes.max()
        if flags and (sizes[0] > 2 or names.dtype == bool):
            raise ValueError(
                "baskets looks like a one-hot table, so its only items would be 0 and 1. Give each "
                "basket as the set of its items, or read the table with read_baskets."
            )
        real = np.append(names.astype(object) != "", False).take(pairs)  # a missing item is -1
        pairs |= (np.arange(len(baskets)) << 32).repeat(sizes)  # one number sorts faster than two
        pairs = pairs[real]
        pairs.sort()
        pairs = np.delete(pairs, (pairs[1:] == pairs[:-1]).nonzero()[0])
        return cls(len(baskets), names, (pairs >> 32).astype(np.int32), pairs.astype(np.int32))

    def only(self, wanted: np.ndarray) -> "Database":
        """The same baskets with only the items marked True, which are numbered afresh."""
        kept, renumber = wanted.take(self.item), wanted.cumsum(dtype=np.int32) - 1
        return Database(self.n, self.names[wanted], self.basket[kept], renumber[self.item[kept]])

    @cached_property
    def bits(self) -> np.ndarray:
        """A row for each item, with a bit for each basket: 1 if the basket holds the item."""
        bits = np.zeros((len(self.names), -(-self.n // 64)), np.uint64)
        word = self.item * np.intp(bits.shape[1]) + (self.basket >> 6)
        np.add.at(bits.ravel(), word, np.uint64(1) << (self.basket & 63).astype(np.uint8))
        return bits

    def count(self, candidates: np.ndarray) -> Iterator[np.ndarray]:
        """The candidates' support counts, a block at a time."""
        words, size = -(-self.n // 64), candidates.shape[1]
        if size == 2:  # short baskets hold far fewer pairs than there are candidates to try
            lengths = np.bincount(self.basket)
            if _PAIR_COST * (lengths @ (lengths - 1)) / 2 < len(candidates) * words:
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
        later, first, gap = later_in_group(self.basket), np.arange(len(self.item)), 1
        while len(first := first[later.take(first) >= gap]):
            pair = self.item.take(first) * len(tally) + self.item.take(first + gap)
            np.add.at(tally.ravel(), pair, np.int32(1))
            gap += 1
        return tally
