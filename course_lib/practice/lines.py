"""A working as the lines of a sheet, in plain data."""

from collections.abc import Collection
from typing import Any

from course_lib.working import Equation, Heading, Slot, Step, Table, Working, html
from course_lib.working.maths import HTML, typeset


def lines(working: Working, keys: Collection[str]) -> list[dict[str, Any]]:
    """Each line has its `html`. One that holds blanks also says how it looks without them."""
    return [{"html": html.render([step]), **_open(step, keys)} for step in working]


def _open(step: Step, keys: Collection[str]) -> dict[str, Any]:
    if isinstance(step, Heading):
        return {"heading": True}
    if isinstance(step, Table):
        header, *texts = step.cells()
        rows = [
            [[text, _key(cell, keys)] for text, cell in zip(written, row, strict=True)]
            for written, row in zip(texts, step.rows, strict=True)
        ]
        return {"header": header, "rows": rows} if any(k for row in rows for _, k in row) else {}
    slot = getattr(step, "slot", None)
    if not slot or slot.key not in keys:
        return {}
    stem = html.escape(slot.label)
    if isinstance(step, Equation):
        # A formula with no letter in it is already a substitution, which would give figures away.
        general = any(map(str.isalpha, step.formula))
        stem += f" = {typeset(step.formula, HTML)} =" if general else " ="
    return {"key": slot.key, "stem": stem}


def _key(cell: Any, keys: Collection[str]) -> str:
    return cell.key if isinstance(cell, Slot) and cell.key in keys else ""
