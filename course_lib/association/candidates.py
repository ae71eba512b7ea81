"""Making candidates: the F(k-1) × F(k-1) join, then pruning.

An itemset is a tuple of items in order, and the itemsets of a level are sorted like words.
"""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import combinations, groupby
from math import comb
from typing import NamedTuple

from course_lib.association import checks
from course_lib.association.checks import Items
from course_lib.language import tr

MAX_LISTED = 500_000  # candidates, from given frequent itemsets


def join(frequent: Iterable[Items]) -> Iterator[Items]:
    """Merge each two itemsets that share a prefix: XC and XD give XCD.

    >>> list(join([(1, 2), (1, 3), (1, 5), (2, 3)]))
    [(1, 2, 3), (1, 2, 5), (1, 3, 5)]
    """
    for prefix, group in groupby(frequent, key=lambda itemset: itemset[:-1]):
        for endings in combinations([itemset[-1] for itemset in group], 2):
            yield prefix + endings


def prune(joined: Iterable[Items], frequent: Iterable[Items]) -> Iterator[Items]:
    """Keep the candidates whose subsets, one item smaller, are all frequent.

    >>> list(prune([(1, 2, 3), (1, 2, 5)], [(1, 2), (1, 3), (1, 5), (2, 3)]))  # (2, 5) is missing
    [(1, 2, 3)]
    """
    known = set(frequent)
    return (items for items in joined if known.issuperset(combinations(items, len(items) - 1)))


def join_size(frequent: Iterable[Items]) -> int:
    """How many candidates the join makes."""
    return sum(comb(n, 2) for n in Counter(itemset[:-1] for itemset in frequent).values())


class Candidate(NamedTuple):
    """A joined itemset. It is either pruned by a subset that is not frequent, or left to count."""

    items: Items
    pruned_by: Items | None
    support_count: int | None = None
    frequent: bool = False


def fates(frequent: Collection[Items]) -> Iterator[Candidate]:
    """Each itemset that the join makes, with the last of its subsets that is not frequent."""
    known = set(frequent)
    for items in join(frequent):
        missing = [subset for subset in combinations(items, len(items) - 1) if subset not in known]
        yield Candidate(items, missing[-1] if missing else None)


class Generation(NamedTuple):
    """Frequent itemsets of one size, what their join makes, and what pruning keeps of that."""

    frequent: list[Items]
    joined: list[Items]
    kept: list[Items]


def join_and_prune(frequent: Iterable[Collection[Hashable]]) -> Generation:
    """The next level's candidates, from frequent itemsets that are given without their baskets.

    >>> join_and_prune([{1, 2}, {1, 3}, {1, 5}, {2, 3}]).kept
    [(1, 2, 3)]
    """
    given = checks.of_one_size(frequent, "frequent")
    place = {item: i for i, item in enumerate(checks.in_order(set().union(*given)))}
    given.sort(key=lambda itemset: [place[item] for item in itemset])
    if join_size(given) > MAX_LISTED:
        message = tr("These itemsets join into more than {most} candidates. Give fewer of them.")
        raise ValueError(message.format(most=MAX_LISTED))
    joined = list(join(given))
    return Generation(given, joined, list(prune(joined, given)))
