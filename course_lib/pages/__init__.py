"""What a student answers on: the sheet, the drill, the mock exam, and their record.

A page writes its own HTML and judges what comes back. It needs only the standard library, so the
same page runs behind a notebook and in a browser. `page.js` carries the events.
"""

from collections.abc import Mapping
from typing import Any

from course_lib.pages.course import Course
from course_lib.pages.drill import Drill
from course_lib.pages.mock import MockExam
from course_lib.pages.page import Page
from course_lib.pages.record import Record
from course_lib.pages.standing import Standing
from course_lib.pages.written import sheet_for

__all__ = ["Course", "Page", "Record", "build"]


def build(spec: Mapping[str, Any], record: Record, course: Course) -> Page:
    """The page that some JSON describes: its name under "page", and its arguments."""
    options = dict(spec)
    if (name := options.pop("page")) == "sheet":
        return sheet_for(record=record, **options)
    return {"drill": Drill, "mock": MockExam, "standing": Standing}[name](course, record, **options)
