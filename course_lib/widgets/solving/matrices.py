"""A matrix of counts as an exercise prints it: with titles, headings and totals around it."""

import re
from typing import NamedTuple

from course_lib.language import tr

COUNT = r"\d{1,3}(?:[, ]\d{3})+\b|\d+"
_AXIS = re.compile(r"(?i)\b(actual|true class|r[ée]el(le)?s?|pr[ée]di\w+|classe?)\b *[=:]?")
_PREDICTED = re.compile(r"(?i)pr[ée]di|classified")
_TOTAL = re.compile(r"(?i)total|somme|\bsum\b|[Σ∑]")
_NOT = re.compile(r"(?i)(not|non|no|pas|sans)[ _-]\w|[¬~!]|.*[\u0304\u0305]")
_NEXT_TITLE = re.compile(r"(?i) (?=pr[ée]di|(?:not|non|no|pas|sans|total)\b|[Σ∑¬])")


class Counts(NamedTuple):
    """Rows of counts, with their titles if they have any, and the task that these suggest."""

    rows: list[list[int]]
    row_titles: list[str]
    column_titles: list[str]
    task: str
    likely: bool = True  # or else the text is more likely to be records or baskets
    turned: bool = False  # whether the rows are the predicted classes


def sums(rows: list[list[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def ascending(rows: list[list[int]]) -> bool:
    """Whether each row could be a set of numbered items."""
    return all(row == sorted(set(row)) for row in rows)


def opposites(titles: list[str]) -> list[str]:
    """An item and its absence. A copied table loses the bar that tells them apart."""
    return [titles[0], tr("not {item}", item=titles[0])] if len(set(titles)) == 1 else titles


def read(text: str) -> Counts | None:
    """The lines that end in as many counts each, below any headings."""
    text = re.sub(r"(?m)^([\d ]+)\| *\w+ = (.*)$", r"\2 \1", text)  # as Weka prints it
    text = re.sub(r"(?m)^.*<-- classified as", "predicted", text)
    if re.search(r"(?m)%\)?\s*$", text.partition("\n")[0]):  # a last column of rates
        text = re.sub(r"(?m)[ \t]+(\w+ ?\(?%\)?|\d+[.,]\d+) *$", "", text)
    text = re.sub(r"\b[^\W\d]\w* = (?=[^\W\d])", "", text) if _TOTAL.search(text) else text
    lines = [_cells(line) for line in text.split("\n") if re.search(r"\w|\+\s", line)]
    headings = []
    while lines and not "".join(lines[0][-2:]).isdecimal():
        headings.append(lines.pop(0))
    numbered = len(lines) > 2 and lines[0][1 - len(lines) :] == [line[0] for line in lines[1:]]
    if numbered:  # the classes are numbers too
        headings.append(lines.pop(0))
    if lines[2:] and _TOTAL.match(lines[-1][0]) and len(lines[-1]) < len(lines[-2]):
        lines.pop()  # totals, with none in the corner
    widths = {_counts_at_end(line) - numbered for line in lines}
    if len(lines) < 2 or len(widths) != 1 or (width := widths.pop()) < 2:
        return None
    head, above = headings[-1] if headings else [], " ".join(map(" ".join, headings))
    titles = [" ".join(line[:-width]) for line in lines]
    rows = [list(map(int, line[-width:])) for line in lines]
    if len(head) == width - 1 > 1 and all(row[-1] == sum(row[:-1]) for row in rows):
        head = [*head, "Σ"]  # totals with no heading
    rows, titles, names = _without_totals(rows, titles, _column_titles(head, width), above)
    confusion = bool(_PREDICTED.search(" ".join([above, *titles])))
    opposed = len(titles) == 2 == len(rows[0]) and (_NOT.match(titles[1]) or titles[0] == titles[1])
    opposed = opposed and any(titles) and titles != names and not confusion
    titles, names = (titles, names) if opposed else (_bare(titles), _bare(names))
    square = len(rows) == len(rows[0])
    if square and titles and sorted(titles) == sorted(names):
        rows, names = [[row[names.index(title)] for title in titles] for row in rows], titles
    if opposed:
        return Counts(rows, opposites(titles), opposites(names), "rule")
    if square and (confusion or (titles and titles == names)):
        return Counts(
            rows, titles, names, "rates", turned=confusion > bool(_PREDICTED.search(above))
        )
    if titles and set("".join(titles)) == {"L", "R"}:  # the paths to a tree's leaves
        return Counts(rows, titles, names, "pruning" if titles != ["L", "R"] else "split")
    if not titles:
        return Counts(rows, [], names, "rates" if square else "split", _bare_matrix(rows, head))
    attributes = len(lines[0]) == len(head) > width + 1  # several, where one title is due
    return Counts(rows, titles, names, "split", not attributes and _branches(rows, titles, head))


def _cells(line: str) -> list[str]:
    """A line's cells, with no mark between thousands."""
    if re.search(r"[\t;|]", line):
        cells = re.split(r"[\t;|]", line)
    else:
        thousands = re.search(r"\d +\d", line)
        cells = line.split() if thousands or "," not in line else line.split(",")
    cells = [cell.strip(" *`") for cell in cells]
    return [re.sub(r"\D", "", c) if re.fullmatch(COUNT, c) else c for c in cells if c]


def _counts_at_end(line: list[str]) -> int:
    return next((n for n, cell in enumerate(reversed(line)) if not cell.isdecimal()), len(line))


def _column_titles(head: list[str], width: int) -> list[str]:
    """The last words of the heading, or its pieces that start like "not" and "predicted"."""
    if len(pieces := _NEXT_TITLE.split(" ".join(head))) == width < len(head):
        return pieces if len(head) > width + 1 or _NOT.match(pieces[1]) else head[-width:]
    return head[-width:] if len(head) in (width, width + 1) else []


def _without_totals(
    rows: list[list[int]], titles: list[str], names: list[str], heading: str
) -> tuple[list[list[int]], list[str], list[str]]:
    down = len(rows) > 2 and rows[-1] == sums(rows[:-1])
    across = len(rows[0]) > 2 and all(row[-1] == sum(row[:-1]) for row in rows)
    if across and (down or _TOTAL.search(heading)):
        rows, names = [row[:-1] for row in rows], names[:-1]
    if down and (across or _TOTAL.search(titles[-1])):
        rows, titles = rows[:-1], titles[:-1]
    return rows, titles, names


def _bare(titles: list[str]) -> list[str]:
    """Titles without words such as "actual"; or none, unless they all differ."""
    for way in [_AXIS.sub("", title).strip(" :()") for title in titles], titles:
        if all(way) and len(set(way)) == len(way):
            return way
    return []


def _bare_matrix(rows: list[list[int]], head: list[str]) -> bool:
    """Whether numbers with no titles are a confusion matrix, and not records or baskets."""
    square = len(rows) == len(rows[0]) and not head and max(map(max, rows)) > 1
    return square and (len(rows) == 2 or not ascending(rows))


def _branches(rows: list[list[int]], titles: list[str], head: list[str]) -> bool:
    """Whether titled rows are the branches of a split, and not named records or baskets."""
    labelled = len(rows) > 3 and {row[-1] for row in rows} <= {0, 1}
    baskets = not head and all(re.fullmatch(r"[A-Z]\d+:?", title) for title in titles)
    return len(rows) <= 12 and max(map(max, rows)) > 1 and not labelled and not baskets
