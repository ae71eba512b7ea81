"""The solutions are right, and the exercises made from them give nothing away."""

import re
import subprocess
from functools import cache

import nbformat
import pytest

from tests.support import nbval
from tools import exercises
from tools.execute import ROOT

SOLUTIONS = sorted(ROOT.glob("solutions/*.ipynb"))
every_chapter = pytest.mark.parametrize("solution", SOLUTIONS, ids=lambda path: path.stem)
generate = cache(exercises.generate)


def answer_cells(notebook):
    return [cell for cell in notebook.cells if "answer" in cell.metadata.get("tags", [])]


def verdicts(cell):
    """One line for each part."""
    lines = cell.outputs[-1].data["text/plain"].splitlines()
    return [re.sub(r"^\(\w\) ", "", line) for line in lines]


def test_there_are_enough_exercises():
    cells = [cell for path in SOLUTIONS for cell in answer_cells(nbformat.read(path, 4))]
    assert len(cells) >= 80
    assert sum("Right on all" in verdicts(cell)[0] for cell in cells) >= 14


@every_chapter
def test_every_solution_is_worked_out_and_right(solution):
    notebook = nbformat.read(solution, 4)
    checks = [c for c in notebook.cells if c.cell_type == "code" and ".check(" in c.source]
    assert checks == answer_cells(notebook)
    for cell in checks:
        assert not re.search(r"\.(answer|expected|parts)\b", cell.source)
        assert all(line.startswith("Right") for line in verdicts(cell))


@every_chapter
def test_a_fresh_exercise_runs_untouched_and_holds_no_answer(solution):
    text = generate(solution)
    assert not re.search(r"Right[: ]|Not yet", text)
    for cell in answer_cells(nbformat.reads(text, 4)):
        assert all(line.startswith("Not answered yet") for line in verdicts(cell))
        *blanks, _ = filter(None, cell.source.splitlines())
        assert all(line.endswith("...") or line.startswith("def ") for line in blanks)


def test_fresh_exercises_pass_nbval(tmp_path):
    for solution in SOLUTIONS:
        (tmp_path / solution.name).write_text(generate(solution), encoding="utf-8")
    assert re.search(r"^\d+ passed", nbval(tmp_path), re.MULTILINE)


@pytest.mark.release
@every_chapter
def test_the_committed_exercises_have_not_drifted(solution):
    committed = (ROOT / "exercises" / solution.name).read_text(encoding="utf-8")
    picture = re.compile(r"base64,[A-Za-z0-9+/=]+")
    assert picture.sub("", committed) == picture.sub("", generate(solution)), "run make exercises"


@pytest.mark.needs("git")
@pytest.mark.parametrize("repository", [True, False])
def test_the_generator_never_overwrites_answers(tmp_path, repository):
    if repository:
        subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    for folder, text in {"exercises": "my answers", "solutions": "{}"}.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "01.ipynb").write_text(text)
    with pytest.raises(SystemExit, match="may hold answers"):
        exercises.write(tmp_path)
    assert (tmp_path / "exercises/01.ipynb").read_text() == "my answers"
