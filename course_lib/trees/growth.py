"""Growing a tree: the one routine behind ID3, C4.5 and CART.

The lecture's recursion treats one node after another. This treats all the nodes of a level
together, which gives the same tree: count, stop, score, choose, descend.
"""

from collections.abc import Hashable, Sequence

import numpy as np

from course_lib import inputs
from course_lib.attributes import Attribute
from course_lib.language import tr
from course_lib.progress import progress
from course_lib.trees.building import Builder
from course_lib.trees.contest import Contest
from course_lib.trees.measures import TINY, error
from course_lib.trees.routing import Records
from course_lib.trees.rules import Rules
from course_lib.trees.tree import Tree


def grow(
    matrix: np.ndarray,
    y: np.ndarray,
    attributes: Sequence[Attribute],
    classes: Sequence[Hashable],
    rules: Rules,
) -> Tree:
    """Split every node on its best test, until no node can be split."""
    contest, builder = Contest(matrix, y, attributes, rules), Builder()
    records, n_nodes = Records.at_root(len(y)), 1
    depths = (depth for depth in range(len(y)))  # no deeper, but how deep is not known
    for depth in progress(depths, "Growing the tree"):
        # Count the classes at each node of this level.
        counts = records.class_counts(y, len(classes), n_nodes)
        builder.add_level(counts)

        # Stop at the nodes that are pure or too small.
        sizes = counts.sum(axis=0)
        mixed = (error(counts, sizes) > TINY) & (sizes >= 2 * rules.min_leaf - TINY)
        if depth == rules.max_depth or not mixed.any():
            break
        records = records.only_at(mixed)

        # Score the best test on each attribute, at each of the other nodes.
        scores = contest.score(records, counts[:, mixed])

        # Choose the highest score; among equals, the first attribute.
        imposed = depth == 0 and rules.root is not None
        tests = contest.choose(
            _only(rules.root, attributes, contest.offers.gain) if imposed else scores
        )
        builder.add_tests(mixed, tests, contest.offers, scores)

        # Send each record down to its child.
        records, _ = tests.descend(matrix, records, rules.spread)
        if not (n_nodes := int(tests.branches.sum())):
            break
    return builder.tree(tuple(attributes), tuple(classes), rules)


def _only(root: Hashable, attributes: Sequence[Attribute], gains: np.ndarray) -> np.ndarray:
    """Scores by which only the imposed attribute can win."""
    names = [attribute.name for attribute in attributes]
    column = names.index(inputs.one_of("root", root, names))
    if gains[0, column] == -np.inf:
        message = tr(
            "{name} cannot split these records, so it cannot be the root.", name=repr(root)
        )
        raise ValueError(message)
    return np.where(np.arange(len(names)) == column, gains, -np.inf)
