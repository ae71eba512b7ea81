"""The trees of chapter 4's questions."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np
from numpy.random import Generator

from course_lib import plots, trees
from course_lib.language import N_, V_, tr
from course_lib.practice.registry import require
from course_lib.trees import Tree
from course_lib.working import Picture
from course_lib.working.trees import counts_text, path_text

COUNTS = N_(
    "Each node shows its training records by class, and a leaf predicts its majority class."
)
ANSWERS = V_("yes"), V_("no")
LEVELS = V_("low"), V_("medium"), V_("high")


def drawn_tree(rng: Generator, n_leaves: int, letters: str = ascii_uppercase) -> Tree:
    """A binary tree of depth 3 at most, with lettered tests and a majority in every node."""
    paths: list[tuple[str, ...]] = [("yes",), ("no",)]
    inner: list[tuple[str, ...]] = [()]
    while len(paths) < n_leaves:
        i = rng.choice([i for i, path in enumerate(paths) if len(path) < 3])
        inner.append(paths[i])
        paths[i : i + 1] = [(*paths[i], "yes"), (*paths[i], "no")]
    inner.sort(key=lambda path: (len(path), [answer == "no" for answer in path]))
    minority = rng.integers(0, 4, n_leaves)
    counts = rng.permuted(np.c_[minority + rng.integers(1, 7, n_leaves), minority], axis=1)
    names = dict(zip(inner, letters, strict=False))
    tree = trees.from_leaves(dict(zip(paths, counts.tolist(), strict=True)), names=names)
    require((tree.counts[0] != tree.counts[1]).all() and tree.errors > 1)
    return tree


def drawn_node(rng: Generator) -> Tree:
    """One test with three leaves, which do not all predict the same class."""
    minority = rng.integers(1, 5, 3)
    counts = rng.permuted(np.c_[minority + rng.integers(1, [9, 6, 3]), minority], axis=1)
    leaves = dict(zip(LEVELS, rng.permutation(counts).tolist(), strict=True))
    tree = trees.from_leaves(leaves, names={"": "A"})
    require(len(set(tree.root.counts)) == 2 and tree.errors < tree.root.errors)
    return tree


def picture(tree: Tree) -> Picture:
    """The tree, with all that a question needs of it in the alternative text."""
    leaves = "; ".join(f"{path_text(leaf)} → ({counts_text(leaf)})" for leaf in tree.root.leaves())
    alt = tr("A decision tree with these leaves: {leaves}.", leaves=leaves)
    return replace(plots.tree(tree), alt=alt)
