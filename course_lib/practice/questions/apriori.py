"""Questions on chapter 6: Apriori, the hash tree and association rules."""

from collections.abc import Collection, Iterable
from itertools import combinations
from math import comb, floor, perm
from string import ascii_uppercase
from typing import Any

import pandas as pd
from numpy.random import Generator

from course_lib import association
from course_lib.explanations import explain
from course_lib.explanations.association_rules import arrow
from course_lib.files import read_baskets
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.parts import Count, Itemsets, Mistake, Number, either
from course_lib.practice.question import Question
from course_lib.practice.registry import kind, require
from course_lib.working import Conclusion, Equation, Sentence, Step, Table
from course_lib.working.numbers import itemset

ITEMS = "ABCDE"
_JOIN = "Items are kept in alphabetical order, and candidates come from the F(k−1) × F(k−1) join."
_STRICT = "you dropped what sits exactly on the threshold. Reaching it is enough."


def _baskets(rng: Generator, n: int) -> list[frozenset]:
    return [frozenset(_some(rng, ITEMS, size)) for size in rng.choice([2, 3, 3, 4, 4], n)]


def _some(rng: Generator, population: Collection[Any], n: int) -> list[Any]:
    members = list(population)
    return [members[i] for i in rng.permutation(len(members))[:n]]


def _table(baskets: list[frozenset]) -> Table:
    return Table(["basket", "items"], list(enumerate(baskets, 1)))


def _family(itemsets: Iterable[Iterable[Any]]) -> frozenset[frozenset]:
    return frozenset(map(frozenset, itemsets))


def _listed(itemsets: Iterable[Iterable[Any]]) -> str:
    return ", ".join(map(itemset, itemsets))


