"""Checks on what a model is to learn, and on what it answers: classes, numbers or scores."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from course_lib import inputs, labels, spelling
from course_lib.language import tr


def to_learn(values: Any, name: str = "y", *, allow_missing: bool = False) -> inputs.Labels:
    """The labels for a model to learn. Unless they are declared, they must repeat as classes do.

    Names, and codes that count from 0 or 1, are given more room than amounts such as prices.
    """
    column = inputs.vector(values, name)
    classes, codes = inputs.labels(column, name, allow_missing=allow_missing)
    if len(classes) > 7 and not isinstance(column, pd.Categorical):
        alone = np.count_nonzero(np.bincount(codes[codes >= 0]) == 1) / len(codes)
        numeric = classes.dtype.kind in "iuf"
        amounts = numeric and (classes[0] not in (0, 1) or classes[-1] > 2 * len(classes))
        if alone > 0.1 if amounts else alone > 0.5 and len(classes) > 20:
            raise ValueError(
                tr(
                    "{name} looks like continuous values or identifiers ({values}), not class "
                    "labels: it has {classes} different values in {rows} rows. pandas.cut turns "
                    "numbers into classes. If these are classes, pass pd.Categorical({name}).",
                    name=name,
                    values=inputs.listing(classes, 3),
                    classes=len(classes),
                    rows=len(codes),
                )
            )
    if len(classes) > 2 and classes.dtype == object and not isinstance(column, pd.Categorical):
        _refuse_twins(classes.tolist(), np.bincount(codes[codes >= 0]), name)
    return inputs.Labels(classes, codes)


def _refuse_twins(classes: list, rows: np.ndarray, name: str) -> None:
    """One class under two spellings. Capitals alone may tell letters apart, as in "Aa" and "aa"."""
    commonest = [classes[i] for i in np.argsort(-rows, kind="stable")[:2] if rows[i] > labels.RARE]
    first: dict[str, Hashable] = {}
    for i in np.argsort(-rows, kind="stable"):
        label, text = classes[i], str(classes[i]).strip().casefold()
        meant = first.setdefault(text, label) if len(set(text)) > 1 else label
        if meant == label and rows[i] <= labels.RARE:
            meant = spelling.intended_label(label, commonest) or label
        if meant != label:
            message = tr(
                "{name} holds the label {label}. Did you mean {meant}? Write each class the same "
                "way everywhere. If both are real, pass pd.Categorical({name})."
            )
            raise ValueError(message.format(name=name, label=repr(label), meant=repr(meant)))


def predicted(values: Any, classes: Sequence[Hashable]) -> np.ndarray:
    """For each of a model's predictions, its position among the classes."""
    column = inputs.factorize(inputs.vector(values, "model.predict(X)"))
    if column.codes.min() < 0 or not set(column.classes.tolist()) <= set(classes):
        raise ValueError(
            tr(
                "The model predicts {found}, but the classes are {classes}. For a numeric target, "
                "pass metric='mae'.",
                found=inputs.listing(column.classes, 3),
                classes=inputs.listing(classes),
            )
        )
    return labels.positions(column, classes)


def measures(values: Any, name: str) -> np.ndarray:
    """The values of a numeric target, checked."""
    refusal = tr(
        "{name} has {value} at row {row} (counting from 0), but this metric needs a "
        "number in each row. For classes, pass metric='accuracy'."
    )
    return _finite(values, name, refusal).astype(float, copy=False)


def _finite(values: Any, name: str, refusal: str) -> np.ndarray:
    """A column of finite numbers. Floats keep their precision."""
    numbers = given = np.asarray(inputs.vector(values, name))
    if given.dtype.kind != "f":
        numbers = pd.to_numeric(given, errors="coerce").astype(float)
    if not (finite := np.isfinite(numbers)).all():
        row = finite.argmin()
        raise ValueError(refusal.format(name=name, row=row, value=inputs.listing([given[row]])))
    return numbers


def sides(
    actual: Any, positive: Hashable | None, declared: Any
) -> tuple[np.ndarray, Hashable, Hashable]:
    """Which records are positive, and the names of the two sides."""
    found, codes = inputs.labels(actual, "actual")
    classes = found.tolist()
    if declared is not None:
        labels.among(classes, (), "actual", inputs.vector(declared, "classes").tolist())
    elif len(classes) > 2:
        _refuse_slips(classes, np.bincount(codes, minlength=len(classes)))
    if (positive := inputs.positive_class(classes, positive)) is None:
        raise inputs.need_positive(classes)
    place = classes.index(positive) if positive in classes else -1
    is_positive = codes == place
    if is_positive.all() or not is_positive.any():
        raise ValueError(
            tr(
                "A ROC curve needs positive and negative records, but {count} of the {total} in "
                "actual are {positive}. Use rows of both kinds.",
                count=is_positive.sum(),
                total=len(codes),
                positive=inputs.listing([positive]),
            )
        )
    negative = classes[1 - place] if len(classes) == 2 else tr("not {label}", label=positive)
    return is_positive, classes[place], negative


def _refuse_slips(classes: list[Hashable], rows: np.ndarray) -> None:
    """Compare each label with the commonest two, if it is rare or says the same as another."""
    commonest = [classes[i] for i in np.argsort(-rows, kind="stable")[:2]]
    first: dict[Any, Hashable] = {}
    for label, count in zip(classes, rows, strict=True):
        if count:
            labels.among([label], [first.setdefault(spelling.meaning(label), label)], "actual")
        if 0 < count <= labels.RARE:
            labels.among([label], commonest, "actual")


def scores(values: Any) -> np.ndarray:
    """A model's score for each record, checked."""
    if getattr(values, "ndim", 1) == 2 and values.shape[1] > 1:
        raise ValueError(
            tr(
                "scores has {n} columns. Pass that of the positive class alone, such as "
                "model.predict_proba(X)[:, list(model.classes_).index(positive)].",
                n=values.shape[1],
            )
        )
    refusal = tr(
        "scores must be finite numbers, but row {row} (counting from 0) holds {value}. "
        "Pass the classes first and the scores second, and drop the rows that have no score."
    )
    return _finite(values, "scores", refusal)
