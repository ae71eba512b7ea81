"""True and false statements on chapter 6."""

from numpy.random import Generator

from course_lib.language import N_, tr
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.question import Question
from course_lib.practice.registry import kind

_CLAIMS = {
    "apriori.claim-subsets": (
        N_("If ABC is frequent, then AB, AC and BC are always frequent."),
        N_("If AB, AC and BC are frequent, then ABC is always frequent."),
        N_("The three pairs may come from different baskets."),
    ),
    "apriori.claim-supersets": (
        N_("If AB is not frequent, then ABC is never frequent."),
        N_("If ABC is not frequent, then AB is never frequent."),
        N_("Many baskets may hold A and B without C."),
    ),
    "apriori.claim-reverse": (
        N_("The rules A → B and B → A can differ in their confidence."),
        N_("The rules A → B and B → A can differ in their support count."),
        N_("Both rules count the baskets that hold A and B together."),
    ),
    "apriori.claim-moving": (
        N_("The rule AB → C can have a higher confidence than A → BC."),
        N_("The rule A → BC can have a higher confidence than AB → C."),
        N_("The two share their numerator, and σ(A) is at least σ(AB)."),
    ),
    "apriori.claim-passes": (
        N_("Apriori reads the baskets once for each size that it counts."),
        N_("Apriori reads the baskets once for each itemset that it counts."),
        N_("One pass counts all the candidates of a level together."),
    ),
    "apriori.claim-prefix": (
        N_("Apriori joins two 3-itemsets only if they share their first two items."),
        N_("Apriori joins two 3-itemsets only if they share their last two items."),
        N_("The join needs a common prefix: ABC and ABD give ABCD."),
    ),
    "apriori.claim-hash-leaves": (
        N_("The leaves of a hash tree store the candidates to be counted."),
        N_("The leaves of a hash tree store the transactions to be read."),
        N_(
            "The tree is built before any transaction is read, and transactions leave no trace in "
            "it."
        ),
    ),
    "apriori.claim-hash-match": (
        N_("A transaction can reach a leaf and contain none of its candidates."),
        N_("A transaction can contain a candidate and fail to reach its leaf."),
        N_(
            "Every itemset of the transaction is hashed, so it reaches each candidate that it "
            "contains."
        ),
    ),
    "apriori.claim-pruning": (
        N_("Pruning a candidate needs only the frequent itemsets of the last level."),
        N_("Counting a candidate needs only the frequent itemsets of the last level."),
        N_(
            "The counts of its subsets bound a candidate's count, but finding it takes the baskets."
        ),
    ),
    "apriori.claim-threshold": (
        N_("Raising the minimum support never adds a frequent itemset."),
        N_("Lowering the minimum support never adds a frequent itemset."),
        N_("A lower threshold keeps every frequent itemset, and may let others in."),
    ),
    "apriori.claim-lift": (
        N_("A rule with a confidence of 90% can have a lift below 1."),
        N_("A rule with a confidence of 100% can have a lift below 1."),
        N_("The lift is then 1 divided by the support of the right side, which is at most 1."),
    ),
    "apriori.claim-independence": (
        N_("A rule whose two sides are independent has a lift of 1."),
        N_("A rule whose two sides are independent has a lift of 0."),
        N_(
            "Independence makes the confidence equal to the support of the right side, so their "
            "ratio is 1."
        ),
    ),
    "apriori.claim-bound": (
        N_("The confidence of a rule is always at least as high as its support."),
        N_("The support of a rule is always at least as high as its confidence."),
        N_("Both divide σ(XY), and the support divides it by N, which is at least σ(X)."),
    ),
    "apriori.claim-maximal": (
        N_("A maximal frequent itemset is always a closed one."),
        N_("A closed frequent itemset is always a maximal one."),
        N_("A closed itemset may have a superset that is rarer, and yet frequent."),
    ),
    "apriori.claim-recover": (
        N_("The closed frequent itemsets and their counts give every frequent itemset's count."),
        N_("The maximal frequent itemsets and their counts give every frequent itemset's count."),
        N_(
            "Maximal itemsets tell which itemsets are frequent, but a subset's count may be higher."
        ),
    ),
    "apriori.claim-order": (
        N_("Putting the items in another order can change what the join makes."),
        N_("Putting the items in another order can change what is frequent."),
        N_(
            "A support count depends on the baskets alone, and every order finds all that is "
            "frequent."
        ),
    ),
}


@kind("apriori.true-statement", N_("What Apriori does and does not guarantee"))
def true_statement(rng: Generator) -> Question:
    claims = [
        Claim(name, tr(true), tr(false), tr(why)) for name, (true, false, why) in _CLAIMS.items()
    ]
    hints = [
        tr("Recall how each count is made."),
        tr("Try to break each statement with a few baskets."),
    ]
    return which_is_true(rng, claims, hints)
