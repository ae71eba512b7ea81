"""Weka's format, ARFF: a declaration for each attribute, then a line for each record."""

import re
import unicodedata
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
import pandas as pd

from course_lib import inputs
from course_lib.files import source
from course_lib.progress import progress

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[{}]|[^\s,{}%]+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

Kind: TypeAlias = type[float] | type[str] | list[str]  # a nominal attribute lists its values
Lines: TypeAlias = Iterator[tuple[int, list[str]]]


def read(data: bytes) -> pd.DataFrame:
    """The table, with nominal attributes as categoricals in their declared order.

    >>> read(b"@attribute sky {sun, 'light rain'}\\n@data\\n'light rain'")["sky"].tolist()
    ['light rain']
    """
    source.within(max(data.count(b"\n"), data.count(b"\r")), source.MAX_LINES, "lines")
    lines = _lines(data)
    kinds = _declarations(lines)
    blank = [_zero(kind) for kind in kinds.values()]
    numbers, cells, seen = [], list[str](), dict[str, str]()
    for number, tokens in lines:
        numbers.append(number)
        record = _record(number, tokens, blank)
        cells += map(seen.setdefault, record, record)  # equal cells share their memory
        source.within(len(cells), source.MAX_CELLS, "cells")
    columns = {
        name: _column(name, kind, cells[j :: len(kinds)], numbers)
        for j, (name, kind) in enumerate(kinds.items())
    }
    return pd.DataFrame(columns)


def _lines(data: bytes) -> Lines:
    """The number and the tokens of each line that holds more than a comment."""
    for number, line in enumerate(progress(source.lines(data), "Reading"), 1):
        tokens = _TOKEN.findall(unicodedata.normalize("NFC", line))
        if tokens and tokens[-1].startswith("%"):
            tokens.pop()
        if tokens:
            yield number, tokens


def _unquoted(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), token[1:-1])
    return token


def _declarations(lines: Lines) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for number, (keyword, *tokens) in lines:
        if keyword.lower() == "@data" and kinds:
            return kinds
        if keyword.lower() == "@relation":
            continue
        while "{" in tokens and "}" not in tokens and (following := next(lines, None)):
            tokens += following[1]
        kind: Kind
        match [keyword.lower(), *(token.lower() for token in tokens)]:
            case ["@attribute", _, "{", *_, "}"]:
                kind = list(dict.fromkeys(map(_unquoted, tokens[2:-1])))
            case ["@attribute", _, "numeric" | "real" | "integer", *_]:
                kind = float
            case ["@attribute", _, "string" | "date", *_]:
                kind = str
            case _:
                raise ValueError(
                    f"Line {number} should be @data, or @attribute with a name and a type: "
                    "numeric, string, date or {a, b}. Put a name with spaces in quotes."
                )
        if (name := _unquoted(tokens[0])) in kinds:
            raise ValueError(f"Line {number} declares {name!r} a second time. Rename it.")
        kinds[name] = kind
        source.within(len(kinds), source.MAX_COLUMNS, "columns")
    raise ValueError("The file has no @data line. Add one after the @attribute lines.")


def _zero(kind: Kind) -> str:
    """The token that a sparse record leaves out: 0, or the first declared value."""
    if isinstance(kind, list) and kind:
        return "'" + kind[0].replace("\\", "\\\\") + "'"
    return "0" if kind is float else "?"


def _record(number: int, tokens: list[str], blank: list[str]) -> list[str]:
    if "{" in tokens[1:]:
        raise ValueError(f"Line {number} has a weight in braces. Remove it: weights are not read.")
    if tokens[0] == "{":  # sparse: {position value, position value}
        record = dict(zip(map(str, range(len(blank))), blank, strict=True))
        record.update(zip(tokens[1:-1:2], tokens[2:-1:2], strict=False))
        if len(record) > len(blank) or len(tokens) % 2 or tokens[-1] != "}":
            raise ValueError(
                f"Line {number} should list positions from 0 to {len(blank) - 1}, "
                "each with its value, as in {0 yes, 3 1.5}."
            )
        return list(record.values())
    if len(tokens) != len(blank):
        raise ValueError(
            f"Line {number} has {len(tokens)} values for {len(blank)} attributes. Write ? for a "
            "missing value, a point in decimals, and quotes around a value with spaces."
        )
    return tokens


def _column(name: str, kind: Kind, tokens: list[str], numbers: list[int]) -> pd.Series:
    codes, distinct = pd.factorize(np.array(tokens, dtype=object))
    declared = {value: value for value in kind} if isinstance(kind, list) else {}
    convert = declared.__getitem__ if isinstance(kind, list) else kind
    values = []
    for token in distinct:
        try:
            values.append(None if token == "?" else convert(_unquoted(token)))
        except (KeyError, ValueError):
            wanted = "a number" if kind is float else f"one of {inputs.listing(declared)}"
            raise ValueError(
                f"Line {numbers[tokens.index(token)]} gives {name!r} the value "
                f"{_unquoted(token)!r}, which is not {wanted}. Correct it, or write ? instead."
            ) from None
    dtype = pd.CategoricalDtype(kind) if isinstance(kind, list) else kind
    return pd.Series(values, dtype=dtype).take(codes).reset_index(drop=True)
