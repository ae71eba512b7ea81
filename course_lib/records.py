"""Whatever is given as a table or as one record, put into rows and the model's own columns."""

from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from course_lib import inputs, spelling
from course_lib.language import tr, tr_n

Rows: TypeAlias = pd.DataFrame | np.ndarray


def table(X: Any) -> Rows:
    """A DataFrame if the columns have names, and otherwise an array of two dimensions."""
    if isinstance(X, pd.Series):
        X = X.to_frame()
    elif hasattr(type(X), "toarray"):
        message = tr("X is sparse. Pass X.toarray(); nominal columns need no one-hot encoding.")
        raise ValueError(message)
    elif isinstance(X, Mapping) or (isinstance(X, list) and X and isinstance(X[0], Mapping)):
        X = pd.DataFrame(X)
    elif not isinstance(X, pd.DataFrame):
        X = np.asarray(X, dtype=None if hasattr(X, "__array__") else object)
    if X.ndim != 2 or 0 in X.shape:
        raise ValueError(
            tr(
                "X must be a table with at least one row and one column, but its shape is "
                "{shape}. Reshape your data into rows of equal length, or pass a DataFrame.",
                shape=X.shape,
            )
        )
    return X


def names_of(rows: Rows) -> list[Hashable]:
    """The names of the columns: x0, x1, ... for an array."""
    if isinstance(rows, np.ndarray):
        return list(_positional(rows.shape[1]))
    if not rows.columns.is_unique:
        twice = inputs.listing(rows.columns[rows.columns.duplicated()])
        raise ValueError(
            tr("X has more than one column called {name}. Rename or drop one.", name=twice)
        )
    return rows.columns.tolist()


@lru_cache(maxsize=1)  # resampling asks again and again
def _positional(width: int) -> tuple[str, ...]:
    return tuple(f"x{j}" for j in range(width))


def _unnamed(names: list[Hashable]) -> bool:
    return tuple(names) == _positional(len(names))


def shaped(X: Any, names: list[Hashable]) -> tuple[Rows, bool]:
    """The rows, with the named columns in order; and whether they are one record typed by hand.

    A row taken from a table was not typed. Nor need a list of one row be, if the model was
    fitted on such lists: that is what a test fold of one record looks like.
    """
    alone = isinstance(X, list) and len(X) == 1 and _is_record(X[0], names)
    if _is_record(X, names):
        typed = not isinstance(X, pd.Series) or X.name is None
        rows: Rows = _record(X, names, typed)
    elif alone:
        typed = not _unnamed(names) and getattr(X[0], "name", None) is None
        rows = _record(X[0], names, typed)
    else:
        typed, rows = False, table(X)
    if isinstance(rows, pd.DataFrame) and (found := names_of(rows)) != names:
        if len(rows) == 1 or not isinstance(X, pd.DataFrame):
            _check_extras(found, names)
        rows = rows[_chosen(found, names)]
    if rows.shape[1] != len(names):
        raise ValueError(
            tr(
                "X has {found} features, but the model is expecting {wanted} features as input: "
                "{names}.",
                found=rows.shape[1],
                wanted=len(names),
                names=inputs.listing(names),
            )
        )
    return rows, typed


def _is_record(X: Any, names: list[Hashable]) -> bool:
    """A Series or a flat list could also be the only column of a table."""
    if isinstance(X, pd.Series):
        return len(names) > 1 or (X.name not in names and names[0] in X.index)
    if isinstance(X, Mapping) and not hasattr(X, "toarray"):
        return not any(map(pd.api.types.is_list_like, X.values()))
    return isinstance(X, list | tuple) and bool(X) and not any(map(pd.api.types.is_list_like, X))


def _record(row: Any, names: list[Hashable], typed: bool) -> np.ndarray:
    if isinstance(row, pd.Series) and row.index.equals(pd.RangeIndex(len(names))):
        row = row if set(names) == set(row.index) else row.tolist()
    if isinstance(row, Mapping | pd.Series):
        row = dict(row.items())
        if typed:
            _check_extras(list(row), names)
        row = [row[name] for name in _chosen(list(row), names)]
    if len(row) != len(names):
        raise not_one_record(names)
    return np.fromiter(row, object, len(row))[None]


def _check_extras(found: list[Hashable], names: list[Hashable]) -> None:
    """A record may hold more than the model uses, but not a slip for one of its attributes."""
    for extra in sorted(set(found) - set(names), key=str):
        if (meant := spelling.intended(extra, names)) is not None:
            message = tr("The model has no attribute {name}. Did you mean {meant}?")
            raise ValueError(message.format(name=repr(extra), meant=repr(meant)))


def _chosen(found: list[Hashable], names: list[Hashable]) -> list[Hashable]:
    """The columns to take: by name, or else all in order if the model was fitted without names."""
    present = set(found)
    absent = [name for name in names if name not in present]
    if absent and not (_unnamed(names) and len(absent) == len(names)):
        raise ValueError(
            tr_n(
                "X lacks the column {absent}; it has {found}. Add it, with None if its value is "
                "unknown.",
                "X lacks the columns {absent}; it has {found}. Add them, with None for a value "
                "that is unknown.",
                len(absent),
                absent=inputs.listing(absent),
                found=inputs.listing(found),
            )
        )
    return found if absent else names


def not_one_record(names: list[Hashable]) -> ValueError:
    return ValueError(
        tr(
            "The row must be one record, with a value for each of {names}. Pass a dict, a list, "
            "or one row such as X.iloc[0].",
            names=inputs.listing(names),
        )
    )
