"""Questions on chapter 3: a whole tree, its use on new records, and its rules."""

from collections.abc import Hashable, Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import trees
from course_lib.explanations.nodes import node_steps, rivals_to_work
from course_lib.explanations.paths import path_working
from course_lib.explanations.trees import printed, rule_steps, top_nodes
from course_lib.language import N_, tr
from course_lib.plots import sketches
from course_lib.practice import drawn_tables
from course_lib.practice.drawn_tables import NO, YES
from course_lib.practice.guides import Guide
from course_lib.practice.parts import Choice, Number, Part, either
from course_lib.practice.question import Question
from course_lib.practice.questions.trees import mistakes as m
from course_lib.practice.questions.trees.growth import (
    COUNTING,
    MAJORITY,
    WHICH_ROOT,
    best_gain,
    described,
    imposed,
    telling,
)
from course_lib.practice.questions.trees.guides import guides
from course_lib.practice.questions.trees.splits import BITS, records
from course_lib.practice.registry import kind, require
from course_lib.practice.steps import slots
from course_lib.trees import Node, Rule
from course_lib.working import Heading, Sentence, Slot, Step, Working
from course_lib.working.slots import pick, quoted
from course_lib.working.trees import rule_text

_ALL = 50  # more nodes than a question's tree has


@kind("trees.id3", N_("Grow a whole ID3 tree, use it, and write it as rules"))
def id3(rng: Generator) -> Question:
    method = tr("Grow the whole tree with ID3: information gain, and a branch for each value.")
    data = drawn_tables.planted(rng, int(rng.integers(11, 14)), binary=False)
    return _whole_tree(rng, trees.ID3(), data, f"{method} {tr(BITS)}")


@kind("trees.cart", N_("Grow a whole CART tree, use it, and write it as rules"))
def cart(rng: Generator) -> Question:
    method = tr(
        "Grow the whole tree with CART: Gini gain, and always two branches. Cut a number at a "
        "midpoint between two values at the node."
    )
    return _whole_tree(
        rng, trees.CART(), drawn_tables.planted(rng, int(rng.integers(11, 15)), binary=True), method
    )


def _whole_tree(rng: Generator, model: Any, data: pd.DataFrame, method: str) -> Question:
    """A root and two more tests. No part names an attribute, which would give a choice away."""
    X, y = data.iloc[:, :-1], data.iloc[:, -1]
    tree = model.fit(X, y).tree_
    nodes = top_nodes(tree, _ALL)
    tests = [node for node in nodes if not node.is_leaf]
    require(len(tests) == 3 and tree.depth == 2 and not tree.errors and all(map(_clear, tests)))
    top, *lower = tests

    gains = {rival.attribute.name: max(rival.gain, 0) for rival in top.rivals()}
    require(telling(rivals_to_work(top, 1).popitem()[1]))
    require(not all(_as_on_whole_table(node, gains) for node in lower))
    solution: list[Step] = []
    for node in nodes:
        solution += node_steps(node, _ALL, rivals_to_work(node, _ALL))
        solution += [best_gain(gains, "n0.")] if node is top else []
    solution += [Heading(tr("The tree")), *printed(tree, _ALL)]
    own = {slot.key: slot.rule for slot, _ in slots(Working(solution))}

    names, others = list(X), imposed(model, data)
    del others[top.attribute.name]
    choices: list[Part] = []
    predictions: list[Part] = []
    rule_guides = {}
    for i, node in enumerate(lower):
        here = [k for k in range(len(X)) if _meets(dict(X.iloc[k]), node)]
        key, k = f"n{node.index}.choice", int(rng.choice(here))
        seconds = {
            a: _second_test(other.tree_.root, dict(X.iloc[k])) for a, other in others.items()
        }
        follows = {a: quoted(second) for a, second in seconds.items() if second is not None}
        choices.append(
            Choice(
                tr("Record {number} meets a second test. On which attribute?", number=k + 1),
                node.attribute.name,
                options=names,
                key=key,
                rule=pick("n0.choice", follows | {top.attribute.name: own[key]}),
            )
        )
        leaves = [leaf.index for leaf in node.children]
        rules = [rule for rule in trees.as_rules(tree) if rule.leaf.index in leaves]
        rule = rules[rng.integers(len(rules))]
        row = _new_record(rng, X, rule)
        below = {a: quoted(t.predict(row)[0]) for a, t in imposed(model, data.iloc[here]).items()}
        follows = {a: quoted(other.predict(row)[0]) for a, other in others.items()}
        predictions.append(
            either(
                tr("What does the tree predict for {record}?", record=described(row)),
                str(rule.label),
                (NO, YES),
                m.WRONG_LEAF,
                key=f"path{i}.class",
                rule=pick("n0.choice", follows | {top.attribute.name: pick(key, below)}),
            )
        )
        written, rule_guides[f"rule.{i}"] = _which_rule(rng, rule, f"rule.{i}")
        title = Heading(tr("A new record: {record}", record=described(row)))
        solution += [title, *path_working(tree, row, at=f"path{i}."), written]

    steps = guides(solution, model.criterion) | rule_guides
    steps["best"] = steps[f"n0.a{names.index(top.attribute.name)}.gain"]
    searched = [key.removesuffix("cut") for key in own if key.endswith(".cut")]
    means = [key for key in own if key.endswith(".weighted") and key[:-8] not in searched]
    use = tr("Stop at pure nodes. Write the tree as rules, and classify the two new records.")
    own_slip = m.WORST_CUT if model.criterion == "gini" else m.BARE_LOGS
    grown = [node.index for node in nodes]
    return Question(
        [*records(data), Sentence(f"{method} {use}")],
        Choice(tr(WHICH_ROOT), top.attribute.name, options=names, key="n0.choice"),
        Number(tr("What is its gain?"), gains[top.attribute.name], key="best"),
        *choices,
        *predictions,
        hints=[
            tr(COUNTING),
            tr("Split on the largest gain. Then treat each mixed branch as a new table."),
            tr(MAJORITY),
        ],
        solution=[*solution, *rule_steps(tree)],
        guides=steps,
        asked=["*.parent", "*.try.?", "*.cut", *means, "n0.*.gain", "*.class", "rule.*"],
        drawings={
            f"n{node.index}.{'class' if node.is_leaf else 'choice'}": sketches.tree(tree, grown[:n])
            for n, node in enumerate(nodes, 1)
        },
        apart=[m.WEIGHTS_SWAPPED, m.UNWEIGHTED_MEAN, m.USED_ERROR, own_slip],
    )


