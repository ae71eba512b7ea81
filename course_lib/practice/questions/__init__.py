"""The kinds of question: one module a chapter, one function a kind."""

from . import apriori, bayes, evaluation, pruning, roc, trees, validation  # noqa: F401
