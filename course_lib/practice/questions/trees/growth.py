"""Questions on chapter 3: the choice of an attribute, at the root and below it."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import trees
from course_lib.explanations import explain
from course_lib.language import N_, tr
from course_lib.practice import drawn_tables, given_tables
from course_lib.practice.drawn_tables import NO, YES
from course_lib.practice.guides import SELF, Guide
from course_lib.practice.parts import Choice, Number, either
from course_lib.practice.question import Question
from course_lib.practice.questions.trees import mistakes as m
from course_lib.practice.questions.trees.guides import guides
from course_lib.practice.questions.trees.splits import (
    BITS,
    GAIN,
    entropy_part,
    gain_mistakes,
    records,
)
from course_lib.practice.registry import kind, require
from course_lib.trees import Comparison, Split
from course_lib.working import Equation, Heading, Sentence, Step
from course_lib.working.numbers import plain
from course_lib.working.slots import pick, quoted, ref

WHICH_ROOT = N_("Which attribute is the root?")
COUNTING = N_("For each attribute, make a table of the class counts for each of its values.")
MAJORITY = N_("A leaf predicts the majority class of its training records.")


def _winner(comparison: Comparison, lead: float, ask: str) -> Choice:
    """The attribute with the largest gain, which must be ahead by `lead`."""
    ranked = sorted(comparison.splits, key=lambda s: -s.gain)
    require(ranked[0].gain - ranked[1].gain > lead)
    names = [s.attribute.name for s in comparison.splits]
    return Choice(ask, ranked[0].attribute.name, options=names, key="choice")


def telling(s: Split) -> bool:
    """Whether a split's gain shows up forgotten weights, or a parent that is taken to be even."""
    shown = abs(np.mean(s.impurities) - s.weighted_impurity) > (
        2 * GAIN if s.criterion == "entropy" else GAIN
    )
    return bool(shown and s.parent_impurity < 0.99)


def best_gain(gains: Mapping[Hashable, float], at: str = "") -> Equation:
    """The gain of the chosen attribute, which follows a wrong choice. `gains` go by column."""
    rules = {name: ref(f"{at}a{i}.gain", gain) for i, (name, gain) in enumerate(gains.items())}
    name, best = tr("gain of the chosen attribute"), max(gains.values())
    return Equation(name, "", "", best, key="best", rule=pick(f"{at}choice", rules))


def _worked(comparison: Comparison) -> tuple[list[Step], dict[str, Guide]]:
    """The working of a comparison, which ends on the best gain, and its guides."""
    steps = [
        *explain(comparison),
        best_gain({s.attribute.name: s.gain for s in comparison.splits}),
    ]
    found = guides(steps, "entropy")
    return steps, found | {"best": found[f"a{comparison.splits.index(comparison.winners[0])}.gain"]}


def described(row: Mapping[Any, Any]) -> str:
    return ", ".join(f"{plain(name)} = {plain(value)}" for name, value in row.items())


def imposed(model: Any, data: pd.DataFrame) -> dict[Hashable, Any]:
    """The model that each attribute would give at the top of these records."""
    X, y = data.iloc[:, :-1], data.iloc[:, -1]
    able = [name for name in X if X[name].nunique() > 1]
    return {name: type(model)(**model.get_params() | {"root": name}).fit(X, y) for name in able}


@kind("trees.root", N_("Choose the root of an ID3 tree"))
def root(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    if table is None:
        data = drawn_tables.leaning(rng, int(rng.integers(10, 13)), even=False)
    else:
        data = given_tables.nominal(table, 2)
    comparison = trees.compare(data)
    choice = _winner(comparison, 0.03 if table is None else 0.003, tr(WHICH_ROOT))
    (best,) = comparison.winners
    if table is None:
        require(telling(best))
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
            tr(COUNTING),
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
    below, where = trees.compare(branch), described({name: node.values[0]})
    require(all(len(s.sizes) > 1 for s in below.splits))
    choice = _winner(below, 0.03, tr("Which attribute is tested where {branch}?", branch=where))
    leaf = node.children[rng.integers(len(node.children))]
    require(2 * leaf.errors < leaf.size)
    row = dict(X.iloc[0]) | {name: node.values[0], node.attribute.name: leaf.values[0]}
    (best,), whole = below.winners, trees.impurity(top.counts)
    require(abs(whole - best.parent_impurity) > 2 * GAIN and telling(best))
    slips = [m.WHOLE_TABLE(trees.split(data, node.attribute.name).gain), gain_mistakes(best)[1]]
    solution, steps = _worked(below)
    steps["parent"] = Guide(steps["parent"].hint, m.ROOT_ENTROPY(whole), *steps["parent"].mistakes)
    for key, count in [("n.0", top.counts[0]), ("n.1", top.counts[1])]:
        steps[key] = Guide(steps[key].hint, m.WHOLE_TABLE(count), *steps[key].mistakes)
    for i, s in enumerate(below.splits):
        own, weighted = steps[f"a{i}.gain"], steps[f"a{i}.weighted"]
        everywhere = m.WHOLE_TABLE(trees.split(data, s.attribute.name).gain)
        shrunk = m.ROOT_SIZE.by(f"{SELF} * {ref('n')} / {top.size}")
        steps[f"a{i}.gain"] = Guide(own.hint, everywhere, *own.mistakes)
        steps[f"a{i}.weighted"] = Guide(weighted.hint, shrunk, *weighted.mistakes)
    stumps = imposed(trees.ID3(max_depth=1), branch)
    lower = {key: value for key, value in row.items() if key != name}
    follows = pick("choice", {a: quoted(stump.predict(lower)[0]) for a, stump in stumps.items()})
    rule = tr(
        "ID3 puts “{attribute}” at the root, with a branch for each value. Grow one more level.",
        attribute=plain(name),
    )
    ask = tr("What does that tree predict for {record}?", record=described(row))
    return Question(
        [*records(data), Sentence(f"{rule} {tr(BITS)}")],
        choice,
        Number(tr("What is its information gain there?"), best.gain, slips, GAIN, key="best"),
        either(ask, str(leaf.label), (NO, YES), m.WRONG_LEAF, key="path.class", rule=follows),
        hints=[
            tr("Cross out every record but those with {branch}.", branch=where),
            tr("Treat what is left as a new table: its own entropy, then each attribute's gain."),
            tr(MAJORITY),
        ],
        solution=[*solution, Heading(tr("The new record")), *explain(model, row)],
        guides=steps | {"path.class": Guide(tr(MAJORITY))},
        asked=["n.*", "parent", "a*.b.*.*", "a*.i.*", "a*.weighted", "a*.gain"],
        apart=[m.WEIGHTS_SWAPPED, m.BARE_LOGS, m.UNWEIGHTED_MEAN, m.ROOT_ENTROPY],
    )
