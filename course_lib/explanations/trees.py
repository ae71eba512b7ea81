"""The working of a tree: the reason for each of its tests and leaves."""

import math
from itertools import islice
from typing import Any

from course_lib.explanations.dispatch import LIMIT, explain, explains, left_out
from course_lib.explanations.paths import path_working
from course_lib.explanations.splits import choice_text
from course_lib.trees import Node, Tree
from course_lib.trees.c45 import C45Settings as C45Rules
from course_lib.trees.measures import TINY
from course_lib.trees.models import TreeClassifier
from course_lib.trees.settings import Settings as Rules
from course_lib.trees.tree import Rival
from course_lib.working import Conclusion, Heading, Listing, Sentence, Step, Table, Working
from course_lib.working.numbers import decimal, in_full, plain
from course_lib.working.phrases import counted, listed
from course_lib.working.trees import (
    GAINS,
    condition,
    counts_text,
    path_text,
)

_LINES = 3  # of a printed tree, for each unit of the limit
_C45 = (
    "C4.5 first takes log2(thresholds tried) / records off the gain of a threshold. It then rules "
    "out the tests whose gain is nil or below average, and picks the largest gain ratio. The "
    "winning threshold is lowered to a value that occurs in the data."
)


@explains
def _model(model: TreeClassifier, row: Any = None, *, limit: int = LIMIT) -> Working:
    model.check_fitted()
    if row is not None or model.tree_ is model.grown_:
        return _tree(model.tree_, row, limit=limit)
    grown = _growth(model.grown_, "The tree before pruning", limit)
    return Working([*grown, Heading("Pruning"), *explain(model.pruning_, limit=limit)])


@explains
def _tree(tree: Tree, row: Any = None, *, limit: int = LIMIT) -> Working:
    if row is not None:
        return path_working(tree, row, limit)
    summary = (
        f"The tree has {counted(tree.n_leaves, 'leaf', 'leaves')} and depth {tree.depth}. It makes "
        f"{counted(round(tree.errors, 9), 'error')} on its "
        f"{counted(tree.root.size, 'training record')}."
    )
    return Working([*_growth(tree, "The tree", limit), Conclusion(summary)])


def _growth(tree: Tree, title: str, limit: int) -> list[Step]:
    steps = [Heading(title), *printed(tree, limit)]
    if isinstance(tree.rules, C45Rules):
        steps.append(Sentence(_C45))
    if tree.rules:
        for node in top_nodes(tree, limit):
            steps += node_steps(node, tree.rules, limit)
        steps += left_out(tree.n_nodes, limit)
    return steps


def printed(tree: Tree, limit: int) -> list[Step]:
    """The tree as text: a line for each of its first branches."""
    lines = []
    for node in islice(tree.root.nodes(), int(not tree.root.is_leaf), _LINES * limit + 1):
        indent = "|   " * min(node.depth - 1, 20) + (f"({node.depth}) " if node.depth > 21 else "")
        answer = f" → {plain(node.label)} ({counts_text(node)})" if node.is_leaf else ""
        lines.append(f"{indent}{condition(node) or 'every record'}{answer}")
    cut = left_out(tree.n_nodes - 1, len(lines), "lines", 1 / _LINES)
    return [Listing("\n".join(lines)), *cut]


def top_nodes(tree: Tree, limit: int) -> list[Node]:
    """The first nodes in the order of growth: a level at a time."""
    nodes = [tree.root]
    for node in nodes:
        if len(nodes) < limit:
            nodes += node.children
    return nodes[:limit]


def node_steps(node: Node, rules: Rules, limit: int = LIMIT) -> list[Step]:
    """Why a node has its test, or is a leaf."""
    heading = Heading(f"At {path_text(node)} ({counts_text(node)})")
    if node.is_leaf:
        return [heading, Sentence(f"{_stop(node, rules)} {_prediction(node)}")]
    if not node.rivals():
        test = f"The test is on {plain(node.attribute.name)}. Its rivals' scores were not kept."
        return [heading, Sentence(test)]
    return [heading, *_contest(node, rules, limit)]


