"""Exercises that ask for a function, which is tried on small cases first."""

import copy
import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from course_lib import inputs
from course_lib.practice.feedback import Hints, Verdict
from course_lib.working import Listing, Sentence, Working

_SIZES, _CASES_PER_SIZE = range(1, 13), 8


@dataclass(repr=False)
class Task:
    """`case(rng, size)` draws the arguments as a dict of plain Python values, for a size from 1
    to 12. `expected` gets them by name, and returns the library's answer."""

    statement: str
    case: Callable[[np.random.Generator, int], dict[str, Any]]
    expected: Callable[..., Any]
    hints: Sequence[str]
    hint: Hints = field(init=False)

    def __post_init__(self) -> None:
        self.hint = Hints(self.hints)

    def check(self, function: Any = None) -> Verdict:
        """Run the function on generated cases, and show the smallest one that it gets wrong."""
        if function is None or function is ...:
            return Verdict("untouched", "Not answered yet.")
        if not callable(function):
            return Verdict("unreadable", "Pass the function itself: its name, with no brackets.")
        rng = np.random.default_rng(0)
        cases = [self.case(rng, size) for size in _SIZES for _ in range(_CASES_PER_SIZE)]
        for case in sorted(cases, key=lambda case: len(repr(case))):
            try:
                got = function(*copy.deepcopy(case).values())
                if _same(got, self.expected(**case)):
                    continue
                outcome = f"returned {_plain(got)!r:.300}"
            except Exception as problem:
                outcome = f"raised {type(problem).__name__}: {problem!s:.200}"
            else:
                if got is None or got is ...:
                    return Verdict("untouched", "Not answered yet: the function returns nothing.")
            return Verdict(
                "wrong",
                f"Not yet. The smallest case that fails is\n{_arguments(case)}\n"
                f"Your function {outcome}\nExpected: {_plain(self.expected(**case))!r}",
            )
        return Verdict("right", f"Right on all {len(cases)} cases.")

    def _working(self) -> Working:
        case = self.case(np.random.default_rng(1), 4)
        example = f"{_arguments(case)}\nshould give {_plain(self.expected(**case))!r}"
        return Working([Sentence(f"{self.statement} For example:"), Listing(example)])

    def __repr__(self) -> str:
        return repr(self._working())

    def _repr_html_(self) -> str:
        return self._working()._repr_html_()


def _arguments(case: dict[str, Any]) -> str:
    return "\n".join(f"    {name} = {_plain(value)!r}" for name, value in case.items())


class _SortedSet(list):
    def __repr__(self) -> str:
        return f"{{{', '.join(sorted(map(repr, self)))}}}" if self else "set()"


def _plain(value: Any) -> Any:
    """The value as it is best read: no NumPy types, short floats, sets in order."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, set | frozenset):
        return _SortedSet(map(_plain, value))
    if type(value) in (list, tuple):
        return type(value)(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(member) for key, member in value.items()}
    return float(f"{value:.6g}") if isinstance(value, float) else value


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
        return np.ndim(got) == 0 and bool(got == expected)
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
    return TASKS[inputs.one_of("The function exercise", name, TASKS)]()