@kind("apriori.support-confidence")
def support_confidence(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """Support and confidence of a rule."""
    if table is None:
        baskets = _baskets(rng, int(rng.integers(8, 11)))
        given: list[Step] = [Sentence("A shop recorded these baskets."), _table(baskets)]
    elif table.shape[1] < 3:
        raise ValueError("This question needs a table of 3 or more columns.")
    else:
        baskets = read_baskets(table)
        given = [Sentence("Each row is a basket of attribute=value items."), Table.of(table, "row")]
    items = _some(rng, sorted(_some(rng, baskets, 1)[0]), 3)
    require(len(items) == 3)
    r = association.rule(baskets, items[:2], items[2:])
    some = sum(not basket.isdisjoint(items[:2]) for basket in baskets)
    require(2 <= r.count_xy < r.count_x < some and r.count_xy < r.count_y != r.count_x)
    counts = [
        Mistake("any item", some, "that counts baskets with either item. They must hold both."),
        Mistake("whole rule", r.count_xy, "that count includes the right side of the rule."),
        Mistake(
            "share", r.count_x / r.n, "that is a share. A support count is a number of baskets."
        ),
    ]
    supports = [
        Mistake("confidence", r.confidence, "that is the confidence. Support divides by N."),
        Mistake("left side", r.count_x / r.n, "that is the support of the left side alone."),
        Mistake(
            "count", r.count_xy, "that is a support count. Divide it by the number of baskets."
        ),
    ]
    confidences = [
        Mistake("support", r.support, "that is the support. Divide by the left side's count."),
        Mistake("reversed", r.count_xy / r.count_y, "you divided by the right side's count."),
    ]
    return Question(
        [*given, Sentence(f"Consider the rule {arrow(r.antecedent, r.consequent)}.")],
        Count(f"What is the support count of {itemset(r.antecedent)}?", r.count_x, counts),
        Number("What is the rule's support, as a share of the baskets?", r.support, supports),
        Number("What is the rule's confidence?", r.confidence, confidences),
        hints=[
            "Tick the baskets that hold the whole left side, then those that hold the right too.",
            "For X → Y, support is σ(XY)/N and confidence is σ(XY)/σ(X).",
        ],
        solution=explain(r, "support", "confidence"),
    )


@kind("apriori.lift")
def lift(rng: Generator) -> Question:
    """Lift of a rule, and what it means."""
    x, y = _some(rng, ["tea", "coffee", "bread", "jam", "cheese", "wine"], 2)
    both, only_x, only_y, neither = (10 * rng.integers(2, 16, 4)).tolist()
    n = both + only_x + only_y + neither
    r = association.Rule((x,), (y,), both + only_x, both + only_y, both, n)
    require(abs(r.lift - 1) > 0.1)
    mistakes = [
        Mistake("confidence", r.confidence, "that is the confidence. Compare it with a support."),
        Mistake("left side", r.confidence * n / r.count_x, "you used the left side's support."),
        Mistake("inverted", 1 / r.lift, "that is upside down. The confidence goes on top."),
    ]
    ask = f"Is a basket with {x} more or less likely to hold {y} than baskets in general?"
    advice = "compare the lift with 1. The confidence cannot tell."
    rows = [[x, both, only_x], [f"no {x}", only_y, neither]]
    return Question(
        [Sentence(f"A shop counted its {n} baskets."), Table(["", y, f"no {y}"], rows)],
        Number(f"What is the lift of {arrow([x], [y])}?", r.lift, mistakes, 0.008 * r.lift),
        either(ask, "more" if r.lift > 1 else "less", ["more", "less"], advice),
        hints=[
            f"Add up the row of {x} and the column of {y}.",
            "Lift is the rule's confidence divided by the support of its right side.",
        ],
        solution=explain(r, "confidence", "lift"),
    )


@kind("apriori.lattice")
def lattice(rng: Generator) -> Question:
    """Size of the itemset lattice, and of its pruned part."""
    n = int(rng.integers(6, 11))
    k, rare = int(rng.integers(2, n - 1)), _some(rng, ascii_uppercase[:n], 2)
    widths = [
        Mistake("division", n / k, "the number of subsets is a binomial coefficient, not N/k."),
        Mistake("ordered", perm(n, k), "that counts an itemset once for each order of its items."),
    ]
    above = [
        Mistake("itself", 2 ** (n - 2), "that includes the pair itself, which is not larger."),
        Mistake("next level", n - 2, "those are only the itemsets with one more item."),
    ]
    ask = f"{itemset(rare)} is not frequent. How many larger itemsets does that rule out?"
    top, bottom = (" * ".join(str(first - i) for i in range(k)) for first in (n, k))
    return Question(
        [Sentence(f"A shop sells {n} items, called A to {ascii_uppercase[n - 1]}.")],
        Count(f"How many itemsets of {k} items are there?", comb(n, k), widths),
        Count(ask, 2 ** (n - 2) - 1, above),
        hints=[
            "The order of the items in an itemset does not matter: use C(N, k).",
            "A superset of the pair either takes or leaves each of the other items.",
        ],
        solution=[
            Equation(f"itemsets of {k} items", "C(N, k)", f"({top}) / ({bottom})", comb(n, k)),
            Sentence("A superset takes or leaves each other item. Leaving all gives the pair."),
            Equation("larger itemsets", "2**(N - 2) - 1", f"2**{n - 2} - 1", 2 ** (n - 2) - 1),
            Conclusion("By the Apriori principle, none of those supersets needs to be counted."),
        ],
    )


@kind("apriori.join-prune")
def join_prune(rng: Generator) -> Question:
    """Candidate generation: join, then prune."""
    triples = sorted(_some(rng, list(combinations(ITEMS, 3)), int(rng.integers(6, 9))))
    require(any(a[:2] == b[:2] for a, b in combinations(triples, 2)))
    fates = association.apriori(triples, min_count=1).candidates(4)
    joined = _family(c.items for c in fates)
    kept = _family(c.items for c in fates if not c.pruned_by)
    unions = _family({*a, *b} for a, b in combinations(triples, 2) if len({*a, *b}) == 4)
    require(kept and kept < joined < unions)
    joins = [
        Mistake("any overlap", unions, "join two itemsets only if their first two items agree."),
        Mistake("already pruned", kept, "you have pruned already. List all that the join makes."),
    ]
    prunes = [
        Mistake("no pruning", joined, "the join vouches for two subsets only. Check the others."),
        Mistake("the pruned", joined - kept, "those are the ones that pruning removes."),
    ]
    rows = [[itemset(c.items), "", itemset(c.pruned_by) if c.pruned_by else "none"] for c in fates]
    return Question(
        [Sentence(f"The frequent 3-itemsets are {_listed(triples)}."), Sentence(_JOIN)],
        Itemsets("Which 4-itemsets does the join make?", joined, joins, universe=ITEMS),
        Itemsets("Which of them are left after pruning?", kept, prunes, universe=ITEMS),
        hints=[
            "Group the itemsets by their first two items, and join each two within a group.",
            "A candidate has four subsets of 3 items. All of them must be in the list.",
        ],
        solution=[
            Table(["candidate", "joined from", "subset that is not frequent"], rows),
            Conclusion(f"Left to be counted: {_listed(sorted(map(sorted, kept)))}."),
        ],
    )


@kind("apriori.run")
def run(rng: Generator) -> Question:
    """Run Apriori to the end."""
    n, percent = _some(rng, [(7, 30), (7, 35), (7, 40), (8, 30), (8, 35), (9, 25), (9, 30)], 1)[0]
    baskets = _baskets(rng, n)
    found = association.apriori(baskets, percent / 100)
    require(found.passes == 3 and found.levels[2].joined > found.levels[2].counted)
    least, fates = found.min_count, found.candidates(3)
    pairs, triples = (_family(s for s in found.itemsets if len(s) == k) for k in (2, 3))
    on_threshold = _family(s for s, count in found.itemsets.items() if count == least)
    require(triples & on_threshold and pairs & on_threshold)
    counted = _family(c.items for c in fates if not c.pruned_by)
    rounding = [
        Mistake("rounded down", floor(n * percent / 100), "that count falls short of the support."),
        Mistake("not rounded", n * percent / 100, "a count of baskets is a whole number."),
    ]
    unpruned = Mistake("no pruning", _family(c.items for c in fates), "prune before you count.")

    def frequent(size: int, itemsets: frozenset) -> Itemsets:
        strict = Mistake("strict", itemsets - on_threshold, _STRICT)
        return Itemsets(f"Which {size}-itemsets are frequent?", itemsets, [strict], universe=ITEMS)

    return Question(
        [Sentence(f"Run Apriori with a minimum support of {percent}%. {_JOIN}"), _table(baskets)],
        Count("What support count must an itemset reach to be frequent?", least, rounding),
        frequent(2, pairs),
        Itemsets(
            "Which 3-itemsets are left to count after pruning?", counted, [unpruned], universe=ITEMS
        ),
        frequent(3, triples),
        hints=[
            "Multiply the support by the number of baskets, and round up. Then count the items.",
            "Join the frequent pairs that share their first item.",
            "Prune a candidate if the pair of its last two items is not frequent. Count the rest.",
        ],
        solution=explain(found),
    )


@kind("apriori.hash-tree")
def hash_tree(rng: Generator) -> Question:
    """Build a hash tree, and send a transaction down it."""
    digits = range(1, 10)
    t = sorted(_some(rng, digits, 5))
    drawn = _some(rng, list(combinations(t, 3)), 2) + _some(rng, list(combinations(digits, 3)), 9)
    tree = association.hash_tree(sorted(drawn))
    visit, stored = tree.visit(t), len(tree.candidates)
    require(stored == 11 and max(len(leaf.candidates) for leaf in tree.leaves) <= 3)
    deep = len({tuple(map(tree.hash, candidate)) for candidate in tree.candidates})
    leaves = [
        Mistake("one split", len(tree.root.children), "split again where more than 3 are left."),
        Mistake("always split", deep, "do not split a node that has 3 candidates or fewer."),
    ]
    compared = [
        Mistake("all", stored, "that is every candidate, but t does not reach every leaf."),
        Mistake("matches", len(visit.matched), "count all in the leaves reached, matched or not."),
    ]
    met = Mistake("compared", _family(visit.compared), "t must contain a candidate to count it.")
    return Question(
        [
            Sentence(f"Store these candidates in a hash tree: {_listed(tree.candidates)}."),
            Sentence(
                "Use h(p) = (p − 1) mod 3, on the first item at the root, on the second below it, "
                "and so on. Split a node only if it has more than 3 candidates. Then send the "
                f"transaction t = {itemset(t)} down the tree, hashing only the items that can "
                "come next in a 3-itemset of t."
            ),
        ],
        Count("How many leaves hold at least one candidate?", len(tree.leaves), leaves),
        Count("With how many different candidates is t compared?", len(visit.compared), compared),
        Itemsets("Whose counts does t raise?", _family(visit.matched), [met], universe=digits),
        hints=[
            "1, 4 and 7 go left; 2, 5 and 8 go to the middle; 3, 6 and 9 go right.",
            "At the root, hash only the first three items of t: two more must be able to follow.",
            "Compare t with all that is in a leaf it reaches, and count each leaf once.",
        ],
        solution=explain(tree) + explain(visit),
    )


@kind("apriori.rules")
def rules(rng: Generator) -> Question:
    """The confident rules of a frequent itemset."""
    baskets = _baskets(rng, 8)
    found = association.apriori(baskets, min_count=2)
    triples = [s for s in found.itemsets if len(s) == 3]
    require(triples)
    whole, percent = _some(rng, triples, 1)[0], int(rng.choice([50, 60, 75]))
    table = found.rules(of=whole)
    confidence = dict(zip(table["antecedent"], table["confidence"], strict=True))
    kept = _family(x for x in confidence if confidence[x] >= percent / 100)
    strict = _family(x for x in confidence if confidence[x] > percent / 100)
    require(strict and strict < kept and len(kept) < 6)
    mistakes = [
        Mistake("strict", strict, _STRICT),
        Mistake("reversed", _family(whole - x for x in kept), "divide by the left side's count."),
    ]
    task = f"Form every rule X → Y whose two sides together make up {itemset(whole)}."
    ask = f"Which left sides X give a rule with a confidence of at least {percent}%?"
    return Question(
        [_table(baskets), Sentence(task)],
        Itemsets(ask, kept, mistakes, universe=ITEMS),
        hints=[
            "There are six rules: three with one item on the left, and three with two.",
            f"Each confidence is σ({itemset(whole)}) divided by the count of the left side.",
        ],
        solution=explain(table, min_confidence=percent / 100),
    )


@kind("apriori.true-statement")
def true_statement(rng: Generator) -> Question:
    """What Apriori does and does not guarantee."""
    a, b, c = sorted(_some(rng, "ABCDEFGH", 3))
    ab, ac, abc = itemset([a, b]), itemset([a, c]), itemset([a, b, c])
    forth, back = arrow([a], [b]), arrow([b], [a])
    monotone = [Sentence(f"Every basket that holds {abc} also holds each of its subsets.")]
    claims = [
        Claim(
            f"If {abc} is frequent, then {ab} and {ac} are frequent.",
            f"If {ab} and {ac} are frequent, then {itemset([b, c])} must be frequent.",
            "the two pairs may come from different baskets.",
            monotone,
        ),
        Claim(
            f"If {ab} is not frequent, then {abc} is not frequent.",
            f"If {abc} is not frequent, then {ab} is not frequent.",
            f"many baskets may hold {ab} without {c}.",
            monotone,
        ),
        Claim(
            f"{forth} and {back} always have the same support.",
            f"{forth} and {back} always have the same confidence.",
            "the two confidences have different denominators.",
            [Sentence(f"Both supports count the baskets that hold {ab}.")],
        ),
        Claim(
            f"{arrow([a, b], [c])} is always at least as confident as {arrow([a], [b, c])}.",
            f"{arrow([a], [b, c])} can have a higher confidence than {arrow([a, b], [c])}.",
            "the two share their numerator. Compare their denominators.",
            [Sentence(f"Both divide σ({abc}), and σ({ab}) is at most σ({itemset([a])}).")],
        ),
        Claim(
            "Apriori reads the baskets once for each size that it counts.",
            "Apriori reads the baskets only once, whatever their contents.",
            "the candidates of one size depend on the counts of the size before.",
            [Sentence("The pairs to count are known only once the items have been counted.")],
        ),
        Claim(
            "Apriori joins 3-itemsets that share their first 2 items.",
            "Apriori joins 3-itemsets that share their first 3 items.",
            "two 3-itemsets that share 3 items are the same itemset.",
            [Sentence("{A, B, C} and {A, B, D} give {A, B, C, D}.")],
        ),
        Claim(
            "The leaves of a hash tree store the candidates to count.",
            "The leaves of a hash tree store each transaction's itemsets.",
            "think of what is in the tree before any transaction is read.",
            [Sentence("With only {1, 2} stored, {1, 2, 3} raises that count and adds nothing.")],
        ),
    ]
    hints = ["Recall how each count is made.", "Try to break each statement with a few baskets."]
    return which_is_true(rng, claims, hints)
