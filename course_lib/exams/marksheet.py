"""`marks.xlsx`: written ready to fill in, and read back with the address of every cell."""

import io
import warnings
from dataclasses import dataclass
from datetime import date, time, timedelta
from typing import Any, NamedTuple
from zipfile import BadZipFile
from zlib import error as ZlibError

from openpyxl import Workbook, load_workbook
from openpyxl.packaging.custom import StringProperty
from openpyxl.styles import Border, Side
from openpyxl.utils import get_column_letter

from course_lib.exams import spreadsheets
from course_lib.exams.asked import worth
from course_lib.exams.copies import Exam
from course_lib.exams.key import Key, parts_of
from course_lib.files.source import tidy
from course_lib.language import N_, tr
from course_lib.working.numbers import literal

VERSION = 1
_HELP = (
    N_("Fill in one cell for each part of each script. An empty cell is not marked yet."),
    N_("Type ok if the answer is the key's, and - if there is no answer."),
    N_("Type any other answer as the student wrote it. If it follows from theirs, it earns marks."),
    N_("To set the points yourself, type 0.5 pt. To keep the answer too, type 0.42 [0.5 pt]."),
    N_("For a written question, type its points."),
    N_("You may sort the rows. If a student sat another copy, change the number in their row."),
)


class Cell(NamedTuple):
    """`dated` says that the spreadsheet made a date or a time of what was typed."""

    text: str
    row: int
    column: str
    dated: bool = False


@dataclass(frozen=True)
class Row:
    """One script. `student` holds every column that is neither the copy nor a part."""

    copy: Cell
    student: dict[str, str]
    parts: dict[str, Cell]


def blank(exam: Exam, key: Key) -> bytes:
    """A row for each copy. For anonymous marking, the columns of the class list are hidden."""
    book, columns, parts = Workbook(), key["columns"], parts_of(key)
    sheet, header = book.active, ["copy", *columns, *parts]
    sheet.title = tr("Marks")
    rows = [[copy, *who.values(), *[""] * len(parts)] for copy, who in exam.students.items()]
    spreadsheets.fill(sheet, [header, *rows])
    sheet.freeze_panes, anonymous = "B2", exam.specification.anonymous
    for title, *cells in sheet.columns:
        sheet.column_dimensions[title.column_letter].hidden = anonymous and title.value in columns
        if title.value in parts and title.value.endswith("a"):
            for cell in (title, *cells):
                cell.border = Border(left=Side("thin"))
    notes = book.create_sheet(tr("How to fill in"))
    points = [tr("Part {name}: {points}", name=name, points=worth(n)) for name, n in parts.items()]
    for line in [*map(tr, _HELP), None, *points, None, key["workbook"]]:
        notes.append([line])
    for name, value in {"version": VERSION, "exam": key["exam"]}.items():
        book.custom_doc_props.append(StringProperty(name=f"marks-{name}", value=str(value)))
    return spreadsheets.saved(book)


def read(content: bytes, key: Key) -> list[Row]:
    """The rows that hold anything. Columns may be in any order, below a title or not."""
    book, parts = _opened(content, key), parts_of(key)
    for sheet in book.worksheets:
        rows = [
            [_cell(value, i, j) for j, value in enumerate(row, 1)]
            for i, row in enumerate(sheet.iter_rows(min_row=1, min_col=1, values_only=True), 1)
        ]
        for i, row in enumerate(rows):
            titles = [_title(cell.text, parts) for cell in row]
            if "copy" in titles and any(title in parts for title in titles):
                _check(titles, parts)
                return [_row(titles, r, parts) for r in rows[i + 1 :] if any(c.text for c in r)]
    raise ValueError(tr("marks.xlsx has lost its header row, with copy, 1a and the other parts."))


def _opened(content: bytes, key: Key) -> Workbook:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles that are not read
            book = load_workbook(io.BytesIO(content), data_only=True)
    except (BadZipFile, KeyError, OSError, SyntaxError, ZlibError):
        message = tr("marks.xlsx is damaged or has a password. Save it again as an .xlsx workbook.")
        raise ValueError(message) from None
    about = {known.name: str(known.value) for known in book.custom_doc_props}
    if about.get("marks-version", str(VERSION)) != str(VERSION):
        raise ValueError(tr("This exam comes from a newer workbook. Update this one."))
    if (exam := about.get("marks-exam", key["exam"])) != key["exam"]:
        message = tr("This marks.xlsx belongs to exam {other}, and the key to exam {code}.")
        raise ValueError(message.format(other=exam, code=key["exam"]))
    return book


def _cell(value: Any, row: int, column: int) -> Cell:
    (text,) = tidy(["" if value is None else literal(value)])
    return Cell(text, row, get_column_letter(column), isinstance(value, date | time | timedelta))


def _title(text: str, parts: dict[str, float]) -> str:
    known = "".join(text.lower().split())
    return known if known == "copy" or known in parts else text


def _check(titles: list[str], parts: dict[str, float]) -> None:
    if missing := [name for name in parts if name not in titles]:
        raise ValueError(tr("marks.xlsx has no column for {parts}.", parts=", ".join(missing)))
    for title in filter(None, titles):
        if titles.count(title) > 1:
            raise ValueError(tr("marks.xlsx has two columns named {name}. Keep one.", name=title))


def _row(titles: list[str], row: list[Cell], parts: dict[str, float]) -> Row:
    cells = {title: cell for title, cell in zip(titles, row, strict=True) if title}
    copy, answers = cells.pop("copy"), {name: cells.pop(name) for name in parts}
    return Row(copy, {title: cell.text for title, cell in cells.items()}, answers)
