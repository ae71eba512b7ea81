"""Slips in a column of classes, and honest classes that look like them."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_score, train_test_split

from course_lib import bayes, datasets, metrics, roc, trees, validation

X = datasets.load("weather").astype(str)
y = X.pop("play")
every_model = pytest.mark.parametrize("model", [trees.ID3, trees.CART, trees.C45, bayes.NaiveBayes])


def with_label(label):
    return [*y[:-1], label]


@pytest.mark.parametrize("slip", ["yse", "Yes", "yes ", "yes.", "y"])
def test_a_slip_in_the_target_is_no_new_class(slip):
    for call in (
        lambda: trees.ID3().fit(X, with_label(slip)),
        lambda: validation.k_fold(bayes.NaiveBayes(), X, with_label(slip), k=3),
        lambda: metrics.confusion(y, with_label(slip)),
        lambda: roc.curve(with_label(slip), range(14), "yes"),
        lambda: trees.prune_by_validation(trees.ID3().fit(X, y), X, with_label(slip)),
    ):
        with pytest.raises(ValueError, match="Did you mean 'yes'"):
            call()
    declared = pd.Categorical(with_label(slip))
    assert validation.k_fold(bayes.NaiveBayes(), X, declared, k=3).pooled.n == 14


@pytest.mark.parametrize(
    "classes",
    [("AA", "Aa", "aa"), ("AB", "B", "A"), ("cat", "dog", "rat"), ("yes", "no", "maybe")],
)
def test_a_rare_class_stops_no_fold(classes):
    target = np.repeat(classes, [7, 6, 1])
    for folds in (LeaveOneOut(), KFold(2)):
        assert cross_val_score(trees.ID3(), X, target, cv=folds, error_score="raise").max() <= 1


@pytest.mark.parametrize("gap", ["?", ""])
def test_a_question_mark_is_no_class(gap):
    with pytest.raises(ValueError, match="no label at row 13"):
        metrics.confusion(y, with_label(gap))
    with pytest.raises(ValueError, match="no label at row 13"):
        bayes.NaiveBayes().fit(X, with_label(gap))
    assert trees.C45().fit(X, with_label(gap)).classes_.tolist() == ["no", "yes"]


def test_yes_or_no_leaves_no_third_prediction_unless_declared():
    with pytest.raises(ValueError, match="'maybe', but the classes are 'no', 'yes'"):
        metrics.confusion(y, with_label("maybe"))
    assert metrics.confusion(y, with_label("maybe"), classes=["yes", "no", "maybe"]).correct == 13
    assert metrics.confusion(with_label("maybe"), y).correct == 13


@every_model
@pytest.mark.parametrize("names", [("Yes", "No"), ("oui", "non"), ("yse", "no"), ("y", "n")])
def test_a_score_refuses_renamed_classes(model, names):
    with pytest.raises(ValueError, match="same way"):
        model().fit(X, y).score(X, np.where(y == "yes", *names))


@every_model
def test_the_target_is_found_in_an_array_of_numbers_or_a_list(model):
    target = np.arange(12) % 3
    numbers = np.column_stack([np.arange(12) / 2, target])
    for table, labels in (numbers, target), (X.assign(play=y).to_numpy().tolist(), list(y)):
        with pytest.raises(ValueError, match="still holds the target"):
            model().fit(table, labels)
    model().fit(pd.DataFrame(numbers), pd.Series(target, name="label"))
    truths = np.array([[n >> bit & 1 for bit in range(4)] for n in range(16)])
    assert model().fit(truths, truths[:, -1]).score(truths, truths[:, -1]) == 1


def test_rows_of_two_different_samples_are_not_paired():
    first, second = (train_test_split(X, y, random_state=seed) for seed in (0, 1))
    with pytest.raises(ValueError, match="different rows"):
        trees.ID3().fit(first[0], second[2])
    assert trees.ID3().fit(first[0], first[2].reset_index(drop=True)).score(first[0], first[2]) == 1


@pytest.mark.filterwarnings("error")
def test_integer_categories_with_gaps_give_no_warning():
    table = pd.DataFrame({name: pd.Categorical([1, 2, None] * 4) for name in "ab"})
    assert trees.C45().fit(table, [0, 1, 1] * 4).predict(table[:2]).tolist() == [0, 1]
