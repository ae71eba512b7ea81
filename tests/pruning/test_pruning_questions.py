"""Each answer is worked out again here, from nothing but the question's text."""

import math
import re
from collections import Counter
from fractions import Fraction
from itertools import islice

import pandas as pd
import pytest

from course_lib import datasets
from course_lib.practice import exercise, function_exercise, kinds, written_kinds
from course_lib.working import Picture, Table
from tests.support import HOSTILE, SEEDS, assert_labels_stay_text, drawn, questions


def read_trees(q):
    """For each picture, the counts of each leaf by its path of (test, answer) pairs."""
    pattern = r"[:;] ((?:\w = \w+(?:, )?)+) → \(\+: (\d+), -: (\d+)\)"
    return [
        {
            tuple(re.findall(r"(\w) = (\w+)", path)): (int(a), int(b))
            for path, a, b in re.findall(pattern, step.alt)
        }
        for step in q.given
        if isinstance(step, Picture)
    ]


def setting(q, letter):
    return Fraction(re.search(rf"{letter} = (\d+(?:\.\d+)?)", str(q))[1])


def errors(leaves):
    return sum(map(min, leaves.values()))


def merged(leaves):
    return tuple(map(sum, zip(*leaves.values(), strict=True)))


def penalised(leaves, penalty):
    return (errors(leaves) + penalty * len(leaves)) / sum(merged(leaves))


def bound(counts, z, r=float):
    """The upper bound, with each step passed through the rounding r."""
    n = sum(counts)
    f, z2 = r(min(counts) / n), r(z * z)
    root = r(math.sqrt(r(r(f * (1 - f) / n) + r(z2 / (4 * n * n)))))
    return r(r(f + r(z2 / (2 * n)) + r(z * root)) / r(1 + z2 / n))


def every_pruning(leaves, at=()):
    under = {path: counts for path, counts in leaves.items() if path[: len(at)] == at}
    yield {at: merged(under)}
    if at not in leaves:
        left, right = sorted({path[: len(at) + 1] for path in under})
        for one in every_pruning(leaves, left):
            yield from (one | other for other in every_pruning(leaves, right))


