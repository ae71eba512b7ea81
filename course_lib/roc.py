"""ROC curves: what each threshold on a score finds, and what it costs."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from course_lib import inputs, pairing, targets
from course_lib.language import tr
from course_lib.metrics import Confusion


@dataclass(frozen=True)
class Point:
    """A classifier that only answers yes or no, in ROC space.

    >>> Point(fpr=0.25, tpr=0.75).auc
    0.75
    """

    fpr: float
    tpr: float

    def __post_init__(self) -> None:
        inputs.number("fpr", self.fpr, 0, 1)
        inputs.number("tpr", self.tpr, 0, 1)

    @property
    def auc(self) -> float:
        """The area under the two segments from (0, 0) through the point to (1, 1)."""
        return (1 + self.tpr - self.fpr) / 2


@dataclass(frozen=True, kw_only=True)
class Costs:
    """The share of records that are positive, and the price of a miss and of a false alarm.

    >>> costs = Costs(prevalence=0.1, cost_fn=3, cost_fp=1)
    >>> round(costs.slope, 3), round(costs.expected(fpr=0.1, tpr=0.5), 3)
    (3.0, 0.24)
    """

    prevalence: float
    cost_fn: float = 1
    cost_fp: float = 1

    def __post_init__(self) -> None:
        inputs.number("prevalence", self.prevalence, 0, 1)
        misses = self.prevalence * inputs.number("cost_fn", self.cost_fn)
        alarms = (1 - self.prevalence) * inputs.number("cost_fp", self.cost_fp)
        if not misses and not alarms:
            raise ValueError(tr("No error costs anything here. Raise cost_fn or cost_fp above 0."))

    @property
    def slope(self) -> float:
        """The slope of the isocost lines, along which the expected cost stays the same."""
        misses = self.prevalence * self.cost_fn
        return (1 - self.prevalence) * self.cost_fp / misses if misses else math.inf

    def expected(self, fpr: Any, tpr: Any) -> Any:
        """The mean cost of a record, at one point or at arrays of them."""
        p = self.prevalence
        return p * (1 - tpr) * self.cost_fn + (1 - p) * fpr * self.cost_fp

    def cheapest(self, fpr: Any, tpr: Any) -> list[int]:
        """The positions of the points that share the lowest expected cost."""
        cost = self.expected(np.asarray(fpr), np.asarray(tpr))
        return np.flatnonzero(cost <= cost.min() * (1 + 1e-12)).tolist()


@dataclass(frozen=True, eq=False, repr=False)
class Curve:
    """For each threshold, the positives (`tp`) and negatives (`fp`) that score at least that.

    The thresholds fall from infinity, which nothing reaches, through every distinct score.
    """

    positive: Hashable
    negative: Hashable
    thresholds: np.ndarray
    tp: np.ndarray
    fp: np.ndarray

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    @property
    def tpr(self) -> np.ndarray:
        """The true positive rate at each threshold."""
        return self.tp / self.positives

    @property
    def fpr(self) -> np.ndarray:
        """The false positive rate at each threshold."""
        return self.fp / self.negatives

    @cached_property
    def auc(self) -> float:
        """The area under the curve, as a sum of trapezia. It is never flipped, even below 1/2."""
        twice = np.diff(self.fp) @ (self.tp[:-1] + self.tp[1:])  # in counts, which keeps it exact
        return int(twice) / (2 * self.positives * self.negatives)

    def at(self, threshold: float) -> Confusion:
        """The confusion matrix of predicting positive when the score is at least `threshold`."""
        if not isinstance(threshold, Real) or math.isnan(threshold):
            wrong = tr("threshold must be a number, like the scores, not {value}.")
            raise ValueError(wrong.format(value=f"{threshold!r:.40}"))
        last = np.count_nonzero(self.thresholds >= float(threshold)) - 1
        tp, fp = self.tp[last], self.fp[last]
        counts = np.array([[tp, self.positives - tp], [fp, self.negatives - fp]])
        return Confusion((self.positive, self.negative), counts, self.positive)

    def hull(self) -> "Hull":
        """The upper convex hull: drop each point where the curve does not turn right; repeat."""
        kept = np.arange(len(self.tp))
        while True:
            across, up = np.diff(self.fp[kept]), np.diff(self.tp[kept])
            turns_right = up[:-1] * across[1:] > up[1:] * across[:-1]
            if turns_right.all():
                corners = self.thresholds[kept], self.tp[kept], self.fp[kept]
                return Hull(self.positive, self.negative, *corners, self)
            kept = kept[np.r_[True, turns_right, True]]

    def best(
        self, *, cost_fn: float = 1, cost_fp: float = 1, prevalence: float | None = None
    ) -> "Best":
        """The corner of the hull with the lowest expected cost; among equals, the lowest threshold.

        `prevalence` is the share of positives where the model will be used: by default, as here.
        """
        if prevalence is None:
            prevalence = self.positives / (self.positives + self.negatives)
        costs, hull = Costs(prevalence=prevalence, cost_fn=cost_fn, cost_fp=cost_fp), self.hull()
        i = costs.cheapest(hull.fpr, hull.tpr)[-1]
        point = Point(float(hull.fpr[i]), float(hull.tpr[i]))
        return Best(float(hull.thresholds[i]), point, costs, hull)

    def __repr__(self) -> str:
        found = f"positive={self.positive!r}, points={len(self.tp)}, auc={self.auc:.3f}"
        return f"{type(self).__name__}({found})"


@dataclass(frozen=True, eq=False, repr=False)
class Hull(Curve):
    """The corners of a curve's convex hull. No other threshold is cheaper, whatever the costs."""

    curve: Curve

    def hull(self) -> "Hull":
        return self


