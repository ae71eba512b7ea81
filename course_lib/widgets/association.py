"""Explorers for chapter 6."""

import math
from collections.abc import Collection, Hashable, Iterable
from functools import lru_cache

from course_lib import association, datasets, inputs, plots
from course_lib.association import checks
from course_lib.explanations.association import level_totals
from course_lib.explanations.association_rules import rule_table
from course_lib.explanations.hashing import routes, visit_totals
from course_lib.explanations.itemsets import written
from course_lib.language import tr, tr_n
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Conclusion, Heading, Sentence, Step, Table
from course_lib.working.numbers import grouped, itemset

Baskets = Iterable[Collection[Hashable]]
_FIRST, _LAST = 4, 2  # the most and the least confident rules that fit beside the lattice
_TRANSACTIONS = "12356 1235 123 147 1457 3689 4567 24689 35678 13579 124578 123456789"


def apriori(baskets: Baskets | None = None, min_count: int | None = None) -> Explorer:
    """Move the minimum count and step through the levels; move the confidence and see the rules."""
    rows = checks.baskets(datasets.load("letter_baskets") if baskets is None else baskets)
    start = math.ceil(len(rows) * 2 / 5) if min_count is None else min_count
    inputs.whole("min_count", start, 1)

    @lru_cache(maxsize=1)
    def run(min_count: int) -> association.Run:
        return association.apriori(rows, min_count=min_count)

    def show(min_count: int, level: int, percent: int) -> list[Step]:
        found = run(min_count)
        picture = plots.lattice(found, level=level, size=(4.4, 4.2))
        title = tr("Level {size}, at a count of {n} or more", size=level, n=min_count)
        return [picture, Heading(title), _level(found, level), *_rules(found, percent / 100)]

    return Explorer(
        show,
        min_count=slider(tr("Minimum count"), start, 1, max(len(rows), start, 2)),
        level=slider(tr("Level"), 2, 1, min(max(2, len(set().union(*rows))), 8)),
        percent=slider(tr("Confidence (%)"), 75, 0, 100, 5),
    )


def _level(found: association.Run, level: int) -> Sentence:
    if level <= len(found.levels):
        return Sentence(level_totals(found, level))
    stopped = tr("Apriori has stopped: nothing of size {size} can be joined.")
    return Sentence(stopped.format(size=len(found.levels)))


def _rules(found: association.Run, min_confidence: float) -> list[Step]:
    rules = found.rules(min_confidence)
    title = Heading(tr("Rules kept, from all levels: {n}", n=grouped(len(rules))))
    if rules.empty:
        return [title]
    certain = int((rules["confidence"] == 1).sum())
    note = tr_n(
        "{n} of them has a confidence of 1.", "{n} of them have a confidence of 1.", certain
    )
    steps: list[Step] = [title, Sentence(note)]
    if len(rules) <= _FIRST + _LAST + 1:
        return [*steps, rule_table(rules)]
    first, last = rule_table(rules.head(_FIRST)), rule_table(rules.tail(_LAST))
    return [*steps, Table(first.header, [*first.rows, ["…", "", "", ""], *last.rows])]


def hash_tree(candidates: Baskets | None = None, transactions: Baskets | None = None) -> Explorer:
    """Choose a transaction, and see its routes through the tree and what it is compared with."""
    if candidates is not None and transactions is None:
        raise ValueError(tr("Pass the transactions to send down the tree, after your candidates."))
    if candidates is None:
        candidates = datasets.load("hash_tree_candidates")
    if transactions is None:
        transactions = [set(map(int, digits)) for digits in _TRANSACTIONS.split()]
    stored = checks.baskets(candidates, "candidates")
    sent = checks.baskets(transactions, "transactions")

    def show(transaction: int, max_leaf: int) -> list[Step]:
        tree, items = association.hash_tree(stored, max_leaf=max_leaf), sent[transaction - 1]
        visit, picture = tree.visit(items), plots.hash_tree(tree, items, size=(4.4, 3.6))
        title = Heading(tr("t = {t}, with a leaf capacity of {n}", t=itemset(items), n=max_leaf))
        if len(visit.transaction) < tree.size:
            return [
                picture,
                title,
                Conclusion(tr("It has too few items to contain any candidate.")),
            ]
        counted = tr("Contained in t, so counted: {itemsets}.", itemsets=written(visit.matched, 6))
        return [picture, title, Conclusion(f"{visit_totals(visit)} {counted}"), *routes(visit, 7)]

    return Explorer(
        show,
        transaction=slider(tr("Transaction"), 1, 1, len(sent)),
        max_leaf=slider(tr("Leaf capacity"), 3, 1, 8),
    )
