"""ROC curves against scikit-learn and brute force, and their workings, pictures and explorer."""

import math
from fractions import Fraction
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score, roc_curve

from course_lib import datasets, explain, metrics, plots, roc, widgets
from course_lib.practice import question_on
from course_lib.working import Equation, Picture
from tests.support import (
    HOSTILE,
    assert_labels_stay_text,
    assert_true_equations,
    assert_true_rules,
    sweep,
)

SMALL = [1, 1, 1, 0, 1, 0], [0.9, 0.8, 0.7, 0.6, 0.4, 0.2]


def drawn(seed):
    """Both classes, and many ties."""
    rng = np.random.default_rng(seed)
    actual = rng.permutation([0, 1, *rng.integers(2, size=rng.integers(25))])
    return actual, (rng.integers(-5, 9, len(actual)) + rng.integers(5) * actual) / 10


def points(curve):
    return list(zip(curve.fpr, curve.tpr, strict=True))


def test_the_positive_class_is_never_guessed_and_the_area_never_flipped():
    data = ["malade", "malade", "sain", "sain"], [0.9, 0.8, 0.3, 0.1]
    assert roc.curve(*data, positive="malade").auc == 1
    assert roc.curve(*data, positive="sain").auc == 0
    with pytest.raises(ValueError, match=r"positive=.*'malade', 'sain'"):
        roc.curve(*data)


def test_no_point_is_dropped():
    c = roc.curve(*SMALL)
    assert points(c) == [(0, 0), (0, 0.25), (0, 0.5), (0, 0.75), (0.5, 0.75), (0.5, 1), (1, 1)]
    assert c.thresholds.tolist() == [math.inf, *SMALL[1]]
    assert (c.auc, c.hull().auc) == (7 / 8, 15 / 16)
    assert points(c.hull()) == [(0, 0), (0, 0.75), (0.5, 1), (1, 1)]
    assert points(roc.curve([1, 0] * 3, [3, 3, 2, 2, 1, 1]).hull()) == [(0, 0), (1, 1)]


@pytest.mark.parametrize("seed", range(40))
def test_the_curve_agrees_with_scikit_learn(seed):
    actual, scores = drawn(seed)
    c = roc.curve(actual, scores)
    expected = roc_curve(actual, scores, drop_intermediate=False)
    np.testing.assert_allclose([c.fpr, c.tpr, c.thresholds], expected)
    assert c.auc == pytest.approx(roc_auc_score(actual, scores))
    assert (scores == drawn(seed)[1]).all()
    for threshold in (-9, scores[0], scores[0] + 0.01, math.inf):
        predicted = (scores >= threshold).astype(int)
        m = c.at(threshold)
        assert (m.matrix == metrics.confusion(actual, predicted).matrix).all()
        assert roc.Point(m.fpr, m.recall).auc == pytest.approx(roc_auc_score(actual, predicted))


@pytest.mark.parametrize("seed", range(40))
def test_the_hull_keeps_the_points_above_every_chord(seed):
    c = roc.curve(*drawn(seed))
    counts = list(zip(c.fp.tolist(), c.tp.tolist(), strict=True))
    hidden = {
        (x, y)
        for (x0, y0), (x, y), (x1, y1) in combinations(counts, 3)
        if (y - y0) * (x1 - x0) <= (y1 - y0) * (x - x0)
    }
    kept = [i for i, point in enumerate(counts) if point not in hidden]
    assert c.hull().thresholds.tolist() == c.thresholds[kept].tolist()
    assert points(c.hull()) == [points(c)[i] for i in kept]


@pytest.mark.parametrize("seed", range(40))
def test_the_best_threshold_is_the_lowest_of_the_cheapest(seed):
    actual, scores = drawn(seed)
    miss, alarm = 1 + seed % 4, 1 + seed % 3
    p = Fraction(1 + seed % 9, 10) if seed % 2 else Fraction(int(actual.sum()), len(actual))

    def cost(threshold):
        missed, raised = scores[actual == 1] < threshold, scores[actual == 0] >= threshold
        fnr, fpr = (Fraction(int(errors.sum()), len(errors)) for errors in (missed, raised))
        return p * fnr * miss + (1 - p) * fpr * alarm

    c = roc.curve(actual, scores)
    best = c.best(cost_fn=miss, cost_fp=alarm, prevalence=float(p) if seed % 2 else None)
    assert best.threshold == min([*sorted(scores), math.inf], key=cost)
    assert best.cost == pytest.approx(cost(best.threshold))
    assert best.costs.expected(0.01, 0.01 * best.costs.slope) == pytest.approx(p * miss)
    for working in (*map(explain, [c, c.hull(), best]), explain(best.costs, {"A": best.point})):
        assert assert_true_equations(working) >= 2
    assert assert_true_equations(explain(best.point)) == 1
    for result in (c, c.hull(), best, best.point) if seed < 8 else ():
        assert_true_rules(question_on(result))


