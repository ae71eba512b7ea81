"""Rows as xlsx and as CSV. Text stays text: none of it becomes a formula, a number or a date."""

import csv
import io
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Font
from openpyxl.worksheet.worksheet import Worksheet
from openpyxl.writer.excel import ExcelWriter

from course_lib.working.numbers import literal, local

Row = Sequence[str | float | None]


def fill(sheet: Worksheet, rows: Sequence[Row]) -> None:
    """Write a header and its rows. An empty string leaves a cell empty, and formatted as text."""
    for i, row in enumerate(rows, 1):
        for j, value in enumerate(row, 1):
            cell = sheet.cell(i, j)
            if isinstance(value, str):
                cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value) or None
                cell.data_type, cell.number_format = "s", "@"
            else:
                cell.value = value
    for title, column in zip(sheet[1], zip(*rows, strict=True), strict=True):
        title.font = Font(name="Calibri", size=11, bold=True)
        longest = max(len(str(value)) for value in column)
        sheet.column_dimensions[title.column_letter].width = min(max(longest + 3, 9), 45)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = sheet.dimensions


def saved(book: Workbook) -> bytes:
    """The file, with no time in it, so that the same exam gives the same bytes."""
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    dated, timeless = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, ZipFile(dated, "w")).save()
    with ZipFile(dated) as source, ZipFile(timeless, "w") as target:
        for name in source.namelist():
            target.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return timeless.getvalue()


def as_xlsx(rows: Sequence[Row]) -> bytes:
    book = Workbook()
    fill(book.active, rows)
    return saved(book)


def as_csv(rows: Iterable[Row], *, localised: bool = False) -> str:
    """With commas and decimal points; or `localised`, as the reader's spreadsheet expects."""

    def written(value: Any) -> str:
        if isinstance(value, str):  # an apostrophe stops a spreadsheet from computing it
            return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
        return "" if value is None else local(literal(value)) if localised else literal(value)

    text = io.StringIO()
    delimiter = ";" if localised and "," in local("0.5") else ","
    csv.writer(text, delimiter=delimiter).writerows(map(written, row) for row in rows)
    return text.getvalue()
