"""What a marker knows of the steps of Apriori, and of closed and maximal itemsets."""

from collections.abc import Collection
from functools import reduce
from itertools import combinations, pairwise
from operator import and_, or_
from typing import Any

from course_lib.association import Generation, Run
from course_lib.association.candidates import fates, join
from course_lib.association.checks import Items, in_order
from course_lib.association.counting import Database
from course_lib.explanations.association import member, reaching, thinkable
from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.itemsets import family, unmatched
from course_lib.language import tr
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Mistake
from course_lib.practice.questions.apriori import mistakes as m
from course_lib.working.slots import has, ref, where


def counting(database: Database, items: Collection[Any]) -> Guide:
    """The guide to one support count."""
    some = reduce(or_, (database[item] for item in items))
    mistakes = [m.ANY_ITEM(some.bit_count())]
    if len(database.rows) <= LIMIT:
        holders = reduce(and_, (database[item] for item in items))
        others = reduce(or_, (database[item] for item in database.rows if item not in items), 0)
        mistakes.append(m.EXACT((holders & ~others).bit_count()))
    mistakes.append(m.SHARE.by(f"{SELF} / {database.n}"))
    return Guide(
        tr("Tick the baskets that hold all of these items, with or without others."), *mistakes
    )


@guides_of.register
def _run(found: Run, *views: str, level: int | None = None, limit: int = LIMIT) -> dict[str, Guide]:
    if views:
        return _condensed(found) if 0 < len(found.itemsets) <= limit else {}
    guides, items = _threshold(found), tuple(found.database.rows)
    for size in range(1, len(found.levels) + 1) if level is None else [level]:
        joined = found.candidates(size, limit)
        guides |= {f"n.{size}.{i}": counting(found.database, c.items) for i, c in enumerate(joined)}
        if found.levels[size - 1].joined > limit:
            continue
        if size > 1:
            counted = m.COUNTED(family(found.levels[size - 1].frequent))
            guides |= _candidates(found.levels[size - 2].frequent, items, counted)
        guides[f"F{size}"] = _frequent(found, size)
    return guides


def _frequent(found: Run, size: int) -> Guide:
    least, right = found.min_count, frozenset(map(member, found.levels[size - 1].frequent))
    counts = {member(c): n for c, _, n, _ in found.candidates(size) if n is not None}
    rarer = [
        m.ON(frozenset(c for c, n in counts.items() if n == least)),
        m.LAX(frozenset(c for c, n in counts.items() if n >= least - 1)),
    ]
    return Guide(
        tr("Keep each candidate whose count reaches the minimum count."),
        m.STRICT.by(reaching(found, size, ">")),
        m.BELOW(frozenset(counts) - right),
        m.UNCOUNTED(frozenset(counts)),
        *(mistake for mistake in rarer if mistake.value != right),
    )


def _threshold(found: Run) -> dict[str, Guide]:
    share, product = found.min_support or 0, ref("threshold")
    return {
        "threshold": Guide(
            tr("The support is a share of the baskets."),
            m.PER_ITEM(share * len(found.database.rows)),
            m.PERCENT(100 * share * found.n),
            m.PERCENT(100 * share),
        ),
        "least": Guide(
            tr("Take the first whole number that reaches the threshold."),
            m.DOWN.by(f"floor({product})"),
            m.UNROUNDED.by(product),
            m.PERCENT(100 * share),
        ),
    }


@guides_of.register
def _generation(made: Generation, *, limit: int = LIMIT) -> dict[str, Guide]:
    if not 0 < len(made.joined) <= limit:
        return {}
    return _candidates(made.frequent, in_order(set().union(*made.frequent)))


def _candidates(frequent: Collection[Items], items: Items, *more: Mistake) -> dict[str, Guide]:
    """The guides to one join and its pruning."""
    size, joined = len(next(iter(frequent))) + 1, list(join(frequent))
    possible, places, last = thinkable(items, size, fates(frequent)), range(size), size - 1

    def having(least: int, *left_out: int, among: list[Items] = possible) -> frozenset:
        """Those with enough frequent subsets, of the ones that leave out one of these places."""
        held = {c: sum(c[:i] + c[i + 1 :] in frequent for i in left_out) for c in among}
        return family(c for c in among if held[c] >= least)

    every = m.EVERY(family(possible))
    neighbours = m.NEIGHBOURS(family(c for two in pairwise(frequent) for c in join(two)))
    if size == 2:
        hint = tr("Pair each frequent item with each later one.")
        return {"C2": Guide(hint, every, neighbours, *more)}
    joins = [
        m.OVERLAP(having(2, *places)),
        m.EARLY(having(size, *places)),
        m.CHAINED(having(2, 0, last)),
        m.SUFFIX(having(2, 0, 1)),
        m.EXTENDED(having(1, last)),
        every,
        m.EVERY(family(c for c in possible if set(c) <= set().union(*frequent))),
    ]
    if len(neighbours.value) < len(joined):
        joins.append(neighbours)
    prunes = [
        m.UNPRUNED.by(ref(f"J{size}")),
        m.PRUNED(family(joined) - having(size, *places)),
        *more,
    ]
    if size > 3:
        joins.append(m.FIRST_ONLY(having(2, *places[1:])))
        prunes += [m.ONE_SUBSET(having(1, *some, among=joined)) for some in (places[:-2], [0])]
    return {
        f"J{size}": Guide(
            tr("Group the itemsets by all their items but the last. Join each two within a group."),
            *joins,
        ),
        f"C{size}": Guide(
            tr(
                "Leave out each item of a candidate in turn. What remains must be frequent every "
                "time."
            ),
            *prunes,
        ),
    }


def _condensed(found: Run) -> dict[str, Guide]:
    counts, closed, maximal = found.itemsets, set(found.closed), set(found.maximal)
    longest, highest = max(map(len, counts)), max(counts.values())
    twins = [(s, t) for s, t in combinations(counts, 2) if s < t and counts[s] == counts[t]]
    others = m.OTHERS.by(where({s: f"not {has('self', s)}" for s in counts}))
    free = counts.keys() - {t for _, t in twins}
    lower = maximal | {s for s in counts if any(s < t and counts[t] < counts[s] for t in counts)}
    guides = {f"sigma.{i}": counting(found.database, s) for i, s in enumerate(counts)}
    guides["maximal"] = Guide(
        tr("Start from the longest itemsets, and cross out all their subsets."),
        m.LONGEST(family(s for s in counts if len(s) == longest)),
        m.SWAPPED.by(unmatched(found, "{above} != {own}")),
        others,
        m.COMMONEST(family(s for s in counts if counts[s] == highest)),
        m.SUBSETS(family(s for s in counts if len(s) == 1)),
    )
    guides["closed"] = Guide(
        tr("Compare each count with those of the supersets that have one more item."),
        m.SWAPPED(family(maximal)),
        others,
        m.SUBSETS(family(free)),
        m.BOTH_DROPPED(family(closed & free)),
        m.NOT_MAXIMAL(family(closed - maximal)),
        m.SOME_LOWER(family(lower)),
    )
    guides["not-closed"] = Guide(
        tr("These have a superset with the same count."),
        others,
        m.SWAPPED(family(counts.keys() - maximal)),
        m.SUBSETS(family(counts.keys() - free)),
    )
    return guides
