"""Drawing the copies of an exam: the same kinds of question, on different numbers."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from course_lib import inputs
from course_lib.exams.specification import Entry, Specification
from course_lib.files import read_table
from course_lib.practice import Question, exercise
from course_lib.progress import progress

MAX_COPIES = 500
_ATTEMPTS = 10  # at a question that no earlier copy has


@dataclass(frozen=True)
class Copy:
    """One student's exam. Its `label` is its number, padded so that files sort."""

    label: str
    questions: tuple[Question, ...]


def draw(specification: Specification, copies: int, seed: int, folder: Path) -> list[Copy]:
    """The copies. The instructor's tables are looked for from `folder`."""
    inputs.whole("copies", copies, 1, MAX_COPIES)
    inputs.whole("seed", seed)
    columns = []
    for number, entry in enumerate(progress(specification.questions, "Drawing questions"), 1):
        try:
            columns.append(_variants(entry, copies, f"{seed} {number}", _table(entry, folder)))
        except (ValueError, OSError) as problem:
            raise ValueError(f"Question {number}, key 'table': {problem}") from None
    digits = max(2, len(str(copies)))
    return [Copy(f"{i:0{digits}}", row) for i, row in enumerate(zip(*columns, strict=True), 1)]


def _table(entry: Entry, folder: Path) -> pd.DataFrame | None:
    if entry.table is None:
        if entry.target is not None:
            raise ValueError("it is required, since the question has a target.")
        return None
    table = read_table(folder / entry.table)
    if entry.target is not None:
        table[entry.target] = table.pop(inputs.one_of("target", entry.target, table.columns))
    return table


def _variants(entry: Entry, copies: int, secret: str, table: pd.DataFrame | None) -> list[Question]:
    """Each seed is a hash, so that knowing one question tells nothing of another."""
    variants, seen = [], set()
    for copy in range(copies):
        for attempt in range(_ATTEMPTS if table is None else 1):
            seed = hashlib.sha256(f"{secret} {copy} {attempt}".encode()).digest()
            question = exercise(entry.kind, int.from_bytes(seed), table=table)
            if (text := str(question)) not in seen:
                break
        seen.add(text)
        variants.append(question)
    return variants
