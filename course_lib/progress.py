"""A progress bar for the loops that turn out to be long."""

from collections.abc import Iterable, Iterator
from operator import length_hint
from time import monotonic
from typing import TypeVar

from tqdm import tqdm

T = TypeVar("T")
DELAY = 2.0  # seconds


def progress(steps: Iterable[T], description: str) -> Iterator[T]:
    """Yield the steps, with a bar once they have taken `DELAY`. `TQDM_DISABLE=1` hides it.

    tqdm's own `delay` makes the bar at once, which in a notebook costs more than a small fit.
    """
    start, total, remaining = monotonic(), length_hint(steps) or None, iter(steps)
    for done, step in enumerate(remaining, 1):
        yield step
        if monotonic() - start > DELAY:
            yield from tqdm(remaining, description, total, initial=done, leave=False)
