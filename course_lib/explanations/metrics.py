"""The working of a confusion matrix."""

import math
import re
from typing import NamedTuple

from course_lib import inputs
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.metrics import Confusion
from course_lib.working import Conclusion, Equation, Sentence, Step, Table, Working
from course_lib.working.numbers import decimal, plain, term


class _Rate(NamedTuple):
    name: str
    formula: str
    meaning: str
    undefined: str


_NO_RECORD, _NO_POSITIVE = "There is no record", "No record is positive"
_NO_NEGATIVE = "No record is negative"
RATES = {
    "accuracy": _Rate(
        "accuracy", "(TP + TN) / N", "{} of all records are classified right.", _NO_RECORD
    ),
    "error": _Rate(
        "error rate", "(FP + FN) / N", "{} of all records are classified wrong.", _NO_RECORD
    ),
    "precision": _Rate(
        "precision",
        "TP / (TP + FP)",
        "{} of the positive predictions are right.",
        "Nothing was predicted positive",
    ),
    "recall": _Rate("recall", "TP / (TP + FN)", "{} of the positives are found.", _NO_POSITIVE),
    "f1": _Rate(
        "F1",
        "2 * TP / (2 * TP + FP + FN)",
        "F1, which balances precision and recall, is {}.",
        "No record is positive or predicted positive",
    ),
    "specificity": _Rate(
        "specificity", "TN / (TN + FP)", "{} of the negatives are cleared.", _NO_NEGATIVE
    ),
    "fpr": _Rate(
        "false positive rate",
        "FP / (FP + TN)",
        "{} of the negatives raise a false alarm.",
        _NO_NEGATIVE,
    ),
    "fnr": _Rate(
        "false negative rate", "FN / (FN + TP)", "{} of the positives are missed.", _NO_POSITIVE
    ),
}
_USUAL = ("accuracy", "precision", "recall", "f1", "specificity", "fpr")


def matrix_table(m: Confusion, limit: int = LIMIT) -> Table:
    """The matrix, with both axes named."""
    names = [plain(label) for label in m.classes[:limit]]
    rows = zip(names, m.matrix[:limit, :limit].tolist(), strict=True)
    header = ["", *(f"predicted {name}" for name in names)]
    return Table(header, [[f"actual {name}", *counts] for name, counts in rows])


def rate_step(m: Confusion, rate: str, name: str = "") -> Step:
    """One rate as an equation, or as a sentence if it is undefined. `name` renames it."""
    usual, formula, _, undefined = RATES[inputs.one_of("The rate", rate, RATES)]
    name, value = name or usual, getattr(m, rate)
    if math.isnan(value):
        return Sentence(f"{undefined}, so the {name} is 0/0: it is undefined.")
    if rate in ("accuracy", "error") and (m.positive is None or len(m.classes) > 2):
        right = " + ".join(map(str, m.matrix.diagonal())) if len(m.classes) < 9 else m.correct
        if rate == "accuracy":
            return Equation(name, "diagonal / N", f"({right}) / {m.n}", value)
        return Equation(name, "1 - diagonal / N", f"1 - ({right}) / {m.n}", value)
    if rate == "f1" and m.tp:
        p, r = term(m.precision), term(m.recall)
        harmonic = "2 * precision * recall / (precision + recall)"
        return Equation(name, harmonic, f"2 * {p} * {r} / ({p} + {r})", value)
    counted = re.sub(r"[A-Z]+", lambda count: str(getattr(m, count[0].lower())), formula)
    return Equation(name, formula, counted, value)


@explains
def _confusion(m: Confusion, *rates: str, limit: int = LIMIT) -> Working:
    """The usual rates, or the ones named, as in `explain(m, "recall", "fnr")`."""
    for rate in rates:
        inputs.one_of("The rate", rate, [*RATES, "macro_f1"])
    steps: list[Step] = [matrix_table(m, limit), *left_out(len(m.classes), limit)]
    if (m.positive is None and not rates) or rates == ("macro_f1",):
        return Working([*steps, rate_step(m, "accuracy"), *_by_class(m, limit)])
    if m.positive is not None:
        counts = f"TP = {m.tp}, FN = {m.fn}, FP = {m.fp}, TN = {m.tn} and N = {m.n}"
        named = f"The positive class is “{plain(m.positive)}”, so {counts}."
        steps.append(Sentence(f"Here {counts}." if m.positive == "positive" else named))
    steps += [rate_step(m, rate) for rate in rates or _USUAL]
    values = {rate: getattr(m, rate) for rate in rates or _USUAL[:3]}
    meanings = [
        RATES[rate].meaning.format(decimal(value) if rate == "f1" else _percent(value))
        for rate, value in values.items()
        if not math.isnan(value)
    ]
    return Working([*steps, Conclusion(" ".join(meanings))] if meanings else steps)


def _by_class(m: Confusion, limit: int) -> list[Step]:
    occurs = (m.matrix.sum(axis=0) + m.matrix.sum(axis=1)).nonzero()[0]
    each = [m.for_class(m.classes[i]) for i in occurs[:limit]]
    rows = [[plain(c.positive), c.tp, c.fn, c.fp, c.precision, c.recall, c.f1] for c in each]
    total = f"({' + '.join(term(c.f1) for c in each)}) / {len(each)}"
    return [
        Sentence("Take each class in turn as the positive one, against all the others."),
        Table(["class", "TP", "FN", "FP", "precision", "recall", "F1"], rows),
        Equation("macro F1", "sum(F1) / classes", total * (len(occurs) <= limit), m.macro_f1),
        Conclusion(
            f"{_percent(m.accuracy)} of all records are classified right. "
            f"Macro F1, in which every class counts equally, is {decimal(m.macro_f1)}."
        ),
    ]


def _percent(share: float) -> str:
    """One decimal, or more where that would pass for none or for all."""
    return f"{decimal(100 * share, 1 if 0.001 <= share <= 0.999 else 3)}%"
