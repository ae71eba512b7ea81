"""Frequent itemsets and association rules.

Read `frequent.apriori` first: it calls `candidates` to join and prune, and `counting` to count.
"""

from course_lib.association.candidates import Candidate, Generation, join_and_prune
from course_lib.association.frequent import Level, Run, apriori
from course_lib.association.hashing import HashTree, Visit, hash_tree
from course_lib.association.rules import PossibleRules, Rule, rule, rule_from_counts, support_count

__all__ = [
    "Candidate",
    "Generation",
    "HashTree",
    "Level",
    "PossibleRules",
    "Rule",
    "Run",
    "Visit",
    "apriori",
    "hash_tree",
    "join_and_prune",
    "rule",
    "rule_from_counts",
    "support_count",
]
