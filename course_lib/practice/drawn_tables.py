"""The small tables that questions are set on, drawn at random. The class is the last column."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib.practice.registry import require

_STORIES = [  # the class; a numeric attribute; attributes of two, two and three values
    ("buys", "age", "account:guest,member", "device:laptop,phone", "source:advert,friend,search"),
    ("late", "distance", "road:dry,wet", "day:weekday,weekend", "transport:bike,bus,train"),
    ("passes", "hours", "study:alone,group", "session:evening,morning", "subject:art,law,maths"),
    ("renews", "months", "price:full,reduced", "billing:monthly,yearly", "region:east,north,south"),
]
_TASTES = [  # the class; three attributes
    ("spam", "sender:known,new", "length:long,medium,short", "link:with,without"),
    ("late", "ticket:day,season", "sky:cloud,rain,sun", "time:evening,morning"),
    ("buys", "home:owned,rented", "income:high,low,medium", "age:old,young"),
]


def leaning(rng: Generator, n: int) -> pd.DataFrame:
    """Three nominal attributes in any order, and a class that leans on them."""
    target, _, *nominal = _STORIES[rng.integers(len(_STORIES))]
    columns, lean = {}, rng.normal(0, 0.5, n)
    for i in rng.permutation(3):
        name, values = _attribute(nominal[i])
        codes = rng.permutation(np.arange(n) % len(values))
        columns[name] = np.array(values)[codes]
        lean += rng.normal(size=len(values))[codes]
    yes = lean > np.quantile(lean, rng.uniform(0.3, 0.7))
    return pd.DataFrame({**columns, target: np.where(yes, "yes", "no")})


def tastes(rng: Generator, width: int) -> pd.DataFrame:
    """Twelve records of `width` nominal attributes, for whose values each class has its taste."""
    target, *nominal = _TASTES[rng.integers(len(_TASTES))]
    yes, columns = (rng.permutation(12) < rng.integers(4, 9)).astype(int), {}
    for i in np.sort(rng.permutation(3)[:width]):
        name, values = _attribute(nominal[i])
        shares = rng.dirichlet([2] * len(values), 2)
        columns[name] = np.array(values)[rng.multinomial(1, shares[yes]).argmax(axis=1)]
        require(len(set(columns[name])) == len(values))
    cells = np.column_stack([*columns.values(), np.where(yes, "yes", "no")])
    return pd.DataFrame(cells, columns=pd.Index([*columns, target], dtype=object), dtype=object)


def groups(rng: Generator, n_values: int) -> pd.DataFrame:
    """One nominal attribute of two or three values, whose groups differ in size."""
    target, _, *nominal = _STORIES[rng.integers(len(_STORIES))]
    name, values = _attribute(nominal[2 if n_values == 3 else rng.integers(2)])
    sizes = rng.choice(np.arange(3, 13 if n_values == 2 else 10), n_values, replace=False)
    yes = np.concatenate([np.arange(size) < rng.integers(size + 1) for size in sizes])
    return pd.DataFrame({name: np.repeat(values, sizes), target: np.where(yes, "yes", "no")})


def numbers(rng: Generator) -> pd.DataFrame:
    """Seven records with one numeric attribute, not in order."""
    target, name, *_ = _STORIES[rng.integers(len(_STORIES))]
    values = rng.choice(np.arange(18, 62, 2), 7, replace=False)
    return pd.DataFrame({name: values, target: rng.permutation(["no"] * 4 + ["yes"] * 3)})


def _attribute(written: str) -> tuple[str, list[str]]:
    name, _, values = written.partition(":")
    return name, values.split(",")
