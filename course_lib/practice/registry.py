"""The kinds of question, and how a seed becomes a fair question."""

import inspect
import math
import secrets
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import pandas as pd

from course_lib import inputs
from course_lib.practice import given_tables
from course_lib.practice.parts import Mistake, Part
from course_lib.practice.question import Question

CHAPTERS = ("evaluation", "validation", "trees", "pruning", "bayes", "apriori", "roc")
_DRAWS = 2000

Draw = TypeVar("Draw", bound=Callable[..., Question])


@dataclass(frozen=True)
class Kind:
    """A function that draws a question. The first line of its docstring is its title."""

    name: str
    draw: Callable[..., Question]

    @property
    def chapter(self) -> int:
        return CHAPTERS.index(self.name.partition(".")[0]) + 1

    @property
    def title(self) -> str:
        return (inspect.getdoc(self.draw) or self.name).splitlines()[0].rstrip(".")

    @property
    def takes_table(self) -> bool:
        return "table" in inspect.signature(self.draw).parameters


KINDS: dict[str, Kind] = {}


def kind(name: str) -> Callable[[Draw], Draw]:
    """Register a function from a random generator to a question, as "chapter.name"."""

    def register(draw: Draw) -> Draw:
        KINDS[name] = Kind(name, draw)
        return draw

    return register


class _Unfair(Exception):
    pass


def require(condition: object) -> None:
    """Within a kind: draw again, unless the condition holds."""
    if not condition:
        raise _Unfair


def kinds(chapter: int | None = None) -> list[str]:
    """The names of the kinds of question, of every chapter or of one."""
    if chapter is not None:
        inputs.whole("chapter", chapter, 1, len(CHAPTERS))
    ordered = sorted(KINDS.values(), key=lambda kind: kind.chapter)
    return [kind.name for kind in ordered if chapter in (None, kind.chapter)]


def exercise(name: str, seed: int | None = None, *, table: pd.DataFrame | None = None) -> Question:
    """A question of this kind: always the same one for a seed, and a new one without.

    Some kinds can ask about your own `table`, whose last column is the class.
    """
    chosen = KINDS[inputs.one_of("The kind of question", name, kinds())]
    seed = secrets.randbelow(10**6) if seed is None else inputs.whole("seed", seed)
    if table is not None and not chosen.takes_table:
        able = [other for other in kinds() if KINDS[other].takes_table]
        raise ValueError(f"{name} cannot take a table. These can: {', '.join(able)}.")
    given = {} if table is None else {"table": given_tables.checked(table)}
    rng = np.random.default_rng([zlib.crc32(name.encode()), seed])
    for _ in range(_DRAWS if table is None else 100):
        try:
            question = chosen.draw(rng, **given)
            parts = tuple(map(_unambiguous, question.parts))
            # A given table cannot be drawn again, so there the ambiguous mistakes are left out.
            require(table is not None or parts == question.parts)
        except _Unfair:
            continue
        question.parts, question.kind, question.seed = parts, name, seed
        return question
    raise ValueError(
        f"No fair {name} question can be set on this table: each attempt met a tie or a trivial "
        "answer. Change a row or two."
    )


def _unambiguous(part: Part) -> Part:
    """The part without the mistakes that look like its answer, or like an earlier mistake."""
    require(_defined(part.answer))
    kept: list[Mistake] = []
    for mistake in part.mistakes:
        others = [part.answer, *(earlier.value for earlier in kept)]
        if _defined(mistake.value) and all(part.apart(mistake.value, other) for other in others):
            kept.append(mistake)
    return part if len(kept) == len(part.mistakes) else replace(part, mistakes=kept)


def _defined(value: object) -> bool:
    return not isinstance(value, float) or math.isfinite(value)
