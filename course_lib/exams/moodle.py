"""The questions of an exam as a Moodle question bank, with a category for each question."""

import html as markup
import math
import re
from base64 import b64encode
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations
from typing import Any

import numpy as np

from course_lib.exams.asked import Asked, Line, worth
from course_lib.exams.copies import Copy, Exam
from course_lib.exams.release import RELEASE
from course_lib.language import tr
from course_lib.practice.parts import Choice, Count, Items, Itemsets, Number
from course_lib.working import Picture, Sentence, Step, html
from course_lib.working.numbers import plain

MEGABYTE = 1_000_000
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")  # XML cannot hold these
_START = f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- {RELEASE} -->\n<quiz>\n'.encode()
_END = b"</quiz>\n"


class Bank:
    """`moodle.xml`; or `moodle-01.xml` and so on, none larger than `megabytes`.

    All marks are multiplied by `factor`, since the parts of a cloze question weigh whole numbers.
    """

    def __init__(self, exam: Exam, megabytes: float | None = None) -> None:
        self._exam, self._megabytes, self.factor = exam, megabytes, 1
        self._limit = math.inf if megabytes is None else megabytes * MEGABYTE - len(_END)
        self._filed: dict[bytes, list[bytes]] = {}  # by category

    def add(self, copy: Copy) -> None:
        if not self._filed:
            gaps = (line for asked in copy.questions if _is_cloze(asked) for line in asked.lines)
            weights = (Fraction(line.points).limit_denominator(3000) for line in gaps)
            self.factor = math.lcm(*(weight.denominator for weight in weights))
        for number, asked in enumerate(copy.questions, 1):
            category = _category(self._exam, number, asked)
            filed = self._filed.setdefault(category, [])
            if asked.question or not filed:  # a written question is the same on every copy
                name = tr("Question {number}, copy {copy}", number=number, copy=copy.label)
                filed.append(_question(asked, name, self.factor).encode())
            if len(_START + category + filed[-1]) > self._limit:
                message = tr("One question is larger than {size} MB. Split at a larger size.")
                raise ValueError(message.format(size=plain(self._megabytes)))

    def files(self) -> dict[str, bytes]:
        files, size = [[_START]], len(_START)
        for category, questions in self._filed.items():
            heading = category
            for question in questions:
                if size + len(heading) + len(question) > self._limit:
                    files.append([_START])
                    heading, size = category, len(_START)
                files[-1] += heading, question
                heading, size = b"", size + len(heading) + len(question)
        whole = [b"".join([*pieces, _END]) for pieces in files]
        if len(whole) == 1:
            return {"moodle.xml": whole[0]}
        return {f"moodle-{i:02}.xml": file for i, file in enumerate(whole, 1)}


def _is_cloze(asked: Asked) -> bool:
    return len(asked.lines) > 1 or isinstance(asked.lines[0].part, Items)


def _category(exam: Exam, number: int, asked: Asked) -> bytes:
    """Categories of one name merge, even across imports, so the exam's code is in it."""
    specification = exam.specification
    top = " ".join(filter(None, [specification.title, specification.day, f"[{exam.code}]"]))
    digits = len(str(len(specification.questions)))  # Moodle sorts categories by name
    name = tr("Question {number}", number=f"{number:0{digits}}")
    levels = [top, f"{name} ({worth(asked.points)}) {asked.kind}"]
    path = "/".join(re.sub("[/<>]", " ", level[-250:]).strip() for level in levels)
    return _tag("question", _tag("category", _text(f"$course$/{path}")), type="category").encode()


def _question(asked: Asked, name: str, factor: int) -> str:
    first, cloze = asked.lines[0], _is_cloze(asked)
    asks = "".join(
        _inert(html.render([Sentence(_ask(line, cloze))]))
        + (f"<p>{_gap(asked, line, round(line.points * factor))}</p>" if cloze else "")
        for line in asked.lines
    )
    model = [Sentence(first.answer), *(Sentence(f"☐ {c}") for c in asked.criteria)]
    body = (
        _tag("name", _text(name))
        + _field("questiontext", asked.given, asks)
        + _field("generalfeedback", asked.working if first.part else model)
        + _tag("defaultgrade", _number(asked.points * factor))
    )
    if first.part is None:
        body += _tag("responseformat", "editor") + _field("graderinfo", model)
        return _tag("question", body, type="essay")
    if cloze:
        return _tag("question", body, type="cloze")
    if isinstance(first.part, Choice):
        return _tag("question", body + _multichoice(first.part), type="multichoice")
    return _tag("question", body + _numerical(asked, first), type="numerical")


def _ask(line: Line, cloze: bool) -> str:
    form = ""
    if isinstance(line.part, Count):
        form = line.part.format()
    elif isinstance(line.part, Number):  # Moodle reads 1/7 as 1, and 0,5 only in some languages
        form = tr("Type a number such as 0.125, to 3 significant figures: no fraction, no comma.")
    elif isinstance(line.part, Items):
        form = tr("Tick all that apply. A wrong tick loses marks.")
    return f"({line.name[-1]}) {line.ask} {form}" if cloze else f"{line.ask} {form}".rstrip()


