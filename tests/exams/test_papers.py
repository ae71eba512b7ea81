"""The files of an exam and its commands, as a student, a marker and a spreadsheet meet them."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from course_lib import cli, exams
from course_lib.exams import archives, bundle, pdf
from course_lib.practice import kinds
from course_lib.practice.parts import Choice
from course_lib.practice.prose import written_kinds
from tests.exams.helpers import (
    OWN_KINDS,
    OWN_TEXT,
    SEED,
    every_kind,
    fed,
    rows_of,
    sheet_rows,
    specification,
    text_of,
    to_mark,
)

reads_pdf = pytest.mark.needs("pdftotext")
CLASS = "Number;Name;Born\n007;Élise Dupont;2004\n008;=1+1 <b>#panic();2005\n009;כהן;2003\n"


@pytest.fixture(scope="module")
def everything():
    exam = every_kind()
    with ThreadPoolExecutor(1) as pool:
        return fed(pdf.Documents(exam, pool), exam).files() | to_mark(exam), exam.copies[0]


@pytest.fixture(scope="module")
def class_list(tmp_path_factory):
    file = tmp_path_factory.mktemp("class") / "class.csv"
    file.write_text(CLASS, encoding="utf-8")
    return file


@pytest.fixture(scope="module")
def june(class_list):
    text = exams.DEFAULT.replace("# date", "date").replace("# instructions", "instructions")
    return exams.make(text, 4, SEED, students=class_list)


def test_the_listed_answers_pass_the_checker(everything):
    files, copy = everything
    lines = [(asked, line) for asked in copy.questions for line in asked.lines]
    for row, (asked, line) in zip(rows_of(files["answers.csv"]), lines, strict=True):
        assert float(row["points"]) == line.points
        if line.part:
            marked = asked.question.mark({line.part.key: row["answer"].lstrip("'")})
            assert marked.statuses[line.part.key] == "right"
        if isinstance(line.part, Choice) and line.part.lettered:
            assert line.part.show(line.part.lettered[row["answer"]]) == row["statement"]


@reads_pdf
def test_sheets_give_nothing_away_and_lose_nothing(everything):
    files, copy = everything
    sheet, solution = text_of(files["sheet-01.pdf"]), text_of(files["solution-01.pdf"])
    assert "Student number" in sheet
    assert "likely mistake" in solution
    assert not re.search("likely mistake|±", sheet)
    *pages, _ = sheet.split("\f")
    for number, page in enumerate(pages, 1):
        assert f"{number} / {len(pages)}" in page
    for asked in (asked for asked in copy.questions if asked.question):
        for line in asked.lines:  # once where it is asked, and once at its answer line
            assert len(re.findall(rf"(?<![\w.]){line.name}\b", sheet)) == 2
            assert not line.statement or f"{line.name}. {line.answer}" in solution
    assert str(SEED) not in sheet + solution


def test_the_seed_is_in_one_file_only(june):
    assert [name for name in june if str(SEED).encode() in june[name]] == ["seed.txt"]


@reads_pdf
def test_each_student_gets_a_named_copy_with_the_points_of_every_part(june):
    first, second = text_of(june["sheet-01.pdf"]), text_of(june["sheet-02.pdf"])
    assert all(text in first for text in ["007", "Élise Dupont", "2027-06-14", "Calculators"])
    assert "2004" not in first
    assert "=1+1 <b>#panic()" in second
    assert re.search(r"1a .*\(1 point\)", first)
    for page in first.split("\f"):
        assert len(re.findall(r"Question \d", page)) >= page.count("Working")
    assert first.count("\f") <= 6
    assert b"No font" not in june["notes.txt"]


@reads_pdf
def test_sheets_start_on_new_leaves_and_each_key_is_one_page(june):
    pages = text_of(june["all-sheets.pdf"]).split("\f")
    assert [i % 2 for i, page in enumerate(pages) if "Time allowed" in page] == [0, 0, 0, 0]
    *keys, _ = text_of(june["key.pdf"]).split("\f")
    assert [re.search(r"Key to copy (\d+)", page)[1] for page in keys] == ["01", "02", "03", "04"]
    assert all("data-mining-workbook" in page for page in keys)


def test_the_marks_sheet_is_ready_to_fill_in(june):
    rows = sheet_rows(june["marks.xlsx"])
    assert list(rows[0])[:6] == ["copy", "Number", "Name", "Born", "1a", "1b"]
    assert [(row["copy"], row["Number"], row["1a"]) for row in rows] == [
        ("01", "007", None),
        ("02", "008", None),
        ("03", "009", None),
        ("04", None, None),
    ]


@reads_pdf
def test_anonymous_sheets_for_a_booklet_have_no_name_and_no_room(class_list):
    text = specification("roc.auc", top="anonymous = true\nroom = false")
    files = exams.make(text, seed=SEED, students=class_list)
    papers = text_of(files["all-sheets.pdf"]) + text_of(files["key.pdf"])
    assert not re.search("Dupont|Name|Working", papers)
    (copy,) = (row["copy"] for row in sheet_rows(files["marks.xlsx"]) if row["Number"] == "007")
    assert re.search(rf"{copy} +007 +Élise Dupont", text_of(files["roll.pdf"]))


def test_letters_that_no_font_has_are_named():
    files = exams.make(specification("roc.auc", top='title = "A\\U00030000"'), 1)
    assert "show boxes: \U00030000." in files["notes.txt"].decode()


@reads_pdf
def test_an_instructor_s_own_text_stays_text(tmp_path):
    title, labels = "<b>#panic() $5 & $6 *a* ]]> l'été", ["=1+1", "{1:SA:=x}~<i>"]
    rows = [";".join(row) for row in re.findall("...", "0au0av0au1av1bu1bv1bv1bu0bu0cv")]
    (tmp_path / "own.csv").write_text("\n".join([f"y;{labels[0]};{labels[1]}", *rows]))
    text = specification("trees.root", top=f'title = "{title}"', each="table='own.csv'\ntarget='y'")
    files = exams.make(text + OWN_TEXT.replace("Why prune?", "#panic() $x$"), 1, 0, tmp_path)
    sheet = text_of(files["sheet-01.pdf"])
    assert all(words in sheet for words in [title, *labels, "#panic() $x$"])
    assert "'=1+1" in [row["answer"] for row in rows_of(files["answers.csv"])]
    assert "=1+1" in [row["answer"] for row in sheet_rows(files["answers.xlsx"])]


def test_an_exam_is_made_again_from_its_zip_alone(class_list, tmp_path):
    text = specification("clustering.centroid", top=OWN_KINDS)
    first = exams.make(text, 4, students=class_list)
    assert int(first["seed.txt"]) > 2**90
    (tmp_path / "exam.zip").write_bytes(archives.zipped(first))
    assert exams.remake(tmp_path / "exam.zip") | {"notes.txt": first["notes.txt"]} == first

    (tmp_path / "exam.zip").write_bytes(archives.zipped(first | {"seed.txt": b"1"}))
    with pytest.raises(ValueError, match="would give another exam"):
        exams.remake(tmp_path / "exam.zip")


@pytest.fixture
def short(tmp_path):
    (tmp_path / "short.toml").write_text(specification("evaluation.precision"))
    return [str(tmp_path / "short.toml"), "--copies", "1", "--out", str(tmp_path / "new/exam")]


def test_the_command_never_writes_over_files(tmp_path, short):
    cli.main(["exam", *short])
    written = {path.name: path.read_bytes() for path in (tmp_path / "new/exam").iterdir()}
    assert {"sheet-01.pdf", "solution-01.pdf", "answers.csv", "moodle.xml"} <= set(written)
    with pytest.raises(SystemExit, match="already holds files"):
        cli.main(["exam", *short])
    assert {path.name: path.read_bytes() for path in (tmp_path / "new/exam").iterdir()} == written


def test_the_bank_can_be_written_alone(tmp_path, short):
    cli.main(["bank", *short])
    written = {path.name for path in (tmp_path / "new/exam").iterdir()}
    assert written == {"moodle.xml", "exam.toml", "seed.txt", "notes.txt"}


@pytest.mark.parametrize(("module", "name"), [(pdf, "_joined"), (bundle, "put")])
def test_ctrl_c_gives_a_sentence_and_leaves_nothing(
    tmp_path, short, monkeypatch, capsys, module, name
):
    real = getattr(module, name)

    def interrupted(*arguments, **options):
        real(*arguments, **options)
        raise KeyboardInterrupt

    monkeypatch.setattr(module, name, interrupted)
    with pytest.raises(SystemExit, match="130"):
        cli.main(["exam", *short])
    assert capsys.readouterr().err.startswith("Interrupted")
    assert not (tmp_path / "new").exists()


def test_kinds_are_listed(capsys):
    cli.main(["kinds"])
    listed = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert listed == [*kinds(), *written_kinds()]


def test_an_interrupted_init_is_completed_by_the_next(tmp_path, monkeypatch):
    (tmp_path / "whole").write_text("a whole notebook")
    names = ["notebooks/11_solver.ipynb", "notebooks/fr/11_solver.ipynb"]
    parts = [Path("share/data-mining-workbook", name).parts for name in names]
    files = [
        SimpleNamespace(parts=p, suffix=".ipynb", locate=lambda: tmp_path / "whole") for p in parts
    ]
    monkeypatch.setattr(cli.metadata, "files", lambda _: files)

    def half(_, target):
        target.write_text("a wh")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(shutil, "copyfile", half)
        cli.main(["init", str(tmp_path / "course")])
    cli.main(["init", str(tmp_path / "course")])
    laid_out = {path: path.read_text() for path in tmp_path.glob("course/**/*") if path.is_file()}
    assert laid_out == {tmp_path / "course" / name: "a whole notebook" for name in names}
