"""How the parts of a tree are written, in workings and pictures alike."""

from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Any

from course_lib.trees import Node, Split, Tree
from course_lib.trees.measures import TINY
from course_lib.working.numbers import decimal, plain
from course_lib.working.steps import Listing, Sentence, Step

MEASURES = {"gini": "Gini", "entropy": "entropy", "error": "error"}
GAINS = {
    "gini": "Gini gain",
    "entropy": "information gain",
    "error": "gain",
    "gain_ratio": "gain ratio",
}
_MOST = 6  # the values, classes or conditions that one phrase lists


def threshold_text(threshold: float) -> str:
    """A threshold with all its digits, so that the printed one routes records as the real one.

    >>> threshold_text(97500.0), threshold_text(0.1 + 0.2)
    ('97500', '0.30000000000000004')
    """
    return repr(float(threshold) + 0.0).removesuffix(".0")


def values_text(values: Sequence[Any], most: int = _MOST) -> str:
    """The first values, and how many more there are."""
    more = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(plain, values[:most])) + more


def membership(name: Hashable, values: Sequence[Any]) -> str:
    """The condition that an attribute has one of these values.

    >>> membership("sky", ["sun"]), membership("sky", ["rain", "snow"])
    ('sky = sun', 'sky in {rain, snow}')
    """
    listed = values_text(values)
    return f"{plain(name)} = {listed}" if len(values) == 1 else f"{plain(name)} in {{{listed}}}"


def branch_label(node: Node) -> str:
    """What is written on the branch that leads to a node: "sunny", or "≤ 75"."""
    parent = node.parent
    if parent is None or parent.threshold is None or not parent.attribute.numeric:
        return values_text(node.values)
    return f"{'≤>'[node.branch]} {threshold_text(parent.threshold)}"


def condition(node: Node) -> str:
    """The last answer on the way to a node: "outlook = sunny", or "humidity ≤ 75"."""
    if node.parent is None or node.parent.attribute.name == "":
        return branch_label(node)
    name = node.parent.attribute.name
    return membership(name, node.values) if node.values else f"{plain(name)} {branch_label(node)}"


def path_text(node: Node) -> str:
    """The conditions on the way to a node, the last ones only if it lies deep; or "the root"."""
    conditions: list[str] = []
    while node.parent and len(conditions) < _MOST:
        conditions.insert(0, condition(node))
        node = node.parent
    return ", ".join(["…"] * bool(node.parent) + conditions) or "the root"


def counts_text(node: Node, most: int = _MOST) -> str:
    """The class counts: "no: 3, yes: 2". Of many classes, only the heaviest are named."""
    counts = node.counts
    shown = sorted(sorted(range(len(counts)), key=lambda c: -counts[c])[:most])
    shown = [c for c in shown if counts[c] or len(counts) == 2]
    parts = [f"{plain(node.tree.classes[c])}: {decimal(counts[c])}" for c in shown]
    if (others := sum(counts) - sum(counts[c] for c in shown)) > TINY:
        parts.append(f"others: {decimal(others)}")
    return ", ".join(parts) or "no records"


def majority_text(node: Node) -> str:
    """What a leaf predicts, and why."""
    label, counts = plain(node.label), zip(node.tree.classes, node.counts, strict=True)
    if not node.size:
        return f"It predicts its parent's majority, {label}."
    tied = [c for c, count in counts if count >= node.size - node.errors - TINY]
    if len(tied) > 1:
        return f"The majority is a tie: {values_text(tied)}. It predicts the first, {label}."
    return f"It predicts its majority, {label}." if node.errors > TINY else f"It predicts {label}."


def sides(s: Split, limit: int = _MOST) -> list[str]:
    """What is written on the first branches of a split."""
    if s.threshold is None:
        return [values_text(group) for group in s.groups[:limit]]
    signs = "≤>" if s.values[0] <= s.threshold else ">"
    return [f"{sign} {threshold_text(s.threshold)}" for sign in signs[: len(s.counts)]][:limit]


def split_text(s: Split) -> str:
    """The attribute of a split; and its first branch, unless each value has its own."""
    if s.threshold is not None:
        return f"{plain(s.attribute.name)} ≤ {threshold_text(s.threshold)}"
    grouped = len(s.counts) < len(s.values)
    return membership(s.attribute.name, s.groups[0]) if grouped else plain(s.attribute.name)


def clipped(text: str, most: int = 26) -> str:
    """The middle goes, since both ends may matter: a count follows its class."""
    return text if len(text) <= most else f"{text[: most - 10]}…{text[-9:]}"


def counted(n: float, noun: str, plural: str = "") -> str:
    """A number and its noun.

    >>> counted(1, "record"), counted(5, "leaf", "leaves")
    ('1 record', '5 leaves')
    """
    return f"{decimal(n)} {noun if n == 1 else plural or noun + 's'}"


def printed(tree: Tree, limit: int = 60) -> list[Step]:
    """The tree as text: a line for each of its first `limit` branches."""
    lines = []
    for node in islice(tree.root.nodes(), int(not tree.root.is_leaf), limit + 1):
        indent = "|   " * min(node.depth - 1, 20) + (f"({node.depth}) " if node.depth > 21 else "")
        answer = f" → {plain(node.label)} ({counts_text(node)})" if node.is_leaf else ""
        lines.append(f"{indent}{condition(node) or 'every record'}{answer}")
    rest = tree.n_nodes - 1 - len(lines)
    note = f"The tree goes on for {counted(rest, 'more line')}. Pass a larger limit= to explain."
    return [Listing("\n".join(lines)), *([Sentence(note)] if rest > 0 else [])]
