"""From a filled `marks.xlsx` to grades, feedback and the report."""

import html
import io
import json
import random
import re
import shutil
from collections import Counter
from datetime import datetime

import pytest
from openpyxl import load_workbook

from course_lib import cli
from course_lib.exams import bundle
from course_lib.exams.results import results
from course_lib.practice import kinds
from course_lib.working import Table
from tests.exams.helpers import (
    HERE,
    OWN_KINDS,
    OWN_TEXT,
    drawn,
    every_kind,
    filled,
    rows_of,
    sheet_rows,
    specification,
    to_mark,
)

PAPER = (
    f"version = 1\n{OWN_KINDS}"
    '[[questions]]\nkind = "evaluation.rates"\npoints = [1, 1.5, 0.5]\n'
    '[[questions]]\nkind = "apriori.lift"\npoints = [3, 1]\n'
    f'[[questions]]\nkind = "clustering.centroid"\npoints = [1, 2]\n{OWN_TEXT}'
)
POINTS = {"1a": 1, "1b": 1.5, "1c": 0.5, "2a": 3, "2b": 1, "3a": 1, "3b": 2, "4a": 2}
ALL_RIGHT = dict.fromkeys(POINTS, "ok")


def figures(asked):
    """The numbers in the table of a question, as the student sees them."""
    table = next(step for step in asked.given if isinstance(step, Table))
    return [int(cell) for row in table.cells()[1:] for cell in row[1:]]


def sit(copy, rng, planted):
    """One student's cells, and the points of each, worked out here from the sheet alone."""
    (tp, fn, fp, tn), (xy, x, y, rest), xs = map(figures, copy.questions[:3])
    lift, confidence = xy * (xy + x + y + rest) / ((xy + x) * (xy + y)), xy / (xy + x)

    def decimal(value):
        return f"{value:.4f}".replace(".", rng.choice(".,"))

    ways = {
        "rates": {
            "right": {"1a": ("ok", 1), "1b": ("OK", 1.5), "1c": ("ok", 0.5)},
            "typed": {
                "1a": (f"{tp}/{tp + fn}", 1),
                "1b": (decimal(tn / (tn + fp)), 1.5),
                "1c": (fp / (tn + fp), 0.5),
            },
            "precision": {"1a": (f"{tp}/{tp + fp}", 0), "1b": ("ok", 1.5), "1c": ("-", 0)},
            "by hand": {"1a": ("0,5 pt", 0.5), "1b": ("7 [1 pt]", 1), "1c": ("–", 0)},
        },
        "lift": {
            "right": {"2a": (decimal(lift), 3), "2b": ("more" if lift > 1 else "less", 1)},
            "confidence": {"2a": (decimal(confidence), 0), "2b": ("less", 1)},
            "slip": {"2a": (decimal(lift + 17), 0), "2b": ("more", 1)},
            "misread": {"2a": ("ok", 3), "2b": ("less" if lift > 1 else "more", 0)},
            "blank": {"2a": ("-", 0), "2b": ("-", 0)},
        },
        "centroid": {
            "right": {"3a": (sum(xs), 1), "3b": ("ok", 2)},
            "slip": {"3a": (sum(xs) + 10, 0), "3b": (decimal((sum(xs) + 10) / 4), 2)},
            "two slips": {"3a": (sum(xs) + 10, 0), "3b": (decimal(sum(xs) + 50), 0)},
            "one short": {"3a": ("ok", 1), "3b": (decimal(sum(xs) / 3), 0)},
        },
        "prose": {way: {"4a": cell} for way, cell in enumerate([("1,5", 1.5), (2, 2), ("-", 0)])},
    }
    cells = {}
    for question, options in ways.items():
        way = rng.choice(list(options))
        planted[question, way] += 1
        cells |= options[way]
    return cells


def made(tmp_path, size, copies=None):
    lines = [f"{i:05},Student {i},s{i}@example.org" for i in range(1, size + 1)]
    (tmp_path / "class.csv").write_text("\n".join(["ID number,Name,Email", *lines]))
    exam = drawn(PAPER, copies, tmp_path / "class.csv")
    return exam, to_mark(exam)


def marked(files, rows, language=None):
    return results(files["key.json"], filled(files["marks.xlsx"], rows), language)


def totals(outcome):
    grades = rows_of(outcome.files["grades.csv"])
    return [(row["Name"], float(row["total"]) if row["total"] else None) for row in grades]


def cells_of(page):
    rows = re.findall("<tr>(.*?)</tr>", page.decode())
    return [list(map(html.unescape, re.findall("<td.*?>(.*?)</td>", row))) for row in rows]


