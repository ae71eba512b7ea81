"""The explorer of chapter 2."""

from collections.abc import Callable
from functools import cache
from typing import Any

from course_lib import datasets, inputs, plots, validation
from course_lib.bayes import NaiveBayes
from course_lib.explanations.validation import outcome
from course_lib.language import tr, word
from course_lib.progress import progress
from course_lib.validation import Estimate
from course_lib.validation.estimate import BOOTSTRAP, HOLDOUT, K_FOLD, LEAVE_ONE_OUT, SUBSAMPLING
from course_lib.widgets.explorer import Explorer, menu, slider
from course_lib.working import Sentence, Step
from course_lib.working.numbers import grouped

_SEEDS = 15
_MOST_ROWS = 5000  # one move of a control can train 150 models, or one for each row
_REPEATED: dict[str, Callable[..., Estimate]] = {
    K_FOLD: validation.k_fold,
    SUBSAMPLING: validation.random_subsampling,
    BOOTSTRAP: validation.bootstrap_632,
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
            tr(
                "widgets.resampling trains too many models to take more than {n} rows. Take X and "
                "y from a sample, such as table.sample(500, random_state=0).",
                n=grouped(_MOST_ROWS),
            )
        )
    holdouts = [validation.holdout(model, X, y, seed=seed, **scoring) for seed in range(_SEEDS)]
    most = min(10, len(y))

    @cache
    def by_seed(method: str, k: int) -> list[Estimate]:
        if method == HOLDOUT:
            return holdouts
        if method == LEAVE_ONE_OUT:
            return [validation.leave_one_out(model, X, y, **scoring)] * _SEEDS
        seeds = progress(range(_SEEDS), tr("Seeds"))
        return [_REPEATED[method](model, X, y, k, seed, **scoring) for seed in seeds]

    def show(seed: int, method: str, k: int) -> list[Step]:
        controls["k"].disabled = method not in _REPEATED
        other = K_FOLD if method == HOLDOUT else method
        compared = {HOLDOUT: holdouts, other: by_seed(other, k if other in _REPEATED else 0)}
        estimate = compared[method][seed]
        dots = tr("Each dot is one of {n} seeds, and the diamond is seed {seed}.")
        return [
            plots.folds(estimate, (4.4, 2.4)),
            plots.spread({word(name): each for name, each in compared.items()}, marked=seed),
            Sentence(dots.format(n=_SEEDS, seed=seed)),
            *outcome(estimate, limit=5),  # the picture shows the rounds
        ]

    methods = {word(method): method for method in (HOLDOUT, *_REPEATED, LEAVE_ONE_OUT)}
    controls = {
        "seed": slider(tr("Seed"), 0, 0, _SEEDS - 1),
        "method": menu(tr("Method"), methods, K_FOLD),
        "k": slider(tr("k (folds or rounds)"), min(4, most), 2, most),
    }
    return Explorer(show, **controls)
