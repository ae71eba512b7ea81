"""The working of a ROC curve, its hull, and a single point.

Keys: `negatives` and `positives`; for point i, `fp.<i>`, `tp.<i>`, `fpr.<i>`, `tpr.<i>` and
`area.<i>`; then `auc`. Those of a hull start with `hull.`.
"""

import math
from collections.abc import Sequence
from decimal import ROUND_FLOOR, Context, Decimal
from itertools import count
from typing import Any

import numpy as np

from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.language import V_, tr, word
from course_lib.roc import Curve, Hull, Point
from course_lib.working import Conclusion, Equation, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import decimal, in_full, plain
from course_lib.working.slots import ref, unprinted

_TRAPEZIUM = "width * ('left height' + 'right height') / 2"
_WORDS = V_("width"), V_("left height"), V_("right height"), V_("areas")
_COLUMNS = V_("FP"), V_("TP"), V_("FPR"), V_("TPR")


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


def given(key: str, x: float) -> str:
    """An earlier value: a short decimal as it is, and anything longer as a computed number."""
    return ref(key, x, decimal=round(x, 3) == x)


def spread(total: int, limit: int) -> list[int]:
    """At most `limit` positions, evenly spaced from the first to the last."""
    return np.linspace(0, total - 1, min(total, limit)).round().astype(int).tolist()


def point_steps(curve: Curve, limit: int, at: str = "") -> list[Step]:
    """The size of each class, then the counts and the rates at each threshold."""
    rule = tr(
        "The positive class is “{positive}”. A record is predicted positive when its score is at "
        "least the threshold. FPR is FP over the negatives, and TPR is TP over the positives.",
        positive=plain(curve.positive),
    )
    sizes = [Slot(f"{at}negatives", curve.negatives), Slot(f"{at}positives", curve.positives)]
    rows: list[list[Any]] = [["∞", 0, 0, 0, 0]]
    for i in spread(len(curve.tp), limit)[1:]:
        counts, rates = [], []
        for name, n, size in zip(("fp", "tp"), (curve.fp, curve.tp), sizes, strict=True):
            running = f"{ref(f'{at}{name}.{i - 1}', n[i - 1])} + {n[i] - n[i - 1]}"
            counts.append(Slot(f"{at}{name}.{i}", int(n[i]), running))
            share = f"{ref(counts[-1].key)} / {ref(size.key)}"
            rates.append(Slot(f"{at}{name}r.{i}", int(n[i]) / size.value, share))
        rows.append([threshold_text(curve, curve.thresholds[i]), *counts, *rates])
    return [
        Sentence(rule),
        Table([tr("negatives"), tr("positives")], [sizes]),
        Table([tr("threshold"), *map(word, _COLUMNS)], rows),
        *left_out(len(curve.tp), limit),
    ]


def sides(curve: Curve, i: int, at: str = "") -> list[str]:
    """The FPR before and after step i, then the TPR before and after it."""
    rates = ("fpr", curve.fp, curve.negatives), ("tpr", curve.tp, curve.positives)
    return [ref(f"{at}{name}.{j}", n[j] / size) for name, n, size in rates for j in (i - 1, i)]


def _trapezium(curve: Curve, i: int, at: str) -> str:
    left, right, low, high = sides(curve, i, at)
    return f"({right} - {left}) * ({low} + {high}) / 2"


def area_steps(
    curve: Curve, name: str, limit: int, at: str = "", points: Sequence[str] = ()
) -> list[Step]:
    """The trapezium under each step, and their sum. Of a long curve, only the largest.

    The trapezia are numbered, unless the `points` have names.
    """
    fpr, tpr = curve.fpr, curve.tpr
    areas, whole = np.r_[0, np.diff(fpr) * (tpr[:-1] + tpr[1:]) / 2], len(fpr) <= limit
    shown = np.flatnonzero(areas).tolist() if whole else [int(areas.argmax()) or 1]
    names = {i: tr("trapezium {number}", number=n) for n, i in enumerate(shown, 1)}
    if points:
        names = {
            i: tr("area from {start} to {end}", start=points[i - 1], end=points[i]) for i in shown
        }
    elif not whole:
        threshold = threshold_text(curve, curve.thresholds[shown[0]])
        names = {shown[0]: tr("area added at {threshold}", threshold=threshold)}
    steps = [
        Equation(
            names[i],
            _TRAPEZIUM if i == shown[0] else "",
            _trapezium(curve, i, at),
            float(areas[i]),
            key=f"{at}area.{i}",
        )
        for i in shown
    ]
    total = ""
    if whole:
        total = " + ".join(ref(step.key, step.value) for step in steps) or "0"
        flat = [i for i in range(1, len(fpr)) if i not in shown]
        total += "".join(unprinted(f" + {_trapezium(curve, i, at)}") for i in flat)
    how = tr(
        "Each step to the right adds a trapezium; a step straight up, or along the axis, adds "
        "nothing."
    )
    return [Sentence(how), *steps, Equation(name, "sum(areas)", total, curve.auc, key=f"{at}auc")]


def _against_chance(auc: float) -> str:
    if math.isclose(auc, 0.5):
        return tr("That is no better than guessing.")
    if auc > 0.5:
        return tr("That is better than guessing, which gives 0.5.")
    worse = tr("That is worse than guessing: reversing the answers would give {auc}.")
    return worse.format(auc=decimal(1 - auc))


@explains
def _curve(curve: Curve, *, limit: int = LIMIT) -> Working:
    meaning = tr(
        "The AUC is {auc}: the share of (positive, negative) pairs in which the positive scores "
        "higher, a tie counting one half.",
        auc=decimal(curve.auc),
    )
    steps = [*point_steps(curve, limit), *area_steps(curve, "AUC", limit)]
    return Working([*steps, Conclusion(f"{meaning} {_against_chance(curve.auc)}")])


@explains
def _hull(hull: Hull, *, limit: int = LIMIT) -> Working:
    method = tr(
        "Drop every point that lies on or below the segment between two others. "
        "The corners that remain are the convex hull."
    )
    meaning = tr(
        "The hull has {n} corners, and the area under it is {auc}. Whatever the costs, no other "
        "threshold is cheaper than the best of these.",
        n=len(hull.tp),
        auc=decimal(hull.auc),
    )
    areas = area_steps(hull, tr("area under the hull"), limit, "hull.")
    points = point_steps(hull, limit, "hull.")
    return Working([Sentence(method), *points, *areas, Conclusion(meaning)])


@explains
def _point(point: Point) -> Working:
    filled = f"(1 + {given('tpr', point.tpr)} - {given('fpr', point.fpr)}) / 2"
    area = tr("The AUC is {auc}.", auc=decimal(point.auc))
    return Working(
        [
            Sentence(tr("Join the point to (0, 0) and to (1, 1), and take the area below.")),
            Equation("AUC", "(1 + TPR - FPR) / 2", filled, point.auc, key="auc"),
            Conclusion(f"{area} {_against_chance(point.auc)}"),
        ]
    )
