"""Questions on chapter 6: association rules, and what a marker knows of their steps."""

from dataclasses import replace
from itertools import combinations

import pandas as pd
from numpy.random import Generator

from course_lib import association
from course_lib.association import PossibleRules, Rule
from course_lib.explanations import explain
from course_lib.explanations.association_rules import arrow, confident, count_slots, in_turn
from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.itemsets import family
from course_lib.files import read_baskets
from course_lib.language import N_, V_, tr
from course_lib.practice.guides import Guide, guides_of
from course_lib.practice.parts import Count, Number, either, known
from course_lib.practice.question import Question
from course_lib.practice.questions.apriori.drawing import (
    ITEMS,
    ask_sets,
    basket_table,
    draw_baskets,
    some,
)
from course_lib.practice.questions.apriori.guides import (
    ANY_ITEM,
    BELOW,
    EXACT,
    ON,
    SHARE,
    STRICT,
    counting,
)
from course_lib.practice.registry import kind, require
from course_lib.working import Sentence, Step, Table
from course_lib.working.numbers import itemset, percent, plain
from course_lib.working.slots import ref, where

_GOODS = V_("tea"), V_("coffee"), V_("bread"), V_("jam"), V_("cheese"), V_("wine")

WHOLE = known(
    "apriori.whole-rule", N_("That counts only the baskets that hold both sides of the rule.")
)
ALONE = known(
    "apriori.side-alone", N_("That leaves out the baskets that hold both sides of the rule.")
)
LACKING = known("apriori.lacking", N_("That counts the baskets that lack the itemset."))
OTHER_SIDE = known("apriori.other-side", N_("That is the count of the other side of the rule."))
ONE_SIDE = known(
    "apriori.one-side", N_("That is for one side alone. The baskets must hold both sides.")
)
NOT_ALL = known(
    "apriori.not-all-baskets", N_("N counts every basket once, even those that hold neither side.")
)
IS_CONFIDENCE = known(
    "apriori.confidence-for-support",
    N_("You divided by the count of one side. The support divides by N."),
)
IS_COUNT = known(
    "apriori.count-for-share", N_("That is a support count. You have not divided it yet.")
)
IS_SUPPORT = known(
    "apriori.support-for-confidence",
    N_("That is the support. The confidence divides by the left side's count."),
)
REVERSED = known(
    "apriori.reversed",
    N_("You swapped the two sides. The confidence divides by the left side's count."),
)
INVERTED = known("apriori.inverted", N_("That fraction is upside down."))
MIXED = known(
    "apriori.counts-and-shares",
    N_("You mixed counts with shares, so a factor N is missing or left over."),
)
FAILING = known("apriori.failing", N_("That is the share of the baskets with X that lack Y."))
IS_LIFT = known(
    "apriori.lift-for-confidence", N_("That is the lift. The confidence is only σ(XY)/σ(X).")
)
STOPPED = known(
    "apriori.confidence-for-lift", N_("That is the confidence. Compare it with a support.")
)
WRONG_SUPPORT = known(
    "apriori.wrong-support", N_("Divide the confidence by the support of the right side alone.")
)
SUPPORT_ON_TOP = known(
    "apriori.support-on-top", N_("You started from the rule's support. Start from its confidence.")
)
NOT_A_RATIO = known(
    "apriori.not-a-ratio",
    N_("The lift is a ratio: divide the confidence by the support of the right side."),
)
EFFECT = known("apriori.effect", N_("Compare the lift with 1. The confidence alone cannot tell."))
SOME_CUTS = known(
    "apriori.some-cuts", N_("Try every cut: a left side may hold one item or several.")
)
ALL_RULES = known(
    "apriori.all-rules",
    N_("Those are all the rules. Keep only the ones whose confidence is high enough."),
)
TWO_PLACES = known(
    "apriori.two-places", N_("An item has three places: left, right, or out of the rule.")
)
EMPTY_SIDE = known(
    "apriori.empty-side",
    N_("Either side can be the empty one, and the way with both empty counts once."),
)


@guides_of.register
def _rule(r: Rule, *_: str) -> dict[str, Guide]:
    x, y, both, n = ref("x", r.count_x), ref("y", r.count_y), ref("xy", r.count_xy), ref("n", r.n)
    sure, own, union = (
        ref("confidence", r.confidence),
        ref("self"),
        r.count_x + r.count_y - r.count_xy,
    )
    side = tr("Count every basket that holds this side, with or without the other.")
    guides = {
        key: Guide(
            side,
            WHOLE(r.count_xy),
            ALONE(count - r.count_xy),
            OTHER_SIDE(other),
            SHARE(count / r.n),
            LACKING(r.n - count),
        )
        for key, count, other in [("x", r.count_x, r.count_y), ("y", r.count_y, r.count_x)]
    }
    guides["xy"] = Guide(
        tr("Count the baskets that hold both sides at once."),
        ANY_ITEM(union),
        ANY_ITEM.by(f"{x} + {y}"),
        ONE_SIDE.by(x),
        ONE_SIDE.by(y),
        SHARE(r.support),
    )
    guides["n"] = Guide(
        tr("N is the number of all the baskets."), NOT_ALL(union), NOT_ALL.by(f"{x} + {y}")
    )
    guides["support"] = Guide(
        tr("In what share of all the baskets do both sides occur?"),
        IS_CONFIDENCE.by(f"{both} / {x}"),
        ONE_SIDE.by(f"{x} / {n}"),
        IS_COUNT.by(both),
        ONE_SIDE.by(f"{y} / {n}"),
        IS_CONFIDENCE.by(f"{both} / {y}"),
        INVERTED.by(f"1 / {own}"),
    )
    guides["confidence"] = Guide(
        tr("Of the baskets that hold the left side, what share hold the right side too?"),
        IS_SUPPORT.by(f"{both} / {n}"),
        REVERSED.by(f"{both} / {y}"),
        INVERTED.by(f"1 / {own}"),
        ONE_SIDE.by(f"{y} / {x}"),
        MIXED.by(f"{own} / {n}"),
        IS_COUNT.by(both),
        # These three are right by chance on some rules, and that is no reason to draw again.
        *(
            mistake(value)
            for mistake, value in [
                (FAILING, 1 - r.confidence),
                (IS_LIFT, r.lift),
                (ONE_SIDE, r.count_x / r.n),
            ]
            if abs(value - r.confidence) > 0.02
        ),
    )
    guides["lift"] = Guide(
        tr("Compare the confidence with the share of all the baskets that hold the right side."),
        STOPPED.by(sure),
        WRONG_SUPPORT.by(f"{sure} / ({x} / {n})"),
        INVERTED.by(f"1 / {own}"),
        MIXED.by(f"{sure} / {y}"),
        MIXED.by(f"{sure} / {y} / {n}"),
        WRONG_SUPPORT.by(f"{sure} / ({both} / {n})"),
        SUPPORT_ON_TOP.by(f"{both} / {y}"),
        NOT_A_RATIO.by(f"{sure} * {y} / {n}"),
        NOT_A_RATIO.by(f"{sure} - {y} / {n}"),
    )
    guides["effect"] = Guide(tr("A lift of 1 means that X makes no difference."))
    return guides


