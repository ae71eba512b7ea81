"""The drill comes back to what was missed, today and on later days; the standing says so."""

import time

import pytest

from course_lib import widgets
from course_lib.pages import Record
from course_lib.pages.drill import Drill
from course_lib.pages.record import Attempt
from course_lib.pages.schedule import DAY
from course_lib.pages.standing import Standing
from course_lib.practice import kinds
from course_lib.practice.catalogue import course
from tests.pages.acting import act, answer, events, text


def asked(drill, n, *, right=True):
    found = []
    for _ in range(n):
        found.append(drill.sheet.attempt.kind)
        if right:
            answer(drill, drill.sheet)
        act(drill, "next")
    return found


def record_of(monkeypatch, *attempts):
    """Each attempt is a kind, an outcome, and how many days ago it was."""
    record, now = Record(), time.time()
    with monkeypatch.context() as patch:
        for kind, outcome, days, *mistakes in attempts:
            patch.setattr(time, "time", lambda days=days: now - days * DAY)
            record.add(Attempt(kind, "q"), outcome=outcome, mistakes=mistakes)
    return record


def test_every_kind_comes_before_any_returns():
    drill = Drill(course(), Record(), [1], seed=0)
    assert sorted(asked(drill, len(kinds(1)))) == sorted(kinds(1))
    assert f"Right first time: {len(kinds(1))} of {len(kinds(1))}." in text(drill)


@pytest.mark.parametrize("action", ["solution", None])
def test_a_missed_or_skipped_kind_returns_after_two_others(action):
    drill = Drill(course(), Record(), [1], seed=0)
    first = drill.sheet.attempt.kind
    if action:
        act(drill, action)
        answer(drill, drill.sheet)
    act(drill, "next")
    assert [kind == first for kind in asked(drill, 3)] == [False, False, True]


def test_misses_do_not_keep_the_other_kinds_away():
    assert set(asked(Drill(course(), Record(), [1], 0), len(kinds(1)), right=False)) == set(
        kinds(1)
    )


def test_on_another_day_the_weak_come_first_then_the_long_unseen(monkeypatch):
    fresh, old, weak, *_ = kinds(1)
    history = (old, "right", 9), (weak, "missed", 2), (fresh, "right", 2), (fresh, "right", 1)
    order = asked(Drill(course(), record_of(monkeypatch, *history), [1], 0), len(kinds(1)))
    assert (order[:2], order[-1]) == ([weak, old], fresh)


def test_next_puts_the_focus_in_a_box_and_a_double_click_skips_nothing():
    drill = Drill(course(), Record(), [5], seed=0)
    click = next(event for event in events(drill) if event["action"] == "next")
    assert f'data-id="{drill.handle(click)["focus"]}' in drill.html()
    question = drill.sheet
    drill.handle(click)
    assert drill.sheet is question


def test_no_chapter_gets_a_sentence():
    drill = widgets.drill(5).page
    act(drill, "chapter", "5", "")
    act(drill, "next")
    assert "at least one chapter" in text(drill)


def test_the_standing_names_repeated_mistakes_and_travels_with_the_record(monkeypatch):
    twice, once = [name for name in course().mistakes if name.startswith("bayes.")][:2]
    history = ("bayes.rule", "missed", 1, twice), ("bayes.classify", "missed", 0, twice, once)
    page = Standing(course(), record_of(monkeypatch, *history))
    assert course().mistakes[twice] in text(page)
    assert course().mistakes[once] not in text(page)
    assert 'href="../notebooks/05_bayes.ipynb"' in page.html()
    other = Standing(course(), Record())
    act(other, "merge", value=act(page, "download")["download"]["text"])
    act(other, "refresh")
    assert other.html() == page.html()
