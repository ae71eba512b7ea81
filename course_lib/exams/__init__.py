"""A different exam for every student, from the class list to the grades.

This needs the `exams` extra.
"""

from course_lib.exams.archives import remake
from course_lib.exams.bundle import make, write
from course_lib.exams.forms import ExamForm, MarkingForm
from course_lib.exams.results import mark
from course_lib.exams.specification import DEFAULT

__all__ = ["DEFAULT", "ExamForm", "MarkingForm", "make", "mark", "remake", "write"]
