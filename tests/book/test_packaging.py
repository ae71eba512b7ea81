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

from tools.execute import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]


def test_the_conda_environment_follows_pyproject():
    python, *packages, _, pip = yaml.safe_load((ROOT / "environment.yml").read_text())[
        "dependencies"
    ]
    assert re.fullmatch(r"python=3\.1[1-9]", python)
    floors = {package.partition(",")[0].replace("-base", "") for package in packages}
    assert floors == {*PROJECT["dependencies"], *EXTRAS["lab"]}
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
from course_lib import datasets, explain, trees
from course_lib.practice import exercise
assert "site-packages" in course_lib.__file__
assert "12/35" in str(explain(trees.split(datasets.load("loan"), "home_owner", criterion="gini")))
assert exercise("trees.gini-split", seed=3).check(...).status == "untouched"
"""


@pytest.mark.release
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_works_installed_outside_the_checkout(tmp_path, source):
    def run(*command):
        environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
        return subprocess.run(command, cwd=tmp_path, check=True, env=environment)

    uv, scripts = Path(sysconfig.get_path("scripts"), "uv"), tmp_path / "env/bin"
    origin = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT)
        origin = next(tmp_path.glob("*.whl")).as_uri()
    run(uv, "venv", "--quiet", "--python", sys.executable, "env")
    pins = ["--constraint", ROOT / "requirements/lab.txt"]
    run(
        uv,
        "pip",
        "install",
        "-q",
        "-p",
        scripts / "python",
        *pins,
        f"{PROJECT['name']}[exams] @ {origin}",
    )

    run(scripts / "python", "-c", USE)
    run(scripts / "workbook", "exam", "--copies", "1", "--out", "exam")
    assert (tmp_path / "exam/solution-01.pdf").read_bytes().startswith(b"%PDF")

    answered = tmp_path / "course/exercises/01_evaluation.ipynb"
    answered.parent.mkdir(parents=True)
    answered.write_text("my answers")
    run(scripts / "workbook", "init", "course")
    assert answered.read_text() == "my answers"
    laid_out = {path.relative_to(tmp_path / "course") for path in tmp_path.glob("course/*/*")}
    assert laid_out == {path.relative_to(ROOT) for path in ROOT.glob("*/*.ipynb")}
