"""Text as it comes from a PDF or a page: giving it back its columns, and telling what it holds."""

import csv
import re
import unicodedata
from collections import Counter

from course_lib.widgets.solving import figures, scores, spacing

_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_CODE = re.compile(r"[^\W\d]{0,3}\d+:?")
_CAPTION = re.compile(r"(?im)^ *(table|tableau|figure|exerci[cs]e) \d.*$|^ *[FLC]_?\d *[=:] *")
_PART = re.compile(r"(?im)^ *(training|validation|test|apprentissage)( set| data)? ?: *$")
_CLASS = re.compile(r"(?i)\bclasse?\b")
_ITEMS = re.compile(r"(?i)\b(items?|itemsets?|articles|produits|achats|paniers?|baskets?)(\b|_)")
_TILL = re.compile(r"(?i)\W*(transactions?|tickets?|paniers?|baskets?)\b")


def mended(text: str) -> tuple[str, bool]:
    """The text with a line for each row and tabs where due, and whether its cells were guessed."""
    text = unicodedata.normalize("NFC", "\n".join(text.splitlines()))
    text = re.sub("[ﬀ-ﬆ\xa0\u202f]", lambda c: unicodedata.normalize("NFKC", c[0]), text)
    if "\n" not in text.strip():
        text = text.replace("`", "").strip().replace(" / ", "\n")
    if "\\\\" in text and " & " in text:  # LaTeX
        text = re.sub(r"\\\\|\\hline|\\(begin|end).*|\$", "", text).replace(" & ", "\t")
    text = re.sub(r"(?<=\w) ?(?:\. ?\. ?\.|…) ?(?=\d)", "...", text)
    text = _one_table(_CAPTION.sub("", text))
    lines = [line for line in text.split("\n") if line.strip()]
    words = re.split(r"[ ,;]+", text.strip("{}. "))
    if len(words) > 2 and all(w[1:] and w.isalnum() and [*w] == sorted({*w}) for w in words):
        return "\n".join(words) + "\n", False  # itemsets in a row: 123 124 125
    spaced = len(lines) > 1 and not re.search(r'[\t;|"{]|,\D|\D,', "\n".join(lines[1:]))
    uneven = spaced and not _even([line.split() for line in lines])
    guessed = spacing.rows(lines) if uneven and kind(text + "\n") in ("records", "points") else []
    rows = guessed or (_column(lines) if spaced else [])
    rows = _stacked(rows or _cells(lines)) or _turned(rows or _cells(lines)) or rows
    return ("\n".join(map("\t".join, rows)) if rows else text) + "\n", bool(guessed)


def _one_table(text: str) -> str:
    """Training records and then others, each below a title and the same header, as one table."""
    first, *below = _PART.sub("", text).strip("\n").split("\n")
    header = first.split() if _PART.search(text) or _CLASS.search(first) else None
    return "\n".join([first, *(line for line in below if line.split() != header)])


def _stacked(rows: list[list[str]]) -> list[list[str]]:
    """The records of a table that is printed in two halves, side by side."""
    half = len(rows[0]) // 2 if _even(rows) else 0
    if half < 2 or rows[0][:half] != rows[0][half:] or len(set(rows[0])) < half:
        return []
    if set(rows[0]) & {cell for row in rows[1:] for cell in row} or len(rows) < 4:
        return []
    return [row[:half] for row in rows] + [row[half:] for row in rows[1:]]


def _column(lines: list[str]) -> list[list[str]]:
    """The rows of a table that came with one cell a line, as some PDF readers copy it."""
    cells = [line.strip() for line in lines]
    named = [n for n in range(2, 13) if set(cells[:n]).isdisjoint(cells[n:]) and not len(cells) % n]
    if any(len(cell.split()) > 2 for cell in cells) or all(map(str.isupper, cells)):
        return []
    for n in named:
        rows = [cells[i : i + n] for i in range(0, len(cells), n)]
        if len(rows) > 4 and len({row[-1] for row in rows[1:]}) <= 3 and " " not in rows[1][-1]:
            return rows
    return []


