"""A question: its data, what it asks, and its working with the blanks that a marker checks."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from course_lib import inputs
from course_lib.explanations import explain
from course_lib.language import tr
from course_lib.marking.hints import Hints
from course_lib.marking.marker import VERSION, Marker, Marking
from course_lib.marking.mistakes import Known
from course_lib.marking.reading import Unreadable
from course_lib.practice.feedback import Status, Verdict
from course_lib.practice.guides import Guide, guides_of
from course_lib.practice.lines import lines
from course_lib.practice.parts import Choice, Number, Part
from course_lib.practice.steps import slots, steps_of
from course_lib.practice.typed import as_typed
from course_lib.working import Sentence, Sketch, Step, Working

_WORST_FIRST: tuple[Status, ...] = ("unreadable", "wrong", "untouched", "right")
_MOST_BLANKS = 60  # in a working on any data; every choice is asked as well


class Question:
    """Shows itself in a notebook. `kind` and `seed` give the same question again.

    Its blanks are the slots of `solution` whose keys match a pattern of `asked`, and its parts.
    `guides` and `drawings` go by key. A draw is unfair if a mistake in `apart`, made at an earlier
    step, still gives every part's answer. With several parts, `answer` and each value of
    `mistakes` hold one value a part.
    """

    kind = ""
    seed = 0

    def __init__(
        self,
        given: Iterable[Step],
        *parts: Part,
        hints: Sequence[str] = (),
        solution: Iterable[Step],
        guides: Mapping[str, Guide] | None = None,
        asked: Collection[str] | None = None,
        drawings: Mapping[str, Sketch] | None = None,
        apart: Collection[Known] = (),
    ) -> None:
        self.given, self._solution = Working(given), Working(solution)
        self.parts = tuple(
            replace(part, key=part.key or f"part-{ascii_lowercase[i]}")
            for i, part in enumerate(parts)
        )
        self.hints, self.apart = tuple(hints), apart
        self._guides, self._asked, self._drawings = guides or {}, asked, drawings or {}
        self._hints, self._marking = Hints(self.hints), Marking()

    def solution(self) -> Working:
        """The full working."""
        return self._solution

    @cached_property
    def steps(self) -> dict[str, Part]:
        """The blanks, and the steps between them that are not asked."""
        return steps_of(self._solution, self.parts, self._guides, self._asked)

    @property
    def blanks(self) -> list[Part]:
        """What a student writes, in order. Each has a `key`, an `answer` and the keys it `uses`."""
        return [step for step in self.steps.values() if step.asked]

    @cached_property
    def marker(self) -> Marker:
        return Marker(self._to_mark())

    @property
    def answer(self) -> Any:
        """The right answer."""
        return self._whole([part.answer for part in self.parts])

    @property
    def mistakes(self) -> dict[str, Any]:
        """For each known mistake, the answer that it leads to."""
        right = [part.answer for part in self.parts]
        return {
            self.label(i) + mistake.name: self._whole([*right[:i], mistake.value, *right[i + 1 :]])
            for i, part in enumerate(self.parts)
            for mistake in part.mistakes
        }

    def label(self, i: int) -> str:
        """What stands before part `i`: nothing, if it is the only one."""
        return f"({ascii_lowercase[i]}) " if len(self.parts) > 1 else ""

    def _whole(self, values: list[Any]) -> Any:
        return values[0] if len(values) == 1 else tuple(values)

    def mark(self, answers: Mapping[str, Any]) -> Marking:
        """Go through any of the blanks, by key. A step that is right given yours `follows`."""
        if not isinstance(answers, Mapping):
            raise ValueError(tr("Give mark a dict, from the key of each blank to your answer."))
        for key in answers:
            inputs.one_of("key", key, list(self.marker.blanks))
        return self._mark(answers, correct=True)

    def _mark(self, answers: Mapping[str, Any], *, correct: bool) -> Marking:
        typed, problems = {}, {}
        for key, raw in answers.items():
            try:
                typed[key] = as_typed(self.steps[key], raw)
            except Unreadable as problem:
                typed[key], problems[key] = "?", str(problem)
        self._marking = self.marker.mark(typed, correct=correct)
        self._marking.messages.update(problems)
        return self._marking

    def check(self, *answers: Any) -> Verdict:
        """Judge an answer. Give several parts in order: as arguments, in a list, or "a; b"."""
        n, whole = len(self.parts), answers[0] if len(answers) == 1 else answers
        if whole is None or whole is ... or not answers or (isinstance(whole, str) and not whole):
            return Verdict("untouched", tr("Not answered yet."))
        each = [whole] if n == 1 else whole.split(";", n) if isinstance(whole, str) else whole
        if not isinstance(each, list | tuple) or len(each) != n:
            advice = tr(
                "This question has {n} parts. Give {n} answers in order, separated by commas, "
                'with ... for any that you leave for now. Put a decimal comma in quotes: "0,5".'
            )
            return Verdict("unreadable", advice.format(n=n))
        keys = [part.key for part in self.parts]
        marking = self._mark(dict(zip(keys, each, strict=True)), correct=False)
        found = {marking.statuses[key].replace("follows", "wrong") for key in keys}
        status = next(status for status in _WORST_FIRST if status in found)
        told = (self.label(i) + marking.messages[key] for i, key in enumerate(keys))
        return Verdict(status, "\n".join(told))

    def hint(self) -> Working:
        """One more hint at each call, on the step reached at the last `check` or `mark`."""
        return Working(map(Sentence, self._hints.more(self.marker, self._marking)))

    def statement(self) -> Working:
        """The data, then every part, with how to write its answer."""
        asks = []
        shared = [part for part in self.parts if type(part) is Number and len(self.parts) > 1]
        for i, part in enumerate(self.parts):
            asks.append(f"{self.label(i)}{part.ask} {'' if part in shared else part.format()}")
            options = part.lettered if isinstance(part, Choice) else {}
            asks += [f"{letter}. {part.show(option)}" for letter, option in options.items()]
        if shared:
            asks.append(
                tr(
                    "Unless told otherwise, give a fraction, or 3 decimals (3 significant figures "
                    "below 0.1)."
                )
            )
        return self.given + (Sentence(ask.rstrip()) for ask in asks)

    def _to_mark(self) -> dict[str, Any]:
        steps = [step.data() for step in self.steps.values()]
        return {"version": VERSION, "steps": steps, "parts": [part.key for part in self.parts]}

    def data(self, *, shown: bool = True) -> dict[str, Any]:
        """The question as JSON: what the checker needs and, if `shown`, what a sheet needs too."""
        data = self._to_mark()
        answers = [
            [s["key"], f"{a:.9g}" if isinstance(a := s["answer"], float) else a, [*_options(s)]]
            for s in data["steps"]
        ]
        data |= {"kind": self.kind, "seed": self.seed, "digest": digest(self.kind, answers)}
        if not shown:
            return data
        return data | {
            "given": self.given._repr_html_(),
            "hints": list(self.hints),
            "lines": lines(self._solution, self.steps),
            "drawings": {key: sketch._repr_html_() for key, sketch in self._drawings.items()},
        }

    def __repr__(self) -> str:
        return repr(self.statement())

    def _repr_html_(self) -> str:
        return self.statement()._repr_html_()


def _options(step: Mapping[str, Any]) -> dict[str, str]:
    return dict(step.get("options", ()))


def digest(*content: Any) -> str:
    """What tells a question from any other, in whichever language it is asked."""
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]


def question_on(result: Any, *details: Any, **options: Any) -> Question:
    """The working of `explain(result, ...)`, to fill in on a sheet."""
    working = explain(result, *details, **options)
    found = [slot for slot, _ in slots(working)]
    asked = [s.key for i, s in enumerate(found) if i < _MOST_BLANKS or len(s.options)]
    guides = guides_of(result, *details, **options)
    return Question([], solution=working, guides=guides, asked=asked)
