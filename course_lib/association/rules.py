"""Association rules X → Y: one rule's figures, and the search for the confident ones."""

import math
from collections.abc import Collection, Hashable, Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from course_lib import inputs
from course_lib.association import checks
from course_lib.association.checks import Counts, Items
from course_lib.language import tr

MAX_RULES = 2_000_000


@dataclass(frozen=True)
class Rule:
    """X → Y, with the support counts of X, of Y and of both together, among `n` baskets."""

    antecedent: Items
    consequent: Items
    count_x: int
    count_y: int
    count_xy: int
    n: int
    from_table: bool = False  # the counts were added up from a 2 × 2 table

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
    """σ(X): the number of baskets that hold every item of X. An item in no basket is refused.

    >>> from course_lib import datasets
    >>> support_count(datasets.load("letter_baskets"), {"B", "C"})
    3
    """
    rows = checks.baskets(baskets)
    wanted = set(checks.known(itemset, "itemset", set().union(*rows)))
    return sum(wanted.issubset(basket) for basket in rows)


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
    rows, (x, y) = checks.baskets(baskets), checks.sides(antecedent, consequent)
    count_x, count_y, count_xy = (support_count(rows, items) for items in (x, y, x + y))
    return Rule(x, y, count_x, count_y, count_xy, len(rows))


def rule_from_counts(
    *, both: int, only_x: int, only_y: int, neither: int, x: Hashable = "X", y: Hashable = "Y"
) -> Rule:
    """Measure x → y from the four cells of a 2 × 2 table of baskets.

    >>> rule_from_counts(both=2000, only_x=1000, only_y=500, neither=1500).support
    0.4
    """
    cells = {"both": both, "only_x": only_x, "only_y": only_y, "neither": neither}
    both, only_x, only_y, neither = (inputs.whole(name, n, 0, 10**12) for name, n in cells.items())
    if not (n := both + only_x + only_y + neither):
        raise ValueError(tr("The four counts are all 0. The table needs at least one basket."))
    return Rule(*checks.sides([x], [y]), both + only_x, both + only_y, both, n, from_table=True)


@dataclass(frozen=True)
class PossibleRules:
    """The rules that so many `items` could make, whatever the baskets.

    >>> PossibleRules(4).count
    50
    """

    items: int

    def __post_init__(self) -> None:
        inputs.whole("items", self.items, 1, 500)

    @property
    def count(self) -> int:
        """Each item goes left, right or nowhere, and neither side may end up empty."""
        d = int(self.items)
        return 3**d - 2 ** (d + 1) + 1


def confident_rules(chosen: Iterable[Items], counts: Counts, min_confidence: float) -> np.ndarray:
    """A row for each rule that reaches the confidence: the places of X, Y and XY in `counts`."""
    place = {itemset: i for i, itemset in enumerate(counts)}
    least = min_confidence * (1 - checks.ROUNDING)
    rules: list[int] = []
    for xy in chosen:
        both, size, worth_trying = counts[xy], len(xy), True
        # Moving an item from X to Y never raises the confidence: stop at a size that gives no rule.
        while worth_trying and size > 1:
            size, worth_trying = size - 1, False
            for x in combinations(xy, size):
                if both / counts[x] >= least:
                    y = list(xy)
                    for item in x:
                        y.remove(item)
                    rules += place[x], place[tuple(y)], place[xy]
                    worth_trying = True
        if len(rules) > 3 * MAX_RULES:
            message = tr(
                "More than {most} rules are confident. Raise min_confidence or min_support."
            )
            raise ValueError(message.format(most=MAX_RULES))
    return np.fromiter(rules, int).reshape(-1, 3)
