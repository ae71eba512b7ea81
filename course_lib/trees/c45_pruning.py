"""What C4.5 release 8 adds to pruning, as Weka's J48 does it."""

from dataclasses import replace
from functools import partial
from statistics import NormalDist

import numpy as np

from course_lib.trees.engine import Raiser
from course_lib.trees.measures import TINY, misclassified
from course_lib.trees.pruning import Decision, Pruning, bottom_up, error_bound
from course_lib.trees.tree import Tree

SLACK = 0.1 + TINY  # the simpler tree wins unless it is charged this much more


def collapse(tree: Tree) -> Tree:
    """Remove the subtrees that make as many training errors as a leaf would."""
    errors = misclassified(tree.counts)
    return tree.cut(np.flatnonzero(tree.over_leaves(errors) >= errors - 0.001))


def charge(counts: np.ndarray, confidence: float = 0.25) -> np.ndarray:
    """The errors that C4.5 expects of leaves with these class counts: (classes, leaves).

    >>> charge(np.array([[6, 15], [0, 1]])).round(4).tolist()
    [1.2378, 2.4757]
    """
    sizes, errors = counts.sum(axis=0), misclassified(counts)
    n, at_least_one = np.maximum(sizes, TINY), np.maximum(errors, 1)
    rate = np.minimum((at_least_one + 0.5) / n, 1)  # half an error is added, for continuity
    bound = n * error_bound(rate, n, NormalDist().inv_cdf(1 - confidence))
    with_errors = np.maximum(bound, at_least_one)
    with_none = sizes * (1 - confidence ** (1 / n))
    return with_none + np.minimum(errors, 1) * (with_errors - with_none)


def decide(as_leaf: np.ndarray, as_subtree: np.ndarray, as_raised: np.ndarray) -> np.ndarray:
    """A node becomes a leaf, gives way to its heaviest branch, or stays: the simplest first."""
    otherwise = np.where(as_raised <= as_subtree + SLACK, "raise", "keep")
    return np.where(as_leaf <= np.minimum(as_subtree, as_raised) + SLACK, "prune", otherwise)


def prune(
    tree: Tree, matrix: np.ndarray, y: np.ndarray, confidence: float, raising: bool
) -> Pruning:
    """Prune by C4.5's charges. Raising a branch needs the training records again."""
    if not raising:
        return bottom_up("C4.5", confidence, tree, charge(tree.counts, confidence), SLACK)
    cost = partial(charge, confidence=confidence)
    done = Raiser(tree.tests, tree.counts, matrix, y, cost, decide)
    # Where a branch was raised, other records arrive than those that the contest was held on.
    same = (done.counts == tree.counts).all(axis=0) & (done.tests.first == tree.tests.first)
    contests = {node: contest for node, contest in tree.contests.items() if same[node]}
    after = replace(tree, counts=done.counts, tests=done.tests, contests=contests)
    decisions = [Decision(node, tree.attributes[i], *weighed) for node, i, *weighed in done.log]
    return Pruning("C4.5", confidence, tree, after, done.costs, decisions)
