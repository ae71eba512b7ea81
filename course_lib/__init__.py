"""The library behind the data mining workbook.

Algorithms return plain data, and `explain` turns any of their results into the working that
an exam asks for. Modules load on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from course_lib import tracebacks

if TYPE_CHECKING:
    from course_lib.explanations import explain
    from course_lib.files import describe, read_baskets, read_table
    from course_lib.language import set_language

__all__ = [
    "association",
    "bayes",
    "datasets",
    "describe",
    "explain",
    "metrics",
    "plots",
    "practice",
    "read_baskets",
    "read_table",
    "roc",
    "set_language",
    "trees",
    "validation",
    "widgets",
]
_FUNCTIONS = {
    "describe": "files",
    "explain": "explanations",
    "read_baskets": "files",
    "read_table": "files",
    "set_language": "language",
}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"course_lib has no {name!r}. It has: {', '.join(__all__)}.")
    module = import_module(f"course_lib.{_FUNCTIONS.get(name, name)}")
    return getattr(module, name) if name in _FUNCTIONS else module


def __dir__() -> list[str]:
    return __all__


tracebacks.shorten()
