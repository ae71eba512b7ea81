"""Endless practice that checks your working, and names your mistake.

>>> q = exercise("evaluation.precision", seed=1)
>>> q.check(...).status, q.check("12//35").status, q.check(q.answer).status
('untouched', 'unreadable', 'right')
"""

from importlib import import_module
from pkgutil import iter_modules

from course_lib.practice import concepts, functions, questions, writing
from course_lib.practice.prose import written_exercise, written_kinds
from course_lib.practice.question import Question, question_on
from course_lib.practice.registry import exercise, kinds
from course_lib.practice.tasks import function_exercise

__all__ = [
    "Question",
    "exercise",
    "function_exercise",
    "kinds",
    "question_on",
    "written_exercise",
    "written_kinds",
]

for _package in (questions, concepts, writing, functions):  # their modules register the kinds
    for _module in iter_modules(_package.__path__):
        import_module(f"{_package.__name__}.{_module.name}")
