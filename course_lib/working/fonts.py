"""Fonts for the letters that matplotlib's own lacks, such as Chinese, Japanese and Korean."""

from functools import cache
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.font_manager import fontManager, get_font
from matplotlib.text import Text

from course_lib.language import tr

USUAL = "DejaVu Sans"
_BOXES = "Last Resort High-Efficiency"  # comes with matplotlib, and has a box for any letter


@cache
def _letters(file: str) -> frozenset[int]:
    """What a font can write. Matplotlib's list of fonts outlives those that are removed."""
    return frozenset(get_font(file).get_charmap() if Path(file).exists() else ())


@cache
def _family(letter: str) -> str:
    """The first font of this computer that has the letter. Plain sans-serif ones come first."""
    fonts = sorted(
        (font for font in fontManager.ttflist if "Resort" not in font.name),
        key=lambda f: (f.name != USUAL, "Sans" not in f.name, f.weight != 400, f.name),
    )
    having = (font.name for font in fonts if ord(letter) in _letters(font.fname))
    return next(having, _BOXES)


def is_missing(letter: str) -> bool:
    return _family(letter) == _BOXES


def families(text: str) -> list[str]:
    """The fonts that a text needs, in the order to try them."""
    needed = {_family(letter) for letter in text if not letter.isascii()} - {USUAL}
    return [USUAL, *sorted(needed, key=lambda family: (family == _BOXES, family))]


def say_if_missing(ax: Axes, text: str) -> None:
    """Write at the foot of the picture that it has boxes in place of letters."""
    if _BOXES in families(text):
        ax.figure.supxlabel(tr("No font here has the letters shown as boxes."), size=8)


def fit(ax: Axes) -> None:
    """Give each text on the axes the fonts that it needs."""
    texts = [child for child in ax.get_children() if isinstance(child, Text)]
    if legend := ax.get_legend():
        texts += [*legend.get_texts(), legend.get_title()]
    if ax.axison:
        texts += [ax.xaxis.label, ax.yaxis.label, *ax.get_xticklabels(), *ax.get_yticklabels()]
    for text in texts:
        if (needed := families(text.get_text())) != [USUAL]:
            text.set_fontfamily(needed)
            say_if_missing(ax, text.get_text())
