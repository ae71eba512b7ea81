"""Other exercises, as they come when copied from a PDF, a spreadsheet, a web page or Markdown."""

import re

import nbformat
import pytest

from course_lib import widgets
from tests.solver.published import printed
from tests.solver.using import solved
from tools import ROOT


def names(text, choices=None):
    """The variables of the Python that the solver shows, once it is run."""
    solver = widgets.solver(text) if choices is None else solved(text, choices)
    assert not solver.problem
    variables = {}
    exec(solver.code.rpartition("\n")[0], variables)
    return variables


def records(text):
    return names(printed(text))["table"].to_dict("list")


LOAN = {
    "Home Owner": ["Yes", "No", "No", "No"],
    "Annual Income": [125_000, 100_000, 70_000, 95_000],
    "Defaulted Borrower": ["No", "No", "No", "Yes"],
}
LOAN_ROWS = "1 Yes 125K No / 2 No 100K No / 3 No 70K No / 4 No 95K Yes"


@pytest.mark.parametrize(
    "text",
    [
        f"Tid Home Owner Annual Income Defaulted Borrower / {LOAN_ROWS}",
        f"Table 4.8. Borrowers. / Tid  Home Owner  Annual Income  Defaulted Borrower / {LOAN_ROWS}",
        "Tid\tHome Owner\tAnnual Income\tDefaulted Borrower / "
        "1\tYes\t125K\tNo / 2\tNo\t100K\tNo / 3\tNo\t70K\tNo / 4\tNo\t95K\tYes",
        "| Tid | Home Owner | Annual Income | Defaulted Borrower | / |---|---|--:|---| / "
        "| 1 | Yes | 125K | No | / | 2 | No | 100K | No | / | 3 | No | 70K | No | / "
        "| 4 | No | 95K | Yes |",
        "Tid / Home Owner / Annual Income / Defaulted Borrower / "
        + " / ".join(LOAN_ROWS.replace("/ ", "").split()),
    ],
)
def test_names_of_two_words_and_an_identifier(text):
    assert records(text) == LOAN


@pytest.mark.parametrize(
    "text",
    [
        "Jour Ciel Température moyenne Jouer / J1 très couvert 27,5 non / J2 soleil 25 oui / "
        "J3 pluie 19,5 oui",
        "Jour;Ciel;Température moyenne;Jouer / J1;très couvert;27,5;non / J2;soleil;25;oui / "
        "J3;pluie;19,5;oui",
        "N°\tCiel\tTempe\u0301rature moyenne\tJouer\r\n1\ttrès couvert\t27,5\tnon\r\n"
        "2\tsoleil\t25\toui\r\n3\tpluie\t19,5\toui\r\n",
    ],
)
def test_french_headings_and_decimal_commas(text):
    assert records(text) == {
        "Ciel": ["très couvert", "soleil", "pluie"],
        "Température moyenne": [27.5, 25, 19.5],
        "Jouer": ["non", "oui", "oui"],
    }


@pytest.mark.parametrize(
    ("text", "columns", "cell"),
    [
        (
            "RID age credit rating Class: buys computer / 1 youth fair no / "
            "2 middle aged fair yes / 3 senior excellent no",
            ["age", "credit rating", "Class: buys computer"],
            "middle aged",
        ),
        (
            "Customer ID Gender Car Type Shirt Size Class / 1 M Family Small C0 / "
            "2 M Sports Extra Large C0 / 3 F Luxury Large C1",
            ["Gender", "Car Type", "Shirt Size", "Class"],
            "Extra Large",
        ),
        (
            "X Y No. of Class C1 Examples No. of Class C2 Examples / "
            "0 0 5 40 / 0 1 0 15 / 1 0 10 5",
            ["X", "Y", "class"],
            "No. of Class C2 Examples",
        ),
        ("âge salaire achat / 25 30 000 non / 40 55 000 oui / 35 48 000 oui", None, 55_000),
        ("a b c; d e; class / x u + / y v -", ["a b c", "d e", "class"], "v"),
    ],
)
def test_words_are_shared_among_the_columns_and_the_student_is_told(text, columns, cell):
    table = records(text)
    assert list(table) == (columns or text.split()[:3])
    assert any(cell in column for column in table.values())
    assert "check them" in widgets.solver(printed(text)).understood.value


def test_ranges_and_bounds_with_spaces_are_one_value():
    table = records("age student buys / <= 30 no no / 31 . . . 40 no yes / > 40 yes yes")
    assert table["age"] == ["<= 30", "31...40", "> 40"]