def test_a_class_of_120_gets_the_marks_worked_out_for_it(tmp_path):
    exam, files = made(tmp_path, 120)
    rng, planted, rows, expected = random.Random(0), Counter(), [], []
    for copy, row in zip(exam.copies, sheet_rows(files["marks.xlsx"]), strict=True):
        cells = sit(copy, rng, planted)
        if int(copy.label) % 40 == 0:
            cells["4a"] = (None, None)
        rows.append(row | {name: typed for name, (typed, _) in cells.items()})
        expected.append({name: points for name, (_, points) in cells.items()})
    outcome = marked(files, rows)

    detail = sheet_rows(outcome.files["grades.xlsx"])
    assert [{name: row[name] for name in POINTS} for row in detail] == expected
    sums = [None if None in points.values() else sum(points.values()) for points in expected]
    assert [total for _, total in totals(outcome)] == sums
    assert rows_of(outcome.files["grades.csv"])[0]["ID number"] == "00001"
    assert outcome.notes[-1] == "Scripts with a total: 117 of 120."

    mistakes = [
        row for row in cells_of(outcome.files["report.html"]) if row[:1] and row[0].isdecimal()
    ]
    found = {(row[1], row[3].partition(",")[0], int(row[4])) for row in mistakes if len(row) == 5}
    assert found >= {
        ("1a", "Chapter 1", planted["rates", "precision"]),
        ("2a", "Chapter 6", planted["lift", "confidence"]),
        ("3b", "clustering", planted["centroid", "one short"]),
    }
    for row, points in zip(rows, expected, strict=True):
        page = outcome.files[f"feedback-{row['copy']}.html"].decode()
        assert ("one point too few" in page) == (points["3a"] == 1 and points["3b"] == 0)

    rng.shuffle(rows)
    again = marked(files, [dict(reversed(row.items())) for row in rows]).files
    assert again | {"problems.txt": b""} == outcome.files | {"problems.txt": b""}


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    """Three students and a spare copy."""
    return made(tmp_path_factory.mktemp("three"), 3, 4)[1]


@pytest.fixture
def rows(three):
    *students, spare = sheet_rows(three["marks.xlsx"])
    return [*(row | ALL_RIGHT for row in students), spare]


def test_every_cell_is_text_so_that_a_fraction_stays_one(three):
    sheet = load_workbook(io.BytesIO(three["marks.xlsx"])).worksheets[0]
    assert {cell.number_format for row in sheet for cell in row} == {"@"}


@pytest.mark.parametrize(
    ("part", "typed", "problem"),
    [
        ("1b", None, r"Row 3, column F \(1b\): This is not marked yet"),
        ("1b", "12//35", r"Row 3, column F \(1b\)"),
        ("1b", "...", r"Row 3, column F \(1b\)"),
        ("1b", datetime(2027, 2, 1), r"Row 3, column F \(1b\): This became a date"),
        ("1b", "2 pt", r"Row 3, column F \(1b\): .* from 0 to 1.5"),
        ("1b", "1/2 pt", r"Row 3, column F \(1b\): .* from 0 to 1.5"),
        ("1b", "0.4 1 pt", r"Row 3, column F \(1b\)"),
        ("2b", "perhaps", r"Row 3, column I \(2b\)"),
        ("4a", "1/2", r"Row 3, column L \(4a\): .* from 0 to 2"),
        ("4a", -1, r"Row 3, column L \(4a\)"),
        ("4a", "3 pt", r"Row 3, column L \(4a\)"),
        ("copy", "17", r"Row 3, column A \(copy\): This exam has no copy “17”"),
        ("copy", None, r"Row 3, column A \(copy\): This exam has no copy"),
    ],
)
def test_a_doubtful_cell_is_listed_and_leaves_only_its_student_without_a_total(
    three, rows, part, typed, problem
):
    rows[1][part] = typed
    outcome = marked(three, rows)
    assert dict(totals(outcome)) == {"Student 1": 12, "Student 2": None, "Student 3": 12}
    (listed,) = outcome.files["problems.txt"].decode().splitlines()
    assert re.match(problem, listed)


def test_a_repeated_copy_is_listed_on_each_row(three, rows):
    rows[2]["copy"] = 1
    outcome = marked(three, rows)
    assert dict(totals(outcome)) == {"Student 1": None, "Student 2": 12, "Student 3": None}
    assert [note[:15] for note in outcome.notes[:2]] == ["Row 2, column A", "Row 4, column A"]


def test_an_absent_student_and_a_deleted_row_get_no_total(three, rows):
    outcome = marked(three, [rows[0], rows[1] | dict.fromkeys(POINTS)])
    assert totals(outcome) == [("Student 1", 12), ("Student 2", None), ("Student 3", None)]
    assert outcome.notes[0] == "Copy 03 has no row."


