"""What a marker knows of the steps of an association rule: hints, and known mistakes."""

import pandas as pd

from course_lib.association import PossibleRules, Rule
from course_lib.explanations.association_rules import confident, count_slots, in_turn
from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.itemsets import family
from course_lib.language import tr
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.questions.apriori import mistakes as m
from course_lib.working.slots import ref, where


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
            m.WHOLE(r.count_xy),
            m.ALONE(count - r.count_xy),
            m.OTHER_SIDE(other),
            m.SHARE(count / r.n),
            m.LACKING(r.n - count),
        )
        for key, count, other in [("x", r.count_x, r.count_y), ("y", r.count_y, r.count_x)]
    }
    guides["xy"] = Guide(
        tr("Count the baskets that hold both sides at once."),
        m.ANY_ITEM(union),
        m.ANY_ITEM.by(f"{x} + {y}"),
        m.ONE_SIDE.by(x),
        m.ONE_SIDE.by(y),
        m.SHARE(r.support),
    )
    guides["n"] = Guide(
        tr("N is the number of all the baskets."), m.NOT_ALL(union), m.NOT_ALL.by(f"{x} + {y}")
    )
    guides["support"] = Guide(
        tr("In what share of all the baskets do both sides occur?"),
        m.IS_CONFIDENCE.by(f"{both} / {x}"),
        m.ONE_SIDE.by(f"{x} / {n}"),
        m.IS_COUNT.by(both),
        m.ONE_SIDE.by(f"{y} / {n}"),
        m.IS_CONFIDENCE.by(f"{both} / {y}"),
        m.INVERTED.by(f"1 / {own}"),
    )
    guides["confidence"] = Guide(
        tr("Of the baskets that hold the left side, what share hold the right side too?"),
        m.IS_SUPPORT.by(f"{both} / {n}"),
        m.REVERSED.by(f"{both} / {y}"),
        m.INVERTED.by(f"1 / {own}"),
        m.ONE_SIDE.by(f"{y} / {x}"),
        m.MIXED.by(f"{own} / {n}"),
        m.IS_COUNT.by(both),
        # These three are right by chance on some rules, and that is no reason to draw again.
        *(
            mistake(value)
            for mistake, value in [
                (m.FAILING, 1 - r.confidence),
                (m.IS_LIFT, r.lift),
                (m.ONE_SIDE, r.count_x / r.n),
            ]
            if abs(value - r.confidence) > 0.02
        ),
    )
    guides["lift"] = Guide(
        tr("Compare the confidence with the share of all the baskets that hold the right side."),
        m.STOPPED.by(sure),
        m.WRONG_SUPPORT.by(f"{sure} / ({x} / {n})"),
        m.INVERTED.by(f"1 / {own}"),
        m.MIXED.by(f"{sure} / {y}"),
        m.MIXED.by(f"{sure} / {y} / {n}"),
        m.WRONG_SUPPORT.by(f"{sure} / ({both} / {n})"),
        m.SUPPORT_ON_TOP.by(f"{both} / {y}"),
        m.NOT_A_RATIO.by(f"{sure} * {y} / {n}"),
        m.NOT_A_RATIO.by(f"{sure} - {y} / {n}"),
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
        guides[slot.key] = Guide(hint, m.SHARE(slot.value / rules[0].n))
    for i, r in enumerate(rules):
        both = ref(slots[frozenset(r.antecedent + r.consequent)].key)
        right = slots.get(frozenset(r.consequent))
        guides[f"confidence.{i}"] = Guide(
            tr("Divide the count of the whole itemset by that of the left side."),
            m.REVERSED.by(f"{both} / {ref(right.key) if right else r.count_y}"),
            m.IS_SUPPORT.by(f"{both} / {r.n}"),
            m.INVERTED.by(f"1 / {SELF}"),
            m.IS_LIFT(r.lift),
            m.FAILING.by(f"1 - {SELF}"),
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
        m.STRICT.by(kept[">"]),
        m.REVERSED.by(where({r.consequent: test for r, test in reach})),
        m.BELOW.by(kept["<"]),
        m.ON.by(kept["=="]),
        m.SOME_CUTS.by(where({r.antecedent: test for r, test in reach if len(r.consequent) == 1})),
        m.SOME_CUTS.by(where({r.antecedent: test for r, test in reach if len(r.antecedent) == 1})),
        m.ALL_RULES(family(lefts)),
    )
    guides["number"] = Guide(
        hint, m.STRICT.by(" + ".join(f"({test})" for test in tests[">"])), m.ALL_RULES(len(rules))
    )
    return guides


@guides_of.register
def _possible(rules: PossibleRules) -> dict[str, Guide]:
    d, ways = int(rules.items), ref("ways")
    empty = [
        m.EMPTY_SIDE(n) for n in (2**d, 2**d - 1, 2 ** (d + 1), 2 ** (d + 1) + 1, 2 ** (d + 1) - 2)
    ]
    return {
        "ways": Guide(tr("Each item is placed whatever the others do."), m.TWO_PLACES(2**d)),
        "empty": Guide(tr("With one side empty, an item has only two places left."), *empty),
        "rules": Guide(
            tr("Take away the ways that give no rule."),
            m.EMPTY_SIDE.by(ways),
            m.TWO_PLACES(2**d - 2),
        ),
    }
