"""Training a fresh copy of a model on some rows, and tallying its predictions on others."""

from collections.abc import Hashable, Iterator, Sequence
from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone, is_regressor

from course_lib import inputs, labels, pairing, rows, targets
from course_lib.language import tr
from course_lib.metrics import Confusion, count_pairs
from course_lib.progress import progress
from course_lib.validation.estimate import Residuals, Tally
from course_lib.validation.splits import Split

OVERALL = ("accuracy", "error", "macro_f1")
OF_ONE_CLASS = ("precision", "recall", "f1", "specificity", "fpr", "fnr")
NUMERIC = ("mae", "mse", "rmse")
MAX_CELLS = 25_000_000  # in the confusion matrices of all the rounds


class Trial:
    """A model, a table and a metric, checked. `classes` is empty for a numeric target."""

    def __init__(
        self, model: Any, X: Any, y: Any, metric: str | None, positive: Hashable | None
    ) -> None:
        if isinstance(model, type) or not (hasattr(model, "fit") and hasattr(model, "predict")):
            raise ValueError(
                tr(
                    "The first argument must be a model with fit and predict, such as trees.C45() "
                    "with its brackets. Then come X and y."
                )
            )
        if metric is None:
            regressor = hasattr(model, "__sklearn_tags__") and is_regressor(model)
            metric = "mae" if regressor else "accuracy"
        self.metric = inputs.one_of("metric", metric, OVERALL + OF_ONE_CLASS + NUMERIC)
        self.classes: tuple[Hashable, ...] = ()
        self.strata: np.ndarray | None = None  # the same, whichever class is positive
        if metric in NUMERIC:
            self.actual = self._y = targets.measures(y, "y")
        else:
            self._read_classes(y, positive)
        self.n = len(self.actual)
        self._model = clone(model, safe=False)
        self._X = rows.table_for(model, X, y, self.n)

    def _read_classes(self, y: Any, positive: Hashable | None) -> None:
        """Number the classes with the positive one first, as a confusion matrix has them."""
        column = inputs.vector(y, "y")
        found, self.strata = target = targets.to_learn(column)
        self._y = column if isinstance(column, pd.Categorical) else found[self.strata]
        self._positive = inputs.positive_class(found.tolist(), positive)
        if self._positive is None and self.metric in OF_ONE_CLASS:
            raise inputs.need_positive(found)
        first = [] if self._positive is None else [self._positive]
        self.classes = tuple(dict.fromkeys(first + found.tolist()))
        self.actual = labels.positions(target, self.classes)

    def each(self, rounds: Sequence[Split]) -> Iterator[Split]:
        """The rounds in turn, if there is room for their tallies."""
        if len(rounds) * len(self.classes) ** 2 > MAX_CELLS:
            message = tr("{k} classes are too many for {n} rounds. Use k_fold, or merge classes.")
            raise ValueError(message.format(k=len(self.classes), n=len(rounds)))
        return progress(rounds, tr("Training and testing"))

    def predictions(self, train: np.ndarray, test: np.ndarray | None = None) -> np.ndarray:
        """Fit on the `train` rows, and predict the `test` rows, or else every row."""
        model = deepcopy(self._model)
        try:
            model.fit(rows.taken(self._X, train), self._y.take(train))
            predicted = model.predict(rows.taken(self._X, test))
        except ValueError as problem:
            problem.add_note(tr("This was in a round that trains on {n} rows.", n=len(train)))
            raise
        if self.classes:
            return targets.predicted(predicted, self.classes)
        return targets.measures(predicted, "model.predict(X)")

    def tally(self, predicted: np.ndarray, test: np.ndarray | slice = slice(None)) -> Tally:
        """Compare the predictions for these rows with the truth."""
        actual = self.actual[test]
        pairing.same_length(y=actual, predicted=predicted)
        if self.classes:
            counts = count_pairs(actual, predicted, len(self.classes))
            return Confusion(self.classes, counts, self._positive)
        errors = np.abs(actual - predicted)
        return Residuals(len(errors), float(errors.sum()), float(errors @ errors))
