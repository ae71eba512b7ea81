"""The explorer of chapter 5."""

from functools import cache
from typing import Any

import numpy as np

from course_lib import datasets, plots
from course_lib.attributes import Attribute
from course_lib.bayes import NaiveBayes
from course_lib.explanations.bayes import decision_steps
from course_lib.widgets.explorer import Explorer, menu, slider
from course_lib.working import Sentence, Step
from course_lib.working.numbers import plain
from course_lib.working.phrases import clipped

_CONTROLS = 8  # the most attributes that get a control
_UNKNOWN = "(unknown)"


def naive_bayes(X: Any = None, y: Any = None, row: Any = None) -> Explorer:
    """Choose a record and the smoothing, and see each factor and the posterior.

    It starts from the course's new day, or from `row`, or from the first record of your table.
    """
    if X is None and y is None:
        X = datasets.load("weather")
        y = X.pop("play")
        row = ["sunny", "cool", "high", "true"] if row is None else row
    fitted = cache(lambda alpha: NaiveBayes(alpha).fit(X, y))
    attributes, matrix = fitted(0).attributes_, fitted(0).encode(X)
    start = matrix[:, 0] if row is None else fitted(0).posterior(row).codes
    values = list(map(_value, attributes, start))
    controls = {"alpha": slider("Smoothing α", 0, 0, 5, 0.25)}
    for attribute, column, value in zip(attributes[:_CONTROLS], matrix, values, strict=False):
        name = str(attribute.name)
        controls[f"{name} (attribute)" if name in controls else name] = _control(
            attribute, column, value
        )

    def show(alpha: float, **chosen: Any) -> list[Step]:
        record = [None if value == _UNKNOWN else value for value in chosen.values()]
        posterior = fitted(alpha).posterior(record + values[_CONTROLS:])
        steps = [plots.posterior(posterior), *decision_steps(posterior)]
        if len(attributes) > _CONTROLS:
            steps.append(Sentence(f"Only the first {_CONTROLS} attributes can be changed."))
        return steps

    return Explorer(show, 340, **controls)


def _value(attribute: Attribute, code: float) -> Any:
    if attribute.values is None:
        return None if np.isnan(code) else float(code)
    return attribute.values[int(code)] if code >= 0 else None


def _control(attribute: Attribute, column: np.ndarray, value: Any) -> Any:
    """A menu for a nominal attribute, and a slider over the range of a numeric one."""
    label, known = clipped(attribute.name, 20), column[~np.isnan(column)]
    if attribute.values is None and len(known) and np.ptp(known):
        value = float(np.median(known)) if value is None else value
        low, high = min(float(known.min()), value), max(float(known.max()), value)
        return slider(label, value, low, high, 10.0 ** np.floor(np.log10((high - low) / 20)))
    options = [*(attribute.values or ())[:100], *([] if value is None else [value]), _UNKNOWN]
    return menu(label, {plain(o): o for o in options}, _UNKNOWN if value is None else value)