@pytest.mark.parametrize(
    ("text", "n"),
    [
        ("A B + − / T T 5 0 / F T 0 20 / T F 20 0 / F F 0 5", 50),
        ("sexe;âge;survie;effectif / h;enfant;oui;3 / f;adulte;non;4 / h;adulte;non;10", 17),
        ("a b class people / x u yes 30 / x v no 12 / y u no 4 / y v yes 1", 47),
        ("A B Number of instances Class / T T 5 + / T F 3 - / F T 1 + / F F 2 -", 11),
    ],
)
def test_a_column_that_looks_like_counts_is_counted_and_says_so(text, n):
    assert len(names(printed(text))["table"]) == n
    assert f"make {n} records" in widgets.solver(printed(text)).understood.value


def test_training_and_validation_records_make_one_table():
    text = "Training: / A Class / 0 + / 0 + / 1 - / 1 - / Validation: / A Class / 0 - / 1 -"
    found = names(printed(text), {"Task": "Pruning", "Prune by": "validation records"})
    assert found["y"].tolist() == list("++----")
    assert found["result"].setting == 2


def test_counts_can_be_made_an_attribute():
    text = printed("a n class / x 3 yes / y 4 no / y 9 no")
    assert names(text, {"n": "numeric"})["table"]["n"].tolist() == [3, 4, 9]


def test_a_record_with_no_class_is_the_one_to_classify():
    text = printed("sky wind play / sun low yes / rain high no / sun high yes / rain low ?")
    found = names(text, {"Task": "Classify by naive Bayes"})
    assert (found["record"], len(found["y"])) == ({"sky": "rain", "wind": "low"}, 3)


@pytest.mark.parametrize(
    "text",
    [
        "Instance P(+|A) True class / 1 0.9 + / 2 0.8 - / 3 0.7 + / 4 0.6 + / 5 0.3 - / 6 0.1 -",
        "classe score / p 0,9 / n 0,8 / p 0,7 / p 0,6 / n 0,3 / n 0,1",
        "0.9 1 / 0.8 0 / 0.7 1 / 0.6 1 / 0.3 0 / 0.1 0",
        "0,9 + / 0,8 − / 0,7 + / 0,6 + / 0,3 − / 0,1 −",
        "Class Score Class Score / p .9 p .6 / n .8 n .3 / p .7 n .1",
        "class & score \\\\ \\hline / "
        + " / ".join(f"${c}$ & 0.{s} \\\\" for c, s in zip("+-++--", "987631", strict=True)),
        "Score 0,9 0,8 0,7 0,6 0,3 0,1 / Classe + - + + - -",
        "id\tlabel\tscore / a\t1\t0.9 / b\t0\t0.8 / c\t1\t0.7 / d\t1\t0.6 / e\t0\t0.3 / f\t0\t0.1",
    ],
)
def test_scores_with_labels_give_a_curve(text):
    assert names(printed(text))["curve"].auc == pytest.approx(7 / 9)  # pairs in the right order


@pytest.mark.parametrize(
    "text",
    [
        "40 10 / 5 45",
        "[[40 10] /  [ 5 45]]",
        "TP = 40, FP = 5, FN = 10, TN = 45",
        "VP FN FP VN / 40 10 5 45",
        "Predicted Yes Predicted No / Actual Yes 40 10 / Actual No 5 45",
        "PREDICTED CLASS / Class=Yes Class=No / ACTUAL Class=Yes 40 10 / CLASS Class=No 5 45",
        "\tRéel +\tRéel - / Prédit +\t40\t5 / Prédit -\t10\t45",
        "Classes yes no Total / yes 40 10 50 / no 5 45 50 / Total 45 55 100",
        "0 1 / 0 45 5 / 1 10 40",
        "| | sain | malade | / |---|---|---| / | **malade** | 10 | 40 | / | **sain** | 45 | 5 |",
        "  a  b   <-- classified as /  40 10 |  a = yes /   5 45 |  b = no",
        ",spam,ham / spam,40,10 / ham,5,45",
        "actual,predicted,count / yes,yes,40 / yes,no,10 / no,yes,5 / no,no,45",
    ],
)
def test_a_confusion_matrix(text):
    m = names(printed(text))["m"]
    assert (m.tp, m.fn, m.fp, m.tn) == (40, 10, 5, 45)


@pytest.mark.parametrize(
    "text",
    [
        "[9+, 5-] splits into [6+, 2-] and [3+, 3-]",
        "(6 ; 2) et (3 ; 3)",
        "N1 N2 / C0 6 3 / C1 2 3",
        "Wind yes no / weak 6 2 / strong 3 3",
        "Vent\toui\tnon\tTotal / faible\t6\t2\t8 / très fort\t3\t3\t6 / Total\t9\t5\t14",
    ],
)
def test_the_class_counts_of_a_split(text):
    assert names(printed(text))["result"].gain == pytest.approx(0.048, abs=5e-4)  # Mitchell, 3.4


