"""Reading an answer as people type it. What cannot be read with certainty is `Unreadable`."""

import ast
import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping

from course_lib.language import V_, spellings, tr
from course_lib.marking.formulas import FAILURES, FUNCTIONS, prepared, significant

MAX_LENGTH = 1000  # characters

# The words that can come with an answer. Each language lists its own, between bars.
_UNITS = V_("bit|bits|record|records|error|errors|leaf|leaves|rule|rules|basket|baskets|euros")
_OVER = V_("out of|over")
_NOTHING = V_("none|nothing|empty|empty set")
_AND = V_("and")
_NEGATIONS = V_("not|no|never|don|dont|doesn|isn|nor|or|neither")
_SYNONYMS = V_("yes|true"), V_("no|false")

_SIGNS = str.maketrans("−–×·⋅÷⁄,[]", "--***//.()") | {ord("^"): "**", ord("π"): "pi"}
_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
_ARROW = r"\s*(?:-+>|=+>|→|⇒|⟶|⟹)\s*"
_FIRST_CODE = 0xF0000  # while a set is read, each known item stands as one private character
_CODE = f"[{chr(_FIRST_CODE)}-{chr(0xFFFFD)}]"


class Unreadable(ValueError):
    """The answer cannot be understood. The message says how to write it."""


def is_empty(typed: str) -> bool:
    return typed.strip() in ("", "...", "…")


def tidy(typed: str) -> str:
    """Text without capitals, accents, quotes or extra spaces."""
    letters = unicodedata.normalize("NFKD", typed.casefold().replace("’", "'"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(bare.split()).strip("\"'«»“” ")


def _words(entry: str) -> list[str]:
    """An entry of the vocabulary in every language, the longest words first."""
    words = {tidy(word) for spelling in spellings(entry) for word in spelling.split("|")}
    return sorted(words, key=lambda word: (-len(word), word))


def _any_of(words: Iterable[str]) -> str:
    return rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, words))})(?!\w)"


def number(typed: str) -> tuple[float, int | None]:
    """A number, a fraction, a percentage or a calculation; and, if it is a plain decimal, how
    many significant figures it has.

    >>> number("0,75"), number("12,5 %"), number("1 - ½²"), number("gain = 3/8 = 0.38 bits")
    ((0.75, 2), (0.125, 3), (0.75, None), (0.375, None))
    """
    source = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^(\g<0>)", typed)
    source = tidy(re.sub("[¼-¾⅐-⅞]", r"_(\g<0>)", source).replace("≈", "=").replace("≃", "="))
    source = re.sub(r"(?<!\d)_\(", "(", source)  # 1½ stays unreadable
    source = re.sub(_any_of(_words(_UNITS)) + "|[€$]", "", source).rstrip(". ")
    *before, last = re.split("[=~]", re.sub(_any_of(_words(_OVER)), "/", source))
    value = _calculated(last)
    if value is None:
        advice = tr("I could not read {typed} as a number. Write it like 2/7, 0.286 or 0,286.")
        raise Unreadable(advice.format(typed=typed.strip()[:40]))
    plain = re.fullmatch(rf"\s*-?({_DECIMAL})\s*%?\s*", last.translate(_SIGNS))
    figures = len(plain[1].replace(".", "").lstrip("0")) if plain else None
    exact = _calculated(before[-1]) if before and figures else None
    if figures and exact is not None and significant(exact, figures) == float(f"{value:.12g}"):
        return exact, None
    return value, figures


def _calculated(typed: str) -> float | None:
    source = typed.strip().translate(_SIGNS)
    for pattern, python in (
        (r"(?<=\d) (?=\d{3}(?!\d))", ""),
        (r"(?<![\d.])0+(?=\d)", ""),
        (r"(?<=[\d)])\s*x\s*(?=[\d(.l])", "*"),
        ("log_2", "log2"),
        ("√", " sqrt "),
        (rf"(log2|ln|sqrt|log)\s+({_DECIMAL})(?![\d.]|\s*/\s*\d)", r"\1(\2)"),
        (rf"({_DECIMAL})\s*%", r"(\1/100)"),
        (r"(?<=[\d)])(?<!log2)(?<!log10)\s*(?=\(|log|ln|sqrt|exp|pi)", "*"),
    ):
        source = re.sub(pattern, python, source)
    if not re.fullmatch(r"(?=.*\d)(?:[-+*/(). \d]|log|ln|sqrt|exp|pi|e)+", source):
        return None
    try:
        tree = ast.parse(source.strip(), mode="eval").body
        # "log" can have any base, so it is read only where the base makes no difference.
        bases = (FUNCTIONS | {"log": FUNCTIONS[name]} for name in ("ln", "log2"))
        one, other = (prepared(tree, known)({}, ()) for known in bases)
        return one if math.isfinite(one) and math.isclose(one, other) else None
    except (*FAILURES, MemoryError):
        return None


