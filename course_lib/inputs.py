"""Checks on labels and options. Each failure is a ValueError that says what to do.

A `name` is that of an argument, as it is typed in Python, so that each sentence can be translated.
"""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib import spelling
from course_lib.language import tr

MAX_CLASSES = 1000


class Labels(NamedTuple):
    """The distinct values in declared order, and each row's position among them (-1: missing)."""

    classes: np.ndarray
    codes: np.ndarray


def vector(values: Any, name: str) -> np.ndarray | pd.Categorical:
    """One value for each row, from a list, array, Series or table of one column."""
    if values is None:
        raise ValueError(
            tr("{name} is missing. Pass it too, as a column such as table['class'].", name=name)
        )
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
        raise ValueError(
            tr(
                "{name} must be one column, with a value for each row, but it is of type {type} "
                "and of shape {shape}. Check the order of the arguments, and pass a column such "
                "as table['class'].",
                name=name,
                type=type_name(values),
                shape=array.shape,
            )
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
    if found.dtype == object and len({isinstance(value, str) for value in found}) > 1:
        texts = {spelling.meaning(value): value for value in found if isinstance(value, str)}
        same = [v if isinstance(v, str) else texts.get(spelling.meaning(v), v) for v in found]
        merged, found = pd.factorize(np.fromiter(same, object))  # 2 and "2" are one value
        codes = np.append(merged, -1).take(codes)
    order = sorted_order(found)
    place = np.full(len(found) + 1, -1)  # the extra last entry answers the code -1
    place[order] = np.arange(len(found))
    found = found[order]
    if found.dtype == object and all(map(_is_number, found)):
        found = np.array(found.tolist())
    return Labels(found, place.take(codes))


def sorted_order(values: Collection[Any]) -> list[int]:
    """The positions that sort the values, numbers before text."""
    keys = [(False, v) if _is_number(v) else (True, str(v)) for v in values]
    return sorted(range(len(keys)), key=keys.__getitem__)


def _is_number(value: Any) -> bool:
    return not isinstance(value, str) and isinstance(value, Real | np.bool_)


def labels(values: Any, name: str, *, allow_missing: bool = False) -> Labels:
    """Class labels, checked and numbered.

    >>> labels(["no", "yes", "no"], "y")
    Labels(classes=array(['no', 'yes'], dtype=object), codes=array([0, 1, 0]))
    """
    column = vector(values, name)
    classes, codes = factorize(column)
    if column.dtype.kind in "OU" and not set(spelling.GAPS).isdisjoint(classes.tolist()):
        gaps = pd.Series(column).isin(spelling.GAPS)
        classes, codes = factorize(vector(pd.Series(column).mask(gaps), name))
    if not len(codes):
        raise ValueError(tr("{name} is empty. It needs a label for each row.", name=name))
    if codes.min() < 0 and not (allow_missing and codes.max() >= 0):
        raise ValueError(
            tr(
                "{name} has no label at row {row} (counting from 0). Drop the rows without a "
                "label, for example with table.dropna(subset=['class']).",
                name=name,
                row=codes.argmin(),
            )
        )
    continuous = classes.dtype.kind == "f" and not all(map(float.is_integer, map(float, classes)))
    if continuous or len(classes) > MAX_CLASSES:
        raise ValueError(
            tr(
                "{name} looks like continuous values or identifiers ({values}), not class labels. "
                "Check the order of the arguments. It must hold at most {most} classes, as text or "
                "whole numbers; pandas.cut turns numbers into classes.",
                name=name,
                values=listing(classes, 3),
                most=MAX_CLASSES,
            )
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
        tr(
            "Say which class is positive, with positive=... The labels are {labels}.",
            labels=listing(classes),
        )
    )


def one_of(name: str, value: Any, options: Collection[Any]) -> Any:
    """The value, if it is among the options; otherwise an error that suggests the nearest."""
    if not isinstance(value, Hashable):
        message = tr("{name} must be one of {options}, not a value of type {type}.")
        raise ValueError(message.format(name=name, options=listing(options), type=type_name(value)))
    if value in list(options):
        return value
    spelt = {str(option).lower(): option for option in options}
    near = [spelt[text] for text in get_close_matches(str(value).lower(), spelt, n=1)]
    if near:
        message = tr("{name} cannot be {value}. Did you mean {near}? The choices are {options}.")
    else:
        message = tr("{name} cannot be {value}. The choices are {options}.")
    raise ValueError(
        message.format(
            name=name, value=listing([value]), near=listing(near), options=listing(options, 20)
        )
    )


def number(name: str, value: Any, low: float = 0, high: float = math.inf) -> float:
    """The value, if it is a finite number from `low` to `high`, both included."""
    if isinstance(value, Real) and math.isfinite(value) and low <= float(value) <= high:
        return float(value)
    if high < math.inf:
        message = tr("{name} must be a number from {low} to {high}, not {value}.")
    elif low > -math.inf:
        message = tr("{name} must be a number of at least {low}, not {value}.")
    else:
        message = tr("{name} must be a number, not {value}.")
    raise ValueError(message.format(name=name, low=low, high=high, value=listing([value])[:40]))


def whole(name: str, value: Any, low: int = 0, high: float = math.inf) -> int:
    """The value, if it is a whole number from `low` to `high`, both included."""
    if isinstance(value, Integral) and low <= int(value) <= high:
        return int(value)
    if high < math.inf:
        message = tr("{name} must be a whole number from {low} to {high}, not {value}.")
    else:
        message = tr("{name} must be a whole number of at least {low}, not {value}.")
    raise ValueError(message.format(name=name, low=low, high=high, value=listing([value])[:40]))


def result(taker: str, value: Any, kind: type) -> None:
    """Check that a plot or an explorer was given the right sort of result."""
    if not isinstance(value, kind):
        raise ValueError(
            tr(
                "{taker} needs a {kind} from course_lib.{module}, not a value of type {type}. "
                "Compute that first, and pass it whole.",
                taker=taker,
                kind=kind.__name__,
                module=kind.__module__.split(".")[1],
                type=type_name(value),
            )
        )


def type_name(value: Any) -> str:
    """The name of a value's type, or of a type itself, for an error message."""
    return (value if isinstance(value, type) else type(value)).__name__


def listing(values: Iterable[Any], limit: int = 10) -> str:
    """The first values as a student would type them, for an error message."""
    plain = [value.item() if isinstance(value, np.generic) else value for value in values]
    return ", ".join(map(repr, plain[:limit])) + (", ..." if len(plain) > limit else "")
