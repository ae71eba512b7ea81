"""An exercise that asks for a function says what went wrong, and where."""

import pytest

from course_lib.practice import function_exercise, tasks
from course_lib.practice.tasks import TASKS, Task

THIRD = Task("", lambda rng, size: {"n": size}, lambda n: n / 3, [])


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


def test_an_endless_loop_is_stopped_at_its_line(monkeypatch):
    def endless(n):
        while n:
            try:
                n += 1
            except Exception:
                continue

    monkeypatch.setattr(tasks, "_PATIENCE", 0.05)
    verdict = THIRD.check(endless)
    assert verdict.status == "wrong"
    assert "did not end" in verdict.message
    assert "It was at line" in verdict.message


def test_a_return_missing_on_one_branch_is_wrong_and_not_untouched():
    verdict = THIRD.check(lambda n: n / 3 if n > 1 else None)
    assert (verdict.status, "return missing" in verdict.message) == ("wrong", True)


def test_a_near_miss_shows_the_digits_that_differ():
    message = THIRD.check(lambda n: n / 3 * (1 + 4e-7) if n > 1 else 0.3333334999).message
    assert message.startswith("Right")
    *_, got, expected = THIRD.check(lambda n: 1.000004 if n == 3 else n / 3).message.splitlines()
    assert (got.split()[-1], expected.split()[-1]) == ("1.000004", "1.0")


def test_an_exception_comes_with_its_line():
    def divide(n):
        return n / (n - n)

    assert "return n / (n - n)" in THIRD.check(divide).message
