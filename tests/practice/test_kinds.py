"""A seed fixes a question, and a kind is set only on a table that suits it."""

import pandas as pd
import pytest

from course_lib import datasets
from course_lib.practice import Question, exercise, kinds
from course_lib.practice.parts import Count
from course_lib.practice.registry import KINDS, kind

WEATHER = datasets.load("weather")


def test_a_seed_fixes_a_question():
    assert all(str(exercise(name, 5)) == str(exercise(name, 5)) for name in kinds())
    with pytest.raises(ValueError, match=r"Did you mean 'trees\.gini-split'"):
        exercise("trees.gini_split")


def test_a_kind_in_a_new_chapter_comes_last_and_breaks_no_other(monkeypatch):
    monkeypatch.setitem(KINDS, "clusters.size", None)
    kind("clusters.size")(lambda rng: Question([], Count("How many?", 3), solution=[]))
    assert kinds()[-1] == "clusters.size"
    assert exercise("clusters.size").check(3)
    assert exercise("trees.root", 0).kind == "trees.root"


@pytest.mark.parametrize("name", [name for name in kinds() if KINDS[name].takes_table])
@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("weather", "must be a DataFrame"),
        (pd.concat([WEATHER] * 3), "at most 40"),
        (WEATHER.mask(WEATHER == "hot"), "missing value"),
        (WEATHER.rename(columns={"play": "outlook"}), "same name"),
        (WEATHER.assign(play=["Yes", "yes"] * 7), "only in capitals"),
    ],
)
def test_every_kind_refuses_an_unfit_table(name, table, message):
    with pytest.raises(ValueError, match=message):
        exercise(name, 0, table=table)


def test_a_table_s_index_plays_no_part():
    tables = WEATHER, WEATHER.set_axis([7] * 14)
    assert len({str(exercise("validation.cross-validate", 1, table=t)) for t in tables}) == 1


def test_a_threshold_is_not_asked_of_dates():
    table = WEATHER.assign(outlook=pd.date_range("2016-01-01", periods=14))
    with pytest.raises(ValueError, match="numeric attribute"):
        exercise("trees.threshold", 0, table=table)
