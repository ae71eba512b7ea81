"""Endless practice that names your mistake.

>>> q = exercise("evaluation.precision", seed=1)
>>> q.check(...).status, q.check("12//35").status, q.check(q.answer).status
('untouched', 'unreadable', 'right')
"""

from course_lib.practice import functions, questions  # noqa: F401  (they register the kinds)
from course_lib.practice.question import Question
from course_lib.practice.registry import exercise, kinds
from course_lib.practice.tasks import function_exercise

__all__ = ["Question", "exercise", "function_exercise", "kinds"]
