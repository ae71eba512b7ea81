"""The mistakes that a marker knows in chapter 3, in the order of the working."""

from course_lib.language import N_
from course_lib.practice.parts import known

# Counting
OTHER_CLASS = known(
    "trees.other-class", N_("That is the count of the other class. Check the column.")
)
WHOLE_BRANCH = known(
    "trees.whole-branch", N_("That is the size of the whole branch. Count one class at a time.")
)
OTHER_SIDE = known("trees.other-side", N_("That is the count on the other side of the cut."))
WHOLE_TABLE = known(
    "trees.whole-table",
    N_("You worked on the whole table. Use only the records that reach this node."),
)
ROOT_ENTROPY = known(
    "trees.root-entropy",
    N_("You used the entropy of the whole table. The parent is now this branch."),
)
ROOT_SIZE = known(
    "trees.root-size",
    N_("You divided by the size of the whole table. The parent is now this branch."),
)

# An impurity
NATURAL_LOG = known(
    "trees.natural-log",
    N_("You used the natural logarithm. Entropy is in bits: log2(p) = ln(p) / ln(2)."),
)
BASE_TEN = known(
    "trees.base-ten", N_("You used the log key, which is base 10. Divide by log(2) to get bits.")
)
SIGN = known("trees.sign", N_("You lost the minus sign. An entropy is never negative."))
BARE_LOGS = known(
    "trees.bare-logs", N_("You added the logarithms alone. Multiply each one by its share.")
)
COUNTS_FOR_SHARES = known(
    "trees.counts-for-shares",
    N_("You used counts where the formula has shares. Divide each by their total."),
)
FIRST_LEFT_OUT = known("trees.first-left-out", N_("You left out the first term of the sum."))
LAST_LEFT_OUT = known("trees.last-left-out", N_("You left out the last term of the sum."))
PARENT_TOTAL = known(
    "trees.parent-total",
    N_("You divided by the size of the parent. A branch's shares use the branch's own size."),
)
WEIGHTED_EARLY = known(
    "trees.weighted-early",
    N_("You have already weighted this branch. Give its own impurity first."),
)
ONE_MINUS = known(
    "trees.one-minus",
    N_("You took the entropy away from 1. Only Gini and the error start with 1 minus."),
)
PURE_IS_ONE = known(
    "trees.pure-is-one",
    N_("A pure node is as far from mixed as a node can be. Its impurity is not 1."),
)
EVEN_CLASSES = known(
    "trees.even-classes",
    N_("You took the entropy of the parent to be 1. That needs two equally frequent classes."),
)
SIZES_FOR_CLASSES = known(
    "trees.sizes-for-classes",
    N_("You used the sizes of the branches. The parent's impurity comes from its classes."),
)
PURITY = known("trees.purity", N_("That is Σ p². Gini is 1 minus that sum."))
UNSQUARED = known("trees.unsquared", N_("You did not square the shares, so they add up to 1."))
HALF_SQUARED = known(
    "trees.half-squared", N_("You squared the counts and not their total. Square each whole share.")
)
HALF_GINI = known(
    "trees.half-gini", N_("That is p × (1 − p). With two classes, Gini is twice that.")
)
USED_GINI = known(
    "trees.used-gini", N_("You used the Gini index, which is not the measure asked for.")
)
USED_ENTROPY = known(
    "trees.used-entropy", N_("You used the entropy, which is not the measure asked for.")
)
USED_ERROR = known(
    "trees.used-error", N_("You used the classification error, which is not the measure asked for.")
)
ACCURACY = known(
    "trees.accuracy", N_("That is the share that is classified right. The error is all the rest.")
)
RAREST_CLASS = known(
    "trees.rarest-class",
    N_("That is the share of the rarest class. Every record outside the majority is an error."),
)
ERROR_COUNT = known(
    "trees.error-count", N_("That is the number of errors. Divide it by the number of records.")
)

