"""The mistakes that a marker knows by name."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from course_lib.language import tr


class Mistake(NamedTuple):
    """An id, the answer that the mistake leads to, and a message that does not give the right one.

    With a `rule`, it is also recognised on the student's own earlier figures.
    """

    name: str
    value: Any
    message: str
    rule: str = ""


@dataclass(frozen=True)
class Known:
    """A kind of mistake. Call it with the value that it leads to, or give its rule to `by`."""

    name: str
    wording: str

    def __call__(self, value: Any) -> Mistake:
        return Mistake(self.name, value, tr(self.wording))

    def by(self, rule: str) -> Mistake:
        """In the rule, `ref("self")` is what the step gives when it is done rightly."""
        return Mistake(self.name, None, tr(self.wording), rule)


KNOWN: dict[str, Known] = {}


def known(name: str, wording: str) -> Known:
    """Declare a kind of mistake as "chapter.name". Records and marks store that id."""
    KNOWN[name] = Known(name, wording)
    return KNOWN[name]


def wording(name: str) -> str:
    """What is said of a mistake, in the present language; nothing, if it was not declared."""
    return tr(KNOWN[name].wording) if name in KNOWN else ""
