"""A run of questions that comes back to the kinds you missed."""

from collections import Counter
from collections.abc import Collection
from typing import Any

import numpy as np

from course_lib.chapters import CHAPTERS
from course_lib.practice.feedback import Verdict
from course_lib.practice.registry import KINDS, exercise, kinds

_GAP = 2  # other questions before a missed kind returns


class Drill:
    """Only the first real attempt at a question counts. `question` is the one being asked."""

    def __init__(self, chapters: Collection[int], seed: int | None = None) -> None:
        self._rng = np.random.default_rng(seed)
        self._asked: Counter[str] = Counter()
        self._due: dict[str, int] = {}  # missed kinds, and the turn at which each returns
        self._attempts: list[tuple[int, bool]] = []
        self.next(chapters)

    def next(self, chapters: Collection[int]) -> None:
        """Ask a missed kind if one is due, and otherwise one of the least asked."""
        names = [name for chapter in chapters for name in kinds(chapter)]
        if not names:
            raise ValueError("Choose at least one chapter.")
        due = [
            name
            for name, turn in self._due.items()
            if name in names and turn <= self._asked.total()
        ]
        name = (
            due[0]
            if due
            else min(self._rng.permutation(names).tolist(), key=self._asked.__getitem__)
        )
        self._due.pop(name, None)
        self._asked[name] += 1
        self.question, self._counted = exercise(name, int(self._rng.integers(10**6))), False

    def check(self, *answers: Any) -> Verdict:
        """Judge an answer. An unreadable or unfinished one costs nothing."""
        verdict = self.question.check(*answers)
        if verdict.status in ("right", "wrong"):
            self.count(right=bool(verdict))
        return verdict

    def count(self, *, right: bool) -> None:
        """Score the present question, unless it has been scored."""
        if not self._counted:
            self._counted = True
            self._attempts.append((KINDS[self.question.kind].chapter, right))
            if not right:
                self._due[self.question.kind] = self._asked.total() + _GAP

    def score(self) -> dict[str, tuple[int, int]]:
        """For each chapter tried: the questions right at the first attempt, and those attempted."""
        tried = Counter(chapter for chapter, _ in sorted(self._attempts))
        return {
            list(CHAPTERS)[c - 1]: (self._attempts.count((c, True)), n) for c, n in tried.items()
        }
