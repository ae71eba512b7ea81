"""Reading baskets, in each of their usual layouts."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import islice
from typing import Any, Literal

import pandas as pd

from course_lib import inputs
from course_lib.files import basket_layout, source
from course_lib.files.basket_layout import CODE, LAYOUTS, NO, YES
from course_lib.files.columns import GAPS
from course_lib.files.source import SAMPLE, refusal
from course_lib.files.table_layout import TOTAL
from course_lib.files.tables import load, read_table
from course_lib.language import N_, tr
from course_lib.progress import progress


def read_baskets(
    file: source.File | pd.DataFrame,
    *,
    layout: str | None = None,
    header: int | Literal["auto"] | None = "auto",
    sep: str | None = None,
    ignore_case: bool | None = None,
    sheet: str | None = None,
    **options: Any,
) -> list[frozenset[str]]:
    """The baskets in a file or in text, one a line; or a table's attribute=value pairs.

    What seems to be laid out otherwise raises a ValueError that names the `layout` to pass.
    `header` is the number of the last line above the baskets, or 0 if they start at once. With
    any other keyword of `read_table`, such as `counts`, the file is first read as a table.

    >>> read_baskets(pd.DataFrame({"sky": ["sun", None], "heat": [None, 25]}))
    [frozenset({'sky=sun'}), frozenset({'heat=25'})]
    """
    layout = layout and inputs.one_of("layout", layout, LAYOUTS)
    if isinstance(file, pd.DataFrame) and not options:
        usual = "one-hot" if all(file.dtypes == "bool") else "attributes"
        return _from_table(file, layout or usual)
    text = load(file, sheet)
    if options or layout in ("one-hot", "attributes") or text.origin.endswith("ARFF"):
        options |= {"sep": sep, "sheet": sheet, "header": header or None}
        table = read_table(file, ignore_case=layout == "one-hot" or ignore_case, **options)
        return _from_table(table, layout or "attributes")
    data = text.data if text.sep or sep else basket_layout.unbracketed(text.data)
    sep = text.sep or sep or basket_layout.separator(islice(source.lines(data), SAMPLE))
    start = 0 if header in ("auto", None) else inputs.whole("header", header)
    sample = list(islice(source.rows(data, sep), start + SAMPLE))
    if layout is None:
        basket_layout.refuse_other_than_lines(sample[start:])
    if header == "auto":
        start = basket_layout.header_line(sample, layout or "lines")
    names = sample[start - 1] if 0 < start <= len(sample) else []
    rows = islice(enumerate(source.rows(data, sep), 1), start, None)
    baskets = _from_rows(progress(rows, tr("Reading")), names, layout or "lines")
    items = sorted(set().union(*baskets), reverse=True)  # lower case first
    spelt = dict(zip(items, source.usual_spellings(items, ignore_case), strict=True))
    return [frozenset(map(spelt.__getitem__, b)) for b in baskets] if ignore_case else baskets


def _from_rows(
    rows: Iterable[tuple[int, list[str]]], names: list[str], layout: str
) -> list[frozenset[str]]:
    """The baskets in numbered rows of cells, below a header with these `names`."""
    baskets: dict[int | str, list[str]] = defaultdict(list)
    total, seen = 0, dict[str, str]()  # equal items share their memory
    name_column, unused = basket_layout.columns(names)
    for line, row in ((line, row) for line, row in rows if any(row)):
        if "\n" in "".join(row):
            raise refusal(source.OPEN_QUOTE, line=line)
        name, items = "", list(filter(None, row))
        if layout != "lines":
            name = row[name_column] if name_column < len(row) else ""
            items = [cell for j, cell in enumerate(row) if cell and j not in unused]
            _check_row(line, name, items, layout)
        baskets[name if layout == "pairs" else line] += map(seen.setdefault, items, items)
        source.within(len(baskets), "baskets")
        source.within(total := total + len(items), "items")
    if not total:
        raise refusal(N_("There is no basket. Check that the file was saved and uploaded whole."))
    found = list(baskets.values())
    if layout != "pairs" and max(map(len, found)) == 1:  # a whole basket in one cell
        cells = ["".join(items) for items in found]
        if basket_layout.spelt_out(cells[:SAMPLE]):
            return list(map(frozenset, cells))
        if (sep := basket_layout.separator(cells[:SAMPLE])) != " " or layout == "named":
            source.within(sum(cell.count(sep) for cell in cells), "items")
            found = [list(filter(None, source.tidy(cell.split(sep)))) for cell in cells]
    return list(map(frozenset, found))


def _check_row(line: int, name: str, items: list[str], layout: str) -> None:
    if layout == "pairs" and (len(items) > 1 or name.lower() in GAPS):
        message = N_("Line {n} is not a (basket, item) pair. Correct it, or keep only those.")
        raise refusal(message, n=line)
    if TOTAL.fullmatch(name) or not (items or CODE.fullmatch(name)):
        message = N_("Line {n} is not a basket: {name!r} looks like a note or a total. Delete it.")
        raise refusal(message, n=line, name=name[:40])


def _from_table(table: pd.DataFrame, layout: str) -> list[frozenset[str]]:
    source.within(table.size, "items")
    names, words = list(map(str, table.columns)), [_words(column) for _, column in table.items()]
    if layout not in ("attributes", "one-hot"):
        return _from_rows(enumerate(map(list, zip(*words, strict=True)), 1), names, layout)
    source.within(len(table), "baskets")
    columns = []
    for j, (name, cells) in enumerate(zip(names, words, strict=True)):
        items = {cell: f"{name}={cell}" for cell in set(cells) - {""}}
        if layout == "one-hot":
            odd = sorted(cell for cell in items if cell.lower() not in YES | NO)
            if j == 0 and (odd or name == "column 1") and len(items) == len(cells):
                continue  # the baskets' names
            if odd:
                message = N_("Column {name!r} holds {value!r}, where 1 or 0 is due. Delete it.")
                raise refusal(message, name=name, value=odd[0])
            items = {cell: name for cell in items if cell.lower() in YES}
        columns.append(map(items.get, cells))
    return [frozenset(filter(None, record)) for record in zip(*columns, strict=True)]


def _words(column: pd.Series) -> list[str]:
    """Each value as text, 25.0 as '25' and a missing one as ''."""
    codes, values = pd.factorize(column)
    words = [str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in values]
    return pd.Series([*words, ""], dtype=object).take(codes).tolist()
