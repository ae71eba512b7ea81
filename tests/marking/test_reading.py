"""`check` reads answers as people type them, and never raises."""

import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from course_lib.practice import Question
from course_lib.practice.parts import Choice, Count, Items, Itemsets, Mistake, Number


def ask(*parts):
    return Question([], *parts, hints=["first", "second"], solution=[])


TWO_THIRDS = ask(Number("", 2 / 3, [Mistake("slip", 1 / 3, "That is the rest.")]))
FAMILY = frozenset(map(frozenset, ["AB", "AC"]))


@pytest.mark.parametrize(
    "answer",
    [
        0.667,
        "0,667",
        "2/3",
        " 4 / 6 ",
        "66,7 %",
        "66.7\u202f%",
        ".667",
        "≈ 0.667",
        "1 − 1/3",
        "⅔",
        "6.67e-1",
    ],
)
def test_notation_does_not_matter(answer):
    assert TWO_THIRDS.check(answer).status == "right"


def test_the_tolerance_is_narrow():
    assert {TWO_THIRDS.check(x).status for x in (0.66, 0.68, -2 / 3, 66.7)} == {"wrong"}
    assert TWO_THIRDS.check(float("nan")).status == "unreadable"
    assert ask(Count("", 100)).check(99).status == "wrong"
    assert all(ask(Count("", 1024)).check(x) for x in ("1,024", "1 024", "2^10", 1024.0))
    for verdict in (TWO_THIRDS.check((0, 667)), TWO_THIRDS.check(0, 667)):
        assert (verdict.status, "comma" in verdict.message) == ("unreadable", True)


def test_type_does_not_matter():
    halves = [0.5, np.float64(0.5), np.float32(0.5), Fraction(1, 2), Decimal("0.5"), np.array(0.5)]
    assert all(map(ask(Number("", 0.5)).check, halves))
    claim = ask(Choice("", True, options=[True, False]))
    assert all(map(claim.check, [True, np.True_, "TRUE", "vrai"]))
    assert claim.check(False).status == "wrong"


@pytest.mark.parametrize(
    "answer",
    ["{A, B}, {A, C}", "ca ba", "A B; a c", "(C,A)(b,a)", ["AB", "AC"], [{"A", "B"}, ("c", "a")]],
)
def test_itemsets_in_any_order_spacing_or_case(answer):
    question = ask(Itemsets("", FAMILY, universe="ABCD"))
    assert question.check(answer).status == "right"
    assert question.check("ABC").status == question.check("none").status == "wrong"
    assert question.check("AB, AZ").status == "unreadable"


def test_a_mistake_is_named_and_hints_come_in_stages():
    assert TWO_THIRDS.check("1/3").message.startswith("Not yet. That is the rest.")
    question = ask(Count("", 1))
    assert [len(question.hint().steps) for _ in range(3)] == [1, 2, 2]


def test_parts_are_judged_one_by_one():
    question = ask(Count("", 3), Items("", frozenset({1, 2}), universe=range(5)))
    assert all([question.check(3, "2 1"), question.check([3, [1, 2]]), question.check("3; 1, 2")])
    assert question.check(3, ...).status == "untouched"
    assert question.check(4, ...).status == "wrong"
    assert question.check(3).status == "unreadable"


