"""Each answer is worked again from the question's text: exactly, then to three figures."""

import re
from collections import Counter
from itertools import pairwise
from math import log2

import pytest

from course_lib import datasets
from course_lib.practice import exercise, function_exercise, kinds
from course_lib.working import Table
from tests.support import questions


def three_figures(x):
    return float(f"{x:.3g}")


def gini(labels, r):
    return r(1 - sum(r(r(n / len(labels)) ** 2) for n in Counter(labels).values()))


def entropy(labels, r):
    shares = [r(n / len(labels)) for n in Counter(labels).values()]
    return r(-sum(r(p * r(log2(p))) for p in shares))


def weighted(measure, values, labels, r):
    groups = [[y for x, y in zip(values, labels, strict=True) if x == v] for v in set(values)]
    return r(sum(r(r(len(group) / len(labels)) * measure(group, r)) for group in groups))


def gain(values, labels, r):
    return r(entropy(labels, r) - weighted(entropy, values, labels, r))


def table(q):
    return next(step for step in q.given if isinstance(step, Table))


def from_counts(q):
    rows = table(q).rows
    pairs = [(row[0], c) for row in rows for c, n in enumerate(row[1:-1]) for _ in range(n)]
    return zip(*pairs, strict=True)


def columns(q, keep=lambda record: True):
    header = table(q).header
    records = [dict(zip(header, row, strict=True)) for row in table(q).rows]
    *attributes, (_, labels) = ((h, [x[h] for x in records if keep(x)]) for h in header[1:])
    return dict(attributes), labels


def node(q, r):
    (counts,) = table(q).rows
    labels = [c for c, n in enumerate(counts) for _ in range(n)]
    return gini(labels, r), entropy(labels, r), r(1 - r(max(counts) / len(labels)))


def ratio(q, r):
    values, labels = from_counts(q)
    return entropy(values, r), r(gain(values, labels, r) / entropy(values, r))


def best_cut(values, labels, r=float):
    cuts = [(a + b) / 2 for a, b in pairwise(sorted(set(values)))]
    return min((weighted(gini, [x <= t for x in values], labels, r), t) for t in cuts)[::-1]


def threshold(q, r):
    attributes, labels = columns(q)
    return best_cut(list(map(float, *attributes.values())), labels, r)


def subset(q, r):
    values, labels = from_counts(q)
    return min((weighted(gini, [x == v for x in values], labels, r), v) for v in set(values))[::-1]


def choose(attributes, labels, r):
    return max((gain(values, labels, r), name) for name, values in attributes.items())[::-1]


def root(q, r):
    return entropy(columns(q)[1], r), *choose(*columns(q), r)


def second_level(q, r):
    name, value = re.search(r"tested where (\w+) = (\w+)", str(q)).groups()
    assert gain(columns(q)[0][name], columns(q)[1], float) >= choose(*columns(q), float)[1] - 1e-9
    best, score = choose(*columns(q, lambda x: x[name] == value), r)
    asked = dict(re.findall(r"(\w+) = (\w+)", q.parts[2].ask))
    _, labels = columns(q, lambda x: (x[name], x[best]) == (asked[name], asked[best]))
    return best, score, Counter(labels).most_common(1)[0][0]


SOLVERS = {
    "trees.impurity": node,
    "trees.gini-split": lambda q, r: weighted(gini, *from_counts(q), r),
    "trees.information-gain": lambda q, r: gain(*from_counts(q), r),
    "trees.gain-ratio": ratio,
    "trees.threshold": threshold,
    "trees.subset": subset,
    "trees.root": root,
    "trees.second-level": second_level,
}


@pytest.mark.parametrize("name", SOLVERS)
def test_the_answer_follows_from_the_text(name):
    for q in questions(name):
        assert q.answer == pytest.approx(SOLVERS[name](q, float))
        assert q.check(SOLVERS[name](q, three_figures)), q.seed


def test_one_statement_is_true():
    assert set(kinds(3)) == {*SOLVERS, "trees.concepts"}
    for q in questions("trees.concepts"):
        true = [o for o in q.parts[0].options if re.search("at most| can |favours|depends", o)]
        assert true == [q.answer]


def test_the_unweighted_mean_is_named():
    q = exercise("trees.gini-split", 0, table=datasets.load("loan")[["home_owner", "defaulted"]])
    assert q.check("12/35")
    assert "unweighted" in q.check("12/49").message


@pytest.mark.parametrize(
    ("name", "data", "answer"),
    [
        ("trees.threshold", "loan", (97500, 3 / 10)),
        ("trees.subset", "loan", ("Married", 12 / 35)),
        ("trees.root", "weather", (0.940286, "outlook", 0.246750)),
        ("trees.root", "customers", (1, "car_type", 0.620319)),
    ],
)
def test_an_instructors_table(name, data, answer):
    assert exercise(name, 0, table=datasets.load(data)).answer == pytest.approx(answer, abs=1e-6)


def test_an_unsuitable_table_is_refused():
    weather = datasets.load("weather")
    with pytest.raises(ValueError, match="numeric attribute"):
        exercise("trees.threshold", 0, table=weather)
    with pytest.raises(ValueError, match="at most 40"):
        exercise("trees.root", 0, table=datasets.load("iris"))
    with pytest.raises(ValueError, match="missing"):
        exercise("trees.gain-ratio", 0, table=weather.mask(weather == "hot"))


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        (
            "trees.entropy",
            lambda counts: entropy([c for c, n in enumerate(counts) for _ in range(n)], float),
            lambda counts: -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts),
        ),
        ("trees.information-gain", lambda x, y: gain(x, y, float), lambda x, y: entropy(y, float)),
        ("trees.best-threshold", lambda x, y: best_cut(x, y)[0], lambda x, y: min(x) + 0.5),
    ],
)
def test_function_exercises(name, right, wrong):
    assert function_exercise(name).check(right)
    assert function_exercise(name).check(wrong).status == "wrong"
