"""Deciding whether a column of cells holds numbers, dates or text."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import pandas as pd

from course_lib.files import source
from course_lib.files.source import Doubt
from course_lib.language import tr

# Missing among numbers or dates. Among words, "None" and "NA" are values like any other.
GAPS = {"", "?", "-", "–", "—", ".", "na", "n/a", "#n/a", "n.a.", "nan", "null", "none"}
GAPS |= {"#div/0!", "#value!", "#valeur!"}  # a formula that has no result
ID_NAME = re.compile(r"(?i:(\b|_)(id\w*nt|t?id|num|numéro|code|matricule)(\b|_)|\bn°)|[a-z]I[dD]$")
_NUMBER = {  # for each decimal mark; the other mark, a space or an apostrophe groups thousands
    mark: re.compile(
        rf"[-+]?([1-9]\d{{0,2}}([\s'’{other}]\d{{3}})+|\d+|(?=[{mark}]\d))"
        rf"([{mark}]\d*)?([eE][-+]?\d{{1,3}})?"
    )
    for mark, other in (".,", ",.")
}
_CATEGORIES = 1000  # a column with more values holds names or free text
_UNIT = re.compile(r"\s*([€$£%]|(?<=\d)[kK]$)\s*")
_DEBIT = re.compile(r"^(?=.*[€$£])(?=.*\d)[€$£ ]*\((.*)\)[€$£ ]*$")
_CODE = re.compile(r"\+?0\d\d+|[-+]?\d{16,}")  # a float would lose its zeros or its last digits
_DATE = re.compile(r"(\d{4}-\d\d?-\d\d?|\d\d?([-/.])\d\d?\2\d{4}|\d{4}/\d\d?/\d\d?)([ T][\d:.]+)?")
_TIME = re.compile(r"\d+:[0-5]\d(:[0-5]\d(\.\d+)?)?")
_MONTHS = "jan f[eé][bv] mar a[pv]r ma[iy] jui?n jui?l a(?:ug|o[uû]) sep oct nov d[eé]c"
_NAMED = [re.compile(rf"(?i)(\d\d?)[ -]{m}[^\W\d]*\.?[ -](\d{{4}})") for m in _MONTHS.split()]


class Spelling(NamedTuple):
    """How a file writes its values. `stated` is whether the reader was told the decimal mark."""

    decimal: str
    stated: bool
    day_first: bool | None
    missing: tuple[str, ...]
    text: tuple[str, ...]
    ignore_case: bool | None


def marks(cell: str) -> str:
    """The decimal marks under which a cell is a number."""
    bare = _bare(cell)
    return "".join(mark for mark, number in _NUMBER.items() if number.fullmatch(bare))


def _bare(cell: str) -> str:
    """The cell without its unit. In accounts, `- €` is zero and `(4 €)` is negative."""
    bare = _UNIT.sub("", _DEBIT.sub(r"-\1", cell) if "(" in cell else cell, count=1)
    return "0" if bare == "-" != cell else bare


def convert(column: pd.Series, spelling: Spelling) -> pd.Series:
    """The values of a column of cells, which is indexed by line number."""
    if column.dtype == float:  # pandas has converted it already
        return _typed(column)
    names = len(column) > _CATEGORIES and column.iloc[: _CATEGORIES + 1].is_unique
    codes, distinct = (np.arange(len(column)), column) if names else pd.factorize(column)
    cells = source.tidy(distinct.tolist())
    values = None if column.name in spelling.text else _quantities(cells, column, spelling)
    if values is None:
        if len(cells) <= _CATEGORIES or spelling.ignore_case:
            cells = source.usual_spellings(cells, spelling.ignore_case)
        values = pd.Series(cells, dtype=str)
        values = values.mask(values.isin(["", *spelling.missing]))
    return _typed(pd.Series(values.array.take(codes), column.index, name=column.name))


def _typed(column: pd.Series) -> pd.Series:
    """Whole numbers as integers; and as dates, a spreadsheet's day numbers."""
    if column.dtype != float:
        return column
    if re.search(r"(?i)(\b|_)date", str(column.name)) and 1e4 < column.min() <= column.max() < 7e4:
        return pd.to_datetime(column, unit="D", origin="1899-12-30").dt.round("s")
    values = column.to_numpy()
    whole = values[0].is_integer() and (values.round() == values).all() and abs(values).max() < 1e15
    return column.astype("int64") if whole else column


