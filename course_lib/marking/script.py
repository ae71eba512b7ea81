"""One pass down a student's working, with the values as the student has them."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from course_lib.language import tr
from course_lib.marking import reading
from course_lib.marking.blanks import Choice, Part, Reading
from course_lib.marking.formulas import references, three_figures
from course_lib.marking.mistakes import Mistake, wording
from course_lib.marking.model import (
    AS_WRITTEN,
    ROUNDINGS,
    Model,
    Values,
    fits,
    led_to,
    options,
    rounds,
    work,
)
from course_lib.marking.remarks import remark
from course_lib.working.numbers import plain

Status = Literal["untouched", "unreadable", "right", "follows", "wrong"]


class Judged(NamedTuple):
    status: Status
    message: str
    mistake: str = ""


class Script:
    """After a wrong choice or set, it goes on from the right one if `amended`, else from theirs."""

    def __init__(self, model: Model, answers: Mapping[str, str], *, amended: bool) -> None:
        self.model, self.amended = model, amended
        self.own = [dict(values) for values in model.right]
        self.written: set[str] = set()
        self.astray: set[str] = set()  # the steps that an error has changed
        self.judged: dict[str, Judged] = {}
        for key, step in model.steps.items():
            if model.sources[key] & self.written:
                self._rework(step)
            if self.astray.intersection(references(step.rule)):
                self.astray.add(key)
            if step.asked:
                self.judged[key] = self._judge(step, answers.get(key, ""))

    def _rework(self, step: Part) -> None:
        """Only a figure is rounded, so anything else is worked once from the same values."""
        sources, worked = references(step.rule), {}
        for values, rounding in zip(self.own, ROUNDINGS, strict=True):
            kept = rounding if step.sort == "figure" else ()
            if (way := (kept, *map(values.get, sources))) not in worked:
                worked[way] = work(step, values, kept)
            values[step.key] = worked[way]

    def _judge(self, step: Part, typed: str) -> Judged:
        if reading.is_empty(typed):
            return Judged("untouched", tr("Not answered yet."))
        if len(typed) > reading.MAX_LENGTH:
            return Judged("unreadable", tr("That is too long to be an answer."))
        try:
            given = step.read(typed)
        except reading.Unreadable as problem:
            return Judged("unreadable", str(problem))
        judged = self._compare(step, given)
        self._go_on(step, given.value, right=judged.status == "right")
        return judged

    def _go_on(self, step: Part, value: Any, *, right: bool) -> None:
        if self.amended and step.is_decision:
            value, right = step.answer, True
        self.written.add(step.key)
        (self.astray.discard if right else self.astray.add)(step.key)
        for own, model, rounding in zip(self.own, self.model.right, ROUNDINGS, strict=True):
            unrounded = right and step.sort == "figure" and rounding != AS_WRITTEN
            own[step.key] = model[step.key] if unrounded else value

    def _compare(self, step: Part, given: Reading) -> Judged:
        key, answer = step.key, step.show(step.answer).rstrip(".")
        own, right = ([values[key] for values in each] for each in (self.own, self.model.right))
        follows = Judged(
            "follows", tr("This follows from your earlier figures, so it earns its marks.")
        )
        if key in self.astray and fits(step, given, own) and _is_nearer(given, own[0], step):
            return follows
        if fits(step, given, right) or fits(step, given, own):
            if step.sort == "figure" or step.same(given.value, step.answer):
                return Judged("right", tr("Right: {answer}.", answer=answer))
            tie = tr("Right: it ties with {answer}, which is kept here.", answer=answer)
            return Judged("right", tie)
        made = self._made_here(step, given)
        if not made and rounds(step, given, step.answer):
            reminder = tr("Right: {answer}. In the exam, give three significant figures.")
            return Judged("right", reminder.format(answer=answer))
        if not made and key in self.astray and rounds(step, given, own[0]):
            return follows
        if made := made or self._made_earlier(step, given):
            why = wording(made.name) or made.message
        else:
            expected = step.answer if own[0] is None else options(own[0])[0]
            why = remark(step, given.value, expected, sound=self.written.issuperset(step.uses))
        value = plain(given.value) if given.figures else step.show(given.value).rstrip(".")
        read = tr("Your answer was read as {answer}.", answer=value)
        told = [tr("Not yet."), why, "" if isinstance(step, Choice) and step.lettered else read]
        return Judged("wrong", " ".join(filter(None, told)), made.name if made else "")

    def _made_here(self, step: Part, given: Reading) -> Mistake | None:
        """The known mistake of this step that gives the answer, on the student's figures or not."""
        values = self.own[0] | {"self": self.own[0][step.key]}
        leads = [(m, led_to(step, m, values)) for m in step.mistakes]
        return self._nearest(step, given, leads + [(m, m.value) for m in step.mistakes])

    def _made_earlier(self, step: Part, given: Reading) -> Mistake | None:
        """The known mistake that gives the answer, from steps that were not written down."""
        if step.sort in ("choice", "threshold"):
            return None
        model = self.model
        hidden = [key for key in model.steps if key not in self.written]
        sources = [key for key in hidden if key in model.sources[step.key]]
        changes: dict[Mistake, Values] = {}
        for mistakes in (model.steps[key].mistakes for key in sources):
            for i, (name, _, message, _) in enumerate(mistakes):
                form = [earlier.name for earlier in mistakes[:i]].count(name)
                if (mistake := Mistake(name, form, message)) not in changes:
                    changes[mistake] = model.misled(name, [*sources, step.key], self.own[0], form)
        leads = [(mistake, changed.get(step.key)) for mistake, changed in changes.items()]
        if made := self._nearest(step, given, leads):
            self.astray.update(changes[made])
            self.written.update(changes[made])
            for values in self.own:
                values.update(changes[made])
        return made

    def _nearest(
        self, step: Part, given: Reading, leads: list[tuple[Mistake, Any]]
    ) -> Mistake | None:
        if step.sort != "figure":
            return next((m for m, value in leads if fits(step, given, [value])), None)
        exact, *rounded = (values[step.key] for values in self.model.right)
        drift = [x - exact for x in rounded]  # a wrong method is rounded as the right one is
        near = [
            (round(abs(given.value - value), 12), i)
            for i, (_, value) in enumerate(leads)
            if isinstance(value, float)
            if fits(step, given, [value, *(value + d * sign for d in drift for sign in (1, -1))])
            or rounds(step, given, value)
        ]
        return leads[min(near)[1]][0] if near else None


def _is_nearer(given: Reading, own: Any, step: Part) -> bool:
    """Whether an answer is the student's own result, and not the right one all the same."""
    if step.sort != "figure":
        return not fits(step, given, [step.answer])
    if three_figures(given.value) == three_figures(step.answer):
        return False
    return abs(given.value - own) < abs(given.value - step.answer) or not step.same(
        given.value, step.answer
    )
