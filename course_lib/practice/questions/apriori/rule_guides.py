"""What a marker knows of the steps of an association rule: hints, and known mistakes."""

import pandas as pd

from course_lib.association import PossibleRules, Rule
from course_lib.explanations.association_rules import confident, count_slots, in_turn
from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.itemsets import family
from course_lib.language import N_, tr
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import known
from course_lib.practice.questions.apriori.guides import (
    ANY_ITEM,
    BELOW,
    ON,
    SHARE,
    STRICT,
)
from course_lib.working.slots import ref, where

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
        SELF,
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
            INVERTED.by(f"1 / {SELF}"),
            IS_LIFT(r.lift),
            FAILING.by(f"1 - {SELF}"),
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
