"""The results of the rounds, and how each method makes one score of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, TypeAlias

import numpy as np

from course_lib.language import V_
from course_lib.metrics import Confusion, ratio
from course_lib.validation.splits import Split

HOLDOUT, SUBSAMPLING, BOOTSTRAP = V_("holdout"), V_("random subsampling"), V_(".632 bootstrap")
K_FOLD, LEAVE_ONE_OUT = V_("k-fold"), V_("leave-one-out")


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


def score_632(out_of_bag: Any, on_all: Any) -> Any:
    """Blend a model's pessimistic score out of the bag with its optimistic one on all the rows."""
    return 0.632 * out_of_bag + 0.368 * on_all


@dataclass(frozen=True, eq=False)
class Estimate:
    """`tests` holds each round's tally on its test records, and `splits` its (train, test) rows.

    For the bootstrap, `originals` holds each round's tally on the whole table. In Efron's
    form these are all the tally of one model, fitted on the whole table.
    """

    method: str  # one of the five ids above
    metric: str
    tests: Sequence[Tally]
    splits: Sequence[Split] = ()
    originals: Sequence[Tally] = ()
    efron: bool = False

    @cached_property
    def score(self) -> float:
        """The estimate: pooled over the records for cross-validation, else the rounds' mean."""
        if self.method in (K_FOLD, LEAVE_ONE_OUT):
            return getattr(self.pooled, self.metric)
        return self.mean

    @property
    def scores(self) -> np.ndarray:
        """Each round's own score; NaN where it is undefined, as with no test record."""
        tested = np.array([getattr(tally, self.metric) for tally in self.tests])
        if not self.originals:
            return tested
        on_all = np.array([getattr(tally, self.metric) for tally in self.originals])
        return score_632(out_of_bag=tested, on_all=on_all)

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
        absolute, squared = sum(t.absolute for t in tests), sum(t.squared for t in tests)
        return Residuals(sum(t.n for t in tests), absolute, squared)

    def __repr__(self) -> str:
        return f"Estimate({self.method}, rounds={len(self.tests)}, {self.metric}={self.score:.6g})"
