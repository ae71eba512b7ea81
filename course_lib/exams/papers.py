"""What each paper says, as the data that `paper.typ` lays out. Lengths are in centimetres."""

import io
import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from course_lib.exams.asked import Asked, Line, answer_to, worth
from course_lib.exams.copies import Copy, Exam
from course_lib.exams.release import RELEASE
from course_lib.language import tr, tr_in
from course_lib.plots import lettering
from course_lib.practice.parts import Choice, Number
from course_lib.working import Equation, Picture, Sentence, Step, Table
from course_lib.working.maths import TYPST, typeset
from course_lib.working.numbers import plain

Data = dict[str, Any]
_MOST_MISTAKES = 4  # of a part, in a solution: marking names all the others
_PAGE = 26.5  # the height between the margins


def _common(exam: Exam, sort: str, label: str = "") -> Data:
    specification = exam.specification
    marks = [specification.title, label, tr("Exam {code}", code=exam.code), RELEASE]
    return {
        "sort": sort,
        "title": specification.title,
        "language": specification.language,
        "footer": " · ".join(filter(None, marks)),
        "copy": label,
        "words": {
            "working": tr_in("exam", "Working"),
            "answers": tr("Answers"),
            "mark": tr_in("exam", "Mark"),
            "mistakes": tr("If the script says this, the likely mistake is as follows."),
        },
    }


def _identity(exam: Exam, copy: Copy) -> list[list[str]]:
    """The title and the content of each box on the cover."""
    if exam.specification.anonymous:
        return []
    known = [[column, copy.student[column]] for column in exam.class_list.identity]
    return known or [[tr("Name"), ""], [tr("Student number"), ""]]


def sheet_and_solution(exam: Exam, copy: Copy) -> tuple[Data, Data]:
    """A copy's sheet and its solution."""
    specification = exam.specification
    questions = [_asked(number, asked) for number, asked in enumerate(copy.questions, 1)]
    facts = tr(
        "Time allowed: {time}. Total: {points}.",
        time=specification.time,
        points=worth(specification.total),
    )
    instructions = [
        tr(
            "Show your working, and keep at least three significant figures at every step. Unless "
            "told otherwise, give a fraction, or 3 decimals (3 significant figures below 0.1)."
        ),
        specification.instructions,
    ]
    if not specification.room:
        instructions.append(tr("Answer in the booklet, and write the number of this copy on it."))
    if specification.anonymous:
        instructions.append(tr("Marking is anonymous: do not write your name."))
    sheet = _common(exam, "sheet", tr("Copy {number}", number=copy.label)) | {
        "facts": " — ".join(filter(None, [specification.day, facts])),
        "total": plain(specification.total),
        "identity": _identity(exam, copy),
        "instructions": list(filter(None, instructions)),
        "room": specification.room,
        "questions": questions,
    }
    solved = [data | _solved(q) for data, q in zip(questions, copy.questions, strict=True)]
    label = tr("Solution to copy {number}", number=copy.label)
    return sheet, _common(exam, "solution", label) | {"questions": solved}


def _asked(number: int, asked: Asked) -> Data:
    given = _steps(asked.given)
    aside = next((i for i in range(len(given)) if _leaves_room(*given[i:])), None)
    parts = [_part(line, alone=len(asked.lines) == 1) for line in asked.lines]
    beside = aside is not None and (given[aside]["centimetres"] <= 6.5 or asked.room <= 6)
    data = {
        "heading": tr("Question {number}", number=number),
        "points": worth(asked.points),
        "before": given[: aside or 0],
        "aside": None if aside is None else given[aside],
        "given": given if aside is None else given[aside + 1 :],
        "parts": parts,
        "written": asked.question is None,
        "room": asked.room,
        "room_beside": beside,  # the table, and not below it
    }
    return data | {"one_page": _height(data) < _PAGE}


