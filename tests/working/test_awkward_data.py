"""Workings and pictures stay true and legible on awkward data, and refuse wrong arguments."""

import re

import numpy as np
import pandas as pd
import pytest

from course_lib import datasets, explain, plots, roc, trees, widgets
from course_lib.explanations.splits import ranking
from course_lib.metrics import Confusion
from course_lib.working import Table

CURVE = roc.curve([1, 0, 1, 0], [4, 3, 2, 1])
STUMP = trees.from_leaves({"L": (5, 2), "R": (1, 4)})


def random_scores(dtype, scale):
    rng = np.random.default_rng(0)
    actual = rng.integers(2, size=200)
    return actual, (rng.normal(actual) * scale).astype(dtype)


@pytest.mark.parametrize("scale", [1e-20, 1, 1e4])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_a_printed_threshold_is_short_and_flags_the_same_records(dtype, scale):
    actual, scores = random_scores(dtype, scale)
    working = explain(roc.curve(actual, scores), limit=201)
    table = next(step for step in working if isinstance(step, Table))
    for threshold, fp, tp, *_ in table.rows[1:]:
        flagged = scores >= float(threshold)
        assert (fp, tp) == ((flagged & (actual == 0)).sum(), (flagged & (actual == 1)).sum())
        assert not re.search(r"\.\d{8}", threshold)


def test_the_cheapest_threshold_stays_above_a_score_that_is_no_corner():
    best = roc.curve([1, 1, 0, 0], [0.9, 2 / 3, 0.66651, 0.1]).best()
    assert "The cheapest threshold is 0.6666, at" in str(explain(best))


def test_the_explorer_prints_a_short_cheapest_threshold():
    explorer = widgets.threshold([1, 1, 0], [0.9, 2 / 3, 0.66651])
    assert "The cheapest threshold is 0.6666, at" in str(explorer.working)


def test_the_imbalance_dots_set_one_class_against_all_the_others():
    m = Confusion.from_matrix("abc", [[8, 1, 1], [1, 0, 4], [0, 5, 0]]).for_class("a")
    dots = plots.imbalance(m).figure().axes[0].collections[-1].get_offsets()
    assert dots[:, 1].tolist() == pytest.approx([17 / 20, 16 / 19, 8 / 9])


def test_each_of_30_long_labels_is_told_apart():
    labels = [f"{'a long label ' * 5}{i}" for i in range(30)]
    ax = plots.confusion(Confusion.from_matrix(labels, np.eye(30, dtype=int))).figure().axes[0]
    assert len({tick.get_text() for tick in ax.get_yticklabels()}) == 30


def test_the_limit_that_a_cut_tree_asks_for_shows_all_its_lines():
    x = np.arange(200)
    model = trees.ID3().fit(x.astype(str)[:, None], x % 2)
    enough = max(map(int, re.findall(r"Pass limit=(\d+)", str(explain(model)))))
    assert "cut short" not in str(explain(model, limit=enough))


def test_the_prevalence_starts_within_its_slider():
    rare = Confusion.from_counts(tp=1, fn=0, fp=0, tn=999)
    assert widgets.imbalance(rare).controls["prevalence"].value == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explain(CURVE, CURVE), r"explain\(curve, limit=\)"),
        (lambda: explain(STUMP, limt=3), "'limt'. Did you mean 'limit'"),
        (lambda: explain(roc.Point(0, 1), "auc"), r"explain\(point\)"),
        (lambda: explain(CURVE.best(), limit="all"), "limit must be"),
        (lambda: explain(CURVE.at(2), datasets.load("loan")), "rate must be"),
        (lambda: ranking(STUMP), "needs a Comparison"),
        (lambda: plots.tree(STUMP, size=6), "width and a height"),
        (lambda: plots.tree(STUMP, fade=1), "list of node numbers"),
        (lambda: plots.roc(dict.fromkeys(range(30), CURVE)), "at most 10 curves"),
        (lambda: plots.penalised_errors(dict.fromkeys("abcde", STUMP)), "At most 4"),
        (lambda: plots.error_curves(pd.DataFrame({"test": [0.1, np.inf]})), "error rates"),
        (lambda: widgets.resampling(None, np.zeros((6000, 1)), [0, 1] * 3000), "sample"),
        (lambda: widgets.drill(seed="today"), "seed must be"),
    ],
)
def test_a_wrong_argument_says_what_to_do(call, message):
    with pytest.raises(ValueError, match=message):
        call()
