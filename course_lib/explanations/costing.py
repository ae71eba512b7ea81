"""What a subtree costs, and what one leaf would cost, under each method of pruning."""

import math
from collections.abc import Iterator, Mapping
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from course_lib.explanations.dispatch import left_out
from course_lib.trees import Node, Pruning, c45_pruning
from course_lib.trees.measures import TINY
from course_lib.trees.pruning import Decision
from course_lib.working import Equation, Sentence, Step, Table
from course_lib.working.numbers import brief, decimal, plain, summed
from course_lib.working.phrases import counted
from course_lib.working.trees import branch_label, counts_text

_WILSON = "({f} + {z}**2 / (2 * {N}) + {z} * sqrt({f} * (1 - {f}) / {N} + {z}**2 / (4 * {N}**2)))"
_WILSON += " / (1 + {z}**2 / {N})"


class _Branch(NamedTuple):
    """A child as it stands when its parent is judged."""

    node: Node
    cost: float
    kept: bool  # it is still a subtree

    @property
    def name(self) -> str:
        return branch_label(self.node) + " (kept subtree)" * self.kept


def rule(pruning: Pruning) -> str:
    """What this method charges a leaf, in words."""
    setting = brief(pruning.setting)
    match pruning.method:
        case "penalty":
            cost = f"A leaf costs its training errors plus a penalty Ω = {setting}."
        case "reduced error":
            cost = (
                "A leaf predicts its training majority, and costs its errors on the "
                f"{counted(pruning.setting, 'validation record')}."
            )
        case "bounds":
            cost = (
                "A leaf with an error rate f on N records is judged by an upper bound on that "
                f"rate, with z = {setting}. One minus it is a lower bound on its success rate."
            )
        case _:
            cost = (
                "C4.5 charges a leaf of N records with E errors an upper bound on its errors. The "
                f"confidence factor CF = {setting} gives z = {brief(_z(pruning))}, and the "
                "observed rate is taken as f = (E + 0.5) / N."
            )
    return f"{cost} Work from the bottom up, and compare each subtree with a single leaf."


def _z(pruning: Pruning) -> float:
    return NormalDist().inv_cdf(1 - pruning.setting)


def compare(
    pruning: Pruning, node: Node, d: Decision, earlier: Mapping[int, Decision], limit: int
) -> Iterator[Step]:
    """The costs behind the decision at a node, given the `earlier` ones at the nodes below it."""
    branches = [_branch(pruning, child, earlier.get(child.index)) for child in node.children]
    return _METHODS[pruning.method](pruning, node, branches, d, limit)


def _branch(pruning: Pruning, child: Node, decided: Decision | None) -> _Branch:
    if decided is None:
        return _Branch(child, _leaf_cost(pruning, child), kept=False)
    kept = decided.action != "prune"
    return _Branch(child, decided.as_subtree if kept else decided.as_leaf, kept)


def _leaf_cost(pruning: Pruning, node: Node) -> float:
    if pruning.method == "C4.5":  # a later raising may have changed the recorded cost
        return float(c45_pruning.charge(np.array(node.counts), pruning.setting))
    return float(pruning.costs[node.index])


def _table(header: list[str], rows: list[list[Any]], limit: int) -> list[Step]:
    return [Table(["branch", *header], rows[:limit]), *left_out(len(rows), limit)]


def _errors(branch: _Branch) -> float | str:
    return "" if branch.kept else branch.node.errors


def _by_penalty(
    pruning: Pruning, node: Node, branches: list[_Branch], d: Decision, limit: int
) -> Iterator[Step]:
    rows = [[b.name, counts_text(b.node), _errors(b), brief(b.cost)] for b in branches]
    costs = [brief(b.cost) for b in branches]
    yield from _table(["records", "errors", "cost"], rows, limit)
    yield Equation("cost of the subtree", "", summed(costs), d.as_subtree)
    leaf = f"{brief(node.errors)} + {brief(pruning.setting)}"
    yield Equation(f"cost as one leaf ({counts_text(node)})", "errors + Omega", leaf, d.as_leaf)


def _by_validation(
    pruning: Pruning, node: Node, branches: list[_Branch], d: Decision, limit: int
) -> Iterator[Step]:
    rows = [[b.name, "" if b.kept else plain(b.node.label), b.cost] for b in branches]
    costs = [b.cost for b in branches]
    if (stranded := d.as_subtree - sum(costs)) > TINY:
        rows.append(["a value that training did not meet here", plain(node.label), stranded])
        costs.append(stranded)
    yield from _table(["predicts", "validation errors"], rows, limit)
    yield Equation("errors of the subtree", "", summed(list(map(brief, costs))), d.as_subtree)
    yield Equation(f"errors as one leaf that predicts “{plain(node.label)}”", "", "", d.as_leaf)


