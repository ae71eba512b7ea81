"""The working of a choice by cost in ROC space. Its keys are `slope`, `cost.<i>` and `cheapest`."""

import math
from collections.abc import Mapping
from typing import Any

from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.explanations.roc import given, threshold_text
from course_lib.language import V_, tr, word
from course_lib.roc import Best, Costs, Point
from course_lib.working import Conclusion, Equation, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import decimal, literal, local, plain
from course_lib.working.phrases import listed
from course_lib.working.slots import printed, ref, smallest

_COST = "p * (1 - TPR) * c_FN + (1 - p) * FPR * c_FP"
_WORDS = (V_("FN"),)


def prices(costs: Costs) -> tuple[str, str, str]:
    """The prevalence and the two costs, as they stand in a substitution."""
    miss, alarm = given("miss", costs.cost_fn), given("alarm", costs.cost_fp)
    return given("prevalence", costs.prevalence), miss, alarm


def rates(point: Point, i: int = 0) -> tuple[str, str]:
    """The FPR and the TPR of point i, as they stand in a substitution."""
    return given(f"cost.{i}.fpr", point.fpr), given(f"cost.{i}.tpr", point.tpr)


def slope_step(costs: Costs) -> Step:
    """The slope of the isocost lines."""
    if math.isinf(costs.slope):
        return Sentence(tr("Misses cost nothing here, so the isocost lines are vertical."))
    p, miss, alarm = prices(costs)
    formula, filled = "(1 - p) * c_FP / (p * c_FN)", f"(1 - {p}) * {alarm} / ({p} * {miss})"
    return Equation(tr("isocost slope"), formula, filled, costs.slope, key="slope")


def cost_step(name: str, costs: Costs, point: Point, i: int = 0, formula: bool = True) -> Equation:
    """The expected cost of a record at point i."""
    (p, miss, alarm), (fpr, tpr) = prices(costs), rates(point, i)
    filled = f"{p} * (1 - {tpr}) * {miss} + (1 - {p}) * {fpr} * {alarm}"
    value = float(costs.expected(point.fpr, point.tpr))
    return Equation(name, _COST if formula else "", filled, value, key=f"cost.{i}")


def _setting(costs: Costs) -> list[Step]:
    stated = tr(
        "The prevalence is p = {p}. A false negative costs {miss} and a false positive costs "
        "{alarm}.",
        p=local(printed(prices(costs)[0]).strip("()")),
        miss=plain(costs.cost_fn),
        alarm=plain(costs.cost_fp),
    )
    return [Sentence(stated), slope_step(costs)]


@explains
def _costs(costs: Costs, points: Mapping[str, Point] | None = None) -> Working:
    """The slope, and with `{name: point}` the cheapest of those classifiers."""
    if points is None:
        meaning = tr(
            "Points on one line of this slope cost the same. Up and to the left is cheaper."
        )
        return Working([*_setting(costs), Conclusion(meaning)])
    places = list(points.values()) if isinstance(points, Mapping) else []
    if not places or not all(isinstance(point, Point) for point in places):
        example = 'explain(costs, {"A": roc.Point(0.1, 0.5)})'
        raise ValueError(tr("Name each point, as in {example}.", example=example))
    each = {
        name: cost_step(tr("cost of {name}", name=plain(name)), costs, point, i, formula=not i)
        for i, (name, point) in enumerate(points.items())
    }
    names = list(points)
    best = [names[i] for i in costs.cheapest([p.fpr for p in places], [p.tpr for p in places])]
    facts = {"names": listed(best), "cost": decimal(each[best[0]].value)}
    verdict = tr("{names} is the cheapest, at {cost} a record.", **facts)
    if best[1:]:
        verdict = tr("These tie as the cheapest, at {cost} a record: {names}.", **facts)
    rule = smallest({name: ref(step.key) for name, step in each.items()})
    slot = Slot("cheapest", best[0], rule, tr("Which is the cheapest?"), names, best[1:])
    choice = Conclusion(verdict, slot if names[1:] else None)
    return Working([*_setting(costs), *each.values(), choice])


def best_text(best: Best) -> str:
    """The choice in words, with any tie."""
    hull, cost = best.hull, decimal(best.cost)
    cheapest = best.costs.cheapest(hull.fpr, hull.tpr)
    tied = [threshold_text(hull, hull.thresholds[i]) for i in cheapest]
    if len(tied) > 1:
        return tr(
            "The thresholds {first} and {last} tie as the cheapest, at {cost} a record. Either "
            "will do: we take the lower.",
            first=tied[0],
            last=tied[-1],
            cost=cost,
        )
    if math.isinf(best.threshold):
        return tr("It is cheapest to predict nothing positive, at {cost} a record.", cost=cost)
    verdict = tr("The cheapest threshold is {threshold}, at {cost} a record.")
    return verdict.format(threshold=tied[0], cost=cost)


def corners(best: Best, limit: int = LIMIT) -> dict[int, Point]:
    """The corners of the hull around the cheapest, by their position."""
    fpr, tpr = best.hull.fpr, best.hull.tpr
    most = len(fpr) if len(fpr) <= limit else (limit + 1) // 2  # each has a row and a line
    first = max(0, min(best.costs.cheapest(fpr, tpr)[-1] - most // 2, len(fpr) - most))
    return {i: Point(float(fpr[i]), float(tpr[i])) for i in range(len(fpr))[first : first + most]}


def corner_id(best: Best, i: int) -> str:
    """The id of a corner's threshold, as an option."""
    return literal(float(best.hull.thresholds[i])) if i else "∞"


@explains
def _best(best: Best, *, limit: int = LIMIT) -> Working:
    hull, costs, shown = best.hull, best.costs, corners(best, limit)
    names = {i: threshold_text(hull, hull.thresholds[i]) for i in shown}
    tied = [i for i in costs.cheapest(hull.fpr, hull.tpr) if i in shown]
    rows: list[list[Any]] = [
        [names[i], Slot(f"cost.{i}.fpr", point.fpr), Slot(f"cost.{i}.tpr", point.tpr)]
        for i, point in shown.items()
    ]
    each = [
        cost_step(tr("cost at {threshold}", threshold=names[i]), costs, point, i, i == min(shown))
        for i, point in shown.items()
    ]
    ids = {i: corner_id(best, i) for i in shown}
    slot = Slot(
        "cheapest",
        ids[tied[-1]],
        smallest({ids[i]: ref(f"cost.{i}") for i in shown}),
        tr("Which threshold is the cheapest?"),
        {ids[i]: names[i] for i in shown},
        [ids[i] for i in tied[:-1]],
    )
    method = tr(
        "The positive class is “{positive}”. The best line of this slope touches the convex hull "
        "at a corner, so only the corners need a cost.",
        positive=plain(hull.positive),
    )
    return Working(
        [
            *_setting(costs),
            Sentence(method),
            Table([tr("threshold"), word("FPR"), word("TPR")], rows),
            *left_out(len(hull.tp), len(shown)),
            *each,
            Conclusion(best_text(best), slot),
        ]
    )
