"""Numbers and formulas say the same thing in every medium."""

import math
import random
from fractions import Fraction

import pytest

from course_lib.plots.diagram import Box
from course_lib.plots.tree_layout import layout
from course_lib.working import Conclusion, Equation, Heading, Listing, Sentence, Table, Working
from course_lib.working.maths import TEXT, typeset
from course_lib.working.numbers import decimal, exact, term
from tests.support import HOSTILE, assert_labels_stay_text, assert_true_equations, evaluate


def expression(rng, depth):
    if not depth:
        return rng.choice(["2", "7", "0.25", "1.5e-05"])
    a, b = (expression(rng, rng.randrange(depth)) for _ in range(2))
    shapes = [
        "({}+{})",
        "({}-{})",
        "({}*{})",
        "({}/({}**2+1))",
        "({}/3/({}**2+1))",
        "(-{}*{})",
        "(-{})",
    ]
    return rng.choice([*shapes, "({}**2)", "sqrt({}**2)", "(2/(3/{}**0))"]).format(a, b)


def test_typesetting_keeps_a_formula_s_value():
    rng = random.Random(0)
    for _ in range(1000):
        source = expression(rng, 4)
        assert evaluate(typeset(source, TEXT)) == pytest.approx(eval(source, vars(math))), source


def test_fractions_are_found_and_never_invented():
    rng = random.Random(0)
    for _ in range(2000):
        a, b = rng.randrange(-300, 300), rng.randrange(1, 150)
        assert exact(1 - (1 - a / b)) == Fraction(a, b)
        x = math.log2(rng.random()) * 10 ** rng.randrange(-20, 3)
        assert exact(x) is None
        assert float(decimal(x)) == pytest.approx(x, rel=5.1e-3)
        assert evaluate(term(x)) == pytest.approx(x, rel=5.1e-4)


def test_an_equation_reads_as_on_paper():
    equation = Equation("recall", "TP / (TP + FN)", "7 / (7 + 2)", 7 / 9)
    assert str(Working([equation])) == "  recall = TP / (TP + FN) = 7 / (7 + 2) = 7/9 ≈ 0.778"


def test_a_false_equation_is_caught():
    with pytest.raises(AssertionError):
        assert_true_equations([Equation("recall", "", "7 / (7 + 3)", 7 / 9)])


@pytest.mark.parametrize("label", HOSTILE)
def test_labels_stay_text_in_every_step(label):
    steps = [step(label) for step in (Heading, Sentence, Conclusion, Listing)]
    working = Working([*steps, Equation(label, "", "", 1), Table([label], [[label]])])
    assert_labels_stay_text(working)
    assert str(working).count(label) == 7


@pytest.mark.parametrize("down", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_no_labels_of_a_tree_overlap(seed, down):
    rng = random.Random(seed)

    def tree(depth, branch=""):
        labels = ["W" * rng.randrange(1, 15) for _ in range(rng.randrange(2, 5) if depth else 0)]
        below = [tree(rng.randrange(depth), label) for label in labels]
        return Box(
            "\n".join(["m" * rng.randrange(1, 20)] * rng.randrange(1, 4)),
            branch=branch,
            children=below,
        )

    boxes, _ = layout(tree(4), down)
    for i, (one, here) in enumerate(boxes):
        for other, there in boxes[:i]:
            assert any(abs(here[k] - there[k]) >= (one.size[k] + other.size[k]) / 2 for k in (0, 1))
