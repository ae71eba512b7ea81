"""Questions on chapter 7: ROC points, areas, hulls and costs."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import inputs, roc
from course_lib.explanations import explain
from course_lib.explanations.metrics import matrix_table, rate_step
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.parts import Choice, Count, Items, Mistake, Number, Threshold
from course_lib.practice.question import Question
from course_lib.practice.questions.evaluation import drawn_matrix
from course_lib.practice.registry import kind, require
from course_lib.working import Conclusion, Equation, Sentence, Step, Table
from course_lib.working.numbers import decimal, itemset, plain

_ALL = 100  # more records than a question has, so that its solution is never cut short
_STRICT = "a score equal to the threshold is predicted positive too."


def _scored(rng: Generator, table: pd.DataFrame | None, tie: bool) -> tuple[roc.Curve, list[Step]]:
    """Ten scored records, of which a positive and a negative may tie, or the given table."""
    if table is None:
        scores = np.sort(rng.choice(np.arange(1, 20), 10, replace=False))[::-1] / 20
        labels = np.where(rng.random(10) < np.linspace(0.8, 0.2, 10), "+", "-")
        require(4 <= (labels == "+").sum() <= 6)
        if tie:
            i = rng.choice(np.flatnonzero(labels[1:] != labels[:-1]))
            scores[i + 1] = scores[i]
        table = pd.DataFrame({"score": scores, "class": labels})
    if table.dtypes.iloc[-2].kind not in "iuf" or table.iloc[:, -1].nunique() != 2:
        raise ValueError(
            "This question needs a table that ends with a numeric score and then a class with "
            "two values."
        )
    classes = inputs.labels(table.iloc[:, -1], "The last column").classes.tolist()
    positive = inputs.positive_class(classes, None) or classes[-1]
    intro = Sentence(
        f"A model scored these records. The positive class is “{plain(positive)}”. "
        "A record is predicted positive when its score is at least the threshold."
    )
    curve = roc.curve(table.iloc[:, -1], table.iloc[:, -2], positive=positive)
    return curve, [intro, Table.of(table, "record")]


def _auc(curve: roc.Curve, *mistakes: Mistake) -> Number:
    flipped = Mistake("flipped", 1 - curve.auc, "that is the area above the curve. Check the axes.")
    pairs = curve.auc * curve.positives * curve.negatives
    undivided = Mistake("pairs", pairs, "that is a number of pairs. The AUC is their share.")
    return Number("What is the AUC?", curve.auc, [flipped, undivided, *mistakes], 0.004)


def _slope(costs: roc.Costs) -> Number:
    swapped = replace(costs, cost_fn=costs.cost_fp, cost_fp=costs.cost_fn)
    mistakes = [
        Mistake("upside down", 1 / costs.slope, "that is upside down. FPR is on the x axis."),
        Mistake("no prevalence", costs.cost_fp / costs.cost_fn, "the class sizes matter too."),
        Mistake("costs swapped", swapped.slope, "each cost goes with the class that suffers it."),
    ]
    ask = "What is the slope of the isocost lines?"
    return Number(ask, costs.slope, mistakes, 0.008 * costs.slope)


@kind("roc.point")
def point(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """The ROC point of one threshold."""
    curve, given = _scored(rng, table, tie=True)
    i = int((np.diff(curve.tp) * np.diff(curve.fp)).argmax()) + 1
    if table is not None:
        i = int(rng.integers(1, len(curve.tp)))
    m, above = curve.at(curve.thresholds[i]), curve.at(curve.thresholds[i - 1])
    require(m.tp + m.fp < m.n)
    tpr = [
        Mistake("strict", above.recall, _STRICT),
        Mistake("precision", m.precision, "that is the precision. Divide by the actual positives."),
    ]
    fpr = [
        Mistake("strict", above.fpr, _STRICT),
        Mistake("specificity", m.specificity, "that is the specificity. Count the false alarms."),
    ]
    return Question(
        [*given, Sentence(f"Set the threshold at {plain(curve.thresholds[i])}.")],
        Number("What is the true positive rate?", m.recall, tpr),
        Number("What is the false positive rate?", m.fpr, fpr),
        hints=[
            "Mark the records that reach the threshold, and count each class among them.",
            "Divide each count by the size of its own class in the whole table.",
        ],
        solution=[
            matrix_table(m),
            rate_step(m, "recall", "TPR"),
            rate_step(m, "fpr", "FPR"),
            Conclusion(f"This threshold is the point ({decimal(m.fpr)}, {decimal(m.recall)})."),
        ],
    )


@kind("roc.auc")
def auc(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """The area under a ROC curve, with a tie."""
    curve, given = _scored(rng, table, tie=True)
    half = int(np.diff(curve.tp) @ np.diff(curve.fp)) / (2 * curve.positives * curve.negatives)
    require(table is not None or 0.5 < curve.auc < 1 - half)
    ties = [
        Mistake("tie won", curve.auc + half, "a tied pair is not a win: its step is slanted."),
        Mistake("tie lost", curve.auc - half, "a tied pair is not a loss: its step is slanted."),
    ]
    return Question(
        given,
        _auc(curve, *ties),
        hints=[
            "Go down the scores: up for a positive, right for a negative, both at once for a tie.",
            "Or count the (positive, negative) pairs in the right order, a tie counting one half.",
        ],
        solution=explain(curve, limit=_ALL),
    )


@kind("roc.single-point")
def single_point(rng: Generator) -> Question:
    """The AUC of a classifier that only answers yes or no."""
    m, given = drawn_matrix(rng)
    place = roc.Point(m.fpr, m.recall)
    mistakes = [
        Mistake("gap", m.recall - m.fpr, "that is TPR − FPR, the height above the diagonal."),
        Mistake("triangle", place.auc - 0.5, "that is the triangle alone. Add the area below it."),
        Mistake("accuracy", m.accuracy, "that is the accuracy. The AUC ignores the class sizes."),
    ]
    ask = "This classifier is one point in ROC space. What is its AUC?"
    return Question(
        given,
        Number(ask, place.auc, mistakes, 0.004),
        hints=[
            "Find its FPR and TPR, and join that point to (0, 0) and to (1, 1).",
            "The area is 1/2, plus a triangle of area (TPR − FPR) / 2.",
        ],
        solution=[rate_step(m, "recall", "TPR"), rate_step(m, "fpr", "FPR"), *explain(place)],
    )


@kind("roc.hull")
def hull(rng: Generator) -> Question:
    """The convex hull of five thresholds, and its area."""
    fp, tp = (np.r_[0, np.sort(rng.choice(9, 5, replace=False)) + 1, 10] for _ in range(2))
    require((tp > fp)[1:-1].all())
    curve = roc.Curve("+", "-", np.array([math.inf, 0.8, 0.7, 0.6, 0.5, 0.4, 0]), tp, fp)
    convex = curve.hull()
    on_hull = np.isclose(curve.tpr, np.interp(curve.fpr, convex.fpr, convex.tpr))
    require(on_hull.sum() == len(convex.tp) and len(convex.tp) in (4, 5))
    names = np.array(list("ABCDE"))
    corners, every = frozenset(names[on_hull[1:-1]].tolist()), frozenset("ABCDE")
    points = {"threshold": curve.thresholds, "FPR": curve.fpr, "TPR": curve.tpr}
    table = pd.DataFrame(points)[1:-1].set_axis(names).reset_index(names="point")
    intro = Sentence(
        "A model gives scores from 0 to 1. Tested on 10 positives and 10 negatives at five "
        "thresholds, it gives these points. The points (0, 0) and (1, 1) are always available too."
    )
    above = Mistake("all", every, "being above the diagonal is not enough. Look for dents.")
    areas = [
        Mistake("curve", curve.auc, "that is the area under all the points. Skip the dents."),
        Mistake("above chance", convex.auc - 0.5, "include the area below the diagonal."),
    ]
    return Question(
        [intro, Table.of(table)],
        Items("Which of A to E are corners of the convex hull?", corners, [above], universe=every),
        Number("What is the area under the hull?", convex.auc, areas),
        hints=[
            "From (0, 0), go to the point that gives the steepest segment, and repeat from there.",
            "Under each segment is a trapezium: its width times the mean of its two heights.",
        ],
        solution=[*explain(convex), Conclusion(f"The corners asked for are {itemset(corners)}.")],
    )


@kind("roc.isocost")
def isocost(rng: Generator) -> Question:
    """The slope of the isocost lines, and the cheapest classifier."""
    percent, (miss, alarm) = 5 * int(rng.integers(1, 9)), rng.integers([2, 1], [13, 4]).tolist()
    costs = roc.Costs(prevalence=percent / 100, cost_fn=miss, cost_fp=alarm)
    fpr = np.sort(rng.choice(np.arange(1, 11), 3, replace=False)) / 20
    tpr = np.sort(rng.choice(np.arange(9, 20), 3, replace=False)) / 20
    points = dict(zip("ABC", map(roc.Point, fpr.tolist(), tpr.tolist()), strict=True))
    each, widest = costs.expected(fpr, tpr), roc.Costs(prevalence=0.5).cheapest(fpr, tpr)
    require(len(widest) == 1 and np.sort(each)[1] > 1.03 * each.min())
    require(widest[0] != each.argmin() or rng.random() < 0.3)  # the widest gap must not be a tell
    slips = [
        Mistake("hits", costs.expected(fpr[0], 1 - tpr[0]), "the share of misses is 1 − TPR."),
        Mistake("unweighted", (1 - tpr[0]) * miss + fpr[0] * alarm, "weight by the class sizes."),
    ]
    gap = Mistake("gap", "ABC"[widest[0]], "the largest TPR − FPR is best only for a slope of 1.")
    story = Sentence(
        f"{percent}% of the records are positive. A false negative costs {miss}, a false positive "
        f"costs {alarm}, and a right answer costs nothing. Three classifiers are on offer."
    )
    rows = [[name, plain(p.fpr), plain(p.tpr)] for name, p in points.items()]
    best = "ABC"[each.argmin()]
    return Question(
        [story, Table(["classifier", "FPR", "TPR"], rows)],
        _slope(costs),
        Number("What is the expected cost of A, for one record?", each[0], slips, 0.008 * each[0]),
        Choice("Which is the cheapest?", best, [gap] * (gap.value != best), options=list(points)),
        hints=[
            "Positives can only be missed, and negatives can only raise a false alarm.",
            "At prevalence p, the cost is p × (1 − TPR) × FN cost + (1 − p) × FPR × FP cost.",
            "The slope is (1 − p) × FP cost, divided by p × FN cost.",
        ],
        solution=explain(costs, points),
    )


@kind("roc.best-threshold")
def best_threshold(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """From scores to the AUC and the cheapest threshold."""
    curve, given = _scored(rng, table, tie=False)
    miss, alarm = rng.permutation([1, int(rng.integers(2, 6))]).tolist()
    best, swapped = curve.best(cost_fn=miss, cost_fp=alarm), curve.best(cost_fn=alarm, cost_fp=miss)
    require(len(best.costs.cheapest(curve.fpr, curve.tpr)) == 1)
    require(table is not None or (0.5 < curve.auc < 1 and 0 < best.point.tpr + best.point.fpr < 2))
    m = curve.at(best.threshold)
    below = curve.thresholds[curve.thresholds < best.threshold].max(initial=-math.inf)
    thresholds = [
        Mistake("costs swapped", swapped.threshold, "check which error has which cost."),
        Mistake("strict", float(below), _STRICT),
    ]
    totals = [
        Mistake("mean", best.cost, "that is the cost of one record. Give the total."),
        Mistake("costs swapped", m.fn * alarm + m.fp * miss, "check which error has which cost."),
    ]
    total, summed = m.fn * miss + m.fp * alarm, f"{m.fn} * {miss} + {m.fp} * {alarm}"
    prices = Sentence(f"A false negative costs {miss} and a false positive costs {alarm}.")
    exact = min(0.001, float(-np.diff(curve.thresholds).max()) / 5)
    return Question(
        [*given, prices],
        _auc(curve),
        Threshold("Which score is the cheapest threshold?", best.threshold, thresholds, exact),
        Count("What is its total cost on these records?", total, totals),
        hints=[
            "Take each score in turn as the threshold, and count TP and FP.",
            "The AUC is the share of (positive, negative) pairs in the right order.",
            "A threshold's total cost is FN × its cost + FP × its cost.",
        ],
        solution=[
            *explain(curve, limit=_ALL),
            *explain(best, limit=_ALL),
            Equation("total cost", "FN * c_FN + FP * c_FP", summed, total),
        ],
    )


@kind("roc.concepts")
def concepts(rng: Generator) -> Question:
    """What the AUC and the isocost lines mean."""
    k = int(rng.integers(1, 5))
    low, high = roc.Point(0.1, (1 + k) / 10), roc.Point(0.5, (5 + k) / 10)
    rankings = [roc.curve(list(signs), range(8, 0, -1)) for signs in ("+++----+", "++-+-+--")]
    claims = [
        Claim(
            f"Reversing a model with an AUC of 0.{k} makes it better than chance.",
            "No model can have an AUC below 0.5, the AUC of random guessing.",
            "a model can rank the negatives above the positives.",
            explain(roc.Point(1 - k / 10, k / 10)),
        ),
        Claim(
            "Two classifiers with the same TPR − FPR can have different costs.",
            "Two classifiers with the same TPR − FPR make equally many errors.",
            "each rate applies to its own class, and the classes may differ in size.",
            explain(roc.Costs(prevalence=0.1), {"A": low, "B": high}),
        ),
        Claim(
            "The curve with the larger AUC can have the smaller best TPR − FPR.",
            "The curve that reaches the largest TPR − FPR also has the largest AUC.",
            "TPR − FPR describes one threshold, and the AUC describes all of them.",
            [
                Sentence("The rankings +++----+ and ++-+-+-- start with the highest score."),
                Table(["AUC", "best TPR − FPR"], [[c.auc, max(c.tpr - c.fpr)] for c in rankings]),
            ],
        ),
        Claim(
            "A perfect classifier has an FPR of 0 and a TPR of 1.",
            "A perfect classifier is the point (1, 1) of ROC space.",
            "at (1, 1) every record is predicted positive, the negatives too.",
            explain(roc.Point(0, 1)),
        ),
        Claim(
            f"A classifier with TPR = FPR = 0.{k + 4} is no better than guessing.",
            f"A classifier with a TPR of 0.{k + 5} must be better than guessing.",
            "a guesser reaches any TPR by saying yes often enough. Look at the FPR too.",
            explain(roc.Point((k + 4) / 10, (k + 4) / 10)),
        ),
    ]
    hints = ["Sketch ROC space, with its diagonal.", "A single point has AUC (1 + TPR − FPR) / 2."]
    return which_is_true(rng, claims, hints)
