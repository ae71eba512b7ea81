"""What the drill, the mock exam and the standing know of the course."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from html import escape as quote
from typing import Any

from course_lib.chapters import Chapter, chapter_of
from course_lib.language import tr
from course_lib.working.html import escape


@dataclass(frozen=True)
class Course:
    """`draw(kind, seed)` gives a question's data. The rest is JSON: the titles of the kinds and of
    the written questions, the wording of the mistakes, and the address of a lesson."""

    draw: Callable[[str, int], Mapping[str, Any]]
    kinds: Mapping[str, str]
    written: Mapping[str, str]
    mistakes: Mapping[str, str]
    lesson: str  # with a place for the chapter's {notebook}

    def title(self, kind: str) -> str:
        return self.kinds.get(kind) or self.written[kind]

    def names(self, chapters: Collection[int], *, written: bool = False) -> list[str]:
        names = [*self.kinds, *(self.written if written else ())]
        return [name for name in names if chapter_of(name).number in chapters]

    def link(self, chapter: Chapter) -> str:
        address = quote(self.lesson.format(notebook=chapter.notebook))
        text = tr("Lesson {number}: {title}", number=chapter.number, title=chapter.title)
        return f'<a href="{address}" target="_blank">{escape(text)}</a>'
