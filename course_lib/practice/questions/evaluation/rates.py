"""Questions on chapter 1: the confusion matrix and its rates."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import metrics
from course_lib.explanations import explain
from course_lib.explanations.metrics import matrix_table, meaning, rate_steps
from course_lib.language import N_, V_, tr, word
from course_lib.metrics import Confusion
from course_lib.practice.guides import Guide
from course_lib.practice.parts import Count, Number
from course_lib.practice.question import Question
from course_lib.practice.questions.evaluation import mistakes as slip
from course_lib.practice.questions.evaluation.guides import matrix_guides
from course_lib.practice.registry import kind, require
from course_lib.working import Equation, Sentence, Step, Table
from course_lib.working.numbers import grouped, percent, plain
from course_lib.working.slots import ref

_STORIES = [
    (N_("A filter sorted some e-mails."), V_("spam"), V_("not spam")),
    (N_("A test screened some patients."), V_("ill"), V_("healthy")),
    (N_("A bank checked some payments."), V_("fraud"), V_("honest")),
    (N_("A camera inspected some parts."), V_("faulty"), V_("sound")),
]
_POSITIVES, _NEGATIVES = V_("positives"), V_("negatives")
_FLAGGED, _PREVALENCE = V_("predicted positive"), V_("prevalence")
_RATES = {  # how each is asked, and the rates from which every draw keeps it apart
    "accuracy": (N_("What is the accuracy?"), ["error", "recall"]),
    "precision": (N_("What is the precision?"), ["recall", "accuracy"]),
    "recall": (N_("What is the recall?"), ["precision", "fnr"]),
    "specificity": (N_("What is the specificity?"), ["fpr", "recall"]),
    "fpr": (N_("What is the false positive rate?"), ["specificity", "fnr"]),
}
_F1_TOLERANCE = 0.007  # 2PR and P + R can both exceed 1, where three figures leave two decimals


def _positive_is(m: Confusion) -> str:
    return tr("The positive class is “{label}”.", label=plain(m.positive))


def drawn_matrix(rng: Generator) -> tuple[Confusion, list[Step]]:
    """A matrix of two classes, and the steps that present it."""
    story, positive, negative = _STORIES[rng.integers(len(_STORIES))]
    m = Confusion((positive, negative), rng.integers([[8, 2], [2, 15]], [[45, 20], [20, 90]]))
    m = m.for_class(positive)
    return m, [Sentence(f"{tr(story)} {_positive_is(m)}"), matrix_table(m)]


def _rate(m: Confusion, rate: str, ask: str = "", prefix: str = "") -> Number:
    usual, others = _RATES[rate]
    mistakes = [slip.GAVE[other](getattr(m, other)) for other in others]
    return Number(ask or tr(usual), getattr(m, rate), mistakes, key=prefix + rate)


def _f1(m: Confusion) -> Number:
    mistakes = [slip.PLAIN_MEAN((m.precision + m.recall) / 2), slip.NO_TWO(m.f1 / 2)]
    return Number(tr("What is the F1 score?"), m.f1, mistakes, _F1_TOLERANCE, key="f1")


@kind("evaluation.precision", N_("Precision, from a confusion matrix"))
def precision(rng: Generator) -> Question:
    m, given = drawn_matrix(rng)
    return Question(
        given,
        _rate(m, "precision"),
        hints=[
            tr("Look only at the records that were predicted positive."),
            tr("Use TP / (TP + FP)."),
        ],
        solution=explain(m, "precision"),
        guides=matrix_guides(m),
    )


@kind("evaluation.rates", N_("Recall, specificity and false positive rate"))
def rates(rng: Generator) -> Question:
    m, given = drawn_matrix(rng)
    asked = ("recall", "specificity", "fpr")
    recall, specificity, fpr = (_rate(m, rate) for rate in asked)
    return Question(
        given,
        recall,
        specificity,
        replace(fpr, rule=f"1 - {ref('specificity')}"),
        hints=[
            tr("Each of these rates stays within one row: one actual class."),
            tr("Recall is TP / (TP + FN). The other two divide by TN + FP, and add up to 1."),
        ],
        solution=explain(m, *asked),
        guides=matrix_guides(m),
    )


@kind("evaluation.f1", N_("F1, from a description in words"))
def f1(rng: Generator) -> Question:
    m, (story, _) = drawn_matrix(rng)
    positives, flagged, rates = m.tp + m.fn, m.tp + m.fp, ["precision", "recall", "f1"]
    counts = tr(
        "Of the {n} records, {positives} are actually positive. {flagged} records were predicted "
        "positive, and {tp} of those predictions were right."
    )
    return Question(
        [story, Sentence(counts.format(n=m.n, positives=positives, flagged=flagged, tp=m.tp))],
        _f1(m),
        hints=[
            tr("Find the precision and the recall first."),
            tr("F1 = 2 × precision × recall / (precision + recall)."),
        ],
        solution=[
            Equation(word("TP"), "", "", m.tp, "tp"),
            Equation(
                word("FN"), f"{_POSITIVES} - TP", f"{positives} - {ref('tp', m.tp)}", m.fn, "fn"
            ),
            Equation(
                word("FP"), f"{_FLAGGED!r} - TP", f"{flagged} - {ref('tp', m.tp)}", m.fp, "fp"
            ),
            *rate_steps(m, rates),
            *meaning(m, rates),
        ],
        guides=matrix_guides(m),
    )


def _drawn_records(rng: Generator) -> tuple[Confusion, Table]:
    counts = rng.integers([2, 1, 1, 2], [7, 6, 6, 8])
    require(12 <= counts.sum() <= 15 and counts[1] != counts[2])
    yes, no = V_("yes"), V_("no")
    cells = [(yes, yes), (no, yes), (yes, no), (no, no)]
    pairs = rng.permutation(np.repeat(cells, counts, axis=0)).tolist()
    titles = [tr("record"), tr("predicted"), tr("actual")]
    m = Confusion((yes, no), counts.reshape(2, 2), yes)
    return m, Table(titles, [[i, *pair] for i, pair in enumerate(pairs, 1)])


def _given_records(table: pd.DataFrame) -> tuple[Confusion, Table]:
    if table.iloc[:, -2:].stack().nunique() != 2:
        raise ValueError(
            tr(
                "This question needs a table that ends with the predicted class and then the "
                "actual class, with the same two labels in both columns."
            )
        )
    m = metrics.confusion(table.iloc[:, -1], table.iloc[:, -2])
    return m.for_class(m.classes[-1]) if m.positive is None else m, Table.of(table, tr("record"))


@kind(
    "evaluation.confusion-matrix",
    N_("From a list of predictions to the matrix and its rates"),
    tolerated=[
        slip.OVER_DIAGONAL,
        slip.WITH_SPECIFICITY,
        slip.GAVE["specificity"],
        slip.GAVE["accuracy"],
    ],
)
def confusion_matrix(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    m, records = _drawn_records(rng) if table is None else _given_records(table)
    intro = tr("The last two columns give the predicted and the actual class of each test record.")
    ask = tr("How many false negatives (type II errors) are there?")
    rates = ["accuracy", "precision", "recall", "f1"]
    return Question(
        [Sentence(f"{intro} {_positive_is(m)}"), records],
        Count(ask, m.fn, [slip.TRANSPOSED(m.fp), slip.ALL_ERRORS(m.fn + m.fp)], key="fn"),
        *(_rate(m, rate) for rate in rates[:3]),
        _f1(m),
        hints=[
            tr("Tally the records in a matrix, with the actual classes in rows."),
            tr("Precision divides TP by its column, and recall divides it by its row."),
            tr("F1 = 2 TP / (2 TP + FP + FN)."),
        ],
        solution=[matrix_table(m, slots=True), *rate_steps(m, rates), *meaning(m, rates)],
        guides=matrix_guides(m),
    )


def _filled_row(
    m: Confusion, rate: str, other: str, size: str, right: str, wrong: str
) -> tuple[list[Step], dict[str, Guide]]:
    """One row of the matrix, from its rate and its size, and the guides to its two counts."""
    share, other_share = getattr(m, rate), getattr(m, other)
    records = ref(size, getattr(m, right) + getattr(m, wrong))
    hits, name = ref(right, getattr(m, right)), right.upper()
    steps: list[Step] = [
        Equation(word(name), f"{rate} * {size}", f"{share} * {records}", getattr(m, right), right),
        Equation(
            word(wrong.upper()), f"{size} - {name}", f"{records} - {hits}", getattr(m, wrong), wrong
        ),
    ]
    return steps, {
        right: Guide(
            tr("The rate is the share of this class that the test gets right."),
            slip.OTHER_RATE.by(f"{other_share} * {records}"),
            slip.OF_EVERYONE.by(f"{share} * {m.n}"),
            slip.REST_OF_ROW.by(f"(1 - {share}) * {records}"),
        ),
        wrong: Guide(
            tr("The rest of this class is classified wrong."),
            slip.OF_EVERYONE.by(f"(1 - {share}) * {m.n}"),
            slip.OTHER_RATE.by(f"(1 - {other_share}) * {records}"),
            slip.REST_OF_ROW.by(f"{share} * {records}"),
            slip.TRANSPOSED(m.fn + m.fp - getattr(m, wrong)),
        ),
    }


@kind(
    "evaluation.imbalance",
    N_("Accuracy and precision when positives are rare"),
    tolerated=[slip.BOTH_ERRORS],
)
def imbalance(rng: Generator) -> Question:
    n, ill = int(rng.choice([2000, 4000, 10000])), int(rng.integers(1, 9))
    recall, specificity = 5 * int(rng.integers(12, 20)), 5 * int(rng.integers(15, 20))
    positives = n * ill // 100
    tp, tn = positives * recall // 100, (n - positives) * specificity // 100
    m = Confusion.from_counts(tp=tp, fn=positives - tp, fp=n - positives - tn, tn=tn)
    story = tr(
        "Among {n} people, {ill} are ill, which is the positive class. A test has a recall of "
        "{recall} and a specificity of {specificity}.",
        n=grouped(n),
        ill=percent(ill / 100),
        recall=percent(m.recall),
        specificity=percent(m.specificity),
    )
    sizes = [
        Equation(
            word(_POSITIVES), f"{_PREVALENCE} * N", f"{ill / 100} * {n}", positives, _POSITIVES
        ),
        Equation(
            word(_NEGATIVES),
            f"N - {_POSITIVES}",
            f"{n} - {ref(_POSITIVES, positives)}",
            n - positives,
            _NEGATIVES,
        ),
    ]
    top, top_guides = _filled_row(m, "recall", "specificity", _POSITIVES, "tp", "fn")
    bottom, bottom_guides = _filled_row(m, "specificity", "recall", _NEGATIVES, "tn", "fp")
    size_guides = {
        _POSITIVES: Guide(tr("Count the people who are ill."), slip.OTHER_SIZE(n - positives)),
        _NEGATIVES: Guide(tr("Count the people who are not ill."), slip.OTHER_SIZE(positives)),
    }
    slips = [slip.UNWEIGHTED((m.recall + m.specificity) / 2), slip.GAVE["error"](m.error)]
    rates, alarms = ["accuracy", "precision"], _rate(m, "precision", tr("What is its precision?"))
    guides = matrix_guides(m) | size_guides | top_guides | bottom_guides
    guides["precision"].mistakes += (slip.EVEN_CLASSES(m.recall / (m.recall + m.fpr)),)
    return Question(
        [Sentence(story)],
        Number(tr("What is its accuracy?"), m.accuracy, slips, key="accuracy"),
        replace(alarms, tolerance=0.01 * m.precision),
        hints=[
            tr("Count the ill and the healthy, then fill in the matrix one row at a time."),
            tr("TP is the recall times the ill, and TN is the specificity times the healthy."),
        ],
        solution=[*sizes, *top, *bottom, *rate_steps(m, rates), *meaning(m, rates)],
        guides=guides,
        asked=[_POSITIVES, _NEGATIVES, "t?", "f?"],
    )


@kind(
    "evaluation.macro-f1",
    N_("Precision, recall and macro F1 with three classes"),
    tolerated=[slip.BOTH_ERRORS, slip.INVERTED, slip.GAVE["specificity"]],
)
def macro_f1(rng: Generator) -> Question:
    counts = rng.integers(0, 7, (3, 3))
    np.fill_diagonal(counts, rng.permutation(rng.integers([3, 8, 20], [8, 20, 40])))
    m, i = Confusion.from_matrix([V_("cat"), V_("dog"), V_("fox")], counts), int(rng.integers(3))
    require(abs(m.accuracy - m.macro_f1) > 2 * _F1_TOLERANCE)
    one, slips = (
        m.for_class(m.classes[i]),
        [slip.GAVE["accuracy"](m.accuracy), slip.MACRO_SUM(3 * m.macro_f1)],
    )
    tolerance = _F1_TOLERANCE / 2  # the roundings of three scores partly cancel
    ask = tr("With “{label}” as positive, what is the precision?", label=plain(one.positive))
    return Question(
        [Sentence(tr("A model sorted photographs of animals.")), matrix_table(m)],
        _rate(one, "precision", ask, f"{i}."),
        _rate(one, "recall", tr("What is the recall of that class?"), f"{i}."),
        Number(
            tr("What is the macro F1 of the three classes?"),
            m.macro_f1,
            slips,
            tolerance,
            key="macro_f1",
        ),
        hints=[
            tr("A class's TP is on the diagonal. The rest of its row is FN, and of its column FP."),
            tr("Find 2 TP / (2 TP + FP + FN) for each class, then take the plain mean."),
        ],
        solution=explain(m, "macro_f1"),
        guides=matrix_guides(m),
        asked=[f"{i}.*", "*.f1"],
        apart=[slip.GEOMETRIC],
    )
