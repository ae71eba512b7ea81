"""The working of a ROC curve, its hull, a single point, and a choice by cost."""

import math
from collections.abc import Mapping
from decimal import ROUND_FLOOR, Context, Decimal
from itertools import count

import numpy as np

from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.roc import Best, Costs, Curve, Hull, Point
from course_lib.working import Conclusion, Equation, Sentence, Step, Table, Working
from course_lib.working.numbers import decimal, in_full, plain, term
from course_lib.working.phrases import counted

_COST = "p * (1 - TPR) * c_FN + (1 - p) * FPR * c_FP"


def threshold_text(curve: Curve, threshold: float) -> str:
    """One of a curve's thresholds, rounded down as far as it still flags the same records.

    It keeps the usual three decimals or significant figures, so a short score is left as it is.

    >>> from course_lib import roc
    >>> c = roc.curve([1, 1, 0], [0.91872, 0.61849, 0.61821])
    >>> [threshold_text(c, threshold) for threshold in c.thresholds]
    ['∞', '0.918', '0.6184', '0.618']
    """
    if threshold == math.inf:
        return "∞"
    score = Decimal(str(curve.thresholds.dtype.type(threshold)))  # a float32 0.7 is 0.7
    scores = (curve.curve if isinstance(curve, Hull) else curve).thresholds
    next_score = scores[scores < threshold].max(initial=-math.inf)
    usual = max(3, score.adjusted() + 4)
    rounded = (float(Context(digits, ROUND_FLOOR).plus(score)) for digits in count(usual))
    return in_full(next(number for number in rounded if number > next_score))


def _spread(total: int, limit: int) -> list[int]:
    """At most `limit` positions, evenly spaced from the first to the last."""
    return np.linspace(0, total - 1, min(total, limit)).round().astype(int).tolist()


def _rule(curve: Curve) -> Sentence:
    sizes = f"{counted(curve.negatives, 'negative')} and {counted(curve.positives, 'positive')}"
    return Sentence(
        f"The positive class is “{plain(curve.positive)}”. A record is predicted positive when its "
        f"score is at least the threshold. There are {sizes}, so FPR = FP/{curve.negatives} and "
        f"TPR = TP/{curve.positives}."
    )


def _area(curve: Curve, name: str, limit: int) -> list[Step]:
    """The points, the trapezium that each one adds, and their sum."""
    fpr, tpr = curve.fpr, curve.tpr
    areas = np.r_[0, np.diff(fpr) * (tpr[:-1] + tpr[1:]) / 2]
    whole, rows = len(areas) <= limit, []
    for i in _spread(len(areas), limit):
        row: dict[str, object] = {"threshold": threshold_text(curve, curve.thresholds[i])}
        row |= {"FP": int(curve.fp[i]), "TP": int(curve.tp[i]), "FPR": fpr[i], "TPR": tpr[i]}
        rows.append(row | {"area added": areas[i] or ""} if whole else row)
    i = int(areas.argmax()) or 1
    width, heights = f"{term(fpr[i])} - {term(fpr[i - 1])}", f"{term(tpr[i - 1])} + {term(tpr[i])}"
    total = " + ".join(map(term, areas[areas > 0])) if whole else ""
    return [
        Table.of_dicts(rows),
        *left_out(len(areas), limit),
        Sentence("Each step to the right adds a trapezium; a step straight up adds nothing."),
        Equation(
            f"area added at {threshold_text(curve, curve.thresholds[i])}",
            "width * ('left height' + 'right height') / 2",
            f"({width}) * ({heights}) / 2",
            areas[i],
        ),
        Equation(name, "sum(areas)", total, curve.auc),
    ]


def _against_chance(auc: float) -> str:
    if math.isclose(auc, 0.5):
        return "That is no better than guessing."
    if auc > 0.5:
        return "That is better than guessing, which gives 0.5."
    return f"That is worse than guessing: reversing the answers would give {decimal(1 - auc)}."


@explains
def _curve(curve: Curve, *, limit: int = LIMIT) -> Working:
    meaning = (
        f"The AUC is {decimal(curve.auc)}: the share of (positive, negative) pairs in which the "
        f"positive scores higher, a tie counting one half. {_against_chance(curve.auc)}"
    )
    return Working([_rule(curve), *_area(curve, "AUC", limit), Conclusion(meaning)])


@explains
def _hull(hull: Hull, *, limit: int = LIMIT) -> Working:
    method = Sentence(
        "Drop every point that lies on or below the segment between two others. "
        "The corners that remain are the convex hull."
    )
    meaning = Conclusion(
        f"The hull has {len(hull.tp)} corners, and the area under it is {decimal(hull.auc)}. "
        "Whatever the costs, no other threshold is cheaper than the best of these."
    )
    return Working([_rule(hull), method, *_area(hull, "area under the hull", limit), meaning])


