"""Naive Bayes: score(class) = P(class) × Π P(value | class), then divide by the sum of the scores.

Hundreds of small factors would round to zero, so their logarithms are added instead. An attribute
that says nothing about a record gives every class the factor 1, whose logarithm is 0.
"""

from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from course_lib import attributes, inputs
from course_lib.attributes import UNSEEN
from course_lib.classifier import MAX_CELLS, Classifier

VARIANCES = {"sample": 1, "population": 0}  # what the divisor takes away from n
FLOOR = 1e-9  # a class's variance is at least this share of the attribute's own
_BLOCK = 2**18  # factors worked out at a time, so that they stay in the processor's cache


def shares(counts: np.ndarray, alpha: float) -> np.ndarray:
    """(count + alpha) / (total + alpha × values) along each row; equal shares if that is 0/0.

    >>> shares(np.array([0, 2, 3]), alpha=1).tolist()  # overcast, rainy and sunny, given no
    [0.125, 0.375, 0.5]
    """
    smoothed = counts + (alpha or ~counts.any(axis=-1, keepdims=True))
    return smoothed / smoothed.sum(axis=-1, keepdims=True)


class Frequencies:
    """The nominal attributes. Each has a table of `counts`, by class and value."""

    def __init__(
        self, matrix: np.ndarray, sizes: list[int], y: np.ndarray, k: int, alpha: float
    ) -> None:
        if k * sum(sizes) > MAX_CELLS:
            raise ValueError(
                f"{k} classes and {sum(sizes):,} nominal values make too many counts. "
                "Drop the identifiers, or merge the rare classes."
            )
        self.counts, tables = [], []
        for column, size in zip(matrix, sizes, strict=True):
            cells = np.bincount(_places(column) * k + y, minlength=(size + 1) * k)
            counts = cells.reshape(-1, k)[1:].T
            self.counts.append(counts)
            likelihoods = shares(counts, alpha)
            if not alpha:  # a value that is declared but never met would rule out every class
                likelihoods[:, ~counts.any(axis=0)] = 1
            tables += [np.ones((k, 1)), likelihoods]
        self._logs = np.log(np.concatenate(tables, axis=1))  # the tables, side by side
        self._starts = np.cumsum([0, *(size + 1 for size in sizes[:-1])])[:, None]

    def log_likelihoods(self, matrix: np.ndarray) -> np.ndarray:
        """log P(value | class), by class, attribute and record."""
        return self._logs.take(self._starts + _places(matrix), axis=1)


def _places(codes: np.ndarray) -> np.ndarray:
    """0 for a missing or unseen value, and 1, 2, ... for the others."""
    return np.fmax(codes, UNSEEN).astype(np.intp) + 1


class Normals:
    """The numeric attributes. `n`, `mean` and `variance` are by class and attribute.

    `floored` marks the variances raised to the floor, and `constant` the attributes left out.
    """

    def __init__(self, matrix: np.ndarray, y: np.ndarray, k: int, ddof: int) -> None:
        n, mean, squares = np.stack([_moments(matrix, y == c) for c in range(k)], axis=1)
        total = np.maximum(n.sum(axis=0), 1)
        centre = (n * mean).sum(axis=0) / total
        spread = (squares + n * (mean - centre) ** 2).sum(axis=0) / total
        variance = squares / np.maximum(n - ddof, 1)
        self.n = n.astype(int)
        self.constant = spread <= (1e-10 * centre) ** 2  # nothing but rounding errors
        self.floored = (n > 0) & (variance < FLOOR * spread)
        # A class in which the attribute is never known takes the figures of the whole table.
        self.mean = np.where(n > 0, mean, centre)
        self.variance = np.where(n > 0, np.maximum(variance, FLOOR * spread), spread)

    def log_likelihoods(self, matrix: np.ndarray) -> np.ndarray:
        """log of the normal density, by class, attribute and record."""
        variance = np.where(self.constant, 1, self.variance)[..., None]
        logs = matrix - self.mean[..., None]
        logs *= logs
        logs *= -0.5 / variance
        logs -= np.log(2 * np.pi * variance) / 2
        if (left_out := np.isnan(matrix) | self.constant[:, None]).any():
            np.copyto(logs, 0, where=left_out)
        return logs


def _moments(matrix: np.ndarray, chosen: np.ndarray) -> list[np.ndarray]:
    """Among the chosen records, for each attribute: n, the mean, and Σ (value - mean)²."""
    # Both make the same copy; which is quicker depends on how the table lies in memory.
    values = (
        matrix.compress(chosen, axis=1)
        if matrix.flags.c_contiguous
        else matrix.T.compress(chosen, axis=0).T
    )
    gaps = np.isnan(values)
    missing: Any = gaps.nonzero() if gaps.any() else ([], [])
    n = values.shape[1] - np.bincount(missing[0], minlength=len(values))
    values[missing] = 0
    mean = np.einsum("ar->a", values) / np.maximum(n, 1)
    values -= mean[:, None]
    values[missing] = 0
    return [n, mean, np.einsum("ar,ar->a", values, values)]


