"""Tables in the shapes that the usual textbooks print, with answers worked by hand."""

import pytest

from tests.solver.published import printed
from tests.solver.using import solved


@pytest.mark.parametrize(
    ("text", "choices", "answer"),
    [
        pytest.param(
            "Instance Classification a1 a2 / 1 + T T / 2 + T T / 3 − T F / 4 + F F / 5 − F T / "
            "6 − F T",
            {},
            "a1 (0.0817), a2 (0)",
            id="the class comes first",
        ),
        pytest.param(
            "Temperature: 40 48 60 72 80 90 / Play: No No Yes Yes Yes No",
            {},
            "Temperature (0.459)",
            id="whole numbers on their side",
        ),
        pytest.param(
            "Name Body Temperature Four-legged Hibernates Class / newt cold yes yes no / "
            "eagle warm no no no / cat warm yes no yes / dog warm yes yes yes",
            {},
            "Body Temperature (0.311), Four-legged (0.311), Hibernates (0)",
            id="a hyphenated name is whole",
        ),
        pytest.param(
            "Classes buys = yes buys = no Total Recognition (%) / buys = yes 6954 46 7000 99.34 / "
            "buys = no 412 2588 3000 86.27 / Total 7366 2634 10,000 95.42",
            {},
            "99.3% of the positives are found",
            id="a matrix with a column of rates",
        ),
        pytest.param(
            "Predicted Class / a b c Total / Actual a 88 10 2 100 / Class b 14 40 6 60 / "
            "c 18 10 12 40 / Total 120 60 20",
            {},
            "70% of all records are classified right",
            id="totals with none in the corner",
        ),
        pytest.param(
            "Coffee ¬Coffee / Tea 150 50 200 / ¬Tea 650 150 800 / 800 200 1000",
            {},
            "{Tea} → {Coffee}",
            id="totals with no heading",
        ),
        pytest.param(
            "Income Class / 60K No / 70K No / 110K Yes / 130K Yes",
            {"Task": "Classify by a tree", "Income": "120K"},
            "The tree predicts Yes",
            id="a value typed as the table writes it",
        ),
    ],
)
def test_a_pasted_table_gives_its_answer(text, choices, answer):
    assert answer in str(solved(printed(text), choices).working)
    assert solved(printed(text), choices, "try").sheet is not None
