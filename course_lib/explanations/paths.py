"""The working of one prediction: a record's way down a tree."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from course_lib import attributes
from course_lib.attributes import UNSEEN
from course_lib.explanations.dispatch import LIMIT, left_out
from course_lib.language import tr
from course_lib.trees import Node, Tree
from course_lib.trees.measures import TINY
from course_lib.working import Conclusion, Equation, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import brief, decimal, plain, summed
from course_lib.working.phrases import MOST, listed
from course_lib.working.slots import ref
from course_lib.working.trees import branch_label, condition, counts_text, number_text, path_text


class _Visit(NamedTuple):
    node: Node
    weight: float  # the part of the record that comes here
    onward: list[Node]  # none, where it ends


def path_working(tree: Tree, row: Any, limit: int = LIMIT, at: str = "path.") -> Working:
    """Each test that a record meets, and the class that it gets. Its keys start with `at`."""
    typed, matrix = attributes.record(row, tree.attributes)
    visits = list(_visits(tree, matrix))
    tests = [visit for visit in visits if not visit.node.is_leaf]
    steps: list[Step] = []
    for i, visit in enumerate(tests[:limit]):
        attribute = visit.node.attribute
        value = float(matrix[tree.attributes.index(attribute), 0])
        step = _step(visit, value, typed[attribute.name])
        if visit.weight < 1:
            step = tr("At {path}: {step}", path=path_text(visit.node), step=step)
        steps.append(Sentence(step, _branch(visit, f"{at}{i}")))
    ends = [visit for visit in visits if not visit.onward]
    outcome = _outcome(ends, tree.probabilities(matrix)[:, 0], limit, at)
    return Working([*steps, *left_out(len(tests), limit), *outcome])


def _visits(tree: Tree, matrix: np.ndarray) -> Iterator[_Visit]:
    levels = [
        dict(zip(records.nodes.tolist(), records.amounts().tolist(), strict=True))
        for records, _ in tree.walk(matrix)
    ]
    nodes = [tree.root]
    for here, below in zip(levels, [*levels[1:], {}], strict=True):
        visits = [
            _Visit(node, here[node.index], [c for c in node.children if c.index in below])
            for node in nodes
        ]
        yield from visits
        nodes = [child for visit in visits for child in visit.onward]


def _branch(visit: _Visit, key: str) -> Slot | None:
    """The branch that the record takes, if it takes just one, of a few."""
    children = visit.node.children
    if len(visit.onward) != 1 or len(children) > MOST:
        return None
    ask = tr("Which branch does the record take?")
    options = {f"b{child.branch}": condition(child) for child in children}
    return Slot(key, f"b{visit.onward[0].branch}", label=ask, options=options)


def _step(visit: _Visit, value: float, typed: Any) -> str:
    node, onward = visit.node, visit.onward
    attribute, settings = node.attribute, node.tree.settings
    unseen = value == UNSEEN and not attribute.numeric
    facts = {"name": plain(attribute.name), "value": plain(typed)}
    if not unseen and not math.isnan(value):
        if attribute.unit:
            facts["value"] = number_text(attribute, value)
        if onward:
            branch = condition(onward[0], value)
            return tr("{name} is {value}, so follow the branch {branch}.", branch=branch, **facts)
        fact = tr("{name} is {value}.", **facts)
    elif unseen:
        fact = tr("{name} is {value}, a value never seen in training.", **facts)
    else:
        fact = tr("{name} is missing.", **facts)
    if not onward:
        stop = tr("No training record at this node has that value, so the record stops here.")
        return f"{fact} {stop}"
    if unseen:
        fact += " " + tr("It counts as missing.")
    if not (settings and settings.spread):
        how = tr("Follow the branch with the most records: {branch}.", branch=condition(onward[0]))
        return f"{fact} {how}"
    parts = [
        tr("{part} to {branch}", part=decimal(child.size / node.size), branch=branch_label(child))
        for child in onward
    ]
    how = tr("Share the record out as the training records were: {parts}.", parts=listed(parts))
    return f"{fact} {how}"


def _outcome(ends: list[_Visit], shares: np.ndarray, limit: int, at: str) -> list[Step]:
    node, classes = ends[0].node, ends[0].node.tree.classes
    c, *others = np.flatnonzero(shares >= shares.max() - TINY).tolist()
    label, ties = classes[c], [classes[i] for i in others]
    terms = [f"{brief(end.node.counts[c])} / {brief(end.node.size)}" for end in ends]
    steps: list[Step] = []
    if len(ends) > 1:
        parts = [Slot(f"{at}part.{i}", end.weight) for i, end in enumerate(ends)]
        rows = [
            [path_text(end.node), part, counts_text(end.node)]
            for end, part in zip(ends[:limit], parts, strict=False)
        ]
        header = [tr("ends at"), tr("part"), tr("training records")]
        steps = [Table(header, rows), *left_out(len(ends), limit)]
        terms = [f"{ref(p.key, p.value)} * ({t})" for p, t in zip(parts, terms, strict=True)]
        reached = tr("Add up the class shares of these nodes, each weighted by its part.")
    elif node.is_leaf:
        reached = tr("The training records at this leaf are {counts}.", counts=counts_text(node))
    else:
        reached = tr("The training records at this node are {counts}.", counts=counts_text(node))
    ask = tr("Which class does the tree predict?")
    slot = Slot(f"{at}class", label, label=ask, options=classes, ties=ties)
    verdict = tr("The tree predicts {label}.", label=plain(label))
    if ties:
        tie = tr("There is a tie: {tied}. The first class wins it.", tied=listed([label, *ties]))
        verdict = f"{tie} {verdict}"
    return [
        *steps,
        Sentence(reached, slot if len(classes) > 1 else None),
        Equation(f"P({plain(label)})", "", summed(terms, limit), float(shares[c]), key=f"{at}p"),
        Conclusion(verdict),
    ]
