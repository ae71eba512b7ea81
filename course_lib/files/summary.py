"""What a table holds, column by column, as the models will see it."""

import re

import pandas as pd

from course_lib import attributes
from course_lib.files.columns import GAPS, marks

_ID_NAME = re.compile(
    r"(?i:(^|[\W_])(id\w*nt|t?id|n°|num|numéro|code|matricule)($|[\W_]))|[a-z]I[dD]$"
)
_DATE = re.compile(r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b")


def describe(table: pd.DataFrame) -> pd.DataFrame:
    """Each column's type, missing and distinct values, and whether it looks like an identifier.

    For a table from `read_table`, the top left corner says how the file was read.

    >>> about = describe(pd.DataFrame({"id": [7, 3, 5], "sky": ["sun", None, "sun"]}))
    >>> about[["type", "missing", "distinct", "identifier"]]
            type  missing  distinct  identifier
    id   numeric        0         3        True
    sky  nominal        1         1       False
    """
    if not isinstance(table, pd.DataFrame) or table.empty:
        raise ValueError("describe needs a table with records, as in describe(read_table(file)).")
    about = pd.DataFrame([_column(column) for _, column in table.items()], index=table.columns)
    return about.rename_axis(columns=table.attrs.get("read"))


def _column(column: pd.Series) -> dict[str, object]:
    values = column.dropna().drop_duplicates()
    (attribute,), _ = attributes.learn(column.mask(column.isin([float("inf"), -float("inf")])))
    kind = "numeric" if attribute.numeric else "ordinal" if attribute.ordered else "nominal"
    kind = "date" if column.dtype.kind == "M" else kind
    examples = [f"{v:.6g}" if isinstance(v, float) else str(v)[:20] for v in values.iloc[:3]]
    examples = [example.removesuffix(" 00:00:00") for example in examples]
    return {
        "type": kind,
        "missing": int(column.isna().sum()),
        "distinct": len(values),
        "identifier": _identifies(column.dropna(), values, kind),
        "examples": ", ".join(examples),
        "note": _note(values, kind),
    }


def _identifies(known: pd.Series, values: pd.Series, kind: str) -> bool:
    """Whether nearly every record has its own value, which is not a measurement."""
    if len(values) < max(2, 0.9 * len(known)) or kind == "date":
        return False
    if _ID_NAME.search(str(known.name)):
        return True
    if known.dtype.kind in "iuf":  # 1, 2, 3, ... in any order
        return len(values) >= 5 and bool(values.sort_values().diff().iloc[1:].eq(1).all())
    return kind == "nominal" and len(values) >= 5


def _note(values: pd.Series, kind: str) -> str:
    if len(values) < 2:
        return "constant" if len(values) else "empty"
    if kind != "nominal":
        return ""
    words = [str(value) for value in values.iloc[:1000]]
    if all(map(_DATE.match, words)):
        return "dates kept as text"
    if gap := next((word for word in words if word.lower() in GAPS), None):
        return f"{gap!r} counts as a value: see missing="
    if len({word.casefold() for word in words}) < len(words):
        return "some values differ only in capitals"
    return "numbers kept as text" if any(map(marks, words)) else ""
