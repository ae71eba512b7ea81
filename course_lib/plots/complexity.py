"""Pictures of overfitting: what a tree's size does to its regions and to its errors."""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations, cycle, islice
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from course_lib import attributes, inputs
from course_lib.plots.diagram import tint
from course_lib.plots.lettering import write
from course_lib.trees.pruning import break_even, penalised_error, tree_of
from course_lib.trees.tree import Tree, majority
from course_lib.working import Picture
from course_lib.working.numbers import decimal, fraction, plain
from course_lib.working.picture import BLUE, COLOURS, GREEN, GREY, INK, PURPLE, RED

_INKS, _DASHES = [BLUE, RED, GREEN, PURPLE], ["solid", "dashed", "dotted", "dashdot"]
_MARKERS, _MOST_POINTS = "o^sDv", 600


def regions(model: Any, X: Any, y: Any) -> Picture:
    """The rectangle of each leaf of a tree on two numeric attributes, under some records."""
    tree, (found, codes) = tree_of(model), inputs.labels(y, "y")
    if [attribute.numeric for attribute in tree.attributes] != [True, True]:
        raise ValueError(
            "Decision regions need exactly two numeric attributes, but there are "
            f"{inputs.listing(a.name for a in tree.attributes)}. Keep two columns of numbers."
        )
    points = attributes.encode(X, tree.attributes)
    inputs.same_length(X=points.T, y=codes)
    place = [tree.classes.index(inputs.one_of("A class in y", c, tree.classes)) for c in found]
    low, high = np.nan_to_num([np.fmin.reduce(points, 1), np.fmax.reduce(points, 1)])
    margin = np.where(high > low, 0.03 * (high - low), 1)
    low, high, step = low - margin, high + margin, math.ceil(len(codes) / _MOST_POINTS)
    points, classes = points[:, ::step], np.take(place, codes[::step])
    leaves, corners = zip(*_rectangles(tree, (*low, *high)), strict=True)
    colours = list(islice(cycle(COLOURS), len(tree.classes)))
    fills = np.array([tint(colour) for colour in colours])[majority(tree.counts[:, leaves])]
    keys = [f"{sign} {plain(c):.10}" for sign, c in zip("●▲■◆▼", tree.classes, strict=False)]
    key_places = np.linspace(low[0], high[0], 2 * len(keys) + 1)[1::2]

    def draw(ax: Axes) -> None:
        boxes = PolyCollection(corners, facecolors=fills, edgecolors="white", lw=0.6)
        ax.add_collection(boxes, autolim=False)
        for i, (colour, marker) in enumerate(zip(colours, cycle(_MARKERS))):
            ax.plot(*points[:, classes == i], marker, color=colour, ms=4, mec=INK, mew=0.3)
        above = high[1] + 0.05 * (high[1] - low[1])
        named = zip(key_places, cycle([above]), keys)
        write(ax, named, 9 if len(keys) < 4 else 7, colours[: len(keys)])
        across, up = (f"{plain(attribute.name):.30}" for attribute in tree.attributes)
        ax.set(xlim=(low[0], high[0]), ylim=(low[1], 2 * above - high[1]), xlabel=across, ylabel=up)

    alt = f"The regions of a tree with {len(leaves)} leaves, under {len(classes)} records."
    return Picture(draw, alt, (3.3, 3.2))


def _rectangles(tree: Tree, frame: tuple[float, ...]) -> Iterator[tuple[int, list]]:
    """Each leaf and its corners, within a frame given as (left, bottom, right, top)."""
    tests, waiting = tree.tests, [(0, list(frame))]
    while waiting:
        node, box = waiting.pop()
        if not tests.branches[node]:
            left, bottom, right, top = box
            yield node, [(left, bottom), (right, bottom), (right, top), (left, top)]
            continue
        axis, below, above = tests.attribute[node], box.copy(), box.copy()
        below[axis + 2] = above[axis] = min(max(tests.threshold[node], box[axis]), box[axis + 2])
        waiting += [(tests.first[node], below), (tests.first[node] + 1, above)]


