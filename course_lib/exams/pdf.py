"""Running Typst. Text reaches `paper.typ` as data, so it is never read as markup."""

import io
import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import typst
from pypdf import PdfWriter

from course_lib.exams import papers
from course_lib.exams.copies import Exam
from course_lib.language import tr
from course_lib.progress import progress

_LAYOUT = Path(__file__).with_name("paper.typ")
_KEYS_AT_ONCE = 10  # Typst's memory grows with a document, so long ones are joined from pieces


def documents(exam: Exam, meanwhile: Callable[[], dict[str, bytes]]) -> dict[str, bytes]:
    """The name and content of each PDF file, and of what `meanwhile` makes while Typst works."""
    pool, jobs = ThreadPoolExecutor(2), {}

    def start(data: papers.Data) -> Future[bytes]:
        return pool.submit(_typeset, json.dumps(data), _fonts())

    try:
        for copy in progress(exam.copies, tr("Setting out the copies")):
            sheet, solution = papers.sheet_and_solution(exam, copy)
            jobs[f"sheet-{copy.label}.pdf"] = start(sheet)
            jobs[f"solution-{copy.label}.pdf"] = start(solution)
        if exam.class_list.students or exam.specification.anonymous:
            jobs["roll.pdf"] = start(papers.roll(exam))
        firsts = range(0, len(exam.copies), _KEYS_AT_ONCE)
        keys = [start(papers.keys(exam, exam.copies[i : i + _KEYS_AT_ONCE])) for i in firsts]
        files = meanwhile()
        files |= {name: jobs[name].result() for name in progress(list(jobs), tr("Typesetting"))}
        sheets = [files[f"sheet-{copy.label}.pdf"] for copy in exam.copies]
        files["all-sheets.pdf"] = _joined(sheets, on_new_leaves=True)
        files["key.pdf"] = _joined([job.result() for job in keys], on_new_leaves=False)
    finally:
        pool.shutdown(cancel_futures=True)
    return files


def preview(exam: Exam) -> list[bytes]:
    """The pages of the first sheet, as PNG."""
    sheet, _ = papers.sheet_and_solution(exam, exam.copies[0])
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
