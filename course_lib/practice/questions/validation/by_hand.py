"""Questions on chapter 2 in which a small model is trained and tested on paper."""

from collections.abc import Collection
from statistics import multimode
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import validation
from course_lib.language import N_, tr, word
from course_lib.practice.guides import Guide
from course_lib.practice.parts import Items, Mistake, Number
from course_lib.practice.question import Question
from course_lib.practice.questions.bayes.naive import records
from course_lib.practice.questions.validation import mistakes as m
from course_lib.practice.questions.validation.estimates import aside
from course_lib.practice.questions.validation.guides import (
    share_slips,
)
from course_lib.practice.registry import kind, require
from course_lib.working import Equation, Heading, Sentence, Slot, Table
from course_lib.working.numbers import itemset, plain
from course_lib.working.slots import choose, quoted, ref, where


class Nearest:
    """Gives a number the class of the nearest one in training."""

    def fit(self, x: np.ndarray, y: np.ndarray) -> "Nearest":
        self.x, self.y = x, y
        return self

    def predict(self, x: np.ndarray) -> np.ndarray:
        return self.y[np.abs(x[:, None] - self.x).argmin(axis=1)]


def numbered(chosen: np.ndarray) -> frozenset:
    """The records that are marked True, counted from 1."""
    return frozenset((np.flatnonzero(chosen) + 1).tolist())


def _wrong_set(key: str, wrong: np.ndarray, rule: str = "") -> Sentence:
    label, found, every = tr("records classified wrong"), numbered(wrong), range(1, len(wrong) + 1)
    text = tr("The records classified wrong are {records}.", records=itemset(found))
    return Sentence(text, Slot(key, found, rule, label, every, sort="items"))


def _error(name: str, key: str, of: str, wrong: np.ndarray) -> Equation:
    """The share of the records that are in the set `of`."""
    n, rule = len(wrong), f"len({ref(of)}) / {len(wrong)}"
    return Equation(name, "wrong / N", f"{wrong.sum()} / {n}", float(wrong.mean()), key, rule)


def _error_guide(of: str, n: int, *more: Mistake) -> Guide:
    hint = tr("Count the records classified wrong. Every record is tested once.")
    return Guide(hint, *share_slips("error", f"len({ref(of)})", str(n)), *more)


def _wrong_records(ask: str, wrong: np.ndarray, slip: Mistake) -> Items:
    mistakes, every = [slip, m.RIGHT_ONES(numbered(~wrong))], range(1, len(wrong) + 1)
    return Items(ask, numbered(wrong), mistakes, universe=every, candidates=every, key="wrong")


def _differing(predictions: Collection[str], y: np.ndarray) -> str:
    """The rule for the records whose prediction, given by its key, is not their class."""
    pairs = enumerate(zip(predictions, y.tolist(), strict=True), 1)
    return where({j: f"{ref(key)} != {quoted(label)}" for j, (key, label) in pairs})


@kind(
    "validation.leave-one-out",
    N_("Leave-one-out by hand, with a model that memorises"),
    tolerated=[m.ONE_SIDE, m.OTHER_SIDE],
)
def leave_one_out(rng: Generator) -> Question:
    n = int(aside(rng).choice([7, 8, 9], p=[0.08, 0.84, 0.08]))  # or 3/8 could be guessed
    x, y = rng.permutation(np.arange(1, 10))[:n].cumsum(), rng.choice(["A", "B"], n)
    wrong = validation.leave_one_out(Nearest(), x, y, metric="error").scores == 1
    require(1 < wrong.sum() < 6)
    error, every, rows, guides = float(wrong.mean()), range(1, n + 1), [], {}
    for i in range(n):
        near, *far = sorted(
            (j for j in (i - 1, i + 1) if 0 <= j < n), key=lambda j: abs(x[j] - x[i])
        )
        key = f"{i}.nearest"
        is_a = " or ".join(f"{ref(key)} == {j}" for j in sorted(numbered(y == "A")))
        predicted = Slot(f"{i}.predicted", str(y[near]), choose(is_a, "A", "B"), options=["A", "B"])
        rows.append([i + 1, y[i], Slot(key, near + 1), predicted])
        hint = tr("Hide this record. On which side is the gap in x smaller?")
        guides[key] = Guide(
            hint, m.OWN_NEIGHBOUR(i + 1), *(m.FARTHER(j + 1) for j in far), m.GAVE_X(x[near])
        )
    guides["wrong"] = Guide(
        tr("Compare each record's class with that of its nearest neighbour."),
        m.ONE_SIDE(numbered(y != np.append(y[1], y[:-1]))),
        m.OTHER_SIDE(numbered(y != np.append(y[1:], y[-2]))),
    )
    guides["error"] = _error_guide("wrong", n, m.OVER_TRAINING.by(f"len({ref('wrong')}) / {n - 1}"))
    rates = [
        m.TRAINING_ERROR(0.0),
        m.OVER_TRAINING(wrong.sum() / (n - 1)),
        m.GAVE_ACCURACY(1 - error),
    ]
    story = tr(
        "A model gives a record the class of the training record whose x is nearest. It is tested "
        "by leave-one-out."
    )
    return Question(
        [Sentence(story), Table([tr("record"), *every], [["x", *x], [tr("class"), *y]])],
        _wrong_records(
            tr("Which records are classified wrong?"), wrong, m.OWN_NEIGHBOUR(frozenset())
        ),
        Number(tr("What is the estimate of the error rate?"), error, rates, key="error"),
        hints=[
            tr("Hide one record. Which of its neighbours is nearer?"),
            tr("Each record is one test."),
        ],
        solution=[
            Table([tr("record"), tr("class"), tr("nearest other record"), tr("prediction")], rows),
            _wrong_set("wrong", wrong, _differing([f"{i}.predicted" for i in range(n)], y)),
            _error(word("error rate"), "error", "wrong", wrong),
        ],
        guides=guides,
        asked=["*.nearest"],
    )


