"""An instructor's own table: whether a question on paper can be set on it."""

from typing import Any

import pandas as pd

from course_lib.working.numbers import plain

_MOST_RECORDS, _MOST_COLUMNS = 40, 12


def checked(table: Any) -> pd.DataFrame:
    """The table, if it meets what every kind needs."""
    if not isinstance(table, pd.DataFrame) or not 2 <= table.shape[1] <= _MOST_COLUMNS:
        raise ValueError(
            f"table must be a DataFrame of 2 to {_MOST_COLUMNS} columns, with its class last."
        )
    if not 4 <= len(table) <= _MOST_RECORDS:
        raise ValueError(
            f"The table has {len(table)} records. A question on paper takes at least 4 and at "
            f"most {_MOST_RECORDS}."
        )
    table = table.rename(columns=plain).reset_index(drop=True)
    if table.columns.str.casefold().has_duplicates:
        raise ValueError("Two columns of the table have the same name. Rename one.")
    for name, column in table.items():
        if column.isna().any():
            raise ValueError(f"Column {name!r} of the table has a missing value. Fill it in.")
        if column.map(plain).astype(str).str.casefold().nunique() < column.nunique():
            raise ValueError(
                f"Column {name!r} of the table has values that differ only in capitals, which "
                "an answer cannot tell apart. Spell them alike."
            )
        if isinstance(column.dtype, pd.CategoricalDtype):
            table[name] = column.cat.remove_unused_categories()
    return table


def nominal(table: pd.DataFrame, least: int = 1, values: range = range(2, 6)) -> pd.DataFrame:
    """The attributes that have few enough values to count by hand, and the class, all as text."""
    kept = _suitable(table, table.iloc[:, :-1], least, values, "attribute")
    return kept.astype(object).map(plain)


def numeric(table: pd.DataFrame) -> pd.DataFrame:
    """The numeric attributes that have few enough values to scan by hand, and the class."""
    numbers = table.iloc[:, :-1].select_dtypes("number")
    return _suitable(table, numbers, 1, range(3, 17), "numeric attribute")


def _suitable(
    table: pd.DataFrame, attributes: pd.DataFrame, least: int, values: range, sort: str
) -> pd.DataFrame:
    if not 2 <= table.iloc[:, -1].nunique() <= 4:
        raise ValueError("The last column of the table must be the class, with 2 to 4 values.")
    kept = [name for name, column in attributes.items() if column.nunique() in values]
    if len(kept) < least:
        count = f"{values[0]} to {values[-1]}" if len(values) > 1 else values[0]
        raise ValueError(
            f"This question needs a table with {least} or more {sort}s that have {count} values."
        )
    return table[[*kept, table.columns[-1]]]
