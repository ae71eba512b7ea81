"""The value of a rule, or of a calculation that a student typed. Nothing is ever executed."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from course_lib.working.slots import REF

Rounding = tuple[type, ...]  # the operations after which three significant figures are kept
Calculation = Callable[[Mapping[str, Any], Rounding], Any]

_TIE = 1e-9
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: lambda a, b: a and b and a * b,  # so that 0 × log2(0) is 0
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.And: all,
    ast.Or: any,
    ast.In: lambda member, members: member in members,
    ast.NotIn: lambda member, members: member not in members,
    ast.Eq: lambda a, b: _equal(a, b),
    ast.NotEq: lambda a, b: not _equal(a, b),
    ast.Lt: lambda a, b: a < b and not _equal(a, b),
    ast.Gt: lambda a, b: a > b and not _equal(a, b),
    ast.LtE: lambda a, b: a < b or _equal(a, b),
    ast.GtE: lambda a, b: a > b or _equal(a, b),
}


class Chained:
    """In a rounding: a run of products, or of sums, is keyed in at one go and rounded once."""


class Tied(tuple):
    """The options that share the best score."""


def _equal(a: Any, b: Any) -> bool:
    return a == b or (isinstance(a, int | float) and math.isclose(a, b, rel_tol=_TIE))


def _best(extreme: Callable[..., float]) -> Callable[..., Tied]:
    def tied(*scored: tuple[str, float]) -> Tied:
        best = extreme(score for _, score in scored)
        return Tied(option for option, score in scored if abs(score - best) < _TIE)

    return tied


FUNCTIONS: dict[str, Any] = {
    "pi": math.pi,
    "e": math.e,
    "log2": lambda x: math.log2(x) if x else -math.inf,
    "ln": lambda x: math.log(x) if x else -math.inf,
    "log10": lambda x: math.log10(x) if x else -math.inf,
    "sqrt": math.sqrt,
    "exp": math.exp,
}
_IN_RULES = FUNCTIONS | {
    "abs": abs,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "len": len,
    "floor": lambda x: math.floor(x + _TIE),
    "ceil": lambda x: math.ceil(x - _TIE),
    "round": lambda x, digits=0: math.floor(x * 10**digits + 0.5 + _TIE) / 10**digits,
    "C": lambda n, k: math.comb(round(min(n, 2000)), round(k)),
    "largest": _best(max),
    "smallest": _best(min),
    "itemset": lambda *items: frozenset(items),
    "where": lambda *conditions: frozenset(member for member, holds in conditions if holds),
    "pick": lambda option, *values: dict(values)[option],
}


def significant(x: float, figures: int) -> float:
    """Rounded as on paper, where a half goes up."""
    return float(f"{x * (1 + 1e-12):.{figures}g}")


def three_figures(x: Any) -> Any:
    """A figure as it is kept on paper. Whole numbers are kept whole."""
    if not isinstance(x, float) or x.is_integer():
        return x
    return significant(x, 3)


def prepared(part: ast.expr, known: Mapping[str, Any], inside: type | None = None) -> Calculation:
    """A parsed expression as a function of its other names and of a rounding.

    A rule is worked many times, and this reads it once. Where there is no value, this or the
    function raises one of `FAILURES`. `inside` is the operation that takes the result.
    """

    def each(*parts: ast.expr) -> list[Calculation]:
        return [prepared(one, known) for one in parts]

    match part:
        case ast.Name(name):
            return lambda names, _: names[name] if name in names else known[name]
        case ast.Constant(int(value) | float(value) | str(value)):
            constant = value if isinstance(value, str) else float(value)
            return lambda *_: constant
        case ast.BinOp(left, sign, right):
            apply = _OPERATORS[type(sign)]
            run = ast.Add if isinstance(sign, ast.Sub) else type(sign)
            a, b = prepared(left, known, run), prepared(right, known, run)

            def binary(names: Mapping[str, Any], rounding: Rounding) -> Any:
                result = apply(a(names, rounding), b(names, rounding))
                kept = run in rounding and not (run is inside and Chained in rounding)
                return three_figures(result) if kept else result

            return binary
        case ast.Call(ast.Name(name), arguments, []):
            function, given = known[name], each(*arguments)

            def call(names: Mapping[str, Any], rounding: Rounding) -> Any:
                result = function(*[one(names, rounding) for one in given])
                return three_figures(result) if ast.Call in rounding else result

            return call
        case ast.UnaryOp(sign, operand):
            apply, a = _OPERATORS[type(sign)], prepared(operand, known)
            return lambda *on: apply(a(*on))
        case ast.Tuple(members):
            given = each(*members)
            return lambda *on: tuple([one(*on) for one in given])
        case ast.IfExp(condition, then, otherwise):
            holds, a, b = each(condition, then, otherwise)
            return lambda *on: a(*on) if holds(*on) else b(*on)
        case ast.BoolOp(sign, conditions):
            apply, given = _OPERATORS[type(sign)], each(*conditions)
            return lambda *on: apply(one(*on) for one in given)
        case ast.Compare(left, signs, rights):
            tests, given = [_OPERATORS[type(sign)] for sign in signs], each(left, *rights)

            def compare(*on: Any) -> bool:
                sides = [one(*on) for one in given]
                return all(map(operator.call, tests, sides, sides[1:]))

            return compare
    raise ValueError(ast.dump(part))


FAILURES = (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


@lru_cache(4096)
def _parsed(rule: str) -> tuple[Calculation, dict[str, tuple[str, float | None]]]:
    refs: dict[str, tuple[str, float | None]] = {}

    def name(match: Any) -> str:
        refs[f"_{len(refs)}"] = match[1], match[3] and float(match[3])
        return f"_{len(refs) - 1}"

    return _shape(REF.sub(name, rule).replace("«", " ").replace("»", " ").strip()), refs


@lru_cache(4096)  # most rules differ from an earlier one only in their references
def _shape(source: str) -> Calculation:
    tree = ast.parse(source, mode="eval").body
    try:
        return prepared(tree, _IN_RULES)
    except FAILURES:
        return lambda *_: None


@lru_cache(4096)
def references(rule: str) -> tuple[str, ...]:
    """The keys that a rule refers to, in order."""
    return tuple(dict.fromkeys(match[1] for match in REF.finditer(rule)))


def evaluate(rule: str, values: Mapping[str, Any], rounding: Rounding = ()) -> Any:
    """The value of a rule on these earlier values, or None if it has none.

    >>> evaluate("{parent} - {weighted=0.25}", {"parent": 1.0}), evaluate("1 / {n}", {"n": 0})
    (0.75, None)
    """
    (calculate, refs), names = _parsed(rule), {}
    for name, (key, constant) in refs.items():
        value = values[key] if key in values else three_figures(constant) if rounding else constant
        names[name] = value[0] if isinstance(value, Tied) else value
    try:
        result = calculate(names, rounding)
    except FAILURES:
        return None
    return None if isinstance(result, float) and not math.isfinite(result) else result
