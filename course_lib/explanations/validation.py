"""The working of a validation estimate."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from course_lib.explanations.dispatch import LIMIT, explain, explains, left_out
from course_lib.explanations.metrics import RATES, matrix_table, rate_step
from course_lib.metrics import Confusion
from course_lib.validation.estimate import IN_BAG, OUT_OF_BAG, Estimate, Tally
from course_lib.working import Conclusion, Equation, Sentence, Step, Table, Working
from course_lib.working.numbers import decimal, plain, term

_NAMES = {metric: rate.name for metric, rate in RATES.items()} | {
    "macro_f1": "macro F1",
    "mae": "mean absolute error",
    "mse": "mean squared error",
    "rmse": "root mean squared error",
}
_METHODS = {
    "holdout": "One model is trained, and tested on the {tested:,} records that were held out.",
    "random subsampling": "In each round, a new model is tested on {tested:,} records drawn "
    "without replacement, and trained on the others.",
    "k-fold": "The {total:,} records are cut into {rounds:,} folds. Each fold tests a model that "
    "is trained on the other folds.",
    "leave-one-out": "Each of the {total:,} records tests a model that is trained on all the "
    "other records.",
    ".632 bootstrap": "In each round, a new model is trained on N records drawn with "
    "replacement. The records never drawn are out of the bag, and test it.",
}
_LISTED = 12  # the most rows that are named in one cell of a table


@explains
def _estimate(estimate: Estimate, *, limit: int = LIMIT) -> Working:
    rounds = len(estimate.tests)
    sizes = {"tested": estimate.tests[0].n, "total": estimate.pooled.n, "rounds": rounds}
    steps: list[Step] = [Sentence(_METHODS[estimate.method].format(**sizes))]
    first = estimate.tests[0]
    if isinstance(first, Confusion) and estimate.metric not in ("accuracy", "error", "macro_f1"):
        steps.append(Sentence(f"The positive class is “{plain(first.positive)}”."))
    steps += [_rounds(estimate, limit), *left_out(rounds, limit)]
    if estimate.originals:
        steps += _bootstrap(estimate, limit)
    elif estimate.method == "random subsampling":
        steps += _mean(estimate, _NAMES[estimate.metric], limit)
    else:
        steps += _pooled(estimate, limit)
    name = _NAMES[estimate.metric]
    verdict = f"The {estimate.method} estimate of the {name} is {decimal(estimate.score)}."
    return Working([*steps, Conclusion(verdict)])


def _counts(tally: Any, metric: str) -> dict[str, float]:
    """What a metric is worked out from, besides the number of records."""
    if metric in ("accuracy", "macro_f1"):
        return {"right": tally.correct}
    if metric == "error":
        return {"wrong": tally.n - tally.correct}
    if isinstance(tally, Confusion):
        return {"TP": tally.tp, "FN": tally.fn, "FP": tally.fp, "TN": tally.tn}
    return (
        {"absolute errors": tally.absolute}
        if metric == "mae"
        else {"squared errors": tally.squared}
    )


def _rounds(estimate: Estimate, limit: int) -> Table:
    metric, splits = estimate.metric, estimate.splits[:limit]
    listed = all(len(test) <= _LISTED for _, test in splits)
    rows = []
    for i, tally in enumerate(estimate.tests[:limit]):
        row: dict[str, Any] = {"round": i + 1}
        if splits and listed:
            row["test rows (from 0)"] = ", ".join(map(str, splits[i].test)) or "none"
        if splits and not estimate.originals:
            row["trained on"] = len(splits[i].train)
        row |= {"tested on": tally.n, **_counts(tally, metric)}
        if estimate.originals:
            row["out-of-bag score"] = getattr(tally, metric)
            row["score on all"] = getattr(estimate.originals[i], metric)
        else:
            row[_NAMES[metric]] = getattr(tally, metric)
        rows.append(row)
    return Table.of_dicts(rows)


def _sum(values: Any, limit: int, write: Callable[[float], str] = term) -> str:
    """The terms of a sum, or only its total if they are too many."""
    return f"({' + '.join(map(write, values))})" if 1 < len(values) <= limit else write(sum(values))


def _pooled(estimate: Estimate, limit: int) -> list[Step]:
    metric, pooled, name = estimate.metric, estimate.pooled, _NAMES[estimate.metric]
    steps: list[Step] = []
    if len(estimate.tests) > 1:
        steps.append(Sentence("Each record is tested once, so add up the results of the rounds."))
    if isinstance(pooled, Confusion) and metric == "macro_f1":
        steps += [step for step in explain(pooled, metric) if not isinstance(step, Conclusion)]
    elif isinstance(pooled, Confusion) and metric not in ("accuracy", "error"):
        steps += [matrix_table(pooled), rate_step(pooled, metric)]
    else:
        [what] = _counts(pooled, metric)
        total = _sum([_counts(tally, metric)[what] for tally in estimate.tests], limit)
        shape = "sqrt({} / {})" if metric == "rmse" else "{} / {}"
        formula = shape.format(f"'total {what}'" if " " in what else what, "tested")
        steps.append(Equation(name, formula, shape.format(total, pooled.n), estimate.score))
    if estimate.method == "k-fold":
        steps += _mean(estimate, "mean of the folds' scores", limit)
        if abs(estimate.mean - estimate.score) > 1e-9:
            steps.append(Sentence("The two differ. The course uses the first, the pooled one."))
    return steps


def _mean(estimate: Estimate, name: str, limit: int) -> list[Step]:
    scores = estimate.scores[~np.isnan(estimate.scores)]
    steps: list[Step] = []
    if estimate.skipped:
        empty = sum(tally.n == 0 for tally in estimate.tests)
        reasons = {
            "No record is out of the bag": empty,
            "The score is 0/0": estimate.skipped - empty,
        }
        steps += [
            Sentence(f"{why} in {count} of the {len(estimate.tests)} rounds: the mean skips them.")
            for why, count in reasons.items()
            if count
        ]
    if len(scores):
        write = partial(decimal, digits=4) if estimate.originals else term  # 0.632 is no fraction
        total = f"{_sum(scores, limit, write)} / {len(scores)}"
        steps.append(Equation(name, "sum(score_i) / k", total, estimate.mean))
    return steps


def _bootstrap(estimate: Estimate, limit: int) -> list[Step]:
    steps: list[Step] = [
        Sentence(
            "In Efron's form, the score on all records is that of one model trained on them all. "
            "The course uses each round's own model there, which usually does less well."
            if estimate.efron
            else "The score on all records is that of the round's own model, on the original data."
        )
    ]
    formula = f"{IN_BAG} * 'out of bag' + {OUT_OF_BAG} * 'on all'"
    for i, score in enumerate(estimate.scores[: min(limit, 3)]):
        if not math.isnan(score):
            tallies: list[Tally] = [estimate.tests[i], estimate.originals[i]]
            tested, whole = (term(getattr(tally, estimate.metric)) for tally in tallies)
            weighted = f"{IN_BAG} * {tested} + {OUT_OF_BAG} * {whole}"
            steps.append(Equation(f"score of round {i + 1}", formula, weighted, score))
    return steps + _mean(estimate, f".632 {_NAMES[estimate.metric]}", limit)
