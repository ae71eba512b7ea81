"""Explorers for chapter 3."""

from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from typing import Any

import ipywidgets
import numpy as np
import pandas as pd

from course_lib import datasets, plots, trees
from course_lib.explanations.splits import (
    counts_table,
    gain_step,
    impurity_working,
    ratio_steps,
    weighted_step,
)
from course_lib.explanations.trees import node_steps, top_nodes
from course_lib.trees import Comparison, Node, Split
from course_lib.trees.splits import target_of
from course_lib.widgets.explorer import Explorer, labelled, menu, slider
from course_lib.working import Sentence, Step
from course_lib.working.trees import MEASURES, counts_text, sides

_MOST = 60  # the positions of a slider


def impurity(counts: Any = (1, 5, 0)) -> Explorer:
    """Move the class counts of a node, and see its three impurities."""
    trees.impurity(counts)
    if not 2 <= len(counts) <= 6 or any(count != int(count) for count in counts):
        raise ValueError("widgets.impurity needs from 2 to 6 whole class counts, such as [1, 5].")

    def show(**counts: int) -> list[Step]:
        return [plots.impurity(list(counts.values())), *impurity_working(list(counts.values()))]

    top = max(20, 2 * int(max(counts)))
    named = zip("abcdef", counts, strict=False)
    return Explorer(show, **{c: slider(f"Class {c.upper()}", int(n), 0, top) for c, n in named})


def splits(table: pd.DataFrame | None = None, target: Hashable | None = None) -> Explorer:
    """Choose an attribute, where to cut it and a criterion, and see gain against gain ratio.

    The other attributes keep their best splits. The table is the loan table, unless you give one.
    """
    data: Any = datasets.load("loan") if table is None else table
    rivals = {criterion: trees.compare(data, target, criterion).splits for criterion in MEASURES}
    best = {s.attribute.name: s for s in rivals["entropy"]}
    ways = cache(lambda name: _ways(best[name]))
    start = next((name for name, s in best.items() if s.threshold is not None), next(iter(best)))
    attribute = menu("Attribute", best.keys(), start)
    threshold = ipywidgets.SelectionSlider(
        options=[(cut, cut) for cut in ways(start)], **labelled("Cut")
    )
    threshold.layout.width = "420px"

    def offer(_: Any) -> None:
        threshold.options = [(cut, cut) for cut in ways(attribute.value)]

    def show(threshold: str, attribute: Hashable, criterion: str) -> list[Step]:
        s = replace(ways(attribute)[threshold], criterion=criterion)
        field = tuple(s if r.attribute == s.attribute else r for r in rivals[criterion])
        pictures = plots.split(s), plots.gains(Comparison(field, "gain"), s)
        working = weighted_step(s, formula=False), gain_step(s), *ratio_steps(s, formula=False)
        return [*pictures, *counts_table(s, impurities=True), *working]

    attribute.observe(offer, "value")
    criteria = menu("Criterion", {name: key for key, name in MEASURES.items()}, "entropy")
    return Explorer(show, 330, threshold=threshold, attribute=attribute, criterion=criteria)


def _ways(best: Split) -> dict[str, Split]:
    """Splits to choose from, by the label of their first branch."""
    if best.threshold is not None:
        cuts = best.scan()[0]
        spaced = cuts[np.linspace(0, len(cuts) - 1, _MOST).round().astype(int)]
        return {sides(s)[0]: s for s in map(best.at, np.union1d(spaced, best.threshold).tolist())}
    each = replace(best, branch=np.arange(len(best.values)))
    two_way = best.alternatives() if 2 < len(best.values) <= 6 else []
    return {"each value": each} | {f"{{{sides(s)[0]}}}": s for s in two_way}


def growth(table: pd.DataFrame | None = None, target: Hashable | None = None) -> Explorer:
    """Grow a tree one node at a time, with the reason for each choice.

    The table is the weather table, unless you give one. A large tree is followed for 60 nodes.
    """
    data: Any = datasets.load("weather") if table is None else table
    target = target_of(data, target)
    X, y = data.drop(columns=[target]), data[target]
    models = {
        "ID3": trees.ID3(),
        "ID3 with gain ratio": trees.ID3("gain_ratio"),
        "CART": trees.CART(),
        "C4.5, unpruned": trees.C45(prune=False),
    }

    @cache
    def nodes(algorithm: str) -> list[Node]:
        return top_nodes(models[algorithm].fit(X, y).tree_, _MOST)

    def show(step: int, algorithm: str) -> list[Step]:
        node = nodes(algorithm)[max(step - 1, 0)]
        whole: Any = node.tree
        so_far = whole.cut(np.arange(node.index + 1 if step else 0, len(whole.sizes)))
        picture = plots.tree(so_far, mark=node.index, size=(5.6, 3.7))
        if not step:
            start = f"Every record starts at the root ({counts_text(node)}). Take a step."
            return [picture, Sentence(start)]
        return [picture, *node_steps(node, whole.rules, 6)]

    def offer(_: Any) -> None:
        step.max = len(nodes(algorithm.value))

    step, algorithm = slider("Step", 1, 0, len(nodes("ID3"))), menu("Algorithm", list(models))
    algorithm.observe(offer, "value")
    return Explorer(show, 360, step=step, algorithm=algorithm)
