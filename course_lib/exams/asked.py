"""A question as an exam sets it: with points for each part, and room to answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from statistics import median
from string import ascii_lowercase

from course_lib.exams.specification import Entry, located
from course_lib.language import tr, tr_in, tr_n
from course_lib.practice import Question, registry
from course_lib.practice.parts import Choice, Number, Part
from course_lib.practice.prose import WrittenQuestion
from course_lib.working import Equation, Picture, Step, Table, Working
from course_lib.working.numbers import plain

_LEAST_ROOM, _MOST_ROOM = 2.5, 9  # centimetres


@dataclass(frozen=True)
class Line:
    """One part, named as in "3b". `length` is that of the longest answer on many copies.

    A written question has one line, with no `part`.
    """

    name: str
    ask: str
    answer: str
    points: float
    part: Part | None = None
    length: int = 0
    tolerance: float = 0

    @property
    def statement(self) -> str:
        """The option that the answer's letter stands for, if it is one."""
        part = self.part
        return part.show(part.answer) if isinstance(part, Choice) and part.lettered else ""


@dataclass(frozen=True)
class Asked:
    """`room` is in centimetres. A written question has `criteria`, and no `question`."""

    kind: str
    title: str
    lines: Sequence[Line]
    room: float
    question: Question | None = None
    criteria: Sequence[str] = ()
    given: Working = field(default_factory=Working)
    working: Working = field(default_factory=Working)

    @property
    def points(self) -> float:
        return round(sum(line.points for line in self.lines), 6)


def worth(points: float) -> str:
    if points < 2 and points % 1:  # a plural in some languages, and a singular in others
        return tr_in("a fraction below 2", "{n} points", n=plain(points))
    return tr_n("{n} point", "{n} points", points, n=plain(points))


class Plan:
    """How one question of the specification is set on every copy, given some of its variants."""

    def __init__(self, entry: Entry, number: int, variants: list[Question | None]) -> None:
        drawn = [question for question in variants if question and question.parts]
        self.written = None if drawn else _written(entry, number, variants[0])
        if not drawn:
            return
        first = drawn[0]
        self.title = registry.KINDS[first.kind].title
        self.names = [f"{number}{letter}" for letter in ascii_lowercase]
        self.points = _points(entry, number, _efforts(first))
        parts = zip(*(question.parts for question in drawn), strict=True)
        self.lengths = [max(len(answer_to(part)) for part in column) for column in parts]
        needed = median(_room(question.solution()) for question in drawn)
        on_concepts = not first.given.steps and isinstance(first.parts[0], Choice)
        usual = 0 if on_concepts else min(max(needed, _LEAST_ROOM), _MOST_ROOM)
        self.room = usual if entry.room is None else entry.room

    def set_out(self, q: Question | None) -> Asked:
        if self.written:
            return self.written
        assert q
        lines = []
        for i, part in enumerate(q.parts):
            answer, tolerance = answer_to(part), _tolerance(q, part)
            length = max(self.lengths[i], len(answer))
            lines.append(
                Line(self.names[i], part.ask, answer, self.points[i], part, length, tolerance)
            )
        return Asked(q.kind, self.title, lines, self.room, q, (), q.given, q.solution())


def _written(entry: Entry, number: int, question: Question | None) -> Asked:
    text, model, criteria = entry.text or "", entry.answer or "", entry.criteria
    if isinstance(question, WrittenQuestion):
        written = question.written
        text, model, criteria = written.text, written.model, written.points
    line = Line(f"{number}a", text, model, _points(entry, number, [1])[0])
    by_hand = min(2 + len(model) / 70, _MOST_ROOM)  # a written line holds about 60 letters
    room = by_hand if entry.room is None else entry.room
    return Asked(entry.kind or "", tr("Written question"), [line], room, criteria=criteria)


def answer_to(part: Part, value: object = None) -> str:
    """The right answer, or another value, as a student writes it: a long option is its letter."""
    value = part.answer if value is None else value
    options = part.lettered if isinstance(part, Choice) else {}
    return next((k for k, option in options.items() if option == value), part.show(value))


def _points(entry: Entry, number: int, efforts: Sequence[int]) -> list[float]:
    if not isinstance(entry.points, list):
        return share(entry.points, efforts)
    if len(entry.points) != len(efforts):
        reason = tr_n(
            "This question has {n} part. Give one number.",
            "This question has {n} parts. Give a number for each, or one for all.",
            len(efforts),
        )
        raise ValueError(located(reason, number, "points"))
    return entry.points


def share(points: float, efforts: Sequence[int]) -> list[float]:
    """Points shared evenly, in the roundest units. What is left goes to the longest parts.

    >>> share(4, [3, 9, 1]), share(2, [1, 1, 1]), share(0.7, [1, 1])
    ([1.0, 2.0, 1.0], [0.5, 0.5, 1.0], [0.3, 0.4])
    """
    total, n = Fraction(str(points)), len(efforts)
    units = (Fraction(1, parts) for parts in (1, 2, 4, 10, 20, 100))
    unit = next((u for u in units if total % u == 0 and total / u >= n), total / n)
    each, left = divmod(int(total / unit), n)
    longest = sorted(range(n), key=lambda i: (efforts[i], i))[n - left :]
    return [float(unit * (each + (i in longest))) for i in range(n)]


def _efforts(question: Question) -> list[int]:
    """For each part, how many steps of the working it needs that no earlier part does."""
    efforts: list[int] = []
    done: set[str] = set()
    for part in question.parts:
        needed = {part.key, *question.marker.sources[part.key]}
        efforts.append(len(needed - done))
        done |= needed
    return efforts


def _tolerance(question: Question, part: Part) -> float:
    return round(question.marker.margin(part.key), 8) if isinstance(part, Number) else 0


def _room(working: Iterable[Step]) -> float:
    """The centimetres that a working takes by hand."""

    def height(step: Step) -> float:
        match step:
            case Equation():
                return 0.6
            case Table():
                return 0.2 * (len(step.rows) + 1)
            case Picture():
                return 2
        return 0

    return 0.8 + sum(map(height, working))
