"""The picture of a decision tree."""

import heapq
from collections.abc import Collection
from numbers import Integral
from typing import Any

import numpy as np

from course_lib import inputs
from course_lib.plots.diagram import Box
from course_lib.plots.sizes import check_size
from course_lib.plots.tree_layout import tree_diagram
from course_lib.trees import Node, Pruning, Tree
from course_lib.trees.pruning import tree_of
from course_lib.working.numbers import plain
from course_lib.working.phrases import clipped, counted
from course_lib.working.picture import COLOURS, INK, Picture, Size, tint
from course_lib.working.trees import branch_label, count_labels

_PAGE = (9.0, 8.0)  # inches
_SMALLEST = 0.66  # lettering is not shrunk further than this
_FADED = "#B4B4B4"


def tree(
    model: Any,
    *,
    mark: int | None = None,
    fade: Collection[int] = (),
    size: Size | None = None,
) -> Picture:
    """The tree of a fitted model, a pruning, or a tree itself.

    Nodes are given by their `index`. The node `mark`, and the way to it, are in bold. Those in
    `fade` are drawn as leaves, with their branches faded, as are those that a pruning cut.
    What would not be legible on a page, or in `size` inches, is folded into a box that says so.
    """
    whole = tree_of(model)
    check_size(size)
    if not isinstance(fade, Collection) or not all(isinstance(i, Integral) for i in fade):
        raise ValueError("fade must be a list of node numbers, such as [node.index].")
    if isinstance(model, Pruning) and not any("raise" in level[-1] for level in model.log):
        whole, fade = model.before, [*fade, *(whole.tests.branches == 0).nonzero()[0].tolist()]
    if mark is not None:
        inputs.whole("mark", mark, 0, len(whole.sizes) - 1)
    sketch, room = _Sketch(whole, mark, set(fade)), np.array(size or _PAGE)
    most = min(whole.n_nodes, int(room.prod()) + 3)
    while True:
        root, complete = sketch.boxes(most)
        alt = _described(tree_of(model), complete)
        picture = tree_diagram(root, alt)
        if (np.array(picture.size) * _SMALLEST <= room).all() or most <= 3:
            return tree_diagram(root, alt, size) if size else picture
        most = max(3, most * 3 // 4)


def _described(tree: Tree, complete: bool) -> str:
    if tree.root.is_leaf:
        return f"A decision tree of one leaf, which predicts {plain(tree.root.label)}."
    name = plain(tree.root.attribute.name)
    return (
        f"A decision tree of depth {tree.depth}, with {counted(tree.n_leaves, 'leaf', 'leaves')}."
        + (f" Its root tests {name}." if name else "")
        + ("" if complete else " It is too large to draw whole, so some branches are folded.")
    )


class _Sketch:
    """Turns nodes into boxes: first those on the way to the mark, then the heaviest."""

    def __init__(self, tree: Tree, mark: int | None, fade: set[int]) -> None:
        self.tree, self.fade = tree, fade
        self.leaves = tree.over_leaves(np.ones(len(tree.sizes))).astype(int)
        self.marked = np.zeros(len(tree.sizes), dtype=bool)
        if mark is not None:
            self.marked[mark] = True
            for level in reversed(tree.levels):
                children, parents = tree.tests.children(level)
                self.marked[level[parents[self.marked[children]]]] = True

    def boxes(self, most: int) -> tuple[Box, bool]:
        """The root of about `most` boxes, and whether they show every node."""
        root, complete = self.box(self.tree.root, faded=False), True
        waiting, room = [(self.rank(self.tree.root), self.tree.root, root)], most - 1
        while waiting:
            _, node, box = heapq.heappop(waiting)
            children = node.children
            if len(children) > room:
                complete = False
                if room < 4 and box is not root:
                    box.text += f"\n+ {self.leaves[node.index]:,} leaves, folded"
                    continue
            faded = box.ink == _FADED or node.index in self.fade
            shown = children if len(children) <= room else self.heaviest(children, room - 1)
            for child in shown:
                box.children.append(self.box(child, faded))
                heapq.heappush(waiting, (self.rank(child), child, box.children[-1]))
            if rest := len(children) - len(shown):
                box.children.append(Box(f"+ {rest:,} branches,\nfolded", ink=box.ink))
            room -= len(box.children)
        return root, complete

    def rank(self, node: Node) -> tuple[bool, float, int]:
        return not self.marked[node.index], -self.tree.sizes[node.index], node.index

    def heaviest(self, nodes: list[Node], n: int) -> list[Node]:
        return sorted(heapq.nsmallest(n, nodes, self.rank), key=lambda node: node.index)

    def box(self, node: Node, faded: bool) -> Box:
        leaf = node.is_leaf or node.index in self.fade
        title = plain(node.label if leaf else node.attribute.name)
        counts = count_labels(node, 3)
        one_line = len(", ".join(counts)) <= 18 and len(self.tree.classes) <= 2
        lines = [f"→ {clipped(title)}" if leaf else f"{clipped(title)}?"] if title else []
        lines += [", ".join(counts)] if one_line else map(clipped, counts)
        label = branch_label(node)
        box = Box("\n".join(lines), branch=clipped(label) if node.values else label)
        if faded:
            box.edge = box.ink = _FADED
        elif leaf:
            box.fill = tint(COLOURS[self.tree.classes.index(node.label) % len(COLOURS)])
        if self.marked[node.index]:
            box.edge, box.bold = INK, True
        return box
