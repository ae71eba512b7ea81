"""Exercises that ask for a function, which is tried on small cases first."""

import copy
import math
import sys
import time
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from course_lib import inputs
from course_lib.chapters import chapter_of
from course_lib.language import tr
from course_lib.marking.hints import numbered
from course_lib.practice.feedback import Verdict
from course_lib.working import Listing, Sentence, Working

_SIZES, _CASES_PER_SIZE = range(1, 13), 8
_PATIENCE = 2  # seconds of computing, for one small case


class _Endless(BaseException):
    """It passes through a student's `except Exception`."""


@dataclass(repr=False)
class Task:
    """`case(rng, size)` draws the arguments as a dict of plain Python values, for a size from 1
    to 12. `expected` gets them by name, and returns the library's answer."""

    statement: str
    case: Callable[[np.random.Generator, int], dict[str, Any]]
    expected: Callable[..., Any]
    hints: Sequence[str]
    name: str = field(init=False, default="")
    _hints_given: int = field(init=False, default=0)

    def hint(self) -> Working:
        """One more hint at each call."""
        self._hints_given += 1
        return Working(map(Sentence, numbered(self.hints, self._hints_given)))

    def solution(self) -> Working:
        """Where to find a model function."""
        where = tr("A model function is folded under the exercise, and stands in solutions/{file}.")
        return Working([Sentence(where.format(file=f"{chapter_of(self.name).notebook}.ipynb"))])

    def check(self, function: Any = None) -> Verdict:
        """Run the function on generated cases, and show the smallest one that it gets wrong."""
        if function is None or function is ...:
            return Verdict("untouched", tr("Not answered yet."))
        if not callable(function):
            advice = tr("Pass the function itself: its name, with no brackets.")
            return Verdict("unreadable", advice)
        rng = np.random.default_rng(0)
        cases = [self.case(rng, size) for size in _SIZES for _ in range(_CASES_PER_SIZE)]
        for case in sorted(cases, key=lambda case: len(repr(case))):
            got, expected = _run(function, case), self.expected(**case)
            if _is_nothing(got) and all(_is_nothing(_run(function, other)) for other in cases):
                return Verdict("untouched", tr("Not answered yet: the function returns nothing."))
            if not _same(got, expected):
                opening = tr("Not yet. The smallest case that fails is this one:")
                told = [opening, _arguments(case), *_difference(function, got, expected)]
                return Verdict("wrong", "\n".join(told))
        return Verdict("right", tr("Right on all {n} cases.", n=len(cases)))

    def _working(self) -> Working:
        case = self.case(np.random.default_rng(1), 4)
        result = tr("Expected: {value}", value=repr(_plain(self.expected(**case))))
        example = Listing(f"{_arguments(case)}\n{result}")
        return Working([Sentence(f"{self.statement} {tr('Here is an example.')}"), example])

    def __repr__(self) -> str:
        return repr(self._working())

    def _repr_html_(self) -> str:
        return self._working()._repr_html_()


def _run(function: Callable[..., Any], case: dict[str, Any]) -> Any:
    """What the function returns, or what it raises. It is stopped if it runs on and on."""
    arguments, before = copy.deepcopy(case).values(), sys.gettrace()
    deadline = time.process_time() + _PATIENCE

    def watch(frame: Any, *_: Any) -> Any:
        if time.process_time() > deadline and frame.f_globals is own:
            raise _Endless
        return watch if frame.f_globals is own else None

    own = getattr(function, "__globals__", None)
    sys.settrace(watch)
    try:
        return function(*arguments)
    except (Exception, _Endless) as problem:
        return problem
    finally:
        sys.settrace(before)


def _is_nothing(got: Any) -> bool:
    return got is None or got is ...


def _difference(function: Any, got: Any, expected: Any) -> list[str]:
    digits = 17 if repr(_plain(got)) == repr(_plain(expected)) else 6
    wanted = tr("Expected: {value}", value=repr(_plain(expected, digits)))
    if _is_nothing(got):
        return [tr("Your function returned nothing. Is a return missing on one branch?"), wanted]
    if not isinstance(got, BaseException):
        return [tr("Your function returned {value}", value=f"{_plain(got, digits)!r:.300}"), wanted]
    told = [tr("Your function raised {error}", error=f"{type(got).__name__}: {got!s:.200}")]
    if isinstance(got, _Endless):
        told = [tr("Your function was stopped, because it did not end. Does a loop run for ever?")]
    file = getattr(getattr(function, "__code__", None), "co_filename", "")
    frames = [frame for frame in traceback.extract_tb(got.__traceback__) if frame.filename == file]
    told += [tr("It was at line {n}: {code}", n=f.lineno, code=f.line) for f in frames[-1:]]
    return [*told, wanted]


def _arguments(case: dict[str, Any]) -> str:
    return "\n".join(f"    {name} = {_plain(value)!r}" for name, value in case.items())


class _SortedSet(list):
    def __repr__(self) -> str:
        return f"{{{', '.join(sorted(map(repr, self)))}}}" if self else "set()"


def _plain(value: Any, digits: int = 6) -> Any:
    """The value as it is best read: no NumPy types, short floats, sets in order."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, set | frozenset):
        return _SortedSet(_plain(member, digits) for member in value)
    if type(value) in (list, tuple):
        return type(value)(_plain(member, digits) for member in value)
    if isinstance(value, dict):
        return {key: _plain(member, digits) for key, member in value.items()}
    return float(f"{value:.{digits}g}") if isinstance(value, float) else value


def _same(got: Any, expected: Any) -> bool:
    """Equal in value, whatever the type. Where a set is expected, order does not matter."""
    if isinstance(expected, float):
        both_undefined = isinstance(got, Real) and math.isnan(got) and math.isnan(expected)
        close = isinstance(got, Real) and math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-9)
        return both_undefined or close
    if isinstance(expected, Mapping):
        keyed = hasattr(got, "keys") and set(got.keys()) == set(expected)
        return keyed and all(_same(got[key], value) for key, value in expected.items())
    if isinstance(expected, str) or not isinstance(expected, Collection):
        return isinstance(got, str | Real | np.generic) and bool(got == expected)
    if not isinstance(got, Collection) or len(got) != len(expected):
        return False
    members: Iterable[Any] = list(got)
    if isinstance(expected, set | frozenset):
        return all(any(_same(member, wanted) for member in members) for wanted in expected)
    return all(map(_same, members, expected))


TASKS: dict[str, Callable[[], Task]] = {}


def task(name: str) -> Callable[[Callable[[], Task]], Callable[[], Task]]:
    """Register a function that defines a task, as "chapter.name"."""
    return lambda define: TASKS.setdefault(name, define)


def function_exercise(name: str) -> Task:
    """An exercise that asks for a function. Pass yours to its `check`."""
    chosen = TASKS[inputs.one_of("name", name, TASKS)]()
    chosen.name = name
    return chosen
