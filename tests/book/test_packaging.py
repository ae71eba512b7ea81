"""The package as others install it."""

import os
import re
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

from tools import FOLDERS, ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def test_the_conda_environment_follows_pyproject():
    python, *packages, _, pip = yaml.safe_load((ROOT / "environment.yml").read_text())[
        "dependencies"
    ]
    assert re.fullmatch(r"python=3\.1[1-9]", python)
    floors = {package.partition(",")[0].replace("-base", "") for package in packages}
    assert floors == {*PROJECT["dependencies"], EXTRAS["lab"][0]}  # pip brings the language pack
    assert pip == {"pip": ["-e .[lab,exams,test]"]}


@pytest.mark.parametrize(("name", "extras"), [("lab", ["lab", "exams"]), ("dev", list(EXTRAS))])
def test_the_pins_follow_pyproject(name, extras):
    text = (ROOT / f"requirements/{name}.txt").read_text()
    assert "://" not in text
    pins = dict(re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE))
    for wanted in map(Requirement, sum((EXTRAS[e] for e in extras), PROJECT["dependencies"])):
        assert pins[wanted.name] in wanted.specifier, "run make pins"


USE = """
import course_lib
from course_lib import datasets, explain, trees, widgets
from course_lib.practice import exercise
assert "site-packages" in course_lib.__file__
assert "12/35" in str(explain(trees.split(datasets.load("loan"), "home_owner", criterion="gini")))
assert "<img" in widgets.threshold().still()
course_lib.set_language("fr")
assert "<input" in widgets.sheet(exercise("trees.gini-split", seed=3)).page.html()
"""


@pytest.mark.release
@pytest.mark.parametrize("source", ["a wheel with the lowest versions", "git with the pins"])
def test_it_works_installed_outside_the_checkout(tmp_path, source):
    def run(*command):
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": ""}
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert not done.returncode, done.stderr
        return done.stdout + done.stderr

    uv, scripts = Path(sysconfig.get_path("scripts"), "uv"), tmp_path / "env/bin"
    run(uv, "venv", "--python", sys.executable, "env")
    install = [uv, "pip", "install", "--python", scripts / "python"]
    if "wheel" in source:
        run(uv, "build", "--wheel", "--out-dir", tmp_path, ROOT)
        needs = [*PROJECT["dependencies"], *EXTRAS["lab"], *EXTRAS["exams"]]
        lowest = ["--resolution", "lowest-direct", "--only-binary", ":all:"]
        run(*install, *lowest, *needs, *tmp_path.glob("*.whl"))
    else:
        package = f"{PROJECT['name']}[lab,exams] @ git+{ROOT.as_uri()}"
        run(*install, "--constraint", ROOT / "requirements/lab.txt", package)

    run(scripts / "python", "-c", USE)
    assert re.search(
        r"course_lib.server +\S*OK", run(scripts / "jupyter-server", "extension", "list")
    )
    run(scripts / "workbook", "exam", "--copies", "1", "--out", "exam")
    assert (tmp_path / "exam/solution-01.pdf").read_bytes().startswith(b"%PDF")

    answered = tmp_path / "course/exercises/01_evaluation.ipynb"
    answered.parent.mkdir(parents=True)
    answered.write_text("my answers")
    run(scripts / "workbook", "init", "course")
    assert answered.read_text() == "my answers"
    assert notebooks(tmp_path / "course") == notebooks(ROOT)


def notebooks(root):
    patterns = [f"{folder}/*.ipynb" for folder in [*FOLDERS, "exercises"]]
    patterns += [pattern.replace("/", "/fr/") for pattern in patterns]
    return {path.relative_to(root) for pattern in patterns for path in root.glob(pattern)}
