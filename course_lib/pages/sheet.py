"""The sheet of a calculation: a box for each part and, once it is opened, the working."""

from collections.abc import Mapping
from string import ascii_lowercase
from typing import Any

from course_lib.language import tr
from course_lib.marking.hints import Hints
from course_lib.marking.marker import EARNED, Marker
from course_lib.pages.boxes import badge, box
from course_lib.pages.page import Event, Page, div, said
from course_lib.pages.record import Attempt, Record
from course_lib.pages.unfolding import Unfolding
from course_lib.working.html import escape


class Answered(Page):
    """A question and an attempt at it. `withheld` keeps every verdict back, as in an exam."""

    def __init__(self, data: Mapping[str, Any], record: Record, attempt: Attempt | None) -> None:
        super().__init__()
        self.data, self.record, self.scope = data, record, data["digest"]
        self.attempt = attempt or record.latest(self.scope) or Attempt(data["kind"], self.scope)
        self.withheld = self.locked = False

    @property
    def first_box(self) -> str:
        raise NotImplementedError

    @property
    def share(self) -> float:
        """The share of the question's points that the answer earns."""
        raise NotImplementedError

    @property
    def done(self) -> bool:
        raise NotImplementedError

    def hand_in(self) -> None:
        """End an exam: the verdicts show, and the answers can no longer change."""
        self.withheld, self.locked = False, True

    def on_again(self, _: Event) -> None:
        self.attempt = Attempt(self.attempt.kind, self.scope)
        self.record.add(self.attempt)
        self.effects["focus"] = self.first_box

    def on_check(self, _: Event) -> None:
        """A box is judged when it is left, and pressing this button leaves it."""


