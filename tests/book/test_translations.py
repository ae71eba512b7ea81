"""Every catalogue is whole and current, and every edition is what its catalogue gives."""

import ast
import gettext
import io
import re

import nbformat
import pytest
from babel.messages import Catalog

import course_lib
from course_lib.language import LOCALE, speaking, tr_n
from course_lib.working import Equation, Working
from course_lib.working.numbers import joined
from tools import ROOT, catalogues, editions, execute

every_language = pytest.mark.parametrize("language", catalogues.languages())


@every_language
def test_no_entry_is_missing_stale_or_fuzzy(language):
    templates = catalogues.templates()
    stored = ROOT.glob(f"translations/{language}/**/*.po")
    assert {path.stem for path in stored} == {name.split("/")[-1] for name in templates}
    for name, template in templates.items():
        assert catalogues.faults(catalogues.read(language, name), template) == [], name


@every_language
def test_the_compiled_catalogue_is_current(language):
    compiled = (LOCALE / language / "LC_MESSAGES/course_lib.mo").read_bytes()
    fresh = catalogues.compile_catalogue(catalogues.read(language, "course_lib"))
    one, other = (gettext.GNUTranslations(io.BytesIO(mo))._catalog for mo in (compiled, fresh))
    assert one | {"": ""} == other | {"": ""}, "run make catalogues"


@pytest.mark.release
@every_language
def test_an_edition_is_generated_from_the_english_notebooks(language):
    for path in editions.originals():
        stored = nbformat.read(path.parent / language / path.name, 4)
        generated = execute.edition(path, language)
        assert [c.source for c in stored.cells] == [c.source for c in generated.cells], path.name


def test_each_fault_of_a_catalogue_is_found():
    template, catalogue = Catalog(), Catalog("fr")
    for text in ("absent", "empty", "unsure", "{n} leaves", "sound"):
        template.add(text)
    catalogue.add("empty", "")
    catalogue.add("unsure", "douteux", flags=["fuzzy"])
    catalogue.add("{n} leaves", "{m} feuilles")
    catalogue.add("sound", "correct")
    catalogue.add("gone", "parti")
    reasons = [fault.partition(":")[0] for fault in catalogues.faults(catalogue, template)]
    assert sorted(reasons) == ["fuzzy", "its placeholders differ", "missing", "missing", "stale"]


def test_no_refusal_and_no_step_is_worded_outside_the_catalogue():
    worded = ("ValueError", "Unreadable", "Sentence", "Conclusion", "Heading")
    for path in ROOT.glob("course_lib/**/*.py"):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in worded and call.args:
                first = call.args[0]
                pieces = first.values if isinstance(first, ast.JoinedStr) else [first]
                texts = [piece.value for piece in pieces if isinstance(piece, ast.Constant)]
                assert not re.search("[a-z]{3}", "".join(texts)), f"{path}:{call.lineno}"


def test_french_writes_decimal_commas_and_semicolons_between_numbers():
    with speaking("fr"):
        assert str(Working([Equation("x", "", "max(0.5, 0.25) / 3", 1 / 6)])).strip() == (
            "x = max(0,5\u00a0; 0,25) / 3 = 1/6 ≈ 0,167"
        )
        plurals = [tr_n("In {n} question:", "In {n} questions:", n) for n in (0, 1, 2)]
        assert [text.split()[2] for text in plurals] == ["question", "question", "questions"]
        assert joined([0.5, 2]) == "0,5\u00a0; 2"
    with pytest.raises(ValueError, match="These exist: en, fr"):
        course_lib.set_language("français")
