"""C45 against the trees and predictions that Weka's J48 gives."""

import json
import re

import numpy as np
import pytest

from course_lib import read_table, trees

SETS = """breast-cancer contact-lenses credit-g diabetes glass hypothyroid ionosphere iris labor
segment-challenge soybean vote weather.nominal weather.numeric""".split()  # noqa: SIM905
MODES = {"j48": {}, "j48_no_raising": {"raising": False}, "j48_unpruned": {"prune": False}}
LINE = re.compile(r"((?:\|   )*)(.+?) (=|<=|>) (.+?)(?:: (.+) \(([\d.]+)(?:/([\d.]+))?\))?")


def load(oracles, name):
    table = read_table(oracles / "arff" / f"{name}.arff")
    weka = json.loads((oracles / "weka" / f"{name}.json").read_text())
    return table.iloc[:, :-1], table.iloc[:, -1], weka


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("name", SETS)
def test_tree_and_predictions(oracles, name, mode):
    X, y, weka = load(oracles, name)
    model, expected = trees.C45(**MODES[mode]).fit(X, y), weka[mode]
    assert (model.n_leaves_, model.tree_.n_nodes) == (expected["leaves"], expected["size"])
    _, *nodes = model.tree_.root.nodes()
    for node, line in zip(nodes, expected["tree"].splitlines(), strict=True):
        bars, attribute, sign, value, label, size, errors = LINE.fullmatch(line).groups()
        assert (node.depth, node.parent.attribute.name) == (len(bars) // 4 + 1, attribute)
        if sign == "=":
            assert node.values == (value.strip(),)
        else:
            assert node.parent.threshold == pytest.approx(float(value), abs=1e-6)
        assert node.is_leaf == (label is not None)
        if node.is_leaf:
            assert node.label == label
            assert (node.size, node.errors) == pytest.approx(
                (float(size), float(errors or 0)), abs=0.0051
            )
    assert model.predict(X).tolist() == [weka["classes"][i] for i in expected["predictions"]]
    if "probabilities" in expected:
        declared = [model.classes_.tolist().index(label) for label in weka["classes"]]
        assert np.allclose(
            model.predict_proba(X)[:, declared], expected["probabilities"], atol=1e-7
        )


@pytest.mark.parametrize("name", SETS)
def test_cross_validation(oracles, name):
    X, y, weka = load(oracles, name)
    folds = np.array(weka["cv_fold"])
    for mode, options in MODES.items():
        predicted = np.empty(len(y), dtype=object)
        for fold in range(10):
            model = trees.C45(**options).fit(X[folds != fold], y[folds != fold])
            predicted[folds == fold] = model.predict(X[folds == fold])
        assert (predicted == y.to_numpy()).sum() == weka[mode]["cv_correct"]
        if mode == "j48":
            assert predicted.tolist() == [weka["classes"][i] for i in weka[mode]["cv_predictions"]]
