"""From a file's name to its rows of text, within limits that keep a reader inside 2 GB."""

import csv
import gzip
import io
import unicodedata
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from charset_normalizer import from_bytes

from course_lib import inputs
from course_lib.language import N_, tr

LIMITS = {
    "bytes": (50_000_000, N_("The limit is {n} bytes, once unpacked. Save a sample of the file.")),
    "lines": (2_000_000, N_("The limit is {n} records. Take a sample of them.")),
    "cells": (20_000_000, N_("The limit is {n} cells. Take a sample of the records.")),
    "columns": (10_000, N_("The limit is {n} columns. Save fewer of them.")),
    "width": (1_000_000, N_("The limit is {n} characters on a line. Is this a table?")),
    "baskets": (1_000_000, N_("The limit is {n} baskets. Take a sample of them.")),
    "items": (3_000_000, N_("The limit is {n} items in all. Take a sample of the baskets.")),
}
SEPARATORS = "\t;,|"  # on a tie the first wins, because 1,5;2,5 holds two numbers
SAMPLE = 200  # the rows on which a layout is judged
OPEN_QUOTE = N_('Line {line} opens a quote (") that it does not close. Remove it.')
_LOOKALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # full-width characters
_LOOKALIKES |= str.maketrans("\xa0\u202f\u3000−", "   -", "\u200b\ufeff")  # type: ignore[arg-type]

File = str | PathLike[str]


class Text(NamedTuple):
    """UTF-8, and where it came from. pandas reads on several cores a `file` of these very bytes."""

    data: bytes
    origin: str
    sep: str = ""
    file: Path | None = None


class Doubt(ValueError):
    """A file has several readings. `choices` holds the keywords for each, likeliest first."""

    def __init__(self, problem: str, choices: dict[str, dict[str, Any]]) -> None:
        self.problem, self.choices, sentences = problem, choices, [problem]
        for meaning, keywords in choices.items():
            typed = ", ".join(f"{name}={value!r}" for name, value in keywords.items())
            sentences.append(tr("Pass {keywords} ({meaning}).", keywords=typed, meaning=meaning))
        super().__init__(" ".join(sentences))


def refusal(message: str, **values: Any) -> ValueError:
    """The error with this message, translated."""
    return ValueError(tr(message, **values))


def within(count: float, what: str) -> None:
    """Refuse a file that is past one of the limits."""
    if count > LIMITS[what][0]:
        raise refusal(LIMITS[what][1], n=f"{LIMITS[what][0]:_}".replace("_", "\u202f"))


def find(file: File) -> Path:
    """The path of a file that exists; otherwise an error that lists its neighbours."""
    if not isinstance(file, str | PathLike):
        raise refusal(N_("Give a file name or text, not a {type}."), type=type(file).__name__)
    path = Path(file).expanduser()
    if not path.is_file():
        near = sorted(p.name for p in path.parent.glob("[!.]*") if p.suffix not in ("", ".ipynb"))
        message = N_("There is no file {name!r} in {folder}. Upload it. Files there: {near}.")
        raise refusal(message, name=path.name, folder=path.parent.resolve(), near=near[:10])
    return path


def read(path: Path) -> Text:
    """The text of a file, gzipped or not, whose origin is its encoding."""
    packed = path.suffix.lower() == ".gz"
    try:
        with gzip.open(path) if packed else path.open("rb") as file:
            data = file.read(LIMITS["bytes"][0] + 1)
    except (OSError, EOFError, zlib.error):
        raise refusal(N_("{name} cannot be opened. Copy it again."), name=path.name) from None
    within(len(data), "bytes")
    # The last three options stop it judging whether the text reads like prose: tables do not.
    known = ["utf_8", "utf_16", "cp1252"]
    match = from_bytes(data, 1, 1, 100, cp_isolation=known, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        message = N_("{name} is not text, or not in UTF-8. Save its table as .xlsx or CSV UTF-8.")
        raise refusal(message, name=path.name)
    text = str(match).encode().removeprefix(BOM_UTF8)
    return Text(text, match.encoding, file=path if text == data and not packed else None)


def lines(data: bytes) -> Iterator[str]:
    """Each line, ending in a line feed whichever system wrote it."""
    for line in io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"):
        within(len(line), "width")
        yield line


def rows(data: bytes, sep: str) -> Iterator[list[str]]:
    """The cells of each row, without padding."""
    if not (isinstance(sep, str) and len(sep) == 1 and sep.isascii() and sep not in '"\n\r'):
        raise refusal(N_("sep must be one character, such as ';', not {sep!r}."), sep=sep)
    written = (line.strip().replace("\t", " ") if sep == " " else line for line in lines(data))
    reader, line = csv.reader(written, delimiter=sep, skipinitialspace=True), 0
    try:
        for row in reader:
            within(len(row), "columns")
            line = reader.line_num
            yield tidy(row)
    except csv.Error:
        raise refusal(OPEN_QUOTE, line=line + 1) from None


def tidy(cells: Iterable[str]) -> list[str]:
    """The cells without padding, and with one spelling for each character."""
    if "".join(cells := list(map(str.strip, cells))).isascii():
        return cells
    return [unicodedata.normalize("NFC", cell).translate(_LOOKALIKES).strip() for cell in cells]


def usual_spellings(words: list[str], ignore_case: bool | None) -> list[str]:
    """With `ignore_case`, each word as first written. With None, two spellings are refused."""
    if inputs.one_of("ignore_case", ignore_case, [True, False, None]) is False:
        return words
    first: dict[str, str] = {}
    usual = [first.setdefault(word.casefold().removesuffix("."), word) for word in words]
    if usual != words and not ignore_case:
        one, other = next(pair for pair in zip(usual, words, strict=True) if pair[0] != pair[1])
        choices = {tr("they are the same"): {"ignore_case": True}}
        choices[tr("they differ")] = {"ignore_case": False}
        raise Doubt(tr("Both {one!r} and {other!r} occur.", one=one, other=other), choices)
    return usual
