"""The working of a pruning, decision by decision, and of a tree's errors."""

import math
from collections.abc import Iterator, Mapping
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from course_lib import inputs
from course_lib.explanations.dispatch import LIMIT, explain, left_out
from course_lib.plots.complexity import named_trees
from course_lib.trees import Node, Pruning, Tree, c45, penalised_error
from course_lib.trees.measures import TINY
from course_lib.trees.pruning import Decision, break_even, tree_of
from course_lib.working import Conclusion, Equation, Heading, Sentence, Step, Table, Working
from course_lib.working.numbers import decimal, fraction, plain
from course_lib.working.trees import branch_label, counted, counts_text, path_text, printed

_WILSON = "({f} + {z}**2 / (2 * {N}) + {z} * sqrt({f} * (1 - {f}) / {N} + {z}**2 / (4 * {N}**2)))"
_WILSON += " / (1 + {z}**2 / {N})"
_MOST_TERMS = 12  # a longer sum is given by its total


class _Branch(NamedTuple):
    """A child as it stands when its parent is judged."""

    node: Node
    cost: float
    kept: bool  # it is still a subtree

    @property
    def name(self) -> str:
        return branch_label(self.node) + " (kept subtree)" * self.kept


def _short(x: float) -> str:
    """A number for a substitution: exact if it is short, otherwise with four decimals."""
    brief = plain(round(float(x), 3))
    return brief if abs(float(brief) - x) < 1e-9 else decimal(x, 4)


def _sum(terms: list[str]) -> str:
    return " + ".join(terms) if len(terms) <= _MOST_TERMS else ""


def explain_errors(
    model: Any, penalty: float | None = None, *, name: str = "T", limit: int = LIMIT
) -> Working:
    """A tree's training error, leaf by leaf; with a penalty, its penalised error too.

    >>> from course_lib.trees import from_leaves
    >>> explain_errors(from_leaves({"L": (5, 2), "R": (1, 4)}), 0.5).steps[-1].text
    'On 12 records, T makes 3 training errors. With 0.5 for each leaf, its error is 1/3 ≈ 0.333.'
    """
    tree, limit = tree_of(model), inputs.whole("limit", limit, 1)
    leaves, n = tree.root.leaves(), tree.root.size
    rows = [[path_text(x), counts_text(x), plain(x.label), x.errors] for x in leaves[:limit]]
    errors = _sum([_short(leaf.errors) for leaf in leaves])
    steps: list[Step] = [
        Table([f"leaf of {name}", "records", "predicts", "errors"], rows),
        *left_out(len(leaves), limit),
        Equation(f"training errors of {name}", "", errors, tree.errors),
        Equation(
            f"training error rate of {name}",
            "errors / N",
            f"{_short(tree.errors)} / {_short(n)}",
            penalised_error(tree, 0),
        ),
    ]
    text = f"On {counted(n, 'record')}, {name} makes {counted(tree.errors, 'training error')}."
    if penalty is not None:
        steps.append(step := penalised_step(tree, penalty, name))
        text += f" With {_short(penalty)} for each leaf, its error is {fraction(step.value)}."
    return Working([*steps, Conclusion(text)])


def penalised_step(tree: Tree, penalty: float, name: str) -> Equation:
    """The penalised error of a named tree."""
    value, n = penalised_error(tree, penalty), _short(tree.root.size)
    substitution = f"({_short(tree.errors)} + {_short(penalty)} * {tree.n_leaves}) / {n}"
    formula = "(errors + Omega * leaves) / N"
    return Equation(f"penalised error of {name}", formula, substitution, value)


def explain_choice(models: Mapping[Any, Any], penalty: float = 0.5) -> Working:
    """Which of some named trees has the lowest penalised error, and where two of them tie."""
    trees = named_trees(models)
    errors = {name: penalised_step(tree, penalty, name) for name, tree in trees.items()}
    lowest = min(step.value for step in errors.values())
    best = [name for name, step in errors.items() if step.value < lowest + 1e-12]
    winner, setting = min(best, key=lambda name: trees[name].n_leaves), _short(penalty)
    verdict = f"With Ω = {setting}, {winner} has the lowest penalised error."
    if len(best) > 1:
        verdict = f"With Ω = {setting}, {' and '.join(best)} tie. A tie goes to the smaller tree."
    crossing = _crossing(trees) if len(trees) == 2 else []
    return Working([*errors.values(), Conclusion(verdict), *crossing])


