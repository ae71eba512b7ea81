"""Questions on chapter 7: ROC points, curves, areas and hulls."""

import math
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import inputs, roc
from course_lib.explanations import explain
from course_lib.explanations.metrics import rate_step
from course_lib.explanations.roc import area_steps, threshold_text
from course_lib.language import N_, V_, tr, word
from course_lib.plots import sketches
from course_lib.practice import drawn_tables
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Items, Mistake, Number
from course_lib.practice.question import Question
from course_lib.practice.questions.evaluation.rates import drawn_matrix
from course_lib.practice.questions.roc import mistakes as m
from course_lib.practice.questions.roc.guides import count_guide, rate_guide, size_guides
from course_lib.practice.registry import kind, require
from course_lib.working import Conclusion, Equation, Sentence, Slot, Step, Table
from course_lib.working.numbers import decimal, itemset, joined, plain
from course_lib.working.slots import has, ref

ALL = 100  # more records than a question has, so that its solution is never cut short
_WORDS = V_("positives"), V_("negatives")
_STEPS = N_("Go down the scores: up for a positive, right for a negative, both at once for a tie.")


def scored(rng: Generator, table: pd.DataFrame | None, tie: bool) -> tuple[roc.Curve, list[Step]]:
    """Ten scored records, of which a positive and a negative may tie, or the given table."""
    if table is None:
        scores = np.sort(rng.choice(np.arange(1, 20), 10, replace=False))[::-1] / 20
        labels = np.where(rng.random(10) < np.linspace(0.8, 0.2, 10), "+", "-")
        require(4 <= (labels == "+").sum() <= 6)
        if tie:
            i = rng.choice(np.flatnonzero(labels[1:] != labels[:-1]))
            scores[i + 1] = scores[i]
        table = pd.DataFrame({tr("score"): scores, tr("class"): labels})
    if table.dtypes.iloc[-2].kind not in "iuf" or table.iloc[:, -1].nunique() != 2:
        raise ValueError(
            tr(
                "This question needs a table that ends with a numeric score and then a class with "
                "two values."
            )
        )
    classes = inputs.labels(table.iloc[:, -1], "table").classes.tolist()
    positive = inputs.positive_class(classes, None) or classes[-1]
    intro = tr(
        "A model scored these records. The positive class is “{positive}”. "
        "A record is predicted positive when its score is at least the threshold.",
        positive=plain(positive),
    )
    curve = roc.curve(table.iloc[:, -1], table.iloc[:, -2], positive=positive)
    return curve, [Sentence(intro), Table.of(table, tr("record"))]


def auc_part(curve: roc.Curve, *mistakes: Mistake) -> Number:
    pairs = curve.auc * curve.positives * curve.negatives
    slips = [m.FLIPPED(1 - curve.auc), m.PAIRS(pairs), *mistakes]
    return Number(tr("What is the AUC?"), curve.auc, slips, 0.004, key="auc")


def area_guides(curve: roc.Curve) -> dict[str, Guide]:
    """For a working that asks for no rate, where swapped denominators leave no trace."""
    return {
        key: Guide(guide.hint, *(x for x in guide.mistakes if x.name != m.OTHER_TOTAL.name))
        for key, guide in guides_of(curve, limit=ALL).items()
    }


