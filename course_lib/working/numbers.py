"""How numbers and itemsets are written, everywhere."""

import math
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

from course_lib.inputs import sorted_order

_LARGEST_DENOMINATOR = 50_000  # a longer fraction helps nobody


def exact(x: float) -> Fraction | None:
    """The short fraction that a float stands for, if there is one."""
    if not math.isfinite(x):
        return None
    near = Fraction(float(x)).limit_denominator(max(1, int(_LARGEST_DENOMINATOR / (1 + abs(x)))))
    return near if abs(near - x) <= 4e-15 * max(1, abs(x)) and (near or not x) else None


def decimal(x: float, digits: int = 3) -> str:
    """Three decimals, or three significant figures below 0.1. Halves round up, as on paper.

    >>> decimal(5 / 16), decimal(1 / 189), decimal(33000.0), decimal(math.nan)
    ('0.313', '0.00529', '33000', 'undefined')
    """
    if not math.isfinite(x):
        return "undefined" if math.isnan(x) else "∞" if x > 0 else "-∞"
    value = Decimal(f"{float(x):.13g}")
    if abs(x) >= 1e12 or value == value.to_integral_value():
        return plain(round(float(x)) if abs(x) < 1e15 else x)
    if abs(x) < 0.1:
        value = Context(digits, ROUND_HALF_UP).plus(value)
        places = digits - 1 - value.adjusted()
        return f"{value:.{places}f}" if places < digits + 4 else f"{value:.{digits - 1}e}"
    return str(value.quantize(Decimal(10) ** -digits, ROUND_HALF_UP))


def plain(x: Any) -> str:
    """A value from the data, or a setting, with nothing rounded away and no zeros added.

    >>> plain(97500.0), plain(20240103.5), plain(0.1 + 0.2), plain(None)
    ('97500', '20240103.5', '0.3', '?')
    """
    if x is None or str(x) in ("nan", "<NA>", "NaT"):
        return x if isinstance(x, str) else "?"
    return f"{x + 0.0:.15g}" if isinstance(x, float) else str(x)


def in_full(x: float) -> str:
    """A threshold with all its digits, so that the printed one sorts records as the real one.

    >>> in_full(97500.0), in_full(0.1 + 0.2)
    ('97500', '0.30000000000000004')
    """
    return repr(float(x) + 0.0).removesuffix(".0")


def brief(x: float, digits: int = 4) -> str:
    """A decimal for a substitution, without its final zeros if nothing is rounded away.

    >>> brief(0.5), brief(2 / 3)
    ('0.5', '0.6667')
    """
    rounded = decimal(x, digits)
    return plain(float(rounded)) if math.isclose(float(rounded), x, rel_tol=1e-11) else rounded


def term(x: float) -> str:
    """A computed number, to put in a later equation: exact if it can be, else one digit longer.

    >>> term(24 / 49), term(math.log2(3)), term(-0.5)
    ('(24/49)', '1.5850', '(-1/2)')
    """
    fraction = exact(x)
    text = decimal(x, 4) if fraction is None else str(fraction)
    return f"({text})" if "/" in text or x < 0 else text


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
    return f"{short} {'=' if Fraction(decimal(x)) == short else '≈'} {decimal(x)}"


def itemset(items: Iterable[Any]) -> str:
    """A set in braces, in order.

    >>> itemset({"Milk", "Beer"})
    '{Beer, Milk}'
    """
    members = list(items)
    return "{" + ", ".join(plain(members[i]) for i in sorted_order(members)) + "}"


def cell(value: Any) -> str:
    """Any value in a table of results."""
    if isinstance(value, frozenset | set):
        return itemset(value)
    rounded = isinstance(value, Real) and not isinstance(value, int | Fraction)
    return decimal(value) if rounded else plain(value)
