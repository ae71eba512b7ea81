"""The names of the counts and the metrics, which workings and pictures share."""

from collections.abc import Collection, Hashable

from course_lib.language import V_, word
from course_lib.working.numbers import plain

COUNTS = {"tp": V_("TP"), "fn": V_("FN"), "fp": V_("FP"), "tn": V_("TN")}
METRICS = {
    "accuracy": V_("accuracy"),
    "error": V_("error rate"),
    "precision": V_("precision"),
    "recall": V_("recall"),
    "f1": V_("F1"),
    "specificity": V_("specificity"),
    "fpr": V_("false positive rate"),
    "fnr": V_("false negative rate"),
    "macro_f1": V_("macro F1"),
    "mae": V_("mean absolute error"),
    "mse": V_("mean squared error"),
    "rmse": V_("root mean squared error"),
}


def class_name(classes: Collection[Hashable], label: Hashable) -> str:
    """A class for the reader. Those of a matrix of bare counts are the workbook's own words."""
    return word(str(label)) if set(classes) == {"positive", "negative"} else plain(label)
