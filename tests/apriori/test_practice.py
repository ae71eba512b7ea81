"""Each question is solved again here, from its printed text alone."""

import math
import random
import re
from collections import Counter
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from course_lib import association, datasets
from course_lib.practice import exercise, function_exercise, kinds, question_on, written_kinds
from tests.support import HOSTILE, assert_true_rules, drawn, questions


def sets(text):
    return [tuple(found.split(", ")) for found in re.findall(r"\{(.*?)\}", str(text))]


def sigma(baskets, items):
    return sum(set(items) <= set(basket) for basket in baskets)


def family(itemsets):
    return set(map(frozenset, itemsets))


def join(frequent):
    return [a + b[-1:] for a, b in combinations(frequent, 2) if a[:-1] == b[:-1]]


def prune(joined, frequent):
    return [c for c in joined if set(combinations(c, len(c) - 1)) <= set(frequent)]


def three_figures(x):
    return float(f"{x:.3g}")


def test_every_kind_is_solved_here():
    assert len(kinds(6)) == 9


def test_support_and_confidence():
    for q in questions("apriori.support-confidence"):
        *baskets, x, y = sets(q.given)
        both, left = sigma(baskets, x + y), sigma(baskets, x)
        assert q.answer == (left, both / len(baskets), both / left)


def test_support_and_confidence_on_an_instructors_table():
    weather = datasets.load("weather")
    baskets = [[f"{k}={v}" for k, v in row.items()] for row in weather.to_dict("records")]
    for seed in range(10):
        q = exercise("apriori.support-confidence", seed, table=weather)
        x, y = sets(q.given)
        both, left = sigma(baskets, x + y), sigma(baskets, x)
        assert q.answer == (left, both / 14, both / left)
    with pytest.raises(ValueError, match="at most 40"):
        exercise("apriori.support-confidence", table=datasets.load("titanic"))


def test_lift():
    for q in questions("apriori.lift"):
        n, both, only_x, only_y, _ = map(int, re.findall(r"\d+", str(q.given)))
        confidence, support = both / (both + only_x), (both + only_y) / n
        assert q.answer == (
            pytest.approx(confidence / support),
            "more" if confidence > support else "less",
        )
        by_hand = three_figures(three_figures(confidence) / three_figures(support))
        assert q.check(by_hand, q.answer[1])


def test_lattice():
    for q in questions("apriori.lattice"):
        n, k = map(int, re.findall(r"(\d+) items", str(q)))
        every = [s for size in range(n + 1) for s in combinations("ABCDEFGHIJ"[:n], size)]
        (rare,) = sets(q)
        assert q.answer == (sum(len(s) == k for s in every), sum(set(rare) < set(s) for s in every))


def test_join_and_prune():
    for q in questions("apriori.join-prune"):
        frequent = sets(q)
        assert q.answer == (family(join(frequent)), family(prune(join(frequent), frequent)))


def test_run():
    for q in questions("apriori.run"):
        baskets, percent = sets(q), int(re.search(r"(\d+)%", str(q))[1])
        least = math.ceil(Fraction(percent * len(baskets), 100))
        pairs, triples, more = (
            [s for s in combinations("ABCDEF", k) if sigma(baskets, s) >= least] for k in (2, 3, 4)
        )
        assert q.answer == (
            least,
            family(pairs),
            family(prune(join(pairs), pairs)),
            family(triples),
        )
        assert not more


def test_hash_tree():
    def path(items):
        return tuple((p - 1) % 3 for p in items)

    for q in questions("apriori.hash-tree"):
        *candidates, t = [tuple(map(int, s)) for s in sets(q)]
        sharing = Counter(path(c[:depth]) for c in candidates for depth in (1, 2, 3))
        leaf = {
            c: next(path(c[:d]) for d in (1, 2, 3) if sharing[path(c[:d])] <= 3) for c in candidates
        }
        reached = {path(s[:depth]) for s in combinations(t, 3) for depth in (1, 2, 3)}
        compared = sum(leaf[c] in reached for c in candidates)
        matched = family(c for c in candidates if set(c) <= set(t))
        assert q.answer == (len(set(leaf.values())), compared, matched)


def test_rules():
    for q in questions("apriori.rules"):
        *baskets, whole = sets(q)
        percent, both = int(re.search(r"(\d+)%", str(q))[1]), sigma(baskets, whole)
        sides = [*combinations(whole, 1), *combinations(whole, 2)]
        assert q.answer == family(x for x in sides if 100 * both >= percent * sigma(baskets, x))


