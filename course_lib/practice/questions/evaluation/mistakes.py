"""The mistakes that are made with a confusion matrix."""

from course_lib.language import N_
from course_lib.practice.parts import known

TRANSPOSED = known(
    "evaluation.transposed",
    N_(
        "You swapped the two errors. A false negative is a positive that was missed, and a false "
        "positive is a false alarm."
    ),
)
OTHER_CLASS = known("evaluation.other-class", N_("You took the other class as the positive one."))
WHOLE_ROW = known(
    "evaluation.whole-row", N_("That is every record of the actual class, whatever was predicted.")
)
WHOLE_COLUMN = known(
    "evaluation.whole-column", N_("That is every record with that prediction, right or wrong.")
)
ALL_ERRORS = known("evaluation.all-errors", N_("Those are all the errors. Count only this kind."))
ALL_RIGHT = known(
    "evaluation.all-right", N_("That is the whole diagonal: the right predictions of every class.")
)
ONE_CELL = known(
    "evaluation.one-cell",
    N_("That is one cell. With more than two classes, add up all the cells that count."),
)
OTHER_DIAGONAL = known(
    "evaluation.other-diagonal",
    N_(
        "That is the rest of the diagonal. A negative taken for another negative class is a true "
        "negative too."
    ),
)

GAVE = {  # a rate, given in the place of another
    "accuracy": known(
        "evaluation.gave-accuracy",
        N_("That is the accuracy: the share of all the records that are classified right."),
    ),
    "error": known(
        "evaluation.gave-error",
        N_("That is the error rate: the share of all the records that are classified wrong."),
    ),
    "precision": known(
        "evaluation.gave-precision",
        N_("That is the precision: the share of the positive predictions that are right."),
    ),
    "recall": known(
        "evaluation.gave-recall",
        N_("That is the recall: the share of the actual positives that are found."),
    ),
    "specificity": known(
        "evaluation.gave-specificity",
        N_("That is the specificity: the share of the actual negatives that are cleared."),
    ),
    "fpr": known(
        "evaluation.gave-fpr",
        N_(
            "That is the false positive rate: the share of the actual negatives that raise an "
            "alarm."
        ),
    ),
    "fnr": known(
        "evaluation.gave-fnr",
        N_("That is the false negative rate: the share of the actual positives that are missed."),
    ),
    "f1": known("evaluation.gave-f1", N_("That is F1, which blends precision and recall.")),
}
OVER_ALL = known(
    "evaluation.over-all",
    N_("You divided by all the records. This rate stays within one row or one column."),
)
ODDS = known(
    "evaluation.odds",
    N_("You divided one count by the other. The denominator must include the numerator."),
)
INVERTED = known("evaluation.inverted", N_("The fraction is upside down: a rate is at most 1."))
UNDIVIDED = known("evaluation.undivided", N_("That is a count. A rate divides it by a total."))
FALSE_ALARMS = known(
    "evaluation.wrong-alarms", N_("That is the share of the positive predictions that are wrong.")
)
CLEARED = known(
    "evaluation.right-clearances",
    N_("That is the share of the negative predictions that are right."),
)
OMITTED = known(
    "evaluation.wrong-clearances",
    N_("That is the share of the negative predictions that are wrong."),
)
OVER_COLUMN = known(
    "evaluation.over-column",
    N_(
        "You divided by a column of predictions. Divide by the row: all the records of that "
        "actual class."
    ),
)
OVER_DIAGONAL = known(
    "evaluation.over-diagonal",
    N_("You divided by a diagonal of the matrix. This rate stays within one row or one column."),
)
OTHER_ROW = known(
    "evaluation.other-row", N_("You divided by the records of the other actual class.")
)
BOTH_ERRORS = known(
    "evaluation.both-errors",
    N_("You divided by TP + FP + FN. Check which counts belong in the denominator, and how often."),
)
ONE_CLASS = known(
    "evaluation.one-class",
    N_("You counted the positive class alone. This rate counts every class."),
)
UNWEIGHTED = known(
    "evaluation.unweighted",
    N_("That is the plain mean of the classes' rates. Weight each by the size of its class."),
)
PLAIN_MEAN = known(
    "evaluation.plain-mean",
    N_("That is the plain mean of precision and recall. F1 is their harmonic mean."),
)
GEOMETRIC = known(
    "evaluation.geometric-mean",
    N_("That is the geometric mean of precision and recall. F1 is their harmonic mean."),
)
NO_TWO = known("evaluation.no-factor-2", N_("You left out the factor 2 in the numerator."))
ONE_TP = known("evaluation.one-tp", N_("TP counts twice in the denominator too."))
PRODUCT = known(
    "evaluation.product",
    N_("You stopped at the product. It is still to be divided by the sum of the two rates."),
)
WITH_SPECIFICITY = known(
    "evaluation.f1-of-specificity",
    N_("You blended the specificity. F1 blends precision and recall."),
)
MACRO_SUM = known("evaluation.macro-sum", N_("That is the sum of the F1 scores. Take their mean."))
OF_MEANS = known(
    "evaluation.f1-of-means",
    N_("That is the F1 of the mean precision and the mean recall. Find each class's F1 first."),
)
WEIGHTED = known(
    "evaluation.weighted-f1",
    N_("You weighted each F1 by the size of its class. In macro F1, classes count equally."),
)
MACRO_PRECISION = known(
    "evaluation.macro-precision",
    N_("That is the mean of the classes' precisions, not of their F1 scores."),
)
MACRO_RECALL = known(
    "evaluation.macro-recall",
    N_("That is the mean of the classes' recalls, not of their F1 scores."),
)
HALVED = known("evaluation.macro-halved", N_("You divided by 2. Divide by the number of classes."))

OTHER_RATE = known(
    "evaluation.other-rate",
    N_(
        "You used the rate of the other class. Recall is for the positives, and specificity for "
        "the negatives."
    ),
)
OF_EVERYONE = known(
    "evaluation.of-everyone",
    N_("You applied the rate to everyone. It applies to one actual class."),
)
REST_OF_ROW = known(
    "evaluation.rest-of-row",
    N_("That is the rest of the row: you swapped the right predictions and the wrong ones."),
)
OTHER_SIZE = known("evaluation.other-size", N_("That is the size of the other class."))
EVEN_CLASSES = known(
    "evaluation.even-classes",
    N_("You worked as if the two classes were of one size. Precision depends on the prevalence."),
)
