"""The short TOML file that describes an exam."""

import tomllib
from importlib.resources import files
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from course_lib import inputs
from course_lib.practice import kinds

DEFAULT = (files(__package__) / "default.toml").read_text(encoding="utf-8")

Line = Annotated[str, Field(min_length=1, max_length=200)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)


class Entry(_Strict):
    """One question. `table` is a file of the instructor's, and `target` its class column."""

    kind: str
    points: Annotated[float, Field(gt=0, le=1000)] = 1
    table: str | None = None
    target: str | None = None

    @field_validator("kind")
    @classmethod
    def _known(cls, kind: str) -> str:
        return inputs.one_of("it", kind, kinds())


class Specification(_Strict):
    version: Literal[1]
    title: Line = "Data mining"
    duration: Line | Annotated[int, Field(gt=0)] = "2 hours"  # words, or minutes
    questions: Annotated[list[Entry], Field(min_length=1, max_length=100)]

    @property
    def time(self) -> str:
        return self.duration if isinstance(self.duration, str) else f"{self.duration} minutes"


def parse(text: str) -> Specification:
    """The specification in a TOML text. A mistake gets a message that names its key."""
    try:
        return Specification.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as problem:
        raise ValueError(f"The specification is not valid TOML: {problem}") from None
    except ValidationError as problem:
        lines = [f"  {_key(e['loc'])}: {_reason(e['type'], e['msg'])}" for e in problem.errors()]
        raise ValueError("\n".join(["The specification has a mistake.", *lines])) from None


def _key(location: tuple[int | str, ...]) -> str:
    if len(location) > 1 and isinstance(location[1], int):
        return f"question {location[1] + 1}" + "".join(f", key {key!r}" for key in location[2:3])
    return f"key {location[0]!r}"


def _reason(sort: str, message: str) -> str:
    return {
        "extra_forbidden": f"no such key. An exam has {', '.join(Specification.model_fields)}; "
        f"a question has {', '.join(Entry.model_fields)}.",
        "missing": "it is required.",
        "literal_error": "this workbook reads version = 1.",
    }.get(sort, message.removeprefix("Value error, "))