def _turned(rows: list[list[str]]) -> list[list[str]]:
    """The records of a table that is printed on its side, as scores and their labels often are."""
    wide = _even(rows) and len(rows) > 1 and len(rows[0]) > len(rows) + 3
    if wide and not any(_NUMBER.fullmatch(row[0]) for row in rows):
        coded = [all(_NUMBER.fullmatch(c) or _CODE.fullmatch(c) for c in row[1:]) for row in rows]
        few = [len(set(row[1:])) <= 3 for row in rows]
        scored = any(re.fullmatch(r"\d*[.,]\d+", cell) for row in rows for cell in row)
        measured = all(map(_NUMBER.fullmatch, rows[0][1:])) and not all(coded)  # above classes
        plain = all(a or b for a, b in zip(coded, few, strict=True))
        if (scored or measured or few[0]) and any(few) and plain:
            return [[cell.rstrip(" :") for cell in record] for record in zip(*rows, strict=True)]
    return []


def _even(rows: list[list[str]]) -> bool:
    return len(set(map(len, rows))) == 1 and len(rows[0]) > 1


def _cells(lines: list[str]) -> list[list[str]]:
    """Each line's cells, if a separator gives them all as many; otherwise its words."""
    lines = [line for line in lines if not re.fullmatch(r"[-=|:+ ]{3,}|```\w*", line)]
    for sep in "\t;|,":
        cut = (next(csv.reader([line.strip("| ")[:100_000]], delimiter=sep), []) for line in lines)
        rows = [[cell.strip() for cell in row] for row in cut]
        if _even(rows) and not any(re.search(r"\D,|,\D", row[-1]) for row in rows):
            return rows
    words = [word for line in lines for word in line.split()]
    decimals = len(words) > len(lines) and all(_NUMBER.fullmatch(w) for w in words if "," in w)
    return [re.findall(r"[^\s;|]+" if decimals else r"[^\s,;|]+", line) for line in lines]


def kind(text: str) -> str:
    """What mended text most likely holds: "records", "baskets", "counts", "points" or "items"."""
    lines = [line for line in text.split("\n") if line.strip()]
    if re.fullmatch(r"(?i)\D*\b\d+ (items?|articles?|produits?)\b\D*|\s*\d+\s*", text):
        return "items"
    if "@data" in text.lower():
        return "records"
    if (counts := figures.read(text)) and counts.likely:
        return "counts"
    if scores.names_rates("".join(lines[:1])):
        return "points"
    return "baskets" if _are_baskets(lines) else "records"


def _are_baskets(lines: list[str]) -> bool:
    """A value keeps to its column. An item comes at any place, once a line, in uneven lines."""
    rows = [[cell for cell in row if cell] for row in _cells(lines)]
    rows = [row for row in rows if row] or [[""]]
    headed = _ITEMS.search(" ".join(rows[0][1:])) and len(rows[0]) < 7
    if headed or _TILL.match(" ".join(rows[0])) or "{" in "".join(lines) or max(map(len, rows)) < 2:
        return True
    ticks = {cell.lower() for row in rows[1:] for cell in row[1:]}
    numbered = rows[0][0].upper() == "TID" and not _CLASS.search(rows[0][-1])
    if ticks == {"x"} or (numbered and ticks <= {"0", "1"}):
        return True
    if all(len(row) == 2 and re.fullmatch(r"[Tt]\d+:?", row[0]) for row in rows):
        return True
    if any(len(set(row)) < len(row) for row in rows):
        return False
    places = {(cell, j) for row in rows for j, cell in enumerate(row)}
    moving = len(places) > len({cell for cell, _ in places})
    uneven = 1 - max(Counter(map(len, rows)).values()) / len(rows)
    if set(rows[0]).isdisjoint(cell for row in rows[1:] for cell in row):  # a header
        return moving and uneven > 0.4 and len(rows[0]) < max(map(len, rows))
    return moving or uneven > 0