def error_curves(errors: pd.DataFrame, at: float | None = None, top: float = 0.1) -> Picture:
    """A curve for each column of error rates, against the index: a depth or a number of leaves.

    The size `at` is marked. The vertical axis goes up to `top` at least.
    """
    table = errors if isinstance(errors, pd.DataFrame) else pd.DataFrame()
    numeric = all(kind.kind in "iuf" for kind in [table.index.dtype, *table.dtypes])
    if not (
        numeric and len(table) and 0 < table.shape[1] <= len(_INKS) and table.notna().all(axis=None)
    ):
        raise ValueError(
            "plots.error_curves needs a DataFrame with the tree sizes as its index, and one to "
            "four full columns of error rates, such as 'training' and 'test'."
        )
    sizes, rates = table.index.to_numpy(), table.to_numpy().T
    names, size = list(map(plain, table.columns)), plain(table.index.name or "Size of the tree")
    room = 0.03 * np.ptp(sizes) or 1
    top = max(inputs.number("top", top, 0.01), math.ceil(10 * rates.max()) / 10)

    def draw(ax: Axes) -> None:
        ax.set(xlim=(sizes.min() - room, sizes.max() + room), ylim=(-0.03 * top, 1.12 * top))
        ax.set(xlabel=size, ylabel="Error rate")
        ax.locator_params("x", integer=True)
        _curves(ax, sizes, rates, names, at)

    lowest = (
        f"“{name}” is lowest, {decimal(rate.min())}, at {plain(sizes[rate.argmin()])}."
        for name, rate in zip(names, rates, strict=True)
    )
    return Picture(draw, f"Error rate against {size.lower()}. {' '.join(lowest)}", (3.5, 3.2))


def named_trees(models: Mapping[Any, Any]) -> dict[str, Tree]:
    """The trees of a student's dict from names to trees or fitted models."""
    if not isinstance(models, Mapping) or not 0 < len(models) <= len(_INKS):
        raise ValueError("Pass a dict of one to four trees, as in {'large': one, 'small': other}.")
    return {plain(name): tree_of(model) for name, model in models.items()}


def penalty_range(trees: Mapping[str, Tree]) -> tuple[int, list[tuple[float, float]]]:
    """A largest penalty that shows where the trees' lines cross, and those points."""
    ties = [(break_even(a, b), a) for a, b in combinations(trees.values(), 2)]
    crossings = [(penalty, penalised_error(tree, penalty)) for penalty, tree in ties if penalty > 0]
    return max([2, *(math.ceil(1.5 * penalty) for penalty, _ in crossings)]), crossings


def penalised_errors(models: Mapping[Any, Any], at: float | None = None) -> Picture:
    """The penalised error of each named tree against the penalty, with the penalty `at` marked."""
    trees = named_trees(models)
    most, crossings = penalty_range(trees)
    most = most if at is None else max(most, math.ceil(inputs.number("at", at)))
    rates = np.array([[penalised_error(tree, p) for p in (0, most)] for tree in trees.values()])
    top, shown = rates.max(), crossings if len(trees) == 2 else []

    def draw(ax: Axes) -> None:
        ax.set(xlim=(-0.02 * most, 1.02 * most), ylim=(0, 1.18 * top))
        ax.set(xlabel="Penalty for each leaf", ylabel="Penalised error")
        _curves(ax, np.array([0, most]), rates, list(trees), at)
        for x, y in shown:
            ax.plot(x, y, "o", color=INK, mfc="white", zorder=4)
            write(ax, [(x + 0.03 * most, y - 0.06 * top, f"equal at {fraction(x)}")], align="left")

    where = "".join(f" They cross at a penalty of {fraction(x)}." for x, _ in shown)
    return Picture(draw, f"The penalised errors of {' and '.join(trees)}, as lines.{where}")


def _curves(ax: Axes, x: np.ndarray, ys: np.ndarray, names: list[str], at: float | None) -> None:
    """Lines under a row of keys, and a marker on each where it passes `at`."""
    (left, right), height, n = ax.get_xlim(), 0.96 * ax.get_ylim()[1], len(names)
    starts, unit = np.linspace(left, right, n + 1)[:-1], (right - left) / 100
    keys = [[(start + 4 * unit, height), (start + 13 * unit, height)] for start in starts]
    lines = [*(np.c_[x, y] for y in ys), *keys]
    drawn = LineCollection(lines, colors=_INKS[:n], linestyles=_DASHES[:n], linewidths=2)
    ax.add_collection(drawn, autolim=False)
    short = [name[: max(4, 36 // n - 5)] for name in names]
    write(ax, zip(starts + 15 * unit, cycle([height]), short), align="left")
    if at is not None:
        ax.plot([inputs.number("at", at)] * 2, [0, 0.93 * height], color=GREY, linewidth=1)
        for y, ink in zip(ys, _INKS, strict=False):
            ax.plot(at, np.interp(at, x, y), "o", color=ink, mec="white", ms=8, zorder=3)
