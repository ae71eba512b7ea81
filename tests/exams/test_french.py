"""An exam in French: the same figures as in English, and a key that marks in either language."""

import json
import re

import pytest

from course_lib import exams
from course_lib.exams.results import results
from course_lib.language import get_language
from tests.exams.helpers import SEED, drawn, filled, rows_of, text_of, to_mark

FRENCH = exams.DEFAULT.replace("# language", "language").replace("# date", "date")
ENGLISH_WORDS = re.compile(r"\b(the|of|is|and|answers?|copy|marks?|working)\b", re.I)


@pytest.fixture(scope="module")
def french():
    return exams.make(FRENCH, 1, SEED)


@pytest.mark.needs("pdftotext")
def test_the_papers_and_the_bank_hold_no_english(french):
    papers = "".join(text_of(french[name]) for name in french if name.endswith(".pdf"))
    bank = re.sub(r"<!\[CDATA\[|<[^>]*>", " ", french["moodle.xml"].decode())
    assert "14/06/2027" in papers
    assert not ENGLISH_WORDS.findall(papers + bank + french["notes.txt"].decode())
    assert get_language() == "en"


def test_the_answers_open_in_columns_in_a_french_spreadsheet(french):
    first = rows_of(french["answers.csv"], ";")[0]
    assert re.fullmatch(r"0,\d+", first["answer"])


def test_a_key_made_in_one_language_marks_in_the_other(french):
    exam = drawn(exams.DEFAULT, 1)
    english = to_mark(exam)
    keys = [json.loads(files["key.json"])["copies"][0]["questions"] for files in (english, french)]
    assert [q and q["digest"] for q in keys[0]] == [q and q["digest"] for q in keys[1]]

    lines = [line for asked in exam.copies[0].questions for line in asked.lines]
    row = {"copy": "01"} | {line.name: line.answer if line.part else "ok" for line in lines}
    slip = lines[0].part.mistakes[0]
    row["1a"] = f"{slip.value:.4f}"
    for files in (english, french):
        for language in ("en", "fr"):
            marked = results(files["key.json"], filled(files["marks.xlsx"], [row]), language).files
            assert rows_of(marked["grades.csv"])[0]["total"] == "19"
            page = marked["feedback-01.html"].decode().replace("&#x27;", "'")
            assert (slip.message in page) == (language == "en")
