import re

import numpy as np
import pandas as pd
import pytest

from course_lib import datasets, explain, plots, trees
from course_lib.explanations.splits import impurity_working
from course_lib.practice import question_on
from course_lib.working import Equation, Listing, Table
from tests.support import HOSTILE, assert_labels_stay_text, assert_true_equations, assert_true_rules

MODELS = [trees.ID3, trees.CART, trees.C45]
LOAN, WEATHER = datasets.load("loan"), datasets.load("weather")


def fit(model, table):
    return model.fit(table.iloc[:, :-1], table.iloc[:, -1])


def table_of(**columns):
    return pd.DataFrame({name: list(values) for name, values in columns.items()})


def steps(working, kind):
    return [step for step in working if isinstance(step, kind)]


def random_table(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(6, 40))
    table = table_of(
        x=rng.integers(-30, 30, n) / 10,
        a=rng.choice(list("pqrs"), n),
        o=rng.choice(["low", "mid", "high"], n),
    ).astype({"o": pd.CategoricalDtype(["low", "mid", "high"], ordered=True)})
    holes = rng.random(table.shape) < 0.15 * (seed % 2)
    holes[0] = False
    return table.mask(holes).assign(y=rng.choice(list("ABC"[: 2 + seed % 3 // 2]), n))


@pytest.mark.parametrize("seed", range(12))
def test_every_equation_of_a_split_is_true(seed):
    table = random_table(seed)
    for criterion in ("gini", "entropy", "error"):
        for name, binary in [("x", None), ("a", None), ("a", True), ("o", None), ("x", False)]:
            s = trees.split(table, name, criterion=criterion, binary=binary)
            assert assert_true_equations(explain(s, ratio=True)) >= 3
    assert assert_true_equations(explain(trees.compare(table, criterion="gain_ratio"))) >= 9
    assert assert_true_equations(impurity_working(table["y"].value_counts().tolist())) == 4


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("kind", MODELS)
def test_a_path_ends_in_the_models_prediction(kind, seed):
    table = random_table(seed)
    model = fit(kind(), table)
    assert not re.search(r"\b(nan|inf)\b|np\.", str(explain(model)))
    assert_true_equations(explain(model))
    new = random_table(seed + 101).iloc[:6, :-1].astype({"o": object})
    new.loc[0, ["a", "o"]] = "new"
    for i, label in enumerate(model.predict(new)):
        working = explain(model, new.iloc[i])
        assert assert_true_equations(working) == 1
        assert steps(working, Equation)[0].value == pytest.approx(model.predict_proba(new)[i].max())
        assert str(working).endswith(f"predicts {label}.")


def test_a_search_lists_every_threshold_and_subset():
    tried = steps(explain(trees.split(LOAN, "annual_income", criterion="gini")), Table)[0]
    assert [row[-1].value for row in tried.rows] == pytest.approx(
        [2 / 5, 3 / 8, 12 / 35, 5 / 12, 2 / 5, 3 / 10, 12 / 35, 3 / 8, 2 / 5]
    )
    assert tried.marked == [5]
    assert tried.cells()[6][:5] == ["annual_income ≤ 97500", "3", "3", "4", "0"]
    s = trees.split(LOAN, "marital_status", criterion="gini", binary=True)
    assert [row[-1].value for row in steps(explain(s), Table)[0].rows] == pytest.approx(
        [12 / 35, 2 / 5, 2 / 5]
    )


def test_a_threshold_past_the_values_leaves_one_branch():
    text = str(explain(trees.split(LOAN, "annual_income", threshold=5)))
    assert "> 5 " in text
    assert "gain ratio is undefined" in text


def test_ties_are_shown():
    table = table_of(A=[0, 0, 1, 1], B=[0, 0, 1, 1], y=["non", "non", "oui", "oui"])
    for result in (trees.compare(table), *(fit(kind(), table) for kind in MODELS)):
        assert re.search(r"tie .*: A, B\. .* split on A\.", str(explain(result)))
    cuts = explain(trees.split(table_of(x=[1, 2, 3], y="aba"), "x"))
    assert "2 splits tie at 0.667. We keep the lowest threshold, 1.5." in str(cuts)
    level = fit(trees.ID3(), table_of(x="kk", y="ba"))
    assert "tie: a, b. It predicts the first, a." in str(explain(level))
    assert "tie: a, b." in str(explain(level, {"x": "k"}))


@pytest.mark.parametrize("model", [trees.CART(), trees.C45(min_leaf=1, prune=False)])
@pytest.mark.parametrize(
    "x",
    [(20240103, 20240104), (1e15, 1e15 + 1), (0.1 + 0.2, 7), (float(np.float32(0.1)), 0.2)],
)
def test_the_printed_threshold_routes_as_the_real_one(model, x):
    text = steps(explain(fit(model, table_of(x=x, y="ab"))), Listing)[0].text
    assert x[0] <= float(re.match(r"x ≤ (\S+) → a", text)[1]) < x[1]


def test_an_unseen_or_missing_value_gets_its_reason():
    table = table_of(by=["bus"] * 3 + ["train"] * 2, y=["oui"] * 3 + ["non"] * 2)
    for kind in MODELS:
        text = str(explain(fit(kind(), table), {"by": "vélo"}))
        assert "by is vélo, a value never seen" in text
        assert "P(oui) = 3/5" in text
    assert "most records: by = bus" in str(explain(fit(trees.ID3(), table), {"by": None}))
    assert "0.600 to bus, 0.400 to train" in str(explain(fit(trees.C45(), table), {"by": None}))


@pytest.mark.parametrize("label", HOSTILE)
def test_labels_stay_text(label):
    table = pd.DataFrame({label: [label] * 2 + ["hiver"] * 2, "y": [label] * 2 + ["non"] * 2})
    model, s = fit(trees.ID3(), table), trees.split(table, label)
    workings = [explain(s), explain(trees.compare(table)), explain(model)]
    for shown in (*workings, explain(model, {label: label}), plots.tree(model), plots.split(s)):
        assert label in str(shown)
        assert_labels_stay_text(shown)


def test_the_printed_tree_is_the_courses():
    assert steps(explain(fit(trees.ID3(), WEATHER)), Listing)[0].text.splitlines() == [
        "outlook = overcast → yes (no: 0, yes: 4)",
        "outlook = rainy",
        "|   windy = false → yes (no: 0, yes: 3)",
        "|   windy = true → no (no: 2, yes: 0)",
        "outlook = sunny",
        "|   humidity = high → no (no: 3, yes: 0)",
        "|   humidity = normal → yes (no: 0, yes: 2)",
    ]


@pytest.mark.parametrize(
    ("model", "table", "reason"),
    [
        (trees.ID3(), WEATHER, "is pure"),
        (trees.ID3(max_depth=1), WEATHER, "depth limit, 1"),
        (trees.CART(min_leaf=8), WEATHER, "too small for two branches of 8"),
        (trees.CART(min_leaf=2), table_of(x="aaab", y="ppqq"), "No test gives two branches"),
        (trees.ID3(), table_of(x="aaa", y="ppq"), "agree on: x"),
        (trees.C45(), table_of(x="aabb", y="pqpq"), "ruled out by its gain"),
        (trees.C45(), table_of(x=np.arange(40) * 1e-6, y="p" * 20 + "q" * 20), "within 1e-5"),
        (trees.ID3(root="windy"), WEATHER, "root is imposed"),
        (trees.C45(), table_of(x="aaabbb", y="pppppq"), "cut off"),
        (trees.ID3(), table_of(x="aabb", z="abab", y="pqqp"), "gains nothing by itself"),
        (trees.ID3(penalty=5), WEATHER, "before pruning"),
    ],
)
def test_each_reason_is_given(model, table, reason):
    assert reason in str(explain(fit(model, table)))


@pytest.mark.parametrize("seed", range(6))
def test_the_working_can_be_marked_on_any_table(seed):
    table = random_table(seed)[:14]
    models = [*MODELS, lambda: trees.ID3("gain_ratio"), lambda: trees.CART("error", min_leaf=2)]
    model = fit(models[seed % 5](), table)
    assert_true_rules(question_on(model))
    assert_true_rules(question_on(model, table.iloc[-1, :-1]))
    assert_true_rules(question_on(trees.compare(table, criterion="gain_ratio")))
    assert_true_rules(question_on(trees.split(table, "a", criterion="gini", binary=True)))


def test_every_node_shows_its_entropy_and_each_gain():
    shown = {step.key: step.value for step in steps(explain(fit(trees.ID3(), WEATHER)), Equation)}
    sunny = [shown[key] for key in ("n3.parent", "n3.a1.gain", "n3.a2.gain", "n3.a3.gain")]
    assert sunny == pytest.approx([0.971, 0.571, 0.971, 0.020], abs=5e-4)


def test_either_of_two_tied_attributes_is_accepted():
    q = question_on(fit(trees.ID3(), table_of(A="ppqq", B="ppqq", C="pqpq", y="nnyy")))
    verdicts = [q.mark({"n0.choice": name}).statuses["n0.choice"] for name in "ABC"]
    assert verdicts == ["right", "right", "wrong"]


def test_rules_merge_the_tests_on_one_attribute():
    (listing,) = steps(explain(fit(trees.CART(), LOAN), rules=True), Listing)
    assert listing.text.splitlines() == [
        "IF annual_income ≤ 80000 THEN No",
        "IF 80000 < annual_income ≤ 97500 THEN Yes",
        "IF annual_income > 97500 THEN No",
    ]


@pytest.mark.parametrize(
    ("x", "written"),
    [
        (pd.to_datetime(["2024-01-08", "2024-01-10"]), "x ≤ 2024-01-09"),
        (pd.to_timedelta(["09:00:00", "10:00:00"]), "x ≤ 09:30:00"),
        ([1 / 3, 1 / 7], "x ≤ 0.238095"),
    ],
)
def test_a_threshold_is_written_as_its_column_is(x, written):
    table = table_of(x=x, y="ab")
    model = fit(trees.CART(), table)
    for working in (explain(model), explain(trees.split(table, "x")), explain(model, rules=True)):
        assert set(re.findall(r"x ≤ [\d:.-]*\d", str(working))) == {written}


def test_a_record_may_take_any_form():
    model, X = fit(trees.CART(), LOAN), LOAN.iloc[:, :-1]
    forms = X.iloc[4], X.iloc[[4]], dict(X.iloc[4]), list(X.iloc[4]), LOAN.iloc[4]
    (text,) = {str(explain(model, row)) for row in forms}
    assert "annual_income is 95000, so follow the branch annual_income > 80000." in text


def test_huge_results_are_cut_short():
    x = np.arange(1200)
    model = trees.CART().fit(x[:, None], x % 2)
    table = table_of(x=x, key=map(str, x), y=x % 2)
    results = model, trees.split(table, "x"), trees.split(table, "key"), trees.compare(table)
    for working in (*map(explain, results), explain(model, [1199])):
        assert "limit=" in str(working)
        assert len(str(working)) < 30_000


def test_bad_input():
    with pytest.raises(ValueError, match="not fitted"):
        explain(trees.ID3())
    with pytest.raises(ValueError, match="one record"):
        explain(fit(trees.ID3(), WEATHER), WEATHER)
    with pytest.raises(ValueError, match="Did you mean"):
        explain(fit(trees.ID3(), WEATHER), {"outlok": "sunny"})
    with pytest.raises(ValueError, match="limit"):
        explain(trees.split(LOAN, "home_owner"), limit=0)
