"""Each kind of chapter 7, solved again from its text by a student who keeps three figures."""

import re
from base64 import b64decode
from fractions import Fraction
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from sklearn.metrics import roc_auc_score

from course_lib import datasets
from course_lib.practice import exercise, function_exercise
from course_lib.working import Table
from tests.support import drawn, questions


def three(x):
    return float(f"{x:.3g}")


def rows(q):
    return [row[1:] for step in q.given if isinstance(step, Table) for row in step.cells()[1:]]


def scores(q):
    """Those of the positives, and those of the negatives."""
    positive = re.search("“(.*)”", str(q))[1]
    return ([float(r[-2]) for r in rows(q) if (r[-1] == positive) == s] for s in (True, False))


def prices(q):
    return map(int, re.findall(r"costs (\d+)", str(q)))


def point(q, keep):
    threshold = float(re.search(r"threshold at (.*)\.", str(q))[1])
    return tuple(keep(sum(s >= threshold for s in side) / len(side)) for side in scores(q))


def auc(q, keep):
    positives, negatives = scores(q)
    wins = [sum((p > n) + (p == n) / 2 for p in positives) / len(positives) for n in negatives]
    return keep(sum(keep(keep(height) * keep(1 / len(negatives))) for height in wins))


def curve(q, keep):
    threshold = float(re.search(r"FPR at the threshold (.*)\?", str(q))[1])
    tpr, fpr = (keep(sum(s >= threshold for s in side) / len(side)) for side in scores(q))
    return fpr, tpr, auc(q, keep)


def single_point(q, keep):
    (tp, fn), (fp, tn) = (map(int, row) for row in rows(q))
    return keep(keep(1 + keep(tp / (tp + fn)) - keep(fp / (fp + tn))) / 2)


def hull(q, keep):
    given = [tuple(map(Fraction, row[1:])) for row in rows(q)]
    path = [(0, 0)]
    while path[-1] != (1, 1):
        x, y = path[-1]
        ahead = [p for p in [*given, (1, 1)] if p[0] > x]
        path.append(max(ahead, key=lambda p: (p[1] - y) / (p[0] - x)))
    area = sum(keep(float((x1 - x0) * (y0 + y1) / 2)) for (x0, y0), (x1, y1) in pairwise(path))
    return {"ABCDE"[given.index(corner)] for corner in path[1:-1]}, keep(area)


def isocost(q, keep):
    p, (miss, alarm) = int(str(q).partition("%")[0]) / 100, prices(q)
    each = [
        keep(keep(p * (1 - float(tpr)) * miss) + keep((1 - p) * float(fpr) * alarm))
        for fpr, tpr in rows(q)
    ]
    return keep(keep((1 - p) * alarm) / keep(p * miss)), each[0], "ABC"[each.index(min(each))]


def best_threshold(q, keep):
    (positives, negatives), (miss, alarm) = scores(q), prices(q)
    total, threshold = min(
        (miss * sum(p < t for p in positives) + alarm * sum(n >= t for n in negatives), t)
        for t in positives + negatives
    )
    return auc(q, keep), threshold, total


def kind(solve):
    return f"roc.{solve.__name__.replace('_', '-')}"


@pytest.mark.parametrize("solve", [point, curve, auc, single_point, hull, isocost, best_threshold])
def test_the_answer_follows_from_the_text(solve):
    for q in questions(kind(solve)):
        exact = solve(q, float)
        for part, value in zip(q.parts, exact if len(q.parts) > 1 else [exact], strict=True):
            assert part.answer == (pytest.approx(value) if isinstance(value, float) else value)
        assert q.check(solve(q, three)), f"seed {q.seed}"


def test_the_curve_is_drawn_one_point_further_at_each_row():
    for q in drawn("roc.curve")[:3]:
        drawings = list(q.data()["drawings"].values())
        assert len(drawings) == len({score for side in scores(q) for score in side})
        for n, drawing in enumerate(drawings, 2):
            svg = b64decode(re.search(r'base64,([^"]*)', drawing)[1])
            assert len(ElementTree.fromstring(svg).findall("{*}circle")) == n


def test_wrong_methods_are_named_and_the_choice_follows_from_them():
    for q in drawn("roc.isocost"):
        p, (miss, alarm) = int(str(q).partition("%")[0]) / 100, prices(q)
        points = [tuple(map(float, row)) for row in rows(q)]
        for name, (share, fn, fp) in {
            "roc.costs-swapped": (p, alarm, miss),
            "roc.prevalence-swapped": (1 - p, miss, alarm),
        }.items():
            each = [share * (1 - tpr) * fn + (1 - share) * fpr * fp for fpr, tpr in points]
            marked = q.mark({"cost.0": each[0], "cheapest": "ABC"[each.index(min(each))]})
            assert marked.first_error == "cost.0"
            assert marked.statuses["cheapest"] in ("right", "follows")
            assert "cost.0" in marked.mistakes, name
        heights = [tpr - fpr / q.answer[0] for fpr, tpr in points]
        marked = q.mark({"slope": 1 / q.answer[0], "cheapest": "ABC"[heights.index(max(heights))]})
        assert marked.mistakes["slope"] == "roc.upside-down"
        assert marked.statuses["cheapest"] in ("right", "follows")


def test_the_area_follows_from_wrong_corners():
    for q in drawn("roc.hull"):
        path = [(0, 0), *(tuple(map(float, row[1:])) for row in rows(q)), (1, 1)]
        area = sum((x1 - x0) * (y0 + y1) / 2 for (x0, y0), (x1, y1) in pairwise(path))
        marked = q.mark({"corners": "A B C D E", "hull.auc": area})
        assert (marked.first_error, marked.statuses["hull.auc"]) == ("corners", "follows")


@pytest.mark.parametrize("solve", [point, auc, best_threshold])
def test_an_instructor_s_table_is_used_or_refused(solve):
    for name in ("roc_tan", "roc_fawcett"):
        q = exercise(kind(solve), 1, table=datasets.load(name))
        assert q.answer == pytest.approx(solve(q, float))
    with pytest.raises(ValueError, match="ends with a numeric score"):
        exercise(kind(solve), 1, table=datasets.load("weather"))


def test_the_function_exercises_catch_a_mishandled_tie():
    def strict(actual, scores):
        return roc_auc_score(actual, [s - a / 100 for a, s in zip(actual, scores, strict=True)])

    def one_step_a_record(actual, scores):
        ranked = [a for _, a in sorted(zip(scores, actual, strict=True), reverse=True)]
        tops = [ranked[:i] for i in range(len(ranked) + 1)]
        return [(top.count(0) / actual.count(0), sum(top) / sum(actual)) for top in tops]

    assert function_exercise("roc.auc").check(roc_auc_score)
    assert function_exercise("roc.auc").check(strict).status == "wrong"
    assert function_exercise("roc.points").check(one_step_a_record).status == "wrong"
