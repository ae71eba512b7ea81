"""The working of association rules: one rule, a table of them, and how many there can be."""

from collections.abc import Iterable

import pandas as pd

from course_lib import inputs
from course_lib.association import PossibleRules, Rule
from course_lib.association.checks import ROUNDING, in_order
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.explanations.itemsets import set_slot, sigma
from course_lib.language import V_, tr, tr_n, word
from course_lib.working import Conclusion, Equation, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import decimal, fraction, grouped, itemset
from course_lib.working.slots import choose, quoted, ref, where

MEASURES = V_("support"), V_("confidence"), V_("lift")
EFFECTS = V_("more"), V_("less"), V_("equally")  # likely
_COLUMNS = ["antecedent", "consequent", *MEASURES]


def arrow(antecedent: Iterable[object], consequent: Iterable[object]) -> str:
    """A rule as it is written."""
    return f"{itemset(antecedent)} → {itemset(consequent)}"


@explains
def _rule(rule: Rule, *measures: str) -> Working:
    wanted = [inputs.one_of("measure", name, MEASURES) for name in measures or MEASURES]
    x, y = ref("x", rule.count_x), ref("y", rule.count_y)
    both, n = ref("xy", rule.count_xy), ref("n", rule.n)
    sure = ref("confidence", rule.confidence) if "confidence" in wanted else f"({both} / {x})"
    formulas = {
        "support": ("sigma(XY) / N", f"{both} / {n}"),
        "confidence": ("sigma(XY) / sigma(X)", f"{both} / {x}"),
        "lift": ("confidence / (sigma(Y) / N)", f"{sure} / ({y} / {n})"),
    }
    steps = _counts(rule, "lift" in wanted)
    for name in (name for name in MEASURES if name in wanted):
        if not pd.isna(value := getattr(rule, name)):
            steps.append(Equation(word(name), *formulas[name], value, key=name))
        elif name == "confidence":
            steps.append(Sentence(tr("No basket holds X: the confidence is undefined.")))
        else:
            steps.append(Sentence(tr("X or Y is in no basket: the lift is undefined.")))
    return Working([*steps, *_meaning(rule, "lift" in wanted)])


def _counts(rule: Rule, with_y: bool) -> list[Step]:
    name, both = arrow(rule.antecedent, rule.consequent), rule.count_xy
    counts = {"x": ("σ(X)", rule.count_x), "y": ("σ(Y)", rule.count_y)}
    counts |= {"xy": ("σ(XY)", both), "n": ("N", rule.n)}
    if not with_y:
        del counts["y"]
    if not rule.from_table:
        slots = [Slot(key, n, label=label) for key, (label, n) in counts.items()]
        return [
            Sentence(tr("For X → Y = {rule}, count the baskets.", rule=name)),
            Table([slot.label for slot in slots], [slots]),
        ]
    only_x, only_y = rule.count_x - both, rule.count_y - both
    sums = {"x": f"{both} + {only_x}", "y": f"{both} + {only_y}", "xy": ""}
    sums["n"] = f"{both} + {only_x} + {only_y} + {rule.n - both - only_x - only_y}"
    return [
        Sentence(tr("For X → Y = {rule}, add up the cells of the table.", rule=name)),
        *(Equation(label, "", sums[key], n, key=key) for key, (label, n) in counts.items()),
    ]


