"""Formulas are written once, as Python expressions, and set in text, HTML or Typst.

They hold numbers, names (`TP`, `p_i`), quoted words (`'split information'`), `+ - * / **`,
`|` for "given", and calls. `sqrt`, `sum`, `prod` and `log2` get their usual signs. A formula
never holds a user's text, which belongs in an equation's name. Names and words are looked up in
the vocabulary (see `language.V_`).
"""

import ast
import re
from dataclasses import dataclass

from course_lib.language import tr_in, word
from course_lib.working.numbers import local

_SIGNS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "×", ast.BitOr: "|"}
_PRECEDENCE = {ast.BitOr: 0, ast.Add: 1, ast.Sub: 1, ast.Mult: 2, ast.Div: 2, ast.Pow: 4}
_PREFIXES = {"sum": "Σ", "prod": "Π"}
_GREEK = {"alpha": "α", "mu": "μ", "sigma": "σ", "pi": "π", "Omega": "Ω"}


@dataclass(frozen=True)
class Notation:
    """A template for each construction. `fraction` is None where fractions stay on the line."""

    fraction: str | None
    power: str
    subscript: str
    root: str
    letter: str = "{}"
    word: str = "{}"
    tall_brackets: str = "({})"
    tall_power: str = ""  # where a power of tall brackets must be raised by hand


TEXT = Notation(fraction=None, power="{}^{}", subscript="{}_{}", root="√({})")
TYPST = Notation(
    fraction="frac({}, {})",
    power="attach({}, tr: {})",
    subscript="attach({}, br: {})",
    root="sqrt({})",
    word='"{}"',
)
# Inline styles, and no MathJax: they show in an untrusted notebook, and at once in a widget.
_TALL = '<span style="font-size:1.9em;font-weight:200;line-height:1;vertical-align:-12%">{}</span>'
HTML = Notation(
    fraction='<span style="display:inline-block;vertical-align:middle;text-align:center;'
    'line-height:1.3;margin:2px"><span style="display:block;border-bottom:1px solid;'
    'padding:0 2px">{}</span><span style="display:none">/</span>{}</span>',
    power="{}<sup>{}</sup>",
    subscript="{}<sub>{}</sub>",
    root='√<span style="display:inline-block;border-top:1px solid;padding:0 2px">{}</span>',
    letter="<i>{}</i>",
    tall_power='{}<span style="font-size:75%;vertical-align:1.1em">{}</span>',
    tall_brackets=_TALL.format("(") + "{}" + _TALL.format(")"),
)


def typeset(formula: str, notation: Notation) -> str:
    """Set a formula.

    >>> typeset("1 - (3/10)**2 - sum(p_i * log2(p_i))", TEXT)
    '1 − (3/10)^2 − Σ p_i × log2(p_i)'
    >>> typeset("TP / (TP + FP)", TYPST)
    'frac("TP", "TP" + "FP")'
    """
    return _Typesetter(formula, notation).set(ast.parse(formula, mode="eval").body)


def _precedence(node: ast.expr) -> int:
    if isinstance(node, ast.BinOp):
        return _PRECEDENCE[type(node.op)]
    if isinstance(node, ast.Constant) and isinstance(node.value, float) and 0 < node.value < 1e-4:
        return 2  # it is set as a product, with a power of ten
    return 1 if isinstance(node, ast.UnaryOp) else 5


def _divides(node: ast.AST) -> bool:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)


@dataclass
class _Typesetter:
    formula: str
    notation: Notation

    def set(self, node: ast.expr, tightness: int = 0) -> str:
        """The node, in brackets if it binds less tightly than its place requires."""
        return self.bracket(node) if _precedence(node) < tightness else self.bare(node)

    def bracket(self, *nodes: ast.expr) -> str:
        tall = any(_divides(part) for node in nodes for part in ast.walk(node))
        brackets = self.notation.tall_brackets if tall else "({})"
        comma = self.notation.word.format(tr_in("between numbers", ", "))
        return brackets.format(comma.join(map(self.bare, nodes)))

    def bare(self, node: ast.expr) -> str:
        n = self.notation
        match node:
            case ast.Constant(str(words)):
                return n.word.format(word(words))
            case ast.Constant():
                digits = self.formula.encode()[node.col_offset : node.end_col_offset].decode()
                if science := re.fullmatch(r"(.+)e\+?(-?)0*(\d+)", digits):
                    exponent = science[2].replace("-", "−") + science[3]
                    return f"{self.number(science[1])} × {n.power.format(10, exponent)}"
                return self.number(digits)
            case ast.Name(name):
                base, _, index = name.partition("_")
                letter = self.name(base)
                return n.subscript.format(letter, self.name(index)) if index else letter
            case ast.UnaryOp(ast.USub(), operand):
                return "−" + self.set(operand, 2)
            case ast.BinOp(left, ast.Pow(), right):
                power = (_divides(left) and n.tall_power) or n.power
                return power.format(self.set(left, 5), self.set(right, 0 if n.fraction else 5))
            case ast.BinOp(left, ast.Div(), right) if n.fraction:
                return n.fraction.format(self.set(left), self.set(right))
            case ast.BinOp(left, ast.Div(), right):
                slash = "/" if all(isinstance(x, ast.Constant) for x in (left, right)) else " / "
                return self.set(left, 3 if _divides(left) else 2) + slash + self.set(right, 3)
            case ast.BinOp(left, operator, right):
                level, sign = _precedence(node), f" {_SIGNS[type(operator)]} "
                signed = isinstance(left, ast.UnaryOp)  # −a × b reads the same either way
                after = 2 if isinstance(operator, ast.Mult) else level + 1
                return self.set(left, 0 if signed else level) + sign + self.set(right, after)
            case ast.Call(ast.Name("sqrt"), [argument]):
                return n.root.format(self.set(argument))
            case ast.Call(ast.Name(name), [argument]) if name in _PREFIXES:
                return f"{_PREFIXES[name]} {self.set(argument, 2)}"
            case ast.Call(ast.Name("log2"), [argument]) if n.fraction:
                return n.subscript.format(self.name("log"), 2) + self.bracket(argument)
            case ast.Call(function, arguments):
                return self.bare(function) + self.bracket(*arguments)
        raise SyntaxError(f"Cannot typeset {ast.unparse(node)} in {self.formula}")

    def number(self, digits: str) -> str:
        written = local(digits)
        return written if written == digits else self.notation.word.format(written)

    def name(self, name: str) -> str:
        name = _GREEK.get(name) or word(name)
        single = len(name) == 1 and name.isalpha()
        return (self.notation.letter if single else self.notation.word).format(name)
