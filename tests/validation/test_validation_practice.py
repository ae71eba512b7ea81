"""Each answer is worked out again from the question's own text and tables."""

import re
from statistics import mean, mode

import pytest
from sklearn.model_selection import KFold

from course_lib import datasets
from course_lib.practice import exercise, function_exercise
from course_lib.working import Table
from tests.support import questions


def cells(q):
    return next(step for step in q.given if isinstance(step, Table)).cells()


def lines(q, read=int):
    return [list(map(read, line[1:])) for line in cells(q)[1:]]


def three(x):
    return float(f"{x:.3g}")


def test_holdout():
    for q in questions("validation.holdout"):
        n, percent = map(int, re.search(r"has (\d+) records.* (\d+)%", str(q)).groups())
        size = n * percent / 100
        accuracies = [1 - wrong / size for wrong in lines(q)[0]]
        assert q.answer == pytest.approx((n - size, mean(accuracies)))
        assert q.check(n - size, three(mean(map(three, accuracies))))


def test_k_fold():
    for q in questions("validation.k-fold"):
        sizes, right = lines(q)
        pooled, scores = sum(right) / sum(sizes), [r / n for r, n in zip(right, sizes, strict=True)]
        assert q.answer == pytest.approx((pooled, mean(scores), len(sizes) - 1))
        assert q.check(
            three(pooled), three(three(sum(map(three, scores))) / len(sizes)), len(sizes) - 1
        )


def test_regression():
    for q in questions("validation.regression"):
        pairs = list(zip(*lines(q), strict=True))
        errors = [abs(y - mean(v for f, v in pairs if f != fold)) for fold, y in pairs]
        assert q.answer == pytest.approx(mean(errors))
        assert q.check(three(mean(map(three, errors))))


def test_leave_one_out():
    for q in questions("validation.leave-one-out"):
        points = [(int(x), y) for x, y in zip(*lines(q, str), strict=True)]
        wrong = set()
        for number, (x, y) in enumerate(points, 1):
            _, nearest, second, *_ = sorted((abs(x - other), label) for other, label in points)
            assert nearest[0] < second[0]
            wrong |= {number} if nearest[1] != y else set()
        assert q.answer == (wrong, len(wrong) / 8)


def check_cross_validation(q):
    rows = cells(q)[1:]
    training = sum(y != mode(r[2] for r in rows if r[1] == x) for _, x, y, _ in rows)
    wrong = {
        int(i) for i, x, y, f in rows if y != mode(r[2] for r in rows if r[1] == x and r[3] != f)
    }
    assert q.answer == (training / len(rows), wrong, len(wrong) / len(rows))


def test_cross_validate():
    for q in questions("validation.cross-validate"):
        check_cross_validation(q)
    for name in ("weather", "customers"):
        check_cross_validation(exercise("validation.cross-validate", 1, table=datasets.load(name)))
    with pytest.raises(ValueError, match="at most 40"):
        exercise("validation.cross-validate", 1, table=datasets.load("iris"))


def test_bootstrap():
    for q in questions("validation.bootstrap"):
        y, *models = lines(q, str)
        n, samples = len(y), re.findall(r"sample ([\d, ]+)\.", str(q))
        bags = [set(range(1, n + 1)) - set(map(int, sample.split(","))) for sample in samples]
        scores = [
            (mean(p[i - 1] == y[i - 1] for i in bag), mean(map(str.__eq__, p, y)))
            for p, bag in zip(models, bags, strict=True)
        ]
        chance, bag, score = q.answer
        assert (chance, bag) == (pytest.approx(((n - 1) / n) ** n), bags[0])
        assert score == pytest.approx(mean(0.632 * a + 0.368 * b for a, b in scores))
        rounded = mean(three(0.632 * three(a)) + three(0.368 * b) for a, b in scores)
        assert q.check(three(chance), bag, three(rounded))


def test_concepts():
    true = r"trains \d+ models|overrates|can differ|suggests overfitting|pessimistic|may test"
    for q in questions("validation.concepts"):
        assert [option for option in q.parts[0].options if re.search(true, option)] == [q.answer]


def test_function_exercises():
    pairs = {
        "k-fold": (
            lambda n, k: list(KFold(k).split(range(n))),
            lambda n, k: list(KFold(k).split(range(n // k * k))),
        ),
        "out-of-bag": (lambda draw: set(range(len(draw))) - set(draw), set),
        "pooled-accuracy": (
            lambda right, sizes: sum(right) / sum(sizes),
            lambda right, sizes: mean(r / n for r, n in zip(right, sizes, strict=True)),
        ),
    }
    for name, (right, wrong) in pairs.items():
        task = function_exercise(f"validation.{name}")
        assert (task.check(right).status, task.check(wrong).status) == ("right", "wrong")
