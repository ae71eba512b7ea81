"""The working of a confusion matrix."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from course_lib import inputs
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.language import N_, V_, tr, word
from course_lib.metrics import Confusion
from course_lib.working import Conclusion, Equation, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import decimal, summed
from course_lib.working.rates import COUNTS, METRICS, class_name
from course_lib.working.slots import ref


class _Rate(NamedTuple):
    formula: str
    meaning: str
    undefined: str


_DIAGONAL, _CLASSES = V_("diagonal"), V_("classes")
_NO_RECORD = N_("There is no record, so the {name} is 0/0: it is undefined.")
_NO_POSITIVE = N_("No record is positive, so the {name} is 0/0: it is undefined.")
_NO_NEGATIVE = N_("No record is negative, so the {name} is 0/0: it is undefined.")
RATES = {
    "accuracy": _Rate(
        "(TP + TN) / N",
        N_("{share} of all records are classified right."),
        _NO_RECORD,
    ),
    "error": _Rate(
        "(FP + FN) / N",
        N_("{share} of all records are classified wrong."),
        _NO_RECORD,
    ),
    "precision": _Rate(
        "TP / (TP + FP)",
        N_("{share} of the positive predictions are right."),
        N_("Nothing was predicted positive, so the {name} is 0/0: it is undefined."),
    ),
    "recall": _Rate("TP / (TP + FN)", N_("{share} of the positives are found."), _NO_POSITIVE),
    "f1": _Rate(
        "2 * TP / (2 * TP + FP + FN)",
        N_("F1, which balances precision and recall, is {share}."),
        N_("No record is positive or predicted positive, so the {name} is 0/0: it is undefined."),
    ),
    "specificity": _Rate(
        "TN / (TN + FP)",
        N_("{share} of the negatives are cleared."),
        _NO_NEGATIVE,
    ),
    "fpr": _Rate(
        "FP / (FP + TN)",
        N_("{share} of the negatives raise a false alarm."),
        _NO_NEGATIVE,
    ),
    "fnr": _Rate(
        "FN / (FN + TP)",
        N_("{share} of the positives are missed."),
        _NO_POSITIVE,
    ),
}
_USUAL = ("accuracy", "precision", "recall", "f1", "specificity", "fpr")
_OVERALL, _BY_CLASS = ("accuracy", "error"), ("precision", "recall", "f1")


def matrix_table(m: Confusion, limit: int = LIMIT, *, slots: bool = False) -> Table:
    """The matrix, with both axes named. With `slots`, a student fills in its four counts."""
    names = [class_name(m.classes, label) for label in m.classes[:limit]]
    counts = [_counts(m)[:2], _counts(m)[2:]] if slots else m.matrix[:limit, :limit].tolist()
    header = ["", *(tr("predicted {label}", label=name) for name in names)]
    rows = zip(names, counts, strict=True)
    return Table(header, [[tr("actual {label}", label=name), *row] for name, row in rows])


def _counts(m: Confusion) -> list[Slot]:
    return [Slot(key, getattr(m, key), label=word(name)) for key, name in COUNTS.items()]


def in_counts(formula: str, m: Confusion, prefix: str = "") -> str:
    """A formula in TP, FN, FP, TN and N, with the counts in their place."""

    def count(name: re.Match[str]) -> str:
        return ref(prefix + name[0].lower(), getattr(m, name[0].lower()))

    return re.sub("[A-Z]+", count, formula)


def _harmonic(m: Confusion, prefix: str = "") -> str:
    p, r = ref(f"{prefix}precision", m.precision), ref(f"{prefix}recall", m.recall)
    return f"2 * {p} * {r} / ({p} + {r})"


def binary(m: Confusion) -> bool:
    """Whether TP, FN, FP and TN are the whole matrix."""
    return m.positive is not None and len(m.classes) == 2


def rate_step(m: Confusion, rate: str, name: str = "", key: str = "") -> Step:
    """One rate as an equation, or as a sentence if it is undefined. `name` renames it."""
    formula, _, undefined = RATES[rate]
    name, value = name or word(METRICS[rate]), getattr(m, rate)
    if math.isnan(value):
        return Sentence(tr(undefined, name=name))
    if rate in _OVERALL and not binary(m):
        shape = "{} / {}" if rate == "accuracy" else "1 - {} / {}"
        counted = shape.format(ref("correct", m.correct), ref("n", m.n))
        return Equation(name, shape.format(_DIAGONAL, "N"), counted, value, key)
    return Equation(name, formula, in_counts(formula, m), value, key)


def rate_steps(m: Confusion, rates: Sequence[str]) -> list[Step]:
    """The rates as blanks, after the totals that they need."""
    steps = _totals(m) if set(rates) & set(_OVERALL) else []
    for i, rate in enumerate(rates):
        if rate == "f1" and m.tp and {"precision", "recall"} <= set(rates[:i]):
            formula = "2 * precision * recall / (precision + recall)"
            steps.append(Equation(word("F1"), formula, _harmonic(m), m.f1, rate))
        else:
            steps.append(rate_step(m, rate, key=rate))
    return steps


def _totals(m: Confusion) -> list[Step]:
    if binary(m):
        every = "TP + FN + FP + TN"
        return [Equation("N", every, in_counts(every, m), m.n, "n")]
    diagonal, rows = (summed(list(map(str, x))) for x in (m.matrix.diagonal(), m.matrix.sum(1)))
    return [
        Equation(word(_DIAGONAL), "", diagonal, m.correct, "correct"),
        Equation("N", "", rows, m.n, "n"),
    ]


def shown_classes(m: Confusion, limit: int = LIMIT) -> dict[int, Confusion]:
    """By position, each class that occurs or is predicted, as the positive one."""
    occurring = (m.matrix.sum(axis=0) + m.matrix.sum(axis=1)).nonzero()[0].tolist()
    return {i: m.for_class(m.classes[i]) for i in occurring[:limit]}


def macro_steps(m: Confusion, limit: int = LIMIT) -> list[Step]:
    """Each class's counts and rates, whose keys start with its position, then the macro F1."""
    each = shown_classes(m, limit + 1)
    if not each:
        return [Sentence(tr(_NO_RECORD, name=word(METRICS["macro_f1"])))]
    titles = [tr("class"), *map(word, ["TP", "FN", "FP", "precision", "recall", "F1"])]
    rows = [[class_name(m.classes, c.positive), *_class_cells(c, f"{i}.")] for i, c in each.items()]
    scores = " + ".join(ref(f"{i}.f1", c.f1) for i, c in each.items())
    mean = f"({scores}) / {len(each)}" if len(each) <= limit else ""
    return [
        Sentence(tr("Take each class in turn as the positive one, against all the others.")),
        Table(titles, rows[:limit]),
        Equation(word(METRICS["macro_f1"]), f"sum(F1) / {_CLASSES}", mean, m.macro_f1, "macro_f1"),
    ]


