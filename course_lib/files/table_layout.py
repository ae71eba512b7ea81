"""Finding the table in delimited text: its separator, its header and its end."""

import re
from collections import Counter
from itertools import islice, zip_longest

import pandas as pd

from course_lib.files.columns import GAPS, marks
from course_lib.files.source import SAMPLE, SEPARATORS, lines, rows

TOTAL = re.compile(r"(grand )?(total|totaux|sum|somme|moyenne|average|mean)( général)?\W*", re.I)


def separator(data: bytes) -> str:
    """The separator that cuts the most rows into the same number of cells.

    >>> separator(b"Prices, 2016\\nitem;price\\nbread;1,5\\nmilk;0,9")
    ';'
    """

    def regularity(sep: str) -> int:
        widths = Counter(len(row) for row in islice(rows(data, sep), SAMPLE) if len(row) > 1)
        return max(widths.values(), default=0)

    top = list(islice(filter(None, map(str.strip, lines(data))), SAMPLE))
    common = [sep for sep in SEPARATORS if 2 * sum(sep in line for line in top) >= len(top)]
    if common == [","] and "," not in top[0] and all(map(marks, top[1:])):
        return ";"  # one column, with decimal commas
    spaced_numbers = not marks(top[-1]) and any(map(marks, top[-1].split()))
    if not common and spaced_numbers and len(top[0].split()) > 1:
        return " "
    return max(common or [sep for sep in SEPARATORS if sep in top[0]], key=regularity, default=",")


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
    top, *below = cells.index[:2].tolist()
    if set(_filled(cells, top)) == {"-"} and below and any(map(marks, _filled(cells, below[0]))):
        raise _no_record("-", [top])
    for line in cells.index[1:][-5:].tolist():
        first, *others = _filled(cells, line) or ["?"]
        apart = line - 1 not in cells.index or re.search(r"[:#`]", first)
        note = apart and not others and cells.shape[1] > 1 and not marks(first)
        if (note or TOTAL.fullmatch(first)) and cells.isin([first]).sum(axis=None) == 1:
            raise _no_record(first, cells.loc[line:].index.tolist())


def _filled(cells: pd.DataFrame, line: int) -> list[str]:
    return [text for cell in cells.loc[line].dropna() if (text := str(cell).strip())]


def _no_record(start: str, skip: list[int]) -> ValueError:
    return ValueError(
        f"Line {skip[0]}, which starts with {start[:40]!r}, does not look like a record. "
        f"Pass skip={skip} to leave out lines, or skip=[] to keep them all."
    )
