"""The explorer of overfitting, for chapter 4."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from course_lib import inputs, plots, trees
from course_lib.trees import Tree
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Conclusion, Equation, Sentence, Step
from course_lib.working.phrases import counted

_DEEPEST = 12


def _disc() -> pd.DataFrame:
    """Points in a square, of which a disc holds about half."""
    x, y = np.random.default_rng(0).uniform(-1, 1, (2, 600))
    return pd.DataFrame({"x": x, "y": y, "class": np.where(x**2 + y**2 < 0.62, "in", "out")})


class _Trial(NamedTuple):
    """A tree grown on noisy labels, cut at each depth, and the errors of each cut."""

    by_depth: list[Tree]
    labels: np.ndarray
    training: np.ndarray
    test: np.ndarray


def overfitting(table: pd.DataFrame | None = None) -> Explorer:
    """Move a tree's depth, and the share of wrong labels, on two numeric columns and a class.

    Half of the records, drawn at random, are kept for testing.
    """
    table = _disc() if table is None else table
    if not isinstance(table, pd.DataFrame) or table.shape[1] != 3 or len(table.dropna()) < 4:
        raise ValueError(
            "widgets.overfitting needs a DataFrame of two numeric columns and then the class, "
            "with at least 4 complete rows, such as table[['length', 'width', 'class']]."
        )
    table, rng = table.dropna().sample(frac=1, random_state=0), np.random.default_rng(1)
    (classes, codes), n = inputs.labels(table.iloc[:, 2], "The last column"), len(table) // 2
    X, X_test = table.iloc[:n, :2], table.iloc[n:, :2]
    luck = rng.permutation(len(table)) / len(table)
    others = (codes + rng.integers(1, max(2, len(classes)), len(table))) % len(classes)

    @lru_cache(maxsize=16)
    def trial(noise: int) -> _Trial:
        y = pd.Categorical.from_codes(np.where(luck < noise / 100, others, codes), classes)
        tree = trees.CART(max_depth=_DEEPEST).fit(X, y[:n]).tree_
        cuts = [tree.cut(level) for level in tree.levels[:-1]]
        cuts += [tree] * (_DEEPEST + 1 - len(cuts))
        wrong = trees.prune_by_validation(tree, X_test, y[n:]).costs  # by each node, as a leaf
        training, test = np.transpose([(cut.errors, cut.over_leaves(wrong)[0]) for cut in cuts])
        return _Trial(cuts, y[:n], training, test)

    def show(depth: int, noise: int) -> list[Step]:
        by_depth, y, training, test = trial(noise)
        tree = by_depth[depth]
        rates = pd.DataFrame({"training": training / n, "test": test / len(X_test)})
        return [
            plots.regions(tree, X, y),
            plots.error_curves(rates.rename_axis("Depth limit"), at=depth, top=0.6),
            Sentence(f"The tree has {counted(tree.n_leaves, 'leaf', 'leaves')}."),
            *(
                Equation(f"{name} error", "errors / N", f"{e[depth]:.0f} / {size}", e[depth] / size)
                for name, e, size in [("training", training, n), ("test", test, len(X_test))]
            ),
            Conclusion(_diagnosis(depth, test)),
        ]

    return Explorer(
        show,
        depth=slider("Depth limit", 2, 0, _DEEPEST),
        noise=slider("Wrong labels (%)", 15, 0, 40, 5),
    )


def _diagnosis(depth: int, test: np.ndarray) -> str:
    best = int(test.argmin())
    if test[depth] == test[best]:
        return "No other depth makes fewer test errors."
    fewer = counted(test[depth] - test[best], "fewer test error")
    if depth < best:
        return f"Underfitting: a deeper tree, of depth {best}, makes {fewer}."
    return f"Overfitting: a shallower tree, of depth {best}, makes {fewer}."
