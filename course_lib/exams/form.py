"""Making an exam from a notebook, with no terminal."""

from datetime import datetime
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import ipywidgets

from course_lib.exams.bundle import make
from course_lib.exams.copies import MAX_COPIES
from course_lib.exams.specification import DEFAULT, parse
from course_lib.widgets.live import Live, weakly
from course_lib.working.html import escape


class ExamForm(Live):
    """A button that writes the exam as a zip file beside the notebook, and links to it."""

    def __init__(self, specification: str = DEFAULT, seed: int | None = None) -> None:
        self._specification, self._seed, self._exam = specification, seed, parse(specification)
        self.controls = {
            "copies": ipywidgets.BoundedIntText(30, 1, MAX_COPIES, description="Copies"),
            "make": ipywidgets.Button(description="Make the exam", button_style="primary"),
        }
        self.controls["make"].on_click(weakly(self._make))
        self.result = ipywidgets.Output()  # unlike HTML, it resolves a link to a file
        super().__init__(ipywidgets.VBox([ipywidgets.HBox([*self.controls.values()]), self.result]))

    def _make(self, _: Any) -> None:
        self._say("Making the exam…")
        try:
            contents = make(self._specification, self.controls["copies"].value, self._seed)
            archive = Path(f"exam-{datetime.now():%Y%m%d-%H%M%S}.zip")
            with ZipFile(archive, "x", ZIP_DEFLATED) as file:
                for name, content in contents.items():
                    file.writestr(name, content)
        except (ValueError, OSError) as problem:
            self._say(escape(str(problem)))
        else:
            self._say(
                f'<a href="{archive}" download>Download {archive}</a> ({len(contents)} files)'
            )

    def _say(self, page: str) -> None:
        output = {"output_type": "display_data", "data": {"text/html": page}, "metadata": {}}
        self.result.outputs = (output,)

    def still(self) -> str:
        return escape(repr(self))

    def __repr__(self) -> str:
        points = sum(entry.points for entry in self._exam.questions)
        return (
            f"{self._exam.title}: {len(self._exam.questions)} questions, {points:g} points, "
            f"{self._exam.time}. Run this cell to get the button that makes the exam."
        )
