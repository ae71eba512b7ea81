"""The sheet of a written question, and which sheet a question gets."""

from collections.abc import Mapping
from html import escape as quote
from typing import Any

from course_lib.language import tr
from course_lib.pages.page import Event, div, said
from course_lib.pages.record import Attempt, Record
from course_lib.pages.sheet import Answered, Sheet
from course_lib.working.html import escape

_LONGEST = 10_000  # characters
_GOOD = 2 / 3  # the share of the points from which an answer counts as right


class WrittenSheet(Answered):
    """The student writes, then reads the model answer and ticks the points that they made."""

    @property
    def first_box(self) -> str:
        return self.identity("write")

    @property
    def done(self) -> bool:
        return not self.withheld and (self.locked or "the solution" in self.attempt.seen)

    def _ticks(self) -> list[bool]:
        return [bool(self.attempt.typed.get(str(i))) for i in range(len(self.data["points"]))]

    @property
    def share(self) -> float:
        return sum(self._ticks()) / len(self._ticks())

    def on_write(self, event: Event) -> None:
        if not self.locked:
            self.record.add(self.attempt, typed={"text": event["value"]})

    def on_solution(self, _: Event) -> None:
        if not self.done:
            self.record.add(self.attempt, seen=["the solution"], outcome="missed")
            self.effects["focus"] = self.identity("tick", "0")

    def on_tick(self, event: Event) -> None:
        self.attempt.typed[event["key"]] = event["value"]
        outcome = "right" if self.share >= _GOOD else "missed"
        self.record.add(self.attempt, typed={event["key"]: event["value"]}, outcome=outcome)

    def _model(self) -> list[str]:
        ticks = self._ticks()
        points = enumerate(self.data["points"])
        return [
            div("model", escape(self.data["model"])),
            div("ask", escape(tr("Tick each point that your answer makes."))),
            *(self.tick(point, "tick", str(i), ticked=ticks[i]) for i, point in points),
            said(tr("Points made: {made} of {total}.", made=sum(ticks), total=len(ticks))),
        ]

    def body(self) -> str:
        area = (
            f'<textarea rows="6" maxlength="{_LONGEST}" aria-label="{quote(tr("Your answer"))}" '
            f"{self.control('write')}{' readonly' if self.locked else ''}>\n"
            f"{quote(self.attempt.typed.get('text', ''))}</textarea>"
        )
        compare = self.button(tr("Compare with the model answer"), "solution")
        buttons = [compare, self.button(tr("Start again"), "again")]
        return "".join(
            [
                div("given", self.data["given"]),
                div("answer", area),
                div("buttons", *([] if self.withheld or self.locked else buttons)),
                div("solution", *(self._model() if self.done else ())),
                said(self.record.problem, "unreadable"),
            ]
        )


def sheet_for(
    data: Mapping[str, Any],
    record: Record,
    attempt: Attempt | None = None,
    filled: float | None = None,
) -> Answered:
    """Without an `attempt`, the sheet opens on the last one at this question."""
    if "points" in data:
        return WrittenSheet(data, record, attempt)
    return Sheet(data, record, attempt, filled)
