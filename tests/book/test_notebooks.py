"""What every stored notebook must hold, and proof that the checks on them bite."""

import json
import re
import shutil

import nbformat
import pytest

from tests.book.test_answer_key import KEY, shows
from tests.support import nbval
from tools import FOLDERS, ROOT
from tools.execute import WIDGET_VIEW, execute

NOTEBOOKS = [path for folder in FOLDERS for path in sorted(ROOT.glob(f"{folder}/**/*.ipynb"))]
NOTEBOOKS = [path for path in NOTEBOOKS if ".ipynb_checkpoints" not in path.parts]
CHAPTER = ROOT / "notebooks/01_evaluation.ipynb"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_notebook_is_stored_run_and_clean(path):
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        assert not re.search(r"nbval.(skip|ignore|raises)", json.dumps(cell), re.IGNORECASE)
        if cell.cell_type == "code":
            assert cell.execution_count, "nbval does not compare a cell that was never run"
            assert "np.float64" not in json.dumps(cell.outputs)
            for output in cell.outputs:
                assert output.output_type != "error"
                assert output.get("name") != "stderr"
        for link in re.findall(r"\]\(([^)#:]+)[)#]", cell.source):
            assert cell.cell_type == "code" or (path.parent / link).exists()


@pytest.mark.release
def test_no_stored_notebook_holds_a_dead_widget():
    for path in [*NOTEBOOKS, *ROOT.glob("exercises/**/*.ipynb")]:
        assert WIDGET_VIEW not in path.read_text(encoding="utf-8")


def test_a_changed_stored_number_fails_nbval(tmp_path):
    text = CHAPTER.read_text(encoding="utf-8")
    (tmp_path / CHAPTER.name).write_text(text.replace("≈ 0.727", "≈ 0.728", 1), encoding="utf-8")
    assert "1 failed" in nbval(tmp_path)


def test_a_wrong_formula_fails_nbval_and_cannot_be_blessed(tmp_path):
    shutil.copytree(ROOT / "course_lib", tmp_path / "course_lib")  # a kernel looks here first
    metrics = tmp_path / "course_lib/metrics.py"
    source = metrics.read_text(encoding="utf-8")
    wrong = source.replace("ratio(self.tp, self.tp + self.fp)", "ratio(self.tp, self.tp + self.tn)")
    metrics.write_text(wrong, encoding="utf-8")
    chapter = nbformat.read(CHAPTER, 4)
    tags = [cell.metadata.get("tags", []) for cell in chapter.cells]
    del chapter.cells[["evaluation.f1.precision" in some for some in tags].index(True) + 1 :]
    chapter.cells = [cell for cell in chapter.cells if "widgets.sheet" not in cell.source]
    nbformat.write(chapter, tmp_path / CHAPTER.name)
    assert re.search(r"\d+ failed, \d+ passed", nbval(tmp_path))

    cell = execute(chapter, tmp_path).cells[-1]
    (step,) = (answer["step"] for answer in KEY if answer["id"] == "evaluation.f1.precision")
    assert not shows(cell.outputs[0].data["text/plain"], step, 0.8)


def test_running_a_notebook_again_changes_nothing():
    once = execute(nbformat.read(CHAPTER, 4), CHAPTER.parent)
    text = nbformat.writes(once)
    assert nbformat.writes(execute(once, CHAPTER.parent)) == text
