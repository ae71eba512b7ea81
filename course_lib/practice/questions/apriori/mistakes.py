"""The mistakes that a marker knows in chapter 6."""

from course_lib.language import N_
from course_lib.practice.parts import known

# Apriori's levels
ANY_ITEM = known(
    "apriori.any-item", N_("That counts baskets with any of the items. They must hold them all.")
)
EXACT = known("apriori.exact-basket", N_("A basket that holds other items as well counts too."))
SHARE = known("apriori.share", N_("That is a share. A support count is a number of baskets."))
PER_ITEM = known(
    "apriori.per-item", N_("Multiply the support by the number of baskets, not of items.")
)
PERCENT = known(
    "apriori.percent", N_("You used the percentage as it stands. Take that share of the baskets.")
)
DOWN = known("apriori.rounded-down", N_("That count falls short of the support. Always round up."))
UNROUNDED = known("apriori.not-rounded", N_("A count of baskets is a whole number."))
STRICT = known(
    "apriori.strict", N_("You dropped what sits exactly on the threshold. Reaching it is enough.")
)
BELOW = known("apriori.below", N_("Those are the ones that fall short of the threshold."))
ON = known(
    "apriori.on-threshold", N_("The threshold is a minimum: what lies above it is kept too.")
)
LAX = known("apriori.lax", N_("You kept itemsets that are one basket short of the minimum count."))
UNCOUNTED = known(
    "apriori.uncounted",
    N_("Those are all the candidates. Keep only those whose count is high enough."),
)
EVERY = known(
    "apriori.every-itemset",
    N_(
        "That is every combination. Candidates come only from the frequent itemsets of the level "
        "before."
    ),
)
OVERLAP = known(
    "apriori.any-overlap",
    N_("Join two itemsets only if they agree on all their items but the last."),
)
CHAINED = known(
    "apriori.chained",
    N_("You joined the end of one itemset to the start of another. The two must start alike."),
)
SUFFIX = known("apriori.suffix", N_("You joined itemsets that end alike. They must start alike."))
FIRST_ONLY = known(
    "apriori.first-item",
    N_("Sharing the first item is not enough: only the last items may differ."),
)
EXTENDED = known(
    "apriori.extended",
    N_("You added single items to each itemset. Join two itemsets of the same level."),
)
NEIGHBOURS = known(
    "apriori.neighbours",
    N_("Join each two itemsets with the same prefix, not only neighbours in the list."),
)
EARLY = known(
    "apriori.already-pruned", N_("You have pruned already. List all that the join makes.")
)
UNPRUNED = known(
    "apriori.no-pruning",
    N_("The join vouches for only two subsets. Check the others before you count."),
)
PRUNED = known("apriori.the-pruned", N_("Those are the ones that pruning removes."))
ONE_SUBSET = known(
    "apriori.one-subset",
    N_("Check every subset. A single one that is not frequent prunes the candidate."),
)
COUNTED = known(
    "apriori.already-counted",
    N_("Those are the frequent ones. Pruning looks only at subsets, before any count."),
)
LONGEST = known(
    "apriori.longest",
    N_(
        "Maximal does not mean longest. A shorter itemset with no frequent superset is maximal too."
    ),
)
COMMONEST = known(
    "apriori.commonest", N_("Maximal is about supersets, not about the highest count.")
)
SWAPPED = known(
    "apriori.closed-for-maximal",
    N_(
        "You swapped the two notions. Closed compares counts; maximal asks whether a superset is "
        "frequent."
    ),
)
OTHERS = known(
    "apriori.the-others", N_("Those are the other frequent itemsets: the ones that fail the test.")
)
SUBSETS = known(
    "apriori.subsets",
    N_("You compared each itemset with its subsets. Compare it with its supersets."),
)
BOTH_DROPPED = known(
    "apriori.both-dropped",
    N_("When an itemset and a superset have the same count, only the smaller one is ruled out."),
)
SOME_LOWER = known(
    "apriori.some-superset",
    N_("One superset with a lower count is not enough. All of them must have a lower count."),
)
NOT_MAXIMAL = known(
    "apriori.maximal-left-out",
    N_("A maximal itemset is closed too, since all its supersets are rarer."),
)

# The lattice
DIVIDED = known("apriori.division", N_("The number of subsets is a binomial coefficient, not N/k."))
ORDERED = known(
    "apriori.ordered",
    N_("That counts an itemset several times, in different orders. Divide by k!."),
)
REPEATS = known(
    "apriori.repeats", N_("Choose k different items out of N, in no order: that is C(N, k).")
)
ALL_SIZES = known("apriori.all-sizes", N_("That counts itemsets of other sizes too."))
ITSELF = known("apriori.itself", N_("That includes the pair itself, which is not larger."))
NEXT_LEVEL = known("apriori.next-level", N_("Those are only the itemsets with one more item."))
NOT_FREE = known(
    "apriori.not-free",
    N_("A superset holds both items of the pair. Only the other items can be taken or left."),
)
TWICE = known(
    "apriori.twice", N_("Each further item doubles the number of choices: that is a power of 2.")
)
FULL = known(
    "apriori.full-itemset",
    N_("The itemset of all the items is a superset too. Take away only the pair itself."),
)

