import json
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import f1_score, precision_score, recall_score
from sklearn.model_selection import KFold, cross_val_predict, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from course_lib import datasets, explain, read_table, trees, validation
from course_lib.bayes import NaiveBayes

METHODS = [
    validation.holdout,
    validation.random_subsampling,
    validation.k_fold,
    validation.leave_one_out,
    lambda *args, **options: validation.bootstrap_632(*args, rounds=5, **options),
]


def table(name):
    data = datasets.load(name)
    return data.iloc[:, :-1], data.iloc[:, -1]


def sample(seed, n=23, classes=2):
    rng = np.random.default_rng(seed)
    y = rng.permutation(n) % classes
    return rng.normal(size=(n, 2)) + y[:, None], y


def rows(estimate):
    return [(train.tolist(), test.tolist()) for train, test in estimate.splits]


def test_ten_stratified_folds_of_the_weather():
    X, y = table("weather")
    for seed in range(5):
        tests = [test for _, test in validation.k_fold(NaiveBayes(), X, y, seed=seed).splits]
        assert sorted(map(len, tests)) == [1] * 6 + [2] * 4
        assert sorted(np.concatenate(tests)) == list(range(14))
        for label in ("yes", "no"):
            assert np.ptp([(y.iloc[test] == label).sum() for test in tests]) <= 1
    with pytest.raises(ValueError, match="k must be a whole number from 2 to 14"):
        validation.k_fold(NaiveBayes(), X, y, k=15)


def test_sorted_classes_stay_in_every_training_set():
    y = np.array(list("aabbcc"))
    for seed in range(20):
        estimate = validation.k_fold(NaiveBayes(), np.arange(6)[:, None], y, k=3, seed=seed)
        assert all(set(y[train]) == set("abc") for train, _ in estimate.splits)


@pytest.mark.parametrize("tree", [DecisionTreeClassifier(), trees.CART()])
def test_out_of_bag_sets_and_both_forms(tree):
    given = tree, [[1], [2], [3], [4]], list("aabb")
    options = {"draws": [[0, 1, 2, 3], [0, 0, 1, 1], [0, 0, 3, 3]], "metric": "error"}
    course = validation.bootstrap_632(*given, **options)
    assert [test for _, test in rows(course)] == [[], [2, 3], [1, 2]]
    assert (course.skipped, course.score) == (1, pytest.approx(0.408))
    assert "No record is out of the bag in 1 of the 3 rounds" in str(explain(course))
    efron = validation.bootstrap_632(*given, efron=True, **options)
    assert efron.score == pytest.approx(0.316)
    assert "Efron" in str(explain(efron))


@pytest.mark.parametrize("dtype", ["str", "category"])
@pytest.mark.parametrize("model", [trees.ID3(), trees.CART(), NaiveBayes(alpha=0)])
def test_a_value_absent_from_a_training_fold(model, dtype):
    X = pd.DataFrame({"by": ["bus"] * 3 + ["train"] * 2 + ["vélo"]}, dtype=dtype)
    estimate = validation.leave_one_out(model, X, ["oui"] * 3 + ["non"] * 2 + ["oui"])
    assert estimate.scores[-1] == 1


@pytest.mark.parametrize("seed", range(4))
def test_k_fold_pools_as_cross_val_predict_does(seed):
    X, y = sample(seed)
    references = {"f1": f1_score, "precision": precision_score, "recall": recall_score}
    for metric, reference in references.items():
        estimate = validation.k_fold(GaussianNB(), X, y, 4, seed, metric=metric, positive=0)
        predicted = cross_val_predict(GaussianNB(), X, y, cv=estimate.splits)
        assert estimate.score == pytest.approx(reference(y, predicted, pos_label=0))
    X, y = sample(seed, classes=3)
    estimate = validation.k_fold(GaussianNB(), X, y, 4, seed, metric="macro_f1")
    predicted = cross_val_predict(GaussianNB(), X, y, cv=estimate.splits)
    assert estimate.score == pytest.approx(f1_score(y, predicted, average="macro"))


