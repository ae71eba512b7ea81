"""Each pruning finds the cheapest of all the pruned trees, and the smallest among equals."""

from itertools import product
from math import sqrt

import numpy as np
import pandas as pd
import pytest

from course_lib import trees


def cheapest(node, cost):
    """(cost, leaves) of the best pruning, by listing every one."""

    def prunings(node):
        below = product(*map(prunings, node.children)) if node.children else []
        return [[node], *([leaf for part in parts for leaf in part] for parts in below)]

    return min((round(sum(map(cost, leaves)), 6), len(leaves)) for leaves in prunings(node))


def reaches(node, x):
    while node.parent:
        if (x[node.parent.attribute.name] > node.parent.threshold) != node.branch:
            return False
        node = node.parent
    return True


@pytest.mark.parametrize("seed", range(12))
def test_pruning_is_the_cheapest(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(rng.random((70, 2)))
    y = np.where(rng.random(70) < 0.25, X[0] < 0.5, X[0] > 0.5)
    model = trees.CART(max_depth=4).fit(X[:45], y[:45])
    penalty, z = rng.choice([0, 0.5, 1, 2]), rng.choice([0.68, 1.5])
    held_out = list(zip(X[45:].to_numpy(), y[45:], strict=True))

    def bound(node):
        n, e = node.size, node.errors
        return (e + z * z / 2 + z * sqrt(e * (n - e) / n + z * z / 4)) * n / (n + z * z)

    for pruning, cost in [
        (trees.prune_by_penalty(model, penalty), lambda node: node.errors + penalty),
        (trees.prune_by_bounds(model, z), bound),
        (
            trees.prune_by_validation(model, X[45:], y[45:]),
            lambda node: sum(reaches(node, x) and c != node.label for x, c in held_out),
        ),
    ]:
        leaves = pruning.tree.root.leaves()
        assert (round(sum(map(cost, leaves)), 6), len(leaves)) == cheapest(model.tree_.root, cost)


@pytest.mark.parametrize("penalty", [0, 0.5, 3])
def test_a_useless_split_is_pruned(penalty):
    X, y = [[1]] * 3 + [[2]] * 3, ["oui"] * 5 + ["non"]
    assert trees.CART().fit(X, y).n_leaves_ == 2
    root = trees.CART(penalty=penalty).fit(X, y).tree_.root
    assert (root.is_leaf, root.label) == (True, "oui")


def test_a_validation_record_with_no_branch_counts_on_both_sides():
    tree = trees.from_leaves({"bus": (3, 0), "train": (0, 2)}, names={"": "travel"})
    X = pd.DataFrame({"travel": ["train", "bike", "bike"]})
    (decision,) = trees.prune_by_validation(tree, X, ["-", "-", "-"]).decisions
    assert (decision.as_leaf, decision.as_subtree, decision.action) == (3, 2, "keep")


def test_validation_labels_and_rows_are_checked():
    tree = trees.from_leaves(
        {"high": (6, 1), "low": (1, 2)}, ["repays", "defaults"], {"": "income"}
    )
    X = pd.DataFrame({"income": ["low", "high", "low"]})
    y = pd.Series(["repay", "repays", "defaults"])
    with pytest.raises(ValueError, match="'repay'"):
        trees.prune_by_validation(tree, X, y)
    (decision,) = trees.prune_by_validation(tree, X, y, classes=["repay"]).decisions
    assert (decision.as_leaf, decision.as_subtree) == (2, 1)
    with pytest.raises(ValueError, match="order"):
        trees.prune_by_validation(tree, X.sort_values("income"), y.replace("repay", "repays"))


@pytest.mark.parametrize(
    ("leaves", "message"),
    [
        ({}, "at least one"),
        ({"L": (1, 2, 3)}, "each class"),
        ({"L": (1, 2), "LL": (1, 1)}, "under"),
    ],
)
def test_a_badly_written_tree_gets_a_message(leaves, message):
    with pytest.raises(ValueError, match=message):
        trees.from_leaves(leaves)
