"""Explorers for chapter 4."""

from collections.abc import Mapping
from functools import lru_cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib import datasets, inputs, plots, trees
from course_lib.explanations.pruning import explain_choice, summary, weighed
from course_lib.plots.complexity import named_trees, penalty_range
from course_lib.trees import Node, Tree
from course_lib.trees.pruning import tree_of
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Conclusion, Equation, Picture, Sentence, Step, Table
from course_lib.working.numbers import decimal
from course_lib.working.trees import condition, counted, path_text

_DEEPEST, _MOST_DECISIONS = 12, 7


def _exam_trees() -> dict[Any, Tree]:
    leaves = pd.DataFrame(datasets.load("exam_trees")).set_index("path")
    return {
        name: trees.from_leaves(rows[["positive", "negative"]].T.to_dict("list"))
        for name, rows in leaves.groupby("tree")
    }


def _disc() -> pd.DataFrame:
    """Points in a square, of which a disc holds about half."""
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 600))
    return pd.DataFrame({"x": x, "y": y, "class": np.where(x**2 + y**2 < 0.62, "in", "out")})


class _Trial(NamedTuple):
    """A tree grown on noisy records, and the errors it would make if it stopped at each depth."""

    tree: Tree
    labels: np.ndarray
    training: np.ndarray
    test: np.ndarray


def _by_depth(tree: Tree, costs: np.ndarray) -> np.ndarray:
    """The cost of the nodes at each depth, and of the leaves above them."""
    depths, at_leaves = np.full(len(costs), _DEEPEST + 1), tree.tests.branches == 0
    for depth, level in enumerate(tree.levels):
        depths[level] = depth
    limits = np.arange(_DEEPEST + 1)[:, None]
    return ((depths == limits) | (at_leaves & (depths < limits))) @ costs


def overfitting(table: pd.DataFrame | None = None) -> Explorer:
    """Move a tree's depth, and the share of wrong labels, on two numeric columns and a class.

    Half of the records, drawn at random, are kept for testing.
    """
    table = _disc() if table is None else table
    if not isinstance(table, pd.DataFrame) or table.shape[1] != 3 or len(table.dropna()) < 4:
        raise ValueError(
            "widgets.overfitting needs a DataFrame of two numeric columns and then the class, "
            "with at least 4 complete rows, such as table[['length', 'width', 'class']]."
        )
    table, rng = table.dropna().sample(frac=1, random_state=0), np.random.default_rng(1)
    (classes, codes), n = inputs.labels(table.iloc[:, 2], "The last column"), len(table) // 2
    X, X_test = table.iloc[:n, :2], table.iloc[n:, :2]
    luck = rng.permutation(len(table)) / len(table)
    others = (codes + rng.integers(1, max(2, len(classes)), len(table))) % len(classes)

    @lru_cache(maxsize=16)
    def trial(noise: int) -> _Trial:
        y = pd.Categorical.from_codes(np.where(luck < noise / 100, others, codes), classes)
        tree = trees.CART(max_depth=_DEEPEST).fit(X, y[:n]).tree_
        training = trees.prune_by_penalty(tree, 0).costs  # what each node gets wrong as a leaf
        test = trees.prune_by_validation(tree, X_test, y[n:]).costs
        return _Trial(tree, y[:n], _by_depth(tree, training), _by_depth(tree, test))

    def show(depth: int, noise: int) -> list[Step]:
        grown, y, training, test = trial(noise)
        tree = grown.cut(grown.levels[depth]) if depth < grown.depth else grown
        rates = pd.DataFrame({"training": training / n, "test": test / len(X_test)})
        return [
            plots.regions(tree, X, y),
            plots.error_curves(rates.rename_axis("Depth limit"), at=depth, top=0.6),
            Sentence(f"The tree has {counted(tree.n_leaves, 'leaf', 'leaves')}."),
            *(
                Equation(f"{name} error", "errors / N", f"{e[depth]:.0f} / {size}", e[depth] / size)
                for name, e, size in [("training", training, n), ("test", test, len(X_test))]
            ),
            Conclusion(_diagnosis(depth, test)),
        ]

    return Explorer(
        show,
        depth=slider("Depth limit", 2, 0, _DEEPEST),
        noise=slider("Wrong labels (%)", 15, 0, 40, 5),
    )


def _diagnosis(depth: int, test: np.ndarray) -> str:
    best = int(test.argmin())
    if test[depth] == test[best]:
        return "No other depth makes fewer test errors."
    fewer = counted(test[depth] - test[best], "fewer test error")
    if depth < best:
        return f"Underfitting: a deeper tree, of depth {best}, makes {fewer}."
    return f"Overfitting: a shallower tree, of depth {best}, makes {fewer}."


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
    return path_text(node) if node.depth <= 2 else f"…, {condition(node)}"


def tree_choice(models: Mapping[Any, Any] | None = None) -> Explorer:
    """Move the penalty, and see which of your named trees wins: by default, T_L or T_R."""
    named = named_trees(_exam_trees() if models is None else models)
    most, _ = penalty_range(named)

    def show(penalty: float) -> list[Step]:
        return [plots.penalised_errors(named, at=penalty), *explain_choice(named, penalty)]

    return Explorer(show, penalty=slider("Penalty for each leaf", most / 4, 0.0, most, most / 40))
