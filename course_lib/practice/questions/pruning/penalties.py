"""Questions on the penalised error, and on pruning with a penalty."""

from dataclasses import replace

import pandas as pd
from numpy.random import Generator

from course_lib import trees
from course_lib.explanations.pruning import explain_choice, explain_errors
from course_lib.explanations.pruning.decisions import decision_steps
from course_lib.explanations.pruning.errors import penalised_step, size_steps
from course_lib.explanations.trees import printed
from course_lib.language import N_, tr
from course_lib.practice.guides import Guide
from course_lib.practice.parts import Count, Items, Number, either
from course_lib.practice.question import Question
from course_lib.practice.questions.pruning import guides
from course_lib.practice.questions.pruning import mistakes as m
from course_lib.practice.questions.pruning.drawing import COUNTS, drawn_tree, picture, telling_tree
from course_lib.practice.registry import kind, require
from course_lib.trees import Node, Pruning, Tree
from course_lib.trees.pruning import break_even
from course_lib.working import Conclusion, Equation, Heading, Sentence, Slot, Step
from course_lib.working.numbers import itemset, plain, summed
from course_lib.working.slots import has, quoted, ref, where

_ERRORS_HINT = N_("A leaf gets wrong every record outside its majority class.")
_PENALTY_HINT = N_("The penalised error is (training errors + Ω × leaves) / N.")
_METHODS = m.ONE_CLASS, m.IMPURE_LEAVES, m.PENALTY_NOT_DIVIDED, m.TESTS_FOR_LEAVES


def _errors(tree: Tree, name: str, key: str) -> Count:
    slips = [m.MAJORITIES(tree.root.size - tree.errors), m.ROOT_ERRORS(tree.root.errors)]
    ask = tr("How many training errors does {tree} make?", tree=name)
    return Count(ask, int(tree.errors), slips, key=f"{key}.errors")


def _penalised(tree: Tree, penalty: float, name: str, key: str) -> Number:
    errors, n = tree.errors, tree.root.size
    slips = [
        m.NO_PENALTY(errors / n),
        m.ONE_PENALTY((errors + penalty) / n),
        m.ALL_NODES((errors + penalty * tree.n_nodes) / n),
        m.NOT_DIVIDED(errors + penalty * tree.n_leaves),
    ]
    ask = tr(
        "With a penalty Ω = {penalty} for each leaf, what is the penalised error rate of {tree}?"
    )
    ask = ask.format(penalty=plain(penalty), tree=name)
    return Number(ask, trees.penalised_error(tree, penalty), slips, key=f"{key}.penalised")


def _shown(tree: Tree, name: str) -> list[Step]:
    return [Sentence(f"{tr('Here is a tree {tree}.', tree=name)} {tr(COUNTS)}"), picture(tree)]


def _given_tree(table: pd.DataFrame) -> Tree:
    for depth in (3, 2, 1):
        tree = trees.ID3(max_depth=depth).fit(table.iloc[:, :-1], table.iloc[:, -1]).tree_
        if 1 < tree.n_leaves <= 8 and len(tree.classes) <= 3:
            return tree
    raise ValueError(
        tr(
            "This question needs a table of two or three classes, on which ID3 grows a tree "
            "of 2 to "
            "8 leaves. Drop any identifier, and any attribute with many values."
        )
    )


