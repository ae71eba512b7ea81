"""The baskets and the parts that the questions of chapter 6 share."""

from collections.abc import Collection, Sequence
from typing import Any

from numpy.random import Generator

from course_lib.explanations.itemsets import family
from course_lib.language import tr
from course_lib.practice.parts import Itemsets, Mistake
from course_lib.working import Table

ITEMS = "ABCDE"


def draw_baskets(
    rng: Generator, n: int, items: Collection[str] = ITEMS, sizes: Sequence[int] = (2, 3, 3, 4, 4)
) -> list[frozenset]:
    return [frozenset(some(rng, items, size)) for size in rng.choice(sizes, n)]


def some(rng: Generator, population: Collection[Any], n: int) -> list[Any]:
    members = list(population)
    return [members[i] for i in rng.permutation(len(members))[:n]]


def basket_table(baskets: list[frozenset]) -> Table:
    return Table([tr("basket"), tr("items")], list(enumerate(baskets, 1)))


def ask_sets(
    key: str, ask: str, answer: Collection, among: Collection, *mistakes: Mistake
) -> Itemsets:
    """A part that asks for some of the itemsets `among`, which an exam offers as tick boxes."""
    candidates, universe = family(among), sorted(set().union(*among))
    return Itemsets(
        ask, family(answer), mistakes, key=key, universe=universe, candidates=candidates
    )
