"""Frequent itemsets and rules, beside mlxtend and efficient-apriori.

Everyone starts from a list of baskets, and ends with itemsets or rules in the items' own names.
"""

import gzip
import math
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd
from efficient_apriori import generate_rules_apriori, itemsets_from_transactions
from mlxtend import frequent_patterns
from mlxtend.preprocessing import TransactionEncoder

from benchmarks.harness import ORACLES, Job
from course_lib import association

Baskets = list[tuple[str, ...]]


def shop(n: int, items: int = 300, length: int = 8) -> Baskets:
    """Sparse baskets: a few popular items, many rare ones, and a bundle bought together."""
    rng = np.random.default_rng(0)
    popularity = 1 / np.arange(8, items + 8)
    drawn = rng.choice(items, (n, length), p=popularity / popularity.sum())
    bundles = rng.integers(items, size=(25, 4))[rng.integers(25, size=n)]
    rows = np.hstack([drawn, np.where(rng.random((n, 4)) < 0.7, bundles, drawn[:, :1])])
    names = [f"item {i}" for i in range(items)]
    return [tuple(names[i] for i in sorted(set(row))) for row in rows.tolist()]


def survey(n: int, columns: int = 14) -> Baskets:
    """Dense baskets: a table of related attributes, as attribute=value items."""
    rng = np.random.default_rng(0)
    values = np.digitize(rng.normal(size=(n, 1)) + rng.normal(size=(n, columns)), [0.6, 1.5])
    names = [[f"q{column}={value}" for value in range(3)] for column in range(columns)]
    return [tuple(map(list.__getitem__, names, row)) for row in values.tolist()]


def real(name: str) -> Baskets:
    path = ORACLES / "baskets" / name
    data = gzip.decompress(path.read_bytes()) if name.endswith(".gz") else path.read_bytes()
    separator = "," if name.endswith(".csv") else None
    return [tuple(line.split(separator)) for line in data.decode().splitlines()]


def _mlxtend(miner: Callable[..., Any], baskets: Baskets, support: float) -> pd.DataFrame:
    encoder = TransactionEncoder().fit(baskets)
    if len(baskets) * len(encoder.columns_) < 2e8:
        table = pd.DataFrame(encoder.transform(baskets), columns=encoder.columns_)
    else:  # the full table would take gigabytes, so the rare items are dropped while it is sparse
        sparse = encoder.transform(baskets, sparse=True).tocsc()
        common = np.flatnonzero(sparse.getnnz(axis=0) >= support * len(baskets))
        table = pd.DataFrame(sparse[:, common].toarray(), columns=np.take(encoder.columns_, common))
    return miner(table, support, use_colnames=True)


def _miners(baskets: Baskets, support: float) -> dict[str, Callable[[], Any]]:
    # Without low_memory, mlxtend's apriori holds baskets × candidates × size bytes.
    apriori = partial(frequent_patterns.apriori, low_memory=len(baskets) > 1000)
    return {
        "mlxtend apriori": partial(_mlxtend, apriori, baskets, support),
        "mlxtend fpgrowth": partial(_mlxtend, frequent_patterns.fpgrowth, baskets, support),
        "efficient-apriori": lambda: itemsets_from_transactions(baskets, support, 99)[0],
    }


def _same_itemsets(n: int, ours: dict[frozenset, int], theirs: Any) -> bool:
    if isinstance(theirs, pd.DataFrame):
        return ours == dict(zip(theirs["itemsets"], (theirs["support"] * n).round(), strict=True))
    if isinstance(theirs, dict):
        theirs = [pair for level in theirs.values() for pair in level.items()]
    return ours == {frozenset(items): count for items, count in theirs}


def _same_rules(ours: pd.DataFrame, theirs: Any) -> bool:
    if isinstance(theirs, pd.DataFrame):
        pairs = set(zip(theirs["antecedents"], theirs["consequents"], strict=True))
    else:
        pairs = {(frozenset(rule.lhs), frozenset(rule.rhs)) for rule in theirs}
    return pairs == set(zip(ours["antecedent"], ours["consequent"], strict=True))


def _rows(data: str, baskets: Baskets, support: float, confidence: float | None) -> Iterator[Job]:
    n, count = len(baskets), math.ceil(support * len(baskets) - 1e-9)
    data = f"{data}, {n:,} baskets, support {100 * support:g}%"
    miners, agree = _miners(baskets, (count - 0.5) / n), partial(_same_itemsets, n)

    def ours() -> dict[frozenset, int]:
        return association.apriori(baskets, support).itemsets

    yield Job("Frequent itemsets", data, ours, miners, agree)
    if find_spec("fim") and n == 100_000:
        from fim import fpgrowth

        peer = {"pyfim (C)": partial(fpgrowth, baskets, supp=-count)}
        yield Job("Frequent itemsets", data, ours, peer, agree)
    if confidence is None:
        return

    # Rules are timed alone, from each library's own form of the same itemsets.
    found = association.apriori(baskets, support)
    table = pd.DataFrame(found.itemsets.items(), columns=["itemsets", "support"])
    table["support"] /= n
    levels: dict[int, dict[tuple, int]] = {}
    for items, held in found.itemsets.items():
        levels.setdefault(len(items), {})[tuple(sorted(items))] = held
    least = confidence - 1e-9  # so that the peers keep the rules that sit on the threshold
    quietly = np.errstate(invalid="ignore")(frequent_patterns.association_rules)
    peers = {
        "mlxtend": partial(quietly, table, n, min_threshold=least),
        "efficient-apriori": lambda: list(generate_rules_apriori(levels, least, n)),
    }
    data += f", confidence {confidence:.0%}"
    yield Job("Rules", data, partial(found.rules, confidence), peers, _same_rules)


def jobs() -> Iterator[Job]:
    yield from _rows("sparse", shop(1000), 0.005, 0.5)
    yield from _rows("dense", survey(1000), 0.3, 0.8)
    yield from _rows("sparse", shop(100_000, 100, 4), 0.005, 0.5)
    yield from _rows("dense", survey(100_000, 10), 0.3, 0.8)
    yield from _rows("200 items a basket", shop(1000, 2000, 300), 0.85, None)
    yield from _rows("50,000 items on sale", shop(5000, 50_000), 0.01, None)
    if ORACLES.exists():
        yield from _rows("groceries", real("groceries.csv"), 0.005, 0.25)
        yield from _rows("chess", real("chess.dat"), 0.88, 0.95)
        yield from _rows("mushroom", real("mushroom.dat"), 0.3, 0.9)
        yield from _rows("retail", real("retail.dat.gz"), 0.01, None)
