"""The form that marks an exam, or makes it again, from its zip file."""

from pathlib import Path

import ipywidgets

from course_lib.exams import archives
from course_lib.exams.bundle import Files
from course_lib.exams.forms.base import Form, labelled, paragraphs, row
from course_lib.exams.results import results
from course_lib.language import tr

_DERIVED = ("exam-results-", "exam-bank-")  # zip files that hold no key


class MarkingForm(Form):
    """Offers the zip files that are beside the notebook, the newest first."""

    def __init__(self) -> None:
        super().__init__()
        self.controls["exam"] = labelled(ipywidgets.Dropdown, tr("Exam"))
        self.lay_out(
            row(self.controls["exam"], self.button("refresh", tr("Refresh the list"))),
            row(
                self.upload("mark", tr("Upload marks.xlsx, and mark"), ".xlsx"),
                self.button("remake", tr("Make this exam again")),
            ),
        )
        self._refresh()

    def _refresh(self) -> str:
        newest = sorted(Path().glob("*.zip"), key=lambda file: -file.stat().st_mtime)
        names = [file.name for file in newest if not file.name.startswith(_DERIVED)]
        self.controls["exam"].options = names
        self.controls["exam"].value = next(iter(names), None)
        return "" if names else paragraphs([_none_here()])

    def _chosen(self) -> str:
        if not self.controls["exam"].value:
            self._refresh()
        if not self.controls["exam"].value:
            raise ValueError(_none_here())
        return self.controls["exam"].value

    def _mark(self, _: str, marks: bytes) -> str:
        key = archives.opened(self._chosen())["key.json"]
        return self.offer((key, marks), "exam-results", lambda: results(key, marks))

    def _remake(self) -> str:
        exam = self._chosen()

        def make() -> tuple[Files, list[str]]:
            return archives.remake(exam), [tr("Every copy has the questions that it had.")]

        return self.offer(exam, "exam", make)

    def __repr__(self) -> str:
        return tr("Run this cell to get the form that marks an exam.")


def _none_here() -> str:
    return tr("Drag the exam's zip file into this notebook's folder, then refresh the list.")
