"""The working of Apriori, level by level."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import combinations, islice
from math import comb

from course_lib import inputs
from course_lib.association import Candidate, Generation, Run
from course_lib.association.candidates import fates
from course_lib.association.checks import Items, in_order
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.explanations.itemsets import condensed, set_slot, sigma, written
from course_lib.language import V_, tr, tr_n
from course_lib.working import Conclusion, Equation, Heading, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import grouped, itemset, literal
from course_lib.working.slots import has, ref, where

_THINKABLE = 130  # with more itemsets of a size than this, a rule weighs only the right candidates


def thinkable(items: Items, size: int, joined: Iterable[Candidate]) -> list[Items]:
    """The itemsets that a student's candidates may hold, rightly or not."""
    few = comb(len(items), size) <= _THINKABLE
    return list(combinations(items, size)) if few else [c.items for c in joined]


def member(items: Items) -> Hashable:
    """An itemset as it stands in a blank. The first level is asked for as a set of items."""
    return items[0] if len(items) == 1 else frozenset(items)


def _holds(earlier: str | Collection[Items], subset: Items) -> str:
    """The condition that a subset is frequent, given the key of that blank or the true list."""
    return has(earlier, member(subset)) if isinstance(earlier, str) else str(int(subset in earlier))


@explains
def _apriori(found: Run, *views: str, level: int | None = None, limit: int = LIMIT) -> Working:
    if views:
        wanted = [inputs.one_of("view", view, ["closed", "maximal"]) for view in views]
        return Working(condensed(found, wanted, limit) if found.itemsets else _outcome(found))
    steps = _threshold(found)
    for size in range(1, len(found.levels) + 1) if level is None else [level]:
        steps += _level(found, size, limit, alone=level is not None)
    if level is not None:
        return Working([*steps, Conclusion(level_totals(found, level))])
    return Working([*steps, *_outcome(found)])


def _threshold(found: Run) -> list[Step]:
    rule = tr("An itemset is frequent if its support count σ is at least {n}.", n=found.min_count)
    if found.min_support is None:
        return [Sentence(tr("The number of baskets is N = {n}.", n=found.n)), Sentence(rule)]
    share, up = float(found.min_support), f"ceil({ref('threshold')})"
    formula, product = f"'{V_('minimum support')}' * N", f"{literal(share)} * {found.n}"
    return [
        Equation(tr("threshold"), formula, product, share * found.n, key="threshold"),
        Equation(tr("minimum count"), "", "", found.min_count, key="least", rule=up),
        Sentence(tr("A count is a whole number, so any fraction is rounded up.") + " " + rule),
    ]


def _earlier(found: Run, size: int, limit: int, alone: bool) -> str | Collection[Items]:
    """The key of the frequent itemsets one size down or, if they are no blank, their list."""
    before = found.levels[size - 2]
    return before.frequent if alone or before.joined > limit else f"F{size - 1}"


def _level(found: Run, size: int, limit: int, alone: bool) -> list[Step]:
    joined, level = found.candidates(size, limit), found.levels[size - 1]
    items, whole = tuple(found.database.rows), level.joined <= limit
    steps: list[Step] = [Heading(tr("Level {size}", size=size))]
    if alone and size > 1:
        steps.append(_frequent_are(size - 1, found.levels[size - 2].frequent, limit))
    steps.append(_method(size))
    if size > 1 and whole:
        steps += _candidates(joined, _earlier(found, size, limit, alone), items)
    counts = [
        "–" if c.pruned_by else Slot(f"n.{size}.{i}", c.support_count, label=sigma(c.items))
        for i, c in enumerate(joined)
    ]
    table = _origins(joined)
    rows = [[*row, count] for row, count in zip(table.rows, counts, strict=True)]
    steps.append(Table([*table.header, "σ"], rows, [i for i, c in enumerate(joined) if c.frequent]))
    if not whole:
        return [*steps, *left_out(level.joined, limit), Sentence(level_totals(found, size))]
    key, frequent, rule = f"F{size}", frozenset(map(member, level.frequent)), reaching(found, size)
    if size == 1:
        slot = Slot(key, frequent, rule, tr("Which items are frequent?"), items, sort="items")
    else:
        label = tr("Which {size}-itemsets are frequent?", size=size)
        slot = set_slot(key, frequent, rule, label, items)
    return [*steps, Sentence(_frequent_are(size, level.frequent, limit).text, slot)]


def reaching(found: Run, size: int, sign: str = ">=") -> str:
    """The rule for a level's frequent itemsets: the student's candidates, by their own counts."""
    joined = found.candidates(size)
    possible = thinkable(tuple(found.database.rows), size, joined)
    counts = {c: str(n) for c, n in found.database.count(possible)}
    counts |= {c.items: ref(f"n.{size}.{i}") for i, c in enumerate(joined) if not c.pruned_by}
    least = ref("least", found.min_count)
    tests = {c: f"{n} {sign} {least}" for c, n in counts.items()}
    if size > 1:
        tests = {c: f"{has(f'C{size}', c)} and {passes}" for c, passes in tests.items()}
    return where({member(c): test for c, test in tests.items()})


