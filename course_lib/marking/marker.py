"""The one checker: it goes through a student's working as a marker does."""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from course_lib.language import tr
from course_lib.marking import reading
from course_lib.marking.blanks import Choice, Items, Part, Reading, from_data, usual_margin
from course_lib.marking.formulas import Chained, Rounding, Tied, evaluate, references, three_figures
from course_lib.marking.mistakes import Mistake, wording
from course_lib.marking.remarks import remark

VERSION = 1  # of a question's data
Status = Literal["untouched", "unreadable", "right", "follows", "wrong"]
EARNED = ("right", "follows")

# A working is followed in each of these ways, and an answer may lie anywhere between them: exact,
# rounded only where a step is written, and rounded after each of several sets of operations.
_ROUNDINGS: tuple[Rounding, ...] = (
    (),
    (ast.Name,),
    (ast.Div,),
    (ast.Div, ast.Call, ast.Pow),
    (ast.Mult, ast.Pow),
    (ast.Div, ast.Call, ast.Pow, ast.Mult, ast.Add),
    (ast.Div, ast.Call, ast.Pow, ast.Mult, ast.Add, Chained),
    (ast.Mult, ast.Add, Chained),
)
Values = dict[str, Any]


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


class Marker:
    """Judges answers to the question that `Question.data` stored."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        if data["version"] > VERSION:
            raise ValueError(tr("This question comes from a newer workbook. Update this one."))
        self.steps = {step["key"]: from_data(step) for step in data["steps"]}
        self.blanks = {key: step for key, step in self.steps.items() if step.asked}
        self.parts: list[str] = data["parts"]
        self.sources: dict[str, set[str]] = {}  # all the earlier steps that each depends on
        self.right: list[Values] = [{} for _ in _ROUNDINGS]
        for key, step in self.steps.items():
            direct = [source for source in references(step.rule) if source in self.sources]
            self.sources[key] = set(direct).union(*(self.sources[source] for source in direct))
            for values, rounding in zip(self.right, _ROUNDINGS, strict=True):
                rounded = rounding and step.sort == "figure"
                worked = _work(step, values, rounding) if rounded else None
                values[key] = step.answer if worked is None else worked

    def mark(self, answers: Mapping[str, str], *, correct: bool = True) -> Marking:
        """Judge any of the blanks. With `correct`, a wrong choice is put right, to go on from."""
        return _Script(self, answers, correct).marking

    def margin(self, key: str) -> float:
        """How far from its answer a number may be, for a key that is read without the checker."""
        step: Any = self.steps[key]
        drift = max(abs(values[key] - step.answer) for values in self.right)
        return max(step.margin(step.answer), drift + usual_margin(step.answer) if drift else 0)

    def passes(self, key: str, value: Any) -> bool:
        """Whether a value would be marked right."""
        right = [values[key] for values in self.right]
        return _fits(self.steps[key], Reading(_options(value)[0]), right)

    def misled(self, name: str, keys: Iterable[str], values: Values, form: int = 0) -> Values:
        """The values that change when a mistake is made at each of these steps that has it.

        A step may know several forms of one mistake, such as several wrong denominators.
        """
        changed: Values = {}
        for key in keys:
            step, known = self.steps[key], values | changed
            own = _work(step, known) if self.sources[key] & changed.keys() else None
            if forms := [mistake for mistake in step.mistakes if mistake.name == name]:
                made = forms[min(form, len(forms) - 1)]
                own = _made(step, made, known | {"self": values[key] if own is None else own})
            if own is not None:
                changed[key] = own
        return changed


def _work(step: Part, values: Values, rounding: Rounding = ()) -> Any:
    """What the step's own rule gives on these values, or None."""
    result = _loaded(step, evaluate(step.rule, values, rounding)) if step.rule else step.answer
    return three_figures(result) if rounding and step.sort == "figure" else result


