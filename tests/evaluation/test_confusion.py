"""The confusion matrix, against scikit-learn, and its working, pictures and explorers."""

import math
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as reference

from course_lib import explain, metrics, plots, widgets
from course_lib.explanations.metrics import RATES
from course_lib.metrics import Confusion
from course_lib.working import Equation
from course_lib.working.rates import METRICS
from tests.support import HOSTILE, assert_labels_stay_text, assert_true_equations, sweep


def drawn(seed):
    rng = np.random.default_rng(seed)
    actual, predicted = rng.integers(rng.integers(2, 6), size=(2, rng.integers(2, 40)))
    actual[:2] = 0, 1
    predicted[0] = rng.integers(2)
    return actual, predicted


def shown(working):
    return {step.name: step.value for step in working if isinstance(step, Equation)}


def test_cells_are_reached_by_name_and_displays_name_their_axes():
    predicted = ["oui"] * 3 + ["non"] * 2 + ["oui"] + ["non"] * 4
    m = metrics.confusion(["oui"] * 5 + ["non"] * 5, predicted, positive="oui")
    assert (m.tp, m.fn, m.fp, m.tn) == (3, 2, 1, 4)
    assert (m.precision, m.recall, m.f1) == (3 / 4, 3 / 5, 2 / 3)
    assert m.matrix.tolist() == [[3, 2], [1, 4]]
    assert repr(m) == "Confusion(positive='oui', tp=3, fn=2, fp=1, tn=4)"
    for words in ("actual oui", "predicted non", "positive class is “oui”"):
        assert words in str(explain(m))
    ax = plots.confusion(m).figure().axes[0]
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("Predicted class", "Actual class")
    assert ax.get_title() == "Positive class: oui"


def test_an_undefined_rate_says_so_and_does_not_spread():
    m = metrics.confusion([1, 1, 0, 0, 0], [0] * 5, positive=1)
    assert math.isnan(m.precision)
    assert (m.recall, m.f1, m.accuracy) == (0, 0, 3 / 5)
    assert "precision is 0/0: it is undefined" in str(explain(m))


def test_the_positive_class_is_never_guessed_from_the_order():
    m = metrics.confusion(["malade", "sain"], ["malade", "malade"])
    assert m.accuracy == 1 / 2
    with pytest.raises(ValueError, match=r"positive=.*'malade', 'sain'"):
        _ = m.recall


@pytest.mark.parametrize(("yes", "no"), [(True, False), (1, 0), (1, -1), ("+", "-"), (1.0, 0.0)])
def test_an_obvious_positive_class_is_inferred(yes, no):
    m = metrics.confusion([no, yes, yes], [no, no, yes])
    assert (m.tp, m.fn, m.fp, m.tn) == (1, 1, 0, 1)


@pytest.mark.parametrize("seed", range(40))
def test_every_rate_agrees_with_scikit_learn(seed):
    actual, predicted = drawn(seed)
    m = metrics.confusion(actual, predicted, positive=1, classes=range(5))
    assert (m.matrix == reference.confusion_matrix(actual, predicted, labels=m.classes)).all()
    accuracy = reference.accuracy_score(actual, predicted)
    macro = reference.f1_score(actual, predicted, average="macro")
    assert (m.accuracy, m.error, m.macro_f1) == pytest.approx((accuracy, 1 - accuracy, macro))
    (_, precision), (tnr, recall), (_, f1), _ = reference.precision_recall_fscore_support(
        actual == 1, predicted == 1, zero_division=np.nan
    )
    ours = m.precision, m.recall, m.f1, m.specificity, m.fpr, m.fnr
    assert ours == pytest.approx((precision, recall, f1, tnr, 1 - tnr, 1 - recall), nan_ok=True)
    assert assert_true_equations(explain(m, *RATES)) >= 7
    assert assert_true_equations(explain(m, "macro_f1")) == 1


@pytest.mark.parametrize("store", [tuple, np.array, pd.Series, pd.Categorical, pd.DataFrame, iter])
def test_storage_does_not_matter(store):
    m = metrics.confusion(store(["b", "a", "b", "b"]), store(["b", "b", "a", "a"]), positive="b")
    assert (m.tp, m.fn, m.fp, m.tn) == (1, 2, 1, 0)


def test_a_test_set_may_lack_the_positive_class():
    m = metrics.confusion(["ham"] * 3, ["ham"] * 3, positive="spam")
    assert (m.tp, m.fn, m.fp, m.tn, m.macro_f1) == (0, 0, 0, 3, 1)
    assert math.isnan(m.f1)


