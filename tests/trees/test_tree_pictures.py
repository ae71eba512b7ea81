import numpy as np
import pytest
from matplotlib.colors import to_rgba

from course_lib import datasets, plots, trees, widgets
from course_lib.working import Equation, Picture
from tests.support import sweep

LOAN, WEATHER = datasets.load("loan"), datasets.load("weather")
T_R = trees.from_leaves({"LL": (5, 2), "LR": (1, 4), "RL": (3, 0), "RR": (3, 6)})


def fit(model, table):
    return model.fit(table.iloc[:, :-1], table.iloc[:, -1])


def frames(picture):
    return picture.figure().axes[0].collections[1]


def values(explorer):
    return {step.name: step.value for step in explorer.working if isinstance(step, Equation)}


def large_trees():
    x = np.arange(600)
    yield trees.CART().fit(x[:, None], x % 2)
    yield trees.ID3().fit(x.astype(str)[:, None], x % 2)
    yield fit(trees.CART(), datasets.load("digits"))


def test_large_trees_are_folded_and_nothing_overlaps():
    for model in large_trees():
        picture = plots.tree(model)
        assert "folded" in picture.alt
        assert max(picture.size) < 14
        boxes = [path.get_extents() for path in frames(picture).get_paths()]
        assert len(boxes) > 20
        assert all(box.count_overlaps(boxes) == 1 for box in boxes)


def test_a_small_tree_is_drawn_whole():
    picture = plots.tree(fit(trees.ID3(), WEATHER))
    assert "folded" not in picture.alt
    assert len(frames(picture).get_paths()) == 8 + 7  # nodes, and branch labels
    assert "one leaf" in plots.tree(fit(trees.ID3(max_depth=0), WEATHER)).alt


def test_the_way_to_the_mark_is_bold_and_cut_branches_fade():
    def faded(picture):
        return sum(tuple(edge) == to_rgba("#B4B4B4") for edge in frames(picture).get_edgecolors())

    assert sum(width > 2 for width in frames(plots.tree(T_R, mark=4)).get_linewidths()) == 3
    assert faded(plots.tree(T_R)) == 0
    assert faded(plots.tree(T_R, fade=[1])) == 2
    assert faded(plots.tree(trees.prune_by_penalty(T_R, 9))) == 6


def test_the_impurity_curves_peak_at_the_even_mix():
    curves = plots.impurity([1, 4, 4]).figure().axes[0].collections[0].get_segments()[:3]
    assert [curve[:, 1].max() for curve in curves] == pytest.approx([2 / 3, np.log2(3), 2 / 3])


def test_the_threshold_curve_dips_at_the_best_cut():
    picture = plots.thresholds(trees.split(LOAN, "annual_income", criterion="gini"))
    points = picture.figure().axes[0].lines[1].get_xydata()
    assert points[points[:, 1].argmin()] == pytest.approx([97500, 0.3])


def test_the_impurity_explorer():
    explorer = widgets.impurity([0, 5])
    for counts in sweep(explorer, 5):
        n = sum(counts.values())
        if n:
            gini = 1 - sum((count / n) ** 2 for count in counts.values())
            assert values(explorer)["Gini"] == pytest.approx(gini)
        else:
            assert "no records" in str(explorer.working)


def test_the_splits_explorer():
    explorer = widgets.splits()
    for attribute in LOAN.columns[:-1]:
        explorer.controls["attribute"].value = attribute
        for at in sweep(explorer, 3):
            group, how = explorer.controls["grouping"].label, {}
            if at["attribute"] == "annual_income":
                how = {"threshold": at["threshold"]}
            elif group.startswith("{"):
                how = {"subset": group.strip("{}").split(", ")}
            s = trees.split(LOAN, at["attribute"], criterion=at["criterion"], **how)
            assert values(explorer)["gain"] == pytest.approx(s.gain)


def test_a_cut_between_the_sliders_steps_is_used_as_typed():
    explorer = widgets.splits()
    explorer.controls["threshold"].value = 91234.5
    assert "≤ 91234.5" in str(explorer)


def test_a_node_that_waits_is_not_drawn_as_a_leaf():
    picture = widgets.growth().working.steps[0]
    assert "outlook = sunny" in picture.alt
    assert "→" not in picture.alt
    assert {tuple(fill) for fill in frames(picture).get_facecolors()} == {to_rgba("white")}


def test_c45_says_why_a_test_is_ruled_out():
    explorer = widgets.growth()
    explorer.controls["algorithm"].value = "C4.5, unpruned"
    assert "below average: temperature, windy" in str(explorer)


def test_the_growth_explorer_ends_on_the_whole_tree():
    explorer = widgets.growth()
    assert len(list(sweep(explorer))) == 9 + 4
    for algorithm, model in {"ID3": trees.ID3(), "CART": trees.CART()}.items():
        explorer.controls["algorithm"].value = algorithm
        step = explorer.controls["step"]
        step.value = step.max
        assert step.max == fit(model, WEATHER).tree_.n_nodes
        assert explorer.working.steps[0].alt == plots.tree(model).alt


@pytest.mark.parametrize("make", [widgets.splits, widgets.growth])
def test_an_explorer_takes_a_real_table(make):
    wine = datasets.load("wine").assign(constant=1, name=lambda table: table.index.astype(str))
    explorer = make(wine, "class")
    for _ in sweep(explorer, 4):
        assert isinstance(explorer.working.steps[0], Picture)
        assert "limit=" not in str(explorer)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.tree(WEATHER), "A tree from"),
        (lambda: plots.tree(T_R, mark=7), "mark"),
        (lambda: plots.impurity([3]), "two classes"),
        (lambda: plots.split(T_R), "needs a Split"),
        (lambda: plots.thresholds(trees.split(LOAN, "home_owner")), "numeric"),
        (lambda: widgets.impurity([0.5, 0.5]), "whole"),
        (lambda: widgets.growth(WEATHER, "plya"), "Did you mean"),
        (lambda: widgets.splits([1, 2]), "DataFrame"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
