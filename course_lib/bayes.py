"""Naive Bayes: score(class) = P(class) × Π P(value | class), then divide by the sum of the scores.

An attribute that says nothing about a record gives every class the factor 1, whose logarithm is 0.
"""

from collections.abc import Hashable, Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from course_lib import attributes, inputs
from course_lib.classifier import MAX_CELLS, Classifier
from course_lib.language import tr

VARIANCES = {"sample": 1, "population": 0}  # what the divisor takes away from n
CODES = [(0, 1), (1, 2), (-1, 1)]  # a column of just these numbers stands for no and yes
_BLOCK = 2**16  # numbers worked on at a time, so that they stay in the processor's cache
_NOISE = 1e-15  # numbers this close, for their size, differ only by rounding


@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def posteriors(priors: np.ndarray, log_likelihoods: Iterable[np.ndarray]) -> np.ndarray:
    """Prior × likelihoods, then normalise. Rows are classes, and columns are records.

    Hundreds of small factors would round to zero, so we add their logarithms instead.

    >>> sunny = np.log([[3 / 5], [2 / 9]])  # given no, and given yes
    >>> posteriors(np.array([5 / 14, 9 / 14]), [sunny]).round(3).tolist()
    [[0.6], [0.4]]
    """
    log_scores = np.log(priors)[:, None] + sum(log_likelihoods)  # prior × likelihoods
    scores = np.exp(log_scores - log_scores.max(axis=0))  # all scaled, so that the largest is 1
    return scores / scores.sum(axis=0)  # normalise


def shares(counts: np.ndarray, alpha: float) -> np.ndarray:
    """(count + alpha) / (total + alpha × values) along each row; equal shares if that is 0/0.

    >>> shares(np.array([0, 2, 3]), alpha=1).tolist()  # overcast, rainy and sunny, given no
    [0.125, 0.375, 0.5]
    """
    smoothed = counts + (alpha or np.where(counts.any(axis=-1, keepdims=True), 0, 1))
    return smoothed / smoothed.sum(axis=-1, keepdims=True)


class Frequencies:
    """One nominal attribute. `counts` and `likelihoods` are by class and value."""

    def __init__(
        self, values: tuple, codes: np.ndarray, y: np.ndarray, k: int, alpha: float
    ) -> None:
        cells = np.bincount(attributes.places(codes) * k + y, minlength=(1 + len(values)) * k)
        self.values, self.counts = values, cells.reshape(-1, k)[1:].T  # without the missing
        self.likelihoods = shares(self.counts, alpha)
        self._logs = np.zeros((k, 1 + len(values)))
        np.log(self.likelihoods, out=self._logs[:, 1:])
        if not alpha:  # a value that is declared but never met would rule out every class
            self._logs[:, 1:][:, ~self.counts.any(axis=0)] = 0

    def log_likelihoods(self, codes: np.ndarray) -> np.ndarray:
        """log P(value | class), by class and record."""
        return self._logs.take(attributes.places(codes), axis=1)


class Normals:
    """All the numeric attributes. `n`, `mean` and `variance` are by class and attribute.

    A class with no spread (`flat`) gets the variance of a rounding to the column's `precision`,
    the mean gap between its different values. An attribute that is `constant` is left out.
    """

    def __init__(self, matrix: np.ndarray, y: np.ndarray, k: int, ddof: int) -> None:
        self.n, self.mean, squares = np.zeros((3, k, len(matrix)))
        for c in np.flatnonzero(np.bincount(y)) if len(matrix) else ():
            self.n[c], self.mean[c], squares[c] = _moments(_records(matrix, y == c))
        self.variance = squares / np.maximum(self.n - ddof, 1)
        self.flat = self.variance <= (_NOISE * self.mean) ** 2
        self.precision, self.constant = np.zeros(len(matrix)), np.zeros(len(matrix), dtype=bool)
        for i in np.flatnonzero(self.flat.any(axis=0)):
            known = matrix[i, ~np.isnan(matrix[i])]
            if not len(known) or np.ptp(known) <= _NOISE * abs(known[0]):
                self.constant[i], self.variance[:, i] = True, 1
                continue
            self.precision[i] = np.diff(np.unique(known)).mean()
            self.variance[self.flat[:, i], i] = self.precision[i] ** 2 / 12
            unknown = self.n[:, i] == 0  # such a class takes the figures of the whole column
            self.mean[unknown, i], self.variance[unknown, i] = known.mean(), known.var()

    def log_densities(self, matrix: np.ndarray) -> Iterator[np.ndarray]:
        """For each class, the log of the normal density, by attribute and record."""
        matrix = np.ascontiguousarray(matrix)
        left_out = np.flatnonzero(np.isnan(matrix) | self.constant[:, None])
        for mean, variance in zip(self.mean[..., None], self.variance[..., None], strict=True):
            logs = matrix - mean
            logs **= 2
            logs *= -0.5 / variance
            logs -= np.log(2 * np.pi * variance) / 2
            logs.put(left_out, 0)
            yield logs


