"""Pictures of ROC space, and of the scores behind a curve."""

import math
from collections.abc import Mapping
from itertools import cycle
from typing import TypeAlias

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from course_lib import inputs
from course_lib.language import tr, word
from course_lib.plots.lettering import write
from course_lib.roc import Best, Costs, Curve, Hull, Point
from course_lib.working.numbers import decimal, grouped
from course_lib.working.phrases import clipped
from course_lib.working.picture import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PALE,
    PURPLE,
    RED,
    SKY,
    Picture,
)

Shown: TypeAlias = Curve | Point | Best
_FEW = 40  # up to this many distinct scores, each one is drawn
_MOST_CURVES = 10  # whose keys fit in the square
_INKS, _DASHES = [BLUE, ORANGE, PURPLE, INK, SKY], ["solid", "dashed", "dashdot", "dotted"]


def roc(*shown: Shown | Mapping[str, Shown], costs: Costs | None = None) -> Picture:
    """ROC space with any curves, hulls, points and best thresholds. A dict gives them names.

    A best threshold comes with its isocost line, and with `costs` so does every point. A curve
    or a point that is alone has its area shaded.
    """
    groups = [item.items() if isinstance(item, Mapping) else [("", item)] for item in shown]
    items = [(clipped(name, 18), item) for group in groups for name, item in group]
    for _, item in items:
        if not isinstance(item, Point | Best):
            inputs.result("plots.roc", item, Curve)
    if costs is not None:
        inputs.result("plots.roc(costs=)", costs, Costs)
    curves = [(name, item) for name, item in items if isinstance(item, Curve)]
    points = [(name, item) for name, item in items if isinstance(item, Point)]
    bests = [item for _, item in items if isinstance(item, Best)]
    if len(curves) > _MOST_CURVES:
        raise ValueError(
            tr("plots.roc draws at most {n} curves. Pass fewer at a time.", n=_MOST_CURVES)
        )

    def draw(ax: Axes) -> None:
        if len(items) == 1 and not bests:
            _shade(ax, curves[0][1] if curves else points[0][1])
        lines = [(np.array([(0, 0), (1, 1)]), GREY, "dashed", 1.0)]
        lines += [(_isocost(p, costs), INK, "dotted", 1.2) for _, p in points if costs]
        lines += [(_isocost(best.point, best.costs), RED, "solid", 1.2) for best in bests]
        _draw_curves(ax, curves, lines)
        for best in bests:
            ax.plot(best.point.fpr, best.point.tpr, "*", color=RED, markersize=15, zorder=3)
        if points:
            x, y = [p.fpr for _, p in points], [p.tpr for _, p in points]
            ax.plot(x, y, "o", color=INK, markeredgecolor="white", markersize=8, zorder=4)
        for name, p in filter(lambda named: named[0], points):
            side, align = (-0.04, "right") if p.fpr > 0.7 else (0.04, "left")
            height = p.tpr - 0.035 if p.tpr > 0.1 else p.tpr
            write(ax, [(p.fpr + side, height, name)], align=align)
        ax.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), aspect="equal")
        ax.set(xlabel=tr("False positive rate"), ylabel=tr("True positive rate"))

    alt = " ".join([tr("ROC space."), *(_words(*item) for item in items)])
    return Picture(draw, alt, (3.9, 3.7))


def _shade(ax: Axes, item: Curve | Point) -> None:
    top = _path(item) if isinstance(item, Curve) else [(0, 0), (item.fpr, item.tpr), (1, 1)]
    ax.add_collection(PolyCollection([[*top, (1, 0)]], facecolors=SKY, alpha=0.2), autolim=False)


def _draw_curves(ax: Axes, curves: list[tuple[str, Curve]], lines: list[tuple]) -> None:
    """The curves over the other lines, with their key in the corner that good curves avoid."""
    styles, keys = zip(cycle(_INKS), cycle(_DASHES)), []
    for i, (name, curve) in enumerate(curves):
        hull, path, y = isinstance(curve, Hull), _path(curve), 0.075 * (len(curves) - i) - 0.03
        colour, dashes = (GREEN, "dashed") if hull else next(styles)
        sample = np.array([(0.92, y), (1.03, y)])
        lines = [*lines, (path, colour, dashes, 2.0), (sample, colour, dashes, 2.0)]
        title, area = name or (tr("hull") if hull else ""), f"AUC {decimal(curve.auc)}"
        keys.append((0.9, y, f"{title}, {area}" if title else area))
        if len(path) <= _FEW:
            ax.plot(path[:, 0], path[:, 1], "s" if hull else "o", color=colour, markersize=4)
    paths, colours, patterns, widths = zip(*lines, strict=True)
    drawn = LineCollection(paths, colors=colours, linestyles=list(patterns), linewidths=widths)
    ax.add_collection(drawn, autolim=False)
    write(ax, keys, align="right")


