"""When two values are the same one stored differently, and when one is a slip for the other."""

import re
import unicodedata
from collections.abc import Hashable, Iterable
from contextlib import suppress
from decimal import Decimal, InvalidOperation

GAPS = ("?", "")  # texts that stand for a missing value
_TRUTHS = {"true": "1", "false": "0"}
_DECIMAL_COMMA = re.compile(r",(?!\d{3}$)")  # 1,000 may be a thousand


def meaning(value: Hashable) -> Decimal | str:
    """What a value says, whatever its storage type, its capitals and the spaces around it.

    >>> meaning("2") == meaning(2.0), meaning("TRUE") == meaning(True), meaning(" Sunny")
    (True, True, 'sunny')
    """
    text = str(value).strip().casefold()
    with suppress(InvalidOperation):
        if (number := Decimal(_TRUTHS.get(text) or _DECIMAL_COMMA.sub(".", text))).is_finite():
            return number
    return text


def intended(value: Hashable, known: Iterable[Hashable]) -> Hashable | None:
    """The known word that a word is a slip for: other accents, a letter off, or its end left out.

    >>> [intended(typed, ["sunny", "rainy"]) for typed in ["Sunny", "snuny", "rain", "foggy"]]
    ['sunny', 'sunny', 'rainy', None]
    """
    if not isinstance(value, str):
        return None
    typed = _words(value)
    others = {option: _words(option) for option in known if isinstance(option, str)}
    same = [option for option, words in others.items() if "".join(words) == "".join(typed)]
    near = (option for option, words in others.items() if _one_slip(typed, words))
    return same[0] if same else next(near, None)


def intended_label(label: Hashable, classes: Iterable[Hashable]) -> Hashable | None:
    """The class that a label is a slip for, or the initial of.

    Real classes often differ at the start ("good", "vgood") or by a repeat ("AA", "AAA").

    >>> [intended_label(label, ["yes", "good"]) for label in ["yse", "Y", "vgood"]]
    ['yes', 'yes', None]
    """
    if not isinstance(label, str) or is_graded(label):
        return None
    typed = unicodedata.normalize("NFKD", label.strip())
    known = {c: unicodedata.normalize("NFKD", c.strip()) for c in classes if isinstance(c, str)}
    alike = [c for c, text in known.items() if text[:1].lower() == typed[:1].lower()]
    if len(typed) == 1 and typed.isalpha():
        return next((c for c in alike if known[c][1:].islower()), None)
    return intended(label, alike + [c for c in known if sorted(known[c]) == sorted(typed)])


def is_graded(label: Hashable) -> bool:
    """Whether a label repeats one letter, as ratings and genotypes do: "AAA", "Aa"."""
    return bool(re.search(r"(?i)\b([a-z])\1+\b", str(label)))


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.split(r"(?<=[^\W\d])[\s_-]+(?=\w)", bare.strip().removesuffix("."))


def _one_slip(typed: list[str], known: list[str]) -> bool:
    """Codes such as "type B", "A+" and "v12" differ by one sign on purpose, so only words count."""
    differing = [pair for pair in zip(typed, known, strict=False) if pair[0] != pair[1]]
    if len(typed) != len(known) or len(differing) != 1:
        return False
    a, b = differing[0]
    if not (a + b).isalpha() or min(len(a), len(b)) < 2 or max(len(a), len(b)) < 3:
        return False
    start = next(i for i in range(len(a) + 1) if a[i : i + 1] != b[i : i + 1])
    x, y = a[start:], b[start:]
    added_or_dropped = x[1:] == y or x == y[1:]
    swapped = x[:2] == y[:2][::-1] and x[2:] == y[2:]
    replaced = x[1:] == y[1:] and len(a) > 3
    shortened = not x and len(a) > 2
    return added_or_dropped or swapped or replaced or shortened
