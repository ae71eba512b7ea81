"""The picture of a hash tree, with a transaction's routes."""

from collections.abc import Collection, Hashable
from itertools import islice

from course_lib import inputs
from course_lib.association import HashTree
from course_lib.association.checks import Items
from course_lib.association.hashing import Node
from course_lib.language import tr, tr_n
from course_lib.plots.diagram import Box
from course_lib.plots.sizes import check_size
from course_lib.plots.tree_layout import tree_diagram
from course_lib.working.numbers import grouped, joined
from course_lib.working.phrases import clipped
from course_lib.working.picture import BLUE, GREY, Picture, Size, tint

_LEAVES, _LINES = 30, 5  # the most that a hash tree shows, and the most candidates in one leaf
_NO_MARK = "\u2002\u2004"  # as wide as a tick, so that the tree keeps its shape


def hash_tree(
    tree: HashTree, transaction: Collection[Hashable] | None = None, *, size: Size | None = None
) -> Picture:
    """The tree. A transaction's routes are bold; ✓ marks a candidate it contains, and ✗ one that
    it is compared with in vain. A large tree is drawn only to the depth that fits."""
    inputs.result("plots.hash_tree", tree, HashTree)
    check_size(size)
    visit = tree.visit(() if transaction is None else transaction)
    ways = [leaf.path for leaf in visit.leaves]  # and those that end on an empty branch:
    ways += [tuple(map(tree.hash, route.hashed)) for route in islice(visit.routes(), 1000)]
    taken = {way[:depth] for way in ways for depth in range(len(way) + 1)}
    marks = dict.fromkeys(visit.compared, "✗") | dict.fromkeys(visit.matched, "✓")
    paths = [leaf.path for leaf in tree.leaves]
    fitting = (d for d in range(tree.size, 1, -1) if len({p[:d] for p in paths}) <= _LEAVES)
    deepest = next(fitting, 1)
    labels = {h: joined(items) for h, items in tree.items_by_branch().items()}

    def written(candidate: Items) -> str:
        items = [clipped(item, max(5, 40 // tree.size)) for item in candidate]
        name = (", " if any(" " in item for item in items) else " ").join(items)
        return name if transaction is None else f"{name} {marks.get(candidate, _NO_MARK)}"

    def box(node: Node) -> Box:
        on, opened = node.path in taken, len(node.path) < deepest
        text = "\n".join(map(written, node.candidates[:_LINES]))
        if len(node.candidates) > _LINES:
            text += "\n…"
        if node.children:
            stored = sum(len(leaf.candidates) for leaf in node.leaves())
            text = tr("hash item {n}", n=len(node.path) + 1)
            text = text if opened else tr("{n} candidates", n=grouped(stored))
        branch = labels[node.path[-1]] if node.path else ""
        children = [box(child) for child in list(node.children.values())[:_LEAVES] if opened]
        if opened and len(node.children) > _LEAVES:
            more = len(node.children) - _LEAVES
            children.append(Box(tr_n("{n} more branch", "{n} more branches", more)))
        return Box(
            text,
            tint(BLUE) if on and node.candidates else "white",
            BLUE if on else GREY,
            bold=on,
            branch=branch if len(branch) <= 12 else f"h = {node.path[-1]}",
            children=children,
        )

    alt = tr(
        "Hash tree. Candidates: {n}. Leaves: {leaves}.", n=len(tree.candidates), leaves=len(paths)
    )
    if transaction is not None:
        alt += " " + tr("The transaction reaches {n} of the leaves.", n=len(visit.leaves))
    return tree_diagram(box(tree.root), alt, size)
