"""The "write the function" exercises: one module a chapter."""

from course_lib.practice.functions import (
    apriori,
    bayes,
    evaluation,
    pruning,
    roc,
    trees,
    validation,
)

__all__ = ["apriori", "bayes", "evaluation", "pruning", "roc", "trees", "validation"]
