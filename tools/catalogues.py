"""Bring the gettext catalogues up to date with the code and the notebooks, and compile them.

Usage: python -m tools.catalogues [NEW_LANGUAGE]
"""

import ast
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message, mofile, pofile

from course_lib.language import LOCALE
from tools import ROOT, editions
from tools.editions import Translate

_CODE = ("course_lib", "tools", "docs/site")
_PLACEHOLDER = re.compile(r"\{[^{}]*\}")
_ADDRESS = re.compile(r"\]\([^)#]*")


def languages() -> list[str]:
    return sorted(folder.name for folder in ROOT.glob("translations/*"))


def in_code(path: Path) -> Iterator[tuple[str | None, str | tuple[str, str]]]:
    """The context and the text of each message of a module, in order."""
    calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        texts = [arg.value if isinstance(arg, ast.Constant) else None for arg in call.args]
        match getattr(call.func, "id", ""), texts:
            case "tr" | "N_", [str(text), *_]:
                yield None, text
            case "tr_n", [str(one), str(many), *_]:
                yield None, (one, many)
            case "tr_in", [str(context), str(text), *_]:
                yield context, text
            case "V_" | "word", [str(text)]:
                yield "word", text


def templates() -> dict[str, Catalog]:
    """What is to be translated: the library, and each notebook, by the name of its catalogue."""
    found = {"course_lib": Catalog()}
    for path in sorted(path for folder in _CODE for path in ROOT.glob(f"{folder}/**/*.py")):
        for context, text in in_code(path):
            place = [(path.relative_to(ROOT).as_posix(), None)]
            found["course_lib"].add(text, context=context, locations=place)
    for path in editions.originals():
        catalogue = found[f"{path.parent.name}/{path.stem}"] = Catalog()
        for context, text in editions.messages(path):
            catalogue.add(text, context=context)
    for catalogue in found.values():
        for message in catalogue:
            message.flags.clear()  # Babel would take any % for a placeholder
    return found


def read(language: str, name: str) -> Catalog:
    path = ROOT / f"translations/{language}/{name}.po"
    if not path.exists():
        about = {"msgid_bugs_address": "-", "last_translator": "-", "language_team": "-"}
        return Catalog(language, None, "", "data-mining-workbook", "-", fuzzy=False, **about)
    with path.open("rb") as file:
        return pofile.read_po(file, language)


def write(language: str, name: str, catalogue: Catalog) -> None:
    path = ROOT / f"translations/{language}/{name}.po"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, omit_header=False, ignore_obsolete=True)
    if name == "course_lib":
        compiled = LOCALE / language / "LC_MESSAGES/course_lib.mo"
        compiled.parent.mkdir(parents=True, exist_ok=True)
        compiled.write_bytes(compile_catalogue(catalogue))


def compile_catalogue(catalogue: Catalog) -> bytes:
    file = io.BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def translator(language: str, notebook: Path) -> Translate:
    catalogue = read(language, f"{notebook.parent.name}/{notebook.stem}")
    return lambda context, text: getattr(catalogue.get(text, context), "string", "") or text


def _forms(texts: str | tuple[str, ...] | list[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def fault(message: Message) -> str:
    """What is wrong with an entry, if anything."""
    sources, translations = _forms(message.id), _forms(message.string or "")
    if not all(translations):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    if message.context == "text":
        links = [Counter(_ADDRESS.findall(text)) for text in (*sources, *translations)]
        return "" if links[0] == links[1] else "its links differ"
    wanted = [set(_PLACEHOLDER.findall(text)) for text in sources]
    if message.context != "comment" and any(
        set(_PLACEHOLDER.findall(text)) not in wanted for text in translations
    ):
        return "its placeholders differ"
    return ""


def faults(catalogue: Catalog, template: Catalog) -> list[str]:
    """Each entry that is missing, stale or fuzzy, or whose placeholders differ."""
    present, wanted = (
        {(m.context, _forms(m.id)[0]): m for m in c if m.id} for c in (catalogue, template)
    )
    found = {key: "missing" for key in wanted if key not in present}
    found |= {key: fault(m) if key in wanted else "stale" for key, m in present.items()}
    return [f"{why}: {text[:80]!r}" for (_, text), why in found.items() if why]


def main() -> None:
    for name, template in templates().items():
        for language in {*languages(), *sys.argv[1:]}:
            catalogue = read(language, name)
            catalogue.update(template, update_creation_date=False)
            write(language, name, catalogue)
            for problem in faults(catalogue, template):
                print(f"{language}/{name}.po: {problem}")


if __name__ == "__main__":
    main()
