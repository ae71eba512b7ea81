"""The workbook as a student meets it, in real JupyterLab."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest

from course_lib.practice import exercise
from tools import FOLDERS, ROOT
from tools.explorers import explorers

pytest.importorskip("playwright", reason="the browser tests need the dev extra")
from playwright.sync_api import TimeoutError as PlaywrightTimeoutError
from playwright.sync_api import expect

from tools.lab import BROWSERS, serve, start

pytestmark = pytest.mark.needs(*BROWSERS)
expect.set_options(timeout=60_000)
CHAPTERS = sorted(path.name for path in ROOT.glob("notebooks/*.ipynb"))
EXPLORER = ".jp-OutputArea-output > .widget-vbox:has(> .widget-hbox + .widget-html img)"
CONTROL = ".noUi-handle, select"
INVITATION = "Run this cell to get the controls"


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


@pytest.mark.release
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_reads_well_before_and_after_it_is_run(lab, chapter):
    lab.open(f"notebooks/{chapter}")
    assert_reads_well(lab.page)
    stills = lab.page.get_by_text(INVITATION).count()
    lab.run_all()
    expect(lab.page.locator(EXPLORER)).to_have_count(stills)
    assert_reads_well(lab.page)


# What of an explorer's pictures and words is in the notebook's window, with its controls on top.
ON_SCREEN = """explorer => {
    const bottom = explorer.closest(".jp-WindowedPanel-outer").getBoundingClientRect().bottom
    return [...explorer.querySelectorAll(".widget-html-content *")]
        .filter(part => part.getBoundingClientRect().bottom <= bottom && !part.children.length)
        .map(part => part.src ?? part.textContent).join()
}"""
FAULTS = """explorer => {
    const columns = [...explorer.querySelector(".widget-html-content > div").children]
    const cut = [explorer, ...explorer.querySelectorAll(".widget-html, .widget-html *")].filter(
        part => getComputedStyle(part).overflow != "visible"
            && part.scrollWidth + part.scrollHeight > part.clientWidth + part.clientHeight + 2)
    const room = explorer.closest(".jp-WindowedPanel-outer").clientHeight
    return Object.entries({
        "its working is cut": cut.length,
        "its working is below its pictures": columns[0].offsetTop != columns.at(-1).offsetTop,
        [`it is ${explorer.offsetHeight} px high, in ${room}`]: explorer.offsetHeight > room,
    }).filter(([, found]) => found).map(([fault]) => fault)
}"""


def move(control):
    if control.get_attribute("role") == "slider":
        at_end = control.get_attribute("aria-valuenow") == control.get_attribute("aria-valuemax")
        control.press("ArrowLeft" if at_end else "ArrowRight")
    else:
        control.select_option(index=control.evaluate("c => (c.selectedIndex + 1) % c.length"))


@pytest.mark.parametrize("language", ["en", pytest.param("fr", marks=pytest.mark.release)])
def test_every_explorer_fits_a_laptop_and_each_control_changes_what_is_seen(lab, language):
    lab.new_notebook(
        f"from course_lib import set_language, widgets\nset_language({language!r})\n"
        f"for name in {explorers()}: display(getattr(widgets, name)())"
    )
    views, faults = lab.page.locator(EXPLORER), set()
    expect(views).to_have_count(len(explorers()))
    expect(lab.page.locator(".jp-FileBrowser")).to_be_visible()
    for name, view in zip(explorers(), views.all(), strict=True):
        faults |= {f"{name}: {fault}" for fault in view.evaluate(FAULTS)}
        for i, control in enumerate(view.locator(CONTROL).element_handles()):
            if control.evaluate("control => control.closest('[disabled]') != null"):
                continue
            view.evaluate("explorer => explorer.scrollIntoView()")
            before = view.evaluate(ON_SCREEN)
            move(control)
            changed = f"([view, before]) => ({ON_SCREEN})(view) != before"
            try:
                given = [view.element_handle(), before]
                lab.page.wait_for_function(changed, arg=given, timeout=15_000)
            except PlaywrightTimeoutError:
                faults.add(f"{name}: control {i + 1} changes nothing on screen")
            faults |= {f"{name}: {fault}" for fault in view.evaluate(FAULTS)}
    assert not faults, "\n".join(sorted(faults))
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
    expect(explorer.locator("img")).to_have_attribute("alt", re.compile("56, out of 60"))
    assert lab.page.evaluate("window.frames_shown") < 10


def test_a_saved_chapter_reopens_with_stills_and_runs_again(server, tmp_path):
    chapter = Path(shutil.copy(ROOT / "notebooks/01_evaluation.ipynb", tmp_path))
    page = server.page

    def reopen(lab):
        lab.open(chapter.name)
        expect(page.get_by_text(INVITATION)).to_have_count(stills)
        expect(
            page.locator(f".jp-OutputArea-output:has-text('{INVITATION}') img").first
        ).to_be_visible()
        expect(page.locator(".jp-OutputArea .jupyter-widgets")).to_have_count(0)
        assert_reads_well(page)

    with start(tmp_path, page, tmp_path / "home") as lab:
        lab.open(chapter.name)
        stills = page.get_by_text(INVITATION).count()
        lab.run_all()
        expect(page.locator(EXPLORER)).to_have_count(stills)
        lab.command("docmanager:save")
    settings = tmp_path / "home/lab/user-settings/@jupyterlab/docmanager-extension"
    settings.mkdir()
    (settings / "plugin.jupyterlab-settings").write_text('{"autosaveInterval": 1}')
    with start(tmp_path, page, tmp_path / "home") as lab:
        reopen(lab)
        with page.expect_response(lambda r: r.request.method == "PUT" and chapter.name in r.url):
            lab.command("notebook:insert-cell-below")
        reopen(lab)
        lab.run_all()
        explorer = page.locator(EXPLORER).first
        before = explorer.locator("img").first.get_attribute("src")
        move(explorer.locator(CONTROL).first)
        expect(explorer.locator("img").first).not_to_have_attribute("src", before)

        lab.visit(f"menus/fr/{chapter.name}")
        expect(page.get_by_role("menuitem", name="Fichier")).to_be_visible()


def test_a_refusal_shows_the_line_and_the_sentence(lab):
    lab.new_notebook("from course_lib import datasets\ndatasets.load('wether')")
    line, _, sentence = lab.page.locator(".jp-OutputArea-output").inner_text().strip().splitlines()
    assert line == "----> 2 datasets.load('wether')"
    assert "weather" in sentence


def test_running_a_cell_again_releases_its_widgets(lab):
    lab.new_notebook("")
    counts = lab.page.evaluate(
        """async code => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel, counts = []
            for (let run = 0; run < 10; run++) {
                const future = kernel.requestExecute({code}, true, {cellId: "cell"})
                future.onIOPub = m => { if (m.content.text?.trim()) counts.push(+m.content.text) }
                await future.done
            }
            return counts
        }""",
        "import ipywidgets; from course_lib import widgets; kept = widgets.impurity()\n"
        "print(len(ipywidgets.widgets.widget._instances)); kept",
    )
    assert len(counts) == 10
    assert len(set(counts)) == 1


def test_a_sheet_is_answered_by_keyboard_and_reopens_as_it_was_left(lab):
    lab.new_notebook(
        "from course_lib import practice, widgets\n"
        "widgets.sheet(practice.exercise('evaluation.confusion-matrix', seed=1))"
    )
    parts = exercise("evaluation.confusion-matrix", seed=1).parts
    boxes = lab.page.locator(".wb-parts input")
    boxes.first.focus()
    for part in parts:
        lab.page.keyboard.type(f"{part.answer:.4f}\n")
    expect(lab.page.locator(".wb-badge.wb-right")).to_have_count(len(parts))
    lab.page.keyboard.type("dd")  # elsewhere, this deletes the cell
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(lab.page.locator(".jp-CodeCell")).to_have_count(1)
    lab.command("notebook:clear-all-cell-outputs")
    lab.run_all()
    expect(boxes.first).to_have_value(f"{parts[0].answer:.4f}")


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
