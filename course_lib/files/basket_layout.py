"""Judging from its first rows how a file of baskets is laid out, and where its baskets start."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, dropwhile

from course_lib import inputs
from course_lib.files.source import SEPARATORS, Doubt, refusal
from course_lib.language import N_, tr

LAYOUTS = {
    "lines": N_("one basket a line"),
    "named": N_("a basket's name and then its items"),
    "pairs": N_("a (basket, item) pair a line"),
    "one-hot": N_("a column for each item"),
    "attributes": N_("a table to mine as attribute=value"),
}
YES = {"1", "1.0", "true", "vrai", "t", "yes", "y", "oui", "x"}
NO = {"0", "0.0", "false", "faux", "f", "no", "n", "non", "?", ""}
_WORDS = "basket|panier|transaction|ticket|invoice|facture|order|commande"
_BASKET = re.compile(rf"(?i)t?id|((id|n°|no|num)[\W_]*)?({_WORDS})[\W_]?(id|no|number)?")
_ITEM = re.compile(r"(item|product|produit|article)[\W_\ds]*(id|name|description)?", re.I)
_REMARK = re.compile(r"(remark|remarque|comment|commentaire|observation)s?", re.I)
CODE = re.compile(r"[^\W\d]*[-_]?\d+")  # such as 12 or T12
_DIGIT = re.compile(r"\d")


def unbracketed(data: bytes) -> bytes:
    """Sets as a textbook prints them, `T1: {a, b}` or `{a, b}, {a, c}`, as plain lines."""
    top, few = data[:5000], data[:5000].strip().count(b"\n") / 3
    name = rb"(?m)^ *([^\t\n:,;|{]{1,40}?(?= *: )|[A-Za-z]*\d+)"  # before a colon, or a code
    names = re.findall(name + rb"(?: *[:)=] | +(?=[{\[(]|[^\s,;][^,;|\n]*[,;]))", top)
    if len(set(names)) == len(names) > few and b'"' not in top:  # a tab will set them apart
        data = re.sub(name + rb"(?: *[:)=] *| +)", rb"\1\t", data)
    if len(re.findall(rb'(?m)(^|[\t,;:=|\d]) *"?[{\[(].*[}\])][^\w\n]*$', top)) > 2 * few:
        data = re.sub(rb"(?m)^[^{\n]*?\b(\w+)[^\w\n{]*{", rb"\1\t{", data)  # all before is a name
        data = re.sub(rb"[}\])][ ,;]*[{\[(]", b"\n", data)
        data = re.sub(rb"[{\[(]|[}\])]\.?|\B'|'\B|\"", b"", data)
    return data


def spelt_out(cells: list[str]) -> bool:
    """Whether each word is a basket of one-character items, in order, as in ABE and 135."""
    words = [cell for cell in cells if cell.isalnum() and list(cell) == sorted(set(cell))]
    letters = "".join(cells)
    return len(words) >= 0.7 * len(cells) and len(letters) > max(len(set(letters)), len(cells))


def separator(lines: Iterable[str]) -> str:
    """The separator found on the most lines; with none, a space."""
    unquoted = [re.sub(r'"[^"]*"', "_", line) for line in lines]
    found = {sep: sum(sep in line for line in unquoted) for sep in SEPARATORS}
    sep = max(found, key=found.__getitem__)
    spaced = sum(" " in line.strip() for line in unquoted)
    return sep if found[sep] * 10 > spaced else " "


def columns(names: list[str]) -> tuple[int, set[int]]:
    """The column of the basket's name, and those that hold no item, if the header shows them."""
    baskets = [j for j, name in enumerate(names) if _BASKET.fullmatch(name)]
    if len(baskets) != 1 or not any(map(_ITEM.fullmatch, names)):
        return 0, {0}
    return baskets[0], {j for j, name in enumerate(names) if name and not _ITEM.fullmatch(name)}


def refuse_other_than_lines(sample: list[list[str]]) -> None:
    """Refuse to read as one basket a line what seems to be laid out otherwise."""
    rows = list(dropwhile(_alone, filter(any, sample)))  # below any title
    if rows and (layout := _likely_layout(rows[0], rows[1:])) != "lines":
        message = N_("The lines from {start} on do not look like one basket each.")
        choices = {tr(LAYOUTS[name]): {"layout": name} for name in (layout, *LAYOUTS)}
        raise Doubt(tr(message, start=inputs.listing(rows[0], 4)), choices)
    last = max(map(len, rows), default=0) - 1  # a remark stands apart, after the padding
    places = {(cell, j) for row in rows for j, cell in enumerate(row) if cell}
    ends, others = ({c for c, j in places if (j == last) == end} for end in (True, False))
    apart = any(row[last - 1] == "" != row[last] for row in rows if len(row) > last)
    moving = len(places) > len(ends | others)
    if any(map(_REMARK.fullmatch, ends)) or (apart and moving and ends.isdisjoint(others)):
        raise refusal(N_("The last column looks like remarks. Delete it, or pass layout='lines'."))


