"""What a student waits for on a sheet: a verdict in real JupyterLab, and a long record."""

import json
import random
import statistics
import tempfile
import time
from pathlib import Path

from course_lib.pages import Record
from course_lib.pages.standing import Standing
from course_lib.practice import exercise, kinds
from course_lib.practice.catalogue import course
from tools.lab import serve

ATTEMPTS, LINES = 20_000, 4
WATCH = """sheet => {
    window.seen = new Promise(done => {
        let start
        sheet.addEventListener("keydown", e => start = performance.now(), {capture: true})
        new MutationObserver(() => done(performance.now() - start))
            .observe(sheet, {childList: true, subtree: true, characterData: true})
    })
}"""


def long_record(path: Path) -> None:
    rng, names, lines = random.Random(0), kinds(), []
    for i in range(ATTEMPTS):
        attempt = {"v": 1, "id": f"{i:012x}", "kind": rng.choice(names), "question": f"{i:012x}"}
        for j in range(LINES):
            change = {"time": 1.7e9 + 99 * i + j, "typed": {f"step.{j}": f"{rng.random():.3f}"}}
            outcome = {"outcome": rng.choice(["right", "missed"])} if j == LINES - 1 else {}
            lines.append(json.dumps(attempt | change | outcome))
    path.write_text("\n\n".join(lines))


def standing_seconds(folder: Path) -> tuple[float, float]:
    """To open the standing, and merely to parse the same lines."""
    long_record(folder / "long")
    start = time.perf_counter()
    Standing(course(), Record(folder / "long")).html()
    middle = time.perf_counter()
    for line in filter(None, (folder / "long").read_text().split("\n")):
        json.loads(line)
    return middle - start, time.perf_counter() - middle


def report() -> None:
    sizes = {name: len(exercise(name, 0).blanks) for name in kinds()}
    print("| Wait | ms |\n|---|--:|")
    with tempfile.TemporaryDirectory() as folder, serve(Path(folder)) as lab:
        for name in ("evaluation.precision", max(sizes, key=sizes.__getitem__)):
            cell = f"widgets.sheet(practice.exercise({name!r}, 0), filled=0)"
            lab.new_notebook(f"from course_lib import practice, widgets\n{cell}")
            box, times = lab.page.locator(".wb-working input").first, []
            for i in range(9):
                box.fill(str(100 + i))
                lab.page.locator(".wb").evaluate(WATCH)
                box.press("Tab")
                times.append(lab.page.evaluate("window.seen"))
            wait = statistics.median(times)
            print(f"| Tab to verdict, `{name}`, {sizes[name]} blanks | {wait:.0f} |")
        ours, parsing = standing_seconds(Path(folder))
    job = f"Open the standing on {ATTEMPTS:,} attempts of {LINES} answers"
    print(f"| {job} ({ours / parsing:.1f} times the parsing alone) | {1000 * ours:.0f} |")
