"""The tasks that learn from records: gains, a tree, its pruning, and classifying a record."""

from typing import Any

import pandas as pd

from course_lib.language import N_, tr
from course_lib.widgets.solving.form import Form
from course_lib.widgets.solving.script import LIMIT, Script, call
from course_lib.working.numbers import plain

TASKS = {
    "gains": N_("Impurity and gains"),
    "tree": N_("A whole tree"),
    "pruning": N_("Pruning"),
    "path": N_("Classify by a tree"),
    "bayes": N_("Classify by naive Bayes"),
}
_CRITERIA = {
    "entropy": N_("information gain"),
    "gain_ratio": N_("gain ratio"),
    "gini": N_("Gini gain"),
    "error": N_("classification error"),
}


def write(
    task: str, table: pd.DataFrame, target: str, new: pd.DataFrame, form: Form, script: Script
) -> None:
    """`new` holds the records with no class, of which the first is offered for classifying."""
    X = table.drop(columns=target)
    if task == "gains":
        _gains(X, target, form, script)
        return
    script.add(f"X, y = table.drop(columns={target!r}), table[{target!r}]")
    if task == "pruning":
        _pruning(X, form, script)
        return
    model = _bayes(X, form) if task == "bayes" else _tree(X, form)
    script.add(f"model = {model}.fit(X, y)")
    if task != "path":
        script.explain("model", limit=LIMIT)
    if task != "tree":
        script.add(f"record = {_record(X, new, form)!r}")
        script.explain("model", "record", limit=LIMIT)
    script.draw(
        "plots.posterior(model.posterior(record))" if task == "bayes" else "plots.tree(model)"
    )


def criterion(form: Form, *, ratio: bool = True, default: str = "entropy") -> str:
    worded = {c: tr(wording) for c, wording in _CRITERIA.items() if ratio or c != "gain_ratio"}
    return form.menu("criterion", tr("Criterion"), worded, default)


def _gains(X: pd.DataFrame, target: str, form: Form, script: Script) -> None:
    by = criterion(form)
    name = form.menu("attribute", tr("Attribute"), {None: tr("all")} | {n: n for n in X})
    if name is not None and X[name].dtype.kind in "iuf":
        options: dict[str, Any] = {"threshold": form.number("cut", tr("Cut (empty for the best)"))}
    else:
        ways = {None: tr("one for each value"), True: tr("the best two")}
        options = {"binary": form.menu("binary", tr("Branches"), ways)}
    if name is None:
        script.add(
            f"result = {call('trees.compare', 'table', target=target, criterion=by, **options)}"
        )
        script.explain("result", limit=LIMIT)
        script.draw("plots.gains(result)")
    else:
        options |= {"target": target, "criterion": "entropy" if by == "gain_ratio" else by}
        script.add(f"result = {call('trees.split', 'table', repr(name), **options)}")
        script.explain("result", ratio=by == "gain_ratio", limit=LIMIT)
        script.draw("plots.split(result)")


def _tree(X: pd.DataFrame, form: Form) -> str:
    ways = {"ID3": tr("one for each value (ID3)"), "CART": tr("always two (CART)")}
    model = form.menu("model", tr("Branches"), ways)
    by = criterion(form, ratio=model == "ID3", default="entropy" if model == "ID3" else "gini")
    depth = form.menu(
        "depth", tr("Levels"), {None: tr("no limit")} | {n: str(n) for n in range(1, 7)}
    )
    root = form.menu("root", tr("Root"), {None: tr("the best")} | {name: name for name in X})
    return call(f"trees.{model}", criterion=by, max_depth=depth, root=root)


def _pruning(X: pd.DataFrame, form: Form, script: Script) -> None:
    model = _tree(X, form)
    method, options = pruning_method(form, validation=len(X) > 1)
    if method == "validation":
        n = form.number("held", tr("Last records kept for validation"), max(1, len(X) // 3))
        if n not in range(1, len(X)):
            raise ValueError(tr("Keep from 1 to {n} records for validation.", n=len(X) - 1))
        script.add(f"model = {model}.fit(X.iloc[:-{n:.0f}], y.iloc[:-{n:.0f}])")
        prune(script, method, f"X.iloc[-{n:.0f}:]", f"y.iloc[-{n:.0f}:]")
    else:
        script.add(f"model = {model}.fit(X, y)")
        prune(script, method, **options)


def pruning_method(form: Form, *, validation: bool) -> tuple[str, dict[str, Any]]:
    """The end of the name of a `prune_by_` function, and its keywords."""
    ways = {"penalty": tr("a penalty for each leaf"), "bounds": tr("confidence bounds")}
    ways |= {"validation": tr("validation records")} if validation else {}
    method = form.menu("method", tr("Prune by"), ways)
    if method == "penalty":
        return method, {"penalty": form.number("penalty", tr("Penalty"), 0.5)}
    return method, {"z": form.number("z", "z", 0.68)} if method == "bounds" else {}


def prune(script: Script, method: str, *arguments: str, **options: Any) -> None:
    script.add(f"result = {call(f'trees.prune_by_{method}', 'model', *arguments, **options)}")
    script.explain("result", limit=LIMIT)
    script.draw("plots.tree(model)", "plots.tree(result.tree)")


def _bayes(X: pd.DataFrame, form: Form) -> str:
    ways = {None: tr("no smoothing"), "laplace": tr("Laplace (add 1)"), "m": tr("m-estimate")}
    smoothing = form.menu("smoothing", tr("Smoothing"), ways)
    options: dict[str, Any] = {"alpha": int(smoothing == "laplace")}
    if smoothing == "m":
        options = {"m": form.number("m", "m", 3)}
    if len(X.select_dtypes("number").columns):
        divisors = {None: "n − 1", "population": "n"}
        options["variance"] = form.menu("variance", tr("Variance over"), divisors)
    return call("bayes.NaiveBayes", **options)


def _record(X: pd.DataFrame, new: pd.DataFrame, form: Form) -> dict[str, Any]:
    form.section = "record"
    first, record = (new if len(new) else X).head(1).to_dict("records")[0], {}
    for name, value in first.items():
        key, known = f"value {name}", None if pd.isna(value) else value
        if X[name].dtype.kind in "iuf":
            record[name] = form.number(key, name, known, optional=True)
        else:
            values = {v: plain(v) for v in sorted({*X[name].dropna(), *new[name].dropna()})}
            record[name] = form.menu(key, name, values | {None: tr("unknown")}, known)
    return record
