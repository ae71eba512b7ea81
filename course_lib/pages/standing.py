"""How a student stands: by chapter and by kind, their repeated mistakes, and what to do next."""

from collections import Counter, defaultdict
from random import Random

from course_lib.chapters import CHAPTERS, Chapter, chapter_of
from course_lib.language import N_, tr, tr_n
from course_lib.pages.course import Course
from course_lib.pages.page import Event, Page, div, said
from course_lib.pages.record import Record
from course_lib.pages.schedule import Level, in_order, levels
from course_lib.working.html import escape

_STATES = {
    "new": N_("not tried yet"),
    "weak": N_("missed or skipped last time"),
    "due": N_("due for another go"),
    "learning": N_("right last time"),
    "solid": N_("right on several days"),
}
_LISTED = 5


class Standing(Page):
    scope = "standing"

    def __init__(self, course: Course, record: Record) -> None:
        super().__init__()
        self.course, self.record, self._merged = course, record, ""

    def on_refresh(self, _: Event) -> None:
        self._merged = ""

    def on_download(self, _: Event) -> None:
        self.effects["download"] = {"name": "workbook-record.txt", "text": self.record.text()}

    def on_merge(self, event: Event) -> None:
        self._merged = self.record.merge(event["value"])

    def body(self) -> str:
        found = levels(self.record)
        upload = f'<input type="file" {self.control("merge")}>'
        merge = f'<label class="wb-upload">{escape(tr("Merge a record"))}{upload}</label>'
        download = self.button(tr("Download my record"), "download")
        return "".join(
            [
                div("buttons", self.button(tr("Refresh"), "refresh"), download, merge),
                said(self._merged),
                said(self.record.problem, "unreadable"),
                _section(tr("What to do next"), self._next(found)),
                _section(tr("The mistakes that you repeat"), self._repeated()),
                div("title", escape(tr("Your chapters"))),
                *(self._chapter(chapter, found) for chapter in CHAPTERS.values()),
            ]
        )

    def _next(self, found: defaultdict[str, Level]) -> list[str]:
        kinds = list(self.course.kinds)
        urgent = [k for k in in_order(kinds, found, Random(0)) if found[k].state in ("weak", "due")]
        new = [kind for kind in kinds if found[kind].state == "new"]
        items = [
            escape(tr("{kind}: {state}.", kind=self.course.title(kind), state=_state(found[kind])))
            + f" {self.course.link(chapter_of(kind))}"
            for kind in [*urgent, *new][:_LISTED]
        ]
        return items or [escape(tr("Nothing is due today. Sit the mock exam."))]

    def _repeated(self) -> list[str]:
        made = Counter(
            name for attempt in self.record.attempts.values() for name in attempt.mistakes
        )
        named = [(name, n) for name, n in made.most_common() if name in self.course.mistakes]
        items = [
            f"<b>{escape(tr_n('In {n} question:', 'In {n} questions:', n))}</b> "
            f"{escape(self.course.mistakes[name])} {self.course.link(chapter_of(name))}"
            for name, n in named[:_LISTED]
            if n > 1
        ]
        return items or [escape(tr("You have not made the same mistake twice."))]

    def _chapter(self, chapter: Chapter, found: defaultdict[str, Level]) -> str:
        kinds = self.course.names([chapter.number], written=True)
        kinds = [kind for kind in kinds if kind in self.course.kinds or found[kind].last]
        known = sum(found[kind].days > 0 for kind in kinds)
        summary = tr(
            "{number}. {title}: {known} of {total} right last time",
            number=chapter.number,
            title=chapter.title,
            known=known,
            total=len(kinds),
        )
        rows = [
            [
                self.course.title(kind),
                _state(found[kind]),
                f"{found[kind].right}/{found[kind].tried}",
            ]
            for kind in kinds
        ]
        titles = [tr("Kind of question"), tr("Standing"), tr("Right first time")]
        table = _row("th", titles) + "".join(_row("td", row) for row in rows)
        meter = f'<progress value="{known}" max="{len(kinds) or 1}"></progress>'
        return (
            f"<details><summary>{meter} {escape(summary)}</summary>"
            f"{div('table', f'<table>{table}</table>')}{self.course.link(chapter)}</details>"
        )


def _state(level: Level) -> str:
    return tr(_STATES[level.state])


def _row(tag: str, cells: list[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _section(title: str, items: list[str]) -> str:
    return div("title", escape(title)) + f"<ul>{''.join(f'<li>{item}</li>' for item in items)}</ul>"
