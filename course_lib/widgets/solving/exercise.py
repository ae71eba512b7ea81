"""From pasted text and the student's answers to the script that solves the exercise."""

from course_lib.language import N_, tr
from course_lib.widgets.solving import baskets, counts, pasted, records, scores
from course_lib.widgets.solving.form import Form
from course_lib.widgets.solving.script import Script
from course_lib.working import Sentence
from course_lib.working.numbers import grouped

MAX_CHARACTERS = 200_000
_KINDS = {
    "records": (N_("records, or scores"), records.write),
    "baskets": (N_("baskets, or itemsets"), baskets.write),
    "counts": (N_("a matrix of counts"), counts.write),
    "points": (N_("points in ROC space"), scores.write_points),
    "items": (N_("a number of items"), baskets.write_count),
}


def write(text: str, form: Form, script: Script) -> None:
    """Fill the form with what there is to choose, and the script with what was chosen."""
    check_size(text)
    text, guessed = pasted.mended(text)
    worded = {kind: tr(wording) for kind, (wording, _) in _KINDS.items()}
    kind = form.menu("kind", tr("The data are"), worded, pasted.kind(text))
    if guessed:
        note = tr(
            "Some cells hold spaces, so check them. To correct the names, put ; between them."
        )
        script.understood.append(Sentence(note))
    _KINDS[kind][1](text, form, script)


def check_size(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        message = tr("The solver takes up to {n} characters. For a larger file, use chapter 9.")
        raise ValueError(message.format(n=grouped(MAX_CHARACTERS)))