def _crossing(trees: dict[str, Tree]) -> list[Step]:
    (small, few), (large, many) = sorted(trees.items(), key=lambda item: item[1].n_leaves)
    if not math.isclose(few.root.size, many.root.size):
        return [Sentence("These trees hold different numbers of records, so compare with care.")]
    if not (penalty := break_even(many, few)) > 0:
        return [Sentence("No positive penalty changes the order of these two trees.")]
    extra = f"({_short(few.errors)} - {_short(many.errors)}) / ({many.n_leaves} - {few.n_leaves})"
    return [
        Equation("break-even penalty", "'errors added' / 'leaves removed'", extra, penalty),
        Sentence(f"Below that penalty {large} wins, and above it {small} wins."),
    ]


@explain.register
def _(pruning: Pruning, *, limit: int = LIMIT) -> Working:
    """The first `limit` decisions, from the bottom up, and then the pruned tree."""
    inputs.whole("limit", limit, 1)
    decisions = pruning.decisions
    if not decisions:
        return Working([Conclusion("The tree is a single leaf, so there is nothing to prune.")])
    nodes = {node.index: node for node in pruning.before.root.nodes()}
    steps: list[Step] = [Sentence(_rule(pruning))]
    latest: dict[int, Decision] = {}
    for i, d in enumerate(decisions[:limit], 1):
        node, name = nodes[d.node], plain(pruning.before.attributes[d.attribute].name)
        place = "after raising" if d.node in latest else f"at {path_text(node)}"
        steps.append(Heading(f"Pruning step {i}: the test {f'on {name} ' * bool(name)}{place}"))
        if d.node in latest:
            steps += _again(d)
        else:
            branches = [_branch(pruning, child, latest.get(child.index)) for child in node.children]
            steps += _METHODS[pruning.method](pruning, node, branches, d, limit)
        steps.append(Conclusion(_verdict(pruning, d)))
        latest[d.node] = d
    return Working([*steps, *left_out(len(decisions), limit), *_outcome(pruning, limit)])


def _rule(pruning: Pruning) -> str:
    setting = _short(pruning.setting)
    match pruning.method:
        case "penalty":
            rule = f"A leaf costs its training errors plus a penalty Ω = {setting}."
        case "reduced error":
            rule = (
                "A leaf predicts its training majority, and costs its errors on the "
                f"{counted(pruning.setting, 'validation record')}."
            )
        case "bounds":
            rule = (
                "A leaf with an error rate f on N records is judged by an upper bound on that "
                f"rate, with z = {setting}. One minus it is a lower bound on its success rate."
            )
        case _:
            rule = (
                "C4.5 charges a leaf of N records with E errors an upper bound on its errors. The "
                f"confidence factor CF = {setting} gives z = {_short(_z(pruning))}, and the "
                "observed rate is taken as f = (E + 0.5) / N."
            )
    return f"{rule} Work from the bottom up, and compare each subtree with a single leaf."


def _z(pruning: Pruning) -> float:
    return NormalDist().inv_cdf(1 - pruning.setting)


def _branch(pruning: Pruning, child: Node, decided: Decision | None) -> _Branch:
    if decided is None:
        return _Branch(child, _leaf_cost(pruning, child), kept=False)
    kept = decided.action != "prune"
    return _Branch(child, decided.as_subtree if kept else decided.as_leaf, kept)


def _leaf_cost(pruning: Pruning, node: Node) -> float:
    if pruning.method == "C4.5":  # a later raising may have changed the recorded cost
        return float(c45.charge(np.array(node.counts), pruning.setting))
    return float(pruning.costs[node.index])


def _table(header: list[str], rows: list[list[Any]], limit: int) -> list[Step]:
    return [Table(["branch", *header], rows[:limit]), *left_out(len(rows), limit)]


def _errors(branch: _Branch) -> float | str:
    return "" if branch.kept else branch.node.errors


def _by_penalty(
    pruning: Pruning, node: Node, branches: list[_Branch], d: Decision, limit: int
) -> Iterator[Step]:
    rows = [[b.name, counts_text(b.node), _errors(b), _short(b.cost)] for b in branches]
    costs = [_short(b.cost) for b in branches]
    yield from _table(["records", "errors", "cost"], rows, limit)
    yield Equation("cost of the subtree", "", _sum(costs), d.as_subtree)
    leaf = f"{_short(node.errors)} + {_short(pruning.setting)}"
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
    yield Equation("errors of the subtree", "", _sum(list(map(_short, costs))), d.as_subtree)
    yield Equation(f"errors as one leaf that predicts “{plain(node.label)}”", "", "", d.as_leaf)


