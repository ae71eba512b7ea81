"""Questions on chapter 3: the choice of an attribute, and the growth of a whole tree."""

from collections.abc import Hashable, Mapping
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import trees
from course_lib.explanations import explain
from course_lib.explanations.nodes import node_steps, rivals_to_work
from course_lib.explanations.paths import path_working
from course_lib.explanations.trees import printed, rule_steps, top_nodes
from course_lib.language import N_, tr
from course_lib.plots import sketches
from course_lib.practice import drawn_tables, given_tables
from course_lib.practice.drawn_tables import NO, YES
from course_lib.practice.guides import Guide
from course_lib.practice.parts import Choice, Number, Part, either
from course_lib.practice.question import Question
from course_lib.practice.questions import trees_mistakes as m
from course_lib.practice.questions.trees import BITS, GAIN, entropy_part, gain_mistakes, records
from course_lib.practice.questions.trees_guides import guides
from course_lib.practice.registry import kind, require
from course_lib.practice.steps import slots
from course_lib.trees import Comparison, Node, Rule, Split
from course_lib.working import Equation, Heading, Sentence, Slot, Step, Working
from course_lib.working.numbers import plain
from course_lib.working.slots import pick, quoted, ref
from course_lib.working.trees import rule_text

_ALL = 50  # more nodes than a question's tree has
_ROOT = N_("Which attribute is the root?")
_COUNT = N_("For each attribute, make a table of the class counts for each of its values.")
_MAJORITY = N_("A leaf predicts the majority class of its training records.")


def _winner(comparison: Comparison, lead: float, ask: str) -> Choice:
    """The attribute with the largest gain, which must be ahead by `lead`."""
    ranked = sorted(comparison.splits, key=lambda s: -s.gain)
    require(ranked[0].gain - ranked[1].gain > lead)
    names = [s.attribute.name for s in comparison.splits]
    return Choice(ask, ranked[0].attribute.name, options=names, key="choice")


def _telling(s: Split) -> bool:
    """Whether a split's gain shows up forgotten weights, or a parent that is taken to be even."""
    shown = abs(np.mean(s.impurities) - s.weighted_impurity) > (
        2 * GAIN if s.criterion == "entropy" else GAIN
    )
    return bool(shown and s.parent_impurity < 0.99)


def _best_gain(gains: Mapping[Hashable, float], at: str = "") -> Equation:
    """The gain of the chosen attribute, which follows a wrong choice. `gains` go by column."""
    rules = {name: ref(f"{at}a{i}.gain", gain) for i, (name, gain) in enumerate(gains.items())}
    name, best = tr("gain of the chosen attribute"), max(gains.values())
    return Equation(name, "", "", best, key="best", rule=pick(f"{at}choice", rules))


def _worked(comparison: Comparison) -> tuple[list[Step], dict[str, Guide]]:
    """The working of a comparison, which ends on the best gain, and its guides."""
    steps = [
        *explain(comparison),
        _best_gain({s.attribute.name: s.gain for s in comparison.splits}),
    ]
    found = guides(steps, "entropy")
    return steps, found | {"best": found[f"a{comparison.splits.index(comparison.winners[0])}.gain"]}


def _described(row: Mapping[Any, Any]) -> str:
    return ", ".join(f"{plain(name)} = {plain(value)}" for name, value in row.items())