def _made(step: Part, mistake: Mistake, values: Values) -> Any:
    return _loaded(step, evaluate(mistake.rule, values)) if mistake.rule else mistake.value


def _loaded(step: Part, result: Any) -> Any:
    if isinstance(result, Tied):
        return Tied(map(step.loaded, result))
    return None if result is None else step.loaded(result)


def _fits(step: Any, given: Reading, worked: list[Any]) -> bool:
    """Whether an answer is the first of these values, or lies among its rounded forms."""
    exact = worked[0]
    if exact is None:
        return False
    if step.sort != "figure" or isinstance(exact, Tied):
        ties = step.ties if exact == step.answer else ()
        return any(step.same(given.value, one) for one in (*_options(exact), *ties))
    if given.figures == 2 and abs(exact) >= 0.1:
        return abs(given.value - exact) <= usual_margin(exact)
    forms, margin = [x for x in worked if isinstance(x, float)], usual_margin(exact)
    return (
        step.same(given.value, exact) or min(forms) - margin <= given.value <= max(forms) + margin
    )


def _options(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, Tied) else (value,)


def _rounds(step: Part, given: Reading, exact: Any) -> bool:
    """Whether an answer is a figure rightly rounded to two significant figures."""
    if step.sort != "figure" or given.figures != 2 or not isinstance(exact, float):
        return False
    return float(f"{exact * (1 + 1e-12):.2g}") == float(f"{given.value:.2g}")


