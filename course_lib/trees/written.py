"""A tree as an exam prints it: the class counts in its leaves."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from course_lib.attributes import Attribute
from course_lib.trees.measures import class_counts
from course_lib.trees.routing import NO_BRANCH, Tests
from course_lib.trees.tree import Tree

Path = tuple[Hashable, ...]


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
        raise ValueError("Pass a dict from each leaf's path to its counts: {'L': (3, 1), ...}.")
    counted = {_path(path): class_counts(counts) for path, counts in leaves.items()}
    branches: dict[Path, dict[Hashable, None]] = {}
    for path, counts in counted.items():
        if len(counts) != len(classes):
            raise ValueError(f"Leaf {path} needs a count for each class of classes={classes}.")
        for depth, label in enumerate(path):
            branches.setdefault(path[:depth], {})[label] = None
    if both := counted.keys() & branches.keys():
        raise ValueError(f"{both.pop()} is given as a leaf, but other leaves lie under it.")
    if not sum(counts.sum() for counts in counted.values()):
        raise ValueError("A tree needs at least one leaf that holds a record.")

    named = {_path(path): name for path, name in (names or {}).items()}
    values: dict[Hashable, dict[Hashable, None]] = {}
    for path, labels in branches.items():
        values.setdefault(named.get(path, ""), {}).update(labels)
    paths: list[Path] = [()]
    tests = Tests.leaves(1 + sum(map(len, branches.values())))
    routes: list[int] = []
    for node, path in enumerate(paths):  # the list grows as the children are added
        if path in branches:
            name, branch = named.get(path, ""), {label: i for i, label in enumerate(branches[path])}
            tests.attribute[node], tests.start[node] = list(values).index(name), len(routes) + 1
            tests.first[node], tests.branches[node] = len(paths), len(branch)
            routes += [NO_BRANCH, *(branch.get(value, NO_BRANCH) for value in values[name])]
            paths += [(*path, label) for label in branch]
    tests.routes = np.array(routes, dtype=np.int32)

    attributes = tuple(Attribute(name, tuple(labels)) for name, labels in values.items())
    at_leaves = np.array([counted.get(path, np.zeros(len(classes))) for path in paths]).T
    shape = Tree(attributes, tuple(classes), at_leaves, tests)
    return Tree(
        attributes, tuple(classes), np.array(list(map(shape.over_leaves, at_leaves))), tests
    )


def _path(path: Any) -> Path:
    spelt = isinstance(path, str) and set(path) <= {"L", "R"}
    return tuple(path) if spelt or isinstance(path, tuple) else (path,)
