"""Reading an answer as people type it. Nothing typed is ever executed."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable, Collection, Hashable
from decimal import Decimal
from numbers import Rational, Real
from typing import Any

import numpy as np
import pandas as pd

from course_lib import inputs
from course_lib.working.numbers import itemset

MAX_LENGTH = 1000  # characters, or members of a collection
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "log2": math.log2,
    "sqrt": math.sqrt,
    "exp": math.exp,
}
_SIGNS = {
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "÷": "/",
    "⁄": "/",
    "^": "**",
    "%": "/100",
    ",": ".",
}
_NOTHING = {"none", "nothing", "empty", "aucun", "aucune", "∅"}


class Unreadable(ValueError):
    """The answer cannot be understood. The message says how to write it."""


def text(raw: Any) -> str:
    """A single value as tidy lower-case text."""
    if not isinstance(raw, str | Real | Decimal | np.generic):
        raise Unreadable(f"I expected a single value here, not {inputs.sort_of(raw)}.")
    huge = isinstance(raw, Rational) and abs(int(raw.numerator)) + int(raw.denominator) > 1e300
    if huge or (isinstance(raw, str) and len(raw) > MAX_LENGTH):
        raise Unreadable("That is too long to be an answer.")
    typed = unicodedata.normalize("NFKC", str(raw).replace("²", "^2"))
    return " ".join(typed.casefold().split()).strip("\"'")


def number(raw: Any) -> float:
    """A number, a fraction, a percentage or a short calculation.

    >>> number("7/9") == 7 / 9, number("0,75"), number("12,5 %"), number("1 - (1/2)^2")
    (True, 0.75, 0.125, 0.75)
    """
    if isinstance(raw, tuple) and len(raw) == 2:
        raise Unreadable(
            "Python reads a comma as a separator, so it made two numbers of this one. "
            'Use a point, as in 0.286, or put it in quotes, as in "0,286".'
        )
    single = isinstance(raw, np.ndarray | pd.Series) and raw.size == 1
    typed = text(raw.item() if single else raw)
    source = re.sub(r"(?<=\d) (?=\d{3}(?!\d))", "", typed.lstrip("=≈~ "))
    source = re.sub(r"(?<![\d.])0+(?=\d)", "", source.translate(str.maketrans(_SIGNS)))
    try:
        value = _calculate(ast.parse(source, mode="eval").body)
    except (SyntaxError, ValueError, ArithmeticError, RecursionError, MemoryError):
        value = math.nan
    if not math.isfinite(value):
        raise Unreadable(
            f"I could not read {typed:.40} as a number. Write it like 2/7, 0.286 or 0,286."
        )
    return value


def _calculate(node: ast.expr) -> float:
    match node:
        case ast.Constant(int(value) | float(value)):
            return float(value)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_calculate(left), _calculate(right))
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_calculate(operand))
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_calculate(argument))
    raise ValueError


def items(raw: Any, universe: Collection[Hashable]) -> frozenset:
    """A set of known items, in any order, spacing or case. One-letter items may be run together.

    >>> sorted(items("{c, A}", "ABC")), sorted(items("ca", "ABC"))
    (['A', 'C'], ['A', 'C'])
    """
    known = {text(item): item for item in universe}
    words = [word for member in _members(raw) for word in re.findall(r"[\w∅]+", text(member))]
    found = set()
    for word in words:
        if word in known:
            found.add(known[word])
        elif word in _NOTHING or word in ("and", "et"):
            continue
        elif all(len(name) == 1 for name in known) and set(word) <= known.keys():
            found |= {known[letter] for letter in word}
        else:
            raise Unreadable(f"{word:.40} is not among {itemset(universe)}.")
    return frozenset(found)


def itemsets(raw: Any, universe: Collection[Hashable]) -> frozenset[frozenset]:
    """Several itemsets: each in brackets, or separated by semicolons, else commas, else spaces.

    >>> itemsets("{A, B} {a, c}", "ABC") == itemsets("CA, AB", "ABC") == itemsets("AB AC", "ABC")
    True
    """
    groups = _members(raw)
    if isinstance(raw, str):
        typed = text(raw.replace("\n", ";"))
        groups = re.findall(r"[{(\[]([^{}()\[\]]*)[})\]]", typed)
        if re.search(r"\w", re.sub(r"[{(\[].*?[})\]]|\band\b|\bet\b", "", typed)) or not groups:
            groups = typed.split(next((mark for mark in ";," if mark in typed), " "))
    return frozenset(filter(None, (items(group, universe) for group in groups)))


def _members(raw: Any) -> list[Any]:
    if not (isinstance(raw, Collection) and pd.api.types.is_list_like(raw)):
        return [raw]
    if len(raw) > MAX_LENGTH // 10:
        raise Unreadable("That is too long to be an answer.")
    return list(raw)
