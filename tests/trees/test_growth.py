"""Splits and grown trees, against brute force and scikit-learn."""

import pickle
from collections import Counter
from itertools import combinations, pairwise, product
from math import log2

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

from course_lib import datasets, trees
from course_lib.trees.engine import counting, routing

MEASURES = {
    "gini": lambda p: 1 - sum(x * x for x in p),
    "entropy": lambda p: -sum(x * log2(x) for x in p),
    "error": lambda p: 1 - max(p),
}
MODELS = [trees.ID3, trees.CART, lambda: trees.C45(min_leaf=1, prune=False)]


def weighted(groups, criterion):
    shares = ([n / len(g) for n in Counter(g).values()] for g in groups)
    total = sum(len(g) * MEASURES[criterion](p) for g, p in zip(groups, shares, strict=True))
    return total / sum(map(len, groups))


def divisions(column, binary):
    """Every allowed split of a column, as a branch for each record."""
    values = sorted(set(column))
    if column.dtype.kind in "if":
        return [column > (low + high) / 2 for low, high in pairwise(values)]
    if not binary:
        return [column] if len(values) > 1 else []
    return [column.isin(c) for n in range(1, len(values)) for c in combinations(values, n)]


def best_remainder(table, columns, criterion, binary, min_leaf=1):
    ways = [way for name in columns for way in divisions(table[name], binary)]
    grouped = ([list(g) for _, g in table["y"].groupby(way)] for way in ways)
    allowed = (g for g in grouped if min(map(len, g)) >= min_leaf)
    return min((weighted(groups, criterion) for groups in allowed), default=None)


def random_table(seed, rows=30):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "a": rng.choice(list("pqrst"), rows),
            "b": rng.integers(0, 6, rows),
            "c": rng.normal(size=rows),
            "d": rng.choice(list("uv"), rows),
            "y": rng.choice(list("xyz")[: 2 + seed % 2], rows),
        }
    )


@pytest.mark.parametrize("criterion", MEASURES)
@pytest.mark.parametrize("seed", range(8))
def test_a_split_is_the_best_of_its_kind(seed, criterion):
    table = random_table(seed)
    for name, binary in [("a", False), ("a", True), ("b", None), ("c", None)]:
        s = trees.split(table, name, "y", criterion, binary=binary)
        best = best_remainder(table, [name], criterion, binary)
        assert s.gain == pytest.approx(weighted([table["y"]], criterion) - best, abs=1e-12)
        assert s.split_info == pytest.approx(MEASURES["entropy"]([n / 30 for n in s.sizes]))
        assert s.gain_ratio == pytest.approx(s.gain / s.split_info)
        if binary is not False:
            assert min(way.weighted_impurity for way in s.alternatives()) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(18))
def test_every_node_takes_the_best_split(seed):
    table, criterion = random_table(seed, 24), list(MEASURES)[seed % 3]
    binary, min_leaf = seed >= 6, 1 + 2 * (seed >= 12)
    model = trees.CART(criterion, min_leaf=min_leaf) if binary else trees.ID3(criterion)
    waiting = [(model.fit(table.drop(columns="y"), table["y"]).tree_.root, table)]
    for node, rows in waiting:
        assert node.counts == tuple((rows["y"] == label).sum() for label in model.classes_)
        best = best_remainder(rows, "abcd", criterion, binary, min_leaf)
        assert node.is_leaf == (rows["y"].nunique() == 1 or best is None)
        if not node.is_leaf:
            column = rows[node.attribute.name]
            parts = [
                rows[column.isin(c.values) if c.values else (column > node.threshold) == c.branch]
                for c in node.children
            ]
            assert weighted([list(p["y"]) for p in parts], criterion) == pytest.approx(best)
            waiting += zip(node.children, parts, strict=True)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("rows", [600, 50_000])
def test_cart_agrees_with_scikit_learn(rows, criterion):
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows + 500, 5)).astype(np.float32)
    y = np.digitize(X[:, 0] + X[:, 1] * X[:, 2] + rng.normal(size=len(X)), [-0.7, 0.7])
    ours = trees.CART(criterion, max_depth=4, min_leaf=20).fit(X[:rows], y[:rows])
    theirs = DecisionTreeClassifier(criterion=criterion, max_depth=4, min_samples_leaf=20)
    assert np.allclose(ours.predict_proba(X), theirs.fit(X[:rows], y[:rows]).predict_proba(X))


