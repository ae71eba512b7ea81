"""Written questions on chapter 3."""

from course_lib.language import N_
from course_lib.practice.prose import written

written(
    "trees.gain-bias",
    N_(
        "ID3 tends to favour attributes with many distinct values. Explain where this weakness "
        "comes from."
    ),
    N_(
        "ID3 chooses the attribute with the highest information gain: the parent's entropy, less "
        "the weighted mean of its children's. Many values make many small children, and a small "
        "child is often pure by luck alone. Nothing in the formula charges for the branches. At "
        "the extreme, an identifier puts one record in each child, and gets the highest possible "
        "gain. The tree is then wide, and it overfits: it says nothing about new records."
    ),
    [
        N_("ID3 chooses by information gain, which is defined."),
        N_("Many values give small children, which are pure or nearly so."),
        N_("The identifier is given as the extreme case."),
        N_("The consequence is overfitting."),
    ],
)
written(
    "trees.gain-ratio-use",
    N_("Describe the gain ratio, and explain its use."),
    N_(
        "The gain ratio is the information gain divided by the split information, −Σ (n_j/n) "
        "log2(n_j/n), where branch j holds n_j of the node's n records. That denominator ignores "
        "the classes. It grows as the records are scattered over more branches, and is log2(k) "
        "for k equal ones. C4.5 chooses the highest ratio, so an attribute with many values needs "
        "a much higher gain to win. This reduces the bias, but does not remove it."
    ),
    [
        N_("The gain is divided by the split information."),
        N_("The split information is the entropy of the branch sizes."),
        N_("It grows with the number of branches, which handicaps attributes with many values."),
        N_("C4.5 uses it, and the bias is reduced but not removed."),
    ],
)
written(
    "trees.impurity-measures",
    N_(
        "What is the impurity of a node? Give two measures of it, with their smallest and largest "
        "values."
    ),
    N_(
        "The impurity says how mixed the classes of a node's records are. With p the share of "
        "each class, the Gini index is 1 − Σ p² and the entropy is −Σ p log2 p. Both are 0 at a "
        "pure node, and largest when the C classes are equally frequent: 1 − 1/C for Gini, and "
        "log2(C) for the entropy. A tree chooses the split that lowers the impurity most."
    ),
    [
        N_("Impurity measures how mixed the classes are."),
        N_("Two formulas are given correctly."),
        N_("Both are 0 at a pure node."),
        N_("The maximum is given, for equally frequent classes."),
    ],
)
written(
    "trees.growing",
    N_("Describe how ID3 builds a tree, and when it stops."),
    N_(
        "All the records start at the root. For each attribute, ID3 computes the information "
        "gain: the node's entropy, less the weighted mean entropy of the children. It splits on "
        "the highest gain, with a branch for each value, then does the same in each child, on "
        "that child's records and the remaining attributes. It stops when a node is pure or no "
        "attribute is left, and the leaf predicts its majority class. It is greedy: no choice is "
        "ever undone."
    ),
    [
        N_("The attribute with the highest information gain is chosen."),
        N_("There is a branch for each value."),
        N_("The method is repeated in each child, on its own records."),
        N_("It stops at a pure node or when no attribute is left, and predicts the majority."),
    ],
)
written(
    "trees.three-algorithms",
    N_("Compare ID3, C4.5 and CART."),
    N_(
        "All three grow a tree from the top down, taking the best split at each node. ID3 uses "
        "information gain, takes nominal attributes only, gives each value a branch, and does not "
        "prune. C4.5 uses the gain ratio, handles numeric attributes and missing values, and "
        "prunes. CART uses the Gini index and always makes two branches, by a threshold or by two "
        "groups of values; it prunes too."
    ),
    [
        N_("All three grow the tree greedily, from the top down."),
        N_("Each one's score is named: information gain, gain ratio, Gini."),
        N_("CART is binary, and the others give each nominal value a branch."),
        N_("C4.5 adds numeric attributes, missing values and pruning to ID3."),
    ],
)
written(
    "trees.numeric",
    N_("How does a decision tree split on a numeric attribute? Why not give each value a branch?"),
    N_(
        "The values at the node are sorted, and the midpoint between each two neighbours is a "
        "candidate threshold. Each gives a split in two, at most the threshold or above it, whose "
        "weighted impurity is computed. The lowest wins, and then competes with the other "
        "attributes. The attribute can be cut again lower down. A branch for each value would act "
        "as an identifier: tiny pure children, and no branch for a new value."
    ),
    [
        N_("The values are sorted, and the midpoints are the candidates."),
        N_("Each threshold gives two branches, and the lowest weighted impurity wins."),
        N_("A branch for each value would overfit, and fail on new values."),
    ],
)
written(
    "trees.rules",
    N_("How is a decision tree turned into rules? What can be said of those rules?"),
    N_(
        "Each leaf gives one rule. Its conditions are the answers on the way from the root, "
        "joined by AND, and its conclusion is the leaf's majority class. The rules exclude each "
        "other and together cover the values that the tree knows, so their order does not matter "
        "and they classify as the tree does. Each can be read, and checked, on its own."
    ),
    [
        N_("There is one rule for each leaf."),
        N_("The conditions on the way from the root are joined by AND."),
        N_("The conclusion is the leaf's class."),
        N_("A record meets just one rule, so their order does not matter."),
    ],
)
