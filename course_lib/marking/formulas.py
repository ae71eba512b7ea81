"""The value of a rule, or of a calculation that a student typed. Nothing is ever executed."""

import ast
import math
import operator
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from course_lib.working.slots import REF

Rounding = tuple[type, ...]  # the operations after which three significant figures are kept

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


def three_figures(x: Any) -> Any:
    """A figure as it is kept on paper. Whole numbers are kept whole."""
    if not isinstance(x, float) or x.is_integer():
        return x
    return float(f"{x * (1 + 1e-12):.3g}")


def calculate(node: ast.expr, names: Mapping[str, Any], rounding: Rounding = ()) -> Any:
    """The value of a parsed expression. It raises one of `FAILURES` if there is none."""

    def value(part: ast.expr, inside: type | None = None) -> Any:
        match part:
            case ast.Constant(int(number) | float(number)):
                return float(number)
            case ast.Constant(str(text)):
                return text
            case ast.Name(name):
                return names[name]
            case ast.BinOp(left, sign, right):
                run = ast.Add if isinstance(sign, ast.Sub) else type(sign)
                result = _OPERATORS[type(sign)](value(left, run), value(right, run))
                return result if Chained in rounding and run is inside else kept(run, result)
            case ast.UnaryOp(sign, operand):
                return _OPERATORS[type(sign)](value(operand))
            case ast.Call(ast.Name(name), arguments, []):
                return kept(ast.Call, names[name](*map(value, arguments)))
            case ast.Tuple(members):
                return tuple(map(value, members))
            case ast.IfExp(condition, then, otherwise):
                return value(then if value(condition) else otherwise)
            case ast.BoolOp(sign, conditions):
                return _OPERATORS[type(sign)](map(value, conditions))
            case ast.Compare(left, signs, rights):
                sides = [value(left), *map(value, rights)]
                return all(_OPERATORS[type(s)](*sides[i : i + 2]) for i, s in enumerate(signs))
        raise ValueError(ast.dump(part))

    def kept(operation: type, result: Any) -> Any:
        return three_figures(result) if operation in rounding else result

    return value(node)


FAILURES = (SyntaxError, ValueError, TypeError, LookupError, ArithmeticError, RecursionError)


@lru_cache(4096)
def _parsed(rule: str) -> tuple[ast.expr, dict[str, tuple[str, float | None]]]:
    refs: dict[str, tuple[str, float | None]] = {}

    def name(match: Any) -> str:
        refs[f"_{len(refs)}"] = match[1], match[3] and float(match[3])
        return f"_{len(refs) - 1}"

    source = REF.sub(name, rule).replace("«", " ").replace("»", " ")
    return ast.parse(source.strip(), mode="eval").body, refs


@lru_cache(4096)
def references(rule: str) -> tuple[str, ...]:
    """The keys that a rule refers to, in order."""
    return tuple(dict.fromkeys(match[1] for match in REF.finditer(rule)))


def evaluate(rule: str, values: Mapping[str, Any], rounding: Rounding = ()) -> Any:
    """The value of a rule on these earlier values, or None if it has none.

    >>> evaluate("{parent} - {weighted=0.25}", {"parent": 1.0}), evaluate("1 / {n}", {"n": 0})
    (0.75, None)
    """
    tree, refs = _parsed(rule)
    names = dict(_IN_RULES)
    for name, (key, constant) in refs.items():
        value = values.get(key, three_figures(constant) if rounding else constant)
        names[name] = value[0] if isinstance(value, Tied) else value
    try:
        result = calculate(tree, names, rounding)
    except FAILURES:
        return None
    return None if isinstance(result, float) and not math.isfinite(result) else result