@pytest.mark.parametrize("method", METHODS[:4])
def test_each_round_scores_as_in_scikit_learn(method):
    X, y = table("customers")
    estimate = method(NaiveBayes(), X, y)
    theirs = cross_val_score(NaiveBayes(), X, y, cv=estimate.splits)
    assert estimate.scores == pytest.approx(theirs)
    assert estimate.score == pytest.approx(theirs.mean())  # the test sets are of one size
    assert all(sorted(train + test) == list(range(20)) for train, test in rows(estimate))


def test_leave_one_out_pools():
    X, y = sample(0)
    predicted = cross_val_predict(GaussianNB(), X, y, cv=KFold(len(y)))
    estimate = validation.leave_one_out(GaussianNB(), X, y, metric="f1")
    assert estimate.score == pytest.approx(f1_score(y, predicted))


def test_subsampling_averages_and_does_not_pool():
    X, y = sample(1)
    estimate = validation.random_subsampling(GaussianNB(), X, y, metric="f1")
    theirs = cross_val_score(GaussianNB(), X, y, cv=estimate.splits, scoring="f1")
    assert estimate.score == pytest.approx(theirs.mean())
    assert len({tuple(test) for _, test in rows(estimate)}) == 10


def test_the_bootstrap_follows_the_courses_formula():
    X, y = sample(2)
    estimate, scores = validation.bootstrap_632(GaussianNB(), X, y, rounds=30), []
    for train, test in rows(estimate):
        assert (len(train), set(test)) == (23, set(range(23)) - set(train))
        model = GaussianNB().fit(X[train], y[train])
        scores.append(0.632 * model.score(X[test], y[test]) + 0.368 * model.score(X, y))
    assert estimate.score == pytest.approx(np.mean(scores))
    assert {row for train, _ in rows(estimate) for row in train} == set(range(23))


def test_regression_errors():
    loan = datasets.load("loan")
    income = validation.k_fold(
        DummyRegressor(), loan[["home_owner"]], loan["annual_income"], 5, shuffle=False
    )
    assert (income.metric, income.score) == ("mae", pytest.approx(33000))
    X, y = sample(0)[0], np.random.default_rng(5).normal(size=23)
    errors = cross_val_predict(LinearRegression(), X, y, cv=KFold(4)) - y
    expected = {
        "mae": abs(errors).mean(),
        "mse": (errors**2).mean(),
        "rmse": (errors**2).mean() ** 0.5,
    }
    for metric, value in expected.items():
        estimate = validation.k_fold(LinearRegression(), X, y, 4, shuffle=False, metric=metric)
        assert estimate.score == pytest.approx(value)


def test_unshuffled_and_given_folds():
    X, y = table("loan")
    blocks = [(train.tolist(), test.tolist()) for train, test in KFold(3).split(X)]
    ways = [
        {"k": 3, "shuffle": False, "stratify": False},
        {"folds": [range(4), [4, 5, 6], {7, 8, 9}]},
        {"folds": list("aaaabbbccc")},
        {"folds": np.repeat([1, 5, 7], [4, 3, 3])},
    ]
    for way in ways:
        estimate = validation.k_fold(DummyClassifier(), X, y, **way)
        assert rows(estimate) == blocks
        assert (estimate.score, estimate.mean) == pytest.approx((7 / 10, 2 / 3))
    mixed = [[9, 0, 4], [2, 1], [3, 8, 5, 7, 6]]
    estimate = validation.k_fold(DummyClassifier(), X, y, folds=mixed)
    assert [test for _, test in rows(estimate)] == list(map(sorted, mixed))
    assert rows(validation.holdout(DummyClassifier(), X, y, test_rows=[9, 7, 8])) == blocks[2:]


@pytest.mark.parametrize(("n", "share"), [(20, 0.3), (14, 0.3), (10, 0.25), (3, 0.5)])
def test_holdout_sizes_are_scikit_learns(n, share):
    [(_, test)] = validation.holdout(DummyClassifier(), *sample(0, n), test_size=share).splits
    assert len(test) == len(train_test_split(range(n), test_size=share)[1])


