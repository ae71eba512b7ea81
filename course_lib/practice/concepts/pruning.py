"""Statements on chapter 4, each with a false twin."""

from numpy.random import Generator

from course_lib import trees
from course_lib.explanations import explain
from course_lib.explanations.pruning import explain_choice, explain_errors
from course_lib.language import N_, tr
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.question import Question
from course_lib.practice.registry import kind


@kind("pruning.concepts", N_("What overfitting is, and what pruning does"))
def concepts(rng: Generator) -> Question:
    k, extra = int(rng.integers(4, 9)), int(rng.integers(1, 3))
    hints = [
        tr("Recall each definition."),
        tr("Try each claim on one split with two small leaves."),
    ]
    return which_is_true(rng, claims(k, extra), hints)


def claims(k: int, extra: int) -> list[Claim]:
    """The examples compare a split T1, which saves `extra` errors, with one leaf T2."""
    split = trees.from_leaves({"L": (k, 1), "R": (1, 1 + extra)})
    pair = {"T1": split, "T2": split.cut([0])}
    errors = explain_errors(split, name="T1") + explain_errors(pair["T2"], name="T2", key="t1")
    bounded, choice = (
        explain(trees.prune_by_bounds(split)),
        errors + explain_choice(pair, extra + 1),
    )
    return [
        Claim(
            "pruning.claim-growth",
            tr("Growing a tree further never raises its training error."),
            tr("Pruning an overfitted tree never raises its training error."),
            tr(
                "Each child predicts its own majority, so removing a split can add training errors."
            ),
            errors,
        ),
        Claim(
            "pruning.claim-records",
            tr("Pruning removes some branches, and keeps their records in the new leaf."),
            tr("Pruning removes some noisy records, and keeps the tree's branches."),
            tr("The records stay. It is the tests that go."),
            errors,
        ),
        Claim(
            "pruning.claim-upper-bound",
            tr("C4.5 judges a leaf by an upper bound on its error rate."),
            tr("C4.5 judges a leaf by a lower bound on its error rate."),
            tr("The estimate is pessimistic, so it lies above the observed error rate."),
            bounded,
        ),
        Claim(
            "pruning.claim-penalty",
            tr("A tree with more training errors can have the lower penalised error."),
            tr("A higher penalty for each leaf can make the pruned tree larger."),
            tr("The higher the penalty, the more errors a leaf must save to stay."),
            choice,
        ),
        Claim(
            "pruning.claim-underfitting",
            tr("An underfitted model has high bias and low variance."),
            tr("An underfitted model has high variance and low bias."),
            tr("That describes overfitting. A model that is too simple has high bias."),
        ),
        Claim(
            "pruning.claim-validation",
            tr("Reduced-error pruning needs records that took no part in growing the tree."),
            tr("Records that served to prune a tree give an unbiased estimate of its error."),
            tr("Records that shaped the tree give an optimistic estimate of its error."),
        ),
        Claim(
            "pruning.claim-overfitting",
            tr("An overfitted tree errs far more on new records than on its training records."),
            tr(
                "An overfitted tree errs far more on its training records than a smaller tree does."
            ),
            tr("Overfitting lowers the training error. It is the error on new records that rises."),
        ),
        Claim(
            "pruning.claim-small-leaf",
            tr("At the same error rate, a smaller leaf always gets a higher upper bound."),
            tr("At the same error rate, a larger leaf always gets a higher upper bound."),
            tr("More records are more evidence, so the margin above the observed rate shrinks."),
            bounded,
        ),
        Claim(
            "pruning.claim-pure-leaf",
            tr("A leaf with no training error can have an error bound well above zero."),
            tr("The error bound of a leaf can fall below its training error rate."),
            tr("The upper bound adds a margin to the observed rate. It never takes any off."),
        ),
        Claim(
            "pruning.claim-confidence",
            tr("In C4.5, a smaller confidence factor tends to prune more."),
            tr("In C4.5, a smaller confidence factor tends to prune less."),
            tr(
                "A smaller factor gives a larger z, so wider margins, which hurt small leaves most."
            ),
        ),
        Claim(
            "pruning.claim-early-stop",
            tr("Stopping growth early can miss a good split that lies under a useless one."),
            tr("Reduced-error pruning can raise the number of errors on its validation set."),
            tr("A subtree is replaced only when one leaf makes no more validation errors."),
        ),
        Claim(
            "pruning.claim-leaves-pay",
            tr("In the penalised error, only the leaves pay the penalty."),
            tr("In the penalised error, only impure leaves pay the penalty."),
            tr("Every leaf pays, pure or not: the penalty is the price of the tree's size."),
            choice,
        ),
        Claim(
            "pruning.claim-label",
            tr("The leaf that replaces a subtree predicts the majority of its training records."),
            tr("The leaf that replaces a subtree predicts the majority of its validation records."),
            tr("Validation records judge the predictions. The training counts make them."),
        ),
        Claim(
            "pruning.claim-bottom-up",
            tr("In bottom-up pruning, a test is judged after all the tests below it."),
            tr("In bottom-up pruning, a test is judged before the tests below it."),
            tr("A subtree is compared with one leaf as it stands after the pruning below."),
        ),
        Claim(
            "pruning.claim-weights",
            tr(
                "A subtree's error bound is the mean of its leaves' bounds, weighted by their "
                "sizes."
            ),
            tr(
                "A subtree's error bound is the sum of the error bounds of all the leaves under it."
            ),
            tr("The bounds are rates, so each is weighted by its leaf's share of the records."),
            bounded,
        ),
        Claim(
            "pruning.claim-noise",
            tr("Noise in the training classes makes a fully grown tree larger."),
            tr("More training records make a tree of a given size overfit more."),
            tr(
                "With more records in each leaf, an accident weighs less, so the two errors "
                "come closer."
            ),
        ),
    ]
