"""The language of all that a user reads. English stands in the code, and the rest in catalogues."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

SOURCE = "en"
LOCALE = Path(__file__).with_name("locale")
_language = SOURCE
_drawn = ContextVar("drawn", default=False)


@cache
def languages() -> tuple[str, ...]:
    """English, and each language that has a catalogue."""
    return (SOURCE, *sorted(path.parts[-3] for path in LOCALE.glob("*/*/course_lib.mo")))


def get_language() -> str:
    return _language


def set_language(language: str) -> None:
    """Write workings, pictures, questions and messages in this language: "en" or "fr"."""
    global _language
    if language not in languages():
        message = tr("There is no edition in {language}. These exist: {known}.")
        raise ValueError(message.format(language=repr(language), known=", ".join(languages())))
    _language = language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use a language for a while."""
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("course_lib", LOCALE, [language], fallback=True)


def tr(text: str, /, **values: Any) -> str:
    """A whole sentence or label, translated, with its placeholders filled if values are given.

    >>> tr("The root is {name}.", name="outlook")
    'The root is outlook.'
    """
    translated = _catalogue(_language).gettext(text) if text else ""
    return translated.format(**values) if values else translated


def tr_n(one: str, many: str, count: float, /, **values: Any) -> str:
    """The singular or the plural. `{n}` stands for the count, unless `n=` writes it otherwise.

    >>> tr_n("{n} leaf", "{n} leaves", 5)
    '5 leaves'
    """
    whole = int(count) if count == int(count) else 2
    return _catalogue(_language).ngettext(one, many, whole).format(**{"n": count, **values})


def tr_in(context: str, text: str, /, **values: Any) -> str:
    """As `tr`, for a short text whose translation depends on where it stands."""
    translated = _catalogue(_language).pgettext(context, text)
    return translated.format(**values) if values else translated


def N_(text: str) -> str:
    """Mark a constant for the catalogue. `tr` translates it where it is shown."""
    return text


def V_(name: str) -> str:
    """Mark an id for the vocabulary: an option, a drawn value or a word of a formula."""
    return name


def word(name: str) -> str:
    """How an id of the vocabulary is written."""
    return _catalogue(_language).pgettext("word", name)


def spellings(name: str) -> list[str]:
    """How an id of the vocabulary is written in each language."""
    return [_catalogue(language).pgettext("word", name) for language in languages()]


@contextmanager
def drawn_values() -> Iterator[None]:
    """While a question is drawn, its data are ids of the vocabulary, and not a user's text.

    Algorithms see only the ids, so order and ties are the same in every language.
    """
    token = _drawn.set(True)
    try:
        yield
    finally:
        _drawn.reset(token)


def spoken(value: Any) -> Any:
    """A value from the data: translated if it was drawn, and left alone if it is a user's."""
    return word(value) if isinstance(value, str) and _drawn.get() else value
