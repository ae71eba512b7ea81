"""Sheets and drills for the site's pages: their first HTML, and the JSON that builds them again."""

import ast
import hashlib
import io
import json
import re
from contextlib import chdir, redirect_stdout
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_output

from course_lib import pages
from course_lib.language import get_language
from course_lib.practice import catalogue
from course_lib.widgets.answering import PageWidget
from tools.site import bridge, editions

OPENING = '<div class="live" aria-busy="true">'
_SHOWS_A_PAGE = re.compile(r"\b(sheet|drill|mock_exam|standing)\(")
_FIRST = "evaluation.rates"  # a newcomer's first question


@cache
def release() -> str:
    """A name for this state of the library, on which every question depends."""
    library = sorted(Path(str(files("course_lib"))).rglob("*.[pm][yo]"))
    return hashlib.sha256(b"".join(map(Path.read_bytes, library))).hexdigest()[:12]


def course_fields() -> dict[str, Any]:
    """The course as JSON. A lesson's address starts from the top of the edition."""
    course, folder = catalogue.course(), editions.folder(get_language())
    fields = {name: getattr(course, name) for name in ("kinds", "written", "mistakes")}
    return fields | {"lesson": f"notebooks/{folder}{{notebook}}.html"}


def html(spec: dict[str, Any], top: str) -> str:
    course = bridge.course(course_fields(), top, catalogue.draw)
    if spec["page"] == "drill":
        kinds = course.names(spec.get("chapters", [1]))
        spec = spec | {"first": (_FIRST if _FIRST in kinds else kinds[0], 0)}
    data = json.dumps(spec, ensure_ascii=False).replace("<", "\\u003c")
    page = pages.build(spec, pages.Record(), course)
    return f'{OPENING}{page.html()}</div><script type="application/json">{data}</script>'


def put_in(notebook: NotebookNode, folder: Path, top: str) -> None:
    """Run a notebook as far as its last sheet, and put each sheet in place of its still."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    while cells and not _SHOWS_A_PAGE.search(cells[-1].source):
        cells.pop()
    names: dict[str, Any] = {"display": lambda *_: None}
    with chdir(folder), redirect_stdout(io.StringIO()):
        for cell in cells:
            if isinstance(shown := _value(cell.source, names), PageWidget):
                cell.outputs = [new_output("display_data", {"text/html": html(shown.spec, top)})]
                cell.metadata.tags = ["hide-input"]


def _value(source: str, names: dict[str, Any]) -> object:
    """Run a cell without drawing its result, which would be most of the work."""
    if "get_ipython" in TransformerManager().transform_cell(source):  # such as `function??`
        return None
    code = ast.parse(source)
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, "cell", "exec"), names)
    return last and eval(ast.unparse(last), names)
