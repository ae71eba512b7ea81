"""Each kind of chapter 1, solved again from its text by a student who keeps three figures."""

import re

import pandas as pd
import pytest

from course_lib.practice import exercise, function_exercise
from course_lib.working import Table
from tests.support import questions


def three(x):
    return float(f"{x:.3g}")


def rows(q):
    return [row[1:] for step in q.given if isinstance(step, Table) for row in step.cells()[1:]]


def matrix(q):
    return [[int(count) for count in row] for row in rows(q)]


def numbers(q):
    return [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", str(q.given))]


def harmonic(p, r, keep):
    p, r = keep(p), keep(r)
    return keep(keep(2 * p * r) / keep(p + r)) if p else 0


def precision(q, keep):
    (tp, _), (fp, _) = matrix(q)
    return keep(tp / (tp + fp))


def rates(q, keep):
    (tp, fn), (fp, tn) = matrix(q)
    return keep(tp / (tp + fn)), keep(tn / (tn + fp)), 1 - keep(tn / (tn + fp))


def f1(q, keep):
    _, positives, flagged, tp = numbers(q)
    return harmonic(tp / flagged, tp / positives, keep)


def confusion_matrix(q, keep):
    pairs = [tuple(row[-2:]) for row in rows(q)]
    tp, fn, fp = map(pairs.count, [("yes", "yes"), ("no", "yes"), ("yes", "no")])
    p, r = tp / (tp + fp), tp / (tp + fn)
    return fn, keep(1 - (fn + fp) / len(pairs)), keep(p), keep(r), harmonic(p, r, keep)


def imbalance(q, keep):
    ill, recall, specificity = (n / 100 for n in numbers(q)[1:])
    tp, fp = keep(ill * recall), keep((1 - ill) * (1 - specificity))
    return keep(tp + keep((1 - ill) * specificity)), keep(tp / keep(tp + fp))


def macro_f1(q, keep):
    m = matrix(q)
    each = [(m[i][i] / sum(row[i] for row in m), m[i][i] / sum(m[i])) for i in range(3)]
    p, r = each[["cat", "dog", "fox"].index(re.search("“(.*)”", str(q))[1])]
    return keep(p), keep(r), keep(keep(sum(harmonic(*pair, keep) for pair in each)) / 3)


@pytest.mark.parametrize("solve", [precision, rates, f1, confusion_matrix, imbalance, macro_f1])
def test_the_answer_follows_from_the_text(solve):
    for q in questions(f"evaluation.{solve.__name__.replace('_', '-')}"):
        assert q.answer == pytest.approx(solve(q, float))
        assert q.check(solve(q, three)), f"seed {q.seed}"


def test_a_concept_question_has_one_true_statement():
    true = "add up to 1|can be higher|misses some|a recall of 1\\.|can take|but no dist|unchanged"
    for q in questions("evaluation.concepts"):
        assert [o for o in q.parts[0].options if re.search(true, o)] == [q.answer]


def test_an_instructor_s_table_is_used_or_refused():
    table = pd.DataFrame({"p": ["yes"] * 3 + ["no"] * 4, "a": ["yes", "no", "yes"] * 2 + ["no"]})
    q = exercise("evaluation.confusion-matrix", 0, table=table)
    assert q.answer == pytest.approx(confusion_matrix(q, float))
    with pytest.raises(ValueError, match="ends with the predicted class"):
        exercise("evaluation.confusion-matrix", 0, table=table.assign(p="maybe"))


def test_the_function_exercises_catch_the_usual_slips():
    def counts(actual, predicted, positive):
        pairs = [(a == positive, p == positive) for a, p in zip(actual, predicted, strict=True)]
        return [pairs.count((a, p)) for a in (True, False) for p in (True, False)]

    def recall(*case):
        return counts(*case)[0] / sum(counts(*case)[:2])

    def accuracy(actual, predicted):
        return sum(map(str.__eq__, actual, predicted)) / len(actual)

    assert function_exercise("evaluation.counts").check(counts)
    assert not function_exercise("evaluation.counts").check(lambda a, p, c: counts(p, a, c))
    assert function_exercise("evaluation.precision").check(recall).status == "wrong"
    assert function_exercise("evaluation.macro-f1").check(accuracy).status == "wrong"
