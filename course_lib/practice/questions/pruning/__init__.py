"""Questions on chapter 4: overfitting, and the three ways to prune."""

from course_lib.practice.questions.pruning import penalties, nodes  # noqa: F401, I001 (simplest first)
