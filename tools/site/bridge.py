"""The pages of one tab of the site. This module runs in the browser, on Pyodide."""

import io
import json
from collections.abc import Callable
from functools import cache
from typing import Any
from zipfile import ZipFile

from course_lib import pages
from course_lib.language import set_language


def course(fields: dict[str, Any], top: str, draw: Callable[[str, int], Any]) -> pages.Course:
    """The course as seen from a page, whose path to the top of the site is `top`."""
    return pages.Course(draw, **fields | {"lesson": top + fields["lesson"]})


class Tab:
    """`read` gives a file as a JavaScript buffer. `keep` stores a text, and says whether it can."""

    def __init__(self, read: Callable[[str], Any], keep: Callable[[str], bool]) -> None:
        self._file, self._keep = cache(lambda name: read(name).to_bytes()), keep
        self._pages: dict[int, pages.Page] = {}
        self.record = pages.Record(saved=self._save)

    def _save(self, text: str) -> None:
        if not self._keep(text):
            raise OSError("The browser's storage is full, or turned off.")

    def _draw(self, kind: str, seed: int) -> dict[str, Any]:
        """The question of this seed if the site has it, or else one of those that it has."""
        drawn = ZipFile(io.BytesIO(self._file(f"questions/{kind}.zip")))
        names, wanted = drawn.namelist(), f"{seed}.json"
        return json.loads(drawn.read(wanted if wanted in names else names[seed % len(names)]))

    def answer(self, request: str, stored: str) -> str:
        """Open a page or pass it an event, after taking in what the storage has gained."""
        self.record.load(stored.split("\n"))
        message = json.loads(request)
        if "spec" in message:
            set_language(message["language"])
            known = course(json.loads(self._file("course.json")), message["top"], self._draw)
            self._pages[message["id"]] = pages.build(message["spec"], self.record, known)
        page = self._pages[message["id"]]
        reply = page.handle(message.get("event", {}))
        if isinstance(page, pages.Drill):  # how to open it again where the student is now
            first = page.sheet.data["kind"], page.sheet.data["seed"]
            chosen = {"chapters": sorted(page.chapters), "written": page.written}
            reply["spec"] = {"page": "drill", "first": first, **chosen}
        return json.dumps(reply)
