"""The key: every question as data, so that marking never draws again; and answers to look up."""

import json
from typing import Any

from course_lib.exams.asked import Asked, Line
from course_lib.exams.copies import Copy, Exam
from course_lib.exams.release import RELEASE
from course_lib.exams.spreadsheets import Row, as_csv, as_xlsx
from course_lib.language import tr
from course_lib.practice import Question
from course_lib.practice.parts import Number

VERSION = 1
Key = dict[str, Any]

_COLUMNS = "copy question part kind question_points answer tolerance points statement workbook"
_FIELDS = "workbook exam language title date columns identity mistakes questions copies"


class Writer:
    """`key.json`; and the answers as rows, where numbers are decimals, or 2/7 would be a date."""

    def __init__(self, exam: Exam) -> None:
        specification = exam.specification
        self.key: Key = {
            "version": VERSION,
            "workbook": RELEASE,
            "exam": exam.code,
            "language": specification.language,
            "title": specification.title,
            "date": specification.day,
            "columns": list(exam.class_list.columns),
            "identity": list(exam.class_list.identity),
            "mistakes": {},
        }
        self._copies: list[bytes] = []
        self._answers: list[Row] = [_COLUMNS.split()]

    def add(self, copy: Copy) -> None:
        self.key["questions"] = [_shared(asked) for asked in copy.questions]
        questions = [asked.question and self._data(asked.question) for asked in copy.questions]
        stored = {"copy": copy.label, "student": copy.student, "questions": questions}
        self._copies.append(_dump(stored))
        for number, asked in enumerate(copy.questions, 1):
            for line in asked.lines:
                letter = line.name[-1] if len(asked.lines) > 1 else ""
                place: Row = [int(copy.label), number, letter, asked.kind, asked.points]
                self._answers.append([*place, *_answer(line), line.points, line.statement, RELEASE])

    def _data(self, question: Question) -> dict[str, Any]:
        """The steps that the parts come from, with no hints. A mistake's wording is kept once."""
        data, sources = question.data(shown=False), question.marker.sources
        needed = {key for part in data["parts"] for key in (part, *sources[part])}
        data["steps"] = [step | {"hints": []} for step in data["steps"] if step["key"] in needed]
        for mistake in (mistake for step in data["steps"] for mistake in step["mistakes"]):
            name, message = mistake["name"], mistake["message"]
            if self.key["mistakes"].setdefault(name, message) == message:
                mistake["message"] = ""
        return data

    def files(self) -> dict[str, bytes]:
        copies = b",\n".join(self._copies)  # each was written at once, to spare the memory
        return {
            "key.json": b'%b,"copies":[\n%b]}\n' % (_dump(self.key).removesuffix(b"}"), copies),
            "answers.csv": as_csv(self._answers, localised=True).encode("utf-8-sig"),
            "answers.xlsx": as_xlsx(self._answers),
        }


def _shared(asked: Asked) -> dict[str, Any]:
    """What is the same on every copy."""
    points = {line.name: line.points for line in asked.lines}
    shared = {"kind": asked.kind, "title": asked.title, "points": points}
    if asked.question:
        return shared
    return shared | {"text": asked.lines[0].ask, "model": asked.lines[0].answer}


def _dump(key: Key) -> bytes:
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
    if not key.keys() >= set(_FIELDS.split()):
        raise ValueError(damaged)
    return key


def parts_of(key: Key) -> dict[str, float]:
    """The points of each part, by its name."""
    return {name: n for question in key["questions"] for name, n in question["points"].items()}


def _answer(line: Line) -> Row:
    if isinstance(line.part, Number):
        return [float(f"{line.part.answer:.12g}"), float(f"{line.tolerance:.3g}")]
    return [line.answer, None]
