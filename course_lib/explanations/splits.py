"""The working of a node's impurity, of one split, and of the choice among attributes."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from course_lib import inputs
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.explanations.impurities import Counts, SplitLines, impurity_step, parent_step
from course_lib.explanations.search import lowest, search_steps
from course_lib.language import N_, tr, word
from course_lib.trees import Comparison, Split, impurity
from course_lib.working import Conclusion, Equation, Heading, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import decimal, plain
from course_lib.working.phrases import MOST, listed
from course_lib.working.slots import largest, ref
from course_lib.working.trees import MEASURES, WEIGHTED, split_text

_GAINED = {
    "gini": N_("The split lowers the Gini from {before} to {after}. Its Gini gain is {gain}."),
    "entropy": N_(
        "The split lowers the entropy from {before} to {after}. Its information gain is {gain}."
    ),
    "error": N_("The split lowers the error from {before} to {after}. Its gain is {gain}."),
}


def impurity_working(counts: Any) -> Working:
    """The three impurities of a node, from its class counts."""
    if np.isnan(impurity(counts)):
        empty = tr("A node with no records has no class shares, so no impurity.")
        return Working([Sentence(empty)])
    node = Counts.of(list(counts))
    shares = tr(
        "The class counts are {counts}. Each p is a share of their total.",
        counts=listed(list(counts)),
    )
    steps = [impurity_step(word(name), node, key, key) for key, name in MEASURES.items()]
    total = Equation(tr("records"), "", node.total.rule, node.total.value, key=node.total.key)
    return Working([Sentence(shares), total, *steps])


def split_heading(s: Split) -> Heading:
    return Heading(tr("Split on {split}", split=split_text(s)))


@explains
def _split(s: Split, *, ratio: bool | None = None, limit: int = LIMIT) -> Working:
    """With entropy the gain ratio is worked too, unless `ratio=False`."""
    ratio = s.criterion == "entropy" if ratio is None else ratio
    search, detour = search_steps(s, limit)
    steps = [*search, split_heading(s), *SplitLines(s, detour=detour).steps(limit, ratio)]
    return Working([*steps, Conclusion(_verdict(s, ratio))])


def _verdict(s: Split, ratio: bool) -> str:
    if len(s.counts) == 1:
        return tr("Every record takes the same branch, so this split gains nothing.")
    if not s.gain:
        return tr("The split leaves the impurity as it was, so it gains nothing.")
    before, after, gain = map(decimal, (s.parent_impurity, s.weighted_impurity, s.gain))
    gained = tr(_GAINED[s.criterion], before=before, after=after, gain=gain)
    if ratio:
        return f"{gained} {tr('Its gain ratio is {ratio}.', ratio=decimal(s.gain_ratio))}"
    return gained


def rival_steps(
    splits: Mapping[int, Split],
    counts: Counts,
    ratio: bool,
    limit: int,
    at: str = "",
    formula: bool = True,
) -> list[Step]:
    """A node's impurity, then each split of it in full. `splits` are numbered by their column.

    A search is shown only if it is short; `explain` on that one split shows any.
    """
    first = next(iter(splits.values()))
    steps: list[Step] = []
    if any(not s.missing for s in splits.values()):
        steps += [
            Table([*first.classes[:limit], tr("records")], [counts.row(limit)]),
            parent_step(counts, first.criterion, at, formula),
        ]
    for i, s in splits.items():
        prefix = f"{at}a{i}."
        listable = len(s.values) <= limit + 1 if s.attribute.numeric else len(s.values) <= MOST
        search, detour = search_steps(s, limit, prefix) if listable else ([], "")
        steps += [*search, split_heading(s)]
        steps += SplitLines(s, prefix, at, detour).steps(limit, ratio, formula and s is first)
    return steps


@explains
def _comparison(comparison: Comparison, *, limit: int = LIMIT) -> Working:
    ratio, splits = comparison.by == "gain_ratio", _best(comparison, limit)
    whole = min(splits.values(), key=lambda s: s.missing)
    steps = rival_steps(splits, Counts.of(whole.counts.sum(axis=0).tolist()), ratio, limit)
    steps += [*left_out(len(comparison.splits), limit), Heading(tr("The choice"))]
    if scores := _scores(comparison, splits):
        steps.append(scores_sentence(scores, ratio))
    return Working([*steps, _conclusion(comparison, splits)])


def _best(comparison: Comparison, limit: int) -> dict[int, Split]:
    scores = np.nan_to_num([-getattr(s, comparison.by) for s in comparison.splits])
    return {i: comparison.splits[i] for i in lowest(scores, limit)}


def score_key(column: int, ratio: bool, at: str = "") -> str:
    """The key of the figure by which an attribute is judged."""
    return f"{at}a{column}.{'ratio' if ratio else 'gain'}"


def _scores(comparison: Comparison, splits: Mapping[int, Split]) -> dict[Any, Slot]:
    """The score of each attribute that can split the records."""
    ratio = comparison.by == "gain_ratio"
    return {
        s.attribute.name: Slot(score_key(i, ratio), getattr(s, comparison.by))
        for i, s in splits.items()
        if len(s.counts) > 1
    }


def _conclusion(comparison: Comparison, splits: Mapping[int, Split]) -> Conclusion:
    winners = [s.attribute.name for s in comparison.winners]
    if not winners:
        none = tr("No attribute has two different values, so none can split these records.")
        return Conclusion(none)
    value, ratio = getattr(comparison.winners[0], comparison.by), comparison.by == "gain_ratio"
    scores = _scores(comparison, splits)
    return Conclusion(choice_text(winners, value, ratio), choice_slot(winners, scores))


def ranking(comparison: Comparison, limit: int = LIMIT) -> Working:
    """Only the scores of a comparison, and its winner."""
    inputs.result("ranking", comparison, Comparison)
    inputs.whole("limit", limit, 1)
    splits, winners = _best(comparison, limit), comparison.winners
    rows = []
    for i, s in splits.items():
        row = {
            tr("split"): split_text(s),
            tr(WEIGHTED[s.criterion]): Slot(f"a{i}.weighted", s.weighted_impurity),
            word("gain"): Slot(f"a{i}.gain", s.gain),
        }
        if comparison.by == "gain_ratio":
            row[word("split information")] = Slot(f"a{i}.info", s.split_info)
            row[tr("gain ratio")] = Slot(f"a{i}.ratio", s.gain_ratio)
        rows.append(row)
    table = Table.of_dicts(rows, [i for i, s in enumerate(splits.values()) if s in winners])
    cut = left_out(len(comparison.splits), limit)
    return Working([table, *cut, _conclusion(comparison, splits)])


def scores_sentence(scores: Mapping[Any, Slot], ratio: bool) -> Sentence:
    """The scores side by side, before the choice."""
    each = ", ".join(f"{plain(name)} ({decimal(score.value)})" for name, score in scores.items())
    if ratio:
        return Sentence(tr("Compare the gain ratios: {scores}.", scores=each))
    return Sentence(tr("Compare the gains: {scores}.", scores=each))


def choice_slot(leaders: Sequence[Any], scores: Mapping[Any, Slot], at: str = "") -> Slot | None:
    """The choice of an attribute, if there are several to choose from."""
    if len(scores) < 2:
        return None
    rule = largest({name: ref(score.key, score.value) for name, score in scores.items()})
    ties = [name for name in leaders[1:] if name in scores]
    label = tr("On which attribute do we split?")
    return Slot(f"{at}choice", leaders[0], rule, label, list(scores), ties)


def choice_text(leaders: Sequence[Any], value: float, ratio: bool) -> str:
    """Why the first of the attributes with the best score is chosen."""
    facts = {"value": decimal(value), "first": plain(leaders[0]), "tied": listed(leaders)}
    if len(leaders) == 1:
        if ratio:
            return tr("The largest gain ratio is {value}, so we split on {first}.", **facts)
        return tr("The largest gain is {value}, so we split on {first}.", **facts)
    if ratio:
        tie = tr("There is a tie for the largest gain ratio, {value}: {tied}.", **facts)
    else:
        tie = tr("There is a tie for the largest gain, {value}: {tied}.", **facts)
    kept = tr("Any of them will do. We take the first column, and split on {first}.", **facts)
    return f"{tie} {kept}"
