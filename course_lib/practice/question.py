"""A question: its data, what it asks, and how an answer is checked."""

from collections.abc import Iterable, Sequence
from string import ascii_lowercase
from typing import Any

from course_lib.practice.feedback import Hints, Status, Verdict
from course_lib.practice.parts import Choice, Number, Part
from course_lib.practice.reading import Unreadable
from course_lib.working import Sentence, Step, Working

_WORST_FIRST: tuple[Status, ...] = ("unreadable", "wrong", "untouched", "right")


class Question:
    """Shows itself in a notebook. `kind` and `seed` give the same question again.

    When it has several parts, `answer` and each value of `mistakes` hold one value a part.
    `hint()` gives one more hint at each call.
    """

    kind = ""
    seed = 0

    def __init__(
        self, given: Iterable[Step], *parts: Part, hints: Sequence[str], solution: Iterable[Step]
    ) -> None:
        self.given = Working(given)
        self.parts = parts
        self.hint = Hints(hints)
        self._solution = Working(solution)

    def solution(self) -> Working:
        """The full working."""
        return self._solution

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
        return tuple(values) if len(values) > 1 else values[0]

    def check(self, *answers: Any) -> Verdict:
        """Judge an answer. Give several parts in order: as arguments, in a list, or "a; b"."""
        n, whole = len(self.parts), answers[0] if len(answers) == 1 else answers
        if n == 1 or _blank(whole):
            return _judge(self.parts[0], whole)
        if isinstance(whole, str):
            whole = whole.split(";", n)
        if not isinstance(whole, list | tuple) or len(whole) != n:
            return Verdict(
                "unreadable",
                f"This question has {n} parts. Give {n} answers in order, separated by commas, "
                'with ... for any that you leave for now. Put a decimal comma in quotes: "0,5".',
            )
        verdicts = list(map(_judge, self.parts, whole))
        status = min((verdict.status for verdict in verdicts), key=_WORST_FIRST.index)
        return Verdict(status, "\n".join(self.label(i) + v.message for i, v in enumerate(verdicts)))

    def statement(self) -> Working:
        """The data, then every part, with how to write its answer."""
        lines = []
        shared = [part for part in self.parts if type(part) is Number and len(self.parts) > 1]
        for i, part in enumerate(self.parts):
            form = "" if part in shared else part.format()
            lines.append(f"{self.label(i)}{part.ask} {form}".rstrip())
            options = part.lettered if isinstance(part, Choice) else {}
            lines += [f"{letter.upper()}. {option}" for letter, option in options.items()]
        if shared:
            lines.append(f"Unless told otherwise, {shared[0].format().lower()}")
        return self.given + map(Sentence, lines)

    def __repr__(self) -> str:
        return repr(self.statement())

    def _repr_html_(self) -> str:
        return self.statement()._repr_html_()


def _blank(raw: Any) -> bool:
    if isinstance(raw, str):
        return raw.strip() in ("", "...", "…")
    return raw is None or raw is ... or (isinstance(raw, tuple) and not raw)


def _judge(part: Part, raw: Any) -> Verdict:
    if _blank(raw):
        return Verdict("untouched", "Not answered yet.")
    try:
        given = part.read(raw)
    except Unreadable as problem:
        return Verdict("unreadable", str(problem))
    if part.same(given, part.answer):
        return Verdict("right", f"Right: {part.show(part.answer).rstrip('.')}.")
    named = (mistake.message for mistake in part.mistakes if part.same(given, mistake.value))
    return Verdict("wrong", f"Not yet: {next(named, None) or part.remark(given)}")
