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

from charset_normalizer import from_bytes

from course_lib import inputs

MAX_BYTES = 50_000_000  # once unpacked
MAX_LINES = 2_000_000  # of a table
MAX_CELLS = 20_000_000
MAX_COLUMNS = 10_000
SEPARATORS = "\t;,|"  # on a tie the first wins, because 1,5;2,5 holds two numbers
SAMPLE = 200  # the rows on which a layout is judged

File = str | PathLike[str]


def find(file: File) -> Path:
    """The path of a file that exists; otherwise an error that lists its neighbours."""
    if not isinstance(file, str | PathLike):
        raise ValueError(f"Give a file name, such as 'notes.csv', not {inputs.sort_of(file)}.")
    path = Path(file).expanduser()
    if not path.is_file():
        near = sorted(p.name for p in path.parent.glob("[!.]*") if p.suffix not in ("", ".ipynb"))
        found = f" That folder holds {inputs.listing(near)}." if near else ""
        raise ValueError(
            f"There is no file {path.name!r} in {path.parent.resolve()}.{found} "
            "Check the name, or upload the file there."
        )
    return path


def suffix(path: Path) -> str:
    """The ending that tells the format: '.arff' for both a.arff and A.ARFF.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def is_workbook(path: Path) -> bool:
    """Whether it is an Excel workbook. Other spreadsheet formats are refused."""
    if suffix(path) in (".xls", ".xlsb", ".ods", ".numbers", ".zip"):
        raise ValueError(f"{path.name} cannot be read as it is. Save its table as .xlsx or CSV.")
    return suffix(path) in (".xlsx", ".xlsm")


def character(sep: str) -> str:
    """The separator, if it is one."""
    if isinstance(sep, str) and len(sep) == 1 and sep.isascii() and sep not in '"\n\r':
        return sep
    raise ValueError(f"sep must be one character, such as ';', '\\t' or ' ', not {sep!r}.")


def within(count: int, limit: int, what: str) -> None:
    """Refuse a file that is past a limit."""
    if count > limit:
        raise ValueError(
            f"The file holds more than {limit:,} {what}, which is the limit. Save a sample of it, "
            "or read part of it with pandas, for example pandas.read_csv(file, nrows=100_000)."
        )


def read(path: Path) -> tuple[bytes, str]:
    """The text of a file, gzipped or not, as UTF-8; and the encoding in which it was saved."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"{path.name} cannot be opened ({error}). Copy it again.") from None
    within(len(data), MAX_BYTES, "bytes")
    match = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        preemptive_behaviour=False,
        steps=1,  # these three stop it judging whether the text reads like prose: tables do not
        chunk_size=1,
        threshold=100,
    ).best()
    if match is None or "\0" in str(match):
        raise ValueError(
            f"{path.name} is not text in UTF-8, UTF-16 or Windows-1252. "
            "Open it in your spreadsheet, and save it as CSV UTF-8 or as .xlsx."
        )
    return str(match).encode().removeprefix(BOM_UTF8), match.encoding


def lines(data: bytes) -> Iterator[str]:
    """Each line, ending in a line feed whichever system wrote it."""
    for line in io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"):
        within(len(line), 1_000_000, "characters on one line")
        yield line


def rows(data: bytes, sep: str) -> Iterator[list[str]]:
    """The cells of each row, without padding."""
    written = lines(data)
    if sep == " ":
        written = (line.strip().replace("\t", " ") for line in written)
    reader = csv.reader(written, delimiter=sep, skipinitialspace=True)
    try:
        for row in reader:
            within(len(row), MAX_COLUMNS, "columns")
            yield tidy(row)
    except csv.Error:
        raise ValueError(
            f'A cell is still open at line {reader.line_num}. Look above for a stray quote (").'
        ) from None


def tidy(cells: Iterable[str]) -> list[str]:
    """The cells without padding, and with one spelling for a space and for each accent."""
    cells = list(map(str.strip, cells))
    if "".join(cells).isascii():
        return cells
    return [unicodedata.normalize("NFC", cell).replace("\xa0", " ") for cell in cells]


def usual_spellings(words: list[str], ignore_case: bool | None, where: str) -> list[str]:
    """With `ignore_case`, each word as it was first written. With None, two spellings are refused.

    >>> usual_spellings(["Oui", "non", "oui"], True, "The file")
    ['Oui', 'non', 'Oui']
    """
    if inputs.one_of("ignore_case", ignore_case, [True, False, None]) is False:
        return words
    first: dict[str, str] = {}
    usual = [first.setdefault(word.casefold(), word) for word in words]
    if usual != words and not ignore_case:
        pair = next(pair for pair in zip(usual, words, strict=True) if pair[0] != pair[1])
        raise ValueError(
            f"{where} has both {pair[0]!r} and {pair[1]!r}. Pass ignore_case=True if capitals make "
            "no difference, or ignore_case=False if they do."
        )
    return usual
