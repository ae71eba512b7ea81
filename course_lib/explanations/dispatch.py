"""`explain`, with which each subject's module registers its results."""

from functools import singledispatch
from typing import Any

from course_lib.working import Sentence, Working

LIMIT = 20  # how many rows, nodes or rounds a working shows, unless it is given limit=


@singledispatch
def explain(result: Any, *details: Any, **options: Any) -> Working:
    """The working behind a result, as you would write it in the exam.

    It shows in a notebook, and `str` gives it as plain text. A long one is cut short: pass
    `limit=` to see more.
    """
    raise ValueError(
        f"explain needs a whole result, not a {type(result).__name__}: a confusion matrix, an "
        "estimate, a split, a fitted model, an Apriori run or a ROC curve. For example, write "
        "explain(m) and not explain(m.accuracy), and explain(model, row) with the model first."
    )


def left_out(total: int, limit: int) -> list[Sentence]:
    """The sentence that ends a list cut at `limit`, or nothing if all of it was shown."""
    note = f"Only {limit} of {total:,} are shown. Pass limit={total} to explain to see them all."
    return [Sentence(note)] if total > limit else []
