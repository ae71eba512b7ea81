"""The wording of every result: one module a subject, each registered with `explain`."""

from course_lib.explanations import metrics  # noqa: F401  (the others load on first use)
from course_lib.explanations.dispatch import explain

__all__ = ["explain"]
