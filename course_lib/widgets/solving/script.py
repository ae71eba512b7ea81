"""The lines of Python that the solver shows, which are also the lines that it runs.

What the student pasted or typed enters them only as a literal, through `repr`.
"""

import re
from functools import cached_property
from typing import Any

import course_lib
from course_lib.explanations.dispatch import in_widget, left_out
from course_lib.practice.question import Question, question_on
from course_lib.working import Step, Table, Working

LIMIT = 60  # the rows, nodes or rules that a working shows


def call(function: str, *arguments: str, **keywords: Any) -> str:
    """A call on these expressions, with each keyword that has a value as a literal.

    >>> call("trees.ID3", criterion="gini", root=None)
    "trees.ID3(criterion='gini')"
    """
    meant = {n: v for n, v in keywords.items() if v is not None or n == "header"}  # None: no header
    given = [f"{name}={value!r}" for name, value in meant.items()]
    return f"{function}({', '.join([*arguments, *given])})"


def block(text: str) -> str:
    """Text as a literal, which keeps its lines where it can."""
    simple = all(c.isprintable() or c in "\t\n" for c in text) and not re.search(r'\\|"""', text)
    return f'"""\\\n{text}"""' if simple and text.endswith("\n") else repr(text)


class Script:
    """`understood` shows the data as read. The working is that of `explain`, then the pictures."""

    def __init__(self) -> None:
        self.understood: list[Step] = []
        self._lines: list[str] = []
        self._explained: list[str] = []
        self._pictures: list[str] = []
        self._question = ""

    def preview(self, table: Table, rows: int) -> None:
        """Show the first of that many rows as they were read."""
        with in_widget():
            self.understood += [table, *left_out(rows, len(table.rows))]

    def add(self, *lines: str) -> None:
        self._lines += lines

    def explain(self, *arguments: str, **options: Any) -> None:
        """Add a working, which is also the one to try, unless another comes after it."""
        self._explained.append(call("explain", *arguments, **options))
        self.attempt(*arguments, **options)

    def attempt(self, *arguments: str, **options: Any) -> None:
        """Name the working that a student fills in."""
        self._question = call("question_on", *arguments, **options)

    def draw(self, *pictures: str) -> None:
        self._pictures += pictures

    @property
    def _last_line(self) -> str:
        pictures = [f"[{', '.join(self._pictures)}]"] if self._pictures else []
        return " + ".join([*self._explained, *pictures])

    @property
    def _preparation(self) -> str:
        code = "\n".join([*(n for n in self._lines if not n.startswith("text =")), self._last_line])
        used = [name for name in course_lib.__all__ if re.search(rf"(?<![\w.]){name}[.(]", code)]
        return "\n".join([f"from course_lib import {', '.join(used)}", "", *self._lines])

    @property
    def code(self) -> str:
        return f"{self._preparation}\n{self._last_line}"

    @cached_property
    def _names(self) -> dict[str, Any]:
        names: dict[str, Any] = {}
        exec(self._preparation, names)
        return names

    def working(self) -> Working:
        with in_widget():
            return eval(self._last_line, self._names)

    def question(self) -> Question:
        with in_widget():
            return eval(self._question, self._names | {"question_on": question_on})
