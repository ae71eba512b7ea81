"""A picture, held as the function that draws it, and the one style that all pictures share."""

import html
import io
from base64 import b64encode
from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from course_lib.language import tr
from course_lib.working.numbers import local

if TYPE_CHECKING:  # matplotlib is slow to load, and many workings have no picture
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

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
    "axes.prop_cycle": f"cycler(color={list(COLOURS)})",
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
    import matplotlib

    return matplotlib.rc_context(_STYLE)


def tint(colour: str, strength: float = 0.3) -> Colour:
    """A pale shade of a colour, on which dark text is easy to read."""
    from matplotlib.colors import to_rgb

    return tuple(1 - strength * (1 - part) for part in to_rgb(colour))


def _tick(s: str) -> str:
    return local(s).replace("-", "−")


@dataclass(frozen=True, repr=False)
class Picture:
    """`draw` paints on any matplotlib Axes; `alt` says in words what is shown."""

    draw: Callable[["Axes"], object]
    alt: str
    size: Size = (4.6, 3.3)
    _made_in: Context = field(default_factory=copy_context, compare=False)  # see `drawn_values`

    def figure(self) -> "Figure":
        """A new matplotlib Figure, which pyplot does not keep."""
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        with style():
            figure = Figure(self.size, DPI, layout="constrained")
            FigureCanvasAgg(figure)
            self.paint(figure.add_subplot())
        return figure

    def paint(self, ax: "Axes") -> None:
        """Draw, with the reader's decimal sign on every axis and a font for every letter."""
        from course_lib.working import fonts

        self._made_in.copy().run(self.draw, ax)
        for axes in ax.figure.axes:
            for axis in (axes.xaxis, axes.yaxis):  # a formatter passes each number through this
                axis.get_major_formatter().fix_minus = _tick  # type: ignore[method-assign]
            fonts.fit(axes)

    def save(self, target: str | Path | io.BytesIO, **options: Any) -> None:
        """Write the picture to a file, with the options of matplotlib's `savefig`."""
        with style():
            self.figure().savefig(target, **{"dpi": 1.5 * DPI, **options})

    def png(self) -> bytes:
        """The picture with a palette, which keeps notebooks small."""
        from PIL import Image

        full, small = io.BytesIO(), io.BytesIO()
        self.save(full, format="png", pil_kwargs={"compress_level": 0})
        Image.open(full).convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE).save(small, "png")
        return small.getvalue()

    def __repr__(self) -> str:
        return tr("[Picture: {description}]", description=self.alt)

    def _repr_html_(self) -> str:
        return image(self, self.png())


@dataclass(frozen=True)
class Sketch:
    """A light drawing in SVG, for a sheet to show as the student goes: it costs no wait."""

    svg: str
    alt: str
    size: Size

    def _repr_html_(self) -> str:
        return image(self, f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()}")


def image(picture: Picture | Sketch, source: bytes | str) -> str:
    """The HTML tag for a picture, given its PNG or its address."""
    if isinstance(source, bytes):
        source = f"data:image/png;base64,{b64encode(source).decode()}"
    width, height = (round(inches * DPI) for inches in picture.size)
    alt = html.escape(picture.alt).replace("$", "&#36;")
    return (
        f'<img src="{source}" alt="{alt}" width="{width}" height="{height}" '
        'style="max-width:100%;height:auto;margin:2px;vertical-align:top">'
    )
