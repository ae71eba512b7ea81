"""The working of a validation estimate. The keys of a round start with its position."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.explanations.metrics import (
    macro_steps,
    matrix_table,
    rate_step,
)
from course_lib.language import N_, V_, tr, word
from course_lib.metrics import Confusion
from course_lib.validation.estimate import (
    BOOTSTRAP,
    HOLDOUT,
    K_FOLD,
    LEAVE_ONE_OUT,
    SUBSAMPLING,
    Estimate,
)
from course_lib.working import Conclusion, Equation, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import decimal, grouped, joined, term
from course_lib.working.rates import COUNTS, METRICS, class_name
from course_lib.working.slots import ref

TOTALS = {  # the metrics that are one total over the number of records, and that total
    "accuracy": V_("correct"),
    "error": V_("wrong"),
    "mae": V_("total absolute error"),
    "mse": V_("total squared error"),
    "rmse": V_("total squared error"),
}
_TESTED, _SCORE, _OUT, _ON_ALL = V_("tested"), V_("score"), V_("out of bag"), V_("on all")
_METHODS = {
    HOLDOUT: N_("One model is trained, and tested on the records held out, which number {tested}."),
    SUBSAMPLING: N_(
        "In each round, a new model is tested on records drawn without replacement, and trained "
        "on the others."
    ),
    K_FOLD: N_(
        "The records are cut into {rounds} folds. Each fold tests a model that is trained on the "
        "other folds."
    ),
    LEAVE_ONE_OUT: N_(
        "Each of the {rounds} records tests a model that is trained on all the other records."
    ),
    BOOTSTRAP: N_(
        "In each round, a new model is trained on N records drawn with replacement. The records "
        "never drawn are out of the bag, and test it."
    ),
}
_LISTED = 12  # the most rows that are named in one cell of a table


def metric_name(estimate: Estimate) -> str:
    """What is estimated, for the reader."""
    return word(METRICS[estimate.metric])


@explains
def _estimate(estimate: Estimate, *, limit: int = LIMIT) -> Working:
    first, rounds = estimate.tests[0], len(estimate.tests)
    method = tr(_METHODS[estimate.method], tested=grouped(first.n), rounds=grouped(rounds))
    steps: list[Step] = [Sentence(method)]
    if isinstance(first, Confusion) and estimate.metric not in (*TOTALS, "macro_f1"):
        label = class_name(first.classes, first.positive)
        steps.append(Sentence(tr("The positive class is “{label}”.", label=label)))
    steps += [_rounds(estimate, limit), *left_out(rounds, limit)]
    if estimate.method == BOOTSTRAP:
        steps += blend_steps(estimate, limit)
    elif estimate.method in (K_FOLD, LEAVE_ONE_OUT):
        steps.append(Sentence(tr("Each record is tested once, so add up the rounds' results.")))
    return Working([*steps, *outcome(estimate, limit)])


def outcome(estimate: Estimate, limit: int = LIMIT) -> list[Step]:
    """From the rounds' results to the estimate."""
    name = metric_name(estimate)
    if estimate.method in (SUBSAMPLING, BOOTSTRAP):
        steps = _mean(estimate, name, limit)
    else:
        steps = pooled_steps(estimate, limit)
    if estimate.method == K_FOLD:
        steps += _mean(estimate, tr("mean of the folds' scores"), limit)
        if abs(estimate.mean - estimate.score) > 1e-9:
            steps.append(Sentence(tr("The two differ. The course uses the first, the pooled one.")))
    verdict = tr(
        "The {method} estimate of the {metric} is {score}.",
        method=word(estimate.method),
        metric=name,
        score=decimal(estimate.score),
    )
    return [*steps, Conclusion(verdict)]


def total_of(tally: Any, metric: str) -> float:
    """What the metric divides by the number of records."""
    if isinstance(tally, Confusion):
        return tally.correct if metric == "accuracy" else tally.n - tally.correct
    return tally.absolute if metric == "mae" else tally.squared


def _over(metric: str, total: str, tested: str) -> str:
    return f"sqrt({total} / {tested})" if metric == "rmse" else f"{total} / {tested}"


def _slot(key: str, value: float, rule: str = "") -> Slot | float:
    return value if math.isnan(value) else Slot(key, value, rule)


