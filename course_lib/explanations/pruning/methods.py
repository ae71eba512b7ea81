"""What a subtree costs, and what one leaf would cost, under each method of pruning.

At each node, `subtree` and `leaf` are the keys of those two figures, and `cost` is the key of what
the node then brings to its parent.
"""

import math
from collections.abc import Iterator, Mapping
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from course_lib.explanations.dispatch import left_out
from course_lib.explanations.pruning.errors import figure, whole
from course_lib.language import V_, tr
from course_lib.trees import Node, Pruning
from course_lib.trees.c45_pruning import charge
from course_lib.trees.measures import TINY
from course_lib.trees.pruning import Decision
from course_lib.working import Equation, Sentence, Slot, Step, Table
from course_lib.working.numbers import brief, decimal, local, plain, summed
from course_lib.working.slots import pick, ref
from course_lib.working.trees import branch_label, counts_text

WORDS = V_("weight"), V_("bound"), V_("error bound"), V_("CF")
WORDS_OF_C45 = V_("charge for no error"), V_("rise for one error")
_JUDGED = "—"  # in a cell that is not needed, since the branch brings its cost with it
_WILSON = "({f} + {z}**2 / (2 * {N}) + {z} * sqrt({f} * (1 - {f}) / {N} + {z}**2 / (4 * {N}**2)))"
_WILSON += " / (1 + {z}**2 / {N})"


class Judged(NamedTuple):
    """An inner node, the decision taken there, and how the keys of its blanks begin."""

    key: str
    node: Node
    decision: Decision

    def sides(self, pruning: Pruning) -> tuple[str, str]:
        """The figures of the subtree and of the leaf, for a rule."""
        subtree, leaf = weighed(pruning, self.decision)
        return ref(f"{self.key}.subtree", subtree), ref(f"{self.key}.leaf", leaf)


class _Branch(NamedTuple):
    """A child as it stands when its parent is judged."""

    node: Node
    name: str
    cost: float
    rule: str = ""  # where the cost is that of an earlier decision

    @property
    def key(self) -> str:
        return f"p{self.node.index}"

    @property
    def errors(self) -> Slot | str:
        return _JUDGED if self.rule else Slot(f"{self.key}.errors", self.node.errors)

    @property
    def term(self) -> str:
        return figure(f"{self.key}.cost", self.cost)


def rule(pruning: Pruning) -> str:
    """What this method charges a leaf, in words."""
    z = NormalDist().inv_cdf(1 - pruning.setting) if pruning.method == "C4.5" else 0
    cost = {
        "penalty": tr("A leaf costs its training errors plus a penalty Ω = {setting}."),
        "reduced error": tr(
            "A leaf predicts its training majority, and costs its errors on the validation "
            "records, of which there are {setting} in all."
        ),
        "bounds": tr(
            "A leaf with an error rate f on N records is judged by an upper bound on that "
            "rate, with z = {setting}. One minus it is a lower bound on its success rate."
        ),
        "C4.5": tr(
            "C4.5 charges a leaf of N records with E errors an upper bound on its errors. The "
            "confidence factor CF = {setting} gives z = {z}, and the observed rate is taken as "
            "f = (E + 0.5) / N."
        ),
    }[pruning.method].format(setting=local(brief(pruning.setting)), z=local(brief(z)))
    return cost + " " + tr("Work from the bottom up, and compare each subtree with a single leaf.")


def _shown(pruning: Pruning, node: int, cost: float) -> float:
    """Bounds are compared as rates, and the other costs as counts."""
    if pruning.method == "bounds":
        return cost / max(float(pruning.before.sizes[node]), TINY)
    return whole(cost) if pruning.method == "reduced error" else cost


def weighed(pruning: Pruning, d: Decision) -> tuple[float, float]:
    """The figures by which the subtree and the single leaf are compared."""
    return _shown(pruning, d.node, d.as_subtree), _shown(pruning, d.node, d.as_leaf)


def compare(
    pruning: Pruning, at: Judged, earlier: Mapping[int, Judged], limit: int
) -> Iterator[Step]:
    """The costs behind the decision at a node, given the `earlier` ones at the nodes below it."""
    branches = [_branch(pruning, child, earlier.get(child.index)) for child in at.node.children]
    return _METHODS[pruning.method](pruning, at, branches, limit)


