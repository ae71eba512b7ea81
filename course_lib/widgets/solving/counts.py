"""The tasks on a few counts: a confusion matrix, a split, a tree's leaves, a 2 × 2 table."""

from course_lib.language import N_, tr
from course_lib.widgets.solving import figures, models, records, scores
from course_lib.widgets.solving.form import Form
from course_lib.widgets.solving.matrices import Counts
from course_lib.widgets.solving.script import LIMIT, Script, call
from course_lib.working import Sentence, Table


def write(text: str, form: Form, script: Script) -> None:
    counts = figures.read(text)
    if counts is None:
        raise ValueError(
            tr("No matrix was found. End each line with as many whole numbers, after any title.")
        )
    rows = counts.row_titles or [str(i + 1) for i in range(len(counts.rows))]
    columns = counts.column_titles or [f"C{j + 1}" for j in range(len(counts.rows[0]))]
    tasks = {"split": N_("Impurity and gain of a split")}
    if len(rows) > 1:
        tasks["pruning"] = N_("Pruning, with these leaves")
    if len(rows) == len(columns):
        tasks["rates"] = N_("Rates of a confusion matrix")
    if len(rows) == len(columns) == 2:
        tasks["rule"] = N_("A rule, from its 2 × 2 table")
    task = form.task(tasks, counts.task)
    if task == "rates":
        usual = [tr("positive"), tr("negative")] if len(rows) == 2 else columns
        rows = columns = counts.row_titles or counts.column_titles or usual
    shown = [[title, *row] for title, row in zip(rows, counts.rows, strict=True)]
    script.understood += [Sentence(tr("These counts were read.")), Table(["", *columns], shown)]
    if task == "rates":
        _rates(counts, rows, form, script)
    elif task == "rule":
        _rule(counts, form, script)
    elif task == "split":
        _split(counts.rows, rows, columns, form, script)
    else:
        script.add(f"leaves = {dict(zip(rows, counts.rows, strict=True))!r}")
        script.add(f"model = {call('trees.from_leaves', 'leaves', classes=columns)}")
        method, options = models.pruning_method(form, validation=False)
        models.prune(script, method, **options)


def _split(
    counts: list[list[int]], rows: list[str], columns: list[str], form: Form, script: Script
) -> None:
    classes = [all(map(records.CLASS_VALUE.fullmatch, titles)) for titles in (rows, columns)]
    ways = {False: tr("the branches"), True: tr("the classes")}
    if len(rows) > 1 and form.menu("by class", tr("The rows are"), ways, classes == [True, False]):
        counts, rows, columns = _turned(counts), columns, rows
    by = models.criterion(form)
    measure = repr("entropy" if by == "gain_ratio" else by)
    script.add(f"branches = {dict(zip(rows, counts, strict=True))!r}")
    script.add(f"result = {call('trees.split_from_counts', 'branches', measure, classes=columns)}")
    script.explain("result", ratio=by == "gain_ratio", limit=LIMIT)
    script.draw("plots.split(result)")


def _turned(rows: list[list[int]]) -> list[list[int]]:
    return list(map(list, zip(*rows, strict=True)))


def _rates(counts: Counts, classes: list[str], form: Form, script: Script) -> None:
    ways = {False: tr("the actual classes"), True: tr("the predicted classes")}
    turned = form.menu("turned", tr("The rows are"), ways, counts.turned)
    rows = _turned(counts.rows) if turned else counts.rows
    matrix = call("metrics.Confusion.from_matrix", repr(classes), repr(rows))
    script.add(f"m = {matrix}.for_class({scores.positive(form, classes)!r})")
    scores.rates(script, len(classes))


def _rule(counts: Counts, form: Form, script: Script) -> None:
    """The first row and the first column are the baskets that hold each item."""
    (both, only_x), (only_y, neither) = counts.rows
    x, y = (counts.row_titles or ["X"])[0], (counts.column_titles or ["Y"])[0]
    x, y = ("X", "Y") if x == y else (x, y)
    if form.menu("reversed", tr("Rule"), {False: f"{x} → {y}", True: f"{y} → {x}"}):
        x, y, only_x, only_y = y, x, only_y, only_x
    cells = {"both": both, "only_x": only_x, "only_y": only_y, "neither": neither}
    script.add(f"rule = {call('association.rule_from_counts', **cells, x=x, y=y)}")
    script.explain("rule")
