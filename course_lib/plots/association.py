"""Pictures of Apriori: the itemset lattice, and the itemsets by size."""

from collections.abc import Sequence
from itertools import combinations
from string import ascii_lowercase

import numpy as np
from matplotlib.axes import Axes

from course_lib import inputs
from course_lib.association import Candidate, Run
from course_lib.association.checks import Items, in_order
from course_lib.language import tr
from course_lib.plots.diagram import Box, Line, Point, diagram
from course_lib.plots.sizes import check_size
from course_lib.working.numbers import grouped, itemset, plain
from course_lib.working.phrases import clipped, listed
from course_lib.working.picture import BLUE, INK, ORANGE, PALE, RED, Picture, Size, tint

_LATTICE_ITEMS = 6  # one more would put 35 itemsets side by side
_FADED = "#555555"


def lattice(found: Run, *, level: int | None = None, size: Size | None = None) -> Picture:
    """Every itemset of the six commonest items, and what Apriori did with it, up to `level`.

    It runs from the top down or, to fit a given `size` in inches, from left to right.
    """
    inputs.result("plots.lattice", found, Run)
    check_size(size)
    items = in_order(found.item_counts.nlargest(_LATTICE_ITEMS).index)
    reached = len(items) if level is None else inputs.whole("level", level, 1)
    reached = reached if found.complete else min(reached, len(found.levels))
    sizes = range(1, min(reached, len(found.levels)) + 1)
    fates = {c.items: c for k in sizes for c in found.candidates(k, among=items)}
    names = [plain(item) for item in items]
    short = all(len(name) == 1 for name in names)
    letter = dict(zip(items, names if short else ascii_lowercase, strict=False))

    places, gap = _places(items, len(str(found.n)), down=not size), " " if size else "\n"
    boxes = [
        (_state("".join(map(letter.__getitem__, m)), gap, fates.get(m), len(m) <= reached), at)
        for m, at in places.items()
    ]
    lines = [
        Line(
            places[subset], at, *((BLUE, 0.9) if m in fates and fates[m].frequent else (PALE, 0.6))
        )
        for m, at in places.items()
        for subset in combinations(m, len(m) - 1)
        if subset
    ]
    notes = [] if short else [f"{letter[item]}: {clipped(item, 28)}" for item in items]
    notes = ["     ".join(notes[i : i + 2]) for i in range(0, len(notes), 2)]
    if len(items) < len(found.item_counts):
        sold = grouped(len(found.item_counts))
        notes.append(tr("The {n} commonest of {sold} items", n=len(items), sold=sold))
    boxes += _key(list(places.values()), notes)
    alt = tr(
        "Lattice of the itemsets of {items}. With a minimum count of {count}, up to size {size}, "
        "{frequent} are frequent and {counted} of {n} are counted.",
        items=itemset(items),
        count=found.min_count,
        size=reached,
        frequent=sum(c.frequent for c in fates.values()),
        counted=sum(not c.pruned_by for c in fates.values()),
        n=len(places),
    )
    return diagram(boxes, sorted(lines, key=lambda line: line.width), alt, size)


def _places(items: Items, digits: int, down: bool) -> dict[Items, Point]:
    """The centre of each itemset's box, with room for a count of so many digits."""
    places = {}
    for k in range(1, len(items) + 1):
        row = list(combinations(items, k))
        for i, members in enumerate(row):
            offset = i - (len(row) - 1) / 2
            if down:
                places[members] = offset * max(34, 6 * digits + 12, 11 * k), k * 56.0
            else:
                places[members] = k * (58 + 6 * digits), offset * 18.5
    return places


def _state(name: str, gap: str, fate: Candidate | None, reached: bool) -> Box:
    if fate is None:
        return Box(name, PALE, "none", _FADED) if reached else Box(name, edge=PALE)
    if fate.pruned_by:
        return Box(f"{name}{gap}✗", edge=RED, ink=RED)
    colour = BLUE if fate.frequent else ORANGE
    return Box(f"{name}{gap}{fate.support_count}", tint(colour), colour, bold=fate.frequent)


def _key(places: Sequence[Point], notes: list[str]) -> list[tuple[Box, Point]]:
    """What each kind of box means, and any notes, below the lattice."""
    xs, ys = np.array(places or [(0, 0)]).T
    key = [
        Box(tr("frequent, σ"), tint(BLUE), BLUE, bold=True),
        Box(tr("counted, too rare"), tint(ORANGE), ORANGE),
        Box(tr("joined, pruned ✗"), edge=RED, ink=RED),
        Box(tr("never generated"), PALE, "none", _FADED),
    ]
    middle, top = (xs.min() + xs.max()) / 2, ys.max() + 26
    widths = np.array([box.size[0] + 8 for box in key])
    centres = middle + widths.cumsum() - widths / 2 - widths.sum() / 2
    return [
        *((box, (x, top)) for box, x in zip(key, centres, strict=True)),
        *((Box(text, edge="none"), (middle, top + 20 + 15 * i)) for i, text in enumerate(notes)),
    ]


def itemsets_by_size(found: Run) -> Picture:
    """How many itemsets of each size are frequent."""
    inputs.result("plots.itemsets_by_size", found, Run)
    sizes = range(1, len(found.sizes) + 1)
    title = tr("Minimum count {n}", n=grouped(found.min_count))
    labels = tr("Items in the itemset"), tr("Frequent itemsets")

    def draw(ax: Axes) -> None:
        bars = ax.bar(sizes, found.sizes, color=BLUE)
        turn = 90 if len(sizes) > 7 else 0
        ax.bar_label(bars, list(map(grouped, found.sizes)), color=INK, rotation=turn, padding=2)
        ax.set(xlabel=labels[0], ylabel=labels[1], xticks=sizes, yticks=[])
        ax.set(ylim=(0, 1.45 * max(*found.sizes, 1)), title=title)

    alt = tr("Bar chart of frequent itemsets by size, from size 1: {counts}.")
    return Picture(draw, alt.format(counts=listed(found.sizes, 20)), (4.6, 2.8))