def _height(question: Data) -> float:
    """At least the height of a question and its room. Typst takes long to measure it."""
    aside = question["aside"]
    width = 17 - (aside["centimetres"] if aside else 0)

    def of_text(text: str) -> float:
        return 0.3 + 0.48 * sum(1 + _width(line) // (width - 1) for line in text.split("\n"))

    def of_step(step: Data) -> float:
        return 0.5 + step["height"] if "height" in step else of_text(step.get("text", "\n"))

    parts = question["parts"]
    asks = sum(of_text(text) for p in parts for text in (p["ask"] + p["points"], *p["options"]))
    lines = sum(0.8 * math.ceil(p["centimetres"] / width) for p in parts)
    room = question["room"] + lines + 0.7
    beside, below = (room, 0) if question["room_beside"] else (0, room)
    rest = sum(map(of_step, question["given"])) + asks + beside
    before = 1 + sum(map(of_step, question["before"]))
    return before + max(rest, of_step(aside) if aside else 0) + below


def _leaves_room(step: Data, *later: Data) -> bool:
    """Whether a step is tall, and leaves room beside it for all that follows."""
    widest = max([7.5, *(other.get("centimetres", 0) for other in later)])
    tall = step["type"] == "Picture" or 5 < len(step.get("cells", ())) <= 25
    return tall and step["centimetres"] + widest <= 16.5


def _part(line: Line, alone: bool) -> Data:
    part = line.part
    form = "" if part is None or type(part) is Number else part.format()
    options = part.lettered if isinstance(part, Choice) else {}
    return {
        "name": line.name,
        "ask": f"{line.ask} {form}".rstrip(),
        "points": "" if alone else f"({worth(line.points)})",
        "options": [f"{k}. {part.show(option)}" for k, option in options.items() if part],
        "centimetres": 2.2 if isinstance(part, Number) else max(2.2, 0.8 + 0.25 * line.length),
    }


def _tolerance(line: Line) -> str:
    return f"± {plain(float(f'{line.tolerance:.2g}'))}" if line.tolerance else ""


def _solved(asked: Asked) -> Data:
    answers = [f"{x.name}. {x.answer} {_tolerance(x)} {x.statement}".rstrip() for x in asked.lines]
    mistakes = [
        f"{line.name}. {answer_to(line.part, mistake.value)} → {mistake.message}"
        for line in asked.lines
        if line.part
        for mistake in line.part.mistakes[:_MOST_MISTAKES]
    ]
    return {
        "answers": _steps(map(Sentence, [*answers, *(f"☐ {c}" for c in asked.criteria)])),
        "working": _steps(asked.working),
        "mistakes": mistakes,
    }


def key_page(exam: Exam, copy: Copy) -> Data:
    def row(asked: Asked, line: Line) -> list[str]:
        answer = "\n".join(f"☐ {criterion}" for criterion in asked.criteria) or line.answer
        return [line.name, line.ask, answer, _tolerance(line), plain(line.points)]

    return {
        "copy": tr("Key to copy {number}", number=copy.label),
        "student": [value for _, value in _identity(exam, copy)],
        "rows": [row(asked, line) for asked in copy.questions for line in asked.lines],
    }


def keys(exam: Exam, pages: Sequence[Data]) -> Data:
    header = [tr("Part"), tr("Question"), tr("Answer"), tr("Tolerance"), tr("Points")]
    return _common(exam, "key") | {"header": header, "copies": pages}


def roll(exam: Exam) -> Data:
    """Who gets which copy, in the order of the class list, with room to sign."""
    columns, students = exam.class_list.identity, exam.class_list.students
    place = {id(student): i for i, student in enumerate(students)}
    ordered = sorted(exam.students.items(), key=lambda copy: place.get(id(copy[1]), len(place)))
    last = tr("Signature") if columns else tr("Name and signature")
    return _common(exam, "roll", tr("List of copies")) | {
        "header": [tr_in("exam", "Copy"), *columns, last],
        "rows": [[label, *(student[c] for c in columns), ""] for label, student in ordered],
    }


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    """In centimetres, in a table. It errs on the wide side, and a line break makes it too wide."""
    return 100 if "\n" in text else 0.31 * float(lettering.extent(text)[0])


def _steps(steps: Iterable[Step]) -> list[Data]:
    return [{"type": type(step).__name__, **_fields(step)} for step in steps]


def _fields(step: Step) -> Data:
    match step:
        case Equation():
            sides = [f"{sign} {typeset(side, TYPST)}" for sign, side in step.sides()]
            return {"name": step.name, "sides": sides}
        case Table():
            cells, marked = step.cells(), [int(row) for row in step.marked]
            widths = [0.4 + max(map(_width, column)) for column in zip(*cells, strict=True)]
            width = sum(widths)
            size = {"centimetres": width, "height": 0.48 * len(cells) * math.ceil(width / 17)}
            return {"cells": cells, "marked": marked, "widths": widths} | size
        case Picture():
            svg = io.BytesIO()
            step.save(svg, format="svg", metadata={"Date": None})
            across, down = map(float, step.size)
            width = min(2.1 * across, 17)
            size = {"centimetres": width, "height": width * down / across}
            return {"svg": svg.getvalue().decode()} | size
    return {"text": step.text}
