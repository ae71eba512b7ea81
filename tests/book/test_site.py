"""The site's pages, as `make site` has built them."""

import json
import re
from urllib.parse import unquote, urlsplit

import pytest

from course_lib.language import languages
from tools import ROOT

pytest.importorskip("playwright", reason="the browser tests need the dev extra")
from playwright.sync_api import expect

from tools.lab import BROWSERS
from tools.site.editions import folder

pytestmark = [pytest.mark.release, pytest.mark.needs(*BROWSERS)]
SITE = ROOT / "build/site"
PAGES = sorted(SITE.rglob("*.html"))


def test_every_link_is_local_and_leads_somewhere():
    assert len(PAGES) > 30 * len(languages()), "run make site"
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for tag, address in re.findall(r'<(a|img|link|script)\b[^>]*?(?:href|src)="([^"]+)"', text):
            link = urlsplit(address)
            if link.scheme:
                assert tag == "a" or link.scheme == "data", address
            elif link.path:
                assert (page.parent / unquote(link.path)).exists(), f"{page.name}: {address}"


@pytest.mark.parametrize("language", languages())
def test_no_two_pages_have_one_title(language):
    index = (SITE / folder(language) / "searchindex.js").read_text(encoding="utf-8")
    titles = json.loads(index.removeprefix("Search.setIndex(").removesuffix(")"))["titles"]
    assert len(set(titles)) == len(titles)


def test_every_page_fits_a_phone_sets_its_maths_and_offers_no_run(host, phone):
    phone.route("**/live.js", lambda route: route.fulfill(content_type="text/javascript"))
    for page in PAGES:
        phone.goto(host.address + page.relative_to(SITE).as_posix())
        phone.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360, page
        if phone.locator(".banner").count():
            phone.evaluate("document.querySelectorAll('.cell_input').forEach(c => c.remove())")
            assert not re.search(r"\\[a-z]{3,}|\$\$|Run this cell", phone.inner_text("main")), page


def test_a_phone_has_menus_and_a_search_that_finds_numbers(host, phone):
    phone.goto(f"{host.address}notebooks/08_exam_2016.html")
    expect(phone.locator("details.hide .cell_input").first).to_be_hidden()
    phone.get_by_role("button", name="Menu").tap()
    phone.locator("#menu").get_by_role("link", name="3. Decision trees").first.tap()
    assert phone.locator("math mfrac").first.bounding_box()["height"] > 15
    expect(phone.get_by_text("This is a still").first).to_be_visible()
    phone.get_by_role("button", name="Contents").tap()
    phone.locator("#contents a").last.tap()
    expect(phone.locator("#contents")).to_be_hidden()
    expect(phone.locator("h2").last).to_be_in_viewport()
    phone.get_by_role("button", name="Menu").tap()
    phone.get_by_role("searchbox").fill(".632")
    phone.keyboard.press("Enter")
    phone.wait_for_selector("#search-results a[href*='notebooks/02_validation']")
