"""The mistakes that a marker knows in chapter 7, in the order of the working."""

from course_lib.language import N_
from course_lib.practice.parts import known

# A point
CLASSES_SWAPPED = known(
    "roc.classes-swapped",
    N_("You swapped the positives and the negatives. Check which class is positive."),
)
ALL_RECORDS = known(
    "roc.all-records",
    N_("You used the number of all the records. Each rate stays within one class."),
)
STRICT = known(
    "roc.strict",
    N_("A score equal to the threshold is predicted positive too. Tied records enter together."),
)
BELOW = known(
    "roc.below",
    N_("You counted the records below the threshold. Those that reach it are predicted positive."),
)
NOT_RUNNING = known(
    "roc.not-running",
    N_("You counted only the records at this score. Add those with a higher one."),
)
BOTH_CLASSES = known(
    "roc.both-classes",
    N_("You counted all the records that reach the threshold. Count one class at a time."),
)
OTHER_TOTAL = known("roc.other-total", N_("You divided by the size of the other class."))
PRECISION = known(
    "roc.precision",
    N_("You divided by the records predicted positive. Divide by the size of the actual class."),
)
COMPLEMENT = known(
    "roc.complement", N_("That is 1 minus the rate. Count the records that are predicted positive.")
)
AXES_SWAPPED = known(
    "roc.axes-swapped",
    N_("You swapped the two rates. TPR is about the positives, and FPR about the negatives."),
)
COUNT_FOR_RATE = known(
    "roc.count-for-rate", N_("That is a count. Divide it by the size of its class.")
)
ODDS = known("roc.odds", N_("You divided by the other cell of the row. Divide by the whole row."))
MISS_RATE = known(
    "roc.miss-rate",
    N_("That is the share of positives that are missed. The FPR is about the negatives."),
)

# An area
UNHALVED = known("roc.unhalved", N_("You did not divide by 2."))
HALVED = known("roc.halved", N_("You halved one height. Take the mean of the two heights."))
TIE_WON = known(
    "roc.tie-won",
    N_("You took the higher side as the height. A slanted step, as at a tie, is a trapezium."),
)
TIE_LOST = known(
    "roc.tie-lost",
    N_("You took the lower side as the height. A slanted step, as at a tie, is a trapezium."),
)
TRIANGLE = known("roc.triangle", N_("That is the triangle alone. Add the area below it."))
WHOLE_WIDTH = known(
    "roc.whole-width",
    N_("You took the FPR itself as the width. The width is how much it has just grown."),
)
HEIGHT_ALONE = known(
    "roc.height-alone", N_("That is the mean height. Multiply it by the width of the step.")
)
FLIPPED = known(
    "roc.flipped",
    N_("That is the area above the curve. Check the axes, and which class is positive."),
)
PAIRS = known("roc.pairs", N_("That is a number of pairs. The AUC is their share."))
ALL_PAIRS = known(
    "roc.all-pairs",
    N_("You divided by all the pairs of records. Only (positive, negative) pairs count."),
)
LAST_AREA = known(
    "roc.last-area", N_("You left out the last trapezium. The curve goes on to (1, 1).")
)
FIRST_AREA = known(
    "roc.first-area", N_("You left out the first trapezium. The curve starts at (0, 0).")
)
ABOVE_CHANCE = known(
    "roc.above-chance", N_("That is the area above the diagonal only. Include the half below it.")
)
GAP = known("roc.gap", N_("That is TPR − FPR, the height above the diagonal, and not an area."))
ACCURACY = known("roc.accuracy", N_("That is the accuracy. The AUC ignores the class sizes."))
UNHALVED_TRIANGLE = known(
    "roc.unhalved-triangle",
    N_("The triangle above the diagonal has half of TPR − FPR as its area."),
)
MEAN_OF_RATES = known(
    "roc.mean-of-rates",
    N_("That is the mean of the TPR and the FPR. It takes 1 − FPR in place of the FPR."),
)
RECTANGLE = known(
    "roc.rectangle",
    N_("That is a rectangle. Join the point to (0, 0) and to (1, 1) with straight lines."),
)
FPR_ADDED = known("roc.fpr-added", N_("You added the FPR. A higher FPR lowers the area."))
NO_HULL = known(
    "roc.no-hull",
    N_("Being above the diagonal is not enough. Look for the points that lie in a dent."),
)
DENTS = known("roc.dents", N_("Those are the points in the dents. The corners are the others."))
ONE_PASS = known(
    "roc.one-pass",
    N_("A point that sticks out between its neighbours can still lie under a longer segment."),
)
CURVE_AREA = known("roc.curve-area", N_("That is the area under all the points. Skip the dents."))

# Costs
UPSIDE_DOWN = known("roc.upside-down", N_("That is upside down. FPR is on the x axis."))
NEGATIVE_SLOPE = known(
    "roc.negative-slope",
    N_("An isocost line rises: more false alarms are paid for by more positives found."),
)
NO_PREVALENCE = known(
    "roc.no-prevalence",
    N_("You left out the class sizes. Weight each error by the share of its class."),
)
COST_RATIO = known(
    "roc.cost-ratio",
    N_("That is only the ratio of the costs, and upside down. The class sizes matter too."),
)
NO_COSTS = known("roc.no-costs", N_("You left out the costs. Weight each error by its price."))
COSTS_SWAPPED = known(
    "roc.costs-swapped",
    N_("You swapped the two costs. A false negative is a positive that is missed."),
)
PREVALENCE_SWAPPED = known(
    "roc.prevalence-swapped",
    N_("You swapped p and 1 − p. The prevalence is the share of positives."),
)
PERCENTAGE = known(
    "roc.percentage", N_("You used the prevalence as a percentage. Write it as a share of 1.")
)
HITS = known(
    "roc.hits", N_("You charged for the positives that are found. The share of misses is 1 − TPR.")
)
REJECTIONS = known(
    "roc.rejections",
    N_("You charged for the negatives that are cleared. The share of false alarms is the FPR."),
)
MISSES_ONLY = known("roc.misses-only", N_("You left out the false alarms."))
ALARMS_ONLY = known("roc.alarms-only", N_("You left out the misses."))
DEAREST = known("roc.dearest", N_("That one costs the most. Look for the lowest cost."))
WIDEST_GAP = known(
    "roc.widest-gap", N_("The largest TPR − FPR is the cheapest only when the isocost slope is 1.")
)
FEWEST_ERRORS = known(
    "roc.fewest-errors",
    N_("That threshold makes the fewest errors, but the two errors do not cost the same."),
)
MEAN_COST = known("roc.mean-cost", N_("That is the cost of one record. Give the total."))
