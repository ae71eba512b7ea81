"""Checks that a table and its labels describe the same rows, and that the target is apart."""

from collections.abc import Hashable, Sized
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from course_lib.inputs import listing, vector
from course_lib.language import tr

_NO_ACCIDENT = 10  # from this many rows on, a column does not equal the target by chance


def same_length(**columns: Sized) -> None:
    """Check that the named arguments describe the same number of rows."""
    (first, column), *others = columns.items()
    for second, other in others:
        if len(other) != len(column):
            raise ValueError(
                tr(
                    "{first} has {n} rows and {second} has {m} rows. They must describe the same "
                    "rows.",
                    first=first,
                    n=len(column),
                    second=second,
                    m=len(other),
                )
            )


def same_order(**columns: Any) -> None:
    """Check that the pandas arguments do not list their rows in different orders."""
    indexes = [(n, c.index) for n, c in columns.items() if isinstance(c, pd.Series | pd.DataFrame)]
    for (first, one), (second, other) in combinations(indexes, 2):
        if len(one) != len(other) or one.equals(other):
            continue
        if set(one) == set(other):
            raise ValueError(
                tr(
                    "{first} and {second} have the same index in different orders, so their rows "
                    "would be paired wrongly. Pass {second}.loc[{first}.index], or "
                    "{second}.to_numpy() to pair them by position.",
                    first=first,
                    second=second,
                )
            )
        renumbered = any(
            i.equals(pd.RangeIndex(k, k + len(i))) for i in (one, other) for k in (0, 1)
        )
        if not renumbered and not set(one).isdisjoint(other):
            message = tr(
                "{first} and {second} hold different rows of a table, as their indexes show. Take "
                "the same rows for both, or pass {second}.to_numpy() to pair them by position."
            )
            raise ValueError(message.format(first=first, second=second))


def target_apart(X: Any, y: Any) -> None:
    """Check that the target was taken out of the table that should predict it."""
    if (name := _copy_of_target(X, y)) is not None:
        raise ValueError(
            tr(
                "X still holds the target {name}, so the model would only copy it. Drop that "
                "column. If it is an attribute, pass X as a DataFrame, and give y a name of its "
                "own: pd.Series(y, name='label').",
                name=listing([name]),
            )
        )


def _copy_of_target(X: Any, y: Any) -> Hashable | None:
    """The column that has the target's name and gives it away, or else has its very values."""
    framed = isinstance(X, pd.DataFrame)
    if framed and isinstance(y, pd.Series) and isinstance(y.name, str):
        if y.name not in X.columns or len(X) != len(y):
            return None
        column = X[[y.name]].iloc[:, 0].tolist()
        return y.name if len(set(zip(column, y, strict=True))) == len(set(column)) else None
    column = np.asarray(vector(y, "y"))
    X = np.array(X, dtype=object) if isinstance(X, list) else X
    if not (framed or isinstance(X, np.ndarray)) or X.ndim != 2 or len(X) != len(column):
        return None
    if len(column) < 2 or X.shape[1] < 2:
        return None
    top = X[:_NO_ACCIDENT].to_numpy(dtype=object) if framed else X[:_NO_ACCIDENT]
    suspects = _equal(top, column[:_NO_ACCIDENT, None]).nonzero()[0]
    words, last = isinstance(column[0], str), suspects[suspects == X.shape[1] - 1]
    if len(column) < _NO_ACCIDENT:
        suspects = last if words else last[:0]
    elif not (words or framed):  # a truth table, or a one-hot code, may well hold the answer
        suspects = last if len(last) and not np.isin(X, (0, 1)).all() else last[:0]
    for j in suspects:
        copied = _equal(np.asarray(X.iloc[:, j] if framed else X[:, j]), column)
        if copied and len(pd.unique(column)) > 1:
            return X.columns[j] if framed else int(j)
    return None


def _equal(a: np.ndarray, b: np.ndarray) -> Any:
    """Whether each column is the same in both. pandas' own NA would refuse to be compared."""
    a, b = (np.where(pd.isna(x), np.nan, x) if x.dtype == object else x for x in (a, b))
    return (a == b).all(axis=0)
