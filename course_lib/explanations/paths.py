"""The working of one prediction: a record's way down a tree."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib import attributes
from course_lib.attributes import UNSEEN
from course_lib.explanations.dispatch import left_out
from course_lib.trees import Node, Tree
from course_lib.trees.measures import TINY
from course_lib.working import Conclusion, Equation, Sentence, Step, Table, Working
from course_lib.working.numbers import brief, decimal, in_full, plain, summed, term
from course_lib.working.phrases import listed
from course_lib.working.trees import (
    branch_label,
    condition,
    counts_text,
    path_text,
)


class _Visit(NamedTuple):
    node: Node
    weight: float  # the part of the record that comes here
    onward: list[Node]  # none, where it ends


def path_working(tree: Tree, row: Any, limit: int) -> Working:
    """Each test that a record meets, and the class that it gets."""
    flat = not isinstance(row, Mapping | pd.Series | pd.DataFrame) and np.ndim(row) == 1
    X = [list(row)] if flat else dict(row) if isinstance(row, pd.Series) else row
    matrix = attributes.encode(X, tree.attributes)
    if matrix.shape[1] != 1:
        raise ValueError(
            f"explain follows one record, but row holds {matrix.shape[1]}. Pass X.iloc[0], "
            "or a dict of its values."
        )
    visits = list(_visits(tree, matrix))
    tests = [visit for visit in visits if not visit.node.is_leaf]
    steps: list[Step] = []
    for visit in tests[:limit]:
        column = tree.attributes.index(visit.node.attribute)
        where = f"At {path_text(visit.node)}: " if visit.weight < 1 else ""
        step = _step(visit, float(matrix[column, 0]), _given(X, visit.node.attribute.name, column))
        steps.append(Sentence(where + step))
    ends = [visit for visit in visits if not visit.onward]
    shares = tree.probabilities(matrix)[:, 0]
    return Working(
        [*steps, *left_out(len(tests), limit), *_outcome(ends, shares, tree.predict(X)[0], limit)]
    )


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


def _given(X: Any, name: Any, column: int) -> Any:
    """A value as the student wrote it, which the matrix does not hold if it is unseen."""
    record = X[0] if isinstance(X, list) else X
    named = isinstance(record, Mapping | pd.DataFrame) and name in record
    values = list(record.values()) if isinstance(record, Mapping) else record
    flat = np.ravel(np.array(record[name] if named else values, dtype=object))
    return flat[0 if named else column]


def _step(visit: _Visit, value: float, given: Any) -> str:
    node, onward = visit.node, visit.onward
    name, rules = plain(node.attribute.name), node.tree.rules
    unseen = value == UNSEEN and not node.attribute.numeric
    fact = f"{name} is {plain(given)}" + (", a value never seen in training" if unseen else "")
    if not onward:
        return f"{fact}. No training record at this node has that value, so the record stops here."
    if math.isnan(value) or unseen:
        fact = f"{fact}, so it counts as missing" if unseen else f"{name} is missing"
        if not (rules and rules.spread):
            return f"{fact}. Follow the branch with the most records: {condition(onward[0])}."
        parts = [f"{decimal(child.size / node.size)} to {branch_label(child)}" for child in onward]
        return f"{fact}. Share the record out as the training records were: {listed(parts)}."
    if node.attribute.numeric:
        fact = f"{name} is {in_full(value)}"
    return f"{fact}, so follow the branch {condition(onward[0])}."


def _outcome(ends: list[_Visit], shares: np.ndarray, label: Any, limit: int) -> list[Step]:
    classes = ends[0].node.tree.classes
    c = classes.index(label)
    terms = [f"{brief(end.node.counts[c])} / {brief(end.node.size)}" for end in ends]
    steps: list[Step]
    if len(ends) == 1:
        place = "leaf" if ends[0].node.is_leaf else "node"
        steps = [Sentence(f"The training records at this {place} are {counts_text(ends[0].node)}.")]
    else:
        rows = [[path_text(end.node), end.weight, counts_text(end.node)] for end in ends[:limit]]
        steps = [Table(["ends at", "part", "training records"], rows), *left_out(len(ends), limit)]
        terms = [f"{term(end.weight)} * ({t})" for end, t in zip(ends, terms, strict=True)]
    steps.append(Equation(f"P({plain(label)})", "", summed(terms, limit), float(shares[c])))
    tied = [classes[i] for i in np.flatnonzero(shares >= shares.max() - TINY)]
    tie = f"There is a tie: {listed(tied)}. The first class wins it. " if tied[1:] else ""
    return [*steps, Conclusion(f"{tie}The tree predicts {plain(label)}.")]
