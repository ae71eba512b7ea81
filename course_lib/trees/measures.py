"""How mixed a node's classes are.

Each measure takes the class counts of a node, or a table of them with a column for each node.
"""

from typing import Any

import numpy as np

from course_lib import inputs

TINY = 1e-6  # a weight below this is zero


def shares(counts: Any) -> np.ndarray:
    """p: each class's share of the records."""
    return np.asarray(counts) / np.sum(counts, axis=0)


def gini(counts: Any) -> np.ndarray:
    """The Gini index, 1 − Σ p²."""
    return 1 - np.sum(shares(counts) ** 2, axis=0)


def entropy(counts: Any) -> np.ndarray:
    """The entropy in bits, Σ p log2 (1/p). A class with no record adds nothing."""
    p = shares(counts)
    return np.sum(p * np.log2(1 / np.where(p > 0, p, 1)), axis=0)


def error(counts: Any) -> np.ndarray:
    """The classification error, 1 − max p."""
    return 1 - np.max(shares(counts), axis=0)


MEASURES = {"gini": gini, "entropy": entropy, "error": error}


def misclassified(counts: np.ndarray) -> np.ndarray:
    """The records outside the majority class."""
    return counts.sum(axis=0) - counts.max(axis=0)


def class_counts(counts: Any) -> np.ndarray:
    """A student's list of class counts, checked."""
    return np.array([inputs.number("count", count) for count in inputs.vector(counts, "counts")])


def impurity(counts: Any, criterion: str = "entropy") -> float:
    """The impurity of one node, from its class counts. That of an empty node is NaN.

    >>> round(impurity([7, 3], "gini"), 3), impurity([3, 3]), round(impurity([1, 5], "error"), 3)
    (0.42, 1.0, 0.167)
    """
    measure = MEASURES[inputs.one_of("criterion", criterion, MEASURES)]
    counts = class_counts(counts)
    return float(measure(counts)) if counts.any() else np.nan
