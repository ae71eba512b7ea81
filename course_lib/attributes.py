"""Any table as one matrix of floats, with a row for each attribute and a column for each record.

A nominal value is stored as its position among the attribute's values, and a missing value as NaN.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
import pandas as pd

from course_lib import inputs, records, spelling
from course_lib.language import tr

UNSEEN = -1  # the code of a nominal value that training never met
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}  # as pandas infers them
_DATES = {"datetime", "datetime64", "date"}
_FEW = 500  # up to this many values, a dict looks them up sooner than pandas numbers them

Column: TypeAlias = np.ndarray | pd.Categorical


class Attribute(NamedTuple):
    """A column: numeric when it has no list of values, ordinal when they are ordered.

    `unit` is "date" or "duration" if its numbers are days: since 1970, or elapsed. It is "empty"
    if training saw no value, so that whatever the column holds later counts as missing.
    """

    name: Hashable
    values: tuple[Hashable, ...] | None = None
    ordered: bool = False
    unit: str = ""

    @property
    def numeric(self) -> bool:
        return self.values is None


@dataclass(frozen=True)
class Encoded:
    """A table that is read once, for models that are fitted on its rows again and again.

    `undeclared` are the nominal attributes whose values were found in the data. A model learns
    only those that occur in the rows it is given, as it would from the table itself.
    """

    attributes: tuple[Attribute, ...]
    matrix: np.ndarray
    undeclared: list[int]

    @classmethod
    def of(cls, X: Any) -> Self:
        table = records.table(X)
        attributes, matrix = learn(table)
        kinds = table.dtypes if isinstance(table, pd.DataFrame) else [None] * len(attributes)
        undeclared = [
            j
            for j, (attribute, kind) in enumerate(zip(attributes, kinds, strict=True))
            if not attribute.numeric and not isinstance(kind, pd.CategoricalDtype)
        ]
        return cls(attributes, np.ascontiguousarray(matrix), undeclared)

    def __len__(self) -> int:
        return self.matrix.shape[1]

    def take(self, rows: np.ndarray) -> Self:
        """The records at these positions."""
        return replace(self, matrix=self.matrix.take(rows, axis=1))

    def learnt(self) -> tuple[Attribute, ...]:
        """The attributes, without the values that no record has."""
        attributes = list(self.attributes)
        for j in self.undeclared:
            values = attributes[j].values or ()
            seen = np.bincount(places(self.matrix[j]), minlength=len(values) + 1)[1:].nonzero()[0]
            if not len(seen):
                attributes[j] = Attribute(attributes[j].name, unit="empty")
            elif len(seen) < len(values):
                attributes[j] = attributes[j]._replace(values=tuple(values[v] for v in seen))
        return tuple(attributes)

    def coded_as(self, attributes: Sequence[Attribute]) -> np.ndarray:
        """The matrix, for a model that learnt these attributes from other rows of the table."""
        narrowed = [j for j in self.undeclared if attributes[j] is not self.attributes[j]]
        matrix = self.matrix.copy() if narrowed else self.matrix
        for j in narrowed:
            values = np.fromiter(self.attributes[j].values or (), object)
            matrix[j] = np.append(np.nan, _encoded(values, attributes[j]))[places(matrix[j])]
        return matrix


def places(codes: np.ndarray) -> np.ndarray:
    """0 for a missing or unseen value, and 1, 2, ... for an attribute's values."""
    return np.fmax(codes, UNSEEN).astype(np.intp) + 1


def learn(X: Any) -> tuple[tuple[Attribute, ...], np.ndarray]:
    """The attributes of a table, and its matrix.

    >>> attributes, matrix = learn(pd.DataFrame({"sky": ["sun", "rain"], "heat": [25, None]}))
    >>> attributes[0].values, attributes[1].numeric, matrix.tolist()
    (('rain', 'sun'), True, [[1.0, 0.0], [25.0, nan]])
    """
    if isinstance(X, Encoded):
        return (learnt := X.learnt()), X.coded_as(learnt)
    table = records.table(X)
    names = records.names_of(table)
    if _all_numbers(table):
        attributes, matrix = list(_numeric(tuple(names))), np.asarray(table, dtype=float).T
    else:
        attributes, matrix = [], np.empty(table.shape[::-1])
        for row, name, column in zip(matrix, names, _columns(table), strict=True):
            attribute, row[:] = _learnt(name, column)
            attributes.append(attribute)
    for j in np.isnan(matrix[:, 0]).nonzero()[0]:
        if attributes[j].numeric and np.isnan(matrix[j]).all():
            attributes[j] = Attribute(names[j], unit="empty")
    return tuple(attributes), _finite(matrix, names)


