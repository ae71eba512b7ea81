"""The results of the rounds, and how each method makes one score of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Literal, TypeAlias

import numpy as np

from course_lib.metrics import Confusion, ratio
from course_lib.validation.splits import Split

IN_BAG, OUT_OF_BAG = 0.632, 0.368  # the shares of a large table in and out of one sample

Method: TypeAlias = Literal[
    "holdout", "random subsampling", "k-fold", "leave-one-out", ".632 bootstrap"
]


@dataclass(frozen=True)
class Residuals:
    """The total absolute and squared errors of `n` numeric predictions."""

    n: int
    absolute: float
    squared: float

    @property
    def mae(self) -> float:
        """The mean absolute error."""
        return ratio(self.absolute, self.n)

    @property
    def mse(self) -> float:
        """The mean squared error."""
        return ratio(self.squared, self.n)

    @property
    def rmse(self) -> float:
        """The root of the mean squared error."""
        return math.sqrt(self.mse)


Tally: TypeAlias = Confusion | Residuals


@dataclass(frozen=True, eq=False)
class Estimate:
    """`tests` holds each round's tally on its test records, and `splits` its (train, test) rows.

    For the bootstrap, `originals` holds each round's tally on the whole table. In Efron's
    form these are all the tally of one model, fitted on the whole table.
    """

    method: Method
    metric: str
    tests: Sequence[Tally]
    splits: Sequence[Split] = ()
    originals: Sequence[Tally] = ()
    efron: bool = False

    @cached_property
    def score(self) -> float:
        """The estimate: pooled over the records for cross-validation, else the rounds' mean."""
        if self.method in ("k-fold", "leave-one-out"):
            return getattr(self.pooled, self.metric)
        return self.mean

    @property
    def scores(self) -> np.ndarray:
        """Each round's own score; NaN where it is undefined, as with no test record."""
        tested = np.array([getattr(tally, self.metric) for tally in self.tests])
        if not self.originals:
            return tested
        original = np.array([getattr(tally, self.metric) for tally in self.originals])
        return IN_BAG * tested + OUT_OF_BAG * original

    @property
    def mean(self) -> float:
        """The plain mean of the rounds' scores, without the undefined ones."""
        return ratio(float(np.nansum(self.scores)), len(self.tests) - self.skipped)

    @property
    def skipped(self) -> int:
        """How many rounds have no score."""
        return int(np.isnan(self.scores).sum())

    @property
    def pooled(self) -> Tally:
        """The tallies of all the test sets, added up."""
        tests: Sequence[Any] = self.tests
        if isinstance(tests[0], Confusion):
            return replace(tests[0], matrix=reduce(np.add, (tally.matrix for tally in tests)))
        return Residuals(
            *map(sum, zip(*((t.n, t.absolute, t.squared) for t in tests), strict=True))
        )

    def __repr__(self) -> str:
        return f"Estimate({self.method}, rounds={len(self.tests)}, {self.metric}={self.score:.6g})"
