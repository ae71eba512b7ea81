"""A notebook in another language: the same code, with its prose, comments and labels translated."""

import ast
import re
from collections.abc import Callable, Iterator
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools import FOLDERS, ROOT

Translate = Callable[[str, str], str]  # from a context and a text

_PIECE = re.compile(r'''(# |"""|"|')((?<=# ).*|(?:\\.|[^\\])*?(?=\1))((?<!# )\1|$)''', re.MULTILINE)
_PROSE = re.compile(r"^ *[A-Z][a-z]|[A-Z]:$|[A-Za-z]{2}[,.:]? | [a-z]{2}")
_LINK = re.compile(r"(?<=\]\()\.\./(?:(notebooks|exercises|solutions|instructors)/)?")


def originals() -> list[Path]:
    """The notebooks that are written by hand, in English."""
    return [path for folder in FOLDERS for path in sorted(ROOT.glob(f"{folder}/*.ipynb"))]


def _code(source: str, translate: Translate) -> str:
    """Comments are translated, and so are strings that start with a capital or hold a space."""

    def piece(match: re.Match[str]) -> str:
        opening, text, closing = match.groups()
        if not _PROSE.search(text) or text.startswith(("noqa", "type:", "fmt:")):
            return match[0]
        return opening + translate("comment" if opening == "# " else "string", text) + closing

    return _PIECE.sub(piece, source)


def messages(path: Path) -> Iterator[tuple[str, str]]:
    """The context and the text of all that is to be translated."""
    found: list[tuple[str, str]] = []
    translated(nbformat.read(path, 4), "", lambda *entry: found.append(entry) or entry[1])
    return iter(found)


def _set_language(source: str, language: str) -> str:
    """Each cell that imports the library sets the language, so that it can be run first."""
    imports = [s for s in ast.parse(source).body if isinstance(s, ast.Import | ast.ImportFrom)]
    if not any("course_lib" in ast.unparse(statement) for statement in imports):
        return source
    lines, end = source.split("\n"), imports[-1].end_lineno
    added = ["from course_lib import set_language", "", f'set_language("{language}")']
    return "\n".join([*lines[:end], *added, *lines[end:]])


def translated(notebook: NotebookNode, language: str, translate: Translate) -> NotebookNode:
    """The notebook as it stands one folder down, in the folder of its language."""

    def link(match: re.Match[str]) -> str:
        return f"../../{match[1]}/{language}/" if match[1] else "../../"

    for cell in notebook.cells:
        if cell.cell_type == "code":
            code = _code(cell.source, translate)
            cell.source = _set_language(code, language) if "import " in code else code
        else:
            paragraphs = (translate("text", text) for text in cell.source.split("\n\n") if text)
            cell.source = _LINK.sub(link, "\n\n".join(paragraphs))
    return notebook
