import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyRegressor

from course_lib import datasets, explain, plots, validation, widgets
from course_lib.bayes import NaiveBayes
from course_lib.working.numbers import decimal
from tests.support import HOSTILE, assert_labels_stay_text, assert_true_equations, sweep

METHODS = {
    "holdout": lambda *data, k, seed, **more: validation.holdout(*data, seed=seed, **more),
    "k-fold": validation.k_fold,
    "leave-one-out": lambda *data, k, seed, **more: validation.leave_one_out(*data, **more),
    "random subsampling": lambda *data, k, **more: validation.random_subsampling(*data, k, **more),
    ".632 bootstrap": lambda *data, k, **more: validation.bootstrap_632(*data, k, **more),
}


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "metric", ["accuracy", "error", "f1", "fpr", "macro_f1", "mae", "mse", "rmse"]
)
def test_every_equation_is_true(method, metric):
    for seed in range(3):
        rng = np.random.default_rng(seed)
        X, y = rng.normal(size=(25, 2)), rng.choice(HOSTILE[: 2 + seed], 25)
        given = (NaiveBayes(), X, y)
        if metric in ("mae", "mse", "rmse"):
            given = (DummyRegressor(), X, rng.normal(size=25) * 100.0 ** (seed - 1))
        estimate = METHODS[method](
            *given, k=3 + 10 * seed, seed=seed, metric=metric, positive="<b>"
        )
        working = explain(estimate)
        assert assert_true_equations(working)
        assert str(working).endswith(f"is {decimal(estimate.score)}.")
        assert_labels_stay_text(working)


def test_a_large_estimate_is_cut_short():
    titanic = datasets.load("titanic")
    estimate = validation.bootstrap_632(NaiveBayes(), titanic[["sex"]], titanic.iloc[:, -1], 40)
    assert len(str(explain(estimate)).splitlines()) < 35
    assert "20 of 40" in str(explain(estimate))
    assert "cut short" not in str(explain(estimate, limit=40))
    assert plots.folds(estimate).figure().axes[0].collections[0].get_array().shape == (20, 60)


def test_the_pictures_show_the_splits_and_the_scores():
    X = datasets.load("weather")
    y = X.pop("play")
    estimates = [validation.k_fold(NaiveBayes(), X, y, 4, seed) for seed in range(5)]
    dark = plots.folds(estimates[0]).figure().axes[0].collections[0].get_array()
    assert [list(line.nonzero()[0]) for line in dark] == [list(t) for _, t in estimates[0].splits]
    picture = plots.spread({"<b> $5 & $6": estimates, "alone": estimates[0]})
    dots = picture.figure().axes[0].collections[0].get_offsets()
    assert list(dots[:5, 0]) == [estimate.score for estimate in estimates]
    assert_labels_stay_text(picture)
    for call in (
        lambda: plots.folds(0.7),
        lambda: plots.spread({"a": [0.7]}),
        lambda: plots.spread([]),
    ):
        with pytest.raises(ValueError, match="needs"):
            call()


def test_the_explorer_shows_the_librarys_estimate():
    X = datasets.load("customers").drop(columns="customer_id")
    y = X.pop("class")
    explorer = widgets.resampling()
    for values in sweep(explorer, most=3):
        estimate = METHODS[values.pop("method")](NaiveBayes(), X, y, **values)
        assert str(explorer.working).endswith(f"accuracy is {decimal(estimate.score)}.")
        assert explorer.controls["k"].disabled == (estimate.method in ("holdout", "leave-one-out"))


@pytest.mark.parametrize(
    ("model", "y", "scoring"),
    [
        (NaiveBayes(), ["a", "b", "a"], {"metric": "precision", "positive": "b"}),
        (DummyRegressor(), [1, 5, 600], {}),
    ],
)
def test_the_explorer_on_a_tiny_table_of_ones_own(model, y, scoring):
    explorer = widgets.resampling(model, pd.DataFrame({"x": HOSTILE[:3]}), y, **scoring)
    for _ in sweep(explorer, most=1):
        assert "estimate of the" in str(explorer.working)
