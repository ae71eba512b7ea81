"""Questions on chapter 3: splits, and the growth of a tree."""

from course_lib.practice.questions.trees import splits, growth, whole  # noqa: F401, I001 (simplest first)
