"""The working of a tree's training error and penalised error, and of the choice between trees."""

import math
from collections.abc import Mapping
from typing import Any

from course_lib import inputs
from course_lib.explanations.dispatch import LIMIT, left_out
from course_lib.language import V_, tr, tr_n
from course_lib.trees import Tree, penalised_error, tree_of
from course_lib.trees.pruning import break_even
from course_lib.working import Conclusion, Equation, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import brief, decimal, fraction, local, plain, summed
from course_lib.working.phrases import listed
from course_lib.working.slots import ref, smallest
from course_lib.working.trees import counts_text, named_trees, path_text

WORDS = V_("errors"), V_("leaves"), V_("errors added"), V_("leaves removed")


def whole(count: float) -> float:
    """A count as an int, unless records were cut in parts."""
    return int(count) if float(count).is_integer() else float(count)


def figure(key: str, value: float) -> str:
    """An earlier value, for a substitution that is read in decimals."""
    return ref(key, value, decimal=True)


def explain_errors(
    model: Any,
    penalty: float | None = None,
    *,
    name: str = "T",
    limit: int = LIMIT,
    key: str = "t0",
) -> Working:
    """A tree's training error, leaf by leaf; with a penalty, its penalised error too.

    The keys of its blanks begin with `key`.

    >>> from course_lib.trees import from_leaves
    >>> explain_errors(from_leaves({"L": (5, 2), "R": (1, 4)}), 0.5).steps[-1].text
    'T makes 3 training errors out of 12. With 0.5 for each leaf, its error is 1/3 ≈ 0.333.'
    """
    tree, limit = tree_of(model), inputs.whole("limit", limit, 1)
    leaves, errors, n = tree.root.leaves(), tree.errors, tree.root.size
    header = [tr("leaf of {tree}", tree=name), tr("records"), tr("predicts"), tr("errors")]
    rows = [
        [path_text(x), counts_text(x), plain(x.label), Slot(f"{key}.{x.index}.errors", x.errors)]
        for x in leaves[:limit]
    ]
    each = summed([figure(f"{key}.{x.index}.errors", x.errors) for x in leaves])
    rate = f"{figure(f'{key}.errors', errors)} / {figure(f'{key}.n', n)}"
    steps: list[Step] = [
        Table(header, rows),
        *left_out(len(leaves), limit),
        Equation(
            tr("training errors of {tree}", tree=name), "", each, whole(errors), f"{key}.errors"
        ),
        *size_steps(tree, name, key),
        Equation(
            tr("training error rate of {tree}", tree=name),
            "errors / N",
            rate,
            errors / n,
            f"{key}.rate",
        ),
    ]
    text = tr_n(
        "{tree} makes {n} training error out of {records}.",
        "{tree} makes {n} training errors out of {records}.",
        errors,
        n=decimal(errors),
        tree=name,
        records=decimal(n),
    )
    if penalty is not None:
        steps.append(step := penalised_step(tree, penalty, name, key))
        more = tr("With {penalty} for each leaf, its error is {error}.")
        text += " " + more.format(penalty=local(brief(penalty)), error=fraction(step.value))
    return Working([*steps, Conclusion(text)])


def size_steps(tree: Tree, name: str, key: str) -> list[Equation]:
    """The records and the leaves of a named tree."""
    sizes = summed([brief(leaf.size) for leaf in tree.root.leaves()])
    return [
        Equation(tr("records of {tree}", tree=name), "N", sizes, tree.root.size, f"{key}.n"),
        Equation(tr("leaves of {tree}", tree=name), "", "", tree.n_leaves, f"{key}.leaves"),
    ]


def penalised_step(tree: Tree, penalty: float, name: str, key: str) -> Equation:
    """The penalised error of a named tree."""
    value, n = penalised_error(tree, penalty), figure(f"{key}.n", tree.root.size)
    errors, leaves = figure(f"{key}.errors", tree.errors), figure(f"{key}.leaves", tree.n_leaves)
    return Equation(
        tr("penalised error of {tree}", tree=name),
        "(errors + Omega * leaves) / N",
        f"({errors} + {figure('penalty', penalty)} * {leaves}) / {n}",
        value,
        f"{key}.penalised",
    )


def explain_choice(models: Mapping[Any, Any], penalty: float = 0.5) -> Working:
    """Which of some named trees has the lowest penalised error, and where two of them tie."""
    trees = named_trees(models)
    keys = {name: f"t{i}" for i, name in enumerate(trees)}
    errors = {name: penalised_step(trees[name], penalty, name, keys[name]) for name in trees}
    lowest = min(step.value for step in errors.values())
    best = [name for name, step in errors.items() if step.value < lowest + 1e-12]
    winner, setting = min(best, key=lambda name: trees[name].n_leaves), local(brief(penalty))
    verdict = tr("With Ω = {penalty}, {trees} has the lowest penalised error.")
    if len(best) > 1:
        verdict = tr("With Ω = {penalty}, there is a tie: {trees}. It goes to the smaller tree.")
    rule = smallest({name: ref(step.key) for name, step in errors.items()})
    choice = Slot("best", winner, rule, tr("Which tree is better?"), list(trees), ties=best)
    conclusion = Conclusion(verdict.format(penalty=setting, trees=listed(best)), choice)
    crossing = _crossing(trees, keys) if len(trees) == 2 else []
    return Working([*errors.values(), conclusion, *crossing])


def _crossing(trees: dict[str, Tree], keys: dict[str, str]) -> list[Step]:
    small, large = sorted(trees, key=lambda name: trees[name].n_leaves)
    if not math.isclose(trees[small].root.size, trees[large].root.size):
        return [
            Sentence(tr("These trees hold different numbers of records, so compare with care."))
        ]
    if not (penalty := break_even(trees[large], trees[small])) > 0:
        return [Sentence(tr("No positive penalty changes the order of these two trees."))]
    added = " - ".join(figure(f"{keys[t]}.errors", trees[t].errors) for t in (small, large))
    removed = " - ".join(figure(f"{keys[t]}.leaves", trees[t].n_leaves) for t in (large, small))
    formula = "'errors added' / 'leaves removed'"
    sides = tr("Below that penalty {large} wins, and above it {small} wins.")
    return [
        Equation(tr("break-even penalty"), formula, f"({added}) / ({removed})", penalty, "even"),
        Sentence(sides.format(large=large, small=small)),
    ]
