"""The manual's examples run, and the site holds together offline."""

import re
from urllib.parse import unquote, urlsplit

import pytest

from course_lib.practice import registry
from tools.execute import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
SITE = ROOT / "build/site"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registry, "KINDS", dict(registry.KINDS))
    text, names = page.read_text(encoding="utf-8"), {}
    for example in re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        exec(example, names)
    for link in re.findall(r"\]\(([^)#:]+)[)#]", re.sub(r"(?s)```.*?```", "", text)):
        assert (page.parent / link).exists()


@pytest.mark.release
def test_every_link_of_the_site_is_local_and_leads_somewhere():
    pages = [page for page in SITE.rglob("*.html") if "_static" not in page.parts]
    assert len(pages) > 30, "run make site"
    for page in pages:
        text = page.read_text(encoding="utf-8")
        for tag, address in re.findall(r'<(a|img|link|script)\b[^>]*?(?:href|src)="([^"]+)"', text):
            link = urlsplit(address)
            if link.scheme:
                assert tag == "a" or link.scheme == "data", address
            elif link.path:
                assert (page.parent / unquote(link.path)).exists(), f"{page.name}: {address}"


@pytest.mark.release
def test_the_site_sets_its_maths_and_can_be_searched():
    from tools.lab import browser_page

    with browser_page() as page:
        for chapter in sorted(SITE.glob("notebooks/*.html")):
            page.goto(chapter.as_uri())
            page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
            assert not re.search(r"\\[a-z]{3,}|\$\$", page.inner_text("article")), chapter.name
        page.goto((SITE / "notebooks/03_trees.html").as_uri())
        assert page.locator("math mfrac").first.bounding_box()["height"] > 15
        page.goto((SITE / "search.html").as_uri() + "?q=isocost")
        page.wait_for_selector("#search-results a[href*='07_roc']")
