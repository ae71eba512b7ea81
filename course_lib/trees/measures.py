"""How mixed a node's classes are.

Each measure takes the class counts (classes first, for any number of nodes at once) and their
total n, and returns n × the impurity. Weighting the children of a split is then a plain sum.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib import inputs

TINY = 1e-6  # a weight below this is zero

Measure = Callable[[np.ndarray, np.ndarray], np.ndarray]


def gini(counts: np.ndarray, n: np.ndarray) -> np.ndarray:
    """n × (1 − Σ p²), with p = count / n."""
    return n - np.einsum("c...,c...->...", counts, counts) / (n + 1e-300)  # 0 when n is 0


def entropy(counts: np.ndarray, n: np.ndarray) -> np.ndarray:
    """n × (−Σ p log2 p), with p = count / n."""
    return x_log_x(n) - x_log_x(counts).sum(axis=0)


def error(counts: np.ndarray, n: np.ndarray) -> np.ndarray:
    """n × (1 − max p): the records outside the majority class."""
    return n - counts.max(axis=0)


def x_log_x(x: np.ndarray) -> np.ndarray:
    """x log2 x, which is 0 at 0."""
    return x * np.log2(x + (x < TINY))


MEASURES: dict[str, Measure] = {"gini": gini, "entropy": entropy, "error": error}


def class_counts(counts: Any) -> np.ndarray:
    """A student's list of class counts, checked."""
    return np.array([inputs.number("A count", count) for count in inputs.vector(counts, "counts")])


def impurity(counts: Any, criterion: str = "entropy") -> float:
    """The impurity of one node, from its class counts. That of an empty node is NaN.

    >>> round(impurity([7, 3], "gini"), 3), impurity([3, 3]), round(impurity([1, 5], "error"), 3)
    (0.42, 1.0, 0.167)
    """
    measure = MEASURES[inputs.one_of("criterion", criterion, MEASURES)]
    counts = class_counts(counts)
    n = counts.sum()
    return float(measure(counts / n, np.ones(()))) if n else np.nan
