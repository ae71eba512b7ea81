"""Explorers for chapter 3."""

import math
from collections.abc import Hashable
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

from course_lib import datasets, plots, trees
from course_lib.explanations.impurities import SplitLines
from course_lib.explanations.nodes import node_steps
from course_lib.explanations.search import lowest
from course_lib.explanations.splits import impurity_working
from course_lib.explanations.trees import top_nodes
from course_lib.language import N_, tr, word
from course_lib.trees import Comparison, Node, Split
from course_lib.trees.splits import target_of
from course_lib.widgets.explorer import Explorer, menu, slider
from course_lib.working import Sentence, Step
from course_lib.working.trees import MEASURES, counts_text, sides

_MOST = 60  # the positions of a slider
_ROWS = 5  # of a table beside a picture
_METHODS = {
    "ID3": (N_("ID3"), N_("ID3 takes the largest information gain.")),
    "ID3 with gain ratio": (N_("ID3 with gain ratio"), N_("This takes the largest gain ratio.")),
    "CART": (N_("CART"), N_("CART takes the largest Gini gain, with two branches.")),
    "C4.5, unpruned": (
        N_("C4.5, unpruned"),
        N_("C4.5 takes the largest gain ratio, if the gain is at least average."),
    ),
}


def impurity(counts: Any = (1, 5, 0)) -> Explorer:
    """Move the class counts of a node, and see its three impurities."""
    trees.impurity(counts)
    if not 2 <= len(counts) <= 6 or any(count != int(count) for count in counts):
        raise ValueError(
            tr("widgets.impurity needs from 2 to 6 whole class counts, such as [1, 5].")
        )

    def show(**counts: int) -> list[Step]:
        return [plots.impurity(list(counts.values())), *impurity_working(list(counts.values()))]

    top = max(20, 2 * int(max(counts)))
    controls = {
        letter: slider(tr("Class {letter}", letter=letter.upper()), int(n), 0, top)
        for letter, n in zip("abcdef", counts, strict=False)
    }
    return Explorer(show, **controls)


def splits(table: pd.DataFrame | None = None, target: Hashable | None = None) -> Explorer:
    """Choose an attribute, where to cut it and a criterion, and see gain against gain ratio.

    The other attributes keep their best splits. The table is the loan table, unless you give one.
    """
    data: Any = datasets.load("loan") if table is None else table
    rivals = {criterion: trees.compare(data, target, criterion).splits for criterion in MEASURES}
    best = {s.attribute.name: s for s in rivals["entropy"]}
    ways = cache(lambda name: _ways(best[name]))
    start = next((name for name in best if not ways(name)), next(iter(best)))
    attribute = menu(tr("Attribute"), best.keys(), start)
    criterion = menu(
        tr("Criterion"), {word(name): key for key, name in MEASURES.items()}, "entropy"
    )
    threshold, grouping = slider(tr("Cut"), 0.0, 0.0, 1.0), menu(tr("Branches"), [0])
    threshold.readout_format = ".10g"

    def offer(_: Any = None) -> None:
        """A number is cut with the slider, and anything else with the menu."""
        s, listed = best[attribute.value], ways(attribute.value)
        threshold.disabled, grouping.disabled = bool(listed), len(listed) < 2
        labels = [label for label, _ in listed] or [tr("two, at the cut")]
        grouping.options = [(label, i) for i, label in enumerate(labels)]
        grouping.value = 0
        if not listed:
            _span(threshold, s)

    def show(attribute: Hashable, threshold: float, grouping: int | None, criterion: str) -> list:
        if listed := ways(attribute):
            s = listed[min(grouping or 0, len(listed) - 1)][1]
        else:
            s = best[attribute].at(float(f"{threshold:.14g}"))  # a browser sends 0.7 with noise
        s = replace(s, criterion=criterion)
        field = tuple(s if r.attribute == s.attribute else r for r in rivals[criterion])
        pictures = plots.split(s, (2.2, 3.2)), plots.gains(Comparison(field, "gain"), s, (2.2, 3.2))
        lines = SplitLines(s)
        counts = lines.table(_ROWS, impurities=True)
        return [*pictures, *counts, lines.weighted(False), lines.gain(), *lines.ratio(False)]

    offer()
    attribute.observe(offer, "value")
    return Explorer(
        show, attribute=attribute, threshold=threshold, grouping=grouping, criterion=criterion
    )


def _span(control: Any, s: Split) -> None:
    """Set a slider to round steps across the values of a split, and to its threshold."""
    low, high = s.values[0], s.values[-1]
    step = 10.0 ** math.floor(math.log10((high - low) / _MOST * 2))
    control.min, control.max = min(control.min, low), max(control.max, high)
    control.value = s.threshold
    control.min, control.max, control.step = math.floor(low / step) * step, high, step


def _ways(best: Split) -> list[tuple[str, Split]]:
    """The splits to choose from a menu, with their labels; none for a plain number."""
    if best.threshold is not None:
        if not best.attribute.unit:
            return []
        cuts, scores = best.scan()
        spaced = cuts[np.linspace(0, len(cuts) - 1, _MOST).round().astype(int)]
        chosen = np.union1d(spaced, cuts[lowest(scores, 1)]).tolist()
        return [(sides(s)[0], s) for s in map(best.at, chosen)]
    each = replace(best, branch=np.arange(len(best.values)))
    two_way = best.alternatives() if 2 < len(best.values) <= 6 else []
    return [(tr("each value"), each), *((f"{{{sides(s)[0]}}}", s) for s in two_way)]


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
        grown = [done.index for done in nodes(algorithm)[:step]]
        picture = plots.tree(node.tree, mark=node.index, grown=grown, size=(4.4, 3.7))
        method = Sentence(tr(_METHODS[algorithm][1]))
        if step:
            return [picture, method, *node_steps(node, _ROWS)]
        start = tr("Every record starts at the root ({counts}). Take a step.")
        return [picture, method, Sentence(start.format(counts=counts_text(node)))]

    def offer(_: Any) -> None:
        step.max = len(nodes(algorithm.value))

    step = slider(tr("Step"), 1, 0, len(nodes("ID3")))
    algorithm = menu(tr("Algorithm"), {tr(label): key for key, (label, _) in _METHODS.items()})
    algorithm.observe(offer, "value")
    return Explorer(show, step=step, algorithm=algorithm)
