"""The key: every question as data, so that marking never draws again; and answers to look up."""

import json
from typing import Any

from course_lib.exams.asked import Asked, Line
from course_lib.exams.copies import Exam
from course_lib.exams.release import RELEASE
from course_lib.exams.spreadsheets import Row
from course_lib.language import tr
from course_lib.practice.parts import Number

VERSION = 1
Key = dict[str, Any]

_COLUMNS = "copy question part kind question_points answer tolerance points statement workbook"
_FIELDS = {"exam", "language", "title", "date", "columns", "identity", "questions", "copies"}


def build(exam: Exam) -> Key:
    """What `key.json` holds."""
    specification = exam.specification
    return {
        "version": VERSION,
        "workbook": RELEASE,
        "exam": exam.code,
        "language": specification.language,
        "title": specification.title,
        "date": specification.day,
        "columns": list(exam.class_list.columns),
        "identity": list(exam.class_list.identity),
        "questions": [_shared(asked) for asked in exam.copies[0].questions],
        "copies": [
            {
                "copy": copy.label,
                "student": copy.student,
                "questions": [q.question and q.question.data(shown=False) for q in copy.questions],
            }
            for copy in exam.copies
        ],
    }


def _shared(asked: Asked) -> dict[str, Any]:
    """What is the same on every copy."""
    points = {line.name: line.points for line in asked.lines}
    shared = {"kind": asked.kind, "title": asked.title, "points": points}
    if asked.question:
        return shared
    return shared | {"text": asked.lines[0].ask, "model": asked.lines[0].answer}


def dump(key: Key) -> bytes:
    return json.dumps(key, ensure_ascii=False, separators=(",", ":")).encode()


def load(content: bytes) -> Key:
    """A stored key, of this release or an earlier one."""
    damaged = tr("key.json is damaged. Take it again from the exam's zip file or from a backup.")
    try:
        key = json.loads(content)
        newer = key["version"] > VERSION
    except (ValueError, KeyError, TypeError):
        raise ValueError(damaged) from None
    if newer:
        raise ValueError(tr("This exam comes from a newer workbook. Update this one."))
    if not key.keys() >= _FIELDS:
        raise ValueError(damaged)
    return key


def parts_of(key: Key) -> dict[str, float]:
    """The points of each part, by its name."""
    return {name: n for question in key["questions"] for name, n in question["points"].items()}


def answers(exam: Exam) -> list[Row]:
    """A row for each part. Numbers are decimals: a spreadsheet would make a date of 2/7."""
    rows: list[Row] = [_COLUMNS.split()]
    for copy in exam.copies:
        for number, asked in enumerate(copy.questions, 1):
            for line in asked.lines:
                letter = line.name[-1] if len(asked.lines) > 1 else ""
                place: Row = [int(copy.label), number, letter, asked.kind, asked.points]
                rows.append([*place, *_answer(line), line.points, line.statement, RELEASE])
    return rows


def _answer(line: Line) -> Row:
    if isinstance(line.part, Number):
        return [float(f"{line.part.answer:.12g}"), float(f"{line.tolerance:.3g}")]
    return [line.answer, None]
