"""Sheets and solutions as PDF. Text reaches `paper.typ` as data, so it is never read as markup."""

import io
import json
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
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

_LAYOUT = Path(__file__).with_name("paper.typ")


def documents(specification: Specification, copies: list[Copy]) -> dict[str, bytes]:
    """The name and content of each sheet and solution, and of all the sheets together."""
    fallback = Path(matplotlib.get_data_path(), "fonts", "ttf")  # for signs such as ≤ and →
    fonts = typst.Fonts(include_system_fonts=False, font_paths=[fallback])
    points = [entry.points for entry in specification.questions]
    exam = {"title": specification.title, "time": specification.time, "total": plain(sum(points))}

    def typeset_papers(*papers: dict[str, Any]) -> Any:
        data = {"exam": json.dumps(exam | {"papers": papers})}
        return typst.compile(_LAYOUT, font_paths=fonts, sys_inputs=data, pdf_tags=False)

    sheets, jobs = [], {}
    with ThreadPoolExecutor(2) as pool:  # Typst works while the next copy's pictures are drawn
        for copy in progress(copies, "Typesetting"):
            asked = list(map(_asked, copy.questions, points))
            solved = [a | _solved(q) for a, q in zip(asked, copy.questions, strict=True)]
            sheets.append({"copy": copy.label, "solved": False, "questions": asked})
            solution = {"copy": copy.label, "solved": True, "questions": solved}
            jobs[f"sheet-{copy.label}.pdf"] = pool.submit(typeset_papers, sheets[-1])
            jobs[f"solution-{copy.label}.pdf"] = pool.submit(typeset_papers, solution)
        jobs["all-sheets.pdf"] = pool.submit(typeset_papers, *sheets)
    return {name: job.result() for name, job in jobs.items()}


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
