"""What every model accepts, and how it gets on with scikit-learn."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from course_lib import bayes, datasets, trees

OWN_WORDS = "the ValueError is raised, but is worded for students and not as scikit-learn's"
EXPECTED_FAILURES = {
    "check_n_features_in_after_fitting": OWN_WORDS,
    "check_estimators_empty_data_messages": OWN_WORDS,
    "check_requires_y_none": OWN_WORDS,
    "check_supervised_y_2d": "a table of one column is taken as y without a warning",
}
every_model = pytest.mark.parametrize("model", [trees.ID3, trees.CART, trees.C45, bayes.NaiveBayes])
WEATHER = datasets.load("weather_numeric")
X, y = WEATHER.drop(columns="play"), WEATHER["play"]


@every_model
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
def test_check_estimator(model):
    results = check_estimator(model(), on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert failed.keys() == EXPECTED_FAILURES.keys(), failed


@every_model
def test_scikit_learn_tools(model):
    cancer = datasets.load("breast_cancer")
    X, y = cancer.iloc[:, :8], pd.Categorical(cancer["class"], ["malignant", "benign"])
    pipeline = make_pipeline(SimpleImputer(), model())
    assert cross_val_score(pipeline, X, y, cv=3, scoring="roc_auc").min() > 0.8
    grid = {"alpha": [0.5, 1]} if model is bayes.NaiveBayes else {"max_depth": [0, 2]}
    best = GridSearchCV(model(), grid, cv=3).fit(X, y).best_estimator_
    assert best.score(X, y) > 0.85
    assert (pickle.loads(pickle.dumps(best)).predict(X) == clone(best).fit(X, y).predict(X)).all()


@every_model
def test_every_form_of_a_table_gives_the_same_probabilities(model):
    expected = model().fit(X, y).predict_proba(X)
    for form in (X.to_numpy(), X.to_numpy().tolist(), X.convert_dtypes(), X.astype(object)):
        assert np.allclose(model().fit(form, y.tolist()).predict_proba(form), expected)
    fitted = model().fit(X, y)
    assert np.allclose(fitted.predict_proba(WEATHER.iloc[:, ::-1]), expected)
    first = X.iloc[0]
    for row in (
        first,
        first.to_dict(),
        first.to_dict() | {"windy": False},
        X[:1],
        [first.tolist()],
    ):
        assert np.allclose(fitted.predict_proba(row), expected[:1])


@every_model
def test_dates_nullable_and_empty_columns(model):
    table = pd.DataFrame(
        {
            "day": pd.to_datetime([*pd.date_range("2024-01-01", periods=11), None]),
            "wait": pd.to_timedelta(range(12), unit="h"),
            "count": pd.array([*range(11), None], dtype="Int64"),
            "flag": pd.array([True] * 6 + [False] * 5 + [None], dtype="boolean"),
            "mixed": [1, "a"] * 6,
            "empty": None,
        }
    )
    before, labels = table.copy(), [0] * 6 + [1] * 6
    assert model().fit(table, labels).predict(table)[:11].tolist() == labels[:11]
    assert model().fit(table[["day"]], labels).predict(table)[:11].tolist() == labels[:11]
    pd.testing.assert_frame_equal(table, before)


@every_model
def test_one_class_and_one_record(model):
    assert model().fit(X, ["yes"] * 14).predict(X[:2]).tolist() == ["yes", "yes"]
    assert model().fit(X[:1], y[:1]).predict_proba(X[:1]).tolist() == [[1]]


@every_model
@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.predict(X), "not fitted"),
        (lambda m: m.fit(X[:0], y[:0]), "empty"),
        (lambda m: m.fit(X, y[:5]), "X has 14 rows and y has 5"),
        (lambda m: m.fit(y, X), "order of the arguments"),
        (lambda m: m.fit(WEATHER, y), "still holds the target"),
        (lambda m: m.fit(X, X["humidity"] / 7), "continuous"),
        (lambda m: m.fit(X, [None] * 14), "no label at row 0"),
        (lambda m: m.fit(X.replace(96, np.inf), y), "'humidity' holds inf at row 3"),
        (lambda m: m.fit(X, y).predict(X.drop(columns="windy")), "lacks the column 'windy'"),
        (lambda m: m.fit(X, y).predict(X.assign(humidity="high")), "'humidity' held numbers"),
        (lambda m: m.fit(X, y).predict([["sunny", 3]] * 2), "expecting 4"),
    ],
)
def test_slips_get_a_message(model, call, message):
    with pytest.raises(ValueError, match=message):
        call(model())


def test_tables_too_large_for_the_memory_are_refused():
    names, classes = np.arange(40_000).astype(str)[:, None], np.arange(40_000) % 1000
    with pytest.raises(ValueError, match="Drop the identifiers"):
        bayes.NaiveBayes().fit(names, classes)
    with pytest.raises(ValueError, match="at most 30000 rows"):
        trees.ID3(max_depth=0).fit(names, classes).predict(names)


def test_modules_load_on_first_use():
    code = "import sys; from course_lib import metrics; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "sklearn"} & set(loaded)
