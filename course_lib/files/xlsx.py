"""A sheet of an Excel workbook as delimited text, so that it is read like any other table."""

import csv
import io
import re
import warnings
import zlib
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from course_lib import inputs
from course_lib.files import source
from course_lib.language import N_, tr
from course_lib.progress import progress

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def read(path: Path, sheet: str | None, decimal: str = ".") -> source.Text:
    """The text of the named sheet, or of the only one that holds a table."""
    from openpyxl.reader.excel import ExcelReader  # slow to import
    from openpyxl.utils import range_boundaries

    try:
        with ZipFile(path) as archive:
            source.within(sum(part.file_size for part in archive.infolist()), "bytes")
        reader = ExcelReader(path, read_only=True, data_only=True)
        with reader.archive, warnings.catch_warnings(action="ignore"):  # about unread styles
            reader.read()
            page = _choose(reader.wb.worksheets, sheet)
            rows = _rows(page, decimal)
            # In the mode that spares memory, openpyxl does not list the merged ranges.
            parts = {one.name: part.target for one, part in reader.parser.find_sheets()}
            merged = _MERGED.findall(reader.archive.read(parts[page.title]))
    except (BadZipFile, KeyError, OSError, SyntaxError, zlib.error):
        message = N_("{name} is damaged, locked or not an .xlsx workbook. Save it again.")
        raise source.refusal(message, name=path.name) from None
    for bounds in sorted(range_boundaries(cells.decode()) for cells in merged):
        _unmerge(rows, *bounds)
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        writer.writerow(row)
        source.within(text.tell(), "bytes")
    return source.Text(text.getvalue().encode(), f"sheet={page.title!r}", "\t")


def _choose(pages: list[Any], sheet: str | None) -> Any:
    named = {page.title: page for page in pages}
    for page in pages:
        page.reset_dimensions()  # some programs record a size that leaves rows out
    if sheet is not None:
        return named[inputs.one_of("sheet", sheet, named)]
    visible = [page for page in pages if page.sheet_state == "visible"]
    used = [page.title for page in visible if not _only_notes(page)]
    used = used or [page.title for page in visible if any(map(any, page.values))]
    if len(used) > 1:
        raise source.Doubt(tr("The workbook has several sheets."), {n: {"sheet": n} for n in used})
    return named[used[0]] if used else pages[0]


def _only_notes(page: Any) -> bool:
    """Whether no row holds more than one piece of text."""
    filled = ([value for value in row if value is not None] for row in page.values)
    return all(len(row) == 1 and isinstance(row[0], str) for row in filled if row)


def _rows(page: Any, decimal: str) -> list[list[str]]:
    rows, size = [], 0
    for row in progress(page.iter_rows(), tr("Reading")):
        rows.append([_cell(cell, decimal) for cell in row])
        size += len(row)
        source.within(size, "cells")
    return rows


def _unmerge(rows: list[list[str]], left: int, top: int, right: int, bottom: int) -> None:
    """Copy a merged value into each of its cells. A title or a heading keeps to one column."""
    first = rows[top - 1] if top <= len(rows) else []
    if len(first) < left:
        return
    below_names = right > left and any(any(row[left:right]) for row in islice(rows, top - 1))
    width = right - left + 1 if below_names and sum(map(bool, first)) > 1 else 1
    for row in rows[top - 1 : bottom]:
        row += [""] * (left - len(row))
        row[left - 1 : left - 1 + width] = [first[left - 1]] * width


def _cell(cell: Any, decimal: str) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):  # a postcode
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, float):
        return str(value).replace(".", decimal)
    return "" if value is None else str(value)
