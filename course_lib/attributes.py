"""Any table as one matrix of floats, with a row for each attribute and a column for each record.

A nominal value is stored as its position among the attribute's values, and a missing value as NaN.
"""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd

from course_lib import inputs

UNSEEN = -1  # the code of a nominal value that training never met
_NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal"}  # as pandas infers them
_DATES = {"datetime", "datetime64", "date"}

Column: TypeAlias = np.ndarray | pd.Categorical


class Attribute(NamedTuple):
    """A column: numeric when it has no list of values, ordinal when they are ordered."""

    name: Hashable
    values: tuple[Hashable, ...] | None = None
    ordered: bool = False

    @property
    def numeric(self) -> bool:
        return self.values is None


def learn(X: Any) -> tuple[tuple[Attribute, ...], np.ndarray]:
    """The attributes of a table, and its matrix.

    >>> attributes, matrix = learn(pd.DataFrame({"sky": ["sun", "rain"], "heat": [25, None]}))
    >>> attributes[0].values, attributes[1].numeric, matrix.tolist()
    (('rain', 'sun'), True, [[1.0, 0.0], [25.0, nan]])
    """
    table = _table(X)
    names = _names(table)
    if _all_numbers(table):
        return _numeric(tuple(names)), _finite(np.asarray(table, dtype=float).T, names)
    attributes, matrix = [], np.empty(table.shape[::-1])
    for row, name, column in zip(matrix, names, _columns(table), strict=True):
        if (numbers := _numbers(column)) is not None:
            attributes.append(Attribute(name))
            row[:] = numbers
        else:
            values, codes = inputs.factorize(column)
            ordered = isinstance(column, pd.Categorical) and bool(column.ordered)
            attributes.append(Attribute(name, tuple(values.tolist()), ordered))
            row[:] = codes
            row[codes < 0] = np.nan
    return tuple(attributes), _finite(matrix, names)


def encode(X: Any, attributes: Sequence[Attribute]) -> np.ndarray:
    """The matrix of new records, or of one given as a dict. Named columns match by name."""
    names = [attribute.name for attribute in attributes]
    table = _matching(X, names)
    if all(attribute.numeric for attribute in attributes) and _all_numbers(table):
        return _finite(np.asarray(table, dtype=float).T, names)
    matrix = np.empty(table.shape[::-1])
    for row, attribute, column in zip(matrix, attributes, _columns(table), strict=True):
        row[:] = _encoded(column, attribute)
    return _finite(matrix, names)


def _encoded(column: Column, attribute: Attribute) -> np.ndarray:
    if attribute.values is not None:
        place = {value: code for code, value in enumerate(attribute.values)}
        if isinstance(column, np.ndarray) and column.dtype == object and len(column) < 500:
            with suppress(KeyError):  # quicker for a few values, if all are spelt as in training
                return np.fromiter(map(place.__getitem__, column.tolist()), np.intp, len(column))
        found, codes = inputs.factorize(column)
        if not place.keys() >= set(found.tolist()):  # the same value may be typed True or "true"
            place = {_spelling(value): code for value, code in place.items()} | place
            found = np.array([v if v in place else _spelling(v) for v in found.tolist()], object)
        return np.array([*(place.get(v, UNSEEN) for v in found.tolist()), np.nan]).take(codes)
    numbers = _numbers(np.asarray(column))
    if numbers is None:
        odd = next(value for value in column if not pd.isna(value))
        odd = next((value for value in column if isinstance(value, str)), odd)
        raise ValueError(
            f"Column {attribute.name!r} held numbers in training, but now holds {odd!r}. "
            "Give it numbers, and None where the value is missing."
        )
    return numbers


def _spelling(value: Hashable) -> str:
    text = str(value)
    return text.lower() if text.lower() in ("true", "false") else text


