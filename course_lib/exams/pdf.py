"""Running Typst. Text reaches `paper.typ` as data, so it is never read as markup."""

import io
import json
from collections.abc import Sequence
from concurrent.futures import Executor, Future
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import typst
from pypdf import PdfWriter

from course_lib.exams import papers
from course_lib.exams.copies import Copy, Exam

_LAYOUT = Path(__file__).with_name("paper.typ")
_AHEAD = 4  # documents that may wait to be set
_KEYS_AT_ONCE = 10  # Typst's memory grows with a document, so long ones are joined from pieces


class Documents:
    """The PDF files. Typst sets each copy in other threads, while the next is drawn."""

    def __init__(self, exam: Exam, pool: Executor) -> None:
        self._exam, self._pool = exam, pool
        self._jobs: dict[str, Future[bytes]] = {}
        self._keys: list[Future[bytes]] = []
        self._key_pages: list[papers.Data] = []

    def _start(self, data: papers.Data) -> Future[bytes]:
        return self._pool.submit(_typeset, json.dumps(data), _fonts())

    def add(self, copy: Copy) -> None:
        for job in list(self._jobs.values())[-_AHEAD - 2 : -_AHEAD]:
            job.result()
        sheet, solution = papers.sheet_and_solution(self._exam, copy)
        self._jobs[f"sheet-{copy.label}.pdf"] = self._start(sheet)
        self._jobs[f"solution-{copy.label}.pdf"] = self._start(solution)
        self._key_pages.append(papers.key_page(self._exam, copy))
        if len(self._key_pages) == _KEYS_AT_ONCE or int(copy.label) == len(self._exam.students):
            self._keys.append(self._start(papers.keys(self._exam, self._key_pages)))
            self._key_pages = []

    def files(self) -> dict[str, bytes]:
        exam = self._exam
        if exam.class_list.students or exam.specification.anonymous:
            self._jobs["roll.pdf"] = self._start(papers.roll(exam))
        files = {name: job.result() for name, job in self._jobs.items()}
        sheets = [files[f"sheet-{label}.pdf"] for label in exam.students]
        return files | {
            "all-sheets.pdf": _joined(sheets, on_new_leaves=True),
            "key.pdf": _joined([job.result() for job in self._keys], on_new_leaves=False),
        }


def preview(exam: Exam) -> list[bytes]:
    """The pages of the sheet of an exam of one copy, as PNG."""
    (copy,) = exam.copies
    sheet, _ = papers.sheet_and_solution(exam, copy)
    pages = _typeset(json.dumps(sheet), _fonts(), format="png", ppi=90)
    return pages if isinstance(pages, list) else [pages]


@cache
def _fonts() -> typst.Fonts:
    """Typst's own, DejaVu for signs such as ≤, and the machine's for the scripts these lack."""
    return typst.Fonts(font_paths=[Path(matplotlib.get_data_path(), "fonts", "ttf")])


def _typeset(data: str, fonts: typst.Fonts, **options: Any) -> Any:
    inputs = {"data": data}
    return typst.compile(_LAYOUT, font_paths=fonts, sys_inputs=inputs, pdf_tags=False, **options)


def _joined(files: Sequence[bytes], on_new_leaves: bool) -> bytes:
    """One PDF. With `on_new_leaves`, it can be printed on both sides and then parted."""
    whole, joined = PdfWriter(), io.BytesIO()
    for file in files:
        if on_new_leaves and len(whole.pages) % 2:
            whole.add_blank_page()
        whole.append(io.BytesIO(file), import_outline=False)
    whole.write(joined)
    return joined.getvalue()