def _rounds(estimate: Estimate, limit: int) -> Table:
    metric, splits = estimate.metric, estimate.splits[:limit]
    listed = all(len(test) <= _LISTED for _, test in splits)
    rows = []
    for i, tally in enumerate(estimate.tests[:limit]):
        row: dict[str, Any] = {tr("round"): i + 1}
        if splits and listed:
            row[tr("test rows (from 0)")] = joined(splits[i].test.tolist()) or tr("none")
        if splits and not estimate.originals:
            row[tr("trained on")] = len(splits[i].train)
        row[tr("tested on")], rule = Slot(f"{i}.tested", tally.n), ""
        if metric in TOTALS:
            row[word(TOTALS[metric])] = Slot(f"{i}.total", total_of(tally, metric))
            rule = _over(metric, ref(f"{i}.total"), ref(f"{i}.tested"))
        elif metric != "macro_f1":
            row |= {word(name): getattr(tally, count) for count, name in COUNTS.items()}
        if estimate.originals:
            row[tr("out-of-bag score")] = _slot(f"{i}.out", getattr(tally, metric), rule)
            row[tr("score on all")] = _slot(f"{i}.all", getattr(estimate.originals[i], metric))
        else:
            row[metric_name(estimate)] = _slot(f"{i}.score", getattr(tally, metric), rule)
        rows.append(row)
    return Table.of_dicts(rows)


def _sum(terms: Sequence[str], total: float, limit: int) -> str:
    """The terms of a sum, or only its total if they are too many."""
    if len(terms) > limit:
        return term(total)
    return f"({' + '.join(terms)})" if len(terms) > 1 else terms[0]


def pooled_steps(estimate: Estimate, limit: int = LIMIT) -> list[Step]:
    """The score of all the test sets together."""
    metric, pooled = estimate.metric, estimate.pooled
    if isinstance(pooled, Confusion) and metric not in TOTALS:
        rate = macro_steps(pooled, limit) if metric == "macro_f1" else [rate_step(pooled, metric)]
        return [matrix_table(pooled, limit), *rate]
    terms = [ref(f"{i}.total", total_of(tally, metric)) for i, tally in enumerate(estimate.tests)]
    total = _sum(terms, total_of(pooled, metric), limit)
    sizes = [ref(f"{i}.tested", tally.n) for i, tally in enumerate(estimate.tests)]
    formula = _over(metric, repr(TOTALS[metric]), _TESTED)
    written, rule = (_over(metric, total, n) for n in (str(pooled.n), _sum(sizes, pooled.n, limit)))
    return [Equation(metric_name(estimate), formula, written, estimate.score, "pooled", rule)]


def _mean(estimate: Estimate, name: str, limit: int) -> list[Step]:
    rounds, empty = len(estimate.tests), sum(tally.n == 0 for tally in estimate.tests)
    skipped = {
        N_(
            "No record is out of the bag in {n} of the {rounds} rounds, which the mean skips."
        ): empty,
        N_("The score is 0/0 in {n} of the {rounds} rounds, which the mean skips."): (
            estimate.skipped - empty
        ),
    }
    steps: list[Step] = [Sentence(tr(why, n=n, rounds=rounds)) for why, n in skipped.items() if n]
    scores = [
        ref(f"{i}.score", score, decimal=estimate.method == BOOTSTRAP)  # 0.632 is no fraction
        for i, score in enumerate(estimate.scores)
        if not math.isnan(score)
    ]
    if scores:
        mean = f"{_sum(scores, np.nansum(estimate.scores), limit)} / {len(scores)}"
        steps.append(Equation(name, f"sum({_SCORE}_i) / k", mean, estimate.mean, "mean"))
    return steps


def blend_steps(estimate: Estimate, limit: int = LIMIT) -> list[Step]:
    """The .632 scores of the first rounds."""
    if estimate.efron:
        form = tr(
            "In Efron's form, the score on all records is that of one model trained on them all. "
            "The course uses each round's own model there, which usually does less well."
        )
    else:
        form = tr(
            "The score on all records is that of the round's own model, on the original data."
        )
    steps: list[Step] = [Sentence(form)]
    blend = "0.632 * {} + 0.368 * {}".format
    for i, score in enumerate(estimate.scores[: min(limit, 3)]):
        if not math.isnan(score):
            out = ref(f"{i}.out", getattr(estimate.tests[i], estimate.metric))
            on_all = ref(f"{i}.all", getattr(estimate.originals[i], estimate.metric))
            name, formula = tr("score of round {i}", i=i + 1), blend(repr(_OUT), repr(_ON_ALL))
            steps.append(Equation(name, formula, blend(out, on_all), score, f"{i}.score"))
    return steps
