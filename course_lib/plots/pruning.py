"""Pictures of overfitting: what a tree's size does to its regions and to its errors."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, cycle, islice
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from course_lib import attributes, inputs, pairing
from course_lib.language import tr, tr_n
from course_lib.plots import marks
from course_lib.plots.lettering import write
from course_lib.trees.pruning import break_even, penalised_error, tree_of
from course_lib.trees.tree import Tree, majority
from course_lib.working.numbers import decimal, fraction, grouped, plain
from course_lib.working.phrases import clipped, listed
from course_lib.working.picture import COLOURS, INK, Picture, tint
from course_lib.working.trees import named_trees

_MARKERS, _MOST_POINTS = "o^sDv", 600


def regions(model: Any, X: Any, y: Any) -> Picture:
    """The rectangle of each leaf of a tree on two numeric attributes, under some records."""
    tree, (found, codes) = tree_of(model), inputs.labels(y, "y")
    if [attribute.numeric for attribute in tree.attributes] != [True, True]:
        raise ValueError(
            tr(
                "Decision regions need exactly two numeric attributes, but there are {names}. "
                "Keep two columns of numbers.",
                names=inputs.listing(a.name for a in tree.attributes),
            )
        )
    points = attributes.encode(X, tree.attributes)
    pairing.same_length(X=points.T, y=codes)
    pairing.same_order(X=X, y=y)
    place = [tree.classes.index(inputs.one_of("y", c, tree.classes)) for c in found]
    low, high = np.nan_to_num([np.fmin.reduce(points, 1), np.fmax.reduce(points, 1)])
    margin = np.where(high > low, 0.03 * (high - low), 1)
    low, high, step = low - margin, high + margin, math.ceil(len(codes) / _MOST_POINTS)
    points, classes = points[:, ::step], np.take(place, codes[::step])
    leaves, corners = zip(*_rectangles(tree, (*low, *high)), strict=True)
    colours = list(islice(cycle(COLOURS), len(tree.classes)))
    fills = np.array([tint(colour) for colour in colours])[majority(tree.counts[:, leaves])]
    keys = _keys(tree.classes)
    key_places = np.linspace(low[0], high[0], 2 * len(keys) + 1)[1::2]

    def draw(ax: Axes) -> None:
        boxes = PolyCollection(corners, facecolors=fills, edgecolors="white", lw=0.6)
        ax.add_collection(boxes, autolim=False)
        for i, (colour, marker) in enumerate(zip(colours, cycle(_MARKERS))):
            ax.plot(*points[:, classes == i], marker, color=colour, ms=4, mec=INK, mew=0.3)
        above = high[1] + 0.05 * (high[1] - low[1])
        named = zip(key_places, cycle([above]), keys)
        write(ax, named, 9 if len(keys) * max(map(len, keys)) <= 30 else 7, colours[: len(keys)])
        across, up = (clipped(attribute.name, 30) for attribute in tree.attributes)
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], 2 * above - high[1]), xlabel=across, ylabel=up)

    alt = tr_n(
        "The region of a tree with {n} leaf, under the records.",
        "The regions of a tree with {n} leaves, under the records.",
        len(leaves),
    )
    return Picture(draw, alt, (3.3, 3.2))


def _keys(classes: Sequence[Any]) -> list[str]:
    """Each class after its marker, as far as one row holds them."""
    signs = "●▲■◆▼" if len(classes) <= 5 else "●▲■"
    keys = [f"{sign} {clipped(c, 10)}" for sign, c in zip(signs, classes, strict=False)]
    rest = len(classes) - len(keys)
    return [*keys, tr("+ {n} more", n=grouped(rest))] if rest else keys


def _rectangles(tree: Tree, frame: tuple[float, ...]) -> Iterator[tuple[int, list]]:
    """Each leaf and its corners, within a frame given as (left, bottom, right, top)."""
    waiting = [(tree.root, list(frame))]
    while waiting:
        node, box = waiting.pop()
        if node.threshold is None:
            left, bottom, right, top = box
            yield node.index, [(left, bottom), (right, bottom), (right, top), (left, top)]
            continue
        axis, below, above = tree.attributes.index(node.attribute), box.copy(), box.copy()
        below[axis + 2] = above[axis] = min(max(node.threshold, box[axis]), box[axis + 2])
        waiting += zip(node.children, (below, above), strict=True)


def error_curves(errors: pd.DataFrame, at: float | None = None, top: float = 0.1) -> Picture:
    """A curve for each column of error rates, against the index: a depth or a number of leaves.

    The size `at` is marked. The vertical axis goes up to `top` at least.
    """
    table = errors if isinstance(errors, pd.DataFrame) else pd.DataFrame()
    numeric = all(kind.kind in "iuf" for kind in [table.index.dtype, *table.dtypes])
    full = table.size and np.isfinite(table.select_dtypes("number")).all(axis=None)
    if not (numeric and full and table.shape[1] <= marks.MOST_CURVES):
        raise ValueError(
            tr(
                "plots.error_curves needs a DataFrame with the tree sizes as its index, and one to "
                "four full columns of error rates."
            )
        )
    table = table.sort_index()
    sizes, rates = table.index.to_numpy(), table.to_numpy().T
    names, size = list(map(plain, table.columns)), plain(table.index.name or tr("Size of the tree"))
    at = None if at is None else inputs.number("at", at)
    top = max(inputs.number("top", top, 0.01), math.ceil(10 * rates.max()) / 10)

    def draw(ax: Axes) -> None:
        marks.curves(ax, sizes, rates, names, top)
        if at is not None:
            marks.cursor(ax, at, [np.interp(at, sizes, rate) for rate in rates], top)
        ax.set(xlabel=clipped(size, 30), ylabel=tr("Error rate"))
        ax.locator_params("x", integer=True)

    sentence = tr("“{curve}” is lowest, {rate}, at {size}.")
    lowest = (
        sentence.format(curve=name, rate=decimal(rate.min()), size=plain(sizes[rate.argmin()]))
        for name, rate in zip(names, rates, strict=True)
    )
    alt = tr("Error rates against “{size}”.", size=size)
    return Picture(draw, " ".join([alt, *lowest]), (3.5, 3.2))


def penalty_range(trees: Mapping[str, Tree]) -> tuple[int, list[tuple[float, float]]]:
    """A largest penalty that shows where the trees' lines cross, and those points."""
    ties = [(break_even(a, b), a) for a, b in combinations(trees.values(), 2)]
    crossings = [(penalty, penalised_error(tree, penalty)) for penalty, tree in ties if penalty > 0]
    return max([2, *(math.ceil(1.5 * penalty) for penalty, _ in crossings)]), crossings


