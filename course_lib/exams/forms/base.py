"""What the forms share: buttons that answer with a sentence, and a zip file to download."""

from collections.abc import Callable, Iterable
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets

from course_lib.exams.archives import zipped
from course_lib.exams.bundle import Files, put
from course_lib.language import tr
from course_lib.widgets.live import Live, notice, weakly
from course_lib.working.html import escape


def labelled(control: type, label: str, width: str = "420px", **options: Any) -> Any:
    """A control whose label is not cut short."""
    style, layout = {"description_width": "140px"}, {"width": width, "max_width": "98%"}
    return control(description=label, style=style, layout=layout, **options)


def row(*controls: ipywidgets.Widget) -> ipywidgets.HBox:
    return ipywidgets.HBox(controls, layout={"flex_flow": "row wrap"})


def paragraphs(lines: Iterable[str]) -> str:
    return "".join(f'<p style="white-space:pre-wrap">{escape(line)}</p>' for line in lines)


class Form(Live):
    """A subclass makes its controls, then calls `lay_out`. An action returns the HTML to show."""

    def __init__(self) -> None:
        self.controls: dict[str, Any] = {}
        self.result = ipywidgets.Output()  # unlike HTML, it resolves a link to a file
        self._progress = ipywidgets.Output()
        self._actions: dict[ipywidgets.Widget, str] = {}
        self._saved: tuple[object, Path, str] | None = None

    def lay_out(self, *parts: ipywidgets.Widget) -> None:
        Live.__init__(self, ipywidgets.VBox([*parts, self._progress, self.result]))

    def button(self, action: str, label: str, style: str = "") -> ipywidgets.Button:
        """A button that calls the method `_action`."""
        button = ipywidgets.Button(description=label, button_style=style, layout={"width": "auto"})
        button.on_click(weakly(self._act))
        self.controls[action], self._actions[button] = button, action
        return button

    def upload(self, action: str, label: str, accept: str) -> ipywidgets.FileUpload:
        """A button that calls the method `_action` with the name and content of a file."""
        upload = ipywidgets.FileUpload(description=label, accept=accept, layout={"width": "auto"})
        upload.observe(weakly(self._receive), "value")
        self.controls[action], self._actions[upload] = upload, action
        return upload

    def _receive(self, change: Any) -> None:
        for file in change.new:
            self._act(change.owner, Path(file["name"]).name, bytes(file["content"]))
        change.owner.value = ()  # so that a mended file of the same name is taken again

    def _act(self, control: ipywidgets.Widget, *given: Any) -> None:
        self.say(paragraphs([tr("Please wait…")]))
        action = getattr(self, f"_{self._actions[control]}")
        with self._progress:  # where the progress bar goes
            self.answer(lambda: action(*given))
        self._progress.clear_output(wait=True)

    def answer(self, action: Callable[[], str]) -> None:
        try:
            self.say(action())
        except (ValueError, OSError) as problem:
            self.say(f'<div role="alert">{paragraphs([str(problem)])}</div>')

    def say(self, page: str) -> None:
        output = {"output_type": "display_data", "data": {"text/html": page}, "metadata": {}}
        self.result.outputs = (output,)

    def offer(self, request: object, name: str, make: Callable[[], tuple[Files, list[str]]]) -> str:
        """Save a zip file, and link to it. The same request again, as in a double click, is one."""
        if not (self._saved and self._saved[0] == request and self._saved[1].exists()):
            files, notes = make()
            stem = f"{name}-{datetime.now():%Y%m%d-%H%M%S}"
            names = (Path(f"{stem}-{i}.zip" if i > 1 else f"{stem}.zip") for i in count(1))
            archive = next(path for path in names if not path.exists())
            put(archive, zipped(files))
            label = escape(tr("Download {file}", file=archive))
            link = f'<p><a href="{archive}" download><strong>{label}</strong></a></p>'
            self._saved = request, archive, link + paragraphs(notes)
        return self._saved[2]

    def still(self) -> str:
        return notice(repr(self))
