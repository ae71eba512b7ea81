"""`check` reads answers as people type them, and never raises."""

import random
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from course_lib.practice import Question, exercise, function_exercise, kinds
from course_lib.practice.parts import Choice, Count, Items, Itemsets, Mistake, Number
from course_lib.practice.tasks import TASKS


def ask(*parts):
    return Question([], *parts, hints=["first", "second"], solution=[])


TWO_THIRDS = ask(Number("", 2 / 3, [Mistake("slip", 1 / 3, "that is the rest.")]))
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
    assert TWO_THIRDS.check("1/3").message.startswith("Not yet. that is the rest.")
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


def test_there_are_enough_kinds_and_a_seed_fixes_a_question():
    assert len(kinds()) >= 35
    assert min(len(kinds(chapter)) for chapter in range(1, 8)) >= 4
    assert all(str(exercise(name, 5)) == str(exercise(name, 5)) for name in kinds())
    with pytest.raises(ValueError, match=r"Did you mean 'trees\.gini-split'"):
        exercise("trees.gini_split")


@pytest.mark.parametrize("name", TASKS)
def test_a_function_exercise_tells_its_outcomes_apart(name):
    task = function_exercise(name)
    assert task.check(lambda *_: ...).status == "untouched"
    assert task.check(3).status == "unreadable"
    assert task.check(lambda *_: "no").status == "wrong"
    assert "ZeroDivisionError" in task.check(lambda *_: 1 / 0).message


def test_the_smallest_failing_case_is_shown():
    def recall(actual, predicted, positive):
        return sum(
            a == p == positive for a, p in zip(actual, predicted, strict=True)
        ) / actual.count(positive)

    message = function_exercise("evaluation.precision").check(recall).message
    assert message.count("'spam'") + message.count("'ham'") == 3  # one record, and the positive
    assert message.endswith("returned 0.0\nExpected: nan")
