"""Where the boxes of a tree go, so that none overlaps another."""

import numpy as np

from course_lib.plots.diagram import Box, Line, Point, diagram
from course_lib.working.picture import Picture, Size

_PAGE_WIDTH = 720  # points; a wider tree is drawn sideways
_GAP, _LEVEL_GAP = 7, 20


def tree_diagram(root: Box, alt: str, size: Size | None = None) -> Picture:
    """A tree from the top down, or from left to right when that lets it be drawn larger."""
    room = np.array(size) * 72 if size else np.array([_PAGE_WIDTH, np.inf])

    def scale(placed: tuple[list[tuple[Box, Point]], list[Line]]) -> float:
        span = np.ptp([at for _, at in placed[0]], axis=0) + root.size
        return min(0.85, *room / span)

    return diagram(*max(layout(root, down=True), layout(root, down=False), key=scale), alt, size)


def layout(root: Box, down: bool) -> tuple[list[tuple[Box, Point]], list[Line]]:
    """Place each subtree as close to its neighbour as their outlines allow."""
    across, along = (0, 1) if down else (1, 0)
    levels = [[root]]
    while below := [child for box in levels[-1] for child in box.children]:
        levels.append(below)
    tag = {box: Box(box.branch, edge="none", ink=box.ink) for level in levels for box in level}

    shift: dict[Box, float] = {}  # from its parent, across the tree
    outlines: dict[Box, list[list[float]]] = {}  # a subtree's two edges at each level
    for box in (box for level in reversed(levels) for box in level):
        edges: list[list[float]] = []
        for child in box.children:
            own = outlines.pop(child)
            clear = (a[1] - b[0] + _GAP for a, b in zip(edges, own, strict=False))
            shift[child] = max(clear, default=0)
            moved = [[first + shift[child], last + shift[child]] for first, last in own]
            shared = [[a[0], b[1]] for a, b in zip(edges, moved, strict=False)]
            edges = shared + edges[len(shared) :] + moved[len(shared) :]
        centre = shift[box.children[-1]] / 2 if box.children else 0
        shift |= {child: shift[child] - centre for child in box.children}
        half = max(box.size[across], tag[box].size[across]) / 2
        outlines[box] = [[-half, half], *([a - centre, b - centre] for a, b in edges)]

    def point(a: float, b: float) -> Point:
        return (a, b) if down else (b, a)

    boxes, lines, place, start = [], [], {root: 0.0}, 0.0
    for level in levels:
        top = start + max(tag[box].size[along] + 4 if box.branch else 0 for box in level)
        end = top + max(box.size[along] for box in level)
        for box in level:
            x, depth = place[box], box.size[along]
            boxes.append((box, point(x, top + depth / 2)))
            if box.branch:
                boxes.append((tag[box], point(x, (start + top - 4) / 2)))
            if box is not root:
                lines.append(_line(point(x, start), point(x, top), box))
            for child in box.children:
                place[child] = x + shift[child]
                lines.append(_line(point(x, top + depth), point(x, end), child))
                lines.append(_line(point(x, end), point(place[child], end + _LEVEL_GAP), child))
        start = end + _LEVEL_GAP
    return boxes, lines


def _line(start: Point, end: Point, to: Box) -> Line:
    return Line(start, end, to.edge, 2.2 if to.bold else 1.0)
