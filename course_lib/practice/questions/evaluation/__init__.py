"""Questions on chapter 1: the confusion matrix and its rates."""

from course_lib.practice.questions.evaluation import rates  # noqa: F401
