"""Growing a tree: the one routine behind ID3, C4.5 and CART."""

from collections.abc import Hashable, Sequence
from itertools import count

import numpy as np

from course_lib import inputs
from course_lib.attributes import Attribute
from course_lib.language import tr
from course_lib.progress import progress
from course_lib.trees.engine import Frontier
from course_lib.trees.measures import TINY
from course_lib.trees.settings import Settings
from course_lib.trees.tree import Tree


def grow(
    matrix: np.ndarray,
    y: np.ndarray,
    attributes: Sequence[Attribute],
    classes: Sequence[Hashable],
    settings: Settings,
) -> Tree:
    """Split every node on its best test, until no node can be split.

    The lecture's recursion treats one node after another. This treats all the nodes of a level,
    the frontier, together, which gives the same tree: count, stop, score, split.
    """
    names = [attribute.name for attribute in attributes]
    root = settings.root
    imposed = None if root is None else names.index(inputs.one_of("root", root, names))
    frontier = Frontier(matrix, y, attributes, len(classes), settings)
    for depth in progress(count(), tr("Growing the tree")):
        # Count the classes at each node.
        counts = frontier.class_counts()

        # Stop at the nodes that are pure or too small, and at the depth limit.
        sizes = counts.sum(axis=0)
        mixed = (counts.max(axis=0) < sizes - TINY) & (sizes >= 2 * settings.min_leaf - TINY)
        if depth == settings.max_depth or not np.count_nonzero(mixed):
            break

        # At each of the others, score the best test on each attribute.
        offers = frontier.best_tests(mixed)
        scores = settings.scores(offers, attributes, len(y))

        # Split on the highest score; among equals, the first. The children are the next frontier.
        if depth > 0 or imposed is None:
            frontier.split(scores)
        elif offers.gain[imposed, 0] > -np.inf:
            frontier.split(scores, imposed)
        else:
            refusal = tr("{name} cannot split these records, so it cannot be the root.")
            raise ValueError(refusal.format(name=repr(root)))
    counts, tests, contests = frontier.grown()
    return Tree(tuple(attributes), tuple(classes), counts, tests, settings, contests)