def _class_cells(m: Confusion, prefix: str) -> list[Any]:
    rules = {rate: in_counts(RATES[rate].formula, m, prefix) for rate in _BY_CLASS}
    if m.tp:
        rules["f1"] = _harmonic(m, prefix)
    values = {key: getattr(m, key) for key in ("tp", "fn", "fp", *_BY_CLASS)}
    return [
        value if math.isnan(value) else Slot(prefix + key, value, rules.get(key, ""))
        for key, value in values.items()
    ]


@explains
def _confusion(m: Confusion, *rates: str, limit: int = LIMIT) -> Working:
    """The usual rates, or the ones named, as in `explain(m, "recall", "fnr")`."""
    for rate in rates:
        inputs.one_of("rate", rate, [*RATES, "macro_f1"])
    usual = ("accuracy", "macro_f1") if m.positive is None else _USUAL
    named = list(dict.fromkeys(rates or usual))
    if m.positive is None and "macro_f1" in named:  # the table of classes holds these
        named = [rate for rate in named if rate not in _BY_CLASS]
    steps: list[Step] = [matrix_table(m, limit), *left_out(len(m.classes), limit)]
    if m.positive is not None and named != ["macro_f1"]:
        if m.positive != "positive":
            label = class_name(m.classes, m.positive)
            steps.append(Sentence(tr("The positive class is “{label}”.", label=label)))
        steps.append(Table(list(map(word, COUNTS.values())), [_counts(m)]))
    steps += rate_steps(m, [rate for rate in named if rate != "macro_f1"])
    if "macro_f1" in named:
        steps += macro_steps(m, limit)
    return Working([*steps, *meaning(m, named if rates else named[:3])])


def meaning(m: Confusion, rates: Sequence[str]) -> list[Step]:
    """What those of the rates that are defined say, in words."""
    defined = [rate for rate in rates if not math.isnan(getattr(m, rate))]
    return [Conclusion(" ".join(_meaning(m, rate) for rate in defined))] if defined else []


def _meaning(m: Confusion, rate: str) -> str:
    value = getattr(m, rate)
    if rate == "macro_f1":
        return tr("Macro F1, in which every class counts equally, is {f1}.", f1=decimal(value))
    digits = 1 if 0.001 <= value <= 0.999 else 3  # or it would pass for none or for all
    share = tr("{number}%", number=decimal(100 * value, digits))
    return tr(RATES[rate].meaning, share=decimal(value) if rate == "f1" else share)
