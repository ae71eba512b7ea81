"""A picture, held as the function that draws it, and the one style that all pictures share."""

import io
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from PIL import Image

from course_lib import inputs

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED = "#0072B2", "#E69F00", "#009E73", "#D55E00"
PURPLE, SKY, YELLOW = "#CC79A7", "#56B4E9", "#F0E442"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, YELLOW)
INK, GREY, PALE = "#222222", "#777777", "#E6E6E6"
DPI = 96  # CSS pixels in an inch

Colour = str | tuple[float, ...]
Size = tuple[float, float]  # width and height, in inches

_STYLE: Any = {
    "axes.edgecolor": GREY,
    "axes.facecolor": "white",
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 11,
    "figure.facecolor": "white",
    "font.family": "DejaVu Sans",
    "font.size": 10,
    "legend.fontsize": 9,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "svg.hashsalt": "course_lib",
    "text.parse_math": False,  # a label such as "$5 & $6" stays text
}


def style() -> AbstractContextManager[None]:
    """The workbook's style, which leaves a student's own figures as they are."""
    return matplotlib.rc_context(_STYLE)


def tint(colour: str, strength: float = 0.3) -> Colour:
    """A pale shade of a colour, on which dark text is easy to read."""
    return tuple(1 - strength * (1 - part) for part in to_rgb(colour))


def check_size(size: Any) -> None:
    """Check the `size=` of a plot, if it was given one."""
    if size is None:
        return
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise ValueError("size must be a width and a height in inches, such as (6, 4).")
    for inches in size:
        inputs.number("Each side of size, in inches,", inches, 1, 100)


@dataclass(frozen=True, repr=False)
class Picture:
    """`draw` paints on any matplotlib Axes; `alt` says in words what is shown."""

    draw: Callable[[Axes], object]
    alt: str
    size: Size = (4.6, 3.3)

    def figure(self) -> Figure:
        """A new matplotlib Figure, which pyplot does not keep."""
        with style():
            figure = Figure(self.size, DPI, layout="constrained")
            FigureCanvasAgg(figure)
            self.draw(figure.add_subplot())
        return figure

    def save(self, target: str | Path | io.BytesIO, **options: Any) -> None:
        """Write the picture to a file, with the options of matplotlib's `savefig`."""
        with style():
            self.figure().savefig(target, **{"dpi": 1.5 * DPI, **options})

    def png(self) -> bytes:
        """The picture with a palette, which keeps notebooks small."""
        full, small = io.BytesIO(), io.BytesIO()
        self.save(full, format="png", pil_kwargs={"compress_level": 0})
        Image.open(full).convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE).save(small, "png")
        return small.getvalue()

    def __repr__(self) -> str:
        return f"[Picture: {self.alt}]"

    def _repr_html_(self) -> str:
        from course_lib.working.html import image

        return image(self, self.png())
