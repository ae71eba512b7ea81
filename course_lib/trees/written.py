"""Splits and trees as an exam prints them: by their class counts alone."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from pandas.api.types import is_list_like

from course_lib import inputs
from course_lib.attributes import Attribute
from course_lib.language import tr
from course_lib.trees.engine import Tests
from course_lib.trees.measures import MEASURES, class_counts
from course_lib.trees.splits import Split
from course_lib.trees.tree import Tree

Path = tuple[Hashable, ...]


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
    counts = _counts(branches.values() if isinstance(branches, Mapping) else branches, classes)
    if (counts % 1).any():
        raise ValueError(tr("A count of records must be a whole number."))
    labels = branches if isinstance(branches, Mapping) else range(1, len(counts) + 1)
    values = tuple(label for label, row in zip(labels, counts, strict=True) if row.any())
    classes = [f"C{c + 1}" for c in range(counts.shape[1])] if classes is None else classes
    by_value, branch = counts[counts.any(axis=1)].astype(int), np.arange(len(values))
    return Split(Attribute(name, values), tuple(classes), criterion, values, by_value, branch)


def from_leaves(
    leaves: Mapping[Any, Sequence[float]],
    classes: Sequence[Hashable] = ("+", "-"),
    names: Mapping[Any, Hashable] | None = None,
) -> Tree:
    """Build a tree from the path to each leaf and its class counts.

    A path is a tuple of branch labels, a single label, or a word such as "LRL" for left, right,
    left. `names` gives the attribute tested at the end of a path, the root's being "".

    >>> from_leaves({"LL": (5, 2), "LR": (1, 4), "RL": (3, 0), "RR": (3, 6)})
    Tree(leaves=4, depth=2, errors=6)
    """
    if not isinstance(leaves, Mapping):
        raise ValueError(tr("Pass a dict from each leaf's path to its counts: {'L': (3, 1), ...}."))
    counted = dict(zip(map(_path, leaves), _counts(leaves.values(), classes), strict=True))
    branches: dict[Path, dict[Hashable, None]] = {}
    for path in counted:
        for depth, label in enumerate(path):
            branches.setdefault(path[:depth], {})[label] = None
    if both := counted.keys() & branches.keys():
        raise ValueError(tr("{path} is a leaf, but other leaves lie under it.", path=both.pop()))

    named = {_path(path): name for path, name in (names or {}).items()}
    values: dict[Hashable, dict[Hashable, None]] = {}
    for path, labels in branches.items():
        values.setdefault(named.get(path, ""), {}).update(labels)
    paths: list[Path] = [()]
    for path in paths:  # the list grows as the children are added
        paths += [(*path, label) for label in branches.get(path, ())]
    attributes = tuple(Attribute(name, tuple(labels)) for name, labels in values.items())
    tested, routes = [], []
    for path in paths:
        name, branch = named.get(path, ""), {v: i for i, v in enumerate(branches.get(path, ()))}
        tested.append(list(values).index(name) if branch else 0)
        routes.append([branch.get(value, -1) for value in values[name]] if branch else [])
    tests = Tests.nominal(tested, routes)

    at_leaves = np.array([counted.get(path, np.zeros(len(classes))) for path in paths]).T
    shape = Tree(attributes, tuple(classes), at_leaves, tests)
    return replace(shape, counts=np.array([shape.over_leaves(row) for row in at_leaves]))


def _counts(rows: Any, classes: Sequence[Hashable] | None) -> np.ndarray:
    """A student's class counts, checked: a row for each branch or leaf."""
    if not is_list_like(rows) or not all(map(is_list_like, rows := list(rows))):
        raise ValueError(tr("Each branch or leaf needs its class counts, such as (2, 1)."))
    counts = [class_counts(row) for row in rows]
    if not 0 < sum(map(sum, counts)) < 1e15:
        raise ValueError(tr("The counts must hold at least one record, and fewer than 10¹⁵."))
    if {len(row) for row in counts} != {len(counts[0] if classes is None else classes)}:
        raise ValueError(tr("Each branch or leaf needs one count for each class in classes=."))
    return np.array(counts)


def _path(path: Any) -> Path:
    spelt = isinstance(path, str) and set(path) <= {"L", "R"}
    return tuple(path) if spelt or isinstance(path, tuple) else (path,)
