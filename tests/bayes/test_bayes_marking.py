"""A student's whole working, done by a wrong method on the question's own table."""

import math
import re
from statistics import mean, pvariance, stdev, variance

import pytest

from course_lib import datasets
from course_lib.bayes import NaiveBayes
from course_lib.practice import question_on
from tests.bayes.test_bayes_practice import pairs, table
from tests.support import assert_true_rules, drawn

RIGHT = {
    "prior": lambda n, total: n / total,
    "factor": lambda count, n, alpha, values, **_: (count + alpha) / (n + alpha * values),
    "variance": variance,
    "density": lambda gap, s2: math.exp(-(gap**2) / (2 * s2)) / math.sqrt(2 * math.pi * s2),
    "score": lambda prior, factors: prior * math.prod(factors),
    "posterior": lambda score, total: score / total,
}
EVERYWHERE = [
    ("other-prior", "prior", lambda n, total: 1 - n / total),
    ("equal-priors", "prior", lambda n, total: 1 / 2),
    ("no-prior", "score", lambda prior, factors: math.prod(factors)),
    ("added", "score", lambda prior, factors: prior + sum(factors)),
    ("not-normalised", "posterior", lambda score, total: score),
    ("ratio", "posterior", lambda score, total: score / (total - score)),
]
UNSMOOTHED = [
    ("whole-table", "factor", lambda count, **_: count / 12),
    ("reversed", "factor", lambda count, overall, **_: count / overall),
    ("smoothed", "factor", lambda count, n, values, **_: (count + 1) / (n + values)),
]
SMOOTHED = [
    ("smoothed-prior", "prior", lambda n, total: (n + 1) / (total + 2)),
    ("no-smoothing", "factor", lambda count, n, values, **_: count / n or 1 / (n + values)),
    ("numerator-only", "factor", lambda count, n, **_: (count + 1) / n),
    ("plus-one", "factor", lambda count, n, **_: (count + 1) / (n + 1)),
    ("plus-classes", "factor", lambda count, n, **_: (count + 1) / (n + 2)),
]
NORMAL = [
    ("by-n", "variance", pvariance),
    ("deviation", "variance", stdev),
    ("no-constant", "density", lambda gap, s2: math.exp(-(gap**2) / (2 * s2))),
    ("variance-for-sigma", "density", lambda gap, s2: RIGHT["density"](gap, s2**2)),
    ("no-two", "density", lambda gap, s2: RIGHT["density"](gap * math.sqrt(2), s2)),
]
METHODS = {
    "classify": EVERYWHERE + UNSMOOTHED,
    "missing": EVERYWHERE + UNSMOOTHED,
    "smoothing": EVERYWHERE + SMOOTHED,
    "gaussian": EVERYWHERE + NORMAL,
}


def worked(q, **changed):
    how, (rows, target), found = RIGHT | changed, table(q), {}
    new, labels = pairs(q.given.steps[-1].text), sorted({row[target] for row in rows})
    for c, label in enumerate(labels):
        inside, factors = [row for row in rows if row[target] == label], []
        found[f"prior.{c}"] = how["prior"](len(inside), len(rows))
        for name, value in new.items():
            own, column = [row[name] for row in inside], [row[name] for row in rows]
            if q.kind == "bayes.gaussian":
                found[f"mean.{c}.0"] = centre = mean(map(float, own))
                found[f"variance.{c}.0"] = spread = how["variance"](map(float, own))
                factors.append(how["density"](int(value) - centre, spread))
            else:
                counts = {"count": own.count(value), "overall": column.count(value), "n": len(own)}
                alpha = int(q.kind == "bayes.smoothing")
                factors.append(how["factor"](**counts, alpha=alpha, values=len(set(column))))
            found[f"factor.{c}.{list(rows[0]).index(name)}"] = factors[-1]
        found[f"score.{c}"] = how["score"](found[f"prior.{c}"], factors)
    for c in (0, 1):
        total = found["score.0"] + found["score.1"]
        found[f"posterior.{c}"] = how["posterior"](found[f"score.{c}"], total)
    return found | {"class": labels[found["posterior.1"] > found["posterior.0"]]}


@pytest.mark.parametrize("name", METHODS)
def test_the_right_working_fills_every_blank(name):
    for q in drawn(f"bayes.{name}"):
        assert {b.key: b.answer for b in q.blanks} == pytest.approx(worked(q))


@pytest.mark.parametrize(
    ("name", "mistake", "step", "method"), [(k, *m) for k, each in METHODS.items() for m in each]
)
def test_a_wrong_method_fails_and_is_named(name, mistake, step, method):
    named = []
    for q in drawn(f"bayes.{name}"):
        working = worked(q, **{step: method})
        assert not q.check(*(working[part.key] for part in q.parts))
        marking = q.mark(working)
        named.append(f"bayes.{mistake}" in marking.mistakes.values())
        blamed = {key.split(".")[0] for key in working if marking.statuses[key] == "wrong"}
        assert blamed == {step.replace("density", "factor")}
    assert mean(named) >= 0.9


def test_false_alarms_must_be_weighted_by_the_healthy():
    for q in drawn("bayes.rule", 100):
        ill, found, alarm = (int(x) / 100 for x in re.findall(r"(\d+)%", str(q)))
        total = found * ill + alarm
        marking = q.mark({"evidence": total, "posterior": found * ill / total})
        assert marking.mistakes["evidence"] == "bayes.no-healthy-share"
        assert marking.statuses["posterior"] in ("right", "follows")


@pytest.mark.parametrize("options", [{"alpha": 0}, {}, {"m": 4}, {"smooth_priors": True}])
@pytest.mark.parametrize("name", ["weather", "weather_numeric", "iris", "titanic"])
def test_any_record_can_be_worked_on_a_sheet(name, options):
    table = datasets.load(name)
    X, y = table.iloc[:, :-1], table.iloc[:, -1]
    model = NaiveBayes(**options).fit(X, y)
    for row in (X.iloc[2], [None, *X.iloc[0, 1:]]):
        q = question_on(model, row)
        assert_true_rules(q)
        assert all(blank.hints and blank.mistakes for blank in q.blanks if blank.answer)
