"""What the course's models share: scikit-learn's interface around a matrix of attributes."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import Tags

from course_lib import attributes, inputs, labels, pairing, targets
from course_lib.language import tr

MAX_CELLS = 30_000_000  # in a table with a row for each class


class Classifier(ClassifierMixin, BaseEstimator):
    """A subclass starts `fit` with `_learn`, and provides `_probabilities`.

    Inside a model, classes are in declared order (`labels_`), which settles ties. `classes_`
    and the columns of `predict_proba` are sorted, as scikit-learn's scorers assume.
    """

    _tie = 1e-12  # probabilities closer than this are equal

    def _learn(self, X: Any, y: Any, *, unlabelled: bool = False) -> tuple[np.ndarray, np.ndarray]:
        """Record the attributes and classes. Return the matrix, and each record's class."""
        fold = isinstance(X, attributes.Encoded)  # the whole table has been checked already
        read = inputs.labels if fold else targets.to_learn
        self.labels_, codes = read(y, "y", allow_missing=unlabelled)
        self.attributes_, matrix = attributes.learn(X)
        pairing.same_length(X=matrix.T, y=codes)
        if not fold:
            pairing.same_order(X=X, y=y)
            pairing.target_apart(X, y if isinstance(y, pd.Series) else self.labels_.take(codes))
        self._sorted = inputs.sorted_order(self.labels_)
        self.classes_ = self.labels_[self._sorted]
        self.n_features_in_ = len(self.attributes_)
        return (matrix[:, codes >= 0], codes[codes >= 0]) if codes.min() < 0 else (matrix, codes)

    def _probabilities(self, matrix: np.ndarray) -> np.ndarray:
        """P(class | record), with a row for each class and a column for each record."""
        raise NotImplementedError

    def check_fitted(self) -> None:
        """Raise an error that says what to do, if `fit` has not been called."""
        if not hasattr(self, "classes_"):
            raise NotFittedError(
                tr("This {model} is not fitted. Call .fit(X, y) first.", model=type(self).__name__)
            )

    def encode(self, X: Any) -> np.ndarray:
        """The matrix of new records, laid out as the training one."""
        self.check_fitted()
        matrix = attributes.encode(X, self.attributes_)
        if matrix.shape[1] * len(self.classes_) > MAX_CELLS:
            most = MAX_CELLS // len(self.classes_)
            raise ValueError(
                tr(
                    "With {k} classes, pass at most {most} rows at a time.",
                    k=len(self.classes_),
                    most=most,
                )
            )
        return matrix

    def predict_proba(self, X: Any) -> np.ndarray:
        """The probability of each of `classes_`, for each row."""
        return self._probabilities(self.encode(X))[self._sorted].T

    def predict(self, X: Any) -> np.ndarray:
        """The most probable class of each row; among equals, the first in declared order."""
        p = self._probabilities(self.encode(X))
        return self.labels_[(p >= p.max(axis=0) - self._tie).argmax(axis=0)]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy on these records."""
        self.check_fitted()
        pairing.same_order(X=X, y=y)
        labels.refuse_renamed(inputs.labels(y, "y"), self.classes_.tolist(), "y")
        return super().score(X, y, sample_weight)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags
