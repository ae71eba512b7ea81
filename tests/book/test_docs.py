"""The manual's examples run, and its links lead somewhere."""

import re

import pytest

from course_lib.practice import registry
from tools import ROOT

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples_run_and_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(registry, "KINDS", dict(registry.KINDS))
    text, names = page.read_text(encoding="utf-8"), {}
    for example in re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        exec(example, names)
    for link in re.findall(r"\]\(([^)#:]+)[)#]", re.sub(r"(?s)```.*?```", "", text)):
        assert (page.parent / link).exists()
