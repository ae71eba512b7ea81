"""The pages that a student answers on, as widgets."""

import os
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets
from pandas.api.types import is_list_like
from platformdirs import user_data_path

from course_lib import inputs, pages
from course_lib.chapters import CHAPTERS
from course_lib.language import tr
from course_lib.practice import Question
from course_lib.practice.catalogue import course
from course_lib.widgets.live import Live, notice, weakly
from course_lib.working import Working


def sheet(question: Question, filled: float | None = None) -> "PageWidget":
    """A box for each part of a question. After a miss, or on request, it opens into the working.

    With `filled`, from 0 to 1, it starts open, with that share of the working filled in.
    """
    if not isinstance(question, Question):
        raise ValueError(tr('Give sheet a question, as in sheet(exercise("trees.root", seed=1)).'))
    if filled is not None:
        inputs.number("filled", filled, 0, 1)
    spec = {"page": "sheet", "data": question.data(), "filled": filled}
    return PageWidget(spec, tr("Run this cell to answer in boxes."), question.statement())


def drill(chapters: int | Iterable[int] = range(1, 8), seed: int | None = None) -> "PageWidget":
    """Practise these chapters. Kinds that you missed, skipped or have not seen lately come back."""
    listed: Any = chapters if is_list_like(chapters) else [chapters]
    numbers = [inputs.whole("chapter", chapter, 1, len(CHAPTERS)) for chapter in listed]
    if not numbers:
        raise ValueError(tr("Choose at least one chapter."))
    seed = None if seed is None else inputs.whole("seed", seed)
    spec = {"page": "drill", "chapters": numbers, "seed": seed}
    return PageWidget(spec, tr("Run this cell to start the drill."))


def mock_exam(seed: int = 2016) -> "PageWidget":
    """An exam on the whole course, marked out of 20 when you hand it in."""
    spec = {"page": "mock", "seed": inputs.whole("seed", seed)}
    return PageWidget(spec, tr("Run this cell to sit the mock exam."))


def standing() -> "PageWidget":
    """How you stand in each chapter, the mistakes that you repeat, and what to do next."""
    return PageWidget({"page": "standing"}, tr("Run this cell to see how you stand."))


def record_path() -> Path:
    """Where the student's record is kept. WORKBOOK_RECORD names another file."""
    usual = user_data_path("data-mining-workbook", appauthor=False) / "record.jsonl"
    return Path(os.environ.get("WORKBOOK_RECORD") or usual)


_record = cache(pages.Record)


class _View(anywidget.AnyWidget):
    _esm = files(pages).joinpath("page.js").read_text(encoding="utf-8")
    _css = files(pages).joinpath("page.css").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True)
    _repr_mimebundle_ = ipywidgets.DOMWidget._repr_mimebundle_


class PageWidget(Live):
    """`page` is what is shown, and `spec` the JSON that builds it. The still form holds nothing of
    the student's record, so a saved notebook does not either."""

    def __init__(self, spec: dict[str, Any], invitation: str, shown: Iterable[Any] = ()) -> None:
        self.spec, self._invitation, self._shown = spec, invitation, Working(shown)
        self.page = pages.build(spec, _record(record_path()), course())
        super().__init__(_View(html=self.page.html()))
        self.widget.on_msg(weakly(self._handle))

    def _handle(self, _: Any, event: dict[str, str], *__: Any) -> None:
        reply = self.page.handle(event)
        self.widget.html = reply.pop("html")
        if reply:
            self.widget.send(reply)

    def still(self) -> str:
        return self._shown._repr_html_() + notice(self._invitation)

    def __repr__(self) -> str:
        return f"{self._shown}\n{self._invitation}".strip()
