"""Deciding whether a column of cells holds numbers, dates or text."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from course_lib.files import source

# Missing among numbers or dates. Among words, "None" and "NA" are values like any other.
GAPS = {"", "?", "-", "–", "—", ".", "na", "n/a", "#n/a", "n.a.", "nan", "null", "none"}
GAPS |= {"#div/0!", "#value!", "#valeur!"}  # a formula that has no result
_NUMBER = {  # for each decimal mark; the other mark, a space or an apostrophe groups thousands
    mark: re.compile(
        rf"[-+]?([1-9]\d{{0,2}}([\s'’{other}]\d{{3}})+|\d+|(?=[{mark}]\d))"
        rf"([{mark}]\d*)?([eE][-+]?\d{{1,3}})?"
    )
    for mark, other in (".,", ",.")
}
_CATEGORIES = 1000  # a column with more values holds names or free text
_UNIT = re.compile(r"\s*([€$£%])\s*")
_CODE = re.compile(r"\+?0\d+|[-+]?\d{16,}")  # a float would lose its zeros or its last digits
_DATE = re.compile(r"(\d{4}-\d\d?-\d\d?|\d\d?([-/.])\d\d?\2\d{4}|\d{4}/\d\d?/\d\d?)([ T][\d:.]+)?")
_MONTHS = "jan f[eé][bv] mar a[pv]r ma[iy] jui?n jui?l a(?:ug|o[uû]) sep oct nov d[eé]c"
_NAMED_DATES = [
    re.compile(rf"(\d\d?)[ -]{m}[^\W\d]*\.?[ -](\d{{4}})", re.I) for m in _MONTHS.split()
]


@dataclass(frozen=True)
class Spelling:
    """How a file writes its values. `stated` is whether the reader was told the decimal mark."""

    decimal: str
    stated: bool
    day_first: bool | None
    missing: tuple[str, ...]
    text: tuple[str, ...]
    ignore_case: bool | None


def marks(cell: str) -> str:
    """The decimal marks under which a cell is a number.

    >>> marks("1 250,5 €"), marks("1,250"), marks("many")
    (',', '.,', '')
    """
    bare = _bare(cell)
    return "".join(mark for mark, number in _NUMBER.items() if number.fullmatch(bare))


def _bare(cell: str) -> str:
    return _UNIT.sub("", cell, count=1).replace("−", "-")


def convert(column: pd.Series, spelling: Spelling) -> pd.Series:
    """The values of a column of cells, which is indexed by line number."""
    if column.dtype == float:  # pandas has converted it already
        return column
    names = (
        len(column) > _CATEGORIES and column.iloc[: _CATEGORIES + 1].is_unique
    )  # no use grouping
    codes, distinct = (np.arange(len(column)), column) if names else pd.factorize(column)
    cells = source.tidy(distinct.tolist())
    values = None if column.name in spelling.text else _numbers_or_dates(cells, column, spelling)
    if values is None:
        if len(cells) <= _CATEGORIES or spelling.ignore_case:
            cells = source.usual_spellings(cells, spelling.ignore_case, f"Column {column.name!r}")
        values = pd.Series(cells, dtype=str)
        values = values.mask(values.isin(["", *spelling.missing]))
    return pd.Series(values.array.take(codes), column.index, name=column.name)


def _numbers_or_dates(cells: list[str], column: pd.Series, spelling: Spelling) -> pd.Series | None:
    def present(cell: str) -> bool:
        return cell.lower() not in GAPS and cell not in spelling.missing

    first = list(filter(present, cells[:200]))
    if first and all(_DATE.fullmatch(_in_figures(cell)) for cell in first):
        return _dates(
            [_in_figures(cell) if present(cell) else "" for cell in cells], column, spelling
        )
    if not any(map(marks, first)):
        return None
    fits = {cell: marks(cell) for cell in cells if present(cell)}
    if any(map(_CODE.fullmatch, fits)):
        return None
    if words := [cell for cell in fits if not fits[cell]]:
        _refuse_stray(words, list(fits), column, spelling)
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
    for month, pattern in enumerate(_NAMED_DATES, 1):
        if date := pattern.fullmatch(cell):
            return f"{date[2]}-{month}-{date[1]}"
    return cell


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
        raise ValueError(
            f"{_where(unsure, column)}. Pass day_first=True if the day comes before the month, "
            "or day_first=False."
        )
    return readings[spelling.day_first]


def _value(cell: str, decimal: str) -> float:
    digits = re.sub(rf"[^-+\deE{decimal}]", "", _bare(cell)).replace(",", ".")
    return float(f"{float(digits) / 100:.15g}" if "%" in cell else digits)


def _where(cell: str, column: pd.Series) -> str:
    line = column.index[source.tidy(column).index(cell)]
    return f"Line {line} has {cell!r} in column {column.name!r}"


def _decimal(fits: dict[str, str], column: pd.Series, spelling: Spelling) -> str:
    """The mark that settles 1,234. It groups thousands only if the column or the caller says so."""
    shown = set(fits.values()) - {".,"}
    if len(shown) == 1 and not spelling.stated:
        return shown.pop()
    for cell in () if spelling.stated else fits:
        mark = "," if "," in cell else "." if "." in cell else ""
        if mark and fits[cell] == ".," and (shown or mark != spelling.decimal):
            other = ".,".strip(mark)
            raise ValueError(
                f"{_where(cell, column)}. Pass decimal={mark!r} if it means {_value(cell, mark)}, "
                f"or decimal={other!r} if it means {_value(cell, other):.15g}."
            )
    return spelling.decimal


def _refuse_stray(
    words: list[str], cells: list[str], column: pd.Series, spelling: Spelling
) -> None:
    """Refuse to turn numbers into text for the sake of a few words. 2, 4, 'more' is a category."""
    counts = Counter(source.tidy(column))
    share = sum(counts[word] for word in words) / sum(counts[cell] for cell in cells)
    category = len(cells) <= 10 and share >= 0.1 and min(counts[word] for word in words) > 2
    few = share <= 0.1 or (len(words) <= 3 and (share <= 0.5 or len(cells) > 10))
    if few and not category:
        raise ValueError(
            f"{_where(words[0], column)}, among numbers. Correct it; or pass missing="
            f"{[*spelling.missing, *words[:3]]} if the value is unknown, text={[column.name]} if "
            "the column is not numeric, or skip=[line number] if the line is not a record."
        )
