"""Each answer is worked out again from the question's own text and tables, first exactly and
then with three significant figures at each step."""

import math
import re
from statistics import NormalDist, mean, variance

import pytest

from course_lib import datasets
from course_lib.practice import exercise, function_exercise
from course_lib.practice.concepts.bayes import claims
from course_lib.working import Table
from tests.support import questions


def three(x):
    return float(f"{x:.3g}")


def table(q):
    header, *rows = next(step for step in q.given if isinstance(step, Table)).cells()
    return [dict(zip(header, row, strict=True)) for row in rows], header[-1]


def pairs(text):
    return dict(re.findall(r"(\w+) = (\w+(?: Large)?)", text))


def likelihood(q, name, value, label, alpha=0):
    rows, target = table(q)
    inside = [row[name] for row in rows if row[target] == label]
    return (inside.count(value) + alpha) / (len(inside) + alpha * len({row[name] for row in rows}))


def scores(q, keep, alpha=0):
    rows, target = table(q)
    found, new = {}, pairs(q.given.steps[-1].text)
    for label in {row[target] for row in rows}:
        found[label] = keep(mean(row[target] == label for row in rows))
        for name, value in new.items():
            found[label] = keep(found[label] * keep(likelihood(q, name, value, label, alpha)))
    return found


def posterior(found, label, keep):
    return keep(found[label] / keep(sum(found.values())))


def rule(q, keep):
    ill, found, alarm = (int(x) / 100 for x in re.findall(r"(\d+)%", str(q)))
    total = keep(keep(ill * found) + keep((1 - ill) * alarm))
    return total, keep(keep(ill * found) / total)


def naive_pair(q, keep):
    *events, (_, label) = pairs(q.parts[1].ask).items()
    one, other = (keep(likelihood(q, *event, label)) for event in events)
    return one, keep(one * other)


def classify(q, keep):
    found, [label] = scores(q, keep), pairs(q.parts[0].ask).values()
    return found[label], posterior(found, label, keep), max(found, key=found.get)


def smoothing(q, keep):
    event, (_, label) = pairs(q.parts[0].ask).items()
    assert likelihood(q, *event, label) == 0
    return keep(likelihood(q, *event, label, 1)), posterior(scores(q, keep, 1), label, keep)


def missing(q, keep):
    assert "unknown" in str(q)
    return posterior(scores(q, keep), *pairs(q.parts[0].ask).values(), keep)


def gaussian(q, keep):
    x, found = int(pairs(q.given.steps[-1].text)["minutes"]), {}
    for label in ("no", "yes"):
        values = [int(row["minutes"]) for row in table(q)[0] if row["late"] == label]
        spread = keep(variance(values))
        top = keep(math.exp(-keep((x - mean(values)) ** 2 / keep(2 * spread))))
        density = keep(top / keep(math.sqrt(keep(2 * math.pi * spread))))
        found[label] = keep(keep(len(values) / 7) * density)
    return spread, density, posterior(found, "yes", keep)


SOLVERS = {
    "likelihood": naive_pair,
    "classify": classify,
    "smoothing": smoothing,
    "missing": missing,
}


@pytest.mark.parametrize(
    ("name", "solve"), (SOLVERS | {"rule": rule, "gaussian": gaussian}).items()
)
def test_numeric_kinds(name, solve):
    for q in questions(f"bayes.{name}"):
        assert q.answer == pytest.approx(solve(q, float))
        assert q.check(solve(q, three))


@pytest.mark.parametrize("name", SOLVERS)
def test_an_instructors_table(name):
    for data in ("weather", "customers"):
        q = exercise(f"bayes.{name}", 2, table=datasets.load(data))
        assert q.answer == pytest.approx(SOLVERS[name](q, float))
    weather = datasets.load("weather")
    for unsuitable in (datasets.load("iris")[::10], weather.assign(play="yes"), weather[["play"]]):
        with pytest.raises(
            ValueError, match=r"This question needs|must be the class|2 to 12 columns"
        ):
            exercise(f"bayes.{name}", 2, table=unsuitable)


def test_concepts():
    stated = {claim.id: claim for claim in claims(5, 3)}
    assert len(stated) >= 12
    assert stated["bayes.claim-denominator"].true.endswith("divides by 8.")
    for word in ("can", "always", "never", "only"):
        true, false = (sum(word in c[side].split() for c in stated.values()) for side in (1, 2))
        assert true == false
    assert len({q.answer for q in questions("bayes.concepts")}) > 6


def test_function_exercises():
    def share(values, labels, value, label, alpha):
        inside = [v for v, c in zip(values, labels, strict=True) if c == label]
        return (inside.count(value) + alpha) / (len(inside) + alpha * len(set(values)))

    def products(rows, labels, new, prior):
        columns = list(zip(zip(*rows, strict=True), new, strict=True))
        found = {
            c: prior(c) * math.prod(share(v, labels, x, c, 0) for v, x in columns) for c in labels
        }
        return {c: posterior(found, c, float) for c in found}

    attempts = {
        "likelihood": (share, lambda *case: share(*case[:-1], 0)),
        "posterior": (
            lambda *case: products(*case, case[1].count),
            lambda *case: products(*case, bool),
        ),
        "density": (
            lambda values, x: NormalDist.from_samples(values).pdf(x),
            lambda values, x: NormalDist(mean(values), variance(values)).pdf(x),
        ),
    }
    for name, (right, wrong) in attempts.items():
        task = function_exercise(f"bayes.{name}")
        assert (task.check(right).status, task.check(wrong).status) == ("right", "wrong")
