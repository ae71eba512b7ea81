"""A question gives nothing away, and is set only on a table that suits it."""

from collections import Counter

import pandas as pd
import pytest

from course_lib import datasets
from course_lib.practice import exercise, kinds
from course_lib.practice.registry import KINDS

WEATHER = datasets.load("weather")


@pytest.mark.parametrize("name", [n for n in kinds() if n.endswith(("concepts", "statement"))])
def test_neither_length_nor_place_shows_the_true_statement(name):
    choices = [exercise(name, seed).parts[0] for seed in range(120)]
    places = Counter(choice.options.index(choice.answer) for choice in choices)
    lengths = Counter(sorted(choice.options, key=len).index(choice.answer) for choice in choices)
    for counts in (places, lengths):
        assert all(12 <= counts[rank] <= 48 for rank in range(4)), counts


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
