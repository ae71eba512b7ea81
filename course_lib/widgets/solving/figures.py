"""A few counts as an exercise words them: in a sentence, in brackets, or as a matrix."""

import re

from course_lib.widgets.solving import matrices
from course_lib.widgets.solving.matrices import COUNT, Counts

_LONGEST = 5000  # characters
_ALONE = re.compile(r"(?i)\b(alone|only|seul(e|s|es|ement)?|uniquement)\b")


def read(text: str) -> Counts | None:
    if len(text) > _LONGEST:
        return None
    return (
        _outcomes(text) or _overlap(text) or _bracketed(text) or _node(text) or matrices.read(text)
    )


def _whole(count: str) -> int:
    return int(re.sub(r"\D", "", count))


def _outcomes(text: str) -> Counts | None:
    """TP = 40, FN = 10, FP = 5, TN = 45; or those names on one line, above their counts."""
    names = [name.replace("V", "T") for name in re.findall(r"\b[TVF][PN]\b", text.upper())]
    counts = re.findall(COUNT if "=" in text or ":" in text else r"\d+", text)
    if sorted(names) != ["FN", "FP", "TN", "TP"] or len(counts) != 4:
        return None
    n = dict(zip(names, map(_whole, counts), strict=True))
    return Counts([[n["TP"], n["FN"]], [n["FP"], n["TN"]]], [], [], "rates")


def _overlap(text: str) -> Counts | None:
    """Both 20, tea alone 5, jam alone 10, neither 15. The item named last takes the rows."""
    parts = re.findall(rf"([^\W\d][^\d,;\n]*?)[\s:=]*({COUNT})", text)
    alone = [(_ALONE.sub("", w).strip(), _whole(n)) for w, n in parts if _ALONE.search(w)]
    both = [_whole(n) for w, n in parts if re.search(r"(?i)\b(both|les deux)\b", w)]
    neither = [_whole(n) for w, n in parts if re.search(r"(?i)\b(neither|none|aucun|ni)\b", w)]
    if (len(alone), len(both), len(neither)) != (2, 1, 1):
        return None
    titles = [matrices.opposites([name]) for name, _ in alone]
    return Counts([[both[0], alone[1][1]], [alone[0][1], neither[0]]], titles[1], titles[0], "rule")


def _node(text: str) -> Counts | None:
    """The class counts of one node: C1 2, C2 4."""
    if not re.fullmatch(r"(?:[^\W\d]+\s+)?(?:C\d[ \t:=]+\d+[\s,;]+){2,}", text):
        return None
    found = re.findall(r"(C\d)\D+(\d+)", text)
    return Counts([[int(n) for _, n in found]], [], [name for name, _ in found], "split")


def _bracketed(text: str) -> Counts | None:
    """(3, 3) split into (2, 1) and (1, 2), or [9+, 5-]. A parent that comes first is left out."""
    groups = re.findall(r"[(\[] *(\d+ ?[-+−]?(?:[,; ]+\d+ ?[-+−]?)+) *[)\]]", text)
    rows = [list(map(int, re.findall(r"\d+", group))) for group in groups]
    if len(set(map(len, rows))) != 1:
        return None
    parent = len(rows) > 2 and rows[0] == matrices.sums(rows[1:])
    itemsets = len(rows) > 3 and matrices.ascending(rows)
    titles = ["+", "-"] if "+" in groups[0] and len(rows[0]) == 2 else []
    task = "rates" if "[[" in text and len(rows) == len(rows[0]) else "split"
    return Counts(rows[1:] if parent else rows, [], titles, task, parent or not itemsets)
