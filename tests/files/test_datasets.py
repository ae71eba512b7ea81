"""The bundled data loads anywhere, and says where it comes from."""

import socket
import subprocess
import sys

import pytest

from course_lib import datasets, plots, trees


@pytest.mark.parametrize("name", datasets.catalogue().index)
def test_data_loads_offline_from_any_folder(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(socket, "socket", None)
    assert len(datasets.load(name)) >= 3
    assert datasets.catalogue().loc[name, "credit"]


def test_a_tree_is_fitted_and_drawn_with_no_program_and_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    titanic = datasets.load("titanic")
    survived = titanic.pop("survived")
    assert survived.value_counts().to_dict() == {"no": 1490, "yes": 711}
    assert plots.tree(trees.C45().fit(titanic, survived)).png().startswith(b"\x89PNG")
    assert not list(tmp_path.iterdir())


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'weather'"):
        datasets.load("wether")


def test_a_course_table_loads_no_heavy_library():
    load = "import sys; from course_lib import datasets; datasets.load('titanic')"
    code = f"{load}; sys.exit('sklearn' in sys.modules or 'matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
