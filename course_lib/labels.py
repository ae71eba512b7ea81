"""Telling a mistyped class label from a real class that only one column holds.

A test set can lack a class that is predicted, and a model can leave a class unpredicted. So a
label is refused only when it looks like another one, written differently.
"""

import re
import unicodedata
from collections.abc import Collection, Hashable, Sequence
from numbers import Real
from os.path import commonprefix
from typing import Any

import numpy as np

from course_lib import inputs
from course_lib.language import tr

RARE = 2  # a label in more rows than this, beside its lookalike, is no slip of the finger


def classes_of(actual: inputs.Labels, predicted: inputs.Labels, declared: Any = None) -> list:
    """The classes of two columns of labels: the `declared` ones, or else those that they hold."""
    real, guessed = actual.classes.tolist(), predicted.classes.tolist()
    if declared is not None:
        classes = list(dict.fromkeys(inputs.vector(declared, "classes").tolist()))
        among(real, (), "actual", classes)
        among(guessed, (), "predicted", classes)
        return classes
    if set(real) != set(guessed):
        _refuse_recoding(guessed, real, "predicted")
        for name, column, known in [("predicted", predicted, real), ("actual", actual, guessed)]:
            found = column.classes.tolist()
            rows = np.bincount(column.codes, minlength=len(found))
            for label, count in zip(found, rows, strict=True):
                if count and label not in known:
                    _refuse_lookalike(label, [*known, *found], name, found if count > RARE else ())
    return list(dict.fromkeys(real + guessed))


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


def _refuse_lookalike(
    label: Hashable, others: Collection[Hashable], name: str, distinct: Collection[Hashable] = ()
) -> None:
    """`distinct` holds the labels of which this one is too common to be a slip."""
    text = _bare(label)
    for other in (other for other in others if other != label):
        respelt = text.casefold() == _bare(other).casefold()
        if respelt or (_slip(text, _bare(other)) and other not in distinct):
            raise ValueError(
                tr(
                    "{name} holds the label {label}. Did you mean {other}? Write each class the "
                    "same way everywhere. If both are real, list every class in classes=[...].",
                    name=name,
                    label=inputs.listing([label]),
                    other=inputs.listing([other]),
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


def _bare(label: Hashable) -> str:
    """Without accents, stray spaces, a final stop or a first capital; words are parted alike."""
    letters = unicodedata.normalize("NFKD", str(label).strip().removesuffix("."))
    text = re.sub(r"(?<=\w)[\s_-]+(?=\w)", " ", re.sub("[\u0300-\u036f]", "", letters))
    return text[:1].lower() + text[1:]


def _slip(one: str, other: str) -> bool:
    """Two letters swapped, one small letter changed, added or lost within a word, or an initial.

    Classes often differ by a first letter, a capital or a digit, so those are no slips.

    >>> _slip("yse", "yes"), _slip("noo", "no"), _slip("y", "yes")
    (True, True, True)
    >>> _slip("vgood", "good"), _slip("type a", "type b"), _slip("c1", "c2")
    (False, False, False)
    """
    start = commonprefix([one, other])
    one, other = one[len(start) :], other[len(start) :]
    end = len(commonprefix([one[::-1], other[::-1]]))
    short, long = sorted([one[: len(one) - end], other[: len(other) - end]], key=len)
    if not (short + long).isalpha():
        return False
    if len(long) == 2 and short == long[::-1]:
        return True
    in_a_word = start[-1:].isalpha() and (short + long).islower()
    initial = len(start) == 1 and not short and not end
    return in_a_word and (initial or (len(long) == 1 and len(start) + end > 1))
