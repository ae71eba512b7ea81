"""How numbers and itemsets are written, everywhere.

`rounded`, `literal`, `brief` and `term` write Python, for formulas. The rest write for the reader,
in the reader's language, and are never parsed again.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from course_lib.language import V_, spoken, tr, tr_in, word

_LARGEST_DENOMINATOR = 50_000  # a longer fraction helps nobody


def exact(x: float) -> Fraction | None:
    """The short fraction that a float stands for, if there is one."""
    if not math.isfinite(x):
        return None
    near = Fraction(float(x)).limit_denominator(max(1, int(_LARGEST_DENOMINATOR / (1 + abs(x)))))
    return near if abs(near - x) <= 4e-15 * max(1, abs(x)) and (near or not x) else None


def rounded(x: float, digits: int = 3) -> str:
    """Three decimals, or three significant figures below 0.1. Halves round up, as on paper.

    >>> rounded(5 / 16), rounded(1 / 189), rounded(33000.0), rounded(math.nan)
    ('0.313', '0.00529', '33000', 'undefined')
    """
    if not math.isfinite(x):
        return V_("undefined") if math.isnan(x) else "∞" if x > 0 else "-∞"
    value = Decimal(f"{float(x):.13g}")
    if abs(x) >= 1e12 or value == value.to_integral_value():
        return literal(round(float(x)) if abs(x) < 1e15 else x)
    if abs(x) < 0.1:
        value = Context(digits, ROUND_HALF_UP).plus(value)
        places = digits - 1 - value.adjusted()
        return f"{value:.{places}f}" if places < digits + 4 else f"{value:.{digits - 1}e}"
    return str(value.quantize(Decimal(10) ** -digits, ROUND_HALF_UP))


def literal(x: Any) -> str:
    """A value with nothing rounded away and no zeros added, for a formula or an id.

    >>> literal(97500.0), literal(20240103.5), literal(0.1 + 0.2), literal(None)
    ('97500', '20240103.5', '0.3', '?')
    """
    if x is None or str(x) in ("nan", "<NA>", "NaT"):
        return x if isinstance(x, str) else "?"
    return f"{x + 0.0:.15g}" if isinstance(x, float) else str(x)


def brief(x: float, digits: int = 4) -> str:
    """A decimal for a formula, without its final zeros if nothing is rounded away.

    >>> brief(0.5), brief(2 / 3)
    ('0.5', '0.6667')
    """
    text = rounded(x, digits)
    return literal(float(text)) if math.isclose(float(text), x, rel_tol=1e-11) else text


def term(x: float) -> str:
    """A computed number, to put in a later formula: exact if it can be, else one digit longer.

    >>> term(24 / 49), term(math.log2(3)), term(-0.5)
    ('(24/49)', '1.5850', '(-1/2)')
    """
    fraction = exact(x)
    text = rounded(x, 4) if fraction is None else str(fraction)
    return f"({text})" if "/" in text or x < 0 else text


def local(digits: str) -> str:
    """Digits with the reader's decimal sign."""
    return digits.replace(".", tr_in("decimal sign", "."))


def decimal(x: float, digits: int = 3) -> str:
    """A computed number for the reader, rounded."""
    return word("undefined") if math.isnan(x) else local(rounded(x, digits))


def plain(x: Any) -> str:
    """A value from the data, or a setting, for the reader. Nothing is rounded away."""
    return local(literal(x)) if isinstance(x, Real) else spoken(literal(x))


def percent(share: float, decimals: int = 0) -> str:
    """A share for the reader, as a percentage.

    >>> percent(0.632, 1)
    '63.2%'
    """
    return tr("{number}%", number=local(f"{100 * share:.{decimals}f}"))


def grouped(n: int) -> str:
    """A large count for the reader.

    >>> grouped(20000)
    '20,000'
    """
    return f"{n:,}".replace(",", tr_in("between thousands", ","))


def in_full(x: float) -> str:
    """A threshold with all its digits, so that the printed one sorts records as the real one.

    >>> in_full(97500.0), in_full(0.1 + 0.2)
    ('97500', '0.30000000000000004')
    """
    return local(repr(float(x) + 0.0).removesuffix(".0"))


def summed(terms: Sequence[str], most: int = 12) -> str:
    """A sum, for a substitution; or nothing, if it is too long to be worth writing out."""
    return " + ".join(terms) if len(terms) <= most else ""


def fraction(x: float) -> str:
    """The exact fraction if there is one, then the decimal.

    >>> fraction(12 / 35), fraction(0.8), fraction(3.0)
    ('12/35 ≈ 0.343', '4/5 = 0.800', '3')
    """
    short = exact(x)
    if short is None or short.denominator == 1:
        return decimal(x)
    return f"{short} {'=' if Fraction(rounded(x)) == short else '≈'} {decimal(x)}"


def itemset(items: Iterable[Any]) -> str:
    """A set in braces, in order.

    >>> itemset({"Milk", "Beer"})
    '{Beer, Milk}'
    """
    members = sorted(items, key=lambda x: (False, x) if isinstance(x, Real) else (True, str(x)))
    return "{" + joined(members) + "}"


def joined(values: Sequence[Any], write: Callable[[Any], str] = plain) -> str:
    """Values in a row. Where commas are decimal, numbers take another sign between them."""
    numeric = any(isinstance(value, Real) for value in values)
    return (tr_in("between numbers", ", ") if numeric else ", ").join(map(write, values))


def cell(value: Any) -> str:
    """Any value in a table of results."""
    if isinstance(value, frozenset | set):
        return itemset(value)
    computed = isinstance(value, Real) and not isinstance(value, int | Fraction)
    return decimal(value) if computed else plain(value)
