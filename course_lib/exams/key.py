"""Every copy's answers, for a spreadsheet."""

import pandas as pd

from course_lib.exams.copies import Copy
from course_lib.exams.specification import Specification
from course_lib.practice.parts import Number, Part


def answers(specification: Specification, copies: list[Copy]) -> bytes:
    """A CSV file with a row for each part. Numbers are decimals: Excel would make a date of 2/7."""
    rows = [
        {
            "copy": int(copy.label),
            "question": number,
            "part": question.label(i).strip("() "),
            "kind": question.kind,
            "question_points": f"{specification.questions[number - 1].points:g}",
            **_answer(part),
        }
        for copy in copies
        for number, question in enumerate(copy.questions, 1)
        for i, part in enumerate(question.parts)
    ]
    return pd.DataFrame(rows).to_csv(index=False).encode("utf-8-sig")


def _answer(part: Part) -> dict[str, str]:
    if isinstance(part, Number):
        margin = round(part.margin(part.answer), 8)
        return {"answer": f"{part.answer:.7g}", "tolerance": f"{margin:.3g}"}
    text = part.show(part.answer)
    formula = text.lstrip().startswith(("=", "+", "-", "@"))  # an apostrophe keeps it text
    return {"answer": f"'{text}" if formula else text, "tolerance": ""}