def _stop(node: Node, rules: Rules) -> str:
    if not node.size:
        return "No training record comes here, so this is a leaf."
    if node.errors <= TINY:
        return "The node is pure, so it is a leaf."
    if node.depth == rules.max_depth:
        return f"The node is at the depth limit, {node.depth}, so it is a leaf."
    if node.size < 2 * rules.min_leaf - TINY:
        each = counted(rules.min_leaf, "record")
        return f"The node is too small for two branches of {each}, so it is a leaf."
    if not (rivals := node.rivals()):
        return "No test was of use here, or its branches were cut off, so this is a leaf."
    if any(rival.score > -math.inf for rival in rivals):
        return "The node was split, but its branches did not help enough and were cut off."
    if any(rival.gain > -math.inf for rival in rivals):
        return "Every test is ruled out by its gain, so the node is a leaf."
    if rules.min_leaf > 1:
        return f"No test gives two branches of {rules.min_leaf} records, so the node is a leaf."
    return "No attribute tells these records apart, so the node is a leaf."


def _prediction(node: Node) -> str:
    """What a leaf predicts, and why."""
    label, counts = plain(node.label), zip(node.tree.classes, node.counts, strict=True)
    if not node.size:
        return f"It predicts its parent's majority, {label}."
    tied = [c for c, count in counts if count >= node.size - node.errors - TINY]
    if len(tied) > 1:
        return f"The majority is a tie: {listed(tied)}. It predicts the first, {label}."
    return f"It predicts its majority, {label}." if node.errors > TINY else f"It predicts {label}."


def _contest(node: Node, rules: Rules, limit: int) -> list[Step]:
    able = [rival for rival in node.rivals() if rival.gain > -math.inf]
    unable = [rival.attribute.name for rival in node.rivals() if rival.gain == -math.inf]
    winner = next(rival for rival in able if rival.attribute == node.attribute)
    tied = [r for r in able if r is not winner and abs(r.score - winner.score) <= rules.margin]
    best = sorted(able, key=lambda rival: (rival is not winner, -rival.score))[:limit]
    shown = [rival for rival in able if rival in best]

    corrected = any(rival.cuts > 1 for rival in shown)
    rows = [_figures(rival, node.size, rules, corrected) for rival in shown]
    marked = [i for i, rival in enumerate(shown) if rival is winner or rival in tied]
    notes = left_out(len(able), limit)
    if unable:
        notes.append(Sentence(f"No split is possible here on {listed(unable)}."))
    names = [rival.attribute.name for rival in (winner, *tied)]
    choice = choice_text(names, GAINS[rules.criterion], _clean(winner.score))
    if not _clean(winner.score):
        choice += " It gains nothing by itself, but the tests below it may."
    if rules.binary or node.threshold is not None:
        choice += f" The test is {condition(node.children[0])}."
    return [Table.of_dicts(rows, marked), *notes, Sentence(choice)]


def _figures(rival: Rival, size: float, rules: Rules, corrected: bool) -> dict[str, Any]:
    test, values = plain(rival.attribute.name), rival.attribute.values
    if not math.isnan(rival.threshold):
        cut = plain(values[int(rival.threshold)]) if values else in_full(rival.threshold)
        test += f" ≤ {cut}"
    row: dict[str, Any] = {"best test": test, "gain": _clean(rival.gain)}
    if corrected:
        row["corrected gain"] = round(rival.gain - math.log2(max(rival.cuts, 1)) / size, 12)
    if rules.criterion == "gain_ratio":
        row["split information"] = rival.split_info
        row["gain ratio"] = decimal(_clean(rival.score)) if rival.score > -math.inf else "ruled out"
    return row


def _clean(score: float) -> float:
    """Zero, where a difference of equal impurities left some noise."""
    return score if score > Rules.margin else 0.0
