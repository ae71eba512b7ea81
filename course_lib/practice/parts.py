"""The things a question can ask for: a number, a count, a choice, a set, a family of sets."""

import re
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any, NamedTuple

from course_lib.practice import reading
from course_lib.working import numbers


class Mistake(NamedTuple):
    """A real slip, the answer it leads to, and a message that does not give the right one."""

    name: str
    value: Any
    message: str


@dataclass(frozen=True)
class Part:
    """One thing asked. A subclass says how its answer is written, read and compared."""

    ask: str
    answer: Any
    mistakes: Sequence[Mistake] = ()

    def format(self) -> str:
        """How the student should write the answer."""
        return ""

    def read(self, raw: Any) -> Any:
        """The value that the student means; raises `Unreadable` if there is none."""
        raise NotImplementedError

    def show(self, value: Any) -> str:
        """A value in words."""
        return numbers.plain(value)

    def same(self, given: Any, value: Any) -> bool:
        """Whether an answer counts as this value."""
        return bool(given == value)

    def apart(self, one: Any, other: Any) -> bool:
        """Whether no answer could count as both values."""
        return not self.same(one, other)

    def remark(self, given: Any) -> str:
        """What can be said of a wrong answer that is no known mistake."""
        return "check each step, or ask for a hint."


@dataclass(frozen=True)
class Number(Part):
    """Right within `tolerance`. The default allows for three significant figures on the way;
    a small difference of two rounded values needs its own."""

    tolerance: float | None = None

    def margin(self, value: float) -> float:
        """How far from `value` an answer may be."""
        size = abs(value)
        usual = 0.02 * size if size < 0.1 else 0.002 if size <= 1 else 0.004 * size
        return (self.tolerance or usual) + 1e-12

    def format(self) -> str:
        return "Give a fraction, or 3 decimals (3 significant figures below 0.1)."

    def read(self, raw: Any) -> float:
        return reading.number(raw)

    def show(self, value: float) -> str:
        return numbers.fraction(value)

    def same(self, given: float, value: float) -> bool:
        return abs(given - value) <= self.margin(value)

    def apart(self, one: float, other: float) -> bool:
        return abs(one - other) > self.margin(one) + self.margin(other)

    def remark(self, given: float) -> str:
        if self.same(given / 100, self.answer):
            return "if that is a percentage, write it with its % sign."
        if abs(given - self.answer) <= 4 * self.margin(self.answer):
            return "check the method, and that you kept three significant figures at every step."
        return super().remark(given)


@dataclass(frozen=True)
class Count(Number):
    """A whole number, which must be exact."""

    def margin(self, value: float) -> float:
        return 1e-9

    def format(self) -> str:
        return "Give a whole number."

    def read(self, raw: Any) -> float:
        thousands = isinstance(raw, str) and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", raw.strip())
        return super().read(raw.replace(",", "") if thousands else raw)


@dataclass(frozen=True)
class Threshold(Number):
    """A value on the scale of the data, which is written in full."""

    def format(self) -> str:
        return "Give its exact value."

    def show(self, value: float) -> str:
        return numbers.plain(value)

    def remark(self, given: float) -> str:
        return "work out the figure at each threshold that could be the best, and compare them."


@dataclass(frozen=True, kw_only=True)
class Choice(Part):
    """One of the options. Long options are listed with letters, and either form is accepted."""

    options: Sequence[Hashable]

    @property
    def lettered(self) -> dict[str, Hashable]:
        """The options by letter, or nothing if they are short enough to type."""
        short = all(len(str(option)) <= 20 for option in self.options)
        return {} if short else dict(zip(ascii_lowercase, self.options, strict=False))

    def format(self) -> str:
        if self.lettered:
            return "Answer with its letter."
        return f"Answer with one of: {', '.join(map(self.show, self.options))}."

    def read(self, raw: Any) -> Hashable:
        spellings = self.lettered | {_key(option): option for option in self.options}
        if _key(raw) not in spellings:
            raise reading.Unreadable(f"That is not one of the options. {self.format()}")
        return spellings[_key(raw)]


def either(ask: str, answer: Hashable, options: Sequence[Hashable], advice: str) -> Choice:
    """A choice between two options, with advice for a student who takes the wrong one."""
    (other,) = (option for option in options if option != answer)
    return Choice(ask, answer, [Mistake("the other", other, advice)], options=options)


def _key(value: Any) -> str:
    word = reading.text(value).replace("_", " ").strip("(). ")
    word = {"oui": "yes", "true": "yes", "vrai": "yes"}.get(word, word)
    return {"non": "no", "false": "no", "faux": "no"}.get(word, word)


@dataclass(frozen=True, kw_only=True)
class Items(Part):
    """A frozenset of items from the `universe`, each of which is one word or number."""

    universe: Collection[Hashable]

    def format(self) -> str:
        return "List them in any order, separated by commas, or write none."

    def read(self, raw: Any) -> frozenset:
        return reading.items(raw, self.universe)

    def show(self, value: frozenset) -> str:
        return numbers.itemset(value) if value else "none"

    def remark(self, given: frozenset) -> str:
        if given < self.answer:
            return "all that you list belongs, but something is missing."
        if given > self.answer:
            return "nothing is missing, but you list too much."
        return "something is missing, and something you list does not belong."


@dataclass(frozen=True, kw_only=True)
class Itemsets(Items):
    """A frozenset of frozensets of items."""

    def format(self) -> str:
        return "Write each itemset in braces, in any order, or write none."

    def read(self, raw: Any) -> frozenset:
        return reading.itemsets(raw, self.universe)

    def show(self, value: frozenset) -> str:
        written = sorted((len(one), numbers.itemset(one)) for one in value)
        return ", ".join(text for _, text in written) or "none"
