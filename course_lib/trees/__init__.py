"""Decision trees.

To follow the lecture, read `measures`, `splits`, `growth`, then `pruning`. `settings` tells ID3
from CART; `c45` and `c45_pruning` hold what C4.5 adds. `engine` is bookkeeping for speed.
"""

from course_lib.trees.c45 import C45Settings
from course_lib.trees.if_then import Condition, Rule, as_rules
from course_lib.trees.measures import impurity
from course_lib.trees.models import C45, CART, ID3
from course_lib.trees.pruning import (
    Pruning,
    error_bound,
    penalised_error,
    prune_by_bounds,
    prune_by_penalty,
    prune_by_validation,
    tree_of,
)
from course_lib.trees.settings import Settings
from course_lib.trees.splits import Comparison, Split, compare, split
from course_lib.trees.tree import Node, Rival, Tree
from course_lib.trees.written import from_leaves, split_from_counts

__all__ = [
    "C45",
    "CART",
    "ID3",
    "C45Settings",
    "Comparison",
    "Condition",
    "Node",
    "Pruning",
    "Rival",
    "Rule",
    "Settings",
    "Split",
    "Tree",
    "as_rules",
    "compare",
    "error_bound",
    "from_leaves",
    "impurity",
    "penalised_error",
    "prune_by_bounds",
    "prune_by_penalty",
    "prune_by_validation",
    "split",
    "split_from_counts",
    "tree_of",
]
