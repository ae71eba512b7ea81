"""Reading a table as people save or paste it."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any, Literal

import numpy as np
import pandas as pd

from course_lib import inputs
from course_lib.files import arff, columns, parsing, source, table_layout, xlsx
from course_lib.files.source import Text, refusal
from course_lib.language import N_, tr
from course_lib.progress import progress

_RULER = re.compile(rb"(?m)^(?:```\w*|[ |:+]*[-=]{3}[-= |:+]*|\|[-|: ]*-:?\|)(?=\r?$)")


def read_table(
    file: source.File,
    *,
    sep: str | None = None,
    header: int | Literal["auto"] | None = "auto",
    skip: Iterable[int] | None = None,
    decimal: str | None = None,
    day_first: bool | None = None,
    missing: Iterable[Any] = ("?",),
    text: Iterable[str] | Literal[True] = (),
    ignore_case: bool | None = None,
    sheet: str | None = None,
    counts: str | Iterable[str] = (),
) -> pd.DataFrame:
    """The table in a CSV, TSV, xlsx or ARFF file, or in text that has a line break.

    `describe` shows what was understood. What can be read in two ways raises a ValueError that
    names the keyword to pass. Lines count from 1. `text` names the columns to keep as text, or is
    True for all. `counts` names the column that says how many records a row stands for; or one
    column for each class, which become the column "class".

    >>> read_table("sky yes no\\nsun 2 0\\nrain 0 1", counts=["yes", "no"]).to_dict("list")
    {'sky': ['sun', 'sun', 'rain'], 'class': ['yes', 'yes', 'no']}
    """
    decimal = decimal and inputs.one_of("decimal", decimal, [".", ","])
    day_first = inputs.one_of("day_first", day_first, [True, False, None])
    missing, text = tuple(map(str, _several(missing))), _several(text)
    ignore_case = False if ignore_case is None and True in text else ignore_case
    skip = None if skip is None else [inputs.whole("skip", line, 1) for line in _several(skip)]
    found = load(file, sheet, decimal or ".")
    if found.origin.endswith("ARFF"):
        if sep or decimal or skip or text or header != "auto" or missing != ("?",):
            raise refusal(N_("An ARFF file declares its own layout: pass no keyword with it."))
        table, how = arff.read(found.data), found.origin
    else:
        sep = found.sep or sep or table_layout.separator(found.data)
        sample = list(islice(source.rows(found.data, sep), source.SAMPLE))
        sample = [[] if line in (skip or ()) else row for line, row in enumerate(sample, 1)]
        header = table_layout.header_line(sample, sep) if header == "auto" else header
        top = 0 if header is None else inputs.whole("header", header, 1, len(sample))
        mark = decimal or _usual_mark(sample[top:], sep)
        day_first = True if day_first is None and (sep, mark) == (";", ",") else day_first
        spelling = columns.Spelling(mark, bool(decimal), day_first, missing, text, ignore_case)
        table = _table(found._replace(sep=sep), sample, top, skip, spelling)
        how = f"{found.origin}, {sep=}, {header=}, decimal={mark!r}"
    table = _repeated(table, list(_several(counts))) if counts else table
    table.attrs["read"] = how
    return table


def read_text(file: source.File, sheet: str | None = None) -> str:
    """The text of a file, whatever its encoding. A workbook's cells are parted by tabs."""
    return load(file, sheet).data.decode()


