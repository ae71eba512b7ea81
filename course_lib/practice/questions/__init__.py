"""The kinds of question: one module a chapter, one function a kind."""

from course_lib.practice.questions import (
    apriori,
    bayes,
    evaluation,
    pruning,
    roc,
    trees,
    validation,
)

__all__ = ["apriori", "bayes", "evaluation", "pruning", "roc", "trees", "validation"]