def _quantities(cells: list[str], column: pd.Series, spelling: Spelling) -> pd.Series | None:
    def present(cell: str) -> bool:
        return cell.lower() not in GAPS and cell not in spelling.missing

    first = list(filter(present, cells[:200]))
    if first and all(_DATE.fullmatch(_in_figures(cell)) for cell in first):
        return _dates([_in_figures(c) if present(c) else "" for c in cells], column, spelling)
    if first and all(map(_TIME.fullmatch, filter(present, cells))):
        times = pd.Series([cell if present(cell) else None for cell in cells], dtype=object)
        return pd.to_timedelta(times.str.replace(r"^(\d+:\d+)$", r"\1:00", regex=True))
    if not any(map(marks, first)):
        return None
    fits = {cell: marks(cell) for cell in cells if present(cell)}
    padded = [cell for cell in fits if re.fullmatch(r"0\d", cell)]  # a mark, or a region's code
    if any(map(_CODE.fullmatch, fits)) or (padded and ID_NAME.search(str(column.name))):
        return None
    as_text: dict = {tr("the column is not numeric"): {"text": [*spelling.text, column.name]}}
    if padded and not spelling.stated and all(len(cell) == 2 and fits[cell] for cell in fits):
        as_number = {tr("it is a number"): {"decimal": spelling.decimal}}
        raise Doubt(_where(padded[0], column), as_number | as_text)
    if words := [cell for cell in fits if not fits[cell]]:
        if _strays(words, list(fits), column):
            unknown = {tr("the value is unknown"): {"missing": [*spelling.missing, *words[:3]]}}
            choices = unknown | as_text if len(fits) > 6 else as_text | unknown
            raise Doubt(_where(words[0], column), choices)
        return None
    if len({unit[1] for unit in map(_UNIT.search, fits) if unit}) > 1:
        return None
    decimal = _decimal(fits, column, spelling)
    numbers = {cell: _value(cell, fit if len(fit) == 1 else decimal) for cell, fit in fits.items()}
    values = pd.Series([numbers.get(cell) for cell in cells], dtype=float)
    values = values.mask(values.isin([_value(m, decimal) for m in spelling.missing if marks(m)]))
    return None if np.isinf(values).any() else values  # codes such as 12E456


def _in_figures(cell: str) -> str:
    """'5 janv. 2024' as '2024-1-5', and any other cell as it is."""
    dates = enumerate((pattern.fullmatch(cell) for pattern in _NAMED), 1)
    return next((f"{date[2]}-{month}-{date[1]}" for month, date in dates if date), cell)


def _dates(cells: list[str], column: pd.Series, spelling: Spelling) -> pd.Series | None:
    written, readings = pd.Series(cells, dtype=str), {}
    for day_first, order in (True, r"\3-\2-\1"), (False, r"\3-\1-\2"):
        iso = written.str.replace(r"^(\d\d?)\D(\d\d?)\D(\d{4})", order, regex=True)
        with suppress(ValueError):
            readings[day_first] = pd.to_datetime(iso, format="ISO8601")
    if len(readings) < 2 or readings[True].equals(readings[False]):
        return next(iter(readings.values()), None)
    if spelling.day_first is None:
        unsure = written[readings[True].notna() & (readings[True] != readings[False])].iloc[0]
        orders = {tr("the day comes first"): True, tr("the month comes first"): False}
        raise Doubt(_where(unsure, column), {say: {"day_first": o} for say, o in orders.items()})
    return readings[spelling.day_first]


def _value(cell: str, decimal: str) -> float:
    digits = re.sub(rf"[^-+\deE{decimal}]", "", _bare(cell)).replace(",", ".")
    scale = 0.01 if "%" in cell else 1000 if cell[-1] in "kK" else 1
    return float(digits if scale == 1 else f"{float(digits) * scale:.15g}")


def _where(cell: str, column: pd.Series) -> str:
    line = column.index[source.tidy(column).index(cell)]
    return tr("Line {n} has {cell!r} in column {name!r}.", n=line, cell=cell, name=column.name)


def _decimal(fits: dict[str, str], column: pd.Series, spelling: Spelling) -> str:
    """The mark that settles 1,234. It groups thousands only if the column or the caller says so."""
    shown = set(fits.values()) - {".,"}
    if len(shown) == 1 and not spelling.stated:
        return shown.pop()
    for cell in () if spelling.stated else fits:
        mark = "," if "," in cell else "." if "." in cell else ""
        if mark and fits[cell] == ".," and (shown or mark != spelling.decimal):
            marked = {tr("the mark groups thousands"): ".,".strip(mark), tr("it is decimal"): mark}
            raise Doubt(_where(cell, column), {say: {"decimal": m} for say, m in marked.items()})
    return spelling.decimal


def _strays(words: list[str], cells: list[str], column: pd.Series) -> bool:
    """Whether a few words would turn numbers into text. 2, 4, 'more' is a category."""
    counts = Counter(source.tidy(column))
    share = sum(counts[word] for word in words) / sum(counts[cell] for cell in cells)
    category = len(cells) <= 10 and share >= 0.1 and min(counts[word] for word in words) > 2
    few = share <= 0.1 or (len(words) <= 3 and (share <= 0.5 or len(cells) > 10))
    return few and not category