def test_many_values_in_two_classes_still_get_the_best_subset():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {"a": rng.choice(list("abcdefghijklm"), 200), "y": rng.integers(0, 2, 200)}
    )
    counts = pd.crosstab(table["a"], table["y"]).to_numpy()
    inside = (np.arange(1, 2**13 - 1)[:, None] >> np.arange(13) & 1) @ counts
    sides = inside, counts.sum(axis=0) - inside
    best = sum(2 * side.prod(axis=1) / side.sum(axis=1) for side in sides).min() / 200
    assert trees.split(table, "a", "y", "gini", binary=True).weighted_impurity == pytest.approx(
        best
    )


def test_gain_ratio_chooses_another_attribute_than_gain():
    customers = datasets.load("customers").astype(str)
    X, y = customers.drop(columns="class"), customers["class"]
    assert trees.ID3().fit(X, y).tree_.root.attribute.name == "customer_id"
    assert trees.ID3("gain_ratio").fit(X, y).tree_.root.attribute.name == "car_type"


@pytest.mark.parametrize("model", MODELS)
def test_ties_go_to_the_first_column_and_class(model):
    X, y = pd.DataFrame({"A": [0, 0, 1, 1], "B": [0, 0, 1, 1]}), ["non", "non", "oui", "oui"]
    assert model().fit(X, y).tree_.root.attribute.name == "A"
    assert [s.attribute.name for s in trees.compare(X.assign(y=y)).winners] == ["A", "B"]
    declared = pd.Categorical(["non", "oui"], ["oui", "non"])
    assert model().fit([[1], [1]], declared).predict([[1]]).tolist() == ["oui"]
    assert model().fit([[1], [1]], list(declared)).predict([[1]]).tolist() == ["non"]


def test_ties_go_to_the_lowest_threshold():
    table = pd.DataFrame({"x": [1, 2, 3, 4], "y": list("abba")})
    assert trees.split(table, "x").threshold == 1.5
    assert trees.CART().fit(table[["x"]], table["y"]).tree_.root.threshold == 1.5


@pytest.mark.parametrize("model", MODELS[:2])
def test_distinct_numbers_stay_distinct(model):
    tree = model().fit([[20240103], [20240104]], ["a", "b"])
    assert tree.tree_.root.threshold == 20240103.5
    assert model().fit([[0.6], [0.7]], ["a", "b"]).predict([[0.65]]).tolist() == ["a"]
    for pair in ([20240103, 20240104], [1 + 2**-52, 1 + 2**-51], [1e308, 1.7e308]):
        X = np.array(pair)[:, None]
        assert model().fit(X, ["a", "b"]).predict(X).tolist() == ["a", "b"]


@pytest.mark.parametrize("model", MODELS)
def test_an_unseen_value_gets_the_majority_of_its_node(model):
    tree = model().fit([["bus"]] * 3 + [["train"]] * 2, ["oui"] * 3 + ["non"] * 2)
    assert tree.predict_proba([["vélo"]]).tolist() == [[0.4, 0.6]]


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("dtype", ["str", "string", object, "category"])
def test_storage_type_changes_nothing(model, dtype):
    weather = datasets.load("weather")
    X = weather.drop(columns="play").astype(dtype).assign(windy=weather["windy"] == "true")
    stored = model().fit(X, weather["play"].astype(dtype)).tree_
    plain = model().fit(weather.drop(columns="play"), weather["play"]).tree_
    assert np.array_equal(stored.counts, plain.counts)
    ratios = [s.gain_ratio for s in trees.compare(X.assign(play=weather["play"])).splits]
    assert ratios == pytest.approx([0.156428, 0.018773, 0.151836, 0.048849], abs=1e-6)
    numbered = model().fit([[s] for s in "aaabbb"], [1, 1, 0, 0, 0, 0])
    assert numbered.predict([["a"], ["b"]]).tolist() == [1, 0]


