"""Checks on labels and options. Each failure is a ValueError that says what to do."""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping, Sized
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

MAX_CLASSES = 1000


class Labels(NamedTuple):
    """The distinct values in declared order, and each row's position among them (-1: missing)."""

    classes: np.ndarray
    codes: np.ndarray


def vector(values: Any, name: str) -> np.ndarray | pd.Categorical:
    """One value for each row, from a list, array, Series or table of one column."""
    if values is None:
        raise ValueError(f"{name} is missing. Pass it too, as a column such as table['class'].")
    if isinstance(values, pd.DataFrame) and values.shape[1] == 1:
        values = values.iloc[:, 0]
    if isinstance(values, pd.Series | pd.Index):
        values = values.array
    if isinstance(values, pd.Categorical):
        return values
    if isinstance(values, Iterable) and not hasattr(values, "__array__"):
        unordered = isinstance(values, str | Mapping | set | frozenset)
        values = values if unordered else np.array(list(values), dtype=object)
    array = np.asarray(values)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        found = f"a table of shape {array.shape}" if array.ndim else f"{values!r:.40}"
        raise ValueError(
            f"{name} must be one column, with a value for each row, but it is {found}. "
            "Check the order of the arguments, and pass a column such as table['class']."
        )
    return array


def factorize(values: np.ndarray | pd.Categorical) -> Labels:
    """Number the values in declared order: a categorical's categories, otherwise sorted."""
    if isinstance(values, pd.Categorical):
        return Labels(np.asarray(values.categories), values.codes.astype(np.intp))
    if values.dtype.kind in "biu" and len(values) and values.min() >= 0 and values.max() < 1000:
        whole = values.astype(np.intp, copy=False)
        seen = np.bincount(whole) > 0
        return Labels(seen.nonzero()[0].astype(values.dtype), (seen.cumsum() - 1).take(whole))
    if values.dtype.kind == "U":  # pandas would first make a Python string of every value
        found = np.unique(values[:1000])
        codes = found.searchsorted(values)
        if (found.take(codes, mode="clip") == values).all():
            return Labels(found.astype(object), codes)
    codes, found = pd.factorize(values)
    order = sorted_order(found)
    place = np.full(len(found) + 1, -1)  # the extra last entry answers the code -1
    place[order] = np.arange(len(found))
    found = found[order]
    if found.dtype == object and all(isinstance(value, Real | np.bool_) for value in found):
        found = np.array(found.tolist())
    return Labels(found, place.take(codes))


def sorted_order(values: Collection[Any]) -> list[int]:
    """The positions that sort the values, numbers before text."""
    keys = [(False, v) if isinstance(v, Real | np.bool_) else (True, str(v)) for v in values]
    return sorted(range(len(keys)), key=keys.__getitem__)


def labels(values: Any, name: str, *, allow_missing: bool = False) -> Labels:
    """Class labels, checked and numbered.

    >>> labels(["no", "yes", "no"], "y")
    Labels(classes=array(['no', 'yes'], dtype=object), codes=array([0, 1, 0]))
    """
    classes, codes = factorize(vector(values, name))
    if not len(codes):
        raise ValueError(f"{name} is empty. It needs a label for each row.")
    if codes.min() < 0 and not (allow_missing and codes.max() >= 0):
        raise ValueError(
            f"{name} has no label at row {codes.argmin()} (counting from 0). "
            "Drop the rows without a label, for example with table.dropna(subset=['class'])."
        )
    continuous = classes.dtype.kind == "f" and not all(map(float.is_integer, map(float, classes)))
    if continuous or len(classes) > MAX_CLASSES:
        raise ValueError(
            f"{name} looks like continuous values or identifiers ({listing(classes, 3)}), not "
            f"class labels. Check the order of the arguments. It must hold at most {MAX_CLASSES} "
            "classes, as text or whole numbers; pandas.cut turns numbers into classes."
        )
    return Labels(classes, codes)


