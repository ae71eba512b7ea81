"""Questions on chapter 1: the confusion matrix and its rates."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import metrics
from course_lib.explanations import explain
from course_lib.explanations.metrics import matrix_table, rate_step
from course_lib.metrics import Confusion
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.parts import Count, Mistake, Number
from course_lib.practice.question import Question
from course_lib.practice.registry import kind, require
from course_lib.working import Equation, Sentence, Step, Table
from course_lib.working.numbers import plain
from course_lib.working.rates import METRICS

_STORIES = [
    ("A filter sorted some e-mails.", "spam", "not spam"),
    ("A test screened some patients.", "ill", "healthy"),
    ("A bank checked some payments.", "fraud", "honest"),
    ("A camera inspected some parts.", "faulty", "sound"),
]
_F1_TOLERANCE = 0.007  # 2PR and P + R can both exceed 1, where three figures leave two decimals
_LOOKALIKES = {  # for each rate: the rates given in its place, and what sets it apart
    "accuracy": (["error", "recall"], "Accuracy counts the right predictions of both classes."),
    "precision": (["recall", "accuracy"], "Precision looks only at the predicted positives."),
    "recall": (["precision", "fnr"], "Recall is the share of the actual positives that is found."),
    "specificity": (["fpr", "recall"], "Specificity is the share of negatives that is cleared."),
    "fpr": (["specificity", "fnr"], "The false positive rate counts errors on the negatives."),
}


def drawn_matrix(rng: Generator) -> tuple[Confusion, list[Step]]:
    """A matrix of two classes, and the steps that present it."""
    story, positive, negative = _STORIES[rng.integers(len(_STORIES))]
    m = Confusion((positive, negative), rng.integers([[8, 2], [2, 15]], [[45, 20], [20, 90]]))
    m = m.for_class(positive)
    return m, [Sentence(f"{story} The positive class is “{positive}”."), matrix_table(m)]


def _rate(m: Confusion, rate: str, ask: str = "") -> Number:
    others, difference = _LOOKALIKES[rate]
    mistakes = [
        Mistake(other, getattr(m, other), f"that is the {METRICS[other]}. {difference}")
        for other in others
    ]
    return Number(ask or f"What is the {METRICS[rate]}?", getattr(m, rate), mistakes)


def _f1(m: Confusion) -> Number:
    mean = (m.precision + m.recall) / 2
    mistakes = [
        Mistake("plain mean", mean, "that is the plain mean. F1 is the harmonic mean."),
        Mistake("no factor 2", m.f1 / 2, "you left out the factor 2 in the numerator."),
    ]
    return Number("What is the F1 score?", m.f1, mistakes, _F1_TOLERANCE)


@kind("evaluation.precision")
def precision(rng: Generator) -> Question:
    """Precision, from a confusion matrix."""
    m, given = drawn_matrix(rng)
    return Question(
        given,
        _rate(m, "precision"),
        hints=["Look only at the records that were predicted positive.", "Use TP / (TP + FP)."],
        solution=explain(m, "precision"),
    )


@kind("evaluation.rates")
def rates(rng: Generator) -> Question:
    """Recall, specificity and false positive rate."""
    m, given = drawn_matrix(rng)
    asked = ("recall", "specificity", "fpr")
    return Question(
        given,
        *(_rate(m, rate) for rate in asked),
        hints=[
            "Each of these rates stays within one row: one actual class.",
            "Recall is TP / (TP + FN). The other two divide by TN + FP, and add up to 1.",
        ],
        solution=explain(m, *asked),
    )


@kind("evaluation.f1")
def f1(rng: Generator) -> Question:
    """F1, from a description in words."""
    m, (story, _) = drawn_matrix(rng)
    counts = Sentence(
        f"Of the {m.n} records, {m.tp + m.fn} are actually positive. {m.tp + m.fp} records were "
        f"predicted positive, and {m.tp} of those predictions were right."
    )
    return Question(
        [story, counts],
        _f1(m),
        hints=[
            "Find the precision and the recall first.",
            "F1 = 2 × precision × recall / (precision + recall).",
        ],
        solution=explain(m, "precision", "recall", "f1"),
    )


def _drawn_records(rng: Generator) -> tuple[Confusion, Table]:
    counts = rng.integers([2, 1, 1, 2], [7, 6, 6, 8])
    require(12 <= counts.sum() <= 15 and counts[1] != counts[2])
    cells = [("yes", "yes"), ("no", "yes"), ("yes", "no"), ("no", "no")]
    pairs = rng.permutation(np.repeat(cells, counts, axis=0)).tolist()
    records = Table(["record", "predicted", "actual"], [[i, *p] for i, p in enumerate(pairs, 1)])
    return Confusion(("yes", "no"), counts.reshape(2, 2), "yes"), records


def _given_records(table: pd.DataFrame) -> tuple[Confusion, Table]:
    if table.iloc[:, -2:].stack().nunique() != 2:
        raise ValueError(
            "This question needs a table that ends with the predicted class and then the actual "
            "class, with the same two labels in both columns."
        )
    m = metrics.confusion(table.iloc[:, -1], table.iloc[:, -2])
    return m.for_class(m.classes[-1]) if m.positive is None else m, Table.of(table, "record")


@kind("evaluation.confusion-matrix")
def confusion_matrix(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """From a list of predictions to the matrix and its rates."""
    m, records = _drawn_records(rng) if table is None else _given_records(table)
    intro = Sentence(
        "The last two columns give the predicted and the actual class of each test record. "
        f"The positive class is “{plain(m.positive)}”."
    )
    misses = [
        Mistake("swapped", m.fp, "those are the false positives: the false alarms."),
        Mistake("all errors", m.fn + m.fp, "those are all the errors. Count only the misses."),
    ]
    return Question(
        [intro, records],
        Count("How many false negatives (type II errors) are there?", m.fn, misses),
        *(_rate(m, rate) for rate in ("accuracy", "precision", "recall")),
        _f1(m),
        hints=[
            "Tally the records in a matrix, with the actual classes in rows.",
            "Precision divides TP by its column, and recall divides it by its row.",
            "F1 = 2 TP / (2 TP + FP + FN).",
        ],
        solution=explain(m, "accuracy", "precision", "recall", "f1"),
    )


@kind("evaluation.imbalance")
def imbalance(rng: Generator) -> Question:
    """Accuracy and precision when positives are rare."""
    n, ill = int(rng.choice([2000, 4000, 10000])), int(rng.integers(1, 9))
    recall, specificity = 5 * int(rng.integers(12, 20)), 5 * int(rng.integers(15, 20))
    positives = n * ill // 100
    tp, tn = positives * recall // 100, (n - positives) * specificity // 100
    m = Confusion.from_counts(tp=tp, fn=positives - tp, fp=n - positives - tn, tn=tn)
    mean = (m.recall + m.specificity) / 2
    slips = [
        Mistake("unweighted", mean, "that is the plain mean of the two rates. Weight by class."),
        Mistake("error", m.error, "that is the error rate."),
    ]
    story = Sentence(
        f"Among {n:,} people, {ill}% are ill, which is the positive class. "
        f"A test has a recall of {recall}% and a specificity of {specificity}%."
    )
    counts = [
        Equation("TP", "recall * positives", f"{recall / 100} * {positives}", tp),
        Equation("TN", "specificity * negatives", f"{specificity / 100} * {n - positives}", tn),
    ]
    return Question(
        [story],
        Number("What is its accuracy?", m.accuracy, slips),
        replace(_rate(m, "precision", "What is its precision?"), tolerance=0.01 * m.precision),
        hints=[
            "Count the ill and the healthy, then fill in the matrix one row at a time.",
            "TP is the recall times the ill, and TN is the specificity times the healthy.",
        ],
        solution=[*counts, *explain(m, "accuracy", "precision")],
    )


@kind("evaluation.macro-f1")
def macro_f1(rng: Generator) -> Question:
    """Precision, recall and macro F1 with three classes."""
    counts = rng.integers(0, 7, (3, 3))
    np.fill_diagonal(counts, rng.permutation(rng.integers([3, 8, 20], [8, 20, 40])))
    m = Confusion.from_matrix(["cat", "dog", "fox"], counts)
    one = m.for_class(m.classes[rng.integers(3)])
    slips = [
        Mistake("accuracy", m.accuracy, "that is the accuracy. In macro F1 classes count equally."),
        Mistake("sum", 3 * m.macro_f1, "that is the sum of the F1 scores. Take their mean."),
    ]
    return Question(
        [Sentence("A model sorted photographs of animals."), matrix_table(m)],
        _rate(one, "precision", f"With “{one.positive}” as positive, what is the precision?"),
        _rate(one, "recall", "What is the recall of that class?"),
        Number("What is the macro F1 of the three classes?", m.macro_f1, slips, _F1_TOLERANCE),
        hints=[
            "A class's TP is on the diagonal. The rest of its row is FN, and of its column FP.",
            "Find 2 TP / (2 TP + FP + FN) for each class, then take the plain mean.",
        ],
        solution=explain(m),
    )


@kind("evaluation.concepts")
def concepts(rng: Generator) -> Question:
    """What the rates and the vocabulary mean."""
    k = int(rng.integers(2, 9))
    rare = Confusion.from_counts(tp=k, fn=k, fp=k, tn=100 - 3 * k)
    eager = Confusion.from_counts(tp=k, fn=0, fp=100 - k, tn=0)
    close = Confusion.from_counts(tp=100 - k, fn=k, fp=10, tn=90)
    claims = [
        Claim(
            "The false positive rate and the specificity add up to 1.",
            "The false positive rate is another name for specificity.",
            "one counts the errors on the negatives, and the other the successes.",
            [matrix_table(rare), rate_step(rare, "fpr"), rate_step(rare, "specificity")],
        ),
        Claim(
            "Accuracy can be higher than both precision and recall.",
            "Accuracy always lies between precision and recall.",
            "accuracy also counts the true negatives, which the other two ignore.",
            [
                matrix_table(rare),
                *(rate_step(rare, r) for r in ("accuracy", "precision", "recall")),
            ],
        ),
        Claim(
            f"A model with a recall of {100 - k}% misses some positives.",
            f"A model with a recall of {100 - k}% raises few false alarms.",
            "recall looks only at the actual positives, and a false alarm is a negative.",
            [matrix_table(close), rate_step(close, "recall"), Sentence(f"{k} are missed.")],
        ),
        Claim(
            "Predicting positive for every record gives a recall of 1.",
            "Predicting positive for every record gives a precision of 1.",
            "every negative then becomes a false positive.",
            [matrix_table(eager), rate_step(eager, "recall"), rate_step(eager, "precision")],
        ),
        Claim(
            "A classifier can take numeric attributes as its input.",
            "Classification needs every attribute to be categorical.",
            "only the target has to be categorical.",
            [Sentence("“Refuse the loan if the income is below 20,000” maps numbers to classes.")],
        ),
        Claim(
            "An ordinal attribute has an order but no distances.",
            "Eye colour becomes ordinal once it is coded 1, 2, 3.",
            "codes do not give the values a natural order.",
            [Sentence("Cold < mild < hot, but nothing says that mild is halfway.")],
        ),
        Claim(
            "A data warehouse keeps its old records unchanged.",
            "A data warehouse holds only the current records.",
            "that describes the operational (OLTP) systems that feed it.",
            [Sentence("When a customer moves, the old address stays, so trends can be studied.")],
        ),
    ]
    hints = ["Recall each definition.", "Try each claim about a rate on a small, lopsided matrix."]
    return which_is_true(rng, claims, hints)
