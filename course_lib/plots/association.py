"""Pictures of Apriori: the itemset lattice, the itemsets by size, and the hash tree."""

from collections.abc import Collection, Hashable, Sequence
from itertools import combinations
from string import ascii_lowercase

import numpy as np
from matplotlib.axes import Axes

from course_lib import inputs
from course_lib.association import Candidate, HashTree, Run
from course_lib.association.checks import in_order
from course_lib.association.hashing import Items, Node
from course_lib.plots.diagram import Box, Line, Point, diagram, tint, tree_diagram
from course_lib.working import Picture
from course_lib.working.numbers import itemset, plain
from course_lib.working.picture import BLUE, GREY, INK, ORANGE, PALE, RED

_LATTICE_ITEMS = 6  # one more would put 35 itemsets side by side
_LEAVES, _LINES = 30, 5  # the most that a hash tree shows, and the most candidates in one leaf
_FADED = "#555555"
_NO_MARK = "\u2002\u2004"  # as wide as a tick, so that the tree keeps its shape


def lattice(found: Run, *, level: int | None = None, size: Point | None = None) -> Picture:
    """Every itemset of the six commonest items, and what Apriori did with it, up to `level`.

    It runs from the top down or, to fit a given `size` in inches, from left to right.
    """
    inputs.result("plots.lattice", found, Run)
    items = in_order(found.item_counts.nlargest(_LATTICE_ITEMS).index)
    reached = len(items) if level is None else inputs.whole("level", level, 1)
    reached = reached if found.complete else min(reached, len(found.levels))
    sizes = range(1, min(reached, len(found.levels)) + 1)
    fates = {c.items: c for k in sizes for c in found.candidates(k, among=items)}
    names = [plain(item) for item in items]
    short = all(len(name) == 1 for name in names)
    letter = dict(zip(items, names if short else ascii_lowercase, strict=False))

    digits, gap = len(str(found.n)), " " if size else "\n"
    across, along = (18.5, 58 + 6 * digits) if size else (max(34, 6 * digits + 12), 56)
    places: dict[Items, Point] = {}
    for k in range(1, len(items) + 1):
        row = list(combinations(items, k))
        for i, members in enumerate(row):
            a, b = (i - (len(row) - 1) / 2) * max(across, 0 if size else 11 * k), k * along
            places[members] = (b, a) if size else (a, b)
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
    notes = [] if short else [f"{letter[item]}: {plain(item):.28}" for item in items]
    notes = ["     ".join(notes[i : i + 2]) for i in range(0, len(notes), 2)]
    if len(items) < len(found.item_counts):
        notes.append(f"The {len(items)} commonest of {len(found.item_counts):,} items")
    boxes += _key(list(places.values()), notes)
    alt = (
        f"Lattice of the itemsets of {itemset(items)}. With a minimum count of {found.min_count}, "
        f"up to size {reached}, {sum(c.frequent for c in fates.values())} are frequent and "
        f"{sum(not c.pruned_by for c in fates.values())} of {len(places)} are counted."
    )
    return diagram(boxes, sorted(lines, key=lambda line: line.width), alt, size)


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
        Box("frequent, σ", tint(BLUE), BLUE, bold=True),
        Box("counted, too rare", tint(ORANGE), ORANGE),
        Box("joined, pruned ✗", edge=RED, ink=RED),
        Box("never generated", PALE, "none", _FADED),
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

    def draw(ax: Axes) -> None:
        bars = ax.bar(sizes, found.sizes, color=BLUE)
        ax.bar_label(bars, fmt="{:,.0f}", color=INK, rotation=90 * (len(sizes) > 7), padding=2)
        ax.set(xlabel="Items in the itemset", ylabel="Frequent itemsets", xticks=sizes, yticks=[])
        ax.set(ylim=(0, 1.45 * max(*found.sizes, 1)), title=f"Minimum count {found.min_count:,}")

    alt = f"Bar chart of frequent itemsets by size, from size 1: {inputs.listing(found.sizes, 20)}."
    return Picture(draw, alt, (4.6, 2.8))


def hash_tree(
    tree: HashTree, transaction: Collection[Hashable] | None = None, *, size: Point | None = None
) -> Picture:
    """The tree. A transaction's routes are bold; ✓ marks a candidate it contains, and ✗ one that
    it is compared with in vain. A large tree is drawn only to the depth that fits."""
    inputs.result("plots.hash_tree", tree, HashTree)
    visit = tree.visit(() if transaction is None else transaction)
    taken = {leaf.path[:depth] for leaf in visit.leaves for depth in range(len(leaf.path) + 1)}
    marks = dict.fromkeys(visit.compared, "✗") | dict.fromkeys(visit.matched, "✓")
    paths = [leaf.path for leaf in tree.leaves]
    fitting = (d for d in range(tree.size, 1, -1) if len({p[:d] for p in paths}) <= _LEAVES)
    deepest = next(fitting, 1)
    labels = {h: ",".join(map(plain, items)) for h, items in tree.items_by_branch().items()}

    def written(candidate: Items) -> str:
        name = f"{' '.join(map(plain, candidate)):.40}"
        return name if transaction is None else f"{name} {marks.get(candidate, _NO_MARK)}"

    def box(node: Node) -> Box:
        on, opened = node.path in taken, len(node.path) < deepest
        text = "\n".join(
            [*map(written, node.candidates[:_LINES]), *"…"[: len(node.candidates) > _LINES]]
        )
        if node.children:
            stored = sum(len(leaf.candidates) for leaf in node.leaves())
            text = f"hash item {len(node.path) + 1}" if opened else f"{stored:,} candidates"
        branch = labels[node.path[-1]] if node.path else ""
        children = [box(child) for child in list(node.children.values())[: _LEAVES * opened]]
        if opened and len(node.children) > _LEAVES:
            children.append(Box(f"{len(node.children) - _LEAVES:,} more branches"))
        return Box(
            text,
            tint(BLUE) if on and node.candidates else "white",
            BLUE if on else GREY,
            bold=on,
            branch=branch if len(branch) <= 12 else f"h = {node.path[-1]}",
            children=children,
        )

    alt = f"Hash tree of {len(tree.candidates)} candidates in {len(paths)} leaves."
    if transaction is not None:
        alt += f" The transaction reaches {len(visit.leaves)} of the leaves."
    return tree_diagram(box(tree.root), alt, size)
