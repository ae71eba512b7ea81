"""Pictures of impurity, and of what a split does to it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib import inputs, trees
from course_lib.plots import marks
from course_lib.plots.lettering import extent, write
from course_lib.trees import Comparison, Split, measures
from course_lib.working.numbers import decimal
from course_lib.working.phrases import clipped, counted
from course_lib.working.picture import BLUE, COLOURS, GREY, INK, PALE, RED, Picture, tint
from course_lib.working.trees import MEASURES, sides, split_text

_ROWS = 6  # the branches or attributes that one picture shows
_SHARES = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2  # close together where entropy is steep


def impurity(counts: Any = None) -> Picture:
    """The three measures against the first class's share, with dots for a node's `counts`.

    Along the curves, the other classes keep their proportions to one another.
    """
    node = np.zeros(2) if counts is None else measures.class_counts(counts)
    if len(node) < 2:
        raise ValueError("counts needs a count for each of at least two classes, such as [1, 5].")
    others = node[1:] / node[1:].sum() if node[1:].any() else np.eye(len(node) - 1)[0]
    shares = np.union1d(_SHARES, [others.max() / (1 + others.max())])  # with the error's peak
    mixes = np.vstack([shares, np.outer(others, 1 - shares)])
    curves = [measures.MEASURES[m](mixes, np.ones(len(shares))) for m in MEASURES]
    values, top = [trees.impurity(node, m) for m in MEASURES], np.log2(len(node))

    def draw(ax: Axes) -> None:
        marks.curves(ax, shares, curves, list(MEASURES.values()), top)
        if node.any():
            marks.cursor(ax, node[0] / node.sum(), values, top)
        ax.set(xlabel="Share of the first class", ylabel="Impurity")

    alt = "Gini, entropy and error against the share of the first class. All are 0 at a pure node."
    if node.any():
        alt += " At this node they are {}, {} and {}.".format(*map(decimal, values))
    return Picture(draw, alt, (4.4, 3.3))


def split(s: Split) -> Picture:
    """A bar for the parent and for each branch, divided among the classes."""
    inputs.result("plots.split", s, Split)
    classes, n = counted(len(s.classes), "class", "classes"), sum(s.sizes)
    rows = np.vstack([s.counts.sum(axis=0), s.counts[: _ROWS - 1]])
    names, values = ["parent", *sides(s, _ROWS - 1)], [s.parent_impurity, *s.impurities]
    titles = [
        f"{clipped(name, 18)}: {MEASURES[s.criterion]} {decimal(value)}"
        for name, value in zip(names, values, strict=False)
    ]
    if rest := len(s.counts) + 1 - len(rows):
        titles.append(f"+ {rest:,} more, not drawn")
    bars, labels, ends = [], [], rows.cumsum(axis=1) / n
    for i, c in np.argwhere(rows).tolist():
        start, width = ends[i, c] - rows[i, c] / n, rows[i, c] / n
        bars.append((start, ends[i, c], i + 0.55, tint(COLOURS[c % len(COLOURS)], 0.45)))
        named = (f"{clipped(s.classes[c], most)}: {rows[i, c]}" for most in (26, 12, 6))
        texts = [*named, str(rows[i, c])]
        fitting = (text for text in texts if extent(text)[0] < 20 * width)
        labels.append((start + width / 2, i + 0.55, next(fitting, "")))

    def draw(ax: Axes) -> None:
        marks.bars(ax, bars, 0.42)
        ax.set(xlim=(-0.01, 1.01), ylim=(max(len(titles), 4), 0))
        write(ax, [(0, i + 0.15, title) for i, title in enumerate(titles)], align="left")
        write(ax, labels)

    alt = f"The {classes} before and after the split on {split_text(s)}. {'; '.join(titles)}."
    return Picture(draw, alt, (2.7, 3.2))


def gains(comparison: Comparison, mark: Split | None = None) -> Picture:
    """The gain and the gain ratio of the best splits, and of the one that is marked."""
    inputs.result("plots.gains", comparison, Comparison)
    if mark is not None:
        inputs.result("mark= in plots.gains", mark, Split)
    ranked = sorted(comparison.splits, key=lambda s: (s is not mark, -s.gain))
    shown = [s for s in comparison.splits if s in ranked[: _ROWS - 1]]
    full = 2 * max(1, np.log2(len(shown[0].classes)))  # the other half is left for the figures
    bars, labels = [], []
    for i, s in enumerate(shown):
        labels.append((0, i + 0.15, "▶ " * (s is mark) + clipped(split_text(s), 30)))
        figures = (i + 0.44, "gain", s.gain, BLUE), (i + 0.72, "ratio", s.gain_ratio, PALE)
        for y, name, value, colour in figures:
            end = np.nan_to_num(value) * 1.3 / full
            bars.append((0, end, y, colour))
            labels.append((end + 0.02, y, f"{name} {decimal(value)}"))
    if rest := len(ranked) - len(shown):
        labels.append((0, len(shown) + 0.15, f"+ {rest:,} more, not drawn"))

    def draw(ax: Axes) -> None:
        marks.bars(ax, bars, 0.22)
        ax.set(xlim=(-0.01, 1.01), ylim=(max(len(shown) + 0.3 * bool(rest), 4), 0))
        write(ax, labels, align="left")

    figures_in_words = (
        f"{split_text(s)}: {decimal(s.gain)} and {decimal(s.gain_ratio)}" for s in shown
    )
    return Picture(draw, f"Gain and gain ratio. {'; '.join(figures_in_words)}.", (2.7, 3.2))


def thresholds(s: Split) -> Picture:
    """The weighted impurity at every midpoint of a numeric attribute, with a star on the split."""
    inputs.result("plots.thresholds", s, Split)
    if s.threshold is None:
        raise ValueError("plots.thresholds needs a split of a numeric attribute at a threshold.")
    cuts, scores = s.scan()
    threshold, weighted = s.threshold, f"Weighted {MEASURES[s.criterion]}"

    def draw(ax: Axes) -> None:
        ax.axhline(s.parent_impurity, color=GREY, linestyle="dashed", linewidth=1, label="parent")
        ax.plot(cuts, scores, marker="o" if len(cuts) < 50 else "", markersize=5, label="a cut")
        ax.scatter(threshold, s.weighted_impurity, 220, RED, marker="*", edgecolors=INK, zorder=3)
        ax.set(xlabel=f"Threshold on {clipped(s.attribute.name)}", ylabel=weighted)
        ax.locator_params(axis="x", nbins=5)
        ax.legend(loc="lower right")

    alt = f"{weighted} at each threshold. It is {decimal(s.weighted_impurity)} for {split_text(s)}."
    return Picture(draw, alt)
