"""The box of one blank, and its verdict."""

from html import escape as quote

from course_lib.language import N_, tr
from course_lib.marking.blanks import Choice, Part
from course_lib.marking.reading import MAX_LENGTH
from course_lib.pages.page import Page
from course_lib.working.html import escape

_WORDS = {
    "right": N_("✓ right"),
    "follows": N_("→ follows"),
    "wrong": N_("✗ not yet"),
    "unreadable": N_("? unreadable"),
    "shown": N_("shown"),
}


def box(page: Page, blank: Part, typed: str, place: str, *, locked: bool = False) -> str:
    """A button for each option of a choice, and a line to type on for anything else."""
    label, lock = quote(blank.ask), " disabled" if locked else ""
    if isinstance(blank, Choice):
        buttons = "".join(
            f'<button type="button" aria-pressed="{str(option == typed).lower()}"{lock} '
            f"{page.control('type', blank.key, place, value=str(option))}>{escape(text)}</button>"
            for option, text in blank.wordings.items()
        )
        look = "wb-options wb-long" if blank.lettered else "wb-options"
        return f'<span class="{look}" role="group" aria-label="{label}">{buttons}</span>'
    return (
        f'<input type="text" class="wb-{blank.sort}" value="{quote(typed)}" aria-label="{label}" '
        f'title="{quote(blank.format())}" maxlength="{MAX_LENGTH}" autocomplete="off" '
        'autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="next" '
        f"{page.control('type', blank.key, place)}{lock}>"
    )


def badge(status: str) -> str:
    """A verdict in a word, for beside a box."""
    return f'<span class="wb-badge wb-{status}">{escape(tr(_WORDS.get(status, "")))}</span>'