def test_a_printed_matrix_gives_the_same_figures_as_its_records():
    actual, predicted = list("aaabbc"), list("abbbcc")
    m = Confusion.from_matrix("abc", reference.confusion_matrix(actual, predicted))
    assert m.macro_f1 == pytest.approx(reference.f1_score(actual, predicted, average="macro"))
    assert repr(m.for_class("b")) == "Confusion(positive='b', tp=1, fn=1, fp=2, tn=2)"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: metrics.confusion([], []), "actual is empty"),
        (lambda: metrics.confusion([0, 1], [0]), "actual has 2 rows and predicted has 1"),
        (lambda: metrics.confusion(["a", None], ["a", "a"]), "no label at row 1"),
        (lambda: metrics.confusion([0, 1], [0.2, 0.9]), "predicted looks like continuous"),
        (lambda: metrics.confusion(["yes", "no"], [1, 0]), "the same way"),
        (lambda: metrics.confusion(["yes", "no"], [1, 1]), "the same way"),
        (lambda: metrics.confusion(["yes", "no"], ["Yes", "no"]), "mean 'yes'"),
        (lambda: metrics.confusion(["yes", "no"], ["no"] * 2, positive="Yes"), "mean 'yes'"),
        (lambda: Confusion.from_counts(tp=-1, fn=0, fp=0, tn=0), "tp must be a whole number"),
        (lambda: Confusion.from_matrix("ab", [[1, 2], [3]]), "one row for each"),
        (lambda: Confusion.from_matrix("aa", [[1, 2], [3, 4]]), "each once"),
        (lambda: Confusion.from_matrix("ab", [[1, 2], [3, 0.5]]), "whole number"),
        (lambda: explain(metrics.confusion([0, 1], [0, 1]), "recal"), "mean 'recall'"),
        (lambda: plots.confusion([[1, 2], [3, 4]]), "needs a Confusion"),
        (lambda: widgets.confusion(0.8), "needs a Confusion"),
        (lambda: plots.imbalance(metrics.confusion([1], [1])), "positive and negative"),
        (lambda: widgets.imbalance(metrics.confusion([1], [1])), "positive and negative"),
    ],
)
def test_bad_input_says_what_to_do(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_macro_f1_can_be_named_with_other_rates():
    m = Confusion.from_matrix("abc", [[5, 1, 0], [2, 6, 1], [0, 1, 4]])
    macro = pytest.approx((10 / 13 + 12 / 17 + 8 / 10) / 3)
    both = shown(explain(m.for_class("b"), "macro_f1", "recall"))
    assert both == {"recall": 6 / 9, "macro F1": macro}
    by_class = explain(m, "macro_f1", "recall")
    assert shown(by_class) == {"macro F1": macro}
    assert re.search(r"b +6 +3 +2 +0.750 +0.667", str(by_class))


def test_the_first_working_loads_neither_scikit_learn_nor_matplotlib():
    script = """
import sys
from course_lib import datasets, explain, metrics
loan = datasets.load("loan")
explain(metrics.confusion(loan["defaulted"], loan["home_owner"], "Yes"))._repr_html_()
print(sorted({"sklearn", "matplotlib", "scipy"} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_labels_stay_text():
    for positive in (None, "$5 & $6"):
        m = metrics.confusion(HOSTILE, HOSTILE[::-1], positive=positive)
        assert_labels_stay_text(explain(m))
    assert_labels_stay_text(plots.confusion(m))


def test_the_working_of_many_classes_is_cut_short():
    working = explain(metrics.confusion(range(300), range(300)))
    assert len(str(working).splitlines()) < 60
    assert "limit=300" in str(working)
    assert assert_true_equations(working) == 4


def test_an_empty_matrix_is_explained_in_sentences():
    working = explain(Confusion.from_counts(tp=0, fn=0, fp=0, tn=0), *RATES, "macro_f1")
    assert str(working).count("undefined") == len(RATES) + 1


def test_the_confusion_explorer_shows_the_rates_of_its_counts():
    explorer = widgets.confusion()
    for counts in sweep(explorer, 4):
        m = Confusion.from_counts(**counts)
        assert shown(explorer.working) == {METRICS[r]: getattr(m, r) for r in RATES}


def test_the_imbalance_explorer_follows_bayes_rule():
    explorer = widgets.imbalance(Confusion.from_counts(tp=7, fn=3, fp=3, tn=27))
    assert [control.value for control in explorer.controls.values()] == [25, 70, 90]
    for values in sweep(explorer, 4):
        p, recall, specificity = (value / 100 for value in values.values())
        rates = shown(explorer.working)
        assert rates["accuracy"] == pytest.approx(p * recall + (1 - p) * specificity)
        alarms = p * recall + (1 - p) * (1 - specificity)
        assert rates["precision"] == pytest.approx(p * recall / alarms)


def test_the_imbalance_curves_follow_bayes_rule():
    ax = plots.imbalance(Confusion.from_counts(tp=8, fn=2, fp=1, tn=9)).figure().axes[0]
    accuracy, f1, precision = ax.collections[0].get_segments()[:3]
    p = accuracy[:, 0] / 100
    assert accuracy[:, 1] == pytest.approx(0.8 * p + 0.9 * (1 - p), abs=1e-4)
    assert precision[:, 1] == pytest.approx(0.8 * p / (0.8 * p + 0.1 * (1 - p)), abs=1e-4)
    assert f1[:, 1] == pytest.approx(2 / (1 / 0.8 + 1 / precision[:, 1]), abs=1e-4)
