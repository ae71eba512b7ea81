"""Written questions on chapter 1."""

from course_lib.language import N_
from course_lib.practice.prose import written

written(
    "evaluation.explain-matrix",
    N_(
        "What is a confusion matrix? Name its four cells, and say what it shows that accuracy "
        "does not."
    ),
    N_(
        "It counts the test records by actual class (rows) and predicted class (columns). With "
        "two classes, the diagonal holds the true positives and the true negatives. A false "
        "positive, or type I error, is a negative predicted positive. A false negative, or type "
        "II error, is a positive predicted negative. Accuracy adds the two errors together, "
        "whereas the matrix keeps them apart, which matters when their costs differ."
    ),
    [
        N_("Records are counted by actual class and by predicted class."),
        N_("TP and TN are the right predictions, on the diagonal."),
        N_("FP and FN are each defined, the right way round."),
        N_("The matrix separates two kinds of error that accuracy merges."),
    ],
)
written(
    "evaluation.explain-imbalance",
    N_(
        "One payment in 100 is a fraud. A detector has an accuracy of 99%. Explain why this "
        "proves nothing, and say what you would measure instead."
    ),
    N_(
        "The classes are imbalanced. A model that always predicts the majority class, honest, "
        "also has an accuracy of 99%, and finds no fraud: accuracy is dominated by the true "
        "negatives. With fraud as the positive class, I would measure the recall, the share of "
        "frauds found, and the precision, the share of alarms that are right, or F1, which blends "
        "them. The majority model has a recall and an F1 of 0."
    ),
    [
        N_("The classes are imbalanced."),
        N_("Always predicting the majority reaches the same accuracy, and finds no fraud."),
        N_("Recall and precision, or F1, are proposed, with fraud as the positive class."),
        N_("These measures give no credit for true negatives."),
    ],
)
written(
    "evaluation.explain-trade-off",
    N_(
        "Define precision and recall. Give one application that should favour each, and explain "
        "why neither is enough alone."
    ),
    N_(
        "Precision, TP / (TP + FP), is the share of positive predictions that are right. Recall, "
        "TP / (TP + FN), is the share of positives that are found. A spam filter favours "
        "precision, since a false alarm hides a real message. Screening for a disease favours "
        "recall, since a miss leaves a patient untreated. Flagging every record gives a recall of "
        "1, and flagging only the surest one can give a precision of 1, so each must be read with "
        "the other."
    ),
    [
        N_("Precision is TP / (TP + FP), and recall is TP / (TP + FN)."),
        N_("The example for precision is one in which false positives are costly."),
        N_("The example for recall is one in which false negatives are costly."),
        N_("A useless model can maximise either one, at the expense of the other."),
    ],
)
written(
    "evaluation.explain-f1",
    N_("Define the F1 score and explain its use. Why is it a harmonic mean, and not a plain one?"),
    N_(
        "F1 = 2PR / (P + R) sums up precision P and recall R in one number. It serves to compare "
        "models when positives are rare, because it ignores the true negatives. A harmonic mean "
        "stays near the smaller of its terms, so F1 is high only if both are. A model that flags "
        "everything when 1% of the records are positive has R = 1 and P = 0.01: their plain mean "
        "is about 0.5, but F1 is about 0.02."
    ),
    [
        N_("F1 is 2PR / (P + R)."),
        N_("It is preferred to accuracy when positives are rare."),
        N_("The harmonic mean is high only if precision and recall both are."),
        N_("An example shows the plain mean flattering a poor model."),
    ],
)
written(
    "evaluation.explain-prevalence",
    N_(
        "A medical test is moved from a hospital to the general public, where the illness is much "
        "rarer. What happens to its recall, its specificity and its precision? Explain."
    ),
    N_(
        "Recall is computed among the ill alone, and specificity among the healthy alone, so "
        "neither depends on the share of ill people: they stay the same if the test behaves as "
        "before. Precision mixes the two groups. There are now fewer true positives, and more "
        "healthy people to raise false alarms, so precision falls. Most alarms can then be false, "
        "even with a good test."
    ),
    [
        N_("Recall and specificity do not change."),
        N_("Each of them is computed within one actual class."),
        N_("Precision falls."),
        N_("False positives from the many negatives come to outnumber the true positives."),
    ],
)
written(
    "evaluation.explain-method",
    N_(
        "Place classification in the course and explain it briefly. What are the steps that lead "
        "from data to a classifier in use?"
    ),
    N_(
        "Classification is a predictive task: it learns a function that maps a record's "
        "attributes to a class, from records whose classes are known. One gathers such records, "
        "and splits them into a training set and a test set. The model is built from the training "
        "set alone. Its predictions are checked on the test set, which it has not seen, so that "
        "learning by heart earns nothing. If it does well enough, it is used on new records."
    ),
    [
        N_("A classifier maps the attributes of a record to a class."),
        N_("It is learnt from records whose classes are known."),
        N_("The records are split, and the model is built from the training set alone."),
        N_("It is checked on unseen test records before it is used."),
    ],
)
written(
    "evaluation.explain-attributes",
    N_(
        "Distinguish nominal, ordinal and numeric attributes, with an example of each. Does "
        "coding eye colour as 1, 2, 3 change its type?"
    ),
    N_(
        "The values of a nominal attribute, such as eye colour, can only be equal or different. "
        "Those of an ordinal attribute, such as cold, mild and hot, have an order but no "
        "distances. Those of a numeric attribute, such as income, have both. Nominal and ordinal "
        "attributes are called categorical. Codes change nothing: their order is arbitrary, so "
        "eye colour stays nominal, and a test such as colour < 2 has no meaning."
    ),
    [
        N_("Nominal: no order, with an example."),
        N_("Ordinal: an order without distances, with an example."),
        N_("Numeric: an order and distances, with an example."),
        N_("Arbitrary codes leave an attribute nominal."),
    ],
)
