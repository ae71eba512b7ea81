"""ID3, CART and C4.5, as scikit-learn estimators."""

from collections.abc import Hashable
from typing import Any, Self

import numpy as np

from course_lib import inputs
from course_lib.classifier import Classifier
from course_lib.trees import c45
from course_lib.trees.growth import grow
from course_lib.trees.measures import MEASURES, TINY
from course_lib.trees.pruning import Pruning, prune_by_penalty
from course_lib.trees.rules import Rules
from course_lib.trees.tree import Tree


class TreeClassifier(Classifier):
    """`grown_` is the tree as grown, `pruning_` its pruning if any, and `tree_` the result."""

    grown_: Tree
    pruning_: Pruning | None

    @property
    def tree_(self) -> Tree:
        self.check_fitted()
        return self.pruning_.tree if self.pruning_ else self.grown_

    @property
    def n_leaves_(self) -> int:
        return self.tree_.n_leaves

    def _probabilities(self, matrix: np.ndarray) -> np.ndarray:
        return self.tree_.probabilities(matrix)

    def _fit(self, X: Any, y: Any, rules: Rules, penalty: float | None) -> Self:
        matrix, codes = self._learn(X, y)
        self.grown_ = grow(matrix, codes, self.attributes_, self.labels_.tolist(), rules)
        self.pruning_ = None if penalty is None else prune_by_penalty(self.grown_, penalty)
        return self


def _depth(max_depth: int | None) -> int | None:
    return None if max_depth is None else inputs.whole("max_depth", max_depth)


class ID3(TreeClassifier):
    """Information gain, with a branch for each value. Numbers are cut at a midpoint.

    `criterion="gain_ratio"` is C4.5 as the course does it by hand. A `penalty` for each leaf
    prunes the tree.

    >>> from course_lib import datasets
    >>> weather = datasets.load("weather")
    >>> tree = ID3().fit(weather.drop(columns="play"), weather["play"])
    >>> tree.tree_.root.attribute.name, tree.n_leaves_
    ('outlook', 5)
    """

    def __init__(
        self,
        criterion: str = "entropy",
        max_depth: int | None = None,
        penalty: float | None = None,
        root: Hashable | None = None,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.penalty = penalty
        self.root = root

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree on the records X, whose classes are y."""
        criterion = inputs.one_of("criterion", self.criterion, [*MEASURES, "gain_ratio"])
        return self._fit(
            X, y, Rules(criterion, False, _depth(self.max_depth), root=self.root), self.penalty
        )


class CART(TreeClassifier):
    """Gini gain, always with two branches, each of at least `min_leaf` records.

    >>> from course_lib import datasets
    >>> loan = datasets.load("loan")
    >>> CART().fit(loan[["annual_income"]], loan["defaulted"]).tree_.root.threshold
    97500.0
    """

    def __init__(
        self,
        criterion: str = "gini",
        max_depth: int | None = None,
        min_leaf: int = 1,
        penalty: float | None = None,
        root: Hashable | None = None,
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_leaf = min_leaf
        self.penalty = penalty
        self.root = root

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree on the records X, whose classes are y."""
        criterion = inputs.one_of("criterion", self.criterion, MEASURES)
        min_leaf = inputs.whole("min_leaf", self.min_leaf, 1)
        return self._fit(
            X, y, Rules(criterion, True, _depth(self.max_depth), min_leaf, self.root), self.penalty
        )


class C45(TreeClassifier):
    """C4.5 release 8, which gives the trees of Weka's J48. Records without a class are left out.

    J48's `-C` is `confidence`, `-M` is `min_leaf`, `-U` is `prune=False` and `-S` is
    `raising=False`.

    >>> from course_lib import datasets
    >>> weather = datasets.load("weather_numeric")
    >>> tree = C45().fit(weather.drop(columns="play"), weather["play"])
    >>> sunny = tree.tree_.root.children[2]
    >>> sunny.attribute.name, sunny.threshold
    ('humidity', 75.0)
    """

    _tie = TINY

    def __init__(
        self,
        confidence: float = 0.25,
        min_leaf: int = 2,
        prune: bool = True,
        raising: bool = True,
        max_depth: int | None = None,
        root: Hashable | None = None,
    ) -> None:
        self.confidence = confidence
        self.min_leaf = min_leaf
        self.prune = prune
        self.raising = raising
        self.max_depth = max_depth
        self.root = root

    def fit(self, X: Any, y: Any) -> Self:
        """Grow, collapse and prune the tree on the records X, whose classes are y."""
        confidence = inputs.number("confidence", self.confidence, TINY, 0.5)
        min_leaf = inputs.whole("min_leaf", self.min_leaf, 1)
        rules = c45.C45Rules(max_depth=_depth(self.max_depth), min_leaf=min_leaf, root=self.root)
        matrix, codes = self._learn(X, y, unlabelled=True)
        tree = grow(matrix, codes, self.attributes_, self.labels_.tolist(), rules)
        c45.lower_thresholds(tree, matrix)
        self.grown_, self.pruning_ = c45.collapse(tree), None
        if self.prune:
            self.pruning_ = c45.prune(self.grown_, matrix, codes, confidence, self.raising)
        return self
