"""The hints and known mistakes at each step of chapter 7's workings."""

from collections.abc import Mapping
from typing import Any

from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.isocost import corner_id, corners, prices, rates
from course_lib.explanations.roc import given, sides, spread
from course_lib.language import tr
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Mistake
from course_lib.practice.questions.roc import mistakes as m
from course_lib.roc import Best, Costs, Curve, Hull, Point
from course_lib.working.slots import largest, ref


def rate_guide(flagged: str, size: str, other_flagged: str, other_size: str) -> Guide:
    """For a TPR or an FPR, from the counts of its own class and of the other."""
    return Guide(
        tr("Divide the count by the size of its own class in the whole table."),
        m.ALL_RECORDS.by(f"{flagged} / ({size} + {other_size})"),
        m.PRECISION.by(f"{flagged} / ({flagged} + {other_flagged})"),
        m.COMPLEMENT.by(f"1 - {SELF}"),
        m.AXES_SWAPPED.by(f"{other_flagged} / {other_size}"),
        m.OTHER_TOTAL.by(f"{flagged} / {other_size}"),
        m.COUNT_FOR_RATE.by(flagged),
    )


def count_guide(counts: Any, others: Any, i: int) -> Guide:
    """For TP or FP at threshold i, from the running counts of its own class and of the other."""
    return Guide(
        tr("Count the records of this class whose score is at least the threshold."),
        m.STRICT(int(counts[i - 1])),
        m.CLASSES_SWAPPED(int(others[i])),
        m.BELOW(int(counts[-1] - counts[i])),
        m.NOT_RUNNING(int(counts[i] - counts[i - 1])),
        m.BOTH_CLASSES(int(counts[i] + others[i])),
    )


def size_guides(curve: Curve, at: str = "") -> dict[str, Guide]:
    hint = tr("Count the records of this class in the whole table.")
    everyone = m.ALL_RECORDS(curve.positives + curve.negatives)
    return {
        f"{at}negatives": Guide(hint, m.CLASSES_SWAPPED(curve.positives), everyone),
        f"{at}positives": Guide(hint, m.CLASSES_SWAPPED(curve.negatives), everyone),
    }


def _point_guides(curve: Curve, i: int, at: str) -> dict[str, Guide]:
    negatives = ref(f"{at}fp.{i}"), ref(f"{at}negatives")
    positives = ref(f"{at}tp.{i}"), ref(f"{at}positives")
    return {
        f"{at}fp.{i}": count_guide(curve.fp, curve.tp, i),
        f"{at}tp.{i}": count_guide(curve.tp, curve.fp, i),
        f"{at}fpr.{i}": rate_guide(*negatives, *positives),
        f"{at}tpr.{i}": rate_guide(*positives, *negatives),
    }


def _area_guide(curve: Curve, i: int, at: str) -> Guide:
    left, right, low, high = sides(curve, i, at)
    width = f"({right} - {left})"
    return Guide(
        tr("Multiply the growth of the FPR by the mean of the TPR before and after."),
        m.UNHALVED.by(f"2 * {SELF}"),
        m.TIE_WON.by(f"{width} * {high}"),
        m.TIE_LOST.by(f"{width} * {low}"),
        m.TRIANGLE.by(f"{width} * ({high} - {low}) / 2"),
        m.HALVED.by(f"{width} * {high} / 2"),
        m.WHOLE_WIDTH.by(f"{right} * ({low} + {high}) / 2"),
        m.HEIGHT_ALONE.by(f"({low} + {high}) / 2"),
    )


def _auc_guide(curve: Curve, at: str, whole: bool) -> Guide:
    pairs, n = curve.positives * curve.negatives, curve.positives + curve.negatives
    mistakes = [
        m.FLIPPED.by(f"1 - {SELF}"),
        m.PAIRS.by(f"{SELF} * {pairs}"),
        m.ALL_PAIRS.by(f"{SELF} * {pairs} / {n * (n - 1) // 2}"),
        m.ABOVE_CHANCE.by(f"{SELF} - 0.5"),
    ]
    steps = range(1, len(curve.tp)) if whole else ()
    if wide := [i for i in steps if curve.fp[i] > curve.fp[i - 1] and curve.tp[i]]:
        mistakes.append(m.LAST_AREA.by(f"{SELF} - {ref(f'{at}area.{wide[-1]}')}"))
        mistakes.append(m.FIRST_AREA.by(f"{SELF} - {ref(f'{at}area.{wide[0]}')}"))
    return Guide(tr("Add up the areas of all the trapezia."), *mistakes)


@guides_of.register
def _curve(curve: Curve, *, limit: int = LIMIT) -> dict[str, Guide]:
    at = "hull." if isinstance(curve, Hull) else ""
    found = size_guides(curve, at) | {f"{at}auc": _auc_guide(curve, at, len(curve.tp) <= limit)}
    for i in spread(len(curve.tp), limit)[1:]:
        found |= _point_guides(curve, i, at) | {f"{at}area.{i}": _area_guide(curve, i, at)}
    return found


