"""Pasted baskets or itemsets, and the tasks of chapter 6."""

import re
from functools import partial
from typing import Any

from course_lib import read_baskets
from course_lib.language import N_, tr, tr_n
from course_lib.widgets.solving.form import Form
from course_lib.widgets.solving.script import LIMIT, Script, block, call
from course_lib.working import Sentence, Table
from course_lib.working.numbers import grouped, joined

_TASKS = {
    "apriori": N_("Frequent itemsets (Apriori)"),
    "rules": N_("All the confident rules"),
    "rule": N_("One rule"),
    "closed": N_("Closed and maximal itemsets"),
    "join": N_("Join and prune these itemsets"),
    "possible": N_("Number of possible rules"),
}


def write(text: str, form: Form, script: Script) -> None:
    layouts = {None: tr("automatic"), "lines": tr("one basket a line")}
    layouts |= {"named": tr("a basket's name and then its items")}
    layouts |= {"one-hot": tr("a column for each item")}
    layouts |= {"attributes": tr("a table to mine as attribute=value")}
    layout = form.menu("layout", tr("Layout"), layouts)
    baskets, keywords = form.settle(partial(read_baskets, text), layout=layout)
    items = sorted(set().union(*baskets))
    said = tr_n(
        "{n} basket was read.", "{n} baskets were read.", len(baskets), n=grouped(len(baskets))
    )
    rows = list(enumerate(baskets[:LIMIT], 1))
    script.understood.append(Sentence(said))
    script.preview(Table([tr("basket"), tr("items")], rows), len(baskets))
    script.add(f"text = {block(text)}", f"baskets = {call('read_baskets', 'text', **keywords)}")
    one_size = len(set(map(len, baskets))) == 1
    listed = list(map(sorted, baskets)) == sorted(map(sorted, set(baskets)))  # as a level is
    tasks = {task: title for task, title in _TASKS.items() if one_size or task != "join"}
    task = form.task(tasks, "join" if listed else "apriori")
    if task == "possible":
        script.explain("association.PossibleRules(len(set().union(*baskets)))")
    elif task == "join":
        script.explain("association.join_and_prune(baskets)", limit=LIMIT)
    elif task == "rule":
        x = _items(form, "if", tr("If"), items, items[:1])
        y = _items(form, "then", tr("Then"), items, items[1:2])
        script.explain(f"association.rule(baskets, {x!r}, {y!r})")
    else:
        _mine(task, len(baskets), items, form, script)


def _mine(task: str, n: int, items: list[str], form: Form, script: Script) -> None:
    least = form.number("support", tr("Minimum support (a count, or %)"), min(n, max(2, n // 5)))
    threshold: dict[str, Any] = {"min_count" if isinstance(least, int) else "min_support": least}
    if not least or least < 0 or (least > 1 and "min_support" in threshold) or least > n:
        raise ValueError(
            tr("Give the support as a count from 1 to {n}, or a share such as 40%.", n=n)
        )
    script.add(f"found = {call('association.apriori', 'baskets', **threshold)}")
    if task == "apriori":
        script.explain("found", limit=LIMIT)
        script.draw("plots.lattice(found)")
    elif task == "closed":
        script.explain("found", "'closed'", "'maximal'", limit=LIMIT)
    else:
        confidence = form.share("confidence", tr("Minimum confidence"), 0.6)
        of = _items(form, "of", tr("Only from the itemset"), items, [])
        if of:
            script.explain(f"found.rules(of={of!r})", min_confidence=confidence, limit=LIMIT)
        else:
            script.explain(f"found.rules({confidence!r})", limit=LIMIT)
            script.attempt("found.rules()", "'confidence'", min_confidence=confidence, limit=LIMIT)


def _items(form: Form, key: str, label: str, items: list[str], default: list[str]) -> list[str]:
    """The items that are typed in a box: with commas or spaces between them, or as in BD."""
    typed = form.text(key, label, ", ".join(default)).strip("{} ")
    known = {item.casefold(): item for item in items} | {item: item for item in items}
    for words in [typed], re.split(r" *[,;] *", typed), typed.split(), list(typed):
        found = [known.get(word) or known.get(word.casefold()) for word in words]
        if all(found):
            return [item for item in found if item]
    message = tr("{label}: type items of these baskets, with commas between them: {items}.")
    raise ValueError(message.format(label=label, items=joined(items[:LIMIT])))


def write_count(text: str, form: Form, script: Script) -> None:
    numbers = re.findall(r"\d+", text)
    if len(numbers) != 1:
        raise ValueError(tr("Type just the number of items, as in: 4 items."))
    count = int(numbers[0])
    script.understood.append(Sentence(tr_n("There is {n} item.", "There are {n} items.", count)))
    form.task({"possible": _TASKS["possible"]})
    script.explain(f"association.PossibleRules({count})")
