"""The confusion matrix, and the rates that are read from it."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from course_lib import inputs, labels, pairing
from course_lib.language import V_, tr


def ratio(part: float, whole: float) -> float:
    """part / whole, which is undefined (NaN, never a silent 0) when the whole is empty."""
    return part / whole if whole else math.nan


@dataclass(frozen=True, eq=False, repr=False)
class Confusion:
    """Counts of records, by actual class (rows) and predicted class (columns), positive first.

    With more than two classes, `tp`, `precision` and the like set the positive class against
    all the others.

    >>> m = Confusion.from_counts(tp=4, fn=2, fp=1, tn=8)
    >>> m.accuracy, m.precision, round(m.recall, 3), round(m.f1, 3)
    (0.8, 0.8, 0.667, 0.727)
    """

    classes: tuple[Hashable, ...]
    matrix: np.ndarray
    positive: Hashable | None = None

    @classmethod
    def from_counts(cls, *, tp: int, fn: int, fp: int, tn: int) -> Self:
        """The matrix of two classes, from its four counts."""
        named = {"tp": tp, "fn": fn, "fp": fp, "tn": tn}
        counts = [inputs.whole(name, count) for name, count in named.items()]
        return cls((V_("positive"), V_("negative")), np.reshape(counts, (2, 2)), "positive")

    @classmethod
    def from_matrix(cls, classes: Iterable[Hashable], rows: Iterable[Iterable[int]]) -> Self:
        """The matrix of any classes, from a row of counts for each actual class.

        >>> Confusion.from_matrix(["cat", "dog", "fox"], [[5, 1, 0], [2, 6, 1], [0, 1, 4]]).accuracy
        0.75
        """
        names, counts = tuple(classes), np.array(rows, dtype=object)
        if len(set(names)) < len(names) or counts.shape != (len(names), len(names)):
            raise ValueError(
                tr(
                    "Pass the classes, each once, and then one row for each, with a count for "
                    "each. Here the classes are {classes} and the shape is {shape}.",
                    classes=inputs.listing(names),
                    shape=counts.shape,
                )
            )
        checked = [inputs.whole("rows[i][j]", count) for count in counts.flat]
        return cls(names, np.reshape(checked, counts.shape))

    def for_class(self, positive: Hashable) -> Self:
        """The same counts, with another class as the positive one."""
        first = self.classes.index(inputs.one_of("positive", positive, self.classes))
        order = [first, *(i for i in range(len(self.classes)) if i != first)]
        classes = tuple(self.classes[i] for i in order)
        return type(self)(classes, self.matrix[order][:, order], classes[0])

    @property
    def n(self) -> int:
        """The number of records."""
        return int(self.matrix.sum())

    @property
    def correct(self) -> int:
        """The records on the diagonal."""
        return int(self.matrix.trace())

    @property
    def tp(self) -> int:
        """True positives: positive, and predicted so."""
        if self.positive is None:
            raise inputs.need_positive(self.classes)
        return int(self.matrix[0, 0])

    @property
    def fn(self) -> int:
        """False negatives: positives that were missed (type II errors)."""
        return int(self.matrix[0].sum()) - self.tp

    @property
    def fp(self) -> int:
        """False positives: false alarms (type I errors)."""
        return int(self.matrix[:, 0].sum()) - self.tp

    @property
    def tn(self) -> int:
        """True negatives: negative, and predicted so."""
        return self.n - self.tp - self.fn - self.fp

    @property
    def accuracy(self) -> float:
        """The share of all records that are predicted right."""
        return ratio(self.correct, self.n)

    @property
    def error(self) -> float:
        """The share of all records that are predicted wrong."""
        return ratio(self.n - self.correct, self.n)

    @property
    def precision(self) -> float:
        """The share of predicted positives that are positive."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        """The share of positives that are found: sensitivity, the true positive rate."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall, in a form that stays defined when TP is 0."""
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def specificity(self) -> float:
        """The share of negatives that are cleared: the true negative rate."""
        return ratio(self.tn, self.tn + self.fp)

    @property
    def fpr(self) -> float:
        """The share of negatives that raise a false alarm: the false positive rate."""
        return ratio(self.fp, self.fp + self.tn)

    @property
    def fnr(self) -> float:
        """The share of positives that are missed: the false negative rate."""
        return ratio(self.fn, self.fn + self.tp)

    @property
    def macro_f1(self) -> float:
        """The plain mean of the F1 of each class that occurs or is predicted."""
        sizes = self.matrix.sum(axis=0) + self.matrix.sum(axis=1)  # each class's 2TP + FP + FN
        f1 = 2 * self.matrix.diagonal()[sizes > 0] / sizes[sizes > 0]
        return ratio(float(f1.sum()), len(f1))

    def __repr__(self) -> str:
        if self.positive is None:
            return f"Confusion({inputs.listing(self.classes)}: correct={self.correct}, n={self.n})"
        counts = f"tp={self.tp}, fn={self.fn}, fp={self.fp}, tn={self.tn}"
        return f"Confusion(positive={inputs.listing([self.positive])}, {counts})"


def confusion(
    actual: Any, predicted: Any, positive: Hashable | None = None, *, classes: Any = None
) -> Confusion:
    """Count each pair of actual and predicted class.

    A label that looks like a slip for another is refused, unless `classes` lists them all.
    On the loan table, suspect everyone who owns no home:

    >>> from course_lib import datasets
    >>> loan = datasets.load("loan")
    >>> suspected = loan["home_owner"].map({"No": "Yes", "Yes": "No"})
    >>> confusion(loan["defaulted"], suspected, positive="Yes")
    Confusion(positive='Yes', tp=3, fn=0, fp=4, tn=3)
    """
    real, guessed = inputs.labels(actual, "actual"), inputs.labels(predicted, "predicted")
    pairing.same_length(actual=real.codes, predicted=guessed.codes)
    pairing.same_order(actual=actual, predicted=predicted)
    classes = labels.classes_of(real, guessed, classes)
    positive = inputs.positive_class(classes, positive)
    if positive is not None and positive not in classes:
        classes.append(positive)

    rows, columns = labels.positions(real, classes), labels.positions(guessed, classes)
    result = Confusion(tuple(classes), count_pairs(rows, columns, len(classes)))
    return result if positive is None else result.for_class(positive)


def count_pairs(actual: np.ndarray, predicted: np.ndarray, k: int) -> np.ndarray:
    """The matrix of classes numbered from 0 to k - 1: each record adds 1 to its cell."""
    cells = actual * k + predicted
    return np.bincount(cells, minlength=k * k).reshape(k, k)
