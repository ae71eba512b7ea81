"""Checks on baskets, itemsets and thresholds."""

import math
from collections.abc import Collection, Hashable, Iterable, Mapping
from numbers import Real
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from course_lib import inputs
from course_lib.language import tr

Items = tuple[Any, ...]  # an itemset, in order
Counts = dict[Items, int]  # support counts

# A threshold is lowered by this share, so that 3 baskets in 10 meet 0.1 * 3 = 0.30000000000000004.
ROUNDING = 1e-12

_NOT_ITEMS = (str, bytes, Mapping, pd.DataFrame)  # looping over these gives letters or names


def baskets(given: Any, name: str = "baskets") -> list[Collection[Hashable]]:
    """A list of collections of items. Whatever could be misread as one is refused."""
    if isinstance(given, (*_NOT_ITEMS, PathLike)) or not isinstance(given, Iterable):
        message = tr(
            "{name} must be a list of sets, such as {example}. Turn a file, a text or a table into "
            "one with read_baskets; of a dict, pass keys() or values()."
        )
        raise ValueError(message.format(name=name, example="[{'A', 'B'}, {'B'}]"))
    rows = list(given)
    if not rows:
        raise ValueError(tr("{name} is empty. It needs at least one set of items.", name=name))
    if wrong := {kind for kind in set(map(type, rows)) if not _holds_items(kind)}:
        row = next(i for i, basket in enumerate(rows) if type(basket) in wrong)
        raise _not_a_set(f"{name}[{row}]", rows[row])
    return rows


def items(met: Iterable[Hashable], rows: list[Collection[Hashable]]) -> Items:
    """The items met in some baskets, in order. Empty text is padding, like None and NaN."""
    names = [name for name in met if name != ""]
    binary = 0 < len(names) <= 2 and set(names) <= {0, 1}
    if binary and (isinstance(names[0], bool | np.bool_) or min(map(len, rows)) > 2):
        message = tr(
            "baskets looks like a one-hot table, so its only items would be 0 and 1. Give each "
            "basket as the set of its items, or read the table with read_baskets."
        )
        raise ValueError(message)
    return in_order(names)


def itemset(given: Any, name: str) -> Items:
    """One set of items, in order. Text is never split into letters."""
    if not _holds_items(type(given)) or not all(isinstance(item, Hashable) for item in given):
        raise _not_a_set(name, given)
    return in_order(set(given))


def known(given: Any, name: str, sold: Collection[Hashable]) -> Items:
    """An itemset that is asked about. An item that no basket holds is taken for a typing slip."""
    wanted = itemset(given, name)
    for item in wanted:
        if item not in sold:
            inputs.one_of(name, item, in_order(sold))
    return wanted


def sides(antecedent: Any, consequent: Any) -> tuple[Items, Items]:
    """The two sides of a rule."""
    x, y = itemset(antecedent, "antecedent"), itemset(consequent, "consequent")
    if not x or not y or set(x) & set(y):
        raise ValueError(tr("The two sides of a rule each need an item, and cannot share one."))
    return x, y


def of_one_size(given: Any, name: str) -> list[Items]:
    """Different itemsets that all have the same number of items."""
    itemsets = list(dict.fromkeys(itemset(row, name) for row in baskets(given, name)))
    sizes = sorted(set(map(len, itemsets)))
    if len(sizes) > 1 or sizes == [0]:
        message = tr(
            "The itemsets must all have the same number of items, at least 1, but they have "
            "{sizes}. Give those of one size."
        )
        raise ValueError(message.format(sizes=inputs.listing(sizes)))
    return itemsets


def min_count(n: int, share: float | None, count: int | None) -> int:
    """The threshold as a number of baskets, from whichever of the two was given."""
    if (share is None) == (count is None):
        message = tr(
            "Give one threshold: min_support, a share of the baskets such as 0.3, or min_count, "
            "a number of baskets such as 3."
        )
        raise ValueError(message)
    if count is not None:
        return inputs.whole("min_count", count, 1)
    if isinstance(share, Real) and 0 < share <= 1:
        return math.ceil(share * n * (1 - ROUNDING))
    message = tr(
        "min_support must be a share above 0 and at most 1, not {value}. "
        "Write 30% as 0.3. For a number of baskets, use min_count."
    )
    raise ValueError(message.format(value=repr(share)[:40]))


def in_order(items: Iterable[Hashable]) -> Items:
    """Items in the order that the join and the hash tree rely on: numbers, then text."""
    members = list(items)
    if set(map(type, members)) in ({str}, {int}):
        return tuple(sorted(members))
    return tuple(members[i] for i in inputs.sorted_order(members))


def _holds_items(kind: type) -> bool:
    return issubclass(kind, Collection) and not issubclass(kind, _NOT_ITEMS)


def _not_a_set(name: str, given: Any) -> ValueError:
    message = tr(
        "{name} must be a set or list of items, not {value}. "
        "Write {two}, or {one} for one item, or set('AB') for one item a letter."
    )
    return ValueError(
        message.format(name=name, value=repr(given)[:40], two="{'A', 'B'}", one="{'A'}")
    )
