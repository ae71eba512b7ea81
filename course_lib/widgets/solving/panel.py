"""The controls of a form. One that stays as it was keeps its widget, and so the focus."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets

from course_lib.language import N_, tr
from course_lib.widgets.solving.form import Field
from course_lib.working import Sentence

_SECTIONS = {"data": N_("Check"), "task": N_("Choose"), "record": N_("Classify")}
_NO_MATHS = str.maketrans("$\\", "＄＼")  # ipywidgets typesets a label


class Panel:
    """Calls `answered` with the key and the value of each control that the student changes."""

    def __init__(self, answered: Callable[[str, Any], None]) -> None:
        self.controls: dict[str, Any] = {}
        self._fields: dict[str, Field] = {}
        self._answered = answered
        wrapped = {"flex_flow": "row wrap", "grid_gap": "0 10px", "flex": "1", "min_width": "0"}
        self._rows = {name: ipywidgets.HBox(layout=wrapped) for name in _SECTIONS}
        self._sections = {
            name: ipywidgets.HBox(
                [ipywidgets.HTML(f"<b>{tr(title)}</b>", layout={"width": "75px"}), self._rows[name]]
            )
            for name, title in _SECTIONS.items()
        }
        self.widget = ipywidgets.VBox(list(self._sections.values()))

    def show(self, fields: Mapping[str, Field]) -> None:
        kept = {key: c for key, c in self.controls.items() if self._fields[key] == fields.get(key)}
        stale = [control for key, control in self.controls.items() if key not in kept]
        self.controls = {key: kept.get(key) or self._control(key, f) for key, f in fields.items()}
        self._fields = dict(fields)
        for name, row in self._rows.items():
            row.children = [c for key, c in self.controls.items() if fields[key].section == name]
            self._sections[name].layout.display = None if row.children else "none"
        for control in stale:
            for widget in control.layout, control.style, control:
                widget.close()

    def _control(self, key: str, field: Field) -> Any:
        looks = {
            "description": field.label.translate(_NO_MATHS),
            "style": {"description_width": "initial"},
            "layout": {"width": "auto", "max_width": "100%"},
        }
        if field.options:
            wordings, values = zip(*field.options, strict=True)
            control = ipywidgets.Dropdown(
                options=wordings, index=values.index(field.value), **looks
            )
        else:
            control = ipywidgets.Text(field.value, continuous_update=False, **looks)
            control.layout.width = f"{100 + 7 * len(field.label)}px"
        control.observe(partial(self._changed, key), "index" if field.options else "value")
        return control

    def _changed(self, key: str, change: Any) -> None:
        field = self._fields[key]
        value = field.options[change.new][1] if field.options else change.new
        self._fields[key] = field._replace(value=value)
        self._answered(key, value)

    def settings(self) -> list[Sentence]:
        """The task and its options, in words."""
        return [
            Sentence(tr("{control}: {value}", control=f.label, value=_wording(f)))
            for f in self._fields.values()
            if f.section != "data" and _wording(f)
        ]


def _wording(field: Field) -> str:
    return next((text for text, value in field.options if value == field.value), field.value)
