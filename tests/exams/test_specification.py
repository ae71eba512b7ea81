"""The specification, the class list, and the copies that they give."""

import io
import random

import pytest
from openpyxl import Workbook

from course_lib.exams import DEFAULT, notes, students
from course_lib.exams.asked import share
from course_lib.exams.specification import as_toml, parse
from course_lib.practice import kinds
from tests.exams.helpers import HERE, OWN_KINDS, OWN_TEXT, drawn, fed, specification


def test_version_1_specifications_stay_readable():
    exam = parse((HERE / "version_1.toml").read_text(encoding="utf-8"))
    assert (exam.title, exam.time) == ("Fouille de données", "90 minutes")
    assert [(q.kind, q.points, q.table, q.target) for q in exam.questions] == [
        ("roc.auc", 1, None, None),
        ("trees.root", 2.5, "loans.csv", "defaulted"),
    ]


def test_every_key_of_version_1_stays_readable():
    exam = parse((HERE / "version_1_every_key.toml").read_text(encoding="utf-8"))
    assert (exam.day, exam.anonymous, exam.room, exam.total) == ("2027-06-14", True, False, 8.5)
    assert (exam.identity, exam.files) == (["Nom"], ["own.py", "loans.csv"])
    assert (exam.questions[0].sample, exam.questions[1].criteria) == (12, ["Noise.", "Variance."])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = 'x'", "Key 'version': It is required"),
        (specification("roc.auc").replace("1", "2"), "Key 'version': This workbook reads"),
        (specification("roc.auc", top="titel = 'x'"), "Key 'titel': There is no such key"),
        (specification("roc.auc", top="language = 'xx'"), "no edition in 'xx'"),
        (specification("roc.auc", "roc.uac"), "Question 2, key 'kind'.*Did you mean 'roc.auc'"),
        (specification("roc.auc", points=-6), "Question 1, key 'points'"),
        (specification("roc.auc", points="nan"), "Question 1, key 'points'"),
        (specification("roc.auc", points="2,5"), "decimal point: points = 2.5"),
        (specification("evaluation.rates", points=[1, 2]), "key 'points': This question has 3"),
        (specification("roc.auc", each="table = 'absent.csv'"), "Question 1, key 'table'"),
        (specification("roc.auc", each="sample = 8"), "Question 1: A target or a sample needs"),
        ("version = 1\nquestions = [{ text = 'Why?' }]", "needs its model answer"),
        ("version = 1\nquestions = ['roc.auc']", "Question 1, key 'questions'"),
        ("version = ", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_specification_names_its_key(text, message):
    with pytest.raises(ValueError, match=message):
        drawn(text, 1)


def test_any_text_survives_being_written_as_toml():
    text = 'a "b" \\ c\n\t\x7f é 😀 ]]'
    exam = parse(as_toml({"version": 1, "questions": [{"text": text, "answer": "x"}]}))
    assert exam.questions[0].text == text


def test_the_default_exam_totals_20_and_has_a_written_question():
    questions = drawn(DEFAULT, 1).copies[0].questions
    assert sum(line.points for asked in questions for line in asked.lines) == 20
    assert sum(asked.question is None for asked in questions) == 1


def test_parts_share_all_the_points_and_each_gets_some():
    rng = random.Random(0)
    for _ in range(300):
        points, efforts = (
            rng.randint(1, 400) / rng.choice([1, 2, 10, 100]),
            range(rng.randint(1, 9)),
        )
        shares = share(points, efforts)
        assert sum(shares) == pytest.approx(points)
        assert 0 < min(shares) >= max(shares) / 2


def test_room_follows_the_working_and_not_the_points():
    text = (
        specification("evaluation.precision", points=9) + specification("trees.root", points=1)[12:]
    )
    short, long = drawn(text, 1).copies[0].questions
    assert 2 * short.room < long.room


def test_an_answer_line_tells_nothing_of_its_own_copy():
    copies = drawn(specification("apriori.run"), 6).copies
    for lines in zip(*(copy.questions[0].lines for copy in copies), strict=True):
        assert {line.length for line in lines} == {max(len(line.answer) for line in lines)}


def test_a_sheet_never_shows_a_true_statement_twice():
    for copy in drawn(specification(*["bayes.concepts"] * 3), 20).copies:
        parts = [asked.lines[0].part for asked in copy.questions]
        shown = [option for part in parts for option in part.options]
        assert [shown.count(part.answer) for part in parts] == [1, 1, 1]


def sharing(exam):
    return fed(notes.Notes(exam), exam).on_sharing()


@pytest.fixture
def loans(tmp_path):
    rng = random.Random(1)
    rows = [[rng.choice(values) for values in ("ab", "uvw", "pq", "yn")] for _ in range(60)]
    lines = [",".join(row) for row in [["one", "two", "three", "repaid"], *rows]]
    (tmp_path / "large.csv").write_text("\n".join(lines))
    (tmp_path / "small.csv").write_text("\n".join(lines[:13]))
    return tmp_path, {tuple(row) for row in rows}


def test_a_sampled_table_gives_each_copy_its_own_records(loans):
    folder, records = loans
    exam = drawn(specification("trees.root", each="table='large.csv'\nsample=10"), 8, None, folder)
    tables = [next(s for s in c.questions[0].given if hasattr(s, "rows")) for c in exam.copies]
    assert len({str(table.rows) for table in tables}) == 8
    assert all(len(t.rows) == 10 and {tuple(r[1:]) for r in t.rows} <= records for t in tables)
    assert not list(sharing(exam))


def test_questions_that_copies_share_are_named(loans):
    text = specification("trees.root", each="table = 'small.csv'") + OWN_TEXT
    told = " ".join(sharing(drawn(text, 3, None, loans[0])))
    assert "same table in question 1" in told
    assert "Question 2 is the same on every copy" in told


def test_an_instructor_s_kinds_are_there_only_for_their_exam():
    before = kinds()
    exam = drawn(specification("clustering.centroid", "roc.auc", top=OWN_KINDS), 2)
    assert exam.copies[0].questions[0].title == "The centroid of a cluster"
    assert kinds() == before


@pytest.mark.parametrize("code", ["x = 1\nx = (", "x = 1\nx / 0", "x = 1\nimport absent"])
def test_a_fault_in_an_instructor_s_python_names_its_line(tmp_path, code):
    (tmp_path / "own.py").write_text(code)
    with pytest.raises(ValueError, match=r"own\.py, line 2"):
        drawn(specification("roc.auc", top="kinds = 'own.py'"), 1, None, tmp_path)


LISTED = [
    {"N° étudiant": "00123", "Nom": "Müller", "Groupe": "1,5", "total (2)": "NA"},
    {"N° étudiant": "1E5", "Nom": "MÜLLER", "Groupe": "", "total (2)": "?"},
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_class_list_stays_as_it_was_written(tmp_path, encoding):
    text = "N° étudiant;Nom;Groupe;total\r\n00123;Müller;1,5;NA\r\n1E5;MÜLLER;;?\r\n;;;\r\n"
    (tmp_path / "class.csv").write_bytes(text.encode(encoding))
    found = students.read(tmp_path / "class.csv")
    assert list(found.students) == LISTED
    assert found.identity == ("N° étudiant", "Nom")


def test_numbers_in_a_workbook_keep_the_zeros_that_it_shows(tmp_path):
    book, saved = Workbook(), io.BytesIO()
    for row in [["id", "name"], [123, "Ana"], ["007", "Léo"], [20240103123456, "Zoé"]]:
        book.active.append(row)
    book.active["A2"].number_format = "00000"
    book.save(saved)
    (tmp_path / "class.xlsx").write_bytes(saved.getvalue())
    found = students.read(tmp_path / "class.xlsx").students
    assert [student["id"] for student in found] == ["00123", "007", "20240103123456"]


@pytest.mark.parametrize(
    ("text", "copies", "message"),
    [
        ("id,name\n1,Ana\n2,Léo\n1,Ana\n", None, "lists 1 Ana more than once"),
        ("id,name\n1,Ana\n2,Léo\n", 1, "2 students, so 1 copies are too few"),
        ("id,name\n" + "".join(f"{i},S{i}\n" for i in range(501)), None, "500"),
        ("Dupont,Ana,00123\nMartin,Léo,00124\n", None, "row of column names"),
        ("Ana,a@example.org\nLéo,l@example.org\n", None, "row of column names"),
    ],
    ids=["twice", "too few", "too many", "no header", "only addresses"],
)
def test_a_class_list_that_cannot_be_right_is_refused(tmp_path, text, copies, message):
    (tmp_path / "class.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        drawn(specification("roc.auc"), copies, tmp_path / "class.csv")
