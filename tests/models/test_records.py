"""Slips in typed records and in the pairing of X with y, and honest work that looks like them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from course_lib import attributes, bayes, datasets, explain, spelling, trees

X = datasets.load("weather").astype(str)
y = X.pop("play")
DAY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "true"}
every_model = pytest.mark.parametrize("model", [trees.ID3, trees.CART, trees.C45, bayes.NaiveBayes])


@every_model
@pytest.mark.parametrize("typed", ["Sunny", "sunny ", "suny", "snuny", "sunnny", "sun", "súnny"])
def test_a_mistyped_value_is_named(model, typed):
    fitted, day = model().fit(X, y), DAY | {"outlook": typed}
    for form in (day, [day], pd.Series(day), [*day.values()], [[*day.values()]]):
        with pytest.raises(ValueError, match="Did you mean 'sunny'"):
            fitted.predict(form)
    with pytest.raises(ValueError, match="Did you mean 'sunny'"):
        explain(fitted, day)


@pytest.mark.parametrize(
    ("new", "known"),
    [
        ("foggy", ["sunny", "rainy"]),
        ("cold", ["cool", "mild"]),
        ("type C", ["type A", "type B"]),
        ("AB", ["A", "B"]),
        ("A-", ["A+", "A"]),
        ("room12", ["room11", "room1"]),
        ("female", ["male"]),
        ("-1", ["1"]),
        ("car", ["cat"]),
    ],
)
def test_a_new_value_is_no_slip(new, known):
    assert spelling.intended(new, known) is None


@every_model
def test_a_table_never_stops_on_a_near_miss(model):
    odd = X.copy()
    odd.loc[0, "outlook"], odd.loc[1, "outlook"] = "Sunny", "suny"
    for table in (odd, odd.to_numpy().tolist()):
        assert len(cross_val_predict(model(), table, y, cv=LeaveOneOut())) == 14
    fitted = model().fit(X, y)
    expected = fitted.predict_proba(
        pd.DataFrame([dict(X.iloc[0]), dict(X.iloc[1], outlook="foggy")])
    )
    assert np.allclose(fitted.predict_proba(odd[:2]), expected)
    assert np.allclose(fitted.predict_proba(odd.iloc[1]), expected[1:])


@every_model
def test_a_truth_value_has_no_third_value(model):
    fitted = model().fit(X, y)
    for same in (True, "TRUE", 1):
        assert (fitted.predict_proba(DAY | {"windy": same}) == fitted.predict_proba(DAY)).all()
    with pytest.raises(ValueError, match="windy cannot be 'yes'"):
        fitted.predict(DAY | {"windy": "yes"})


@every_model
@pytest.mark.parametrize("name", ["Outlook", "outlok", "temp", "wind", "humidité"])
def test_a_mistyped_attribute_is_named(model, name):
    with pytest.raises(ValueError, match=f"no attribute '{name}'. Did you mean"):
        model().fit(X, y).predict(DAY | {name: "overcast"})
    for form in ([DAY, DAY | {name: "rainy"}], pd.DataFrame([DAY | {name: "rainy"}])):
        with pytest.raises(ValueError, match=f"no attribute '{name}'"):
            model().fit(X, y).predict(form)


@every_model
def test_values_in_the_wrong_order_or_of_the_wrong_sort_are_refused(model):
    with pytest.raises(ValueError, match="'cool', 'sunny' are values of other attributes"):
        model().fit(X, y).predict(["cool", "sunny", "high", "true"])
    with pytest.raises(ValueError, match="outlook cannot be True"):
        model().fit(X, y).predict(DAY | {"outlook": True})


@every_model
def test_a_date_may_be_typed_as_text(model):
    days, labels = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=8)}), list("aaaabbbb")
    assert model().fit(days, labels).predict({"day": "2024-01-07"}).tolist() == ["b"]
    with pytest.raises(ValueError, match="year-month-day"):
        model().fit(days, labels).predict({"day": "07/01/2024"})
    with pytest.raises(ValueError, match="held numbers"):
        model().fit(pd.DataFrame({"day": range(8)}), labels).predict(days)


@every_model
def test_a_record_may_hold_more_than_the_model_uses(model):
    fitted = model().fit(X[["outlook", "humidity"]], y)
    assert fitted.predict(DAY | {"play": "?"}).tolist() == ["no"]


@every_model
@pytest.mark.parametrize("stored", [[2.0, np.nan, 4.0], [2, None, 4], ["2.0", "?", " 4"]])
def test_the_storage_type_of_a_value_does_not_matter(model, stored):
    labels = list("aaabbb") + ["c"] * 4
    for doors in (["2"] * 3 + ["4"] * 3 + ["more"] * 4, [2] * 3 + [4] * 3 + [9] * 4):
        fitted = model().fit(pd.DataFrame({"doors": doors}), labels)
        assert fitted.predict(pd.DataFrame({"doors": stored}))[::2].tolist() == ["a", "b"]


def test_one_column_in_two_storage_types_has_each_value_once():
    (doors,), matrix = attributes.learn(pd.DataFrame({"doors": ["2", 2.0, None, "more", 2]}))
    assert doors.values == ("2", "more")
    assert np.array_equal(matrix, [[0, 0, np.nan, 1, 0]], equal_nan=True)


@every_model
def test_rows_are_not_paired_against_their_index(model):
    ordered = X.sort_values("outlook")
    with pytest.raises(ValueError, match=r"y.loc\[X.index\]"):
        model().fit(ordered, y)
    fitted = model().fit(ordered, y.loc[ordered.index])
    with pytest.raises(ValueError, match="different orders"):
        fitted.score(ordered, y)
    assert fitted.score(X[4:], y[4:].reset_index(drop=True)) == fitted.score(X[4:], y[4:])


@every_model
def test_a_target_that_is_no_class_is_refused(model):
    rng = np.random.default_rng(0)
    table, names = rng.normal(size=(400, 2)), np.arange(400).astype(str)
    for target in (np.arange(400), names, rng.integers(25, 350, 400).astype(float)):
        with pytest.raises(ValueError, match="not class labels"):
            model().fit(table, target)
    assert len(model().fit(table, np.arange(400) % 40).classes_) == 40
    assert len(model().fit(table[:30], pd.Categorical(names[:30])).classes_) == 30


@every_model
@pytest.mark.parametrize("gap", [None, np.nan])
def test_a_column_that_was_empty_in_training_counts_as_missing(model, gap):
    fitted = model().fit(X.assign(note=gap), y)
    assert np.allclose(fitted.predict_proba(X.assign(note="a")), model().fit(X, y).predict_proba(X))


@every_model
def test_the_target_is_found_among_the_attributes(model):
    table = X.assign(play=y)
    for form in (y, y.to_numpy(), y.tolist(), y.astype("category"), y == "yes"):
        with pytest.raises(ValueError, match="still holds the target 'play'"):
            model().fit(table, form)
    with pytest.raises(ValueError, match="still holds the target"):
        model().fit(table.to_numpy(), y.to_numpy())
    assert model().fit(table, pd.Series(y, name="label")).score(table, y) == 1
    model().fit(pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}), [0, 1, 0, 1])


@every_model
@pytest.mark.parametrize("seed", range(4))
def test_rows_of_an_encoded_table_teach_what_the_tables_own_rows_do(model, seed):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "rare": rng.choice(list("abcdefghijkl"), 24),
            "declared": pd.Categorical(rng.choice(list("pq"), 24), list("pqr")),
            "number": rng.normal(size=24),
            "note": ["seen once", *[None] * 23],
        }
    ).mask(rng.random((24, 4)) < 0.1)
    labels, train = rng.choice(["u", "v"], 24), rng.integers(24, size=16)
    encoded = attributes.Encoded.of(table)
    direct = model().fit(table.take(train), labels[train]).predict_proba(table)
    assert np.allclose(
        model().fit(encoded.take(train), labels[train]).predict_proba(encoded), direct
    )


@every_model
def test_a_decimal_comma_is_the_same_value_as_a_point(model):
    fitted = model().fit(pd.DataFrame({"size": ["1,5", "2,5", "plus"] * 4}), list("abc") * 4)
    assert fitted.predict(pd.DataFrame({"size": [2.5, 1.5]})).tolist() == ["b", "a"]
    assert spelling.meaning("1,000") != spelling.meaning(1)


def test_a_question_mark_among_numbers_leaves_them_numeric():
    (heat, sky), matrix = attributes.learn([["?", "?"], [25, "sun"], [9.5, "sun"]])
    assert heat.numeric and sky.values == ("?", "sun")
    np.testing.assert_array_equal(matrix[0], [np.nan, 25, 9.5])