def test_closed_and_maximal():
    for q in questions("apriori.closed-maximal"):
        baskets, listed = sets(q.given)[:7], family(sets(q.given)[7:])
        least = int(re.search(r"count of (\d)", str(q))[1])
        every = family(s for k in range(1, 6) for s in combinations("ABCDE", k))
        assert listed == {s for s in every if sigma(baskets, s) >= least}
        above = {s: [sigma(baskets, t) for t in every if s < t] for s in listed}
        maximal = {s for s in listed if max(above[s]) < least}
        assert q.answer == (maximal, {s for s in listed if sigma(baskets, s) not in above[s]})


def test_true_statement():
    true = (
        "If ABC is frequent|If AB is not|.*their confidence|The rule AB|.*each size|.*first two"
        "|.*store the candidates|.*reach a leaf and|Pruning|Raising|.*90%|.*lift of 1\\."
        "|The confidence|A maximal|The closed|.*what the join"
    )
    for q in questions("apriori.true-statement"):
        options = q.parts[0].options
        assert [name for name, text in options.items() if re.match(true, text)] == [q.answer]


def test_there_are_written_questions():
    assert len(written_kinds(6)) >= 6


def test_every_run_is_the_same_work_at_any_of_three_thresholds():
    draws = drawn("apriori.run")
    assert {q.answer[0] for q in draws} == {2, 3, 4}
    for q in draws:
        assert len(q.steps["C2"].answer) == 10
        assert 2 <= len(q.steps["C3"].answer) < len(q.steps["J3"].answer) <= 7


@pytest.mark.parametrize("name", ["join-prune", "run", "closed-maximal", "hash-tree", "rules"])
def test_every_set_has_tick_boxes_that_are_not_all_right(name):
    for q in drawn(f"apriori.{name}"):
        for part in (part for part in q.parts if part.sort == "itemsets"):
            assert part.answer < part.candidates


def typed(itemsets):
    return " ".join("{" + ", ".join(map(str, items)) + "}" for items in itemsets) or "none"


def script(q, miscounted=None, least=None):
    """A run as a student writes it, with one count put on the other side of the threshold."""
    baskets, least = sets(q), least or q.answer[0]
    keys = {step.ask: key for key, step in q.steps.items()}
    lines, candidates = {"least": least}, [(item,) for item in "ABCDEF"]
    for size in (1, 2, 3):
        counts = {c: sigma(baskets, c) for c in candidates}
        if miscounted in counts:
            counts[miscounted] = least - 1 if counts[miscounted] >= least else least
        labels = {f"σ({typed([c])})": n for c, n in counts.items()}
        lines |= {keys[label]: n for label, n in labels.items() if label in keys}
        frequent = [c for c in candidates if counts[c] >= least]
        candidates = prune(join(frequent), frequent)
        lines |= {f"F{size}": typed(frequent), f"C{size + 1}": typed(candidates)}
        lines[f"J{size + 1}"] = typed(join(frequent))
    return {key: str(line) for key, line in lines.items() if key in q.steps}


def test_all_that_follows_from_one_wrong_count_earns_its_marks():
    for seed, q in enumerate(drawn("apriori.run")[:10]):
        pair = tuple(random.Random(seed).choice(sorted(map(sorted, q.steps["C2"].answer))))
        marking = q.mark(script(q, miscounted=pair))
        (wrong,) = (key for key, status in marking.statuses.items() if status == "wrong")
        assert q.steps[wrong].ask == f"σ({typed([pair])})"
        assert marking.statuses["F2"] == "follows"


def test_all_that_follows_from_a_threshold_rounded_down_earns_its_marks():
    for q in drawn("apriori.run")[:10]:
        marking = q.mark(script(q, least=q.answer[0] - 1))
        assert [key for key in marking.statuses if marking.statuses[key] == "wrong"] == ["least"]
        assert marking.mistakes["least"] == "apriori.rounded-down"


def wrong_joins(frequent):
    tests = [
        lambda a, b: True,
        lambda a, b: a[0] == b[0],
        lambda a, b: a[1:] == b[:-1],
        lambda a, b: a[1:] == b[1:],
    ]
    pairs = [(a, b) for a, b in combinations(frequent, 2) if len({*a, *b}) == 4]
    return [[{*a, *b} for a, b in pairs if test(a, b)] for test in tests]