def _table(X: Any) -> pd.DataFrame | np.ndarray:
    if isinstance(X, pd.Series):
        X = X.to_frame()
    elif hasattr(X, "toarray"):
        raise ValueError("X is sparse. Pass X.toarray(); nominal columns need no one-hot encoding.")
    elif isinstance(X, Mapping) or (isinstance(X, list) and X and isinstance(X[0], Mapping)):
        X = pd.DataFrame(X)
    elif not isinstance(X, pd.DataFrame):
        X = np.asarray(X, dtype=None if hasattr(X, "__array__") else object)
    if X.ndim != 2 or 0 in X.shape:
        raise ValueError(
            f"X must be a table with at least one row and one column, but its shape is "
            f"{X.shape}. Reshape your data into rows of equal length, or pass a DataFrame."
        )
    return X


def _names(table: pd.DataFrame | np.ndarray) -> list[Hashable]:
    if isinstance(table, np.ndarray):
        return list(_positional(table.shape[1]))
    if not table.columns.is_unique:
        twice = inputs.listing(table.columns[table.columns.duplicated()])
        raise ValueError(f"X has more than one column called {twice}. Rename or drop one.")
    return table.columns.tolist()


@lru_cache(maxsize=1)  # resampling fits the same columns again and again
def _numeric(names: tuple[Hashable, ...]) -> tuple[Attribute, ...]:
    return tuple(map(Attribute, names))


@lru_cache(maxsize=1)
def _positional(width: int) -> tuple[str, ...]:
    return tuple(f"x{j}" for j in range(width))


def _matching(X: Any, names: list[Hashable]) -> pd.DataFrame | np.ndarray:
    """The table with the training columns, in their order."""
    one_record = isinstance(X, Mapping) and not any(map(pd.api.types.is_list_like, X.values()))
    if one_record or (isinstance(X, pd.Series) and X.name not in names and names[0] in X.index):
        X = [dict(X)]
    table = _table(X)
    if isinstance(table, pd.DataFrame) and (found := _names(table)) != names:
        absent = [name for name in names if name not in found]
        if not absent:
            return table[names]
        if tuple(names) != _positional(len(names)):
            raise ValueError(
                f"X lacks the column {inputs.listing(absent)}; it has {inputs.listing(found)}. "
                "Add it, with None if its value is unknown."
            )
    if table.shape[1] != len(names):
        raise ValueError(
            f"X has {table.shape[1]} features, but the model is expecting {len(names)} features "
            f"as input: {inputs.listing(names)}."
        )
    return table


def _all_numbers(table: pd.DataFrame | np.ndarray) -> bool:
    kinds = [table.dtype] if isinstance(table, np.ndarray) else table.dtypes.tolist()
    return all(isinstance(kind, np.dtype) and kind.kind in "iuf" for kind in kinds)


def _columns(table: pd.DataFrame | np.ndarray) -> list[Column]:
    if isinstance(table, np.ndarray):
        return list(table.T)
    arrays = [column.array for _, column in table.items()]
    return [a if isinstance(a, pd.Categorical) else np.asarray(a) for a in arrays]


def _numbers(column: Column) -> np.ndarray | None:
    """The column as floats, dates and durations in days; None if it is nominal."""
    if isinstance(column, pd.Categorical) or isinstance(column[0], str):
        return None
    if column.dtype.kind in "iuf":
        return column
    kind = pd.api.types.infer_dtype(column, skipna=True)
    if kind == "complex":
        raise ValueError("Complex data not supported: X must hold real numbers or text.")
    if kind in _DATES:
        column, kind = pd.to_datetime(column, utc=True) - pd.Timestamp(0, tz="UTC"), "timedelta"
    if kind.startswith("timedelta"):
        return np.asarray(pd.to_timedelta(column) / pd.Timedelta(days=1))
    if kind in _NUMBERS or pd.isna(column).all():
        return np.where(pd.isna(column), np.nan, column).astype(float)
    return None


def _finite(matrix: np.ndarray, names: list[Hashable]) -> np.ndarray:
    if np.isinf(matrix).any():
        column, row = np.argwhere(np.isinf(matrix))[0]
        raise ValueError(
            f"Column {names[column]!r} holds inf at row {row} (counting from 0). "
            "Replace it with a number, or with NaN if it is missing."
        )
    return matrix
