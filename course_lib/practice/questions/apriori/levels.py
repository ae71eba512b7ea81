"""Questions on chapter 6: the lattice, Apriori's levels, and closed and maximal itemsets."""

from itertools import combinations
from math import comb, perm
from string import ascii_uppercase

from numpy.random import Generator

from course_lib import association
from course_lib.explanations import explain
from course_lib.explanations.itemsets import family, written
from course_lib.language import N_, tr
from course_lib.practice.guides import Guide, guides_of
from course_lib.practice.parts import Count
from course_lib.practice.question import Question
from course_lib.practice.questions.apriori import mistakes as m
from course_lib.practice.questions.apriori.drawing import (
    ITEMS,
    ask_sets,
    basket_table,
    draw_baskets,
    some,
)
from course_lib.practice.registry import kind, require
from course_lib.working import Conclusion, Equation, Sentence
from course_lib.working.numbers import itemset, percent
from course_lib.working.slots import ref

_JOIN = N_(
    "Items are kept in alphabetical order, and candidates come from the F(k−1) × F(k−1) join."
)
# Numbers of baskets, each with a support in per cent, that make a minimum count of 3.
_THREES = [(7, 30), (7, 35), (7, 40), (8, 30), (8, 35), (9, 25), (9, 30)]
# Supports of 8 and of 9 baskets that make it 2 or 4, and basket sizes that suit them.
_SHOPS = [((15, 15), [1, 2, 2, 3, 3]), ((40, 35), [2, 3, 4, 4, 4])]


@kind("apriori.lattice", N_("Size of the itemset lattice, and of its pruned part"))
def lattice(rng: Generator) -> Question:
    n = int(rng.integers(6, 11))
    k, rare = int(rng.integers(2, n - 1)), some(rng, ascii_uppercase[:n], 2)
    top, bottom = (" * ".join(str(first - i) for i in range(k)) for first in (n, k))
    free, choices = ref("free", n - 2), ref("choices", 2 ** (n - 2))
    shop = tr("A shop sells {n} items, called A to {last}.", n=n, last=ascii_uppercase[n - 1])
    ask = tr(
        "{pair} is not frequent. How many larger itemsets does that rule out?", pair=itemset(rare)
    )
    widths = [m.DIVIDED(n / k), m.ORDERED(perm(n, k))]
    above = [m.ITSELF(2 ** (n - 2)), m.NEXT_LEVEL(n - 2)]
    up_to = sum(comb(n, size) for size in range(1, k + 1))
    slips = [
        *map(m.REPEATS, [n**k, n * k, 2**k]),
        *map(m.ALL_SIZES, [2**n, 2**n - 1, up_to, up_to + 1]),
    ]
    if k > 2:
        slips.append(m.ORDERED(perm(n, k) / k))
    return Question(
        [Sentence(shop)],
        Count(
            tr("How many itemsets of {k} items are there?", k=k), comb(n, k), widths, key="width"
        ),
        Count(ask, 2 ** (n - 2) - 1, above, key="larger"),
        hints=[
            tr("The order of the items in an itemset does not matter: use C(N, k)."),
            tr("A superset of the pair either takes or leaves each of the other items."),
        ],
        solution=[
            Equation(
                tr("itemsets of {k} items", k=k),
                "C(N, k)",
                f"({top}) / ({bottom})",
                comb(n, k),
                "width",
            ),
            Equation(tr("other items"), "N - 2", f"{n} - 2", n - 2, "free"),
            Equation(tr("ways to take or leave them"), "", f"2**{free}", 2 ** (n - 2), "choices"),
            Sentence(tr("Leaving them all gives the pair itself.")),
            Equation(tr("larger itemsets"), "", f"{choices} - 1", 2 ** (n - 2) - 1, "larger"),
            Conclusion(
                tr("By the Apriori principle, none of those supersets needs to be counted.")
            ),
        ],
        guides={
            "width": Guide(
                tr("Count the ordered choices, then divide by their number of orders."), *slips
            ),
            "free": Guide(tr("Which items are not in the pair?"), m.NOT_FREE(n), m.NOT_FREE(n - 1)),
            "choices": Guide(
                tr("Each of them is either in or out."),
                m.TWICE.by(f"2 * {free}"),
                m.TWICE.by(f"{free}**2"),
                m.NOT_FREE(2**n - 4),
            ),
            "larger": Guide(
                tr("One of those ways gives no larger itemset."),
                m.ITSELF.by(choices),
                m.FULL.by(f"{choices} - 2"),
                *map(m.NOT_FREE, [2**n, 2**n - 4, 2 ** (n - 1)]),
            ),
        },
    )


