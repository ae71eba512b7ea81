"""Questions on chapter 4: overfitting, and the three ways to prune."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib import plots, trees
from course_lib.explanations import explain
from course_lib.explanations.pruning import explain_choice, explain_errors, weighed
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.parts import Choice, Count, Items, Mistake, Number, either
from course_lib.practice.question import Question
from course_lib.practice.registry import kind, require
from course_lib.trees import Pruning, Tree
from course_lib.trees.pruning import break_even
from course_lib.working import Conclusion, Picture, Sentence, Table
from course_lib.working.trees import counts_text, path_text

_COUNTS = "Each node shows its training records by class, and a leaf predicts its majority class."
_BOUND = "(f + z²/(2N) + z √(f(1 − f)/N + z²/(4N²))) / (1 + z²/N)"
_BOUND_TOLERANCE = 0.004  # the formula has five steps at which to round
_PENALTY_HINT = "The penalised error is (training errors + Ω × leaves) / N."


def _drawn_tree(rng: Generator, n_leaves: int, depth: int = 3) -> Tree:
    """A binary tree whose tests are called A, B, C and so on, with a majority in every node."""
    paths: list[tuple[str, ...]] = [("yes",), ("no",)]
    inner: list[tuple[str, ...]] = [()]
    while len(paths) < n_leaves:
        i = rng.choice([i for i, path in enumerate(paths) if len(path) < depth])
        inner.append(paths[i])
        paths[i : i + 1] = [(*paths[i], "yes"), (*paths[i], "no")]
    inner.sort(key=lambda path: (len(path), [answer == "no" for answer in path]))
    minority = rng.integers(0, 4, n_leaves)
    counts = rng.permuted(np.c_[minority + rng.integers(1, 7, n_leaves), minority], axis=1)
    names = dict(zip(inner, ascii_uppercase, strict=False))
    tree = trees.from_leaves(dict(zip(paths, counts.tolist(), strict=True)), names=names)
    require((tree.counts[0] != tree.counts[1]).all() and tree.errors > 1)
    return tree


def _picture(tree: Tree) -> Picture:
    """The tree, with all that a question needs of it in the alternative text."""
    leaves = "; ".join(f"{path_text(leaf)} → ({counts_text(leaf)})" for leaf in tree.root.leaves())
    return replace(plots.tree(tree), alt=f"A decision tree with these leaves: {leaves}.")


def _errors(tree: Tree, name: str) -> Count:
    right, at_root = tree.root.size - tree.errors, tree.root.errors
    slips = [
        Mistake("majorities", right, "those are the records classified right. Add the minorities."),
        Mistake("root", at_root, "that is the minority of the whole set. Look at each leaf."),
    ]
    return Count(f"How many training errors does {name} make?", int(tree.errors), slips)


def _penalised(tree: Tree, penalty: float, name: str) -> Number:
    errors, n = tree.errors, tree.root.size
    slips = [
        Mistake("no penalty", errors / n, "that is the training error. Add the penalties."),
        Mistake("one penalty", (errors + penalty) / n, "the penalty is paid once for each leaf."),
        Mistake("all nodes", (errors + penalty * tree.n_nodes) / n, "only leaves pay the penalty."),
        Mistake("a count", errors + penalty * tree.n_leaves, "divide by the number of records."),
    ]
    ask = (
        f"With a penalty Ω = {penalty:g} for each leaf, what is the penalised error rate of {name}?"
    )
    return Number(ask, trees.penalised_error(tree, penalty), slips)


def _given_tree(table: pd.DataFrame) -> Tree:
    for depth in (3, 2, 1):
        tree = trees.ID3(max_depth=depth).fit(table.iloc[:, :-1], table.iloc[:, -1]).tree_
        if 1 < tree.n_leaves <= 8 and len(tree.classes) <= 3:
            return tree
    raise ValueError(
        "This question needs a table of two or three classes, on which ID3 grows a tree of 2 to "
        "8 leaves. Drop any identifier, and any attribute with many values."
    )


@kind("pruning.penalised-error")
def penalised_error(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """The training error and the penalised error of a tree."""
    tree = _drawn_tree(rng, 5) if table is None else _given_tree(table)
    penalty = float(rng.choice([0.5, 1, 1.5, 2]))
    return Question(
        [Sentence(f"Here is a tree T. {_COUNTS}"), _picture(tree)],
        _errors(tree, "T"),
        _penalised(tree, penalty, "T"),
        hints=["A leaf gets wrong every record outside its majority class.", _PENALTY_HINT],
        solution=explain_errors(tree, penalty),
    )


@kind("pruning.two-trees")
def two_trees(rng: Generator) -> Question:
    """Choosing between a tree and its pruned form, as in the 2016 exam."""
    large, penalty = _drawn_tree(rng, 7), float(rng.choice([0.5, 1, 1.5]))
    small = large.cut(large.levels[2])
    added, removed = small.errors - large.errors, large.n_leaves - small.n_leaves
    require(0 < added <= 2 * removed and added != penalty * removed)
    winner = "T1" if added > penalty * removed else "T2"
    slips = [
        Mistake("upside down", removed / added, "you divided the leaves by the errors."),
        Mistake("all leaves", added / large.n_leaves, "divide by the difference in leaves."),
    ]
    lower = "the better tree has the lower penalised error."
    return Question(
        [
            Sentence(f"Here is a tree T1. {_COUNTS}"),
            _picture(large),
            Sentence("T2 is T1 with its last level pruned."),
            _picture(small),
        ],
        _errors(large, "T1"),
        _errors(small, "T2"),
        _penalised(large, penalty, "T1"),
        _penalised(small, penalty, "T2"),
        either("Which tree is better at that penalty?", winner, ["T1", "T2"], lower),
        Number("At which penalty are the two trees equal?", break_even(large, small), slips),
        hints=[
            "For the training errors, add up the minority class of each leaf.",
            _PENALTY_HINT,
            "Write both penalised errors with Ω unknown, set them equal, and solve.",
        ],
        solution=[
            *explain_errors(large, name="T1"),
            *explain_errors(small, name="T2"),
            *explain_choice({"T1": large, "T2": small}, penalty),
        ],
    )


def _tests(tree: Tree) -> frozenset:
    return frozenset(node.attribute.name for node in tree.root.nodes() if not node.is_leaf)


@kind("pruning.bottom-up")
def bottom_up(rng: Generator) -> Question:
    """Pruning a whole tree with a penalty for each leaf."""
    tree, penalty = _drawn_tree(rng, 6), float(rng.choice([0.5, 1.5, 2.5]))
    done = trees.prune_by_penalty(tree, penalty)
    require(all(d.as_leaf != d.as_subtree for d in done.decisions))
    every, kept = _tests(tree), _tests(done.tree)
    require(kept and kept != every and done.tree.errors > tree.errors)
    unpenalised = _tests(trees.prune_by_penalty(tree, 0).tree)
    slips = [
        Mistake("removed", every - kept, "those are the tests that are removed."),
        Mistake("no penalty", unpenalised, "you compared the errors alone. Add Ω for each leaf."),
    ]
    rule = (
        f"{_COUNTS} A leaf costs its errors plus a penalty Ω = {penalty:g}. Prune this tree from "
        "the bottom up: a subtree becomes a leaf if that costs no more."
    )
    return Question(
        [Sentence(rule), _picture(tree)],
        Items("Which tests (letters) remain?", kept, slips, universe=sorted(every)),
        _penalised(done.tree, penalty, "the pruned tree"),
        hints=[
            "Start with a test whose children are all leaves. Compare two costs there.",
            "Higher up, a subtree costs what is left of it, after the pruning below.",
            _PENALTY_HINT,
        ],
        solution=explain(done),
    )


def _decision(done: Pruning, figure: str) -> Choice:
    action, advice = done.decisions[-1].action, f"choose the side with the smaller {figure}."
    return either("Do you keep the test or prune it?", action, ["keep", "prune"], advice)


def _drawn_node(rng: Generator) -> Tree:
    """One test with three leaves, which do not all predict the same class."""
    minority = rng.integers(1, 5, 3)
    counts = rng.permuted(np.c_[minority + rng.integers(1, [9, 6, 3]), minority], axis=1)
    leaves = dict(zip(["low", "medium", "high"], rng.permutation(counts).tolist(), strict=True))
    tree = trees.from_leaves(leaves, names={"": "A"})
    require(len(set(tree.root.counts)) == 2 and tree.errors < tree.root.errors)
    return tree


@kind("pruning.bounds")
def bounds(rng: Generator) -> Question:
    """Pruning a node by confidence bounds, as C4.5 does."""
    tree, z = _drawn_node(rng), float(rng.choice([0.68, 0.69, 1, 1.28]))
    done = trees.prune_by_bounds(tree, z)
    subtree, merged = weighed(done, done.decisions[0])
    require(abs(subtree - merged) > 3 * _BOUND_TOLERANCE)
    require(merged < subtree or rng.random() < 0.3)  # or "keep" would be a safe guess
    sizes = tree.sizes[1:]
    rates = np.array([leaf.errors for leaf in tree.root.leaves()]) / sizes
    each = done.costs[1:] / sizes

    def part(whose: str, bound: float, observed: float, *more: Mistake) -> Number:
        slips = [
            Mistake("success", 1 - bound, "that is the lower bound on the success rate."),
            Mistake("observed", observed, "that is the observed error rate, with no margin."),
        ]
        ask = f"What is the upper bound on the error rate of {whose}?"
        return Number(ask, float(bound), [*slips, *more], _BOUND_TOLERANCE)

    plain_mean = Mistake("unweighted", each.mean(), "weight each leaf by its share of the records.")
    rule = (
        f"{_COUNTS} For an error rate f seen on N records, take the upper bound {_BOUND}, "
        f"with z = {z:g}."
    )
    return Question(
        [Sentence(rule), _picture(tree)],
        part("the leaf “low”", each[0], rates[0]),
        part("the subtree", subtree, tree.errors / tree.root.size, plain_mean),
        part("the node merged into one leaf", merged, tree.root.errors / tree.root.size),
        _decision(done, "upper bound on the error"),
        hints=[
            "In a leaf, N is its own number of records, and f is its minority over N.",
            "The subtree's bound is the mean of its leaves' bounds, weighted by their sizes.",
            "The merged node is one leaf that holds all the records.",
        ],
        solution=explain(done),
    )


@kind("pruning.reduced-error")
def reduced_error(rng: Generator) -> Question:
    """Pruning a node on validation records."""
    tree, n = _drawn_node(rng), 12
    records = pd.DataFrame(
        {"A": rng.choice(["low", "medium", "high"], n), "class": rng.choice(["+", "-"], n)}
    )
    done = trees.prune_by_validation(tree, records[["A"]], records["class"])
    subtree, leaf = map(int, weighed(done, done.decisions[0]))
    require(subtree != leaf and min(subtree, leaf) < n / 2)

    def part(whose: str, errors: int, training: float) -> Count:
        slips = [
            Mistake("training", training, "those are its training errors. Use the new records."),
            Mistake("right", n - errors, "those are the validation records that it gets right."),
        ]
        return Count(f"How many validation errors does {whose} make?", errors, slips)

    return Question(
        [
            Sentence(_COUNTS),
            _picture(tree),
            Sentence("Use these validation records for reduced-error pruning."),
            Table.of(records, "record"),
        ],
        part("the subtree", subtree, tree.errors),
        part("the node merged into one leaf", leaf, tree.root.errors),
        _decision(done, "number of validation errors"),
        hints=[
            "Predictions come from the training counts alone, for the merged node too.",
            "Send each validation record down the tree, and compare its class with the leaf's.",
        ],
        solution=explain(done),
    )


@kind("pruning.error-curves")
def error_curves(rng: Generator) -> Question:
    """Reading underfitting and overfitting from a table of errors."""
    leaves, best = np.cumsum(rng.integers(1, 4 + 2 * np.arange(6))) + 1, int(rng.integers(1, 5))
    training = np.cumsum(rng.integers(1, 8, 6))[::-1]
    validation = training + np.cumsum(rng.integers(1, 4, 6))
    validation[best + 1 :] = validation[best] + np.cumsum(rng.integers(1, 5, 5 - best))
    require((np.diff(validation[: best + 1]) < 0).all())
    sizes, judged = leaves.tolist(), int(rng.choice([i for i in range(6) if i != best]))
    fit = "underfits" if judged < best else "overfits"
    rows = list(zip(sizes, training.tolist(), validation.tolist(), strict=True))
    header = ["leaves", "training error (%)", "validation error (%)"]
    slips = [
        Mistake("training", sizes[-1], "the training error always favours the largest tree."),
        Mistake("gap", sizes[0], "a small gap between the errors is no use if both are high."),
    ]
    ask = f"What does the tree with {sizes[judged]} leaves do?"
    advice = "ask whether a larger or a smaller tree would do better."
    return Question(
        [Sentence("One tree was stopped at six different sizes."), Table(header, rows)],
        Count("How many leaves has the tree that you would choose?", sizes[best], slips),
        either(ask, fit, ["underfits", "overfits"], advice),
        hints=[
            "Only one of the two errors is measured on records that the tree has not seen.",
            "Below the best size both errors are still falling. Above it they move apart.",
        ],
        solution=[
            Table(header, rows, [best]),
            Sentence(
                f"The validation error is lowest with {sizes[best]} leaves. Smaller trees do worse "
                "on both errors: they underfit. Larger ones do better in training and worse in "
                "validation: they overfit."
            ),
            Conclusion(f"Choose {sizes[best]} leaves. The tree with {sizes[judged]} leaves {fit}."),
        ],
    )


@kind("pruning.concepts")
def concepts(rng: Generator) -> Question:
    """What overfitting is, and what pruning does."""
    k, extra = int(rng.integers(4, 9)), int(rng.integers(1, 3))
    split = trees.from_leaves({"L": (k, 1), "R": (1, 1 + extra)})
    pair = {"the split": split, "the leaf": split.cut([0])}
    errors = [step for name, tree in pair.items() for step in explain_errors(tree, name=name)]
    bounded = explain(trees.prune_by_bounds(split))
    claims = [
        Claim(
            "Growing a tree further never raises its training error.",
            "Pruning an overfitted tree lowers its training error.",
            "a split can only lower the training error, or leave it as it is.",
            errors,
        ),
        Claim(
            "Pruning removes branches, and keeps their records in the new leaf.",
            "Pruning removes the noisy, unwanted records from the training set.",
            "the records stay. It is the tests that go.",
            errors,
        ),
        Claim(
            "C4.5 judges a leaf by an upper bound on its error rate.",
            "C4.5 judges a leaf by a lower bound on its error rate.",
            "the estimate is pessimistic, so it lies above the observed error rate.",
            bounded,
        ),
        Claim(
            "A higher penalty for each leaf favours smaller trees.",
            "The tree with fewer training errors wins at any penalty.",
            "above some penalty, the extra leaves cost more than the errors that they save.",
            explain_choice(pair, extra + 1),
        ),
        Claim(
            "An underfitted model has high errors in both training and test.",
            "An underfitted model is one with high variance and low bias.",
            "that describes overfitting. A model that is too simple has high bias.",
            [Sentence("A single leaf on two equal classes is wrong half the time on any sample.")],
        ),
        Claim(
            "Reduced-error pruning needs records that were not used to grow the tree.",
            "The test set may be used both to prune a tree and to report its error rate.",
            "records that shaped the tree give an optimistic estimate of its error.",
            [*errors, Sentence("Judged on its own training records, a split never loses.")],
        ),
    ]
    hints = ["Recall each definition.", "Try each claim on one split with two small leaves."]
    return which_is_true(rng, claims, hints)