def _frequent_are(size: int, frequent: Collection[Items], limit: int) -> Sentence:
    itemsets = written(frequent, limit)
    return Sentence(tr("Frequent, F{size}: {itemsets}.", size=size, itemsets=itemsets))


def _method(size: int) -> Sentence:
    if size == 1:
        return Sentence(tr("Every item is a candidate. Count the baskets that hold it."))
    if size == 2:
        return Sentence(tr("Join each two frequent items. No pair can be pruned."))
    join = tr_n(
        "Join the frequent {size}-itemsets that share their first item.",
        "Join the frequent {size}-itemsets that share their first {n} items.",
        size - 2,
        size=size - 1,
    )
    return Sentence(
        join + " " + tr("Prune each candidate that has a subset which is not frequent.")
    )


def _candidates(
    joined: Sequence[Candidate], earlier: str | Collection[Items], items: Items
) -> list[Step]:
    """The blanks for what the join makes, and for what pruning keeps."""
    size = len(joined[0].items)
    possible, kept = thinkable(items, size, joined), [c.items for c in joined if not c.pruned_by]
    joins = {c: " and ".join(_holds(earlier, parent) for parent in _parents(c)) for c in possible}
    text = tr("To count, C{size}: {itemsets}.", size=size, itemsets=written(kept))
    if size == 2:
        label = tr("Which pairs are candidates?")
        return [Sentence(text, set_slot("C2", kept, where(joins), label, items))]
    prunes = {
        c: " and ".join(
            [has(f"J{size}", c), *(_holds(earlier, s) for s in combinations(c, size - 1))]
        )
        for c in possible
    }
    made = [c.items for c in joined]
    ask_join = tr("Which {size}-itemsets does the join make?", size=size)
    ask_prune = tr("Which {size}-itemsets are left to count after pruning?", size=size)
    return [
        Sentence(
            tr("Joined: {itemsets}.", itemsets=written(made)),
            set_slot(f"J{size}", made, where(joins), ask_join, items),
        ),
        Sentence(text, set_slot(f"C{size}", kept, where(prunes), ask_prune, items)),
    ]


def _parents(items: Items) -> tuple[Items, Items]:
    return items[:-1], (*items[:-2], items[-1])


def _origins(joined: Sequence[Candidate]) -> Table:
    """Where each candidate comes from, and the subset that prunes it."""
    if all(len(c.items) <= 2 for c in joined):
        return Table([tr("candidate")], [[itemset(c.items)] for c in joined])
    rows = [
        [itemset(items), " + ".join(map(itemset, _parents(items))), itemset(by) if by else "–"]
        for items, by, *_ in joined
    ]
    return Table([tr("candidate"), tr("joined from"), tr("pruned by")], rows)


def level_totals(found: Run, size: int) -> str:
    """How many candidates each step of a level leaves."""
    frequent, joined, counted = found.levels[size - 1]
    counts = {"joined": joined, "pruned": joined - counted, "counted": counted, "n": len(frequent)}
    text = tr("Joined: {joined}. Pruned: {pruned}. Counted: {counted}. Frequent: {n}.")
    if size == 1:
        text = tr("Counted: {counted}. Frequent: {n}.")
    return text.format(**{name: grouped(n) for name, n in counts.items()})


def _outcome(found: Run) -> list[Step]:
    if not found.sizes[0]:
        nothing = tr(
            "No itemset is frequent. The best support of any item is {best}/{n}, "
            "so a threshold above that finds nothing."
        )
        return [Conclusion(nothing.format(best=max(found.item_counts, default=0), n=found.n))]
    stop = tr("No two frequent itemsets of this size can be joined, so Apriori stops.")
    if not found.complete:
        stop = tr(
            "max_size={size} stops the search here. Larger ones may be frequent.",
            size=len(found.levels),
        )
    sizes = [
        tr("{n} of size {size}", n=grouped(n), size=k) for k, n in enumerate(found.sizes, 1) if n
    ]
    totals = tr(
        "Frequent itemsets: {n} ({sizes}). Candidates counted: {counted}. "
        "Passes over the baskets: {passes}.",
        n=grouped(sum(found.sizes)),
        sizes=", ".join(sizes),
        counted=grouped(sum(level.counted for level in found.levels)),
        passes=found.passes,
    )
    return [Sentence(stop), Conclusion(totals)]


@explains
def _generation(made: Generation, *, limit: int = LIMIT) -> Working:
    size, items = len(made.frequent[0]) + 1, in_order(set().union(*made.frequent))
    steps: list[Step] = [_frequent_are(size - 1, made.frequent, limit), _method(size)]
    if not made.joined:
        ask = tr("Which {size}-itemsets does the join make?", size=size)
        stop = tr("No two frequent itemsets of this size can be joined, so Apriori stops.")
        return Working([*steps, Conclusion(stop, set_slot(f"J{size}", [], "", ask, items))])
    joined = list(islice(fates(made.frequent), limit))
    if len(made.joined) <= limit:
        steps += _candidates(joined, set(made.frequent), items)
    kept = tr("Left to be counted: {itemsets}.", itemsets=written(made.kept, limit))
    return Working([*steps, _origins(joined), *left_out(len(made.joined), limit), Conclusion(kept)])