def penalised_errors(models: Mapping[Any, Any], at: float | None = None) -> Picture:
    """The penalised error of each named tree against the penalty, with the penalty `at` marked."""
    trees = named_trees(models)
    if len(trees) > marks.MOST_CURVES:
        raise ValueError(
            tr("At most {n} trees can be drawn. Pass a smaller dict.", n=marks.MOST_CURVES)
        )
    most, crossings = penalty_range(trees)
    most = most if at is None else max(most, math.ceil(inputs.number("at", at)))
    rates = np.array([[penalised_error(tree, p) for p in (0, most)] for tree in trees.values()])
    top, shown = rates.max(), crossings if len(trees) == 2 else []

    def draw(ax: Axes) -> None:
        marks.curves(ax, np.array([0, most]), rates, list(trees), top)
        if at is not None:
            marks.cursor(ax, at, [penalised_error(tree, at) for tree in trees.values()], top)
        ax.set(xlabel=tr("Penalty for each leaf"), ylabel=tr("Penalised error"))
        for x, y in shown:
            ax.plot(x, y, "o", color=INK, mfc="white", zorder=4)
            write(
                ax,
                [(x + 0.03 * most, y - 0.06 * top, tr("equal at {penalty}", penalty=fraction(x)))],
                align="left",
            )

    alt = [tr("The penalised errors of these trees, as lines: {trees}.", trees=listed(list(trees)))]
    alt += [tr("They cross at a penalty of {penalty}.", penalty=fraction(x)) for x, _ in shown]
    return Picture(draw, " ".join(alt), (3.6, 3.2))
