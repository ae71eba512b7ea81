"""ID3, CART and C4.5, as scikit-learn estimators."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from course_lib import inputs
from course_lib.classifier import Classifier
from course_lib.trees import c45, c45_pruning
from course_lib.trees.growth import grow
from course_lib.trees.measures import MEASURES, TINY
from course_lib.trees.pruning import Pruning, prune_by_penalty
from course_lib.trees.settings import Settings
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

    def _grow(self, matrix: np.ndarray, y: np.ndarray, settings: Settings) -> Tree:
        inputs.whole("min_leaf", settings.min_leaf, 1)
        if settings.max_depth is not None:
            inputs.whole("max_depth", settings.max_depth)
        return grow(matrix, y, self.attributes_, self.labels_.tolist(), settings)

    def _fit(self, X: Any, y: Any, settings: Settings, penalty: float | None) -> Self:
        self.grown_ = self._grow(*self._learn(X, y), settings)
        self.pruning_ = None if penalty is None else prune_by_penalty(self.grown_, penalty)
        return self


@dataclass(eq=False, repr=False)
class ID3(TreeClassifier):
    """Information gain, with a branch for each value. Numbers are cut at a midpoint.

    `criterion="gain_ratio"` is C4.5 as the course does it by hand. A `penalty` for each leaf
    prunes the tree. `root` names an attribute that the root must test.

    >>> from course_lib import datasets
    >>> weather = datasets.load("weather")
    >>> tree = ID3().fit(weather.drop(columns="play"), weather["play"])
    >>> tree.tree_.root.attribute.name, tree.n_leaves_
    ('outlook', 5)
    """

    criterion: str = "entropy"
    max_depth: int | None = None
    penalty: float | None = None
    root: Hashable | None = None

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree on the records X, whose classes are y."""
        criterion = inputs.one_of("criterion", self.criterion, [*MEASURES, "gain_ratio"])
        settings = Settings(criterion, binary=False, max_depth=self.max_depth, root=self.root)
        return self._fit(X, y, settings, self.penalty)


@dataclass(eq=False, repr=False)
class CART(TreeClassifier):
    """Gini gain, always with two branches, each of at least `min_leaf` records.

    >>> from course_lib import datasets
    >>> loan = datasets.load("loan")
    >>> CART().fit(loan[["annual_income"]], loan["defaulted"]).tree_.root.threshold
    97500.0
    """

    criterion: str = "gini"
    max_depth: int | None = None
    min_leaf: int = 1
    penalty: float | None = None
    root: Hashable | None = None

    def fit(self, X: Any, y: Any) -> Self:
        """Grow the tree on the records X, whose classes are y."""
        criterion = inputs.one_of("criterion", self.criterion, MEASURES)
        settings = Settings(criterion, True, self.max_depth, self.min_leaf, self.root)
        return self._fit(X, y, settings, self.penalty)


@dataclass(eq=False, repr=False)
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

    confidence: float = 0.25
    min_leaf: int = 2
    prune: bool = True
    raising: bool = True
    max_depth: int | None = None
    root: Hashable | None = None

    _tie = TINY

    def fit(self, X: Any, y: Any) -> Self:
        """Grow, collapse and prune the tree on the records X, whose classes are y."""
        confidence = inputs.number("confidence", self.confidence, TINY, 0.5)
        settings = c45.C45Settings(max_depth=self.max_depth, min_leaf=self.min_leaf, root=self.root)
        matrix, codes = self._learn(X, y, unlabelled=True)
        tree = self._grow(matrix, codes, settings)
        c45.lower_thresholds(tree, matrix)
        self.grown_, self.pruning_ = c45_pruning.collapse(tree), None
        if self.prune:
            self.pruning_ = c45_pruning.prune(self.grown_, matrix, codes, confidence, self.raising)
        return self
