"""What the tests, doctests and notebooks under test share."""

import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest

gc.set_threshold(50_000, 20, 100)  # the tests make many objects, and few cycles
os.environ["TQDM_DISABLE"] = "1"
_RECORDS = tempfile.TemporaryDirectory()
os.environ["WORKBOOK_RECORD"] = f"{_RECORDS.name}/record.jsonl"  # never the student's own
pytest.register_assert_rewrite("tests.support")


def pytest_addoption(parser):
    about = "also check what is published: the committed exercises, the wheel and the site"
    parser.addoption("--release", action="store_true", help=about)


def pytest_runtest_setup(item):
    if item.get_closest_marker("release") and not item.config.getoption("release"):
        pytest.skip("it checks what is published, and runs with --release")
    for marker in item.iter_markers("needs"):
        if not any(map(shutil.which, marker.args)):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                f"{marker.args[0]} is not on PATH"
            )


@pytest.fixture(scope="module", autouse=True)
def _earlier_objects_are_left_alone():
    """Or each collection of garbage would search thousands of drawn questions again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def oracles():
    """The folder of outside reference results, which is not part of the project."""
    shared = Path(__file__).parents[1] / "shared"
    if not (shared / "oracles").is_dir():
        if os.environ.get("CI") and shared.exists():
            pytest.fail("../shared exists but has no oracles folder")
        pytest.skip("the reference results in ../shared/oracles are absent")
    return shared / "oracles"