# The hash tree
SHIFTED = known(
    "apriori.shifted-hash", N_("You hashed p itself. Take 1 from it before you divide.")
)
WRONG_PLACE = known(
    "apriori.wrong-place",
    N_("The root hashes the first item, the next level the second, and so on."),
)
FROM_ALL = known("apriori.from-all", N_("A node shares out only the candidates that reached it."))
ONE_SPLIT = known(
    "apriori.one-split", N_("Split again wherever a node still holds too many candidates.")
)
ALWAYS_SPLIT = known(
    "apriori.always-split", N_("Do not split a node whose candidates fit in a leaf.")
)
FULL_SPLIT = known(
    "apriori.full-leaf",
    N_("A leaf may be full. Split it only when it holds more than its capacity."),
)
NOT_LEAVES = known(
    "apriori.not-leaves",
    N_("Count only the leaves that hold a candidate: no empty branch, and no inner node."),
)
TOO_LATE = known(
    "apriori.too-late",
    N_("Hash an item only if enough items follow it in t to complete an itemset."),
)
ONE_ROUTE = known(
    "apriori.one-route",
    N_("A transaction takes several routes: one for each item that can come next."),
)
ALL_STORED = known(
    "apriori.all-candidates", N_("That is every candidate, but t does not reach every leaf.")
)
MATCHES = known(
    "apriori.matches", N_("Take all that the leaves reached hold, whether t contains it or not.")
)
LEAVES = known(
    "apriori.leaves-for-candidates",
    N_("That is the number of leaves reached. Count the candidates in them."),
)
AGAIN = known("apriori.leaf-again", N_("A leaf that several routes reach is opened only once."))
COMPARED = known(
    "apriori.compared", N_("Reaching a leaf is not enough: t must contain a candidate to count it.")
)
OWN_SUBSETS = known(
    "apriori.own-subsets",
    N_("Those are the itemsets of t itself. Only the stored candidates matter."),
)

# Rules
WHOLE = known(
    "apriori.whole-rule", N_("That counts only the baskets that hold both sides of the rule.")
)
ALONE = known(
    "apriori.side-alone", N_("That leaves out the baskets that hold both sides of the rule.")
)
LACKING = known("apriori.lacking", N_("That counts the baskets that lack the itemset."))
OTHER_SIDE = known("apriori.other-side", N_("That is the count of the other side of the rule."))
ONE_SIDE = known(
    "apriori.one-side", N_("That is for one side alone. The baskets must hold both sides.")
)
NOT_ALL = known(
    "apriori.not-all-baskets", N_("N counts every basket once, even those that hold neither side.")
)
IS_CONFIDENCE = known(
    "apriori.confidence-for-support",
    N_("You divided by the count of one side. The support divides by N."),
)
IS_COUNT = known(
    "apriori.count-for-share", N_("That is a support count. You have not divided it yet.")
)
IS_SUPPORT = known(
    "apriori.support-for-confidence",
    N_("That is the support. The confidence divides by the left side's count."),
)
REVERSED = known(
    "apriori.reversed",
    N_("You swapped the two sides. The confidence divides by the left side's count."),
)
INVERTED = known("apriori.inverted", N_("That fraction is upside down."))
MIXED = known(
    "apriori.counts-and-shares",
    N_("You mixed counts with shares, so a factor N is missing or left over."),
)
FAILING = known("apriori.failing", N_("That is the share of the baskets with X that lack Y."))
IS_LIFT = known(
    "apriori.lift-for-confidence", N_("That is the lift. The confidence is only σ(XY)/σ(X).")
)
STOPPED = known(
    "apriori.confidence-for-lift", N_("That is the confidence. Compare it with a support.")
)
WRONG_SUPPORT = known(
    "apriori.wrong-support", N_("Divide the confidence by the support of the right side alone.")
)
SUPPORT_ON_TOP = known(
    "apriori.support-on-top", N_("You started from the rule's support. Start from its confidence.")
)
NOT_A_RATIO = known(
    "apriori.not-a-ratio",
    N_("The lift is a ratio: divide the confidence by the support of the right side."),
)
EFFECT = known("apriori.effect", N_("Compare the lift with 1. The confidence alone cannot tell."))
SOME_CUTS = known(
    "apriori.some-cuts", N_("Try every cut: a left side may hold one item or several.")
)
ALL_RULES = known(
    "apriori.all-rules",
    N_("Those are all the rules. Keep only the ones whose confidence is high enough."),
)
TWO_PLACES = known(
    "apriori.two-places", N_("An item has three places: left, right, or out of the rule.")
)
EMPTY_SIDE = known(
    "apriori.empty-side",
    N_("Either side can be the empty one, and the way with both empty counts once."),
)
