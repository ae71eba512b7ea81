"""Training a fresh copy of a model on some rows, and tallying its predictions on others."""

from collections.abc import Hashable, Mapping
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_regressor

from course_lib import inputs
from course_lib.metrics import Confusion
from course_lib.validation.estimate import Residuals, Tally

OVERALL = ("accuracy", "error", "macro_f1")
OF_ONE_CLASS = ("precision", "recall", "f1", "specificity", "fpr", "fnr")
NUMERIC = ("mae", "mse", "rmse")


class Trial:
    """A model, a table and a metric, checked. `classes` is None for a numeric target."""

    def __init__(
        self, model: Any, X: Any, y: Any, metric: str | None, positive: Hashable | None
    ) -> None:
        if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
            raise ValueError(
                "The first argument must be a model with fit and predict, such as trees.C45() "
                f"with its brackets, then X and y. It is {inputs.sort_of(model)}."
            )
        if metric is None:
            regressor = hasattr(model, "__sklearn_tags__") and is_regressor(model)
            metric = "mae" if regressor else "accuracy"
        self.metric = inputs.one_of("metric", metric, OVERALL + OF_ONE_CLASS + NUMERIC)
        self.classes: tuple[Hashable, ...] | None = None
        self.strata: np.ndarray | None = None  # the same, whichever class is positive
        if metric in NUMERIC:
            self.actual = self._y = _numbers(y, "y")
        else:
            self._read_classes(y, positive)
        self.n = len(self.actual)
        self._model = clone(model, safe=False)
        self.X: Any = pd.DataFrame(X) if isinstance(X, Mapping) else X
        if isinstance(X, str) or not hasattr(X, "__len__"):
            raise ValueError(f"X must be a table with a row for each record, not {X!r:.40}.")
        rows = self.X.shape[0] if hasattr(self.X, "shape") else len(self.X)
        inputs.same_length(X=range(rows), y=self.actual)
        inputs.whole("The number of rows", self.n, 2)
        inputs.target_apart(X, y)

    def _read_classes(self, y: Any, positive: Hashable | None) -> None:
        """Number the classes with the positive one first, as a confusion matrix has them."""
        column = inputs.vector(y, "y")
        found, codes = inputs.labels(column, "y")
        self._y = column if isinstance(column, pd.Categorical) else found[codes]
        self._positive = inputs.positive_class(found.tolist(), positive)
        if self._positive is None and self.metric in OF_ONE_CLASS:
            raise inputs.need_positive(found)
        first = [] if self._positive is None else [self._positive]
        self.classes = tuple(dict.fromkeys(first + found.tolist()))
        self._place = {label: code for code, label in enumerate(self.classes)}
        self.strata, self.actual = codes, self._coded(found, codes)

    def _coded(self, found: np.ndarray, codes: np.ndarray) -> np.ndarray:
        places = [self._place.get(label, -1) for label in found.tolist()]
        if -1 in places or codes.min() < 0:
            raise ValueError(
                f"The model predicts {inputs.listing(found, 3)}, but the classes are "
                f"{inputs.listing(self._place)}. For a numeric target, pass metric='mae'."
            )
        return np.array(places).take(codes)

    def predictions(self, train: np.ndarray, test: np.ndarray | None = None) -> np.ndarray:
        """Fit on the `train` rows, and predict the `test` rows, or else every row."""
        model = deepcopy(self._model)
        try:
            model.fit(_rows(self.X, train), self._y.take(train))
            predicted = model.predict(self.X if test is None else _rows(self.X, test))
        except ValueError as problem:
            problem.add_note(f"This model was trained on {len(train)} rows, in one of the rounds.")
            raise
        name = "What the model predicts"
        if self.classes is None:
            return _numbers(predicted, name)
        return self._coded(*inputs.factorize(inputs.vector(predicted, name)))

    def tally(self, predicted: np.ndarray, rows: np.ndarray | slice = slice(None)) -> Tally:
        """Compare the predictions for these rows with the truth."""
        actual = self.actual[rows]
        inputs.same_length(y=actual, predicted=predicted)
        if self.classes is None:
            errors = np.abs(actual - predicted)
            return Residuals(len(errors), float(errors.sum()), float(errors @ errors))
        k = len(self.classes)
        pairs = np.bincount(actual * k + predicted, minlength=k * k)
        return Confusion(self.classes, pairs.reshape(k, k), self._positive)


def _rows(X: Any, rows: np.ndarray) -> Any:
    if isinstance(X, pd.DataFrame | pd.Series | np.ndarray):
        return X.take(rows, axis=0)
    return X[rows] if hasattr(X, "shape") else [X[i] for i in rows.tolist()]


def _numbers(values: Any, name: str) -> np.ndarray:
    column = np.asarray(inputs.vector(values, name))
    numbers = np.asarray(pd.to_numeric(column, errors="coerce"), dtype=float)
    if not np.isfinite(numbers).all():
        row = np.isfinite(numbers).argmin()
        raise ValueError(
            f"{name} has {inputs.listing(column[[row]])} at row {row} (counting from 0), but "
            "this metric needs a number in each row. For classes, pass metric='accuracy'."
        )
    return numbers
