"""Frequent itemsets and association rules.

Read `frequent.apriori` first: it calls `candidates` to join and prune, and `counting` to count.
"""

from course_lib.association.frequent import Candidate, Level, Run, apriori
from course_lib.association.hashing import HashTree, Visit, hash_tree
from course_lib.association.rules import Rule, rule, support_count

__all__ = [
    "Candidate",
    "HashTree",
    "Level",
    "Rule",
    "Run",
    "Visit",
    "apriori",
    "hash_tree",
    "rule",
    "support_count",
]
