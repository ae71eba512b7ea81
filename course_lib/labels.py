"""Telling a mistyped label from a real one.

A test set can lack a class that is predicted, and a model can leave a class unpredicted. So a
label is refused only when it looks like another one, written differently.
"""

from collections.abc import Collection, Hashable, Sequence
from numbers import Real
from typing import Any

import numpy as np

from course_lib import inputs, spelling
from course_lib.language import tr

RARE = 2  # a label in more rows than this, beside its lookalike, is no slip of the finger
_EITHER_OR = [{"yes", "no"}, {"oui", "non"}, {"true", "false"}, {"vrai", "faux"}, {"+", "-"}]


def classes_of(actual: inputs.Labels, predicted: inputs.Labels, declared: Any = None) -> list:
    """The classes of two columns of labels: the `declared` ones, or else those that they hold."""
    real, guessed = actual.classes.tolist(), predicted.classes.tolist()
    if declared is not None:
        classes = list(dict.fromkeys(inputs.vector(declared, "classes").tolist()))
        among(real, (), "actual", classes)
        among(guessed, (), "predicted", classes)
        return classes
    classes = list(dict.fromkeys(real + guessed))
    if set(real) != set(guessed):
        if np.mean(positions(actual, classes) == positions(predicted, classes)) <= 0.5:
            _refuse_recoding(guessed, real, "predicted")  # which would make most predictions wrong
        _refuse_slips(predicted, real, "predicted")
        _refuse_slips(actual, guessed, "actual")
        if {str(label).casefold() for label in real} in _EITHER_OR:  # which leaves no third class
            among(guessed, (), "predicted", real)
    return classes


def positions(column: inputs.Labels, classes: Sequence[Hashable]) -> np.ndarray:
    """For each row, the position of its label among the classes."""
    place = {label: i for i, label in enumerate(classes)}
    places = [place[label] for label in column.classes.tolist()]
    in_order = places == list(range(len(places)))
    return column.codes if in_order else np.take(places, column.codes)


def among(
    found: Collection[Hashable],
    known: Collection[Hashable],
    name: str,
    declared: Collection[Hashable] = (),
) -> None:
    """Check labels against trusted classes. If some are `declared`, no other may be new.

    >>> among(["repays", "bankrupt"], ["repays", "defaults"], "y")  # a real, new class
    >>> among(["repay"], ["repays", "defaults"], "y")  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    ValueError: y holds the label 'repay'. Did you mean 'repays'? ...
    """
    classes = list(dict.fromkeys([*known, *declared]))
    strangers = [label for label in found if label not in classes]
    for label in strangers:
        _refuse_lookalike(label, classes, name)
    if strangers and len(declared):
        raise ValueError(
            tr(
                "{name} holds the label {label}, but the classes are {classes}. Correct it, or "
                "list every real class in classes=[...].",
                name=name,
                label=inputs.listing(strangers[:1]),
                classes=inputs.listing(classes),
            )
        )
    if strangers:
        _refuse_recoding(found, classes, name)


def refuse_renamed(column: inputs.Labels, known: list, name: str) -> None:
    """Check that test labels do not call a model's classes by other names.

    A fold may hold a rare class that training lacked, however much it looks like another.
    """
    found = column.classes.tolist()
    replaced = [label for label in known if label not in found]
    for label, rows in zip(found, np.bincount(column.codes, minlength=len(found)), strict=True):
        if label not in known and rows > RARE:
            _refuse_lookalike(label, replaced, name)
    if len(found) == len(known) and replaced and len(column.codes) > RARE * len(found):
        _refuse_recoding(found, known, name)


def _refuse_slips(column: inputs.Labels, known: list, name: str) -> None:
    """Check the labels that this column holds and the other does not."""
    found = column.classes.tolist()
    for label, rows in zip(found, np.bincount(column.codes, minlength=len(found)), strict=True):
        if rows and label not in known:
            _refuse_lookalike(label, known + found, name, set(found) if rows > RARE else ())


def _refuse_lookalike(
    label: Hashable, others: Collection[Hashable], name: str, distinct: Collection[Hashable] = ()
) -> None:
    """`distinct` holds the labels of which this one is too common to be a slip."""
    others = [] if spelling.is_graded(label) else [other for other in others if other != label]
    meaning = spelling.meaning(label)
    respelt = [other for other in others if spelling.meaning(other) == meaning]
    near = [other for other in others if other not in distinct]
    meant = respelt[0] if respelt else spelling.intended_label(label, near)
    if meant is not None:
        raise ValueError(
            tr(
                "{name} holds the label {label}. Did you mean {meant}? Write each class the same "
                "way everywhere. If both are real, list every class in classes=[...].",
                name=name,
                label=inputs.listing([label]),
                meant=inputs.listing([meant]),
            )
        )


def _refuse_recoding(found: Collection[Any], known: Collection[Any], name: str) -> None:
    """The same classes under other names: words and numbers, 0/1 and 1/2, or 0/1 and -1/1."""
    retyped = {isinstance(c, str) for c in found}.isdisjoint(isinstance(c, str) for c in known)
    several = min(len(found), len(known)) > 1
    renumbered = all(isinstance(c, Real) for c in [*found, *known]) and (
        {c - min(found) for c in found} == {c - min(known) for c in known}
        or {frozenset(found), frozenset(known)} == {frozenset({0, 1}), frozenset({-1, 1})}
    )
    if retyped or (several and (renumbered or set(found).isdisjoint(known))):
        raise ValueError(
            tr(
                "{name} has the labels {found}, but the classes are {known}. Write the classes "
                "the same way in both. If all are real, list every class in classes=[...].",
                name=name,
                found=inputs.listing(found),
                known=inputs.listing(known),
            )
        )
