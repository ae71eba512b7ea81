"""The wording of every result: one module a subject, each registered with `explain`."""

from course_lib.explanations import (  # noqa: F401
    association,
    bayes,
    hashing,
    metrics,
    pruning,
    roc,
    splits,
    trees,
    validation,
)
from course_lib.explanations.dispatch import explain

__all__ = ["explain"]
