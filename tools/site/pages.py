"""The Sphinx extension that makes pages of the notebooks and the manual, with nothing fetched."""

import re
import shutil
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from babel import Locale
from docutils import nodes
from latex2mathml.converter import convert
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.writers.html5 import HTML5Translator

from course_lib.language import SOURCE, languages, tr
from tools.site import editions, live

_INVITATION = re.compile(r'(<span class="workbook-still">).*?(</span>)')


def _configure(_: Sphinx, config: Config) -> None:
    language = config.language
    config.project = config.html_title = tr("Data mining workbook")
    config.root_doc = editions.front_page(language)
    config.include_patterns = editions.sources(language)
    config.nb_code_prompt_show = tr("Show the code")
    config.nb_code_prompt_hide = tr("Hide the code")
    words = {
        "menu": tr("Menu"),
        "contents": tr("Contents"),
        "search": tr("Search"),
        "practice": tr("Practise"),
        "banner": tr("Answer boxes work on this page, but its code cannot be run or changed."),
        "install": tr("Get the live workbook."),
        "loading": tr("The checker is loading. You can answer already."),
        "failed": tr("Something did not load. Check your connection, then reload the page."),
        "kept": tr("This site now works offline."),
        "renewed": tr("A new release is ready. Reload the page to get it."),
        "unserved": tr(
            "Answers cannot be checked: open this page from a web server, or reload it."
        ),
    }
    others = [
        (other, Locale(other).display_name.capitalize(), editions.way(language, other))
        for other in languages()
        if other != language
    ]
    config.html_context = {
        "words": {name: escape(text) for name, text in words.items()},
        "editions": others,
        "release_id": live.release(),
    }


def _contents(language: str) -> str:
    """The menu, as hidden tables of contents."""
    edition = editions.folder(language)
    manual = "\ndocs/*\nCHANGELOG\ndocs/reference/*" if language == SOURCE else ""
    groups = {
        tr("Chapters"): f"notebooks/{edition}*",
        tr("Exercises"): f"exercises/{edition}*",
        tr("Solutions"): f"solutions/{edition}*",
        tr("Manual"): f"instructors/{edition}*{manual}",
    }
    return "".join(
        f"\n```{{toctree}}\n:caption: {caption}\n:glob:\n:hidden:\n\n{pages}\n```\n"
        for caption, pages in groups.items()
    )


def _notebook(name: str, source: str, folder: Path) -> str:
    """A notebook as the site shows it."""
    notebook = nbformat.reads(source, 4)
    if name.startswith("solutions/"):  # its exercises have the same title
        title, _, rest = notebook.cells[0].source.partition("\n")
        title = tr("{title} (solutions)", title=title.removeprefix("# "))
        notebook.cells[0].source = f"# {title}\n{rest}"
    still = escape(tr("This is a still. To use it, open this notebook in JupyterLab."))
    for cell in notebook.cells:
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            cell.metadata.tags = ["hide-input"]
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if "text/html" in data:
                data["text/html"] = _INVITATION.sub(rf"\1{still}\2", data["text/html"])
    live.put_in(notebook, folder, top="../" * name.count("/"))
    return nbformat.writes(notebook)


def _read(app: Sphinx, name: str, source: list[str]) -> None:
    if name == app.config.root_doc:
        source[0] += _contents(app.config.language)
    elif name.startswith(editions.NOTEBOOKS):
        source[0] = _notebook(name, source[0], (app.srcdir / name).parent)


def _link_editions(app: Sphinx, tree: nodes.document) -> None:
    """A link to a page of another edition, which this build does not know."""
    language, up = app.config.language, "../" * app.env.docname.count("/")
    for link in list(tree.findall(addnodes.pending_xref)):
        page = link["reftarget"]
        if link["refdomain"] == "doc" and (other := editions.language_of(page)) != language:
            address = f"{up}{editions.way(language, other)}{page}.html#{link['reftargetid'] or ''}"
            link.replace_self(nodes.reference("", "", *link.children, refuri=address.rstrip("#")))


def _practice(_: Sphinx) -> list[tuple[str, dict[str, str], str]]:
    body = live.html({"page": "drill"}, top="../")
    return [("practice/index", {"title": tr("Practise"), "body": body}, "page.html")]


def _context(app: Sphinx, name: str, _: str, context: dict[str, Any], tree: Any) -> None:
    context["is_notebook"] = name.startswith(editions.NOTEBOOKS)
    context["is_live"] = live.OPENING in context.get("body", "")
    context["twin"] = name if name == "practice/index" else "index"


def _mathml(translator: HTML5Translator, node: nodes.Element) -> None:
    """Browsers set MathML themselves, so the site needs no MathJax."""
    display = "block" if isinstance(node, nodes.math_block) else "inline"
    formula = convert(node.astext(), display=display)
    translator.body.append(
        formula.replace("<math ", f'<math alttext="{escape(node.astext())}" ', 1)
    )
    raise nodes.SkipNode


def _finish(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    shutil.copy(app.outdir / f"{app.config.root_doc}.html", app.outdir / "index.html")
    search = Path(app.outdir, "_static/searchtools.js")  # it drops numbers, such as .632
    search.write_bytes(search.read_bytes().replace(rb" || queryTerm.match(/^\d+$/)", b""))


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_mathml, None), (_mathml, None))
    app.connect("config-inited", _configure)
    app.connect("source-read", _read)
    app.connect("doctree-read", _link_editions)
    app.connect("html-collect-pages", _practice)
    app.connect("html-page-context", _context)
    app.connect("build-finished", _finish)
