"""Drawing the copies of an exam: the same kinds of question, on different numbers."""

import hashlib
import random
import runpy
import traceback
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pandas as pd

from course_lib import inputs
from course_lib.exams.asked import Asked, Plan
from course_lib.exams.specification import Entry, Specification, located
from course_lib.exams.students import ClassList, Student
from course_lib.files import read_table
from course_lib.language import tr
from course_lib.marking.mistakes import KNOWN
from course_lib.practice import Question, exercise, kinds, registry
from course_lib.practice.parts import Choice
from course_lib.practice.prose import WRITTEN, written_exercise, written_kinds
from course_lib.progress import progress

MAX_COPIES = 500
_FOR_NOVELTY = 10  # attempts at a question that no earlier copy has
_SAMPLED = 12  # copies, from which the room and the answer lines of all are judged
_ATTEMPTS = 200  # at one that can be set at all


@dataclass(frozen=True)
class Copy:
    """One student's exam. Its `label` is its number, padded so that files sort."""

    label: str
    student: Student
    questions: tuple[Asked, ...]


@dataclass(frozen=True)
class Exam:
    """`code` tells an exam from any other, and gives nothing away. `students` go by copy.

    A class's questions would fill the memory, so `copies` draws one copy at a time.
    """

    code: str
    specification: Specification
    class_list: ClassList
    students: dict[str, Student]
    copies: Generator[Copy, None, None]


def draw(
    specification: Specification,
    copies: int,
    seed: int,
    files: Mapping[str, Path],
    class_list: ClassList,
) -> Exam:
    """The exam. `files` says where each file that the specification names is."""
    inputs.whole("copies", copies, 1, MAX_COPIES)
    inputs.whole("seed", seed)
    listed = list(class_list.students)
    if specification.anonymous:  # or the copies' numbers would follow the alphabet
        random.Random(seed).shuffle(listed)
    listed += [dict.fromkeys(class_list.columns, "")] * (copies - len(listed))
    digits = max(2, len(str(copies)))
    students = {f"{i:0{digits}}": student for i, student in enumerate(listed, 1)}
    entries = "".join(entry.model_dump_json() for entry in specification.questions)
    code = _digest(f"{seed} {entries}").hex()[:6]
    drawn = _copies(specification, seed, files, students)
    return Exam(code, specification, class_list, students, drawn)


def _copies(
    specification: Specification, seed: int, files: Mapping[str, Path], students: dict[str, Student]
) -> Generator[Copy, None, None]:
    with own_kinds(files[specification.kinds] if specification.kinds else None):
        entries = list(enumerate(specification.questions, 1))
        sources = [_Source(entry, number, seed, files) for number, entry in entries]
        rows = (_row(sources, copy) for copy in range(len(students)))
        first = list(islice(rows, _SAMPLED))
        plans = [
            Plan(entry, number, [row[number - 1] for row in first]) for number, entry in entries
        ]
        labels = progress(list(students), tr("Making the copies"))
        for label, row in zip(labels, chain(first, rows), strict=True):
            asked = (plan.set_out(question) for plan, question in zip(plans, row, strict=True))
            yield Copy(label, students[label], tuple(asked))


def _row(sources: list["_Source"], copy: int) -> list[Question | None]:
    row: list[Question | None] = []
    for source in sources:
        row.append(source.question(copy, list(filter(None, row))))
    return row


@contextmanager
def own_kinds(file: Path | None) -> Iterator[None]:
    """Run an instructor's Python file. What it registers is gone afterwards."""
    registers: list[dict[str, Any]] = [registry.KINDS, WRITTEN, KNOWN]
    before = list(map(dict, registers))
    try:
        if file:
            runpy.run_path(str(file))
        yield
    except Exception as problem:
        frames = traceback.extract_tb(problem.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(file)]
        if file is None or not (lines or isinstance(problem, SyntaxError)):
            raise
        message = tr("{file}, line {line}: {problem}")
        line = lines[-1] if lines else getattr(problem, "lineno", 1)
        problem_text = f"{type(problem).__name__}: {problem}"
        raise ValueError(message.format(file=file.name, line=line, problem=problem_text)) from None
    finally:
        for register, content in zip(registers, before, strict=True):
            register.clear()
            register.update(content)


@contextmanager
def _about(number: int, key: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, OSError) as problem:
        raise ValueError(located(str(problem), number, key)) from None


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


class _Source:
    """Where one question of the specification comes from, copy after copy."""

    def __init__(self, entry: Entry, number: int, seed: int, files: Mapping[str, Path]) -> None:
        self.entry, self.number, self.secret = entry, number, f"{seed} {number}"
        self.seen: set[str] = set()
        self.parts = 0  # on the first copy, and so on all
        with _about(number, "kind"):
            if entry.kind is not None:
                inputs.one_of("kind", entry.kind, [*kinds(), *written_kinds()])
        self.is_drawn = entry.kind in kinds()
        with _about(number, "table"):
            if entry.table and not self.is_drawn:
                raise ValueError(tr("A written question takes no table."))
            self.table = _table(entry, files[entry.table]) if entry.table else None

    def question(self, copy: int, others: list[Question]) -> Question | None:
        """The question for a copy that has these others. The instructor's own text is none."""
        entry = self.entry
        if not self.is_drawn:
            return written_exercise(entry.kind) if entry.kind else None
        patience = _FOR_NOVELTY if self.table is None or entry.sample else 1
        with _about(self.number, "table" if entry.table else "kind"):
            draws = _draws(entry, f"{self.secret} {copy}", self.table)
            for attempt, question in enumerate(draws, 1):
                self.parts, text = self.parts or len(question.parts), str(question)
                alike = len(question.parts) == self.parts
                fits = alike and not any(_repeats(question, other) for other in others)
                if fits and (attempt >= patience or text not in self.seen):
                    self.seen.add(text)
                    return question
            raise ValueError(tr("This kind has too few different questions to be asked again."))


def _draws(entry: Entry, secret: str, table: pd.DataFrame | None) -> Iterator[Question]:
    """Each seed is a hash, so that knowing one question tells nothing of another."""
    failures = 0
    for attempt in range(_ATTEMPTS):
        seed = int.from_bytes(_digest(f"{secret} {attempt}"))
        records = table
        if table is not None and entry.sample:
            rows = random.Random(seed).sample(range(len(table)), entry.sample)
            records = table.iloc[sorted(rows)]
        try:
            yield exercise(str(entry.kind), seed, table=records)
        except ValueError:  # one sample can hold a tie where another does not
            failures += 1
            if not entry.sample or failures > _ATTEMPTS / 2:
                raise


def _repeats(question: Question, other: Question) -> bool:
    """Whether one sheet would ask the same thing twice, or give a true statement away."""
    if question.kind != other.kind:
        return False
    return str(question) == str(other) or _tells(question, other) or _tells(other, question)


def _tells(question: Question, other: Question) -> bool:
    """Whether the true statement of a question on concepts, or its false twin, is in the other."""
    first, second = question.parts[0], other.parts[0]
    return (
        not question.given.steps and isinstance(second, Choice) and first.answer in second.options
    )


def _table(entry: Entry, file: Path) -> pd.DataFrame:
    table = read_table(file)
    if entry.target is not None:
        table[entry.target] = table.pop(inputs.one_of("target", entry.target, table.columns))
    if entry.sample and entry.sample >= len(table):
        message = tr("The sample must be smaller than the table, which has {n} records.")
        raise ValueError(message.format(n=len(table)))
    return table