def positive_class(classes: Collection[Hashable], positive: Hashable | None) -> Hashable | None:
    """The positive class: the one given, or the obvious one, or None when none is obvious."""
    if positive is not None:
        return one_of("positive", positive, classes) if len(classes) > 1 else positive
    if all(isinstance(label, bool | np.bool_) for label in classes):
        return True
    conventions: list[tuple[Hashable, Hashable]] = [(1, 0), (1, -1), ("+", "-"), ("1", "0")]
    return next((pair[0] for pair in conventions if set(classes) <= set(pair)), None)


def need_positive(classes: Collection[Hashable]) -> ValueError:
    """The error for a figure that depends on which class is positive."""
    return ValueError(
        f"Say which class is positive, with positive=... The labels are {listing(classes)}."
    )


def same_length(**columns: Sized) -> None:
    """Check that the named arguments describe the same number of rows."""
    lengths = {name: len(column) for name, column in columns.items()}
    if len(set(lengths.values())) > 1:
        found = " and ".join(f"{name} has {n} rows" for name, n in lengths.items())
        raise ValueError(f"{found}. They must describe the same rows.")


def target_apart(X: Any, y: Any) -> None:
    """Check that the target was taken out of the table that should predict it."""
    named = isinstance(X, pd.DataFrame) and isinstance(y, pd.Series) and y.name in X.columns
    if named and X[y.name].equals(y):
        raise ValueError(
            f"X still holds the target {y.name!r}, so the model would only copy it. "
            f"Pass table.drop(columns={y.name!r})."
        )


def one_of(name: str, value: Any, options: Collection[Any]) -> Any:
    """The value, if it is among the options; otherwise an error that suggests the nearest."""
    if not isinstance(value, Hashable):
        raise ValueError(f"{name} must be one of {listing(options)}, not {sort_of(value)}.")
    if value in list(options):
        return value
    spelt = {str(option).lower(): option for option in options}
    near = get_close_matches(str(value).lower(), spelt, n=1)
    guess = f" Did you mean {listing([spelt[near[0]]])}?" if near else ""
    raise ValueError(f"{name} cannot be {value!r}.{guess} The choices are {listing(options, 20)}.")


def number(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    """The value, if it is a finite number from `low` to `high`, both included."""
    if isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high:
        return float(value)
    raise ValueError(f"{name} must be a number {_between(low, high)}, not {value!r:.40}.")


def whole(name: str, value: Any, low: int = 0, high: float = math.inf) -> int:
    """The value, if it is a whole number from `low` to `high`, both included."""
    if isinstance(value, Integral) and low <= int(value) <= high:
        return int(value)
    raise ValueError(f"{name} must be a whole number {_between(low, high)}, not {value!r:.40}.")


def result(taker: str, value: Any, kind: type) -> None:
    """Check that a plot or an explorer was given the right sort of result."""
    if not isinstance(value, kind):
        subject = kind.__module__.split(".")[1]
        raise ValueError(
            f"{taker} needs {sort_of(kind)} from course_lib.{subject}, not {sort_of(value)}. "
            "Compute that first, and pass it whole."
        )


def _between(low: float, high: float) -> str:
    return f"of at least {low}" if high == math.inf else f"from {low} to {high}"


def sort_of(value: Any) -> str:
    """The type of a value, or a type itself, for an error message.

    >>> sort_of(3), sort_of(float)
    ('an int', 'a float')
    """
    name = (value if isinstance(value, type) else type(value)).__name__
    return f"{'an' if name[0] in 'aeiouAEIOU' else 'a'} {name}"


def listing(values: Iterable[Any], limit: int = 10) -> str:
    """The first values as a student would type them, for an error message."""
    plain = [value.item() if isinstance(value, np.generic) else value for value in values]
    return ", ".join(map(repr, plain[:limit])) + (", ..." if len(plain) > limit else "")
