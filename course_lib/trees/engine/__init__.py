"""The bookkeeping that makes trees fast. The course needs none of it.

These names are all that the rest of `trees` may use. `docs/tree-engine.md` describes them.
"""

from course_lib.trees.engine.contest import Contest
from course_lib.trees.engine.counting import check_counts
from course_lib.trees.engine.frontier import Frontier
from course_lib.trees.engine.raising import Raiser
from course_lib.trees.engine.routing import Records, Tests
from course_lib.trees.engine.scoring import best_subset, divisions

__all__ = [
    "Contest",
    "Frontier",
    "Raiser",
    "Records",
    "Tests",
    "best_subset",
    "check_counts",
    "divisions",
]
