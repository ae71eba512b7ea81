"""The course's pictures. Each function returns a `Picture`, which shows in a notebook.

`picture.save("tree.pdf")` writes it, and `picture.draw(ax)` paints it on Axes of your own.
"""

from course_lib.plots.association import itemsets_by_size, lattice
from course_lib.plots.bayes import posterior
from course_lib.plots.evaluation import confusion, imbalance
from course_lib.plots.hashing import hash_tree
from course_lib.plots.pruning import error_curves, penalised_errors, regions
from course_lib.plots.roc_space import roc, scores
from course_lib.plots.splitting import gains, impurity, split, thresholds
from course_lib.plots.trees import tree
from course_lib.plots.validation import folds, spread

__all__ = [
    "confusion",
    "error_curves",
    "folds",
    "gains",
    "hash_tree",
    "imbalance",
    "impurity",
    "itemsets_by_size",
    "lattice",
    "penalised_errors",
    "posterior",
    "regions",
    "roc",
    "scores",
    "split",
    "spread",
    "thresholds",
    "tree",
]
