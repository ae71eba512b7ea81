"""How lists of itemsets are written and asked for, and the working of closed and maximal ones."""

from collections.abc import Collection, Iterable
from typing import Any

from course_lib.association import Run
from course_lib.association.checks import Items
from course_lib.explanations.dispatch import left_out
from course_lib.language import tr, tr_in
from course_lib.working import Conclusion, Sentence, Slot, Step, Table
from course_lib.working.numbers import itemset
from course_lib.working.phrases import listed
from course_lib.working.slots import has, ref, where


def family(itemsets: Iterable[Iterable[Any]]) -> frozenset[frozenset]:
    """Itemsets as the value of a slot."""
    return frozenset(map(frozenset, itemsets))


def written(itemsets: Collection[Iterable[Any]], most: int | None = None) -> str:
    """Itemsets in a row."""
    return listed(list(itemsets), most or len(itemsets), itemset) or tr_in("itemsets", "none")


def sigma(items: Iterable[Any]) -> str:
    return f"σ({itemset(items)})"


def set_slot(key: str, itemsets: Iterable[Any], rule: str, label: str, items: Items) -> Slot:
    """A blank for a list of itemsets, made of these `items`."""
    return Slot(key, family(itemsets), rule, label, options=items, sort="itemsets")


def unmatched(found: Run, test: str) -> str:
    """The rule for the frequent itemsets whose `own` count passes a test with each frequent
    superset's, which is `above`."""
    every = list(enumerate(found.itemsets))
    return where(
        {
            s: " and ".join(
                test.format(own=ref(f"sigma.{i}"), above=ref(f"sigma.{j}"))
                for j, t in every
                if s < t
            )
            or "1"
            for i, s in every
        }
    )


def condensed(found: Run, views: list[str], limit: int) -> list[Step]:
    """The counts of the frequent itemsets, then those that are closed, or maximal."""
    closed, shown = found.closed, list(found.itemsets)[:limit]
    items, whole = tuple(found.database.rows), len(found.itemsets) <= limit
    rows = [
        [itemset(s), Slot(f"sigma.{i}", found.itemsets[s], label=sigma(s))]
        for i, s in enumerate(shown)
    ]
    steps: list[Step] = [
        Sentence(tr("These are the itemsets with a count of at least {n}.", n=found.min_count)),
        Table([tr("itemset"), "σ"], rows),
        *left_out(len(found.itemsets), limit),
    ]

    def state(text: str, key: str, itemsets: Collection[frozenset], rule: str, ask: str) -> Step:
        slot = set_slot(key, itemsets, rule, ask, items) if whole else None
        return Conclusion(text.format(itemsets=written(itemsets, limit)), slot)

    if "maximal" in views:
        rule = unmatched(found, f"{{above}} < {found.min_count}") if whole else ""
        ask = tr("Which frequent itemsets are maximal?")
        steps += [
            Sentence(tr("A frequent itemset is maximal if none of its supersets is frequent.")),
            state(tr("Maximal: {itemsets}."), "maximal", found.maximal, rule, ask),
        ]
    if "closed" in views:
        rule = unmatched(found, "{above} != {own}") if whole else ""
        others = [s for s in found.itemsets if s not in closed]
        rest = where({s: f"not {has('closed', s)}" for s in shown})
        ask = tr("Which frequent itemsets are closed?")
        ask_others = tr("Which frequent itemsets are not closed?")
        steps += [
            Sentence(tr("An itemset is closed if none of its supersets has the same count.")),
            state(tr("Closed: {itemsets}."), "closed", closed, rule, ask),
            state(
                tr("Frequent but not closed: {itemsets}."), "not-closed", others, rest, ask_others
            ),
            *(_witness(found, s) for s in others[:limit]),
        ]
    return steps


def _witness(found: Run, items: frozenset) -> Sentence:
    """Why an itemset is not closed."""
    count, larger = found.itemsets[items], (items | {item} for item in found.database.rows)
    same = next(s for s in larger if s != items and found.itemsets.get(s) == count)
    return Sentence(f"{sigma(items)} = {sigma(same)} = {count}")