@kind("pruning.penalised-error", N_("The training error and the penalised error of a tree"))
def penalised_error(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    tree = drawn_tree(rng, 5) if table is None else _given_tree(table)
    penalty = float(rng.choice([0.5, 1, 1.5, 2]))
    solution = explain_errors(tree, penalty)
    return Question(
        _shown(tree, "T"),
        _errors(tree, "T", "t0"),
        _penalised(tree, penalty, "T", "t0"),
        hints=[tr(_ERRORS_HINT), tr(_PENALTY_HINT)],
        solution=solution,
        guides=guides.telling(guides.of_tree(tree, penalty, "t0"), solution),
        apart=_METHODS,
    )


def _same_records(step: Step) -> Step:
    """T2 has the records of T1, so their number follows from that blank, and waits for it."""
    if isinstance(step, Equation) and step.key == "t1.n":
        return replace(step, rule=ref("t0.n"))
    return step


@kind("pruning.two-trees", N_("Choosing between a tree and its pruned form, as in the 2016 exam"))
def two_trees(rng: Generator) -> Question:
    large, penalty = drawn_tree(rng, 7), float(rng.choice([0.5, 1, 1.5]))
    small = large.cut(large.levels[2])
    added, removed = small.errors - large.errors, large.n_leaves - small.n_leaves
    require(0 < added <= 2 * removed and added != penalty * removed)
    winner = "T1" if added > penalty * removed else "T2"
    slips = [m.UPSIDE_DOWN(removed / added), m.LEAVES_OF_ONE(added / large.n_leaves)]
    solution = [
        *explain_errors(large, name="T1", key="t0"),
        *map(_same_records, explain_errors(small, name="T2", key="t1")),
        *explain_choice({"T1": large, "T2": small}, penalty),
    ]
    known = guides.of_tree(large, penalty, "t0") | guides.of_tree(small, penalty, "t1")
    better, equal = (
        tr("Which tree is better at that penalty?"),
        tr("At which penalty are the two trees equal?"),
    )
    return Question(
        [
            *_shown(large, "T1"),
            Sentence(tr("T2 is T1 with its last level pruned.")),
            picture(small),
        ],
        _errors(large, "T1", "t0"),
        _errors(small, "T2", "t1"),
        _penalised(large, penalty, "T1", "t0"),
        _penalised(small, penalty, "T2", "t1"),
        either(better, winner, ["T1", "T2"], m.HIGHER_WINS, key="best"),
        Number(equal, break_even(large, small), slips, key="even"),
        hints=[
            tr(_ERRORS_HINT),
            tr(_PENALTY_HINT),
            tr("Write both penalised errors with Ω unknown, set them equal, and solve."),
        ],
        solution=solution,
        guides=guides.telling(known | guides.of_choice(large), solution),
        asked=["t1.*.errors", "t?.errors", "t0.n", "t?.leaves"],
        apart=_METHODS,
    )


def _tests(tree: Tree) -> frozenset:
    return frozenset(node.attribute.name for node in tree.inner_nodes())


def _line(node: Node) -> list[Node]:
    """The nodes from the root down to this one."""
    return [*_line(node.parent), node] if node.parent else [node]


def _what_remains(done: Pruning) -> list[Step]:
    """The tests that remain, and the pruned tree's errors, which follow from that set."""
    before, after, kept = done.before, done.tree, _tests(done.tree)
    stays = {
        node.attribute.name: " and ".join(
            f"{ref(f'p{x.index}.action')} == {quoted('keep')}" for x in _line(node)
        )
        for node in before.inner_nodes()
    }
    ask = tr("Which tests (letters) remain?")
    remaining = Slot("kept", kept, where(stays), ask, sorted(stays, key=str), sort="items")

    def if_leaf(node: Node, value: float) -> str:
        conditions = [has("kept", x.attribute.name) for x in _line(node)[:-1]]
        conditions += [] if node.is_leaf else [f"not {has('kept', node.attribute.name)}"]
        return f"({value} if {' and '.join(conditions)} else 0)"

    errors = " + ".join(if_leaf(node, node.errors) for node in before.root.nodes())
    leaves = " + ".join(if_leaf(node, 1) for node in before.root.nodes())
    each, name = summed([str(leaf.errors) for leaf in after.root.leaves()]), "T′"
    records, counted = size_steps(after, name, "t1")
    return [
        Heading(tr("The pruned tree")),
        Conclusion(tr("These tests remain: {tests}.", tests=itemset(kept)), remaining),
        *printed(after, after.n_nodes),
        Equation(
            tr("training errors of {tree}", tree=name),
            "",
            each,
            int(after.errors),
            "t1.errors",
            errors,
        ),
        records,
        replace(counted, rule=leaves),
        penalised_step(after, done.setting, name, "t1"),
    ]


def _is_clear(done: Pruning) -> bool:
    """Whether no decision is a tie, a test remains, and pruning adds training errors."""
    untied = all(d.as_leaf != d.as_subtree for d in done.decisions)
    return untied and done.tree.n_leaves > 1 and done.tree.errors > done.before.errors


@kind("pruning.bottom-up", N_("Pruning a whole tree with a penalty for each leaf"))
def bottom_up(rng: Generator) -> Question:
    first, penalty = drawn_tree(rng, 6), float(rng.choice([0.5, 1.5, 2.5]))
    require(_is_clear(trees.prune_by_penalty(first, penalty)))
    tree, hasty = telling_tree(rng, first, penalty)
    done = trees.prune_by_penalty(tree, penalty)
    require(_is_clear(done))
    every, kept = _tests(tree), _tests(done.tree)
    slips = [
        m.REMOVED_TESTS(every - kept),
        m.NO_PENALTY(_tests(trees.prune_by_penalty(tree, 0).tree)),
    ]
    rule = tr(
        "A leaf costs its errors plus a penalty Ω = {penalty}. Prune this tree from the bottom up: "
        "a subtree becomes a leaf if that costs no more. Call the result T′.",
        penalty=plain(penalty),
    )
    solution = [*decision_steps(done), *_what_remains(done)]
    known = guides.of_pruning(done)
    known["kept"] = Guide(
        tr("A test remains if it was kept, and so was every test above it."), *hasty
    )
    unpruned = {
        "errors": tree.errors,
        "leaves": tree.n_leaves,
        "penalised": trees.penalised_error(tree, penalty),
    }
    for name, value in unpruned.items():
        guide = known[f"t1.{name}"]
        known[f"t1.{name}"] = Guide(guide.hint, m.WHOLE_TREE(value), *guide.mistakes)
    return Question(
        [Sentence(f"{tr(COUNTS)} {rule}"), picture(tree)],
        Items(
            tr("Which tests (letters) remain?"),
            kept,
            slips,
            universe=sorted(every),
            candidates=every,
            key="kept",
        ),
        _penalised(done.tree, penalty, "T′", "t1"),
        hints=[
            tr("Start with a test whose children are all leaves. Compare two costs there."),
            tr("Higher up, a subtree costs what is left of it, after the pruning below."),
            tr(_PENALTY_HINT),
        ],
        solution=solution,
        guides=guides.telling(known, solution),
        asked=["*.subtree", "*.leaf", "*.action", "t1.*"],
    )
