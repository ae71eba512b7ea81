"""Each answer of the course's key is shown by a cell that is tagged with its id.

nbval holds the stored outputs to what the code gives now; this holds them to the key.
"""

import json
import re
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
KEY = [
    answer
    for path in sorted(ROOT.glob("tests/book/answer_key/*.json"))
    for answer in json.loads(path.read_text(encoding="utf-8"))
]
TOKEN = re.compile(r"\d+/\d+|\d+(?:\.\d+)?|[^\W\d]+")


def tagged_outputs():
    outputs = defaultdict(list)
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
            shown = cell.get("outputs", [])
            text = "\n".join("".join(o.get("text") or o["data"]["text/plain"]) for o in shown)
            for tag in cell["metadata"].get("tags", []):
                outputs[tag].append(text)
    return outputs


OUTPUTS = tagged_outputs()


def flatten(value):
    return [x for member in value for x in flatten(member)] if isinstance(value, list) else [value]


def is_number(token, value):
    """Exactly, or rounded to at least three decimals."""
    if not token[0].isdecimal() or token.endswith("/0"):
        return False
    places = len(token.partition(".")[2])
    return abs(Fraction(token) - Fraction(value)) <= (0.5001 * 10**-places if places >= 3 else 1e-9)


def shows(text, value):
    """Numbers appear in the key's order. Words appear in any, whatever the punctuation."""
    values = flatten(value)
    if isinstance(values[0], str):
        squeezed = "".join(TOKEN.findall(text.lower().replace("_", " ")))
        return all("".join(TOKEN.findall(v.lower().replace("_", " "))) in squeezed for v in values)
    tokens = iter(TOKEN.findall(text))
    return all(any(is_number(token, number) for token in tokens) for number in values)


def test_the_key_is_whole_and_every_tag_is_in_it():
    assert len(KEY) == 149
    assert {tag for tag in OUTPUTS if "." in tag} <= {answer["id"] for answer in KEY}


@pytest.mark.parametrize("answer", KEY, ids=lambda answer: answer["id"])
def test_a_tagged_cell_shows_the_answer(answer):
    assert OUTPUTS[answer["id"]], "no cell is tagged with this id"
    for text in OUTPUTS[answer["id"]]:
        assert shows(text, answer["value"]), f"{answer['value']} is not in:\n{text}"


@pytest.mark.parametrize("text", ["0.344", "0.34", "12/36", "10.343", "0.3430"])
def test_a_near_miss_is_not_accepted(text):
    assert shows("12/35", 12 / 35)
    assert shows("about 0.343.", 12 / 35)
    assert not shows(text, 12 / 35)
