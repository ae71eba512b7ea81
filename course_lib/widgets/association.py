"""Explorers for chapter 6."""

import math
from collections.abc import Collection, Hashable, Iterable
from functools import lru_cache

from course_lib import association, datasets, inputs, plots
from course_lib.association import checks
from course_lib.explanations import explain
from course_lib.explanations.association import candidate_table, level_totals, rule_table
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Heading, Sentence, Step

Baskets = Iterable[Collection[Hashable]]
_CANDIDATES, _RULES = 10, 4  # the rows that fit beside the lattice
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
        picture = plots.lattice(found, level=level, size=(5.3, 5.6))
        title = Heading(f"Level {level}, at a support of {min_count}/{found.n} or more")
        return [picture, title, *_level(found, level), *_rules(found, percent / 100)]

    return Explorer(
        show,
        545,
        min_count=slider("Minimum count", start, 1, max(len(rows), 2)),
        level=slider("Level", 2, 1, min(max(2, len(set().union(*rows))), 8)),
        percent=slider("Confidence (%)", 75, 0, 100, 5),
    )


def _level(found: association.Run, level: int) -> list[Step]:
    if level > len(found.levels):
        return [
            Sentence(f"Apriori has stopped: nothing of size {len(found.levels)} can be joined.")
        ]
    table = candidate_table(found.candidates(level, _CANDIDATES), found.min_count)
    cut = [Sentence(f"Only the first {_CANDIDATES} candidates are listed.")]
    return [
        level_totals(found, level),
        table,
        *cut * (found.levels[level - 1].joined > _CANDIDATES),
    ]


def _rules(found: association.Run, min_confidence: float) -> list[Step]:
    rules = found.rules(min_confidence)
    title = Heading(f"Rules that reach the confidence, from all levels: {len(rules):,}")
    if rules.empty:
        return [title]
    cut = [Sentence(f"These {_RULES} are among the least confident.")]
    return [title, rule_table(rules.tail(_RULES)), *cut * (len(rules) > _RULES)]


def hash_tree(candidates: Baskets | None = None, transactions: Baskets | None = None) -> Explorer:
    """Choose a transaction, and see its routes through the tree and what it is compared with."""
    if candidates is not None and transactions is None:
        raise ValueError("Pass the transactions to send down the tree, after your candidates.")
    if candidates is None:
        candidates = datasets.load("hash_tree_candidates")
    if transactions is None:
        transactions = [set(map(int, digits)) for digits in _TRANSACTIONS.split()]
    stored = checks.baskets(candidates, "candidates")
    sent = checks.baskets(transactions, "transactions")

    def show(transaction: int, max_leaf: int) -> list[Step]:
        tree, items = association.hash_tree(stored, max_leaf=max_leaf), sent[transaction - 1]
        return [
            plots.hash_tree(tree, items, size=(5.6, 3.9)),
            *explain(tree.visit(items), limit=10),
        ]

    return Explorer(
        show,
        440,
        transaction=slider("Transaction", 1, 1, len(sent)),
        max_leaf=slider("Leaf capacity", 3, 1, 8),
    )
