"""The class list, as a university exports it. Every cell stays text."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from course_lib import inputs
from course_lib.exams.specification import located
from course_lib.files import Doubt, read_table
from course_lib.language import tr

Student = dict[str, str]  # by the columns of the list

_TAKEN = re.compile(r"copy|total|\d+[a-z]", re.I)  # the columns of marks.xlsx and grades.csv
_NAMING = re.compile(
    r"\b(\w*name|nom|pr[eé]nom|number|num[eé]ro|matricule|id|nip|ine|noma|apog[eé]e)\b|n°"
    r"|^(student|[eé]tudiante?)$",
    re.I,
)
_OTHER = re.compile(
    r"phone|t[eé]l|birth|naiss|group|course|cours|program|user|utilisateur|parent|s[eé]cu", re.I
)


@dataclass(frozen=True)
class ClassList:
    """`identity` is the columns that are printed on a student's sheet."""

    columns: tuple[str, ...] = ()
    students: tuple[Student, ...] = ()
    identity: tuple[str, ...] = ()


def read(file: Path, identity: list[str] | None = None) -> ClassList:
    """The students in a CSV or xlsx file, one a row."""
    advice = tr("Keep only one sheet, with a row of column names and then a row a student.")
    try:
        table = read_table(file, text=True, missing=())
    except Doubt as doubt:
        raise ValueError(f"{file.name}: {doubt.problem} {advice}") from None
    if any("@" in name for name in table.columns):  # the first student stands in place of a header
        raise ValueError(f"{file.name}: {advice}")
    table = table.dropna(how="all").fillna("")
    table = table.rename(columns=lambda name: f"{name} (2)" if _TAKEN.fullmatch(name) else name)
    rows = list(table.itertuples(index=False, name=None))
    for row, count in Counter(rows).items():
        if count > 1:
            message = tr("{file} lists {student} more than once. Give each student one row.")
            raise ValueError(message.format(file=file.name, student=" ".join(row).strip()))
    columns = tuple(table.columns)
    try:
        chosen = [inputs.one_of("identity", name, columns) for name in identity or ()]
    except ValueError as problem:
        raise ValueError(located(str(problem), key="identity")) from None
    students = tuple(dict(zip(columns, row, strict=True)) for row in rows)
    return ClassList(columns, students, tuple(chosen) or naming(columns))


def naming(columns: tuple[str, ...]) -> tuple[str, ...]:
    """The columns that look like a name or a student number, or else the first two.

    >>> naming(("Groupe", "N° étudiant", "Nom", "Prénom", "Date de naissance", "Phone number"))
    ('N° étudiant', 'Nom', 'Prénom')
    """
    likely = [c for c in columns if _NAMING.search(c.replace("_", " ")) and not _OTHER.search(c)]
    return tuple(likely[:4]) or columns[:2]
