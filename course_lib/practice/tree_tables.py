"""The small tables that questions on trees are set on: drawn at random, or an instructor's."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import attributes
from course_lib.working import Sentence, Step, Table
from course_lib.working.numbers import plain

_MOST_RECORDS = 40
_STORIES = [  # the class; a numeric attribute; attributes of two, two and three values
    ("buys", "age", "account:guest,member", "device:laptop,phone", "source:advert,friend,search"),
    ("late", "distance", "road:dry,wet", "day:weekday,weekend", "transport:bike,bus,train"),
    ("passes", "hours", "study:alone,group", "session:evening,morning", "subject:art,law,maths"),
    ("renews", "months", "price:full,reduced", "billing:monthly,yearly", "region:east,north,south"),
]


def drawn_table(rng: Generator, n: int) -> pd.DataFrame:
    """Three nominal attributes in any order, and a class that leans on them."""
    target, _, *nominal = _STORIES[rng.integers(len(_STORIES))]
    columns, leaning = {}, rng.normal(0, 0.5, n)
    for i in rng.permutation(3):
        name, values = _attribute(nominal[i])
        codes = rng.permutation(np.arange(n) % len(values))
        columns[name] = np.array(values)[codes]
        leaning += rng.normal(size=len(values))[codes]
    yes = leaning > np.quantile(leaning, rng.uniform(0.3, 0.7))
    return pd.DataFrame({**columns, target: np.where(yes, "yes", "no")})


def drawn_groups(rng: Generator, n_values: int) -> pd.DataFrame:
    """One nominal attribute of two or three values, whose groups differ in size."""
    target, _, *nominal = _STORIES[rng.integers(len(_STORIES))]
    name, values = _attribute(nominal[2 if n_values == 3 else rng.integers(2)])
    sizes = rng.choice(np.arange(3, 13 if n_values == 2 else 10), n_values, replace=False)
    yes = np.concatenate([np.arange(size) < rng.integers(size + 1) for size in sizes])
    return pd.DataFrame({name: np.repeat(values, sizes), target: np.where(yes, "yes", "no")})


def drawn_numbers(rng: Generator) -> pd.DataFrame:
    """Seven records with one numeric attribute, not in order."""
    target, name, *_ = _STORIES[rng.integers(len(_STORIES))]
    values = rng.choice(np.arange(18, 62, 2), 7, replace=False)
    return pd.DataFrame({name: values, target: rng.permutation(["no"] * 4 + ["yes"] * 3)})


def _attribute(written: str) -> tuple[str, list[str]]:
    name, _, values = written.partition(":")
    return name, values.split(",")


def usable(table: Any, values: range, numeric: bool = False, least: int = 1) -> pd.DataFrame:
    """An instructor's table, less the attributes that do not suit the question.

    Unless numbers are asked for, every value is taken as a name.
    """
    if not isinstance(table, pd.DataFrame) or table.shape[1] < 2 or len(table) > _MOST_RECORDS:
        raise ValueError(
            f"table must be a DataFrame of at most {_MOST_RECORDS} records, with its class last."
        )
    if table.isna().any(axis=None) or not 2 <= table.iloc[:, -1].nunique() <= 4:
        raise ValueError("table needs 2 to 4 classes in its last column, and no missing value.")
    kept: list[Hashable] = [
        attribute.name
        for attribute in attributes.learn(table)[0][:-1]
        if table[attribute.name].nunique() in values and (attribute.numeric or not numeric)
    ]
    if len(kept) < least:
        raise ValueError(
            f"For this question, table needs at least {least} {'numeric ' * numeric}attribute"
            f"{'s' * (least > 1)} with {values[0]} to {values[-1]} different values."
        )
    chosen = table[[*kept, table.columns[-1]]].rename(columns=plain)
    return chosen if numeric else chosen.astype(object).map(plain)


def records(table: pd.DataFrame) -> list[Step]:
    """The steps that present a table."""
    intro = f"Here are {len(table)} training records. The class is “{table.columns[-1]}”."
    return [Sentence(intro), Table.of(table, "record")]