def _bound_steps(name: str, node: Node, z: float, bound: float, formula: bool = True) -> list[Step]:
    """A leaf's upper bound on the error, and its lower bound on the success."""
    n = brief(node.size)
    substitution = _WILSON.format(f=f"({brief(node.errors)} / {n})", N=n, z=brief(z))
    letters = _WILSON.format(f="f", N="N", z="z") * formula
    return [Equation(f"error bound of {name}", letters, substitution, bound), _success(name, bound)]


def _success(name: str, bound: float) -> Equation:
    return Equation(f"success bound of {name}", "", f"1 - {brief(bound)}", 1 - bound)


def _by_bounds(
    pruning: Pruning, node: Node, branches: list[_Branch], d: Decision, limit: int
) -> Iterator[Step]:
    z, n = pruning.setting, node.size
    bounds = [(b, b.cost / b.node.size) for b in branches if b.node.size > TINY]
    leaves = [(b, bound) for b, bound in bounds[:limit] if not b.kept]
    for i, (b, bound) in enumerate(leaves):
        yield from _bound_steps(f"“{b.name}”", b.node, z, bound, formula=i == 0)
    rows = [
        [b.name, b.node.size, _errors(b), f"{decimal(b.node.size)}/{decimal(n)}", bound, 1 - bound]
        for b, bound in bounds
    ]
    yield from _table(["records", "errors", "weight", "error bound", "success bound"], rows, limit)
    terms = summed([f"{brief(b.node.size)} / {brief(n)} * {brief(bound)}" for b, bound in bounds])
    yield Equation("error bound of the subtree", "sum(weight * bound)", terms, d.as_subtree / n)
    yield _success("the subtree", d.as_subtree / n)
    merged = f"{counted(n, 'record')} and makes {counted(node.errors, 'error')}"
    yield Sentence(f"Merged into one leaf, the node holds {merged}.")
    yield from _bound_steps("the merged node", node, z, d.as_leaf / n, formula=not leaves)


def _by_charges(
    pruning: Pruning, node: Node, branches: list[_Branch], d: Decision, limit: int
) -> Iterator[Step]:
    for b in branches[:limit]:
        if not b.kept and b.node.size > TINY:
            yield _charge(f"charge of “{b.name}”", b.node, b.cost, pruning)
    rows = [[b.name, b.node.size, _errors(b), b.cost] for b in branches]
    yield from _table(["records", "errors", "charge"], rows, limit)
    charges = summed([brief(b.cost) for b in branches])
    yield Equation("charge of the subtree", "", charges, d.as_subtree)
    yield _charge("charge as one leaf", node, d.as_leaf, pruning)
    yield from _raising(d)


def _charge(name: str, node: Node, value: float, pruning: Pruning) -> Equation:
    n, errors, confidence = brief(node.size), node.errors, pruning.setting
    if errors < TINY:
        perfect = f"{n} * (1 - {brief(confidence)}**(1 / {n}))"
        return Equation(f"{name}, which makes no error", "N * (1 - CF**(1 / N))", perfect, value)
    if errors < 1:
        none = float(c45_pruning.charge(np.array([node.size]), confidence))
        one = none + (value - none) / errors
        between = f"{brief(none)} + {brief(errors)} * ({brief(one)} - {brief(none)})"
        return Equation(f"{name}, between those for 0 and 1 error", "", between, value)
    if errors + 0.5 >= node.size:
        return Equation(f"{name}, where f reaches 1", "N", "", value)
    bound = _WILSON.format(f=brief((errors + 0.5) / node.size), N=n, z=brief(_z(pruning)))
    return Equation(name, "N * 'error bound'", f"{n} * ({bound})", value)


def _raising(d: Decision) -> list[Step]:
    if math.isnan(d.as_raised) or d.as_raised == d.as_leaf:  # raising a leaf is just pruning
        return []
    return [Equation("charge if all these records took the heaviest branch", "", "", d.as_raised)]


def after_raising(d: Decision) -> list[Step]:
    """The costs of a node that C4.5 judges a second time."""
    return [
        Sentence("More records now reach the raised branch, so its tests are judged afresh."),
        Equation("charge of the subtree", "", "", d.as_subtree),
        Equation("charge as one leaf", "", "", d.as_leaf),
        *_raising(d),
    ]


_METHODS = {
    "penalty": _by_penalty,
    "reduced error": _by_validation,
    "bounds": _by_bounds,
    "C4.5": _by_charges,
}
