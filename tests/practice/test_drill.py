"""The drill keeps score, and comes back to what was missed."""

from course_lib import widgets
from course_lib.practice import exercise, kinds
from course_lib.practice.drill import Drill


def test_every_kind_comes_before_any_returns():
    drill, asked = Drill([1, 7], seed=0), []
    for _ in kinds(1) + kinds(7):
        asked.append(drill.question.kind)
        assert drill.check(drill.question.answer)
        drill.next([1, 7])
    assert sorted(asked) == sorted(kinds(1) + kinds(7))
    assert drill.score() == {"evaluation": (len(kinds(1)),) * 2, "roc": (len(kinds(7)),) * 2}


def test_a_missed_kind_returns_and_only_the_first_attempt_counts():
    drill = Drill([3], seed=0)
    missed = drill.question
    drill.check("???")
    assert drill.score() == {}
    drill.check(next(iter(missed.mistakes.values())))
    drill.check(missed.answer)
    assert drill.score() == {"trees": (0, 1)}
    later = [drill.next([3]) or drill.question.kind for _ in range(3)]
    assert [kind == missed.kind for kind in later] == [False, False, True]


def test_the_widget():
    widget = widgets.drill([5], seed=1)
    controls = widget.controls
    assert all(f"answer_{len(exercise(name, 0).parts)}" in controls for name in kinds())
    for i, part in enumerate(widget.drill.question.parts, 1):
        controls[f"answer_{i}"].value = str(part.answer)
    controls["check"].click()
    assert "Bayes 1/1" in widget.score.value
    controls["next"].click()
    controls["solution"].click()
    assert "Bayes 1/2" in widget.score.value
    controls["bayes"].value = False
    controls["next"].click()
    assert "at least one chapter" in widget.feedback.value
