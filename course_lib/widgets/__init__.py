"""What is live in a notebook: the explorers, the sheets and the solver."""

from course_lib.widgets.answering import drill, mock_exam, sheet, standing
from course_lib.widgets.association import apriori, hash_tree
from course_lib.widgets.bayes import naive_bayes
from course_lib.widgets.evaluation import confusion, imbalance
from course_lib.widgets.pruning import overfitting, pruning, tree_choice
from course_lib.widgets.roc import threshold
from course_lib.widgets.solving.page import solver
from course_lib.widgets.trees import growth, impurity, splits
from course_lib.widgets.validation import resampling

__all__ = [
    "apriori",
    "confusion",
    "drill",
    "growth",
    "hash_tree",
    "imbalance",
    "impurity",
    "mock_exam",
    "naive_bayes",
    "overfitting",
    "pruning",
    "resampling",
    "sheet",
    "solver",
    "splits",
    "standing",
    "threshold",
    "tree_choice",
]
