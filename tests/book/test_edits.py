"""Each change that a lesson invites can be made, and the cells below it still run.

`edits/` lists the changes. One may bring `files`, as a student would upload them.
"""

import re
import tomllib
from pathlib import Path

import nbformat
import pytest

from tests.support import run_cell
from tools import ROOT

LISTS = sorted(Path(__file__).with_name("edits").glob("*.toml"))
INVITATION = re.compile(r"(?:^|[.:*] )(?:Change|Replace|Edit) ")


def lesson(path):
    return nbformat.read(ROOT / f"notebooks/{path.stem}.ipynb", 4).cells


def edits(path):
    return tomllib.loads(path.read_text(encoding="utf-8"))["edit"]


@pytest.mark.parametrize("path", LISTS, ids=lambda path: path.stem)
def test_a_lesson_survives_its_edits(path, tmp_path, monkeypatch, subtests):
    monkeypatch.chdir(tmp_path)
    cells = [cell.source for cell in lesson(path) if cell.cell_type == "code"]
    before = [{}]
    for cell in cells:
        before.append(dict(before[-1]))
        run_cell(cell, before[-1])
    for edit in edits(path):
        with subtests.test(edit["new"]):
            for name, content in edit.get("files", {}).items():
                Path(name).write_text(content, encoding="utf-8")
            (i,) = (i for i, cell in enumerate(cells) if edit["old"] in cell)
            names, changed = dict(before[i]), cells[i].replace(edit["old"], edit["new"])
            now = [run_cell(cell, names) for cell in (changed, *cells[i + 1 :])]
            assert not any("np.float64" in text for text in now)


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_every_invitation_has_its_edit(path):
    listed = Path(__file__).parent / f"edits/{path.stem}.toml"
    olds, cells = [edit["old"] for edit in edits(listed)] if listed.exists() else [], lesson(path)
    for i, cell in enumerate(cells):
        if cell.cell_type == "markdown" and INVITATION.search(cell.source):
            near = [other.source for other in cells[max(i - 1, 0) : i + 2] if other is not cell]
            assert any(old in source for old in olds for source in near), cell.source