def test_an_ordinal_attribute_is_cut_in_its_order():
    heat = pd.Categorical(["cold", "mild", "hot"] * 2, ["cold", "mild", "hot"], ordered=True)
    table = pd.DataFrame({"heat": heat, "y": ["no", "yes", "no"] * 2})
    assert trees.split(table, "heat").groups == [("cold",), ("mild", "hot")]
    tree = trees.CART().fit(table[["heat"]], table["y"])
    assert [child.values for child in tree.tree_.root.children] == [("cold",), ("mild", "hot")]
    assert tree.predict([["mild"], ["hot"]]).tolist() == ["yes", "no"]


def test_a_missing_value_follows_the_heaviest_branch():
    tree = trees.CART().fit([[1], [2], [2], [None]], ["a", "b", "b", "b"])
    assert [leaf.counts for leaf in tree.tree_.root.leaves()] == [(1, 0), (0, 3)]
    assert tree.predict_proba([[None]]).tolist() == [[0, 1]]
    table = pd.DataFrame({"x": [1, 2, None, None], "y": list("abab")})
    assert (trees.split(table, "x").gain, trees.split(table, "x").split_info) == (0.5, 1.5)


@pytest.mark.parametrize("criterion", MEASURES)
def test_a_measure_returns_the_impurity_itself(criterion):
    expected = [MEASURES[criterion](p) for p in ([0.7, 0.3], [1], [0.5, 0.5])]
    measure = getattr(trees.measures, criterion)
    assert measure([7, 3]) == pytest.approx(expected[0])
    assert measure([[7, 0, 2], [3, 5, 2]]) == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(30))