@guides_of.register
def _rules(
    table: pd.DataFrame, *_: str, min_confidence: float | None = None, limit: int = LIMIT
) -> dict[str, Guide]:
    rules, guides = in_turn(table.head(limit)), {}
    slots = count_slots(rules)
    for slot in slots.values():
        hint = tr("Tick the baskets that hold all of these items, with or without others.")
        guides[slot.key] = Guide(hint, SHARE(slot.value / rules[0].n))
    for i, r in enumerate(rules):
        both = ref(slots[frozenset(r.antecedent + r.consequent)].key)
        right = slots.get(frozenset(r.consequent))
        guides[f"confidence.{i}"] = Guide(
            tr("Divide the count of the whole itemset by that of the left side."),
            REVERSED.by(f"{both} / {ref(right.key) if right else r.count_y}"),
            IS_SUPPORT.by(f"{both} / {r.n}"),
            INVERTED.by(f"1 / {ref('self')}"),
            IS_LIFT(r.lift),
            FAILING.by(f"1 - {ref('self')}"),
        )
    if not rules or min_confidence is None:
        return guides
    lefts = [r.antecedent for r in rules]
    tests = {sign: confident(rules, min_confidence, sign) for sign in (">=", ">", "<", "==")}
    kept = {sign: where(dict(zip(lefts, tests[sign], strict=True))) for sign in tests}
    reach = list(zip(rules, tests[">="], strict=True))
    hint = tr("Keep each rule whose confidence reaches the threshold.")
    guides["kept"] = Guide(
        hint,
        STRICT.by(kept[">"]),
        REVERSED.by(where({r.consequent: test for r, test in reach})),
        BELOW.by(kept["<"]),
        ON.by(kept["=="]),
        SOME_CUTS.by(where({r.antecedent: test for r, test in reach if len(r.consequent) == 1})),
        SOME_CUTS.by(where({r.antecedent: test for r, test in reach if len(r.antecedent) == 1})),
        ALL_RULES(family(lefts)),
    )
    guides["number"] = Guide(
        hint, STRICT.by(" + ".join(f"({test})" for test in tests[">"])), ALL_RULES(len(rules))
    )
    return guides


@guides_of.register
def _possible(rules: PossibleRules) -> dict[str, Guide]:
    d, ways = int(rules.items), ref("ways")
    empty = [
        EMPTY_SIDE(n) for n in (2**d, 2**d - 1, 2 ** (d + 1), 2 ** (d + 1) + 1, 2 ** (d + 1) - 2)
    ]
    return {
        "ways": Guide(tr("Each item is placed whatever the others do."), TWO_PLACES(2**d)),
        "empty": Guide(tr("With one side empty, an item has only two places left."), *empty),
        "rules": Guide(
            tr("Take away the ways that give no rule."), EMPTY_SIDE.by(ways), TWO_PLACES(2**d - 2)
        ),
    }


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
    counts = [ANY_ITEM(any_item), WHOLE(r.count_xy), SHARE(r.count_x / r.n)]
    supports = [IS_CONFIDENCE(r.confidence), ONE_SIDE(r.count_x / r.n), IS_COUNT(r.count_xy)]
    confidences = [IS_SUPPORT(r.support), REVERSED(r.count_xy / r.count_y)]
    guides = guides_of(r)
    for key, wanted in [("x", items[:2]), ("xy", items)]:
        slips = [
            EXACT(baskets.count(frozenset(wanted))),
            ANY_ITEM(sum(not basket.isdisjoint(wanted) for basket in baskets)),
        ]
        right = r.count_x if key == "x" else r.count_xy
        slips += [m for m in guides[key].mistakes if m.value != right]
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
        STOPPED(r.confidence),
        WRONG_SUPPORT(r.confidence * r.n / r.count_x),
        INVERTED(1 / r.lift),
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
        either(effect, "more" if r.lift > 1 else "less", ["more", "less"], EFFECT, key="effect"),
        hints=[
            tr("Add up the row of {x} and the column of {y}.", **names),
            tr("Lift is the rule's confidence divided by the support of its right side."),
        ],
        solution=explain(r, "confidence", "lift"),
        guides=guides_of(r),
        apart=[LACKING],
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
    mistakes = [STRICT(strict), REVERSED(family(whole - x for x in kept))]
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