@dataclass(frozen=True, eq=False)
class Posterior:
    """How a model classifies one record. `log_factors` is by class and attribute."""

    model: "NaiveBayes"
    record: dict[Hashable, Any]
    codes: np.ndarray  # the record as the model stores it
    log_factors: np.ndarray
    log_scores: np.ndarray

    @property
    def classes(self) -> list[Hashable]:
        """The classes, in declared order."""
        return self.model.labels_.tolist()

    @property
    def probabilities(self) -> np.ndarray:
        """P(class | record) for each class; NaN when every class scores zero."""
        return _normalised(self.log_scores)

    def likeliest(self, count: int) -> list[int]:
        """The positions of that many most probable classes, in declared order."""
        return sorted(np.argsort(-self.log_scores, kind="stable")[:count].tolist())

    def __repr__(self) -> str:
        each = (f"{self.classes[c]!r}: {self.probabilities[c]:.3f}" for c in self.likeliest(10))
        return f"Posterior({', '.join(each)})"


class NaiveBayes(Classifier):
    """Counts the values of nominal attributes, and fits a normal curve to numeric ones.

    `alpha` is added to the count of each value, and with `smooth_priors` to the count of each
    class too, as in Weka. A "sample" `variance` divides by n - 1, and a "population" one by n.
    A missing value is left out, and so is a value that training never met.

    >>> from course_lib import datasets
    >>> weather = datasets.load("weather")
    >>> model = NaiveBayes(alpha=0).fit(weather.drop(columns="play"), weather["play"])
    >>> model.posterior(["sunny", "cool", "high", "true"])
    Posterior('no': 0.795, 'yes': 0.205)
    """

    def __init__(
        self, alpha: float = 1, *, smooth_priors: bool = False, variance: str = "sample"
    ) -> None:
        self.alpha = alpha
        self.smooth_priors = smooth_priors
        self.variance = variance

    @np.errstate(divide="ignore")  # log 0 is -inf, as wanted
    def fit(self, X: Any, y: Any) -> Self:
        """Count the classes, then describe each attribute within each class."""
        alpha = inputs.number("alpha", self.alpha)
        ddof = VARIANCES[inputs.one_of("variance", self.variance, VARIANCES)]
        matrix, y = self._learn(X, y)
        k = len(self.labels_)
        self.class_counts_ = np.bincount(y, minlength=k)
        self.priors_ = shares(self.class_counts_, alpha if self.smooth_priors else 0)
        numeric = np.array([attribute.numeric for attribute in self.attributes_])
        self._groups: list[tuple[np.ndarray, Frequencies | Normals]] = []
        if sizes := [len(a.values) for a in self.attributes_ if a.values is not None]:
            self.frequencies_ = Frequencies(_some(matrix, ~numeric), sizes, y, k, alpha)
            self._groups.append((~numeric, self.frequencies_))
        if numeric.any():
            self.normals_ = Normals(_some(matrix, numeric), y, k, ddof)
            self._groups.append((numeric, self.normals_))
        return self

    @np.errstate(divide="ignore", over="ignore")
    def _log_scores(self, matrix: np.ndarray) -> np.ndarray:
        """log P(class) + Σ log P(value | class), by class and record."""
        scores = np.log(self.priors_)[:, None].repeat(matrix.shape[1], axis=1)
        step = max(64, _BLOCK // (len(scores) * len(matrix)))
        for block in (slice(i, i + step) for i in range(0, matrix.shape[1], step)):
            for rows, group in self._groups:
                scores[:, block] += group.log_likelihoods(matrix[rows, block]).sum(axis=1)
        return scores

    def _probabilities(self, matrix: np.ndarray) -> np.ndarray:
        p = _normalised(self._log_scores(matrix))
        if np.isnan(p[0]).any():
            raise ValueError(
                f"Every class scores zero for row {np.isnan(p[0]).argmax()} (counting from 0), so "
                "its posterior is undefined. Smooth the counts with alpha=1; "
                "explain(model, row) shows the zeros."
            )
        return p

    def posterior(self, row: Any) -> Posterior:
        """Each factor for one record: a dict, a Series, a list or a table of one row."""
        self.check_fitted()
        record, matrix = attributes.record(row, self.attributes_)
        factors = np.empty((len(self.labels_), len(matrix)))
        with np.errstate(over="ignore"):
            for rows, group in self._groups:
                factors[:, rows] = group.log_likelihoods(matrix[rows])[..., 0]
        return Posterior(copy(self), record, matrix[:, 0], factors, self._log_scores(matrix)[:, 0])


def _some(matrix: np.ndarray, rows: np.ndarray) -> np.ndarray:
    return matrix if rows.all() else matrix[rows]  # a large table is not copied for nothing


@np.errstate(invalid="ignore")
def _normalised(log_scores: np.ndarray) -> np.ndarray:
    """Each score over the sum of the scores, which are first scaled so that the largest is 1."""
    scores = np.exp(log_scores - log_scores.max(axis=0))
    return scores / scores.sum(axis=0)