def _learnt(name: Hashable, column: Column) -> tuple[Attribute, np.ndarray]:
    if (measured := _numbers(column)) is not None:
        return Attribute(name, unit=measured[1]), measured[0]
    values, codes = inputs.factorize(column)
    if not isinstance(column, pd.Categorical) and not isinstance(values[0], str):
        known = [None if v in spelling.GAPS else v for v in values]  # "?" among numbers
        if (measured := _numbers(np.fromiter(known, object))) is not None:
            return Attribute(name, unit=measured[1]), np.append(measured[0], np.nan).take(codes)
    ordered = isinstance(column, pd.Categorical) and bool(column.ordered)
    return Attribute(name, tuple(values.tolist()), ordered), np.where(codes < 0, np.nan, codes)


@lru_cache(maxsize=1)  # resampling fits the same columns again and again
def _numeric(names: tuple[Hashable, ...]) -> tuple[Attribute, ...]:
    return tuple(map(Attribute, names))


def encode(X: Any, attributes: Sequence[Attribute]) -> np.ndarray:
    """The matrix of new records, or of a single one. Named columns match by name."""
    if isinstance(X, Encoded):
        return X.coded_as(attributes)
    return _matrix(*records.shaped(X, [a.name for a in attributes]), attributes)


def record(row: Any, attributes: Sequence[Attribute]) -> tuple[dict[Hashable, Any], np.ndarray]:
    """One record in any form: its values as they were given, by name, and its matrix.

    >>> record(["fog"], [Attribute("sky", ("rain", "sun"))])
    ({'sky': 'fog'}, array([[-1.]]))
    """
    names = [attribute.name for attribute in attributes]
    listed = row.tolist() if isinstance(row, np.ndarray) and row.ndim == 1 else row
    shaped = records.shaped(listed, names) if pd.api.types.is_list_like(row) else None
    if shaped is None or len(shaped[0]) != 1:
        raise records.not_one_record(names)
    values = np.asarray(shaped[0].astype(object))[0]
    return dict(zip(names, values, strict=True)), _matrix(*shaped, attributes)


def _matrix(table: records.Rows, typed: bool, attributes: Sequence[Attribute]) -> np.ndarray:
    if all(attribute.values is None for attribute in attributes) and _all_numbers(table):
        matrix = np.asarray(table, dtype=float).T
    else:
        matrix = np.empty(table.shape[::-1])
        for row, attribute, column in zip(matrix, attributes, _columns(table), strict=True):
            row[:] = _encoded(column, attribute)
        if typed:
            _check_typed(np.asarray(table)[0], matrix[:, 0], attributes)
    return _finite(matrix, [attribute.name for attribute in attributes])


def _check_typed(given: np.ndarray, codes: np.ndarray, attributes: Sequence[Attribute]) -> None:
    """Refuse values that look like slips. Any other is a new value, which is no error."""
    misplaced = []
    for value, code, (name, values, *_) in zip(given, codes, attributes, strict=True):
        if not values or np.isnan(code) or value in values:
            continue
        meanings = set(map(spelling.meaning, values))
        words = all(isinstance(meaning, str) for meaning in meanings)
        if code == UNSEEN and (meanings == {0, 1} or (words and not isinstance(value, str))):
            inputs.one_of(str(name), value, values)
        in_words = code == UNSEEN or isinstance(spelling.meaning(value), str)
        if in_words and (meant := spelling.intended(value, values)) is not None:
            message = tr(
                "Training never met {value} for {name}. Did you mean {meant}? If it is a new "
                "value, pass the record as a table: pd.DataFrame([record])."
            )
            raise ValueError(
                message.format(value=inputs.listing([value]), name=repr(name), meant=repr(meant))
            )
        if code == UNSEEN and any(value in (other.values or ()) for other in attributes):
            misplaced.append(value)
    if len(misplaced) > 1:
        message = tr("{values} are values of other attributes. The order is {names}.")
        names = inputs.listing(attribute.name for attribute in attributes)
        raise ValueError(message.format(values=inputs.listing(misplaced), names=names))


