"""The course's tables and a few real ones. Nothing is downloaded."""

from importlib.resources import files

import pandas as pd

from course_lib import inputs
from course_lib.datasets.credits import ENTRIES
from course_lib.language import tr, word

_FOLDER = files(__name__)
_BUNDLED = {"iris", "wine", "breast_cancer", "digits", "diabetes"}  # with scikit-learn


def catalogue() -> pd.DataFrame:
    """What each data set is, whom to credit, and whether it is printed, reconstructed or real."""
    rows = [(tr(about), word(origin), tr(credit)) for about, origin, credit in ENTRIES.values()]
    return pd.DataFrame(rows, list(ENTRIES), ["about", "origin", "credit"])


def load(name: str) -> pd.DataFrame | list[frozenset]:
    """A table with its target last, or a list of baskets. `catalogue()` lists the names.

    >>> load("weather").shape
    (14, 5)
    >>> sorted(load("market_baskets")[0])
    ['Bread', 'Milk']
    """
    inputs.one_of("name", name, ENTRIES)
    if name in _BUNDLED:
        return _bundled(name)
    if name == "titanic":
        groups = _read("titanic_counts")
        return groups.loc[groups.index.repeat(groups.pop("people"))].reset_index(drop=True)
    table = _read(name)
    if name == "hash_tree_candidates":
        return [frozenset(row) for row in table.to_numpy().tolist()]
    return [frozenset(items.split()) for items in table["items"]] if "items" in table else table


def _read(name: str) -> pd.DataFrame:
    with (_FOLDER / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file, dtype={"windy": str})


def _bundled(name: str) -> pd.DataFrame:
    from sklearn import datasets

    bunch = getattr(datasets, f"load_{name}")(as_frame=True)
    if name == "diabetes":
        return bunch.data.assign(progression=bunch.target)
    return bunch.data.assign(**{"class": bunch.target_names[bunch.target]})