def _branch(pruning: Pruning, child: Node, judged: Judged | None) -> _Branch:
    name = branch_label(child)
    if judged is None:
        cost = pruning.costs[child.index]
        if pruning.method == "C4.5":  # a later raising may have changed the recorded cost
            cost = charge(np.array(child.counts), pruning.setting)
        return _Branch(child, name, _shown(pruning, child.index, float(cost)))
    (subtree, leaf), (kept, pruned) = judged.sides(pruning), weighed(pruning, judged.decision)
    rule = pick(f"{judged.key}.action", {"keep": subtree, "prune": leaf, "raise": subtree})
    if judged.decision.action == "prune":
        return _Branch(child, tr("{branch} (now a leaf)", branch=name), pruned, rule)
    return _Branch(child, tr("{branch} (kept subtree)", branch=name), kept, rule)


def _table(header: list[str], rows: list[list[Any]], limit: int) -> list[Step]:
    return [Table([tr("branch"), *header], rows[:limit]), *left_out(len(rows), limit)]


def _merged_errors(at: Judged) -> Equation:
    name = tr("errors as one leaf ({counts})", counts=counts_text(at.node))
    return Equation(name, "", "", at.node.errors, f"{at.key}.errors")


def _by_penalty(
    pruning: Pruning, at: Judged, branches: list[_Branch], limit: int
) -> Iterator[Step]:
    def own(key: str, node: Node) -> str:
        return f"{figure(f'{key}.errors', node.errors)} + {figure('penalty', pruning.setting)}"

    rows = [
        [
            b.name,
            counts_text(b.node),
            b.errors,
            Slot(f"{b.key}.cost", b.cost, b.rule or own(b.key, b.node)),
        ]
        for b in branches
    ]
    (subtree, leaf), costs = weighed(pruning, at.decision), summed([b.term for b in branches])
    yield from _table([tr("records"), tr("errors"), tr("cost")], rows, limit)
    yield Equation(tr("cost of the subtree"), "", costs, subtree, f"{at.key}.subtree")
    yield _merged_errors(at)
    yield Equation(
        tr("cost as one leaf"), "errors + Omega", own(at.key, at.node), leaf, f"{at.key}.leaf"
    )


def _prediction(pruning: Pruning, key: str, node: Node, ask: str = "") -> tuple[Slot, str]:
    """What a leaf predicts, and the rule that gives its validation errors from that."""
    assert pruning.held_out is not None
    classes, counts = node.tree.classes, pruning.held_out[:, node.index]
    errors = {c: repr(float(counts.sum() - n)) for c, n in zip(classes, counts, strict=False)}
    tied = [c for c, n in zip(classes, node.counts, strict=True) if n == max(node.counts)]
    label = Slot(f"{key}.label", node.label, label=ask, options=classes, ties=tied)
    return label, pick(label.key, errors)


def _by_validation(
    pruning: Pruning, at: Judged, branches: list[_Branch], limit: int
) -> Iterator[Step]:
    rows: list[list[Any]] = []
    for b in branches:
        label, errors = (_JUDGED, b.rule) if b.rule else _prediction(pruning, b.key, b.node)
        rows.append([b.name, label, Slot(f"{b.key}.cost", b.cost, errors)])
    (subtree, leaf), costs = weighed(pruning, at.decision), [b.term for b in branches]
    if (stranded := subtree - sum(b.cost for b in branches)) > TINY:
        lost = Slot(f"{at.key}.stranded", whole(stranded))
        rows.append([tr("a value that training did not meet here"), at.node.label, lost])
        costs.append(figure(lost.key, stranded))
    yield from _table([tr("predicts"), tr("validation errors")], rows, limit)
    yield Equation(tr("errors of the subtree"), "", summed(costs), subtree, f"{at.key}.subtree")
    label, errors = _prediction(pruning, at.key, at.node, tr("What would one leaf predict?"))
    merged = tr("One leaf would hold the training records {counts}, and predict “{label}”.")
    yield Sentence(merged.format(counts=counts_text(at.node), label=plain(label.value)), label)
    yield Equation(tr("errors as one leaf"), "", "", leaf, f"{at.key}.leaf", errors)


def _rate(key: str, node: Node) -> str:
    return f"{figure(f'{key}.errors', node.errors)} / {figure('size', node.size)}"


def _bound(key: str, node: Node, z: float) -> str:
    return _WILSON.format(
        f=ref(f"{key}.f", node.errors / node.size), N=figure("size", node.size), z=figure("z", z)
    )


def _success(name: str, bound: Equation) -> Equation:
    rest = f"1 - {figure(bound.key, bound.value)}"
    return Equation(name, "", rest, 1 - bound.value, f"{bound.key}-success")


