"""Finding the table in delimited text: its separator, its header and its end."""

import re
from collections import Counter
from itertools import chain, compress, count, islice, zip_longest

import pandas as pd

from course_lib.files.columns import GAPS, marks
from course_lib.files.source import SAMPLE, SEPARATORS, Doubt, lines, refusal, rows
from course_lib.language import N_, tr

TOTAL = re.compile(r"(grand )?(total|totaux|sum|somme|moyenne|average|mean)( général)?\W*", re.I)
_TYPE = re.compile(r"[cdimstw]|discrete|continuous|string|time|class|meta|ignore|weight|\(.+\)")


def separator(data: bytes) -> str:
    """The separator that cuts the most rows into the same number of cells. " " is any blanks."""

    def regularity(sep: str) -> tuple[int, int]:
        widths = Counter(len(row) for row in islice(rows(data, sep), SAMPLE) if len(row) > 1)
        return max(((n, width) for width, n in widths.items()), default=(0, 0))

    top = list(islice(filter(None, map(str.strip, lines(data))), SAMPLE))
    words = " ".join(top).split()
    common = [sep for sep in SEPARATORS if 2 * sum(sep in line for line in top) >= len(top)]
    if all(marks(word) for word in words if "," in word) and not marks(top[0]):
        common = [sep for sep in common if sep != ","]  # every comma is a decimal one
    (spaced, width), tabbed = regularity(" "), regularity("\t")
    mixed = common == ["\t"] and spaced > tabbed[0] and (width > tabbed[1] or "  " in top[0])
    names = width == 2 and len(set(words)) == len(words) and not any(map(marks, words))
    if mixed or (not common and 2 * spaced >= len(top) and " " in top[0] and not names):
        return " "
    common = common or [sep for sep in SEPARATORS if sep in top[0]]
    return max(common, key=lambda sep: regularity(sep)[0], default=";" if b"," in data else ",")


def header_line(sample: list[list[str]], sep: str) -> int:
    """The line that names the columns, below any title and empty rows."""
    filled = [sum(map(bool, row)) for row in sample]
    usual = max(Counter(filter(None, filled)).items(), key=lambda n: n[::-1], default=(0, 0))[0]
    for i, row in compress(enumerate(sample), filled):
        alone = filled[i] == 1 and usual > (1 if row[0] else 2)
        apart = filled[i + 1 : i + 2] == [0] or row[0].startswith("#")
        unlike = filled[i] != usual if sep == " " else filled[i] < usual
        if not (alone or (apart and row[0] and unlike)):
            _refuse_doubtful(i + 1, row, list(filter(any, sample[i + 1 :])), sep)
            return i + 1
    raise refusal(N_("No line names the columns. Pass header= with its number, or header=None."))


def _refuse_doubtful(line: int, names: list[str], below: list[list[str]], sep: str) -> None:
    ways = {tr("there is no header"): None, tr("these are the names"): line}
    choices: dict = {meaning: {"header": header} for meaning, header in ways.items()}
    places = {(c, j) for row in below if not any(map(marks, row)) for j, c in enumerate(row) if c}
    if len({c for c, j in places if c in names and names.index(c) != j}) * 2 >= len(names) > 1:
        raise Doubt(tr("Line {line} looks like a basket: use read_baskets.", line=line), choices)
    measured = below and marks(below[0][0]) and below[0][0] not in ("0", "1")
    names = with_row_names(names, below) if sep in " \t" and not measured else names
    columns = [(n, cells) for n, *cells in zip_longest(names, *below, fillvalue="") if any(cells)]
    long = [row for row in below if any(row[len(names) :])]
    if any(not name for name, _ in columns[1:]) and (len(long) * 2 > len(below) or not long):
        lower = {tr("the names are on the next line"): {"header": line + 1}}
        if with_row_names(names, below) != names:
            choices, lower = lower, {tr("each line starts with its own name"): {"header": line}}
        raise Doubt(tr("Line {line} does not name every column.", line=line), lower | choices)
    numeric = [n for n, cells in columns if all(marks(c) or c.lower() in GAPS for c in cells[:20])]
    repeated = sum(name in cells for name, cells in columns if name)
    if (any(numeric) and all(marks(n) or n == "?" for n in numeric)) or repeated * 2 > len(names):
        raise Doubt(tr("Line {line} looks like a record, not like names.", line=line), choices)


def with_row_names(header: list[str], records: list[list[str]]) -> list[str]:
    """The header, moved one place if every record starts with a name of its own, as R writes it."""
    starts = {row[0] for row in records if len(row) == len(header) + 1}
    moved = header and len(starts) == sum(map(any, records)) and any(r[-1] for r in records if r)
    return ["", *header] if moved else header


def names(header: list[str], width: int) -> list[str]:
    """A name for each column, all different."""
    found: dict[str, None] = {}
    for j, name in enumerate(header + [""] * (width - len(header)), 1):
        name = " ".join(name.split()) or f"column {j}"
        copies = chain([name], (f"{name} ({n})" for n in count(2)))
        found[next(copy for copy in copies if copy not in found)] = None
    return list(found)


def refuse_notes(cells: pd.DataFrame) -> None:
    """Refuse to count lines of units or types, totals or closing notes as records."""
    odd = [line for line in cells.index[:2].tolist() if _declares(cells, line)]
    for line in reversed(cells.index[1:][-5:].tolist()):
        first, *others = _filled(cells, line) or ["?"]
        apart = line - 1 not in cells.index or re.search(r"[:#`]", first)
        note = apart and not others and cells.shape[1] > 1 and not marks(first)
        numbers = others and all(marks(cell) or cell.lower() in GAPS for cell in others)
        last = set(cells.loc[line + 1 :].index) <= set(odd)  # "moyenne" may also be a size
        total = TOTAL.fullmatch(first) and ((numbers and last) or "total" in first.lower())
        if (note or total) and cells.isin([first]).sum(axis=None) == 1:
            odd.append(line)
    if odd := sorted(set(odd)):
        message = N_("Line {line}, which starts with {start!r}, does not look like a record.")
        choices = {tr("leave out such lines"): {"skip": odd}, tr("keep every line"): {"skip": []}}
        raise Doubt(tr(message, line=odd[0], start=_filled(cells, odd[0])[0][:40]), choices)


def _declares(cells: pd.DataFrame, line: int) -> bool:
    """Whether each cell of the line is a type, a role, a unit or a list of the values below it."""
    filled, below = set(_filled(cells, line)), cells.loc[line + 1 :].iloc[:20]
    values = {text for other in below.index for text in _filled(below, other)}
    if filled <= set("-%$€") or (len(filled) > 1 and all(map(marks, values))):  # units
        return bool(filled) and any(map(marks, values)) and not any(map(marks, filled))
    declared = (_TYPE.fullmatch(c) or len(values & set(c.split())) > 1 for c in filled - {"-"})
    return all(declared) and not any(cells[name].iloc[2:20].isin(filled).any() for name in cells)


def _filled(cells: pd.DataFrame, line: int) -> list[str]:
    return [text for cell in cells.loc[line].dropna() if (text := str(cell).strip())]
