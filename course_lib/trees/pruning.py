"""Pruning: from the bottom up, a subtree becomes a leaf when the leaf would cost no more.

The three methods differ only in what a leaf costs, in errors.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from course_lib import attributes, inputs, labels, pairing
from course_lib.attributes import Attribute
from course_lib.language import tr
from course_lib.trees.measures import TINY, misclassified
from course_lib.trees.tree import Tree, majority


class Decision(NamedTuple):
    """What was weighed at one inner node. Only C4.5 considers raising a branch."""

    node: int
    attribute: Attribute
    as_leaf: float
    as_subtree: float
    action: str  # "keep", "prune" or "raise"
    as_raised: float = np.nan


@dataclass(frozen=True, eq=False, repr=False)
class Pruning:
    """`tree` is the pruned tree. `costs` holds what each node of it would cost as a leaf."""

    method: str  # "penalty", "reduced error", "bounds" or "C4.5"
    setting: float  # the penalty, the number of validation records, z, or the confidence factor
    before: Tree
    tree: Tree
    costs: np.ndarray
    decisions: list[Decision]  # in the order in which they were taken
    held_out: np.ndarray | None = None  # (classes, nodes): the validation records, if any

    def __repr__(self) -> str:
        return f"Pruning({self.method}: {self.before.n_leaves} leaves to {self.tree.n_leaves})"


def bottom_up(
    method: str,
    setting: float,
    tree: Tree,
    costs: np.ndarray,
    slack: float = TINY,
    stranded: np.ndarray | None = None,
) -> Pruning:
    """Prune wherever the node as a leaf costs at most `slack` more than what is left below it.

    `costs[node]` is what a node would cost as a leaf. A subtree also pays for the errors
    `stranded` at its top: those on records whose value has no branch.
    """
    best = costs.tolist()  # the least that each node can cost
    decisions = []
    for node in tree.inner_nodes():  # the deepest first
        as_leaf = best[node.index]
        as_subtree = sum(best[child.index] for child in node.children)
        if stranded is not None:
            as_subtree += float(stranded[node.index])
        action = "prune" if as_leaf <= as_subtree + slack else "keep"
        best[node.index] = as_leaf if action == "prune" else as_subtree
        decisions.append(Decision(node.index, node.attribute, as_leaf, as_subtree, action))
    pruned = [decision.node for decision in decisions if decision.action == "prune"]
    return Pruning(method, setting, tree, tree.cut(pruned), costs, decisions)


def tree_of(model: Any) -> Tree:
    """The tree of a fitted model or of a pruning, or the tree itself."""
    if isinstance(model, type):
        raise ValueError(
            tr("Fit a model first, as in {model}().fit(X, y), and pass that.", model=model.__name__)
        )
    if hasattr(model, "check_fitted"):
        model.check_fitted()
    tree = model.tree if isinstance(model, Pruning) else getattr(model, "tree_", model)
    if not isinstance(tree, Tree):
        raise ValueError(
            tr(
                "A tree from course_lib.trees is needed, not a value of type {type}. "
                "Pass a fitted ID3, C45 or CART, or the result of from_leaves.",
                type=inputs.type_name(model),
            )
        )
    return tree


def penalised_error(model: Any, penalty: float = 0.5) -> float:
    """(training errors + penalty × leaves) / records.

    >>> from course_lib.trees import from_leaves
    >>> t_r = from_leaves({"LL": (5, 2), "LR": (1, 4), "RL": (3, 0), "RR": (3, 6)})
    >>> round(penalised_error(t_r, 0.5), 3)
    0.333
    """
    tree = tree_of(model)
    return (tree.errors + inputs.number("penalty", penalty) * tree.n_leaves) / tree.root.size


def break_even(first: Tree, second: Tree) -> float:
    """The penalty at which two trees have equal penalised errors; NaN for parallel lines."""
    slope = first.n_leaves / first.root.size - second.n_leaves / second.root.size
    gap = penalised_error(second, 0) - penalised_error(first, 0)
    return gap / slope if abs(slope) > 1e-12 else np.nan


def prune_by_penalty(model: Any, penalty: float = 0.5) -> Pruning:
    """A leaf costs its training errors, plus the penalty."""
    tree, penalty = tree_of(model), inputs.number("penalty", penalty)
    return bottom_up("penalty", penalty, tree, misclassified(tree.counts) + penalty)


def error_bound(rate: Any, n: Any, z: float = 0.68) -> Any:
    """The upper confidence limit of an error rate that was seen on n records.

    One minus it is the lower limit of the success rate, which the course notes print:

    >>> round(1 - error_bound(2 / 6, 6), 3), round(1 - error_bound(1 / 2, 2), 3)
    (0.528, 0.283)
    """
    spread = z * (rate * (1 - rate) / n + z**2 / (4 * n**2)) ** 0.5
    return (rate + z**2 / (2 * n) + spread) / (1 + z**2 / n)


def prune_by_bounds(model: Any, z: float = 0.68) -> Pruning:
    """A leaf costs its records × the upper bound on its error rate: C4.5, as done by hand."""
    tree, z = tree_of(model), inputs.number("z", z)
    rates = misclassified(tree.counts) / (n := np.maximum(tree.sizes, TINY))
    return bottom_up("bounds", z, tree, tree.sizes * error_bound(rates, n, z))


def prune_by_validation(model: Any, X: Any, y: Any, *, classes: Sequence[Hashable] = ()) -> Pruning:
    """Reduced-error pruning: a leaf costs its errors on records that training never saw.

    A label that looks like a slip for one of the tree's classes is refused, unless in `classes`.
    """
    tree, (found, codes) = tree_of(model), inputs.labels(y, "y")
    matrix = attributes.encode(X, tree.attributes)
    pairing.same_length(X=matrix.T, y=codes)
    pairing.same_order(X=X, y=y)
    labels.among(found.tolist(), tree.classes, "y", declared=classes)
    place, k = {label: i for i, label in enumerate(tree.classes)}, len(tree.classes)
    actual = np.array([place.get(label, k) for label in found.tolist()])[codes]  # k: a new class

    passing, ending = np.zeros((2, k + 1, len(tree.sizes)))  # class counts at each node
    for records, ends in tree.walk(matrix):
        for counts, held in (passing, records), (ending, records.only(ends)):
            np.add.at(counts, (actual[held.rows], held.nodes), held.amounts())
    wrong = np.arange(k + 1)[:, None] != majority(tree.counts)
    costs, stranded = passing.sum(axis=0, where=wrong), ending.sum(axis=0, where=wrong)
    pruning = bottom_up("reduced error", len(actual), tree, costs, stranded=stranded)
    return replace(pruning, held_out=passing)
