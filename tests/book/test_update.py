"""A student who has saved notebooks takes a new release."""

import subprocess
import sys

import pytest

from tools import ROOT

pytestmark = pytest.mark.needs("git")


def git(folder, *arguments):
    who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
    subprocess.run(["git", *who, *arguments], cwd=folder, check=True, capture_output=True)


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text) if text else (folder / name).unlink()


def commit(folder, files):
    write(folder, files)
    git(folder, "add", "--all")
    git(folder, "commit", "--message", "Release")


def contents(folder):
    return {path.name: path.read_text() for path in folder.glob("*.ipynb")}


def update(clone):
    return subprocess.run(
        [sys.executable, ROOT / "tools/update.py"], cwd=clone, capture_output=True
    )


@pytest.fixture
def clone(tmp_path):
    git(tmp_path, "init", "course")
    names = ["both é", "mine", "theirs", "dropped", "deleted"]
    commit(tmp_path / "course", {f"{name}.ipynb": "old" for name in names})
    git(tmp_path, "clone", "course", "clone")
    release = {f"{name}.ipynb": "new" for name in ["both é", "theirs", "deleted", "added"]}
    commit(tmp_path / "course", release | {"dropped.ipynb": None})
    return tmp_path / "clone"


def test_an_update_keeps_every_saved_notebook(clone):
    clashing = {"both é.ipynb": "answer 1", "dropped.ipynb": "answer 2", "added.ipynb": "answer 3"}
    apart = {"mine.ipynb": "answer 4", "notes.ipynb": "answer 5"}
    write(clone, clashing | apart | {"deleted.ipynb": None})
    assert update(clone).returncode == update(clone).returncode == 0
    assert contents(clone) == contents(clone.with_name("course")) | apart
    assert [contents(folder) for folder in clone.glob("saved/*")] == [clashing]


def test_a_clone_with_its_own_commits_is_left_to_git(clone):
    commit(clone, {"both é.ipynb": "committed"})
    write(clone, {"theirs.ipynb": "answer"})
    before = contents(clone)
    assert b"git pull" in update(clone).stderr
    assert contents(clone) == before