def test_a_tie_and_a_free_error_are_put_in_words():
    c = roc.curve([1, 0, 1, 0], [4, 3, 2, 1])
    assert "thresholds 4 and 2 tie" in str(explain(c.best()))
    assert "lines are vertical" in str(explain(c.best(cost_fn=0)))
    assert "predict nothing positive" in str(explain(roc.curve([0, 1], [2, 1]).best(cost_fp=2)))
    tied = {"A": roc.Point(0.1, 0.5), "B": roc.Point(0.5, 0.9)}
    assert "tie as the cheapest, at 0.300 a record: A, B" in str(
        explain(roc.Costs(prevalence=0.5), tied)
    )
    assert "B is the cheapest" in str(explain(roc.Costs(prevalence=0.9), tied))


@pytest.mark.parametrize(("tpr", "words"), [(0.9, "is better"), (0.3, "no better"), (0.1, "worse")])
def test_a_point_is_compared_with_chance(tpr, words):
    assert words in str(explain(roc.Point(0.3, tpr)))


@pytest.mark.parametrize("dtype", ["float32", "Float64", object, "category"])
def test_storage_does_not_matter(dtype):
    c = roc.curve(pd.Series(SMALL[0], dtype=bool), pd.Series(SMALL[1], dtype=dtype))
    assert (c.auc, c.at(0.7).tp, c.at(c.best().threshold).tp) == (7 / 8, 3, 4)


