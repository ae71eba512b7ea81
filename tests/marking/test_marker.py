"""The checker finds the first wrong step, and follows the student's own figures from there."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from course_lib.marking.formulas import evaluate
from course_lib.marking.marker import Marker
from course_lib.working import Equation, Working
from course_lib.working.slots import largest, quoted, ref, unprinted
from tests.marking.example import RIGHT, shops


def not_right(marking):
    return {key: status for key, status in marking.statuses.items() if status != "right"}


def test_blanks_come_in_the_order_of_the_working_and_name_what_they_use():
    uses = {blank.key: blank.uses for blank in shops().blanks}
    assert list(uses) == list(RIGHT)
    assert (uses["north"], uses["best"]) == (("north.lost", "north.sold"), ("north", "south"))


def test_a_right_working_earns_everything_and_an_empty_one_nothing():
    right, empty = shops().mark(RIGHT), shops().mark({})
    assert (not_right(right), right.first_error, right.score) == ({}, None, 1)
    assert (set(empty.statuses.values()), empty.first_error, empty.score) == (
        {"untouched"},
        None,
        0,
    )


def test_steps_that_follow_from_a_slip_earn_their_marks():
    marking = shops().mark(RIGHT | {"north.lost": "4", "north": "0,222", "percent": "22.2"})
    assert not_right(marking) == {"north.lost": "wrong", "north": "follows", "percent": "follows"}
    assert (marking.first_error, marking.score) == ("north.lost", 7 / 8)


def test_a_slip_is_followed_across_steps_that_were_left_empty():
    assert shops().mark({"north.sold": 13, "percent": 18.75}).statuses["percent"] == "follows"


def test_a_second_error_is_not_excused_by_the_first():
    marking = shops().mark(RIGHT | {"north.lost": "4", "north": "4/14", "percent": "28.6"})
    assert not_right(marking) == {"north.lost": "wrong", "north": "wrong", "percent": "follows"}
    assert marking.mistakes == {"north": "trees.odds"}


def test_a_choice_that_follows_is_corrected_and_either_way_on_is_accepted():
    slipped = RIGHT | {"north": "0.9", "best": "south"}
    assert not_right(shops().mark(slipped)) == {"north": "wrong", "best": "follows"}
    assert "Go on with north." in shops().mark(slipped).messages["best"]
    assert shops().mark(slipped | {"percent": "38.5"}).statuses["percent"] == "follows"


def test_going_on_from_the_corrected_choice_with_one_s_own_figures_follows():
    slipped = RIGHT | {"north": "0.9", "best": "south", "percent": "90"}
    assert shops().mark(slipped).statuses["percent"] == "follows"


def test_the_parts_of_a_check_follow_through_and_give_nothing_away():
    verdict = shops().check("south", 38.5)
    assert (verdict.status, "north" in verdict.message) == ("wrong", False)
    assert verdict.message.splitlines()[1].startswith("(b) This follows")


def test_an_early_mistake_is_named_from_the_last_figure_alone():
    assert shops().mark({"percent": 300 / 14}).mistakes == {"percent": "trees.odds"}


def test_an_unreadable_step_is_no_error_and_misleads_nothing():
    marking = shops().mark(RIGHT | {"north.lost": "three?"})
    assert (not_right(marking), marking.first_error) == ({"north.lost": "unreadable"}, None)


@pytest.mark.parametrize(
    ("typed", "remark"),
    [("-0.176", "sign"), ("0.0176", "decimal point"), ("0.167", "changed places"), ("0.6", "line")],
)
def test_a_slip_is_described(typed, remark):
    assert remark in shops().mark(RIGHT | {"north": typed}).messages["north"]


def test_a_hint_is_about_the_step_that_was_reached():
    question = shops()
    assert "Count first." in str(question.hint())
    question.mark({key: RIGHT[key] for key in list(RIGHT)[:5]})
    assert "“south”. Divide by the total." in str(question.hint())


def test_an_unknown_key_is_refused():
    with pytest.raises(ValueError, match="Did you mean 'north'"):
        shops().mark({"nort": 1})


def test_a_term_that_is_zero_is_not_printed_but_is_followed():
    rule = ref("a", 2) + unprinted(f" + {ref('b', 0)} * log2({ref('b', 0)})")
    assert str(Working([Equation("x", "", rule, 2.0)])).strip() == "x = 2"
    assert (evaluate(rule, {}), evaluate(rule, {"b": 4})) == (2, 10)


@pytest.mark.parametrize("text", ["{x}", "'), 0)", "«a»", "\\", "é\n"])
def test_a_user_s_text_in_a_rule_stays_text(text):
    assert evaluate(quoted(text), {"x": 1}) == text
    assert evaluate(largest({text: "2", "other": "1"}), {}) == (text,)


def test_a_question_stored_by_version_1_is_still_marked():
    data = json.loads(Path(__file__).with_name("question_version_1.json").read_text("utf-8"))
    marking = Marker(data).mark(RIGHT | {"north": "3/14", "percent": "21.4"})
    assert not_right(marking) == {"north": "wrong", "percent": "follows"}
    with pytest.raises(ValueError, match="newer workbook"):
        Marker(data | {"version": 2})


def test_the_checker_and_the_pages_need_only_the_standard_library():
    command = [sys.executable, "-S", "-c", "import course_lib.pages"]
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == 0


@pytest.mark.parametrize(
    "rule", ["nope({a})", "[{a}]", "{a} // 2", " + ".join(["{a}"] * 1500)], ids=lambda r: r[:9]
)
def test_a_rule_that_cannot_be_worked_has_no_value(rule):
    assert evaluate(rule, {"a": 1.0}) is None
