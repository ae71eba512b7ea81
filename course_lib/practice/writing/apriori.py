"""Written questions on chapter 6."""

from course_lib.language import N_
from course_lib.practice.prose import written

written(
    "apriori.principle",
    N_("State the Apriori principle, justify it, and say how the algorithm uses it."),
    N_(
        "Every subset of a frequent itemset is frequent. A basket that holds an itemset holds each "
        "of its subsets, so adding an item never raises the support count. Hence no superset of an "
        "itemset that is not frequent can be frequent. Apriori builds its candidates from the "
        "frequent itemsets of the level before, and drops, without counting it, any candidate that "
        "has a subset which is not frequent."
    ),
    [
        N_("States that all the subsets of a frequent itemset are frequent."),
        N_("Justifies it: a basket that holds an itemset holds its subsets."),
        N_("Says that the supersets of a rare itemset are dropped without being counted."),
    ],
)
written(
    "apriori.one-level",
    N_(
        "Describe how Apriori goes from the frequent 2-itemsets to the frequent 3-itemsets. Which "
        "step reads the database?"
    ),
    N_(
        "With the items in order, it joins each two frequent pairs that share their first item: AB "
        "and AC give ABC. It prunes every candidate with a pair that is not frequent: ABC goes if "
        "BC is rare. It then counts the remaining candidates, and keeps those that reach the "
        "threshold. Only the counting reads the database, in one pass for the whole level."
    ),
    [
        N_("Joins the pairs that have a common prefix."),
        N_("Prunes the candidates that have a subset which is not frequent."),
        N_("Counts the rest, and compares each count with the threshold."),
        N_("Says that only the counting reads the database, once for the level."),
    ],
)
written(
    "apriori.why-hash-tree",
    N_(
        "What is the hash tree for in Apriori? Say what it stores, and how a transaction is "
        "handled."
    ),
    N_(
        "It speeds up support counting. Its leaves store the candidates of one size, placed by "
        "hashing their first item, then their second, and so on. A transaction is sent down by "
        "hashing each item that can come next in one of its itemsets. It is compared only with the "
        "candidates of the leaves that it reaches, and raises the count of those that it contains."
    ),
    [
        N_("Says that it spares comparing each transaction with every candidate."),
        N_("Says that the leaves store candidates, placed by hashing their items in turn."),
        N_("Says that a transaction is compared only with the leaves that it reaches."),
    ],
)
written(
    "apriori.misleading-confidence",
    N_(
        "The rule tea → coffee has a confidence of 75%, and 80% of all customers buy coffee. Is "
        "the rule interesting? Justify your answer."
    ),
    N_(
        "Not as a reason to offer coffee to tea buyers. They buy coffee less often than customers "
        "in general: 75% against 80%. The lift is 0.75/0.80, about 0.94, which is below 1, so the "
        "association is slightly negative. The confidence is high only because coffee is common: "
        "it ignores the support of the right side."
    ),
    [
        N_("Compares the confidence with the support of coffee."),
        N_("Gives the lift, and notes that it is below 1."),
        N_("Concludes that tea makes coffee less likely, despite the high confidence."),
    ],
)
written(
    "apriori.choosing-support",
    N_("What happens if the minimum support is set too high? And too low?"),
    N_(
        "Too high, and Apriori finds only a few obvious itemsets, missing associations between "
        "rare but valuable items. Too low, and the candidates and frequent itemsets multiply, "
        "which costs time, memory and passes. The rules are then too many to read, and many rest "
        "on so few baskets that they may be due to chance."
    ),
    [
        N_("Too high: associations between rare items are missed."),
        N_("Too low: the number of candidates, and so the cost, explodes."),
        N_("Too low: there are too many rules, some of them due to chance."),
    ],
)
written(
    "apriori.rule-pruning",
    N_(
        "The rule AB → C falls short of the minimum confidence. What can you say of A → BC and of "
        "C → AB, without reading the baskets? Justify your answer."
    ),
    N_(
        "All three rules have σ(ABC) as their numerator. Since σ(A) is at least σ(AB), the "
        "confidence of A → BC is at most that of AB → C, so it falls short too. Nothing follows "
        "for C → AB: its denominator σ(C) may be smaller or larger than σ(AB)."
    ),
    [
        N_("Notes that the rules of one itemset share their numerator."),
        N_("Uses σ(A) ≥ σ(AB) to reject A → BC."),
        N_("Says that nothing follows for C → AB."),
    ],
)
written(
    "apriori.closed-or-maximal",
    N_(
        "Define closed and maximal frequent itemsets. What is lost by keeping only the ones, or "
        "only the others?"
    ),
    N_(
        "A frequent itemset is closed if no superset has the same count, and maximal if no "
        "superset is frequent. Every maximal itemset is closed. The closed ones lose nothing: an "
        "itemset's count is the highest count among the closed itemsets that contain it. The "
        "maximal ones are fewer, and tell which itemsets are frequent, but not their counts."
    ),
    [
        N_("Closed: no superset has the same count."),
        N_("Maximal: no superset is frequent."),
        N_("Says that closed itemsets keep all the counts, and maximal ones do not."),
    ],
)
