"""Practising on a phone, from the static files that `make site` has built."""

import json
import re
from functools import cache
from zipfile import ZipFile

import pytest

from course_lib.language import languages, speaking, tr
from course_lib.practice import exercise, kinds
from tools import ROOT

pytest.importorskip("playwright", reason="the browser tests need the dev extra")
from playwright.sync_api import expect

from tools.lab import BROWSERS, start
from tools.site.__main__ import write_offline
from tools.site.editions import folder

pytestmark = [pytest.mark.release, pytest.mark.needs(*BROWSERS)]
expect.set_options(timeout=120_000)
STANDING = (
    "[...document.querySelectorAll('.wb progress')].map(p => p.closest('details').textContent)"
)


@cache
def seeds(kind):
    """The seed of each question that the site has of a kind, by its digest."""
    with ZipFile(ROOT / f"build/site/practice/questions/{kind}.zip") as archive:
        drawn = [json.loads(archive.read(name)) for name in archive.namelist()]
    assert len(drawn) >= 50
    return {data["digest"]: data["seed"] for data in drawn}


def settle(page):
    expect(page.locator(".live[aria-busy=true]")).to_have_count(0)


def press(page, action):
    page.locator(f"button[data-id*='/{action}/']").first.tap()
    settle(page)


def on_screen(page, kind):
    """The question that is shown, drawn again by this Python."""
    digest = page.locator(".wb-parts [data-id]").first.get_attribute("data-id").partition("/")[0]
    return exercise(kind, seeds(kind)[digest])


def give(page, part, text):
    if part.sort == "choice":
        page.locator(f'[data-id$="/type/part/{part.key}{text}"]').tap()
    else:
        page.locator(f'[data-id$="/type/part/{part.key}"]').fill(text)
        page.keyboard.press("Enter")


def right(part):
    return str(part.answer) if part.sort == "choice" else part.show(part.answer)


def slip(part):
    if part.sort == "choice":
        return str(next(o for o in part.wordings if o != part.answer and o not in part.ties))
    if part.sort in ("items", "itemsets"):
        return part.show(frozenset(sorted(part.answer, key=str)[1:]))
    return f"{part.answer + 7:.3f}".replace(".", ",")


def answer(page, q, typed):
    """Answer every part, and compare each verdict and message with those of this Python."""
    for part in q.parts:
        give(page, part, typed[part.key])
    settle(page)
    marking = q.mark(typed)
    shown = page.locator(".wb-part > .wb-said").evaluate_all(
        "said => said.map(s => [s.className, s.textContent])"
    )
    assert shown == [[f"wb-said wb-{marking.statuses[k]}", marking.messages[k]] for k in typed]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360, q.kind
    return [marking.statuses[key] for key in typed]


def open_practice(host, page, language="en"):
    page.goto(f"{host.address}{folder(language)}practice/")
    settle(page)


def wait_until_kept(page):
    page.wait_for_function("navigator.serviceWorker.controller", timeout=120_000)


def test_every_kind_is_judged_as_python_does_and_the_record_reaches_jupyter(host, phone, tmp_path):
    open_practice(host, phone)
    phone.locator(".wb summary").first.tap()
    for i, kind in enumerate(kinds()):
        phone.locator(".wb select").select_option(kind)
        settle(phone)
        q = on_screen(phone, kind)
        correct = {part.key: right(part) for part in q.parts}
        slipped = correct | {q.parts[0].key: slip(q.parts[0])}
        for typed in (correct, slipped) if i % 2 else (slipped, correct):
            press(phone, "again")
            statuses = answer(phone, q, typed)
            assert set(statuses) == {"right"} if typed is correct else statuses[0] == "wrong", kind
    press(phone, "standing")
    standing = phone.evaluate(STANDING)
    assert "".join(standing).count("1/2") == len(kinds())

    wait_until_kept(phone)
    host.stop()
    phone.reload()
    settle(phone)
    assert on_screen(phone, kind).seed == q.seed
    press(phone, "standing")
    assert phone.evaluate(STANDING) == standing
    with phone.expect_download() as download:
        press(phone, "download")
    press(phone, "next")
    expect(phone.locator(".wb-parts .wb-badge:not(:empty), #status:not(:empty)")).to_have_count(0)

    laptop = phone.context.browser.new_page()
    with start(tmp_path, laptop, tmp_path / "home") as lab:
        lab.new_notebook("from course_lib import widgets\nwidgets.standing()")
        laptop.locator(".wb input[type=file]").set_input_files(download.value.path())
        expect(laptop.get_by_text("Merged")).to_be_visible()
        assert laptop.evaluate(STANDING) == standing


@pytest.mark.parametrize("language", languages())
def test_a_question_shows_at_once_and_answers_wait_for_the_checker(host, phone, language):
    sizes = []
    phone.context.on("response", lambda got: sizes.append(got.headers.get("content-length", 0)))
    host.gate.clear()
    phone.goto(f"{host.address}{folder(language)}practice/")
    with speaking(language):
        expect(phone.locator("#status")).to_have_text(
            tr("The checker is loading. You can answer already.")
        )
        q = on_screen(phone, "evaluation.rates")
        first, *_, last = q.parts
        give(phone, first, right(first))
        assert 0 < sum(map(int, sizes)) < 200_000
        phone.reload()
        boxes = phone.locator(".wb-parts input")
        boxes.last.press_sequentially("1/")
        host.gate.set()
        settle(phone)
        phone.keyboard.type("7")
        expect(boxes.first).to_have_value(right(first))
        expect(phone.locator(".wb-part .wb-badge").first).to_have_text(tr("✓ right"))
        expect(boxes.last).to_have_value("1/7")
        assert (
            answer(phone, q, {p.key: right(p) for p in q.parts} | {last.key: slip(last)})[-1]
            == "wrong"
        )


def test_a_new_release_takes_over_and_keeps_the_record(host, phone):
    open_practice(host, phone)
    part = on_screen(phone, "evaluation.rates").parts[0]
    give(phone, part, right(part))
    wait_until_kept(phone)
    page = host.folder / "practice/index.html"
    page.write_bytes(page.read_bytes().replace(b"<title>", b"<title>New "))
    write_offline(host.folder)
    phone.reload()
    expect(phone.get_by_text("A new release is ready")).to_be_visible()
    host.stop()
    phone.reload()
    expect(phone).to_have_title(re.compile("^New "))
    settle(phone)
    expect(phone.locator(".wb-parts input").first).to_have_value(right(part))


def test_practice_goes_on_without_storage_and_says_so(host, phone):
    store = host.folder / "practice/store.js"
    store.write_text(f"const indexedDB = undefined;\n{store.read_text()}")
    open_practice(host, phone)
    part = on_screen(phone, "evaluation.rates").parts[0]
    give(phone, part, right(part))
    expect(phone.locator(".wb-badge.wb-right")).to_be_visible()
    expect(phone.get_by_text("Your record cannot be saved here")).to_be_visible()


@pytest.mark.parametrize(
    "page", ["notebooks/03_trees", "exercises/05_bayes", "exercises/08_mock_exam"]
)
def test_the_sheets_of_other_pages_work_and_reopen_as_they_were_left(host, phone, page):
    phone.goto(f"{host.address}{page}.html")
    box = phone.locator(".live input.wb-figure").first
    box.fill("12 apples")
    box.press("Enter")
    settle(phone)
    phone.reload()
    expect(box).to_have_value("12 apples")
    expect(phone.locator(".wb-badge.wb-unreadable").first).to_be_visible()
