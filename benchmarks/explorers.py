"""From key press to new picture in real JupyterLab, beside the usual `interact` and pyplot."""

import statistics
import tempfile
from pathlib import Path

from tools.explorers import explorers
from tools.lab import serve

NAMES = explorers()
PRESSES = 5
NOTEBOOK = """
import ipywidgets, matplotlib.pyplot as plt, numpy as np
from course_lib import roc, widgets

ill = np.arange(400) % 2
scores = np.random.default_rng(0).normal(0.4 + 0.2 * ill, 0.15)
curve = roc.curve(ill, scores)

def usual(threshold=0.5):
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.6))
    for label in (0, 1):
        left.hist(scores[ill == label], 30, alpha=0.6, label=f"class {label}")
    left.axvline(threshold)
    left.legend()
    point = curve.at(threshold)
    right.plot(curve.fpr, curve.tpr, [0, 1], [0, 1], "--", point.fpr, point.recall, "o")
    right.set(title=f"threshold {threshold:.2f}", xlabel="FPR", ylabel="TPR")
    plt.show()

display(ipywidgets.interactive(usual, threshold=(0.0, 1.0, 0.01)))
for name in NAMES:
    display(getattr(widgets, name)())
"""
# Resolves when the view has changed, and the browser has loaded and decoded its pictures.
WATCH = """view => {
    window.seen = new Promise(done => {
        let start
        const pressed = () => start = performance.now()
        view.addEventListener("keydown", pressed, {capture: true, once: true})
        const watcher = new MutationObserver(async changes => {
            const added = changes.flatMap(change => [...change.addedNodes])
            if (!added.some(node => node.matches?.("img") || node.querySelector?.("img"))) return
            watcher.disconnect()
            await Promise.all([...view.querySelectorAll("img")].map(image => image.decode()))
            done(performance.now() - start)
        })
        watcher.observe(view, {childList: true, subtree: true})
        setTimeout(() => done(null), 5000)
    })
}"""


def report() -> None:
    times: dict[str, list[float]] = {name: [] for name in ["interact with pyplot", *NAMES]}
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder)) as lab:
        lab.new_notebook(NOTEBOOK.replace("NAMES", repr(NAMES)))
        views = lab.page.locator(".jp-OutputArea-output:has(.noUi-handle)")
        views.nth(len(NAMES)).wait_for()
        for _ in range(PRESSES + 1):
            for view, measured in zip(views.all(), times.values(), strict=True):
                handle = view.locator(".noUi-handle").first
                low, now, high = (
                    float(handle.get_attribute(f"aria-value{end}") or 0)
                    for end in ("min", "now", "max")
                )
                view.scroll_into_view_if_needed()
                handle.focus()
                lab.page.wait_for_timeout(150)
                view.evaluate(WATCH)
                lab.page.keyboard.press("ArrowLeft" if high - now < now - low else "ArrowRight")
                measured.append(lab.page.evaluate("window.seen"))
    medians = {name: statistics.median(measured[1:]) for name, measured in times.items()}
    print("| Explorer | Key press to picture, ms | Speed-up |\n|---|--:|--:|")
    for name, median in medians.items():
        print(f"| {name} | {median:.0f} | {medians['interact with pyplot'] / median:.1f}x |")