def test_a_test_share_is_not_rounded_up_by_floating_point():
    assert validation.holdout(DummyClassifier(), *sample(0, 100), test_size=0.07).tests[0].n == 7


@pytest.mark.parametrize(
    "name", ["weather.nominal", "contact-lenses", "vote", "breast-cancer", "soybean"]
)
def test_wekas_folds_give_wekas_count(oracles, name):
    data = read_table(oracles / "arff" / f"{name}.arff")
    weka = json.loads((oracles / "weka" / f"{name}.json").read_text())
    model = NaiveBayes(smooth_priors=True)
    estimate = validation.k_fold(model, data.iloc[:, :-1], data.iloc[:, -1], folds=weka["cv_fold"])
    assert estimate.pooled.correct == weka["naive_bayes"]["cv_correct"]


@pytest.mark.parametrize("method", METHODS)
def test_any_container_gives_the_same_and_nothing_is_changed(method):
    X, y = sample(3, 12)
    frame, labels = pd.DataFrame(X, index=range(50, 38, -1)), pd.Series(y, index=range(12, 0, -1))
    model = NaiveBayes()
    scores = {
        method(model, *data).score
        for data in [
            (X, y),
            (X.tolist(), y.tolist()),
            (frame, labels),
            (frame, labels.astype("category")),
        ]
    }
    assert len(scores) == 1
    assert not hasattr(model, "classes_")
    assert np.array_equal(frame, sample(3, 12)[0])


@pytest.mark.parametrize("method", [*METHODS[:3], METHODS[4]])
def test_the_seed_decides_the_splits(method):
    one, again, other = (rows(method(NaiveBayes(), *sample(0), seed=seed)) for seed in (1, 1, 2))
    assert one == again != other


def test_pipelines_sparse_tables_and_plain_objects():
    class Counting:
        fits = 0

        def fit(self, X, y):
            self.fits += 1

        def predict(self, X):
            return [self.fits] * len(X)

    X, y = sample(0)
    assert validation.k_fold(Counting(), X, y).score == y.mean()  # each copy is fitted once
    model = make_pipeline(StandardScaler(with_mean=False), LogisticRegression())
    dense = validation.holdout(model, X, y)
    assert validation.holdout(model, sparse.csr_array(X), y).score == dense.score
    assert rows(pickle.loads(pickle.dumps(dense))) == rows(dense)


def test_undefined_rounds_are_skipped_and_never_zero():
    X, y = table("loan")
    never = DummyClassifier(strategy="constant", constant="No")
    for method in METHODS:
        estimate = method(never, X, y, metric="precision", positive="Yes")
        assert np.isnan(estimate.score)
        assert str(explain(estimate)).endswith("is undefined.")
    recall = validation.leave_one_out(never, X, y, metric="recall", positive="No")
    assert (recall.skipped, recall.mean) == (3, 1)


class Plain(NaiveBayes):
    """A subclass is handed the rows of the table itself."""

    def fit(self, X, y):
        assert isinstance(X, pd.DataFrame)
        return super().fit(X, y)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("seed", range(3))
def test_reading_the_table_once_changes_no_result(method, seed):
    rng = np.random.default_rng(seed)
    words = ["sunny", "Sunny", "suny", "rain", "fog", None]
    X = pd.DataFrame(rng.choice(np.array(words), (16, 3), p=[0.4, 0.05, 0.05, 0.3, 0.1, 0.1]))
    X = X.add_prefix("a").astype({"a2": "category"}).assign(x=rng.normal(size=16))
    X["note"] = [None] * 15 + ["late"]
    y = rng.permutation(["yes", "no"] * 8)
    once, each_round = (method(model, X, y) for model in (NaiveBayes(), Plain()))
    assert [m.matrix.tolist() for m in once.tests] == [m.matrix.tolist() for m in each_round.tests]


