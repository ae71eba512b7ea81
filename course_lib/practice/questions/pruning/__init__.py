"""Questions on chapter 4: overfitting, and the three ways to prune."""

from course_lib.practice.questions.pruning import nodes, penalties  # noqa: F401
