"""How the parts of a tree are written, in workings and pictures alike."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from course_lib.trees import Node, Split, Tree
from course_lib.trees.measures import TINY
from course_lib.trees.pruning import tree_of
from course_lib.working.numbers import decimal, in_full, plain
from course_lib.working.phrases import MOST, listed

MEASURES = {"gini": "Gini", "entropy": "entropy", "error": "error"}
GAINS = {
    "gini": "Gini gain",
    "entropy": "information gain",
    "error": "gain",
    "gain_ratio": "gain ratio",
}


def membership(name: Hashable, values: Sequence[Any]) -> str:
    """The condition that an attribute has one of these values.

    >>> membership("sky", ["sun"]), membership("sky", ["rain", "snow"])
    ('sky = sun', 'sky in {rain, snow}')
    """
    shown = listed(values)
    return f"{plain(name)} = {shown}" if len(values) == 1 else f"{plain(name)} in {{{shown}}}"


def branch_label(node: Node) -> str:
    """What is written on the branch that leads to a node: "sunny", or "≤ 75"."""
    parent = node.parent
    if parent is None or parent.threshold is None or not parent.attribute.numeric:
        return listed(node.values)
    return f"{'≤>'[node.branch]} {in_full(parent.threshold)}"


def condition(node: Node) -> str:
    """The last answer on the way to a node: "outlook = sunny", or "humidity ≤ 75"."""
    if node.parent is None or node.parent.attribute.name == "":
        return branch_label(node)
    name = node.parent.attribute.name
    return membership(name, node.values) if node.values else f"{plain(name)} {branch_label(node)}"


def path_text(node: Node, most: int = MOST) -> str:
    """The conditions on the way to a node, the last ones only if it lies deep; or "the root"."""
    conditions: list[str] = []
    while node.parent and len(conditions) < most:
        conditions.insert(0, condition(node))
        node = node.parent
    return ", ".join(["…"] * bool(node.parent) + conditions) or "the root"


def counts_text(node: Node) -> str:
    """The class counts on one line: "no: 3, yes: 2"."""
    return ", ".join(count_labels(node))


def count_labels(node: Node, most: int = MOST) -> list[str]:
    """Each class with its count. Of many classes, only the heaviest are named."""
    counts = node.counts
    shown = sorted(sorted(range(len(counts)), key=lambda c: -counts[c])[:most])
    shown = [c for c in shown if counts[c] or len(counts) == 2]
    parts = [f"{plain(node.tree.classes[c])}: {decimal(counts[c])}" for c in shown]
    if (others := sum(counts) - sum(counts[c] for c in shown)) > TINY:
        parts.append(f"others: {decimal(others)}")
    return parts or ["no records"]


def sides(s: Split, limit: int = MOST) -> list[str]:
    """What is written on the first branches of a split."""
    if s.threshold is None:
        return [listed(group) for group in s.groups[:limit]]
    signs = "≤>" if s.values[0] <= s.threshold else ">"
    return [f"{sign} {in_full(s.threshold)}" for sign in signs[: len(s.counts)]][:limit]


def split_text(s: Split) -> str:
    """The attribute of a split; and its first branch, unless each value has its own."""
    if s.threshold is not None:
        return f"{plain(s.attribute.name)} ≤ {in_full(s.threshold)}"
    grouped = len(s.counts) < len(s.values)
    return membership(s.attribute.name, s.groups[0]) if grouped else plain(s.attribute.name)


def named_trees(models: Mapping[Any, Any]) -> dict[str, Tree]:
    """The trees of a student's dict of trees or fitted models, by their written names."""
    if not isinstance(models, Mapping) or not models:
        raise ValueError("Pass a dict of named trees, as in {'large': one, 'small': other}.")
    return {plain(name): tree_of(model) for name, model in models.items()}
