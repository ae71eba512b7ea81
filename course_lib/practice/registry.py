"""The kinds of question, and how a seed becomes a fair question."""

import inspect
import secrets
import zlib
from collections.abc import Callable, Collection, Iterable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
import pandas as pd

from course_lib import inputs
from course_lib.chapters import CHAPTERS, chapter_of
from course_lib.language import drawn_values, tr
from course_lib.marking.mistakes import Known
from course_lib.practice import given_tables
from course_lib.practice.parts import Mistake, Part
from course_lib.practice.question import Question
from course_lib.practice.steps import is_defined

_DRAWS = 2000

Draw = TypeVar("Draw", bound=Callable[..., Question])


@dataclass(frozen=True)
class Kind:
    """A function that draws a question."""

    name: str
    draw: Callable[..., Question]
    wording: str
    tolerated: Collection[str] = ()

    @property
    def chapter(self) -> int:
        return chapter_of(self.name).number

    @property
    def title(self) -> str:
        return tr(self.wording)

    @property
    def takes_table(self) -> bool:
        return "table" in inspect.signature(self.draw).parameters


KINDS: dict[str, Kind] = {}


def kind(name: str, title: str = "", *, tolerated: Iterable[Known] = ()) -> Callable[[Draw], Draw]:
    """Register a function from a random generator to a question, as "chapter.name".

    Without a title, it takes the first line of the function's docstring. A `tolerated` mistake
    is named where it shows, but a draw on which it gives a part's answer is not made again: it is
    far-fetched, or another part exposes it.
    """

    def register(draw: Draw) -> Draw:
        wording = title or (inspect.getdoc(draw) or name).splitlines()[0].rstrip(".")
        KINDS[name] = Kind(name, draw, wording, {known.name for known in tolerated})
        return draw

    return register


class _Unfair(Exception):
    pass


def require(condition: object) -> None:
    """Within a kind: draw again, unless the condition holds."""
    if not condition:
        raise _Unfair


def of_chapter(names: Iterable[str], chapter: int | None) -> list[str]:
    """The names of every chapter, in order, or those of one."""
    if chapter is not None:
        inputs.whole("chapter", chapter, 1, len(CHAPTERS))
    ordered = sorted(names, key=chapter_of)
    return [name for name in ordered if chapter in (None, chapter_of(name).number)]


def kinds(chapter: int | None = None) -> list[str]:
    """The names of the kinds of question, of every chapter or of one."""
    return of_chapter(KINDS, chapter)


def exercise(name: str, seed: int | None = None, *, table: pd.DataFrame | None = None) -> Question:
    """A question of this kind: always the same one for a seed, and a new one without.

    Some kinds can ask about your own `table`, whose last column is the class.
    """
    chosen = KINDS[inputs.one_of("name", name, kinds())]
    seed = secrets.randbelow(10**6) if seed is None else inputs.whole("seed", seed)
    if table is not None and not chosen.takes_table:
        able = ", ".join(other for other in kinds() if KINDS[other].takes_table)
        raise ValueError(tr("{kind} cannot take a table. These can: {able}.", kind=name, able=able))
    given = {} if table is None else {"table": given_tables.checked(table)}
    rng = np.random.default_rng([zlib.crc32(name.encode()), seed])
    for _ in range(100 if given else _DRAWS):
        try:
            with nullcontext() if given else drawn_values():
                question = chosen.draw(rng, **given)
                _make_fair(question, chosen.tolerated, redraw=not given)
        except _Unfair:
            continue
        question.kind, question.seed = name, seed
        return question
    refusal = tr(
        "No fair {kind} question can be set on this table: each attempt met a tie or a trivial "
        "answer. Change a row or two."
    )
    raise ValueError(refusal.format(kind=name))


def _make_fair(question: Question, tolerated: Collection[str], *, redraw: bool) -> None:
    """Refuse a draw on which a mistake would pass, or be taken for another.

    A given table cannot be drawn again, so there such mistakes are only left out.
    """
    for part in question.parts:
        require(is_defined(part.answer))
        valued = [mistake for mistake in part.mistakes if not mistake.rule]
        require(not redraw or len(_distinct(part, valued)) == len(valued))
    marker, steps = question.marker, [question.steps[part.key] for part in question.parts]
    for step in steps if redraw else ():
        likely = [m for m in marker.steps[step.key].mistakes if m.name not in tolerated]
        require(not any(marker.passes(step.key, mistake.value) for mistake in likely))
    for known in question.apart if redraw else ():
        changed = marker.misled(known.name, marker.steps, marker.right[0])
        require(not all(marker.passes(key, changed[key]) for key in changed if key in marker.parts))
    question.parts = tuple(
        replace(step, mistakes=_one_form_each(_distinct(step, step.mistakes))) for step in steps
    )


def _one_form_each(mistakes: list[Mistake]) -> list[Mistake]:
    names = [mistake.name for mistake in mistakes]
    return [mistake for i, mistake in enumerate(mistakes) if mistake.name not in names[:i]]


def _distinct(part: Part, mistakes: Iterable[Mistake]) -> list[Mistake]:
    """The mistakes that look neither like the answer nor like an earlier mistake."""
    kept: list[Mistake] = []
    for mistake in mistakes:
        others = [part.answer, *(earlier.value for earlier in kept)]
        if is_defined(mistake.value) and all(part.apart(mistake.value, other) for other in others):
            kept.append(mistake)
    return kept
