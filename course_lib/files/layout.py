"""Finding the table in delimited text: its separator, its header and its end."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, zip_longest

import pandas as pd

from course_lib.files import source
from course_lib.files.columns import GAPS, marks

SEPARATORS = "\t;,|"  # on a tie the first wins, because 1,5;2,5 holds two numbers
SAMPLE = 200  # rows
_TOTAL = re.compile(r"(grand )?(total|totaux|sum|somme|moyenne|average|mean)( général)?\W*", re.I)


def rows(data: bytes, sep: str) -> Iterator[list[str]]:
    """The cells of each row, without padding."""
    lines = source.lines(data)
    if sep == " ":
        lines = (line.strip().replace("\t", " ") for line in lines)
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    try:
        for row in reader:
            source.within(len(row), source.MAX_COLUMNS, "columns")
            yield source.tidy(row)
    except csv.Error:
        raise ValueError(
            f'A cell is still open at line {reader.line_num}. Look above for a stray quote (").'
        ) from None


def separator(data: bytes) -> str:
    """The separator that cuts the most rows into the same number of cells.

    >>> separator(b"Prices, 2016\\nitem;price\\nbread;1,5\\nmilk;0,9")
    ';'
    """

    def regularity(sep: str) -> int:
        widths = Counter(len(row) for row in islice(rows(data, sep), SAMPLE) if len(row) > 1)
        return max(widths.values(), default=0)

    lines = list(islice(filter(None, map(str.strip, source.lines(data))), SAMPLE))
    present = [sep for sep in SEPARATORS if 2 * sum(sep in line for line in lines) >= len(lines)]
    if present == [","] and "," not in lines[0] and all(map(marks, lines[1:])):
        return ";"  # one column, with decimal commas
    if not present and not marks(lines[-1]) and any(map(marks, lines[-1].split())):
        present = [" "] if len(lines[0].split()) > 1 else []
    return max(present or [s for s in SEPARATORS if s in lines[0]], key=regularity, default=",")


def header_line(sample: list[list[str]]) -> int:
    """The line that names the columns, below any title and empty rows.

    >>> header_line([["Marks", ""], [], ["name", "mark"], ["Ana", "12"], ["Léo", "9"]])
    3
    """
    filled = [sum(map(bool, row)) for row in sample]
    usual = max(Counter(filter(None, filled)).items(), key=lambda n: n[::-1], default=(0, 0))[0]
    for i, row in enumerate(sample):
        if not filled[i]:
            continue
        alone = filled[i] == 1 and usual > (1 if row[0] else 2)
        apart = filled[i + 1 : i + 2] == [0] or row[0].startswith("# ")
        if not (alone or (apart and row[0] and filled[i] < usual)):
            _refuse_doubtful(i + 1, row, list(filter(any, sample[i + 1 :])))
            return i + 1
    raise ValueError("No line names the columns. Pass header= with its number, or header=None.")


def _refuse_doubtful(line: int, names: list[str], below: list[list[str]]) -> None:
    columns = [(n, cells) for n, *cells in zip_longest(names, *below, fillvalue="") if any(cells)]
    if any(not name for name, _ in columns[1:]):
        short = [n for n, row in enumerate(below) if any(row[len(names) :])]
        if len(short) * 2 > len(below) or not short:
            raise ValueError(
                f"Line {line} does not name every column. Pass header={line} if it is the header "
                "all the same, header= with the number of the line that is, or header=None."
            )
    numeric = [n for n, cells in columns if all(marks(c) or c.lower() in GAPS for c in cells[:20])]
    repeated = sum(name in cells for name, cells in columns if name)
    if (any(numeric) and all(marks(n) or n == "?" for n in numeric)) or repeated * 2 > len(names):
        raise ValueError(
            f"Line {line} looks like a record, not like column names. Pass header=None if the "
            f"file has no header, or header={line} if these are the names."
        )


def names(header: list[str], width: int) -> list[str]:
    """A name for each column, all different.

    >>> names(["mark", "", "mark"], 3)
    ['mark', 'column 2', 'mark (2)']
    """
    found: dict[str, None] = {}
    for j, name in enumerate(header + [""] * (width - len(header))):
        unique = name = " ".join(name.split()) or f"column {j + 1}"
        copy = 1
        while unique in found:
            copy += 1
            unique = f"{name} ({copy})"
        found[unique] = None
    return list(found)


def refuse_notes(cells: pd.DataFrame) -> None:
    """Refuse to count a line of units, a total or a closing note as a record."""
    lines = cells.index
    for line in lines[:1].union(lines[-5:]).tolist():
        first, *others = [str(c).strip() for c in cells.loc[line].dropna() if str(c).strip()] or [
            "?"
        ]
        units = line == lines[0] and {first, *others} == {"-"} and len(others) + 1 < cells.shape[1]
        apart = line - 1 not in lines or re.search(r"[:#`]", first)
        note = line > lines[0] and apart and not others and cells.shape[1] > 1 and not marks(first)
        total = line > lines[0] and _TOTAL.fullmatch(first)
        if units or ((note or total) and cells.isin([first]).sum(axis=None) == 1):
            skip = [line] if units else lines[lines >= line].tolist()
            raise ValueError(
                f"Line {line}, which starts with {first[:40]!r}, does not look like a record. "
                f"Pass skip={skip} to leave out lines, or skip=[] to keep them all."
            )
