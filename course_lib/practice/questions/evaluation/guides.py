"""What a marker knows of a confusion matrix's working: a hint for each step, and its mistakes."""

import math
from collections.abc import Mapping
from typing import Any

from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.metrics import RATES, binary, in_counts, shown_classes
from course_lib.language import N_, tr
from course_lib.metrics import Confusion
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Mistake
from course_lib.practice.questions.evaluation import mistakes as slip
from course_lib.working.slots import ref

_F = {rate: definition.formula for rate, definition in RATES.items()}
_WRONG = {  # for each rate: the rates that are given in its place, then other wrong formulas
    "accuracy": (
        ["error", "recall", "precision", "specificity"],
        {
            slip.ONE_CLASS: "TP / N",
            slip.ODDS: "(TP + TN) / (FP + FN)",
            slip.UNDIVIDED: "TP + TN",
            slip.UNWEIGHTED: f"({_F['recall']} + {_F['specificity']}) / 2",
        },
    ),
    "error": (
        ["accuracy", "fpr", "fnr"],
        {slip.ONE_CLASS: "FN / N", slip.ODDS: "(FP + FN) / (TP + TN)", slip.UNDIVIDED: "FP + FN"},
    ),
    "precision": (
        ["recall", "accuracy", "specificity"],
        {
            slip.OVER_ALL: "TP / N",
            slip.ODDS: "TP / FP",
            slip.UNDIVIDED: "TP",
            slip.FALSE_ALARMS: "FP / (TP + FP)",
            slip.CLEARED: "TN / (TN + FN)",
            slip.OVER_DIAGONAL: "TP / (TP + TN)",
            slip.BOTH_ERRORS: "TP / (TP + FP + FN)",
        },
    ),
    "recall": (
        ["precision", "fnr", "specificity", "accuracy"],
        {
            slip.OVER_ALL: "TP / N",
            slip.ODDS: "TP / FN",
            slip.UNDIVIDED: "TP",
            slip.OVER_DIAGONAL: "TP / (TP + TN)",
            slip.BOTH_ERRORS: "TP / (TP + FP + FN)",
        },
    ),
    "specificity": (
        ["fpr", "recall", "precision"],
        {
            slip.OVER_ALL: "TN / N",
            slip.ODDS: "TN / FP",
            slip.UNDIVIDED: "TN",
            slip.OVER_COLUMN: "TN / (TN + FN)",
            slip.OVER_DIAGONAL: "TN / (TP + TN)",
        },
    ),
    "fpr": (
        ["specificity", "fnr", "error"],
        {
            slip.OVER_ALL: "FP / N",
            slip.ODDS: "FP / TN",
            slip.UNDIVIDED: "FP",
            slip.OVER_COLUMN: "FP / (TP + FP)",
            slip.OMITTED: "FN / (TN + FN)",
            slip.OVER_DIAGONAL: "FP / (FP + FN)",
            slip.OTHER_ROW: "FP / (TP + FN)",
        },
    ),
    "fnr": (
        ["recall", "fpr", "error"],
        {
            slip.OVER_ALL: "FN / N",
            slip.ODDS: "FN / TP",
            slip.UNDIVIDED: "FN",
            slip.FALSE_ALARMS: "FP / (TP + FP)",
            slip.OVER_COLUMN: "FN / (TN + FN)",
            slip.OVER_DIAGONAL: "FN / (FP + FN)",
        },
    ),
    "f1": (
        ["precision", "recall", "accuracy"],
        {slip.BOTH_ERRORS: "TP / (TP + FP + FN)", slip.ONE_TP: "2 * TP / (TP + FP + FN)"},
    ),
}
_HINTS = {
    "tp": N_("A true positive is actually positive, and is predicted positive."),
    "fn": N_("A false negative is actually positive, and is predicted as anything else."),
    "fp": N_("A false positive is predicted positive, and is actually anything else."),
    "tn": N_("A true negative is neither actually positive nor predicted positive."),
    "accuracy": N_("Count the right predictions of every class, among all the records."),
    "error": N_("Count the wrong predictions of every class, among all the records."),
    "precision": N_("Look only at the records that were predicted positive: one column."),
    "recall": N_("Look only at the records that are actually positive: one row."),
    "specificity": N_("Look only at the actual negatives. What share of them is cleared?"),
    "fpr": N_("Look only at the actual negatives. What share of them raises an alarm?"),
    "fnr": N_("Look only at the actual positives. What share of them is missed?"),
    "f1": N_("F1 is the harmonic mean of precision and recall, so it lies nearer the smaller."),
}


def rate_guide(m: Confusion, rate: str, prefix: str = "") -> Guide:
    """For a rate of the counts whose keys start with `prefix`."""
    others, formulas = _WRONG[rate]
    wrong = {slip.GAVE[other]: _F[other] for other in others} | formulas
    if not binary(m):  # TP + TN is then not the diagonal
        wrong |= {
            slip.GAVE[o]: repr(getattr(m, o)) for o in others if o in ("accuracy", "error") and m.n
        }
    mistakes = [one.by(in_counts(formula, m, prefix)) for one, formula in wrong.items()]
    if rate == "f1" and m.tp:
        mistakes = [*_blends(m, prefix), *mistakes]
    return Guide(tr(_HINTS[rate]), *mistakes, slip.INVERTED.by(f"1 / {SELF}"))


