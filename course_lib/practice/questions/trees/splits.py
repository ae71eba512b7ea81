"""Questions on chapter 3: impurity, and the split on one attribute."""

import math

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import trees
from course_lib.explanations import explain
from course_lib.explanations.impurities import Counts, SplitLines, used
from course_lib.explanations.splits import impurity_working
from course_lib.language import N_, tr
from course_lib.practice import drawn_tables, given_tables
from course_lib.practice.guides import Guide
from course_lib.practice.parts import Choice, Mistake, Number, Threshold
from course_lib.practice.question import Question
from course_lib.practice.questions.trees import mistakes as m
from course_lib.practice.questions.trees.guides import guides
from course_lib.practice.questions.trees.sums import impurity_guide
from course_lib.practice.registry import kind, require
from course_lib.trees import Split
from course_lib.working import Sentence, Step, Table
from course_lib.working.numbers import plain
from course_lib.working.slots import pick, ref

# What three significant figures at each step can cost.
GINI, ENTROPY, GAIN = 0.0025, 0.005, 0.006
BITS = N_("Use logarithms to base 2.")


def records(table: pd.DataFrame) -> list[Step]:
    """The steps that present a table of training records."""
    intro = tr(
        "Here are {n} training records. The class is “{target}”.",
        n=len(table),
        target=plain(table.columns[-1]),
    )
    return [Sentence(intro), Table.of(table, tr("record"))]


def entropy_part(counts: list[int], ask: str, key: str) -> Number:
    value = trees.impurity(counts)
    mistakes = [
        m.NATURAL_LOG(value * math.log(2)),
        m.BASE_TEN(value * math.log10(2)),
        m.SIGN(-value),
    ]
    return Number(ask, value, mistakes, ENTROPY if len(counts) == 2 else 0.01, key=key)


def gain_mistakes(s: Split) -> list[Mistake]:
    return [m.WEIGHTED_FOR_GAIN(s.weighted_impurity), m.NATURAL_LOG(s.gain * math.log(2))]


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
    names = {"attribute": plain(s.attribute.name), "target": plain(data.columns[-1])}
    if not counted:
        return [*records(data), Sentence(tr("Split them on “{attribute}”.", **names))]
    intro = tr("These are the counts of the class “{target}” for each value of “{attribute}”.")
    (table,) = SplitLines(s).table()
    assert isinstance(table, Table)
    rows = [[name, *(slot.value for slot in row)] for name, *row in table.rows]
    return [Sentence(intro.format(**names)), Table(table.header, rows)]


def _asked(table: pd.DataFrame | None, *keys: str) -> list[str]:
    """These keys, and the counts too if they have to be read from records."""
    return [*keys] if table is None else ["b.*", *keys]


def _weighted_gini(s: Split, ask: str, rule: str = "") -> Number:
    mistakes = [
        m.UNWEIGHTED_MEAN(float(np.mean(s.impurities))),
        m.GAIN_FOR_WEIGHTED(s.gain),
        m.PURITY(1 - s.weighted_impurity),
    ]
    return Number(ask, s.weighted_impurity, mistakes, GINI, key="weighted", rule=rule)


@kind("trees.impurity", N_("Gini, entropy and error of one node"))
def impurity(rng: Generator) -> Question:
    counts = rng.integers(1, 13, 3).tolist()
    node, (gini, error) = Counts.of(counts), (trees.impurity(counts, c) for c in ("gini", "error"))
    ginis = [m.PURITY(1 - gini), m.USED_ERROR(error)]
    errors = [m.ACCURACY(1 - error), m.RAREST_CLASS(min(counts) / sum(counts))]
    steps = {c: impurity_guide(node.cells, used(node.total), c) for c in trees.measures.MEASURES}
    return Question(
        [
            Sentence(f"{tr('A node holds records of three classes.')} {tr(BITS)}"),
            Table("ABC", [counts]),
        ],
        Number(tr("What is its Gini index?"), gini, ginis, GINI, key="gini"),
        entropy_part(counts, tr("What is its entropy?"), "entropy"),
        Number(tr("What is its classification error?"), error, errors, key="error"),
        hints=[
            tr("Divide each count by the total, to get the shares p."),
            tr("Gini is 1 − Σ p², entropy is −Σ p log2 p, and the error is 1 − max p."),
        ],
        solution=impurity_working(counts),
        guides={"n": Guide(tr("Add up the class counts in this row.")), **steps},
    )


