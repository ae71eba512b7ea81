"""Reading a table as people save it."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from course_lib import inputs
from course_lib.files import arff, columns, parsing, source, table_layout, xlsx
from course_lib.progress import progress


def read_table(
    file: source.File,
    *,
    sep: str | None = None,
    header: int | Literal["auto"] | None = "auto",
    skip: Iterable[int] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: Iterable[Any] = ("?",),
    text: Iterable[str] = (),
    ignore_case: bool | None = None,
    sheet: str | None = None,
) -> pd.DataFrame:
    """The table in a CSV, TSV, xlsx or ARFF file. `describe` shows what was understood.

    Most files need no keyword. One that can be read in two ways raises a ValueError that names
    the keyword to pass. Lines count from 1, as in a spreadsheet.

    - `sep`: the character between cells.
    - `header`: the line with the column names, or None if there is none.
    - `skip`: the lines that are not records.
    - `decimal`: "," if 1,234 is a little over one, "." if it is over a thousand.
    - `day_first`: whether 01/02/2016 is in February.
    - `missing`: what marks an unknown value, besides an empty cell.
    - `text`: the columns to keep as text.
    - `ignore_case`: whether Yes and yes are the same value.
    - `sheet`: the name of the sheet, in a workbook with several.
    """
    path = source.find(file)
    decimal = decimal and inputs.one_of("decimal", decimal, [".", ","])
    day_first = inputs.one_of("day_first", day_first, [True, False, None])
    missing, text = tuple(map(str, _several(missing))), _several(text)
    skip = None if skip is None else [inputs.whole("skip", line, 1) for line in _several(skip)]
    if source.is_workbook(path):
        (data, origin), sep = xlsx.read(path, sheet, decimal or "."), xlsx.SEP
    else:
        data, origin = source.read(path)
    if not re.search(rb"[^\s,;]", data):
        raise ValueError(f"{path.name} is empty. Check that it was saved and uploaded whole.")
    if source.suffix(path) == ".arff" or re.search(rb"(?im)^@relation\s", data[:20_000]):
        if sep or decimal or skip or text or header != "auto" or missing != ("?",):
            raise ValueError("An ARFF file declares its own layout: pass no keyword with it.")
        table = arff.read(data)
        table.attrs["read"] = f"{origin}, ARFF"
        return table
    sep = table_layout.separator(data) if sep is None else source.character(sep)
    sample = list(islice(source.rows(data, sep), source.SAMPLE))
    sample = [[] if line in (skip or ()) else row for line, row in enumerate(sample, 1)]
    header = table_layout.header_line(sample) if header == "auto" else header
    top = 0 if header is None else inputs.whole("header", header, 1, len(sample))
    mark = decimal or _usual_mark(sample[top:], sep)
    day_first = True if day_first is None and (sep, mark) == (";", ",") else day_first
    spelling = columns.Spelling(mark, decimal is not None, day_first, missing, text, ignore_case)
    as_saved = origin in ("ascii", "utf_8") and path.stat().st_size == len(data) > parsing.LARGE
    table = _table(data, sep, sample, top, skip, spelling, path if as_saved else None)
    origin = origin if source.is_workbook(path) else f"{origin}, {sep=}"
    table.attrs["read"] = f"{origin}, {header=}, decimal={mark!r}"
    return table


def _several(values: Any) -> tuple[Any, ...]:
    return tuple(values) if pd.api.types.is_list_like(values) else (values,)


def _usual_mark(records: list[list[str]], sep: str) -> str:
    """The decimal mark that the cells show, or else the one that goes with the separator."""
    shown = {columns.marks(cell) for row in records[:30] for cell in row} - {"", ".,"}
    return shown.pop() if len(shown) == 1 else "," if sep == ";" else "."


def _table(
    data: bytes,
    sep: str,
    sample: list[list[str]],
    top: int,
    skip: list[int] | None,
    spelling: columns.Spelling,
    file: Path | None,
) -> pd.DataFrame:
    written, records = sample[top - 1] if top else [], sample[top:]
    names = table_layout.names(written, max(map(len, [written, *records])))
    for name in spelling.text:
        inputs.one_of("text", name, names)
    skipped = {*range(1, top + 1), *(skip or ())}
    cells = parsing.read(data, sep, names, records, skipped, spelling, file)
    if cells.empty:
        raise ValueError(f"There is no record below line {top}. If it is one, pass header=None.")
    if skip is None:
        table_layout.refuse_notes(cells)
    table = {}
    for j, name in enumerate(progress(names, "Reading")):
        column = columns.convert(cells[name], spelling)
        if any(written[j : j + 1]) or column.notna().any():
            if top and j >= len(written) and column.isna().mean() >= 0.5:
                raise parsing.too_long(column.first_valid_index(), sep)
            table[name] = _whole(column)
    return pd.DataFrame(table, copy=False).reset_index(drop=True)


def _whole(column: pd.Series) -> pd.Series:
    """Whole numbers as integers, when none is missing."""
    if column.dtype == float and column.iloc[0].is_integer():
        values = column.to_numpy()
        if (values.round() == values).all() and abs(values).max() < 1e15:
            return column.astype("int64")
    return column
