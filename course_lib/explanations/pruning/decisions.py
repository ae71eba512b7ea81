"""The working of a pruning, decision by decision."""

import math

from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.explanations.pruning import methods
from course_lib.explanations.pruning.errors import penalised_step
from course_lib.explanations.pruning.methods import Judged, weighed
from course_lib.explanations.trees import printed
from course_lib.language import V_, tr, tr_n, word
from course_lib.trees import Pruning
from course_lib.trees.measures import TINY
from course_lib.trees.pruning import Decision
from course_lib.working import Conclusion, Heading, Sentence, Slot, Step, Working
from course_lib.working.numbers import brief, decimal, local, plain
from course_lib.working.slots import choose, quoted
from course_lib.working.trees import path_text

ACTIONS = V_("keep"), V_("prune"), V_("raise")


@explains
def _pruning(pruning: Pruning, *, limit: int = LIMIT) -> Working:
    """The first `limit` decisions, from the bottom up, and then the pruned tree."""
    if not pruning.decisions:
        return Working([Conclusion(tr("The tree is a single leaf, so there is nothing to prune."))])
    return Working([*decision_steps(pruning, limit), *_outcome(pruning, limit)])


def decision_steps(pruning: Pruning, limit: int = LIMIT) -> list[Step]:
    """The keys at node 3 begin with "p3"; those of step 7, if it follows a raising, with "r7"."""
    nodes = {node.index: node for node in pruning.before.root.nodes()}
    steps: list[Step] = [Sentence(methods.rule(pruning))]
    latest: dict[int, Judged] = {}
    for i, d in enumerate(pruning.decisions[:limit], 1):
        again, name = d.node in latest, plain(d.attribute.name)
        at = Judged(f"r{i}" if again else f"p{d.node}", nodes[d.node], d)
        if again:
            title = tr("Pruning step {i}: the test on {name} after raising")
            costs = methods.after_raising(at)
        else:
            title = tr("Pruning step {i}: the test on {name}, at {place}")
            title = title if name else tr("Pruning step {i}: the test at {place}")
            costs = list(methods.compare(pruning, at, latest, limit))
        steps += [Heading(title.format(i=i, name=name, place=path_text(at.node))), *costs]
        steps.append(Conclusion(_verdict(pruning, d), _action(pruning, at)))
        latest[d.node] = at
    return [*steps, *left_out(len(pruning.decisions), limit)]


def _action(pruning: Pruning, at: Judged) -> Slot:
    (subtree, leaf), d = at.sides(pruning), at.decision
    slack = " + 0.1" if pruning.method == "C4.5" else ""
    rule, actions = choose(f"{leaf} <= {subtree}{slack}", "prune", "keep"), list(ACTIONS[:2])
    ask = tr("Do you keep the test or prune it?")
    if methods.can_raise(d):
        otherwise = choose(f"{d.as_raised} <= {subtree} + 0.1", "raise", "keep")
        rule = (
            f"{quoted('prune')} if {leaf} <= min({subtree}, {d.as_raised}) + 0.1 else {otherwise}"
        )
        actions, ask = (
            list(ACTIONS),
            tr("Do you keep the test, prune it, or raise its heaviest branch?"),
        )
    return Slot(f"{at.key}.action", d.action, rule, ask, {one: word(one) for one in actions})


def told_apart(pruning: Pruning, d: Decision) -> tuple[str, str]:
    """The figures of the subtree and of the leaf, with enough digits to show which is smaller."""
    subtree, leaf = weighed(pruning, d)
    tied = math.isclose(d.as_leaf, d.as_subtree, abs_tol=TINY, rel_tol=0)
    digits = next((n for n in range(3, 12) if tied or decimal(subtree, n) != decimal(leaf, n)), 12)
    return local(brief(subtree, digits)), local(brief(leaf, digits))


def _verdict(pruning: Pruning, d: Decision) -> str:
    if d.action == "raise":
        verdict = tr(
            "The heaviest branch, at {raised}, is charged at most 0.1 more than the subtree, at "
            "{subtree}, and one leaf will not do. So raise it in place of this test."
        )
    elif d.action == "keep":
        verdict = tr("The subtree does better than one leaf, {subtree} against {leaf}, so keep it.")
    elif abs(d.as_leaf - d.as_subtree) <= TINY:
        verdict = tr("Both come to {leaf}. A tie goes to the smaller tree, so prune.")
    elif d.as_leaf > d.as_subtree:
        verdict = tr("One leaf is charged at most 0.1 more, {leaf} against {subtree}, so prune.")
    else:
        verdict = tr("One leaf does better than the subtree, {leaf} against {subtree}, so prune.")
    subtree, leaf = told_apart(pruning, d)
    return verdict.format(subtree=subtree, leaf=leaf, raised=decimal(d.as_raised))


def _outcome(pruning: Pruning, limit: int) -> list[Step]:
    before, after = pruning.before, pruning.tree
    if before.n_nodes == after.n_nodes:
        return [Sentence(tr("Nothing is pruned: the tree stays as it was."))]
    steps = [Heading(tr("The pruned tree")), *printed(after, limit)]
    if pruning.method == "penalty":
        steps.append(Sentence(tr("T is the whole tree, and T′ the pruned one.")))
        steps.append(penalised_step(before, pruning.setting, "T", "t0"))
        steps.append(penalised_step(after, pruning.setting, "T′", "t1"))
    return [*steps, Conclusion(summary(pruning))]


def summary(pruning: Pruning) -> str:
    """What a pruning did to the size of the tree, and to its training errors."""
    before, after = pruning.before, pruning.tree
    leaves = tr_n(
        "Pruned, the tree has {n} leaf, against {before} before.",
        "Pruned, the tree has {n} leaves, against {before} before.",
        after.n_leaves,
        before=before.n_leaves,
    )
    errors = tr_n(
        "It makes {n} training error, against {before}.",
        "It makes {n} training errors, against {before}.",
        after.errors,
        n=decimal(after.errors),
        before=decimal(before.errors),
    )
    return f"{leaves} {errors}"
