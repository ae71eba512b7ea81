"""The solutions are right, and the exercises made from them give nothing away."""

import re
import shutil
import subprocess

import nbformat
import pytest

from tests.support import nbval, run_cell
from tools import ROOT, exercises

SOLUTIONS = sorted(ROOT.glob("solutions/*.ipynb"))
every_chapter = pytest.mark.parametrize("solution", SOLUTIONS, ids=lambda path: path.stem)


def code(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def checks(solution):
    return [cell for cell in code(nbformat.read(solution, 4)) if ".check(" in cell.source]


def test_there_are_enough_exercises():
    cells = [cell for path in SOLUTIONS for cell in checks(path)]
    assert len(cells) >= 100
    assert sum("answer" in cell.metadata["tags"] for cell in cells) >= 20


@every_chapter
def test_every_solution_is_worked_out_and_right(solution):
    for cell in checks(solution):
        assert {"answer", "solution"} & set(cell.metadata["tags"])
        assert not re.search(r"\.(answer|expected|parts|blanks)\b", cell.source)
        for line in cell.outputs[-1].data["text/plain"].splitlines():
            assert re.match(r"(\(\w\) )?Right", line)


@every_chapter
def test_any_exercise_works_when_it_is_run_first_and_shows_no_answer(solution):
    notebook = exercises.without_answers(solution)
    assert f"../solutions/{solution.name}" in notebook.cells[0].source
    for cell in code(notebook):
        shown = run_cell(cell.source, {})
        assert not re.search(r"Right[: ]|Not yet", shown)
        assert "= ..." not in cell.source
        assert shown.startswith("Not answered yet") == (".check(" in cell.source)


@pytest.mark.release
def test_the_committed_exercises_have_not_drifted_and_pass_nbval(tmp_path):
    for solution in exercises.solutions(ROOT):
        committed = nbformat.read(ROOT / "exercises" / solution.relative_to(ROOT / "solutions"), 4)
        sources = [
            [c.source for c in n.cells] for n in (committed, exercises.without_answers(solution))
        ]
        assert sources[0] == sources[1], "run make exercises"
    shutil.copytree(ROOT / "exercises", tmp_path / "exercises")
    assert re.search(r"^\d+ passed", nbval(tmp_path), re.MULTILINE)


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
