"""The working of a whole tree: each of its nodes, then the tree itself and its rules."""

from itertools import islice
from typing import Any

from course_lib.explanations.dispatch import LIMIT, explain, explains, left_out
from course_lib.explanations.nodes import node_steps, rivals_to_work
from course_lib.explanations.paths import path_working
from course_lib.language import V_, tr, tr_n
from course_lib.trees import C45Settings, Node, Tree, as_rules
from course_lib.trees.models import TreeClassifier
from course_lib.working import Conclusion, Equation, Heading, Listing, Sentence, Step, Working
from course_lib.working.numbers import decimal, plain, summed
from course_lib.working.slots import ref
from course_lib.working.trees import condition, counts_text, rule_text

_LINES = 3  # of a printed tree, for each unit of the limit
_SPLITS = 2  # that are worked in full in the whole tree, for each unit of the limit
_WORDS = V_("errors"), V_("records")


@explains
def _model(
    model: TreeClassifier, row: Any = None, *, rules: bool = False, limit: int = LIMIT
) -> Working:
    model.check_fitted()
    if row is not None or rules or model.tree_ is model.grown_:
        return _tree(model.tree_, row, rules=rules, limit=limit)
    grown = [Heading(tr("The tree before pruning")), *printed(model.grown_, limit)]
    pruning = [Heading(tr("Pruning")), *explain(model.pruning_, limit=limit)]
    return Working([*growth_steps(model.grown_, limit), *grown, *pruning])


@explains
def _tree(tree: Tree, row: Any = None, *, rules: bool = False, limit: int = LIMIT) -> Working:
    """With a `row`, its way down the tree. With `rules=True`, only the tree's rules."""
    if row is not None:
        return path_working(tree, row, limit)
    if rules:
        return Working(rule_steps(tree, limit))
    steps = [*growth_steps(tree, limit), Heading(tr("The tree")), *printed(tree, limit)]
    if tree.settings and tree.n_leaves <= limit:
        steps += rule_steps(tree, limit)
    return Working([*steps, Heading(tr("The training error")), *_errors(tree)])


def growth_steps(tree: Tree, limit: int = LIMIT) -> list[Step]:
    """Why each of the first nodes has its test. Of a large tree, only the root's best
    splits are worked in full."""
    if not tree.settings:
        return []
    steps: list[Step] = []
    if isinstance(tree.settings, C45Settings):
        method = tr(
            "C4.5 first takes log2(thresholds tried) / records off the gain of a threshold. It "
            "then rules out the tests whose gain is nil or below average, and picks the largest "
            "gain ratio. The winning threshold is lowered to a value that occurs in the data."
        )
        steps.append(Sentence(method))
    small = tree.n_nodes <= 2 * limit and len(tree.attributes) <= limit // 2
    rows = limit if small else max(1, limit // 4)
    room = _SPLITS * limit if small else rows
    for node in top_nodes(tree, limit):
        worked = rivals_to_work(node, room)
        room -= len(worked)
        steps += node_steps(node, limit, worked, rows)
    return [*steps, *left_out(tree.n_nodes, limit)]


def printed(tree: Tree, limit: int) -> list[Step]:
    """The tree as text: a line for each of its first branches."""
    lines = []
    for node in islice(tree.root.nodes(), int(not tree.root.is_leaf), _LINES * limit + 1):
        indent = "|   " * min(node.depth - 1, 20) + (f"({node.depth}) " if node.depth > 21 else "")
        answer = f" → {plain(node.label)} ({counts_text(node)})" if node.is_leaf else ""
        lines.append(f"{indent}{condition(node) or tr('every record')}{answer}")
    cut = left_out(tree.n_nodes - 1, len(lines), each=1 / _LINES)
    return [Listing("\n".join(lines)), *cut]


def rule_steps(tree: Tree, limit: int = LIMIT) -> list[Step]:
    """A rule for each of the first leaves."""
    how = tr("Each leaf gives one rule, which joins the conditions on the way to it with AND.")
    rules = as_rules(tree)
    lines = Listing("\n".join(map(rule_text, rules[:limit])))
    return [Heading(tr("The tree as rules")), Sentence(how), lines, *left_out(len(rules), limit)]


def top_nodes(tree: Tree, limit: int) -> list[Node]:
    """The first nodes in the order of growth: a level at a time."""
    nodes = [tree.root]
    for node in nodes:
        if len(nodes) < limit:
            nodes += node.children
    return nodes[:limit]


def _errors(tree: Tree) -> list[Step]:
    """The records outside their leaf's majority, as a count and as a rate."""
    errors, n = round(tree.errors, 9), round(tree.root.size, 9)
    errors = int(errors) if errors == int(errors) else errors
    leaves = tree.root.leaves() if errors and tree.n_leaves <= LIMIT else []
    each = summed([ref(f"n{leaf.index}.errors", leaf.errors) for leaf in leaves])
    rate = f"{ref('tree.errors', errors)} / {ref('n0.n', n)}"
    shape = tr_n(
        "The tree has {n} leaf and depth {depth}.",
        "The tree has {n} leaves and depth {depth}.",
        tree.n_leaves,
        depth=tree.depth,
    )
    score = tr_n(
        "Of its {n} training record, it gets {errors} wrong.",
        "Of its {n} training records, it gets {errors} wrong.",
        n,
        n=decimal(n),
        errors=decimal(errors),
    )
    return [
        Equation(tr("errors in the leaves"), "", each, errors, key="tree.errors"),
        Equation(tr("training error"), "errors / records", rate, errors / n, key="tree.error"),
        Conclusion(f"{shape} {score}"),
    ]
