"""The course as the drill, the mock exam and the standing see it."""

from typing import Any

from course_lib.language import tr_in
from course_lib.marking.mistakes import KNOWN, wording
from course_lib.pages import Course
from course_lib.practice.prose import WRITTEN, written_exercise, written_kinds
from course_lib.practice.registry import KINDS, exercise, kinds


def draw(kind: str, seed: int) -> dict[str, Any]:
    """The data of a question of any kind, written or not."""
    return (written_exercise(kind) if kind in WRITTEN else exercise(kind, seed)).data()


def course() -> Course:
    """Its wording is in the present language, and its links start from a notebook's folder."""
    return Course(
        draw,
        kinds={name: KINDS[name].title for name in kinds()},
        written={name: WRITTEN[name].text for name in written_kinds()},
        mistakes={name: wording(name) for name in KNOWN},
        lesson=tr_in("path from a notebook to a lesson", "../notebooks/{notebook}.ipynb"),
    )