def _alone(row: list[str]) -> bool:
    return sum(map(bool, row)) <= 1


def _numbered(top: list[str], below: list[list[str]]) -> bool:
    """Whether this is the header 0, 1, 2 that pandas writes above baskets of words, or padded."""
    numbers = top if top[0] else top[1:]
    counting = numbers == [str(n) for n in range(max(2, len(numbers)))]
    return counting and {*map(len, below)} == {len(top)} and not all(r[-1].isdigit() for r in below)


def _likely_layout(top: list[str], below: list[list[str]]) -> str:
    body, rows = [row for row in below if any(row[1:])], [top, *below]
    if _numbered(top, below):
        return "lines" if top[0] else "named"
    listed = {*map(len, rows)} == {2} and any(re.search(r"\D[,;]|[,;] ", r[1]) for r in rows)
    if listed and len({row[0] for row in rows}) == len(rows):  # all the items in one cell
        return "named"
    if len(body) < 2 or len(body) * 2 <= len(below):
        return "named" if all(re.fullmatch(r"[Tt]\d+", r[0]) for r in rows) else "lines"
    names, items = [row[0] for row in body], {cell for row in body for cell in row[1:]} - {""}
    even = len(set(map(len, body))) == 1
    headed = even and len(top) == len(body[0]) and all(top[1:]) and items.isdisjoint(top)
    flags = [row for row in body if all(cell.lower() in YES | NO for cell in row[1:])]
    if len(flags) * 2 > len(body) and (headed or len(items) == 1 or any("0" in r for r in flags)):
        return "one-hot"
    basket, unused = columns(top)
    if headed and len(unused) == len(top) - 1 and any(map(_ITEM.fullmatch, top)):
        return "named" if len({row[basket] for row in body}) == len(body) else "pairs"

    coded = all(map(_DIGIT.search, names)) or bool(_BASKET.fullmatch(top[0]))
    apart, many = items.isdisjoint(names), len(body) > 10  # apart: no name is also an item
    if len({top[0], *names}) > len(names):
        counting = any(names == [str(n + k) for n in range(len(names))] for k in (0, 1, 2))
        if (apart and (coded or many)) or (counting and len(body) > 3):
            return "named"
    elif len(set(names)) < len(names):
        if not any(any(row[2:]) for row in body) and apart + coded + many >= 2:
            return "pairs"
        # With further columns. A table that is coded as numbers starts with only a few values.
        varied = len(set(names)) > 2 or not all(map(_DIGIT.search, items))
        if even and coded and varied and {row[1] for row in body}.isdisjoint(names):
            return "pairs"
    slots = _ITEM.fullmatch(top[0]) or (top[0] == "V1" and not all(r[-1] for r in body))  # from R
    table = headed and top[0] not in names and not slots
    return "attributes" if table and len(body) * len(top) > 4 else "lines"


def header_line(sample: list[list[str]], layout: str) -> int:
    """The last line above the baskets, or 0. If that is in doubt, an error."""
    filled = [(line, row) for line, row in enumerate(sample, 1) if any(row)]
    header, sure = 0, True
    for k, (line, row) in enumerate(filled[:10]):
        below = [cells for _, cells in filled[k + 1 :]]
        known = row[0].startswith("sep=") or (k == 0 and _numbered(row, below))
        if not known and set(filter(None, row)) & set(chain.from_iterable(below)):
            break
        named = row[0] == "V1" or any(_BASKET.fullmatch(c) or _ITEM.fullmatch(c) for c in row)
        coded = below and all(_DIGIT.search(cells[0]) for cells in below)
        unlike = coded and not _DIGIT.search(row[0])
        if known or (layout != "lines" and (named or unlike)):
            header, sure = line, True
            if not _alone(row):
                break
        elif named or unlike or (below and _stands_out(row, below, layout)):
            header, sure = line, False
    if not sure:
        start = inputs.listing(filter(None, sample[header - 1]), 4)
        choices = {tr("start below it"): {"header": header}, tr("keep every line"): {"header": 0}}
        raise Doubt(tr("Line {n}, {start}, looks like a header.", n=header, start=start), choices)
    return header


def _stands_out(row: list[str], below: list[list[str]], layout: str) -> bool:
    """Whether a row that shares no item with those below it may be a title or a header."""
    if row[0].startswith(("#", "@")) or (layout != "lines" and _alone(row)):
        return not CODE.fullmatch(row[0])
    counts = Counter(chain.from_iterable(map(set, below)))
    isolated = sum(all(counts[cell] == 1 for cell in cells if cell) for cells in below)
    return not CODE.fullmatch(row[0]) and isolated <= len(below) * (0.5 if _alone(row) else 0.05)
