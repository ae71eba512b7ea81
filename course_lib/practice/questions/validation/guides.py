"""What a marker knows of an estimate's working: a hint for each step, and its mistakes."""

from typing import Any

import numpy as np

from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.validation import TOTALS, total_of
from course_lib.language import N_, tr
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Mistake, known
from course_lib.validation.estimate import K_FOLD, Estimate
from course_lib.working.slots import ref

GAVE_ERROR = known(
    "validation.gave-error", N_("That is the error rate, and the accuracy is asked.")
)
GAVE_ACCURACY = known(
    "validation.gave-accuracy", N_("That is the accuracy, and the error rate is asked.")
)
OTHER_COUNT = known(
    "validation.other-count",
    N_("You swapped the records classified right and those classified wrong."),
)
UNDIVIDED = known(
    "validation.undivided",
    N_("That is a total. Divide it by the number of records that were tested."),
)
INVERTED = known(
    "validation.inverted", N_("The fraction is upside down: the records that were tested go below.")
)
ODDS = known(
    "validation.odds",
    N_(
        "You divided the right answers and the wrong ones by each other. Divide by all that were "
        "tested."
    ),
)
OVER_ALL = known(
    "validation.over-all", N_("Divide by the test records, not by all the records of the table.")
)
OVER_TRAINING = known(
    "validation.over-training",
    N_("You divided by the records that train a model. Divide by those that are tested."),
)
OVER_FOLDS = known(
    "validation.over-folds", N_("Divide the total by the records, not by the folds.")
)
MEAN_OF_FOLDS = known(
    "validation.mean-of-folds",
    N_("That averages the folds' scores. To pool, add up the counts before you divide."),
)
POOLED = known(
    "validation.pooled",
    N_("That pools the records. Score each round on its own, then take the mean."),
)
SUM = known(
    "validation.sum", N_("That is the sum of the scores. Divide it by the number of rounds.")
)
ONE_FEWER = known(
    "validation.one-round-fewer", N_("You divided by one round too few. Every round gives a score.")
)
ONE_LESS = known(
    "validation.one-record-fewer", N_("You divided by N − 1. All N records are tested.")
)
BEST = known(
    "validation.best-round", N_("That is the score of the best round. Every round counts.")
)
FIRST_ROUND = known(
    "validation.first-round", N_("That is the score of the first round. Every round counts.")
)
LAST_ROUND = known(
    "validation.last-round", N_("That is the score of the last round. Every round counts.")
)
SWAPPED = known(
    "validation.swapped-weights",
    N_("The two weights are swapped. The out-of-bag score weighs more."),
)
OUT_ONLY = known(
    "validation.out-of-bag-only",
    N_("That is the out-of-bag score alone. Blend it with the score on all the records."),
)
ALL_ONLY = known(
    "validation.on-all-only",
    N_("That is the score on all the records alone. Blend it with the out-of-bag score."),
)
ONE_TERM = known(
    "validation.one-term", N_("You stopped at the first term. Add the term for all the records.")
)
EVEN = known(
    "validation.even-weights",
    N_("You took the plain mean of the two scores. Each has its own weight."),
)
UNWEIGHTED = known("validation.no-weights", N_("You added the two scores without their weights."))


def complement(metric: str) -> list[Mistake]:
    """Accuracy for error, or the reverse."""
    slip = {"accuracy": GAVE_ERROR, "error": GAVE_ACCURACY}.get(metric)
    return [slip.by(f"1 - {SELF}")] if slip else []


def share_slips(metric: str, total: str, tested: str) -> list[Mistake]:
    """The mistakes in dividing a total by the records that were tested."""
    slips = [*complement(metric), UNDIVIDED.by(total), INVERTED.by(f"{tested} / {total}")]
    return [*slips, ODDS.by(f"{total} / ({tested} - {total})")] if complement(metric) else slips


def _round_guides(estimate: Estimate, i: int, n: int) -> dict[str, Guide]:
    tally, metric = estimate.tests[i], estimate.metric
    total, tested = ref(f"{i}.total", total_of(tally, metric)), ref(f"{i}.tested", tally.n)
    slips = share_slips(metric, total, tested)
    if n:
        slips += [OVER_ALL.by(f"{total} / {n}"), OVER_TRAINING.by(f"{total} / ({n} - {tested})")]
    score = Guide(tr("Score this round on its own test records."), *slips)
    guides = {f"{i}.out" if estimate.originals else f"{i}.score": score}
    if complement(metric):
        hint = tr("Go through this round's test records, and compare each with its prediction.")
        guides[f"{i}.total"] = Guide(hint, OTHER_COUNT.by(f"{tested} - {SELF}"))
    return guides


def _blend_guide(i: int, metric: str) -> Guide:
    out, on_all = ref(f"{i}.out"), ref(f"{i}.all")
    return Guide(
        tr("The out-of-bag score takes the larger weight."),
        SWAPPED.by(f"0.368 * {out} + 0.632 * {on_all}"),
        OUT_ONLY.by(out),
        ALL_ONLY.by(on_all),
        ONE_TERM.by(f"0.632 * {out}"),
        EVEN.by(f"({out} + {on_all}) / 2"),
        UNWEIGHTED.by(f"{out} + {on_all}"),
        *complement(metric),
    )


def _mean_guide(estimate: Estimate) -> Guide:
    scores = estimate.scores[~np.isnan(estimate.scores)].tolist()
    k = len(scores)
    slips = [*complement(estimate.metric), SUM.by(f"{SELF} * {k}")]
    if k > 2:
        slips.append(ONE_FEWER.by(f"{SELF} * {k} / {k - 1}"))
    if estimate.method == K_FOLD:
        slips.append(POOLED(estimate.score))
    if estimate.method != K_FOLD and k > 1:
        slips += [FIRST_ROUND(scores[0]), LAST_ROUND(scores[-1])]
    return Guide(tr("Add up the rounds' scores, and divide by the number of rounds."), *slips)


def _pooled_guide(estimate: Estimate) -> Guide:
    n, k = estimate.pooled.n, len(estimate.tests)
    total = f"({SELF} * {n})"
    slips = [] if estimate.metric == "rmse" else share_slips(estimate.metric, total, str(n))
    if 1 < k < n:
        training = n - estimate.tests[0].n
        slips += [OVER_FOLDS.by(f"{total} / {k}"), OVER_TRAINING.by(f"{total} / {training}")]
        slips.append(ONE_LESS.by(f"{total} / {n - 1}"))
    if abs(estimate.mean - estimate.score) > 1e-9:
        slips.append(MEAN_OF_FOLDS(estimate.mean))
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
