"""Which rows train and which test, in each round."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from course_lib import inputs
from course_lib.language import tr


class Split(NamedTuple):
    """Row positions. A bootstrap's `train` holds repeats."""

    train: np.ndarray
    test: np.ndarray


@dataclass(frozen=True, repr=False)
class Splits(Sequence[Split]):
    """Each split is made when asked for: leave-one-out's would otherwise hold N² positions."""

    make: Callable[[int], Split]
    rounds: int

    def __len__(self) -> int:
        return self.rounds

    def __getitem__(self, i: Any) -> Any:
        chosen = range(self.rounds)[i]
        return list(map(self.make, chosen)) if isinstance(chosen, range) else self.make(chosen)

    def __repr__(self) -> str:
        return f"Splits(rounds={self.rounds})"


def held_out(n: int, test_size: float, rounds: int, seed: int) -> Splits:
    """Each round draws its test rows afresh, without replacement. Their number is rounded up."""
    size = math.ceil(round(n * inputs.number("test_size", test_size, 0, 1), 9))
    if not 0 < size < n:
        raise ValueError(
            tr(
                "test_size={share} puts {size} of the {n} rows in the test set. Choose a share "
                "that leaves at least one row to test and one to train.",
                share=test_size,
                size=size,
                n=n,
            )
        )
    make = partial(_held_out, n, size, inputs.whole("seed", seed))
    return Splits(make, inputs.whole("rounds", rounds, 1))


def _held_out(n: int, size: int, seed: int, i: int) -> Split:
    return tested_on(np.random.default_rng([seed, i]).permutation(n) < size)


def tested_on(chosen: np.ndarray) -> Split:
    """Test on the rows that are marked True, and train on the others."""
    return Split(np.flatnonzero(~chosen), np.flatnonzero(chosen))


def deal(n: int, k: int, classes: np.ndarray | None, seed: int | None) -> np.ndarray:
    """The fold of each row. Without a seed, the rows are not shuffled.

    With `classes`, deal the rows out like cards, one class after another. Without, cut k blocks.

    >>> deal(7, 3, None, None).tolist(), deal(6, 2, np.array([0, 1, 1, 0, 0, 0]), None).tolist()
    ([0, 0, 0, 1, 1, 2, 2], [0, 0, 1, 1, 0, 1])
    """
    order = np.arange(n) if seed is None else np.random.default_rng(seed).permutation(n)
    turns, folds = np.arange(n) % k, np.empty(n, dtype=int)
    if classes is None:
        folds[order] = np.sort(turns)
    else:
        folds[order[np.argsort(classes[order], kind="stable")]] = turns
    return folds


def folded(folds: np.ndarray) -> Splits:
    """Round i tests on fold i."""
    return Splits(partial(_folded, folds), int(folds.max()) + 1)


def _folded(folds: np.ndarray, i: int) -> Split:
    return tested_on(folds == i)


def resampled(n: int, rounds: int, seed: int) -> Splits:
    """Each round draws n rows with replacement."""
    make = partial(_resampled, n, inputs.whole("seed", seed))
    return Splits(make, inputs.whole("rounds", rounds, 1))


def _resampled(n: int, seed: int, i: int) -> Split:
    return bagged(np.random.default_rng([seed, i]).integers(n, size=n), n)


def bagged(draw: np.ndarray, n: int) -> Split:
    """Train on the rows drawn, and test on those that are out of the bag."""
    return Split(draw, np.flatnonzero(np.bincount(draw, minlength=n) == 0))
