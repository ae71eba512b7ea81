"""The record loses no attempt, whatever happens to its file."""

import os
import random
import subprocess
import sys
from pathlib import Path

from course_lib.pages.record import Attempt, Record
from course_lib.widgets.answering import record_path

SAMPLE = Path(__file__).with_name("record_version_1.jsonl")


def opened(path):
    record = Record(path)
    record.refresh()
    return record


def filled(path, n, seed=0):
    record, rng = Record(path), random.Random(seed)
    for i in range(n):
        attempt = Attempt("trees.root", f"q{i}")
        for _ in range(2):
            record.add(attempt, typed={rng.choice("ab"): f"é\u2028{rng.random()}"}, outcome="right")
    return record


def test_a_record_of_version_1_opens_whole():
    root, written = opened(SAMPLE).attempts.values()
    assert (root.outcome, root.typed) == ("missed", {"gain": "0,247", "root": "outlook"})
    assert (root.seen, root.mistakes) == ({"working", "step parent"}, {"trees.unweighted-mean"})
    assert written.typed["text"] == "Indépendance\nconditionnelle"


def test_merging_gives_the_same_in_any_order_and_twice_changes_nothing(tmp_path):
    phone, laptop = filled(tmp_path / "a", 3), filled(tmp_path / "b", 4, seed=1)
    lines = phone.text().splitlines()
    assert "3 attempts were new" in laptop.merge("\ufeff" + "\r\n".join(reversed(lines)))
    stored = laptop.path.read_bytes()
    assert "0 attempts were new" in laptop.merge(phone.text())
    assert laptop.path.read_bytes() == stored
    phone.merge(laptop.text())
    assert opened(phone.path).attempts == opened(laptop.path).attempts
    assert len(phone.attempts) == 7


def test_another_file_is_not_merged(tmp_path):
    record = Record(tmp_path / "record")
    assert "not a record" in record.merge('a,b\n1,2\n[1]\n{"v": 1}\n' + "[" * 10**5)
    assert not record.path.exists()


def test_a_kill_at_any_byte_loses_no_other_attempt(tmp_path):
    whole = filled(tmp_path / "whole", 3).path.read_bytes()
    start = whole.rindex(b'{"v"', 0, whole.rindex(b'{"v"'))
    for cut in range(start, len(whole), 7):
        (tmp_path / "cut").write_bytes(whole[:cut])
        Record(tmp_path / "cut").add(Attempt("roc.auc", "later"), outcome="missed")
        assert {a.question for a in opened(tmp_path / "cut").attempts.values()} >= {
            "q0",
            "q1",
            "later",
        }


def test_a_damaged_line_costs_only_itself(tmp_path):
    good = SAMPLE.read_bytes()
    bad = [b"\xff\x00", b"null", good[:40], good.splitlines()[0].replace(b'"0,42"', b"[1]")]
    (tmp_path / "record").write_bytes(b"\n".join([*bad, good]))
    assert opened(tmp_path / "record").attempts == opened(SAMPLE).attempts


def test_two_writers_at_once_lose_nothing(tmp_path):
    code = (
        "import sys, pathlib; from course_lib.pages.record import *\n"
        "record = Record(pathlib.Path(sys.argv[1]))\n"
        "for i in range(500): record.add(Attempt('k', 'q'), typed={'a': 'x' * i}); record.refresh()"
    )
    writers = [subprocess.Popen([sys.executable, "-c", code, tmp_path / "r"]) for _ in range(2)]
    assert [writer.wait() for writer in writers] == [0, 0]
    assert len(opened(tmp_path / "r").attempts) == 1000


def test_practice_goes_on_where_nothing_can_be_written(tmp_path):
    (tmp_path / "file").touch()
    record = filled(tmp_path / "file/record", 2)
    assert "cannot be saved" in record.problem
    assert len(record.text().splitlines()) == 4


def test_lines_from_a_newer_workbook_are_kept_and_mentioned(tmp_path):
    (tmp_path / "record").write_text('{"v": 2, "anything": []}\n')
    record = filled(tmp_path / "record", 1)
    assert '"anything"' in record.text()
    assert ("newer" in record.problem, len(record.attempts)) == (True, 1)


def test_tests_use_a_record_of_their_own_and_the_real_one_is_outside_the_checkout(monkeypatch):
    assert record_path() == Path(os.environ["WORKBOOK_RECORD"])
    monkeypatch.delenv("WORKBOOK_RECORD")
    assert not record_path().is_relative_to(Path(__file__).parents[2])
