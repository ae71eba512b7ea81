"""The one checker: it goes through a student's working as a marker does."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from course_lib.language import tr
from course_lib.marking.blanks import Choice, Items
from course_lib.marking.model import Model
from course_lib.marking.script import Judged, Script, Status

VERSION = 1  # of a question's data
EARNED = ("right", "follows")


@dataclass
class Marking:
    """For each blank, its status and its message; for the wrong ones, the mistake if it is known.

    `score` is the share of the blanks that earn their marks. A right figure also earns those of
    the steps that it was worked from, if they were left empty. `reached` is the blank to do next.
    """

    statuses: dict[str, Status] = field(default_factory=dict)
    messages: dict[str, str] = field(default_factory=dict)
    mistakes: dict[str, str] = field(default_factory=dict)
    corrected: set[str] = field(default_factory=set)
    first_error: str | None = None
    reached: str | None = None
    score: float = 0.0


class Marker(Model):
    """Judges answers to the question that `Question.data` stored."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        if data["version"] > VERSION:
            raise ValueError(tr("This question comes from a newer workbook. Update this one."))
        super().__init__(data)

    def mark(self, answers: Mapping[str, str], *, correct: bool = True) -> Marking:
        """Judge any of the blanks. With `correct`, a wrong choice is put right, to go on from."""
        marking, last = Marking(), next(reversed(self.blanks), None)
        for key, (status, message, mistake) in self._judged(answers).items():
            step = self.steps[key]
            in_turn = "untouched" not in marking.statuses.values()
            # A wrong set can be tried again first.
            amiss = status == "follows" or (status == "wrong" and not isinstance(step, Items))
            if correct and step.is_decision and amiss and in_turn and key != last:
                marking.corrected.add(key)
                message += " " + tr("Go on with {answer}.", answer=step.show(step.answer))
            marking.statuses[key], marking.messages[key] = status, message
            if mistake:
                marking.mistakes[key] = mistake
        self._sum_up(marking)
        return marking

    def _judged(self, answers: Mapping[str, str]) -> dict[str, Judged]:
        """A student may go on from their own choice or from the right one, so both are tried."""
        own = Script(self, answers, amended=False)
        if not any(self.steps[key].is_decision for key in own.written & own.astray):
            return own.judged
        amended = Script(self, answers, amended=True).judged
        return {key: max(one, amended[key], key=_kindness) for key, one in own.judged.items()}

    def _sum_up(self, marking: Marking) -> None:
        statuses = marking.statuses
        earned = {key for key in statuses if statuses[key] in EARNED}
        marking.first_error = next((key for key in statuses if statuses[key] == "wrong"), None)
        done = self.parts and all(statuses[key] == "right" for key in self.parts)
        for key in statuses:
            if statuses[key] == "right" and not isinstance(self.steps[key], Choice):
                earned |= {k for k in self.sources[key] if statuses.get(k) == "untouched"}
            elif done and statuses[key] == "untouched":
                earned.add(key)
        left = [key for key in statuses if key not in earned]
        if error := marking.first_error:
            left = [key for key in left if key == error or key in self.sources[error]]
        marking.reached = next(iter(left), None)
        marking.score = len(earned) / len(statuses) if statuses else 0.0


def _kindness(judged: Judged) -> tuple[bool, bool, bool]:
    return judged.status == "right", judged.status == "follows", bool(judged.mistake)
