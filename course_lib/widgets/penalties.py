"""The explorers of pruning, for chapter 4: what a penalty or a confidence factor decides."""

from collections.abc import Mapping
from statistics import NormalDist
from typing import Any

import pandas as pd

from course_lib import datasets, inputs, plots, trees
from course_lib.explanations.pruning import explain_choice, summary, weighed
from course_lib.plots.complexity import penalty_range
from course_lib.trees import Node, Tree
from course_lib.trees.pruning import tree_of
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Conclusion, Picture, Sentence, Step, Table
from course_lib.working.numbers import decimal
from course_lib.working.trees import named_trees, path_text

_MOST_DECISIONS = 7


def _exam_trees() -> dict[Any, Tree]:
    leaves = pd.DataFrame(datasets.load("exam_trees")).set_index("path")
    return {
        name: trees.from_leaves(rows[["positive", "negative"]].T.to_dict("list"))
        for name, rows in leaves.groupby("tree")
    }


def pruning(model: Any = None, by: str = "penalty") -> Explorer:
    """Move the `"penalty"` for each leaf or the `"confidence"` of the bounds, and see a tree fold.

    A fitted model is taken as it was grown. The default is the exam's T_L.
    """
    model = _exam_trees()["T_L"] if model is None else model
    tree = tree_of(getattr(model, "grown_", model))
    penalised = inputs.one_of("by", by, ["penalty", "confidence"]) == "penalty"
    places = {node.index: node for node in tree.root.nodes()}
    pictures: dict[frozenset[int], Picture] = {}  # most moves cut the same nodes as the last

    def show(**setting: float) -> list[Step]:
        if penalised:
            done = trees.prune_by_penalty(tree, setting[by])
            rule = f"Each leaf costs its errors plus Ω = {setting[by]:.4g}."
        else:
            done = trees.prune_by_bounds(tree, NormalDist().inv_cdf(1 - setting[by]))
            rule = f"These are upper bounds on the error rate, with z = {decimal(done.setting)}."
        decisions = done.decisions
        cut = frozenset(d.node for d in decisions if d.action == "prune")
        if cut not in pictures:
            pictures[cut] = plots.tree(done, size=(5.8, 3.9))
        last = decisions[-_MOST_DECISIONS:]
        rows = [[_place(places[d.node]), *weighed(done, d), d.action] for d in last]
        marked = [i for i, d in enumerate(last) if d.action == "prune"]
        more = " Only the nodes nearest the root are listed." * (len(last) < len(decisions))
        return [
            pictures[cut],
            Conclusion(summary(done)),
            Sentence(rule + more),
            Table(["node", "subtree", "one leaf", "so"], rows, marked),
        ]

    if penalised:
        return Explorer(show, 400, penalty=slider("Penalty for each leaf", 0.5, 0.0, 5.0, 0.1))
    return Explorer(show, 400, confidence=slider("Confidence factor", 0.25, 0.01, 0.5, 0.01))


def _place(node: Node) -> str:
    return path_text(node) if node.depth <= 2 else path_text(node, 1)


def tree_choice(models: Mapping[Any, Any] | None = None) -> Explorer:
    """Move the penalty, and see which of your named trees wins: by default, T_L or T_R."""
    named = named_trees(_exam_trees() if models is None else models)
    most, _ = penalty_range(named)

    def show(penalty: float) -> list[Step]:
        return [plots.penalised_errors(named, at=penalty), *explain_choice(named, penalty)]

    return Explorer(show, penalty=slider("Penalty for each leaf", most / 4, 0.0, most, most / 40))
