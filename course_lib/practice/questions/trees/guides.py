"""The hints and known mistakes at each step of chapter 3's workings.

A split is keyed alike wherever it stands (see `explanations.impurities`), so the guides are read
off the keys, for one split, a comparison or a whole tree.
"""

import re
from collections.abc import Iterable
from itertools import count, takewhile
from typing import Any

from course_lib.explanations import explain
from course_lib.explanations.impurities import impurity_rule, used
from course_lib.language import tr
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Mistake
from course_lib.practice.questions.trees import mistakes as m
from course_lib.practice.questions.trees.sums import (
    MOST,
    USED,
    impurity_guide,
    impurity_mistakes,
    mean_mistakes,
)
from course_lib.practice.steps import slots
from course_lib.trees import Comparison, Split, Tree, impurity, tree_of
from course_lib.trees.models import TreeClassifier
from course_lib.working import Slot, Step, Working
from course_lib.working.slots import ref, smallest


class _Guides:
    """Each method takes the prefix of a step's key, and the numbers in the rest of it."""

    def __init__(self, working: Iterable[Step], criterion: str) -> None:
        self.slots = {slot.key: slot for slot, _ in slots(Working(working))}
        self.criterion = criterion

    def run(self, pattern: str) -> list[Slot]:
        """The slots numbered 0, 1, 2 and so on."""
        keys = takewhile(self.slots.__contains__, map(pattern.format, count()))
        return [self.slots[key] for key in keys]

    def above(self, at: str) -> str:
        """The prefix of a split's parent."""
        return at if f"{at}parent" in self.slots else re.sub(r"a\d+\.$", "", at)

    def at_root(self, key: str) -> list[Mistake]:
        """The same step on the whole table, for one below the root."""
        same = re.sub(r"^n\d+\.", "n0.", key)
        return [m.WHOLE_TABLE.by(ref(same))] if same != key and same in self.slots else []

    def counted(self, row: str, c: str) -> Guide:
        cells, key = self.run(f"{row}.{{}}"), f"{row}.{c}"
        mistakes = [m.OTHER_CLASS(cells[1 - int(c)].value)] if len(cells) == 2 else []
        if other := self.slots.get(key.replace(".left.", ".right.")):
            mistakes += [m.OTHER_SIDE(other.value)] if other.key != key else []
        whole = m.WHOLE_BRANCH(sum(cell.value for cell in cells))
        hint = tr("Go down the records that come here, and count those of this class.")
        return Guide(hint, *self.at_root(key), *mistakes, whole)

    def size(self, key: str) -> Guide:
        return Guide(tr("Add up the class counts in this row."), *self.at_root(key))

    def parent(self, at: str) -> Guide:
        cells, more = self.run(f"{at}n.{{}}"), self.at_root(f"{at}parent")
        if self.criterion == "entropy" and len(cells) == 2:
            more.append(m.EVEN_CLASSES(1.0))
        n = ref(f"{at}n")
        if 1 < len(sizes := self.run(f"{at}b.{{}}")) <= MOST:
            more.append(m.SIZES_FOR_CLASSES.by(impurity_rule(sizes, n, self.criterion)))
        return impurity_guide(cells, n, self.criterion, *more)

    def branch(self, at: str, j: str) -> Guide:
        cells, size, n = self.run(f"{at}b.{j}.{{}}"), ref(f"{at}b.{j}"), ref(f"{self.above(at)}n")
        guide = impurity_guide(cells, size, self.criterion)
        more = [m.WEIGHTED_EARLY.by(f"{SELF} * {size} / {n}")]
        if rule := impurity_rule(cells, n, self.criterion):
            more.append(m.PARENT_TOTAL.by(rule))
        return Guide(guide.hint, *guide.mistakes, *more)

    def weighted(self, at: str) -> Guide:
        hint = tr("Multiply each branch's impurity by its share of the records, and add.")
        above, sizes, each = self.above(at), self.run(f"{at}b.{{}}"), self.run(f"{at}i.{{}}")
        if not 1 < len(each) <= MOST:
            return Guide(hint)
        values, n = list(map(used, each)), ref(f"{above}n")
        mistakes = mean_mistakes([*map(used, sizes)], values, n, [i.value > 0 for i in each])
        mistakes.append(m.GAIN_FOR_WEIGHTED.by(f"{ref(f'{above}parent')} - {SELF}"))
        if above == at and len(classes := self.run(f"{above}n.{{}}")) == len(each):
            terms = [f"{used(c)} / {n} * {value}" for c, value in zip(classes, values, strict=True)]
            mistakes.append(m.CLASS_WEIGHTS.by(" + ".join(terms)))
        if self.at_root(f"{above}n"):
            mistakes.append(m.WHOLE_TABLE.by(f"{SELF} * {n} / {ref('n0.n')}"))
        return Guide(hint, *mistakes)

    def gain(self, at: str) -> Guide:
        above, sizes = self.above(at), self.run(f"{at}b.{{}}")
        hint = tr("Take the weighted impurity of the branches away from that of the parent.")
        if not 1 < len(sizes) <= MOST or f"{at}weighted" not in self.slots:
            return Guide(hint)
        parent, weighted = ref(f"{above}parent"), ref(f"{at}weighted")
        information = impurity_rule(sizes, ref(f"{above}n"), "entropy")
        mistakes = [
            m.WEIGHTED_FOR_GAIN.by(weighted),
            m.REVERSED.by(f"-{SELF}"),
            m.FROM_ONE.by(f"1 - {weighted}"),
            *self.at_root(f"{at}gain"),
        ]
        if self.criterion == "entropy":
            mistakes.append(m.RATIO_FOR_GAIN.by(f"{SELF} / ({information})"))
        if self.slots[f"{at}weighted"].value:
            mixed = max(self.run(f"{at}i.{{}}"), key=lambda slot: slot.value)
            mistakes += [
                m.ADDED.by(f"{parent} + {weighted}"),
                m.QUOTIENT.by(f"{weighted} / {parent}"),
                m.ONE_BRANCH.by(f"{parent} - {used(mixed)}"),
            ]
        return Guide(hint, *mistakes, m.BY_PARENT.by(f"{SELF} / {parent}"))

    def info(self, at: str) -> Guide:
        above, sizes = self.above(at), self.run(f"{at}b.{{}}")
        hint = tr("Take the entropy of the branch sizes. The classes play no part.")
        if not 1 < len(sizes) <= MOST:
            return Guide(hint)
        return Guide(
            hint,
            m.EQUAL_BRANCHES.by(f"log2({len(sizes)})"),
            m.CLASS_ENTROPY.by(ref(f"{above}parent")),
            m.WEIGHTED_FOR_INFORMATION.by(ref(f"{at}weighted")),
            *impurity_mistakes(sizes, ref(f"{above}n"), "entropy"),
        )

    def ratio(self, at: str) -> Guide:
        gain, info, sizes = ref(f"{at}gain"), ref(f"{at}info"), self.run(f"{at}b.{{}}")
        mistakes = [
            m.GAIN_FOR_RATIO.by(gain),
            m.UPSIDE_DOWN.by(f"{info} / {gain}"),
            m.MULTIPLIED.by(f"{gain} * {info}"),
        ]
        if sizes:
            mistakes += [
                m.BY_PARENT.by(f"{gain} / {ref(f'{self.above(at)}parent')}"),
                m.BY_BRANCHES.by(f"{gain} / {len(sizes)}"),
                m.WEIGHTED_ON_TOP.by(f"{ref(f'{at}weighted')} / {info}"),
            ]
        return Guide(tr("Divide the gain by the split information."), *mistakes)

    def tried(self, key: str) -> Guide:
        hint = tr("Find the impurity on each side, and weight it by that side's share.")
        sides = [self.run(f"{key}.{side}.{{}}") for side in ("left", "right")]
        if not sides[0]:
            return Guide(hint)
        sizes = [f"({' + '.join(map(used, side))})" for side in sides]
        n = f"({sizes[0]} + {sizes[1]})"

        def each(criterion: str, totals: list[str]) -> list[str]:
            pairs = zip(sides, totals, strict=True)
            return [f"({impurity_rule(side, total, criterion)})" for side, total in pairs]

        def mean(values: list[str]) -> str:
            return f"({sizes[0]} * {values[0]} + {sizes[1]} * {values[1]}) / {n}"

        totals = [left.value + right.value for left, right in zip(*sides, strict=True)]
        mixed = [sum(cell.value > 0 for cell in side) > 1 for side in sides]
        others = [name for name in USED if name != self.criterion]
        by_measure = {
            "gini": [m.PURITY.by(f"1 - {SELF}"), m.HALF_GINI.by(f"{SELF} / 2")],
            "entropy": [m.NATURAL_LOG.by(f"{SELF} * ln(2)"), m.BASE_TEN.by(f"{SELF} * log10(2)")],
            "error": [m.ACCURACY.by(f"1 - {SELF}")],
        }
        return Guide(
            hint,
            *mean_mistakes(sizes, each(self.criterion, sizes), n, mixed),
            m.GAIN_FOR_WEIGHTED.by(f"{impurity(totals, self.criterion)} - {SELF}"),
            *by_measure[self.criterion],
            m.PARENT_TOTAL.by(mean(each(self.criterion, [n, n]))),
            *(USED[name].by(mean(each(name, sizes))) for name in others),
        )

    def cut(self, at: str) -> Guide:
        worst = self.slots[f"{at}cut"].rule.replace("smallest", "largest", 1)
        hint = tr("The best split leaves the lowest weighted impurity.")
        return Guide(hint, m.WORST_CUT.by(worst))

    def choice(self, at: str) -> Guide:
        slot = self.slots[f"{at}choice"]
        keys = re.findall(r"\{([\w.]+)=", slot.rule)
        scores = dict(zip(slot.options, keys, strict=True))
        mistakes = [m.LOWEST_GAIN.by(smallest({name: ref(key) for name, key in scores.items()}))]
        splits = {name: key.rpartition(".")[0] for name, key in scores.items()}
        gains = {name: self.slots[f"{split}.gain"].value for name, split in splits.items()}
        sizes = {name: [b.value for b in self.run(f"{s}.b.{{}}")] for name, s in splits.items()}
        tempting = {m.GAIN_FOR_RATIO: gains}
        if all(sizes.values()):
            tempting[m.RATIO_FOR_GAIN] = {a: gain / impurity(sizes[a]) for a, gain in gains.items()}
            tempting[m.MOST_VALUES] = {a: len(branches) for a, branches in sizes.items()}
        roots = {a: self.slots.get(re.sub(r"^n\d+\.", "n0.", key)) for a, key in scores.items()}
        tempting[m.WHOLE_TABLE] = {a: score.value for a, score in roots.items() if score}
        worst = min(self.slots[key].value for key in keys)
        for known, merits in tempting.items():
            best = [name for name, merit in merits.items() if merit == max(merits.values())]
            if len(best) != 1 or best[0] in (slot.value, *slot.ties):
                continue
            if known is m.WHOLE_TABLE:
                mistakes.insert(0, known(best[0]))
            elif self.slots[scores[best[0]]].value > worst + 1e-9:
                mistakes.append(known(best[0]))
        return Guide(tr("Compare the scores of the attributes, and take the largest."), *mistakes)

    def other(self, key: str, known: Any) -> list[Mistake]:
        """The one wrong option of a choice between two."""
        slot = self.slots[key]
        wrong = [option for option in slot.options if option not in (slot.value, *slot.ties)]
        return [known(wrong[0])] if len(wrong) == 1 else []

    def leaf(self, key: str) -> Guide:
        hint = tr("A leaf predicts the majority class of its training records.")
        return Guide(hint, *self.other(key, m.MINORITY))

    def turn(self, key: str) -> Guide:
        hint = tr("Look up the record's value for the attribute that this node tests.")
        return Guide(hint, *self.other(key, m.WRONG_BRANCH))

    def prediction(self, key: str) -> Guide:
        hint = tr("A leaf predicts the majority class of its training records.")
        return Guide(hint, *self.other(key, m.WRONG_LEAF))

    def error(self) -> Guide:
        hint = tr("Add up the records outside the majority of each leaf, over all the records.")
        return Guide(hint, m.ACCURACY.by(f"1 - {SELF}"), m.ERROR_COUNT.by(ref("tree.errors")))


