"""The working of a pruning, decision by decision, and of a tree's errors."""

import math
from collections.abc import Mapping
from typing import Any

from course_lib import inputs
from course_lib.explanations import costing
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.explanations.trees import printed
from course_lib.trees import Pruning, Tree, penalised_error
from course_lib.trees.measures import TINY
from course_lib.trees.pruning import Decision, break_even, tree_of
from course_lib.working import Conclusion, Equation, Heading, Sentence, Step, Table, Working
from course_lib.working.numbers import brief, decimal, fraction, plain, summed
from course_lib.working.phrases import counted
from course_lib.working.trees import counts_text, named_trees, path_text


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
    errors = summed([brief(leaf.errors) for leaf in leaves])
    steps: list[Step] = [
        Table([f"leaf of {name}", "records", "predicts", "errors"], rows),
        *left_out(len(leaves), limit),
        Equation(f"training errors of {name}", "", errors, tree.errors),
        Equation(
            f"training error rate of {name}",
            "errors / N",
            f"{brief(tree.errors)} / {brief(n)}",
            penalised_error(tree, 0),
        ),
    ]
    text = f"On {counted(n, 'record')}, {name} makes {counted(tree.errors, 'training error')}."
    if penalty is not None:
        steps.append(step := penalised_step(tree, penalty, name))
        text += f" With {brief(penalty)} for each leaf, its error is {fraction(step.value)}."
    return Working([*steps, Conclusion(text)])


def penalised_step(tree: Tree, penalty: float, name: str) -> Equation:
    """The penalised error of a named tree."""
    value, n = penalised_error(tree, penalty), brief(tree.root.size)
    substitution = f"({brief(tree.errors)} + {brief(penalty)} * {tree.n_leaves}) / {n}"
    formula = "(errors + Omega * leaves) / N"
    return Equation(f"penalised error of {name}", formula, substitution, value)


def explain_choice(models: Mapping[Any, Any], penalty: float = 0.5) -> Working:
    """Which of some named trees has the lowest penalised error, and where two of them tie."""
    trees = named_trees(models)
    errors = {name: penalised_step(tree, penalty, name) for name, tree in trees.items()}
    lowest = min(step.value for step in errors.values())
    best = [name for name, step in errors.items() if step.value < lowest + 1e-12]
    winner, setting = min(best, key=lambda name: trees[name].n_leaves), brief(penalty)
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
    extra = f"({brief(few.errors)} - {brief(many.errors)}) / ({many.n_leaves} - {few.n_leaves})"
    return [
        Equation("break-even penalty", "'errors added' / 'leaves removed'", extra, penalty),
        Sentence(f"Below that penalty {large} wins, and above it {small} wins."),
    ]


@explains
def _pruning(pruning: Pruning, *, limit: int = LIMIT) -> Working:
    """The first `limit` decisions, from the bottom up, and then the pruned tree."""
    decisions = pruning.decisions
    if not decisions:
        return Working([Conclusion("The tree is a single leaf, so there is nothing to prune.")])
    nodes = {node.index: node for node in pruning.before.root.nodes()}
    steps: list[Step] = [Sentence(costing.rule(pruning))]
    latest: dict[int, Decision] = {}
    for i, d in enumerate(decisions[:limit], 1):
        node, name = nodes[d.node], plain(d.attribute.name)
        place = "after raising" if d.node in latest else f"at {path_text(node)}"
        steps.append(Heading(f"Pruning step {i}: the test {f'on {name} ' * bool(name)}{place}"))
        if d.node in latest:
            steps += costing.after_raising(d)
        else:
            steps += costing.compare(pruning, node, d, latest, limit)
        steps.append(Conclusion(_verdict(pruning, d)))
        latest[d.node] = d
    return Working([*steps, *left_out(len(decisions), limit), *_outcome(pruning, limit)])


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
    steps = [Heading("The pruned tree"), *printed(after, limit)]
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
