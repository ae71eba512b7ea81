"""The mock exam keeps its verdicts until it is handed in, and then gives a mark out of 20."""

from course_lib.pages import Record
from course_lib.pages.mock import PAPER, MockExam
from course_lib.practice.catalogue import course
from tests.pages.acting import act, answer, events, text


def hand_in(exam):
    act(exam, "ask")
    focus = act(exam, "hand_in")["focus"]
    assert f'data-id="{focus}"><div class="wb-said wb-mark"' in exam.html()


def test_a_sitting_is_silent_survives_a_restart_and_is_marked_with_follow_through(tmp_path):
    exam = MockExam(course(), Record(tmp_path / "record"), 2016)
    for kind in PAPER:
        answer(exam, exam.sheets[kind])
    matrix = exam.sheets["evaluation.confusion-matrix"]
    *_, precision, recall, f1 = matrix.marker.parts
    r = matrix.marker.blanks[recall].answer
    act(exam, "type", precision, "0.123", matrix.scope)
    act(exam, "type", f1, str(2 * 0.123 * r / (0.123 + r)), matrix.scope)
    assert not any(word in text(exam) for word in ("✓", "✗", "Right:", "Not yet"))
    assert {event["action"] for event in events(exam)} == {"type", "write", "ask"}

    exam = MockExam(course(), Record(tmp_path / "record"), 2016)
    hand_in(exam)
    assert "Your mark is 17.6 out of 20." in text(exam)  # 18, less one part in five of 2 points
    assert course().kinds["evaluation.confusion-matrix"] in text(exam)
    act(exam, "type", precision, "1", matrix.scope)
    for event in events(exam):
        if event["action"] == "tick":
            exam.handle(event | {"value": "1"})
    again = MockExam(course(), Record(tmp_path / "record"), 2016)
    assert "Your mark is 19.6 out of 20." in text(again)


def test_it_can_be_sat_again_on_new_numbers(tmp_path):
    exam = MockExam(course(), Record(tmp_path / "record"), 2016)
    first = exam.html()
    hand_in(exam)
    assert "Your mark is 0 out of 20." in text(exam)
    act(exam, "resit")
    assert not exam.handed_in
    assert first != exam.html() == MockExam(course(), Record(tmp_path / "record"), 2016).html()
