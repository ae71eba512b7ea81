"""Explorers for chapter 1."""

from course_lib import plots
from course_lib.explanations.metrics import RATES, rate_step
from course_lib.metrics import Confusion
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Step

__all__ = ["confusion"]


def confusion(start: Confusion | None = None) -> Explorer:
    """Move the four counts, starting from your own matrix if you give one, and see every rate."""
    start = start or Confusion.from_counts(tp=7, fn=2, fp=2, tn=9)
    counts = {name: getattr(start, name) for name in ("tp", "fn", "fp", "tn")}
    top = max(50, 2 * max(counts.values()))

    def show(**counts: int) -> list[Step]:
        m = Confusion.from_counts(**counts)
        return [plots.confusion(m), *(rate_step(m, rate) for rate in RATES)]

    return Explorer(
        show, 420, **{name: slider(name.upper(), n, 0, top) for name, n in counts.items()}
    )
