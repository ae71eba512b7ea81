"""The controls for one question of an exam."""

from collections.abc import Mapping
from typing import Any

import ipywidgets

from course_lib.chapters import chapter_of
from course_lib.exams.forms.base import labelled, row
from course_lib.language import tr, tr_in
from course_lib.practice import kinds, prose, registry
from course_lib.widgets.live import weakly
from course_lib.working.numbers import plain
from course_lib.working.phrases import clipped

OWN = ""  # in place of a kind: the instructor's own written question


def choices() -> dict[str, tuple[str, bool]]:
    """For each kind: its label, and whether it takes a table."""
    found = {}
    for kind in (registry.KINDS[name] for name in kinds()):
        label = tr("{chapter}: {title}", chapter=chapter_of(kind.name).title, title=kind.title)
        found[kind.name] = label, kind.takes_table
    for name in prose.written_kinds():
        found[name] = tr("[written] {text}", text=clipped(prose.WRITTEN[name].text, 110)), False
    return found | {OWN: (tr("A written question of my own"), False)}


class QuestionRow:
    """`offered` is from `choices`. Keys that have no control here are kept as they are."""

    def __init__(self, entry: Mapping[str, Any], offered: dict[str, tuple[str, bool]]) -> None:
        self._entry, points = entry, entry.get("points", 1)
        written = "; ".join(map(plain, points if isinstance(points, list) else [points]))
        own_width = {"description_width": "initial"}
        self.kind = labelled(ipywidgets.Dropdown, "", "600px")
        self.points = ipywidgets.Text(
            written, description=tr("Points"), style=own_width, layout={"flex": "0 0 140px"}
        )
        self.up, self.remove = (
            ipywidgets.Button(description=sign, tooltip=tip, layout={"flex": "0 0 36px"})
            for sign, tip in (("↑", tr("Move up")), ("✕", tr("Remove")))
        )
        self.fields = {
            "table": labelled(ipywidgets.Combobox, tr("Your table"), "330px"),
            "target": labelled(ipywidgets.Text, tr("Class column"), "220px"),
            "sample": labelled(ipywidgets.Text, tr("Records a copy"), "210px"),
            "text": labelled(ipywidgets.Textarea, tr("Question"), "750px"),
            "answer": labelled(ipywidgets.Textarea, tr("Model answer"), "750px"),
        }
        self.fields["table"].placeholder = tr("None: one is drawn")
        self.fields["target"].placeholder = tr_in("exam", "The last")
        self.fields["sample"].placeholder = tr_in("exam", "All")
        for name, field in self.fields.items():
            field.value = str(entry.get(name, ""))
        for name in ("target", "sample"):
            self.fields[name].style = own_width
        first = ipywidgets.HBox([self.kind, self.points, self.up, self.remove])
        self.widget = ipywidgets.VBox([first, row(*self.fields.values())])
        self.offer(offered, entry.get("kind", OWN))
        for control in (self.kind, self.fields["table"]):
            control.observe(weakly(self._show_fields), "value")

    def offer(self, offered: dict[str, tuple[str, bool]], chosen: str) -> None:
        self._offered = {chosen: (chosen, True)} | offered if chosen not in offered else offered
        self.kind.options = [(label, name) for name, (label, _) in self._offered.items()]
        self.kind.value = chosen
        self._show_fields()

    def _in_use(self) -> tuple[str, ...]:
        if self.kind.value == OWN:
            return ("text", "answer")
        if not self._offered.get(self.kind.value, ("", False))[1]:
            return ()
        return ("table", "target", "sample") if self.fields["table"].value else ("table",)

    def _show_fields(self, *_: Any) -> None:
        for name, field in self.fields.items():
            field.layout.display = None if name in self._in_use() else "none"

    def entry(self) -> dict[str, Any]:
        """The keys of the question. What is no number is left for the specification to refuse."""
        same = self.kind.value == self._entry.get("kind", OWN)
        kept = {
            key: self._entry[key] for key in ("room", "criteria") if same and key in self._entry
        }
        typed = {name: self.fields[name].value.strip() for name in self._in_use()}
        if typed.get("sample", "").isdecimal():
            typed["sample"] = int(typed["sample"])
        points = [_number(text) for text in self.points.value.split(";")]
        keys = {"kind": self.kind.value, **typed, **kept}
        given = {key: value for key, value in keys.items() if value != ""}
        return given | {"points": points if len(points) > 1 else points[0]}


def _number(text: str) -> float | str:
    digits = text.strip().replace(",", ".")
    return float(digits) if digits.replace(".", "", 1).isdecimal() else text
