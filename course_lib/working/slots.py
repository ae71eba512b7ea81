"""The values of a working that a student can be asked for, and how each comes from earlier ones.

A rule is a formula in which `ref` stands for earlier values. Printing fills it with the right
values, and marking with the student's, so an equation's substitution is also its rule.
"""

import re
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Literal

from course_lib.working import numbers

Sort = Literal["figure", "count", "threshold", "choice", "items", "itemsets"]
REF = re.compile(r"\{([\w.-]+)(?:([=~])([^{}]+))?\}")


@dataclass(frozen=True)
class Slot:
    """A value with a stable key. It stands in a table's cell, or belongs to a sentence.

    `options` are what a choice offers, or the items that a set can hold; a mapping also gives
    their wording. `ties` are the options that are as right as `value`. Without a `sort`, a value
    with options is a choice, an int is a count and a float is a figure.
    """

    key: str
    value: Any
    rule: str = ""
    label: str = ""
    options: Collection[Hashable] = ()
    ties: Collection[Hashable] = ()
    sort: Sort | None = None

    @property
    def kind(self) -> Sort:
        if self.sort or len(self.options):
            return self.sort or "choice"
        return "count" if isinstance(self.value, Integral) else "figure"


def ref(key: str, value: float | None = None, *, decimal: bool = False) -> str:
    """An earlier value. It is printed as a fraction if it is one, unless `decimal` is set.

    A rule that is never printed needs no value, as long as the working has a slot with this key.

    >>> printed(f"{ref('parent', 0.5)} - {ref('weighted', 0.25, decimal=True)}")
    '(1/2) - 0.25'
    """
    return f"{{{key}}}" if value is None else f"{{{key}{'=~'[decimal]}{float(value)!r}}}"


def unprinted(terms: str) -> str:
    """Terms that are left out of the print because they are 0, but that a slip could bring in."""
    return f"«{terms}»"


def printed(substitution: str) -> str:
    """A substitution with the right values in it."""

    def value(match: re.Match[str]) -> str:
        x = float(match[3])
        if match[2] == "=":
            return numbers.term(x)
        return f"({numbers.brief(x)})" if x < 0 else numbers.brief(x)

    return REF.sub(value, re.sub("«[^»]*»", "", substitution)).strip().removeprefix("+ ")


def identity(value: Any) -> str:
    """The id of an option or an item, which is the same in every language."""
    return numbers.literal(value)


def quoted(member: Any) -> str:
    """An option, an item or an itemset, as it stands in a rule. A user's text stays text."""
    if isinstance(member, frozenset | set | tuple):
        return f"itemset({', '.join(sorted(map(quoted, member)))})"
    return re.sub("[{}]", lambda brace: f"\\x{ord(brace[0]):x}", ascii(identity(member)))


def _pairs(rules: Mapping[Any, str]) -> str:
    return ", ".join(f"({quoted(member)}, {rule})" for member, rule in rules.items())


def largest(scores: Mapping[Any, str]) -> str:
    """The option whose score is highest. Any of those that tie will do."""
    return f"largest({_pairs(scores)})"


def smallest(scores: Mapping[Any, str]) -> str:
    """The option whose score is lowest. Any of those that tie will do."""
    return f"smallest({_pairs(scores)})"


def choose(condition: str, then: Any, otherwise: Any) -> str:
    """One of two options, by a comparison."""
    return f"({quoted(then)} if {condition} else {quoted(otherwise)})"


def pick(key: str, rules: Mapping[Any, str]) -> str:
    """The value that goes with the option taken in an earlier choice."""
    return f"pick({ref(key)}, {_pairs(rules)})"


def where(conditions: Mapping[Any, str]) -> str:
    """The set of the items, or itemsets, whose condition holds."""
    return f"where({_pairs(conditions)})"


def has(key: str, member: Any) -> str:
    """The condition that an earlier set holds an item or an itemset."""
    return f"({quoted(member)} in {ref(key)})"
