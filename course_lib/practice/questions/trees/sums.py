"""The wrong ways to work chapter 3's two sums: an impurity, and a weighted mean."""

from collections.abc import Sequence

from course_lib.explanations.impurities import impurity_rule, used
from course_lib.language import N_, tr
from course_lib.practice.guides import SELF, Guide
from course_lib.practice.parts import Mistake
from course_lib.practice.questions.trees import mistakes as m
from course_lib.working import Slot

MOST = 10  # the terms of a sum whose mistakes are known
USED = {"gini": m.USED_GINI, "entropy": m.USED_ENTROPY, "error": m.USED_ERROR}
_HINTS = {
    "gini": N_("Divide each class count by their total. Square these shares, and subtract from 1."),
    "entropy": N_("Divide each class count by their total. For each share p, add −p × log2(p)."),
    "error": N_("Take the share of the majority class away from 1."),
}


def impurity_mistakes(cells: Sequence[Slot], total: str, criterion: str) -> list[Mistake]:
    """The wrong ways to get an impurity from these counts."""
    held = [cell for cell in cells if cell.value]
    if len(cells) > MOST:
        return []
    if len(held) == 1:
        return [(m.PURITY if criterion == "gini" else m.PURE_IS_ONE)(1.0)]
    counts, shares = [used(cell) for cell in held], [f"({used(cell)}/{total})" for cell in held]
    if criterion == "entropy":
        mistakes = [
            m.NATURAL_LOG.by(f"{SELF} * ln(2)"),
            m.BASE_TEN.by(f"{SELF} * log10(2)"),
            m.SIGN.by(f"-{SELF}"),
            m.BARE_LOGS.by("".join(f" - log2{p}" for p in shares)),
            m.COUNTS_FOR_SHARES.by(f"{SELF} * {total}"),
            m.ONE_MINUS.by(f"1 - {SELF}"),
        ]
    elif criterion == "gini":
        mistakes = [
            m.PURITY.by(f"1 - {SELF}"),
            m.UNSQUARED(0.0),
            m.HALF_SQUARED.by(f"1 - (1 - {SELF}) * {total}"),
            m.COUNTS_FOR_SHARES.by(f"1 - (1 - {SELF}) * {total}**2"),
        ]
        mistakes += [] if held[2:] else [m.HALF_GINI.by(f"{SELF} / 2")]
    else:
        mistakes = [m.ACCURACY.by(f"1 - {SELF}"), m.ERROR_COUNT.by(f"{SELF} * {total}")]
        mistakes += [m.RAREST_CLASS.by(f"min({', '.join(counts)}) / {total}")] if held[2:] else []
    if criterion != "error":
        mistakes += [
            m.FIRST_LEFT_OUT.by(impurity_rule(held[1:], total, criterion)),
            m.LAST_LEFT_OUT.by(impurity_rule(held[:-1], total, criterion)),
        ]
    return mistakes + _other_measures(cells, total, criterion)


def _other_measures(cells: Sequence[Slot], total: str, criterion: str) -> list[Mistake]:
    others = {name: known for name, known in USED.items() if name != criterion}
    return [known.by(impurity_rule(cells, total, name)) for name, known in others.items()]


def impurity_guide(cells: Sequence[Slot], total: str, criterion: str, *more: Mistake) -> Guide:
    return Guide(tr(_HINTS[criterion]), *more, *impurity_mistakes(cells, total, criterion))


def mean_mistakes(sizes: list[str], values: list[str], n: str, mixed: list[bool]) -> list[Mistake]:
    """The wrong ways to weight the impurities of the branches. Leaving out a pure one is fair."""
    terms = [f"{size} / {n} * {value}" for size, value in zip(sizes, values, strict=True)]
    mistakes = [
        m.UNWEIGHTED_MEAN.by(f"({' + '.join(values)}) / {len(values)}"),
        m.PLAIN_SUM.by(" + ".join(values)),
        m.UNDIVIDED.by(f"{SELF} * {n}"),
        m.DIVIDED_TWICE.by(f"{SELF} / {len(values)}"),
    ]
    backwards = [f"{size} / {n} * {x}" for size, x in zip(sizes[::-1], values, strict=True)]
    mistakes.append(m.WEIGHTS_SWAPPED.by(" + ".join(backwards)))
    mistakes += [m.FIRST_LEFT_OUT.by(" + ".join(terms[1:]))] if mixed[0] else []
    return mistakes + ([m.LAST_LEFT_OUT.by(" + ".join(terms[:-1]))] if mixed[-1] else [])