def load(file: source.File, sheet: str | None, decimal: str = ".") -> Text:
    """What a file, a workbook or pasted text holds."""
    if isinstance(file, str) and re.search("[\n\r]", file):
        source.within(len(file), "bytes")
        text, name = Text(file.replace("\xa0", " ").encode(), "text"), ""
    else:
        name = (path := source.find(file)).name.lower().removesuffix(".gz")
        if name.endswith((".xls", ".xlsb", ".ods", ".numbers", ".zip")):
            raise refusal(N_("{name} is not read. Save its table as .xlsx or CSV."), name=path.name)
        workbook = name.endswith((".xlsx", ".xlsm"))
        text = xlsx.read(path, sheet, decimal) if workbook else source.read(path)
    if not re.search(rb"[^\s,;]", text.data):
        raise refusal(N_("The file is empty. Check that it was saved and uploaded whole."))
    if name.endswith(".arff") or re.search(rb"(?im)^@relation\s", text.data[:20_000]):
        return text._replace(origin=f"{text.origin}, ARFF")
    if _RULER.search(text.data[:2000]):  # Markdown loses its marks, and lines keep their numbers
        bare = re.sub(rb"(?m)^ *\||\| *(?=\r?$)|\*\*|`", b"", _RULER.sub(b"", text.data))
        return text._replace(data=bare, file=None)
    return text


def _several(values: Any) -> tuple[Any, ...]:
    return tuple(values) if pd.api.types.is_list_like(values) else (values,)


def _usual_mark(records: list[list[str]], sep: str) -> str:
    """The decimal mark that the cells show, or else the one that goes with the separator."""
    shown = {columns.marks(cell) for row in records[:30] for cell in row} - {"", ".,"}
    return shown.pop() if len(shown) == 1 else "," if sep == ";" else "."


def _table(
    text: Text, sample: list[list[str]], top: int, skip: list[int] | None, how: columns.Spelling
) -> pd.DataFrame:
    records = sample[top:]
    written = table_layout.with_row_names(sample[top - 1] if top else [], records)
    names = table_layout.names(written, max(map(len, [written, *records])))
    kept = names if True in how.text else [inputs.one_of("text", n, names) for n in how.text]
    how = how._replace(text=tuple(kept))
    cells = parsing.read(text, names, records, {*range(1, top + 1), *(skip or ())}, how)
    if cells.empty:
        raise refusal(N_("There is no record below line {n}. Is it one? Pass header=None."), n=top)
    if skip is None:
        table_layout.refuse_notes(cells)
    width = len(written or next(filter(any, records)))
    for line, row in enumerate(records, top + 1):  # between spaces, an empty cell cannot be seen
        if text.sep == " " and any(row) and len(row) != width:
            message = N_("Line {n} has {found} words for {due} columns. Quote cells with spaces.")
            raise refusal(message, n=line, found=len(row), due=width)
    table = {}
    for j, name in enumerate(progress(names, tr("Reading"))):
        column = columns.convert(cells[name], how)
        if any(written[j : j + 1]) or column.notna().any():
            if top and j >= len(written) and column.isna().mean() >= 0.5:
                raise refusal(parsing.TOO_LONG, line=column.first_valid_index())
            table[name] = column
    return pd.DataFrame(table, copy=False).reset_index(drop=True)


def _repeated(table: pd.DataFrame, counts: list[str]) -> pd.DataFrame:
    """Each row as many times as its count says; with several counts, for each as a class."""
    for name in counts:
        n = pd.to_numeric(table[inputs.one_of("counts", name, table.columns)], errors="coerce")
        if len(odd := table[name][~((n >= 0) & (n % 1 == 0))]):
            message = N_("Column {name!r} holds {value}. A count is a whole number, 0 or more.")
            raise refusal(message, name=name, value=inputs.listing(odd, 1))
    times = table[counts].to_numpy(dtype=float).ravel()
    source.within(times.sum(), "lines")
    source.within(times.sum() * table.shape[1], "cells")
    if not times.any() or len(set(counts)) < len(counts) or ("class" in table and counts[1:]):
        raise refusal(N_("Counts cannot all be 0. With several, rename any column 'class' first."))
    rows, classes = np.divmod(np.arange(len(times)).repeat(times.astype(int)), len(counts))
    records = table.drop(columns=counts).iloc[rows].reset_index(drop=True)
    return records.assign(**{"class": np.array(counts)[classes]}) if counts[1:] else records
