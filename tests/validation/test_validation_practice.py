"""Each answer is worked out again from the question's own text and tables."""

import re
from statistics import mean, mode

import numpy as np
import pytest
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.model_selection import KFold

from course_lib import datasets, validation
from course_lib.practice import exercise, function_exercise, question_on
from course_lib.working import Table
from tests.support import assert_true_rules, drawn, questions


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
        assert q.answer == (wrong, len(wrong) / len(points))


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
        draws = int(re.search(r"(\d+) new draws", str(q))[1])
        chance, bag, score = q.answer
        assert (chance, bag) == (pytest.approx(((n - 1) / n) ** draws), bags[0])
        assert score == pytest.approx(mean(0.632 * a + 0.368 * b for a, b in scores))
        rounded = mean(three(0.632 * three(a)) + three(0.368 * b) for a, b in scores)
        assert q.check(three(chance), bag, three(rounded))


def assert_named(q, key, *values):
    for value in values:
        marked = q.mark({key: value})
        assert (marked.first_error, list(marked.mistakes)) == (key, [key]), (q.seed, value)


def test_wrong_ways_to_combine_rounds_are_named():
    for q in drawn("validation.holdout"):
        trained, accuracy = q.answer
        tested = int(re.search(r"has (\d+)", str(q))[1]) - trained
        assert_named(q, "mean", 4 * accuracy, accuracy * tested / trained, 1 - accuracy)
    for q in drawn("validation.k-fold"):
        sizes, right = lines(q)
        assert_named(q, "pooled", sum(right) / len(right), sum(right), sum(sizes) / sum(right))


def test_wrong_predictions_of_a_time_are_named_in_the_last_figure():
    for q in drawn("validation.regression"):
        y = np.reshape(lines(q)[1], (3, 2))
        others = (y.sum() - y.sum(axis=1, keepdims=True)) / 4
        own, leaked = abs(y - y.mean(axis=1, keepdims=True)).mean(), abs(y - y.mean()).mean()
        assert_named(
            q, "pooled", own, leaked, (y - others).mean(), ((y - others) ** 2).mean() ** 0.5
        )


def test_wrong_blends_of_the_bootstrap_are_named_in_the_last_figure():
    for q in drawn("validation.bootstrap"):
        out, on_all = (mean(q.steps[f"{i}.{key}"].answer for i in (0, 1)) for key in ("out", "all"))
        blends = (out + on_all) / 2, 0.632 * out, on_all, 0.632 * out + 0.368, 2 * q.answer[-1]
        assert_named(q, "mean", *blends)


@pytest.mark.parametrize(
    ("name", "key"), [("leave-one-out", "error"), ("cross-validate", "pooled")]
)
def test_an_error_rate_follows_from_a_wrong_set(name, key):
    for q in drawn(f"validation.{name}"):
        wrong = sorted(q.steps["wrong"].answer)[1:]
        marked = q.mark({"wrong": wrong, key: len(wrong) / len(q.steps["wrong"].universe)})
        assert (marked.first_error, marked.statuses[key]) == ("wrong", "follows")


def test_the_bootstrap_follows_from_a_record_missing_from_the_bag():
    for q in drawn("validation.bootstrap"):
        y, predicted, _ = lines(q, str)
        bag = sorted(q.answer[1])[1:]
        out = mean(y[i - 1] == predicted[i - 1] for i in bag)
        score = 0.632 * out + 0.368 * mean(map(str.__eq__, y, predicted))
        marked = q.mark({"0.bag": bag, "0.out": out, "0.score": score})
        assert [key for key, status in marked.statuses.items() if status == "wrong"] == ["0.bag"]


@pytest.mark.parametrize("metric", ["accuracy", "error", "f1", "macro_f1", "mae", "rmse"])
def test_any_estimate_can_be_worked_on_a_sheet(metric):
    model = DummyRegressor() if metric in ("mae", "rmse") else DummyClassifier()
    given = model, np.zeros((9, 1)), [0, 1, 1, 0, 1, 1, 1, 0, 1]
    for estimate in [
        validation.holdout(*given, metric=metric),
        validation.k_fold(*given, 4, metric=metric),
        validation.random_subsampling(*given, 22, metric=metric),
        validation.bootstrap_632(*given, 4, metric=metric),
    ]:
        assert_true_rules(question_on(estimate))


def test_concepts():
    true = (
        r"on (\d+) records trains \1 |bootstrap overrates|unequal|suggests overfitting|be lower|"
        "high variance|underrate|In random subsampling|trains nine|A bootstrap|About 37%|"
        "Leave-one-out always|class mix|trained on more"
    )
    for q in questions("validation.concepts"):
        assert [o for o, text in q.parts[0].options.items() if re.search(true, text)] == [q.answer]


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