@guides_of.register
def _point(point: Point) -> dict[str, Guide]:
    tpr, fpr = given("tpr", point.tpr), given("fpr", point.fpr)
    guide = Guide(
        tr("The area is 1/2, plus a triangle of area (TPR − FPR) / 2."),
        m.GAP.by(f"{tpr} - {fpr}"),
        m.TRIANGLE.by(f"{SELF} - 0.5"),
        m.FLIPPED.by(f"1 - {SELF}"),
        m.UNHALVED.by(f"2 * {SELF}"),
        m.UNHALVED_TRIANGLE.by(f"0.5 + {tpr} - {fpr}"),
        m.RECTANGLE.by(f"{tpr} * (1 - {fpr})"),
        m.FPR_ADDED.by(f"(1 + {tpr} + {fpr}) / 2"),
        m.MEAN_OF_RATES.by(f"({tpr} + {fpr}) / 2"),
    )
    return {"auc": guide}


def _slope_guide(costs: Costs) -> Guide:
    p, miss, alarm = prices(costs)
    return Guide(
        tr("The slope is (1 − p) × FP cost, divided by p × FN cost."),
        m.UPSIDE_DOWN.by(f"1 / {SELF}"),
        m.NO_PREVALENCE.by(f"{alarm} / {miss}"),
        m.COSTS_SWAPPED.by(f"(1 - {p}) * {miss} / ({p} * {alarm})"),
        m.PREVALENCE_SWAPPED.by(f"{p} * {alarm} / ((1 - {p}) * {miss})"),
        m.NO_COSTS.by(f"(1 - {p}) / {p}"),
        m.NEGATIVE_SLOPE.by(f"-{SELF}"),
        m.COST_RATIO.by(f"{miss} / {alarm}"),
    )


def cost_mistakes(costs: Costs, point: Point, i: int) -> list[Mistake]:
    """The wrong ways to get the expected cost at point i."""
    (p, miss, alarm), (fpr, tpr) = prices(costs), rates(point, i)
    q, fnr = f"(1 - {p})", f"(1 - {tpr})"
    return [
        m.HITS.by(f"{p} * {tpr} * {miss} + {q} * {fpr} * {alarm}"),
        m.NO_PREVALENCE.by(f"{fnr} * {miss} + {fpr} * {alarm}"),
        m.COSTS_SWAPPED.by(f"{p} * {fnr} * {alarm} + {q} * {fpr} * {miss}"),
        m.PREVALENCE_SWAPPED.by(f"{q} * {fnr} * {miss} + {p} * {fpr} * {alarm}"),
        m.NO_COSTS.by(f"{p} * {fnr} + {q} * {fpr}"),
        m.REJECTIONS.by(f"{p} * {fnr} * {miss} + {q} * (1 - {fpr}) * {alarm}"),
        m.AXES_SWAPPED.by(f"{p} * (1 - {fpr}) * {miss} + {q} * {tpr} * {alarm}"),
        m.MISSES_ONLY.by(f"{p} * {fnr} * {miss}"),
        m.ALARMS_ONLY.by(f"{q} * {fpr} * {alarm}"),
        m.PERCENTAGE.by(f"100 * {SELF}"),
    ]


def _choice_guides(costs: Costs, points: Mapping[int, Point], ids: Any) -> dict[str, Guide]:
    hint = tr("At prevalence p, the cost is p × (1 − TPR) × FN cost + (1 − p) × FPR × FP cost.")
    found = {f"cost.{i}": Guide(hint, *cost_mistakes(costs, at, i)) for i, at in points.items()}
    mistakes = [m.DEAREST.by(largest({ids[i]: ref(f"cost.{i}") for i in points}))]
    widest = max(points, key=lambda i: points[i].tpr - points[i].fpr)
    each = {i: costs.expected(point.fpr, point.tpr) for i, point in points.items()}
    if each[widest] > min(each.values()):
        mistakes.insert(0, m.WIDEST_GAP(ids[widest]))
    choice = Guide(tr("Compare the costs, and take the lowest."), *mistakes)
    return found | {"slope": _slope_guide(costs), "cheapest": choice}


@guides_of.register
def _costs(costs: Costs, points: Mapping[str, Point] | None = None) -> dict[str, Guide]:
    if not points:
        return {"slope": _slope_guide(costs)}
    return _choice_guides(costs, dict(enumerate(points.values())), list(points))


@guides_of.register
def _best(best: Best, *, limit: int = LIMIT) -> dict[str, Guide]:
    points = corners(best, limit)
    return _choice_guides(best.costs, points, {i: corner_id(best, i) for i in points})
