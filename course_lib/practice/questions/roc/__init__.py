"""Questions on chapter 7: ROC curves and costs."""

from course_lib.practice.questions.roc import curves, costs  # noqa: F401, I001 (simplest first)
