"""What every picture gets: the reader's decimal sign, and letters of any script."""

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib.font_manager import fontManager

from course_lib.language import speaking
from course_lib.plots.lettering import extent, outline, write
from course_lib.working import Picture

pytestmark = pytest.mark.filterwarnings("error")
WRITERS = [lambda ax, text: ax.set_title(text), lambda ax, text: write(ax, [(0.5, 0.5, text)])]


@pytest.mark.parametrize(("language", "half"), [("en", "−0.5"), ("fr", "−0,5")])
def test_axes_have_the_readers_decimal_sign(language, half):
    with speaking(language):
        ax = Picture(lambda ax: ax.set(xticks=[-0.5, 0], yticks=[-0.5, 0]), "").figure().axes[0]
        assert ax.get_xticklabels()[0].get_text() == ax.get_yticklabels()[0].get_text() == half


def test_hebrew_runs_from_right_to_left():
    lamed, yod = "ל", "י"  # only the first rises above the line
    x, y = outline(lamed + yod * 3).vertices.T
    assert x[np.argmax(y)] > 0


def test_arabic_letters_join():
    assert extent("ب" * 4)[0] < 0.6 * 4 * extent("ب")[0]


@pytest.mark.parametrize("writer", WRITERS)
def test_a_picture_says_when_no_font_has_a_letter(writer):
    unassigned = "\U0003fff0"
    assert "No font" in Picture(lambda ax: writer(ax, unassigned), "").figure().get_supxlabel()
    assert not Picture(lambda ax: writer(ax, "été ≤ Ω"), "").figure().get_supxlabel()


def test_a_letter_is_drawn_with_an_installed_font_that_has_it(tmp_path, monkeypatch):
    letter, pen, font = "\U0003fff1", TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0)), pen.lineTo((0, 500)), pen.lineTo((2000, 0)), pen.closePath()
    font.setupGlyphOrder([".notdef", "wedge"])
    font.setupCharacterMap({ord(letter): "wedge"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "wedge": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (500, 0), "wedge": (2000, 0)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Wedge", "styleName": "Regular"})
    font.setupOS2(), font.setupPost(), font.save(tmp_path / "wedge.ttf")
    monkeypatch.setattr(fontManager, "ttflist", list(fontManager.ttflist))
    fontManager.addfont(tmp_path / "wedge.ttf")

    assert extent(letter)[0] == pytest.approx(2, abs=0.01)
    for writer in WRITERS:
        picture = Picture(lambda ax, writer=writer: writer(ax, letter), "")
        assert picture.png()
        assert not picture.figure().get_supxlabel()