_AT = r"((?:n\d+\.)?(?:all\.)?(?:a\d+\.)?)"
_STEPS: dict[str, Any] = {
    r"((?:.*\.)?(?:n|b\.\d+|left|right))\.(\d+)": _Guides.counted,
    r"((?:.*\.)?(?:n|b\.\d+))": _Guides.size,
    rf"{_AT}parent": _Guides.parent,
    rf"{_AT}i\.(\d+)": _Guides.branch,
    rf"{_AT}weighted": _Guides.weighted,
    rf"{_AT}gain": _Guides.gain,
    rf"{_AT}info": _Guides.info,
    rf"{_AT}ratio": _Guides.ratio,
    r"(.*try\.\d+)": _Guides.tried,
    rf"{_AT}cut": _Guides.cut,
    rf"{_AT}choice": _Guides.choice,
    r"(n\d+\.class)": _Guides.leaf,
    r"(path\d*\.\d+)": _Guides.turn,
    r"(path\d*\.class)": _Guides.prediction,
    r"tree\.error": _Guides.error,
}


def guides(working: Iterable[Step], criterion: str) -> dict[str, Guide]:
    """The guides to any working of chapter 3 that measures impurity by this criterion."""
    maker = _Guides(working, "entropy" if criterion == "gain_ratio" else criterion)
    return {
        key: step(maker, *match.groups())
        for key in maker.slots
        for pattern, step in _STEPS.items()
        if (match := re.fullmatch(pattern, key))
    }


@guides_of.register
def _split(s: Split, *details: Any, **options: Any) -> dict[str, Guide]:
    return guides(explain(s, *details, **options), s.criterion)


@guides_of.register
def _comparison(comparison: Comparison, *details: Any, **options: Any) -> dict[str, Guide]:
    return guides(explain(comparison, *details, **options), comparison.splits[0].criterion)


@guides_of.register
def _tree(model: Tree | TreeClassifier, *details: Any, **options: Any) -> dict[str, Guide]:
    settings = tree_of(model).settings
    found = guides(explain(model, *details, **options), settings.criterion if settings else "error")
    pruning = getattr(model, "pruning_", None)
    return found | guides_of(pruning) if pruning and not details else found
