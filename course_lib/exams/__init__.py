"""A different exam for every student. This needs the `exams` extra."""

from course_lib.exams.bundle import make, write
from course_lib.exams.form import ExamForm
from course_lib.exams.specification import DEFAULT

__all__ = ["DEFAULT", "ExamForm", "make", "write"]