def test_a_student_who_sat_the_spare_copy_has_one_grade(three, rows):
    rows[0]["copy"] = "04"
    outcome = marked(three, rows)
    assert sorted(totals(outcome)) == [("Student 1", 12), ("Student 2", 12), ("Student 3", 12)]
    assert len(outcome.notes) == 1


def test_names_sorted_apart_from_their_copies_are_noticed(three, rows):
    rows[0]["copy"], rows[1]["copy"] = "02", "01"
    assert "This copy was set for 00002 Student 2" in marked(three, rows).notes[0]


def test_names_stay_text_in_every_output(three, rows):
    name = rows[0]["Name"] = "=1+1<script>é王"
    files = marked(three, rows).files
    assert rows_of(files["grades.csv"])[0]["Name"] == f"'{name}"
    cell = load_workbook(io.BytesIO(files["grades.xlsx"])).active["C2"]
    assert (cell.value, cell.data_type) == (name, "s")
    assert html.escape(name) in files["feedback-01.html"].decode()
    assert not any(b"<script>" in files[file] for file in files if file.endswith(".html"))


def test_a_dash_that_is_also_a_class_is_not_guessed_at(tmp_path):
    rows = [",".join(row) for row in ["aup-", "aup-", "auq-", "avp-", "bvq-", "bup-"]]
    rows += [",".join(row) for row in ["bvq+", "buq+", "avq+", "bvp+", "aup+"]]
    (tmp_path / "own.csv").write_text("\n".join(["one,two,three,class", *rows]))
    exam = drawn(specification("bayes.classify", each="table = 'own.csv'"), 12, None, tmp_path)
    files = to_mark(exam)
    i = next(i for i, copy in enumerate(exam.copies) if copy.questions[0].lines[-1].answer == "-")
    rows = [row | dict.fromkeys(list(row)[1:], "ok") for row in sheet_rows(files["marks.xlsx"])]
    for typed, total in [("-", ""), ('"-"', "6")]:
        rows[i][list(rows[i])[-1]] = typed
        assert rows_of(marked(files, rows).files["grades.csv"])[i]["total"] == total


def test_the_answers_of_the_key_earn_full_marks_in_every_kind():
    exam = every_kind()
    files = to_mark(exam)
    typed = {line.name: line.answer for asked in exam.copies[0].questions for line in asked.lines}
    typed = {name: f'"{text}"' if text == "-" else text for name, text in typed.items()}
    grades = rows_of(marked(files, [{"copy": "01"} | typed]).files["grades.csv"])
    assert grades == [{"copy": "01", "total": str(12 * len(kinds()))}]


def test_marks_of_another_exam_or_a_newer_workbook_are_refused(three, rows):
    key = json.loads(three["key.json"])
    for change, message in [({"exam": "other"}, "belongs to exam"), ({"version": 2}, "newer")]:
        with pytest.raises(ValueError, match=message):
            results(json.dumps(key | change).encode(), three["marks.xlsx"])
    with pytest.raises(ValueError, match=r"key\.json is damaged"):
        results(three["key.json"][:-9], three["marks.xlsx"])
    with pytest.raises(ValueError, match=r"marks\.xlsx is damaged"):
        results(three["key.json"], three["marks.xlsx"][:-99])
    with pytest.raises(ValueError, match="no column for 2b"):
        marked(three, [{name: row[name] for name in row if name != "2b"} for row in rows])


def test_marking_again_replaces_only_its_own_results(three, rows, tmp_path):
    bundle.write(three, tmp_path)
    for change in ({"1a": "what"}, dict.fromkeys(POINTS)):
        marks = filled(three["marks.xlsx"], [rows[0] | change, *rows[1:]])
        (tmp_path / "marks.xlsx").write_bytes(marks)
        cli.main(["mark", str(tmp_path)])
        (tmp_path / "results/mine.txt").touch()
        assert (tmp_path / "marks.xlsx").read_bytes() == marks
    left = {file.name for file in (tmp_path / "results").iterdir()}
    assert {"mine.txt", "feedback-02.html", "grades.csv"} <= left
    assert not {"problems.txt", "feedback-01.html"} & left


def test_a_key_and_marks_of_version_1_still_mark_without_the_file_of_kinds(tmp_path):
    shutil.copytree(HERE / "version_1", tmp_path / "exam")
    cli.main(["mark", str(tmp_path / "exam")])
    grades = rows_of((tmp_path / "exam/results/grades.csv").read_bytes())
    assert [(row["ID number"], row["total"]) for row in grades] == [
        ("00001", "7.5"),
        ("00002", "9"),
    ]
    assert b"one point too few" in (tmp_path / "exam/results/feedback-02.html").read_bytes()