# The weighted mean, and the gain
UNWEIGHTED_MEAN = known(
    "trees.unweighted-mean",
    N_("You took the plain, unweighted mean of the branches. Weight each by its size."),
)
PLAIN_SUM = known(
    "trees.plain-sum",
    N_("You added up the branches without weights. Weight each by its share of the records."),
)
WEIGHTS_SWAPPED = known("trees.weights-swapped", N_("You gave a branch the weight of another one."))
CLASS_WEIGHTS = known(
    "trees.class-weights",
    N_("You weighted by the shares of the classes. Use the shares of the branches."),
)
UNDIVIDED = known(
    "trees.undivided", N_("You weighted by the sizes, but did not divide by the number of records.")
)
DIVIDED_TWICE = known(
    "trees.divided-twice",
    N_("You also divided by the number of branches. The weights already add up to 1."),
)
ONE_BRANCH = known(
    "trees.one-branch", N_("You used a single branch. Take the weighted mean of all of them.")
)
GAIN_FOR_WEIGHTED = known(
    "trees.gain-for-weighted", N_("That is the gain. You are asked for the impurity that remains.")
)
WEIGHTED_FOR_GAIN = known(
    "trees.weighted-for-gain",
    N_("That is the weighted impurity of the branches. Take it away from the parent's."),
)
REVERSED = known(
    "trees.reversed",
    N_("You subtracted the wrong way round. The gain is the parent minus its branches."),
)
ADDED = known(
    "trees.added", N_("You added the branches to the parent. The gain is their difference.")
)
QUOTIENT = known(
    "trees.quotient", N_("You divided the two impurities. The gain is their difference.")
)
FROM_ONE = known(
    "trees.from-one", N_("You subtracted from 1. Subtract from the impurity of the parent.")
)
RATIO_FOR_GAIN = known(
    "trees.ratio-for-gain",
    N_("You used the gain ratio. The gain is not divided by the split information."),
)

# The gain ratio
EQUAL_BRANCHES = known(
    "trees.equal-branches",
    N_("That is log2 of the number of branches, which holds only if their sizes are equal."),
)
CLASS_ENTROPY = known(
    "trees.class-entropy",
    N_("That is an entropy of the classes. Use only the sizes of the branches."),
)
WEIGHTED_FOR_INFORMATION = known(
    "trees.weighted-for-information",
    N_("That is the weighted entropy of the branches. Use only their sizes."),
)
BY_PARENT = known(
    "trees.by-parent", N_("You divided the gain by the parent's impurity, which no formula does.")
)
GAIN_FOR_RATIO = known(
    "trees.gain-for-ratio",
    N_("You used the gain alone. It still has to be divided by the split information."),
)
UPSIDE_DOWN = known("trees.upside-down", N_("That is upside down. The gain goes on top."))
MULTIPLIED = known("trees.multiplied", N_("You multiplied by the split information. Divide by it."))
BY_BRANCHES = known(
    "trees.by-branches",
    N_("You divided by the number of branches. Divide by the split information."),
)
WEIGHTED_ON_TOP = known(
    "trees.weighted-on-top", N_("You divided the weighted entropy. It is the gain that is divided.")
)

# Choices
LOWEST_GAIN = known(
    "trees.lowest-gain",
    N_("That one has the lowest score. The best split has the highest: the least impurity left."),
)
MOST_VALUES = known(
    "trees.most-values",
    N_("That attribute has the most values, which proves nothing. Compare the scores."),
)
WORST_CUT = known("trees.worst-cut", N_("That split leaves the most impurity, not the least."))
THREE_BRANCHES = known(
    "trees.three-branches", N_("You gave each value its own branch. CART makes only two.")
)
DATA_VALUE = known(
    "trees.data-value",
    N_("That is a value from the table. Cut halfway between two neighbouring values."),
)
VALUE_ABOVE = known(
    "trees.value-above",
    N_("That is the value just above the cut. Cut halfway between two neighbouring values."),
)
UNSORTED_MIDDLE = known(
    "trees.unsorted-middle",
    N_("That is the middle of the range. Try each midpoint between two neighbours."),
)
MINORITY = known("trees.minority", N_("That is not the majority class of this leaf."))
WRONG_LEAF = known(
    "trees.wrong-leaf",
    N_("Follow the record from the root, test by test, and take the majority where it ends."),
)
WRONG_BRANCH = known(
    "trees.wrong-branch",
    N_("The record's value does not meet that condition. A value equal to a threshold goes left."),
)
LAST_TEST_ONLY = known(
    "trees.last-test-only",
    N_("That rule has only the last test. It needs every condition from the root down."),
)
OR_FOR_AND = known(
    "trees.or-for-and",
    N_("A record must meet all the conditions on the way to a leaf, so they are joined by AND."),
)
