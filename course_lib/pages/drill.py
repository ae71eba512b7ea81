"""The drill: one sheet after another, on the kinds that the record says are due."""

from collections.abc import Iterable
from random import Random

from course_lib.chapters import CHAPTERS, chapter_of
from course_lib.language import tr
from course_lib.pages.course import Course
from course_lib.pages.page import Event, Page, div, said
from course_lib.pages.record import Attempt, Record
from course_lib.pages.schedule import in_order, levels
from course_lib.pages.standing import Standing
from course_lib.pages.written import sheet_for
from course_lib.working.html import escape


class Drill(Page):
    """`first` is the kind and the seed to reopen, in place of asking the one that is due."""

    def __init__(
        self,
        course: Course,
        record: Record,
        chapters: Iterable[int] = range(1, len(CHAPTERS) + 1),
        seed: int | None = None,
        first: tuple[str, int] | None = None,
        written: bool = False,
    ) -> None:
        super().__init__()
        self.course, self.record, self._rng = course, record, Random(seed)
        self.chapters, self.written = set(chapters), written
        self._standing: Standing | None = None
        self._asked: list[Attempt] = []
        self._notice = ""
        self.ask(*(first or self._due()), reopen=bool(first))

    def _due(self) -> tuple[str, int]:
        kinds = self.course.names(self.chapters, written=self.written)
        return in_order(kinds, levels(self.record), self._rng)[0], self._rng.randrange(10**6)

    def ask(self, kind: str, seed: int, *, reopen: bool = False) -> None:
        """Put a question. One that was left unfinished opens as it was left."""
        data = self.course.draw(kind, seed)
        last = self.record.latest(data["digest"])
        attempt = last if last and (reopen or not last.outcome) else Attempt(kind, data["digest"])
        self.sheet = sheet_for(data, self.record, attempt)
        self._asked.append(self.sheet.attempt)
        self.scope = f"drill {data['digest']}"

    def children(self) -> list[Page]:
        return [self.sheet, *filter(None, [self._standing])]

    def on_chapter(self, event: Event) -> None:
        (self.chapters.add if event["value"] else self.chapters.discard)(int(event["key"]))

    def on_written(self, event: Event) -> None:
        self.written = bool(event["value"])

    def on_kind(self, event: Event) -> None:
        """Ask the kind that the student has picked."""
        if event["value"]:
            self._go_to(event["value"], self._rng.randrange(10**6))

    def on_next(self, _: Event) -> None:
        self._notice = "" if self.chapters else tr("Choose at least one chapter.")
        if self.chapters:
            wanted = chapter_of(self.sheet.attempt.kind).number in self.chapters
            if wanted and not self.sheet.attempt.outcome:
                self.record.add(self.sheet.attempt, outcome="skipped")
            self._go_to(*self._due())

    def _go_to(self, kind: str, seed: int) -> None:
        self.ask(kind, seed)
        self.effects |= {"focus": self.sheet.first_box, "top": True}

    def on_standing(self, _: Event) -> None:
        self._standing = None if self._standing else Standing(self.course, self.record)

    def _choices(self) -> str:
        ticks = [
            self.tick(f"{n}. {chapter.title}", "chapter", str(n), ticked=n in self.chapters)
            for n, chapter in enumerate(CHAPTERS.values(), 1)
        ]
        ticks.append(self.tick(tr("Written questions too"), "written", "", ticked=self.written))
        titles = {"": tr("Go to one kind of question…")} | {
            kind: f"{chapter_of(kind).number}. {self.course.title(kind)}"
            for kind in self.course.names(self.chapters)
        }
        options = "".join(
            f'<option value="{k}">{escape(text)}</option>' for k, text in titles.items()
        )
        menu = (
            f'<select aria-label="{escape(titles[""])}" {self.control("kind")}>{options}</select>'
        )
        summary = f"<summary>{escape(tr('Choose what to practise'))}</summary>"
        return f"<details>{summary}{div('buttons', *ticks)}{menu}</details>"

    def body(self) -> str:
        kind = self.sheet.attempt.kind
        outcomes = [attempt.outcome for attempt in self._asked]
        right, tried = outcomes.count("right"), outcomes.count("right") + outcomes.count("missed")
        score = tr("Right first time: {right} of {tried}.", right=right, tried=tried)
        title = self.course.kinds.get(kind) or tr("Written question")
        buttons = [
            self.button(tr("Next question"), "next", main=True),
            self.button(
                tr("Hide my standing") if self._standing else tr("My standing"), "standing"
            ),
        ]
        return "".join(
            [
                self._choices(),
                div(
                    "title", escape(title), f" <small>{self.course.link(chapter_of(kind))}</small>"
                ),
                div("sheet", self.sheet.body()),
                div("buttons", *buttons, f"<span>{escape(score)}</span>"),
                said(self._notice, "unreadable"),
                div("standing", self._standing.body() if self._standing else ""),
            ]
        )
