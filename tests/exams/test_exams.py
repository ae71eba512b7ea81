"""The files of an exam, read back as a student, a marker, a spreadsheet and Moodle would."""

import csv
import html
import io
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from course_lib import exams
from course_lib.cli import main
from course_lib.exams.copies import draw
from course_lib.exams.specification import parse
from course_lib.practice import kinds
from course_lib.practice.parts import Number

SEED = 271828182845904523536028747
GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE_V):(.*?)(?<!\\)\}")
reads_pdf = pytest.mark.needs("pdftotext")


def specification(names, extra=""):
    questions = "".join(f'[[questions]]\nkind = "{name}"\npoints = 6\n{extra}\n' for name in names)
    return f"version = 1\n{questions}"


def text_of(pdf):
    return subprocess.check_output(["pdftotext", "-layout", "-", "-"], input=pdf).decode()


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))


@pytest.fixture(scope="module")
def everything():
    """Two copies of an exam that asks every kind."""
    text = specification(kinds())
    return exams.make(text, 2, SEED), draw(parse(text), 2, SEED, Path())


def test_the_key_holds_the_answers_of_the_questions(everything):
    files, copies = everything
    parts = [part for copy in copies for question in copy.questions for part in question.parts]
    for row, part in zip(rows_of(files["answers.csv"]), parts, strict=True):
        assert part.same(part.read(row["answer"].lstrip("'")), part.answer)
    assert all(str(a) != str(b) for a, b in zip(*(c.questions for c in copies), strict=True))


@reads_pdf
def test_sheets_give_nothing_away_and_keep_each_question_on_a_page(everything):
    files, _ = everything
    sheet, solution = text_of(files["sheet-01.pdf"]), text_of(files["solution-01.pdf"])
    assert "Student number" in sheet
    assert "likely mistake" in solution
    assert not re.search("likely mistake|accept ±", sheet)
    *pages, _ = sheet.split("\f")
    for number, page in enumerate(pages, 1):
        assert f"Page {number} of {len(pages)}" in page
        assert len(re.findall(r"Question \d+", page)) == page.count("Working")
    starts = [
        i for i, page in enumerate(text_of(files["all-sheets.pdf"]).split("\f")) if "Name" in page
    ]
    assert [start % 2 for start in starts] == [0, 0]
    assert str(SEED) not in sheet + solution
    assert [name for name in files if str(SEED).encode() in files[name]] == ["seed.txt"]


def test_moodle_grades_as_the_checker_does(everything):
    files, copies = everything
    quiz = ElementTree.fromstring(files["moodle.xml"])
    paths = [node.text for node in quiz.findall("question/category/text")]
    assert paths == [f"$course$/Data mining/{name}" for name in kinds()]
    asked = [q for pair in zip(*(copy.questions for copy in copies), strict=True) for q in pair]
    for node, question in zip(quiz.findall("question[name]"), asked, strict=True):
        assert node.findtext("generalfeedback/text")
        for field in (node.find("questiontext"), node.find("generalfeedback")):
            pictures = re.findall(r'src="@@PLUGINFILE@@/(.*?)"', field.findtext("text"))
            assert pictures == [file.get("name") for file in field.findall("file")]
        if node.get("type") == "cloze":
            gaps = GAP.findall(node.findtext("questiontext/text"))
            assert sum(int(weight) for weight, _, _ in gaps) == 6
            form = re.compile(r"%(\d+)%(.+?)(?<!\\)#(.+)")
            choices = [[form.fullmatch(a).groups() for a in body.split("~")] for *_, body in gaps]
        else:
            answers = [a for a in node.findall("answer") if a.findtext("text") != "*"]
            values = (
                ":".join(filter(None, map(a.findtext, ["text", "tolerance"]))) for a in answers
            )
            choices = [
                [
                    (a.get("fraction"), v, a.findtext("feedback/text"))
                    for a, v in zip(answers, values, strict=True)
                ]
            ]
        for part, options in zip(question.parts, choices, strict=True):
            assert [fraction for fraction, _, _ in options].count("100") == 1
            assert len(options) >= max(2, 1 + len(part.mistakes))
            for fraction, value, _ in options:
                value = html.unescape(html.unescape(value.replace(r"\}", "}").replace(r"\#", "#")))
                if isinstance(part, Number):
                    value, tolerance = map(float, value.split(":"))
                    assert tolerance == pytest.approx(part.margin(value), rel=1e-4)
                assert part.same(part.read(value), part.answer) == (fraction == "100")


