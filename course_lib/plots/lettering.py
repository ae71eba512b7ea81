"""Many labels as one matplotlib artist.

`ax.text` takes about a millisecond a label, which is too slow for a picture that follows a
slider. Here each letter's outline is made once, and a picture's labels are filled together.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from course_lib.working.picture import INK

LINE_HEIGHT = 1.25
_FONT = FontProperties(family="DejaVu Sans", size=text_to_path.FONT_SCALE)
_ALIGN = {"left": 0.0, "center": 0.5, "right": 1.0}


@lru_cache(maxsize=1024)
def _letter(letter: str) -> tuple[np.ndarray, np.ndarray, float]:
    """A letter's outline and its advance, for a font of size 1."""
    points, codes = text_to_path.get_text_path(_FONT, letter)
    alone, between = (text_to_path.get_text_path(_FONT, s)[0] for s in ("|", f"{letter}|"))
    advance = (np.asarray(between)[-2, 0] - np.asarray(alone)[-2, 0]) / _FONT.get_size()
    return np.reshape(points, (-1, 2)) / _FONT.get_size(), np.array(codes, np.uint8), advance


def extent(text: str) -> tuple[float, float]:
    """The width and height of a text, for a font of size 1."""
    lines = text.splitlines()
    widths = [sum(_letter(letter)[2] for letter in line) for line in lines]
    return max(widths, default=0), len(lines) * LINE_HEIGHT


@lru_cache(maxsize=2048)
def outline(text: str, align: str = "center") -> Path:
    """The text around the origin, for a font of size 1."""
    points, codes = [np.empty((0, 2))], [np.empty(0, np.uint8)]
    for i, line in enumerate(text.splitlines()):
        x, y = -extent(line)[0] * _ALIGN[align], extent(text)[1] / 2 - i * LINE_HEIGHT - 0.97
        for shape, strokes, advance in map(_letter, line):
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