def _meaning(rule: Rule, with_lift: bool) -> list[Step]:
    if not rule.count_x:
        return []
    meaning = tr_n(
        "Y is in {both} of the {n} basket with X, and in {y} of the {total} overall.",
        "Y is in {both} of the {n} baskets with X, and in {y} of the {total} overall.",
        rule.count_x,
        both=rule.count_xy,
        y=rule.count_y,
        total=rule.n,
    )
    if not (rule.count_y and with_lift):
        return [Conclusion(meaning)]
    effect = "more" if rule.lift > 1 else "less" if rule.lift < 1 else "equally"
    verdicts = {
        "more": tr("X makes Y more likely."),
        "less": tr("X makes Y less likely."),
        "equally": tr("X makes Y neither more nor less likely."),
    }
    lift = ref("lift")
    how = f"{quoted('more')} if {lift} > 1 else {choose(f'{lift} < 1', 'less', 'equally')}"
    ask = tr("With X, is Y more, less or equally likely?")
    slot = Slot("effect", effect, how, ask, {name: word(name) for name in EFFECTS})
    return [Conclusion(f"{meaning} {verdicts[effect]}", slot)]


@explains
def _rules(
    rules: pd.DataFrame, *measures: str, min_confidence: float | None = None, limit: int = LIMIT
) -> Working:
    """A table from `Run.rules`, or any of its rows. `min_confidence` marks those that reach it.

    With "confidence", each confidence is worked out from the counts.
    """
    if "baskets" not in rules.attrs or not set(_COLUMNS) <= set(rules.columns):
        refusal = tr("explain needs a whole result. The only table that it takes is found.rules().")
        raise ValueError(refusal)
    n, least = rules.attrs["baskets"], rules.attrs["min_confidence"]
    if min_confidence is not None:
        least = max(least, inputs.number("min_confidence", min_confidence, 0, 1))
    if rules.empty:
        advice = tr(
            "There is no rule here. Try a lower confidence or support, and check the spelling of "
            "any item that you chose the rules by."
        )
        return Working([Conclusion(advice)])
    reach = rules["confidence"].to_numpy() >= least * (1 - ROUNDING)
    total = Conclusion(_total(int(reach.sum()), least))
    if [inputs.one_of("measure", name, ["confidence"]) for name in measures]:
        steps = _confidences(rules.head(limit))
        if len(rules) <= limit and min_confidence is not None:
            steps.append(_kept(rules, rules[reach], least))
        return Working([*steps, *left_out(len(rules), limit), total])
    table = rule_table(rules.head(limit))
    marked = () if min_confidence is None else reach[:limit].nonzero()[0]
    method = tr(
        "For a rule X → Y among N = {n} baskets, support = σ(XY)/N, confidence = σ(XY)/σ(X), "
        "and lift is the confidence divided by σ(Y)/N.",
        n=n,
    )
    steps = [Sentence(method), Table(table.header, table.rows, marked)]
    return Working([*steps, *left_out(len(rules), limit), total])


def _total(kept: int, least: float) -> str:
    if not least:
        return tr_n("This makes {n} rule.", "This makes {n} rules.", kept, n=grouped(kept))
    return tr_n(
        "This makes {n} rule with a confidence of at least {least}.",
        "This makes {n} rules with a confidence of at least {least}.",
        kept,
        n=grouped(kept),
        least=fraction(least),
    )


def counted_rules(rules: pd.DataFrame) -> list[Rule]:
    """Rules from `Run.rules`, with the counts behind their measures."""
    n, found = rules.attrs["baskets"], []
    for x, y, support, confidence, lift in rules[_COLUMNS].itertuples(index=False):
        counts = round(support * n / confidence), round(confidence * n / lift), round(support * n)
        found.append(Rule(in_order(x), in_order(y), *counts, n))
    return found


def rule_table(rules: pd.DataFrame) -> Table:
    """Rules from `Run.rules`, with their support and confidence as fractions."""
    rows = []
    for r in counted_rules(rules):
        sign = "=" if 1000 * r.count_xy % r.count_x == 0 else "≈"
        confidence = f"{r.count_xy}/{r.count_x} {sign} {decimal(r.confidence)}"
        rows.append([arrow(r.antecedent, r.consequent), f"{r.count_xy}/{r.n}", confidence, r.lift])
    return Table([tr("rule"), *map(word, MEASURES)], rows)


