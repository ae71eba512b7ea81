"""Making and marking the default exam for a class, each in a process of its own.

`python -m benchmarks.exams 120 500` takes other sizes. For another release, run its
`workbook exam --copies 120` under `/usr/bin/time -v`.
"""

import csv
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from openpyxl import load_workbook


def _run(job: str, *arguments: object) -> None:
    command = [sys.executable, "-c", "from course_lib.cli import main; main()"]
    start = time.perf_counter()
    process = subprocess.Popen([*command, *map(str, arguments)], stdout=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{job} failed")
    elapsed, cpu = time.perf_counter() - start, used.ru_utime + used.ru_stime
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(f"| {job} | {elapsed:.1f} | {cpu:.1f} | {megabytes:.0f} |", flush=True)


def _fill_in(exam: Path) -> None:
    """Every third figure is wrong, and is typed for the checker to look for its mistake."""
    with (exam / "answers.csv").open(encoding="utf-8-sig") as file:
        answers = list(csv.DictReader(file))
    book = load_workbook(exam / "marks.xlsx")
    cells = (cell for row in book.worksheets[0].iter_rows(min_row=2, min_col=2) for cell in row)
    for i, (cell, answer) in enumerate(zip(cells, answers, strict=True)):
        is_wrong = answer["tolerance"] and i % 3 == 0
        cell.value = f"{float(answer['answer']) + 0.1:.3f}" if is_wrong else "ok"
    book.save(exam / "marks.xlsx")


def report() -> None:
    """From a fresh process, since a child's peak memory starts at its parent's."""
    sys.stdout.flush()
    subprocess.run([sys.executable, "-m", "benchmarks.exams"], check=True)


def main(sizes: Sequence[int]) -> None:
    print("| Exam | Seconds | CPU seconds | Peak MB |\n|---|--:|--:|--:|")
    for copies in sizes:
        with TemporaryDirectory() as folder:
            _run(f"Make {copies} copies", "exam", "--copies", copies, "--seed", 1, "--out", folder)
            _fill_in(Path(folder))
            _run(f"Mark {copies} scripts", "mark", folder)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or (120,))
