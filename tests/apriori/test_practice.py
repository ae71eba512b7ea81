"""Each question is solved again here, from its printed text alone."""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from course_lib import datasets
from course_lib.practice import exercise, function_exercise, kinds
from tests.support import questions


def sets(text):
    return [tuple(found.split(", ")) for found in re.findall(r"\{(.*?)\}", str(text))]


def sigma(baskets, items):
    return sum(set(items) <= set(basket) for basket in baskets)


def family(itemsets):
    return set(map(frozenset, itemsets))


def join(frequent):
    return [a + b[-1:] for a, b in combinations(frequent, 2) if a[:-1] == b[:-1]]


def prune(joined, frequent):
    return [c for c in joined if set(combinations(c, len(c) - 1)) <= set(frequent)]


def three_figures(x):
    return float(f"{x:.3g}")


def test_every_kind_is_solved_here():
    assert len(kinds(6)) == 8


def test_support_and_confidence():
    for q in questions("apriori.support-confidence"):
        *baskets, x, y = sets(q.given)
        both, left = sigma(baskets, x + y), sigma(baskets, x)
        assert q.answer == (left, both / len(baskets), both / left)


def test_support_and_confidence_on_an_instructors_table():
    weather = datasets.load("weather")
    baskets = [[f"{k}={v}" for k, v in row.items()] for row in weather.to_dict("records")]
    for seed in range(10):
        q = exercise("apriori.support-confidence", seed, table=weather)
        x, y = sets(q.given)
        both, left = sigma(baskets, x + y), sigma(baskets, x)
        assert q.answer == (left, both / 14, both / left)
    with pytest.raises(ValueError, match="at most 40"):
        exercise("apriori.support-confidence", table=datasets.load("titanic"))


def test_lift():
    for q in questions("apriori.lift"):
        n, both, only_x, only_y, _ = map(int, re.findall(r"\d+", str(q.given)))
        confidence, support = both / (both + only_x), (both + only_y) / n
        assert q.answer == (
            pytest.approx(confidence / support),
            "more" if confidence > support else "less",
        )
        by_hand = three_figures(three_figures(confidence) / three_figures(support))
        assert q.check(by_hand, q.answer[1])


def test_lattice():
    for q in questions("apriori.lattice"):
        n, k = map(int, re.findall(r"(\d+) items", str(q)))
        every = [s for size in range(n + 1) for s in combinations("ABCDEFGHIJ"[:n], size)]
        (rare,) = sets(q)
        assert q.answer == (sum(len(s) == k for s in every), sum(set(rare) < set(s) for s in every))


def test_join_and_prune():
    for q in questions("apriori.join-prune"):
        frequent = sets(q)
        assert q.answer == (family(join(frequent)), family(prune(join(frequent), frequent)))


def test_run():
    for q in questions("apriori.run"):
        baskets, percent = sets(q), int(re.search(r"(\d+)%", str(q))[1])
        least = math.ceil(Fraction(percent * len(baskets), 100))
        pairs, triples, more = (
            [s for s in combinations("ABCDE", k) if sigma(baskets, s) >= least] for k in (2, 3, 4)
        )
        assert q.answer == (
            least,
            family(pairs),
            family(prune(join(pairs), pairs)),
            family(triples),
        )
        assert not more


def test_hash_tree():
    def path(items):
        return tuple((p - 1) % 3 for p in items)

    for q in questions("apriori.hash-tree"):
        *candidates, t = [tuple(map(int, s)) for s in sets(q)]
        sharing = Counter(path(c[:depth]) for c in candidates for depth in (1, 2, 3))
        leaf = {
            c: next(path(c[:d]) for d in (1, 2, 3) if sharing[path(c[:d])] <= 3) for c in candidates
        }
        reached = {path(s[:depth]) for s in combinations(t, 3) for depth in (1, 2, 3)}
        compared = sum(leaf[c] in reached for c in candidates)
        matched = family(c for c in candidates if set(c) <= set(t))
        assert q.answer == (len(set(leaf.values())), compared, matched)


def test_rules():
    for q in questions("apriori.rules"):
        *baskets, whole = sets(q)
        percent, both = int(re.search(r"(\d+)%", str(q))[1]), sigma(baskets, whole)
        sides = [*combinations(whole, 1), *combinations(whole, 2)]
        assert q.answer == family(x for x in sides if 100 * both >= percent * sigma(baskets, x))


def test_true_statement():
    true = r"If \{., ., .\} is frequent|If \{., .\} is not|.*same support|.*at least as confident"
    true += "|.*once for each size|.*first 2 items|.*store the candidates"
    for q in questions("apriori.true-statement"):
        assert [option for option in q.parts[0].options if re.match(true, option)] == [q.answer]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("support-count", sigma, [lambda b, s: sum(s < one for one in b), lambda b, s: b.count(s)]),
        (
            "confidence",
            lambda b, x, y: sigma(b, x | y) / sigma(b, x),
            [
                lambda b, x, y: sigma(b, x | y) / len(b),
                lambda b, x, y: sigma(b, x | y) / sigma(b, y),
            ],
        ),
        (
            "candidates",
            lambda f: prune(join(f), f),
            [join, lambda f: [c for c in join(f) if c[1:] in f]],
        ),
    ],
)
def test_a_function_exercise_tells_right_from_wrong(name, right, wrong):
    task = function_exercise(f"apriori.{name}")
    assert task.check(right)
    assert [task.check(function).status for function in wrong] == ["wrong", "wrong"]
