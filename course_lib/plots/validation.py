"""Pictures of validation: who trains and who tests, and how far the estimates spread."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.ticker import MaxNLocator

from course_lib import inputs
from course_lib.language import tr, word
from course_lib.plots.lettering import write
from course_lib.plots.sizes import check_size
from course_lib.validation import Estimate
from course_lib.working.numbers import decimal, grouped, local, plain
from course_lib.working.phrases import clipped
from course_lib.working.picture import BLUE, GREY, INK, ORANGE, PALE, Picture, Size
from course_lib.working.rates import METRICS

_ROUNDS, _ROWS, _LISTS = 20, 60, 12  # the most that are drawn
_LINE = 0.14  # inches: the least that a round's figures need


def folds(estimate: Estimate, size: Size | None = None) -> Picture:
    """A line for each round and a column for each row of the table; `size` is in inches.

    The test rows are dark. For a bootstrap, each training row shows how often it was drawn.
    """
    inputs.result("plots.folds", estimate, Estimate)
    check_size(size)
    room = _ROUNDS if size is None else max(1, int((size[1] - 0.9) / _LINE))
    splits, rounds = estimate.splits[: min(room, _ROUNDS)], len(estimate.tests)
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
    bagged = bool(estimate.originals)
    key = tr("Dark: out of bag. Pale: times drawn.") if bagged else tr("Dark: test. Pale: train.")
    if (k, shown) != (rounds, n):
        part = tr("Rounds shown: {k} of {rounds}. Rows shown: {shown} of {n}.")
        key += "\n" + part.format(k=k, rounds=grouped(rounds), shown=shown, n=grouped(n))
    titles = [(0.04, 0.34, tr("round")), (0.93, 0.34, word("score"))]
    titles.append((0.48, 0.12, tr("row of the table")))

    def draw(ax: Axes) -> None:
        shades = ListedColormap([PALE, BLUE])
        ax.pcolormesh(x, y, uses == 0, cmap=shades, vmin=0, vmax=1, edgecolors="white", lw=0.5)
        write(ax, labels, 8)
        write(ax, [*titles, (0.48, y[-1] + 0.24, key)], 8.5)
        ax.set(xlim=(0, 1), ylim=(height, 0))
        ax.set_axis_off()

    alt = tr(
        "Which of {n} rows train and which test, in each round of the method: {method}.",
        n=grouped(n),
        method=word(estimate.method),
    )
    return Picture(draw, alt, (width, height))


def _brief(score: float) -> str:
    if np.isnan(score):
        return "–"
    return decimal(score) if score < 100 else local(f"{score:.3g}")


def spread(estimates: Mapping[str, Sequence[Estimate]], marked: int | None = None) -> Picture:
    """A row of dots for each named list of estimates, and a line at their mean.

    The estimate at position `marked` in each list is drawn as a diamond.
    """
    if not isinstance(estimates, Mapping) or not estimates:
        raise ValueError(
            tr(
                "plots.spread needs named lists of estimates, such as {example}.",
                example="{'holdout': [e1, e2]}",
            )
        )
    if len(estimates) > _LISTS:
        raise ValueError(
            tr("plots.spread draws at most {n} lists. Pass fewer at a time.", n=_LISTS)
        )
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
    low, high, span = ticks[0], ticks[-1], np.ptp(ticks)
    places = [row + _beside(values / span) for row, values in enumerate(scores)]
    titles, metric = list(map(plain, estimates)), word(METRICS[groups[0][0].metric])
    names = [(low - 0.03 * span, i - 0.42, clipped(title, 40)) for i, title in enumerate(titles)]

    def draw(ax: Axes) -> None:
        ax.scatter(np.concatenate(scores), np.concatenate(places), 14, BLUE, alpha=0.7, lw=0)
        rows = np.array(list(known))
        ax.vlines([v.mean() for v in known.values()], rows - 0.3, rows + 0.3, GREY, lw=1)
        if marked is not None:
            spots = [x[marked] for x in scores], [y[marked] for y in places]
            ax.scatter(*spots, 45, ORANGE, marker="D", edgecolors=INK, zorder=3)
        write(ax, names, 8.5, align="left")
        ax.set(yticks=[], xticks=ticks, xlabel=tr("Estimated {metric}", metric=metric))
        ax.set(ylim=(len(scores) - 0.6, -0.6), xlim=(low - 0.04 * span, high + 0.04 * span))
        ax.spines["left"].set_visible(False)

    ranges = [
        tr("{name}, {low} to {high}.", name=titles[i], low=decimal(min(v)), high=decimal(max(v)))
        for i, v in known.items()
    ]
    alt = " ".join([tr("Estimates of the {metric}.", metric=metric), *ranges])
    return Picture(draw, alt, (4.4, 0.6 + 0.55 * len(scores)))


def _beside(scores: np.ndarray) -> np.ndarray:
    """Shifts up and down that keep dots of nearly the same score apart."""
    bands, shifts = np.round(scores * 60), np.zeros(len(scores))
    for band in np.unique(bands[~np.isnan(bands)]):
        count = np.count_nonzero(bands == band)
        shifts[bands == band] = (np.arange(count) - (count - 1) / 2) * min(0.11, 0.6 / count)
    return shifts
