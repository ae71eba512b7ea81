from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgba
from matplotlib.path import Path

from course_lib import datasets, plots, trees, widgets
from course_lib.working import Equation, Table
from course_lib.working.picture import COLOURS, tint
from tests.support import HOSTILE, assert_labels_stay_text, sweep

CANCER = datasets.load("breast_cancer")[["mean radius", "mean texture", "class"]]
X, Y = CANCER.iloc[:, :2], CANCER["class"]


def values(explorer):
    return [step.value for step in explorer.working if isinstance(step, Equation)]


def test_each_point_lies_in_one_region_of_the_colour_of_its_prediction():
    model = trees.CART(max_depth=5).fit(X, Y)
    boxes = plots.regions(model, X, Y).figure().axes[0].collections[0]
    points = np.random.default_rng(0).uniform(X.min(), X.max(), (500, 2))
    inside = np.array([Path(box.vertices).contains_points(points) for box in boxes.get_paths()])
    assert (inside.sum(axis=0) == 1).all()
    expected = [to_rgba(tint(COLOURS[c == "malignant"])) for c in model.predict(points).tolist()]
    assert np.allclose(boxes.get_facecolor()[inside.argmax(axis=0)], expected)


def test_overfitting_equals_a_tree_grown_to_that_depth():
    explorer, shuffled = widgets.overfitting(CANCER), CANCER.sample(frac=1, random_state=0)
    explorer.controls["noise"].value = 0
    parts = shuffled[:284], shuffled[284:]
    for depth in (0, 1, 3, 6, 12):
        explorer.controls["depth"].value = depth
        model = trees.CART(max_depth=depth).fit(parts[0].iloc[:, :2], parts[0]["class"])
        expected = [1 - model.score(part.iloc[:, :2], part["class"]) for part in parts]
        assert values(explorer) == pytest.approx(expected)
        assert f"has {model.n_leaves_} lea" in str(explorer.working)


def test_the_default_data_underfits_and_then_overfits():
    explorer, seen = widgets.overfitting(), {}
    for noise, depth in [(15, 1), (15, 4), (15, 12), (40, 8), (40, 12), (0, 1)]:
        explorer.controls["noise"].value, explorer.controls["depth"].value = noise, depth
        seen[noise, depth] = values(explorer), explorer.working.steps[-1].text
    assert seen[15, 1][0][0] > seen[15, 4][0][0] > seen[15, 12][0][0]
    assert seen[40, 8][0] == pytest.approx([0.287, 0.443], abs=5e-4)
    for at, ((training, test), diagnosis) in seen.items():
        assert diagnosis.startswith("Underfitting") == (at[1] == 1)
        assert diagnosis.startswith("Overfitting") or test - training < 0.1


def test_figures_that_decide_differently_are_never_printed_alike():
    doubtful = {"LL": (12, 8), "LR": (6, 7), "RLL": (6, 14), "RLR": (3, 2), "RR": (0, 45)}
    explorer, longest = widgets.pruning(trees.from_leaves(doubtful), by="confidence"), 0
    for percent in range(1, 51):
        explorer.controls["confidence"].value = percent / 100
        for _, subtree, leaf, action in explorer.working.steps[-1].rows:
            assert (float(leaf) <= float(subtree)) == (action == "prune")
            longest = max(longest, len(leaf))
    assert longest > len("0.488")


def test_the_exam_tree_keeps_five_leaves_until_a_penalty_of_2():
    """There 4 + 2 × 5, its cost, meets 12 + 2, that of a single leaf."""
    explorer = widgets.pruning()
    for at in sweep(explorer, 10):
        said, drawn = ("5 leaves", "5 leaves") if at["penalty"] < 2 else ("1 leaf", "one leaf")
        assert f"Pruned, the tree has {said}" in str(explorer.working)
        assert drawn in explorer.working.steps[0].alt


def test_the_confidence_prunes_a_students_tree_as_it_was_grown():
    model = trees.CART(penalty=5).fit(X, Y)
    explorer = widgets.pruning(model, by="confidence")
    for at in sweep(explorer, 2):
        done = trees.prune_by_bounds(model.grown_, -NormalDist().inv_cdf(at["confidence"]))
        assert f"Pruned, the tree has {done.tree.n_leaves} leaves" in str(explorer.working)
        root = next(step for step in explorer.working if isinstance(step, Table)).rows[-1]
        assert float(root[2]) == pytest.approx(
            trees.error_bound(212 / 569, 569, done.setting), abs=5e-4
        )


def test_the_exam_trees_cross_at_two_thirds():
    explorer = widgets.tree_choice()
    for at in sweep(explorer, 4):
        p = at["penalty"]
        assert values(explorer) == pytest.approx([(4 + 7 * p) / 24, (6 + 4 * p) / 24, 2 / 3])
        assert f"{'T_L' if p < 2 / 3 else 'T_R'} has the lowest" in str(explorer.working)
    assert "cross at a penalty of 2/3" in explorer.working.steps[0].alt


def test_hostile_labels_gaps_and_tiny_tables():
    table = pd.DataFrame({"<b>": [*range(19), None], "$5 & $6": 1.0, "y": HOSTILE * 4})
    model = trees.CART().fit(table.iloc[:, :2], table["y"])
    for explorer in [
        widgets.overfitting(table),
        widgets.overfitting(table[:4].assign(y="one")),
        widgets.pruning(model),
        widgets.pruning(model.tree_.cut([0]), "confidence"),
        widgets.tree_choice({"<b>": model, "$5 & $6": model, "c": model.tree_.cut([0])}),
    ]:
        for control in explorer.controls.values():
            control.value = control.max
            assert_labels_stay_text(explorer.working)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: widgets.overfitting(datasets.load("iris")), "two numeric columns"),
        (lambda: widgets.overfitting(datasets.load("loan").iloc[:, 1:]), "two numeric"),
        (lambda: widgets.pruning(CANCER), "A tree"),
        (lambda: widgets.pruning(trees.CART()), "not fitted"),
        (lambda: widgets.pruning(by="confidance"), "Did you mean 'confidence'"),
        (lambda: widgets.tree_choice([]), "dict"),
        (lambda: plots.error_curves([0.1, 0.2]), "DataFrame"),
        (lambda: plots.error_curves(CANCER), "error rates"),
        (lambda: plots.regions(trees.CART().fit(X, Y), X, Y.str.upper()), "Did you mean 'benign'"),
        (lambda: plots.regions(trees.CART().fit(X, Y), X, Y[:5]), "same rows"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