class _Script:
    """One pass down a student's working. `own` holds the values as the student has them."""

    def __init__(self, marker: Marker, answers: Mapping[str, str], correct: bool) -> None:
        self.marker, self.marking = marker, Marking()
        self.own = [dict(values) for values in marker.right]
        self.written: set[str] = set()
        self.astray: set[str] = set()  # the steps that an error has changed
        last = next(reversed(marker.blanks), None)
        for key, step in marker.steps.items():
            if marker.sources[key] & self.written:
                self._rework(step)
            if self.astray.intersection(references(step.rule)):
                self.astray.add(key)
            if step.asked:
                in_turn = "untouched" not in self.marking.statuses.values()
                status, message = self._judge(step, answers.get(key, ""))
                if correct and in_turn and key != last and _is_corrected(step, status):
                    self.marking.corrected.add(key)
                    message += " " + tr("Go on with {answer}.", answer=step.show(step.answer))
                self.marking.statuses[key], self.marking.messages[key] = status, message
        self._sum_up()

    def _rework(self, step: Part) -> None:
        """Only a figure is rounded, so anything else is worked once from the same values."""
        sources, worked = references(step.rule), {}
        for values, rounding in zip(self.own, _ROUNDINGS, strict=True):
            way = rounding if step.sort == "figure" else (), *map(values.get, sources)
            if way not in worked:
                worked[way] = _work(step, values, way[0])
            values[step.key] = worked[way]

    def _judge(self, step: Part, typed: str) -> tuple[Status, str]:
        if reading.is_empty(typed):
            return "untouched", tr("Not answered yet.")
        if len(typed) > reading.MAX_LENGTH:
            return "unreadable", tr("That is too long to be an answer.")
        try:
            given = step.read(typed)
        except reading.Unreadable as problem:
            return "unreadable", str(problem)
        status, message = self._compare(step, given)
        self.written.add(step.key)
        if status == "right":
            self.astray.discard(step.key)
        else:
            self.astray.add(step.key)
        for i, values in enumerate(self.own):
            if status != "right" or i == 1 or step.sort != "figure":
                values[step.key] = given.value
            else:
                values[step.key] = self.marker.right[i][step.key]
        return status, message

    def _compare(self, step: Part, given: Reading) -> tuple[Status, str]:
        key, answer = step.key, step.show(step.answer).rstrip(".")
        own, right = ([values[key] for values in each] for each in (self.own, self.marker.right))
        follows = tr("This follows from your earlier figures, so it earns its marks.")
        if _fits(step, given, right) or (key not in self.astray and _fits(step, given, own)):
            if step.sort == "figure" or step.same(given.value, step.answer):
                return "right", tr("Right: {answer}.", answer=answer)
            return "right", tr("Right: it ties with {answer}, which is kept here.", answer=answer)
        if _fits(step, given, own):
            return "follows", follows
        made = self._made_here(step, given)
        if not made and _rounds(step, given, step.answer):
            reminder = tr("Right: {answer}. In the exam, give three significant figures.")
            return "right", reminder.format(answer=answer)
        if not made and key in self.astray and _rounds(step, given, own[0]):
            return "follows", follows
        if made := made or self._made_earlier(step, given):
            self.marking.mistakes[key], why = made.name, wording(made.name) or made.message
        else:
            expected = step.answer if own[0] is None else _options(own[0])[0]
            why = remark(step, given.value, expected, sound=self.written.issuperset(step.uses))
        read = tr("Your answer was read as {answer}.", answer=step.show(given.value).rstrip("."))
        return "wrong", " ".join(filter(None, [tr("Not yet."), why, read]))

    def _made_here(self, step: Part, given: Reading) -> Mistake | None:
        """The known mistake of this step that gives the answer, on the student's figures or not."""
        values = self.own[0] | {"self": self.own[0][step.key]}
        leads = [(m, _made(step, m, values)) for m in step.mistakes]
        return self._nearest(step, given, leads + [(m, m.value) for m in step.mistakes])

    def _made_earlier(self, step: Part, given: Reading) -> Mistake | None:
        """The known mistake that gives the answer, from steps that were not written down."""
        if isinstance(step, Choice):
            return None
        marker = self.marker
        hidden = [key for key in marker.steps if key not in self.written]
        sources = [key for key in hidden if key in marker.sources[step.key]]
        changes: dict[Mistake, Values] = {}
        for mistakes in (marker.steps[key].mistakes for key in sources):
            for i, (name, _, message, _) in enumerate(mistakes):
                form = [earlier.name for earlier in mistakes[:i]].count(name)
                if (mistake := Mistake(name, form, message)) not in changes:
                    changes[mistake] = marker.misled(name, [*sources, step.key], self.own[0], form)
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
            return next((m for m, value in leads if _fits(step, given, [value])), None)
        exact, *rounded = (values[step.key] for values in self.marker.right)
        drift = [x - exact for x in rounded]  # a wrong method is rounded as the right one is
        near = [
            (round(abs(given.value - value), 12), i)
            for i, (_, value) in enumerate(leads)
            if isinstance(value, float)
            if _fits(step, given, [value, *(value + d * sign for d in drift for sign in (1, -1))])
            or _rounds(step, given, value)
        ]
        return leads[min(near)[1]][0] if near else None

    def _sum_up(self) -> None:
        marker, marking = self.marker, self.marking
        statuses = marking.statuses
        earned = {key for key in statuses if statuses[key] in EARNED}
        marking.first_error = next((key for key in statuses if statuses[key] == "wrong"), None)
        done = marker.parts and all(statuses[key] == "right" for key in marker.parts)
        for key in statuses:
            if statuses[key] == "right" and not isinstance(marker.steps[key], Choice):
                earned |= {k for k in marker.sources[key] if statuses.get(k) == "untouched"}
            elif done and statuses[key] == "untouched":
                earned.add(key)
        left = [key for key in statuses if key not in earned]
        if error := marking.first_error:
            left = [key for key in left if key == error or key in marker.sources[error]]
        marking.reached = next(iter(left), None)
        marking.score = len(earned) / len(statuses) if statuses else 0.0


def _is_corrected(step: Part, status: Status) -> bool:
    """The working goes on from the right choice. A wrong set can be tried again first."""
    if isinstance(step, Items):
        return status == "follows"
    return step.sort in ("choice", "threshold") and status in ("wrong", "follows")
