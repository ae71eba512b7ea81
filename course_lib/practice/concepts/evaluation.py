"""Statements on chapter 1, each with a false twin."""

from numpy.random import Generator

from course_lib.explanations.metrics import matrix_table, rate_step
from course_lib.language import N_, tr
from course_lib.metrics import Confusion
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.question import Question
from course_lib.practice.registry import kind
from course_lib.working import Sentence, Step


def _shown(m: Confusion, *rates: str) -> list[Step]:
    return [matrix_table(m), *(rate_step(m, rate) for rate in rates)]


def _on_rates(k: int) -> list[Claim]:
    rare = Confusion.from_counts(tp=k, fn=k, fp=k, tn=100 - 3 * k)
    eager = Confusion.from_counts(tp=k, fn=0, fp=100 - k, tn=0)
    lazy = Confusion.from_counts(tp=0, fn=k, fp=0, tn=100 - k)
    close = Confusion.from_counts(tp=100 - k, fn=k, fp=60, tn=40)
    return [
        Claim(
            "evaluation.fpr-and-specificity",
            tr("The false positive rate and the specificity always add up to 1."),
            tr("The false positive rate and the recall always add up to 1."),
            tr("They describe different rows: one the negatives, and the other the positives."),
            _shown(rare, "fpr", "specificity"),
        ),
        Claim(
            "evaluation.above-both",
            tr("Accuracy can be higher than both precision and recall."),
            tr("The F1 score can be higher than both precision and recall."),
            tr("F1 is a mean of the two, so it lies between them."),
            _shown(rare, "accuracy", "precision", "recall"),
        ),
        Claim(
            "evaluation.high-recall",
            tr("A model with a high recall can raise many false alarms."),
            tr("A model with a high recall can miss most of the positives."),
            tr("Recall is the share of the positives that are found."),
            _shown(close, "recall", "fpr"),
        ),
        Claim(
            "evaluation.flag-everything",
            tr("Predicting positive for every record gives a recall of 1."),
            tr("Predicting positive for every record gives a precision of 1."),
            tr("Every negative then becomes a false positive."),
            _shown(eager, "recall", "precision"),
        ),
        Claim(
            "evaluation.flag-nothing",
            tr("A model that never predicts positive can have a high accuracy."),
            tr("A model that never predicts positive can have a high F1 score."),
            tr("It has no true positive, so its F1 is 0."),
            _shown(lazy, "accuracy", "f1"),
        ),
        Claim(
            "evaluation.true-negatives",
            tr("Adding true negatives to a test set leaves F1 unchanged."),
            tr("Adding true positives to a test set leaves F1 unchanged."),
            tr("TP stands in F1's formula. It is TN that does not."),
            _shown(rare, "f1"),
        ),
        Claim(
            "evaluation.error-types",
            tr("A type II error is a positive record that is predicted negative."),
            tr("A type I error is a positive record that is predicted negative."),
            tr("That is a miss, or type II error. A type I error is a false alarm."),
        ),
        Claim(
            "evaluation.prevalence",
            tr("With recall and specificity fixed, rarer positives lower the precision."),
            tr("With recall and specificity fixed, rarer positives raise the precision."),
            tr("True alarms become fewer, while the many negatives still raise false ones."),
        ),
        Claim(
            "evaluation.one-row",
            tr("Recall depends only on the records that are actually positive."),
            tr("Precision depends only on the records that are actually positive."),
            tr("It also counts the false positives, which are actually negative."),
            _shown(close, "recall", "precision"),
        ),
        Claim(
            "evaluation.macro",
            tr("In macro F1, a rare class counts as much as a common one."),
            tr("In accuracy, a rare class counts as much as a common one."),
            tr("Every record counts equally, so a common class weighs more."),
        ),
        Claim(
            "evaluation.costly-miss",
            tr("When a missed positive is the costly mistake, favour recall."),
            tr("When a false alarm is the costly mistake, favour recall."),
            tr("Recall ignores false alarms. It is precision that counts them."),
        ),
    ]


def _on_words() -> list[Claim]:
    return [
        Claim(
            "evaluation.numeric-inputs",
            tr("In classification, the attributes can be continuous numbers."),
            tr("In classification, the target can be a continuous number."),
            tr("The target is a class. Predicting a number is regression."),
            [Sentence(tr("“Refuse the loan if the income is low” maps numbers to classes."))],
        ),
        Claim(
            "evaluation.ordinal",
            tr("An ordinal attribute has an order, but no distances."),
            tr("A nominal attribute has an order, but no distances."),
            tr("Its values, such as eye colours, have no natural order."),
            [Sentence(tr("Cold < mild < hot, but nothing says that mild is halfway."))],
        ),
        Claim(
            "evaluation.warehouse",
            tr("A data warehouse keeps its old records as they were loaded."),
            tr("A data warehouse replaces its old records with current ones."),
            tr("That describes the operational (OLTP) systems that feed it."),
            [
                Sentence(
                    tr("When a customer moves, the old address stays, so trends can be studied.")
                )
            ],
        ),
    ]


@kind("evaluation.concepts", N_("What the rates and the vocabulary mean"))
def concepts(rng: Generator) -> Question:
    hints = [
        tr("Recall each definition."),
        tr("Try each claim about a rate on a small, lopsided matrix."),
    ]
    return which_is_true(rng, [*_on_rates(int(rng.integers(2, 9))), *_on_words()], hints)
