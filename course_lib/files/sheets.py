"""A sheet of an Excel workbook as delimited text, so that it is read like any other table."""

import csv
import io
import re
import warnings
import zlib
from contextlib import closing
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from course_lib import inputs
from course_lib.files import source
from course_lib.progress import progress

SEP = "\t"


def read(path: Path, sheet: str | None, decimal: str = ".") -> tuple[bytes, str]:
    """The text of the named sheet, or of the only one that holds anything; and its name."""
    from openpyxl import load_workbook  # slow to import

    try:
        with ZipFile(path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        source.within(unpacked, source.MAX_BYTES, "bytes once unpacked")
        with (
            warnings.catch_warnings(action="ignore"),  # about styles, which are not read
            closing(load_workbook(path, read_only=True, data_only=True)) as book,
        ):
            page = _choose(book.worksheets, sheet)
            return _text(page, decimal).encode(), f"sheet {page.title!r}"
    except (BadZipFile, KeyError, OSError, SyntaxError, zlib.error):
        raise ValueError(
            f"{path.name} is damaged, has a password or is not an .xlsx workbook. "
            "Open it in your spreadsheet, and save it again as .xlsx or as CSV."
        ) from None


def _choose(pages: list[Any], sheet: str | None) -> Any:
    named = {page.title: page for page in pages}
    for page in pages:
        page.reset_dimensions()  # some programs record a size that leaves rows out
    if sheet is not None:
        return named[inputs.one_of("sheet", sheet, named)]
    visible = [page for page in pages if page.sheet_state == "visible"]
    used = [p.title for p in visible if any(v is not None for row in p.values for v in row)]
    if len(used) > 1:
        raise ValueError(
            f"The workbook has several sheets: {inputs.listing(used)}. "
            "Choose one with sheet='its name'."
        )
    return named[used[0]] if used else pages[0]


def _text(page: Any, decimal: str) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=SEP, lineterminator="\n")
    for row in progress(page.iter_rows(), "Reading"):
        writer.writerow(_cell(cell, decimal) for cell in row)
        source.within(text.tell(), source.MAX_BYTES, "bytes once unpacked")
    return text.getvalue()


def _cell(cell: Any, decimal: str) -> str:
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format):  # a postcode
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, float):
        return str(value).replace(".", decimal)
    return "" if value is None else str(value)
