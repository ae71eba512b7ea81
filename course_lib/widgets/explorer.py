"""An explorer is some controls, and one function from their values to a working."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from typing import Any

import ipywidgets

from course_lib.explanations.dispatch import in_widget
from course_lib.language import tr
from course_lib.widgets.canvas import Canvas
from course_lib.widgets.live import Live, notice, weakly
from course_lib.working import Picture, Sentence, Step, Working, html
from course_lib.working.numbers import literal, local, plain
from course_lib.working.picture import DPI, image

_ROW = 440  # the pixels that pictures get beside the working, on a laptop


class Explorer(Live):
    """Calls `show` with the value of each control, by name, whenever one moves.

    `controls` maps those names to ipywidgets, and `working` is what is shown now. The steps
    stand beside the pictures, and take the room they need: at least `height` pixels.
    """

    def __init__(
        self, show: Callable[..., Iterable[Step]], height: int = 0, /, **controls: Any
    ) -> None:
        self.controls = controls
        self._height = height
        self._show = show
        self._canvases: dict[int, Canvas] = defaultdict(Canvas)
        self._view = ipywidgets.HTML()
        self._draw(self._working())  # bad data raises here, in the student's cell
        for control in controls.values():
            control.observe(weakly(self._update), "value")
        shown = [_with_readout(control) for control in controls.values()]
        panel = ipywidgets.HBox(shown, layout={"flex_flow": "row wrap", "grid_gap": "0 12px"})
        super().__init__(ipywidgets.VBox([panel, self._view]))

    def _working(self) -> Working:
        with in_widget():
            return Working(self._show(**{name: c.value for name, c in self.controls.items()}))

    def _update(self, _: Any) -> None:
        try:
            working = self._working()
        except ValueError as problem:  # the old pictures would mislead
            working = Working([Sentence(str(problem))])
        self._draw(working)

    def _draw(self, working: Working) -> None:
        """Two columns. Pictures shrink to leave the steps their room, until a phone stacks them."""
        self.working = working
        pictures = [step for step in working if isinstance(step, Picture)]
        steps = html.render(step for step in working if not isinstance(step, Picture))
        columns = f'<div style="flex:2 1 290px;max-width:100%">{steps}</div>'
        if pictures:
            columns = self._pictures(pictures) + columns
        self._view.value = (
            '<div style="display:flex;flex-wrap:wrap;align-items:flex-start;gap:0 10px;'
            f'min-height:{self._height}px">{columns}</div>'
        )

    def _pictures(self, pictures: list[Picture]) -> str:
        """Pictures that share a row on a laptop shrink together, and so keep to it."""
        widths = [round(picture.size[0] * DPI) + 4 for picture in pictures]
        row = min(sum(widths), _ROW)
        images = "".join(
            f'<span style="display:inline-block;max-width:{min(100, 100 * width // row)}%;'
            f'vertical-align:top">{image(picture, self._canvases[i].png(picture))}</span>'
            for i, (picture, width) in enumerate(zip(pictures, widths, strict=True))
        )
        room = f"flex:3 1 {min(row, 290)}px;min-width:0;max-width:{sum(widths)}px"
        return f'<div style="{room}">{images}</div>'

    def _settings(self) -> str:
        settings = [
            tr(
                "{control}: {value}",
                control=c.description,
                value=getattr(c, "label", plain(c.value)),
            )
            for c in self.controls.values()
        ]
        return " · ".join(settings)

    def still(self) -> str:
        caption = f"{notice(_invitation())} {html.escape(self._settings())}"
        return f'<div style="opacity:0.75">{caption}</div>{self._view.value}'

    def close(self) -> None:
        super().close()
        self._canvases.clear()

    def __repr__(self) -> str:
        return f"{_invitation()} {self._settings()}\n{self.working}"


def _invitation() -> str:
    return tr("Run this cell to get the controls.")


def _with_readout(control: Any) -> ipywidgets.Widget:
    """A slider of decimals with a box for its value, since its own readout knows no commas."""
    if not isinstance(control, ipywidgets.FloatSlider):
        return control

    def written() -> str:
        return local(format(control.value, control.readout_format))

    def moved(_: Any) -> None:
        box.value = written()

    def typed(_: Any) -> None:
        if box.value != written():
            with suppress(ValueError, ArithmeticError):  # no number: the slider's value returns
                control.value = float(Fraction(box.value.replace(",", ".").replace("−", "-")))
            box.value = written()

    letters = max(len(format(end, control.readout_format)) for end in (control.min, control.max))
    box = ipywidgets.Text(written(), continuous_update=False, tooltip=control.description)
    box.layout.width = f"{26 + 8 * letters}px"
    control.readout, control.layout.width = False, f"{150 + 7 * len(control.description)}px"
    control.observe(moved, "value")
    box.observe(typed, "value")
    return ipywidgets.HBox([control, box])


def labelled(label: str) -> dict[str, Any]:
    """The options that give any control its label, and room for it."""
    layout = {"width": f"{200 + 7 * len(label)}px", "max_width": "100%"}
    style = {"description_width": "initial"}
    return {"description": label, "tooltip": label, "style": style, "layout": layout}


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """A slider, of whole numbers if its bounds and step are. It shows every digit of its step."""
    if all(isinstance(number, int) for number in (low, high, step)):
        return ipywidgets.IntSlider(value, low, high, step, **labelled(label))
    decimals = max(0, -int(Decimal(literal(step)).as_tuple().exponent))
    return ipywidgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **labelled(label)
    )


def menu(label: str, options: Iterable[Any] | Mapping[str, Any], value: Any = None) -> Any:
    """A drop-down list of values, or of labels and their values. It starts on the first."""
    pairs = options.items() if isinstance(options, Mapping) else ((plain(o), o) for o in options)
    start = {} if value is None else {"value": value}
    return ipywidgets.Dropdown(options=list(pairs), **start, **labelled(label))
