"""Questions on chapter 3: impurity, splits and the growth of a tree."""

import math
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import trees
from course_lib.explanations import explain
from course_lib.explanations.splits import counts_table, impurity_step, impurity_working, ranking
from course_lib.practice import drawn_tables, given_tables
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.parts import Choice, Mistake, Number, Threshold, either
from course_lib.practice.question import Question
from course_lib.practice.registry import kind, require
from course_lib.trees import Comparison, Split
from course_lib.working import Sentence, Step, Table

# What three significant figures at each step can cost.
_GINI, _ENTROPY, _GAIN = 0.0025, 0.005, 0.006
_BITS = "Use logarithms to base 2."
_LN = "you used the natural logarithm. Entropy is in bits: log2(p) = ln(p) / ln(2)."
_UNWEIGHTED = "you took the plain, unweighted mean of the branches. Weight each by its size."


def _records(table: pd.DataFrame) -> list[Step]:
    intro = f"Here are {len(table)} training records. The class is “{table.columns[-1]}”."
    return [Sentence(intro), Table.of(table, "record")]


def _one_split(
    rng: Generator, table: pd.DataFrame | None, n_values: int, criterion: str
) -> tuple[Split, list[Step]]:
    """A split with a branch for each value, and the steps that present it."""
    data = drawn_tables.groups(rng, n_values) if table is None else given_tables.nominal(table)
    name = data.columns[rng.integers(data.shape[1] - 1)]
    s = trees.split(data, name, criterion=criterion)
    require(s.gain > (0.04 if table is None else 0.01) and s.weighted_impurity > 0)
    return s, _presented(s, data, table is None)


def _presented(s: Split, data: pd.DataFrame, counted: bool) -> list[Step]:
    if not counted:
        return [*_records(data), Sentence(f"Split them on “{s.attribute.name}”.")]
    intro = f"These are the counts of the class “{data.columns[-1]}” for each value of"
    return [Sentence(f"{intro} “{s.attribute.name}”."), *counts_table(s)]


def _weighted_gini(s: Split, ask: str) -> Number:
    mistakes = [
        Mistake("unweighted mean", float(np.mean(s.impurities)), _UNWEIGHTED),
        Mistake("gain", s.gain, "that is the gain. You are asked for the impurity that remains."),
        Mistake("purity", 1 - s.weighted_impurity, "that is Σ p². Gini is 1 minus that sum."),
    ]
    return Number(ask, s.weighted_impurity, mistakes, _GINI)


def _gain(s: Split, ask: str) -> Number:
    rest = "that is the weighted entropy of the branches. Take it away from the parent's."
    mistakes = [
        Mistake("weighted entropy", s.weighted_impurity, rest),
        Mistake("natural logarithm", s.gain * math.log(2), _LN),
    ]
    return Number(ask, s.gain, mistakes, _GAIN)


def _entropy(counts: list[int], ask: str) -> Number:
    value = trees.impurity(counts)
    mistakes = [
        Mistake("natural logarithm", value * math.log(2), _LN),
        Mistake("base 10", value * math.log10(2), "you used the log key, which is base 10."),
        Mistake("sign", -value, "you lost the minus sign. An entropy is never negative."),
    ]
    return Number(ask, value, mistakes, _ENTROPY if len(counts) == 2 else 0.01)


def _winner(comparison: Comparison, lead: float, ask: str) -> Choice:
    """The attribute with the largest gain, which must be ahead by `lead`."""
    ranked = sorted(comparison.splits, key=lambda s: -s.gain)
    require(ranked[0].gain - ranked[1].gain > lead)
    lowest = "that one has the lowest gain. ID3 wants the highest gain: the lowest entropy left."
    return Choice(
        ask,
        ranked[0].attribute.name,
        [Mistake("lowest gain", ranked[-1].attribute.name, lowest)],
        options=[s.attribute.name for s in comparison.splits],
    )


@kind("trees.impurity")
def impurity(rng: Generator) -> Question:
    """Gini, entropy and error of one node."""
    counts = rng.integers(1, 13, 3).tolist()
    n, (gini, error) = sum(counts), (trees.impurity(counts, m) for m in ("gini", "error"))
    ginis = [
        Mistake("purity", 1 - gini, "that is Σ p². Gini is 1 minus that sum."),
        Mistake("error", error, "that is the classification error. Gini squares every share."),
    ]
    errors = [
        Mistake("accuracy", 1 - error, "that is the majority's share. The error is all the rest."),
        Mistake("rarest class", min(counts) / n, "every record outside the majority is an error."),
    ]
    return Question(
        [Sentence(f"A node holds records of three classes. {_BITS}"), Table("ABC", [counts])],
        Number("What is its Gini index?", gini, ginis, _GINI),
        _entropy(counts, "What is its entropy?"),
        Number("What is its classification error?", error, errors),
        hints=[
            "Divide each count by the total, to get the shares p.",
            "Gini is 1 − Σ p², entropy is −Σ p log2 p, and the error is 1 − max p.",
        ],
        solution=impurity_working(counts),
    )