def test_other_classes_are_all_negative():
    c = roc.curve(list("abcb"), [1, 4, 3, 2], positive="b")
    assert (c.auc, c.at(3).classes) == (3 / 4, ("b", "not b"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: roc.curve([], []), "actual is empty"),
        (lambda: roc.curve([0, 1], [0.5]), "actual has 2 rows and scores has 1"),
        (lambda: roc.curve([1, 1], [0.2, 0.5]), "needs positive and negative"),
        (lambda: roc.curve([0, 0], [0.2, 0.5]), "needs positive and negative"),
        (lambda: roc.curve([0, None], [0.2, 0.5]), "no label at row 1"),
        (lambda: roc.curve([0, 1], [0.2, None]), "row 1"),
        (lambda: roc.curve([0, 1], np.array([np.inf, 0])), "row 0"),
        (lambda: roc.curve([0.2, 0.5], ["ill", "well"]), "classes first"),
        (lambda: roc.curve([0.2, 0.5], [0, 1]), "actual looks like continuous"),
        (lambda: roc.curve([0, 1], np.eye(2)), "positive class alone"),
        (lambda: roc.curve(["ill", "well"], [1, 0], positive="Ill"), "mean 'ill'"),
        (lambda: roc.curve(*SMALL).at(math.nan), "threshold must be a number"),
        (lambda: roc.curve(*SMALL).best(prevalence=20), "prevalence must be"),
        (lambda: roc.curve(*SMALL).best(cost_fn=-1), "cost_fn must be"),
        (lambda: roc.curve(*SMALL).best(cost_fn=0, cost_fp=0), "No error costs"),
        (lambda: roc.Point(10, 0.5), "fpr must be"),
        (lambda: explain(roc.Costs(prevalence=0.5), roc.Point(0, 1)), "Name each point"),
        (lambda: plots.roc(*SMALL), "needs a Curve"),
        (lambda: plots.scores(*SMALL), "needs a Curve"),
        (lambda: widgets.threshold(SMALL[0]), "scores is missing"),
    ],
)
def test_bad_input_says_what_to_do(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("slip", ["yse", "Yes", "yes ", "noo"])
def test_a_mistyped_label_is_refused_unless_it_is_declared(slip):
    actual, scores = ["yes", "no"] * 3 + [slip], range(7)
    with pytest.raises(ValueError, match="Did you mean"):
        roc.curve(actual, scores, "yes")
    assert roc.curve(actual, scores, "yes", classes=["yes", "no", slip]).negatives == 4


@pytest.mark.parametrize("actual", [[0, 0, 1, 1, 2, 3], ["cat", "cat", "dog", "dog", "fox", "owl"]])
def test_a_rare_class_is_no_slip(actual):
    assert roc.curve(actual, range(6), actual[0]).negatives == 4


def test_scores_sorted_without_their_labels_are_refused():
    tan = datasets.load("roc_tan")
    with pytest.raises(ValueError, match="different orders"):
        roc.curve(tan["label"], tan["score"].sort_values())


def test_either_of_two_cheapest_thresholds_is_accepted_and_shown():
    q = question_on(roc.curve([1, 0, 1, 0], [4, 3, 2, 1]).best())
    verdicts = [q.mark({"cheapest": typed}).statuses["cheapest"] for typed in "421"]
    assert verdicts == ["right", "right", "wrong"]
    assert "tie as the cheapest" in str(widgets.threshold([1, 0, 1, 0], [4, 3, 2, 1]))


def test_labels_stay_text():
    c = roc.curve(HOSTILE, range(5), positive="$5 & $6")
    named = dict.fromkeys(HOSTILE, roc.Point(0.2, 0.6))
    for result in (explain(c), explain(c.best()), explain(c.best().costs, named)):
        assert_labels_stay_text(result)
    assert_labels_stay_text([plots.scores(c, 2), plots.roc(named, {"<b>": c})])


def test_a_long_curve_is_explained_briefly_and_drawn_faithfully():
    rng = np.random.default_rng(0)
    actual = rng.integers(2, size=50_000)
    c = roc.curve(actual, np.maximum(0, rng.normal(actual)))
    for result in (c, c.hull(), c.best()):
        assert len(str(explain(result)).splitlines()) < 40
        assert assert_true_equations(explain(result)) >= 2
    path = plots.roc(c).figure().axes[0].collections[1].get_segments()[1]
    assert len(path) < 1300
    assert np.trapezoid(path[:, 1], path[:, 0]) == pytest.approx(c.auc, abs=1e-4)


@pytest.mark.parametrize("n", [2, 30, 500])
def test_the_score_picture_holds_every_record(n):
    actual = np.arange(n) % 3 == 0
    ax = plots.scores(roc.curve(actual, np.sqrt(np.arange(n)))).figure().axes[0]
    heights = np.array([bar.vertices[1, 1] for bar in ax.collections[0].get_paths()])
    assert (heights.clip(0).sum(), -heights.clip(None, 0).sum()) == (actual.sum(), (~actual).sum())


def test_the_explorer_shows_the_rates_and_cost_of_its_threshold():
    table = datasets.load("roc_fawcett")
    explorer = widgets.threshold()
    for values in sweep(explorer, 5):
        threshold, percent, miss, alarm = values.values()
        p = percent / 100
        fpr, tpr = (table["score"] >= threshold).groupby(table["label"]).mean()
        shown = {step.name: step.value for step in explorer.working if isinstance(step, Equation)}
        assert (shown["FPR"], shown["TPR"]) == (fpr, tpr)
        assert shown["cost"] == pytest.approx(p * (1 - tpr) * miss + (1 - p) * fpr * alarm)


@pytest.mark.parametrize("threshold", [0.7, 0.7000000000000001])
def test_a_score_equal_to_the_slider_is_flagged(threshold):
    explorer = widgets.threshold(*SMALL)
    explorer.controls["threshold"].value = threshold
    assert "flags 3 of the positives" in str(explorer)


@pytest.mark.parametrize("scores", [[0, 1], [0.5, 0.5], [-3, 97500], [7, 7], [-2e-6, 3e-6]])
def test_the_slider_runs_from_flagging_all_to_flagging_none(scores):
    explorer = widgets.threshold([0, 1], scores)
    slider = explorer.controls["threshold"]
    for end, flagged in ((slider.min, 1), (slider.max, 0)):
        slider.value = end
        picture = next(step for step in explorer.working if isinstance(step, Picture))
        assert f"flags {flagged} of the positives and {flagged} of" in picture.alt
