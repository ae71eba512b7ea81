import random
from itertools import combinations

import pytest

from course_lib import datasets
from course_lib.association import apriori, hash_tree

CANDIDATES = datasets.load("hash_tree_candidates")


def spelt(itemsets):
    return " ".join("".join(map(str, items)) for items in itemsets)


def test_the_courses_tree():
    tree = hash_tree(CANDIDATES)
    leaves = "145|124 457|125 458|159|136|234 567|345|356 357 689|367 368"
    assert "|".join(spelt(leaf.candidates) for leaf in tree.leaves) == leaves
    visit = tree.visit({1, 2, 3, 5, 6})
    assert (len(visit.leaves), len(visit.compared), spelt(visit.matched)) == (5, 9, "125 136 356")
    assert spelt(route.hashed for route in visit.routes()) == "123 125 126 13 156 2 35"


def test_its_counts_equal_aprioris():
    for seed in range(60):
        rng = random.Random(seed)
        items = rng.choice([range(9), "ABCDEFGHI", [2, 30, 4, "a", "b", "c", "d"]])
        baskets = [rng.sample(items, rng.randint(0, 7)) for _ in range(15)]
        found = apriori(baskets, min_count=2)
        for size in range(1, found.passes + 1):
            counted = [c for c in found.candidates(size) if c.pruned_by is None]
            expected = {frozenset(c.items): c.support_count for c in counted}
            tree = hash_tree(list(expected), branches=rng.randint(2, 4), max_leaf=rng.randint(1, 4))
            assert tree.count(baskets) == expected


def test_a_visit_reaches_the_leaves_of_its_subsets_and_no_other():
    for seed in range(200):
        rng = random.Random(seed)
        size, branches = rng.randint(1, 4), rng.randint(2, 4)
        candidates = [rng.sample(range(1, 10), size) for _ in range(rng.randint(1, 20))]
        tree = hash_tree(candidates, branches=branches, max_leaf=2)
        transaction = sorted(rng.sample(range(1, 12), rng.randint(0, 7)))
        paths = [tuple((p - 1) % branches for p in s) for s in combinations(transaction, size)]
        expected = [n for n in tree.leaves if any(p[: len(n.path)] == n.path for p in paths)]
        visit = tree.visit(transaction)
        assert list(visit.leaves) == expected
        assert {route.leaf for route in visit.routes()} - {None} == set(expected)
        assert all(len(leaf.candidates) <= 2 or len(leaf.path) == size for leaf in tree.leaves)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: hash_tree([]), "candidates is empty"),
        (lambda: hash_tree([{1, 2}, {1, 2, 3}]), "same number"),
        (lambda: hash_tree(["145"]), r"candidates\[0\]"),
        (lambda: hash_tree(CANDIDATES, branches=1), "branches"),
        (lambda: hash_tree(CANDIDATES, max_leaf=0), "max_leaf"),
        (lambda: hash_tree(CANDIDATES).visit("12356"), "transaction must be a set"),
        (lambda: hash_tree(CANDIDATES).visit(set("12356")), "Did you mean 1"),
        (lambda: hash_tree(CANDIDATES).visit(set("ABC")), "hold numbers"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
