"""What the author of a question uses: its parts, and their known mistakes."""

from course_lib.marking.blanks import (
    Choice,
    Count,
    Items,
    Itemsets,
    Number,
    Part,
    Threshold,
    either,
)
from course_lib.marking.mistakes import Mistake, known

__all__ = [
    "Choice",
    "Count",
    "Items",
    "Itemsets",
    "Mistake",
    "Number",
    "Part",
    "Threshold",
    "either",
    "known",
]
