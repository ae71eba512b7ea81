"""What a student can be asked for: a figure, a count, a choice, a set, a family of sets."""

import re
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from string import ascii_uppercase
from typing import Any, ClassVar, NamedTuple

from course_lib.language import spellings, tr, word
from course_lib.marking import reading
from course_lib.marking.mistakes import Known, Mistake
from course_lib.working import numbers
from course_lib.working.slots import identity


class Reading(NamedTuple):
    value: Any
    figures: int | None = None  # the significant ones, if a plain decimal was typed


@dataclass(frozen=True)
class Part:
    """One blank. A subclass says how its answer is written, read, compared and stored.

    `key` names it in the working, `rule` gives it from earlier steps, and `uses` are the keys of
    the earlier blanks that it depends on. `ties` are as right as `answer`.
    """

    sort: ClassVar[str]
    ask: str
    answer: Any
    mistakes: Sequence[Mistake] = ()
    _: KW_ONLY
    key: str = ""
    rule: str = ""
    ties: Collection[Any] = ()
    uses: tuple[str, ...] = ()
    hints: Sequence[str] = ()
    asked: bool = True

    @property
    def is_decision(self) -> bool:
        """Whether the steps that come next can depend on it for their very shape."""
        return self.sort not in ("figure", "count")

    def format(self) -> str:
        """How the student should write the answer."""
        raise NotImplementedError

    def read(self, typed: str) -> Reading:
        """What the student means; raises `Unreadable` if that is not certain."""
        raise NotImplementedError

    def show(self, value: Any) -> str:
        """A value in words."""
        raise NotImplementedError

    def stored(self, value: Any) -> Any:
        """A value as JSON, the same in every language."""
        raise NotImplementedError

    def loaded(self, value: Any) -> Any:
        """A value that was stored, or that a rule gave."""
        raise NotImplementedError

    def same(self, given: Any, value: Any) -> bool:
        """Whether an answer counts as this value."""
        return bool(given == value)

    def apart(self, one: Any, other: Any) -> bool:
        """Whether no answer could count as both values."""
        return not self.same(one, other)

    def data(self) -> dict[str, Any]:
        mistakes = [m._replace(value=self.stored(m.value))._asdict() for m in self.mistakes]
        texts = {"sort": self.sort, "key": self.key, "ask": self.ask, "rule": self.rule}
        return texts | {
            "answer": self.stored(self.answer),
            "ties": [self.stored(tie) for tie in self.ties],
            "mistakes": mistakes,
            "uses": list(self.uses),
            "hints": list(self.hints),
            "asked": self.asked,
        }


def from_data(data: Mapping[str, Any]) -> Part:
    """The blank that `Part.data` stored. Its options and items are now their ids."""
    fields = {name: dict(x) if name in ("options", "universe") else x for name, x in data.items()}
    del fields["sort"]
    part = SORTS[data["sort"]](**fields)
    return replace(
        part,
        answer=part.loaded(part.answer),
        ties=[part.loaded(tie) for tie in part.ties],
        mistakes=[Mistake(**m | {"value": part.loaded(m["value"])}) for m in data["mistakes"]],
        uses=tuple(part.uses),
    )


def usual_margin(value: float) -> float:
    """What writing three figures can cost."""
    size = abs(value)
    return (0.02 * size if size < 0.1 else 0.002 if size <= 1 else 0.004 * size) + 1e-12


@dataclass(frozen=True)
class Number(Part):
    """A figure. `tolerance` widens the usual margin, where there is no rule to derive one from."""

    sort = "figure"
    tolerance: float | None = None

    def margin(self, value: float) -> float:
        """How far from `value` an answer may be."""
        return self.tolerance + 1e-12 if self.tolerance else usual_margin(value)

    def format(self) -> str:
        return tr("Give a fraction, or 3 decimals (3 significant figures below 0.1).")

    def read(self, typed: str) -> Reading:
        return Reading(*reading.number(typed))

    def show(self, value: float) -> str:
        return numbers.fraction(value)

    def stored(self, value: float) -> float:
        return float(value)

    def loaded(self, value: Any) -> float:
        return float(value)

    def same(self, given: float, value: float) -> bool:
        return abs(given - value) <= self.margin(value)

    def apart(self, one: float, other: float) -> bool:
        return abs(one - other) > self.margin(one) + self.margin(other)

    def data(self) -> dict[str, Any]:
        return super().data() | {"tolerance": self.tolerance and float(self.tolerance)}


@dataclass(frozen=True)
class Count(Number):
    """A whole number, which must be exact."""

    sort = "count"

    def margin(self, value: float) -> float:
        return 1e-9

    def format(self) -> str:
        return tr("Give a whole number.")

    def read(self, typed: str) -> Reading:
        thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", typed.strip())
        return super().read(typed.replace(",", "") if thousands else typed)


@dataclass(frozen=True)
class Threshold(Number):
    """A value on the scale of the data, which is written in full."""

    sort = "threshold"

    def margin(self, value: float) -> float:
        return self.tolerance or 1e-9 * abs(value)

    def format(self) -> str:
        return tr("Give its exact value.")

    def show(self, value: float) -> str:
        return numbers.plain(float(value))


