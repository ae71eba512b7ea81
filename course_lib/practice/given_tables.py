"""An instructor's own table: whether a question on paper can be set on it."""

from typing import Any

import pandas as pd

from course_lib.language import tr
from course_lib.working.numbers import literal, plain

_MOST_RECORDS, _MOST_COLUMNS = 40, 12


def checked(table: Any) -> pd.DataFrame:
    """The table, if it meets what every kind needs."""
    if not isinstance(table, pd.DataFrame) or not 2 <= table.shape[1] <= _MOST_COLUMNS:
        refusal = tr("table must be a DataFrame of 2 to {most} columns, with its class last.")
        raise ValueError(refusal.format(most=_MOST_COLUMNS))
    if not 4 <= len(table) <= _MOST_RECORDS:
        refusal = tr("A question on paper takes at least 4 and at most {most} records, not {n}.")
        raise ValueError(refusal.format(most=_MOST_RECORDS, n=len(table)))
    table = table.rename(columns=plain).reset_index(drop=True)
    if table.columns.str.casefold().has_duplicates:
        raise ValueError(tr("Two columns of the table have the same name. Rename one."))
    for name, column in table.items():
        if column.isna().any():
            refusal = tr("Column {name} of the table has a missing value. Fill it in.")
            raise ValueError(refusal.format(name=repr(name)))
        if column.map(literal).astype(str).str.casefold().nunique() < column.nunique():
            refusal = tr(
                "Column {name} of the table has values that differ only in capitals, which an "
                "answer cannot tell apart. Spell them alike."
            )
            raise ValueError(refusal.format(name=repr(name)))
        if isinstance(column.dtype, pd.CategoricalDtype):
            table[name] = column.cat.remove_unused_categories()
    return table


def nominal(table: pd.DataFrame, least: int = 1, values: range = range(2, 6)) -> pd.DataFrame:
    """The attributes that have few enough values to count by hand, and the class, all as text."""
    refusal = tr("This question needs {least} or more attributes that have {low} to {high} values.")
    return _suitable(table, table.iloc[:, :-1], least, values, refusal).astype(object).map(literal)


def numeric(table: pd.DataFrame) -> pd.DataFrame:
    """The numeric attributes that have few enough values to scan by hand, and the class."""
    refusal = tr("This question needs a numeric attribute that has {low} to {high} values.")
    return _suitable(table, table.iloc[:, :-1].select_dtypes("number"), 1, range(3, 17), refusal)


def _suitable(
    table: pd.DataFrame, attributes: pd.DataFrame, least: int, values: range, refusal: str
) -> pd.DataFrame:
    if not 2 <= table.iloc[:, -1].nunique() <= 4:
        raise ValueError(tr("The last column of the table must be the class, with 2 to 4 values."))
    kept = [name for name, column in attributes.items() if column.nunique() in values]
    if len(kept) < least:
        raise ValueError(refusal.format(least=least, low=values[0], high=values[-1]))
    return table[[*kept, table.columns[-1]]]
