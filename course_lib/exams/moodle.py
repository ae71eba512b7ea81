"""The questions of an exam as a Moodle question bank, with a category for each kind."""

import html as markup
import re
from base64 import b64encode
from collections.abc import Iterable
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import numpy as np

from course_lib.exams.copies import Copy
from course_lib.exams.specification import Specification
from course_lib.practice import Question
from course_lib.practice.parts import Choice, Count, Number, Part
from course_lib.working import Picture, Sentence, Step, html

_DECIMALS = "Give a number with 3 decimals (3 significant figures below 0.1), not a fraction."
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # XML cannot hold these


def bank(specification: Specification, copies: list[Copy]) -> bytes:
    """The XML file. A question in parts becomes a cloze question."""
    quiz = Element("quiz")
    title = re.sub(r"[/<>]", " ", specification.title).strip()  # no subcategory, and no tag
    for number, entry in enumerate(specification.questions, 1):
        category = SubElement(SubElement(quiz, "question", type="category"), "category")
        SubElement(category, "text").text = f"$course$/{title}/{entry.kind}"
        for copy in copies:
            name = f"Question {number}, copy {copy.label}"
            quiz.append(_question(copy.questions[number - 1], name, entry.points))
    ElementTree.indent(quiz)
    text = _CONTROL.sub(" ", ElementTree.tostring(quiz, "unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _question(question: Question, name: str, points: float) -> Element:
    first, *others = question.parts
    sort = "cloze" if others else "numerical" if isinstance(first, Number) else "multichoice"
    element = Element("question", type=sort)
    SubElement(SubElement(element, "name"), "text").text = name
    text = _field(element, "questiontext", question.given)
    share, extra = divmod(round(points), len(question.parts))
    for i, part in enumerate(question.parts):
        form = part.format() if isinstance(part, Count) else _DECIMALS * isinstance(part, Number)
        ask = html.render([Sentence(f"{question.label(i)}{part.ask} {form}")])
        text.text = f"{text.text}{_inert(ask)}"
        if others:
            text.text += f"<p>{_gap(part, share + (i < extra) if share else 1)}</p>"
    _field(element, "generalfeedback", question.solution())
    SubElement(element, "defaultgrade").text = f"{points:g}"
    if sort == "multichoice":
        SubElement(element, "single").text = SubElement(element, "shuffleanswers").text = "true"
    for value, fraction, feedback in [] if others else _answers(first):
        answer = SubElement(element, "answer", fraction=str(fraction), format="html")
        if isinstance(first, Number):
            SubElement(answer, "text").text = _number(value)
            SubElement(answer, "tolerance").text = _number(first.margin(value))
        else:
            SubElement(answer, "text").text = html.escape(first.show(value))
        _field(answer, "feedback", [Sentence(feedback)])
    if sort == "numerical":
        SubElement(SubElement(element, "answer", fraction="0"), "text").text = "*"
    return element


def _answers(part: Part) -> list[tuple[Any, int, str]]:
    """Value, percentage and feedback: the right answer, then each mistake or other option."""
    wrong = {mistake.value: f"Not right: {mistake.message}" for mistake in part.mistakes}
    for option in part.options if isinstance(part, Choice) else ():
        if option != part.answer:
            wrong.setdefault(option, "Not right.")
    return [(part.answer, 100, "Right."), *((value, 0, text) for value, text in wrong.items())]


def _gap(part: Part, weight: int) -> str:
    """One part of a cloze question. Choices are sorted, so that their order gives nothing away."""
    answers = _answers(part)
    if isinstance(part, Number):
        sort = "NUMERICAL"
        values = [f"{_number(value)}:{_number(part.margin(value))}" for value, _, _ in answers]
    else:
        answers.sort(key=lambda answer: part.show(answer[0]))
        sort, values = "MULTICHOICE_V", [_in_gap(part.show(value)) for value, _, _ in answers]
    written = (f"%{a[1]}%{value}#{_in_gap(a[2])}" for value, a in zip(values, answers, strict=True))
    return f"{{{weight}:{sort}:{'~'.join(written)}}}"


def _in_gap(text: str) -> str:
    """Moodle decodes entities once in a gap, and what it gets must still be escaped HTML."""
    escaped = markup.escape(html.escape(text), quote=False)
    return escaped.translate(str.maketrans({"}": r"\}", "#": r"\#", "~": "&#126;", "\n": " "}))


def _number(value: float) -> str:
    return np.format_float_positional(float(value), 7, fractional=False, trim="-")


def _field(parent: Element, name: str, steps: Iterable[Step]) -> Element:
    """Add an HTML field with its pictures, and return its text element."""
    field = SubElement(parent, name, format="html")
    text = SubElement(field, "text")

    def attach(picture: Picture) -> str:
        file = f"picture-{len(field)}.png"
        attached = SubElement(field, "file", name=file, path="/", encoding="base64")
        attached.text = b64encode(picture.png()).decode()
        return f"@@PLUGINFILE@@/{file}"

    text.text = _inert(html.render(steps, attach))
    return text


def _inert(page: str) -> str:
    """Moodle would make an answer box of braces, or of a row of underscores."""
    return page.replace("{", "&#123;").replace("__", "&#95;&#95;")
