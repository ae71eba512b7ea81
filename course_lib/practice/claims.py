"""Questions on concepts: pick the true statement."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from numpy.random import Generator

from course_lib.language import tr
from course_lib.practice.parts import Choice, Mistake
from course_lib.practice.question import Question
from course_lib.working import Conclusion, Sentence, Step


class Claim(NamedTuple):
    """A true statement, its false twin, why that is false, and an example that shows it."""

    id: str
    true: str
    false: str
    why: str
    example: Iterable[Step] = ()


def which_is_true(rng: Generator, claims: Sequence[Claim], hints: Sequence[str]) -> Question:
    """One true statement, among three false ones on other points."""
    right, *wrong = drawn = [claims[i] for i in rng.permutation(len(claims))[:4]]
    shuffled = [drawn[i] for i in rng.permutation(4)]
    options = {claim.id: claim.true if claim is right else claim.false for claim in shuffled}
    mistakes = [Mistake(claim.id, claim.id, claim.why) for claim in wrong]
    refuted = [tr("“{claim}” This is false. {why}", claim=c.false, why=c.why) for c in wrong]
    return Question(
        [],
        Choice(tr("Which statement is true?"), right.id, mistakes, options=options),
        hints=hints,
        solution=[*right.example, Conclusion(right.true), *map(Sentence, refuted)],
        asked=[],
    )