def _records(matrix: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """A copy of `matrix[:, chosen]`, read in the order in which it lies in memory."""
    return matrix.T.compress(chosen, 0).T if np.isfortran(matrix) else matrix.compress(chosen, 1)


def _moments(values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each row, without its missing values: n, the mean, and Σ (value - mean)²."""
    missing = np.isnan(values)
    n, first = values.shape[1], 0
    if missing.any():
        n, first = n - missing.sum(axis=1), missing.argmin(axis=1)
    # Measured from the first known value, large numbers keep their digits and equal ones give 0.
    origin = np.nan_to_num(values[np.arange(len(values)), first])
    values -= origin[:, None]
    np.copyto(values, 0, where=missing)
    mean = np.einsum("ar->a", values) / np.maximum(n, 1)
    return n, origin + mean, np.einsum("ar,ar->a", values, values) - n * mean**2


@dataclass(frozen=True, eq=False)
class Posterior:
    """How a model classifies one record. `log_factors` is by class and attribute."""

    model: "NaiveBayes"
    record: dict[Hashable, Any]
    codes: np.ndarray  # the record as the model stores it
    log_factors: np.ndarray

    @property
    def classes(self) -> list[Hashable]:
        """The classes, in declared order."""
        return self.model.labels_.tolist()

    @property
    @np.errstate(divide="ignore")
    def log_scores(self) -> np.ndarray:
        return np.log(self.model.priors_) + self.log_factors.sum(axis=1)

    @property
    def probabilities(self) -> np.ndarray:
        """P(class | record) for each class; NaN when every class scores zero."""
        return posteriors(self.model.priors_, self.log_factors.T[..., None])[:, 0]

    def likeliest(self, count: int) -> list[int]:
        """The positions of that many most probable classes, in declared order."""
        return sorted(np.argsort(-self.log_scores, kind="stable")[:count].tolist())

    def __repr__(self) -> str:
        each = (f"{self.classes[c]!r}: {self.probabilities[c]:.3f}" for c in self.likeliest(10))
        return f"Posterior({', '.join(each)})"


class NaiveBayes(Classifier):
    """Counts the values of nominal and 0/1 attributes, and fits a normal curve to numeric ones.

    `alpha` is added to the count of each value, and with `smooth_priors` to that of each class
    too, as in Weka. The m-estimate shares `m` among the values instead. A "sample" `variance`
    divides by n - 1, and a "population" one by n. A missing or new value is left out.

    >>> from course_lib import datasets
    >>> weather = datasets.load("weather")
    >>> model = NaiveBayes(alpha=0).fit(weather.drop(columns="play"), weather["play"])
    >>> model.posterior(["sunny", "cool", "high", "true"])
    Posterior('no': 0.795, 'yes': 0.205)
    """

    def __init__(
        self,
        alpha: float = 1,
        *,
        m: float | None = None,
        smooth_priors: bool = False,
        variance: str = "sample",
    ) -> None:
        self.alpha, self.m, self.smooth_priors, self.variance = alpha, m, smooth_priors, variance

    def added(self, values: int) -> float:
        """What smoothing adds to the count of each of that many values."""
        return self.alpha if self.m is None else self.m / max(values, 1)

    @np.errstate(divide="ignore")  # log 0 is -inf, as wanted
    def fit(self, X: Any, y: Any) -> Self:
        """Count the classes, then describe each attribute within each class."""
        inputs.number("alpha", self.alpha)
        if self.m is not None and inputs.number("m", self.m) >= 0 and self.alpha not in (0, 1):
            raise ValueError(tr("alpha and m are two ways to smooth. Give only one of them."))
        ddof = VARIANCES[inputs.one_of("variance", self.variance, VARIANCES)]
        matrix, y = self._learn(X, y)
        k, self._coded = len(self.labels_), _two_valued(matrix, self.attributes_)
        counted = {j: a.values for j, a in enumerate(self.attributes_) if a.values} | self._coded
        if k * sum(map(len, counted.values())) > MAX_CELLS:
            message = tr("There are too many counts. Drop the identifiers, or merge rare classes.")
            raise ValueError(message)
        self.class_counts_ = np.bincount(y, minlength=k)
        self.priors_ = shares(self.class_counts_, self.added(k) if self.smooth_priors else 0)
        self.frequencies_ = {
            j: Frequencies(values, self._codes(matrix, j), y, k, self.added(len(values)))
            for j, values in counted.items()
        }
        self.numeric_ = np.delete(np.arange(len(matrix)), list(counted))
        self.normals_ = Normals(matrix[self.numeric_] if counted else matrix, y, k, ddof)
        return self

    def _codes(self, matrix: np.ndarray, j: int) -> np.ndarray:
        """Each record's position among the values of a counted attribute."""
        if j not in self._coded:
            return matrix[j]
        low, high = self._coded[j]
        return np.select([matrix[j] == low, matrix[j] == high], [0, 1], attributes.UNSEEN)

    def _log_likelihoods(self, matrix: np.ndarray) -> Iterator[np.ndarray]:
        for j, frequencies in self.frequencies_.items():
            yield frequencies.log_likelihoods(self._codes(matrix, j))
        if len(self.numeric_):
            numbers = matrix[self.numeric_] if self.frequencies_ else matrix
            yield np.array([logs.sum(axis=0) for logs in self.normals_.log_densities(numbers)])

    def _probabilities(self, matrix: np.ndarray) -> np.ndarray:
        step = max(512, _BLOCK // max(8, len(self.numeric_)))
        blocks = (matrix[:, i : i + step] for i in range(0, matrix.shape[1], step))
        p = np.hstack([posteriors(self.priors_, self._log_likelihoods(part)) for part in blocks])
        if np.isnan(p[0]).any():
            message = tr(
                "Every class scores zero for row {row} (counting from 0), so its posterior is "
                "undefined. Smooth the counts with alpha=1; explain(model, row) shows the zeros."
            )
            raise ValueError(message.format(row=np.isnan(p[0]).argmax()))
        return p

    @np.errstate(over="ignore")
    def posterior(self, row: Any) -> Posterior:
        """Each factor for one record: a dict, a Series, a list or a table of one row."""
        self.check_fitted()
        record, matrix = attributes.record(row, self.attributes_)
        codes, factors = matrix[:, 0].copy(), np.empty((len(self.labels_), len(matrix)))
        for j, frequencies in self.frequencies_.items():
            codes[j] = codes[j] if np.isnan(codes[j]) else self._codes(matrix, j)[0]
            factors[:, [j]] = frequencies.log_likelihoods(codes[[j]])
        densities = self.normals_.log_densities(matrix[self.numeric_])
        factors[:, self.numeric_] = [logs[:, 0] for logs in densities]
        return Posterior(copy(self), record, codes, factors)


def _two_valued(matrix: np.ndarray, described: tuple[attributes.Attribute, ...]) -> dict:
    """The numeric attributes that hold one of the `CODES`, by position."""
    head = matrix[:, :20]
    suspects = ~((np.abs(head) > 2) | (np.floor(head) < head)).any(axis=1)
    found = {
        j: tuple(np.unique(matrix[j, ~np.isnan(matrix[j])]).tolist())
        for j in suspects.nonzero()[0].tolist()
        if described[j].numeric and not described[j].unit
    }
    return {j: values for j, values in found.items() if values in CODES}
