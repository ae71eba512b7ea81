"""Written questions on chapter 7."""

from course_lib.language import N_
from course_lib.practice.prose import written

written(
    "roc.building",
    N_("What is a ROC curve, and how is it built from the scores of a test set?"),
    N_(
        "A ROC curve plots the true positive rate, TP/(TP + FN), against the false positive rate, "
        "FP/(FP + TN), for every threshold on the score. Sort the records from the highest "
        "score, and start at (0, 0), where nothing is predicted positive. Lower the threshold "
        "through each distinct score: a positive is a step up, a negative a step to the right, "
        "and tied records make one step. The curve ends at (1, 1)."
    ),
    [
        N_("The TPR is plotted against the FPR, and both are defined."),
        N_("Each point is one threshold on the score."),
        N_("The records are sorted: up for a positive, right for a negative."),
        N_("The curve runs from (0, 0) to (1, 1)."),
    ],
)
written(
    "roc.auc-meaning",
    N_("Define the AUC. What do AUCs of 1, 0.5 and 0.2 say of a model?"),
    N_(
        "The AUC is the area under the ROC curve. It is also the chance that a random positive "
        "scores higher than a random negative, so it judges the ranking, whatever the threshold. "
        "At 1, every positive is above every negative. At 0.5, the model does no better than "
        "guessing. At 0.2, it is worse than guessing, but reversing its scores gives 0.8."
    ),
    [
        N_("It is the area under the ROC curve."),
        N_("It is the share of (positive, negative) pairs in the right order."),
        N_("1 is perfect, and 0.5 is chance."),
        N_("Below 0.5, reversing the answers beats chance."),
    ],
)
written(
    "roc.space",
    N_(
        "Place in ROC space the perfect classifier, a random one, a perverse one, and one that "
        "always answers “positive”."
    ),
    N_(
        "The perfect classifier is the good point, with an FPR of 0 and a TPR of 1. A random "
        "classifier flags both classes equally often, so it lies on the chance diagonal, where "
        "TPR = FPR. A perverse one lies below that diagonal, and becomes useful if its answers "
        "are reversed. One that always answers “positive” is at (1, 1), the top end of the "
        "diagonal."
    ),
    [
        N_("The perfect classifier is at FPR 0, TPR 1."),
        N_("A random one is on the diagonal."),
        N_("A perverse one is below the diagonal."),
        N_("Always answering “positive” gives (1, 1)."),
    ],
)
written(
    "roc.imbalance",
    N_(
        "Why is the AUC preferred to the accuracy when one class is rare? What does it not tell "
        "you?"
    ),
    N_(
        "With a rare class, always predicting the majority gives a high accuracy and finds "
        "nothing. The TPR and the FPR are each computed within one class, so the ROC curve does "
        "not depend on the class sizes, and that useless model gets an AUC of 0.5. But the AUC "
        "chooses no threshold, and says nothing of the precision: with many negatives, a small "
        "FPR is still many false alarms."
    ),
    [
        N_("The accuracy rewards predicting the majority."),
        N_("The TPR and the FPR each stay within one class."),
        N_("So the AUC does not depend on the class sizes."),
        N_("A limit is given: the precision, the threshold or the costs."),
    ],
)
written(
    "roc.isocost-lines",
    N_("What is an isocost line, and how is it used to choose a threshold?"),
    N_(
        "An isocost line joins the points of ROC space that have the same expected cost. With a "
        "share p of positives, its slope is (1 − p) × FP cost, divided by p × FN cost. Lines "
        "further up and to the left are cheaper. Slide one down from the good point: the first "
        "point of the curve that it touches gives the cheapest threshold. The line is parallel to "
        "the diagonal only when the class sizes and the costs balance."
    ),
    [
        N_("Its points have the same expected cost."),
        N_("The slope depends on the class sizes and on the two costs."),
        N_("The best line is the highest one that touches the curve."),
        N_("A slope of 1 is only a special case."),
    ],
)
written(
    "roc.hull-use",
    N_("What is the convex hull of a ROC curve, and why can the points under it be discarded?"),
    N_(
        "The convex hull is the line of a string stretched over the curve from (0, 0) to (1, 1): "
        "its slopes fall from left to right. Any point on one of its segments can be reached by "
        "choosing at random between the thresholds at the two ends. So for a point under the "
        "hull, there is one on it with the same FPR and a higher TPR. Whatever the costs, the "
        "best isocost line touches the hull at a corner."
    ),
    [
        N_("The hull is the upper envelope of the points, with no dents."),
        N_("Its segments are reached by mixing two thresholds at random."),
        N_("A point under it is beaten whatever the costs."),
    ],
)
written(
    "roc.crossing-curves",
    N_("The ROC curves of two models cross. Which model would you choose?"),
    N_(
        "Neither is better everywhere, so the AUC alone does not settle it. The choice depends on "
        "the costs of the two errors and on the share of positives, which give the slope of the "
        "isocost lines. If false alarms are dear or positives rare, the lines are steep: take the "
        "model that is higher on the left. If misses are dear, they are flat: take the one that "
        "is higher on the right."
    ),
    [
        N_("Neither model is better at every threshold."),
        N_("The costs and the class sizes decide, through the isocost slope."),
        N_("A steep slope favours the left of ROC space, and a flat one the right."),
    ],
)