def _clear(node: Node) -> bool:
    """Whether one test is clearly the best at a node, among several."""
    best, second, *_ = sorted(node.rivals(), key=lambda rival: -rival.gain)
    if second.gain < 0 or best.gain - second.gain < 0.015:
        return False
    assert best.split is not None
    ways = best.split.alternatives() if best.split.searched else ()
    scores = sorted(way.weighted_impurity for way in ways)
    return len(scores) < 2 or scores[1] - scores[0] > 0.01


def _as_on_whole_table(node: Node, gains: Mapping[Hashable, float]) -> bool:
    """Whether the gains at the root would have given a node's test, with no more work."""
    able = [rival.attribute.name for rival in node.rivals() if rival.split]
    able = [name for name in able if node.parent and name != node.parent.attribute.name]
    return all(gains[name] <= gains[node.attribute.name] for name in able)


def _meets(row: Mapping[Any, Any], node: Node) -> bool:
    """Whether a record takes the branch that leads to a node."""
    assert node.parent is not None
    value, threshold = row[node.parent.attribute.name], node.parent.threshold
    return value in node.values if threshold is None else (value > threshold) == node.branch


def _second_test(top: Node, row: Mapping[Any, Any]) -> Hashable | None:
    (node,) = (child for child in top.children if _meets(row, child))
    return None if node.is_leaf else node.attribute.name


def _new_record(rng: Generator, X: pd.DataFrame, rule: Rule) -> dict[Any, Any]:
    """A record that meets a rule, and is new if it can be. Its number is no threshold."""
    allowed: dict[Any, Any] = {
        name: np.arange(17, 63, 2) if X[name].dtype.kind == "i" else X[name].unique() for name in X
    }
    for c in rule.conditions:
        values = allowed[c.attribute.name]
        inside = (v for v in values if (c.above or 0) < v < (c.up_to or np.inf))
        allowed[c.attribute.name] = c.values or list(inside)
    rows = list(product(*(np.asarray(values).tolist() for values in allowed.values())))
    require(rows)
    seen = set(X.itertuples(index=False, name=None))
    rows = [row for row in rows if row not in seen] or rows
    return dict(zip(allowed, rows[rng.integers(len(rows))], strict=True))


def _which_rule(rng: Generator, rule: Rule, key: str) -> tuple[Sentence, Guide]:
    """The choice of a leaf's rule, among three that are written wrongly."""
    require(len(rule.conditions) == 2)
    texts = {
        "whole": rule_text(rule),
        "last": rule_text(rule._replace(conditions=rule.conditions[1:])),
        "or": rule_text(rule, N_("OR")),
        "other": rule_text(rule._replace(label=NO if rule.label == YES else YES)),
    }
    options = {option: texts[option] for option in rng.permutation(list(texts)).tolist()}
    slot = Slot(key, "whole", label=tr("Which rule classifies this record?"), options=options)
    hint = tr("Write down each condition on the way from the root to its leaf.")
    guide = Guide(hint, m.LAST_TEST_ONLY("last"), m.OR_FOR_AND("or"), m.MINORITY("other"))
    return Sentence(tr("Its rule is: {rule}.", rule=texts["whole"]), slot), guide
