"""`explain`, with which each subject's module registers its results."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import singledispatch, wraps
from importlib import import_module
from inspect import signature
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

from course_lib import inputs
from course_lib.language import tr
from course_lib.working import Sentence, Working
from course_lib.working.numbers import grouped

LIMIT = 20  # how many rows, nodes or rounds a working shows, unless it is given limit=
_in_widget = ContextVar("in_widget", default=False)


@singledispatch
def explain(result: Any, *details: Any, **options: Any) -> Working:
    """The working behind a result, as you would write it in the exam.

    It shows in a notebook, and `str` gives it as plain text. A long one is cut short: pass
    `limit=` to see more.
    """
    _load_subjects()
    if explain.dispatch(type(result)) is not explain.dispatch(object):
        return explain(result, *details, **options)
    refusal = tr(
        "explain needs a whole result, not a value of type {type}: a confusion matrix, an "
        "estimate, a split, a fitted model, an Apriori run or a ROC curve. For example, write "
        "explain(m) and not explain(m.accuracy), and explain(model, row) with the model first."
    )
    raise ValueError(refusal.format(type=inputs.type_name(result)))


def _load_subjects() -> None:
    """Most subjects need scikit-learn, which is slow to load, so they wait until they are used."""
    for subject in walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(subject.name)


def explains(working: Callable[..., Working]) -> Callable[..., Working]:
    """Register a function with `explain`, for the type of its first argument.

    What a student passes after the result is checked here, once for every subject.
    """
    takes = signature(working)
    first, *after = takes.parameters.values()
    others = [f"{p.name}=" if p.kind is p.KEYWORD_ONLY else p.name for p in after]

    @wraps(working)
    def checked(result: Any, *details: Any, **options: Any) -> Working:
        try:
            takes.bind(result, *details, **options)
        except TypeError:
            for option in options if after else ():
                inputs.one_of("option", option, [parameter.name for parameter in after])
            refusal = tr(
                "That is not how explain takes a result of type {type}. Write "
                "explain({arguments}), on one result at a time."
            )
            arguments = ", ".join([first.name, *others])
            type_name = inputs.type_name(result)
            raise ValueError(refusal.format(type=type_name, arguments=arguments)) from None
        inputs.whole("limit", options.get("limit", LIMIT), 1)
        return working(result, *details, **options)

    return explain.register(checked)


def left_out(total: int, shown: int, *, each: float = 1) -> list[Sentence]:
    """The sentence that ends a list cut short, or nothing if all of it was shown.

    `each` is how much of `limit` one entry uses up.
    """
    if total <= shown:
        return []
    note = tr("The list is cut short: it shows {shown} of {total}.")
    note = note.format(shown=grouped(shown), total=grouped(total))
    advice = tr("Pass limit={n} to explain to see them all.", n=math.ceil(total * each))
    return [Sentence(note if _in_widget.get() else f"{note} {advice}")]


@contextmanager
def in_widget() -> Iterator[None]:
    """While a widget writes a working, its reader has no call to pass `limit=` to."""
    token = _in_widget.set(True)
    try:
        yield
    finally:
        _in_widget.reset(token)
