"""How each kind stands, and which to practise next: Leitner's boxes, worked out from the record."""

import time
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from course_lib.pages.record import Record

DAY = 86_400
_RESTS = (1, 3, 7, 14)  # the days for which a kind rests, after 1, 2, 3 and 4 days of successes
_GAP = 2  # other questions before a missed or skipped kind returns


@dataclass
class Level:
    """`days` counts the days on which a kind was right first time, since it was last missed."""

    tried: int = 0
    right: int = 0
    days: int = 0
    last: float = 0.0
    since: int = 0  # the questions of other kinds that have come after it

    @property
    def state(self) -> str:
        if not self.days:
            return "weak" if self.last else "new"
        rest = _RESTS[min(self.days, len(_RESTS)) - 1]
        if time.time() - self.last > (rest - 0.25) * DAY:
            return "due"
        return "solid" if self.days > 1 else "learning"


def levels(record: Record) -> defaultdict[str, Level]:
    """The level of each kind."""
    record.refresh()
    judged = sorted((a for a in record.attempts.values() if a.outcome), key=lambda a: a.judged)
    found: defaultdict[str, Level] = defaultdict(Level)
    for i, attempt in enumerate(judged, 1):
        level, right = found[attempt.kind], attempt.outcome == "right"
        another_day = attempt.judged - level.last > DAY / 2
        level.days = max(1, level.days + another_day) if right else 0
        level.tried += attempt.outcome != "skipped"
        level.right += right
        level.last, level.since = attempt.judged, len(judged) - i
    return found


def in_order(kinds: Sequence[str], found: defaultdict[str, Level], rng: Random) -> list[str]:
    """The kinds that were missed, then those that have rested, the new ones, and the others.

    After three weak kinds in a row comes one that is not, so that misses never block the rest.
    """
    weak = [level.since for level in found.values() if level.state == "weak"]
    stuck = {0, 1, 2} <= set(weak) and time.time() - max(x.last for x in found.values()) < DAY / 2

    def urgency(kind: str) -> tuple[int, float]:
        level = found[kind]
        rested = level.since >= _GAP or time.time() - level.last > DAY / 2
        ranks = {"weak": 0 if rested and not stuck else 3, "due": 1, "new": 2}
        return ranks.get(level.state, 3), level.last

    return sorted(rng.sample(kinds, len(kinds)), key=urgency)
