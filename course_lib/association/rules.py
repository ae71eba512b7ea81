"""Association rules X → Y: one rule's figures, and the search for the confident ones."""

import math
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from course_lib import inputs
from course_lib.association import checks
from course_lib.association.candidates import find
from course_lib.progress import progress

MAX_RULES = 2_000_000
_BLOCK = 2_000  # itemsets whose rules are made together


@dataclass(frozen=True)
class Rule:
    """X → Y, with the support counts of X, of Y and of both together, among `n` baskets."""

    antecedent: tuple[Hashable, ...]
    consequent: tuple[Hashable, ...]
    count_x: int
    count_y: int
    count_xy: int
    n: int

    @property
    def support(self) -> float:
        """The share of all baskets that hold both X and Y."""
        return self.count_xy / self.n

    @property
    def confidence(self) -> float:
        """Of the baskets that hold X, the share that hold Y too. NaN if none holds X."""
        return self.count_xy / self.count_x if self.count_x else math.nan

    @property
    def lift(self) -> float:
        """The confidence over the support of Y: 1 when X says nothing about Y."""
        expected = self.count_x * self.count_y
        return self.count_xy * self.n / expected if expected else math.nan


def support_count(baskets: Iterable[Collection[Hashable]], itemset: Collection[Hashable]) -> int:
    """σ(X): the number of baskets that hold every item of X.

    >>> from course_lib import datasets
    >>> support_count(datasets.load("letter_baskets"), {"B", "C"})
    3
    """
    return sum(map(checks.itemset(itemset, "itemset").issubset, checks.baskets(baskets)))


def rule(
    baskets: Iterable[Collection[Hashable]],
    antecedent: Collection[Hashable],
    consequent: Collection[Hashable],
) -> Rule:
    """Measure one rule, frequent or not.

    >>> from course_lib import datasets
    >>> measured = rule(datasets.load("market_baskets"), {"Milk", "Diapers"}, {"Beer"})
    >>> measured.support, measured.confidence == 2 / 3
    (0.4, True)
    """
    rows = checks.baskets(baskets)
    x, y = checks.itemset(antecedent, "antecedent"), checks.itemset(consequent, "consequent")
    if not x or not y or x & y:
        raise ValueError("antecedent and consequent each need an item, and cannot share one.")
    known = frozenset().union(*rows)
    for item in checks.in_order((x | y) - known):
        inputs.one_of("An item of the rule", item, checks.in_order(known))
    count_x, count_y, count_xy = (support_count(rows, items) for items in (x, y, x | y))
    return Rule(checks.in_order(x), checks.in_order(y), count_x, count_y, count_xy, len(rows))


def confident_rules(
    frequent: list[np.ndarray], counts: np.ndarray, chosen: np.ndarray, min_confidence: float
) -> np.ndarray:
    """Three rows, which give each rule's X, Y and σ(XY), the most confident rule first.

    Itemsets are numbered through the levels of `frequent`; `counts` and `chosen` follow that order.
    """
    starts = np.cumsum([0, *map(len, frequent)])

    def number(itemsets: np.ndarray) -> np.ndarray:
        level = itemsets.shape[1] - 1
        return starts[level] + find(itemsets, frequent[level])

    found, total = [np.empty((3, 0), np.intp)], 0
    blocks = [rows[i : i + _BLOCK] for rows in frequent[1:] for i in range(0, len(rows), _BLOCK)]
    for itemsets in progress(blocks, "Making rules"):
        x = itemsets[chosen[number(itemsets)]]
        y, both = x[:, :0], counts[number(x)]
        # Moving an item from X to Y never raises the confidence, so only kept rules are extended.
        while x.shape[1] > 1 and len(x):
            x, y, parent = _move_one_item(x, y)
            both, left = both[parent], number(x)
            kept = both / counts[left] >= min_confidence * (1 - checks.ROUNDING)
            x, y, both = x[kept], y[kept], both[kept]
            found.append(np.array([left[kept], number(y), both]))
            if (total := total + len(x)) > MAX_RULES:
                raise ValueError(
                    f"More than {MAX_RULES:,} rules are confident, which is too many. Raise "
                    "min_confidence, or run apriori with a higher min_support or a max_size."
                )
    rules = np.hstack(found)
    return rules.take(np.lexsort([-rules[2], -rules[2] / counts[rules[0]]]), axis=1)


def _move_one_item(x: np.ndarray, y: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each way to move an item of X to the end of Y, which stays in order so none comes twice."""
    last = y[:, -1:] if y.shape[1] else -1
    parent, column = np.nonzero(x > last)
    staying = ~np.eye(x.shape[1], dtype=bool)[column]
    smaller = x[parent][staying].reshape(-1, x.shape[1] - 1)
    return smaller, np.column_stack([y[parent], x[parent, column]]), parent
