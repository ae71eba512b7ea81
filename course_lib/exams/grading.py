"""From the cells of `marks.xlsx` to points. The workbook's one checker judges every answer."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any, Literal, cast
from unicodedata import normalize

from course_lib.exams.key import Key
from course_lib.exams.marksheet import Cell, Row
from course_lib.exams.students import Student
from course_lib.language import tr, tr_in
from course_lib.marking.marker import EARNED, Marker
from course_lib.marking.mistakes import wording
from course_lib.progress import progress
from course_lib.working.numbers import plain

Outcome = Literal["unmarked", "missing", "right", "follows", "wrong", "by hand"]

_DECIMAL = r"\d*[.,]?\d+"
_POINTS = r"([^\[]*?)\s*(?:pts?|points?)"
_BY_HAND = re.compile(rf"(?=[\d.,-]){_POINTS}|(.*)\[{_POINTS}\s*\]", re.I)  # 1 pt; 0.42 [1 pt]
_DASHES = ("-", "–", "—", "−")


@dataclass(frozen=True)
class Mark:
    """One part of one script. `points` is None until the part is marked."""

    name: str
    out_of: float
    ask: str
    answer: str
    outcome: Outcome = "unmarked"
    points: float | None = None
    typed: str = ""
    mistake: str = ""
    why: str = ""


@dataclass(frozen=True)
class Script:
    """A student's marks, question by question."""

    copy: str
    student: Student
    questions: list[list[Mark]]

    @property
    def marks(self) -> list[Mark]:
        return [mark for question in self.questions for mark in question]

    @property
    def started(self) -> bool:
        return any(mark.points is not None for mark in self.marks)

    @property
    def total(self) -> float | None:
        return total(self.marks)


def total(marks: list[Mark]) -> float | None:
    """The sum, or None if any part is not marked."""
    points = [mark.points for mark in marks if mark.points is not None]
    return round(sum(points), 6) if len(points) == len(marks) else None


