"""A slip in a label is refused by name, and a real class that one column lacks is not."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from course_lib import datasets, labels, metrics, read_table


@pytest.mark.parametrize(
    ("right", "slip"),
    [
        *(("yes", slip) for slip in ["yse", "eys", "yess", "ye", "Yes", "YES", "yes "]),
        ("repays", "repay"),
        ("malignant", "malignent"),
        ("not spam", "not_spam"),
        ("élevé", "eleve"),
        ("YES", "YSE"),
    ],
)
def test_a_slip_in_either_column_is_named(right, slip):
    clean, typed = [right, right, "other", "other"], [right, slip, "other", "other"]
    for name, columns in {"predicted": (clean, typed), "actual": (typed, clean)}.items():
        with pytest.raises(ValueError, match=f"{name} holds the label {slip!r}.*mean {right!r}"):
            metrics.confusion(*columns, positive=right)


def test_a_spelling_that_is_wrong_throughout_is_named():
    with pytest.raises(ValueError, match=r"'repay'\. Did you mean 'repays'"):
        metrics.confusion(["repays"] * 9 + ["defaults"], ["repay"] * 8 + ["defaults"] * 2)


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [
        ([1, 2, 2, 1], [0, 1, 1, 0]),
        ([1, 1, 2, 2], [1, 1, 0, 0]),
        ([0, 1, 2, 2], [1, 2, 3, 3]),
        ([-1, 1, 1, -1], [0, 1, 1, 0]),
        (["yes", "no"], ["oui", "faux"]),
        ([0, 1], ["0", "1"]),
    ],
)
def test_classes_that_are_numbered_or_named_another_way_are_refused(actual, predicted):
    with pytest.raises(ValueError, match="Write the classes the same way"):
        metrics.confusion(actual, predicted)


@pytest.mark.parametrize(
    ("common", "rare"),
    [
        ("cat", "fox"),
        ("good", "vgood"),
        ("bear", "pear"),
        ("male", "female"),
        ("C1", "C2"),
        ("type A", "type B"),
        ("AA", "AAA"),
        ("stage II", "stage III"),
        ("B", "B+"),
        (1, 2),
    ],
)
def test_a_real_class_that_is_only_predicted_or_never_predicted_is_counted(common, rare):
    other = 0 if common == 1 else "other"
    without, with_it = [common, common, other], [common, rare, other]
    for columns in [(without, with_it), (with_it, without)]:
        m = metrics.confusion(*columns)
        assert (len(m.classes), m.correct) == (3, 2)


def test_a_common_class_that_is_never_predicted_may_look_like_another():
    assert metrics.confusion(["horse", "house"] * 5, ["horse"] * 10).accuracy == 0.5


def test_declared_classes_are_real_and_are_the_only_ones():
    actual, predicted = ["horse", "horse", "cow"], ["horse", "house", "cow"]
    m = metrics.confusion(actual, predicted, "owl", classes=["house", "horse", "cow", "owl"])
    assert m.classes == ("owl", "house", "horse", "cow")
    assert (m.matrix == confusion_matrix(actual, predicted, labels=m.classes)).all()
    assert metrics.confusion([1, 2], [0, 1], classes=range(3)).correct == 0
    with pytest.raises(ValueError, match="actual holds the label 'cow', but the classes are"):
        metrics.confusion(actual, predicted, classes=["house", "horse"])


def test_labels_are_checked_against_the_classes_of_a_model():
    labels.among([0, 2], [0, 1], "y")
    labels.among(["repay"], ["repays", "defaults"], "y", ["repay"])
    with pytest.raises(ValueError, match="y has the labels 1, 2, but the classes are 0, 1"):
        labels.among([1, 2], [0, 1], "y")


def test_rows_are_not_paired_against_their_index():
    y = datasets.load("weather")["play"]
    with pytest.raises(ValueError, match="same index in different orders"):
        metrics.confusion(y, y.sort_values())
    assert metrics.confusion(y, pd.Series(y.to_numpy(), y.index + 100)).accuracy == 1


@pytest.mark.parametrize("name", ["soybean", "glass", "hypothyroid", "segment-challenge", "iris"])
def test_no_small_fold_of_real_classes_is_refused(oracles, name):
    y = read_table(oracles / "arff" / f"{name}.arff").iloc[:, -1].to_numpy(object)
    rng = np.random.default_rng(0)
    for _ in range(50):
        actual = rng.choice(y, 10)
        predicted = np.where(np.arange(10) < 6, actual, rng.choice(np.unique(y), 10))
        assert metrics.confusion(actual, predicted).correct == (actual == predicted).sum()
