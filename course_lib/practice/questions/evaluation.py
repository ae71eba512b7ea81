"""Questions on chapter 1: the confusion matrix and its rates."""

from numpy.random import Generator

from course_lib.explanations import explain
from course_lib.explanations.metrics import matrix_table
from course_lib.metrics import Confusion
from course_lib.practice.parts import Mistake, Number
from course_lib.practice.question import Question
from course_lib.practice.registry import kind
from course_lib.working import Sentence


def _matrix(rng: Generator) -> Confusion:
    counts = rng.integers([[8, 2], [2, 15]], [[45, 20], [20, 90]])
    return Confusion(("spam", "not spam"), counts, "spam")


@kind("evaluation.precision")
def precision(rng: Generator) -> Question:
    """Precision, from a confusion matrix."""
    m = _matrix(rng)
    mistakes = [
        Mistake("recall", m.recall, "that is the recall. Precision divides by the predicted spam."),
        Mistake("accuracy", m.accuracy, "that is the accuracy. Precision ignores true negatives."),
    ]
    return Question(
        [Sentence("A filter sorted some e-mails. The positive class is spam."), matrix_table(m)],
        Number("What is its precision?", m.precision, mistakes),
        hints=["Look only at the e-mails that the filter called spam.", "Use TP / (TP + FP)."],
        solution=explain(m, "precision"),
    )