def test_a_gap_in_one_record_does_not_change_the_predictions_of_others(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rng.integers(5, 200), 4)).round(seed % 3)
    y, model = rng.integers(0, 2 + seed % 4, len(X)), trees.CART(min_leaf=1 + seed % 5 // 3)
    model.fit(X, y)
    with_a_gap = model.predict_proba([*X, [np.nan] * 4])  # which takes the general way down
    assert np.allclose(model.predict_proba(X), with_a_gap[:-1])


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seed", range(4))
def test_a_rival_carries_the_split_behind_its_gain(model, seed):
    table = random_table(seed, 60)
    X = table.drop(columns="y").mask(np.random.default_rng(seed).random((60, 4)) < 0.1)
    for node in model().fit(X, table["y"]).tree_.root.nodes():
        for rival in node.rivals():
            assert (rival.split is None) == (rival.obstacle is not None)
            assert not rival.split or rival.split.gain == pytest.approx(rival.gain, abs=1e-6)


def test_a_rival_without_a_test_says_why():
    rare = [1] + [0] * 39
    X = pd.DataFrame({"tiny": np.arange(40) * 1e-6, "none": np.nan, "same": "a", "rare": rare})
    root = trees.C45().fit(X, np.arange(40) < 20).tree_.root
    obstacles = [rival.obstacle for rival in root.rivals()]
    assert obstacles == ["too close", "missing", "one value", "small branches"]


@pytest.mark.parametrize("model", [trees.ID3, trees.CART])
def test_two_levels_by_classification_error_with_and_without_an_imposed_root(model):
    """Tan, Steinbach and Kumar, exercise 4.6."""
    counts = [5, 40, 0, 15, 10, 5, 45, 0, 10, 5, 25, 0, 5, 20, 0, 15]
    rows = np.repeat(list(product("01", "01", "01", "+-")), counts, axis=0)
    X, y = pd.DataFrame(rows[:, :3], columns=list("XYZ")), rows[:, 3]
    for root, tested, errors in [(None, "Z", 60), ("X", "X", 20)]:
        tree = model("error", max_depth=2, root=root).fit(X, y).tree_
        assert (tree.root.attribute.name, tree.errors) == (tested, errors)
    assert trees.C45(root="X", prune=False).fit(X, y).tree_.root.attribute.name == "X"
    with pytest.raises(ValueError, match="cannot be the root"):
        model(root="X").fit(X.assign(X="0"), y)


def test_a_split_from_class_counts_alone():
    assert trees.split_from_counts([(2, 1), (1, 2)], "gini").gain == pytest.approx(1 / 18)
    s = trees.split_from_counts({"a": (2, 0), "b": (0, 0), "c": (0, 2)})
    assert (s.values, s.gain, s.split_info) == (("a", "c"), 1, 1)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("seed", range(4))
def test_each_record_meets_one_rule_which_gives_its_class(model, seed):
    def holds(c, x):
        low, high = -np.inf if c.above is None else c.above, np.inf if c.up_to is None else c.up_to
        return low < x <= high if c.attribute.numeric else x in c.values

    table = random_table(seed)
    fitted = model().fit(X := table.drop(columns="y"), table["y"])
    rules = trees.as_rules(fitted)
    for (_, row), label in zip(X.iterrows(), fitted.predict(X), strict=True):
        met = [r for r in rules if all(holds(c, row[c.attribute.name]) for c in r.conditions)]
        assert [rule.label for rule in met] == [label]


def test_a_tree_of_5000_levels():
    X, y = np.arange(5001)[:, None], np.arange(5001) % 2
    model = pickle.loads(pickle.dumps(trees.CART().fit(X, y)))
    assert (model.tree_.depth, len(model.tree_.root.leaves())) == (5000, 5001)
    assert (model.predict(X) == y).all()
    assert trees.prune_by_penalty(model, 1).tree.n_leaves == 1


def test_a_tree_too_large_to_hold_is_refused(monkeypatch):
    monkeypatch.setattr(routing, "MAX_BYTES", 10_000)
    names = np.random.default_rng(0).integers(0, 80, (200, 2)).astype(str)
    with pytest.raises(ValueError, match="max_depth"):
        trees.ID3().fit(names, np.arange(200) % 2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda t: trees.split(t, "home_ownr"), "Did you mean 'home_owner'"),
        (lambda t: trees.split(t, "home_owner", "Defaulted"), "Did you mean 'defaulted'"),
        (lambda t: trees.split("home_owner", t), "first argument"),
        (lambda t: trees.split(t, "home_owner", criterion="Gini"), "Did you mean 'gini'"),
        (lambda t: trees.split(t, "home_owner", threshold=3), "not numeric"),
        (lambda t: trees.split(t, "marital_status", subset=["single"]), "Did you mean 'Single'"),
        (lambda t: trees.split(t[:0], "home_owner"), "empty"),
        (lambda t: trees.CART(max_depth=-1).fit(t.iloc[:, :3], t["defaulted"]), "max_depth"),
        (lambda t: trees.C45(confidence=25).fit(t.iloc[:, :3], t["defaulted"]), "confidence"),
        (lambda t: trees.impurity([3, -1]), "count"),
        (lambda t: trees.ID3(root="home_ownr").fit(t.iloc[:, :3], t["defaulted"]), "Did you mean"),
        (lambda t: trees.split_from_counts([2, 1]), "class counts"),
        (lambda t: trees.split_from_counts([(2, 1), (1,)]), "each class"),
        (lambda t: trees.split_from_counts([(2, 1.5)]), "whole"),
        (lambda t: trees.split_from_counts([(0, 0)]), "at least one"),
    ],
)
def test_slips_get_a_message(call, message):
    with pytest.raises(ValueError, match=message):
        call(datasets.load("loan"))


@pytest.mark.parametrize("make", MODELS)
@pytest.mark.parametrize("seed", range(6))
def test_a_tree_is_the_same_when_counted_as_a_huge_table_is(make, seed, monkeypatch):
    """That is one attribute at a time, with keys of 64 bits."""
    table = random_table(seed, 80)
    X = table.drop(columns="y").mask(np.random.default_rng(seed).random((80, 4)) < 0.1)
    usual = make().fit(X, table["y"]).tree_
    monkeypatch.setattr(counting, "_BLOCK", 1)
    monkeypatch.setattr(counting, "_whole", lambda largest: np.int64)
    huge = make().fit(X, table["y"]).tree_
    assert usual.depth > 1
    np.testing.assert_allclose(huge.counts, usual.counts)
    np.testing.assert_array_equal(huge.tests.threshold, usual.tests.threshold)
