"""Each answer is worked again from the question's text: exactly, then to three figures."""

import re
from base64 import b64decode
from collections import Counter
from itertools import pairwise
from math import log2
from xml.etree import ElementTree

import pytest

from course_lib import datasets
from course_lib.practice import exercise, function_exercise, kinds
from course_lib.working import Table
from tests.support import drawn, questions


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


def grown(records, measure, r):
    """A tree by brute force: a class, or a test with its gain and a function to each subtree."""
    labels = [label for _, label in records]
    if len(set(labels)) == 1:
        return labels[0]
    tests = []
    for name in records[0][0]:
        values = sorted({row[name] for row, _ in records})
        if measure is entropy:
            ways = [lambda x: x]
        elif isinstance(values[0], float):
            ways = [lambda x, t=(a + b) / 2: x <= t for a, b in pairwise(values)]
        else:
            ways = [lambda x, alone=value: x == alone for value in values]
        for way in ways if values[1:] else ():
            left = weighted(measure, [way(row[name]) for row, _ in records], labels, r)
            tests.append((r(measure(labels, r) - left), name, way))
    score, name, way = max(tests, key=lambda test: test[0])

    def below(row):
        return grown([x for x in records if way(x[0][name]) == way(row[name])], measure, r)

    return name, score, below


def whole_tree(q, measure, r):
    def typed(pairs):
        return {name: float(value) if value.isdecimal() else value for name, value in pairs}

    attributes, labels = columns(q)
    rows = [
        typed(zip(attributes, row, strict=True)) for row in zip(*attributes.values(), strict=True)
    ]
    name, score, below = grown(list(zip(rows, labels, strict=True)), measure, r)
    seconds = [below(rows[int(k) - 1])[0] for k in re.findall(r"Record (\d+) meets", str(q))]
    new = [typed(re.findall(r"(\w+) = (\w+)", part.ask)) for part in q.parts[-2:]]
    return name, score, *seconds, *(below(row)[2](row) for row in new)


SOLVERS = {
    "trees.id3": lambda q, r: whole_tree(q, entropy, r),
    "trees.cart": lambda q, r: whole_tree(q, gini, r),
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


def test_every_calculating_kind_is_solved_again():
    assert set(kinds(3)) == {*SOLVERS, "trees.concepts"}


def test_wrong_methods_are_named_from_the_last_figure_alone():
    for q in drawn("trees.information-gain"):
        values, labels = from_counts(q)
        groups = [[y for x, y in zip(values, labels, strict=True) if x == v] for v in set(values)]
        right, parent = gain(values, labels, float), entropy(labels, float)
        methods = {
            "ratio-for-gain": right / entropy(values, float),
            "unweighted-mean": parent - sum(entropy(group, float) for group in groups) / 2,
            "base-ten": right * 0.30103,
            "used-gini": gini(labels, float) - weighted(gini, values, labels, float),
        }
        for name, value in methods.items():
            marked = q.mark({"gain": value})
            assert marked.first_error == "gain", (name, q.seed)
            assert "gain" in marked.mistakes, (name, q.seed)


def test_the_whole_tables_entropy_does_not_pass_at_a_lower_node():
    for q in drawn("trees.second-level"):
        marked = q.mark({"parent": entropy(columns(q)[1], float)})
        assert (marked.first_error, "parent" in marked.mistakes) == ("parent", True)


def test_the_gain_of_a_wrongly_chosen_root_follows():
    for q in drawn("trees.root"):
        attributes, labels = columns(q)
        other = next(name for name in attributes if name != q.answer[1])
        marked = q.mark({"choice": other, "best": gain(attributes[other], labels, float)})
        assert (marked.first_error, marked.statuses["best"]) == ("choice", "follows")


def test_the_gini_at_a_wrong_threshold_follows():
    for q in drawn("trees.threshold"):
        attributes, labels = columns(q)
        values = list(map(float, *attributes.values()))
        cut = next(t for a, b in pairwise(sorted(values)) if (t := (a + b) / 2) != q.answer[0])
        left = weighted(gini, [x <= cut for x in values], labels, float)
        marked = q.mark({"cut": cut, "weighted": left})
        assert (marked.first_error, marked.statuses["weighted"]) == ("cut", "follows")


@pytest.mark.parametrize("name", ["trees.id3", "trees.cart"])
def test_a_drawing_shows_no_test_before_it_is_chosen(name):
    for q in drawn(name)[:3]:
        drawings = q.data()["drawings"]
        assert list(drawings) == [b.key for b in q.blanks if b.key in drawings]
        for n, drawing in enumerate(drawings.values(), 1):
            svg = ElementTree.fromstring(b64decode(re.search(r'base64,([^"]*)', drawing)[1]))
            texts = [text.text for text in svg.findall("{*}text")]
            assert sum(text.endswith("?") or text.startswith("→") for text in texts) == n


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
        (
            "trees.information-gain",
            lambda x, y: gain(x, y, float),
            lambda x, y: gain(x, [label == y[0] for label in y], float),
        ),
        ("trees.best-threshold", lambda x, y: best_cut(x, y)[0], lambda x, y: min(x) + 0.5),
    ],
)
def test_function_exercises(name, right, wrong):
    assert function_exercise(name).check(right)
    assert function_exercise(name).check(wrong).status == "wrong"
