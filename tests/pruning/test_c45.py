"""C45 against a plain, slow C4.5, and the rules that the reference sets do not exercise."""

import numpy as np
import pandas as pd
import pytest

from course_lib import trees
from tests.pruning.plain_c45 import PlainC45


def random_table(rng):
    n, k = int(rng.integers(8, 90)), int(rng.integers(2, 4))
    arities = [rng.choice([None, None, 2, 3, 5, n // 3 + 1]) for _ in range(rng.integers(1, 5))]
    columns = [rng.integers(0, arity or 14, n) for arity in arities]
    y = np.where(
        rng.random(n) < 0.25, rng.integers(0, k, n), (columns[0] // 2 + columns[-1] // 3) % k
    )
    cells = np.where(
        rng.random((n, len(columns))) < rng.choice([0, 0.2]), np.nan, np.transpose(columns)
    )
    X = pd.DataFrame(cells)
    for j, arity in enumerate(arities):
        X[j] = pd.Categorical(X[j], range(arity)) if arity else X[j]
    rows = [[None if np.isnan(v) else v for v in row] for row in cells]
    return (
        X,
        pd.Categorical(y, range(k)),
        [(r, c, 1) for r, c in zip(rows, y, strict=True)],
        arities,
    )


@pytest.mark.parametrize("seed", range(300))
def test_equals_a_plain_c45(seed):
    rng = np.random.default_rng(seed)
    X, y, records, arities = random_table(rng)
    options = {
        "confidence": rng.choice([0.1, 0.25, 0.5]),
        "min_leaf": int(rng.integers(1, 4)),
        "raising": seed % 4 > 0,
    }
    plain = PlainC45(records, arities, len(y.categories), **options)
    nodes = trees.C45(**options).fit(X, y).tree_.root.nodes()
    for node, (test, counts) in zip(nodes, plain.listing(plain.root), strict=True):
        assert test == (None if node.is_leaf else (node.attribute.name, node.threshold))
        assert node.counts == pytest.approx(counts)


def test_a_side_never_needs_more_than_25_records():
    x = np.arange(1000)  # a tenth for each class would be 50
    assert trees.C45().fit(x[:, None], x < 30).tree_.root.threshold == 29
    assert trees.C45(prune=False).fit(x[:, None], x < 20).tree_.root.threshold == 24


def test_a_lone_eligible_identifier_makes_a_leaf():
    X = pd.DataFrame({"id": np.repeat(list("abcdef"), 3), "constant": "same"})
    y = np.repeat([0, 1] * 3, 3)
    assert trees.C45().fit(X, y).n_leaves_ == 1
    assert trees.C45().fit(X[["id"]], y).n_leaves_ == 6  # unless every attribute is many-valued


def test_no_cut_lies_between_nearly_equal_numbers():
    y = [0] * 5 + [1] * 5
    assert trees.C45().fit([[1.0]] * 5 + [[1.000001]] * 5, y).n_leaves_ == 1
    assert trees.C45().fit([[1.0]] * 5 + [[1.0001]] * 5, y).n_leaves_ == 2


def test_records_without_a_class_are_left_out():
    model = trees.C45().fit([[1], [1], [2], [2], [9]], ["a", "a", "b", "b", None])
    assert model.tree_.root.counts == (2, 2)
