"""Opening a file, within limits that keep a reader inside 2 GB of memory."""

import gzip
import unicodedata
import zlib
from os import PathLike
from pathlib import Path
from typing import TypeAlias

from charset_normalizer import from_bytes

from course_lib import inputs

MAX_BYTES = 50_000_000  # once unpacked
MAX_CELLS = 20_000_000
MAX_COLUMNS = 10_000

File: TypeAlias = str | PathLike[str]


def find(file: File) -> Path:
    """The path of a file that exists; otherwise an error that lists its neighbours."""
    if not isinstance(file, str | PathLike):
        raise ValueError(f"Give a file name, such as 'notes.csv', not a {type(file).__name__}.")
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


def within(count: int, limit: int, what: str) -> None:
    """Refuse a file that is past a limit."""
    if count > limit:
        raise ValueError(
            f"The file holds more than {limit:,} {what}, which is the limit. Save a sample of it, "
            "or read part of it with pandas, for example pandas.read_csv(file, nrows=100_000)."
        )


def read_text(path: Path) -> tuple[str, str]:
    """The text of a file, gzipped or not, with '\\n' ending its lines; and its encoding."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"{path.name} cannot be opened ({error}). Copy it again.") from None
    within(len(data), MAX_BYTES, "bytes")
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or "\0" in (text := str(match)):
        raise ValueError(
            f"{path.name} is not text in UTF-8, UTF-16 or Windows-1252. "
            "Open it in your spreadsheet, and save it as CSV UTF-8 or as .xlsx."
        )
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text), match.encoding