class Grading:
    """The `scripts` in the order of their copies, and the `problems` for the marker to look at."""

    def __init__(self, key: Key, rows: list[Row]) -> None:
        self.key, self.scripts = key, []
        self._problems: list[tuple[int, str]] = []
        self._copies = {int(copy["copy"]): copy for copy in key["copies"]}
        filled = [row for row in rows if any(cell.text for cell in row.parts.values())]
        self._uses = Counter(map(_number, filled))
        self._sittings = Counter(self._who(row.student) for row in filled)
        added = (c for row in rows[:1] for c in sorted(row.student))
        self.columns: list[str] = list(dict.fromkeys([*key["columns"], *added]))
        for row in progress(rows, tr_in("exam", "Marking")):
            if row in filled:
                self.scripts.append(self._script(row))
            elif self._is_awaited(row.student, _number(row)):
                self.scripts.append(self._unmarked(self._label(row), row.student))
        self._add_the_unlisted(rows)
        labels = {copy["copy"] for copy in key["copies"]}
        self.scripts.sort(key=lambda s: (s.copy not in labels, s.copy, sorted(s.student.items())))

    @property
    def problems(self) -> list[str]:
        return [problem for _, problem in sorted(self._problems, key=lambda p: p[0])]

    def _report(self, cell: Cell, title: str, reason: str) -> None:
        message = tr("Row {row}, column {column} ({title}): {reason}")
        place = {"row": cell.row, "column": cell.column, "title": title}
        self._problems.append((cell.row, message.format(**place, reason=reason)))

    def _label(self, row: Row) -> str:
        return self._copies.get(_number(row) or 0, {"copy": row.copy.text})["copy"]

    def _who(self, student: Student) -> tuple[str, ...]:
        """What tells a student from the others; nothing, for a copy that is nobody's."""
        who = tuple(student.get(column, "") for column in self.key["columns"])
        return who if any(who) else ()

    def _is_awaited(self, student: Student, number: int | None) -> bool:
        """Whether an empty row stands for a script, and not for a spare or an exchanged copy."""
        if not self.key["columns"]:
            return number in self._copies and not self._uses[number]
        return bool(who := self._who(student)) and not self._sittings[who]

    def _unmarked(self, copy: str, student: Student) -> Script:
        points = (question["points"].items() for question in self.key["questions"])
        return Script(
            copy, student, [[Mark(name, n, "", "") for name, n in parts] for parts in points]
        )

    def _add_the_unlisted(self, rows: list[Row]) -> None:
        listed, numbers = {self._who(row.student) for row in rows}, set(map(_number, rows))
        for number, copy in self._copies.items():
            who = self._who(copy["student"])
            if number not in numbers and (who not in listed if who else not self.key["columns"]):
                self._problems.append((0, tr("Copy {copy} has no row.", copy=copy["copy"])))
                self.scripts.append(self._unmarked(copy["copy"], copy["student"]))

    def _script(self, row: Row) -> Script:
        copy = self._copies.get(_number(row) or 0)
        if copy is None:
            reason = tr("This exam has no copy “{copy}”.", copy=row.copy.text)
            self._report(row.copy, "copy", reason)
            return self._unmarked(row.copy.text, row.student)
        # A column that was taken out of marks.xlsx is still known from the class list.
        student, who = copy["student"] | row.student, self._who(row.student)
        if self._uses[_number(row)] > 1:
            self._report(row.copy, "copy", tr("This copy is on more than one row."))
            return self._unmarked(copy["copy"], student)
        if who and self._sittings[who] > 1 and row.student.keys() >= copy["student"].keys():
            self._report(row.copy, "copy", tr("This student is on more than one row."))
            return self._unmarked(copy["copy"], student)
        if self._who(student) != self._who(copy["student"]) != ():
            reason = tr("This copy was set for {student}. Check that this row's student sat it.")
            name = " ".join(copy["student"][column] for column in self.key["identity"])
            self._report(row.copy, "copy", reason.format(student=name))
        elif self.key["columns"] and not self._who(student):
            self._report(row.copy, "copy", tr("Say in this row who sat this spare copy."))
        questions = zip(self.key["questions"], copy["questions"], strict=True)
        marks = [self._question(shared, data, row) for shared, data in questions]
        if empty := [name for name, cell in row.parts.items() if not cell.text]:
            self._report(row.parts[empty[0]], ", ".join(empty), tr("This is not marked yet."))
        return Script(copy["copy"], student, marks)

    def _question(self, shared: dict[str, Any], data: Any, row: Row) -> list[Mark]:
        if data is None:
            ((name, out_of),) = shared["points"].items()
            return [self._written(Mark(name, out_of, shared["text"], shared["model"]), row)]
        marker, marks, answers = Marker(data), {}, {}
        for key, (name, out_of) in zip(marker.parts, shared["points"].items(), strict=True):
            step = marker.steps[key]
            marks[key] = self._taken(Mark(name, out_of, step.ask, step.show(step.answer)), row)
            is_right = marks[key].outcome == "right"
            answers[key] = marks[key].answer if is_right else marks[key].typed.strip('"“”«» ')
        marking = marker.mark(answers, correct=False)
        own = {m.name: m.message for s in marker.steps.values() for m in s.mistakes if m.message}
        told = self.key["mistakes"] | own
        for key, mark in marks.items():
            status, mistake = marking.statuses[key], marking.mistakes.get(key, "")
            cell = row.parts[mark.name]
            if mark.typed and status in ("unreadable", "untouched") and mark.outcome != "by hand":
                advice = tr("If the script is no clearer, type its points, as in 0 pt.")
                self._report(cell, mark.name, f"{marking.messages[key]} {advice}")
            elif mark.typed and mark.outcome == "unmarked":
                points = mark.out_of if status in EARNED else 0
                mark = replace(mark, outcome=cast(Outcome, status), points=points)
            elif _is_also_an_answer(marker, answers, key, cell.text, mark):
                reason = tr(
                    "{text} is also an answer here. Put the answer in quotes, or type points."
                )
                self._report(cell, mark.name, reason.format(text=cell.text))
                mark = replace(mark, outcome="unmarked", points=None)
            marks[key] = replace(
                mark, mistake=mistake, why=wording(mistake) or told.get(mistake, "")
            )
        return list(marks.values())

    def _taken(self, mark: Mark, row: Row) -> Mark:
        """The mark, if the cell settles it; and the student's answer, if the cell holds one."""
        cell = row.parts[mark.name]
        if cell.dated:
            reason = tr("This became a date. Format the cell as text, and type it again.")
            self._report(cell, mark.name, reason)
            return mark
        if normalize("NFKC", cell.text).lower().rstrip(".") == "ok":
            return replace(mark, outcome="right", points=mark.out_of)
        if cell.text in _DASHES:
            return replace(mark, outcome="missing", points=0)
        if by_hand := _BY_HAND.fullmatch(cell.text):
            alone, answer, beside = by_hand.groups("")
            mark = self._awarded(mark, cell, alone or beside.strip())
            return mark if mark.points is None else replace(mark, typed=answer.strip())
        return replace(mark, typed=cell.text)

    def _written(self, mark: Mark, row: Row) -> Mark:
        mark = self._taken(mark, row)
        if mark.outcome == "unmarked" and mark.typed:
            return self._awarded(replace(mark, typed=""), row.parts[mark.name], mark.typed)
        return mark

    def _awarded(self, mark: Mark, cell: Cell, points: str) -> Mark:
        """Only a decimal will do: 1/2 could be half a point, or one point of two."""
        plain_decimal = re.fullmatch(_DECIMAL, points)
        if plain_decimal and (value := float(points.replace(",", "."))) <= mark.out_of:
            return replace(mark, outcome="by hand", points=value)
        reason = tr("Give the points as a decimal from 0 to {most}.", most=plain(mark.out_of))
        self._report(cell, mark.name, reason)
        return mark


def _number(row: Row) -> int | None:
    return int(row.copy.text) if re.fullmatch(r"\d{1,9}", row.copy.text) else None


def _is_also_an_answer(
    marker: Marker, answers: dict[str, str], key: str, text: str, mark: Mark
) -> bool:
    """Whether `-` or `ok` names an option too, and would earn other points if it meant that."""
    if mark.outcome not in ("right", "missing") or marker.steps[key].sort != "choice":
        return False
    status = marker.mark(answers | {key: text}, correct=False).statuses[key]
    return status in EARNED if mark.outcome == "missing" else status == "wrong"
