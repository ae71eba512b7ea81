"""What the workbook changes in Jupyter: how a notebook is saved, and how an error shows."""

import subprocess
import sys

import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from course_lib.server import WIDGET_VIEW, keep_stills


@pytest.mark.parametrize(("code", "kept"), [("import course_lib", False), ("import other", True)])
def test_only_the_workbooks_notebooks_lose_their_widgets_when_saved(code, kept):
    output = new_output("display_data", {WIDGET_VIEW: {"model_id": "1"}, "text/plain": "still"})
    cell = new_code_cell(code, outputs=[output, new_output("stream", text="printed")])
    notebook = new_notebook(cells=[cell], metadata={"widgets": {}})
    keep_stills({"type": "notebook", "content": notebook})
    keep_stills({"type": "file", "content": code})
    data = notebook.cells[0].outputs[0].data
    assert (WIDGET_VIEW in data) == ("widgets" in notebook.metadata) == kept
    assert data["text/plain"] == "still"


CELLS = [
    "import course_lib\nx = 1\ncourse_lib.set_language(\n    'klingon')\ny = 2",
    "%tb",
    "raise ValueError('my own')",
    "from course_lib.working import numbers\nnumbers.percent('no number')",
]
SESSION = f"""
from IPython import InteractiveShell
shell = InteractiveShell.instance(colors="nocolor")
for cell in {CELLS}:
    print("CELL", shell.run_cell(cell).success)
"""


def test_only_a_refusal_is_cut_to_the_students_line_and_its_sentence(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    printed = subprocess.check_output([sys.executable, "-c", SESSION], text=True)
    refusal, in_full, own, unforeseen, _ = printed.split("CELL")
    *lines, _, sentence = refusal.splitlines()
    assert lines == ["----> 3 course_lib.set_language(", "----> 4     'klingon')"]
    assert "There is no edition in 'klingon'" in sentence
    assert in_full.startswith(" False")
    assert "language.py" in in_full
    assert "Traceback" in own
    assert "numbers.py" in unforeseen
