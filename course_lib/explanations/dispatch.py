"""`explain`, with which each subject's module registers its results."""

import math
from collections.abc import Callable
from functools import singledispatch, wraps
from inspect import signature
from typing import Any

from course_lib import inputs
from course_lib.working import Sentence, Working

LIMIT = 20  # how many rows, nodes or rounds a working shows, unless it is given limit=


@singledispatch
def explain(result: Any, *details: Any, **options: Any) -> Working:
    """The working behind a result, as you would write it in the exam.

    It shows in a notebook, and `str` gives it as plain text. A long one is cut short: pass
    `limit=` to see more.
    """
    raise ValueError(
        f"explain needs a whole result, not {inputs.sort_of(result)}: a confusion matrix, an "
        "estimate, a split, a fitted model, an Apriori run or a ROC curve. For example, write "
        "explain(m) and not explain(m.accuracy), and explain(model, row) with the model first."
    )


def explains(working: Callable[..., Working]) -> Callable[..., Working]:
    """Register a function with `explain`, for the type of its first argument.

    What a student passes after the result is checked here, once for every subject.
    """
    takes = signature(working)
    _, *after = takes.parameters.values()
    others = [f"{p.name}=" if p.kind is p.KEYWORD_ONLY else p.name for p in after]

    @wraps(working)
    def checked(result: Any, *details: Any, **options: Any) -> Working:
        try:
            takes.bind(result, *details, **options)
        except TypeError as slip:
            raise ValueError(
                f"After {inputs.sort_of(result)}, explain takes {', '.join(others) or 'nothing'} "
                f"({slip}). Remove the rest, and explain one result at a time."
            ) from None
        inputs.whole("limit", options.get("limit", LIMIT), 1)
        return working(result, *details, **options)

    return explain.register(checked)


def left_out(total: int, shown: int, noun: str = "", each: float = 1) -> list[Sentence]:
    """The sentence that ends a list cut short, or nothing if all of it was shown.

    `each` is how much of `limit` one entry uses up.
    """
    things, enough = f"{total:,} {noun}".rstrip(), math.ceil(total * each)
    note = f"Only {shown} of {things} are shown. Pass limit={enough} to explain to see them all."
    return [Sentence(note)] if total > shown else []
