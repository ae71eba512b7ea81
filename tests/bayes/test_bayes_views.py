import numpy as np
import pandas as pd
import pytest

from course_lib import datasets, explain, plots, widgets
from course_lib.bayes import NaiveBayes
from course_lib.working.numbers import decimal
from tests.support import HOSTILE, assert_labels_stay_text, assert_true_equations, sweep


def hostile(seed, width=4, classes=2):
    rng = np.random.default_rng(seed)
    columns = {
        f"{HOSTILE[j % 5]} {j}": rng.choice(HOSTILE, 20)
        if j % 2
        else rng.normal(size=20) * 10.0 ** rng.integers(-3, 4)
        for j in range(width)
    }
    X = pd.DataFrame(columns)
    return X.mask(rng.random(X.shape) < 0.1), rng.choice(HOSTILE[:classes], 20)


@pytest.mark.parametrize("seed", range(40))
def test_every_equation_is_true(seed):
    X, y = hostile(seed, width=[1, 3, 6, 30][seed % 4], classes=1 + seed % 5)
    model = NaiveBayes([1, 0.5, 0][seed % 3], smooth_priors=seed % 7 < 3).fit(X, y)
    for working in (explain(model), explain(model, X.iloc[0]), explain(model, X.iloc[1], limit=40)):
        assert assert_true_equations(working)
        assert_labels_stay_text(working)
    label, p = model.predict(X[:1])[0], model.predict_proba(X[:1]).max()
    assert str(explain(model, X.iloc[0])).endswith(f"“{label}”, with probability {decimal(p)}.")


def test_the_tables_hold_the_counts():
    X = datasets.load("weather")
    y = X.pop("play")
    table = " ".join(str(explain(NaiveBayes().fit(X, y))).split())
    assert "overcast 0 4 (0 + 1)/(5 + 3) → 0.125 (4 + 1)/(9 + 3) → 0.417" in table


def test_the_bars_are_the_factors():
    X = datasets.load("weather")
    y = X.pop("play")
    result = NaiveBayes(alpha=0).fit(X, y).posterior([None, "cool", "high", "true"])
    bars = plots.posterior(result).figure().axes[0].collections[0].get_paths()
    expected = [5 / 14, 9 / 14, 1 / 5, 3 / 9, 4 / 5, 3 / 9, 3 / 5, 3 / 9, 36 / 61, 25 / 61]
    assert [bar.vertices[:, 0].max() for bar in bars] == pytest.approx(expected)
    with pytest.raises(ValueError, match="needs a Posterior"):
        plots.posterior(result.model)


def test_a_large_model_is_drawn_in_part():
    X, y = hostile(0, width=200, classes=5)
    picture = plots.posterior(NaiveBayes().fit(X, y).posterior(X.iloc[0]))
    assert picture.size[1] < 10
    assert_labels_stay_text(picture)


@pytest.mark.parametrize("name", ["weather", "weather_numeric"])
def test_the_explorer_shows_the_librarys_posterior(name):
    X = datasets.load(name)
    y = X.pop("play")
    explorer = widgets.naive_bayes() if name == "weather" else widgets.naive_bayes(X, y)
    for values in sweep(explorer, most=4):
        model = NaiveBayes(values.pop("alpha")).fit(X, y)
        day = {name: None if value == "(unknown)" else value for name, value in values.items()}
        assert f"probability {decimal(model.predict_proba(day).max())}." in str(explorer.working)


def test_the_explorer_shows_the_smoothed_fractions():
    explorer = widgets.naive_bayes()
    explorer.controls["alpha"].value = 0.5
    assert "outlook (3+0.5)/(5+3×0.5) (2+0.5)/(9+3×0.5)" in " ".join(str(explorer.working).split())


def test_the_explorer_on_awkward_tables():
    X, y = hostile(1, width=9)
    X = X.set_axis(["alpha", *X.columns[1:]], axis=1)
    X.iloc[:, 2], X.iloc[:, 4] = 1.0, np.nan
    explorer = widgets.naive_bayes(X, y)
    assert len(list(sweep(explorer, most=1))) >= 17
    assert_labels_stay_text(explorer.working)
    zeros = widgets.naive_bayes([["a", "x"], ["b", "y"]], ["oui", "non"], ["a", "y"])
    assert "undefined" in str(zeros.working)
