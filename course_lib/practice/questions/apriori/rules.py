"""Questions on chapter 6: association rules."""

from dataclasses import replace
from itertools import combinations

import pandas as pd
from numpy.random import Generator

from course_lib import association
from course_lib.explanations import explain
from course_lib.explanations.association_rules import arrow, count_slots, in_turn
from course_lib.explanations.itemsets import family
from course_lib.files import read_baskets
from course_lib.language import N_, V_, tr
from course_lib.practice.guides import Guide, guides_of
from course_lib.practice.parts import Count, Number, either
from course_lib.practice.question import Question
from course_lib.practice.questions.apriori import mistakes as m
from course_lib.practice.questions.apriori.drawing import (
    ITEMS,
    ask_sets,
    basket_table,
    draw_baskets,
    some,
)
from course_lib.practice.questions.apriori.guides import (
    counting,
)
from course_lib.practice.registry import kind, require
from course_lib.working import Sentence, Step, Table
from course_lib.working.numbers import itemset, percent, plain

_GOODS = V_("tea"), V_("coffee"), V_("bread"), V_("jam"), V_("cheese"), V_("wine")


@kind("apriori.support-confidence", N_("Support and confidence of a rule"))
def support_confidence(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    if table is None:
        baskets = draw_baskets(rng, int(rng.integers(8, 11)))
        given: list[Step] = [Sentence(tr("A shop recorded these baskets.")), basket_table(baskets)]
    elif table.shape[1] < 3:
        raise ValueError(tr("This question needs a table of 3 or more columns."))
    else:
        baskets = read_baskets(table)
        each = tr("Each row is a basket of attribute=value items.")
        given = [Sentence(each), Table.of(table, tr("row"))]
    items = some(rng, sorted(some(rng, baskets, 1)[0]), 3)
    require(len(items) == 3)
    r = association.rule(baskets, items[:2], items[2:])
    any_item = sum(not basket.isdisjoint(items[:2]) for basket in baskets)
    require(2 <= r.count_xy < r.count_x < any_item and r.count_xy < r.count_y != r.count_x)
    counts = [m.ANY_ITEM(any_item), m.WHOLE(r.count_xy), m.SHARE(r.count_x / r.n)]
    supports = [m.IS_CONFIDENCE(r.confidence), m.ONE_SIDE(r.count_x / r.n), m.IS_COUNT(r.count_xy)]
    confidences = [m.IS_SUPPORT(r.support), m.REVERSED(r.count_xy / r.count_y)]
    guides = guides_of(r)
    for key, wanted in [("x", items[:2]), ("xy", items)]:
        slips = [
            m.EXACT(baskets.count(frozenset(wanted))),
            m.ANY_ITEM(sum(not basket.isdisjoint(wanted) for basket in baskets)),
        ]
        right = r.count_x if key == "x" else r.count_xy
        slips += [one for one in guides[key].mistakes if one.value != right]
        guides[key] = Guide(guides[key].hint, *slips)
    ask = tr("What is the support count of {items}?", items=itemset(r.antecedent))
    return Question(
        [*given, Sentence(tr("Consider the rule {rule}.", rule=arrow(r.antecedent, r.consequent)))],
        Count(ask, r.count_x, counts, key="x"),
        Number(
            tr("What is the rule's support, as a share of the baskets?"),
            r.support,
            supports,
            key="support",
        ),
        Number(tr("What is the rule's confidence?"), r.confidence, confidences, key="confidence"),
        hints=[
            tr(
                "Tick the baskets that hold the whole left side, then those that hold the right "
                "too."
            ),
            tr("For X → Y, support is σ(XY)/N and confidence is σ(XY)/σ(X)."),
        ],
        solution=explain(r, "support", "confidence"),
        guides=guides,
    )


@kind("apriori.lift", N_("Lift of a rule, and what it means"))
def lift(rng: Generator) -> Question:
    x, y = some(rng, _GOODS, 2)
    both, only_x, only_y, neither = (10 * rng.integers(2, 16, 4)).tolist()
    r = association.rule_from_counts(
        both=both, only_x=only_x, only_y=only_y, neither=neither, x=x, y=y
    )
    require(abs(r.lift - 1) > 0.1)
    mistakes = [
        m.STOPPED(r.confidence),
        m.WRONG_SUPPORT(r.confidence * r.n / r.count_x),
        m.INVERTED(1 / r.lift),
    ]
    names = {"x": plain(x), "y": plain(y)}
    effect = tr(
        "Is a basket with {x} more or less likely to hold {y} than baskets in general?", **names
    )
    no_x, no_y = (tr("no {item}", item=name) for name in names.values())
    rows = [[x, both, only_x], [no_x, only_y, neither]]
    ask = tr("What is the lift of {rule}?", rule=arrow([x], [y]))
    return Question(
        [Sentence(tr("A shop counted its {n} baskets.", n=r.n)), Table(["", y, no_y], rows)],
        Number(ask, r.lift, mistakes, 0.008 * r.lift, key="lift"),
        either(effect, "more" if r.lift > 1 else "less", ["more", "less"], m.EFFECT, key="effect"),
        hints=[
            tr("Add up the row of {x} and the column of {y}.", **names),
            tr("Lift is the rule's confidence divided by the support of its right side."),
        ],
        solution=explain(r, "confidence", "lift"),
        guides=guides_of(r),
        apart=[m.LACKING],
    )


@kind("apriori.rules", N_("The confident rules of a frequent itemset"))
def rules(rng: Generator) -> Question:
    baskets = draw_baskets(rng, 8)
    found = association.apriori(baskets, min_count=2)
    triples = [s for s in found.itemsets if len(s) == 3]
    require(triples)
    whole, least = some(rng, triples, 1)[0], int(rng.choice([50, 60, 75])) / 100
    table = found.rules(of=whole)
    kept = family(table["antecedent"][table["confidence"] >= least])
    strict = family(table["antecedent"][table["confidence"] > least])
    require(strict and strict < kept and len(kept) < 6)
    mistakes = [m.STRICT(strict), m.REVERSED(family(whole - x for x in kept))]
    task = tr(
        "Form every rule X → Y whose two sides together make up {items}.", items=itemset(whole)
    )
    ask = tr(
        "Which left sides X give a rule with a confidence of at least {least}?",
        least=percent(least),
    )
    guides = guides_of(table, "confidence", min_confidence=least)
    guides |= {
        slot.key: counting(found.database, s) for s, slot in count_slots(in_turn(table)).items()
    }
    lefts = [*combinations(whole, 1), *combinations(whole, 2)]
    return Question(
        [basket_table(baskets), Sentence(task)],
        replace(ask_sets("kept", ask, kept, lefts, *mistakes), universe=ITEMS),
        hints=[
            tr("There are six rules: three with one item on the left, and three with two."),
            tr(
                "Each confidence is σ({items}) divided by the count of the left side.",
                items=itemset(whole),
            ),
        ],
        solution=explain(table, "confidence", min_confidence=least),
        guides=guides,
    )