@dataclass(frozen=True, repr=False)
class Best:
    """The cheapest threshold for some costs, and the hull that it was chosen from."""

    threshold: float
    point: Point
    costs: Costs
    hull: Hull

    @property
    def cost(self) -> float:
        """The expected cost of a record at that threshold."""
        return self.costs.expected(self.point.fpr, self.point.tpr)

    def __repr__(self) -> str:
        return f"Best(threshold={self.threshold:.6g}, cost={self.cost:.3g})"


def curve(
    actual: Any, scores: Any, positive: Hashable | None = None, *, classes: Any = None
) -> Curve:
    """The ROC curve of scores that are higher for records more likely to be positive.

    Tied scores share a point, and every class but `positive` is negative. A label that
    looks like a slip for another is refused, unless `classes` lists them all. On Tan's table:

    >>> from course_lib import datasets
    >>> tan = datasets.load("roc_tan")
    >>> c = curve(tan["label"], tan["score"])
    >>> c.tp.tolist(), c.fp.tolist(), c.auc
    ([0, 1, 2, 2, 3, 3, 4, 4, 5], [0, 0, 0, 1, 3, 4, 4, 5, 5], 0.56)
    >>> c.at(0.85).recall, c.hull().auc, c.best().threshold
    (0.6, 0.7, 0.93)
    """
    pairing.same_order(actual=actual, scores=scores)
    scores = targets.scores(scores)
    is_positive, positive, negative = targets.sides(actual, positive, classes)
    pairing.same_length(actual=is_positive, scores=scores)

    distinct, records = np.unique(scores, return_counts=True)
    places = distinct.searchsorted(np.sort(scores.compress(is_positive)))
    hits = np.bincount(places, minlength=len(distinct))  # the positives at each distinct score
    tp = np.cumulative_sum(hits[::-1], include_initial=True)  # from the highest score down
    fp = np.cumulative_sum((records - hits)[::-1], include_initial=True)
    thresholds = np.concatenate(([np.inf], distinct[::-1]), dtype=scores.dtype)
    return Curve(positive, negative, thresholds, tp, fp)
