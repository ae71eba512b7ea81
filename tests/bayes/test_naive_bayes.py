import json
import math
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB

from course_lib import datasets, explain, read_table
from course_lib.bayes import NaiveBayes
from course_lib.working.numbers import decimal

DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}
WARM_DAY = DAY | {"temperature": 66, "humidity": 90}
pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def weather(name="weather", **options):
    X = datasets.load(name)
    y = X.pop("play")
    return NaiveBayes(**options).fit(X, y)


@pytest.mark.parametrize(
    ("name", "options", "day", "no"),
    [
        ("weather", {"alpha": 0}, DAY, 486 / 611),
        ("weather", {}, DAY, 3025 / 4201),
        ("weather", {"smooth_priors": True}, DAY, 1089 / 1481),
        ("weather", {"alpha": 0}, DAY | {"outlook": None}, 36 / 61),
        ("weather", {"alpha": 0}, DAY | {"outlook": "overcast"}, 0),
        ("weather_numeric", {"alpha": 0}, WARM_DAY, 0.7920979261),
        ("weather_numeric", {"alpha": 0, "variance": "population"}, WARM_DAY, 0.8064527464),
    ],
)
def test_the_courses_answers(name, options, day, no):
    model = weather(name, **options)
    assert model.predict_proba(day)[0] == pytest.approx([no, 1 - no])
    assert model.posterior(day).probabilities == pytest.approx([no, 1 - no])


@pytest.mark.parametrize(
    "name", ["weather.nominal", "contact-lenses", "vote", "breast-cancer", "soybean"]
)
def test_agrees_with_weka(oracles, name):
    table = read_table(oracles / "arff" / f"{name}.arff")
    weka = json.loads((oracles / "weka" / f"{name}.json").read_text())
    X, classes = table.iloc[:, :-1], weka["classes"]
    model = NaiveBayes(smooth_priors=True).fit(X, table.iloc[:, -1])
    ours = pd.DataFrame(model.predict_proba(X), columns=model.classes_)[classes]
    assert np.allclose(ours, weka["naive_bayes"]["probabilities"], rtol=0, atol=1e-8)
    assert list(model.predict(X)) == [classes[c] for c in weka["naive_bayes"]["predictions"]]


@pytest.mark.parametrize(("seed", "n"), [(0, 60), (1, 200), (2, 30_000)])
def test_agrees_with_scikit_learn_on_a_mixed_table(seed, n):
    rng = np.random.default_rng(seed)
    y, alpha = rng.integers(2 + seed, size=n), [1, 0.3, 4][seed]
    codes, numbers = rng.integers([2, 3, 5], size=(n, 3)), rng.normal(y, 1 + y, size=(4, n)).T
    nominal = CategoricalNB(alpha=alpha).fit(codes, y)
    normal = GaussianNB(var_smoothing=0).fit(numbers, y)
    mixed = np.exp(nominal.predict_joint_log_proba(codes)) * normal.predict_proba(numbers)
    mixed /= normal.class_prior_
    X = pd.DataFrame(np.hstack([codes, numbers])).astype(dict.fromkeys(range(3), "category"))
    X = X[[3, 0, 4, 1, 5, 6, 2]]
    model = NaiveBayes(alpha, variance="population")
    assert np.allclose(model.fit(X, y).predict_proba(X), mixed / mixed.sum(axis=1)[:, None])
    for laid_out in (np.ascontiguousarray(numbers), np.asfortranarray(numbers)):
        assert np.allclose(
            model.fit(laid_out, y).predict_proba(laid_out), normal.predict_proba(numbers)
        )
        assert np.array_equal(laid_out, X[[3, 4, 5, 6]])


