"""The bank, read and graded as Moodle's importer and its question types do."""

import html
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from course_lib import exams
from course_lib.exams import moodle
from course_lib.practice.parts import Choice, Items, Number
from tests.exams.helpers import OWN_TEXT, drawn, every_kind, fed, specification

GAP = re.compile(r"\{(\d+):(NUMERICAL|MULTICHOICE_V|MULTIRESPONSE):(.*?)(?<!\\)\}")
ALTERNATIVE = re.compile(r"(?:(=)|%(-?\d+)%)(.+?)(?:(?<![\\&])(?<!&amp;)#(.*))?")


def plain(text):
    return html.unescape(html.unescape(text.replace(r"\}", "}").replace(r"\#", "#")))


def answers_in(node):
    """For each part: its alternatives, as percentage, text and feedback."""
    if node.get("type") != "cloze":
        return [
            [
                (
                    int(answer.get("fraction")),
                    html.unescape(
                        ":".join(filter(None, map(answer.findtext, ["text", "tolerance"])))
                    ),
                    answer.findtext("feedback/text"),
                )
                for answer in node.findall("answer")
                if answer.findtext("text") != "*"
            ]
        ]
    gaps = GAP.findall(node.findtext("questiontext/text"))
    parsed = ([ALTERNATIVE.fullmatch(a).groups("") for a in body.split("~")] for *_, body in gaps)
    return [[(int(n or 100), plain(text), why) for _, n, text, why in gap] for gap in parsed]


def mark_of(node):
    if node.get("type") == "cloze":  # its defaultgrade is ignored
        return sum(int(weight) for weight, *_ in GAP.findall(node.findtext("questiontext/text")))
    return float(node.findtext("defaultgrade"))


def ticking(boxes, ticked):
    positive = sum(share for share, *_ in boxes if share > 0)
    earned = sum(n / (positive if n > 0 else 100) for n, text, _ in boxes if text in ticked)
    return min(max(earned, 0), 1)


def bank_of(exam, megabytes=None):
    return fed(moodle.Bank(exam, megabytes), exam).files()


def quiz_of(exam):
    return ElementTree.fromstring(bank_of(exam)["moodle.xml"])


def categories(quiz):
    return [node.text for node in quiz.findall("question/category/text")]


@pytest.fixture(scope="module")
def parts():
    """Every part of every kind, with its question and its alternatives in the bank."""
    exam = every_kind()
    nodes = quiz_of(exam).findall("question[name]")
    for field in (
        node.find(name) for node in nodes for name in ("questiontext", "generalfeedback")
    ):
        pictures = re.findall(r'src="@@PLUGINFILE@@/(.*?)"', field.findtext("text"))
        assert pictures == [file.get("name") for file in field.findall("file")]
    return [
        (asked.question, line.part, answers)
        for asked, node in zip(exam.copies[0].questions, nodes, strict=True)
        for line, answers in zip(asked.lines, answers_in(node), strict=True)
    ]


def status(question, part, typed):
    return question.mark({part.key: typed}).statuses[part.key]


def test_figures_and_choices_are_graded_as_the_checker_does(parts):
    for question, part, answers in parts:
        if isinstance(part, Number):
            spans = [(n, *map(float, text.split(":"))) for n, text, _ in answers]
            assert [n for n, *_ in spans] == [100] + [0] * (len(spans) - 1)
            assert status(question, part, f"{spans[0][1]:.9f}") == "right"
            ordered = sorted((value - margin, value + margin) for _, value, margin in spans)
            assert all(a[1] < b[0] for a, b in pairwise(ordered))
        elif isinstance(part, Choice):
            assert len(answers) == len(part.options)
            for share, text, _ in answers:
                assert (status(question, part, text) == "right") == (share == 100)


def test_a_set_is_tick_boxes_and_ticking_everything_earns_nothing(parts):
    sets = [found for found in parts if isinstance(found[1], Items)]
    assert sets
    for question, part, boxes in sets:
        *candidates, none = (text for _, text, _ in boxes)
        right = [text for share, text, _ in boxes if share > 0]
        assert len(right) < len(candidates) <= 30, question.kind
        assert status(question, part, "none" if right == [none] else ", ".join(right)) == "right"
        assert ticking(boxes, right) == pytest.approx(1)
        assert ticking(boxes, candidates) == pytest.approx(0)
        assert ticking(boxes, [*candidates, none]) == 0


def test_the_default_exam_totals_20_in_the_bank():
    nodes = quiz_of(drawn(exams.DEFAULT, 1)).findall("question[name]")
    assert sum(map(mark_of, nodes)) == 20
    assert [node.get("type") for node in nodes].count("essay") == 1


def test_fractions_of_a_point_keep_their_proportions_and_show_in_the_category():
    text = specification("evaluation.rates", points=1.5) + OWN_TEXT
    files = exams.make(text, 1, bank_only=True)
    quiz = ElementTree.fromstring(files["moodle.xml"])
    assert list(map(mark_of, quiz.findall("question[name]"))) == [3, 4]
    assert b"multiplied by 2" in files["notes.txt"]
    assert [re.search(r"\((.*)\)", path)[1] for path in categories(quiz)] == [
        "1.5 points",
        "2 points",
    ]


def test_no_two_questions_share_a_category_within_an_exam_or_with_its_resit():
    text = specification("roc.auc", "roc.auc", top="title = 'a/b'")
    banks = (exams.make(text, 1, bank_only=True)["moodle.xml"] for _ in range(2))
    paths = [path for bank in banks for path in categories(ElementTree.fromstring(bank))]
    assert len(set(paths)) == 4
    assert {path.count("/") for path in paths} == {2}


def test_text_is_in_cdata_where_its_spaces_survive_and_makes_no_gap():
    hostile = "]]> {1:SA:=x} <i> ____ \\u0001"
    bank = bank_of(drawn(specification("roc.auc") + OWN_TEXT.replace("Why prune?", hostile), 1))
    assert not re.search(rb"<text>(?!<!\[CDATA\[)", bank["moodle.xml"])
    page = ElementTree.fromstring(bank["moodle.xml"]).findall("question/questiontext/text")[-1].text
    assert not re.search(r"\{1:SA|<i>|__", page)
    assert "]]> {1:SA:=x} <i> ____" in html.unescape(page)


def test_a_figure_is_asked_for_as_moodle_reads_it_in_any_language():
    page = quiz_of(drawn(specification("evaluation.precision"), 1)).findtext("*/questiontext/text")
    assert "0.125" in page
    assert "no fraction, no comma" in page


def test_a_split_bank_fits_the_limit_and_files_every_question_where_it_was():
    def filed(content):
        for node in ElementTree.fromstring(content):
            if node.get("type") == "category":
                category = node.findtext("category/text")
            else:
                yield category, node.findtext("name/text"), node.findtext("questiontext/text")

    exam = drawn(specification("evaluation.rates", "roc.auc"), 12)
    pieces = bank_of(exam, 0.05).values()
    assert len(pieces) > 2
    assert max(map(len, pieces)) <= 50_000
    assert [q for piece in pieces for q in filed(piece)] == [*filed(bank_of(exam)["moodle.xml"])]
    with pytest.raises(ValueError, match="One question is larger"):
        bank_of(exam, 0.001)
