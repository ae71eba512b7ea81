"""How lists and long labels are written, everywhere."""

from collections.abc import Callable, Sequence
from typing import Any

from course_lib.language import tr
from course_lib.working.numbers import grouped, joined, plain

MOST = 6  # the values, classes or conditions that one phrase lists


def listed(values: Sequence[Any], most: int = MOST, write: Callable[[Any], str] = plain) -> str:
    """The first values, and how many more there are.

    >>> listed(["sun", "rain", "snow"], 2)
    'sun, rain and 1 more'
    """
    first = joined(values[:most], write)
    if len(values) <= most:
        return first
    return tr("{values} and {n} more", values=first, n=grouped(len(values) - most))


def clipped(label: Any, most: int = 26) -> str:
    """A label cut to fit a picture. The middle goes, since labels often differ only at the end.

    >>> clipped("Iris versicolor", 10), clipped("Iris virginica", 10)
    ('Iris …olor', 'Iris …nica')
    """
    text, end = plain(label), 2 * most // 5
    return text if len(text) <= most else f"{text[: most - end - 1]}…{text[-end:]}"