def wrong_methods(name, q):
    """Each blank, with what a wrong method gives there."""
    if name == "join-prune":
        frequent = sets(q)
        yield from (("J4", typed(joined)) for joined in wrong_joins(frequent))
        yield "C4", typed(join(frequent))
        yield "C4", typed(c for c in join(frequent) if c[1:] in frequent)
    elif name == "run":
        for size in (2, 3):
            every = combinations("ABCDEF", size)
            yield f"F{size}", typed(s for s in every if sigma(sets(q), s) > q.answer[0])
        yield "least", round(q.steps["threshold"].answer)
    elif name == "lift":
        n, both, only_x, only_y, _ = map(int, re.findall(r"\d+", str(q.given)))
        x, y = both + only_x, both + only_y
        for value in (both / x / y, both / x, x * y / both / n, both * n / x / x, both / y):
            yield "lift", value
    else:
        counts = {s: sigma(sets(q.given)[:7], s) for s in family(sets(q.given)[7:])}
        yield "maximal", typed(s for s in counts if len(s) == max(map(len, counts)))
        yield "maximal", typed(q.answer[1])
        yield "closed", typed(counts.keys() - q.answer[1])
        yield (
            "closed",
            typed(s for s in counts if all(counts[t] > counts[s] for t in counts if t < s)),
        )


@pytest.mark.parametrize("name", ["join-prune", "run", "lift", "closed-maximal"])
def test_a_wrong_method_never_passes_and_is_named(name):
    for q in drawn(f"apriori.{name}"):
        for key, answer in wrong_methods(name, q):
            marking = q.mark({key: answer})
            assert (marking.first_error, key in marking.mistakes) == (key, True)


@pytest.mark.parametrize("form", ["{}", "{{{}}}"])
def test_the_frequent_items_can_be_typed_as_one_set(form):
    q = exercise("apriori.run", 1)
    frequent = "".join(item for item in "ABCDEF" if sigma(sets(q), item) >= q.answer[0])
    assert q.mark({"F1": form.format(frequent)}).statuses["F1"] == "right"


def test_whole_rules_can_be_typed_for_their_left_sides():
    for q in drawn("apriori.rules"):
        whole = set(sets(q)[-1])
        assert q.check(", ".join(f"{''.join(x)}->{''.join(whole - x)}" for x in q.answer))


@pytest.mark.parametrize("items", [list("ABCDE"), [1, 2, 3, 10, 20], HOSTILE])
def test_the_blanks_of_every_working_hold_on_any_baskets(items):
    for seed in range(6):
        rng = random.Random(seed)
        baskets = [set(items), *(rng.sample(items, rng.randint(1, 4)) for _ in range(7))]
        found, limit = association.apriori(baskets, rng.choice([0.1, 0.3, 0.45])), 4 + 9 * seed
        tree = association.hash_tree(combinations(items, 2), max_leaf=1 + 2 * seed)
        triples = rng.sample(list(combinations(items, 3)), 1 + seed)
        for q in [
            question_on(found, limit=limit),
            question_on(found, level=2),
            question_on(found, "closed", "maximal", limit=limit),
            question_on(found.rules().head(8), "confidence", min_confidence=2 / 3),
            question_on(association.join_and_prune(triples)),
            question_on(association.rule(baskets, items[:2], [items[2]]), "lift"),
            question_on(association.PossibleRules(1 + 3 * seed)),
            question_on(tree),
            question_on(tree.visit(baskets[seed])),
        ]:
            assert_true_rules(q)


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        (
            "support-count",
            sigma,
            [
                lambda b, s: sum(s < one for one in b),
                lambda b, s: b.count(s),
                lambda b, s: sigma(b, sorted(s)[:2]),
            ],
        ),
        (
            "confidence",
            lambda b, x, y: sigma(b, x | y) / sigma(b, x),
            [
                lambda b, x, y: sigma(b, x | y) / len(b),
                lambda b, x, y: sigma(b, x | y) / sigma(b, y),
            ],
        ),
        (
            "candidates",
            lambda f: prune(join(f), f),
            [
                join,
                lambda f: [c for c in join(f) if c[1:] in f],
                lambda f: prune([(*a, b[-1]) for a, b in pairwise(f) if a[:-1] == b[:-1]], f),
            ],
        ),
    ],
)
def test_a_function_exercise_tells_right_from_wrong(name, right, wrong):
    task = function_exercise(f"apriori.{name}")
    assert task.check(right)
    assert [task.check(function).status for function in wrong] == ["wrong"] * len(wrong)
