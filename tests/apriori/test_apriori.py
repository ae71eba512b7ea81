import copy
import gzip
import json
import math
import pickle
import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from course_lib import association, datasets
from course_lib.association import apriori, frequent, rules

LETTERS = datasets.load("letter_baskets")


def random_baskets(rng):
    items = rng.choice(["ABCDEFG", [1, 2, 3, 10, 256, 0], ["é", "a b", 3, (1, 2), "Z"]])
    density, n = rng.uniform(0.1, 0.9), rng.choice([1, 2, 5, 8, 12, 20, 64, 65])
    return [{item for item in items if rng.random() < density} for _ in range(n)]


def subsets(items):
    return [frozenset(s) for k in range(1, len(items) + 1) for s in combinations(items, k)]


def test_itemsets_and_rules_equal_brute_force_on_500_cases():
    for seed in range(500):
        rng = random.Random(seed)
        baskets = random_baskets(rng)
        n = len(baskets)
        least, confidence = rng.randint(1, n // 2 + 1), Fraction(rng.randint(0, 12), 12)
        sigma = Counter(subset for basket in baskets for subset in subsets(basket))
        found = apriori(baskets, **rng.choice([{"min_count": least}, {"min_support": least / n}]))
        assert found.itemsets == {s: count for s, count in sigma.items() if count >= least}
        expected = {
            (x, s - x): (both / n, both / sigma[x], both * n / (sigma[x] * sigma[s - x]))
            for s, both in found.itemsets.items()
            for x in subsets(s)[:-1]
            if both >= confidence * sigma[x]
        }
        table = found.rules(float(confidence)).to_numpy().tolist()
        assert len(table) == len(expected)
        assert {(x, y): tuple(figures) for x, y, *figures in table} == expected
        order = [(row[3], row[2]) for row in table]
        assert order == sorted(order, reverse=True)


def test_many_short_baskets_of_many_items_equal_brute_force():
    rng = random.Random(0)
    baskets = [rng.sample(range(300), rng.randint(0, 4)) for _ in range(9000)]
    sigma = Counter(subset for basket in baskets for subset in subsets(basket))
    assert apriori(baskets, min_count=2).itemsets == {s: n for s, n in sigma.items() if n >= 2}


def test_each_level_is_the_lectures_join_prune_and_count():
    for seed in range(60):
        rng = random.Random(seed)
        baskets = [set(rng.sample("ABCDEFG", rng.randint(2, 5))) for _ in range(9)]
        found = apriori(baskets, min_count=2)
        for size, level in enumerate(found.levels[1:], 2):
            before = sorted(tuple(sorted(s)) for s in found.itemsets if len(s) == size - 1)
            joined = [a + b[-1:] for a, b in combinations(before, 2) if a[:-1] == b[:-1]]
            fates = found.candidates(size)
            assert [fate.items for fate in fates] == joined
            assert found.candidates(size, 2) == fates[:2]
            for items, pruned_by, count, kept in fates:
                absent = set(combinations(items, size - 1)) - set(before)
                assert pruned_by in (absent or {None})
                assert count == (None if absent else sum(set(items) <= b for b in baskets))
                assert kept == (frozenset(items) in found.itemsets)
            assert level.joined == len(joined)
            assert level.counted == sum(fate.pruned_by is None for fate in fates)


def reference_baskets(path):
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    lines = data.decode().splitlines()
    if path.suffix != ".arff":
        return [line.split("," if path.suffix == ".csv" else None) for line in lines]
    rows = [line.split(",") for line in lines[lines.index("@data") + 1 :] if line]
    return [[i for i, value in enumerate(row) if value == "t"] + row[-1:] for row in rows]


@pytest.mark.parametrize(
    "name",
    [
        "supermarket",
        "groceries",
        "chess",
        "mushroom",
        "retail",
        pytest.param("T10I4D100K", marks=pytest.mark.release),
    ],
)
def test_every_reference_count(oracles, name):
    reference = json.loads((oracles / "baskets/counts.json").read_text())[name]
    baskets = reference_baskets(oracles / "baskets" / reference["file"])
    for least, expected in reference["by_min_count"].items():
        found = apriori(baskets, min_count=int(least))
        assert (found.n, len(found.item_counts)) == (reference["transactions"], reference["items"])
        assert found.item_counts.sum() == reference["item_occurrences"]
        assert list(filter(None, found.sizes)) == expected["itemsets_per_size"]
        assert len(found.itemsets) == expected["itemsets"]
        assert sum(found.itemsets.values()) == expected["sum_of_counts"]
        for confidence, counts in expected["rules"].items():
            table = found.rules(float(confidence))
            assert counts == {
                "all": len(table),
                "single_consequent": sum(len(y) == 1 for y in table["consequent"]),
                "exactly_at_threshold": (table["confidence"] == float(confidence)).sum(),
            }


def test_thresholds_are_exact():
    assert len(apriori([{"a", "b"}] * 7 + [{"c"}] * 93, min_support=0.07).itemsets) == 4
    table = apriori([{"a", "b"}] * 3 + [{"a"}, {"c"}], min_support=0.2).rules(0.75)
    assert table[["antecedent", "confidence"]].to_numpy().tolist() == [[{"b"}, 1], [{"a"}, 0.75]]
    weather = [set(row.items()) for row in datasets.load("weather").to_dict("records")]
    found = apriori(weather, min_support=0.15)
    assert (found.min_count, list(filter(None, found.sizes))) == (3, [12, 26, 4])


def test_a_threshold_computed_in_floating_point_means_its_decimal():
    found = apriori([{"a", "b"}] * 3 + [{"a"}] * 7, min_support=0.1 * 3)
    assert (found.min_count, len(found.rules(0.1 * 3))) == (3, 2)
    assert apriori([{"a"}] * 10, min_support=0.300001).min_count == 4


def test_there_is_no_silent_cap_on_length():
    found = apriori([set("abcdefghi")] * 2, min_support=1)
    assert (len(found.itemsets), max(map(len, found.itemsets)), found.complete) == (511, 9, True)
    cut = apriori([set("abcdefghi")] * 2, min_support=1, max_size=2)
    assert (cut.sizes, cut.complete) == ([9, 36], False)
    assert "max_size=2" in repr(cut)


def test_nothing_frequent_is_no_error_and_one_is_never_ambiguous():
    baskets = [{"a"}, {"b"}, {"c"}]
    found = apriori(baskets, min_support=0.5)
    assert found.itemsets == {}
    assert found.rules(0.5).empty
    assert list(found.rules()) == ["antecedent", "consequent", "support", "confidence", "lift"]
    assert apriori(baskets, min_support=1).sizes == [0]
    assert apriori(baskets, min_count=1).sizes == [3, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        *(({"min_support": s}, "min_support must") for s in (0, -1, 1.01, 30, math.nan, "0.3")),
        *(({"min_count": count}, "min_count must") for count in (0, 0.3, "3")),
        ({}, "one threshold"),
        ({"min_support": 0.5, "min_count": 2}, "one threshold"),
        ({"min_count": 2, "max_size": 0}, "max_size"),
    ],
)
def test_a_bad_threshold_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        apriori(LETTERS, **options)


