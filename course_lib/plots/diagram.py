"""Boxes joined by lines: what decision trees, hash trees and lattices are drawn with.

Everything, the lettering included, is placed in points and scaled together, so labels that do
not overlap at one size overlap at none.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from course_lib.plots.lettering import extent, outline
from course_lib.working.picture import GREY, INK, Picture

FONT = 9.0  # points
PAGE_WIDTH = 720  # points; a wider tree is drawn sideways
_PADDING, _GAP, _LEVEL_GAP = 4, 7, 20

Point = tuple[float, float]
Colour = str | tuple[float, ...]


@dataclass(eq=False)
class Box:
    """A label in a frame. In a tree, `branch` is written on the line that leads to it."""

    text: str
    fill: Colour = "white"
    edge: Colour = GREY
    ink: Colour = INK
    bold: bool = False  # a thick frame; in a tree, a thick line from its parent too
    branch: str = ""
    children: list["Box"] = field(default_factory=list)

    @property
    def size(self) -> Point:
        width, height = extent(self.text)
        return width * FONT + 2 * _PADDING, height * FONT + _PADDING


@dataclass(frozen=True)
class Line:
    start: Point
    end: Point
    colour: Colour = GREY
    width: float = 1.0


def tint(colour: str, strength: float = 0.3) -> Colour:
    """A pale shade of a colour, on which dark text is easy to read."""
    return tuple(1 - strength * (1 - part) for part in to_rgb(colour))


def diagram(
    boxes: Sequence[tuple[Box, Point]], lines: Sequence[Line], alt: str, size: Point | None = None
) -> Picture:
    """Boxes at their centres (y runs down), shrunk if need be to fit `size` inches."""
    centres, halves = np.array([at for _, at in boxes]), np.array([b.size for b, _ in boxes]) / 2
    low, high = (centres - halves).min(axis=0) - 4, (centres + halves).max(axis=0) + 4
    page = np.array(size) * 72 if size else np.maximum(high - low, 60) + 6
    scale = min(1.0, *(page - 6) / (high - low))
    view, middle = (page - 6) / scale, (low[0] + high[0]) / 2
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)])

    def draw(ax: Axes) -> None:
        ax.set_axis_off()
        ax.set_aspect("equal")
        ax.set_xlim(middle - view[0] / 2, middle + view[0] / 2)
        ax.set_ylim(low[1] + view[1], low[1])
        strokes = LineCollection(
            [(line.start, line.end) for line in lines],
            colors=[line.colour for line in lines],
            linewidths=[line.width * scale for line in lines],
            zorder=1,
        )
        frames = PathCollection(
            [
                Path(at + corners * half, closed=True)
                for at, half in zip(centres, halves, strict=True)
            ],
            facecolors=[box.fill for box, _ in boxes],
            edgecolors=[box.edge for box, _ in boxes],
            linewidths=[(2.2 if box.bold else 0.8) * scale for box, _ in boxes],
            zorder=2,
        )
        shapes = [(outline(box.text), at) for box, at in boxes]
        letters = PathCollection(
            [
                Path(np.multiply(shape.vertices, (FONT, -FONT)) + at, shape.codes)
                for shape, at in shapes
            ],
            facecolors=[box.ink for box, _ in boxes],
            linewidths=0,
            snap=False,
            zorder=3,
        )
        for collection in (strokes, frames, letters):
            ax.add_collection(collection, autolim=False)

    return Picture(draw, alt, (page[0] / 72, page[1] / 72))


def tree_diagram(root: Box, alt: str, size: Point | None = None) -> Picture:
    """A tree from the top down, or from left to right when that lets it be drawn larger."""
    room = np.array(size) * 72 if size else np.array([PAGE_WIDTH, np.inf])

    def scale(layout: tuple[list[tuple[Box, Point]], list[Line]]) -> float:
        span = np.ptp([at for _, at in layout[0]], axis=0) + root.size
        return min(0.85, *room / span)

    return diagram(*max(_layout(root, down=True), _layout(root, down=False), key=scale), alt, size)


def _layout(root: Box, down: bool) -> tuple[list[tuple[Box, Point]], list[Line]]:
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
