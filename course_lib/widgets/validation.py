"""The explorer of chapter 2."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from course_lib import datasets, inputs, plots, validation
from course_lib.bayes import NaiveBayes
from course_lib.explanations import explain
from course_lib.progress import progress
from course_lib.validation import Estimate
from course_lib.widgets.explorer import Explorer, menu, slider
from course_lib.working import Sentence, Step

_SEEDS = 15
_MOST_ROWS = 5000  # one move of a control can train 150 models, or one for each row
_REPEATED: dict[str, Callable[..., Estimate]] = {
    "k-fold": validation.k_fold,
    "random subsampling": validation.random_subsampling,
    ".632 bootstrap": validation.bootstrap_632,
}


def resampling(model: Any = None, X: Any = None, y: Any = None, **scoring: Any) -> Explorer:
    """Choose the method, k and the seed. See who trains and tests, and each seed's estimate.

    It starts from naive Bayes on the customers. `scoring` is `metric=` and `positive=`.
    """
    model = NaiveBayes() if model is None else model
    if X is None and y is None:
        table: Any = datasets.load("customers")
        X, y = table[["gender", "car_type", "shirt_size"]].to_numpy(), table["class"].to_numpy()
    if len(inputs.vector(y, "y")) > _MOST_ROWS:
        raise ValueError(
            f"widgets.resampling trains too many models to take more than {_MOST_ROWS:,} rows. "
            "Take X and y from a sample, such as table.sample(500, random_state=0)."
        )
    holdouts = [validation.holdout(model, X, y, seed=seed, **scoring) for seed in range(_SEEDS)]
    most = min(10, len(y))

    @cache
    def by_seed(method: str, k: int) -> list[Estimate]:
        if method == "holdout":
            return holdouts
        if method == "leave-one-out":
            return [validation.leave_one_out(model, X, y, **scoring)] * _SEEDS
        seeds = progress(range(_SEEDS), "seeds")
        return [_REPEATED[method](model, X, y, k, seed, **scoring) for seed in seeds]

    def show(seed: int, method: str, k: int) -> list[Step]:
        other = "k-fold" if method == "holdout" else method
        compared = {"holdout": holdouts, other: by_seed(other, k if other in _REPEATED else 0)}
        estimate = compared[method][seed]
        return [
            plots.folds(estimate, (3.7, 3.6)),
            plots.spread(compared, marked=seed),
            Sentence(f"Each dot is one of {_SEEDS} seeds, and the diamond is seed {seed}."),
            *explain(replace(estimate, splits=()), limit=10),  # the picture shows the rows
        ]

    return Explorer(
        show,
        520,
        seed=slider("Seed", 0, 0, _SEEDS - 1),
        method=menu("Method", ["holdout", *_REPEATED, "leave-one-out"], "k-fold"),
        k=slider("k (folds or rounds)", min(4, most), 2, most),
    )
