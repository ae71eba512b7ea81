"""The workings, pictures and explorers of chapter 6."""

import random
import re
from fractions import Fraction
from itertools import combinations

import pytest
from matplotlib.transforms import Bbox

from course_lib import association, datasets, explain, plots, widgets
from course_lib.association import apriori, hash_tree
from course_lib.working import Table
from tests.support import HOSTILE, assert_labels_stay_text, assert_true_equations, sweep

LETTERS = datasets.load("letter_baskets")
CANDIDATES = datasets.load("hash_tree_candidates")


def tables(working):
    return [step for step in working if isinstance(step, Table)]


def sigma(baskets, written):
    return sum(set(re.findall(r"\w+", written)) <= basket for basket in baskets)


def test_every_figure_in_a_working_is_true_on_random_baskets():
    for seed in range(40):
        rng = random.Random(seed)
        baskets = [set("ABCDE"), *(set(rng.sample("ABCDE", rng.randint(1, 4))) for _ in range(8))]
        found = apriori(baskets, rng.choice([0.1, 0.25, 1 / 3]))
        assert assert_true_equations(explain(found)) == 2
        for table in tables(explain(found)):
            for i, (candidate, *origin, count) in enumerate(table.cells()[1:]):
                held = sigma(baskets, candidate)
                assert (i in table.marked) == (held >= found.min_count)
                if count == "–":
                    assert sigma(baskets, origin[-1]) < found.min_count
                else:
                    assert int(count) == held
        (table,) = tables(explain(found.rules(), min_confidence=0.6))
        for i, (rule, support, confidence, _) in enumerate(table.rows):
            both, left = sigma(baskets, rule), sigma(baskets, rule.partition("→")[0])
            assert (support, confidence.split()[0]) == (f"{both}/9", f"{both}/{left}")
            assert ("=" in confidence) == (Fraction(confidence.split()[2]) == Fraction(both, left))
            assert (i in table.marked) == (5 * both >= 3 * left)
        rule = association.rule(baskets, rng.sample("ABC", 2), {"E"})
        assert assert_true_equations(explain(rule)) == 3
        assert ("makes Y more" in str(explain(rule))) == (rule.lift > 1)


def test_one_level_names_the_subset_that_prunes():
    text = str(explain(apriori(LETTERS, min_count=2), level=3))
    assert re.search(r"\{B, D, F\} +\{B, D\} \+ \{B, F\} +\{D, F\} +–", text)
    assert text.endswith("Joined: 7. Pruned: 2. Counted: 5. Frequent: 4.")
    assert "Level 2" not in text


def test_an_empty_result_says_the_best_support():
    found = apriori([{"a"}, {"b"}, {"c"}], 0.5)
    assert "best support of any item is 1/3" in str(explain(found))
    assert "no rule" in str(explain(found.rules()))
    for empty in (found, apriori([set()], 0.5)):
        assert "No itemset is frequent" in str(explain(empty))
        assert plots.lattice(empty).png()
        assert plots.itemsets_by_size(empty).png()


def test_max_size_announces_itself():
    assert "max_size=2 stops" in str(explain(apriori(LETTERS, min_count=2, max_size=2)))
    assert "max_size" not in str(explain(apriori(LETTERS, min_count=2, max_size=4)))


def test_an_undefined_confidence_is_a_sentence():
    working = explain(association.rule(LETTERS, {"E", "F"}, {"A"}))
    assert "No basket holds X: the confidence is undefined." in str(working)
    assert assert_true_equations(working) == 1


def test_a_huge_result_is_cut_short():
    found = apriori([range(15)] * 2, 1, max_size=6)
    tree = hash_tree(combinations(range(15), 5))
    for result in (found, found.rules(), tree, tree.visit(range(200))):
        assert re.search("cut short|Only the first", str(explain(result)))
        assert all(len(table.rows) <= 20 for table in tables(explain(result)))
    for picture in (plots.lattice(found), plots.hash_tree(tree, range(200))):
        assert max(picture.size) < 16


