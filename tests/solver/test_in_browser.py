"""The published exercises, pasted into the solver's notebook in real JupyterLab."""

import re
import shutil
from pathlib import Path

import pytest

from tests.solver.published import EXERCISES
from tools import ROOT

pytest.importorskip("playwright", reason="the browser tests need the dev extra")
from playwright.sync_api import expect

from tools.lab import BROWSERS, serve

pytestmark = pytest.mark.needs(*BROWSERS)
WAIT = 60_000


def choose(page, label, value):
    control = page.get_by_label(label, exact=True).last
    if control.evaluate("control => control.tagName") == "SELECT":
        control.select_option(label=value)
    else:
        control.fill(value)
        control.press("Enter")


def wait_for_kernel(lab):
    """Messages are handled in order, so the reply to this one comes after all earlier ones."""
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    lab.page.evaluate(
        f"async () => {{ await {kernel}.requestExecute({{code: '', silent: true}}).done }}"
    )
    lab.page.wait_for_timeout(150)


@pytest.mark.release
def test_each_exercise_gives_its_published_answer(tmp_path):
    shutil.copy(ROOT / "notebooks/11_solver.ipynb", tmp_path)
    with serve(tmp_path) as lab:
        lab.open("11_solver.ipynb")
        lab.run_all()
        page, output = lab.page, lab.page.locator(".jp-OutputArea-output")
        box, show = page.get_by_placeholder("Paste the data"), page.get_by_text("Show the working")
        for text, choices, answers in EXERCISES.values():
            box.fill("", timeout=WAIT)
            expect(show).to_be_disabled(timeout=WAIT)
            box.fill(text)
            expect(show).to_be_enabled(timeout=WAIT)
            for label, value in choices.items():
                choose(page, label, value)
                wait_for_kernel(lab)
            assert show.bounding_box()["y"] - output.bounding_box()["y"] < 400
            show.click()
            expect(page.get_by_text("Download this working")).to_be_visible(timeout=WAIT)
            wait_for_kernel(lab)
            for answer in answers:
                assert re.search(answer, output.inner_text()), answer

        with page.expect_download() as download:
            page.get_by_text("Download this working").click()
        assert "4 items" in Path(download.value.path()).read_text(encoding="utf-8")

        (tmp_path / "till.csv").write_text("thé;café\nthé\nthé;café", encoding="cp1252")
        with page.expect_file_chooser() as chooser:
            output.get_by_text("Upload a file").click()
        chooser.value.set_files(tmp_path / "till.csv")
        expect(output).to_contain_text("3 baskets were read", timeout=WAIT)
        choose(page, "Task", "One rule")
        wait_for_kernel(lab)
        page.get_by_text("Let me try").click()
        blank = output.locator("input[class^=wb-]").first
        blank.fill("2", timeout=WAIT)  # the baskets that hold café
        output.get_by_role("button", name="Check", exact=True).click()
        expect(output).to_contain_text("✓ right", timeout=WAIT)