@kind("trees.root", N_("Choose the root of an ID3 tree"))
def root(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    if table is None:
        data = drawn_tables.leaning(rng, int(rng.integers(10, 13)), even=False)
    else:
        data = given_tables.nominal(table, 2)
    comparison = trees.compare(data)
    choice = _winner(comparison, 0.03 if table is None else 0.003, tr(_ROOT))
    (best,) = comparison.winners
    if table is None:
        require(_telling(best))
        drawn_tables.thin(rng, len(best.sizes) == 3, 0.4)
    solution, steps = _worked(comparison)
    rule = tr("Grow a tree with ID3: a branch for each value.")
    counts = best.counts.sum(axis=0).tolist()
    return Question(
        [*records(data), Sentence(f"{rule} {tr(BITS)}")],
        entropy_part(counts, tr("What is the entropy of the class?"), "parent"),
        choice,
        Number(
            tr("What is its information gain?"), best.gain, gain_mistakes(best), GAIN, key="best"
        ),
        hints=[
            tr(_COUNT),
            tr("Gain = the entropy of the class − the weighted entropy of the branches."),
            tr("ID3 takes the attribute with the largest gain."),
        ],
        solution=solution,
        guides=steps,
        asked=["n.*", "a0.b.*.*", "a*.i.*", "a*.weighted", "a*.gain"],
        apart=[m.WEIGHTS_SWAPPED, m.BARE_LOGS, m.UNWEIGHTED_MEAN],
    )


@kind("trees.second-level", N_("Grow ID3 below the root, and classify a record"))
def second_level(rng: Generator) -> Question:
    data = drawn_tables.leaning(rng, 14, even=False)
    X, y = data.iloc[:, :-1], data.iloc[:, -1]
    model = trees.ID3(max_depth=2).fit(X, y)
    top = model.tree_.root
    branches = [node for node in top.children if 7 <= node.size <= 9 and not node.is_leaf]
    require(branches)
    node, name = branches[rng.integers(len(branches))], top.attribute.name
    branch = data[data[name] == node.values[0]].drop(columns=[name])
    below, where = trees.compare(branch), _described({name: node.values[0]})
    require(all(len(s.sizes) > 1 for s in below.splits))
    choice = _winner(below, 0.03, tr("Which attribute is tested where {branch}?", branch=where))
    leaf = node.children[rng.integers(len(node.children))]
    require(2 * leaf.errors < leaf.size)
    row = dict(X.iloc[0]) | {name: node.values[0], node.attribute.name: leaf.values[0]}
    (best,), whole = below.winners, trees.impurity(top.counts)
    require(abs(whole - best.parent_impurity) > 2 * GAIN and _telling(best))
    slips = [m.WHOLE_TABLE(trees.split(data, node.attribute.name).gain), gain_mistakes(best)[1]]
    solution, steps = _worked(below)
    steps["parent"] = Guide(steps["parent"].hint, m.ROOT_ENTROPY(whole), *steps["parent"].mistakes)
    for key, count in [("n.0", top.counts[0]), ("n.1", top.counts[1])]:
        steps[key] = Guide(steps[key].hint, m.WHOLE_TABLE(count), *steps[key].mistakes)
    for i, s in enumerate(below.splits):
        own, weighted = steps[f"a{i}.gain"], steps[f"a{i}.weighted"]
        everywhere = m.WHOLE_TABLE(trees.split(data, s.attribute.name).gain)
        shrunk = m.ROOT_SIZE.by(f"{ref('self')} * {ref('n')} / {top.size}")
        steps[f"a{i}.gain"] = Guide(own.hint, everywhere, *own.mistakes)
        steps[f"a{i}.weighted"] = Guide(weighted.hint, shrunk, *weighted.mistakes)
    stumps = _imposed(trees.ID3(max_depth=1), branch)
    lower = {key: value for key, value in row.items() if key != name}
    follows = pick("choice", {a: quoted(stump.predict(lower)[0]) for a, stump in stumps.items()})
    rule = tr(
        "ID3 puts “{attribute}” at the root, with a branch for each value. Grow one more level.",
        attribute=plain(name),
    )
    ask = tr("What does that tree predict for {record}?", record=_described(row))
    return Question(
        [*records(data), Sentence(f"{rule} {tr(BITS)}")],
        choice,
        Number(tr("What is its information gain there?"), best.gain, slips, GAIN, key="best"),
        either(ask, str(leaf.label), (NO, YES), m.WRONG_LEAF, key="path.class", rule=follows),
        hints=[
            tr("Cross out every record but those with {branch}.", branch=where),
            tr("Treat what is left as a new table: its own entropy, then each attribute's gain."),
            tr(_MAJORITY),
        ],
        solution=[*solution, Heading(tr("The new record")), *explain(model, row)],
        guides=steps | {"path.class": Guide(tr(_MAJORITY))},
        asked=["n.*", "parent", "a*.b.*.*", "a*.i.*", "a*.weighted", "a*.gain"],
        apart=[m.WEIGHTS_SWAPPED, m.BARE_LOGS, m.UNWEIGHTED_MEAN, m.ROOT_ENTROPY],
    )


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
    require(_telling(rivals_to_work(top, 1).popitem()[1]))
    require(not all(_as_on_whole_table(node, gains) for node in lower))
    solution: list[Step] = []
    for node in nodes:
        solution += node_steps(node, _ALL, rivals_to_work(node, _ALL))
        solution += [_best_gain(gains, "n0.")] if node is top else []
    solution += [Heading(tr("The tree")), *printed(tree, _ALL)]
    own = {slot.key: slot.rule for slot, _ in slots(Working(solution))}

    names, others = list(X), _imposed(model, data)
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
        rules = [rule for rule in trees.as_rules(tree) if rule.leaf.parent.index == node.index]
        rule = rules[rng.integers(len(rules))]
        row = _new_record(rng, X, rule)
        below = {a: quoted(t.predict(row)[0]) for a, t in _imposed(model, data.iloc[here]).items()}
        follows = {a: quoted(other.predict(row)[0]) for a, other in others.items()}
        predictions.append(
            either(
                tr("What does the tree predict for {record}?", record=_described(row)),
                str(rule.label),
                (NO, YES),
                m.WRONG_LEAF,
                key=f"path{i}.class",
                rule=pick("n0.choice", follows | {top.attribute.name: pick(key, below)}),
            )
        )
        written, rule_guides[f"rule.{i}"] = _which_rule(rng, rule, f"rule.{i}")
        title = Heading(tr("A new record: {record}", record=_described(row)))
        solution += [title, *path_working(tree, row, at=f"path{i}."), written]

    steps = guides(solution, model.criterion) | rule_guides
    steps["best"] = steps[f"n0.a{names.index(top.attribute.name)}.gain"]
    searched = [key.removesuffix("cut") for key in own if key.endswith(".cut")]
    means = [key for key in own if key.endswith(".weighted") and key[:-8] not in searched]
    use = tr("Stop at pure nodes. Write the tree as rules, and classify the two new records.")
    logs = [m.BARE_LOGS] if model.criterion == "entropy" else []
    grown = [node.index for node in nodes]
    return Question(
        [*records(data), Sentence(f"{method} {use}")],
        Choice(tr(_ROOT), top.attribute.name, options=names, key="n0.choice"),
        Number(tr("What is its gain?"), gains[top.attribute.name], key="best"),
        *choices,
        *predictions,
        hints=[
            tr(_COUNT),
            tr("Split on the largest gain. Then treat each mixed branch as a new table."),
            tr(_MAJORITY),
        ],
        solution=[*solution, *rule_steps(tree)],
        guides=steps,
        asked=["*.parent", "*.try.?", "*.cut", *means, "n0.*.gain", "*.class", "rule.*"],
        drawings={
            f"n{node.index}.{'class' if node.is_leaf else 'choice'}": sketches.tree(tree, grown[:n])
            for n, node in enumerate(nodes, 1)
        },
        apart=[m.WEIGHTS_SWAPPED, m.UNWEIGHTED_MEAN, m.USED_ERROR, *logs],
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


def _imposed(model: Any, data: pd.DataFrame) -> dict[Hashable, Any]:
    """The model that each attribute would give at the top of these records."""
    X, y = data.iloc[:, :-1], data.iloc[:, -1]
    able = [name for name in X if X[name].nunique() > 1]
    return {name: type(model)(**model.get_params() | {"root": name}).fit(X, y) for name in able}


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
