"""Functions to write for chapter 6."""

from itertools import combinations
from typing import Any

from numpy.random import Generator

from course_lib import association
from course_lib.language import tr
from course_lib.practice.tasks import Task, task


def _baskets(rng: Generator, size: int) -> list[set[str]]:
    return [set(rng.choice(list("ABCD"), rng.integers(2, 6)).tolist()) for _ in range(size)]


@task("apriori.support-count")
def support_count() -> Task:
    return Task(
        tr(
            "Write support_count(baskets, itemset), for a list of sets and a set. "
            "Return the number of baskets that hold every item of the itemset."
        ),
        lambda rng, size: {
            "baskets": _baskets(rng, size),
            "itemset": set(rng.choice(list("ABCD"), 2 if size < 6 else 4).tolist()),
        },
        lambda baskets, itemset: sum(itemset <= basket for basket in baskets),
        [
            tr("For two sets, a <= b says whether b holds all of a."),
            tr("sum counts the True values."),
        ],
    )


@task("apriori.confidence")
def confidence() -> Task:
    def case(rng: Generator, size: int) -> dict[str, Any]:
        items, cut = rng.permutation(list("ABCD")).tolist()[:3], rng.integers(1, 3)
        x, y = set(items[:cut]), set(items[cut:])
        return {"baskets": [*_baskets(rng, size), x | y], "antecedent": x, "consequent": y}

    return Task(
        tr(
            "Write confidence(baskets, antecedent, consequent), for a list of sets and two sets. "
            "At least one basket holds the antecedent."
        ),
        case,
        lambda **case: association.rule(**case).confidence,
        [
            tr("Keep the baskets that hold the antecedent."),
            tr("What share of them hold the consequent?"),
        ],
    )


@task("apriori.candidates")
def candidates() -> Task:
    def case(rng: Generator, size: int) -> dict[str, Any]:
        every = list(combinations("ABCDE", 2 if size < 6 else int(rng.choice([1, 2, 3, 3]))))
        chosen = rng.permutation(len(every))[: min(size + 1, 8)]
        return {"frequent": [every[i] for i in sorted(chosen)]}

    return Task(
        tr(
            "Write candidates(frequent), for a sorted list of the frequent itemsets of one size, "
            "each a sorted tuple. Return the set of the candidates, one item longer and as sorted "
            "tuples, that are left after the join and the pruning."
        ),
        case,
        lambda frequent: set(association.join_and_prune(frequent).kept),
        [
            tr(
                "combinations(frequent, 2) gives each two itemsets a and b. Join if a[:-1] == "
                "b[:-1]."
            ),
            tr(
                "combinations(candidate, len(candidate) - 1) gives the subsets that must be "
                "frequent."
            ),
        ],
    )
