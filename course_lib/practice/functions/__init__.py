"""The "write the function" exercises: one module a chapter."""

from . import apriori, bayes, evaluation, pruning, roc, trees, validation  # noqa: F401
