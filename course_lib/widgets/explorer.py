"""An explorer is some controls, and one function from their values to a working."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any

import ipywidgets

from course_lib.widgets.canvas import Canvas
from course_lib.widgets.live import Live, weakly
from course_lib.working import Picture, Sentence, Step, Working, html
from course_lib.working.numbers import plain
from course_lib.working.picture import DPI, image


class Explorer(Live):
    """Calls `show` with the value of each control, by name, whenever one moves.

    `controls` maps those names to ipywidgets, and `working` is what is shown now. The
    steps stand beside the pictures, in a box `height` pixels high.
    """

    def __init__(
        self, show: Callable[..., Iterable[Step]], height: int = 320, /, **controls: Any
    ) -> None:
        self.controls = controls
        self._height = height
        self._show = show
        self._canvases: dict[int, Canvas] = defaultdict(Canvas)
        self._view = ipywidgets.HTML()
        self._draw(Working(show(**self._values())))  # bad data raises here, in the student's cell
        for control in controls.values():
            control.observe(weakly(self._update), "value")
        panel = ipywidgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        super().__init__(ipywidgets.VBox([panel, self._view]))

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _update(self, _: Any) -> None:
        try:
            working = Working(self._show(**self._values()))
        except ValueError as problem:  # the old pictures would mislead, but their room is kept
            working = Working([Sentence(str(problem))])
        self._draw(working)

    def _draw(self, working: Working) -> None:
        """Pictures, then the steps in a box of fixed height, so that the page never jumps."""
        self.working = working
        pictures = [step for step in working if isinstance(step, Picture)]
        if pictures:
            self._sizes = [picture.size for picture in pictures]
        images = [image(p, self._canvases[i].png(p)) for i, p in enumerate(pictures)] or [
            f'<div style="width:{w * DPI:.0f}px;height:{h * DPI:.0f}px;margin:2px"></div>'
            for w, h in self._sizes
        ]
        steps = html.render(step for step in working if not isinstance(step, Picture))
        self._view.value = (
            '<div style="display:flex;flex-wrap:wrap;align-items:flex-start">'
            f'{"".join(images)}<div style="flex:1 1 340px;min-width:0;height:{self._height}px;'
            f'overflow:auto;padding:0 10px">{steps}</div></div>'
        )

    def _settings(self) -> str:
        shown = (f"{c.description}: {getattr(c, 'label', c.value)}" for c in self.controls.values())
        return f"Run this cell to get the controls. {'; '.join(shown)}."

    def still(self) -> str:
        return f'<div style="opacity:0.75">{html.escape(self._settings())}</div>{self._view.value}'

    def close(self) -> None:
        super().close()
        self._canvases.clear()

    def __repr__(self) -> str:
        return f"{self._settings()}\n{self.working}"


def labelled(label: str) -> dict[str, Any]:
    """The options that give any control its label, and room for it."""
    layout = {
        "width": f"{230 + 8 * len(label)}px",
        "max_width": "100%",
        "margin": "2px 14px 2px 2px",
    }
    style = {"description_width": "initial"}
    return {"description": label, "tooltip": label, "style": style, "layout": layout}


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """A slider, of whole numbers if its bounds and step are. It shows every digit of its step."""
    if all(isinstance(number, int) for number in (low, high, step)):
        return ipywidgets.IntSlider(value, low, high, step, **labelled(label))
    decimals = max(0, -int(Decimal(plain(step)).as_tuple().exponent))
    return ipywidgets.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **labelled(label)
    )


def menu(label: str, options: Iterable[Any] | Mapping[str, Any], value: Any = None) -> Any:
    """A drop-down list of values, or of labels and their values. It starts on the first."""
    pairs = options.items() if isinstance(options, Mapping) else ((str(o), o) for o in options)
    start = {} if value is None else {"value": value}
    return ipywidgets.Dropdown(options=list(pairs), **start, **labelled(label))
