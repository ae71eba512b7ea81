"""One split of a table, with every figure that an exam asks about it."""

import math
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from course_lib import attributes, inputs
from course_lib.attributes import Attribute
from course_lib.language import tr
from course_lib.trees import measures, scoring
from course_lib.trees.counting import Columns, Tally
from course_lib.trees.measures import MEASURES, impurity
from course_lib.trees.routing import Records, leaders
from course_lib.trees.rules import Rules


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
    missing: int = 0
    threshold: float | None = None  # for a numeric attribute
    searched: bool = False  # whether this is the best of the `alternatives`, or was imposed

    @cached_property
    def counts(self) -> np.ndarray:
        """A row for each branch, a column for each class."""
        return np.array([np.bincount(self.branch, n) for n in self.by_value.T], dtype=int).T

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
        shares = self.counts.T / self.sizes
        return MEASURES[self.criterion](shares, np.ones(len(self.counts))).tolist()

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
        remainders = scoring.cuts(_tally(self), MEASURES[self.criterion], 1)[:-1]
        return Rules.midpoint(numbers[:-1], numbers[1:]), remainders / self.by_value.sum()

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
        elif self.attribute.ordered or n <= scoring.MAX_SUBSET_VALUES:
            ways = ~np.tri(n - 1, n, dtype=bool) if self.attribute.ordered else scoring.divisions(n)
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
    measure = MEASURES[inputs.one_of("criterion", criterion, MEASURES)]
    s = _by_value(table, attribute, target_of(table, target), criterion)
    numeric, has_order = s.attribute.numeric, s.attribute.numeric or s.attribute.ordered
    if (threshold is not None and not numeric) or (subset is not None and numeric):
        raise ValueError(
            f"{attribute!r} is {'numeric' if numeric else 'not numeric'}. Give "
            "threshold= for a numeric attribute, and subset= for any other."
        )
    if threshold is not None:
        return s.at(inputs.number("threshold", threshold, -math.inf))
    if subset is not None:
        listed = subset if pd.api.types.is_list_like(subset) else [subset]
        inside = {inputs.one_of("A value in subset", value, s.values) for value in listed}
        outside = np.array([value not in inside for value in s.values], dtype=int)
        return replace(s, branch=outside - outside.min())
    in_two = has_order if binary is None else binary
    if len(s.values) == 1 or not in_two:
        return s
    tally = _tally(s)
    if not has_order:
        return replace(s, branch=scoring.subsets(tally, measure, 1).right * 1, searched=True)
    cut = leaders(-scoring.cuts(tally, measure, 1), tally.lengths, Rules.margin * len(table))[0]
    best = float(Rules.midpoint(*np.array(s.values[cut : cut + 2]))) if numeric else None
    return replace(s, branch=(s.branch > cut) * 1, threshold=best, searched=True)


def split_from_counts(
    branches: Mapping[Any, Sequence[int]] | Sequence[Sequence[int]],
    criterion: str = "entropy",
    *,
    classes: Sequence[Hashable] | None = None,
    name: Hashable = "A",
) -> Split:
    """A split of which only the class counts in each branch are known.

    The branches are numbered from 1, unless a dict names them. An empty one is left out. The
    classes are C1, C2 and so on, unless they are given.

    >>> split_from_counts([(2, 1), (1, 2)], "gini")
    Split('A', gini gain=0.0556)
    """
    inputs.one_of("criterion", criterion, MEASURES)
    rows = list(branches.values()) if isinstance(branches, Mapping) else branches
    counts = class_counts(rows, classes)
    if (counts % 1).any():
        raise ValueError(tr("A count of records must be a whole number."))
    labels = branches if isinstance(branches, Mapping) else range(1, len(counts) + 1)
    values = tuple(label for label, row in zip(labels, counts, strict=True) if row.any())
    classes = [f"C{c + 1}" for c in range(counts.shape[1])] if classes is None else classes
    by_value, branch = counts[counts.any(axis=1)].astype(int), np.arange(len(values))
    return Split(Attribute(name, values), tuple(classes), criterion, values, by_value, branch)


def class_counts(rows: Any, classes: Sequence[Hashable] | None) -> np.ndarray:
    """A student's class counts, checked: a row for each branch or leaf."""
    if not pd.api.types.is_list_like(rows) or not all(map(pd.api.types.is_list_like, rows)):
        raise ValueError(tr("Give the class counts of each branch, as in [(2, 1), (1, 2)]."))
    counts = [measures.class_counts(row) for row in rows]
    if len({len(row) for row in [*counts, *([] if classes is None else [classes])]}) > 1:
        raise ValueError(tr("Each branch needs one count for each class."))
    if not 0 < np.sum(counts) < 1e15:
        raise ValueError(tr("The counts must add up to at least 1, and to less than 10¹⁵."))
    return np.array(counts)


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
        return [s for s in able if getattr(s, self.by) >= top - Rules.margin]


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
        raise ValueError("The first argument must be a DataFrame, with attributes and a target.")
    return table.columns[-1] if target is None else inputs.one_of("target", target, table.columns)


def _by_value(table: pd.DataFrame, name: Hashable, target: Hashable, criterion: str) -> Split:
    """The split with a branch for each value."""
    inputs.one_of("attribute", name, table.columns.drop(target))
    classes, y = inputs.labels(table[target], f"The target {target!r}")
    (attribute,), matrix = attributes.learn(table[name])
    columns, records = Columns(matrix, [attribute]), Records.at_root(len(y))
    tally = next(columns.tallies(np.array([0]), records, y, (len(classes), 1)), None)
    if tally is None:
        raise ValueError(f"Every value of {name!r} is missing, so it cannot split the table.")
    if attribute.values is None:
        values = tuple(columns.number(tally.attribute, tally.value).tolist())
    else:
        values = tuple(attribute.values[code] for code in tally.value)
    by_value, branch = tally.counts.T.astype(int), np.arange(len(values))
    missing = len(y) - int(by_value.sum())
    return Split(attribute, tuple(classes.tolist()), criterion, values, by_value, branch, missing)


def _tally(s: Split) -> Tally:
    counts, only = s.by_value.T.astype(float), np.array([0])
    totals, n = counts.sum(axis=1, keepdims=True), len(s.values)
    return Tally(only, only, np.array([n]), totals, np.arange(n), counts)
