"""The workbook as a student meets it, in real JupyterLab."""

import re
import shutil
import zipfile

import pytest

from course_lib.practice.drill import Drill
from tools.execute import FOLDERS, ROOT

pytest.importorskip("playwright", reason="the browser tests need the dev extra")
from playwright.sync_api import expect

from tools.lab import BROWSERS, serve

pytestmark = pytest.mark.needs(*BROWSERS)
expect.set_options(timeout=60_000)
CHAPTERS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))
EXPLORER = (
    ".jp-OutputArea-output.widget-vbox:has(img), .jp-OutputArea-output > .widget-vbox:has(img)"
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / name)
    with serve(folder) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.stop_kernels()


def assert_reads_well(page):
    assert not page.locator("[data-mime-type='application/vnd.jupyter.stderr']").count()
    assert not page.locator(".jupyter-widgets-error-widget, mjx-merror").count()
    prose = page.locator(".jp-RenderedMarkdown:visible, .jp-OutputArea-output:visible")
    trouble = re.compile(r"\\[a-z]{3,}|\$\$|model not found|Error displaying|Loading widget")
    expect(prose.filter(has_text=trouble)).to_have_count(0)
    assert not page.locator(".jp-OutputArea img:not([alt]), .jp-OutputArea img[alt='']").count()


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_reads_well_runs_and_its_explorers_move(lab, chapter):
    lab.open(f"notebooks/{chapter}")
    assert_reads_well(lab.page)
    stills = lab.page.get_by_text("Run this cell to get the controls").count()
    assert stills or chapter[:2] in ("08", "10")
    lab.run_all()
    explorers = lab.page.locator(EXPLORER)
    expect(explorers).to_have_count(stills)
    for explorer in filter(lambda explorer: explorer.is_visible(), explorers.all()):
        view, height = explorer.locator(".widget-html-content"), explorer.bounding_box()["height"]
        before, slider = view.inner_html(), explorer.locator(".noUi-handle").first
        at_end = slider.get_attribute("aria-valuenow") == slider.get_attribute("aria-valuemax")
        slider.press("ArrowLeft" if at_end else "ArrowRight")
        lab.page.wait_for_function(
            "([view, before]) => view.innerHTML != before", arg=[view.element_handle(), before]
        )
        assert explorer.bounding_box()["height"] == pytest.approx(height, abs=1)
    assert_reads_well(lab.page)


def test_a_fast_drag_skips_stale_frames(lab):
    lab.new_notebook("from course_lib import widgets\nwidgets.confusion()")
    explorer = lab.page.locator(EXPLORER)
    explorer.evaluate(
        """view => {
            window.frames_shown = 0
            const picture = view.querySelector(".widget-html-content")
            new MutationObserver(() => window.frames_shown++).observe(picture, {childList: true})
            for (let press = 0; press < 40; press++)
                view.querySelector(".noUi-handle")
                    .dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}))
        }"""
    )
    expect(explorer.locator("img")).to_have_attribute("alt", re.compile("56 of 60 records"))
    assert lab.page.evaluate("window.frames_shown") < 10


def test_a_saved_explorer_shows_a_picture_with_no_kernel(lab):
    lab.open("notebooks/00_start_here.ipynb")
    lab.run_all()
    expect(lab.page.locator(EXPLORER)).to_have_count(1)
    lab.command("docmanager:save")
    lab.stop_kernels()
    lab.open("notebooks/00_start_here.ipynb")
    expect(lab.page.locator(".jp-OutputArea img").first).to_be_visible()
    assert_reads_well(lab.page)


def test_running_a_cell_again_releases_its_widgets(lab):
    lab.open("notebooks/00_start_here.ipynb")
    counts = lab.page.evaluate(
        """async code => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel, counts = []
            for (let run = 0; run < 50; run++) {
                const future = kernel.requestExecute({code}, true, {cellId: "cell"})
                future.onIOPub = m => { if (m.content.text?.trim()) counts.push(+m.content.text) }
                await future.done
            }
            return counts
        }""",
        "import ipywidgets; from course_lib import widgets; kept = widgets.impurity()\n"
        "print(len(ipywidgets.widgets.widget._instances)); kept",
    )
    assert len(counts) == 50
    assert len(set(counts)) == 1


def test_the_drill_checks_an_answer(lab):
    lab.new_notebook("from course_lib import widgets\nwidgets.drill(1, seed=0)")
    question = Drill([1], seed=0).question
    boxes = lab.page.locator(".widget-text input:visible")
    expect(boxes).to_have_count(len(question.parts))
    for box, part in zip(boxes.all(), question.parts, strict=True):
        box.fill(str(part.answer))
        box.press("Enter")
        expect(box).not_to_be_focused()
    lab.page.keyboard.press("Enter")  # on Check
    expect(lab.page.get_by_text("Evaluation 1/1")).to_be_visible()


def test_an_instructor_downloads_an_exam(lab):
    lab.open("instructors/exam.ipynb")
    lab.run_all()
    lab.page.get_by_label("Copies").fill("2")
    lab.page.get_by_label("Copies").press("Enter")
    lab.page.get_by_role("button", name="Make the exam").click()
    link = lab.page.locator("a[download][href*='/files/']")
    with lab.page.expect_download(timeout=60_000) as download:
        link.click(timeout=60_000)
    assert {"sheet-02.pdf", "moodle.xml"} <= set(zipfile.ZipFile(download.value.path()).namelist())
