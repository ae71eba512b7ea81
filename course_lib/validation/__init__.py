"""Estimating how a model will do on records that it has not seen.

The model is anything with `fit` and `predict`. `metric` is a rate of the confusion matrix
("accuracy" by default; give `positive` for "precision", "f1" and the like) or, for a numeric
target, "mae" (the default of scikit-learn's regressors), "mse" or "rmse". Rows are named by
their positions, counting from 0.
"""

from course_lib.validation.estimate import Estimate
from course_lib.validation.methods import (
    bootstrap_632,
    holdout,
    k_fold,
    leave_one_out,
    random_subsampling,
)

__all__ = ["Estimate", "bootstrap_632", "holdout", "k_fold", "leave_one_out", "random_subsampling"]
