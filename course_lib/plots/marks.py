"""Bars and curves, drawn with few artists so that they can follow a slider."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection

from course_lib.plots.lettering import write
from course_lib.working.phrases import clipped
from course_lib.working.picture import BLUE, GREEN, GREY, PURPLE, RED, Colour

MOST_CURVES = 4
_INKS, _DASHES = [BLUE, RED, GREEN, PURPLE], ["solid", "dashed", "dotted", "dashdot"]


def bars(ax: Axes, spans: Sequence[tuple[float, float, float, Colour]], height: float) -> None:
    """A horizontal bar for each (start, end, y, colour), on bare axes."""
    h = height / 2
    shapes = [[(a, y - h), (b, y - h), (b, y + h), (a, y + h)] for a, b, y, _ in spans]
    fills = [colour for *_, colour in spans]
    drawn = PolyCollection(shapes, facecolors=fills, edgecolors=GREY, linewidths=0.6)
    ax.add_collection(drawn, autolim=False)
    ax.set_axis_off()


def curves(ax: Axes, x: np.ndarray, ys: Any, names: Sequence[str], top: float) -> None:
    """A line for each row of `ys`, on axes from 0 to `top`, with a row of keys above that."""
    n, margin = len(names), 0.025 * np.ptp(x) or 1
    left, right, height = x.min() - margin, x.max() + margin, 1.1 * top
    starts, unit = np.linspace(left, right, n + 1)[:-1], (right - left) / 100
    keys = [[(start + 3 * unit, height), (start + 11 * unit, height)] for start in starts]
    lines = [*(np.c_[x, y] for y in ys), *keys]
    drawn = LineCollection(lines, colors=_INKS[:n], linestyles=_DASHES[:n], linewidths=2)
    ax.add_collection(drawn, autolim=False)
    letters = max(5, int(10 * ax.figure.bbox.width / ax.figure.dpi) // n - 4)  # ten to an inch
    named = zip(starts + 13 * unit, names, strict=True)
    write(ax, [(start, height, clipped(name, letters)) for start, name in named], align="left")
    ax.set(xlim=(left, right), ylim=(-0.03 * top, 1.16 * top))


def cursor(ax: Axes, x: float, values: Sequence[float], top: float) -> None:
    """A vertical line across some `curves`, with a dot at the value of each."""
    n = len(values)
    ax.plot([x, x], [0, top], color=GREY, linewidth=1)
    ax.scatter([x] * n, values, c=_INKS[:n], edgecolors="white", s=55, zorder=3)
