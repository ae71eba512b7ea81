"""The working of the search for an attribute's best two-way split.

Each split tried has the keys `try.<i>.left.<class>`, `try.<i>.right.<class>` and `try.<i>`, its
weighted impurity. The choice among them is `cut`.
"""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from course_lib.explanations.dispatch import left_out
from course_lib.explanations.impurities import Counts, impurity_rule, used
from course_lib.language import tr
from course_lib.trees import Settings, Split
from course_lib.working import Heading, Sentence, Slot, Step, Table
from course_lib.working.numbers import decimal, grouped, literal, plain
from course_lib.working.phrases import listed
from course_lib.working.slots import quoted, ref, smallest
from course_lib.working.trees import WEIGHTED, cut_text, sides, split_text

_MOST_VALUES = 200  # of an ordinal attribute whose cuts are listed
_MOST_CLASSES = 4  # whose counts have columns


def lowest(scores: Sequence[float] | np.ndarray, limit: int) -> list[int]:
    """The positions of the lowest scores, in their own order."""
    return sorted(np.round(scores, 12).argsort(kind="stable")[:limit].tolist())


def option(way: Split) -> Hashable:
    """The id of a two-way split: its threshold, or the values of its smaller branch."""
    if way.threshold is not None:
        return way.threshold
    smaller = min(way.groups, key=len)
    return ", ".join(map(literal, smaller))


def search_steps(s: Split, limit: int, at: str = "") -> tuple[list[Step], str]:
    """The two-way splits that were tried, and their `_detour`. Of too many, the best are shown."""
    if not s.searched or len(s.values) < 3:
        return [], ""
    if s.attribute.numeric:
        thresholds, scores = s.scan()
        shown = {i: s.at(float(thresholds[i])) for i in lowest(scores, limit)}
        how = tr("Sort the values, and try the midpoint between each two neighbours.")
    elif len(s.values) <= _MOST_VALUES and (ways := list(s.alternatives())):
        scores = np.array([way.weighted_impurity for way in ways])
        shown = {i: ways[i] for i in lowest(scores, limit)}
        how = tr("Try each way of dividing the values in two.")
        if s.attribute.ordered:
            how = tr("Try each way of dividing the values in two that keeps their order.")
    else:
        return [
            Sentence(tr("There are too many groupings to list. This is the best one found."))
        ], ""
    best = scores <= scores.min() + Settings.margin
    classes = [plain(label) for label in s.classes] if len(s.classes) <= _MOST_CLASSES else []
    header = [
        tr("left branch") if s.attribute.numeric else tr("left | right"),
        *(tr("{label}, left", label=label) for label in classes),
        *(tr("{label}, right", label=label) for label in classes),
        tr(WEIGHTED[s.criterion]),
    ]
    rows = [[_label(way), *_tried(way, f"{at}try.{i}")] for i, way in shown.items()]
    cut = _cut(s, shown, best, at)
    return [
        Heading(tr("Where to split {attribute}", attribute=plain(s.attribute.name))),
        Sentence(how),
        Table(header, rows, [row for row, i in enumerate(shown) if best[i]]),
        *left_out(len(scores), limit),
        Sentence(_choice(s, int(best.sum())), cut),
    ], _detour(cut, shown, at)


def _label(way: Split) -> str:
    return split_text(way) if way.attribute.numeric else " | ".join(sides(way))


def _detour(cut: Slot, shown: dict[int, Split], at: str) -> str:
    """The start of a rule that gives the weighted impurity of any other split that is chosen."""
    written = literal if cut.kind == "threshold" else quoted
    return "".join(
        f"{ref(f'{at}try.{i}')} if {ref(cut.key)} == {written(option(way))} else "
        for i, way in shown.items()
        if option(way) != cut.value
    )


def _tried(way: Split, key: str) -> list[Slot]:
    """The counts on each side of a split, and its weighted impurity."""
    if len(way.classes) > _MOST_CLASSES:
        return [Slot(key, way.weighted_impurity)]
    left, totals = Counts.of(way.counts[0].tolist(), f"{key}.left"), way.counts.sum(axis=0).tolist()
    rest = [f"{literal(n)} - {used(cell)}" for n, cell in zip(totals, left.cells, strict=True)]
    right, terms = Counts.of(way.counts[1].tolist(), f"{key}.right", rest), []
    for side in (left, right):
        size = f"({side.total.rule})"
        terms.append(f"{size} * ({impurity_rule(side.cells, size, way.criterion)})")
    rule = f"({' + '.join(terms)}) / {literal(sum(totals))}"
    return [*left.cells, *right.cells, Slot(key, way.weighted_impurity, rule)]


def _cut(s: Split, shown: dict[int, Split], best: np.ndarray, at: str) -> Slot:
    rule = smallest({option(way): ref(f"{at}try.{i}") for i, way in shown.items()})
    ties = [option(way) for i, way in shown.items() if best[i] and option(way) != option(s)]
    options: dict[Any, str] = {}
    if s.threshold is None:
        label = tr("Which split is the best? Give its smaller group of values.")
        options = {option(way): listed(min(way.groups, key=len)) for way in (*shown.values(), s)}
    else:
        label = tr("Which threshold is the best?")
        if any(cut_text(way) != plain(way.threshold) for way in shown.values()):  # dates, say
            options = {option(way): cut_text(way) for way in (*shown.values(), s)}
    sort: Any = "choice" if options else "threshold"
    return Slot(f"{at}cut", option(s), rule, label, options, ties, sort)


def _choice(s: Split, tied: int) -> str:
    value = decimal(s.weighted_impurity)
    if tied == 1:
        return tr("The lowest is {value}, for {split}.", value=value, split=split_text(s))
    tie = tr("{n} splits tie at {value}.", n=grouped(tied), value=value)
    if s.threshold is None:
        return f"{tie} {tr('Any of them will do: we keep {split}.', split=split_text(s))}"
    return f"{tie} {tr('We keep the lowest threshold, {threshold}.', threshold=cut_text(s))}"
