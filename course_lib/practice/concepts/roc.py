"""Statements on chapter 7, each with a false twin."""

from collections.abc import Iterator

from numpy.random import Generator

from course_lib import roc
from course_lib.explanations import explain
from course_lib.language import N_, tr
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.question import Question
from course_lib.practice.registry import kind
from course_lib.working import Sentence, Step, Table
from course_lib.working.numbers import plain


@kind("roc.concepts", N_("What the AUC and the isocost lines mean"))
def concepts(rng: Generator) -> Question:
    hints = [
        tr("Sketch ROC space, with its diagonal."),
        tr("A single point has AUC (1 + TPR − FPR) / 2."),
    ]
    return which_is_true(rng, claims(int(rng.integers(1, 5))), hints)


def _rankings() -> Iterator[Step]:
    curves = [roc.curve(list(signs), range(8, 0, -1)) for signs in ("+++----+", "++-+-+--")]
    yield Sentence(tr("The rankings +++----+ and ++-+-+-- start with the highest score."))
    yield Table(["AUC", tr("best TPR − FPR")], [[c.auc, max(c.tpr - c.fpr)] for c in curves])


def claims(k: int) -> list[Claim]:
    pair = {"A": roc.Point(0.1, (1 + k) / 10), "B": roc.Point(0.5, (5 + k) / 10)}
    low, high = plain(k / 10), plain((k + 5) / 10)
    return [
        Claim(
            "roc.below-half",
            tr("A model with an AUC of {low} beats chance once its scores are reversed.", low=low),
            tr(
                "A model with an AUC of {low} beats chance once its scores are all doubled.",
                low=low,
            ),
            tr("Doubling the scores keeps their order, so the AUC stays below 0.5."),
            explain(roc.Point(1 - k / 10, k / 10)),
        ),
        Claim(
            "roc.same-gap",
            tr("Two classifiers with the same TPR − FPR can have different costs."),
            tr("Two classifiers with the same TPR − FPR always have the same cost."),
            tr("Each rate applies to its own class, and the classes may differ in size."),
            explain(roc.Costs(prevalence=0.1), pair),
        ),
        Claim(
            "roc.gap-and-area",
            tr("The curve with the larger AUC may have the smaller best TPR − FPR."),
            tr("The curve with the larger AUC also has the larger best TPR − FPR."),
            tr("TPR − FPR describes one threshold, and the AUC describes all of them."),
            _rankings(),
        ),
        Claim(
            "roc.perfect",
            tr("A perfect classifier has an FPR of 0 and a TPR of 1."),
            tr("A perfect classifier has an FPR of 1 and a TPR of 1."),
            tr("At that point every record is predicted positive, the negatives too."),
            explain(roc.Point(0, 1)),
        ),
        Claim(
            "roc.diagonal",
            tr("A classifier with a TPR of {high} can be no better than guessing.", high=high),
            tr("A classifier with a TPR of {high} is never worse than guessing.", high=high),
            tr("A guesser reaches any TPR by saying yes often enough. Look at the FPR too."),
            explain(roc.Point((k + 5) / 10, (k + 5) / 10)),
        ),
        Claim(
            "roc.lower-threshold",
            tr("Lowering the threshold never lowers the FPR."),
            tr("Lowering the threshold can lower the FPR."),
            tr("A lower threshold flags the same records and perhaps more, so neither rate falls."),
        ),
        Claim(
            "roc.order-only",
            tr("The AUC depends only on the order of the scores and their classes."),
            tr("The AUC depends only on the mean score of each of the two classes."),
            tr(
                "It counts the pairs that are in the right order, however far apart their scores "
                "are."
            ),
        ),
        Claim(
            "roc.prevalence",
            tr("Copying each negative record ten times leaves the ROC curve as it was."),
            tr("Copying each negative record ten times moves the ROC curve to the right."),
            tr("FP and the number of negatives grow alike, so the FPR stays the same."),
        ),
        Claim(
            "roc.tie",
            tr("A positive and a negative with the same score always make a slanted step."),
            tr("A positive and a negative with the same score can be parted by a threshold."),
            tr("A threshold flags both records or neither, so they enter the curve together."),
        ),
        Claim(
            "roc.hull",
            tr("A point under the convex hull is never cheaper than all of its corners."),
            tr("A point above the diagonal is always the cheapest choice for some costs."),
            tr("A point in a dent is beaten by a corner of the hull, whatever the costs."),
        ),
        Claim(
            "roc.dear-misses",
            tr("Dearer misses make the isocost lines flatter."),
            tr("Dearer misses make the isocost lines steeper."),
            tr("The cost of a miss is in the denominator of the slope."),
        ),
        Claim(
            "roc.pair-chance",
            tr("The AUC is the chance that a random positive outscores a random negative."),
            tr("The AUC is the chance that a random record is given the right class."),
            tr("That is the accuracy, which needs a threshold. The AUC judges the ranking."),
        ),
        Claim(
            "roc.crossing",
            tr("The model with the lower AUC can be the cheaper one for some costs."),
            tr("The model with the lower AUC is never the cheaper one for any costs."),
            tr("Curves can cross, and the costs decide which part of ROC space matters."),
        ),
        Claim(
            "roc.slope-one",
            tr("The isocost slope is 1 when the classes are equal in size and in cost."),
            tr("The isocost slope is 1 only when the two errors have the same cost."),
            tr("Rarer positives can make up for dearer misses: the slope depends on both."),
        ),
    ]