@kind("trees.gini-split", N_("The weighted Gini index after a split"))
def gini_split(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    s, given = _one_split(rng, table, 2, "gini")
    ask = tr("With a branch for each value, what is the weighted Gini of the split?")
    return Question(
        given,
        _weighted_gini(s, ask),
        hints=[
            tr("Start with the Gini index of each branch on its own: 1 − Σ p²."),
            tr("Multiply each by the branch's share of all the records, and add."),
        ],
        solution=(solution := explain(s)),
        guides=guides(solution, "gini"),
        asked=_asked(table, "n", "i.*"),
        apart=[m.USED_ERROR, m.PARENT_TOTAL],
    )


@kind("trees.information-gain", N_("The information gain of a split"))
def information_gain(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    s, given = _one_split(rng, table, 2, "entropy")
    ask = f"{tr('With a branch for each value, what is the information gain?')} {tr(BITS)}"
    unweighted = m.UNWEIGHTED_MEAN(s.parent_impurity - float(np.mean(s.impurities)))
    return Question(
        given,
        Number(ask, s.gain, [unweighted, *gain_mistakes(s)], GAIN, key="gain"),
        hints=[
            tr("Add up the branches to get the parent's class counts, then find its entropy."),
            tr("Find each branch's entropy, and weight it by the branch's share of the records."),
            tr("The gain is the parent's entropy minus that weighted sum."),
        ],
        solution=(solution := explain(s, ratio=False)),
        guides=guides(solution, "entropy"),
        asked=_asked(table, "n*", "parent", "i.*", "weighted"),
        apart=[m.USED_GINI, m.USED_ERROR, m.SIZES_FOR_CLASSES, m.CLASS_WEIGHTS, m.PARENT_TOTAL],
    )


@kind("trees.gain-ratio", N_("Split information and gain ratio"))
def gain_ratio(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    s, given = _one_split(rng, table, 3, "entropy")
    drawn_tables.thin(rng, table is None and 1.515 < s.split_info < 1.56, 0.6)
    infos = [m.EQUAL_BRANCHES(math.log2(len(s.counts))), m.CLASS_ENTROPY(s.parent_impurity)]
    ratios = [m.BY_PARENT(s.gain / s.parent_impurity), m.GAIN_FOR_RATIO(s.gain)]
    return Question(
        [*given, Sentence(f"{tr('The split has a branch for each value.')} {tr(BITS)}")],
        Number(tr("What is the split information?"), s.split_info, infos, 0.01, key="info"),
        Number(tr("What is the gain ratio?"), s.gain_ratio, ratios, GAIN, key="ratio"),
        hints=[
            tr("The split information is the entropy of the branch sizes. It ignores the classes."),
            tr("Find the information gain as usual, then divide it by the split information."),
        ],
        solution=(solution := explain(s)),
        guides=guides(solution, "entropy"),
        asked=_asked(table, "n*", "parent", "i.*", "weighted", "gain"),
        apart=[m.UNWEIGHTED_MEAN, m.EVEN_CLASSES, m.USED_GINI],
    )


@kind("trees.threshold", N_("The best threshold on a numeric attribute"))
def threshold(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    data = drawn_tables.numbers(rng) if table is None else given_tables.numeric(table)
    name = data.columns[rng.integers(data.shape[1] - 1)]
    s = trees.split(data, name, criterion="gini")
    cuts, scores = s.scan()
    require(np.ptp(np.sort(scores)[:2]) > 0.005 and (scores.min() > 0 or table is not None))
    drawn_tables.thin(
        rng, table is None and np.isclose(scores.min(), [8 / 35, 12 / 35]).any(), 0.65
    )
    best, gap, solution = scores.argmin(), np.diff(s.values).min(), explain(s)
    slips = [m.DATA_VALUE(s.values[best]), m.WORST_CUT(float(cuts[scores.argmax()]))]
    steps = guides(solution, "gini")
    more = [m.VALUE_ABOVE(s.values[best + 1])]
    if abs((middle := (s.values[0] + s.values[-1]) / 2) - cuts[best]) > gap / 5:
        more.append(m.UNSORTED_MIDDLE(middle))
    steps["cut"] = Guide(steps["cut"].hint, *more, *steps["cut"].mistakes)
    # Any threshold from one value up to the next makes the same split.
    tried = [f"{ref(f'try.{i}')} if {ref('cut')} < {v} else" for i, v in enumerate(s.values[1:-1])]
    at_cut = " ".join([*tried, ref(f"try.{len(cuts) - 1}")])
    rule = tr(
        "Split them in two on “{attribute}”, at the midpoint between two neighbouring values.",
        attribute=plain(name),
    )
    ask = tr("Which threshold gives the lowest weighted Gini?")
    return Question(
        [*records(data[[name, data.columns[-1]]]), Sentence(rule)],
        Threshold(ask, s.threshold, slips, gap / 10, key="cut"),
        _weighted_gini(s, tr("What is that weighted Gini?"), at_cut),
        hints=[
            tr("Sort the records by the attribute, and write their classes in that order."),
            tr("The best cut lies where the class changes. Count the classes on each side of it."),
        ],
        solution=solution,
        guides=steps,
        asked=["try.?", "try.??", "try.*.left.*"],
    )


@kind("trees.subset", N_("CART's best two-way split of a nominal attribute"))
def subset(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    three = range(3, 4)
    data = drawn_tables.groups(rng, 3) if table is None else given_tables.nominal(table, 1, three)
    name = data.columns[rng.integers(data.shape[1] - 1)]
    each, s = (trees.split(data, name, criterion="gini", binary=two) for two in (False, True))
    ways = {min(way.groups, key=len)[0]: way.weighted_impurity for way in s.alternatives()}
    alone, second, worst = sorted(ways, key=ways.__getitem__)
    require(ways[second] - ways[alone] > 0.01 and s.weighted_impurity > 0)
    rule = tr("CART makes two branches: one value goes alone, and the other two go together.")
    ask = tr("Which value goes alone in the split with the lowest weighted Gini?")
    chosen = pick("cut", {value: ref(f"try.{i}") for i, value in enumerate(ways)})
    steps = guides(solution := explain(s), "gini")
    multiway = [m.THREE_BRANCHES(each.weighted_impurity)]
    steps["weighted"] = Guide(steps["weighted"].hint, *multiway, *steps["weighted"].mistakes)
    return Question(
        [*_presented(each, data, table is None), Sentence(rule)],
        Choice(ask, alone, [m.WORST_CUT(worst)], options=s.values, key="cut"),
        _weighted_gini(s, tr("What is that weighted Gini?"), chosen),
        hints=[
            tr("There are three splits. For each, add up the counts of the two values that share."),
            tr("Weight the Gini of each branch by its share of the records."),
        ],
        solution=[
            *solution,
            Sentence(tr("The value that goes alone is {value}.", value=plain(alone))),
        ],
        guides=steps,
        asked=["try.*"],
    )
