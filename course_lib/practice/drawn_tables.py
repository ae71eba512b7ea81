"""The small tables that questions are set on, drawn at random. The class is the last column."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib.language import V_
from course_lib.practice.registry import require

YES, NO = V_("yes"), V_("no")
# The class; a numeric attribute; attributes of two, two and three values, each after its name.
_STORIES = [
    (
        V_("buys"),
        V_("age"),
        (V_("account"), V_("guest"), V_("member")),
        (V_("device"), V_("laptop"), V_("phone")),
        (V_("source"), V_("advert"), V_("friend"), V_("search")),
    ),
    (
        V_("late"),
        V_("distance"),
        (V_("road"), V_("dry"), V_("wet")),
        (V_("day"), V_("weekday"), V_("weekend")),
        (V_("transport"), V_("bike"), V_("bus"), V_("train")),
    ),
    (
        V_("passes"),
        V_("hours"),
        (V_("study"), V_("alone"), V_("group")),
        (V_("session"), V_("evening"), V_("morning")),
        (V_("subject"), V_("art"), V_("law"), V_("maths")),
    ),
    (
        V_("renews"),
        V_("months"),
        (V_("price"), V_("full"), V_("reduced")),
        (V_("billing"), V_("monthly"), V_("yearly")),
        (V_("region"), V_("east"), V_("north"), V_("south")),
    ),
]
_TASTES = [  # the class; three attributes
    (
        V_("spam"),
        (V_("sender"), V_("known"), V_("new")),
        (V_("length"), V_("long"), V_("medium"), V_("short")),
        (V_("link"), V_("with"), V_("without")),
    ),
    (
        V_("late"),
        (V_("ticket"), V_("day"), V_("season")),
        (V_("sky"), V_("cloud"), V_("rain"), V_("sun")),
        (V_("time"), V_("evening"), V_("morning")),
    ),
    (
        V_("buys"),
        (V_("home"), V_("owned"), V_("rented")),
        (V_("income"), V_("high"), V_("low"), V_("medium")),
        (V_("age"), V_("old"), V_("young")),
    ),
]


def thin(rng: Generator, common: object, kept: float) -> None:
    """Keep only a share of the draws that have a `common` answer, which could be guessed.

    A child generator decides, so the seeds that are kept keep their question.
    """
    require(not common or rng.spawn(1)[0].random() < kept)


def leaning(rng: Generator, n: int, *, even: bool = True) -> pd.DataFrame:
    """Three nominal attributes in any order, and a class that leans on them.

    If `even`, the values of an attribute are equally frequent.
    """
    target, _, *nominal = _STORIES[rng.integers(len(_STORIES))]
    columns, lean = {}, rng.normal(0, 0.5, n)
    for i in rng.permutation(3):
        name, *values = nominal[i]
        codes = rng.permutation(np.arange(n) % len(values)) if even else _codes(rng, n, len(values))
        columns[name] = np.array(values)[codes]
        lean += rng.normal(size=len(values))[codes]
    yes = lean > np.quantile(lean, rng.uniform(0.3, 0.7))
    return pd.DataFrame({**columns, target: np.where(yes, YES, NO)})


def tastes(rng: Generator, width: int) -> pd.DataFrame:
    """Twelve records of `width` nominal attributes, for whose values each class has its taste."""
    target, *nominal = _TASTES[rng.integers(len(_TASTES))]
    yes, columns = (rng.permutation(12) < rng.integers(4, 9)).astype(int), {}
    for i in np.sort(rng.permutation(3)[:width]):
        name, *values = nominal[i]
        shares = rng.dirichlet([2] * len(values), 2)
        columns[name] = np.array(values)[rng.multinomial(1, shares[yes]).argmax(axis=1)]
        require(len(set(columns[name])) == len(values))
    cells = np.column_stack([*columns.values(), np.where(yes, YES, NO)])
    return pd.DataFrame(cells, columns=pd.Index([*columns, target], dtype=object), dtype=object)


def groups(rng: Generator, n_values: int) -> pd.DataFrame:
    """One nominal attribute of two or three values, whose groups differ in size."""
    target, _, *nominal = _STORIES[rng.integers(len(_STORIES))]
    name, *values = nominal[2 if n_values == 3 else rng.integers(2)]
    sizes = rng.choice(np.arange(3, 13 if n_values == 2 else 10), n_values, replace=False)
    yes = np.concatenate([np.arange(size) < rng.integers(size + 1) for size in sizes])
    return pd.DataFrame({name: np.repeat(values, sizes), target: np.where(yes, YES, NO)})


def numbers(rng: Generator) -> pd.DataFrame:
    """Seven records with one numeric attribute, not in order."""
    target, name, *_ = _STORIES[rng.integers(len(_STORIES))]
    values = rng.choice(np.arange(18, 62, 2), 7, replace=False)
    return pd.DataFrame({name: values, target: rng.permutation([NO] * 4 + [YES] * 3)})


def planted(rng: Generator, n: int, *, binary: bool) -> pd.DataFrame:
    """Three attributes, and a class that a tree of three tests decides.

    For a `binary` tree, one attribute is a number of four values.
    """
    target, number, *nominal = _STORIES[rng.integers(len(_STORIES))]
    attributes: dict[str, Any] = {name: values for name, *values in nominal}
    if binary:
        del attributes[nominal[rng.integers(2)][0]]
        attributes[number] = np.sort(rng.choice(np.arange(18, 62, 2), 4, replace=False))
    names = rng.permutation(list(attributes)).tolist()
    codes = {name: _codes(rng, n, len(attributes[name])) for name in names}

    tests = {}
    for name, code in codes.items():
        ways = range(1 if len(attributes[name]) == 2 else 3)
        tests[name] = [code <= v if name == number else code == v for v in ways]
    root, *others = (names[i] for i in rng.permutation(3))
    branch = rng.choice(tests[root]) if binary else codes[root]
    yes = np.full(n, rng.random() < 0.5)
    for value, mostly_yes in zip(rng.permutation(np.unique(branch)), (True, False), strict=False):
        here = branch == value
        each = [test[here] for name in others for test in tests[name]]
        uneven = [test for test in each if 1 / 6 <= abs(test.mean() - 0.5) < 0.5]
        require(uneven)
        answers = rng.choice(uneven)
        yes[here] = answers if (answers.mean() > 0.5) == mostly_yes else ~answers
    rivals = [test for name in others for test in (tests[name] if binary else [codes[name]])]
    purest = _purity(branch, yes)  # a quick look at the root saves growing most unfit trees
    require(all(_purity(rival, yes) < purest - 0.2 for rival in rivals))
    columns = {name: np.array(attributes[name])[codes[name]] for name in names}
    return pd.DataFrame({**columns, target: np.where(yes, YES, NO)})


def _purity(branch: np.ndarray, yes: np.ndarray) -> float:
    """The number of records times 1 − the weighted Gini."""
    counts = np.bincount(2 * branch + yes, minlength=6).reshape(3, 2).tolist()
    return sum((a * a + b * b) / (a + b) for a, b in counts if a + b)


def _codes(rng: Generator, n: int, n_values: int) -> np.ndarray:
    """A value for each of n records. Each occurs at least twice."""
    rest = rng.integers(n_values, size=n - 2 * n_values)
    return rng.permutation(np.r_[np.arange(n_values).repeat(2), rest])