@kind("trees.gini-split")
def gini_split(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """The weighted Gini index after a split."""
    s, given = _one_split(rng, table, 2, "gini")
    return Question(
        given,
        _weighted_gini(s, "With a branch for each value, what is the weighted Gini of the split?"),
        hints=[
            "Start with the Gini index of each branch on its own: 1 − Σ p².",
            "Multiply each by the branch's share of all the records, and add.",
        ],
        solution=explain(s),
    )


@kind("trees.information-gain")
def information_gain(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """The information gain of a split."""
    s, given = _one_split(rng, table, 2, "entropy")
    part = _gain(s, f"With a branch for each value, what is the information gain? {_BITS}")
    unweighted = s.parent_impurity - float(np.mean(s.impurities))
    slip = Mistake("unweighted mean", unweighted, _UNWEIGHTED)
    return Question(
        given,
        replace(part, mistakes=[slip, *part.mistakes]),
        hints=[
            "Add up the branches to get the parent's class counts, then find its entropy.",
            "Find each branch's entropy, and weight it by the branch's share of the records.",
            "The gain is the parent's entropy minus that weighted sum.",
        ],
        solution=explain(s, ratio=False),
    )


@kind("trees.gain-ratio")
def gain_ratio(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """Split information and gain ratio."""
    s, given = _one_split(rng, table, 3, "entropy")
    equal = "that is log2 of the number of branches, which holds only if their sizes are equal."
    classes = "that is the entropy of the classes. Use the sizes of the branches."
    parent = "you divided by the parent's entropy. Divide by the split information."
    infos = [
        Mistake("equal branches", math.log2(len(s.counts)), equal),
        Mistake("class entropy", s.parent_impurity, classes),
    ]
    ratios = [
        Mistake("parent's entropy", s.gain / s.parent_impurity, parent),
        Mistake("gain", s.gain, "that is the gain. You still have to divide it."),
    ]
    return Question(
        [*given, Sentence(f"The split has a branch for each value. {_BITS}")],
        Number("What is the split information?", s.split_info, infos, 0.01),
        Number("What is the gain ratio?", s.gain_ratio, ratios, _GAIN),
        hints=[
            "The split information is the entropy of the branch sizes. It ignores the classes.",
            "Find the information gain as usual, then divide it by the split information.",
        ],
        solution=explain(s),
    )


@kind("trees.threshold")
def threshold(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """The best threshold on a numeric attribute."""
    data = drawn_tables.numbers(rng) if table is None else given_tables.numeric(table)
    name = data.columns[rng.integers(data.shape[1] - 1)]
    s = trees.split(data, name, criterion="gini")
    cuts, scores = s.scan()
    require(np.ptp(np.sort(scores)[:2]) > 0.005 and (scores.min() > 0 or table is not None))
    best, value = scores.argmin(), "that is a value from the table. Cut halfway between two values."
    slips = [
        Mistake("value below", s.values[best], value),
        Mistake("highest Gini", float(cuts[scores.argmax()]), "that cut leaves the most impurity."),
    ]
    rule = f"Split them in two on “{name}”, at the midpoint between two neighbouring values."
    ask, gap = "Which threshold gives the lowest weighted Gini?", np.diff(s.values).min()
    return Question(
        [*_records(data[[name, data.columns[-1]]]), Sentence(rule)],
        Threshold(ask, s.threshold, slips, gap / 10),
        _weighted_gini(s, "What is that weighted Gini?"),
        hints=[
            "Sort the records by the attribute, and write their classes in that order.",
            "The best cut lies where the class changes. Count the classes on each side of those.",
        ],
        solution=explain(s),
    )


@kind("trees.subset")
def subset(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """CART's best two-way split of a nominal attribute."""
    three = range(3, 4)
    data = drawn_tables.groups(rng, 3) if table is None else given_tables.nominal(table, 1, three)
    name = data.columns[rng.integers(data.shape[1] - 1)]
    each, s = (trees.split(data, name, criterion="gini", binary=two) for two in (False, True))
    best, second, worst = sorted(s.alternatives(), key=lambda way: way.weighted_impurity)
    require(second.weighted_impurity - best.weighted_impurity > 0.01 and s.weighted_impurity > 0)
    alone, wrong = (min(way.groups, key=len)[0] for way in (best, worst))
    slip = Mistake("highest Gini", wrong, "that split leaves the most impurity, not the least.")
    rule = "CART makes two branches: one value goes alone, and the other two go together."
    ask = "Which value goes alone in the split with the lowest weighted Gini?"
    return Question(
        [*_presented(each, data, table is None), Sentence(rule)],
        Choice(ask, alone, [slip], options=s.values),
        _weighted_gini(s, "What is that weighted Gini?"),
        hints=[
            "There are three splits. For each, add up the counts of the two values that share.",
            "Weight the Gini of each branch by its share of the records.",
        ],
        solution=[*explain(s), Sentence(f"The value that goes alone is {alone}.")],
    )


@kind("trees.root")
def root(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """Choose the root of an ID3 tree."""
    data = drawn_tables.leaning(rng, 10) if table is None else given_tables.nominal(table, 2)
    comparison = trees.compare(data)
    choice = _winner(comparison, 0.03 if table is None else 0.003, "Which attribute is the root?")
    (best,) = comparison.winners
    require(table is not None or (best.weighted_impurity > 0 and best.parent_impurity < 1))
    return Question(
        [*_records(data), Sentence(f"Grow a tree with ID3: a branch for each value. {_BITS}")],
        _entropy(best.counts.sum(axis=0).tolist(), "What is the entropy of the class?"),
        choice,
        _gain(best, "What is its information gain?"),
        hints=[
            "For each attribute, make a table of the class counts for each of its values.",
            "Gain = the entropy of the class − the weighted entropy of the branches.",
            "ID3 takes the attribute with the largest gain.",
        ],
        solution=explain(comparison),
    )


@kind("trees.second-level")
def second_level(rng: Generator) -> Question:
    """Grow ID3 below the root, and classify a record."""
    data = drawn_tables.leaning(rng, 12)
    X, y = data.iloc[:, :-1], data.iloc[:, -1]
    model = trees.ID3(max_depth=2).fit(X, y)
    branches = [node for node in model.tree_.root.children if node.size >= 5 and not node.is_leaf]
    require(branches)
    node, name = branches[rng.integers(len(branches))], model.tree_.root.attribute.name
    below = trees.compare(data[data[name] == node.values[0]].drop(columns=[name]))
    choice = _winner(below, 0.03, f"Which attribute is tested where {name} = {node.values[0]}?")
    leaf = node.children[rng.integers(len(node.children))]
    require(2 * leaf.errors < leaf.size)
    row = dict(X.iloc[0]) | {name: node.values[0], node.attribute.name: leaf.values[0]}
    whole = "that is its gain on the whole table. Use only the records of this branch."
    gain = _gain(below.winners[0], "What is its information gain there?")
    slip = Mistake("whole table", trees.split(data, node.attribute.name).gain, whole)
    described = ", ".join(f"{key} = {value}" for key, value in row.items())
    rule = f"ID3 puts “{name}” at the root, with a branch for each value. Grow one more level."
    follow = "follow the record down both tests, and take the majority of its leaf."
    ask = f"What does that tree predict for {described}?"
    return Question(
        [*_records(data), Sentence(f"{rule} {_BITS}")],
        choice,
        replace(gain, mistakes=[slip, gain.mistakes[1]]),
        either(ask, leaf.label, ("no", "yes"), follow),
        hints=[
            f"Cross out every record but those with {name} = {node.values[0]}.",
            "Treat what is left as a new table: its own entropy, then the gain of each attribute.",
            "A leaf predicts the majority class of its training records.",
        ],
        solution=[*explain(below), *explain(model, row)],
    )


def _against_identifier(group: str, criterion: str) -> list[Step]:
    """The ranking of an identifier and of an attribute with these values, one letter a record."""
    table = pd.DataFrame({"id": list("abcdefgh"), "group": list(group), "class": list("++++----")})
    comparison = trees.compare(table, criterion=criterion)
    return [Sentence("Here id names each of 8 records."), *ranking(comparison)]


@kind("trees.concepts")
def concepts(rng: Generator) -> Question:
    """Which statement about trees is true."""
    c = int(rng.integers(3, 7))
    gini, entropy = (impurity_step(m, [1] * c, m.lower()) for m in ("Gini", "entropy"))
    uneven = impurity_step("split information", [1, 1, 2 * c], "entropy", formula=False)
    claims = [
        Claim(
            f"With {c} classes, the Gini index is at most 1 − 1/{c}.",
            f"With {c} equally frequent classes, the Gini index is 1.",
            "Σ p² is never 0, so Gini never reaches 1.",
            [gini],
        ),
        Claim(
            f"With {c} classes, the entropy can be greater than 1.",
            f"With {c} classes, the entropy lies between 0 and 1.",
            "that range holds for two classes only.",
            [entropy],
        ),
        Claim(
            "Information gain favours attributes with many values.",
            "Information gain keeps a tree from splitting on an identifier.",
            "an identifier makes every branch pure, so no attribute gains more.",
            _against_identifier("xxxxxyyy", "entropy"),
        ),
        Claim(
            "The gain ratio can still choose an identifier.",
            "The gain ratio never chooses an identifier.",
            "the ratio lowers an identifier's score, but the others may score lower still.",
            _against_identifier("xxxyxyyy", "gain_ratio"),
        ),
        Claim(
            "The split information depends only on the sizes of the branches.",
            "The split information of any split into 3 branches is log2(3).",
            "that holds only for branches of equal size.",
            [Sentence(f"Take branches of 1, 1 and {2 * c} records."), uneven],
        ),
    ]
    extremes = "Think of equally frequent classes, of an identifier, and of very uneven branches."
    return which_is_true(rng, claims, ["Try each statement on an extreme case.", extremes])