@kind("roc.point", N_("The ROC point of one threshold"))
def point(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    curve, given = scored(rng, table, tie=True)
    i = int((np.diff(curve.tp) * np.diff(curve.fp)).argmax()) + 1
    if table is not None:
        i = int(rng.integers(1, len(curve.tp)))
    at, above = curve.at(curve.thresholds[i]), curve.at(curve.thresholds[i - 1])
    require(at.tp + at.fp < at.n)
    drawn_tables.thin(rng, table is None and at.recall == 1, 0.3)
    tpr = [m.STRICT(above.recall), m.PRECISION(at.precision)]
    fpr = [m.STRICT(above.fpr), m.COMPLEMENT(at.specificity)]
    positives = ref("tp", at.tp), ref("positives", curve.positives)
    negatives = ref("fp", at.fp), ref("negatives", curve.negatives)
    counts = [
        [tr("positives"), Slot("positives", curve.positives), Slot("tp", at.tp)],
        [tr("negatives"), Slot("negatives", curve.negatives), Slot("fp", at.fp)],
    ]
    place = tr("This threshold is the point ({rates}).", rates=joined([at.fpr, at.recall], decimal))
    setting = tr("Set the threshold at {threshold}.", threshold=plain(curve.thresholds[i]))
    return Question(
        [*given, Sentence(setting)],
        Number(tr("What is the true positive rate?"), at.recall, tpr, key="tpr"),
        Number(tr("What is the false positive rate?"), at.fpr, fpr, key="fpr"),
        hints=[
            tr("Mark the records that reach the threshold, and count each class among them."),
            tr("Divide the count by the size of its own class in the whole table."),
        ],
        solution=[
            Table(["", tr("records"), tr("predicted positive")], counts),
            Equation(word("TPR"), "TP / positives", " / ".join(positives), at.recall, key="tpr"),
            Equation(word("FPR"), "FP / negatives", " / ".join(negatives), at.fpr, key="fpr"),
            Conclusion(place),
        ],
        guides=size_guides(curve)
        | {
            "tp": count_guide(curve.tp, curve.fp, i),
            "fp": count_guide(curve.fp, curve.tp, i),
            "tpr": rate_guide(*positives, *negatives),
            "fpr": rate_guide(*negatives, *positives),
        },
        apart=[m.NOT_RUNNING],
    )


@kind("roc.curve", N_("Build a ROC curve point by point"))
def build(rng: Generator) -> Question:
    n = int(rng.integers(8, 10))
    labels = rng.permutation(np.where(np.arange(n) < rng.integers(3, n - 2), "+", "-"))
    scores = rng.choice(np.arange(1, 20), n, replace=False) / 20
    scores[rng.choice(np.flatnonzero(labels == "-"))] = rng.choice(scores[labels == "+"])
    curve, given = scored(rng, pd.DataFrame({tr("score"): scores, tr("class"): labels}), tie=True)
    require(curve.positives != curve.negatives and 0.55 < curve.auc < 0.95)
    i = int((np.diff(curve.tp) * np.diff(curve.fp)).argmax()) + 1
    require(curve.tp[i] < curve.positives and curve.fp[i] < curve.negatives)
    threshold = threshold_text(curve, curve.thresholds[i])
    asks = {
        "fpr": tr("What is the FPR at the threshold {threshold}?", threshold=threshold),
        "tpr": tr("What is the TPR at the threshold {threshold}?", threshold=threshold),
    }
    rates = {"fpr": curve.fpr, "tpr": curve.tpr}
    task = tr("Build the ROC curve point by point, from the highest score down.")
    return Question(
        [*given, Sentence(task)],
        *(Number(ask, float(rates[rate][i]), key=f"{rate}.{i}") for rate, ask in asks.items()),
        auc_part(curve),
        hints=[tr("Sort the records by score. Each distinct score is a threshold."), tr(_STEPS)],
        solution=explain(curve),
        guides=guides_of(curve),
        asked=["negatives", "positives", "fp.*", "tp.*", "area.*"],
        drawings={
            f"tpr.{j}" if j == i else f"tp.{j}": sketches.roc(curve, j)
            for j in range(1, len(curve.tp))
        },
    )


@kind("roc.auc", N_("The area under a ROC curve, with a tie"))
def auc(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    curve, given = scored(rng, table, tie=True)
    half = int(np.diff(curve.tp) @ np.diff(curve.fp)) / (2 * curve.positives * curve.negatives)
    require(table is not None or 0.5 < curve.auc < 1 - half)
    return Question(
        given,
        auc_part(curve, m.TIE_WON(curve.auc + half), m.TIE_LOST(curve.auc - half)),
        hints=[
            tr(_STEPS),
            tr("Or count the (positive, negative) pairs in the right order, a tie counting half."),
        ],
        solution=explain(curve, limit=ALL),
        guides=area_guides(curve),
        asked=["negatives", "positives", "fp.*", "tp.*", "area.*"],
        apart=[m.STRICT],
    )


@kind("roc.single-point", N_("The AUC of a classifier that only answers yes or no"))
def single_point(rng: Generator) -> Question:
    c, given = drawn_matrix(rng)
    place = roc.Point(c.fpr, c.recall)
    mistakes = [m.GAP(c.recall - c.fpr), m.TRIANGLE(place.auc - 0.5), m.ACCURACY(c.accuracy)]
    positives, negatives = (str(c.tp), str(c.tp + c.fn)), (str(c.fp), str(c.fp + c.tn))
    tpr, fpr = rate_guide(*positives, *negatives), rate_guide(*negatives, *positives)
    ask = tr("This classifier is one point in ROC space. What is its AUC?")
    return Question(
        given,
        Number(ask, place.auc, mistakes, 0.004, key="auc"),
        hints=[
            tr("Find its FPR and TPR, and join that point to (0, 0) and to (1, 1)."),
            tr("The area is 1/2, plus a triangle of area (TPR − FPR) / 2."),
        ],
        solution=[
            rate_step(c, "recall", word("TPR"), "tpr"),
            rate_step(c, "fpr", word("FPR"), "fpr"),
            *explain(place),
        ],
        guides=guides_of(place)
        | {
            "tpr": Guide(tpr.hint, *tpr.mistakes, m.ODDS(c.tp / c.fn)),
            "fpr": Guide(fpr.hint, *fpr.mistakes, m.ODDS(c.fp / c.tn), m.MISS_RATE(c.fnr)),
        },
    )


@kind("roc.hull", N_("The convex hull of five thresholds, and its area"))
def hull(rng: Generator) -> Question:
    fp, tp = (np.r_[0, np.sort(rng.choice(9, 5, replace=False)) + 1, 10] for _ in range(2))
    require((tp > fp)[1:-1].all())
    curve = roc.Curve("+", "-", np.array([math.inf, 0.8, 0.7, 0.6, 0.5, 0.4, 0]), tp, fp)
    convex = curve.hull()
    on_hull = np.isclose(curve.tpr, np.interp(curve.fpr, convex.fpr, convex.tpr))
    require(on_hull.sum() == len(convex.tp) and len(convex.tp) in (4, 5))
    names = np.array(list("ABCDE"))
    corners, every = frozenset(names[on_hull[1:-1]].tolist()), frozenset("ABCDE")
    drawn_tables.thin(rng, corners == {"A", "E"}, 0.7)
    points = {tr("threshold"): curve.thresholds, word("FPR"): curve.fpr, word("TPR"): curve.tpr}
    table = pd.DataFrame(points)[1:-1].set_axis(names).reset_index(names=tr("point"))
    intro = tr(
        "A model gives scores from 0 to 1. Tested on 10 positives and 10 negatives at five "
        "thresholds, it gives these points. The points (0, 0) and (1, 1) are always available too."
    )
    steepest = tr("From (0, 0), go to the point with the steepest segment, and repeat from there.")
    turns = np.diff(tp)[:-1] * np.diff(fp)[1:] > np.diff(tp)[1:] * np.diff(fp)[:-1]
    slips = [m.DENTS(every - corners)]
    if (sticking_out := frozenset(names[turns].tolist())) != corners:
        slips.append(m.ONE_PASS(sticking_out))
    ask, area = tr("Which of A to E are corners of the convex hull?"), tr("area under the hull")
    areas = [m.CURVE_AREA(curve.auc), m.ABOVE_CHANCE(convex.auc - 0.5)]
    *trapezia, total = area_steps(
        convex, area, ALL, "hull.", [f"({joined([0, 0])})", *sorted(corners), f"({joined([1, 1])})"]
    )
    assert isinstance(total, Equation)
    joining = f"({total.substitution}) if {_same(corners)} else {_area_through(curve)}"
    found = Slot("corners", corners, label=ask, options=sorted(every), sort="items")
    return Question(
        [Sentence(intro), Table.of(table)],
        Items(
            ask,
            corners,
            [m.NO_HULL(every)],
            universe=sorted(every),
            candidates=every,
            key="corners",
        ),
        Number(
            tr("What is the area under the hull?"), convex.auc, areas, key="hull.auc", rule=joining
        ),
        hints=[
            steepest,
            tr("Under each segment is a trapezium: its width times the mean of its two heights."),
        ],
        solution=[
            Sentence(steepest),
            _slopes(curve),
            Sentence(tr("The corners are {corners}.", corners=itemset(corners)), found),
            *trapezia,
            total,
        ],
        guides=guides_of(convex) | {"corners": Guide(steepest, *slips)} | _slope_guides(),
        asked=["slope.0.*", "hull.area.*"],
    )


def _slopes(curve: roc.Curve) -> Table:
    """The slope from (0, 0) to each point."""
    row = [
        Slot(f"slope.0.{i}", float(curve.tp[i] / curve.fp[i]), f"{curve.tp[i]} / {curve.fp[i]}")
        for i in range(1, 6)
    ]
    return Table(["", *"ABCDE"], [[tr("slope from (0, 0)"), *row]])


def _slope_guides() -> dict[str, Guide]:
    hint = tr("A slope is the rise in TPR, over the run in FPR.")
    return {f"slope.0.{i}": Guide(hint, m.UPSIDE_DOWN.by(f"1 / {SELF}")) for i in range(1, 6)}


def _same(corners: frozenset[str]) -> str:
    """The condition that the student took exactly these corners."""
    return " and ".join(
        has("corners", x) if x in corners else f"not {has('corners', x)}" for x in "ABCDE"
    )


def _area_through(curve: roc.Curve) -> str:
    """The area under the segments that join the student's corners."""
    taken = ["1", *(has("corners", name) for name in "ABCDE"), "1"]
    terms = []
    for i, j in combinations(range(len(taken)), 2):
        joined_up = " and ".join([taken[i], taken[j], *(f"not {x}" for x in taken[i + 1 : j])])
        area = (curve.fp[j] - curve.fp[i]) * (curve.tp[i] + curve.tp[j]) / 200
        terms.append(f"({area} if {joined_up} else 0)")
    return " + ".join(terms)
