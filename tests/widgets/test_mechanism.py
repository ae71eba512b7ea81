"""What every explorer gets from the shared mechanism."""

import gc
import io

import numpy as np
import pytest
from ipywidgets.widgets.widget import _instances
from PIL import Image

from course_lib import plots, widgets
from course_lib.language import speaking
from course_lib.widgets.canvas import Canvas
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Picture, Sentence
from tests.support import sweep
from tools.explorers import explorers


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)), dtype=int)


@pytest.mark.parametrize("name", explorers())
def test_a_redrawn_picture_equals_a_fresh_one(name):
    explorer, canvases = getattr(widgets, name)(), [Canvas() for _ in range(3)]
    for _ in sweep(explorer, most=1):
        pictures = [step for step in explorer.working if isinstance(step, Picture)]
        for canvas, picture in zip(canvases, pictures, strict=False):
            again, fresh = pixels(canvas.png(picture)), pixels(Canvas().png(picture))
            assert np.mean(abs(again - fresh) > 40) < 0.002
    assert all(control.description for control in explorer.controls.values())
    assert 'alt="' in explorer._repr_mimebundle_()["text/html"]


def test_a_failing_position_is_a_sentence():
    def show(k):
        if not k:
            raise ValueError("k cannot be 0.")
        return [plots.impurity(), Sentence(f"k is {k}.")]

    explorer = Explorer(show, k=slider("k", 1, 0, 2))
    explorer.controls["k"].value = 0
    assert str(explorer.working) == "k cannot be 0."
    explorer.controls["k"].value = 2
    assert "k is 2." in explorer._repr_mimebundle_()["text/plain"]


def test_nothing_leaks_over_moves():
    explorer = widgets.threshold()

    def held_after(moves):
        for i in range(moves):
            explorer.controls["threshold"].value = i % 50 / 50
        gc.collect()
        return len(gc.get_objects())

    assert -held_after(50) + held_after(200) < 100


def test_a_dropped_explorer_releases_its_widgets():
    gc.collect()
    before = len(_instances)
    for _ in range(5):
        widgets.confusion()
        widgets.drill()
    gc.collect()
    assert len(_instances) == before


def test_an_explorer_needs_no_picture_and_takes_a_height():
    explorer = Explorer(lambda k: [Sentence(f"k is {k}.")], 200, k=slider("k", 1, 0, 2))
    explorer.controls["k"].value = 2
    assert "k is 2." in explorer.still()


@pytest.mark.parametrize(
    ("typed", "value", "shown"),
    [("0,75", 0.75, "0,75"), ("1/4", 0.25, "0,25"), ("7", 1, "1,00"), ("1/0", 0.5, "0,50")],
)
def test_a_decimal_slider_is_read_and_typed_with_a_comma_in_french(typed, value, shown):
    with speaking("fr"):
        explorer = Explorer(lambda p: [Sentence("p")], p=slider("p", 0.5, 0, 1, 0.01))
        _, box = explorer.widget.children[0].children[0].children
        assert box.value == "0,50"
        box.value = typed
    assert (explorer.controls["p"].value, box.value) == (value, shown)
