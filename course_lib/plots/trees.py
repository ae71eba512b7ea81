"""The picture of a decision tree."""

import heapq
from collections.abc import Collection
from numbers import Integral
from typing import Any

import numpy as np

from course_lib import inputs
from course_lib.language import tr, tr_n
from course_lib.plots.diagram import Box
from course_lib.plots.sizes import check_size
from course_lib.plots.tree_layout import tree_diagram
from course_lib.trees import Node, Pruning, Tree
from course_lib.trees.pruning import tree_of
from course_lib.working.numbers import grouped, plain
from course_lib.working.phrases import clipped, listed
from course_lib.working.picture import COLOURS, INK, Picture, Size, tint
from course_lib.working.trees import branch_label, condition, count_labels

_PAGE = (9.0, 8.0)  # inches
_SMALLEST = 0.66  # lettering is not shrunk further than this
_FADED = "#B4B4B4"


def tree(
    model: Any,
    *,
    mark: int | None = None,
    fade: Collection[int] = (),
    grown: Collection[int] | None = None,
    size: Size | None = None,
) -> Picture:
    """The tree of a fitted model, a pruning, or a tree itself.

    Nodes are given by their `index`. The node `mark`, and the way to it, are in bold. Those in
    `fade` are drawn as leaves, with their branches faded, as are those that a pruning cut.
    With `grown`, the tree is drawn as far as those nodes, and their other children wait.
    What would not be legible on a page, or in `size` inches, is folded into a box that says so.
    """
    whole = tree_of(model)
    check_size(size)
    for name, nodes in {"fade": fade, "grown": () if grown is None else grown}.items():
        if not isinstance(nodes, Collection) or not all(isinstance(i, Integral) for i in nodes):
            raise ValueError(
                tr("{name} must be a list of node numbers, such as [node.index].", name=name)
            )
    if isinstance(model, Pruning) and not any(d.action == "raise" for d in model.decisions):
        whole, fade = model.before, [*fade, *(whole.tests.branches == 0).nonzero()[0].tolist()]
    if mark is not None:
        inputs.whole("mark", mark, 0, len(whole.sizes) - 1)
    maker, room = Boxes(whole, mark, fade, grown), np.array(size or _PAGE)
    most = min(whole.n_nodes, int(room.prod()) + 3)
    while True:
        root, complete = maker.boxes(most)
        alt = described(tree_of(model), grown, complete)
        picture = tree_diagram(root, alt)
        if (np.array(picture.size) * _SMALLEST <= room).all() or most <= 3:
            return tree_diagram(root, alt, size) if size else picture
        most = max(3, most * 3 // 4)


def described(tree: Tree, grown: Collection[int] | None = None, complete: bool = True) -> str:
    """A tree in words, or as much of it as is `grown`."""
    if grown is not None and len(grown) < tree.n_nodes:
        nodes = [tree.root]
        for node in nodes:
            nodes += node.children if node.index in grown else []
        branches = [
            f"{condition(node)} → {plain(node.label)}"
            if node.is_leaf and node.index in grown
            else condition(node)
            for node in nodes[1:]
        ]
        if not branches:
            return tr("A decision tree that is still to be grown.")
        return tr(
            "A decision tree that is being grown. So far: {branches}.",
            branches=listed(branches, 12),
        )
    if tree.root.is_leaf:
        return tr(
            "A decision tree of one leaf, which predicts {label}.", label=plain(tree.root.label)
        )
    sentences = [
        tr_n(
            "A decision tree of depth {depth}, with {n} leaf.",
            "A decision tree of depth {depth}, with {n} leaves.",
            tree.n_leaves,
            depth=tree.depth,
        )
    ]
    if name := plain(tree.root.attribute.name):
        sentences.append(tr("Its root tests {attribute}.", attribute=name))
    if not complete:
        sentences.append(tr("It is too large to draw whole, so some branches are folded."))
    return " ".join(sentences)


class Boxes:
    """Turns nodes into boxes: first those on the way to the mark, then the heaviest."""

    def __init__(
        self,
        tree: Tree,
        mark: int | None = None,
        fade: Collection[int] = (),
        grown: Collection[int] | None = None,
    ) -> None:
        self.tree, self.fade, self.grown = tree, set(fade), grown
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
            children = [] if self.waits(node) else node.children
            if len(children) > room:
                complete = False
                if room < 4 and box is not root:
                    n = int(self.leaves[node.index])
                    box.text += "\n" + tr("+ {n} leaves, folded", n=grouped(n))
                    continue
            faded = box.ink == _FADED or node.index in self.fade
            shown = children if len(children) <= room else self.heaviest(children, room - 1)
            for child in shown:
                box.children.append(self.box(child, faded))
                heapq.heappush(waiting, (self.rank(child), child, box.children[-1]))
            if rest := len(children) - len(shown):
                folded = tr("+ {n} branches,\nfolded", n=grouped(rest))
                box.children.append(Box(folded, ink=box.ink))
            room -= len(box.children)
        return root, complete

    def waits(self, node: Node) -> bool:
        """Whether it is not yet known if the node is a leaf."""
        return self.grown is not None and node.index not in self.grown

    def rank(self, node: Node) -> tuple[bool, float, int]:
        return not self.marked[node.index], -self.tree.sizes[node.index], node.index

    def heaviest(self, nodes: list[Node], n: int) -> list[Node]:
        return sorted(heapq.nsmallest(n, nodes, self.rank), key=lambda node: node.index)

    def box(self, node: Node, faded: bool) -> Box:
        waits = self.waits(node)
        leaf = not waits and (node.is_leaf or node.index in self.fade)
        counts = count_labels(node, 3)
        one_line = len(", ".join(counts)) <= 18 and len(self.tree.classes) <= 2
        lines = []
        if waits:
            lines = [tr("(to do)")]
        elif leaf:
            lines = [f"→ {clipped(node.label)}"]
        elif node.attribute.name != "":
            lines = [tr("{attribute}?", attribute=clipped(node.attribute.name))]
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
