"""One split of a table, with every figure that an exam asks about it."""

import math
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from course_lib import attributes, inputs
from course_lib.attributes import Attribute
from course_lib.language import tr
from course_lib.trees.engine import best_subset, check_counts, divisions
from course_lib.trees.measures import MEASURES, TINY, impurity
from course_lib.trees.settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Split:
    """Value `values[i]` has the class counts `by_value[i]`, and takes the branch `branch[i]`.

    Records whose value is missing take no branch. As in C4.5, they scale the gain down, and are
    one more share in the split information.
    """

    attribute: Attribute
    classes: tuple[Hashable, ...]
    criterion: str
    values: tuple[Any, ...]
    by_value: np.ndarray
    branch: np.ndarray
    missing: float = 0
    threshold: float | None = None  # for a numeric attribute
    searched: bool = False  # whether this is the best of the `alternatives`, or was imposed

    @classmethod
    def of(cls, attribute: Attribute, classes: tuple, criterion: str, table: Any, n: float) -> Self:
        """From the numbers or codes found among n records, their class counts and branches."""
        (found, counts, branch), known = table, attribute.values
        values = tuple(found.tolist() if known is None else (known[int(code)] for code in found))
        counts = counts if (counts % 1).any() else counts.astype(int)  # C4.5 cuts records up
        missing = n - counts.sum().item() if n - counts.sum() > TINY else 0
        return cls(attribute, classes, criterion, values, counts, branch.astype(int), missing)

    @cached_property
    def counts(self) -> np.ndarray:
        """A row for each branch, a column for each class."""
        columns = [np.bincount(self.branch, n) for n in self.by_value.T]
        return np.array(columns, dtype=self.by_value.dtype).T

    @property
    def groups(self) -> list[tuple[Any, ...]]:
        """The values that take each branch."""
        parts = np.split(self.branch.argsort(kind="stable"), np.bincount(self.branch).cumsum()[:-1])
        return [tuple(self.values[i] for i in part) for part in parts]

    @property
    def sizes(self) -> list[int]:
        return self.counts.sum(axis=1).tolist()

    @property
    def parent_impurity(self) -> float:
        return impurity(self.counts.sum(axis=0), self.criterion)

    @cached_property
    def impurities(self) -> list[float]:
        """The impurity of each branch."""
        return MEASURES[self.criterion](self.counts.T).tolist()

    @property
    def weighted_impurity(self) -> float:
        """The mean impurity of the branches, weighted by their sizes."""
        return float(np.average(self.impurities, weights=self.sizes))

    @property
    def gain(self) -> float:
        """The parent's impurity, less the weighted impurity of its children."""
        drop, known = self.parent_impurity - self.weighted_impurity, sum(self.sizes)
        return drop * known / (known + self.missing) if drop > 1e-14 else 0.0

    @property
    def split_info(self) -> float:
        """The entropy of the branch sizes."""
        return impurity([*self.sizes, self.missing], "entropy")

    @property
    def gain_ratio(self) -> float:
        """Gain over split information; undefined (NaN) for a single branch."""
        return self.gain / self.split_info if self.split_info else math.nan

    def scan(self) -> tuple[np.ndarray, np.ndarray]:
        """Every midpoint of a numeric attribute, and the weighted impurity of a cut there."""
        numbers = np.array(self.values, dtype=float)
        return Settings.midpoint(numbers[:-1], numbers[1:]), self._cuts()

    def _cuts(self) -> np.ndarray:
        """The weighted impurity of a cut after each value but the last."""
        left = self.by_value.cumsum(axis=0)[:-1].T
        right = self.by_value[::-1].cumsum(axis=0)[-2::-1].T
        measure, n = MEASURES[self.criterion], self.by_value.sum()
        return (left.sum(axis=0) * measure(left) + right.sum(axis=0) * measure(right)) / n

    def at(self, threshold: float) -> "Split":
        """The same numeric attribute, cut at another threshold."""
        above = np.array(self.values) > threshold
        branch = (above ^ above[0]).astype(int)  # a threshold past either end leaves one branch
        return replace(self, branch=branch, threshold=threshold, searched=False)

    def alternatives(self) -> Iterator["Split"]:
        """Every two-way split of the same attribute; none if it has too many values to list."""
        n = len(self.values)
        if self.attribute.numeric:
            yield from map(self.at, self.scan()[0].tolist())
        else:
            ways = ~np.tri(n - 1, n, dtype=bool) if self.attribute.ordered else divisions(n)
            yield from (replace(self, branch=way.astype(int), searched=False) for way in ways)

    def __repr__(self) -> str:
        cut = "" if self.threshold is None else f", threshold={self.threshold:.15g}"
        return f"Split({self.attribute.name!r}{cut}, {self.criterion} gain={self.gain:.4f})"


