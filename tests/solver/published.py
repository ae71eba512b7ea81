"""Textbook exercises as printed, with what to choose in the solver and the published answers.

Tan is Tan, Steinbach and Kumar, Introduction to Data Mining, first edition. Han is Han, Kamber and
Pei, Data Mining: Concepts and Techniques. Each answer is a pattern that names its step.
"""

from typing import NamedTuple


class Exercise(NamedTuple):
    text: str
    choices: dict[str, str]  # the label of a control, and what is chosen or typed in it
    answers: list[str]


def printed(text):
    return text.replace(" / ", "\n")


TAN_4_3 = printed(
    "a1 a2 a3 class / T T 1 + / T T 6 + / T F 5 - / F F 4 + / F T 7 - / F T 3 - / F F 8 - / "
    "T F 7 + / F T 5 -"
)
TAN_4_6 = printed(
    "X Y Z C1 C2 / 0 0 0 5 40 / 0 0 1 0 15 / 0 1 0 10 5 / 0 1 1 45 0 / 1 0 0 10 5 / 1 0 1 25 0 / "
    "1 1 0 5 20 / 1 1 1 0 15"
)
HAN_8_7 = printed(
    "department age salary count status / sales 31-35 46-50 30 senior / "
    "sales 26-30 26-30 40 junior / sales 31-35 31-35 40 junior / systems 21-25 46-50 20 junior / "
    "systems 31-35 66-70 5 senior / systems 26-30 46-50 3 junior / systems 41-45 66-70 3 senior / "
    "marketing 36-40 46-50 10 senior / marketing 31-35 41-45 4 junior / "
    "secretary 46-50 36-40 4 senior / secretary 26-30 26-30 6 junior"
)
TAN_5_7 = printed(
    "A B C class / 0 0 0 + / 0 0 1 - / 0 1 1 - / 0 1 1 - / 0 0 0 + / 1 0 0 + / 1 0 1 - / "
    "1 0 1 - / 1 1 1 + / 1 0 1 +"
)
TAN_6_2 = printed("ADE / ABCE / ABDE / ACDE / BCE / BDE / CD / ABC / ADE / ABE")
_TWO_LEVELS = {"Task": "A whole tree", "Criterion": "classification error", "Levels": "2"}
_RECORD = {"Task": "Classify by naive Bayes", "A": "0", "B": "1", "C": "0"}

_CLOSED = {"Task": "Closed and maximal itemsets", "Minimum support (a count, or %)": "3"}

EXERCISES = {
    "Tan 4.3": Exercise(TAN_4_3, {}, [r"we split on a1\.", r"The lowest is 0\.848, for a3 ≤ 2\."]),
    "Tan 4.6": Exercise(TAN_4_6, _TWO_LEVELS, [r"we split on Z\.", r"error[^T]*= 0\.300"]),
    "Tan 4.6, from X": Exercise(TAN_4_6, _TWO_LEVELS | {"Root": "X"}, [r"error[^T]*= 0\.100"]),
    "Han 8.7": Exercise(
        HAN_8_7,
        {},
        [
            r"(?s)entropy\(parent\)[^≈]*≈ 0\.899",
            r"gains: department \(0\.0486\), age \(0\.425\), salary \(0\.538\)",
        ],
    ),
    "Tan 5.7": Exercise(TAN_5_7, _RECORD, [r"score\(\+\)[^S]*?= 0\.0240\s+score\(-\)"]),
    "Tan 5.7, smoothed": Exercise(
        TAN_5_7,
        _RECORD | {"Smoothing": "m-estimate", "m": "4"},
        [r"P\(A = 0 \| \+\)[^P]*4\W*9\s+≈ 0\.444"],
    ),
    "Tan 6.2, BD → E": Exercise(
        TAN_6_2, {"Task": "One rule", "If": "BD", "Then": "E"}, [r"confidence[^l]*= 1\s+lift"]
    ),
    "Tan 6.2, E → BD": Exercise(
        TAN_6_2, {"Task": "One rule", "Then": "BD", "If": "E"}, [r"confidence[^l]*= 0\.250\s+lift"]
    ),
    "Tan 6.2, closed": Exercise(
        TAN_6_2,
        _CLOSED,
        [r"Maximal: {A, C}, {B, C}, {C, E}, {A, B, E}, {A, D, E}\.", r"not closed: {A, D}\."],
    ),
    "Tan 6, join": Exercise(
        "F3 = 123 124 125 134 135 234 235 345",
        {},
        [
            r"Joined: {1, 2, 3, 4}, {1, 2, 3, 5}, {1, 2, 4, 5}, {1, 3, 4, 5}, {2, 3, 4, 5}\.",
            r"counted: {1, 2, 3, 4}, {1, 2, 3, 5}\.",
        ],
    ),
    "Han 6": Exercise(
        "both 2,000, hamburgers alone 500, hot dogs alone 1,000, neither 1,500",
        {},
        [r"{hot dogs} → {hamburgers}", r"= 0\.400\s+confidence[^l]*≈ 0\.667\s+lift[^≈]*≈ 1\.333"],
    ),
    "a split": Exercise(
        "a node (3, 3) split into (2, 1) and (1, 2)",
        {"Criterion": "Gini gain"},
        [r"gain =[^≈]*1\W*18\s+≈ 0\.0556"],
    ),
    "rules": Exercise("4 items", {}, [r"rules =[^a-c]*= 50\b"]),
}
