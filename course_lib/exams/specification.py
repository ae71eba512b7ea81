"""The short TOML file that describes an exam."""

import datetime
import json
import re
import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from course_lib.language import N_, get_language, speaking, tr, tr_n

DEFAULT = (files(__package__) / "default.toml").read_text(encoding="utf-8")

Line = Annotated[str, Field(min_length=1, max_length=200)]
Passage = Annotated[str, Field(min_length=1, max_length=5000)]
Points = Annotated[float, Field(ge=0.01, le=1000)]

_EXPECTED = {
    "version": N_("This workbook reads version = 1."),
    "title": N_("Give 1 to 200 characters, in quotes."),
    "date": N_("Give a date such as 2027-06-14, or words in quotes."),
    "duration": N_("Give a number of minutes, or words in quotes."),
    "anonymous": N_("Write true or false."),
    "room": N_("For the exam, write true or false. For a question, give 0 to 20 centimetres."),
    "identity": N_("Give a list of column names, each in quotes."),
    "questions": N_("Give a list of 1 to 100 questions, each in braces."),
    "points": N_("Give a number from 0.01 to 1000, or a list with one for each part."),
    "sample": N_("Give a whole number of records, from 4 to 40."),
    "criteria": N_("Give a list of up to 20 sentences, each in quotes."),
}


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Entry(_Strict):
    """One question: a `kind` of the workbook's, or the instructor's own `text` and `answer`."""

    kind: str | None = None
    points: Points | Annotated[list[Points], Field(min_length=1)] = 1
    room: Annotated[float, Field(ge=0, le=20)] | None = None  # centimetres
    table: str | None = None
    target: str | None = None
    sample: Annotated[int, Field(ge=4, le=40)] | None = None
    text: Passage | None = None
    answer: Passage | None = None
    criteria: Annotated[list[Passage], Field(max_length=20)] = []

    @property
    def total(self) -> float:
        return round(sum(self.points), 6) if isinstance(self.points, list) else self.points

    @model_validator(mode="after")
    def _coherent(self) -> Self:
        if (self.kind is None) == (self.text is None):
            raise ValueError(tr("Give either a kind, or a text of your own."))
        if self.text and not self.answer:
            raise ValueError(tr("A text of your own needs its model answer."))
        if self.kind and (self.answer or self.criteria):
            raise ValueError(tr("An answer and criteria go only with a text of your own."))
        if self.table is None and (self.target or self.sample):
            raise ValueError(tr("A target or a sample needs a table."))
        return self


class Specification(_Strict):
    version: Literal[1]
    title: Line = Field(default_factory=lambda: tr("Data mining"))
    date: Line | datetime.date | None = None
    duration: Line | Annotated[int, Field(gt=0)] = Field(default_factory=lambda: tr("2 hours"))
    instructions: Passage | None = None
    language: str = Field(default_factory=get_language)
    anonymous: bool = False
    room: bool = True
    identity: Annotated[list[str], Field(min_length=1)] | None = None
    kinds: str | None = None
    questions: Annotated[list[Entry], Field(min_length=1, max_length=100)]

    @property
    def time(self) -> str:
        if isinstance(self.duration, str):
            return self.duration
        return tr_n("{n} minute", "{n} minutes", self.duration)

    @property
    def day(self) -> str:
        if not isinstance(self.date, datetime.date):
            return self.date or ""
        year, month, day = f"{self.date:%Y %m %d}".split()
        return tr("{year}-{month}-{day}", year=year, month=month, day=day)

    @property
    def total(self) -> float:
        return round(sum(entry.total for entry in self.questions), 6)

    @property
    def files(self) -> list[str]:
        """The instructor's own files that it names."""
        named = [self.kinds, *(entry.table for entry in self.questions)]
        return list(dict.fromkeys(filter(None, named)))


def parse(text: str) -> Specification:
    """The specification in a TOML text. A mistake gets a message that names its key."""
    try:
        keys = tomllib.loads(text)
    except tomllib.TOMLDecodeError as problem:
        if comma := re.search(r"(?:points|room)\s*=\s*\d+,\d+", text):
            message = tr("In a specification, write {found} with a decimal point: {mended}.")
            mended = comma[0].replace(",", ".")
            raise ValueError(message.format(found=comma[0], mended=mended)) from None
        message = tr("The specification is not valid TOML: {problem}", problem=problem)
        raise ValueError(message) from None
    with speaking(keys.get("language", get_language())):
        try:
            return Specification.model_validate(keys)
        except ValidationError as problem:
            lines = dict.fromkeys(f"  {_fault(error)}" for error in problem.errors())
            raise ValueError("\n".join([tr("The specification has a mistake."), *lines])) from None


def _fault(error: Mapping[str, Any]) -> str:
    place = error["loc"]
    in_question = place[0] == "questions" and len(place) > 1
    key = place[2] if in_question and len(place) > 2 else place[0]
    if error["type"] == "value_error":
        return located(str(error["ctx"]["error"]), place[1] + 1)
    if error["type"] == "extra_forbidden":
        known = (Entry if in_question else Specification).model_fields
        reason = tr("There is no such key. These exist: {keys}.", keys=", ".join(known))
    elif error["type"] == "missing":
        reason = tr("It is required.")
    else:
        reason = tr(_EXPECTED.get(key, N_("Give 1 to 5,000 characters, in quotes.")))
    return located(reason, place[1] + 1 if in_question else None, key)


def located(reason: str, question: int | None = None, key: str | None = None) -> str:
    """A reason, after the place in the specification that it is about."""
    if question is None:
        return tr("Key '{key}': {reason}", key=key, reason=reason)
    if key is None:
        return tr("Question {number}: {reason}", number=question, reason=reason)
    return tr("Question {number}, key '{key}': {reason}", number=question, key=key, reason=reason)


def as_toml(keys: Mapping[str, Any]) -> str:
    """The text of a specification, given its keys."""

    def lines(table: Mapping[str, Any]) -> str:
        plain = {key: value for key, value in table.items() if key != "questions"}
        text = "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in plain.items())
        return text.replace(
            "\x7f", "\\u007f"
        )  # the one character that JSON allows and TOML does not

    return lines(keys) + "".join(f"\n[[questions]]\n{lines(entry)}" for entry in keys["questions"])
