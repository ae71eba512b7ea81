"""The workings of chapter 4: a tree's errors, the choice between trees, and a pruning."""

from course_lib.explanations.pruning import decisions  # noqa: F401  (registers with `explain`)
from course_lib.explanations.pruning.errors import explain_choice, explain_errors

__all__ = ["explain_choice", "explain_errors"]