def split(
    table: pd.DataFrame,
    attribute: Hashable,
    target: Hashable | None = None,
    criterion: str = "entropy",
    *,
    threshold: float | None = None,
    subset: Collection[Hashable] | None = None,
    binary: bool | None = None,
) -> Split:
    """Split a table on one attribute. The target is the last column, unless it is named.

    A numeric attribute is cut at `threshold`, or at the best midpoint. A nominal one gets a
    branch for each value; or two, for `subset` against the rest or, with `binary=True`, for the
    best subset. An ordinal one is cut in two at the best place, unless `binary=False`.

    >>> from course_lib import datasets
    >>> s = split(datasets.load("loan"), "home_owner", target="defaulted", criterion="gini")
    >>> round(s.parent_impurity, 3), round(s.weighted_impurity, 3), round(s.gain, 3)
    (0.42, 0.343, 0.077)
    """
    inputs.one_of("criterion", criterion, MEASURES)
    s = _by_value(table, attribute, target_of(table, target), criterion)
    numeric, has_order = s.attribute.numeric, s.attribute.numeric or s.attribute.ordered
    if (threshold is not None and not numeric) or (subset is not None and numeric):
        refusal = tr("Give threshold= for a numeric attribute, and subset= for any other.")
        what = tr("{name} is numeric.") if numeric else tr("{name} is not numeric.")
        raise ValueError(f"{what.format(name=repr(attribute))} {refusal}")
    if threshold is not None:
        return s.at(inputs.number("threshold", threshold, -math.inf))
    if subset is not None:
        listed = subset if pd.api.types.is_list_like(subset) else [subset]
        inside = {inputs.one_of("subset", value, s.values) for value in listed}
        outside = np.array([value not in inside for value in s.values], dtype=int)
        return replace(s, branch=outside - outside.min())
    in_two = has_order if binary is None else binary
    if len(s.values) == 1 or not in_two:
        return s
    if not has_order:
        return replace(s, branch=best_subset(s.by_value.T, criterion), searched=True)
    scores = s._cuts()
    cut = np.argmax(scores <= scores.min() + Settings.margin)  # the first of equals
    best = float(s.scan()[0][cut]) if numeric else None
    return replace(s, branch=(s.branch > cut).astype(int), threshold=best, searched=True)


@dataclass(frozen=True)
class Comparison:
    """The split on each attribute of a table, judged by `by`: "gain" or "gain_ratio"."""

    splits: tuple[Split, ...]
    by: str

    @property
    def winners(self) -> list[Split]:
        """The splits that share the best score, in column order."""
        able = [s for s in self.splits if len(s.counts) > 1]
        top = max((getattr(s, self.by) for s in able), default=0)
        return [s for s in able if getattr(s, self.by) >= top - Settings.margin]


def compare(
    table: pd.DataFrame,
    target: Hashable | None = None,
    criterion: str = "entropy",
    *,
    binary: bool | None = None,
) -> Comparison:
    """Split on every attribute, to choose a node's test. `criterion` may be "gain_ratio" too.

    >>> from course_lib import datasets
    >>> compare(datasets.load("weather")).winners
    [Split('outlook', entropy gain=0.2467)]
    """
    target = target_of(table, target)
    ratio = inputs.one_of("criterion", criterion, [*MEASURES, "gain_ratio"]) == "gain_ratio"
    measure, names = "entropy" if ratio else criterion, table.columns.drop(target)
    names = [name for name in names if table.empty or table[name].notna().any()]
    splits = tuple(split(table, name, target, measure, binary=binary) for name in names)
    return Comparison(splits, "gain_ratio" if ratio else "gain")


def target_of(table: Any, target: Hashable | None) -> Hashable:
    """The name of a table's target: the one given, or else the last column."""
    if not isinstance(table, pd.DataFrame) or table.shape[1] < 2:
        raise ValueError(tr("The first argument must be a DataFrame of attributes and a target."))
    return table.columns[-1] if target is None else inputs.one_of("target", target, table.columns)


def _by_value(table: pd.DataFrame, name: Hashable, target: Hashable, criterion: str) -> Split:
    """The split with a branch for each value."""
    inputs.one_of("attribute", name, table.columns.drop(target))
    classes, y = inputs.labels(table[target], repr(target))
    (attribute,), (column,) = attributes.learn(table[name])
    known = ~np.isnan(column)
    found, place = np.unique(column[known], return_inverse=True)
    if not len(found):
        raise ValueError(tr("{name} cannot split the table: it is all missing.", name=repr(name)))
    check_counts(len(classes), len(found))
    by_value = np.zeros((len(found), len(classes)), dtype=int)
    np.add.at(by_value, (place, y[known]), 1)
    counted = found, by_value, np.arange(len(found))
    return Split.of(attribute, tuple(classes.tolist()), criterion, counted, len(y))