def in_turn(rules: pd.DataFrame) -> list[Rule]:
    """The rules as they are listed by hand, an order that says nothing of their confidence."""

    def turn(r: Rule) -> tuple:
        whole = r.antecedent + r.consequent
        return len(whole), itemset(whole), len(r.consequent), itemset(r.antecedent)

    return sorted(counted_rules(rules), key=turn)


def count_slots(rules: list[Rule]) -> dict[frozenset, Slot]:
    """A blank for each support count that the rules' confidences need."""
    counts = {frozenset(r.antecedent + r.consequent): r.count_xy for r in rules}
    counts |= {frozenset(r.antecedent): r.count_x for r in rules}
    return {s: Slot(f"sigma.{i}", n, label=sigma(s)) for i, (s, n) in enumerate(counts.items())}


def _confidences(table: pd.DataFrame) -> list[Step]:
    rules = in_turn(table)
    slots = count_slots(rules)
    steps: list[Step] = [
        Sentence(tr("The confidence of X → Y is σ(XY)/σ(X). These are the counts that it needs.")),
        Table([tr("itemset"), "σ"], [[itemset(s), slot] for s, slot in slots.items()]),
    ]
    for i, r in enumerate(rules):
        top, bottom = slots[frozenset(r.antecedent + r.consequent)], slots[frozenset(r.antecedent)]
        name = tr("confidence of {rule}", rule=arrow(r.antecedent, r.consequent))
        ratio = f"{ref(top.key, top.value)} / {ref(bottom.key, bottom.value)}"
        steps.append(Equation(name, "", ratio, r.confidence, key=f"confidence.{i}"))
    return steps


def confident(rules: list[Rule], least: float, sign: str = ">=") -> list[str]:
    """For each rule, the condition that the student's confidence reaches the threshold.

    Both are taken to three decimals, as on paper, unless that would change the right answer.
    """
    close = any(ROUNDING < abs(r.confidence - least) < 1e-3 for r in rules)
    digits = 9 if close else 3
    bar = f"round({float(least)!r}, {digits})"
    return [f"round({ref(f'confidence.{i}')}, {digits}) {sign} {bar}" for i in range(len(rules))]


def _kept(table: pd.DataFrame, kept: pd.DataFrame, least: float) -> Sentence:
    """The rules that are kept. Those of a single itemset are told apart by their left sides."""
    rules, chosen = in_turn(table), in_turn(kept)
    tests = confident(rules, least)
    names = [arrow(r.antecedent, r.consequent) for r in chosen]
    text = tr("Kept: {rules}.", rules=", ".join(names)) if names else tr("No rule is kept.")
    wholes = {in_order(r.antecedent + r.consequent) for r in rules}
    if len(wholes) > 1:
        total = " + ".join(f"(1 if {test} else 0)" for test in tests)
        return Sentence(text, Slot("number", len(chosen), total, tr("How many rules are kept?")))
    rule = where({r.antecedent: test for r, test in zip(rules, tests, strict=True)})
    ask = tr("What are the left sides of the rules that are kept?")
    return Sentence(text, set_slot("kept", [r.antecedent for r in chosen], rule, ask, *wholes))


@explains
def _possible(rules: PossibleRules) -> Working:
    d = int(rules.items)
    ways, empty = 3**d, 2 * 2**d - 1
    rest = f"{ref('ways', ways)} - {ref('empty', empty)}"
    return Working(
        [
            Sentence(tr("Each of the d = {d} items goes left, goes right, or is left out.", d=d)),
            Equation(tr("ways to place the items"), "3**d", f"3**{d}", ways, key="ways"),
            Sentence(
                tr("Either side may be empty. The one way with both empty must count only once.")
            ),
            Equation(
                tr("ways with an empty side"), "2 * 2**d - 1", f"2 * 2**{d} - 1", empty, "empty"
            ),
            Equation(tr("rules"), "3**d - 2**(d + 1) + 1", rest, rules.count, key="rules"),
        ]
    )
