"""The mistakes that a marker knows in chapter 4."""

from course_lib.language import N_
from course_lib.practice.parts import known

# Counting in a tree
MAJORITIES = known(
    "pruning.majorities",
    N_("Those are the records classified right. The errors are those outside the majority."),
)
ROOT_ERRORS = known(
    "pruning.root-errors",
    N_("That counts the classes of the whole set. Each leaf predicts its own majority."),
)
ONE_CLASS = known(
    "pruning.one-class",
    N_("You counted one class as the errors everywhere. Each leaf has its own minority."),
)
IMPURE_LEAVES = known(
    "pruning.impure-leaves",
    N_("You counted the leaves that make an error. Count the records that they get wrong."),
)
INNER_ERRORS = known(
    "pruning.inner-errors", N_("You added the errors of inner nodes too. Only the leaves classify.")
)
RATE_FOR_COUNT = known(
    "pruning.rate-for-count", N_("That is a rate. A number of records is asked here.")
)
WHOLE_LEAF = known(
    "pruning.whole-leaf",
    N_("Those are all the records that come here. Count only those that it gets wrong."),
)
SUMMED_ERRORS = known(
    "pruning.summed-errors",
    N_(
        "You added the children's errors. One leaf has a single majority: merge the class "
        "counts first."
    ),
)
ALL_NODES = known(
    "pruning.all-nodes", N_("You counted the tests too. Only the leaves pay the penalty.")
)
TESTS_FOR_LEAVES = known("pruning.tests-for-leaves", N_("You counted the tests, not the leaves."))
BRANCHES_FOR_LEAVES = known(
    "pruning.branches-for-leaves", N_("You counted the branches, not the leaves.")
)
WRONG_TOTAL = known(
    "pruning.wrong-total",
    N_("N is the number of training records: add up every class in every leaf, once."),
)
ACCURACY = known(
    "pruning.accuracy", N_("That is the share of records classified right, not the error.")
)
OVER_RIGHT = known(
    "pruning.over-right",
    N_("You divided by the records classified right. Divide by all the records."),
)
OVER_LEAVES = known(
    "pruning.over-leaves",
    N_("You divided by the number of leaves. Divide by the number of records."),
)
MEAN_OF_RATES = known(
    "pruning.mean-of-rates",
    N_(
        "You took the plain mean of the leaves' error rates. Add up their errors, then divide once."
    ),
)

# Penalties
NO_PENALTY = known("pruning.no-penalty", N_("The penalty is missing. Add Ω for each leaf."))
ONE_PENALTY = known(
    "pruning.one-penalty", N_("You added the penalty once. It is paid for each leaf.")
)
NOT_DIVIDED = known(
    "pruning.not-divided", N_("That is a number of errors. Divide it by the number of records.")
)
PENALTY_NOT_DIVIDED = known(
    "pruning.penalty-not-divided",
    N_("You divided only the errors by N. The penalties are divided by N too."),
)
ERRORS_NOT_DIVIDED = known(
    "pruning.errors-not-divided",
    N_("You divided only the penalties by N. The errors are divided by N too."),
)
PENALTY_SUBTRACTED = known(
    "pruning.penalty-subtracted", N_("You took the penalty off. It is a cost, so add it.")
)
PENALTY_ON_ERRORS = known(
    "pruning.penalty-on-errors",
    N_("You multiplied the errors by the penalty. It is the leaves that pay it."),
)
OTHER_PENALTY = known(
    "pruning.other-penalty", N_("You used another penalty than the Ω of this question.")
)
BRACKETS = known(
    "pruning.brackets", N_("You multiplied the errors by the number of leaves too. Only Ω is.")
)
PENALTY_BELOW = known(
    "pruning.penalty-below",
    N_("You added the penalties to N as well. Divide by the records alone."),
)
OLD_LEAVES = known(
    "pruning.old-leaves", N_("The merged node is a single leaf, so it pays the penalty once.")
)
UNPRUNED_COST = known(
    "pruning.unpruned-cost",
    N_("You used what this branch cost before the decision taken below it."),
)
CHILD_AS_LEAF = known(
    "pruning.child-as-leaf",
    N_("That branch was kept as a subtree, so it brings the subtree's cost, not that of one leaf."),
)
MEAN_OF_COSTS = known(
    "pruning.mean-of-costs", N_("You took the mean of the branches. Their costs add up.")
)
HIGHER_WINS = known("pruning.higher-wins", N_("Choose the side with the smaller figure."))
TIE_KEPT = known("pruning.tie-kept", N_("A tie goes to the smaller tree."))
REMOVED_TESTS = known("pruning.removed-tests", N_("Those are the tests that are removed."))
TOP_DOWN = known(
    "pruning.top-down",
    N_("You judged each test against its whole, unpruned subtree. Prune below it first."),
)
ONE_LEVEL = known(
    "pruning.one-level",
    N_(
        "You stopped after the lowest tests. A test whose children have become leaves is judged"
        " too."
    ),
)
WHOLE_TREE = known("pruning.whole-tree", N_("That is the figure of the tree before pruning."))
UPSIDE_DOWN = known("pruning.upside-down", N_("You divided the leaves by the errors."))
LEAVES_OF_ONE = known(
    "pruning.leaves-of-one", N_("Divide by the difference in leaves between the two trees.")
)
ERRORS_OF_ONE = known(
    "pruning.errors-of-one", N_("Take the difference in errors between the two trees.")
)
NODES_REMOVED = known(
    "pruning.nodes-removed",
    N_("You divided by the nodes removed. Only the leaves pay the penalty."),
)
EVEN_AS_RATE = known(
    "pruning.even-as-rate", N_("N is on both sides of the equation, so it cancels.")
)
EVEN_SIGN = known(
    "pruning.even-sign", N_("Check the signs: one tree has more errors, and the other more leaves.")
)

