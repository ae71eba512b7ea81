"""A working is a sequence of steps, as a student would write them in the exam."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

import pandas as pd

from course_lib.working import numbers
from course_lib.working.picture import Picture


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Sentence:
    text: str


@dataclass(frozen=True)
class Conclusion:
    text: str


@dataclass(frozen=True)
class Listing:
    """Lines whose indentation matters, such as a printed tree."""

    text: str


@dataclass(frozen=True)
class Equation:
    """name = formula = substitution = exact fraction ≈ decimal.

    The name is plain text. The formula and the substitution are expressions (see `maths`), and
    either may be empty. The value comes from the algorithm.
    """

    name: str
    formula: str
    substitution: str
    value: float

    def sides(self) -> list[tuple[str, str]]:
        """What follows the name: each expression, after its sign."""
        written = [("=", side) for side in (self.formula, self.substitution) if side]
        rounded, short = numbers.decimal(self.value), numbers.exact(self.value)
        if not math.isfinite(self.value):
            return [*written, ("=", repr(rounded))]
        exact = Fraction(rounded) == short
        if short is not None and short.denominator > 1 and not (exact and "." in self.substitution):
            written.append(("=", str(short)))
        written.append(("=" if exact else "≈", rounded))
        unique = {side.replace(" ", "").strip("()"): (sign, side) for sign, side in written}
        return list(unique.values())


@dataclass(frozen=True)
class Table:
    """Floats are rounded and sets are put in braces. The `marked` rows are highlighted."""

    header: Sequence[Any]
    rows: Sequence[Sequence[Any]]
    marked: Collection[int] = ()

    @classmethod
    def of(cls, data: pd.DataFrame, number: str = "") -> Self:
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
        body = [[numbers.cell(value) for value in row] for row in self.rows]
        return [[numbers.plain(title) for title in self.header], *body]


Step = Heading | Sentence | Conclusion | Listing | Equation | Table | Picture


class Working:
    """Shows as HTML in a notebook; `str` gives plain text. `a + b` joins two workings."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.steps = tuple(steps)

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __add__(self, other: Iterable[Step]) -> "Working":
        return Working([*self, *other])

    def __repr__(self) -> str:
        from course_lib.working import text

        return text.render(self)

    def _repr_html_(self) -> str:
        from course_lib.working import html

        return html.render(self)
