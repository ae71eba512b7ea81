"""Questions on chapter 2: estimating how well a model does."""

from course_lib.practice.questions.validation import estimates, by_hand, bootstrap  # noqa: F401, I001 (simplest first)
