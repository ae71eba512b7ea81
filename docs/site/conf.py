"""The static site: the stored notebooks, the docs and the docstrings, with nothing fetched."""

from html import escape
from pathlib import Path

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

project = html_title = "Data mining workbook"
copyright = "the workbook's contributors, MIT licence"
extensions = ["myst_nb", "sphinx.ext.autodoc"]
root_doc = "README"
include_patterns = ["*.md", "docs/**", "notebooks/*", "exercises/*", "solutions/*", "instructors/*"]
exclude_patterns = ["**/.ipynb_checkpoints"]
default_role = "code"
autodoc_default_options = {"member-order": "bysource", "exclude-members": "set_score_request"}
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
nb_execution_mode = "off"
html_theme = "sphinx_book_theme"
html_theme_options = {"use_download_button": False, "footer_content_items": "copyright.html"}
html_math_renderer = "mathml"


def _mathml(translator: HTML5Translator, node: nodes.Element) -> None:
    """Browsers set MathML themselves, so the site needs no MathJax."""
    display = "block" if isinstance(node, nodes.math_block) else "inline"
    formula = convert(node.astext(), display=display)
    translator.body.append(
        formula.replace("<math ", f'<math alttext="{escape(node.astext())}" ', 1)
    )
    raise nodes.SkipNode


def _contents(app: Sphinx, name: str, source: list[str]) -> None:
    """The README is the front page, followed by the table of contents."""
    if name == root_doc:
        source[0] += Path(__file__).with_name("contents.txt").read_text(encoding="utf-8")


def _index(app: Sphinx, error: Exception | None) -> None:
    Path(app.outdir, "index.html").write_bytes(Path(app.outdir, f"{root_doc}.html").read_bytes())


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_mathml, None), (_mathml, None))
    app.connect("source-read", _contents)
    app.connect("build-finished", _index)