@pytest.mark.parametrize(
    ("baskets", "message"),
    [
        ([["pain", "lait"], "pain"], r"baskets\[1\] must be a set"),
        ([{"outlook": "sunny"}], r"baskets\[0\] must be a set"),
        ([1, 2], r"baskets\[0\] must be a set"),
        (datasets.load("weather"), "read_baskets"),
        (np.eye(3, dtype=bool), "one-hot"),
        (np.eye(2, dtype=bool), "one-hot"),
        ([[1, 0, 1], [0, 0, 1]], "one-hot"),
        ("till.csv", "read_baskets"),
        (Path("till.csv"), "read_baskets"),
        ({"first": {"a"}}, "values"),
        (0.3, "list of sets"),
        ([], "empty"),
        ([[["a"], ["b"]]], "further lists"),
    ],
)
def test_nothing_is_misread_as_baskets(baskets, message):
    with pytest.raises(ValueError, match=message):
        apriori(baskets, min_count=1)


def test_padding_and_repeats_are_not_items_and_the_baskets_are_left_alone():
    baskets = [["pain", "lait", ""], ["pain", None, math.nan], ["pain", "pain", pd.NA], []]
    before = copy.deepcopy(baskets[:2])
    found = apriori(baskets, min_count=1)
    assert (found.n, found.item_counts.to_dict()) == (4, {"lait": 1, "pain": 3})
    assert baskets[:2] == before


