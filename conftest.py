"""What the tests, doctests and notebooks under test share."""

import os
from pathlib import Path

import pytest

os.environ["TQDM_DISABLE"] = "1"
pytest.register_assert_rewrite("tests.support")


@pytest.fixture(scope="session")
def oracles():
    """The folder of outside reference results, which is not part of the project."""
    shared = Path(__file__).parents[1] / "shared"
    if not (shared / "oracles").is_dir():
        if os.environ.get("CI") and shared.exists():
            pytest.fail("../shared exists but has no oracles folder")
        pytest.skip("the reference results in ../shared/oracles are absent")
    return shared / "oracles"
