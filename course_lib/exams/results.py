"""Marking an exam: grades for Moodle and for a spreadsheet, feedback, and the class report."""

import re
from pathlib import Path
from typing import NamedTuple

from course_lib.exams import key as keys
from course_lib.exams import marksheet, pages, spreadsheets
from course_lib.exams.bundle import put
from course_lib.exams.feedback import feedback
from course_lib.exams.grading import Grading
from course_lib.exams.release import RELEASE
from course_lib.exams.report import report, summary
from course_lib.language import speaking, tr


class Results(NamedTuple):
    """The name and content of each file; and what to tell the marker, line by line."""

    files: dict[str, bytes]
    notes: list[str]


def results(key: bytes, marks: bytes, language: str | None = None) -> Results:
    """The results, from the content of `key.json` and `marks.xlsx`, in the exam's language."""
    stored = keys.load(key)
    with speaking(language or stored["language"]):
        grading = Grading(stored, marksheet.read(marks, stored))
        sections = {s.copy: feedback(stored, s) for s in grading.scripts if s.started}
        files = {
            "grades.csv": spreadsheets.as_csv(_for_moodle(grading)).encode(),
            "grades.xlsx": spreadsheets.as_xlsx(_in_detail(grading)),
            "report.html": report(grading),
            "all-feedback.html": pages.page(stored, sections.values()),
        }
        files |= {f"feedback-{c}.html": pages.page(stored, [s]) for c, s in sections.items()}
        if grading.problems:
            files["problems.txt"] = "".join(f"{line}\n" for line in grading.problems).encode()
        return Results(files, [*grading.problems, summary(grading)])


def mark(folder: str | Path, language: str | None = None) -> list[str]:
    """Mark the exam in a folder, and write `results` in it. Returns what to tell the marker."""
    stored, out = [Path(folder, "key.json"), Path(folder, "marks.xlsx")], Path(folder, "results")
    for file in stored:
        if not file.is_file():
            message = tr("There is no {file} in {folder}. Name the folder of an exam.")
            raise ValueError(message.format(file=file.name, folder=folder))
    files, notes = results(stored[0].read_bytes(), stored[1].read_bytes(), language)
    out.mkdir(exist_ok=True)
    for name, content in files.items():
        put(out / name, content)
    for file in out.iterdir():  # from an earlier marking
        if re.fullmatch(r"feedback-\d+\.html|problems\.txt", file.name) and file.name not in files:
            file.unlink()
    return notes


def _for_moodle(grading: Grading) -> list[spreadsheets.Row]:
    columns = grading.key["columns"] or ["copy", *grading.columns]
    rows = [
        [*((s.student | {"copy": s.copy}).get(column, "") for column in columns), s.total]
        for s in grading.scripts
    ]
    named = [row for row in rows if any(row[:-1])]  # Moodle stops at a row that is nobody's
    return [[*columns, "total"], *named]


def _in_detail(grading: Grading) -> list[spreadsheets.Row]:
    rows = [
        [
            script.copy,
            *(script.student.get(column, "") for column in grading.columns),
            script.total,
            *(mark.points for mark in script.marks),
            RELEASE,
        ]
        for script in grading.scripts
    ]
    return [["copy", *grading.columns, "total", *keys.parts_of(grading.key), "workbook"], *rows]
