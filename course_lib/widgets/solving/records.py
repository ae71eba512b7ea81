"""Pasted records: what each column is, and which tasks the table suits."""

import re
from functools import partial
from typing import Any

import pandas as pd

from course_lib import describe, read_table
from course_lib.language import N_, tr, tr_n
from course_lib.widgets.solving import models, scores
from course_lib.widgets.solving.form import Form
from course_lib.widgets.solving.script import LIMIT, Script, block, call
from course_lib.working import Sentence, Table
from course_lib.working.numbers import grouped, joined

MAX_COLUMNS, MAX_RECORDS = 40, 100_000
_COUNT = re.compile(
    r"(?i)#|n|(nb|nombre|number)( (of |de |d['’])(instances|records|exemples|cas|individus))?"
    r"|counts?|effectifs?|fr[ée]q\w*|instances|occurrences"
)
_CLASS = re.compile(
    r"(?i)(true |actual |vraie )?(class|classe|label|étiquette|target|cible)\b.*"
    r"|actual|r[ée]el(le)?|classification|d[ée]cision"
)
CLASS_VALUE = re.compile(r"(?i).*\bc\d\b.*|[-+]|yes|no|oui|non|pos\w*|n[ée]g\w*|class.*=.*")
_ROLES = {
    "nominal": N_("nominal"),
    "numeric": N_("numeric"),
    "counts": N_("counts of records"),
    "unused": N_("left out"),
}


def write(text: str, form: Form, script: Script) -> None:
    table, target = _read(text, form, script)
    if table.drop(columns=target).isna().all(axis=None):
        raise ValueError(tr("Keep at least one column besides the class."))
    if table[target].isna().all() or (
        table[target].dtype.kind == "f" and (table[target] % 1).any()
    ):
        raise ValueError(tr("Column {name} holds no classes. Choose another class.", name=target))
    unlabelled = table[table[target].isna()].drop(columns=target)
    if len(unlabelled):
        script.add(f"table = table.dropna(subset={target!r})")
        script.understood.append(Sentence(tr("Records with no class are left out of training.")))
    table = table.dropna(subset=target)
    suited = scores.tasks(table, target)
    task = form.task(suited | models.TASKS, scores.likeliest(table, target))
    if task in suited:
        scores.write(task, table, target, form, script)
    else:
        models.write(task, table, target, unlabelled, form, script)


def _read(text: str, form: Form, script: Script) -> tuple[pd.DataFrame, str]:
    """The table with the columns that the student keeps, and the name of its class."""
    written, keywords = form.settle(partial(read_table, text))
    if written.shape[1] > MAX_COLUMNS:
        raise ValueError(tr("The solver takes up to {n} columns.", n=MAX_COLUMNS))
    script.preview(Table.of(written.head(LIMIT)), len(written))
    roles = {name: _role(written[name], role, form) for name, role in _guesses(written).items()}
    counts, unused = ([n for n in roles if roles[n] == role] for role in ("counts", "unused"))
    codes = [n for n in roles if roles[n] == "nominal" and written[n].dtype.kind in "iufMm"]
    keywords["text"] = [*keywords.get("text", []), *codes]
    keywords["counts"] = counts[0] if len(counts) == 1 else counts
    keywords = {name: value for name, value in keywords.items() if value != [] or name == "skip"}
    table = read_table(text, **keywords).drop(columns=unused)
    if len(table) > MAX_RECORDS:
        raise ValueError(tr("The solver takes up to {n} records.", n=grouped(MAX_RECORDS)))
    if table.shape[1] < 2:
        raise ValueError(tr("Keep at least one column besides the class."))
    script.add(f"text = {block(text)}", f"table = {call('read_table', 'text', **keywords)}")
    if unused:
        script.add(f"table = table.drop(columns={unused!r})")
    target = "class" if counts[1:] else form.menu("class", tr("Class"), table, _class(table))
    script.understood.insert(0, Sentence(_summary(written, len(table), counts)))
    return table, target


def _role(column: pd.Series, guess: str, form: Form) -> str:
    possible = _ROLES if column.dtype.kind in "iuf" else ["nominal", "unused"]
    worded = {role: tr(_ROLES[role]) for role in possible}
    return form.menu(f"column {column.name}", str(column.name), worded, guess)


def _guesses(table: pd.DataFrame) -> dict[str, str]:
    """The likeliest role of each column. Two whole numbers, such as 0 and 1, are codes."""
    roles = {}
    for name, column in table.items():
        measured = column.dtype.kind in "iuf" and (column.nunique() > 2 or (column % 1).any())
        roles[name] = "numeric" if measured else "nominal" if column.notna().any() else "unused"
    first = table.iloc[:, 0]
    numbered = first.astype(str).str.extract(r"^\D*(\d+)$")[0].tolist()
    counting = numbered == [str(n + 1) for n in range(len(table))]
    if table.shape[1] > 2 and (counting or describe(table[[first.name]])["identifier"].all()):
        roles[first.name] = "unused"
    kept = table[[name for name in table if roles[name] != "unused"]]
    return roles | dict.fromkeys(_counts(kept) or _counts(table), "counts")


def _counts(table: pd.DataFrame) -> list[str]:
    """The columns that look like counts: by their names, or as the last ones of distinct rows."""
    whole = [n for n, column in table.items() if column.dtype.kind == "i" and column.min() >= 0]
    classes = [name for name in whole if CLASS_VALUE.fullmatch(name)]
    if named := [
        name
        for name in whole
        if _COUNT.fullmatch(name) and table[name].min() + table[name].max() > 1
    ]:
        return named[:1]
    if classes[1:] and classes[-1] == table.columns[-1] and table[classes].max(axis=None) > 1:
        return classes
    large = [name for name in whole if table[name].max() > 3 and not _CLASS.fullmatch(name)]
    others = table.drop(columns=large)
    last = large == list(table.columns[others.shape[1] :])
    grouped_rows = others.shape[1] > 1 and (others.nunique() <= len(table) / 2).all()
    return large if last and grouped_rows and not others.duplicated().any() else []


def _class(table: pd.DataFrame) -> Any:
    """The column that is named as a class, or else the last one that holds no measurement."""
    named = [name for name in table if _CLASS.fullmatch(name) and table[name].dtype.kind != "f"]
    labels = [
        name
        for name in table
        if table[name].dtype.kind not in "iuf" or table[name].nunique() < min(5, len(table))
    ]
    return next(iter(named), None) or (labels or table.columns)[-1]


def _summary(written: pd.DataFrame, records: int, counts: list[str]) -> str:
    if counts:
        message = tr("Read as counts: {columns}. They make {n} records.")
        return message.format(columns=joined(counts), n=grouped(records))
    return tr_n("{n} record was read.", "{n} records were read.", len(written), n=grouped(records))
