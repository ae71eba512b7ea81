"""The student's record: a file that only grows, of one JSON line for each change to an attempt.

Each line stands alone, with its own version. So a damaged line costs only itself, two writers
cannot overwrite each other, and two records merge as two sets of lines.
"""

import json
import secrets
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course_lib.language import tr, tr_n

VERSION = 1


@dataclass(slots=True)
class Attempt:
    """One go at a question, which is known by its digest. `seen` is what was opened or shown."""

    kind: str
    question: str
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    time: float = 0.0
    outcome: str = ""  # "right", "missed" or "skipped", once that is known
    judged: float = 0.0  # when
    typed: dict[str, str] = field(default_factory=dict)
    seen: frozenset[str] = frozenset()
    mistakes: frozenset[str] = frozenset()


class Record:
    """Without a path it lasts as long as the page. `saved` is told of each text that is added."""

    def __init__(
        self, path: Path | None = None, saved: Callable[[str], object] | None = None
    ) -> None:
        self.path, self._saved = path, saved
        self.attempts: dict[str, Attempt] = {}
        self._latest: dict[str, Attempt] = {}
        self._lines: dict[str, None] = {}
        self._read, self._newer, self._unwritable = 0, False, False

    @property
    def problem(self) -> str:
        """What the student should know about their record, if anything."""
        if self._unwritable:
            return tr(
                "Your record cannot be saved here. You can go on, but download it from your "
                "standing before you leave."
            )
        newer = tr("Part of your record comes from a newer workbook. It is kept, but not shown.")
        return newer if self._newer else ""

    def refresh(self) -> None:
        """Take in what this notebook or another has added to the file."""
        try:
            if self.path:
                with self.path.open("rb") as file:
                    file.seek(self._read)
                    added = file.read()
                self._read += added.rfind(b"\n") + 1  # the last line may still be on its way
                self.load(added.decode(errors="replace").split("\n"))
        except OSError:
            pass  # there is no record yet; `add` says so if there cannot be one

    def latest(self, question: str) -> Attempt | None:
        """The last attempt at a question."""
        self.refresh()
        return self._latest.get(question)

    def add(self, attempt: Attempt, **changes: Any) -> None:
        """Note a change: what was `typed` or `seen`, the `mistakes` made, or the `outcome`."""
        self.attempts.setdefault(attempt.id, attempt)
        when = round(max(time.time(), attempt.time + 0.001), 3)
        entry = {"v": VERSION, "id": attempt.id, "time": when, "kind": attempt.kind}
        entry |= {"question": attempt.question} | {k: v for k, v in changes.items() if v}
        self._append(self.load([json.dumps(entry, separators=(",", ":"))]))

    def text(self) -> str:
        """The whole record, to download."""
        self.refresh()
        return "".join(f"{line}\n" for line in self._lines)

    def merge(self, text: str) -> str:
        """Add a downloaded record to this one, and say what came of it."""
        self.refresh()
        before, lines = len(self.attempts), text.removeprefix("\ufeff").split("\n")
        self._append(self.load(lines))
        if not any(line.strip() in self._lines for line in lines):
            return tr("That file is not a record from this workbook. Nothing has changed.")
        added = len(self.attempts) - before
        return tr_n("Merged: {n} attempt was new.", "Merged: {n} attempts were new.", added)

    def load(self, lines: Iterable[str]) -> list[str]:
        """Take in the lines that are whole and new, and return them."""
        new = []
        for line in map(str.strip, lines):
            if line and line not in self._lines:
                try:
                    self._apply(json.loads(line))
                except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
                    continue
                self._lines[line] = None
                new.append(line)
        return new

    def _apply(self, entry: dict[str, Any]) -> None:
        if entry["v"] > VERSION:
            self._newer = True
            return
        name, kind, question, when = entry["id"], entry["kind"], entry["question"], entry["time"]
        typed, outcome = entry.get("typed", {}), entry.get("outcome", "")
        seen, mistakes = entry.get("seen", ()), entry.get("mistakes", ())
        texts = "".join((name, kind, question, outcome, *typed.values(), *seen, *mistakes))
        if not (texts and 0 < when < 1e11):  # a field of another type has raised by now
            raise ValueError
        attempt = self.attempts.get(name) or Attempt(kind, question, name)
        attempt.typed.update(typed if when >= attempt.time else typed | attempt.typed)
        if seen or mistakes:
            attempt.seen |= set(seen)
            attempt.mistakes |= set(mistakes)
        if outcome and when >= attempt.judged:
            attempt.outcome, attempt.judged = outcome, when
        attempt.time = max(when, attempt.time)
        self.attempts[name] = attempt
        if attempt.time >= self._latest.get(question, attempt).time:
            self._latest[question] = attempt

    def _append(self, lines: list[str]) -> None:
        if not lines:
            return
        text = "\n" + "\n".join(lines) + "\n"  # a line that a crash left unfinished ends here
        try:
            if self._saved:
                self._saved(text)
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with self.path.open("ab", buffering=0) as file:
                    file.write(text.encode())
        except OSError:
            self._unwritable = True
