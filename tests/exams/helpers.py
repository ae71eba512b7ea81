"""Making exams for the tests, and reading their files as people and programs do."""

import csv
import io
import subprocess
from dataclasses import replace
from functools import cache
from pathlib import Path

from openpyxl import load_workbook

from course_lib.exams import bundle, key, marksheet
from course_lib.exams.specification import parse
from course_lib.language import speaking
from course_lib.practice import kinds

HERE = Path(__file__).parent
SEED = 271828182845904523536028747
# Not named .py, which pytest would import, and so register for every other test.
OWN_KINDS = f"kinds = '{HERE / 'clustering.py.txt'}'\n"
OWN_TEXT = '[[questions]]\ntext = "Why prune?"\nanswer = "To overfit less."\npoints = 2\n'


def specification(*kinds, points=6, top="", each=""):
    questions = "".join(f'[[questions]]\nkind = "{k}"\npoints = {points}\n{each}\n' for k in kinds)
    return f"version = 1\n{top}\n{questions}"


def drawn(text, copies=None, students=None, folder="."):
    """An exam, without the time that its PDF files take."""
    asked = parse(text)
    with speaking(asked.language):
        exam = bundle.drawn(asked, copies, SEED, bundle.locate(asked, folder), students)
        return replace(exam, copies=list(exam.copies))


def fed(writer, exam):
    for copy in exam.copies:
        writer.add(copy)
    return writer


def to_mark(exam):
    """The key, the answers and the marks sheet."""
    writer = fed(key.Writer(exam), exam)
    return writer.files() | {"marks.xlsx": marksheet.blank(exam, writer.key)}


@cache
def every_kind():
    """One copy of an exam that asks every kind, for 12 points each."""
    return drawn(specification(*kinds(), points=12), 1)


def text_of(pdf):
    return subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=pdf).decode()


def rows_of(content, delimiter=","):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter))


def sheet_rows(content):
    header, *rows = load_workbook(io.BytesIO(content)).worksheets[0].values
    return [dict(zip(header, row, strict=True)) for row in rows]


def filled(marks, rows):
    """`marks.xlsx`, with these rows in place of its own."""
    book, saved = load_workbook(io.BytesIO(marks)), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.delete_rows(1, sheet.max_row)
    for i, row in enumerate([list(rows[0]), *(row.values() for row in rows)], 1):
        for j, value in enumerate(row, 1):
            cell = sheet.cell(i, j, value)
            if cell.data_type == "f":
                cell.data_type = "s"
    book.save(saved)
    return saved.getvalue()
