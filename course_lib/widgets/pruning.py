"""The explorers of chapter 4: what a tree's depth, a penalty or a confidence factor decides."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib import datasets, inputs, plots, targets, trees
from course_lib.explanations.pruning import explain_choice
from course_lib.explanations.pruning.decisions import summary, told_apart
from course_lib.language import tr, tr_in, tr_n, word
from course_lib.plots.pruning import penalty_range
from course_lib.trees import Node, Tree, tree_of
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Conclusion, Equation, Picture, Sentence, Step, Table
from course_lib.working.numbers import brief, decimal, local
from course_lib.working.trees import named_trees, path_text

_DEEPEST, _MOST_DECISIONS = 12, 6


def _disc() -> pd.DataFrame:
    """Points in a square, of which a disc holds about half."""
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 600))
    classes = [tr_in("the disc", "in"), tr_in("the disc", "out")]
    outside = pd.Categorical.from_codes((x**2 + y**2 >= 0.62).astype(int), classes)
    return pd.DataFrame({"x": x, "y": y, "class": outside})


class _Trial(NamedTuple):
    """A tree grown on noisy labels, cut at each depth, and the errors of each cut."""

    by_depth: list[Tree]
    labels: np.ndarray
    training: np.ndarray
    test: np.ndarray


def overfitting(table: pd.DataFrame | None = None) -> Explorer:
    """Move a tree's depth, and the share of wrong labels, on two numeric columns and a class.

    Half of the records, drawn at random, are kept for testing.
    """
    table = _disc() if table is None else table
    if not isinstance(table, pd.DataFrame) or table.shape[1] != 3 or len(table.dropna()) < 4:
        raise ValueError(
            tr(
                "widgets.overfitting needs a DataFrame of two numeric columns and then the class, "
                "with at least 4 complete rows, such as table[['length', 'width', 'class']]."
            )
        )
    table, rng = table.dropna().sample(frac=1, random_state=0), np.random.default_rng(1)
    classes, codes = targets.to_learn(table.iloc[:, 2], repr(table.columns[2]))
    n = len(table) // 2
    X, X_test = table.iloc[:n, :2], table.iloc[n:, :2]
    luck = rng.permutation(len(table)) / len(table)
    others = (codes + rng.integers(1, max(2, len(classes)), len(table))) % len(classes)

    @lru_cache(maxsize=16)
    def trial(noise: int) -> _Trial:
        y = pd.Categorical.from_codes(np.where(luck < noise / 100, others, codes), classes)
        tree = trees.CART(max_depth=_DEEPEST).fit(X, y[:n]).tree_
        cuts = [tree.cut(level) for level in tree.levels[:-1]]
        cuts += [tree] * (_DEEPEST + 1 - len(cuts))
        wrong = trees.prune_by_validation(tree, X_test, y[n:], classes=list(classes)).costs
        training, test = np.transpose([(cut.errors, cut.over_leaves(wrong)[0]) for cut in cuts])
        return _Trial(cuts, y[:n], training, test)

    def show(depth: int, noise: int) -> list[Step]:
        by_depth, y, training, test = trial(noise)
        tree = by_depth[depth]
        errors = {tr("training error"): (training, n), tr("test error"): (test, len(X_test))}
        rates = pd.DataFrame(
            {tr_in("curve", "training"): training / n, tr_in("curve", "test"): test / len(X_test)}
        )
        curves = plots.error_curves(rates.rename_axis(tr("Depth limit")), at=depth, top=0.6)
        return [
            replace(plots.regions(tree, X, y), size=(3.0, 2.3)),
            replace(curves, size=(4.2, 1.8)),
            Sentence(tr_n("The tree has {n} leaf.", "The tree has {n} leaves.", tree.n_leaves)),
            *(
                Equation(name, "errors / N", f"{e[depth]:.0f} / {size}", e[depth] / size)
                for name, (e, size) in errors.items()
            ),
            Conclusion(_diagnosis(depth, training / n, test / len(X_test), n)),
        ]

    return Explorer(
        show,
        depth=slider(tr("Depth limit"), 2, 0, _DEEPEST),
        noise=slider(tr("Wrong labels (%)"), 15, 0, 40, 5),
    )


def _diagnosis(depth: int, training: np.ndarray, test: np.ndarray, n: int) -> str:
    """From the error rates at each depth, on n records each. Chance explains small differences."""
    best, gap = int(test.argmin()), test[depth] - training[depth]
    chance = math.sqrt(test[depth] * (1 - test[depth]) / n)  # the test error's standard deviation
    near_best = test[depth] - test[best] <= chance
    if gap > min(3 * chance, 0.15):
        verdict = tr("Overfitting: the test error lies far above the training error.")
    elif near_best:
        verdict = tr("The test error is close to the training error, or below it.")
    elif depth < best:
        verdict = tr("Underfitting: both errors are high, and a deeper tree lowers both.")
    else:
        verdict = tr("Overfitting begins: the last levels help only on the training records.")
    if near_best:
        return f"{verdict} {tr('No other depth does clearly better on the test records.')}"
    better = tr("The test error is lowest at depth {depth}: {rate}.")
    return f"{verdict} {better.format(depth=best, rate=decimal(test[best]))}"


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
            rule = tr(
                "Each leaf costs its errors plus Ω = {penalty}.", penalty=local(brief(done.setting))
            )
        else:
            done = trees.prune_by_bounds(tree, NormalDist().inv_cdf(1 - setting[by]))
            rule = tr(
                "These are upper bounds on the error rate, with z = {z}.", z=decimal(done.setting)
            )
        decisions = done.decisions
        cut = frozenset(d.node for d in decisions if d.action == "prune")
        if cut not in pictures:
            pictures[cut] = plots.tree(done, size=(4.4, 3.9))
        last = decisions[-_MOST_DECISIONS:]
        rows = [[_place(places[d.node]), *told_apart(done, d), word(d.action)] for d in last]
        marked = [i for i, d in enumerate(last) if d.action == "prune"]
        if len(last) < len(decisions):
            rule += " " + tr("Only the nodes nearest the root are listed.")
        return [
            pictures[cut],
            Conclusion(summary(done)),
            Sentence(rule),
            Table([tr("node"), tr("subtree"), tr("one leaf"), tr("decision")], rows, marked),
        ]

    if penalised:
        return Explorer(show, penalty=slider(tr("Penalty for each leaf"), 0.5, 0.0, 5.0, 0.1))
    return Explorer(show, confidence=slider(tr("Confidence factor"), 0.25, 0.01, 0.5, 0.01))


def _place(node: Node) -> str:
    return path_text(node) if node.depth <= 2 else path_text(node, 1)


def tree_choice(models: Mapping[Any, Any] | None = None) -> Explorer:
    """Move the penalty, and see which of your named trees wins: by default, T_L or T_R."""
    named = named_trees(_exam_trees() if models is None else models)
    most, _ = penalty_range(named)

    def show(penalty: float) -> list[Step]:
        return [plots.penalised_errors(named, at=penalty), *explain_choice(named, penalty)]

    return Explorer(
        show, penalty=slider(tr("Penalty for each leaf"), most / 4, 0.0, most, most / 40)
    )
