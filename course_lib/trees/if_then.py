"""A tree as rules: one for each leaf, from the answers on the way to it."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from course_lib.attributes import Attribute
from course_lib.trees.pruning import tree_of
from course_lib.trees.tree import Node


class Condition(NamedTuple):
    """The attribute has one of the `values` or, for a number, `above` < it ≤ `up_to`."""

    attribute: Attribute
    values: tuple[Hashable, ...] = ()
    above: float | None = None
    up_to: float | None = None


class Rule(NamedTuple):
    """If all the conditions hold, then the class is `label`. The `leaf` has the class counts."""

    conditions: tuple[Condition, ...]
    label: Hashable
    leaf: Node


def as_rules(model: Any) -> list[Rule]:
    """The rules of a tree, from left to right. Tests on the same attribute make one condition.

    >>> from course_lib import datasets, trees
    >>> loan = datasets.load("loan")
    >>> rule = as_rules(trees.CART().fit(loan[["annual_income"]], loan["defaulted"]))[1]
    >>> [(c.above, c.up_to) for c in rule.conditions], rule.label
    ([(80000.0, 97500.0)], 'Yes')
    """
    rules, asked = [], dict[int, dict[Any, Condition]]()
    for node in tree_of(model).root.nodes():
        asked[node.index] = _narrowed(asked[node.parent.index], node) if node.parent else {}
        if node.is_leaf:
            rules.append(Rule(tuple(asked[node.index].values()), node.label, node))
    return rules


def _narrowed(conditions: dict[Any, Condition], node: Node) -> dict[Any, Condition]:
    """The conditions that hold at a node, given those that hold at its parent."""
    assert node.parent is not None
    attribute, threshold = node.parent.attribute, node.parent.threshold
    key = attribute.name if attribute.name != "" else ("", node.depth)  # unnamed tests stay apart
    known = conditions.get(key, Condition(attribute, attribute.values or ()))
    if threshold is None or not attribute.numeric:
        allowed = set(node.values)
        known = known._replace(values=tuple(v for v in known.values if v in allowed))
    elif node.branch == 0 and (known.up_to is None or threshold < known.up_to):
        known = known._replace(up_to=threshold)
    elif node.branch == 1 and (known.above is None or threshold > known.above):
        known = known._replace(above=threshold)
    return conditions | {key: known}
