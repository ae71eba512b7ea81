"""The explorer for chapter 7."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from course_lib import datasets, plots, roc
from course_lib.explanations.isocost import best_text, cost_step, slope_step
from course_lib.explanations.metrics import matrix_table, rate_step
from course_lib.language import tr, word
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Conclusion, Sentence, Step


def threshold(actual: Any = None, scores: Any = None, positive: Hashable = None) -> Explorer:
    """Move the threshold along the scores, and turn the isocost line with prevalence and costs.

    Takes the arguments of `roc.curve`. Without any, it shows Fawcett's 20 records.
    """
    if actual is None and scores is None:
        table: Any = datasets.load("roc_fawcett")
        actual, scores = table["label"].map({1: "+", 0: "-"}), table["score"]
    curve = roc.curve(actual, scores, positive=positive)
    hull = curve.hull()
    handle = _threshold_slider(float(curve.thresholds[-1]), float(curve.thresholds[1]))
    digits = 6 - round(math.log10(handle.step))

    def show(threshold: float, prevalence: int, cost_fn: int, cost_fp: int) -> list[Step]:
        threshold = round(threshold, digits)  # a browser may send 0.7000000000000001 for 0.7
        m = curve.at(threshold)
        point = roc.Point(m.fpr, m.recall)
        best = hull.best(cost_fn=cost_fn, cost_fp=cost_fp, prevalence=prevalence / 100)
        return [
            replace(plots.scores(curve, threshold), size=(1.7, 2.8)),
            replace(plots.roc(curve, best, point, costs=best.costs), size=(2.7, 2.8)),
            matrix_table(m),
            rate_step(m, "recall", word("TPR")),
            rate_step(m, "fpr", word("FPR")),
            slope_step(best.costs),
            cost_step(tr("cost"), best.costs, point, formula=False),
            Sentence(tr("The dot is your threshold; the star is the cheapest.")),
            Conclusion(best_text(best)),
        ]

    share = round(100 * curve.positives / (curve.positives + curve.negatives))
    return Explorer(
        show,
        threshold=handle,
        prevalence=slider(tr("Prevalence (%)"), share, 1, 99),
        cost_fn=slider(tr("Cost of a miss"), 1, 1, 20),
        cost_fp=slider(tr("Cost of a false alarm"), 1, 1, 20),
    )


def _threshold_slider(lowest: float, highest: float) -> Any:
    """Round steps from flagging every record to flagging none."""
    if lowest >= 0 and highest <= 1:
        power, first, last = -2, 0, 100 if highest < 1 else 101
    else:
        power = math.floor(math.log10((highest - lowest or abs(highest)) / 30))
        first, last = math.floor(lowest / 10**power) - 1, math.ceil(highest / 10**power) + 1
    low, middle, high, step = (float(f"{n}e{power}") for n in (first, (first + last) // 2, last, 1))
    return slider(tr("Threshold"), middle, low, high, step)
