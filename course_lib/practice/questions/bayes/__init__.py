"""Questions on chapter 5: Bayes' rule and naive Bayes."""

from course_lib.practice.questions.bayes import rule, naive  # noqa: F401, I001 (simplest first)
