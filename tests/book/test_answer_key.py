"""Each answer of the course's key is shown at its `step`, in a cell that is tagged with its id.

nbval holds the stored outputs to what the code gives now; this holds them to the key.
"""

import json
import re
from collections import defaultdict
from fractions import Fraction

import pytest

from tools import ROOT, catalogues

KEY = [
    answer
    for path in sorted(ROOT.glob("tests/book/answer_key/*.json"))
    for answer in json.loads(path.read_text(encoding="utf-8"))
]
NUMBER = re.compile(r"\d+/\d+|\d+(?:\.\d+)?")
every_answer = pytest.mark.parametrize("answer", KEY, ids=lambda answer: answer["id"])


def tagged_outputs(folder):
    outputs = defaultdict(list)
    for path in sorted(folder.glob("*.ipynb")):
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            shown = cell.get("outputs", [])
            text = "\n".join("".join(o.get("text") or o["data"]["text/plain"]) for o in shown)
            for tag in cell["metadata"].get("tags", []):
                outputs[tag].append(text)
    return outputs


OUTPUTS = tagged_outputs(ROOT / "notebooks")
EDITIONS = [tagged_outputs(ROOT / "notebooks" / language) for language in catalogues.languages()]


def flatten(value):
    return [x for member in value for x in flatten(member)] if isinstance(value, list) else [value]


def is_number(token, value):
    """Exactly, or rounded to at least three decimals."""
    places = len(token.partition(".")[2])
    return abs(Fraction(token) - Fraction(value)) <= (0.5001 * 10**-places if places >= 3 else 1e-9)


def letters(text):
    return re.sub(r"[\W_]", "", text.lower())


def shows(text, step, value):
    """The step holds the numbers in the key's order, or its words in any order, and no more."""
    matches = re.finditer(step, text, re.MULTILINE)
    found, values = " ".join(g for match in matches for g in match.groups("")), flatten(value)
    if isinstance(values[0], str):
        whole = sorted(letters(found)) == sorted(letters("".join(values)))
        return whole and all(letters(word) in letters(found) for word in values)
    tokens = NUMBER.findall(found)
    return len(tokens) == len(values) and all(map(is_number, tokens, values))


def test_the_key_is_whole_and_every_tag_is_in_it():
    assert len(KEY) == 149
    assert {tag for tag in OUTPUTS if "." in tag} <= {answer["id"] for answer in KEY}


@every_answer
def test_a_tagged_cell_shows_the_answer_at_its_step(answer):
    assert OUTPUTS[answer["id"]], "no cell is tagged with this id"
    for text in OUTPUTS[answer["id"]]:
        assert shows(text, answer["step"], answer["value"]), f"{answer['value']} is not in:\n{text}"


@every_answer
def test_each_edition_shows_the_same_figures_on_those_lines(answer):
    for edition in EDITIONS:
        for text, translated in zip(OUTPUTS[answer["id"]], edition[answer["id"]], strict=True):
            lines = list(zip(text.split("\n"), translated.split("\n"), strict=True))
            for match in re.finditer(answer["step"], text, re.MULTILINE):
                first, last = (text.count("\n", 0, end) for end in match.span(match.lastindex))
                for pair in lines[first : last + 1]:
                    points = [re.sub(r"(?<=\d),(?=\d)", ".", line) for line in pair]
                    assert sorted(NUMBER.findall(points[0])) == sorted(NUMBER.findall(points[1]))


@pytest.mark.parametrize("text", ["0.344", "0.34", "12/36", "10.343", "0.3430", "1\nloss = 0.343"])
def test_a_near_miss_or_another_step_is_not_accepted(text):
    step = r"^gain = (.*)"
    assert shows("gain = 12/35", step, 12 / 35)
    assert shows("gain = about 0.343.", step, 12 / 35)
    assert not shows(f"gain = {text}", step, 12 / 35)
