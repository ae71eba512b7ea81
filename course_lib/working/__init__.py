"""The steps of a working, and how they are written in each medium."""

from course_lib.working.picture import Picture
from course_lib.working.steps import (
    Conclusion,
    Equation,
    Heading,
    Listing,
    Sentence,
    Step,
    Table,
    Working,
)

__all__ = [
    "Conclusion",
    "Equation",
    "Heading",
    "Listing",
    "Picture",
    "Sentence",
    "Step",
    "Table",
    "Working",
]
