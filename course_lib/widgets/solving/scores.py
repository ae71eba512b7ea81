"""The tasks that judge a classifier: rates from its predictions, ROC and costs from its scores."""

import re
from functools import partial
from typing import Any

import pandas as pd

from course_lib import read_table
from course_lib.language import N_, tr
from course_lib.widgets.solving.form import Form
from course_lib.widgets.solving.script import LIMIT, Script, call
from course_lib.working import Table

RATES = "accuracy", "error", "precision", "recall", "f1", "specificity", "fpr", "fnr"
_POSITIVE = re.compile(r"(?i)\+1?|1|p|y|t|v|o|pos\w*|yes|oui|true|vrai|spam|malade|ill|sick")
_RATE_NAMES = re.compile(r"(?i)\b(fpr?|tfp)\b"), re.compile(r"(?i)\b(tpr?|tvp)\b")
_PREDICTED = re.compile(r"(?i)pr[ée]d|ŷ")


def _predictions(table: pd.DataFrame, target: str) -> list[str]:
    """The other columns that hold nothing but classes."""
    classes = set(table[target])
    return [name for name in table if name != target and set(table[name]) <= classes]


def _scores(table: pd.DataFrame, target: str) -> list[str]:
    """The columns of numbers, with shares first."""
    numbers = table.drop(columns=target).select_dtypes("number")
    return sorted(numbers, key=lambda name: not numbers[name].between(0, 1).all())


def tasks(table: pd.DataFrame, target: str) -> dict[str, str]:
    found = {"rates": N_("Rates")} if _predictions(table, target) else {}
    if _scores(table, target):
        found |= {"roc": N_("ROC curve and AUC"), "costs": N_("Convex hull and costs")}
        found |= {"threshold": N_("Rates at a threshold")}
    return found


def likeliest(table: pd.DataFrame, target: str) -> str:
    others = table.drop(columns=target)
    if any(map(_PREDICTED.search, _predictions(table, target))):
        return "rates"
    shares = all(c.dtype.kind == "f" and c.between(0, 1).all() for _, c in others.items())
    return "roc" if shares or any("score" in name.lower() for name in others) else "gains"


def positive(form: Form, classes: list[Any]) -> Any:
    usual = next((name for name in classes if _POSITIVE.fullmatch(str(name))), None)
    return form.menu("positive", tr("Positive class"), classes, usual)


def rates(script: Script, classes: int) -> None:
    """Explain the confusion matrix `m`."""
    script.explain("m", *map(repr, RATES if classes < 3 else [*RATES[:5], "macro_f1"]))
    script.draw("plots.confusion(m)")


def write(task: str, table: pd.DataFrame, target: str, form: Form, script: Script) -> None:
    classes = table[target].drop_duplicates().tolist()
    wanted, actual = positive(form, classes), f"table[{target!r}]"
    if task == "rates":
        name = form.menu("predicted", tr("Predictions"), _predictions(table, target))
        script.add(f"m = {call('metrics.confusion', actual, f'table[{name!r}]', positive=wanted)}")
        rates(script, len(classes))
        return
    name = form.menu("scores", tr("Scores"), _scores(table, target))
    script.add(f"curve = {call('roc.curve', actual, f'table[{name!r}]', positive=wanted)}")
    if task == "roc":
        script.explain("curve", limit=LIMIT)
        script.draw("plots.roc(curve)")
    elif task == "threshold":
        script.add(
            f"m = curve.at({form.number('threshold', tr('Positive from the score'), 0.5)!r})"
        )
        rates(script, 2)
    else:
        script.add(f"best = {call('curve.best', **_costs(form))}")
        script.explain("curve.hull()", limit=LIMIT)
        script.explain("best", limit=LIMIT)
        script.draw("plots.roc(curve, curve.hull(), best)")


def _costs(form: Form, prevalence: float | None = None) -> dict[str, Any]:
    return {
        "cost_fn": form.number("cost_fn", tr("Cost of a miss"), 1),
        "cost_fp": form.number("cost_fp", tr("Cost of a false alarm"), 1),
        "prevalence": form.share("prevalence", tr("Share of positives"), prevalence),
    }


def names_rates(heading: str) -> bool:
    """Whether a heading names the two axes of ROC space, and no other count."""
    return all(name.search(heading) for name in _RATE_NAMES) and "FN" not in heading.upper()


def write_points(text: str, form: Form, script: Script) -> None:
    """Classifiers that are given by their rates, one a line."""
    table, _ = form.settle(partial(read_table, text))
    script.understood.append(Table.of(table.head(LIMIT)))
    shares = [name for name, c in table.select_dtypes("number").items() if c.between(0, 1).all()]
    if len(shares) < 2 or len(table) > 10:
        raise ValueError(tr("Give up to 10 classifiers, with their FPR and TPR from 0 to 1."))
    columns: list[list[float]] = []
    for label, pattern in zip((tr("FPR"), tr("TPR")), _RATE_NAMES, strict=True):
        usual = next(filter(pattern.search, shares), shares[len(columns)])
        columns.append(table[form.menu(pattern.pattern, label, shares, usual)].tolist())
    first = table.iloc[:, 0]
    names = first if first.is_unique and first.name not in shares else table.index + 1
    points = zip(map(str, names), *columns, strict=True)
    listed = (f"{name!r}: {call('roc.Point', fpr=fpr, tpr=tpr)}" for name, fpr, tpr in points)
    form.task({"points": N_("The cheapest classifier")})
    script.add(
        f"points = {{{', '.join(listed)}}}", f"costs = {call('roc.Costs', **_costs(form, 0.5))}"
    )
    script.explain("costs", "points")
    script.draw("plots.roc(points, costs=costs)")
