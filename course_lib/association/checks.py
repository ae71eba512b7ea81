"""Checks on baskets, itemsets and thresholds."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from course_lib import inputs

# A threshold is lowered by this share, so that 3 baskets in 10 meet 0.1 * 3 = 0.30000000000000004.
ROUNDING = 1e-12

_NOT_ITEMS = (str, bytes, Mapping, pd.DataFrame)  # looping over these gives letters or names


def baskets(given: Any, name: str = "baskets") -> list[Collection[Hashable]]:
    """A list of collections of items. Whatever could be misread as one is refused."""
    if isinstance(given, pd.DataFrame):
        raise ValueError(
            f"{name} is a table, which can be read in several ways. Turn it into baskets first: "
            "read_baskets(table) makes an item of each attribute=value pair."
        )
    if isinstance(given, (*_NOT_ITEMS, PathLike)) or not isinstance(given, Iterable):
        raise ValueError(
            f"{name} must be a list of sets, such as [{{'bread', 'milk'}}, {{'milk'}}], not "
            f"{given!r:.40}. Read a file with read_baskets; of a dict, pass keys() or values()."
        )
    rows = list(given)
    if not rows:
        raise ValueError(f"{name} is empty. It needs at least one set of items.")
    wrong = {kind for kind in set(map(type, rows)) if not _holds_items(kind)}
    if wrong:
        row = next(i for i, basket in enumerate(rows) if type(basket) in wrong)
        raise _not_a_set(f"{name}[{row}]", rows[row])
    return rows


def items(met: Iterable[Hashable], rows: list[Collection[Hashable]]) -> tuple[Any, ...]:
    """The items met in some baskets, in order, without the padding: None, NaN, empty text."""
    found = np.fromiter(met, object)
    names = [name for name in found[pd.notna(found)] if name != ""]
    if 0 < len(names) <= 2 and set(names) <= {0, 1}:
        ticks = isinstance(names[0], bool | np.bool_)
        if ticks or min(map(len, rows)) > 2:
            raise ValueError(
                "baskets looks like a one-hot table, so its only items would be 0 and 1. Give each "
                "basket as the set of its items, or read the table with read_baskets."
            )
    return in_order(names)


def itemset(given: Any, name: str) -> frozenset:
    """One set of items. Text is never split into letters."""
    if not _holds_items(type(given)) or not all(isinstance(item, Hashable) for item in given):
        raise _not_a_set(name, given)
    return frozenset(given)


def in_order(items: Iterable[Hashable]) -> tuple[Any, ...]:
    """Items in the order that the join and the hash tree rely on: numbers, then text."""
    members = list(items)
    if set(map(type, members)) in ({str}, {int}):
        return tuple(sorted(members))
    return tuple(members[i] for i in inputs.sorted_order(members))


def _holds_items(kind: type) -> bool:
    return issubclass(kind, Collection) and not issubclass(kind, _NOT_ITEMS)


def _not_a_set(name: str, given: Any) -> ValueError:
    return ValueError(
        f"{name} must be a set or list of items, not {given!r:.40}. "
        "Write {'bread', 'milk'}, or {'bread'} for one item, or set('AB') for one item a letter."
    )