def checked(name):
    """Every draw, once the first few have passed the slow checks that all kinds share."""
    assert len(list(islice(questions(name), SEEDS // 6))) == SEEDS // 6
    return drawn(name)


def assert_both_answers_occur(answers):
    assert len(answers) == 2
    assert min(answers.values()) >= SEEDS // 8


def test_the_chapter_has_seven_kinds():
    assert len(kinds(4)) == 7


def test_penalised_error():
    for q in checked("pruning.penalised-error"):
        (leaves,) = read_trees(q)
        assert q.answer == pytest.approx((errors(leaves), penalised(leaves, setting(q, "Ω"))))


def test_two_trees():
    winners = Counter()
    for q in checked("pruning.two-trees"):
        (large, small), penalty = read_trees(q), setting(q, "Ω")
        rates = [penalised(large, penalty), penalised(small, penalty)]
        tie = Fraction(q.answer[5]).limit_denominator(10)
        assert q.answer[:4] == pytest.approx((errors(large), errors(small), *rates))
        assert rates[0] != rates[1]
        assert q.answer[4] == ("T1" if rates[0] < rates[1] else "T2")
        assert penalised(large, tie) == penalised(small, tie)
        winners[q.answer[4]] += 1
    assert_both_answers_occur(winners)


def test_bottom_up_finds_the_best_of_all_prunings():
    for q in checked("pruning.bottom-up"):
        (leaves,), penalty = read_trees(q), setting(q, "Ω")
        ranked = sorted(every_pruning(leaves), key=lambda tree: penalised(tree, penalty))
        assert penalised(ranked[0], penalty) < penalised(ranked[1], penalty)
        assert q.answer[0] == {test for path in ranked[0] for test, _ in path}
        assert q.answer[1] == pytest.approx(penalised(ranked[0], penalty))


def test_bounds_are_right_even_with_three_figures_at_each_step():
    decisions = Counter()
    for q in checked("pruning.bounds"):
        (leaves,), z = read_trees(q), float(setting(q, "z"))
        n = sum(merged(leaves))
        for r in (lambda x: float(f"{x:.3g}"), float):
            subtree = r(sum(r(r(sum(c) / n) * bound(c, z, r)) for c in leaves.values()))
            mine = bound(leaves[(("A", "low"),)], z, r), subtree, bound(merged(leaves), z, r)
            assert q.check(*mine, "prune" if mine[2] < subtree else "keep")
        assert q.answer[:3] == pytest.approx(mine)
        decisions[q.answer[3]] += 1
    assert_both_answers_occur(decisions)


def test_reduced_error():
    decisions = Counter()
    for q in checked("pruning.reduced-error"):
        (leaves,), rows = read_trees(q), next(s for s in q.given if isinstance(s, Table)).rows
        says = {path[0][1]: "+-"[b > a] for path, (a, b) in leaves.items()}
        plus, minus = merged(leaves)
        subtree = sum(says[value] != actual for _, value, actual in rows)
        leaf = sum("+-"[minus > plus] != actual for *_, actual in rows)
        assert q.answer == (subtree, leaf, "prune" if leaf < subtree else "keep")
        decisions[q.answer[2]] += 1
    assert_both_answers_occur(decisions)


def test_error_curves():
    for q in checked("pruning.error-curves"):
        rows = q.given.steps[1].rows
        best, second, *_ = sorted(rows, key=lambda row: row[2])
        judged = int(re.search(r"with (\d+) leaves", str(q))[1])
        assert best[2] < second[2]
        assert q.answer == (best[0], "underfits" if judged < best[0] else "overfits")


def test_concepts_offer_one_true_statement_in_any_place():
    places = {list(q.parts[0].options).index(q.answer) for q in checked("pruning.concepts")}
    assert len(places) == 4


def named(q, key, value):
    return q.mark({key: repr(float(value))}).mistakes.get(key, "").removeprefix("pruning.")


def test_wrong_penalised_errors_are_named():
    for q in drawn("pruning.penalised-error"):
        (leaves,), p = read_trees(q), setting(q, "Ω")
        e, n = errors(leaves), sum(merged(leaves))
        assert named(q, "t0.penalised", e / n + 5 * p) == "penalty-not-divided"
        for wrong in [(e + 4 * p) / n, (e - 5 * p) / n, (n - e + 5 * p) / n, (e + p) * 5 / n]:
            assert named(q, "t0.penalised", wrong)
        marked = q.mark({"t0.errors": e + 1, "t0.penalised": float((e + 1 + 5 * p) / n)})
        assert (marked.first_error, marked.statuses["t0.penalised"]) == ("t0.errors", "follows")


def test_wrong_bounds_are_named_and_followed():
    for q in drawn("pruning.bounds"):
        (leaves,), z = read_trees(q), float(setting(q, "z"))
        low, n = leaves[(("A", "low"),)], sum(merged(leaves))
        f, size, right = min(low) / sum(low), sum(low), bound(low, z)
        for wrong in [
            right * (1 + z * z / size),
            bound(low, -z),
            f + z * math.sqrt(f * (1 - f) / size),
        ]:
            assert abs(wrong - right) < 0.005 or named(q, "p1.cost", wrong)
        marked = q.mark({"p1.cost": right + 0.1, "p0.subtree": q.answer[1] + 0.1 * size / n})
        assert marked.statuses["p0.subtree"] == "follows"


def test_a_decision_follows_from_miscounted_validation_errors():
    for q in drawn("pruning.reduced-error"):
        _, leaf, action = q.answer
        slip, other = (leaf + 1, "prune") if action == "keep" else (leaf - 1, "keep")
        marked = q.mark({"p0.subtree": slip, "p0.leaf": leaf, "p0.action": other})
        assert (marked.first_error, marked.statuses["p0.action"]) == ("p0.subtree", "follows")


def test_the_error_follows_from_the_wrong_tests():
    for q in drawn("pruning.bottom-up"):
        (leaves,), penalty = read_trees(q), setting(q, "Ω")
        marked = q.mark({"kept": "A B C D E", "t1.penalised": float(penalised(leaves, penalty))})
        assert (marked.first_error, marked.statuses["t1.penalised"]) == ("kept", "follows")


def test_the_chapter_has_written_questions():
    assert len(written_kinds(4)) >= 6


def test_an_instructors_table():
    q = exercise("pruning.penalised-error", 0, table=datasets.load("weather"))
    assert q.answer == pytest.approx((0, 5 * setting(q, "Ω") / 14))
    hostile = pd.DataFrame({"<b>": HOSTILE * 2, "$y$": ["<b>", "$5 & $6"] * 4 + ["<b>"] * 2})
    q = exercise("pruning.penalised-error", 0, table=hostile)
    assert_labels_stay_text(q.statement() + q.solution())
    with pytest.raises(ValueError, match="identifier"):
        exercise("pruning.penalised-error", table=hostile.assign(**{"<b>": list("abcdefghij")}))


def counts(tree):
    return tree if isinstance(tree, tuple) else merged(dict(enumerate(map(counts, tree))))


def cost(tree, penalty, choose=min):
    below = math.inf if isinstance(tree, tuple) else sum(cost(t, penalty, choose) for t in tree)
    return choose(min(counts(tree)) + penalty, below)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        (
            "penalised-error",
            lambda leaves, p: sum(sum(x) - max(x) + p for x in leaves) / sum(map(sum, leaves)),
            lambda leaves, p: sum(min(x) + p for x in leaves) / sum(map(sum, leaves)),
        ),
        (
            "error-bound",
            lambda e, n, z: (
                (e + z * z / 2 + z * math.sqrt(e - e * e / n + z * z / 4)) / (n + z * z)
            ),
            lambda e, n, z: bound((e, n - e), z),
        ),
        ("pruned-cost", cost, lambda t, p: cost(t if isinstance(t, tuple) else t[:2], p)),
        ("pruned-cost", cost, lambda t, p: cost(t, p, lambda a, b: a if b == math.inf else b)),
    ],
)
def test_function_exercises(name, right, wrong):
    task = function_exercise(f"pruning.{name}")
    assert task.check(right).status == "right"
    assert task.check(wrong).status == "wrong"
