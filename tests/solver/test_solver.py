"""The solver's page, used by its labels."""

import io
import re
from base64 import b64decode
from datetime import UTC, datetime

import ipywidgets
import openpyxl
import pytest

from course_lib import widgets
from course_lib.widgets.solving import exercise
from course_lib.widgets.solving.form import Form
from course_lib.widgets.solving.script import Script
from tests.solver.published import EXERCISES, HAN_8_7, TAN_4_3, TAN_6_2
from tests.solver.using import choose, solved
from tests.support import HOSTILE, assert_true_rules


@pytest.mark.parametrize("name", EXERCISES)
def test_a_printed_exercise_gives_its_published_answer(name):
    text, choices, answers = EXERCISES[name]
    solver = solved(text, choices)
    for answer in answers:
        assert re.search(answer, str(solver.working)), answer
    *lines, last = solver.code.split("\n")
    exec("\n".join(lines), variables := {})
    assert str(eval(last, variables)) == str(solver.working)
    solver.controls["try"].click()
    assert solver.sheet and not solver.problem
    assert not solver.working.steps


@pytest.mark.parametrize("example", range(1, 7))
def test_every_task_of_an_example_has_a_working_to_fill_in(example):
    text = widgets.solver().controls["example"].options[example][1]
    exercise.write(text, form := Form({}), Script())
    for _, task in form.fields["task"].options:
        exercise.write(text, Form({"task": task}), script := Script())
        assert script.question().blanks, task
        assert_true_rules(script.question())


def test_any_of_the_tied_choices_is_right():
    exercise.write("a b class\nx x +\ny y -\nx x +\ny y -", Form({}), script := Script())
    question = script.question()
    (choice,) = (blank.key for blank in question.blanks if blank.answer == "a")
    assert [question.mark({choice: name}).statuses[choice] for name in "ab"] == ["right"] * 2


def test_the_working_waits_to_be_asked_for_and_then_follows_the_options():
    solver = widgets.solver(TAN_4_3)
    assert not solver.working.steps
    solver.controls["show"].click()
    menu = solver.controls["criterion"]
    choose(solver, {"Criterion": "Gini gain"})
    assert "Gini" in str(solver.working)
    assert solver.controls["criterion"] is menu  # so it keeps the focus
    solver.controls["text"].value += "\nF F 9 -"
    assert not solver.working.steps
    assert solver.controls["criterion"].value == "Gini gain"
    solver.controls["text"].value = HAN_8_7
    assert solver.controls["criterion"].value == "information gain"


@pytest.mark.parametrize(
    ("text", "choices", "message"),
    [
        ("a b class\nx y +\nx -\ny y -", {}, "Line 3 has 2 words"),
        ("a n class\nx 2.5 +\ny 1 -\nz 3 -", {"n": "counts of records"}, "A count is a whole"),
        ("a count class\nx 900000 +\ny 1 -", {}, "up to 100,000 records"),
        ("a x class\nu 0.5 +\nv 1.5 -\nu 2 -", {"Class": "x"}, "holds no classes"),
        (TAN_6_2, {"Minimum support (a count, or %)": "many"}, "type a number"),
        (TAN_6_2, {"Minimum support (a count, or %)": "30"}, "a count from 1 to 10"),
        (TAN_6_2, {"Task": "One rule", "If": "Z"}, "If: type items"),
        (TAN_4_3, {"The data are": "a matrix of counts"}, "No matrix"),
        pytest.param("a b\n" * 60_000, {}, "up to 200,000 characters", id="long"),
    ],
)
def test_bad_input_gets_a_sentence_and_stays(text, choices, message):
    solver = solved(text, choices)
    assert message in solver.problem
    assert message in solver.understood.value
    assert solver.controls["text"].value == text
    assert not solver.working.steps


def test_a_doubt_of_the_reader_becomes_a_menu():
    solver = widgets.solver("sky 2016\nsun 1\nrain 0\nsun 0")
    assert "4 records" in solver.understood.value
    choose(solver, {"Line 1 looks like a record, not like names.": "these are the names"})
    assert "3 records" in solver.understood.value


@pytest.mark.parametrize("value", [*HOSTILE, '"""+str(1/0)+"""', "\\", "'); 1/0; ('"])
def test_pasted_text_stays_text(value):
    quoted = '"{}"'.format(value.replace('"', '""'))
    solver = solved(f"{quoted};class\n{quoted} 1;a\nplain;b\nplain;b", {"Task": "A whole tree"})
    assert not solver.problem
    assert f"{value} 1" in str(solver.working)
    page = solver.page().partition("</h1>")[2] + solver.extras.value + solver.understood.value
    assert not re.search(r"<(script|b|img src=x)[ >]|(?<!<span>)\$", page)


def test_a_long_working_is_cut_short_and_says_so():
    rows = "\n".join(f"{n / 100} {'+-'[n % 2]}" for n in range(100))
    working = str(solved(f"score class\n{rows}").working)
    assert "cut short" in working
    assert "limit=" not in working


def test_the_download_holds_the_data_the_options_and_the_pictures():
    solver = solved(TAN_4_3, {"Criterion": "Gini gain"})
    page = b64decode(re.search(r'base64,([^"]+)" download', solver.extras.value)[1]).decode()
    assert all(part in page for part in (TAN_4_3, "Criterion: Gini gain", "data:image/png"))
    assert "http" not in re.sub(r"base64,[^\"]+", "", page)


def upload(solver, name, content):
    file = {"type": "", "size": len(content), "last_modified": datetime.now(UTC)}
    solver.controls["upload"].value = [file | {"name": name, "content": memoryview(content)}]


def test_an_uploaded_file_lands_in_the_box():
    solver = widgets.solver()
    upload(solver, "t.csv", "ciel;décision\nété;oui\nhiver;non".encode("cp1252"))
    assert solver.controls["text"].value == "ciel;décision\nété;oui\nhiver;non"
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ["score", "class"], [0.9, "+"], [0.4, "-"]:
        book.active.append(row)
    book.save(file)
    upload(solver, "t.xlsx", file.getvalue())
    assert solver.controls["task"].value == "ROC curve and AUC"
    upload(solver, "t.pdf", bytes(range(256)))
    assert "not text" in solver.problem
    assert solver.controls["text"].value.startswith("score")


def test_closing_leaves_no_widget():
    alive = ipywidgets.widgets.widget._instances
    before = set(alive)
    solver = solved(TAN_4_3, {"Task": "A whole tree"}, "try")
    solver.controls["text"].value = TAN_6_2
    solver.close()
    assert not [alive[name] for name in set(alive) - before]
    assert "Run this cell" in solver.still()
