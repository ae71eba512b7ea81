"""A Python value as the text that a student would have typed, which is all the checker reads."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from numbers import Rational, Real
from typing import Any

import numpy as np
import pandas as pd

from course_lib.language import tr
from course_lib.marking.blanks import Items, Number, Part
from course_lib.marking.reading import MAX_LENGTH, Unreadable


def as_typed(part: Part, raw: Any) -> str:
    """Raises `Unreadable` for a value of the wrong sort."""
    if raw is None or raw is ... or (isinstance(raw, tuple) and not raw):
        return ""
    if isinstance(part, Items) and _is_listed(raw):
        members = [f"{{{_joined(x)}}}" if _is_listed(x) else _single(x) for x in raw]
        return ", ".join(members) or "{}"
    if isinstance(part, Number) and isinstance(raw, tuple) and len(raw) == 2:
        raise Unreadable(
            tr(
                "Python reads a comma as a separator, so it made two numbers of this one. "
                'Use a point, as in 0.286, or put it in quotes, as in "0,286".'
            )
        )
    return _single(raw.item() if isinstance(raw, np.ndarray | pd.Series) and raw.size == 1 else raw)


def _is_listed(raw: Any) -> bool:
    listed = isinstance(raw, Collection) and pd.api.types.is_list_like(raw)
    return listed and not isinstance(raw, Mapping) and len(raw) < MAX_LENGTH // 10


def _joined(members: Collection[Any]) -> str:
    return ", ".join(map(_single, members))


def _single(raw: Any) -> str:
    if not isinstance(raw, str | Real | Decimal | np.generic):
        raise Unreadable(tr("I expected a single value here: a number, or text in quotes."))
    if isinstance(raw, Rational) and abs(int(raw.numerator)) + int(raw.denominator) > 1e300:
        raise Unreadable(tr("That is too long to be an answer."))
    return str(raw)
