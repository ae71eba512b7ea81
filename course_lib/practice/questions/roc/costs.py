"""Questions on chapter 7: the choice of a classifier or a threshold by its cost."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import roc
from course_lib.explanations import explain
from course_lib.explanations.roc import threshold_text
from course_lib.language import N_, tr, word
from course_lib.marking.formulas import evaluate
from course_lib.practice import drawn_tables
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Choice, Count, Number, Threshold
from course_lib.practice.question import Question
from course_lib.practice.questions.roc import mistakes as m
from course_lib.practice.questions.roc.curves import ALL, area_guides, auc_part, scored
from course_lib.practice.questions.roc.guides import cost_mistakes
from course_lib.practice.registry import kind, require
from course_lib.working import Conclusion, Equation, Heading, Sentence, Slot, Step, Table
from course_lib.working.numbers import literal, percent, plain
from course_lib.working.slots import largest, ref, smallest

_CLOSE = 0.008  # what three significant figures can cost, as a share of a slope or a cost
_KEPT = {"A": 0.28, "C": 0.28}  # of the draws that each wins, since B seldom does


@kind("roc.isocost", N_("The slope of the isocost lines, and the cheapest classifier"))
def isocost(rng: Generator) -> Question:
    share, (miss, alarm) = 5 * int(rng.integers(1, 9)) / 100, rng.integers([2, 1], [13, 4]).tolist()
    costs = roc.Costs(prevalence=share, cost_fn=miss, cost_fp=alarm)
    fpr = np.sort(rng.choice(np.arange(1, 11), 3, replace=False)) / 20
    tpr = np.sort(rng.choice(np.arange(9, 20), 3, replace=False)) / 20
    points = dict(zip("ABC", map(roc.Point, fpr.tolist(), tpr.tolist()), strict=True))
    each, widest = costs.expected(fpr, tpr), roc.Costs(prevalence=0.5).cheapest(fpr, tpr)
    require(len(widest) == 1 and np.sort(each)[1] > 1.03 * each.min())
    require(widest[0] != each.argmin() or rng.random() < 0.3)  # the widest gap must not be a tell
    best = "ABC"[each.argmin()]
    drawn_tables.thin(rng, best != "B", _KEPT.get(best, 1))
    slopes = [
        m.UPSIDE_DOWN(1 / costs.slope),
        m.NO_PREVALENCE(alarm / miss),
        m.COSTS_SWAPPED(replace(costs, cost_fn=alarm, cost_fp=miss).slope),
    ]
    slips = [
        m.HITS(costs.expected(fpr[0], 1 - tpr[0])),
        m.NO_PREVALENCE((1 - tpr[0]) * miss + fpr[0] * alarm),
    ]
    story = tr(
        "{share} of the records are positive. A false negative costs {miss}, a false positive "
        "costs {alarm}, and a right answer costs nothing. Three classifiers are on offer.",
        share=percent(share),
        miss=miss,
        alarm=alarm,
    )
    rows = [[name, plain(p.fpr), plain(p.tpr)] for name, p in points.items()]
    slope = tr("What is the slope of the isocost lines?")
    cost = tr("What is the expected cost of A, for one record?")
    rule = _cheapest(costs, points)
    return Question(
        [Sentence(story), Table([tr("classifier"), word("FPR"), word("TPR")], rows)],
        Number(slope, costs.slope, slopes, _CLOSE * costs.slope, key="slope"),
        Number(cost, float(each[0]), slips, _CLOSE * each[0], key="cost.0"),
        Choice(tr("Which is the cheapest?"), best, options=list(points), key="cheapest", rule=rule),
        hints=[
            tr("Positives can only be missed, and negatives can only raise a false alarm."),
            tr("At prevalence p, the cost is p × (1 − TPR) × FN cost + (1 − p) × FPR × FP cost."),
            tr("The slope is (1 − p) × FP cost, divided by p × FN cost."),
        ],
        solution=explain(costs, points),
        guides=guides_of(costs, points),
    )


def _cheapest(costs: roc.Costs, points: dict[str, roc.Point]) -> str:
    """The choice follows from the student's costs, from their slope, or from their cost of A
    with the same wrong method used on the others."""
    own = [ref(f"cost.{i}") for i in range(len(points))]
    heights = [f"{p.tpr} - {ref('slope')} * {p.fpr}" for p in points.values()]
    reasons = [
        [f"{cost} <= min({', '.join(own)})", f"{height} >= max({', '.join(heights)})"]
        for cost, height in zip(own, heights, strict=True)
    ]
    right = costs.expected(points["A"].fpr, points["A"].tpr)
    methods = zip(*(cost_mistakes(costs, p, i) for i, p in enumerate(points.values())), strict=True)
    for method in methods:
        values = [evaluate(mistake.rule, {}) for mistake in method]
        if None not in values and not math.isclose(values[0], right, rel_tol=2 * _CLOSE):
            made = f"abs({own[0]} - {values[0]:.6g}) <= {max(_CLOSE * values[0], 0.002):.3g}"
            reasons[int(np.argmin(values))].append(made)
    return largest(
        {x: f"(1 if {' or '.join(why)} else 0)" for x, why in zip(points, reasons, strict=True)}
    )


@kind("roc.best-threshold", N_("From scores to the AUC and the cheapest threshold"))
def best_threshold(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    curve, given = scored(rng, table, tie=False)
    miss, alarm = rng.permutation([1, int(rng.integers(2, 6))]).tolist()
    best, swapped = curve.best(cost_fn=miss, cost_fp=alarm), curve.best(cost_fn=alarm, cost_fp=miss)
    require(len(best.costs.cheapest(curve.fpr, curve.tpr)) == 1)
    require(table is not None or (0.5 < curve.auc < 1 and 0 < best.point.tpr + best.point.fpr < 2))
    require(math.isfinite(best.threshold))
    at = curve.at(best.threshold)
    below = curve.thresholds[curve.thresholds < best.threshold].max(initial=-math.inf)
    thresholds = [m.COSTS_SWAPPED(swapped.threshold), m.STRICT(float(below))]
    totals = [m.MEAN_COST(best.cost), m.COSTS_SWAPPED(at.fn * alarm + at.fp * miss)]
    total, exact = at.fn * miss + at.fp * alarm, min(0.001, -np.diff(curve.thresholds).max() / 5)
    errors = curve.positives - curve.tp + curve.fp
    require(table is not None or total > errors.min())  # or the costs could be ignored
    drawn_tables.thin(rng, table is None and total == 4, 0.7)
    prices = tr(
        "A false negative costs {miss} and a false positive costs {alarm}.", miss=miss, alarm=alarm
    )
    ask = tr("Which score is the cheapest threshold?")
    each, guides = _totals(curve, miss, alarm)
    scores = dict(enumerate(curve.thresholds.tolist()[1:], 1))
    choice = smallest({score: ref(f"total.{i}") for i, score in scores.items()})
    chosen = [
        f"{ref(f'total.{i}')} if {ref('cheapest')} > {literal(s)} else"
        for i, s in enumerate(list(scores.values())[1:], 1)
    ]
    follows = " ".join([*chosen, ref(f"total.{len(scores)}")])
    verdict = tr("The cheapest threshold is {threshold}.", threshold=plain(best.threshold))
    slips = [m.DEAREST.by(choice.replace("smallest", "largest", 1))]
    if (fewest := curve.best().threshold) != best.threshold:
        slips.insert(0, m.FEWEST_ERRORS(fewest))
    summed = f"{at.fn} * {miss} + {at.fp} * {alarm}"
    return Question(
        [*given, Sentence(prices)],
        auc_part(curve),
        Threshold(ask, best.threshold, thresholds, float(exact), key="cheapest"),
        Count(tr("What is its total cost on these records?"), total, totals, key="total"),
        hints=[
            tr("Take each score in turn as the threshold, and count TP and FP."),
            tr("The AUC is the share of (positive, negative) pairs in the right order."),
            tr("A threshold's total cost is FN × its cost + FP × its cost."),
        ],
        solution=[
            *explain(curve, limit=ALL),
            Heading(tr("The cost of each threshold")),
            *each,
            Conclusion(verdict, Slot("cheapest", best.threshold, choice, ask, sort="threshold")),
            Equation(tr("total cost"), "FN * c_FN + FP * c_FP", summed, total, "total", follows),
        ],
        guides=area_guides(curve)
        | guides
        | {"cheapest": Guide(tr("Compare the costs, and take the lowest."), *slips)},
        asked=["negatives", "positives", "fp.*", "tp.*", "total.*"],
    )


def _totals(curve: roc.Curve, miss: int, alarm: int) -> tuple[list[Step], dict[str, Guide]]:
    """The misses and the total cost at each score, and their guides."""
    hint = tr("A threshold's total cost is FN × its cost + FP × its cost.")
    rows, guides = [], {}
    for i in range(1, len(curve.tp)):
        misses, alarms = curve.positives - int(curve.tp[i]), int(curve.fp[i])
        fn, fp, tp = ref(f"fn.{i}"), ref(f"fp.{i}"), ref(f"tp.{i}")
        rows.append(
            [
                threshold_text(curve, curve.thresholds[i]),
                Slot(f"fn.{i}", misses, f"{ref('positives')} - {tp}"),
                Slot(f"alarms.{i}", alarms, fp),
                Slot(
                    f"total.{i}", misses * miss + alarms * alarm, f"{fn} * {miss} + {fp} * {alarm}"
                ),
            ]
        )
        guides[f"total.{i}"] = Guide(
            hint,
            m.COSTS_SWAPPED.by(f"{fn} * {alarm} + {fp} * {miss}"),
            m.NO_COSTS.by(f"{fn} + {fp}"),
            m.HITS.by(f"{tp} * {miss} + {fp} * {alarm}"),
            m.MISSES_ONLY.by(f"{fn} * {miss}"),
            m.ALARMS_ONLY.by(f"{fp} * {alarm}"),
            m.REJECTIONS.by(f"{fn} * {miss} + ({ref('negatives')} - {fp}) * {alarm}"),
            m.MEAN_COST.by(f"{SELF} / {curve.positives + curve.negatives}"),
        )
    header = [tr("threshold"), word("FN"), word("FP"), tr("total cost")]
    return [Sentence(hint), Table(header, rows)], guides
