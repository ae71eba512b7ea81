"""Build the site: every edition's pages and questions, and what lets a browser check answers.

Usage: python -m tools.site [LANGUAGE ...]
"""

import hashlib
import json
import shutil
import sys
import tempfile
import zipfile
from base64 import b64encode
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

from sphinx.cmd.build import build_main

from course_lib.language import languages, set_language
from course_lib.pages.mock import PAPER, PAPERS
from course_lib.practice import catalogue
from tools import ROOT
from tools.site import editions, live

SITE, SOURCES, LIBRARY = ROOT / "build/site", ROOT / "docs/site", ROOT / "course_lib"
SEEDS, MOCK_SEED = range(PAPERS), 2016  # so each sitting of the mock exam is as in a notebook
_PYODIDE = ["pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip"]
_CHECKER = [
    *(f"{name}.py" for name in ("__init__", "chapters", "language", "tracebacks")),
    *(f"{name}/*.py" for name in ("marking", "pages", "working")),
    "locale/*/*/*.mo",
]


def matching(folder: Path, patterns: list[str]) -> list[Path]:
    return [path for pattern in patterns for path in sorted(folder.glob(pattern))]


def write_zip(path: Path, members: dict[str, str] | dict[str, bytes]) -> None:
    """It has no dates, so a phone need not fetch it again when a release leaves it unchanged."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)


def write_pages(language: str, top: Path) -> bool:
    """Returns whether Sphinx had no warning."""
    set_language(language)
    with tempfile.TemporaryDirectory() as scratch:
        built = f"{scratch}/html"  # myst-nb leaves files beside this folder
        options = ["-q", "-W", "-c", str(SOURCES), "-d", scratch, "-D", f"language={language}"]
        faults = build_main([*options, str(ROOT), built])
        shutil.copytree(built, top, dirs_exist_ok=True)
    (top / "practice/course.json").write_text(json.dumps(live.course_fields()))
    return not faults


def write_questions(language: str, top: Path, kind: str, seeds: list[int]) -> None:
    set_language(language)
    drawn = {f"{seed}.json": json.dumps(catalogue.draw(kind, seed)) for seed in seeds}
    write_zip(top / f"practice/questions/{kind}.zip", drawn)


def write_checker(folder: Path) -> None:
    """Pyodide, the part of the library that it runs, and the scripts that join them to a page."""
    (folder / "pyodide").mkdir()
    for file in matching(ROOT / "node_modules/pyodide", _PYODIDE):
        shutil.copy(file, folder / "pyodide")
    for file in matching(ROOT, ["docs/site/practice/*.js", "course_lib/pages/page.*s"]):
        shutil.copy(file, folder)
    members = {file.relative_to(ROOT).as_posix(): file for file in matching(LIBRARY, _CHECKER)}
    members["bridge.py"] = ROOT / "tools/site/bridge.py"
    write_zip(folder / "checker.zip", {name: file.read_bytes() for name, file in members.items()})


def write_offline(top: Path) -> None:
    """The service worker, with the hash of each file of this edition."""
    hashes = {}
    for file in sorted(top.rglob("*")):
        name = file.relative_to(top).as_posix()
        apart = name.startswith((".", "offline.js", *(f"{other}/" for other in languages())))
        if file.is_file() and not apart:  # hosts leave out hidden files
            hashes[name] = (
                f"sha256-{b64encode(hashlib.sha256(file.read_bytes()).digest()).decode()}"
            )
    script = (SOURCES / "offline.js").read_text(encoding="utf-8")
    (top / "offline.js").write_text(f"const FILES = {json.dumps(hashes)};\n{script}", "utf-8")


def main(wanted: list[str]) -> None:
    if not (ROOT / "node_modules/pyodide").is_dir():
        sys.exit("The site needs Pyodide. Run: npm ci")
    shutil.rmtree(SITE, ignore_errors=True)
    tops = {language: SITE / editions.folder(language) for language in wanted or languages()}
    course = catalogue.course()
    seeds = {kind: [*SEEDS, MOCK_SEED] if kind in PAPER else [*SEEDS] for kind in course.kinds}
    seeds |= {kind: [0] for kind in course.written}
    with ProcessPoolExecutor() as pool:
        pages = [pool.submit(write_pages, *edition) for edition in tops.items()]
        jobs = [(*edition, *draws) for edition, draws in product(tops.items(), seeds.items())]
        list(pool.map(write_questions, *zip(*jobs, strict=True)))  # the first failure stops it
    for top in tops.values():
        write_checker(top / "practice")
        write_offline(top)
    if not all(job.result() for job in pages):
        sys.exit("The site is built, but its pages have the faults above.")


if __name__ == "__main__":
    main(sys.argv[1:])