@explains
def _point(point: Point) -> Working:
    filled = f"(1 + {_given(point.tpr)} - {_given(point.fpr)}) / 2"
    return Working(
        [
            Sentence("Join the point to (0, 0) and to (1, 1), and take the area below."),
            Equation("AUC", "(1 + TPR - FPR) / 2", filled, point.auc),
            Conclusion(f"The AUC is {decimal(point.auc)}. {_against_chance(point.auc)}"),
        ]
    )


def _given(x: float) -> str:
    """A short decimal as it was given, and anything longer as a computed number."""
    return plain(x) if round(x, 3) == x else term(x)


def slope_step(costs: Costs) -> Step:
    """The slope of the isocost lines."""
    if math.isinf(costs.slope):
        return Sentence("Misses cost nothing here, so the isocost lines are vertical.")
    p, miss, alarm = map(_given, (costs.prevalence, costs.cost_fn, costs.cost_fp))
    filled = f"(1 - {p}) * {alarm} / ({p} * {miss})"
    return Equation("isocost slope", "(1 - p) * c_FP / (p * c_FN)", filled, costs.slope)


def cost_step(name: str, costs: Costs, point: Point, formula: str = _COST) -> Equation:
    """The expected cost of a record at one point."""
    given = costs.prevalence, costs.cost_fn, costs.cost_fp, point.fpr, point.tpr
    p, miss, alarm, fpr, tpr = map(_given, given)
    filled = f"{p} * (1 - {tpr}) * {miss} + (1 - {p}) * {fpr} * {alarm}"
    return Equation(name, formula, filled, costs.expected(point.fpr, point.tpr))


def _setting(costs: Costs) -> list[Step]:
    stated = Sentence(
        f"The prevalence is p = {_given(costs.prevalence).strip('()')}. A false negative "
        f"costs {plain(costs.cost_fn)} and a false positive costs {plain(costs.cost_fp)}."
    )
    return [stated, slope_step(costs)]


@explains
def _costs(costs: Costs, points: Mapping[str, Point] | None = None) -> Working:
    """The slope, and with `{name: point}` the cheapest of those classifiers."""
    if points is None:
        meaning = "Points on one line of this slope cost the same. Up and to the left is cheaper."
        return Working([*_setting(costs), Conclusion(meaning)])
    given = points.values() if isinstance(points, Mapping) else ()
    if not given or not all(isinstance(point, Point) for point in given):
        raise ValueError('Name each point, as in explain(costs, {"A": roc.Point(0.1, 0.5)}).')
    names = list(map(plain, points))
    each = [
        cost_step(f"cost of {name}", costs, point, "" if i else _COST)
        for i, (name, point) in enumerate(zip(names, given, strict=True))
    ]
    best = costs.cheapest([p.fpr for p in given], [p.tpr for p in given])
    winners, cost = " and ".join(names[i] for i in best), decimal(each[best[0]].value)
    verdict = f"{winners} is the cheapest" if len(best) == 1 else f"{winners} tie as the cheapest"
    return Working([*_setting(costs), *each, Conclusion(f"{verdict}, at {cost} a record.")])


def best_conclusion(best: Best) -> Conclusion:
    """The choice, in words."""
    cost, threshold = decimal(best.cost), threshold_text(best.hull, best.threshold)
    if math.isinf(best.threshold):
        return Conclusion(f"It is cheapest to predict nothing positive, at {cost} a record.")
    return Conclusion(f"The cheapest threshold is {threshold}, at {cost} a record.")


@explains
def _best(best: Best, *, limit: int = LIMIT) -> Working:
    hull, costs = best.hull, best.costs
    fpr, tpr = hull.fpr, hull.tpr
    tied = costs.cheapest(fpr, tpr)
    first = max(0, min(tied[-1] - limit // 2, len(fpr) - limit))
    shown = range(len(fpr))[first : first + limit]  # the corners around the cheapest
    rows = [
        [threshold_text(hull, hull.thresholds[i]), fpr[i], tpr[i], costs.expected(fpr[i], tpr[i])]
        for i in shown
    ]
    tie = Sentence(f"{len(tied)} corners tie, and the one with the lowest threshold is taken.")
    return Working(
        [
            *_setting(costs),
            Sentence(
                f"The positive class is “{plain(hull.positive)}”. The best line of this slope "
                "touches the convex hull at a corner, so only the corners need a cost."
            ),
            Table(["threshold", "FPR", "TPR", "expected cost"], rows, [i - first for i in tied]),
            *left_out(len(fpr), limit),
            cost_step(f"cost at {threshold_text(hull, best.threshold)}", costs, best.point),
            *([tie] if len(tied) > 1 else []),
            best_conclusion(best),
        ]
    )
