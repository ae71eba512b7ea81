"""Weka's format, ARFF: a declaration for each attribute, then a line for each record."""

import re
import unicodedata
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
import pandas as pd

from course_lib.files.source import lines, refusal, within
from course_lib.language import N_, tr
from course_lib.progress import progress

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|%.*|[{}]|[^\s,{}%]+""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}

Kind: TypeAlias = type[float] | type[str] | list[str]  # a nominal attribute lists its values


def read(data: bytes) -> pd.DataFrame:
    """The table, with nominal attributes as categoricals in their declared order."""
    within(max(data.count(b"\n"), data.count(b"\r")), "lines")
    kinds = _declarations(rows := _tokens(data))
    blank = [_zero(kind) for kind in kinds.values()]
    numbers, cells, seen = [], list[str](), dict[str, str]()
    for number, tokens in rows:
        numbers.append(number)
        record = _record(number, tokens, blank)
        cells += map(seen.setdefault, record, record)  # equal cells share their memory
        within(len(cells), "cells")
    columns = {name: cells[j :: len(kinds)] for j, name in enumerate(kinds)}
    return pd.DataFrame({n: _column(n, kinds[n], columns[n], numbers) for n in kinds})


def _tokens(data: bytes) -> Iterator[tuple[int, list[str]]]:
    """The number and the tokens of each line that holds more than a comment."""
    for number, line in enumerate(progress(lines(data), tr("Reading")), 1):
        tokens = _TOKEN.findall(unicodedata.normalize("NFC", line))
        if tokens and tokens[-1].startswith("%"):
            tokens.pop()
        if tokens:
            yield number, tokens


def _unquoted(token: str) -> str:
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), token[1:-1])
    return token


def _declarations(rows: Iterator[tuple[int, list[str]]]) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    for number, (keyword, *tokens) in rows:
        if keyword.lower() == "@data" and kinds:
            return kinds
        if keyword.lower() == "@relation":
            continue
        while "{" in tokens and "}" not in tokens and (following := next(rows, None)):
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
                message = N_("Line {n} should be @data, or like @attribute 'my name' numeric.")
                raise refusal(message, n=number)
        if (name := _unquoted(tokens[0])) in kinds:
            raise refusal(N_("Line {n} declares {name!r} a second time."), n=number, name=name)
        kinds[name] = kind
        within(len(kinds), "columns")
    raise refusal(N_("The file has no @data line. Add one after the @attribute lines."))


def _zero(kind: Kind) -> str:
    """The token that a sparse record leaves out: 0, or the first declared value."""
    if isinstance(kind, list) and kind:
        return "'" + kind[0].replace("\\", "\\\\") + "'"
    return "0" if kind is float else "?"


def _record(number: int, tokens: list[str], blank: list[str]) -> list[str]:
    if "{" in tokens[1:]:
        raise refusal(N_("Line {n} has a weight in braces. Weights are not read."), n=number)
    if tokens[0] == "{":  # sparse: {position value, position value}
        record = dict(zip(map(str, range(len(blank))), blank, strict=True))
        record.update(zip(tokens[1:-1:2], tokens[2:-1:2], strict=False))
        if len(record) > len(blank) or len(tokens) % 2 or tokens[-1] != "}":
            message = N_("Line {n} should list positions from 0 to {last}, each with its value.")
            raise refusal(message, n=number, last=len(blank) - 1)
        return list(record.values())
    if len(tokens) != len(blank):
        message = N_("Line {n} has {found} values for {due} attributes. Quote any with a space.")
        raise refusal(message, n=number, found=len(tokens), due=len(blank))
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
            message = N_("Line {n} gives {name!r} the value {value!r}, which its type rules out.")
            line = numbers[tokens.index(token)]
            raise refusal(message, n=line, name=name, value=_unquoted(token)) from None
    dtype = pd.CategoricalDtype(kind) if isinstance(kind, list) else kind
    return pd.Series(values, dtype=dtype).take(codes).reset_index(drop=True)