def option(typed: str, options: Mapping[str, Collection[str]]) -> str | None:
    """The one option that is meant, given the ways in which each can be written.

    >>> option("Overfitting!", {"underfits": ["underfits"], "overfits": ["overfits"]})
    'overfits'
    """
    if typed in options:
        return typed
    known = {key: {_phrase(text) for text in texts} for key, texts in options.items()}
    for synonyms in map(set, map(_words, _SYNONYMS)):
        if len(meant := [key for key in known if known[key] & synonyms]) == 1:
            known[meant[0]] |= synonyms
    phrase = _phrase(typed)
    found = [key for key in known if phrase in known[key]]
    words = re.findall(r"\w+", phrase)
    if not found and 0 < len(words) <= 5 and not set(words) & set(_words(_NEGATIONS)):
        found = [key for key in known if any(_mentions(words, name) for name in known[key])]
    return found[0] if len(found) == 1 else None


def _phrase(text: str) -> str:
    return tidy(text).replace("_", " ").strip("().! ")


def _mentions(words: list[str], name: str) -> bool:
    """Whether a few words hold a name, or another form of it."""
    if len(name) < 4:
        return len(words) == 2 and words[-1] == name
    stem = min(len(name), max(5, len(name) - 2))
    inflected = name.isalpha() and any(word.startswith(name[:stem]) for word in words)
    return inflected or f" {name} " in f" {' '.join(words)} "


def items(typed: str, known: Mapping[str, Collection[str]]) -> frozenset[str]:
    """A set of known items, in any order, spacing or case. One-letter items may be run together.

    >>> sorted(items("ca", {"A": "A", "B": "B", "C": "C"}))
    ['A', 'C']
    """
    coded = _coded(typed, known)
    if re.search(rf"{_CODE}\s*(?:[-–]|\.\.+)\s*{_CODE}", coded):
        raise Unreadable(tr("List each one, with commas between them."))
    return _decoded(coded, known)


def itemsets(
    typed: str, known: Mapping[str, Collection[str]], size: int | None = None
) -> frozenset[frozenset[str]]:
    """Several itemsets: each in brackets, or separated by semicolons, else commas, else spaces.

    Of a rule, the left side is read. Where all have the same `size`, single items make one itemset.

    >>> letters = {"A": "A", "B": "B", "C": "C"}
    >>> itemsets("{A, B} {a, c}", letters) == itemsets("CA -> B, AB -> C", letters)
    True
    """
    unclear = Unreadable(tr("I cannot tell where each itemset ends. Put each one in braces."))
    coded = re.sub(_ARROW, ">", _coded(typed.replace("\n", ";"), known))
    brackets = len(re.findall(r"[{(\[]", coded))
    coded = re.sub(r"[{(\[]([^{}()\[\]]*)[})\]]", _closed_up, coded)
    coded = re.sub(r" *> *", ">", re.sub(r"[{}()\[\]]", " ", coded))
    separator = next((sign for sign in ";," if sign in coded), " ")
    if brackets and not (separator == ";" and ">" in coded):
        separator = "[;, ]"
    groups = [coded] if coded.count(">") == 1 else re.split(separator, coded)
    groups = [group for group in groups if re.search(_CODE, group)]
    if ">" in coded and any(group.count(">") != 1 for group in groups):
        raise unclear
    runs = [run for group in groups for run in _runs(group.partition(">")[0])]
    family = frozenset(_decoded(run, known) for run in runs) - {frozenset()}
    singles = brackets < 2 and len(family) > 1 and all(len(one) == 1 for one in family)
    if size and size > 1 and singles:
        if len(runs) != size or len(family) != size:
            raise unclear
        return frozenset([frozenset().union(*family)])
    return family


def _closed_up(group: re.Match[str]) -> str:
    return f" {' '.join(''.join(re.findall(f'{_CODE}|>', run)) for run in _runs(group[1]))} "


def _runs(group: str) -> list[str]:
    """A group is one itemset, unless it holds several that are run together, as in AB AC."""
    if ">" in group or len(re.findall(f"{_CODE}{{2,}}", group)) > 1:
        return re.split("[;, ]+", group)
    return [group]


def _coded(typed: str, known: Mapping[str, Collection[str]]) -> str:
    """The text with one character for each item, and no other word."""
    codes = {
        tidy(name): chr(_FIRST_CODE + i) for i, names in enumerate(known.values()) for name in names
    }
    fillers = [word for word in (*_words(_NOTHING), *_words(_AND)) if word not in codes]
    names = "|".join(map(re.escape, sorted(filter(None, codes), key=len, reverse=True)))
    letters = all(len(key) == 1 for key in known)
    pattern = f"(?:{names})" if letters else rf"(?<!\w)(?:{names})(?!\w)"
    text = re.sub(_CODE, "?", tidy(typed))
    coded = re.sub(
        f"{_any_of(fillers)}|({pattern})", lambda word: codes[word[1]] if word[1] else " ", text
    )
    if re.search(r"[\w?]", coded.replace("ø", "")):
        message = tr("I could not read {typed}. Use only these: {items}.")
        shown = ", ".join(next(iter(names)) for names in known.values())
        raise Unreadable(message.format(typed=typed.strip()[:40], items=shown))
    if not re.search(rf"{_CODE}|[∅ø]|[{{(\[] *[\])}}]|^-$", coded) and coded == text:
        raise Unreadable(tr("List each one, with commas between them."))
    return coded


def _decoded(coded: str, known: Mapping[str, Collection[str]]) -> frozenset[str]:
    keys = list(known)
    return frozenset(keys[ord(code) - _FIRST_CODE] for code in re.findall(_CODE, coded))
