"""Boxes joined by lines: what decision trees, hash trees and lattices are drawn with.

Everything, the lettering included, is placed in points and scaled together, so labels that do
not overlap at one size overlap at none.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.path import Path

from course_lib.plots.lettering import extent, outline
from course_lib.working.fonts import say_if_missing
from course_lib.working.picture import GREY, INK, Colour, Picture, Size

FONT = 9.0  # points
_PADDING = 4

Point = tuple[float, float]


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


def diagram(
    boxes: Sequence[tuple[Box, Point]], lines: Sequence[Line], alt: str, size: Size | None = None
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
        say_if_missing(ax, "".join(box.text for box, _ in boxes))

    return Picture(draw, alt, (page[0] / 72, page[1] / 72))