@pytest.mark.parametrize(
    "text",
    [
        "hamburgers not hamburgers Σrow / hot dogs 2,000 1,000 3,000 / "
        "not hot dogs 500 1,500 2,000 / Σcol 2,500 2,500 5,000",
        "\tcafé\tpas de café / thé\t2 000\t1 000 / pas de thé\t500\t1 500",
        "Coffee Coffee / Tea 2000 1000 / Tea 500 1500",  # the bars above the words are lost
        "les deux : 2 000 ; café seul : 500 ; thé seul : 1 000 ; aucun : 1 500",
    ],
)
def test_a_two_by_two_table_gives_a_rule(text):
    rule = names(printed(text))["rule"]
    assert (rule.support, rule.confidence) == pytest.approx((0.4, 2 / 3))


@pytest.mark.parametrize(
    "text",
    [
        "TID List of item_IDs / T100 I1,I2,I5 / T200 I2,I4 / T300 I2,I3 / T400 I1,I2,I4",
        "T100 I1, I2, I5 / T200 I2, I4 / T300 I2, I3 / T400 I1, I2, I4",
        "T1 I1 I2 I5 / T2 I2 I4 / T3 I2 I3 / T4 I1 I2 I4",
        "Transaction ID Items Bought / 0001 {I1, I2, I5} / 0024 {I2, I4} / 0012 {I2, I3} / "
        "0031 {I1, I2, I4}",
        "Customer ID Transaction ID Items Bought / 1 0001 {I1, I2, I5} / 1 0024 {I2, I4} / "
        "2 0012 {I2, I3} / 2 0031 {I1, I2, I4}",
        "\tI1\tI2\tI3\tI4\tI5 / T1\tx\tx\t\t\tx / T2\t\tx\t\tx\t / T3\t\tx\tx\t\t / T4\tx\tx\t\tx",
        "Ticket;Articles / 1;I1, I2, I5 / 2;I2, I4 / 3;I2, I3 / 4;I1, I2, I4",
        "Client\tAchats / 1\tI1 I2 I5 / 2\tI2 I4 / 3\tI2 I3 / 4\tI1 I2 I4",
        "1 I1, I2, I5 / 2 I2, I4 / 3 I2, I3 / 4 I1, I2, I4",
        "t1 = {I1, I2, I5} / t2 = {I2, I4} / t3 = {I2, I3} / t4 = {I1, I2, I4}",
        "I1 I2 I5 / I2 I4 / I2 I3 / I1 I2 I4",
        "{I1, I2, I5}, {I2, I4}, {I2, I3}, {I1, I2, I4}",
        "Transaction I1 I2 I3 I4 I5 / T1 1 1 0 0 1 / T2 0 1 0 1 0 / T3 0 1 1 0 0 / T4 1 1 0 1 0",
        "TID I1 I2 I3 I4 I5 / 1 1 1 0 0 1 / 2 0 1 0 1 0 / 3 0 1 1 0 0 / 4 1 1 0 1 0",
    ],
)
def test_baskets(text):
    expected = [{"I1", "I2", "I5"}, {"I2", "I4"}, {"I2", "I3"}, {"I1", "I2", "I4"}]
    assert names(printed(text))["baskets"] == expected


@pytest.mark.parametrize(
    "text",
    [
        "TID Items / 100 1 3 4 / 200 2 3 5 / 300 1 2 3 5 / 400 2 5",
        "1 3 4 / 2 3 5 / 1 2 3 5 / 2 5",
        "T1 134 / T2 235 / T3 1235 / T4 25",
        "{1, 3, 4}, {2, 3, 5}, / {1, 2, 3, 5}, {2, 5}.",
    ],
)
def test_baskets_of_numbered_items(text):
    assert names(printed(text))["baskets"] == [set("134"), set("235"), set("1235"), set("25")]


def test_classifiers_given_by_their_rates():
    text = printed("Classifieur TVP TFP / A 0,5 0,1 / B 0,9 0,5")
    assert [(p.fpr, p.tpr) for p in names(text)["points"].values()] == [(0.1, 0.5), (0.5, 0.9)]


def test_leaves_named_by_their_paths_make_a_tree_to_prune():
    text = printed("LL 5 2 / LR 1 4 / RL 3 0 / RR 3 6")
    model = names(text, {"Task": "Pruning, with these leaves"})["model"]
    assert (model.n_leaves, model.errors) == (4, 6)


def test_each_example_in_the_notebook_is_understood():
    text = nbformat.read(ROOT / "notebooks/11_solver.ipynb", 4).cells[-1].source
    rows = [re.findall("`(.+?)`", line) for line in text.split("\n") if line.startswith("| ")]
    tasks = [{widgets.solver(printed(e)).controls["task"].value for e in row} for row in rows[1:]]
    starts = "Impurity Impurity Frequent Join ROC Rates Impurity Pruning, A The Number"
    assert [task.split()[0] for (task,) in tasks] == starts.split()
