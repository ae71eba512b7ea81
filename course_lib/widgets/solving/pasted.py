"""Text as it comes from a PDF or a page: giving it back its columns, and telling what it holds."""

import csv
import re
import unicodedata
from collections import Counter

from course_lib.widgets.solving import figures, scores

_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")
_CODE = re.compile(r"[^\W\d]{0,3}\d+:?")
_CAPTION = re.compile(r"(?im)^ *(table|tableau|figure|exerci[cs]e) \d.*$|^ *[FLC]_?\d *[=:] *")
_PART = re.compile(r"(?im)^ *(training|validation|test|apprentissage)( set| data)? ?: *$")
_CLASS = re.compile(r"(?i)\bclasse?\b")
_ITEMS = re.compile(r"(?i)\b(items?|itemsets?|articles|produits|achats|paniers?|baskets?)(\b|_)")
_TILL = re.compile(r"(?i)\W*(transactions?|tickets?|paniers?|baskets?)\b")
_BOUND = re.compile(r"(?i)(?<!\S)([<>≤≥]=?|très|assez|peu|pas|very|not|true(?= class)) (?=\w)")


def mended(text: str) -> str:
    """The text with a line for each row, and with tabs where spaces alone would not do."""
    text = unicodedata.normalize("NFC", "\n".join(text.splitlines()))
    text = re.sub("[ﬀ-ﬆ\xa0\u202f]", lambda c: unicodedata.normalize("NFKC", c[0]), text)
    if "\n" not in text.strip():
        text = text.replace("`", "").strip().replace(" / ", "\n")
    text = _CAPTION.sub("", re.sub(r"(?<=\w) ?(?:\. ?\. ?\.|…) ?(?=\d)", "...", text)).strip("\n")
    text = _one_table(text)
    lines = [line for line in text.split("\n") if line.strip()]
    if len(lines) == 1 and re.fullmatch(r"[0-9A-Z]{2,}([ ,;]+[0-9A-Z]{2,}){2,}", text.strip()):
        return re.sub(r"[ ,;]+", "\n", text.strip()) + "\n"  # itemsets in a row: 123 124 125
    spaced = len(lines) > 1 and not re.search(r'[\t;|"{]|,\D|\D,', "\n".join(lines[1:]))
    rows = (_words(lines) or _column(lines)) if spaced else []
    rows = _turned(rows or _cells(lines)) or rows
    return "\n".join(map("\t".join, rows)) + "\n" if rows else text + "\n"


def _one_table(text: str) -> str:
    """Training records and then others, each below a title and the same header, as one table."""
    first, *below = _PART.sub("", text).strip("\n").split("\n")
    header = first.split() if _PART.search(text) or _CLASS.search(first) else None
    return "\n".join([first, *(line for line in below if line.split() != header)])


def _words(lines: list[str]) -> list[list[str]]:
    """The cells of a table in which some hold spaces, if there is one way to count them."""
    if _even([line.split() for line in lines]) or figures.read("\n".join(lines)):
        return []
    aligned = [re.split(r" {2,}", line.strip()) for line in lines]
    if _even(aligned):
        return aligned
    head, *body = ([w.replace("\0", " ") for w in _BOUND.sub("\\1\0", n).split()] for n in lines)
    if not _even(body) or len(head) < len(body[0]):
        return []
    capitals = re.split(r" (?=[A-ZÀ-Ý])", " ".join(head))  # Home owner, Annual income
    pairs = [" ".join(head[j : j + 2]) for j in range(len(head) % 2, len(head), 2)]
    ways = head, aligned[0], capitals, head[: len(head) % 2] + pairs
    return next(([names, *body] for names in ways if len(names) == len(body[0])), [])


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
        if (scored or few[0]) and any(few) and all(a or b for a, b in zip(coded, few, strict=True)):
            return [list(record) for record in zip(*rows, strict=True)]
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
    decimals = any(re.search(r"(?<![\w,])0,\d", line) for line in lines)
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
    ticks = {cell for row in rows[1:] for cell in row[1:]} <= {"0", "1"}
    if rows[0][0].upper() == "TID" and ticks and "class" not in rows[0][-1].lower():
        return True
    if all(len(row) == 2 and re.fullmatch(r"[Tt]\d+:?", row[0]) for row in rows):
        return True
    if any(len(set(row)) < len(row) for row in rows):
        return False
    places = {(cell, j) for row in rows for j, cell in enumerate(row)}
    moving = len(places) > len({cell for cell, _ in places})
    uneven = 1 - max(Counter(map(len, rows)).values()) / len(rows)
    if set(rows[0]).isdisjoint(cell for row in rows[1:] for cell in row):  # a header
        return moving and uneven > 0.4
    return moving or uneven > 0
