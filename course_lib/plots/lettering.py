"""Many labels as one matplotlib artist.

`ax.text` takes about a millisecond a label, which is too slow for a picture that follows a
slider. Here each letter's outline is made once, and a picture's labels are filled together.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import bidirectional

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from course_lib.working import fonts
from course_lib.working.picture import INK

LINE_HEIGHT = 1.25
_ALIGN = {"left": 0.0, "center": 0.5, "right": 1.0}


@lru_cache(maxsize=1024)
def _shape(piece: str) -> tuple[np.ndarray, np.ndarray, float]:
    """The outline of a piece of text and its advance, for a font of size 1."""
    size = text_to_path.FONT_SCALE
    font = FontProperties(family=fonts.families(piece), size=size)
    points, codes = text_to_path.get_text_path(font, piece)
    between, bars = (
        text_to_path.get_text_width_height_descent(s, font, False)[0] for s in (f"|{piece}|", "||")
    )
    return np.reshape(points, (-1, 2)) / size, np.array(codes, np.uint8), (between - bars) / size


def _pieces(line: str) -> list[str]:
    """Its letters; or the whole line, if they run from right to left or carry separate marks."""
    apart = line.isascii() or {"R", "AL", "NSM"}.isdisjoint(map(bidirectional, line))
    return list(line) if apart else [line]


def extent(text: str) -> tuple[float, float]:
    """The width and height of a text, for a font of size 1."""
    lines = text.splitlines()
    widths = [sum(_shape(piece)[2] for piece in _pieces(line)) for line in lines]
    return max(widths, default=0), len(lines) * LINE_HEIGHT


@lru_cache(maxsize=2048)
def outline(text: str, align: str = "center") -> Path:
    """The text around the origin, for a font of size 1."""
    points, codes = [np.empty((0, 2))], [np.empty(0, np.uint8)]
    for i, line in enumerate(text.splitlines()):
        x, y = -extent(line)[0] * _ALIGN[align], extent(text)[1] / 2 - i * LINE_HEIGHT - 0.97
        for shape, strokes, advance in map(_shape, _pieces(line)):
            points.append(shape + np.array([x, y]))
            codes.append(strokes)
            x += advance
    return Path(np.concatenate(points), np.concatenate(codes))


def write(
    ax: Axes,
    labels: Iterable[tuple[float, float, str]],
    size: float = 9,
    colour: str | Sequence[str] = INK,
    align: str = "center",
) -> None:
    """Write each (x, y, text) at its place in data coordinates, `size` points high."""
    labels = list(labels)
    letters = PathCollection(
        [outline(text, align) for _, _, text in labels],
        offsets=np.reshape([(x, y) for x, y, _ in labels], (-1, 2)),
        offset_transform=ax.transData,
        facecolors=colour,
        linewidths=0,
        zorder=5,
    )
    letters.set(transform=Affine2D().scale(size / 72) + ax.figure.dpi_scale_trans)
    letters.set(clip_on=False, snap=False, in_layout=False)
    ax.add_collection(letters, autolim=False)
    fonts.say_if_missing(ax, "".join(text for _, _, text in labels))