def _bound_steps(name: str, node: Node, z: float, bound: float, formula: bool = True) -> list[Step]:
    """A leaf's upper bound on the error, and its lower bound on the success."""
    n = _short(node.size)
    substitution = _WILSON.format(f=f"({_short(node.errors)} / {n})", N=n, z=_short(z))
    letters = _WILSON.format(f="f", N="N", z="z") * formula
    return [Equation(f"error bound of {name}", letters, substitution, bound), _success(name, bound)]


def _success(name: str, bound: float) -> Equation:
    return Equation(f"success bound of {name}", "", f"1 - {_short(bound)}", 1 - bound)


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
    terms = _sum([f"{_short(b.node.size)} / {_short(n)} * {_short(bound)}" for b, bound in bounds])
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
    charges = _sum([_short(b.cost) for b in branches])
    yield Equation("charge of the subtree", "", charges, d.as_subtree)
    yield _charge("charge as one leaf", node, d.as_leaf, pruning)
    yield from _raising(d)


def _charge(name: str, node: Node, value: float, pruning: Pruning) -> Equation:
    n, errors, confidence = _short(node.size), node.errors, pruning.setting
    if errors < TINY:
        perfect = f"{n} * (1 - {_short(confidence)}**(1 / {n}))"
        return Equation(f"{name}, which makes no error", "N * (1 - CF**(1 / N))", perfect, value)
    if errors < 1:
        none = float(c45.charge(np.array([node.size]), confidence))
        one = none + (value - none) / errors
        between = f"{_short(none)} + {_short(errors)} * ({_short(one)} - {_short(none)})"
        return Equation(f"{name}, between those for 0 and 1 error", "", between, value)
    if errors + 0.5 >= node.size:
        return Equation(f"{name}, where f reaches 1", "N", "", value)
    bound = _WILSON.format(f=_short((errors + 0.5) / node.size), N=n, z=_short(_z(pruning)))
    return Equation(name, "N * 'error bound'", f"{n} * ({bound})", value)


def _raising(d: Decision) -> list[Step]:
    if math.isnan(d.as_raised) or d.as_raised == d.as_leaf:  # raising a leaf is just pruning
        return []
    return [Equation("charge if all these records took the heaviest branch", "", "", d.as_raised)]


def _again(d: Decision) -> list[Step]:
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


def weighed(pruning: Pruning, d: Decision) -> tuple[float, float]:
    """What the subtree and the single leaf are compared by: bounds are rates, the others counts."""
    n = float(pruning.before.sizes[d.node]) if pruning.method == "bounds" else 1
    return d.as_subtree / n, d.as_leaf / n


def _verdict(pruning: Pruning, d: Decision) -> str:
    subtree, leaf = (plain(float(decimal(cost))) for cost in weighed(pruning, d))
    if d.action == "raise":
        return (
            f"The heaviest branch, at {decimal(d.as_raised)}, is charged at most 0.1 more than the "
            f"subtree, at {subtree}, and one leaf will not do. So raise it in place of this test."
        )
    if d.action == "keep":
        return f"The subtree does better than one leaf, {subtree} against {leaf}, so keep it."
    if abs(d.as_leaf - d.as_subtree) <= TINY:
        return f"Both come to {leaf}. A tie goes to the smaller tree, so prune."
    if d.as_leaf > d.as_subtree:
        return f"One leaf is charged at most 0.1 more, {leaf} against {subtree}, so prune."
    return f"One leaf does better than the subtree, {leaf} against {subtree}, so prune."


def _outcome(pruning: Pruning, limit: int) -> list[Step]:
    before, after = pruning.before, pruning.tree
    if before.n_nodes == after.n_nodes:
        return [Sentence(f"Nothing is pruned: the tree keeps its {before.n_leaves} leaves.")]
    steps = [Heading("The pruned tree"), *printed(after, 3 * limit)]
    if pruning.method == "penalty":
        steps.append(penalised_step(before, pruning.setting, "the whole tree"))
        steps.append(penalised_step(after, pruning.setting, "the pruned tree"))
    return [*steps, Conclusion(summary(pruning))]


def summary(pruning: Pruning) -> str:
    """What a pruning did to the size of the tree, and to its training errors."""
    before, after = (
        f"{counted(tree.n_leaves, 'leaf', 'leaves')} and {counted(tree.errors, 'training error')}"
        for tree in (pruning.before, pruning.tree)
    )
    return f"The tree had {before}. Pruned, it has {after}."
