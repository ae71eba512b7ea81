"""What a student gets back from a check."""

from dataclasses import dataclass
from typing import Literal

from course_lib.working.html import escape
from course_lib.working.picture import GREEN, GREY, ORANGE, RED

Status = Literal["untouched", "unreadable", "wrong", "right"]
_COLOURS = {"untouched": GREY, "unreadable": ORANGE, "wrong": RED, "right": GREEN}


@dataclass(frozen=True, repr=False)
class Verdict:
    """The outcome of a check. It is true when the answer is right."""

    status: Status
    message: str

    def __bool__(self) -> bool:
        return self.status == "right"

    def __repr__(self) -> str:
        return self.message

    def _repr_html_(self) -> str:
        colour = _COLOURS[self.status]
        style = f"border-left:4px solid {colour};padding:4px 10px;white-space:pre-wrap"
        return f'<div style="{style}">{escape(self.message)}</div>'