class Sheet(Answered):
    """`filled` opens the working, with that share of its blanks filled in already."""

    def __init__(
        self,
        data: Mapping[str, Any],
        record: Record,
        attempt: Attempt | None = None,
        filled: float | None = None,
    ) -> None:
        super().__init__(data, record, attempt)
        self.marker, self.filled = Marker(data), filled
        keys = list(self.marker.blanks)
        self.given = set(keys[: min(round((filled or 0) * len(keys)), len(keys) - 1)])
        self._hinter, self._hints = Hints(data["hints"]), [""]
        self._mark()

    def _mark(self) -> None:
        seen = self.given | {name.removeprefix("step ") for name in self.attempt.seen}
        self.shown = {key: b.show(b.answer) for key, b in self.marker.blanks.items() if key in seen}
        typed = {key: text for key, text in self.attempt.typed.items() if text.strip()}
        self.marking = self.marker.mark(self.shown | typed, correct=not self.locked)

    @property
    def opened(self) -> bool:
        return self.filled is not None or not self.marker.parts or "working" in self.attempt.seen

    @property
    def first_box(self) -> str:
        if self.marker.parts:
            return self.identity("type", self.marker.parts[0], "part")
        return self.identity("type", next(iter(self.marker.blanks), ""), "step")

    @property
    def share(self) -> float:
        statuses = [self.marking.statuses[key] for key in self.marker.parts]
        return sum(status in EARNED for status in statuses) / len(statuses)

    @property
    def done(self) -> bool:
        keys = self.marker.parts or self.marker.blanks
        return all(self.marking.statuses[key] == "right" for key in keys)

    def hand_in(self) -> None:
        super().hand_in()
        self._mark()
        if not self.attempt.outcome:
            tried = any(map(str.strip, self.attempt.typed.values()))
            outcome = "right" if self.done else "missed" if tried else "skipped"
            self.record.add(
                self.attempt, outcome=outcome, mistakes=[*self.marking.mistakes.values()]
            )

    def on_type(self, event: Event) -> None:
        key, attempt = event["key"], self.attempt
        if self.locked:
            return
        attempt.typed[key] = event["value"]
        self._mark()
        self._hints = []
        changes: dict[str, Any] = {"typed": {key: event["value"]}}
        if not self.withheld:
            missed = self.marking.first_error is not None
            changes["seen"] = ["working"] if missed and not self.opened and self._has_steps else []
            changes["mistakes"] = sorted({*self.marking.mistakes.values()} - attempt.mistakes)
            changes["outcome"] = self._outcome("missed" if missed else "right" if self.done else "")
        self.record.add(attempt, **changes)

    def _outcome(self, outcome: str) -> str:
        """Only the first verdict counts, and only on a sheet that started empty."""
        return "" if self.given or self.attempt.outcome else outcome

    @property
    def _has_steps(self) -> bool:
        return len(self.marker.blanks) > len(self.marker.parts)

    def on_open(self, _: Event) -> None:
        self.record.add(self.attempt, seen=["working"])
        self.effects["focus"] = self.identity("type", self._reached() or "", "step")

    def on_hint(self, _: Event) -> None:
        marking = self.marker.mark(self.attempt.typed | self.shown)
        self._hints = self._hinter.more(self.marker, marking, started=self.opened)

    def _reached(self) -> str | None:
        """The first blank that is neither right nor shown."""
        statuses = self.marking.statuses.items()
        left = (key for key, status in statuses if status not in EARNED and key not in self.shown)
        return next(left, None)

    def on_show(self, _: Event) -> None:
        if key := self._reached():
            self.record.add(self.attempt, seen=[f"step {key}"], outcome=self._outcome("missed"))
            self._mark()
            self._hints = []

    def on_solution(self, _: Event) -> None:
        self.record.add(self.attempt, seen=["the solution"], outcome=self._outcome("missed"))

    def on_again(self, event: Event) -> None:
        super().on_again(event)
        self._hinter, self._hints = Hints(self.data["hints"]), []
        self._mark()

    def verdict(self, key: str) -> tuple[str, str]:
        """The status and the message to show beside a box."""
        status, message = self.marking.statuses[key], self.marking.messages[key]
        if key in self.shown and (status != "right" or not self.attempt.typed.get(key)):
            return "shown", tr("The answer is {answer}.", answer=self.shown[key].rstrip("."))
        if self.withheld:
            return (status, message) if status == "unreadable" else ("untouched", "")
        return status, message if status != "untouched" or self.locked else ""

    def box(self, key: str, place: str) -> str:
        """A blank's box with its verdict in a word, or its value if it was filled in."""
        if key in self.given:
            return f"<b>{escape(self.shown[key])}</b>"
        blank, typed = self.marker.blanks[key], self.attempt.typed.get(key, "")
        return box(self, blank, typed, place, locked=self.locked) + badge(self.verdict(key)[0])

    def message(self, key: str) -> str:
        status, message = self.verdict(key)
        return said("" if key in self.given else message, status)

    def _part(self, i: int, key: str) -> str:
        blank = self.marker.blanks[key]
        letter = f"({ascii_lowercase[i]}) " if len(self.marker.parts) > 1 else ""
        earlier = {self.marker.blanks[other].sort for other in self.marker.parts[:i]}
        form = "" if blank.sort in ("choice", "count", *earlier) else blank.format()
        ask = div("ask", escape(letter + blank.ask), f" <small>{escape(form)}</small>")
        return div("part", ask, div("answer", self.box(key, "part")), self.message(key))

    def _buttons(self) -> list[str]:
        if self.withheld:
            return []
        buttons = [] if self.locked else [(tr("Check"), "check"), (tr("Hint"), "hint")]
        if self._has_steps and not self.locked:
            opening = (tr("Work it step by step"), "open")
            buttons.append((tr("Show the next step"), "show") if self.opened else opening)
        buttons.append((tr("Solution"), "solution"))
        buttons += [] if self.locked else [(tr("Start again"), "again")]
        return [self.button(label, action) for label, action in buttons]

    def body(self) -> str:
        solved = "the solution" in self.attempt.seen and not self.withheld
        return "".join(
            [
                div("given", self.data["given"]),
                div("parts", *(self._part(i, key) for i, key in enumerate(self.marker.parts))),
                div("working", *(Unfolding(self).lines() if self.opened else ())),
                said("\n".join(self._hints), "hints"),
                div("buttons", *self._buttons()),
                div("solution", *(line["html"] for line in self.data["lines"] if solved)),
                said(self.record.problem, "unreadable"),
            ]
        )
