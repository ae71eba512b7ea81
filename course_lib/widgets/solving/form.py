"""The questions that the solver asks about an exercise, and the student's answers so far."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from course_lib.files import Doubt
from course_lib.language import tr
from course_lib.working.numbers import plain

_UNITS: dict[str, Fraction | int] = {"%": Fraction(1, 100), "k": 1000, "K": 1000, "€": 1, "$": 1}


class Field(NamedTuple):
    """A menu of (wording, value) pairs, or a box to type in if it has none."""

    section: str
    label: str
    options: tuple[tuple[str, Any], ...]
    value: Any


class Form:
    """Each method adds a field, and returns the student's answer to it or else its default."""

    def __init__(self, answers: Mapping[str, Any]) -> None:
        self.answers = answers
        self.fields: dict[str, Field] = {}
        self.section = "data"  # then "task", then "record"

    def menu(self, key: str, label: str, options: Iterable[Hashable], default: Any = None) -> Any:
        """One of the options. A mapping gives each one's wording."""
        worded = options if isinstance(options, Mapping) else {o: plain(o) for o in options}
        wanted = (self.answers.get(key, default), default, *worded)
        value = next(option for option in wanted if option in worded)
        pairs = tuple((wording, option) for option, wording in worded.items())
        self.fields[key] = Field(self.section, label, pairs, value)
        return value

    def text(self, key: str, label: str, default: str = "") -> str:
        self.fields[key] = Field(self.section, label, (), self.answers.get(key, default))
        return self.fields[key].value.strip()

    def number(self, key: str, label: str, default: Any = None, *, optional: bool = False) -> Any:
        """A number typed as 3, 0,5, 2/3, 40% or 120K. A box with no default may stay empty."""
        typed = self.text(key, label, "" if default is None else plain(default))
        if not typed and (optional or default is None):
            return None
        digits = "".join(typed.split()).replace(",", ".").replace("−", "-")
        with suppress(ValueError, ArithmeticError):
            if "e" not in digits.lower():
                unit = digits[-1:] if digits[-1:] in _UNITS else ""
                value = Fraction(digits.removesuffix(unit)) * _UNITS.get(unit, 1)
                return int(value) if value.denominator == 1 and "%" not in digits else float(value)
        raise ValueError(tr("{label}: type a number, such as 2, 0.5, 2/3 or 40%.", label=label))

    def share(self, key: str, label: str, default: float | None = None) -> Any:
        """A number from 0 to 1. One from 2 to 100 is taken as a percentage."""
        value = self.number(key, label, default)
        if value is None or 0 <= value <= 1:
            return value
        if 2 <= value <= 100:
            return value / 100
        raise ValueError(tr("{label}: type a share, such as 0.6 or 60%.", label=label))

    def task(self, titles: Mapping[str, str], default: str | None = None) -> str:
        """What to work out. The fields after it are its options."""
        self.section = "task"
        worded = {name: tr(title) for name, title in titles.items()}
        return self.menu("task", tr("Task"), worded, default)

    def settle(self, read: Callable[..., Any], **keywords: Any) -> tuple[Any, dict[str, Any]]:
        """What a reader gives, and the keywords that it took. Each of its doubts becomes a menu."""
        while True:
            try:
                return read(**keywords), keywords
            except Doubt as doubt:
                if doubt.problem in self.fields:
                    raise ValueError(doubt.problem) from None
                keywords |= doubt.choices[self.menu(doubt.problem, doubt.problem, [*doubt.choices])]