def _worded(options: Collection[Hashable]) -> dict[Hashable, str]:
    if isinstance(options, Mapping):
        return dict(options)
    return {option: numbers.plain(option) for option in options}


def _spellings(option: Hashable, wording: str) -> list[str]:
    """An answer may use any language."""
    return [wording, identity(option), *spellings(identity(option))]


@dataclass(frozen=True, kw_only=True)
class Choice(Part):
    """One of the `options`, which a mapping also words. Long ones are listed with letters."""

    sort = "choice"
    options: Collection[Hashable]

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", _worded(self.options))

    @property
    def wordings(self) -> dict[Hashable, str]:
        return _worded(self.options)

    @property
    def lettered(self) -> dict[str, Hashable]:
        """The options by letter, or nothing if they are short enough to type."""
        short = all(len(wording) <= 24 for wording in self.wordings.values())
        return {} if short else dict(zip(ascii_uppercase, self.options, strict=False))

    def format(self) -> str:
        if self.lettered:
            return tr("Answer with its letter.")
        return tr(
            "Answer with one of: {options}.", options=numbers.joined([*self.options], self.show)
        )

    def read(self, typed: str) -> Reading:
        names = {identity(one): _spellings(one, text) for one, text in self.wordings.items()}
        for letter, one in self.lettered.items():
            names[identity(one)].append(letter)
        found = reading.option(typed, names)
        if found is None:
            raise reading.Unreadable(f"{tr('That is not one of the options.')} {self.format()}")
        return Reading(self.loaded(found))

    def show(self, value: Hashable) -> str:
        return self.wordings[value]

    def stored(self, value: Hashable) -> str:
        return identity(value)

    def loaded(self, value: str) -> Hashable:
        return next((one for one in self.options if identity(one) == value), value)

    def data(self) -> dict[str, Any]:
        options = [[identity(one), text] for one, text in self.wordings.items()]
        return super().data() | {"options": options}


def either(
    ask: str, answer: str, options: Sequence[str], advice: str | Known, **fields: Any
) -> Choice:
    """A choice between two words of the vocabulary, with advice for the wrong one."""
    (other,) = (option for option in options if option != answer)
    mistake = advice(other) if isinstance(advice, Known) else Mistake("the other", other, advice)
    return Choice(ask, answer, [mistake], options={one: word(one) for one in options}, **fields)


@dataclass(frozen=True, kw_only=True)
class Items(Part):
    """A frozenset of items from the `universe`. `candidates` are what tick boxes would offer."""

    sort = "items"
    universe: Collection[Hashable]
    candidates: Collection[Any] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "universe", _worded(self.universe))

    def _names(self) -> dict[str, list[str]]:
        return {identity(x): _spellings(x, text) for x, text in _worded(self.universe).items()}

    def _items(self, ids: Collection[str]) -> frozenset:
        return frozenset(item for item in self.universe if identity(item) in ids)

    def _braced(self, items: Collection[Hashable]) -> str:
        wordings = _worded(self.universe)
        return f"{{{', '.join(wordings[item] for item in sorted(items, key=_natural))}}}"

    def format(self) -> str:
        return tr("List them in any order, separated by commas, or write none.")

    def read(self, typed: str) -> Reading:
        return Reading(self.loaded(reading.items(typed, self._names())))

    def show(self, value: frozenset) -> str:
        return self._braced(value) if value else tr("none")

    def stored(self, value: frozenset) -> list[Any]:
        return sorted(map(identity, value))

    def loaded(self, value: Collection[Any]) -> frozenset:
        return self._items(value)

    def data(self) -> dict[str, Any]:
        universe = [[identity(item), text] for item, text in _worded(self.universe).items()]
        candidates = self.stored(frozenset(self.candidates))
        return super().data() | {"universe": universe, "candidates": candidates}


def _natural(item: Hashable) -> tuple[int, str]:
    """Numbers in their order, then words in theirs."""
    name = identity(item)
    return (len(name) if name.isdecimal() else reading.MAX_LENGTH), name


@dataclass(frozen=True, kw_only=True)
class Itemsets(Items):
    """A frozenset of frozensets of items."""

    sort = "itemsets"

    def format(self) -> str:
        return tr("Write each itemset in braces, in any order, or write none.")

    def read(self, typed: str) -> Reading:
        likely = [self.answer, self.candidates, *(mistake.value for mistake in self.mistakes)]
        size, *others = {len(one) for family in likely for one in family} or {0}
        return Reading(
            self.loaded(reading.itemsets(typed, self._names(), None if others else size))
        )

    def show(self, value: frozenset) -> str:
        ordered = sorted(value, key=lambda one: (len(one), sorted(map(_natural, one))))
        return ", ".join(map(self._braced, ordered)) or tr("none")

    def stored(self, value: frozenset) -> list[Any]:
        return sorted(sorted(map(identity, one)) for one in value)

    def loaded(self, value: Collection[Any]) -> frozenset:
        return frozenset(map(self._items, value))


SORTS: dict[str, Any] = {
    part.sort: part for part in (Number, Count, Threshold, Choice, Items, Itemsets)
}