def test_labels_stay_text():
    found = apriori([HOSTILE, HOSTILE[:3]], 0.5)
    tree = hash_tree(combinations(HOSTILE, 2))
    rule = association.rule([HOSTILE], HOSTILE[:2], HOSTILE[2:])
    for result in (found, found.rules(), rule, tree, tree.visit(HOSTILE)):
        assert_labels_stay_text(explain(result))
        assert "$5 & $6" in str(explain(result))
    assert_labels_stay_text(plots.lattice(found))
    assert_labels_stay_text(plots.hash_tree(tree, HOSTILE))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explain(apriori(LETTERS, 0.4), level=9), "level must be .* from 1 to 4"),
        (lambda: explain(apriori(LETTERS, 0.4), level=0), "level must be"),
        (lambda: explain(datasets.load("weather")), "whole result"),
        (lambda: explain(association.rule(LETTERS, {"A"}, {"B"}), "confiance"), "'confidence'"),
        (lambda: plots.lattice(LETTERS), "needs a Run"),
        (lambda: plots.itemsets_by_size(LETTERS), "needs a Run"),
        (lambda: plots.hash_tree(CANDIDATES), "needs a HashTree"),
        (lambda: widgets.apriori(datasets.load("weather")), "read_baskets"),
        (lambda: widgets.apriori(min_count=0.3), "min_count"),
        (lambda: widgets.hash_tree(CANDIDATES), "transactions"),
    ],
)
def test_a_slip_says_what_to_do(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("size", [None, (4.4, 4.2)])
@pytest.mark.parametrize("copies", [1, 3000])
def test_the_lattice_shows_each_fate_and_no_boxes_overlap(monkeypatch, size, copies):
    monkeypatch.setattr(plots.association, "diagram", lambda boxes, *_: boxes)
    boxes = plots.lattice(apriori(LETTERS * copies, 0.4), size=size)
    frames = [
        Bbox.from_bounds(x - b.size[0] / 2, y - b.size[1] / 2, *b.size) for b, (x, y) in boxes
    ]
    assert not any(a.overlaps(b) for a, b in combinations(frames, 2))
    shown = {box.text.split()[0]: box for box, _ in boxes[:63]}
    assert [name for name, box in shown.items() if "✗" in box.text] == ["BDF", "CDF", "BCDF"]
    for name, box in shown.items():
        held = sigma(LETTERS, " ".join(name))
        assert box.bold == (held >= 2)
        assert box.text.split()[1:] in ([], ["✗"], [str(held * copies)])


def test_the_lattice_of_many_items_keeps_the_commonest():
    baskets = [set("ABCDEFXY"), set("ABCDEFZ"), set("ABCDEF")]
    alt = plots.lattice(apriori(baskets, min_count=1)).alt
    assert "{A, B, C, D, E, F}" in alt
    assert "63 are frequent" in alt


def test_the_hash_tree_picture_marks_what_is_compared(monkeypatch):
    monkeypatch.setattr(plots.hashing, "tree_diagram", lambda root, *_: [root])
    boxes = plots.hash_tree(hash_tree(CANDIDATES), {1, 2, 3, 5, 6})
    for box in boxes:
        boxes += box.children
    text = "\n".join(box.text for box in boxes)
    assert sorted(re.findall(r"(\d \d \d) ✓", text)) == ["1 2 5", "1 3 6", "3 5 6"]
    assert text.count("✗") == 6
    assert sum(box.bold and not box.children for box in boxes) == 5


@pytest.mark.parametrize("baskets", [None, [{"tea", "jam"}, {"tea"}], [{"tea"}]])
def test_the_apriori_explorer_shows_the_librarys_result(baskets):
    explorer = widgets.apriori(baskets)
    for at in sweep(explorer, 5):
        found, text = apriori(baskets or LETTERS, min_count=at["min_count"]), str(explorer.working)
        assert f"all levels: {len(found.rules(at['percent'] / 100))}\n" in f"{text}\n"
        if at["level"] <= len(found.levels):
            assert f"Frequent: {found.sizes[at['level'] - 1]}." in text
        else:
            assert "has stopped" in text


def test_the_apriori_explorer_shows_both_the_most_and_the_least_confident_rules():
    (table,) = tables(widgets.apriori().working)
    assert (table.rows[0][2][-3:], table.rows[-1][2][-5:]) == ("= 1", "0.750")


def test_the_hash_tree_explorer_shows_the_librarys_result():
    sent = [{1, 2, 3, 5, 6}, {1, 4}, range(1, 10), {1, 4, 7}]
    explorer = widgets.hash_tree(CANDIDATES, sent)
    for at in sweep(explorer):
        visit = hash_tree(CANDIDATES, max_leaf=at["max_leaf"]).visit(sent[at["transaction"] - 1])
        expected = f"compared: {len(visit.compared)} of 15" if visit.leaves else "too few items"
        assert expected in str(explorer.working)
    default = widgets.hash_tree()
    assert all("Leaves reached" in str(default.working) for _ in sweep(default))