def test_any_collection_of_baskets_will_do_and_a_run_pickles():
    expected = {frozenset({1}): 2}
    rows = [[1, 2], [1, 3]]
    for baskets in (np.array(rows), pd.Series(rows), map(tuple, rows)):
        assert pickle.loads(pickle.dumps(apriori(baskets, 1))).itemsets == expected


def test_chess_at_one_percent_is_refused(oracles):
    chess = reference_baskets(oracles / "baskets/chess.dat")
    with pytest.raises(ValueError, match=r"Raise min_support.*max_size=2"):
        apriori(chess, min_support=0.01)
    assert not apriori(chess, min_support=0.01, max_size=2).complete


@pytest.mark.parametrize(
    ("baskets", "message"),
    [
        ([range(40)] * 1000, "more than 500000 itemsets.*max_size=2"),
        ([range(100_000)] * 2, "more than 12000000 candidates.*max_size=1"),
        ([[i] for i in range(10_000)], "more than 12000000 candidates.*max_size=1"),
    ],
)
def test_a_limit_announces_itself(baskets, message):
    with pytest.raises(ValueError, match=message):
        apriori(baskets, min_count=1)


def test_the_limits_are_reached_and_not_passed(monkeypatch):
    monkeypatch.setattr(frequent, "MAX_ITEMSETS", 17)
    monkeypatch.setattr(rules, "MAX_RULES", 40)
    found = apriori(LETTERS, min_count=2)
    assert (len(found.itemsets), len(found.rules())) == (17, 40)
    monkeypatch.setattr(frequent, "MAX_ITEMSETS", 16)
    monkeypatch.setattr(rules, "MAX_RULES", 39)
    with pytest.raises(ValueError, match="more than 16 itemsets"):
        apriori(LETTERS, min_count=2)
    with pytest.raises(ValueError, match="Raise min_confidence"):
        found.rules()


def test_the_rules_of_one_itemset():
    found = apriori(LETTERS, min_count=2)
    kept = found.rules(2 / 3, of=set("ACD"))
    assert sorted("".join(sorted(x)) for x in kept["antecedent"]) == ["AC", "AD", "CD", "D"]
    for options, message in [
        ({"of": {"A", "E"}}, "frequent itemset"),
        ({"of": "ACD"}, "set or list"),
        ({"min_confidence": 75}, "min_confidence"),
    ]:
        with pytest.raises(ValueError, match=message):
            found.rules(**options)


def test_one_rule_agrees_with_the_table_of_rules():
    for x, y, *figures in apriori(LETTERS, min_count=1).rules().itertuples(index=False):
        measured = association.rule(LETTERS, x, y)
        assert [measured.support, measured.confidence, measured.lift] == figures
    never = association.rule(LETTERS, {"E", "F"}, {"A"})
    assert never.support == 0
    assert math.isnan(never.confidence)
    assert math.isnan(never.lift)


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        ({"milk"}, {"Beer"}, "Did you mean 'Milk'"),
        ("Milk", {"Beer"}, "antecedent must be a set"),
        ({"Milk"}, {"Milk", "Beer"}, "cannot share"),
        ({"Milk"}, set(), "need an item"),
    ],
)
def test_a_bad_rule_is_refused(x, y, message):
    with pytest.raises(ValueError, match=message):
        association.rule(datasets.load("market_baskets"), x, y)