def _by_bounds(pruning: Pruning, at: Judged, branches: list[_Branch], limit: int) -> Iterator[Step]:
    z, n, (subtree, leaf) = pruning.setting, at.node.size, weighed(pruning, at.decision)
    branches, formula = (
        [b for b in branches if b.node.size > TINY],
        _WILSON.format(f="f", N="N", z="z"),
    )
    rows = []
    for b in branches:
        f = (
            _JUDGED
            if b.rule
            else Slot(f"{b.key}.f", b.node.errors / b.node.size, _rate(b.key, b.node))
        )
        rows.append([b.name, b.node.size, b.errors, f, f"{decimal(b.node.size)}/{decimal(n)}"])
    yield from _table([tr("records"), tr("errors"), "f", tr("weight")], rows, limit)
    for b in branches[:limit]:
        name = tr("error bound of “{branch}”", branch=b.name)
        if b.rule:
            yield Equation(name, "", "", b.cost, f"{b.key}.cost", b.rule)
        else:
            yield (
                bound := Equation(name, formula, _bound(b.key, b.node, z), b.cost, f"{b.key}.cost")
            )
            yield _success(tr("success bound of “{branch}”", branch=b.name), bound)
            formula = ""

    terms = summed([f"{brief(b.node.size)} / {brief(n)} * {b.term}" for b in branches])
    name = tr("error bound of the subtree")
    yield (bound := Equation(name, "sum(weight * bound)", terms, subtree, f"{at.key}.subtree"))
    yield _success(tr("success bound of the subtree"), bound)
    yield _merged_errors(at)
    yield Equation("f", "errors / N", _rate(at.key, at.node), at.node.errors / n, f"{at.key}.f")
    name = tr("error bound of the merged node")
    yield (bound := Equation(name, formula, _bound(at.key, at.node, z), leaf, f"{at.key}.leaf"))
    yield _success(tr("success bound of the merged node"), bound)


def _by_charges(
    pruning: Pruning, at: Judged, branches: list[_Branch], limit: int
) -> Iterator[Step]:
    d, rows = (
        at.decision,
        [[b.name, b.node.size, _JUDGED if b.rule else b.node.errors] for b in branches],
    )
    yield from _table([tr("records"), tr("errors")], rows, limit)
    for b in branches[:limit]:
        name = tr("charge of “{branch}”", branch=b.name)
        if b.node.size > TINY:
            sides = ("", "") if b.rule else _charge(b.node, pruning.setting)
            yield Equation(name, *sides, b.cost, f"{b.key}.cost", b.rule)
    charges, sides = summed([b.term for b in branches]), _charge(at.node, pruning.setting)
    yield Equation(tr("charge of the subtree"), "", charges, d.as_subtree, f"{at.key}.subtree")
    yield Equation(tr("charge as one leaf"), *sides, d.as_leaf, f"{at.key}.leaf")
    yield from _raising(d)


def _charge(node: Node, confidence: float) -> tuple[str, str]:
    """The formula and the substitution of what C4.5 charges a leaf."""
    n, errors = brief(node.size), node.errors
    if errors < TINY:
        return "N * (1 - CF**(1 / N))", f"{n} * (1 - {brief(confidence)}**(1 / {n}))"
    if errors < 1:
        none = float(charge(np.array([node.size]), confidence))
        one = none + (float(charge(np.array(node.counts), confidence)) - none) / errors
        between = f"{brief(none)} + {brief(errors)} * ({brief(one)} - {brief(none)})"
        return "'charge for no error' + E * 'rise for one error'", between
    if errors + 0.5 >= node.size:
        return "N", ""
    z = NormalDist().inv_cdf(1 - confidence)
    bound = _WILSON.format(f=brief((errors + 0.5) / node.size), N=n, z=brief(z))
    return "N * 'error bound'", f"{n} * ({bound})"


def can_raise(d: Decision) -> bool:
    """Whether raising was weighed. Raising a leaf is just pruning."""
    return not math.isnan(d.as_raised) and d.as_raised != d.as_leaf


def _raising(d: Decision) -> list[Step]:
    name = tr("charge if all these records took the heaviest branch")
    return [Equation(name, "", "", d.as_raised)] if can_raise(d) else []


def after_raising(at: Judged) -> list[Step]:
    """The costs of a node that C4.5 judges a second time. They are given, not asked."""
    d = at.decision
    return [
        Sentence(tr("More records now reach the raised branch, so its tests are judged afresh.")),
        Equation(tr("charge of the subtree"), "", "", d.as_subtree),
        Equation(tr("charge as one leaf"), "", "", d.as_leaf),
        *_raising(d),
    ]


_METHODS = {
    "penalty": _by_penalty,
    "reduced error": _by_validation,
    "bounds": _by_bounds,
    "C4.5": _by_charges,
}