def _blends(m: Confusion, prefix: str) -> list[Mistake]:
    p, r = (ref(prefix + rate, getattr(m, rate)) for rate in ("precision", "recall"))
    s = f"({in_counts(_F['specificity'], m, prefix)})"
    return [
        slip.PLAIN_MEAN.by(f"({p} + {r}) / 2"),
        slip.NO_TWO.by(f"{SELF} / 2"),
        slip.PRODUCT.by(f"2 * {p} * {r}"),
        slip.GEOMETRIC.by(f"sqrt({p} * {r})"),
        slip.WITH_SPECIFICITY.by(f"2 * {s} * {r} / ({s} + {r})"),
    ]


def count_guides(m: Confusion, prefix: str = "") -> dict[str, Guide]:
    """For reading TP, FN, FP and TN off a matrix or a list of records."""
    tp, fn, fp, tn = m.tp, m.fn, m.fp, m.tn
    slips = {
        "tp": [slip.WHOLE_ROW(tp + fn), slip.WHOLE_COLUMN(tp + fp), slip.ALL_RIGHT(m.correct)],
        "fn": [
            slip.TRANSPOSED(fp),
            slip.ALL_ERRORS(m.n - m.correct),
            slip.WHOLE_ROW(tp + fn),
            slip.WHOLE_COLUMN(fn + tn),
        ],
        "fp": [
            slip.TRANSPOSED(fn),
            slip.ALL_ERRORS(m.n - m.correct),
            slip.WHOLE_COLUMN(tp + fp),
            slip.WHOLE_ROW(fp + tn),
        ],
        "tn": [slip.WHOLE_ROW(fp + tn), slip.WHOLE_COLUMN(fn + tn), slip.ALL_RIGHT(m.correct)],
    }
    if binary(m):
        for key, opposite in {"tp": tn, "fn": fp, "fp": fn, "tn": tp}.items():
            slips[key].append(slip.OTHER_CLASS(opposite))
    else:
        slips["fn"].append(slip.ONE_CELL(int(m.matrix[0, 1:].max(initial=0))))
        slips["fp"].append(slip.ONE_CELL(int(m.matrix[1:, 0].max(initial=0))))
        slips["tn"].append(slip.OTHER_DIAGONAL(m.correct - tp))
    return {prefix + key: Guide(tr(_HINTS[key]), *made) for key, made in slips.items()}


def _overall_guides(m: Confusion) -> dict[str, Guide]:
    """For accuracy and error when they are read off the diagonal."""
    right, n, rest = ref("correct", m.correct), ref("n", m.n), f"1 - {SELF}"
    sizes = m.matrix.sum(axis=1)
    recalls = (m.matrix.diagonal()[sizes > 0] / sizes[sizes > 0]).tolist() or [math.nan]
    return {
        "correct": Guide(tr("Add up the cells whose row and column are the same class.")),
        "accuracy": Guide(
            tr(_HINTS["accuracy"]),
            slip.GAVE["error"].by(rest),
            slip.ODDS.by(f"{right} / ({n} - {right})"),
            slip.UNDIVIDED.by(right),
            slip.UNWEIGHTED(sum(recalls) / len(recalls)),
        ),
        "error": Guide(
            tr(_HINTS["error"]), slip.GAVE["accuracy"].by(rest), slip.UNDIVIDED.by(f"{n} - {right}")
        ),
    }


def _macro_guide(m: Confusion, each: Mapping[int, Confusion]) -> Guide:
    def mean(rate: str) -> str:
        terms = [ref(f"{i}.{rate}", getattr(c, rate)) for i, c in each.items() if c.tp]
        return f"({' + '.join(terms) or 0}) / {len(each)}"

    p, r, total = mean("precision"), mean("recall"), f"{SELF} * {len(each)}"
    weighted = " + ".join(f"{c.tp + c.fn} * {ref(f'{i}.f1', c.f1)}" for i, c in each.items())
    return Guide(
        tr("Take the plain mean of the classes' F1 scores."),
        slip.GAVE["accuracy"](m.accuracy),
        slip.MACRO_SUM.by(total),
        slip.OF_MEANS.by(f"2 * ({p}) * ({r}) / ({p} + {r})"),
        slip.WEIGHTED.by(f"({weighted or 0}) / {m.n}"),
        slip.MACRO_PRECISION.by(p),
        slip.MACRO_RECALL.by(r),
        slip.HALVED.by(f"{total} / 2"),
    )


@guides_of.register
def matrix_guides(m: Confusion, *rates: str, limit: int = LIMIT, **_: Any) -> dict[str, Guide]:
    guides = {"n": Guide(tr("Add up every cell of the matrix."))}
    if m.positive is not None:
        guides |= count_guides(m) | {rate: rate_guide(m, rate) for rate in RATES}
    if not binary(m):
        guides |= _overall_guides(m)
    if m.positive is None or "macro_f1" in rates:
        each = shown_classes(m, limit)
        for i, one in each.items():
            guides |= count_guides(one, f"{i}.")
            guides |= {
                f"{i}.{r}": rate_guide(one, r, f"{i}.") for r in ("precision", "recall", "f1")
            }
        guides["macro_f1"] = _macro_guide(m, each)
    return guides