@pytest.mark.parametrize("model", [trees.ID3(), trees.CART(), trees.C45(), NaiveBayes()])
def test_an_empty_column_or_a_near_miss_in_one_fold_stops_nothing(model):
    days = [{"sky": "sunny", "note": None}, {"sky": "rainy", "note": None}] * 6
    days.append({"sky": "suny", "note": "late"})
    for X in (days, pd.DataFrame(days)):
        estimate = validation.leave_one_out(model, X, ["yes", "no"] * 6 + ["yes"])
        assert list(estimate.scores[:12]) == [1] * 12


@pytest.mark.parametrize("method", [validation.bootstrap_632, validation.leave_one_out])
@pytest.mark.parametrize(("repeats", "message"), [(1, "identifiers"), (2, "too many for")])
def test_a_thousand_classes_are_refused_before_any_training(method, repeats, message):
    y = [f"id{i}" for i in range(1000)] * repeats
    with pytest.raises(ValueError, match=message):
        method(DummyClassifier(strategy="unknown"), np.zeros((len(y), 1)), y)


def test_a_classifier_is_not_scored_on_a_regression_target():
    with pytest.raises(ValueError, match="continuous values"):
        validation.k_fold(trees.CART(), *table("diabetes"))


X, Y = table("weather")


@pytest.mark.parametrize(
    ("method", "options", "message"),
    [
        ("k_fold", {"model": NaiveBayes}, "with its brackets"),
        ("k_fold", {"model": X, "X": NaiveBayes()}, "first argument"),
        ("k_fold", {"X": Y, "y": X}, "order of the arguments"),
        ("k_fold", {"X": "weather"}, "X must be a table"),
        ("k_fold", {"X": X.assign(play=Y)}, "still holds the target"),
        ("k_fold", {"X": X.assign(play=Y), "y": Y.to_numpy()}, "still holds the target"),
        ("holdout", {"X": X.assign(play=Y).to_numpy(), "y": list(Y)}, "still holds the target"),
        ("k_fold", {"X": X.sort_values("outlook")}, "different orders"),
        ("k_fold", {"folds": pd.Series([0, 1] * 7)[::-1]}, "different orders"),
        ("k_fold", {"y": np.arange(14) * 1000 + 500}, "continuous values or identifiers"),
        ("k_fold", {"y": Y[:5]}, "X has 14 rows and y has 5"),
        ("k_fold", {"y": Y.where(Y.index != 3)}, "row 3"),
        ("k_fold", {"k": 1}, "from 2 to 14"),
        ("k_fold", {"seed": -1}, "seed"),
        ("k_fold", {"metric": "F-1"}, "Did you mean 'f1'"),
        ("k_fold", {"metric": "f1"}, "which class is positive"),
        ("k_fold", {"metric": "f1", "positive": "Yes"}, "Did you mean 'yes'"),
        ("k_fold", {"metric": "mae"}, "needs a number"),
        ("k_fold", {"model": DummyRegressor(), "y": range(14), "metric": "error"}, "metric='mae'"),
        ("k_fold", {"folds": [range(1, 8), range(8, 15)]}, "subtract 1"),
        ("k_fold", {"folds": [range(8), range(7, 14)]}, "Row 7 is in 2 folds"),
        ("k_fold", {"folds": [0] * 14}, "at least two"),
        ("k_fold", {"folds": [0, 1]}, "folds has 2 rows"),
        ("k_fold", {"folds": 5}, "k=5"),
        ("holdout", {"test_size": 30}, "from 0 to 1"),
        ("holdout", {"test_size": 0}, "at least one row"),
        ("holdout", {"test_rows": range(14)}, "at least one to train"),
        ("random_subsampling", {"rounds": 0}, "rounds"),
        ("bootstrap_632", {"draws": [[0, 1]]}, "each of 14 rows"),
        ("bootstrap_632", {"draws": [0] * 14}, "list of row positions"),
        ("leave_one_out", {"X": X[:1], "y": Y[:1]}, "at least 2"),
    ],
)
def test_bad_input(method, options, message):
    with pytest.raises(ValueError, match=message):
        getattr(validation, method)(**{"model": NaiveBayes(), "X": X, "y": Y} | options)
