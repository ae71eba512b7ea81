"""The steps of a working, and how they are written in each medium."""

from course_lib.working.document import Working
from course_lib.working.picture import Picture, Sketch
from course_lib.working.slots import Slot
from course_lib.working.steps import (
    Conclusion,
    Equation,
    Heading,
    Listing,
    Sentence,
    Step,
    Table,
)

__all__ = [
    "Conclusion",
    "Equation",
    "Heading",
    "Listing",
    "Picture",
    "Sentence",
    "Sketch",
    "Slot",
    "Step",
    "Table",
    "Working",
]
