"""Cutting delimited text into cells, with pandas."""

import io
import re
from contextlib import suppress
from functools import partial
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from course_lib.files.columns import Spelling
from course_lib.files.source import OPEN_QUOTE, Text, refusal, within
from course_lib.language import N_

LARGE = 100_000  # bytes, from which it pays to let pandas convert the plain numbers
_BLOCK = 200_000  # bytes, which fit in the processor's cache
TOO_LONG = N_("Line {line} has more cells than the header. Correct it, or pass skip=[{line}].")


def read(
    text: Text, names: list[str], sample: list[list[str]], skip: set[int], spelling: Spelling
) -> pd.DataFrame:
    """The cells of the lines that are neither empty nor in `skip`, indexed by line number.

    Cells are text, but in a large file plain numbers come as floats if that loses nothing.
    """
    lines, leading_zero = _survey(text.data, text.sep)
    within(lines, "lines")
    within(lines * len(names), "cells")
    parse = partial(_parse, text, names, skip)
    if len(text.data) > LARGE and not leading_zero:
        gaps = ["?", "NA", *spelling.missing]
        columns = zip_longest(names, *sample, fillvalue="")
        kinds = {n: _kind(n, set(cells) - {"", *gaps}, spelling) for n, *cells in columns}
        numeric = {name: ["", *gaps] for name in names if kinds[name] is float}
        with suppress(ValueError):  # further down, a cell is not a plain number
            table = parse(dtype=kinds, na_values=numeric, decimal=spelling.decimal)
            huge = any((abs(table[name].to_numpy()) >= 1e15).any() for name in numeric)
            empty = _empty_lines(table)  # or full of "?", and then they are records
            if not huge and not (len(empty) and any(gap.encode() in text.data for gap in gaps)):
                return table.drop(empty) if len(empty) else table
    table = parse(dtype=object)
    return table.drop(_empty_lines(table))


def _kind(name: str, cells: set[str], spelling: Spelling) -> type | str:
    plain = re.compile(rf"-?\d+([{spelling.decimal}]\d+)?([eE][-+]?\d+)?")
    if cells and all(map(plain.fullmatch, cells)) and name not in spelling.text:
        return float
    return "category" if len(cells) < 50 else object


def _parse(text: Text, names: list[str], skip: set[int], **options: Any) -> pd.DataFrame:
    try:  # skiprows and skipinitialspace slow pandas down, so they are set only when needed
        cells = pd.read_csv(
            text.file or io.BytesIO(text.data),
            compression=None,
            sep=r"\s+" if text.sep == " " else text.sep,
            names=names,
            header=0 if skip == {1} else None,
            skiprows=None if skip == {1} else [line - 1 for line in skip] or None,
            skip_blank_lines=False,
            skipinitialspace=b'"' in text.data,
            keep_default_na=False,
            **options,
        )
    except pd.errors.ParserError as error:
        if found := re.search(r"in line (\d+)", str(error)):
            raise refusal(TOO_LONG, line=found[1]) from None
        if found := re.search(r"at row (\d+)", str(error)):
            raise refusal(OPEN_QUOTE, line=int(found[1]) + 1) from None
        raise
    lines = pd.RangeIndex(1, len(cells) + len(skip) + 1).difference(list(skip))
    return cells.set_axis(lines[: len(cells)])


def _survey(data: bytes, sep: str) -> tuple[int, bool]:
    """The number of lines, and whether some cell starts like the code 007."""
    whole, lines, leading_zero = np.frombuffer(data, np.uint8), 0, False
    end = ord("\n" if b"\n" in data else "\r")
    for start in range(0, len(data), _BLOCK):
        byte = whole[start : start + _BLOCK + 2]
        lines += int(np.count_nonzero(byte[:_BLOCK] == end))
        opens = (byte[:-2] == ord(sep)) | (byte[:-2] <= ord("+"))  # also a space, line end or quote
        leading_zero |= bool((opens & (byte[1:-1] == ord("0")) & (byte[2:] - ord("0") < 10)).any())
    return lines, leading_zero or data.startswith(b"0")


def _empty_lines(cells: pd.DataFrame) -> pd.Index:
    for name in sorted(cells, key=lambda name: cells[name].dtype != float):
        column = cells[name]
        cells = cells[column.isna() if column.dtype == float else column.str.strip() == ""]
        if cells.empty:
            break
    return cells.index
