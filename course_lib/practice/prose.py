"""Questions that ask for prose. The student marks their own, from what a marker looks for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from course_lib import inputs
from course_lib.language import tr
from course_lib.marking.marker import VERSION
from course_lib.practice.question import Question, digest
from course_lib.practice.registry import of_chapter
from course_lib.working import Conclusion, Heading, Sentence, Step


@dataclass(frozen=True)
class Written:
    """`source` holds the question, its model answer and its points, before translation."""

    name: str
    source: tuple[str, ...]

    @property
    def text(self) -> str:
        return tr(self.source[0])

    @property
    def model(self) -> str:
        return tr(self.source[1])

    @property
    def points(self) -> list[str]:
        return [tr(point) for point in self.source[2:]]


WRITTEN: dict[str, Written] = {}


def written(name: str, text: str, model: str, points: Sequence[str]) -> None:
    """Register a written question, as "chapter.name"."""
    WRITTEN[name] = Written(name, (text, model, *points))


def written_kinds(chapter: int | None = None) -> list[str]:
    """The names of the written questions, of every chapter or of one."""
    return of_chapter(WRITTEN, chapter)


class WrittenQuestion(Question):
    def __init__(self, written: Written) -> None:
        model: list[Step] = [Conclusion(written.model), Heading(tr("What a marker looks for"))]
        model += map(Sentence, written.points)
        super().__init__([Sentence(written.text)], solution=model)
        self.kind, self.written = written.name, written

    def data(self, *, shown: bool = True) -> dict[str, Any]:
        return {
            "version": VERSION,
            "kind": self.kind,
            "seed": self.seed,
            "digest": digest(self.kind, self.written.source[0]),
            "given": self.given._repr_html_(),
            "model": self.written.model,
            "points": self.written.points,
        }


def written_exercise(name: str) -> WrittenQuestion:
    """A written question, to answer on a sheet."""
    return WrittenQuestion(WRITTEN[inputs.one_of("name", name, written_kinds())])
