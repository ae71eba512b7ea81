"""The explorer of chapter 5."""

from functools import cache
from typing import Any

import numpy as np

from course_lib import attributes, datasets, plots
from course_lib.bayes import NaiveBayes, Posterior
from course_lib.explanations.bayes import in_line, share, used, verdict
from course_lib.language import tr
from course_lib.widgets.explorer import Explorer, menu, slider
from course_lib.working import Sentence, Step, Table
from course_lib.working.numbers import decimal, plain
from course_lib.working.phrases import clipped

_CONTROLS = 8  # the most attributes that get a control
_CLASSES = 3  # the most that the table has room for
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
    model, matrix = fitted(0), fitted(0).encode(X)
    start = matrix[:, 0] if row is None else attributes.record(row, model.attributes_)[1][:, 0]
    values = [_value(a.values, code) for a, code in zip(model.attributes_, start, strict=True)]
    controls = {"alpha": slider(tr("Smoothing α"), 0, 0, 5, 0.25)}
    controls["alpha"].disabled = not model.frequencies_
    for j, attribute in enumerate(model.attributes_[:_CONTROLS]):
        name = str(attribute.name)
        controls[f"{name}.{j}" if name in controls else name] = _control(
            model, j, matrix, values[j]
        )

    def show(alpha: float, **chosen: Any) -> list[Step]:
        record = [None if value == _UNKNOWN else value for value in chosen.values()]
        posterior = fitted(alpha).posterior(record + values[_CONTROLS:])
        steps = [plots.posterior(posterior), *_factors(posterior), verdict(posterior)]
        if len(values) > _CONTROLS:
            note = tr("Only the first {n} attributes are listed, but all count.", n=_CONTROLS)
            steps.append(Sentence(note))
        return steps

    return Explorer(show, **controls)


def _factors(posterior: Posterior) -> list[Step]:
    """A column for each class, from its prior down to its posterior."""
    model, classes = posterior.model, posterior.likeliest(_CLASSES)

    def factor(c: int, j: int) -> str:
        if j not in model.frequencies_:
            return decimal(np.exp(posterior.log_factors[c, j]))
        counted = share(model, model.frequencies_[j].counts[c], int(posterior.codes[j]))
        return in_line(counted).replace(" ", "")  # the column is narrow

    priors = [in_line(share(model, model.class_counts_, c, smoothed=False)) for c in classes]
    rows: list[list[Any]] = [[tr("prior"), *priors]]
    for j in used(posterior):
        if j < _CONTROLS:
            name = clipped(model.attributes_[j].name, 14)
            rows.append([f"×\N{NO-BREAK SPACE}{name}", *(factor(c, j) for c in classes)])
    rows.append([tr("= score"), *np.exp(posterior.log_scores[classes])])
    rows.append([tr("posterior"), *posterior.probabilities[classes]])
    header = [tr("class"), *(clipped(posterior.classes[c], 14) for c in classes)]
    formula = tr("A likelihood is (count + α)/(n + αV), for a class of n records and V values.")
    table = Table(header, rows, [len(rows) - 1])
    return [Sentence(formula), table] if model.frequencies_ else [table]


def _value(values: tuple | None, code: float) -> Any:
    if values is None:
        return None if np.isnan(code) else float(code)
    return values[int(code)] if code >= 0 else None


def _control(model: NaiveBayes, j: int, matrix: np.ndarray, value: Any) -> Any:
    """A menu for a counted attribute, and a slider over the range of a numeric one."""
    label, known = clipped(model.attributes_[j].name, 20), matrix[j, ~np.isnan(matrix[j])]
    counted = model.frequencies_.get(j)
    if not counted and len(known) and np.ptp(known):
        value = float(np.median(known)) if value is None else value
        low, high = min(float(known.min()), value), max(float(known.max()), value)
        return slider(label, value, low, high, 10.0 ** np.floor(np.log10((high - low) / 20)))
    values = [*(counted.values[:100] if counted else ()), *([] if value is None else [value])]
    options = {plain(option): option for option in values} | {tr("(unknown)"): _UNKNOWN}
    return menu(label, options, _UNKNOWN if value is None else value)