def test_a_seed_gives_the_same_files_and_the_default_is_large():
    first = exams.make(copies=1)
    seed = int(first["seed.txt"])
    assert seed > 2**90
    assert exams.make(copies=1, seed=seed) == first


@reads_pdf
def test_an_instructor_s_own_text_stays_text(tmp_path):
    title = "<b>#panic() $5 & $6 *a* ]]> l'été"
    labels = ["=1+1", "{1:SA:=x}~<i>"]
    rows = [
        "a;u;0",
        "a;v;0",
        "a;u;0",
        "a;v;1",
        "b;u;1",
        "b;v;1",
        "b;v;1",
        "b;u;1",
        "b;u;0",
        "c;v;0",
    ]
    lines = [f"{row[-1]};{row[:-2]}" for row in rows]
    (tmp_path / "own.csv").write_text("\n".join([f"y;{labels[0]};{labels[1]}", *lines]))
    text = f'title = "{title}"\n' + specification(["trees.root"], 'table = "own.csv"\ntarget = "y"')
    files = exams.make(text, 1, 0, tmp_path)
    assert all(words in text_of(files["sheet-01.pdf"]) for words in [title, *labels])
    assert "'=1+1" in [row["answer"] for row in rows_of(files["answers.csv"])]
    page = ElementTree.fromstring(files["moodle.xml"]).findtext("question/questiontext/text")
    assert not re.search(r"\{1:SA|<i>", GAP.sub("", page))
    assert not any("<i>" in html.unescape(body) for *_, body in GAP.findall(page))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = 'x'", "key 'version': it is required"),
        (specification(["roc.auc"]).replace("1", "2"), "key 'version': this workbook reads"),
        ("titel = 'x'\n" + specification(["roc.auc"]), "key 'titel': no such key"),
        (specification(["roc.auc", "roc.uac"]), "question 2, key 'kind'.*Did you mean 'roc.auc'"),
        (specification(["roc.auc"]).replace("6", "-6"), "question 1, key 'points'"),
        (specification(["roc.auc"], "table = 'absent.csv'"), "Question 1, key 'table'"),
        ("version = ", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_specification_names_its_key(text, message):
    with pytest.raises(ValueError, match=message):
        exams.make(text, 1)


def test_version_1_specifications_stay_readable():
    exam = parse(Path(__file__).with_name("version_1.toml").read_text(encoding="utf-8"))
    assert (exam.title, exam.time) == ("Fouille de données", "90 minutes")
    assert [(q.kind, q.points, q.table, q.target) for q in exam.questions] == [
        ("roc.auc", 1, None, None),
        ("trees.root", 2.5, "loans.csv", "defaulted"),
    ]


def test_the_command_never_writes_over_files(tmp_path):
    main(["exam", "--copies", "1", "--out", str(tmp_path)])
    written = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert {"sheet-01.pdf", "solution-01.pdf", "answers.csv"} <= {path.name for path in written}
    with pytest.raises(SystemExit, match="already holds files"):
        main(["exam", "--copies", "1", "--out", str(tmp_path)])
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == written


def test_a_failure_leaves_nothing(tmp_path):
    with pytest.raises(SystemExit, match="copies"):
        main(["exam", "--copies", "100000", "--out", str(tmp_path / "exam")])
    with pytest.raises(OSError, match="second"):
        exams.write({"first": b"", "no/second": b""}, tmp_path / "new/exam")
    assert not list(tmp_path.iterdir())


def test_kinds_are_listed(capsys):
    main(["kinds"])
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == kinds()
