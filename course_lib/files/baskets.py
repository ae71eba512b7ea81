"""Reading baskets, in each of their usual layouts."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

import pandas as pd

from course_lib import inputs
from course_lib.files import sheets, source
from course_lib.files.layout import SAMPLE, SEPARATORS, rows
from course_lib.files.tables import read_table
from course_lib.progress import progress

MAX_BASKETS = 1_000_000
MAX_ITEMS = 3_000_000  # in all baskets together
LAYOUTS = {
    "lines": "one basket a line",
    "named": "a basket's name and then its items",
    "pairs": "a (basket, item) pair a line",
    "one-hot": "a column for each item",
    "attributes": "a table to mine as attribute=value",
}
_YES = {"1", "1.0", "true", "vrai", "t", "yes", "y", "oui", "x"}
_NO = {"0", "0.0", "false", "faux", "f", "no", "n", "non", "?", ""}
_BASKET = re.compile(
    r"(t?id|basket|panier|transaction|ticket|invoice|facture)([\W_]?(id|no))?", re.I
)
_ITEM = re.compile(r"(item|product|produit|article)[\W_\ds]*", re.I)
_DIGIT = re.compile(r"\d")
_CHOOSE = "Choose the columns: read_baskets(read_table(file)[['basket', 'item']], layout='pairs')."


def read_baskets(
    file: source.File | pd.DataFrame,
    *,
    layout: str | None = None,
    header: int | None = None,
    sep: str | None = None,
    sheet: str | None = None,
) -> list[frozenset[str]]:
    """The baskets in a file with one basket a line, or a table's attribute=value pairs.

    A file that seems to be laid out otherwise raises a ValueError that names the keyword to pass.
    `layout` is "lines"; "named", when each line starts with its basket's name; "pairs", for
    (basket, item) rows; "one-hot", a column for each item; or "attributes". `header` is the
    number of the last line above the baskets, or 0 if they start at once.

    >>> read_baskets(pd.DataFrame({"sky": ["sun", None], "heat": [None, 25]}))
    [frozenset({'sky=sun'}), frozenset({'heat=25'})]
    """
    if layout is not None:
        inputs.one_of("layout", layout, LAYOUTS)
    if isinstance(file, pd.DataFrame):
        return _from_table(
            file, layout or ("one-hot" if all(file.dtypes == "bool") else "attributes")
        )
    path = source.find(file)
    if layout in ("one-hot", "attributes") or source.suffix(path) == ".arff":
        line: Any = "auto" if header is None else header or None
        table = read_table(path, sep=sep, sheet=sheet, header=line)
        return _from_table(table, layout or "attributes")
    if source.is_workbook(path):
        data, sep = sheets.read(path, sheet)[0], sheets.SEP
    else:
        data = source.read(path)[0]
    sep = _separator(islice(source.lines(data), SAMPLE)) if sep is None else source.character(sep)
    header = None if header is None else inputs.whole("header", header)
    sample = list(islice(rows(data, sep), header, (header or 0) + SAMPLE))
    if layout is None:
        _refuse_other_layout(list(filter(any, sample)))
    header = _header(sample, layout or "lines") if header is None else header
    lines = islice(enumerate(rows(data, sep), 1), header, None)
    return _from_rows(progress(lines, "Reading"), layout or "lines")


def _separator(lines: Iterable[str]) -> str:
    """The separator found on the most lines; with none, a space."""
    unquoted = [re.sub(r'"[^"]*"', "_", line) for line in lines]
    found = {sep: sum(sep in line for line in unquoted) for sep in SEPARATORS}
    sep = max(found, key=found.__getitem__)
    spaced = sum(" " in line.strip() for line in unquoted)
    return sep if found[sep] * 10 > spaced else " "


def _refuse_other_layout(sample: list[list[str]]) -> None:
    if (layout := _likely_layout(sample)) != "lines":
        others = inputs.listing(other for other in LAYOUTS if other not in (layout, "lines"))
        raise ValueError(
            f"This file, which starts with {inputs.listing(sample[0], 4)}, seems to hold "
            f"{LAYOUTS[layout]}. Pass layout={layout!r} if so, or layout='lines' for one basket "
            f"a line. The other layouts are {others}."
        )


def _likely_layout(sample: list[list[str]]) -> str:
    body = [row for row in sample[1:] if any(row[1:])]
    if len(body) < 2 or len(body) * 2 < len(sample):
        return "lines"
    first, others = [row[0] for row in body], {cell for row in body for cell in row[1:]} - {""}
    width = len(body[0]) if len(set(map(len, body))) == 1 else None
    headed = width == len(sample[0]) and all(sample[0][1:]) and others.isdisjoint(sample[0])
    if all(cell.lower() in _YES | _NO for cell in others) and (headed or "0" in others):
        return "one-hot"
    apart = others.isdisjoint(first)  # no name of a basket is also an item
    coded = all(map(_DIGIT.search, first)) or bool(_BASKET.fullmatch(sample[0][0]))
    unique, many = len({sample[0][0], *first}) > len(first), len(body) > 10
    counting = any(first == [str(n + k) for n in range(len(first))] for k in (0, 1, 2))
    if unique and ((apart and (coded or many)) or (counting and len(body) > 3)):
        return "named"
    repeats = len(set(first)) < len(first)
    if all(row[0] and not any(row[2:]) for row in body) and repeats and apart + coded + many >= 2:
        return "pairs"
    table = headed and sample[0][0] not in first and not _ITEM.fullmatch(sample[0][0])
    return "attributes" if table and len(body) * len(body[0]) > 4 else "lines"


def _header(sample: list[list[str]], layout: str) -> int:
    """The last line above the baskets. If that is in doubt, an error."""
    filled = [(line, row) for line, row in enumerate(sample, 1) if any(row)]
    header, sure = 0, False
    for k, (line, row) in enumerate(filled[: min(10, len(filled) - 1)]):
        below = [cells for _, cells in filled[k + 1 :]]
        counts = Counter(chain.from_iterable(below))
        if any(cell in counts for cell in row if cell):
            break
        named = row[0].startswith(("#", "@", "sep=", "```")) or any(
            _BASKET.fullmatch(cell) or _ITEM.fullmatch(cell) for cell in row
        )
        unlike = not _DIGIT.search(row[0]) and all(_DIGIT.search(cells[0]) for cells in below)
        apart = filled[k + 1][0] > line + 1 and len(sample) - line <= 1.5 * len(below)
        rare = len(below) >= 10 and list(counts.values()).count(1) * 20 < len(below)
        if named or unlike or ((apart or rare) and not sure):
            header, sure = line, layout != "lines" and bool(named or unlike)
            if len(row) > 1 and _BASKET.fullmatch(row[1]) and _ITEM.fullmatch(row[0]):
                raise ValueError(f"Line {line} puts the item before the basket. {_CHOOSE}")
    if header and not sure:
        raise ValueError(
            f"Line {header}, {inputs.listing(filter(None, sample[header - 1]), 4)}, looks like a "
            f"header. Pass header={header} to start below it, or header=0 to keep every line."
        )
    return header


def _from_rows(lines: Iterable[tuple[int, list[str]]], layout: str) -> list[frozenset[str]]:
    baskets: dict[int | str, list[str]] = defaultdict(list)
    total, seen = 0, dict[str, str]()  # equal items share their memory
    for line, row in lines:
        if not any(row):
            continue
        if "\n" in "".join(row):
            raise ValueError(f'Line {line} opens a quote (") that it does not close. Remove it.')
        if layout == "pairs" and (len(row) < 2 or not row[0] or any(row[2:])):
            raise ValueError(f"Line {line} is not a (basket, item) pair. {_CHOOSE}")
        items = [seen.setdefault(item, item) for item in row[layout != "lines" :] if item]
        baskets[row[0] if layout == "pairs" else line] += items
        total += len(items)
        source.within(len(baskets), MAX_BASKETS, "baskets")
        source.within(total, MAX_ITEMS, "items")
    if not baskets:
        raise ValueError("There is no basket. Check that the file was saved and uploaded whole.")
    found = list(baskets.values())
    if layout != "pairs" and max(map(len, found)) == 1:  # a whole basket in one cell
        cells = ["".join(items) for items in found]
        if (sep := _separator(cells[:SAMPLE])) != " " or layout == "named":
            source.within(sum(cell.count(sep) for cell in cells), MAX_ITEMS, "items")
            found = [list(filter(None, source.tidy(cell.split(sep)))) for cell in cells]
    return list(map(frozenset, found))


def _from_table(table: pd.DataFrame, layout: str) -> list[frozenset[str]]:
    source.within(table.size, MAX_ITEMS, "cells")
    words = [_words(column) for _, column in table.items()]
    if layout not in ("attributes", "one-hot"):
        return _from_rows(enumerate(map(list, zip(*words, strict=True)), 1), layout)
    source.within(len(table), MAX_BASKETS, "baskets")
    columns = []
    for j, (name, cells) in enumerate(zip(map(str, table.columns), words, strict=True)):
        items = {cell: f"{name}={cell}" for cell in set(cells) - {""}}
        if layout == "one-hot":
            odd = sorted(cell for cell in items if cell.lower() not in _YES | _NO)
            if odd and j == 0 and len(items) == len(cells):
                continue  # the baskets' names
            if odd:
                raise ValueError(
                    f"Column {name!r} holds {odd[0]!r}, where a one-hot table has 1 or 0. Drop "
                    "the column, or pass layout='attributes'."
                )
            items = {cell: name for cell in items if cell.lower() in _YES}
        columns.append(map(items.get, cells))
    return [frozenset(filter(None, record)) for record in zip(*columns, strict=True)]


def _words(column: pd.Series) -> list[str]:
    """Each value as text, 25.0 as '25' and a missing one as ''."""
    codes, values = pd.factorize(column)
    words = [str(int(v) if isinstance(v, float) and v.is_integer() else v) for v in values]
    return pd.Series([*words, ""], dtype=object).take(codes).tolist()
