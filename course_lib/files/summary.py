"""What a table holds, column by column, as the models will see it."""

import re

import pandas as pd

from course_lib import attributes
from course_lib.files.columns import GAPS, ID_NAME, marks
from course_lib.language import V_, tr, word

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
        raise ValueError(tr("describe needs a table with records: describe(read_table(file))."))
    about = pd.DataFrame([_column(column) for _, column in table.items()], index=table.columns)
    return about.rename_axis(columns=table.attrs.get("read"))


def _column(column: pd.Series) -> dict[str, object]:
    values = column.dropna().drop_duplicates()
    finite = column.mask(abs(column) == float("inf")) if column.dtype.kind == "f" else column
    (found,), _ = attributes.learn(finite)
    kind = V_("numeric") if found.numeric else V_("ordinal") if found.ordered else V_("nominal")
    kind = {"M": V_("date"), "m": V_("duration")}.get(column.dtype.kind, kind)
    examples = [f"{v:.6g}" if isinstance(v, float) else str(v)[:20] for v in values.iloc[:3]]
    return {
        "type": word(kind),
        "missing": int(column.isna().sum()),
        "distinct": len(values),
        "identifier": _identifies(column.dropna(), values, kind),
        "examples": ", ".join(example.removesuffix(" 00:00:00") for example in examples),
        "note": _note(values, kind),
    }


def _identifies(known: pd.Series, values: pd.Series, kind: str) -> bool:
    """Whether nearly every record has its own value, which is not a measurement."""
    if len(values) < max(2, 0.9 * len(known)) or kind == "date":
        return False
    counting = known.dtype.kind in "iuf" and values.sort_values().diff().iloc[1:].eq(1).all()
    arbitrary = len(values) >= 5 and (counting or kind == "nominal")
    return bool(arbitrary or ID_NAME.search(str(known.name)))


def _note(values: pd.Series, kind: str) -> str:
    if len(values) < 2:
        return tr("constant") if len(values) else tr("empty")
    if kind != "nominal":
        return ""
    words = [str(value) for value in values.iloc[:1000]]
    if all(map(_DATE.match, words)):
        return tr("dates kept as text")
    if gap := next((word for word in words if word.lower() in GAPS), None):
        return tr("{gap!r} counts as a value: see missing=", gap=gap)
    if len({word.casefold() for word in words}) < len(words):
        return tr("some values differ only in capitals")
    return tr("numbers kept as text") if any(map(marks, words)) else ""