# Bounds
SUCCESS_BOUND = known("pruning.success-bound", N_("That is the lower bound on the success rate."))
ERROR_BOUND = known(
    "pruning.error-bound",
    N_("That is the upper bound on the error rate. The success bound is one minus it."),
)
OBSERVED = known("pruning.observed", N_("That is the observed error rate, with no margin."))
NODE_SIZE = known(
    "pruning.node-size",
    N_("You took N from the whole node. In a leaf, N is the leaf's own number of records."),
)
LOWER_BOUND = known(
    "pruning.lower-bound", N_("You took the square root off. The upper bound adds it.")
)
NO_DENOMINATOR = known("pruning.no-denominator", N_("You forgot to divide by 1 + z²/N."))
ROOT_ALONE_DIVIDED = known(
    "pruning.root-alone-divided",
    N_("The whole sum is divided by 1 + z²/N, not only its last term."),
)
NO_SHIFT = known("pruning.no-shift", N_("The term z²/(2N) is missing or miscopied."))
NO_CORRECTION = known(
    "pruning.no-correction",
    N_("The term z²/(4N²), under the square root, is missing or miscopied."),
)
NO_ROOT = known("pruning.no-root", N_("You forgot the square root."))
NO_Z = known("pruning.no-z", N_("The square root is multiplied by z."))
Z_NOT_SQUARED = known("pruning.z-not-squared", N_("You used z where the formula has z²."))
NORMAL_BOUND = known(
    "pruning.normal-bound",
    N_("That is the simpler bound f + z √(f(1 − f)/N). Use the whole formula."),
)
HALF_ERROR = known(
    "pruning.half-error",
    N_("You added half an error, as the J48 program does. By hand, f is errors / N."),
)
BOUND_AS_COUNT = known(
    "pruning.bound-as-count",
    N_("That is the bound times the number of records. A rate is asked here."),
)
UNWEIGHTED = known(
    "pruning.unweighted",
    N_("You took the plain mean of the branches. Weight each by its share of the records."),
)
SUMMED_BOUNDS = known(
    "pruning.summed-bounds", N_("You added the bounds. Weight each by its share of the records.")
)
WORST_LEAF = known(
    "pruning.worst-leaf",
    N_("That is the bound of one branch. Take the mean of all, weighted by their sizes."),
)
POOLED_BOUND = known(
    "pruning.pooled-bound",
    N_(
        "You put the subtree's overall error rate in the formula. Bound each leaf, then weight "
        "the bounds."
    ),
)

# Validation records
TRAINING_ERRORS = known(
    "pruning.training-errors", N_("Those are training errors. Count on the validation records.")
)
VALIDATION_RIGHT = known(
    "pruning.validation-right", N_("Those are the validation records that it gets right.")
)
RELABELLED = known(
    "pruning.relabelled",
    N_(
        "You let the validation records choose the class. Predictions come from the training "
        "counts."
    ),
)
MINORITY_LABEL = known(
    "pruning.minority-label",
    N_("A leaf predicts the class that has the most training records in it."),
)

# Curves
LOWEST_TRAINING = known(
    "pruning.lowest-training", N_("The training error always favours the largest tree.")
)
SMALLEST_GAP = known(
    "pruning.smallest-gap", N_("A small gap between the errors is of no use if both are high.")
)
BOTH_ERRORS = known(
    "pruning.both-errors", N_("You combined the two errors. Only one is measured on new records.")
)
ERROR_FOR_SIZE = known(
    "pruning.error-for-size", N_("That is an error rate. The number of leaves is asked.")
)
OTHER_FIT = known(
    "pruning.other-fit", N_("Ask whether a larger or a smaller tree would do better.")
)
