"""Setting and marking an exam in a notebook, with no terminal."""

from course_lib.exams.forms.marking import MarkingForm
from course_lib.exams.forms.setting import ExamForm

__all__ = ["ExamForm", "MarkingForm"]
