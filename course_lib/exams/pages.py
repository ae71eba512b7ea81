"""What the feedback and the report share: a page of their own, and the way to a lesson."""

import html as markup
from collections.abc import Iterable
from typing import Any

from course_lib.chapters import CHAPTERS, chapter_of
from course_lib.exams.key import Key
from course_lib.exams.release import RELEASE
from course_lib.language import get_language, tr
from course_lib.practice.registry import KINDS
from course_lib.working import Step, html

_STYLE = """
body { font: 15px system-ui, sans-serif; color: #222; background: white; margin: 0 }
section { max-width: 56em; margin: 2em auto; padding: 0 1em }
section + section { break-before: page }
h1 { font-size: 1.5em } td, th { vertical-align: top; unicode-bidi: plaintext }
td { border-bottom: 1px solid #ddd } td:last-child { white-space: nowrap }
tr { break-inside: avoid }
footer { color: #666; font-size: 0.8em; margin-top: 2em }
@media print { body { font-size: 9pt } section { margin: 0 auto } }
"""


def section(key: Key, heading: str, steps: Iterable[Step]) -> str:
    """One student's feedback, or the report."""
    about = [key["title"], key["date"], tr("Exam {code}", code=key["exam"]), RELEASE]
    footer = html.escape(" · ".join(filter(None, about)))
    body = f"<h1>{html.escape(heading)}</h1>\n{html.render(steps)}<footer>{footer}</footer>"
    return f"<section>{body}</section>\n"


def page(key: Key, sections: Iterable[str]) -> bytes:
    """A file that needs no other. Each section is printed on a new sheet."""
    return (
        f'<!doctype html>\n<html lang="{get_language()}"><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{markup.escape(key['title'])}</title><style>{_STYLE}</style>\n"
        f"{''.join(sections)}</html>\n"
    ).encode()


def title_of(question: dict[str, Any]) -> str:
    """A question's title, in the reader's language if this workbook has its kind."""
    if "text" in question:
        return tr("Written question")
    return KINDS[question["kind"]].title if question["kind"] in KINDS else question["title"]


def lesson_on(kind: str) -> str:
    """The lesson that treats a kind of question. An instructor's own chapter has only a name."""
    chapter = chapter_of(kind)
    if chapter.id not in CHAPTERS:
        return chapter.title
    lesson = tr("Chapter {number}, {title} (notebooks/{name}.ipynb)")
    return lesson.format(number=chapter.number, title=chapter.title, name=chapter.notebook)
