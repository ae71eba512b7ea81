"""A tree and a ROC curve in SVG, for a sheet to show as the student builds them."""

from collections.abc import Collection, Iterable
from html import escape

import numpy as np
from matplotlib.colors import to_hex

from course_lib.language import tr, word
from course_lib.plots.diagram import FONT, Point
from course_lib.plots.lettering import LINE_HEIGHT
from course_lib.plots.tree_layout import layout
from course_lib.plots.trees import Boxes, described
from course_lib.roc import Curve
from course_lib.trees import Tree
from course_lib.working.numbers import decimal, joined
from course_lib.working.picture import BLUE, GREY, INK, PALE, RED, Colour, Sketch

_SIDE = 150  # of ROC space, in points


def tree(whole: Tree, grown: Collection[int]) -> Sketch:
    """A small tree, as far as the nodes whose numbers are in `grown`."""
    root, _ = Boxes(whole, grown=grown).boxes(whole.n_nodes)
    boxes, lines = layout(root, down=True)
    shapes = [_line([line.start, line.end], line.colour) for line in lines]
    corners = []
    for box, (x, y) in boxes:
        width, height = box.size
        corners += [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
        edge = _written(box.edge)
        shapes.append(
            f'<rect x="{corners[-2][0]:.0f}" y="{corners[-2][1]:.0f}" width="{width:.0f}" '
            f'height="{height:.0f}" fill="{_written(box.fill)}" stroke="{edge}"/>'
        )
        shapes.append(_text((x, y), box.text))
    return _sketch(shapes, np.min(corners, 0) - 4, np.max(corners, 0) + 4, described(whole, grown))


def roc(curve: Curve, last: int) -> Sketch:
    """A curve from (0, 0) to its point number `last`, on a grid of one record a step."""
    rates = np.c_[curve.fpr, curve.tpr][: last + 1]
    points = (rates * [_SIDE, -_SIDE]).tolist()
    across, up = (np.linspace(0, _SIDE, n + 1) for n in (curve.negatives, curve.positives))
    shapes = [
        *(_line([(x, 0), (x, -_SIDE)], PALE) for x in across),
        *(_line([(0, -y), (_SIDE, -y)], PALE) for y in up),
        _line([(0, -_SIDE), (0, 0), (_SIDE, 0)], GREY),
        _line([(0, 0), (_SIDE, -_SIDE)], GREY, 'stroke-dasharray="3"'),
        _line(points, BLUE, 'stroke-width="2"'),
        *(_dot(point, BLUE, 2.5) for point in points[:-1]),
        _dot(points[-1], RED, 4),
        _text((-7, 9), "0"),
        _text((_SIDE, 9), "1"),
        _text((-8, -_SIDE), "1"),
        _text((_SIDE / 2, 10), word("FPR")),
        _text((-15, -_SIDE / 2), word("TPR")),
    ]
    passed = " ".join(f"({joined(rate, decimal)})" for rate in rates.tolist())
    alt = tr("The ROC curve so far, through the points {points}.", points=passed)
    return _sketch(shapes, np.array([-30, -_SIDE - 10]), np.array([_SIDE + 10, 20]), alt)


def _written(colour: Colour) -> str:
    return colour if isinstance(colour, str) else to_hex((colour[0], colour[1], colour[2]))


def _line(points: Iterable[Point], colour: Colour, style: str = "") -> str:
    path = " ".join(f"{x:.0f},{y:.0f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{_written(colour)}" {style}/>'


def _dot(at: Point, colour: str, radius: float) -> str:
    return f'<circle cx="{at[0]:.0f}" cy="{at[1]:.0f}" r="{radius}" fill="{colour}"/>'


def _text(at: Point, text: str) -> str:
    """Lines of text, centred on a point."""
    (x, y), lines, step = at, text.splitlines(), FONT * LINE_HEIGHT
    first = y - step * (len(lines) - 1) / 2 + FONT / 3
    return "".join(
        f'<text x="{x:.0f}" y="{first + i * step:.0f}">{escape(line)}</text>'
        for i, line in enumerate(lines)
    )


def _sketch(shapes: list[str], low: np.ndarray, high: np.ndarray, alt: str) -> Sketch:
    (x, y), (width, height) = low.round().tolist(), (high - low).round().tolist()
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x:g} {y:g} {width:g} {height:g}" '
        f'font-family="DejaVu Sans,Verdana,sans-serif" font-size="{FONT:g}" text-anchor="middle" '
        f'fill="{INK}"><rect x="{x:g}" y="{y:g}" width="100%" height="100%" fill="white"/>'
        f"{''.join(shapes)}</svg>"
    )
    return Sketch(svg, alt, (width / 72, height / 72))