def _figures(asked: Asked, line: Line) -> list[tuple[str, str, int, str]]:
    """Value, tolerance, percentage and feedback: the answer, then each mistake apart from it."""
    assert asked.question
    assert isinstance(line.part, Number)
    marker, key = asked.question.marker, line.part.key
    found = [(line.part.answer, line.tolerance, 100, tr("That is right."))]
    steps = [step for step in marker.steps if step == key or step in marker.sources[key]]
    known = {m.name: m.message for step in reversed(steps) for m in marker.steps[step].mistakes}
    own = [(mistake.value, mistake.message) for mistake in marker.steps[key].mistakes]
    carried = [(marker.misled(m, steps, marker.right[0]).get(key), why) for m, why in known.items()]
    for value, why in own + carried:
        if isinstance(value, float) and math.isfinite(value):
            margin = round(line.part.margin(value), 8)
            if all(abs(value - other) > margin + within + 1e-6 for other, within, *_ in found):
                found.append((value, margin, 0, why))
    return [(_number(value), _number(margin), share, why) for value, margin, share, why in found]


def _options(part: Choice) -> list[tuple[str, int, str]]:
    """Wording, percentage and feedback, sorted so that their order gives nothing away."""
    told = {mistake.value: mistake.message for mistake in part.mistakes}
    return sorted(
        (part.show(option), 100, tr("That is right."))
        if option == part.answer or option in part.ties
        else (part.show(option), 0, told.get(option, tr("That is not right.")))
        for option in part.options
    )


def _numerical(asked: Asked, line: Line) -> str:
    known = (
        _answer(value, share, feedback, _tag("tolerance", margin))
        for value, margin, share, feedback in _figures(asked, line)
    )
    return "".join(known) + _answer("*", 0, tr("That is not right."))


def _multichoice(part: Choice) -> str:
    options = (_answer(html.escape(text), share, why) for text, share, why in _options(part))
    return _tag("single", "true") + _tag("shuffleanswers", "true") + "".join(options)


def _answer(text: str, share: int, feedback: str, more: str = "") -> str:
    body = _text(text) + more + _field("feedback", [Sentence(feedback)])
    return _tag("answer", body, fraction=str(share), format="html")


def _gap(asked: Asked, line: Line, weight: int) -> str:
    """One part of a cloze question."""
    if isinstance(line.part, Items):
        sort, answers = "MULTIRESPONSE", _tick_boxes(line.part)
    elif isinstance(line.part, Choice):
        sort = "MULTICHOICE_V"
        answers = [f"%{n}%{_in_gap(text)}#{_in_gap(why)}" for text, n, why in _options(line.part)]
    else:
        sort = "NUMERICAL"
        answers = [
            f"%{n}%{x}:{margin}#{_in_gap(why)}" for x, margin, n, why in _figures(asked, line)
        ]
    return f"{{{weight}:{sort}:{'~'.join(answers)}}}"


def _tick_boxes(part: Items) -> list[str]:
    """Moodle shares 100% among the right boxes, adds up those ticked, and stops at 0.

    A wrong box cancels at least one right one, and all the wrong ones cancel everything.
    """
    candidates = _candidates(part)
    right, wrong = len(part.answer), len(candidates) - len(part.answer)
    penalty = f"%-{math.ceil(100 / max(1, min(right, wrong)))}%"
    boxes = [("=" if x in part.answer else penalty) + _in_gap(text) for text, x in candidates]
    return [*boxes, ("%-100%" if right else "=") + _in_gap(tr("None of these"))]


def _candidates(part: Items) -> list[tuple[str, Any]]:
    """What can be ticked, with its wording. Unless the part says, it is all that could be meant."""
    if not isinstance(part, Itemsets):
        items = {*(part.candidates or part.universe), *part.answer}
        return [(part.show(frozenset([x]))[1:-1], x) for x in part.universe if x in items]
    sizes = {
        len(one) for family in (part.answer, *(m.value for m in part.mistakes)) for one in family
    }
    every = (frozenset(one) for size in sizes for one in combinations(part.universe, size))
    itemsets = {*(part.candidates or every), *part.answer}
    worded = [(part.show(frozenset([one])), one) for one in itemsets]
    return sorted(worded, key=lambda box: (len(box[1]), box[0]))


def _in_gap(text: str) -> str:
    """Moodle decodes entities once in a gap, and what it gets must still be escaped HTML."""
    escaped = markup.escape(html.escape(text), quote=False)
    return escaped.translate(str.maketrans({"}": r"\}", "#": r"\#", "~": "&#126;", "\n": " "}))


def _number(value: float) -> str:
    return np.format_float_positional(float(value), 7, fractional=False, trim="-")


def _field(name: str, steps: Iterable[Step], more: str = "") -> str:
    """An HTML field, with its pictures."""
    files: list[str] = []

    def attach(picture: Picture) -> str:
        file, content = f"picture-{len(files) + 1}.png", b64encode(picture.png()).decode()
        files.append(_tag("file", content, name=file, path="/", encoding="base64"))
        return f"@@PLUGINFILE@@/{file}"

    text = _text(_inert(html.render(steps, attach)) + more)
    return _tag(name, text + "".join(files), format="html")


def _inert(page: str) -> str:
    """Moodle would make an answer box of braces, or of a row of underscores."""
    return page.replace("{", "&#123;").replace("__", "&#95;&#95;")


def _text(content: str) -> str:
    """Outside CDATA, Moodle's importer drops the spaces between two tags."""
    safe = _CONTROL.sub(" ", content).replace("]]>", "]]]]><![CDATA[>")
    return f"<text><![CDATA[{safe}]]></text>"


def _tag(tag: str, body: str, /, **attributes: str) -> str:
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    return f"<{tag}{written}>{body}</{tag}>\n"
