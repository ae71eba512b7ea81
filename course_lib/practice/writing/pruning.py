"""Written questions on chapter 4."""

from course_lib.language import N_
from course_lib.practice.prose import written

written(
    "pruning.overfitting",
    N_("What is overfitting? How do you recognise it in a decision tree, and what causes it?"),
    N_(
        "A tree overfits when it fits the accidents of its training records, and not "
        "only the pattern. Its training error is low and keeps falling as it grows, "
        "while its error on new records is much higher, and rises. The causes are noise"
        " in the data, and leaves that rest on too few records, in a tree that is too "
        "large for the sample."
    ),
    [
        N_("The model fits peculiarities of the training set that do not generalise."),
        N_("The training error is low, and the test error is clearly higher."),
        N_("It appears as the tree grows: one error falls while the other rises."),
        N_("A cause: noise, or too few records for the size of the tree."),
    ],
)

written(
    "pruning.training-error",
    N_(
        "Why is the training error not enough to choose between two trees? How can it "
        "be corrected for the complexity of the model?"
    ),
    N_(
        "The training error is measured on the records that shaped the tree, so it is "
        "optimistic, and it never rises when the tree grows: it would always choose the"
        " larger tree. Add a penalty Ω for each leaf: the penalised error is (errors + "
        "Ω × leaves) / N. An extra leaf must then save more than Ω errors. Choose the "
        "tree with the lower penalised error, and state Ω, since the winner depends on "
        "it."
    ),
    [
        N_("The training error is optimistic, and always favours the larger tree."),
        N_("A penalty is added for each leaf."),
        N_("The formula: (errors + Ω × leaves) / N."),
        N_("The choice depends on Ω: a higher one favours the smaller tree."),
    ],
)

written(
    "pruning.pre-and-post",
    N_(
        "Compare stopping a tree's growth early with pruning it afterwards. Give one "
        "advantage of each."
    ),
    N_(
        "Early stopping, or pre-pruning, refuses a split during growth, by a limit on "
        "the depth, the size of a node or the gain. It is cheap, since the large tree "
        "is never built. But it is short-sighted: a split that gains nothing may open "
        "the way to very good ones. Post-pruning grows the whole tree, then replaces "
        "subtrees with leaves from the bottom up. It costs more, but judges each split "
        "with all that lies under it, so it usually gives a better tree."
    ),
    [
        N_("Early stopping acts during growth, by a rule such as a depth limit or a least gain."),
        N_("Post-pruning grows the whole tree, then replaces subtrees with leaves."),
        N_("Early stopping takes less work."),
        N_("Post-pruning does not miss the good splits that lie under a poor one."),
    ],
)

written(
    "pruning.reduced-error-method",
    N_(
        "Describe reduced-error pruning. Which sets of records does it need, and what "
        "is its drawback?"
    ),
    N_(
        "Grow the tree on a training set. Then, from the bottom up, compare each "
        "subtree with one leaf that predicts the majority of its training records. "
        "Replace the subtree if the leaf makes no more errors on a separate validation "
        "set. Those records have then shaped the tree, so a third set is needed to test"
        " it. The drawback is that fewer records are left for growth, which matters "
        "when data is scarce."
    ),
    [
        N_("The errors are counted on a validation set that took no part in growth."),
        N_("From the bottom up, a subtree becomes a leaf if that makes no more errors."),
        N_("The final estimate needs a separate test set."),
        N_("The drawback: fewer records are left to grow the tree."),
    ],
)

written(
    "pruning.pessimistic-bound",
    N_(
        "How does C4.5 decide whether to prune a subtree, with no validation set? Why "
        "can one leaf win, although it never makes fewer training errors?"
    ),
    N_(
        "C4.5 replaces each leaf's training error rate with the upper limit of a "
        "confidence interval around it. It weights the leaves' bounds by their sizes, "
        "works out the bound of the node merged into one leaf, and prunes if that is no"
        " higher. The margin above the observed rate is wide for a leaf of few records."
        " The merged leaf holds them all, so its margin is narrower, which can outweigh"
        " a few more errors."
    ),
    [
        N_("Each leaf gets a pessimistic estimate: an upper bound on its error rate."),
        N_("The subtree's estimate is the mean of these, weighted by the leaves' sizes."),
        N_("It is pruned if the merged leaf's bound is no higher."),
        N_("Small leaves get wide margins, and the merged leaf a narrow one."),
    ],
)

written(
    "pruning.curves",
    N_(
        "Describe how the training error and the test error change as a tree gains "
        "leaves. Where does it underfit, where does it overfit, and which size do you "
        "choose?"
    ),
    N_(
        "The training error falls all along, towards zero. The test error falls at "
        "first, reaches a minimum, then rises. Before the minimum both errors are high:"
        " the tree underfits, with high bias. After it the errors move apart: the tree "
        "overfits, with high variance. Choose the size at the minimum, found on a "
        "validation set or by cross-validation, and not on the final test set."
    ),
    [
        N_("The training error never rises."),
        N_("The test error falls, then rises."),
        N_("Underfitting lies before the minimum, and overfitting after it."),
        N_("The size is chosen at the lowest error on records that training did not see."),
    ],
)

written(
    "pruning.what-is-removed",
    N_(
        "A student writes: “Pruning removes the noisy records from the data, so it "
        "lowers the training error.” Correct this statement."
    ),
    N_(
        "Pruning removes tests, not records. A subtree is replaced with one leaf, which"
        " holds all its records and predicts their majority class. The training error "
        "therefore rises, or stays as it was. The aim is a lower error on new records, "
        "and a tree that is easier to read."
    ),
    [
        N_("Branches are removed, and every record stays."),
        N_("The new leaf predicts the majority class of those records."),
        N_("The training error rises or stays the same."),
        N_("The aim is a lower generalisation error."),
    ],
)
