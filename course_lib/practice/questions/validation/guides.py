"""What a marker knows of an estimate's working: a hint for each step, and its mistakes."""

from typing import Any

import numpy as np

from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.validation import TOTALS, total_of
from course_lib.language import tr
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Mistake
from course_lib.practice.questions.validation import mistakes as m
from course_lib.validation.estimate import K_FOLD, Estimate
from course_lib.working.slots import ref


def complement(metric: str) -> list[Mistake]:
    """Accuracy for error, or the reverse."""
    slip = {"accuracy": m.GAVE_ERROR, "error": m.GAVE_ACCURACY}.get(metric)
    return [slip.by(f"1 - {SELF}")] if slip else []


def share_slips(metric: str, total: str, tested: str) -> list[Mistake]:
    """The mistakes in dividing a total by the records that were tested."""
    slips = [*complement(metric), m.UNDIVIDED.by(total), m.INVERTED.by(f"{tested} / {total}")]
    return [*slips, m.ODDS.by(f"{total} / ({tested} - {total})")] if complement(metric) else slips


def _round_guides(estimate: Estimate, i: int, n: int) -> dict[str, Guide]:
    tally, metric = estimate.tests[i], estimate.metric
    total, tested = ref(f"{i}.total", total_of(tally, metric)), ref(f"{i}.tested", tally.n)
    slips = share_slips(metric, total, tested)
    if n:
        slips += [
            m.OVER_ALL.by(f"{total} / {n}"),
            m.OVER_TRAINING.by(f"{total} / ({n} - {tested})"),
        ]
    score = Guide(tr("Score this round on its own test records."), *slips)
    guides = {f"{i}.out" if estimate.originals else f"{i}.score": score}
    if complement(metric):
        hint = tr("Go through this round's test records, and compare each with its prediction.")
        guides[f"{i}.total"] = Guide(hint, m.OTHER_COUNT.by(f"{tested} - {SELF}"))
    return guides


def _blend_guide(i: int, metric: str) -> Guide:
    out, on_all = ref(f"{i}.out"), ref(f"{i}.all")
    return Guide(
        tr("The out-of-bag score takes the larger weight."),
        m.SWAPPED.by(f"0.368 * {out} + 0.632 * {on_all}"),
        m.OUT_ONLY.by(out),
        m.ALL_ONLY.by(on_all),
        m.ONE_TERM.by(f"0.632 * {out}"),
        m.EVEN.by(f"({out} + {on_all}) / 2"),
        m.UNWEIGHTED.by(f"{out} + {on_all}"),
        *complement(metric),
    )


def _mean_guide(estimate: Estimate) -> Guide:
    scores = estimate.scores[~np.isnan(estimate.scores)].tolist()
    k = len(scores)
    slips = [*complement(estimate.metric), m.SUM.by(f"{SELF} * {k}")]
    if k > 2:
        slips.append(m.ONE_FEWER.by(f"{SELF} * {k} / {k - 1}"))
    if estimate.method == K_FOLD:
        slips.append(m.POOLED(estimate.score))
    if estimate.method != K_FOLD and k > 1:
        slips += [m.FIRST_ROUND(scores[0]), m.LAST_ROUND(scores[-1])]
    return Guide(tr("Add up the rounds' scores, and divide by the number of rounds."), *slips)


def _pooled_guide(estimate: Estimate) -> Guide:
    n, k = estimate.pooled.n, len(estimate.tests)
    total = f"({SELF} * {n})"
    slips = [] if estimate.metric == "rmse" else share_slips(estimate.metric, total, str(n))
    if 1 < k < n:
        training = n - estimate.tests[0].n
        slips += [m.OVER_FOLDS.by(f"{total} / {k}"), m.OVER_TRAINING.by(f"{total} / {training}")]
        slips.append(m.ONE_LESS.by(f"{total} / {n - 1}"))
    if abs(estimate.mean - estimate.score) > 1e-9:
        slips.append(m.MEAN_OF_FOLDS(estimate.mean))
    return Guide(
        tr("Add up all the rounds' results, and divide by all the records tested."), *slips
    )


@guides_of.register
def estimate_guides(
    estimate: Estimate, *, limit: int = LIMIT, n: int = 0, **_: Any
) -> dict[str, Guide]:
    """`n` is the number of records in the table, if the estimate has no splits to tell it."""
    n = n or sum(len(np.union1d(*split)) for split in estimate.splits[:1])
    guides = {"mean": _mean_guide(estimate)}
    for i in range(min(limit, len(estimate.tests))):
        if estimate.metric in TOTALS:
            guides |= _round_guides(estimate, i, n)
        if estimate.originals:
            guides[f"{i}.score"] = _blend_guide(i, estimate.metric)
    return guides | ({"pooled": _pooled_guide(estimate)} if estimate.metric in TOTALS else {})
