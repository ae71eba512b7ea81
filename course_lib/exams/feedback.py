"""What a student is told of their script."""

from collections.abc import Iterator

from course_lib.exams import pages
from course_lib.exams.grading import Mark, Script, total
from course_lib.exams.key import Key
from course_lib.language import tr, tr_in
from course_lib.working import Conclusion, Heading, Sentence, Step, Table
from course_lib.working.numbers import plain


def outcomes() -> dict[str, str]:
    """How each outcome of a part is written."""
    return {
        "right": tr_in("exam", "Right"),
        "follows": tr_in("exam", "Follows"),
        "wrong": tr_in("exam", "Wrong"),
        "missing": tr("No answer"),
        "by hand": tr("Marked by hand"),
        "unmarked": tr("Not marked yet"),
    }


def feedback(key: Key, script: Script) -> str:
    """A section of a page: the marks part by part, the mistakes by name, and what to revise."""
    heading = tr("{title}: copy {number}", title=key["title"], number=script.copy)
    return pages.section(key, heading, _steps(key, script))


def _out_of(marks: list[Mark]) -> str:
    earned, most = total(marks), round(sum(mark.out_of for mark in marks), 6)
    return f"{'?' if earned is None else plain(earned)} / {plain(most)}"


def _steps(key: Key, script: Script) -> Iterator[Step]:
    yield Sentence(" ".join(script.student.get(c, "") for c in key["identity"] or script.student))
    if script.total is None:
        yield Conclusion(tr("Some parts are not marked yet, so there is no total."))
    else:
        yield Conclusion(tr("Your mark is {mark}.", mark=_out_of(script.marks)))
    lessons: dict[str, None] = {}
    questions = zip(key["questions"], script.questions, strict=True)
    for number, (question, marks) in enumerate(questions, 1):
        about = {"number": number, "title": pages.title_of(question), "mark": _out_of(marks)}
        yield Heading(tr("Question {number}. {title}: {mark}", **about))
        yield from _written(marks[0]) if "text" in question else _parts(marks)
        if question["kind"] and any(m.points is not None and m.points < m.out_of for m in marks):
            lessons[pages.lesson_on(question["kind"])] = None
    if lessons:
        yield Heading(tr("What to revise"))
        yield from map(Sentence, lessons)


def _written(mark: Mark) -> Iterator[Step]:
    yield Sentence(mark.ask)
    if mark.points != mark.out_of:
        yield Sentence(tr("A model answer: {answer}", answer=mark.answer))


def _given(mark: Mark) -> str:
    return mark.typed or (mark.answer if mark.outcome == "right" else "")


def _parts(marks: list[Mark]) -> Iterator[Step]:
    header = [tr("Part"), tr("Question"), tr("Your answer"), tr("Right answer"), "", tr("Points")]
    rows = [
        [m.name, m.ask, _given(m), m.answer, outcomes()[m.outcome], _out_of([m])] for m in marks
    ]
    yield Table(header, rows)
    for mark in marks:
        if mark.outcome == "follows":
            yield Sentence(tr("{part}: this follows from your earlier answer.", part=mark.name))
        elif mark.why:
            yield Conclusion(tr("{part}: {mistake}", part=mark.name, mistake=mark.why))
