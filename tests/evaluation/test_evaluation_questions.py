"""Each kind of chapter 1, solved again from its text by a student who keeps three figures."""

import re

import numpy as np
import pandas as pd
import pytest

from course_lib.metrics import Confusion
from course_lib.practice import exercise, function_exercise, question_on
from course_lib.working import Table
from course_lib.working.rates import COUNTS
from tests.support import HOSTILE, assert_true_rules, drawn, questions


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


def f1_of(p, r):
    return 2 * p * r / (p + r) if p else 0


WRONG_RATES = {  # what students write for a rate, from TP, FN, FP and TN
    "precision": [
        lambda tp, fn, fp, tn: tp / (tp + fn),
        lambda tp, fn, fp, tn: tp / (tp + fn + fp + tn),
        lambda tp, fn, fp, tn: fp / (tp + fp),
        lambda tp, fn, fp, tn: tn / (tn + fn),
        lambda tp, fn, fp, tn: tp / fp,
    ],
    "recall": [
        lambda tp, fn, fp, tn: tn / (tn + fp),
        lambda tp, fn, fp, tn: tp / (tp + tn),
        lambda tp, fn, fp, tn: (tp + fn) / tp,
    ],
    "specificity": [lambda tp, fn, fp, tn: tn / (tn + fn), lambda tp, fn, fp, tn: fp / (tn + fp)],
    "fpr": [lambda tp, fn, fp, tn: fp / (fp + tp), lambda tp, fn, fp, tn: fp / (tp + fn + fp + tn)],
    "accuracy": [
        lambda tp, fn, fp, tn: tp / (tp + fn + fp + tn),
        lambda tp, fn, fp, tn: tn / (tn + fp),
        lambda tp, fn, fp, tn: (tp / (tp + fn) + tn / (tn + fp)) / 2,
    ],
    "f1": [
        lambda tp, fn, fp, tn: tp / (tp + fp),
        lambda tp, fn, fp, tn: tp / (tp + fn),
        lambda tp, fn, fp, tn: tp / (tp + fn + fp),
        lambda tp, fn, fp, tn: (tp / (tp + fp) * tp / (tp + fn)) ** 0.5,
    ],
}


def assert_named(q, key, value):
    marked = q.mark({key: value})
    assert (marked.first_error, list(marked.mistakes)) == (key, [key]), (q.seed, marked.messages)


@pytest.mark.parametrize("name", ["precision", "rates", "f1", "confusion-matrix", "imbalance"])
def test_a_wrong_formula_never_passes_and_is_named(name):
    for q in drawn(f"evaluation.{name}")[:10]:
        known = {key: q.steps[key].answer if key in q.steps else 0 for key in COUNTS}
        for part in q.parts:
            for wrong in WRONG_RATES.get(part.key, []):
                value = wrong(**known)
                if name == "confusion-matrix" and part.key == "recall" and value == part.answer:
                    assert_named(q, "precision", value)  # the same formula is exposed there
                else:
                    assert_named(q, part.key, value)


def test_wrong_averages_of_three_classes_are_named():
    for q in drawn("evaluation.macro-f1"):
        m = np.array(matrix(q))
        p, r = m.diagonal() / m.sum(axis=0), m.diagonal() / m.sum(axis=1)
        weighted = np.average(list(map(f1_of, p, r)), weights=m.sum(axis=1))
        for value in (f1_of(p.mean(), r.mean()), weighted, p.mean(), r.mean()):
            assert_named(q, "macro_f1", value)


def test_what_follows_from_a_transposed_matrix_is_not_blamed():
    for q in drawn("evaluation.confusion-matrix"):
        tp, fn, fp, tn = (q.steps[key].answer for key in COUNTS)
        script = {"tp": tp, "fn": fp, "fp": fn, "tn": tn}
        marked = q.mark(script | {"precision": tp / (tp + fn), "recall": tp / (tp + fp)})
        assert marked.mistakes["fn"] == "evaluation.transposed"
        assert (marked.statuses["precision"], marked.statuses["recall"]) == ("follows", "follows")


def test_a_slip_in_one_row_carries_through_to_the_rates():
    for q in drawn("evaluation.imbalance")[:5]:
        tp, tn, negatives = (q.steps[key].answer for key in ("tp", "tn", "negatives"))
        fp = negatives - (tn + 70)
        marked = q.mark({"tn": tn + 70, "fp": fp, "precision": tp / (tp + fp)})
        assert [marked.statuses[k] for k in ("tn", "fp", "precision")] == [
            "wrong",
            "follows",
            "follows",
        ]


@pytest.mark.parametrize("seed", range(20))
def test_any_matrix_can_be_worked_on_a_sheet(seed):
    rng = np.random.default_rng(seed)
    k = seed % 4 + 1
    m = Confusion.from_matrix(
        HOSTILE[:k], rng.integers(0, 1 + seed, (k, k)) * rng.integers(0, 2, (k, k))
    )
    positive = m.for_class(HOSTILE[k - 1])
    for asked in [(m,), (positive,), (positive, "f1", "error", "fnr", "macro_f1", "precision")]:
        q = question_on(*asked)
        assert_true_rules(q)
        assert all(blank.hints for blank in q.blanks)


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

    def two_classes_only(actual, predicted, positive):
        right = sum(map(str.__eq__, actual, predicted))
        tp, fn, fp, _ = counts(actual, predicted, positive)
        return tp, fn, fp, right - tp

    assert function_exercise("evaluation.counts").check(counts)
    assert not function_exercise("evaluation.counts").check(two_classes_only)
    assert not function_exercise("evaluation.counts").check(lambda a, p, c: counts(p, a, c))
    assert function_exercise("evaluation.precision").check(recall).status == "wrong"
    assert function_exercise("evaluation.macro-f1").check(accuracy).status == "wrong"


def test_a_concept_question_has_one_true_statement():
    true = (
        "specificity always|Accuracy can be higher|many false alarms|a recall of 1|high accuracy|"
        "true negatives|type II|lower the precision|Recall depends|In macro F1|missed positive|"
        "the attributes can|An ordinal|keeps its old"
    )
    for q in questions("evaluation.concepts"):
        assert [o for o, text in q.parts[0].options.items() if re.search(true, text)] == [q.answer]
