"""The trees of chapter 4's questions."""

from collections.abc import Callable
from dataclasses import replace
from string import ascii_uppercase

import numpy as np
from numpy.random import Generator

from course_lib import plots, trees
from course_lib.language import N_, V_, tr
from course_lib.practice.parts import Mistake
from course_lib.practice.questions.pruning import mistakes as m
from course_lib.practice.registry import require
from course_lib.trees import Node, Tree
from course_lib.working import Picture
from course_lib.working.trees import counts_text, path_text

COUNTS = N_(
    "Each node shows its training records by class, and a leaf predicts its majority class."
)
_TRIES = 1000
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


def _telling(shape: Tree, counts: np.ndarray, penalty: float) -> tuple[Tree, list[Mistake]] | None:
    """The tree with the first counts, along their last axis, that show up each hasty method."""
    inner = shape.inner_nodes()
    as_leaf, fair = counts.min(axis=0) + penalty, (counts[0] != counts[1]).all(axis=0)

    def remaining(brought: Callable[..., np.ndarray], judged: list[Node]) -> np.ndarray:
        """Whether each test remains, when a node brings its parent `brought(leaf, subtree)`."""
        costs, stays = as_leaf.copy(), np.ones(as_leaf.shape, dtype=bool)
        for node in judged:
            subtree = sum(costs[child.index] for child in node.children)
            stays[[x.index for x in node.nodes()]] &= as_leaf[node.index] > subtree
            costs[node.index] = brought(as_leaf[node.index], subtree)
        return stays[[node.index for node in inner]]

    lowest = [node for node in inner if all(child.is_leaf for child in node.children)]
    hasty = {
        m.TOP_DOWN: remaining(lambda leaf, subtree: subtree, inner),
        m.CHILD_AS_LEAF: remaining(lambda leaf, subtree: leaf, inner),
        m.ONE_LEVEL: remaining(np.minimum, lowest),
    }
    for stays in hasty.values():
        fair &= (stays != remaining(np.minimum, inner)).any(axis=0)
    if not fair.any():
        return None
    i, names = fair.argmax(), np.array([node.attribute.name for node in inner])
    mistakes = [known(frozenset(names[stays[:, i]].tolist())) for known, stays in hasty.items()]
    return replace(shape, counts=counts[:, :, i]), mistakes


def telling_tree(rng: Generator, first: Tree, penalty: float) -> tuple[Tree, list[Mistake]]:
    """A tree on which each hasty way to prune leaves other tests than the right way, and those.

    It is `first`, if that will do. Such counts are rare, so many others are then tried at once.
    """
    found = _telling(first, first.counts[:, :, None], penalty)
    while found is None:
        letters = "".join(rng.permutation(list("ABCDE")))  # no letter is a safe guess
        shape = drawn_tree(rng, 6, letters)
        counts = np.zeros((2, shape.n_nodes, _TRIES))
        for leaf in shape.root.leaves():
            minority = rng.integers(0, 4, _TRIES)
            majority = minority + rng.integers(1, 7, _TRIES)
            counts[:, leaf.index] = rng.permuted([majority, minority], axis=0)
        for node in shape.inner_nodes():
            counts[:, node.index] = sum(counts[:, child.index] for child in node.children)
        found = _telling(shape, counts, penalty)
    return found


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
