"""Rows of a table by position: those that a student lists, and those that a model is handed."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_lib import inputs, pairing
from course_lib.attributes import Encoded
from course_lib.classifier import Classifier
from course_lib.language import tr


def table_for(model: Any, X: Any, y: Any, n: int) -> Any:
    """X, checked against the n values of y.

    For the course's own models it is read once, so a column has the same type in every round.
    """
    table = pd.DataFrame(X) if isinstance(X, Mapping) else X
    if isinstance(X, str) or not hasattr(X, "__len__"):
        message = tr("X must be a table with a row for each record, not {X}.", X=f"{X!r:.40}")
        raise ValueError(message)
    length = table.shape[0] if hasattr(table, "shape") else len(table)
    pairing.same_length(X=range(length), y=range(n))
    if n < 2:
        raise ValueError(tr("X needs at least 2 rows: one to train on, and one to test."))
    pairing.same_order(X=table, y=y)
    pairing.target_apart(table, y)
    ours = isinstance(model, Classifier) and type(model).__module__.startswith("course_lib.")
    return Encoded.of(table) if ours else table  # a student's subclass may read the table itself


def taken(X: Any, rows: np.ndarray | None) -> Any:
    """These rows, or else all of them, in the form of the table itself."""
    if rows is None:
        return X
    if isinstance(X, pd.DataFrame | pd.Series | np.ndarray):
        return X.take(rows, axis=0)
    if isinstance(X, Encoded):
        return X.take(rows)
    return X[rows] if hasattr(X, "shape") else [X[i] for i in rows.tolist()]


def positions(name: str, rows: Any, n: int) -> np.ndarray:
    """A student's list of row positions, checked."""
    listed = np.array(list(rows) if pd.api.types.is_list_like(rows) else rows)
    whole = listed.ndim == 1 and listed.dtype.kind in "iu" and len(listed)
    if not whole or listed.min() < 0 or listed.max() >= n:
        raise ValueError(
            tr(
                "{name} must be a list of row positions from 0 to {last}, not {rows}. If the "
                "exercise numbers its records from 1, subtract 1.",
                name=name,
                last=n - 1,
                rows=f"{rows!r:.60}",
            )
        )
    return listed.astype(np.intp)


def folds(given: Any, X: Any, n: int) -> np.ndarray:
    """The fold of each row, from a student's label for each row or list of rows for each fold."""
    if isinstance(given, int):
        message = tr("folds lists your own folds. For {k} random ones, write k={k}.", k=given)
        raise ValueError(message)
    if isinstance(given, Sequence) and given and all(map(pd.api.types.is_list_like, given)):
        fold = _from_lists([positions("folds[i]", rows, n) for rows in given], n)
    else:
        fold = inputs.factorize(inputs.vector(given, "folds")).codes
        pairing.same_length(X=range(n), folds=fold)
        pairing.same_order(X=X, folds=given)
    if fold.min() < 0 or fold.min() == fold.max():
        raise ValueError(tr("folds must put every row in a fold, and make at least two folds."))
    return np.unique(fold, return_inverse=True)[1]


def _from_lists(tests: list[np.ndarray], n: int) -> np.ndarray:
    uses = np.bincount(np.concatenate(tests), minlength=n)
    if (uses != 1).any():
        row = (uses != 1).argmax()
        message = tr(
            "Row {row} is in {n} folds. Put each row in exactly one.", row=row, n=uses[row]
        )
        raise ValueError(message)
    fold = np.empty(n, dtype=int)
    for i, test in enumerate(tests):
        fold[test] = i
    return fold


def draws(given: Any, n: int) -> list[np.ndarray]:
    """A student's bootstrap samples, checked."""
    listed = list(given) if pd.api.types.is_list_like(given) else []
    samples = [positions("draws[i]", draw, n) for draw in listed]
    if {len(sample) for sample in samples} != {n}:
        message = tr("draws must be a list of samples, each of {n} rows like the table.", n=n)
        raise ValueError(message)
    return samples
