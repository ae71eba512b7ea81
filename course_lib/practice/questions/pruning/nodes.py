"""Questions on one node, judged by bounds or by validation records, and on curves of errors."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import trees
from course_lib.explanations import explain
from course_lib.explanations.pruning.methods import weighed
from course_lib.language import N_, V_, tr, word
from course_lib.practice.guides import Guide
from course_lib.practice.parts import Choice, Count, Mistake, Number, either
from course_lib.practice.question import Question
from course_lib.practice.questions.pruning import guides
from course_lib.practice.questions.pruning import mistakes as m
from course_lib.practice.questions.pruning.drawing import COUNTS, LEVELS, drawn_node, picture
from course_lib.practice.registry import kind, require
from course_lib.trees import Pruning
from course_lib.working import Conclusion, Sentence, Slot, Step, Table
from course_lib.working.numbers import plain
from course_lib.working.slots import choose, ref

_BOUND = "(f + z²/(2N) + z √(f(1 − f)/N + z²/(4N²))) / (1 + z²/N)"
_BOUND_TOLERANCE = 0.004  # the formula has five steps at which to round
_FITS = V_("underfits"), V_("overfits")


def _decision(done: Pruning) -> Choice:
    ask, action = tr("Do you keep the test or prune it?"), done.decisions[0].action
    return either(ask, action, ["keep", "prune"], m.HIGHER_WINS, key="p0.action")


@kind("pruning.bounds", N_("Pruning a node by confidence bounds, as C4.5 does"))
def bounds(rng: Generator) -> Question:
    tree, z = drawn_node(rng), float(rng.choice([0.68, 0.69, 1, 1.28]))
    done = trees.prune_by_bounds(tree, z)
    subtree, merged = weighed(done, done.decisions[0])
    require(abs(subtree - merged) > 3 * _BOUND_TOLERANCE)
    require(merged < subtree or rng.random() < 0.3)  # or "keep" would be a safe guess
    root, low, each = tree.root, tree.root.children[0], done.costs[1:] / tree.sizes[1:]

    def part(ask: str, key: str, bound: float, observed: float, *more: Mistake) -> Number:
        slips = [m.SUCCESS_BOUND(1 - bound), m.OBSERVED(observed), *more]
        return Number(ask, float(bound), slips, _BOUND_TOLERANCE, key=key)

    rule = tr("For an error rate f seen on N records, take the upper bound {bound}, with z = {z}.")
    of_leaf = tr(
        "What is the upper bound on the error rate of the leaf “{name}”?", name=plain("low")
    )
    of_subtree = tr("What is the upper bound on the error rate of the subtree?")
    of_merged = tr("What is the upper bound on the error rate of the node merged into one leaf?")
    return Question(
        [Sentence(f"{tr(COUNTS)} {rule.format(bound=_BOUND, z=plain(z))}"), picture(tree)],
        part(of_leaf, "p1.cost", each[0], low.errors / low.size),
        part(of_subtree, "p0.subtree", subtree, tree.errors / root.size, m.UNWEIGHTED(each.mean())),
        part(of_merged, "p0.leaf", merged, root.errors / root.size),
        _decision(done),
        hints=[
            tr("In a leaf, N is its own number of records, and f is its minority over N."),
            tr("The subtree's bound is the mean of its branches' bounds, weighted by their sizes."),
            tr("The merged node is one leaf that holds all the records."),
        ],
        solution=explain(done),
        guides=guides.of_pruning(done),
        asked=["*.f", "*.cost", "p0.errors"],
        apart=[
            m.NORMAL_BOUND,
            m.NO_DENOMINATOR,
            m.NO_SHIFT,
            m.NO_CORRECTION,
            m.SUMMED_ERRORS,
            m.POOLED_BOUND,
            *([m.Z_NOT_SQUARED] if z > 1 else []),
        ],
    )


@kind("pruning.reduced-error", N_("Pruning a node on validation records"))
def reduced_error(rng: Generator) -> Question:
    tree, n = drawn_node(rng), 12
    records = pd.DataFrame({"A": rng.choice(LEVELS, n), "class": rng.choice(["+", "-"], n)})
    done = trees.prune_by_validation(tree, records[["A"]], records["class"])
    subtree, leaf = map(int, weighed(done, done.decisions[0]))
    require(subtree != leaf and min(subtree, leaf) < n / 2)

    def part(ask: str, key: str, errors: int, training: float) -> Count:
        return Count(
            ask, errors, [m.TRAINING_ERRORS(training), m.VALIDATION_RIGHT(n - errors)], key=key
        )

    of_subtree = tr("How many validation errors does the subtree make?")
    of_merged = tr("How many validation errors does the node merged into one leaf make?")
    return Question(
        [
            Sentence(tr(COUNTS)),
            picture(tree),
            Sentence(tr("Use these validation records for reduced-error pruning.")),
            Table.of(records.rename(columns={"class": tr("class")}), tr("record")),
        ],
        part(of_subtree, "p0.subtree", subtree, tree.errors),
        part(of_merged, "p0.leaf", leaf, tree.root.errors),
        _decision(done),
        hints=[
            tr("Predictions come from the training counts alone, for the merged node too."),
            tr("Send each validation record down the tree, and compare its class with the leaf's."),
        ],
        solution=explain(done),
        guides=guides.of_pruning(done),
        apart=[m.RELABELLED],
    )


@kind("pruning.error-curves", N_("Reading underfitting and overfitting from a table of errors"))
def error_curves(rng: Generator) -> Question:
    leaves, best = np.cumsum(rng.integers(1, 4 + 2 * np.arange(6))) + 1, int(rng.integers(1, 5))
    training = np.cumsum(rng.integers(1, 8, 6))[::-1]
    validation = training + np.cumsum(rng.integers(1, 4, 6))
    validation[best + 1 :] = validation[best] + np.cumsum(rng.integers(1, 5, 5 - best))
    require((np.diff(validation[: best + 1]) < 0).all())
    sizes, judged = leaves.tolist(), int(rng.choice([i for i in range(6) if i != best]))
    rows = list(zip(sizes, training.tolist(), validation.tolist(), strict=True))
    header = [tr("leaves"), tr("training error (%)"), tr("validation error (%)")]
    which = tr("How many leaves has the tree that you would choose?")
    how = tr("What does the tree with {n} leaves do?", n=sizes[judged])
    if judged < best:
        fit, verdict = (
            "underfits",
            tr("The tree with {n} leaves does worse on both errors: it underfits."),
        )
    else:
        fit, verdict = (
            "overfits",
            tr(
                "The tree with {n} leaves does better in training, but worse in validation: "
                "it overfits."
            ),
        )
    choice = tr(
        "The validation error is lowest with {n} leaves, so choose that tree.", n=sizes[best]
    )
    rule = choose(f"{sizes[judged]} < {ref('best')}", *_FITS)
    hints = [
        tr("Only one of the two errors is measured on records that the tree has not seen."),
        tr("Below the best size both errors are still falling. Above it they move apart."),
    ]
    solution: list[Step] = [
        Conclusion(choice, Slot("best", sizes[best], label=which)),
        Table(header, rows, [best]),
        Conclusion(
            verdict.format(n=sizes[judged]),
            Slot("fit", fit, rule, how, {one: word(one) for one in _FITS}),
        ),
    ]
    misread = (
        m.BOTH_ERRORS(sizes[(training + validation).argmin()]),
        m.ERROR_FOR_SIZE(rows[best][2]),
    )
    return Question(
        [Sentence(tr("One tree was stopped at six different sizes.")), Table(header, rows)],
        Count(
            which, sizes[best], [m.LOWEST_TRAINING(sizes[-1]), m.SMALLEST_GAP(sizes[0])], key="best"
        ),
        either(how, fit, _FITS, m.OTHER_FIT, key="fit"),
        hints=hints,
        solution=solution,
        guides=guides.telling(
            {"best": Guide(hints[0], *misread), "fit": Guide(hints[1])}, solution
        ),
    )
