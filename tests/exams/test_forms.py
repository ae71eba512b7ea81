"""The instructor's forms, driven as their controls are."""

from datetime import UTC, datetime
from zipfile import ZipFile

import pytest

from course_lib.exams import ExamForm, MarkingForm
from course_lib.exams.specification import parse
from tests.exams.helpers import HERE, filled, rows_of, sheet_rows, specification


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form = ExamForm(specification("evaluation.precision", "roc.auc"))
    form.controls["copies"].value = 1
    return form


def said(form):
    return form.result.outputs[0]["data"]["text/html"]


def upload(control, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    control.value = (file | {"last_modified": datetime.now(UTC)},)


def test_the_exam_is_what_the_form_shows_and_a_double_click_makes_one(form, tmp_path):
    form.controls["add"].click()
    form.rows[2].kind.value = ""
    form.rows[2].fields["text"].value, form.rows[2].fields["answer"].value = "Why?", "Because."
    form.rows[2].points.value = "2,5"
    form.rows[2].up.click()
    form.rows[0].remove.click()
    form.controls["make"].click()
    form.controls["make"].click()
    (archive,) = tmp_path.glob("*.zip")
    exam = parse(ZipFile(archive).read("exam.toml").decode())
    assert [(q.kind, q.text, q.points) for q in exam.questions] == [
        (None, "Why?", 2.5),
        ("roc.auc", None, 6),
    ]
    form.controls["title"].value = "Resit"
    form.controls["make"].click()
    assert len(list(tmp_path.glob("*.zip"))) == 2


def test_bad_input_gets_a_sentence(form):
    form.rows[1].points.value = "two"
    form.controls["make"].click()
    assert "Question 2, key &#x27;points&#x27;" in said(form)
    assert "decimal point" in said(ExamForm(specification("roc.auc", points="2,5")))


def test_uploaded_kinds_can_be_chosen_and_previewed(form):
    upload(form.controls["take"], "own.py", (HERE / "clustering.py.txt").read_bytes())
    form.rows[0].kind.value = "clustering.centroid"
    form.controls["preview"].click()
    assert "<img" in said(form)


def test_a_class_goes_from_its_list_to_its_grades(form, tmp_path):
    upload(form.controls["enrol"], "class.csv", b"id,name\n007,Ana\n008,Leo\n")
    form.controls["make"].click()
    (archive,) = tmp_path.glob("*.zip")
    marks = ZipFile(archive).read("marks.xlsx")
    rows = [row | dict.fromkeys(list(row)[3:], "ok") for row in sheet_rows(marks)]
    marking = MarkingForm()
    upload(marking.controls["mark"], "marks (1).xlsx", filled(marks, rows))
    (results,) = tmp_path.glob("exam-results-*.zip")
    grades = rows_of(ZipFile(results).read("grades.csv"))
    assert grades[0] == {"id": "007", "name": "Ana", "total": "12"}
    marking.controls["remake"].click()
    (again,) = set(tmp_path.glob("*.zip")) - {archive, results}
    assert ZipFile(again).read("all-sheets.pdf") == ZipFile(archive).read("all-sheets.pdf")