def _majorities(x: np.ndarray, y: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each of the values, the majority class of the records that have it. None may tie."""
    winners = {value: multimode(y[x == value].tolist()) for value in set(values)}
    require(all(len(classes) == 1 for classes in winners.values()))
    return np.array([winners[value][0] for value in values], dtype=object)


def _rules_by_fold(
    name: Any, x: np.ndarray, y: np.ndarray, folds: np.ndarray, guesses: np.ndarray
) -> tuple[Table, list[str], dict[str, Guide]]:
    """What each fold's model predicts for each value, each record's key in it, and the guides."""
    values, classes = sorted(set(x)), {label: plain(label) for label in sorted(set(y))}
    keys = [f"{fold}.{values.index(value)}.rule" for fold, value in zip(folds, x, strict=True)]
    hint = tr("Cover this fold. Among the other records with this value, which class is commoner?")
    slots, guides = {}, {}
    for key, value, fold, guess in zip(keys, x, folds, guesses, strict=True):
        slots[key] = Slot(key, guess, options=classes)
        learnt = {m.ONE_MODEL: y[x == value], m.RULE_OF_OWN_FOLD: y[(x == value) & (folds == fold)]}
        modes = {slip: multimode(labels.tolist()) for slip, labels in learnt.items()}
        guides[key] = Guide(
            hint, *(slip(mode[0]) for slip, mode in modes.items() if len(mode) == 1)
        )
    titles = [name, *(tr("prediction without fold {i}", i=fold) for fold in (1, 2, 3))]
    rows = [
        [v, *(slots.get(f"{fold}.{i}.rule", "–") for fold in (1, 2, 3))]
        for i, v in enumerate(values)
    ]
    return Table(titles, rows), keys, guides


@kind(
    "validation.cross-validate", N_("A whole cross-validation by hand, beside the training error")
)
def cross_validate(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    data = records(rng, table, 1)
    if table is None:  # tables of one size would all have the same few error rates
        data = data[: aside(rng).choice([12, 11, 10], p=[0.68, 0.16, 0.16])]
    x, y = data.to_numpy().T
    n, folds = len(y), rng.permutation(len(y)) % 3 + 1
    missed, guesses = _majorities(x, y, x) != y, np.empty_like(y)
    for fold in (1, 2, 3):
        test = folds == fold
        guesses[test] = _majorities(x[~test], y[~test], x[test])
    wrong = guesses != y
    optimistic, pooled = float(missed.mean()), float(wrong.mean())
    require(0 < optimistic < pooled)
    rules, keys, guides = _rules_by_fold(data.columns[0], x, y, folds, guesses)
    count, by_fold = f"len({ref('wrong')})", np.mean([wrong[folds == f].mean() for f in (1, 2, 3)])
    guides |= {
        "missed": Guide(
            tr("For each value, count the classes. The minority are the training errors."),
            m.RIGHT_ONES(numbered(~missed)),
            m.CROSS_VALIDATED(numbered(wrong)),
            m.NO_ATTRIBUTE(numbered(y != multimode(y.tolist())[0])),
        ),
        "training": _error_guide("missed", n),
        "wrong": Guide(
            tr("Give each record the prediction that was learnt without its fold."),
            m.FIRST_FOLD(numbered(wrong & (folds == 1))),
        ),
        "pooled": _error_guide(
            "wrong",
            n,
            m.OVER_FOLDS.by(f"{count} / 3"),
            m.OVER_TRAINING.by(f"{count} / {n - n // 3}"),
            *([m.MEAN_OF_FOLDS(by_fold)] if n % 3 else []),
        ),
    }
    story = tr(
        "A model predicts “{target}” from “{attribute}”. It gives a record the majority class of "
        "the training records that have the same value.",
        target=plain(data.columns[-1]),
        attribute=plain(data.columns[0]),
    )
    shown = pd.concat([data, pd.Series(folds, name=tr("fold"))], axis=1)
    ask = tr("Now cross-validate it on the three folds. Which records are classified wrong?")
    return Question(
        [Sentence(story), Table.of(shown, tr("record"))],
        Number(
            tr("Train and test it on all the records. What is its error rate?"),
            optimistic,
            [m.GAVE_ACCURACY(1 - optimistic), m.CROSS_VALIDATED(pooled)],
            key="training",
        ),
        _wrong_records(ask, wrong, m.ONE_MODEL(numbered(missed))),
        Number(
            tr("What is the error rate, pooled over the folds?"),
            pooled,
            [m.TRAINING_ERROR(optimistic), m.GAVE_ACCURACY(1 - pooled)],
            key="pooled",
        ),
        hints=[
            tr("For each value, count the classes. The minority are the training errors."),
            tr(
                "Cover one fold, find each value's majority in the other two, then test on the "
                "fold."
            ),
        ],
        solution=[
            Heading(tr("Trained on all the records")),
            _wrong_set("missed", missed),
            _error(tr("training error"), "training", "missed", missed),
            Heading(tr("Cross-validated")),
            rules,
            _wrong_set("wrong", wrong, _differing(keys, y)),
            _error(word("error rate"), "pooled", "wrong", wrong),
        ],
        guides=guides,
    )