def _path(curve: Curve) -> np.ndarray:
    """The points of a curve; of a long one, only those that move it by about a pixel."""
    if len(curve.tp) <= 400:
        kept = np.arange(len(curve.tp))
    else:
        steps = [n.searchsorted(np.arange(301) * n[-1] // 300) for n in (curve.fp, curve.tp)]
        kept = np.unique(np.maximum(0, np.concatenate([*steps, *np.subtract(steps, 1)])))
    return np.c_[curve.fp[kept] / curve.negatives, curve.tp[kept] / curve.positives]


def _isocost(point: Point, costs: Costs) -> np.ndarray:
    angle = math.atan(costs.slope)
    reach = 2 * np.array([math.cos(angle), math.sin(angle)])
    return np.array([-reach, reach]) + np.array([point.fpr, point.tpr])


def _words(name: str, item: Shown) -> str:
    if isinstance(item, Curve):
        sort = tr("A convex hull") if isinstance(item, Hull) else tr("A curve")
        return tr("{name} has an area of {auc}.", name=name or sort, auc=decimal(item.auc))
    point = item.point if isinstance(item, Best) else item
    sort = tr("The cheapest point") if isinstance(item, Best) else tr("A point")
    rates = {"fpr": decimal(point.fpr), "tpr": decimal(point.tpr)}
    return tr("{name} is at FPR {fpr}, TPR {tpr}.", name=name or sort, **rates)


def _cell(name: str, count: int) -> str:
    return f"{word(name)} {count}"


def scores(curve: Curve, threshold: float | None = None) -> Picture:
    """The scores of the positives, above those of the negatives.

    A threshold cuts them into the four cells of a confusion matrix.
    """
    inputs.result("plots.scores", curve, Curve)
    m = None if threshold is None else curve.at(threshold)
    low, high = float(curve.thresholds[-1]), float(curve.thresholds[1])
    span = high - low or abs(high) or 1
    left, right = low - 0.12 * span, high + 0.12 * span
    if len(curve.tp) <= _FEW:
        centres, half, ends = curve.thresholds[1:], span / 160, np.arange(len(curve.tp))
    else:
        edges = np.linspace(high, low, 26)
        centres, half = edges[1:] + span / 50, span / 56
        ends = np.r_[0, len(curve.tp) - 1 - curve.thresholds[::-1].searchsorted(edges[1:])]
    heights = np.r_[np.diff(curve.tp[ends]), -np.diff(curve.fp[ends])]
    top = 1.4 * abs(heights).max()
    x = np.tile(centres, 2)[:, None] + [-half, -half, half, half]
    bars = np.stack([x, heights[:, None] * [0, 1, 1, 0]], axis=2)

    def draw(ax: Axes) -> None:
        if m is not None and threshold is not None:
            cut = min(max(threshold, left), right)
            flagged = [(cut, -top), (cut, top), (right, top), (right, -top)]
            ax.add_collection(PolyCollection([flagged], facecolors=PALE), autolim=False)
            ax.plot([cut, cut], [-top, top], color=INK, linewidth=1.5, zorder=1)
            margin, y = 0.02 * span, 0.88 * top
            missed = [(left + margin, y, _cell("FN", m.fn)), (left + margin, -y, _cell("TN", m.tn))]
            raised = [
                (right - margin, y, _cell("TP", m.tp)),
                (right - margin, -y, _cell("FP", m.fp)),
            ]
            write(ax, missed, 10, align="left")
            write(ax, raised, 10, align="right")
        colours = [BLUE] * len(centres) + [ORANGE] * len(centres)
        ax.add_collection(PolyCollection(list(bars), facecolors=colours, zorder=2), autolim=False)
        ax.plot([left, right], [0, 0], color=GREY, linewidth=1)
        halves = [tr("negatives"), tr("positives")]
        ax.set_yticks([-top / 2, top / 2], halves, rotation=90, va="center")
        ax.set(xlim=(left, right), ylim=(-top, top), xlabel=tr("Score"))
        ax.set_title(tr("Positive class: {label}", label=clipped(curve.positive, 16)), size=10)

    sizes = {"positives": grouped(curve.positives), "negatives": grouped(curve.negatives)}
    alt = tr(
        "The scores of the positives ({positives}), above those of the negatives ({negatives}).",
        **sizes,
    )
    if m is not None:
        flags = tr("The threshold flags {tp} of the positives and {fp} of the negatives.")
        alt += " " + flags.format(tp=m.tp, fp=m.fp)
    return Picture(draw, alt)
