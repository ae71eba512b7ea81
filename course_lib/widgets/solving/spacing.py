"""The cells of a table that was copied with only spaces, when some cells hold spaces too."""

import re
from collections import Counter

_PREFIX = re.compile(r"(?i)[<>≤≥]=?|très|assez|peu|pas|very|not|extra")
_OPENS = re.compile(r"(?i).*[:,]|of|de|du|la|no\.|number|nombre|true|target|actual|predicted")
_CLOSES = re.compile(r"(?i)id|#|of|de|du|d['’].*|type|size|status|rating|examples|\(.*")


def rows(lines: list[str]) -> list[list[str]]:
    """A header and records of one width; or nothing, if the words cannot be shared out."""
    aligned = [re.split(r" {2,}|\t|;", line.strip()) for line in lines]
    if len(set(map(len, aligned))) == 1 and len(aligned[0]) > 1:
        return aligned
    head = re.findall(r'"[^"]*"|(?:[^\s(]|\([^)]*\)|\()+', lines[0])
    body = [_bound(line.split()) for line in lines[1:]]
    if min(map(len, body)) > len(head):  # 30 000
        body = [re.sub(r"(?<=\d) (?=\d{3}\b)", "", line).split() for line in lines[1:]]
    width = Counter(map(len, body)).most_common(1)[0][0]
    if not 1 < width <= min(len(head), *map(len, body)) or len(head) > 100:
        return []
    columns = [
        set(map(_shape, cells)) for cells in zip(*(r for r in body if len(r) == width), strict=True)
    ]
    records = [row if len(row) == width else _fitted(row, columns) for row in body]
    names = aligned[0] if len(aligned[0]) == width else _names(head, width)
    return [names, *records] if all(records) else []


def _joined(words: list[str], start: int, n: int = 2) -> list[str]:
    return [*words[:start], " ".join(words[start : start + n]), *words[start + n :]]


def _bound(words: list[str]) -> list[str]:
    """Each word such as "very" or "<=", with the next."""
    for j in reversed(range(len(words) - 1)):
        words = _joined(words, j) if _PREFIX.fullmatch(words[j]) else words
    return words


def _shape(cell: str) -> str:
    return re.sub(r"[\d.,]+", "0", cell)


def _fitted(words: list[str], columns: list[set[str]]) -> list[str]:
    """A record with one cell of several words, if one way fits the other records best."""
    ways = [_joined(words, j, len(words) - len(columns) + 1) for j in range(len(columns))]
    fits = [sum(_shape(c) in known for c, known in zip(way, columns, strict=True)) for way in ways]
    best = ways[fits.index(max(fits))]
    numbers = any(re.fullmatch(r"0( 0)+", _shape(cell)) for cell in best)
    return best if fits.count(max(fits)) == 1 and not numbers else []


def _names(words: list[str], width: int) -> list[str]:
    """Join the two words that hold together most, until there is a name for each column."""

    def bond(j: int) -> tuple[float, ...]:
        left, right = words[j], words[j + 1]
        linked = bool(_OPENS.fullmatch(left.split()[-1]) or _CLOSES.fullmatch(right.split()[0]))
        phrase = left[0].isupper() and right[0].islower() and not re.search(r"\d", right)
        short = min(len(left), len(right)) < 2 or (j == 0 and len(left) < 4)  # X, or Tid
        new = right.lower().startswith(("no.", "number", "nombre", "class"))
        whole = short or "-" in left + right  # Four-legged
        return linked, phrase, not whole, not new, -f"{left} {right}".count(" "), j

    while len(words) > width:
        words = _joined(words, max(range(len(words) - 1), key=bond))
    return words
