import re

import numpy as np
import pandas as pd
import pytest

from course_lib import datasets, explain, trees
from course_lib.explanations.pruning import explain_choice, explain_errors
from course_lib.practice import question_on
from course_lib.working import Conclusion, Equation, Heading
from course_lib.working.folded import Folded
from tests.support import HOSTILE, assert_labels_stay_text, assert_true_equations, assert_true_rules

T_R = trees.from_leaves({"LL": (5, 2), "LR": (1, 4), "RL": (3, 0), "RR": (3, 6)})
T_L = trees.from_leaves(
    {"LLL": (3, 1), "LLR": (2, 1), "LRL": (0, 2), "LRR": (1, 2)}
    | {"RL": (3, 0), "RRL": (3, 1), "RRR": (0, 5)}
)


def values(working):
    return {step.name: step.value for step in working if isinstance(step, Equation)}


def conclusions(working):
    return [step.text for step in working if isinstance(step, Conclusion)]


def noisy(seed, n=90):
    """Mixed attributes with gaps, a value that few records have, and noisy classes."""
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {name: rng.choice(list("pqrs"), n, p=[0.5, 0.3, 0.17, 0.03]) for name in "abc"}
    )
    X["x"] = rng.integers(0, 20, n).astype(float)
    y = np.where(
        rng.random(n) < 0.4, rng.integers(0, 2 + seed % 3, n), (X["x"] > 9) ^ (X["a"] == "p")
    )
    return X.mask(rng.random(X.shape) < 0.1 * (seed % 2)), y


def test_the_health_plan_node_gives_the_numbers_of_the_notes():
    node = trees.from_leaves({"none": (4, 2), "half": (1, 1), "full": (4, 2)})
    working = explain(trees.prune_by_bounds(node))
    names = ["“none”", "“half”", "“full”", "the subtree", "the merged node"]
    success = [values(working)[f"success bound of {name}"] for name in names]
    assert success == pytest.approx([0.5280813, 0.2833296, 0.5280813, 0.4931168, 0.5524904])
    assert conclusions(working)[0].endswith("0.448 against 0.507, so prune.")


@pytest.mark.parametrize("penalty", [0, 0.5, 3])
def test_a_useless_split_is_pruned_at_any_penalty(penalty):
    X, y = pd.DataFrame({"x": [1, 1, 1, 2, 2, 2]}), ["oui"] * 5 + ["non"]
    model = trees.CART(penalty=penalty).fit(X, y)
    assert (model.grown_.n_leaves, model.n_leaves_, model.tree_.root.label) == (2, 1, "oui")
    verdict = conclusions(explain(model.pruning_))[0]
    assert verdict.endswith("so prune.")
    assert ("tie" in verdict) == (penalty == 0)


def test_the_exam_trees():
    merged = T_L.cut(T_L.levels[2]).root.leaves()
    assert [leaf.counts for leaf in merged] == [leaf.counts for leaf in T_R.root.leaves()]
    left = values(explain_errors(T_L, 0.5, name="T_L"))
    assert list(left.values()) == pytest.approx([4, 24, 7, 1 / 6, 5 / 16])
    for penalty, verdict in [(0.5, "T_L has"), (2 / 3, "tie"), (1, "T_R has")]:
        working = explain_choice({"T_L": T_L, "T_R": T_R}, penalty)
        assert verdict in conclusions(working)[0]
        assert values(working)["break-even penalty"] == pytest.approx(2 / 3)
        assert working.steps[-1].text.startswith("Below that penalty T_L wins")
        assert assert_true_equations(working) == 3


def test_trees_that_never_cross_or_hold_other_records():
    assert "No positive penalty" in str(explain_choice({"a": T_L, "b": T_L}))
    assert "No positive penalty" in str(explain_choice({"a": T_L, "b": T_L.cut([3])}))
    assert "different numbers" in str(
        explain_choice({"a": T_L, "b": trees.from_leaves({"L": (1, 2)})})
    )


def test_every_equation_of_every_method_is_true():
    text = ""
    for seed in range(6):
        (X, y), (X_new, y_new) = noisy(seed), noisy(seed + 100)
        grown = trees.ID3(max_depth=3).fit(X, y)
        for done in [
            trees.prune_by_penalty(grown, seed / 3),
            trees.prune_by_bounds(grown, seed / 4),
            trees.prune_by_bounds(trees.C45(prune=False).fit(X, y)),
            trees.prune_by_validation(grown, X_new, y_new),
            trees.C45(min_leaf=1 + seed % 2).fit(X, y).pruning_,
            trees.C45(0.1, raising=False).fit(X, y).pruning_,
        ]:
            working = explain(done, limit=200)
            assert_true_equations(working)
            said = [re.search(r"[Ss]o (keep|prune|raise)", c) for c in conclusions(working)]
            assert [m[1] for m in said if m] == [d.action for d in done.decisions]
            assert_true_rules(question_on(done, limit=3 if seed else 30))
            text += str(working)
        assert assert_true_equations(explain_errors(grown, 0.3)) == 5
    assert not re.search(r"\b(nan|inf|undefined)\b|np\.", text)
    for case in ["after raising", "rise for one error", "did not meet", "kept subtree", "CF^"]:
        assert case in text


def test_labels_stay_text():
    X = pd.DataFrame({"<b>": HOSTILE * 4, "$5 & $6": np.arange(20) % 3})
    y = (HOSTILE[:2] * 10)[:17] + HOSTILE[:1] * 3
    grown = trees.ID3().fit(X, y)
    assert_labels_stay_text(explain(trees.prune_by_bounds(grown)))
    assert_labels_stay_text(explain(trees.prune_by_penalty(grown)))
    assert_labels_stay_text(explain(trees.prune_by_validation(grown, X, y)))
    assert_labels_stay_text(explain_errors(grown, 1, name="<b>") + explain_choice({"$a$": grown}))


def test_a_long_working_is_cut_short():
    digits = datasets.load("digits")
    done = trees.CART(penalty=1).fit(digits.iloc[:, :-1], digits["class"]).pruning_
    working = explain(done, limit=3)
    assert sum(isinstance(step, Heading) for step in working) == 4
    assert f"it shows 3 of {done.before.n_leaves - 1}" in str(working)
    assert len(str(explain_errors(done)).splitlines()) < 32


def test_a_folded_working_is_closed_on_the_page_and_whole_as_text():
    working = explain_errors(T_R)
    page = Folded(working)._repr_html_()
    assert page.startswith("<details><summary")
    assert page.endswith(f"{working._repr_html_()}</details>")
    assert str(Folded(working)) == str(working)


def test_a_single_leaf_and_bad_input():
    assert "nothing to prune" in str(explain(trees.prune_by_bounds(T_L.cut([0]))))
    with pytest.raises(ValueError, match="limit"):
        explain(trees.prune_by_bounds(T_L), limit=0)
    with pytest.raises(ValueError, match="penalty"):
        explain_errors(T_L, -1)
    with pytest.raises(ValueError, match="dict"):
        explain_choice([T_L, T_R])
    with pytest.raises(ValueError, match="A tree"):
        explain_errors(0.5, T_L)
