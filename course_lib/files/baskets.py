"""Reading baskets, in each of their usual layouts."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Any

import pandas as pd

from course_lib import inputs
from course_lib.files import basket_layout, source, xlsx
from course_lib.files.basket_layout import CODE, LAYOUTS, NO, YES
from course_lib.files.columns import GAPS
from course_lib.files.source import SAMPLE
from course_lib.files.table_layout import TOTAL
from course_lib.files.tables import read_table
from course_lib.progress import progress

MAX_BASKETS = 1_000_000
MAX_ITEMS = 3_000_000  # in all baskets together


def read_baskets(
    file: source.File | pd.DataFrame,
    *,
    layout: str | None = None,
    header: int | None = None,
    sep: str | None = None,
    ignore_case: bool | None = None,
    sheet: str | None = None,
) -> list[frozenset[str]]:
    """The baskets in a file with one basket a line, or a table's attribute=value pairs.

    A file that seems to be laid out otherwise raises a ValueError that names the keyword to pass.
    `layout` is "lines"; "named", when each line starts with its basket's name; "pairs", for
    (basket, item) rows; "one-hot", a column for each item; or "attributes". `header` is the
    number of the last line above the baskets, or 0 if they start at once. `ignore_case` says
    whether Bread and bread, in a file, are the same item.

    >>> read_baskets(pd.DataFrame({"sky": ["sun", None], "heat": [None, 25]}))
    [frozenset({'sky=sun'}), frozenset({'heat=25'})]
    """
    if layout is not None:
        inputs.one_of("layout", layout, LAYOUTS)
    if isinstance(file, pd.DataFrame):
        usual = "one-hot" if all(file.dtypes == "bool") else "attributes"
        return _from_table(file, layout or usual)
    path = source.find(file)
    if layout in ("one-hot", "attributes") or source.suffix(path) == ".arff":
        line: Any = "auto" if header is None else header or None
        try:
            ticks = True if layout == "one-hot" else ignore_case
            table = read_table(path, sep=sep, sheet=sheet, header=line, ignore_case=ticks)
        except ValueError as problem:
            raise ValueError(
                f"{problem} Keywords go to read_table, as in "
                f"read_baskets(read_table(file, ...), layout={layout!r})."
            ) from None
        return _from_table(table, layout or "attributes")
    if source.is_workbook(path):
        data, sep = xlsx.read(path, sheet)[0], xlsx.SEP
    else:
        data = source.read(path)[0]
    sep = source.character(sep or basket_layout.separator(islice(source.lines(data), SAMPLE)))
    start = 0 if header is None else inputs.whole("header", header)
    sample = list(islice(source.rows(data, sep), start + SAMPLE))
    if layout is None:
        basket_layout.refuse_other_than_lines(sample[start:])
    if header is None:
        start = basket_layout.header_line(sample, layout or "lines")
    names = sample[start - 1] if 0 < start <= len(sample) else []
    rows = islice(enumerate(source.rows(data, sep), 1), start, None)
    baskets = _from_rows(progress(rows, "Reading"), names, layout or "lines")
    items = sorted(set().union(*baskets), reverse=True)  # lower case first
    spelt = dict(zip(items, source.usual_spellings(items, ignore_case, "The file"), strict=True))
    return [frozenset(map(spelt.__getitem__, b)) for b in baskets] if ignore_case else baskets


def _from_rows(
    rows: Iterable[tuple[int, list[str]]], names: list[str], layout: str
) -> list[frozenset[str]]:
    """The baskets in numbered rows of cells, below a header with these `names`."""
    baskets: dict[int | str, list[str]] = defaultdict(list)
    total, seen = 0, dict[str, str]()  # equal items share their memory
    name_column, unused = basket_layout.columns(names)
    for line, row in rows:
        if not any(row):
            continue
        if "\n" in "".join(row):
            raise ValueError(f'Line {line} opens a quote (") that it does not close. Remove it.')
        if layout == "lines":
            name, items = "", list(filter(None, row))
        else:
            name = row[name_column] if name_column < len(row) else ""
            items = [cell for j, cell in enumerate(row) if cell and j not in unused]
            _check_row(line, name, items, layout)
        baskets[name if layout == "pairs" else line] += map(seen.setdefault, items, items)
        total += len(items)
        source.within(len(baskets), MAX_BASKETS, "baskets")
        source.within(total, MAX_ITEMS, "items")
    if not total:
        raise ValueError("There is no basket. Check that the file was saved and uploaded whole.")
    found = list(baskets.values())
    if layout != "pairs" and max(map(len, found)) == 1:  # a whole basket in one cell
        cells = ["".join(items) for items in found]
        if (sep := basket_layout.separator(cells[:SAMPLE])) != " " or layout == "named":
            source.within(sum(cell.count(sep) for cell in cells), MAX_ITEMS, "items")
            found = [list(filter(None, source.tidy(cell.split(sep)))) for cell in cells]
    return list(map(frozenset, found))


def _check_row(line: int, name: str, items: list[str], layout: str) -> None:
    if layout == "pairs" and (len(items) > 1 or name.lower() in GAPS):
        raise ValueError(
            f"Line {line} is not a (basket, item) pair. Correct it, or choose the columns: "
            "read_baskets(read_table(file)[['basket', 'item']], layout='pairs')."
        )
    if TOTAL.fullmatch(name) or not (items or CODE.fullmatch(name)):
        raise ValueError(
            f"Line {line} is not a basket: {name[:40]!r} looks like a note or a total. Delete it, "
            f"or pass read_baskets(read_table(file, skip=[{line}]), layout={layout!r})."
        )


def _from_table(table: pd.DataFrame, layout: str) -> list[frozenset[str]]:
    source.within(table.size, MAX_ITEMS, "cells")
    names, words = list(map(str, table.columns)), [_words(column) for _, column in table.items()]
    if layout not in ("attributes", "one-hot"):
        return _from_rows(enumerate(map(list, zip(*words, strict=True)), 1), names, layout)
    source.within(len(table), MAX_BASKETS, "baskets")
    columns = []
    for j, (name, cells) in enumerate(zip(names, words, strict=True)):
        items = {cell: f"{name}={cell}" for cell in set(cells) - {""}}
        if layout == "one-hot":
            odd = sorted(cell for cell in items if cell.lower() not in YES | NO)
            if odd and j == 0 and len(items) == len(cells):
                continue  # the baskets' names
            if odd:
                raise ValueError(
                    f"Column {name!r} holds {odd[0]!r}, where a one-hot table has 1 or 0. Drop "
                    "the column, or pass layout='attributes'."
                )
            items = {cell: name for cell in items if cell.lower() in YES}
        columns.append(map(items.get, cells))
    return [frozenset(filter(None, record)) for record in zip(*columns, strict=True)]


def _words(column: pd.Series) -> list[str]:
    """Each value as text, 25.0 as '25' and a missing one as ''."""
    codes, values = pd.factorize(column)
    words = [str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in values]
    return pd.Series([*words, ""], dtype=object).take(codes).tolist()
