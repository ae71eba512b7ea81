"""A sheet opens into its working, gives nothing away, and comes back as it was left."""

import pytest

from course_lib import widgets
from course_lib.pages import Record
from course_lib.pages.written import sheet_for
from course_lib.practice import exercise, kinds, written_exercise, written_kinds
from tests.marking.example import RIGHT, shops
from tests.pages.acting import act, answer, boxes, text


def sheet(record=None, **options):
    return sheet_for(shops().data(), record or Record(), **options)


def test_it_starts_with_the_parts_and_opens_after_a_miss():
    page = sheet()
    act(page, "type", "percent", "12//3")
    assert (boxes(page), page.attempt.outcome) == (["best", "percent"], "")
    act(page, "type", "percent", "50")
    assert (set(boxes(page)), page.attempt.outcome) == (set(RIGHT), "missed")
    assert "✗ not yet" in text(page)


def test_no_line_gives_away_an_earlier_one():
    page = sheet(filled=0)
    assert not any(secret in page.html() for secret in ("17", "wastes less", "winner", "the map"))
    for key in list(RIGHT)[:4]:
        act(page, "type", key, RIGHT[key])
    assert "The north has 17" in text(page)
    assert "0.176" not in text(page)
    for key, typed in {"north": "0.5", "south": "5/13", "best": "south"}.items():
        act(page, "type", key, typed)
    assert all(shown in page.html() for shown in ("Go on with north", "winner", "the map"))
    assert "0.176" not in text(page)


def test_showing_a_step_counts_as_a_miss_and_blames_nothing_that_followed():
    page = sheet(filled=0)
    act(page, "type", "north.lost", "4")
    act(page, "type", "north", "4/18")
    act(page, "show")
    assert "The answer is 3." in text(page)
    assert (page.marking.statuses["north"], page.attempt.outcome) == ("follows", "missed")


def test_a_sheet_that_starts_filled_in_asks_the_rest_and_earns_no_standing():
    page = sheet(filled=0.75)
    assert boxes(page) == ["best", "percent"]
    answer(page, page)
    assert (page.done, page.attempt.outcome) == (True, "")


def test_it_reopens_with_what_was_typed_unless_the_question_has_changed(tmp_path):
    path = tmp_path / "record"
    act(sheet(Record(path)), "type", "percent", '"><b>17')
    assert 'value="&quot;&gt;&lt;b&gt;17"' in sheet(Record(path)).html()
    assert "<b>17" not in sheet(Record(path)).html()
    changed = sheet_for(shops().data() | {"digest": "other"}, Record(path))
    assert (changed.attempt.typed, len(changed.record.attempts)) == ({}, 1)


def test_starting_again_keeps_the_old_attempt(tmp_path):
    page = sheet(Record(tmp_path / "record"))
    act(page, "type", "percent", "50")
    act(page, "again")
    again = sheet(Record(tmp_path / "record"))
    assert again.attempt.typed == {}
    assert [a.typed for a in again.record.attempts.values()] == [{"percent": "50"}, {}]


def test_a_written_answer_is_kept_and_marked_by_its_ticks(tmp_path):
    question = written_exercise(written_kinds()[0])
    page = sheet_for(question.data(), Record(tmp_path / "record"))
    act(page, "write", value="</textarea>Mon idée")
    assert question.written.model not in text(page)
    act(page, "solution")
    assert question.written.model in text(page).replace(" $ ", "$")
    for i in range(len(question.written.points)):
        act(page, "tick", str(i), "1")
    again = sheet_for(question.data(), Record(tmp_path / "record"))
    assert "&lt;/textarea&gt;Mon idée" in again.html()
    assert (again.share, again.attempt.outcome) == (1, "right")


@pytest.mark.parametrize("name", kinds())
def test_every_blank_of_a_kind_can_be_reached_and_answered(name):
    page = widgets.sheet(exercise(name, 0), filled=0).page
    answer(page, page, page.marker.blanks)
    assert (page.marking.score, page.attempt.outcome) == (1, "right")


def test_the_still_form_holds_the_question_and_nothing_of_the_record():
    act(widgets.sheet(shops()).page, "type", "percent", "12345")
    widget = widgets.sheet(shops())
    assert "12345" in widget.widget.html
    assert "Two shops." in widget.still()
    assert "12345" not in widget.still() + repr(widget)
