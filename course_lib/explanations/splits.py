"""The working of a node's impurity, of one split, and of the choice among attributes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from course_lib import inputs
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.trees import Comparison, Split, impurity
from course_lib.trees.settings import Settings as Rules
from course_lib.working import Conclusion, Equation, Heading, Sentence, Step, Table, Working
from course_lib.working.numbers import decimal, in_full, plain, term
from course_lib.working.phrases import counted, listed
from course_lib.working.trees import GAINS, MEASURES, sides, split_text

_FORMULAS = {"gini": "1 - sum(p_c**2)", "entropy": "-sum(p_c * log2(p_c))", "error": "1 - max(p_c)"}
_TERMS = 10  # a longer sum is not written out


def impurity_step(name: str, counts: Any, criterion: str, formula: bool = True) -> Equation:
    """The impurity of a node that holds some records.

    >>> Working([impurity_step("Gini", [7, 3], "gini")])
      Gini = 1 − Σ p_c^2 = 1 − (7/10)^2 − (3/10)^2 = 21/50 = 0.420
    """
    value, n = impurity(counts, criterion), sum(counts)
    shares = [f"{plain(count)}/{plain(n)}" for count in counts if count]
    substitution = {
        "gini": " - ".join(["1", *(f"({p})**2" for p in shares)]),
        "entropy": "-" + " - ".join(f"({p}) * log2({p})" for p in shares),
        "error": f"1 - {plain(max(counts))}/{plain(n)}",
    }[criterion]
    written = substitution if len(shares) <= _TERMS else ""
    return Equation(name, _FORMULAS[criterion] if formula else "", written, value)


def impurity_working(counts: Any) -> Working:
    """The three impurities of a node, from its class counts."""
    if np.isnan(impurity(counts)):
        return Working([Sentence("A node with no records has no class shares, so no impurity.")])
    node = f"The class counts are {listed(list(counts))}. Each p is a share of their total."
    steps = [impurity_step(name, counts, criterion) for criterion, name in MEASURES.items()]
    return Working([Sentence(node), *steps])


def counts_table(s: Split, limit: int = LIMIT, impurities: bool = False) -> list[Step]:
    """The records of each class in each branch."""
    header = [s.attribute.name, *s.classes[:limit], "records"]
    header += [MEASURES[s.criterion]] * impurities
    rows = [
        [name, *counts[:limit], sum(counts), *[value] * impurities]
        for name, counts, value in zip(
            sides(s, limit), s.counts[:limit].tolist(), s.impurities, strict=False
        )
    ]
    return [Table(header, rows), *left_out(len(s.counts), limit), *left_out(len(s.classes), limit)]


def parent_step(s: Split) -> Equation:
    """The impurity before the split."""
    name = f"{MEASURES[s.criterion]}(parent)"
    return impurity_step(name, s.counts.sum(axis=0).tolist(), s.criterion)


def weighted_step(s: Split, formula: bool = True) -> Equation:
    """The impurity after the split."""
    n, written = sum(s.sizes), ""
    if len(s.counts) <= _TERMS:
        pairs = zip(s.sizes, s.impurities, strict=True)
        written = " + ".join(f"({size}/{n}) * {term(value)}" for size, value in pairs)
    general = f"sum((n_j / n) * {MEASURES[s.criterion]}_j)" if formula else ""
    return Equation(f"weighted {MEASURES[s.criterion]}", general, written, s.weighted_impurity)


def gain_step(s: Split, formula: bool = True) -> Equation:
    """What the split removes."""
    general, drop = "parent - weighted", f"{term(s.parent_impurity)} - {term(s.weighted_impurity)}"
    if s.missing:
        known = sum(s.sizes)
        general = f"'share known' * ({general})"
        drop = f"({known}/{known + s.missing}) * ({drop})"
    return Equation("gain", general if formula else "", drop, s.gain)


def ratio_steps(s: Split, formula: bool = True) -> list[Step]:
    """The split information, then the gain ratio."""
    if not s.split_info:
        return [Sentence("One branch has no split information, so the gain ratio is undefined.")]
    sizes = impurity_step("", [*s.sizes, s.missing], "entropy").substitution
    formulas = ("-sum((n_j / n) * log2(n_j / n))", "gain / 'split information'")
    first, second = formulas if formula else ("", "")
    return [
        Equation("split information", first, sizes, s.split_info),
        Equation("gain ratio", second, f"{term(s.gain)} / {term(s.split_info)}", s.gain_ratio),
    ]


def _missing(s: Split) -> list[Step]:
    note = (
        f"{plain(s.attribute.name)} is missing in {counted(s.missing, 'record')}. Such records "
        "take no branch: they scale the gain down, and are one more share in the split information."
    )
    return [Sentence(note)] if s.missing else []


@explains
def _split(s: Split, *, ratio: bool | None = None, limit: int = LIMIT) -> Working:
    """With entropy the gain ratio is worked too, unless `ratio=False`."""
    measure = MEASURES[s.criterion]
    ratio = s.criterion == "entropy" if ratio is None else ratio
    few = len(s.counts) <= min(limit, 6)
    steps = [*_search(s, limit), Heading(f"Split on {split_text(s)}")]
    steps += [*counts_table(s, limit, impurities=not few), *_missing(s), parent_step(s)]
    for name, counts in zip(sides(s), s.counts.tolist(), strict=True) if few else ():
        steps.append(impurity_step(f"{measure}(branch {name})", counts, s.criterion, formula=False))
    steps += [weighted_step(s), gain_step(s), *(ratio_steps(s) if ratio else [])]
    return Working([*steps, Conclusion(_verdict(s, ratio))])


def _verdict(s: Split, ratio: bool) -> str:
    if len(s.counts) == 1:
        return "Every record takes the same branch, so this split gains nothing."
    if not s.gain:
        return f"The split leaves the {MEASURES[s.criterion]} as it was, so it gains nothing."
    return (
        f"The split lowers the {MEASURES[s.criterion]} from {decimal(s.parent_impurity)} to "
        f"{decimal(s.weighted_impurity)}. Its {GAINS[s.criterion]} is {decimal(s.gain)}."
        + (f" Its gain ratio is {decimal(s.gain_ratio)}." if ratio else "")
    )


def _search(s: Split, limit: int) -> list[Step]:
    """The two-way splits that were tried. Of too many, the best are shown."""
    if not s.searched:
        return []
    if s.attribute.numeric:
        thresholds, scores = s.scan()
        shown = {i: s.at(float(thresholds[i])) for i in _lowest(scores, limit)}
        how = "Sort the values, and try the midpoint between each two neighbours."
    elif len(s.values) <= 200 and (ways := list(s.alternatives())):
        scores = np.array([way.weighted_impurity for way in ways])
        shown = {i: ways[i] for i in _lowest(scores, limit)}
        kept = " that keeps their order" if s.attribute.ordered else ""
        how = f"Try each way of dividing the values in two{kept}."
    else:
        return [Sentence("There are too many groupings to list. This is the best that was found.")]
    best, classes = scores <= scores.min() + Rules.margin, listed(s.classes)
    header = ["left branch", f"left ({classes})", f"right ({classes})"]
    rows = [
        [split_text(way), *map(listed, way.counts.tolist()), scores[i]] for i, way in shown.items()
    ]
    marked = [row for row, i in enumerate(shown) if best[i]]
    choice = f"The lowest is {decimal(scores.min())}, for {split_text(s)}."
    if best.sum() > 1:
        kept = "" if s.threshold is None else f"lowest threshold, {in_full(s.threshold)}"
        choice = f"{best.sum():,} splits tie at {decimal(scores.min())}. " + (
            f"We keep the {kept}." if kept else f"Any of them will do: we keep {split_text(s)}."
        )
    return [
        Heading(f"Where to split {plain(s.attribute.name)}"),
        Sentence(how),
        Table([*header, f"weighted {MEASURES[s.criterion]}"], rows, marked),
        *left_out(len(scores), limit),
        Sentence(choice),
    ]


def _lowest(scores: Sequence[float] | np.ndarray, limit: int) -> list[int]:
    """The positions of the lowest scores, in their own order."""
    return sorted(np.round(scores, 12).argsort(kind="stable")[:limit].tolist())


@explains
def _comparison(comparison: Comparison, *, limit: int = LIMIT) -> Working:
    ratio = comparison.by == "gain_ratio"
    splits = _best(comparison, limit)
    steps: list[Step] = [*map(parent_step, [s for s in splits if not s.missing][:1])]
    for s in splits:
        first = s is splits[0]
        steps += [Heading(split_text(s)), *counts_table(s, limit, impurities=True)]
        steps += [*_missing(s), parent_step(s)] if s.missing else []
        steps += [weighted_step(s, first), gain_step(s, first or bool(s.missing))]
        steps += ratio_steps(s, first) if ratio else []
    return Working([*steps, Heading("The choice"), *ranking(comparison, limit)])


def _best(comparison: Comparison, limit: int) -> list[Split]:
    scores = np.nan_to_num([-getattr(s, comparison.by) for s in comparison.splits])
    return [comparison.splits[i] for i in _lowest(scores, limit)]


def ranking(comparison: Comparison, limit: int = LIMIT) -> Working:
    """Only the scores of a comparison, and its winner."""
    inputs.result("ranking", comparison, Comparison)
    inputs.whole("limit", limit, 1)
    splits, winners = _best(comparison, limit), comparison.winners
    criterion, ratio = splits[0].criterion, comparison.by == "gain_ratio"
    score = GAINS["gain_ratio" if ratio else criterion]
    header = ["split", f"weighted {MEASURES[criterion]}", "gain"]
    header += ["split information", "gain ratio"] * ratio
    rows = [
        [split_text(s), s.weighted_impurity, s.gain, *[s.split_info, s.gain_ratio] * ratio]
        for s in splits
    ]
    table = Table(header, rows, [i for i, s in enumerate(splits) if s in winners])
    verdict = "No attribute has two different values, so none can split these records."
    if winners:
        names = [s.attribute.name for s in winners]
        verdict = choice_text(names, score, getattr(winners[0], comparison.by))
    return Working([table, *left_out(len(comparison.splits), limit), Conclusion(verdict)])


def choice_text(leaders: Sequence[Any], score: str, value: float) -> str:
    """Why the first of the attributes with the best score is chosen."""
    first = plain(leaders[0])
    if len(leaders) == 1:
        return f"The largest {score} is {decimal(value)}, so we split on {first}."
    return (
        f"There is a tie for the largest {score}, {decimal(value)}: {listed(leaders)}. "
        f"The first column wins a tie, so we split on {first}."
    )
