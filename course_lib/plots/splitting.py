"""Pictures of impurity, and of what a split does to it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib import inputs, trees
from course_lib.language import tr, word
from course_lib.plots import marks
from course_lib.plots.lettering import extent, write
from course_lib.plots.sizes import check_size
from course_lib.trees import Comparison, Split, measures
from course_lib.working.numbers import decimal, grouped
from course_lib.working.phrases import clipped
from course_lib.working.picture import BLUE, COLOURS, GREY, INK, PALE, RED, Picture, Size, tint
from course_lib.working.trees import MEASURES, WEIGHTED, count_label, number_text, sides, split_text

_ROWS = 6  # the branches or attributes that one picture shows
_SHARES = (1 - np.cos(np.linspace(0, np.pi, 61))) / 2  # close together where entropy is steep


def impurity(counts: Any = None) -> Picture:
    """The three measures against the first class's share, with dots for a node's `counts`.

    Along the curves, the other classes keep their proportions to one another.
    """
    node = np.zeros(2) if counts is None else measures.class_counts(counts)
    if len(node) < 2:
        raise ValueError(
            tr("counts needs a count for each of at least two classes, such as [1, 5].")
        )
    others = node[1:] / node[1:].sum() if node[1:].any() else np.eye(len(node) - 1)[0]
    shares = np.union1d(_SHARES, [others.max() / (1 + others.max())])  # with the error's peak
    mixes = np.vstack([shares, np.outer(others, 1 - shares)])
    curves = [measures.MEASURES[m](mixes) for m in MEASURES]
    values, top = [trees.impurity(node, m) for m in MEASURES], np.log2(len(node))

    def draw(ax: Axes) -> None:
        marks.curves(ax, shares, curves, list(map(word, MEASURES.values())), top)
        if node.any():
            marks.cursor(ax, node[0] / node.sum(), values, top)
        ax.set(xlabel=tr("Share of the first class"), ylabel=tr("Impurity"))

    alt = tr(
        "Gini, entropy and error against the share of the first class. All are 0 at a pure node."
    )
    if node.any():
        here = dict(zip(MEASURES, map(decimal, values), strict=True))
        alt += " " + tr("At this node they are {gini}, {entropy} and {error}.", **here)
    return Picture(draw, alt, (4.4, 3.3))


def split(s: Split, size: Size = (2.7, 3.2)) -> Picture:
    """A bar for the parent and for each branch, divided among the classes."""
    inputs.result("plots.split", s, Split)
    check_size(size)
    n, measure = sum(s.sizes), word(MEASURES[s.criterion])
    rows = np.vstack([s.counts.sum(axis=0), s.counts[: _ROWS - 1]])
    names, values = [word("parent"), *sides(s, _ROWS - 1)], [s.parent_impurity, *s.impurities]
    titles = [
        tr(
            "{branch}: {measure} {value}",
            branch=clipped(name, int(9 * size[0]) - 6),
            measure=measure,
            value=decimal(value),
        )
        for name, value in zip(names, values, strict=False)
    ]
    if rest := len(s.counts) + 1 - len(rows):
        titles.append(_more(rest))
    bars, labels, ends = [], [], rows.cumsum(axis=1) / n
    for i, c in np.argwhere(rows).tolist():
        start, width = ends[i, c] - rows[i, c] / n, rows[i, c] / n
        bars.append((start, ends[i, c], i + 0.55, tint(COLOURS[c % len(COLOURS)], 0.45)))
        named = (count_label(clipped(s.classes[c], most), rows[i, c]) for most in (26, 12, 6))
        texts = [*named, decimal(rows[i, c])]
        fitting = (text for text in texts if extent(text)[0] < 7.4 * size[0] * width)
        labels.append((start + width / 2, i + 0.55, next(fitting, "")))

    def draw(ax: Axes) -> None:
        marks.bars(ax, bars, 0.42)
        ax.set(xlim=(-0.01, 1.01), ylim=(max(len(titles), 4), 0))
        write(ax, [(0, i + 0.15, title) for i, title in enumerate(titles)], align="left")
        write(ax, labels)

    alt = tr("The classes before and after the split on {split}.", split=split_text(s))
    return Picture(draw, f"{alt} {'. '.join(titles)}.", size)


def _more(rest: int) -> str:
    return tr("+ {n} more, not drawn", n=grouped(rest))


def gains(comparison: Comparison, mark: Split | None = None, size: Size = (2.7, 3.2)) -> Picture:
    """The gain and the gain ratio of the best splits, and of the one that is marked."""
    inputs.result("plots.gains", comparison, Comparison)
    if mark is not None:
        inputs.result("plots.gains(mark=)", mark, Split)
    check_size(size)
    ranked = sorted(comparison.splits, key=lambda s: (s is not mark, -s.gain))
    shown = [s for s in comparison.splits if s in ranked[: _ROWS - 1]]
    full = 2 * max(1, np.log2(len(shown[0].classes)))  # the other half is left for the figures
    bars, labels = [], []
    for i, s in enumerate(shown):
        title = clipped(split_text(s), int(12 * size[0]))
        labels.append((0, i + 0.15, f"▶ {title}" if s is mark else title))
        figures = (
            (i + 0.44, word("gain"), s.gain, BLUE),
            (i + 0.72, tr("ratio"), s.gain_ratio, PALE),
        )
        for y, name, value, colour in figures:
            end = np.nan_to_num(value) * 1.3 / full
            bars.append((0, end, y, colour))
            labels.append((end + 0.02, y, f"{name} {decimal(value)}"))
    if rest := len(ranked) - len(shown):
        labels.append((0, len(shown) + 0.15, _more(rest)))

    def draw(ax: Axes) -> None:
        marks.bars(ax, bars, 0.22)
        ax.set(xlim=(-0.01, 1.01), ylim=(max(len(shown) + 0.3 * bool(rest), 4), 0))
        write(ax, labels, align="left")

    each = tr("{split}: {gain} and {ratio}.")
    in_words = [
        each.format(split=split_text(s), gain=decimal(s.gain), ratio=decimal(s.gain_ratio))
        for s in shown
    ]
    return Picture(draw, " ".join([tr("Gain and gain ratio."), *in_words]), size)


def thresholds(s: Split) -> Picture:
    """The weighted impurity at every midpoint of a numeric attribute, with a star on the split."""
    inputs.result("plots.thresholds", s, Split)
    if s.threshold is None:
        raise ValueError(
            tr("plots.thresholds needs a split of a numeric attribute at a threshold.")
        )
    cuts, scores = s.scan()
    threshold, weighted = s.threshold, tr(WEIGHTED[s.criterion])

    def draw(ax: Axes) -> None:
        ax.axhline(
            s.parent_impurity, color=GREY, linestyle="dashed", linewidth=1, label=word("parent")
        )
        ax.plot(cuts, scores, marker="o" if len(cuts) < 50 else "", markersize=5, label=tr("a cut"))
        ax.scatter(threshold, s.weighted_impurity, 220, RED, marker="*", edgecolors=INK, zorder=3)
        ax.set_xlabel(tr("Threshold on {attribute}", attribute=clipped(s.attribute.name)))
        ax.set_ylabel(weighted)
        ax.locator_params(axis="x", nbins=2 if s.attribute.unit else 5)
        if s.attribute.unit:
            ax.xaxis.set_major_formatter(lambda x, _: number_text(s.attribute, x))
        ax.legend(loc="lower right")

    alt = tr(
        "The weighted impurity at each threshold. It is {value} for {split}.",
        value=decimal(s.weighted_impurity),
        split=split_text(s),
    )
    return Picture(draw, alt)
