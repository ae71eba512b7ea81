"""Questions on concepts: pick the true statement."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from numpy.random import Generator

from course_lib.practice.parts import Choice, Mistake
from course_lib.practice.question import Question
from course_lib.working import Conclusion, Sentence, Step


class Claim(NamedTuple):
    """A true statement, its false twin, why that is false, and an example that shows it."""

    true: str
    false: str
    why: str
    example: Iterable[Step]


def which_is_true(rng: Generator, claims: Sequence[Claim], hints: Sequence[str]) -> Question:
    """One true statement, among three false ones on other points."""
    right, *wrong = (claims[i] for i in rng.permutation(len(claims))[:4])
    options = rng.permutation([right.true, *(claim.false for claim in wrong)]).tolist()
    mistakes = [Mistake(claim.false, claim.false, claim.why) for claim in wrong]
    refuted = [Sentence(f"“{claim.false}” This is false: {claim.why}") for claim in wrong]
    return Question(
        [],
        Choice("Which statement is true?", right.true, mistakes, options=options),
        hints=hints,
        solution=[*right.example, Conclusion(right.true), *refuted],
    )
