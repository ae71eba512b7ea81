"""A whole working, which shows itself in a notebook or as text."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Self

from course_lib.working import html, text
from course_lib.working.steps import Step


class Working:
    """Shows as HTML in a notebook; `str` gives plain text. `a + b` joins two workings."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self.steps = tuple(steps)

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __add__(self, other: Iterable[Step]) -> Self:
        joined = copy(self)
        joined.steps = (*self, *other)
        return joined

    def __repr__(self) -> str:
        return text.render(self)

    def _repr_html_(self) -> str:
        return html.render(self)