@pytest.mark.parametrize("seed", range(5))
def test_missing_values_by_brute_force(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame({"a": rng.choice(list("pqr"), 40), "b": rng.normal(size=40)})
    X, y = X.mask(rng.random(X.shape) < 0.25), rng.choice(["u", "v"], 40)
    scores = np.ones((40, 2))
    for c, (_, group) in enumerate(X.groupby(y)):
        shares = {v: ((group.a == v).sum() + 1) / (group.a.count() + 3) for v in "pqr"}
        z = (X.b - group.b.mean()) / group.b.std()
        density = np.exp(-(z**2) / 2) / group.b.std() / math.sqrt(2 * math.pi)
        scores[:, c] = len(group) * X.a.map(shares).fillna(1) * density.fillna(1)
    assert np.allclose(
        NaiveBayes().fit(X, y).predict_proba(X), scores / scores.sum(axis=1)[:, None]
    )


@pytest.mark.parametrize(("alpha", "oui"), [(0, 2 / 3), (1, 9 / 14)])
def test_an_unseen_value_is_skipped(alpha, oui):
    X = [["bus", "sec"]] * 2 + [["train", "pluie"], ["train", "sec"], ["train", "pluie"]]
    model = NaiveBayes(alpha).fit(X, ["oui"] * 3 + ["non"] * 2)
    assert model.predict_proba([["vélo", "sec"]])[0, 1] == pytest.approx(oui)
    assert "never met “vélo”" in str(explain(model, ["vélo", "sec"]))


def test_declared_values_and_classes_that_never_occur():
    X = pd.DataFrame({"by": pd.Categorical(["bus", "bus", "train"], ["vélo", "bus", "train"])})
    y = pd.Categorical(["oui", "oui", "non"], ["peut-être", "oui", "non"])
    model = NaiveBayes(alpha=0).fit(X, y)
    assert model.predict_proba({"by": "vélo"})[0] == pytest.approx([1 / 3, 2 / 3, 0])
    assert "never met “vélo”" in str(explain(model, ["vélo"]))


def test_every_class_scores_zero():
    model = NaiveBayes(alpha=0).fit([["a", "x"], ["b", "y"]], ["oui", "non"])
    for method in (model.predict, model.predict_proba):
        with pytest.raises(ValueError, match=r"row 1 .* alpha=1"):
            method([["a", "x"], ["a", "y"]])
    working = str(explain(model, ["a", "y"]))
    assert "0/1 = 0" in working
    assert "undefined" in working


@pytest.mark.parametrize(
    ("variance", "variances", "a", "named"),
    [("sample", [1, 4], 0.308562, "by n − 1."), ("population", [2 / 3, 8 / 3], 0.174099, "by n.")],
)
def test_both_variances(variance, variances, a, named):
    model = NaiveBayes(variance=variance).fit([[1], [2], [3], [4], [6], [8]], list("aaabbb"))
    assert model.normals_.variance[:, 0] == pytest.approx(variances)
    assert model.predict_proba([[4]])[0, 0] == pytest.approx(a, abs=1e-6)
    assert named in str(explain(model, [4]))
    assert named in str(explain(model))


@pytest.mark.parametrize(("x", "copies"), [(5, 1), (0, 1), (0.1, 3), (1e9 / 7, 25_000)])
def test_a_constant_attribute_gives_the_priors(x, copies):
    model = NaiveBayes().fit(np.full((4 * copies, 2), x), list("abbb") * copies)
    assert np.allclose(model.predict_proba([[x, x], [x + 1, x]]), [1 / 4, 3 / 4])
    assert list(model.predict([[x, x]])) == ["b"]
    assert "never varies" in str(explain(model, [x, x]))


def test_a_class_with_one_value_or_none():
    model = NaiveBayes().fit([[5], [5], [1], [9], [7], [None]], list("aabbcd"))
    assert list(model.predict([[5], [7], [-20]])) == ["a", "c", "b"]
    assert model.normals_.variance[3, 0] == pytest.approx(np.var([5, 5, 1, 9, 7]))
    assert model.normals_.mean[3, 0] == pytest.approx(np.mean([5, 5, 1, 9, 7]))
    assert "raised to" in str(explain(model))


@pytest.mark.parametrize(("low", "high"), [(0, 1), (1, 2), (-1, 1)])
def test_a_column_that_codes_no_and_yes_is_counted(low, high):
    flags = pd.DataFrame({"fever": [1] * 9 + [0, 1] + [0] * 9, "rash": [1] + [0] * 19}) == 1
    X, y = flags * (high - low) + low, ["ill"] * 10 + ["well"] * 10
    model = NaiveBayes().fit(X, y)
    assert model.score(X, y) == 0.9
    ill, well = 10 / 12 * 10 / 12, 2 / 12 * 11 / 12
    assert model.predict_proba([high, low])[0, 0] == pytest.approx(ill / (ill + well))
    for unknown in (None, 7):
        assert model.predict_proba([high, unknown])[0, 0] == pytest.approx(10 / 12)
    assert f"P(fever = {high} | ill) = (9 + 1) / (10 + 2)" in str(explain(model, [high, low]))
    assert NaiveBayes().fit(X * 50, y).score(X * 50, y) == 0.9


def test_agrees_with_scikit_learn_on_zeros_and_ones():
    rng = np.random.default_rng(0)
    X, y = (rng.random((200, 30)) < 0.1).astype(int), rng.integers(3, size=200)
    ours, theirs = NaiveBayes().fit(X, y), BernoulliNB().fit(X, y)
    assert np.allclose(ours.predict_proba(X), theirs.predict_proba(X))


@pytest.mark.parametrize("unit", [1, 0.1, 1e-7])
def test_no_spread_in_a_class_is_floored_at_the_columns_precision(unit):
    X = np.array([[3], [3], [3], [1], [3], [5], [7]]) * unit
    model = NaiveBayes().fit(X, list("aaabbbb"))
    density = np.exp(model.posterior(X[0]).log_factors[0, 0])
    assert density == pytest.approx(NormalDist(0, 2 * unit / math.sqrt(12)).pdf(0))
    assert f"δ = {decimal(2 * unit)} " in str(explain(model, X[0]))


@pytest.mark.parametrize(("offset", "step"), [(1.7e12, 1), (-1e14, 1), (1.7e18, 1e9), (1, 1e-12)])
def test_a_large_offset_hides_no_difference(offset, step):
    X, y = (offset + step * np.arange(40))[:, None], ["a"] * 20 + ["b"] * 20
    assert NaiveBayes().fit(X, y).score(X, y) == 1


def test_the_m_estimate():
    records = ["000+", "001-", "011-", "011-", "000+", "100+", "101-", "101-", "111+", "101+"]
    X = pd.DataFrame([[*map(int, record[:3])] for record in records], columns=[*"ABC"])
    y = [record[3] for record in records]
    assert np.exp(NaiveBayes(0).fit(X, y).posterior([0, 1, 0]).log_scores[0]) == pytest.approx(
        0.024
    )
    working = str(explain(NaiveBayes(m=4).fit(X, y), [0, 1, 0]))
    assert "P(A = 0 | +) = (2 + 4 × 1/2) / (5 + 4) = 4/9" in working
    factors = np.exp(weather(m=6).posterior(DAY).log_factors[0])
    assert factors == pytest.approx(np.array([3 + 2, 1 + 2, 4 + 3, 3 + 3]) / (5 + 6))
    assert weather(m=0).predict_proba(DAY)[0, 0] == pytest.approx(486 / 611)


def test_the_unit_and_origin_of_a_number_do_not_matter():
    X, y = np.array([[1.0], [2], [3], [4], [6], [8]]), list("aaabbb")
    for moved in (X * 1e-30, X * 1e30, X + 20240103):
        assert NaiveBayes().fit(moved, y).predict_proba(moved)[3, 0] == pytest.approx(
            0.308562, abs=1e-6
        )


def test_a_wide_table_does_not_underflow():
    X, y = [["p"] * 3001, ["q"] * 3001], ["a", "b"]
    model, row = NaiveBayes().fit(X, y), ["p"] * 1501 + ["q"] * 1500
    assert model.predict_proba([row])[0] == pytest.approx([2 / 3, 1 / 3])
    working = str(explain(model, row))
    assert working.endswith("with probability 0.667.")
    assert len(working.splitlines()) < 80


def test_a_tie_goes_to_the_first_declared_class():
    model = NaiveBayes().fit([["x"], ["x"]], pd.Categorical(["a", "b"], ["b", "a"]))
    assert list(model.predict([["x"]])) == ["b"]
    assert "tie, so the first is taken. The prediction is “b”" in str(explain(model, ["x"]))


def test_a_row_in_any_form():
    model, backwards = weather(alpha=0), dict(reversed(DAY.items())) | {"play": "?"}
    forms = [backwards, pd.Series(backwards), pd.DataFrame([backwards]), [*DAY.values()]]
    forms += [np.array([[*DAY.values()]]), DAY | {"windy": True}]
    assert {str(explain(model, row)) for row in forms} == {str(explain(model, DAY))}


def test_a_posterior_outlives_a_new_fit():
    model = weather()
    result, before = model.posterior(DAY), str(explain(model, DAY))
    model.fit([[1], [2]], [0, 1])
    assert str(explain(result)) == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: weather(alpha=-1), "alpha must be a number"),
        (lambda: weather(m=-1), "m must be a number"),
        (lambda: weather(alpha=2, m=4), "only one of them"),
        (lambda: weather(variance="n"), "'sample', 'population'"),
        (lambda: explain(NaiveBayes()), "not fitted"),
        (lambda: explain(NaiveBayes(), DAY), "not fitted"),
        (lambda: explain(weather(), {"outlok": "sunny"}), "Did you mean 'outlook'"),
        (lambda: explain(weather(), ["sunny"]), "one record"),
        (lambda: explain(weather(), datasets.load("weather")), "one record"),
        (lambda: explain(weather(), 3), r"X.iloc\[0\]"),
        (lambda: explain(weather("weather_numeric"), DAY), "held numbers in training"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
