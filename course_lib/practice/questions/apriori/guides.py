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
from course_lib.language import N_, tr
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Mistake, known
from course_lib.working.slots import has, ref, where

ANY_ITEM = known(
    "apriori.any-item", N_("That counts baskets with any of the items. They must hold them all.")
)
EXACT = known("apriori.exact-basket", N_("A basket that holds other items as well counts too."))
SHARE = known("apriori.share", N_("That is a share. A support count is a number of baskets."))
PER_ITEM = known(
    "apriori.per-item", N_("Multiply the support by the number of baskets, not of items.")
)
PERCENT = known(
    "apriori.percent", N_("You used the percentage as it stands. Take that share of the baskets.")
)
DOWN = known("apriori.rounded-down", N_("That count falls short of the support. Always round up."))
UNROUNDED = known("apriori.not-rounded", N_("A count of baskets is a whole number."))
STRICT = known(
    "apriori.strict", N_("You dropped what sits exactly on the threshold. Reaching it is enough.")
)
BELOW = known("apriori.below", N_("Those are the ones that fall short of the threshold."))
ON = known(
    "apriori.on-threshold", N_("The threshold is a minimum: what lies above it is kept too.")
)
LAX = known("apriori.lax", N_("You kept itemsets that are one basket short of the minimum count."))
UNCOUNTED = known(
    "apriori.uncounted",
    N_("Those are all the candidates. Keep only those whose count is high enough."),
)
EVERY = known(
    "apriori.every-itemset",
    N_(
        "That is every combination. Candidates come only from the frequent itemsets of the level "
        "before."
    ),
)
OVERLAP = known(
    "apriori.any-overlap",
    N_("Join two itemsets only if they agree on all their items but the last."),
)
CHAINED = known(
    "apriori.chained",
    N_("You joined the end of one itemset to the start of another. The two must start alike."),
)
SUFFIX = known("apriori.suffix", N_("You joined itemsets that end alike. They must start alike."))
FIRST_ONLY = known(
    "apriori.first-item",
    N_("Sharing the first item is not enough: only the last items may differ."),
)
EXTENDED = known(
    "apriori.extended",
    N_("You added single items to each itemset. Join two itemsets of the same level."),
)
NEIGHBOURS = known(
    "apriori.neighbours",
    N_("Join each two itemsets with the same prefix, not only neighbours in the list."),
)
EARLY = known(
    "apriori.already-pruned", N_("You have pruned already. List all that the join makes.")
)
UNPRUNED = known(
    "apriori.no-pruning",
    N_("The join vouches for only two subsets. Check the others before you count."),
)
PRUNED = known("apriori.the-pruned", N_("Those are the ones that pruning removes."))
ONE_SUBSET = known(
    "apriori.one-subset",
    N_("Check every subset. A single one that is not frequent prunes the candidate."),
)
COUNTED = known(
    "apriori.already-counted",
    N_("Those are the frequent ones. Pruning looks only at subsets, before any count."),
)
LONGEST = known(
    "apriori.longest",
    N_(
        "Maximal does not mean longest. A shorter itemset with no frequent superset is maximal too."
    ),
)
COMMONEST = known(
    "apriori.commonest", N_("Maximal is about supersets, not about the highest count.")
)
SWAPPED = known(
    "apriori.closed-for-maximal",
    N_(
        "You swapped the two notions. Closed compares counts; maximal asks whether a superset is "
        "frequent."
    ),
)
OTHERS = known(
    "apriori.the-others", N_("Those are the other frequent itemsets: the ones that fail the test.")
)
SUBSETS = known(
    "apriori.subsets",
    N_("You compared each itemset with its subsets. Compare it with its supersets."),
)
BOTH_DROPPED = known(
    "apriori.both-dropped",
    N_("When an itemset and a superset have the same count, only the smaller one is ruled out."),
)
SOME_LOWER = known(
    "apriori.some-superset",
    N_("One superset with a lower count is not enough. All of them must have a lower count."),
)
NOT_MAXIMAL = known(
    "apriori.maximal-left-out",
    N_("A maximal itemset is closed too, since all its supersets are rarer."),
)