@pytest.mark.parametrize(
    "query",
    [
        lambda baskets, items: association.support_count(baskets, items),
        lambda baskets, items: association.rule(baskets, items, {"Beer"}),
        lambda baskets, items: apriori(baskets, 0.4).rules(of=items),
        lambda baskets, items: apriori(baskets, 0.4).candidates(2, among=items),
        lambda baskets, items: association.hash_tree([{"Milk", "Bread"}]).visit(items),
    ],
)
def test_a_mistyped_item_in_a_query_is_refused(query):
    with pytest.raises(ValueError, match="Did you mean 'Milk'"):
        query(datasets.load("market_baskets"), {"milk", "Bread"})


def test_closed_and_maximal_itemsets_equal_their_definitions():
    for seed in range(150):
        rng = random.Random(seed)
        baskets = random_baskets(rng)
        least = rng.randint(1, len(baskets) // 2 + 1)
        sigma = Counter(subset for basket in baskets for subset in subsets(basket))
        above = {s: [sigma[t] for t in sigma if s < t] for s in sigma if sigma[s] >= least}
        found = apriori(baskets, min_count=least)
        assert found.closed == {s: sigma[s] for s in above if sigma[s] not in above[s]}
        assert found.maximal == {s: sigma[s] for s in above if max(above[s], default=0) < least}


@pytest.mark.parametrize("view", ["closed", "maximal"])
def test_a_run_that_was_cut_short_cannot_tell_what_is_closed_or_maximal(view):
    with pytest.raises(ValueError, match="Remove max_size"):
        getattr(apriori(LETTERS, min_count=2, max_size=2), view)


def sets(text):
    return [frozenset(word) for word in text.split()]


def test_the_textbooks_closed_and_maximal_itemsets():
    found = apriori(sets("ADE ABCE ABDE ACDE BCE BDE CD ABC ADE ABE"), min_count=3)
    assert list(found.maximal) == sets("AC BC CE ABE ADE")
    assert found.itemsets.keys() - found.closed.keys() == set(sets("AD"))


def test_the_textbooks_join_and_prune_in_any_order():
    made = association.join_and_prune(sets("345 123 235 125 134 124 135 234 123"))
    assert list(map("".join, made.joined)) == ["1234", "1235", "1245", "1345", "2345"]
    assert list(map("".join, made.kept)) == ["1234", "1235"]
    assert association.join_and_prune([{10, 2}, {2, 9}, {9, 10}]).kept == [(2, 9, 10)]


def test_the_textbooks_rule_from_a_table():
    r = association.rule_from_counts(both=2000, only_x=1000, only_y=500, neither=1500)
    assert (r.support, r.confidence, r.lift) == (0.4, 2 / 3, 4 / 3)


@pytest.mark.parametrize("items", range(1, 7))
def test_the_possible_rules_are_those_of_one_full_basket(items):
    every = subsets(range(items))
    expected = sum(not x & y for x in every for y in every)
    assert association.PossibleRules(items).count == expected


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: association.join_and_prune(sets("AB ABC")), "same number"),
        (lambda: association.join_and_prune([[i] for i in range(2000)]), "fewer"),
        (lambda: association.rule_from_counts(both=-1, only_x=1, only_y=1, neither=1), "both"),
        (lambda: association.rule_from_counts(both=0, only_x=0, only_y=0, neither=0), "all 0"),
        (lambda: association.PossibleRules(2.5), "items"),
    ],
)
def test_bad_givens_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("seed", range(5))
def test_sparse_baskets_give_their_frequent_pairs_in_order(seed):
    baskets = np.random.default_rng(seed).integers(300, size=(600, 4)).tolist()
    pairs = Counter(pair for basket in baskets for pair in combinations(sorted(set(basket)), 2))
    singles, level, *_ = apriori(baskets, min_count=2).levels
    assert list(level.frequent.items()) == sorted((p, n) for p, n in pairs.items() if n >= 2)
    assert level.joined == level.counted == len(list(combinations(singles.frequent, 2)))