def test_nothing_raises_or_runs(tmp_path):
    nested = []
    for _ in range(10_000):
        nested = [nested]
    marker = tmp_path / "ran"
    odd = [
        "9**9**9**9",
        "(" * 900,
        "-" * 999 + "1",
        "1" * 10**7,
        10**5000,
        "1/0",
        "1e999",
        "\0",
        "(-8)^0.5",
    ]
    odd += [nested, {"a": 1}, object(), print, b"1", 1j, range(10**12), np.zeros((3, 3)), pd.NA]
    odd += [
        pd.DataFrame({"a": [1]}),
        Fraction(10**5000, 3),
        f"open({str(marker)!r}, 'w')",
        np.array(None),
    ]
    rng = random.Random(0)
    typed = [
        "".join(rng.choices("019/,.%-+*^(){}[]; eAB_'", k=rng.randrange(8))) for _ in range(2000)
    ]
    parts = [Number("", 0.123), Count("", 12345), Choice("", "x", options="xy")]
    parts += [Items("", frozenset("ABCD"), universe="ABCD"), Itemsets("", FAMILY, universe="ABCD")]
    for question in [*map(ask, parts), ask(*parts)]:
        assert not any(question.check(answer) for answer in odd + typed)
    assert not marker.exists()


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("0.875⁸", 0.875**8),
        ("2³", 8),
        ("1,2 × 10⁻³", 0.0012),
        ("6.37%/9.16%", 6.37 / 9.16),
        ("43/54 = 0.796", 43 / 54),
        ("P(yes) ≈ 0,205", 0.205),
        ("0.420 bits", 0.42),
        ("ln(3)/ln(2)", 1.58496),
        ("log(3)/log(2)", 1.58496),
        ("−3/7 log₂(3/7) − 4/7 log2(4/7)", 0.98523),
        ("3 sur 7", 3 / 7),
        ("0,5(1 + 2)", 1.5),
        ("√2", 1.41421),
    ],
)
def test_a_calculation_is_read_as_it_is_written_on_paper(typed, value):
    assert ask(Number("", value)).check(typed).status == "right"
    assert ask(Number("", value * 1.2)).check(typed).status == "wrong"


@pytest.mark.parametrize(
    "typed", ["log(3)", "1½", "1 1/2", "2 million", "0.5 or 0.6", "3:7", "e", "not 1"]
)
def test_what_is_uncertain_is_unreadable_and_never_wrong(typed):
    assert TWO_THIRDS.check(typed).status == "unreadable"


def test_two_figures_pass_only_when_they_are_rightly_rounded():
    verdict = TWO_THIRDS.check("0.67")
    assert (verdict.status, "three significant figures" in verdict.message) == ("right", True)
    assert TWO_THIRDS.check("0.670").status == "wrong"
    assert ask(Number("", 0.753, tolerance=0.01)).check(0.76).status == "wrong"


def test_the_advice_on_a_percentage_works_and_shows_what_was_read():
    question = ask(Number("", 0.796))
    assert "divide it by 100" in question.check(79.6).message
    assert "79.6" in question.check(79.6).message
    assert question.check(79.6 / 100)


@pytest.mark.parametrize(
    ("typed", "status"),
    [
        ("prune it", "right"),
        ("Pruned!", "right"),
        ("keep the test", "wrong"),
        ("do not prune", "unreadable"),
        ("keep or prune", "unreadable"),
    ],
)
def test_an_option_is_found_in_a_few_words(typed, status):
    assert ask(Choice("", "prune", options=["keep", "prune"])).check(typed).status == status
    assert ask(Choice("", "overfits", options=["underfits", "overfits"])).check("overfitting")


@pytest.mark.parametrize(
    ("typed", "family"),
    [
        ({"A", "C", "E"}, "ACE"),
        ("A, C, E", "ACE"),
        ("{B,D}, {B,E}, D", "BD BE D"),
        ("B->CE", "B"),
        ("B → C, E; {B, D} => {E}", "B BD"),
        ("{AB, AC}", "AB AC"),
        ("{{A, B}, {A, C}}", "AB AC"),
        ("A, C", "A C"),
        ("∅", ""),
    ],
)
def test_itemsets_are_read_as_they_are_meant(typed, family):
    answer = frozenset(map(frozenset, family.split()))
    assert ask(Itemsets("", answer, universe="ABCDE")).check(typed).status == "right"


def test_items_of_several_words_and_digits_are_told_apart():
    food = ask(Items("", frozenset({"hot dogs", "tea"}), universe=["hot dogs", "dogs", "tea"]))
    assert food.check("Tea and hot dogs")
    records = ask(Items("", frozenset({1, 12}), universe=range(1, 13)))
    assert records.check("12, 1")
    assert records.check("1-12").status == "unreadable"
