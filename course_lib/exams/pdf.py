"""Sheets and solutions as PDF. Text reaches `paper.typ` as data, so it is never read as markup."""

import io
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import matplotlib
import typst

from course_lib.exams.copies import Copy
from course_lib.exams.specification import Specification
from course_lib.practice import Question
from course_lib.practice.parts import Count, Number
from course_lib.progress import progress
from course_lib.working import Equation, Picture, Sentence, Step, Table
from course_lib.working.maths import TYPST, typeset
from course_lib.working.numbers import plain


def documents(specification: Specification, copies: list[Copy]) -> Iterator[tuple[str, bytes]]:
    """The name and content of each sheet and solution, then of all the sheets together."""
    fallback = Path(matplotlib.get_data_path(), "fonts", "ttf")  # for signs such as ≤ and →
    compiler = typst.Compiler(
        Path(__file__).with_name("paper.typ"),
        font_paths=typst.Fonts(include_system_fonts=False, font_paths=[fallback]),
    )
    points = [entry.points for entry in specification.questions]
    exam = {"title": specification.title, "time": specification.time, "total": plain(sum(points))}

    def compile_(papers: list[dict[str, Any]]) -> bytes:
        data = json.dumps(exam | {"papers": papers})
        return compiler.compile(sys_inputs={"exam": data}, pdf_tags=False)  # type: ignore[return-value]

    sheets = []
    for copy in progress(copies, "Typesetting"):
        asked = list(map(_asked, copy.questions, points))
        solved = [a | _solved(q) for a, q in zip(asked, copy.questions, strict=True)]
        sheets.append({"copy": copy.label, "solved": False, "questions": asked})
        yield f"sheet-{copy.label}.pdf", compile_(sheets[-1:])
        solution = {"copy": copy.label, "solved": True, "questions": solved}
        yield f"solution-{copy.label}.pdf", compile_([solution])
    yield "all-sheets.pdf", compile_(sheets)


def _asked(question: Question, points: float) -> dict[str, Any]:
    labels = [question.label(i) for i in range(len(question.parts))]
    return {"points": points, "statement": _steps(question.statement()), "labels": labels}


def _solved(question: Question) -> dict[str, Any]:
    answers, mistakes = [], []
    for i, part in enumerate(question.parts):
        label, answer = question.label(i), part.show(part.answer)
        if isinstance(part, Number) and not isinstance(part, Count):
            answer += f" (accept ± {part.margin(part.answer):.2g})"
        answers.append(Sentence(label + answer))
        mistakes += [[label + part.show(m.value), m.message] for m in part.mistakes]
    return {
        "answers": _steps(answers),
        "working": _steps(question.solution()),
        "mistakes": mistakes,
    }


def _steps(steps: Iterable[Step]) -> list[dict[str, Any]]:
    return [{"type": type(step).__name__, **_fields(step)} for step in steps]


def _fields(step: Step) -> dict[str, Any]:
    match step:
        case Equation():
            sides = [f"{sign} {typeset(side, TYPST)}" for sign, side in step.sides()]
            return {"name": step.name, "sides": sides}
        case Table():
            return {"cells": step.cells(), "marked": [int(row) for row in step.marked]}
        case Picture():
            svg = io.BytesIO()
            step.save(svg, format="svg", metadata={"Date": None})
            return {"svg": svg.getvalue().decode(), "inches": step.size[0]}
    return {"text": step.text}