def counting(database: Database, items: Collection[Any]) -> Guide:
    """The guide to one support count."""
    some = reduce(or_, (database[item] for item in items))
    mistakes = [ANY_ITEM(some.bit_count())]
    if len(database.rows) <= LIMIT:
        holders = reduce(and_, (database[item] for item in items))
        others = reduce(or_, (database[item] for item in database.rows if item not in items), 0)
        mistakes.append(EXACT((holders & ~others).bit_count()))
    mistakes.append(SHARE.by(f"{SELF} / {database.n}"))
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
            counted = COUNTED(family(found.levels[size - 1].frequent))
            guides |= _candidates(found.levels[size - 2].frequent, items, counted)
        guides[f"F{size}"] = _frequent(found, size)
    return guides


def _frequent(found: Run, size: int) -> Guide:
    least, right = found.min_count, frozenset(map(member, found.levels[size - 1].frequent))
    counts = {member(c): n for c, _, n, _ in found.candidates(size) if n is not None}
    rarer = [
        ON(frozenset(c for c, n in counts.items() if n == least)),
        LAX(frozenset(c for c, n in counts.items() if n >= least - 1)),
    ]
    return Guide(
        tr("Keep each candidate whose count reaches the minimum count."),
        STRICT.by(reaching(found, size, ">")),
        BELOW(frozenset(counts) - right),
        UNCOUNTED(frozenset(counts)),
        *(mistake for mistake in rarer if mistake.value != right),
    )


def _threshold(found: Run) -> dict[str, Guide]:
    share, product = found.min_support or 0, ref("threshold")
    return {
        "threshold": Guide(
            tr("The support is a share of the baskets."),
            PER_ITEM(share * len(found.database.rows)),
            PERCENT(100 * share * found.n),
            PERCENT(100 * share),
        ),
        "least": Guide(
            tr("Take the first whole number that reaches the threshold."),
            DOWN.by(f"floor({product})"),
            UNROUNDED.by(product),
            PERCENT(100 * share),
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

    every = EVERY(family(possible))
    neighbours = NEIGHBOURS(family(c for two in pairwise(frequent) for c in join(two)))
    if size == 2:
        hint = tr("Pair each frequent item with each later one.")
        return {"C2": Guide(hint, every, neighbours, *more)}
    joins = [
        OVERLAP(having(2, *places)),
        EARLY(having(size, *places)),
        CHAINED(having(2, 0, last)),
        SUFFIX(having(2, 0, 1)),
        EXTENDED(having(1, last)),
        every,
        EVERY(family(c for c in possible if set(c) <= set().union(*frequent))),
    ]
    if len(neighbours.value) < len(joined):
        joins.append(neighbours)
    prunes = [UNPRUNED.by(ref(f"J{size}")), PRUNED(family(joined) - having(size, *places)), *more]
    if size > 3:
        joins.append(FIRST_ONLY(having(2, *places[1:])))
        prunes += [ONE_SUBSET(having(1, *some, among=joined)) for some in (places[:-2], [0])]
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
    others = OTHERS.by(where({s: f"not {has('self', s)}" for s in counts}))
    free = counts.keys() - {t for _, t in twins}
    lower = maximal | {s for s in counts if any(s < t and counts[t] < counts[s] for t in counts)}
    guides = {f"sigma.{i}": counting(found.database, s) for i, s in enumerate(counts)}
    guides["maximal"] = Guide(
        tr("Start from the longest itemsets, and cross out all their subsets."),
        LONGEST(family(s for s in counts if len(s) == longest)),
        SWAPPED.by(unmatched(found, "{above} != {own}")),
        others,
        COMMONEST(family(s for s in counts if counts[s] == highest)),
        SUBSETS(family(s for s in counts if len(s) == 1)),
    )
    guides["closed"] = Guide(
        tr("Compare each count with those of the supersets that have one more item."),
        SWAPPED(family(maximal)),
        others,
        SUBSETS(family(free)),
        BOTH_DROPPED(family(closed & free)),
        NOT_MAXIMAL(family(closed - maximal)),
        SOME_LOWER(family(lower)),
    )
    guides["not-closed"] = Guide(
        tr("These have a superset with the same count."),
        others,
        SWAPPED(family(counts.keys() - maximal)),
        SUBSETS(family(counts.keys() - free)),
    )
    return guides