def _encoded(column: Column, attribute: Attribute) -> np.ndarray:
    if attribute.unit == "empty":
        return np.full(len(column), np.nan)
    if attribute.values is None:
        measured = _numbers(np.asarray(column))
        if measured is not None and measured[1] in ("", attribute.unit):
            return measured[0]
        found, codes = inputs.factorize(column)
        return np.array([*(_number(v, attribute) for v in found.tolist()), np.nan]).take(codes)
    place: dict[Hashable, float] = {value: code for code, value in enumerate(attribute.values)}
    if isinstance(column, np.ndarray) and len(column) < _FEW:
        with suppress(KeyError):
            return np.fromiter(map(place.__getitem__, column.tolist()), float, len(column))
    found, codes = inputs.factorize(column)
    if strangers := [value for value in found.tolist() if value not in place]:
        meanings = list(map(spelling.meaning, attribute.values))
        times = Counter(meanings)
        same = dict.fromkeys(spelling.GAPS, np.nan) | {
            m: c for c, m in enumerate(meanings) if times[m] < 2
        }
        place |= {value: same.get(spelling.meaning(value), UNSEEN) for value in strangers}
    return np.array([*map(place.__getitem__, found.tolist()), np.nan]).take(codes)


def _number(value: Hashable, attribute: Attribute) -> float:
    """A number or a date that is stored as text, or a truth value."""
    meaning = spelling.meaning(value)
    if meaning in spelling.GAPS:
        return np.nan
    if attribute.unit == "date":
        try:
            return float(_days(pd.to_datetime([value], format="ISO8601"))[0])
        except ValueError:
            message = tr("Column {name} holds dates. Write {value} as year-month-day.")
            given = inputs.listing([value])
            raise ValueError(message.format(name=repr(attribute.name), value=given)) from None
    if isinstance(meaning, Decimal):
        return float(meaning)
    raise ValueError(
        tr(
            "Column {name} held numbers in training, but now holds {value}. "
            "Give it numbers, and None where the value is missing.",
            name=inputs.listing([attribute.name]),
            value=inputs.listing([value]),
        )
    )


def _all_numbers(table: records.Rows) -> bool:
    kinds = [table.dtype] if isinstance(table, np.ndarray) else table.dtypes.tolist()
    return all(isinstance(kind, np.dtype) and kind.kind in "iuf" for kind in kinds)


def _columns(table: records.Rows) -> list[Column]:
    if isinstance(table, np.ndarray):
        return list(table.T)
    arrays = [column.array for _, column in table.items()]
    return [a if isinstance(a, pd.Categorical) else np.asarray(a) for a in arrays]


def _numbers(column: Column) -> tuple[np.ndarray, str] | None:
    """The column as floats, and their unit; None if it is nominal."""
    if isinstance(column, pd.Categorical) or isinstance(column[0], str):
        return None
    if column.dtype.kind in "iuf":
        return column, ""
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind == "complex":
        raise ValueError(tr("Complex data not supported: X must hold real numbers or text."))
    if kind in _DATES:
        return _days(column), "date"
    if kind.startswith("timedelta"):
        return np.asarray(pd.to_timedelta(column) / pd.Timedelta(days=1)), "duration"
    if kind in _NUMBERS or pd.isna(column).all():
        return np.where(pd.isna(column), np.nan, column).astype(float), ""
    return None


def _days(dates: Any) -> np.ndarray:
    since = pd.to_datetime(dates, utc=True) - pd.Timestamp(0, tz="UTC")
    return np.asarray(since / pd.Timedelta(days=1))


def _finite(matrix: np.ndarray, names: list[Hashable]) -> np.ndarray:
    if np.isinf(matrix).any():
        column, row = np.argwhere(np.isinf(matrix))[0]
        raise ValueError(
            tr(
                "Column {name} holds inf at row {row} (counting from 0). "
                "Replace it with a number, or with NaN if it is missing.",
                name=inputs.listing([names[column]]),
                row=row,
            )
        )
    return matrix
