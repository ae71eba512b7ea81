"""Hints, in stages, about the step that the student has reached."""

from collections import Counter
from collections.abc import Sequence

from course_lib.language import tr
from course_lib.marking.marker import Marker, Marking


def numbered(hints: Sequence[str], given: int) -> list[str]:
    """The first hints, each with its rank."""
    return [
        tr("Hint {i} of {n}: {hint}", i=i, n=len(hints), hint=hint)
        for i, hint in enumerate(hints[:given], 1)
    ]


class Hints:
    """`opening` are the hints for a student who has written nothing."""

    def __init__(self, opening: Sequence[str]) -> None:
        self._opening = opening
        self._given: Counter[str | None] = Counter()

    def more(self, marker: Marker, marking: Marking, *, started: bool = False) -> list[str]:
        """The hints given so far on this step, and one more."""
        started = started or any(status != "untouched" for status in marking.statuses.values())
        key, hints = None, self._opening
        if started or not hints:
            key = marking.reached if marking.statuses else next(iter(marker.blanks), None)
            if key is None:
                return [tr("There is no step left to do.")]
            step = marker.steps[key]
            first, *rest = step.hints or self._opening or [step.format()]
            hints = [tr("You have reached “{step}”. {hint}", step=step.ask, hint=first), *rest]
        self._given[key] += 1
        return numbered(hints, self._given[key])
