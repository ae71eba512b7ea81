"""Pictures of validation: who trains and who tests, and how far the estimates spread."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import MaxNLocator

from course_lib import inputs
from course_lib.plots.lettering import write
from course_lib.plots.sizes import check_size
from course_lib.validation import Estimate
from course_lib.working.numbers import decimal, plain
from course_lib.working.phrases import clipped
from course_lib.working.picture import BLUE, GREY, INK, ORANGE, PALE, Picture, Size

_ROUNDS, _ROWS, _LISTS = 20, 60, 12  # the most that are drawn


def folds(estimate: Estimate, size: Size | None = None) -> Picture:
    """A line for each round and a column for each row of the table; `size` is in inches.

    The test rows are dark. For a bootstrap, each training row shows how often it was drawn.
    """
    inputs.result("plots.folds", estimate, Estimate)
    check_size(size)
    splits, rounds = estimate.splits[:_ROUNDS], len(estimate.tests)
    n = len(np.union1d(*splits[0]))
    uses = np.array([np.bincount(train, minlength=n)[:_ROWS] for train, _ in splits])
    k, shown = uses.shape
    width, height = size or (6.0, min(1.0 + 0.35 * k, 4.2))
    x = np.linspace(0.11, 0.85, shown + 1)
    y = 0.45 + min((height - 0.9) / k, 0.45) * np.arange(k + 1)  # inches from the top
    columns, lines = (x[1:] + x[:-1]) / 2, (y[1:] + y[:-1]) / 2
    step = next(step for step in (1, 2, 5, 10) if shown / step <= 3.4 * width)
    labels = [(columns[j], 0.34, str(j)) for j in range(0, shown, step)]
    labels += [(0.04, lines[i], str(i + 1)) for i in range(k)]
    labels += [(0.93, h, _brief(score)) for h, score in zip(lines, estimate.scores, strict=False)]
    if estimate.originals and shown <= 6 * width:
        labels += [(columns[j], lines[i], str(uses[i, j])) for i, j in np.argwhere(uses)]
    key = (
        "Dark: out of bag. Pale: times drawn." if estimate.originals else "Dark: test. Pale: train."
    )
    if (k, shown) != (rounds, n):
        key += f"\n{k} of {rounds:,} rounds, {shown} of {n:,} rows"
    titles = [(0.04, 0.34, "round"), (0.48, 0.12, "row of the table"), (0.93, 0.34, "score")]

    def draw(ax: Axes) -> None:
        shades = ListedColormap([PALE, BLUE])
        ax.pcolormesh(x, y, uses == 0, cmap=shades, vmin=0, vmax=1, edgecolors="white", lw=0.5)
        write(ax, labels, 8)
        write(ax, [*titles, (0.48, y[-1] + 0.24, key)], 8.5)
        ax.set(xlim=(0, 1), ylim=(height, 0))
        ax.set_axis_off()

    alt = f"Which of {n:,} rows train and which test, in each {estimate.method} round."
    return Picture(draw, alt, (width, height))


def _brief(score: float) -> str:
    return "none" if np.isnan(score) else decimal(score) if score < 100 else f"{score:.3g}"


def spread(estimates: Mapping[str, Sequence[Estimate]], marked: int | None = None) -> Picture:
    """A column of dots for each named list of estimates, and a line at their mean.

    The estimate at position `marked` in each list is drawn as a diamond.
    """
    if not isinstance(estimates, Mapping) or not estimates:
        raise ValueError("plots.spread needs named lists of estimates: {'holdout': [e1, e2], ...}.")
    if len(estimates) > _LISTS:
        raise ValueError(f"plots.spread draws at most {_LISTS} lists. Pass fewer at a time.")
    groups: list[Any] = [g if isinstance(g, Sequence) and g else [g] for g in estimates.values()]
    for estimate in (estimate for group in groups for estimate in group):
        inputs.result("plots.spread", estimate, Estimate)
    scores = [np.array([estimate.score for estimate in group]) for group in groups]
    if marked is not None:
        inputs.whole("marked", marked, 0, min(map(len, scores)) - 1)
    known = {i: s[~np.isnan(s)] for i, s in enumerate(scores) if not np.isnan(s).all()}
    every = np.concatenate([*known.values()] or [[0, 1]])
    ends = (every.min(), every.max()) if np.ptp(every) > 1e-9 else (0, max(every.max(), 1))
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(*ends)
    low, high, span, metric = ticks[0], ticks[-1], np.ptp(ticks), groups[0][0].metric
    places = [column + _beside(values / span) for column, values in enumerate(scores)]
    titles = list(map(plain, estimates))
    names = [(i, low - 0.1 * span, fill(clipped(t, 20), 12)) for i, t in enumerate(titles)]

    def draw(ax: Axes) -> None:
        ax.scatter(np.concatenate(places), np.concatenate(scores), 14, BLUE, alpha=0.7, lw=0)
        columns = np.array(list(known))
        ax.hlines([v.mean() for v in known.values()], columns - 0.42, columns + 0.42, GREY, lw=1)
        if marked is not None:
            spots = [x[marked] for x in places], [y[marked] for y in scores]
            ax.scatter(*spots, 45, ORANGE, marker="D", edgecolors=INK, zorder=3)
        write(ax, names, 8.5)
        ax.set(xticks=[], yticks=ticks, ylabel=f"Estimated {metric}")
        ax.set(xlim=(-0.5, len(scores) - 0.5), ylim=(low - 0.17 * span, high + 0.04 * span))
        ax.spines["bottom"].set_visible(False)
        ax.spines["left"].set_bounds(low, high)

    ranges = [f"{titles[i]}, {decimal(v.min())} to {decimal(v.max())}" for i, v in known.items()]
    alt = f"Estimates of the {metric}: {'; '.join(ranges) or 'all undefined'}."
    return Picture(draw, alt, (0.6 + 0.9 * len(scores), 3.6))


def _beside(heights: np.ndarray) -> np.ndarray:
    """Sideways shifts that keep dots of nearly the same height apart."""
    bands, shifts = np.round(heights * 60), np.zeros(len(heights))
    for band in np.unique(bands[~np.isnan(bands)]):
        count = np.count_nonzero(bands == band)
        shifts[bands == band] = (np.arange(count) - (count - 1) / 2) * min(0.08, 0.8 / count)
    return shifts
