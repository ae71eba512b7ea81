"""The lines in which a split is worked out, from its counts to its gain ratio.

Keys, after the prefix of their node or attribute: `n` and `n.<class>` count the parent,
`b.<branch>` and `b.<branch>.<class>` a branch. Then come `parent`, `i.<branch>`, `weighted`,
`gain`, `info` and `ratio`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from course_lib.explanations.dispatch import LIMIT, left_out
from course_lib.language import V_, tr, word
from course_lib.trees import Split, impurity
from course_lib.working import Equation, Sentence, Slot, Step, Table
from course_lib.working.numbers import decimal, plain, summed
from course_lib.working.slots import ref, unprinted
from course_lib.working.trees import MEASURES, WEIGHTED, sides

_FORMULAS = {"gini": "1 - sum(p_c**2)", "entropy": "-sum(p_c * log2(p_c))", "error": "1 - max(p_c)"}
_WORDS = V_("parent"), V_("weighted"), V_("gain"), V_("share known"), V_("split information")
_TERMS = 10  # a longer sum is not written out
_FEW = 6  # up to this many branches, each one's impurity has a line


def used(slot: Slot) -> str:
    """An earlier value, as it stands in a substitution."""
    return ref(slot.key, slot.value)


def _whole(count: float) -> float:
    return int(count) if count == int(count) else float(count)


class Counts(NamedTuple):
    """The records of each class in a node or a branch, and their total."""

    cells: list[Slot]
    total: Slot

    @classmethod
    def of(cls, counts: Any, key: str = "n", rules: Sequence[str] = ()) -> Self:
        """`rules` say where each count comes from, if it is not read from the data."""
        cells = [
            Slot(f"{key}.{c}", _whole(count), rules[c] if rules else "")
            for c, count in enumerate(counts)
        ]
        return cls(cells, Slot(key, _whole(sum(counts)), summed([used(cell) for cell in cells])))

    def row(self, limit: int = LIMIT) -> list[Slot]:
        return [*self.cells[:limit], self.total]


def impurity_rule(counts: Sequence[Slot], total: str, criterion: str) -> str:
    """The substitution for an impurity; nothing, if it would be too long to read."""
    if len(counts) > _TERMS:
        counts = [count for count in counts if count.value]
    if len(counts) > _TERMS:
        return ""
    if criterion == "error":
        largest = f"max({', '.join(map(used, counts))})" if counts[1:] else used(counts[0])
        return f"1 - {largest} / {total}"
    start, term = ("1", " - ({p})**2") if criterion == "gini" else ("", " - ({p}) * log2({p})")
    terms = [(term.format(p=f"{used(count)}/{total}"), count.value) for count in counts]
    return (start + "".join(text if count else unprinted(text) for text, count in terms)).strip()


def impurity_step(
    name: str, counts: Counts, criterion: str, key: str = "", formula: bool = True
) -> Equation:
    """The impurity of a node that holds some records.

    >>> from course_lib.working import Working
    >>> Working([impurity_step("Gini", Counts.of([7, 3]), "gini")])
      Gini = 1 − Σ p_c^2 = 1 − (7/10)^2 − (3/10)^2 = 21/50 = 0.420
    """
    value = impurity([cell.value for cell in counts.cells], criterion)
    written = impurity_rule(counts.cells, used(counts.total), criterion)
    return Equation(name, _FORMULAS[criterion] if formula else "", written, value, key=key)


def parent_step(counts: Counts, criterion: str, at: str = "", formula: bool = True) -> Equation:
    """The impurity before a split."""
    name = f"{word(MEASURES[criterion])}({word('parent')})"
    return impurity_step(name, counts, criterion, f"{at}parent", formula)


@dataclass(frozen=True)
class SplitLines:
    """The lines of one split. Their keys start with `at`.

    Where several splits share a parent that is worked once, `node` is the prefix of its keys.
    After a search, `detour` lets the weighted impurity follow from another choice of split.
    """

    s: Split
    at: str = ""
    node: str | None = None
    detour: str = ""

    @property
    def alone(self) -> bool:
        """Whether the split works out its own parent, as it must if some values are missing."""
        return self.node is None or bool(self.s.missing)

    @property
    def above(self) -> str:
        """The prefix of the parent's keys."""
        return self.at if self.alone else str(self.node)

    @cached_property
    def branches(self) -> list[Counts]:
        """The first branches: enough for every sum that is written out."""
        return self._branches(_TERMS + 3)

    def _branches(self, limit: int) -> list[Counts]:
        rows = self.s.counts[:limit].tolist()
        return [Counts.of(counts, f"{self.at}b.{j}") for j, counts in enumerate(rows)]

    @cached_property
    def parent(self) -> Counts:
        columns = zip(*(branch.cells for branch in self.branches), strict=True)
        sums = [summed([used(cell) for cell in column]) for column in columns]
        return Counts.of(self.s.counts.sum(axis=0).tolist(), f"{self.above}n", sums)

    def table(
        self, limit: int = LIMIT, impurities: bool = False, total: bool = False
    ) -> list[Step]:
        """The records of each class in each branch."""
        s, branches = self.s, self._branches(limit)
        header = [s.attribute.name, *s.classes[:limit], tr("records")]
        rows: list[list[Any]] = [
            [name, *branch.row(limit)]
            for name, branch in zip(sides(s, limit), branches, strict=True)
        ]
        if impurities:
            header.append(word(MEASURES[s.criterion]))
            for j, branch in enumerate(branches):
                rows[j].append(impurity_step("", branch, s.criterion, f"{self.at}i.{j}").slot)
        if total:
            sums = [tr("total"), *self.parent.row(limit)]
            rows.append([*sums, ""] if impurities else sums)
        cut = [*left_out(len(s.counts), limit), *left_out(len(s.classes), limit)]
        return [Table(header, rows), *cut]

    def weighted(self, formula: bool = True) -> Equation:
        """The impurity after the split."""
        s, n = self.s, used(self.parent.total)
        terms = [
            f"({used(branch.total)}/{n}) * {ref(f'{self.at}i.{j}', s.impurities[j])}"
            for j, branch in enumerate(self.branches)
        ]
        general = f"sum((n_j / n) * {MEASURES[s.criterion]}_j)" if formula else ""
        name, key = tr(WEIGHTED[s.criterion]), f"{self.at}weighted"
        written = summed(terms, _TERMS)
        return Equation(name, general, written, s.weighted_impurity, key, self.detour + written)

    def gain(self, formula: bool = True) -> Equation:
        """What the split removes."""
        s, general = self.s, "parent - weighted"
        before = ref(f"{self.above}parent", s.parent_impurity)
        drop = f"{before} - {ref(f'{self.at}weighted', s.weighted_impurity)}"
        if s.missing:
            known = self.parent.total
            general = f"'share known' * ({general})"
            drop = f"({used(known)}/{ref(f'{self.at}all', known.value + s.missing)}) * ({drop})"
        return Equation(
            word("gain"), general if formula else "", drop, s.gain, key=f"{self.at}gain"
        )

    def ratio(self, formula: bool = True) -> list[Step]:
        """The split information, then the gain ratio."""
        s, at = self.s, self.at
        if not s.split_info:
            note = tr("One branch has no split information, so the gain ratio is undefined.")
            return [Sentence(note)]
        sizes, n = [branch.total for branch in self.branches], used(self.parent.total)
        if s.missing:
            sizes.append(Slot(f"{at}missing", s.missing))
            n = ref(f"{at}all", self.parent.total.value + s.missing)
        formulas = ("-sum((n_j / n) * log2(n_j / n))", "gain / 'split information'")
        first, second = formulas if formula else ("", "")
        spread = impurity_rule(sizes, n, "entropy") if len(s.counts) <= _TERMS else ""
        quotient = f"{ref(f'{at}gain', s.gain)} / {ref(f'{at}info', s.split_info)}"
        return [
            Equation(word("split information"), first, spread, s.split_info, key=f"{at}info"),
            Equation(tr("gain ratio"), second, quotient, s.gain_ratio, key=f"{at}ratio"),
        ]

    def steps(self, limit: int, ratio: bool, formula: bool = True) -> list[Step]:
        """The whole calculation, in the order of an exam script."""
        s, few = self.s, len(self.s.counts) <= min(limit, _FEW)
        steps = self.table(limit, impurities=not few, total=self.alone)
        if s.missing:
            note = tr(
                "Records in which {attribute} is missing: {count}. They take no branch: they scale "
                "the gain down, and are one more share in the split information.",
                attribute=plain(s.attribute.name),
                count=decimal(s.missing),
            )
            steps.append(Sentence(note))
        if self.alone:
            steps.append(parent_step(self.parent, s.criterion, self.at, formula))
        for j, side in enumerate(sides(s) if few else ()):
            name = tr("{measure}(branch {name})", measure=word(MEASURES[s.criterion]), name=side)
            key = f"{self.at}i.{j}"
            steps.append(impurity_step(name, self.branches[j], s.criterion, key, formula=False))
        steps += [self.weighted(formula), self.gain(formula or bool(s.missing))]
        return [*steps, *self.ratio(formula)] if ratio else steps
