"""A working is a sequence of steps, as a student would write them in the exam."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from course_lib.language import spoken
from course_lib.working import numbers
from course_lib.working.picture import Picture
from course_lib.working.slots import Slot, Sort, printed

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Sentence:
    """A sentence that states a choice or a set has its `slot`, whose label asks for it."""

    text: str
    slot: Slot | None = None


@dataclass(frozen=True)
class Conclusion:
    text: str
    slot: Slot | None = None


@dataclass(frozen=True)
class Listing:
    """Lines whose indentation matters, such as a printed tree."""

    text: str


@dataclass(frozen=True)
class Equation:
    """name = formula = substitution = exact fraction ≈ decimal.

    The name is plain text. The formula and the substitution are expressions (see `maths`), and
    either may be empty. The value comes from the algorithm. With a `key`, a student can be asked
    for the value, and the substitution is its rule (see `slots`), unless `rule` gives another.
    """

    name: str
    formula: str
    substitution: str
    value: float
    key: str = ""
    rule: str = ""
    sort: Sort | None = None

    @property
    def slot(self) -> Slot | None:
        rule = self.rule or self.substitution
        return Slot(self.key, self.value, rule, self.name, sort=self.sort) if self.key else None

    def sides(self) -> list[tuple[str, str]]:
        """What follows the name: each expression, after its sign."""
        substitution = printed(self.substitution)
        written = [("=", side) for side in (self.formula, substitution) if side]
        rounded, short = numbers.rounded(self.value), numbers.exact(self.value)
        if not math.isfinite(self.value):
            return [*written, ("=", repr(rounded))]
        exact = Fraction(rounded) == short
        if short is not None and short.denominator > 1 and not (exact and "." in substitution):
            written.append(("=", str(short)))
        written.append(("=" if exact else "≈", rounded))
        unique = {side.replace(" ", "").strip("()"): (sign, side) for sign, side in written}
        return list(unique.values())


@dataclass(frozen=True)
class Table:
    """Floats are rounded and sets are put in braces. The `marked` rows are highlighted.

    A cell that a student can be asked for is a `Slot`.
    """

    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]
    marked: Collection[int] = ()
    _cells: list[list[Any]] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        cells = [list(map(spoken, row)) for row in (self.header, *self.rows)]
        object.__setattr__(self, "_cells", cells)

    @classmethod
    def of(cls, data: "pd.DataFrame", number: str = "") -> Self:
        """A table of data, unrounded. If `number` names a first column, it counts from 1."""
        rows = [[numbers.plain(value) for value in row] for row in data.itertuples(index=False)]
        if number:
            return cls([number, *data.columns], [[i, *row] for i, row in enumerate(rows, 1)])
        return cls(list(data.columns), rows)

    @classmethod
    def of_dicts(cls, rows: Sequence[dict[str, Any]], marked: Collection[int] = ()) -> Self:
        """A table whose rows each map the same titles to their values."""
        return cls(list(rows[0]), [list(row.values()) for row in rows], marked)

    def cells(self) -> list[list[str]]:
        """The header, then the rows, as text."""
        header, *rows = self._cells
        return [list(map(numbers.plain, header)), *([*map(_cell, row)] for row in rows)]


def _cell(value: Any) -> str:
    if not isinstance(value, Slot):
        return numbers.cell(value)
    if value.kind == "choice" and isinstance(value.options, Mapping):
        return value.options[value.value]
    return (numbers.plain if value.kind == "threshold" else numbers.cell)(value.value)


Step = Heading | Sentence | Conclusion | Listing | Equation | Table | Picture
