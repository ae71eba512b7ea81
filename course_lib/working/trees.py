"""How the parts of a tree are written, in workings and pictures alike."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from decimal import ROUND_CEILING, ROUND_HALF_UP, Context, Decimal
from itertools import product
from typing import Any

import pandas as pd

from course_lib.attributes import Attribute
from course_lib.language import N_, V_, tr
from course_lib.trees import Condition, Node, Rule, Split, Tree, tree_of
from course_lib.trees.measures import TINY
from course_lib.working.numbers import decimal, in_full, plain
from course_lib.working.phrases import MOST, listed

MEASURES = {"gini": V_("Gini"), "entropy": V_("entropy"), "error": V_("error")}
WEIGHTED = {
    "gini": N_("weighted Gini"),
    "entropy": N_("weighted entropy"),
    "error": N_("weighted error"),
}
_IN_DAYS = ("date", "duration")
_SHORT = 10  # a threshold of this many digits is never rounded


def number_text(attribute: Attribute, number: float) -> str:
    """A value of a numeric attribute. Dates and durations, which are held in days, get their form.

    >>> number_text(Attribute("born", unit="date"), 19731.5)
    '2024-01-09 12:00'
    """
    if attribute.unit not in _IN_DAYS:
        return in_full(number)
    days, seconds = divmod(round(abs(number) * 86400), 86400)
    clock = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    if attribute.unit == "date":
        moment = pd.Timestamp(round(number * 86400), unit="s").isoformat(" ")
        return moment.removesuffix(" 00:00:00").removesuffix(":00")
    length = tr("{days} d {clock}", days=days, clock=clock) if days else clock
    return f"-{length}" if number < 0 else length


def threshold_text(attribute: Attribute, threshold: float, values: Iterable[float]) -> str:
    """A threshold. A long one keeps six digits, or enough to divide these values as it does.

    >>> threshold_text(Attribute("x"), 0.123456789012345, [0.1, 0.2])
    '0.123457'
    """
    exact = Decimal(repr(float(threshold))).normalize()
    if attribute.unit not in _IN_DAYS and len(exact.as_tuple().digits) > _SHORT:
        goes_left = {value: value <= threshold for value in values}
        for digits, rounding in product(range(6, 15), (ROUND_HALF_UP, ROUND_CEILING)):
            short = float(Context(digits, rounding).plus(exact))
            if goes_left and all((value <= short) == left for value, left in goes_left.items()):
                return in_full(short)
    return number_text(attribute, threshold)


def membership(name: Hashable, values: Sequence[Any]) -> str:
    """The condition that an attribute has one of these values.

    >>> membership("sky", ["sun"]), membership("sky", ["rain", "snow"])
    ('sky = sun', 'sky in {rain, snow}')
    """
    if len(values) == 1:
        return f"{plain(name)} = {listed(values)}"
    return tr("{attribute} in {values}", attribute=plain(name), values=f"{{{listed(values)}}}")


def _cut(node: Node, *values: float) -> str:
    """The threshold of a numeric test."""
    assert node.threshold is not None
    return threshold_text(node.attribute, node.threshold, [*node.neighbours, *values])


def branch_label(node: Node, *values: float) -> str:
    """What is written on the branch that leads to a node: "sunny", or "≤ 75".

    Rounding the threshold moves none of `values` to its other side.
    """
    parent = node.parent
    if parent is None or parent.threshold is None or not parent.attribute.numeric:
        return listed(node.values)
    return f"{'≤>'[node.branch]} {_cut(parent, *values)}"


def condition(node: Node, *values: float) -> str:
    """The last answer on the way to a node: "outlook = sunny", or "humidity ≤ 75"."""
    if node.parent is None or node.parent.attribute.name == "":
        return branch_label(node)
    name = node.parent.attribute.name
    if node.values:
        return membership(name, node.values)
    return f"{plain(name)} {branch_label(node, *values)}"


def path_text(node: Node, most: int = MOST) -> str:
    """The conditions on the way to a node, the last ones only if it lies deep; or "the root"."""
    conditions: list[str] = []
    while node.parent and len(conditions) < most:
        conditions.insert(0, condition(node))
        node = node.parent
    return ", ".join(["…", *conditions] if node.parent else conditions) or tr("the root")


def rule_text(rule: Rule, joint: str = N_("AND")) -> str:
    """A rule on one line: "IF outlook = sunny AND humidity = high THEN no"."""
    if not rule.conditions:
        return tr("ALWAYS {label}", label=plain(rule.label))
    tests, node = {}, rule.leaf
    while node.parent:
        node = node.parent
        tests[node.attribute.name, node.threshold] = node
    conditions = f" {tr(joint)} ".join(_condition_text(c, tests) for c in rule.conditions)
    return tr("IF {conditions} THEN {label}", conditions=conditions, label=plain(rule.label))


def _condition_text(c: Condition, tests: Mapping[Any, Node]) -> str:
    name = c.attribute.name
    if not c.attribute.numeric:
        return listed(c.values) if name == "" else membership(name, c.values)
    if c.above is None:
        return f"{plain(name)} ≤ {_cut(tests[name, c.up_to])}"
    if c.up_to is None:
        return f"{plain(name)} > {_cut(tests[name, c.above])}"
    return f"{_cut(tests[name, c.above])} < {plain(name)} ≤ {_cut(tests[name, c.up_to])}"


def counts_text(node: Node) -> str:
    """The class counts on one line: "no: 3, yes: 2"."""
    return ", ".join(count_labels(node))


def count_label(label: Any, count: float) -> str:
    """A class and its count."""
    return tr("{label}: {count}", label=label, count=decimal(count))


def count_labels(node: Node, most: int = MOST) -> list[str]:
    """Each class with its count. Of many classes, only the heaviest are named."""
    counts = node.counts
    shown = sorted(sorted(range(len(counts)), key=lambda c: -counts[c])[:most])
    shown = [c for c in shown if counts[c] or len(counts) == 2]
    parts = [count_label(plain(node.tree.classes[c]), counts[c]) for c in shown]
    if (others := sum(counts) - sum(counts[c] for c in shown)) > TINY:
        parts.append(count_label(tr("others"), others))
    return parts or [tr("no records")]


def cut_text(s: Split) -> str:
    """The threshold of a split on a number."""
    assert s.threshold is not None
    return threshold_text(s.attribute, s.threshold, s.values)


def sides(s: Split, limit: int = MOST) -> list[str]:
    """What is written on the first branches of a split."""
    if s.threshold is None:
        return [listed(group) for group in s.groups[:limit]]
    signs = "≤>" if s.values[0] <= s.threshold else ">"
    return [f"{sign} {cut_text(s)}" for sign in signs[: len(s.counts)]][:limit]


def split_text(s: Split) -> str:
    """The attribute of a split; and its first branch, unless each value has its own."""
    if s.threshold is not None:
        return f"{plain(s.attribute.name)} ≤ {cut_text(s)}"
    grouped = len(s.counts) < len(s.values)
    return membership(s.attribute.name, s.groups[0]) if grouped else plain(s.attribute.name)


def named_trees(models: Mapping[Any, Any]) -> dict[str, Tree]:
    """The trees of a student's dict of trees or fitted models, by their written names."""
    if not isinstance(models, Mapping) or not models:
        example = "{'large': one, 'small': other}"
        raise ValueError(tr("Pass a dict of named trees, as in {example}.", example=example))
    return {plain(name): tree_of(model) for name, model in models.items()}
