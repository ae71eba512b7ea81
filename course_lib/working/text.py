"""A working as plain text."""

from collections.abc import Iterable

from course_lib.working.maths import TEXT, typeset
from course_lib.working.picture import Picture
from course_lib.working.steps import Equation, Heading, Step, Table


def render(steps: Iterable[Step]) -> str:
    """The steps, one below another."""
    return "\n".join(map(_step, steps)).replace("\n\n\n", "\n\n").strip("\n")


def _step(step: Step) -> str:
    match step:
        case Heading(text):
            return f"\n{text}\n{'-' * len(text)}"
        case Equation():
            sides = (f" {sign} {typeset(side, TEXT)}" for sign, side in step.sides())
            return f"  {step.name}{''.join(sides)}"
        case Table():
            cells = step.cells()
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
            marks = ["*" if i in step.marked else " " for i in range(-1, len(step.rows))]
            return "\n" + "".join(f"{m} {line}\n" for m, line in zip(marks, lines, strict=True))
        case Picture():
            return repr(step)
    return step.text
