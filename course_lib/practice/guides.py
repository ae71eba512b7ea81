"""What a marker knows of each step of a working: a hint, and the mistakes that are made there."""

from functools import singledispatch
from typing import Any

from course_lib.marking.mistakes import Mistake
from course_lib.working.slots import ref

SELF = ref("self")  # in a mistake's rule: what the step gives when it is done rightly


class Guide:
    def __init__(self, hint: str = "", *mistakes: Mistake) -> None:
        self.hint, self.mistakes = hint, mistakes


@singledispatch
def guides_of(result: Any, *details: Any, **options: Any) -> dict[str, Guide]:
    """The guides to `explain(result, ...)`, by key. Each chapter registers those of its results."""
    return {}