@kind("apriori.join-prune", N_("Candidate generation: join, then prune"))
def join_prune(rng: Generator) -> Question:
    every = list(combinations(ITEMS, 4))
    triples = sorted(some(rng, list(combinations(ITEMS, 3)), int(rng.integers(6, 9))))
    made = association.join_and_prune(triples)
    joined, kept = family(made.joined), family(made.kept)
    unions = family({*a, *b} for a, b in combinations(triples, 2) if len({*a, *b}) == 4)
    require(kept and kept < joined < unions)
    ask_join = tr("Which {size}-itemsets does the join make?", size=4)
    ask_prune = tr("Which of them are left after pruning?")
    given = tr("The frequent 3-itemsets are {itemsets}.", itemsets=written(triples))
    return Question(
        [Sentence(given), Sentence(tr(_JOIN))],
        ask_sets("J4", ask_join, joined, every, m.OVERLAP(unions), m.EARLY(kept)),
        ask_sets("C4", ask_prune, kept, every, m.UNPRUNED(joined), m.PRUNED(joined - kept)),
        hints=[
            tr("Group the itemsets by their first two items, and join each two within a group."),
            tr("A candidate has four subsets of 3 items. All of them must be in the list."),
        ],
        solution=explain(made),
        guides=guides_of(made),
    )


def _has_traps(found: association.Run) -> bool:
    """Whether a run of three passes prunes a triple, and meets the threshold at two levels."""
    if found.passes != 3:
        return False
    (pairs, _, _), (triples, joined, counted) = found.levels[1:3]
    return counted < joined and found.min_count in {*pairs.values()} & {*triples.values()}


def _is_usual(found: association.Run) -> bool:
    """Whether it is the usual work, with five frequent items and a triple that fails its count."""
    triples, joined, counted = found.levels[2]
    return found.sizes[0] == 5 and len(triples) < counted and joined <= 7


def _shop(rng: Generator) -> tuple[list[frozenset], association.Run]:
    """Baskets, and their run. Rounding to the nearest whole number misses its minimum count."""
    n, support = some(rng, _THREES, 1)[0]
    baskets = draw_baskets(rng, n)
    found = association.apriori(baskets, support / 100)
    require(_has_traps(found))
    if _is_usual(found) and round(n * support / 100) < 3:
        return baskets, found
    (shares, sizes), extra = some(rng, _SHOPS, 1)[0], int(rng.integers(2))
    n, share, (rare, *common) = 8 + extra, shares[extra] / 100, some(rng, "ABCDEF", 6)
    while True:  # the threshold stays, so that none is likelier for being easier to draw
        baskets = draw_baskets(rng, n, common, sizes)
        for row in some(rng, range(n), int(n * share)):
            baskets[row] |= {rare}
        found = association.apriori(baskets, share)
        if _has_traps(found) and _is_usual(found):
            return baskets, found


@kind("apriori.run", N_("Run Apriori to the end"))
def run(rng: Generator) -> Question:
    baskets, found = _shop(rng)
    items = tuple(found.database.rows)
    pairs, triples = list(combinations(items, 2)), list(combinations(items, 3))
    counted = [c.items for c in found.candidates(3) if not c.pruned_by]
    task = tr(
        "Run Apriori with a minimum support of {support}.", support=percent(found.min_support or 0)
    )
    least = tr("What support count must an itemset reach to be frequent?")
    frequent = tr("Which {size}-itemsets are frequent?")
    left = tr("Which {size}-itemsets are left to count after pruning?", size=3)
    return Question(
        [Sentence(f"{task} {tr(_JOIN)}"), basket_table(baskets)],
        Count(least, found.min_count, key="least"),
        ask_sets("F2", frequent.format(size=2), found.levels[1].frequent, pairs),
        ask_sets("C3", left, counted, triples),
        ask_sets("F3", frequent.format(size=3), found.levels[2].frequent, triples),
        hints=[
            tr(
                "Multiply the support by the number of baskets, and round up. Then count the items."
            ),
            tr("Join the frequent pairs that share their first item."),
            tr(
                "Prune a candidate if the pair of its last two items is not frequent. Count the "
                "rest."
            ),
        ],
        solution=explain(found),
        guides=guides_of(found),
    )


@kind("apriori.closed-maximal", N_("Closed and maximal itemsets"))
def closed_maximal(rng: Generator) -> Question:
    baskets = draw_baskets(rng, 7, sorted(some(rng, ITEMS, 4)), [1, 2, 2, 3, 3, 4])
    found = association.apriori(baskets, min_count=int(rng.integers(2, 4)))
    every = list(found.itemsets)
    require(9 <= len(every) <= 11 and len(found.maximal) < len(found.closed) <= len(every) - 2)
    given = tr(
        "With a minimum count of {n}, the frequent itemsets of these baskets are {itemsets}.",
        n=found.min_count,
        itemsets=written(every),
    )
    return Question(
        [basket_table(baskets), Sentence(given)],
        ask_sets("maximal", tr("Which frequent itemsets are maximal?"), found.maximal, every),
        ask_sets("closed", tr("Which frequent itemsets are closed?"), found.closed, every),
        hints=[
            tr("A frequent itemset is maximal if none of its supersets is frequent."),
            tr("An itemset is closed if none of its supersets has the same count."),
        ],
        solution=explain(found, "maximal", "closed"),
        guides=guides_of(found, "maximal", "closed"),
        asked=["sigma.*"],
    )
