"""Statements on chapter 3, each with a false twin."""

from collections.abc import Iterator

import pandas as pd
from numpy.random import Generator

from course_lib import trees
from course_lib.explanations.impurities import Counts, impurity_step
from course_lib.explanations.splits import ranking
from course_lib.language import N_, V_, tr, word
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.question import Question
from course_lib.practice.registry import kind
from course_lib.working import Sentence, Step


@kind("trees.concepts", N_("Which statement about trees is true"))
def concepts(rng: Generator) -> Question:
    hints = [
        tr("Try each statement on an extreme case."),
        tr("Think of equally frequent classes, of an identifier, and of very uneven branches."),
    ]
    return which_is_true(rng, claims(int(rng.integers(3, 7))), hints)


def _against_identifier(group: str, criterion: str) -> Iterator[Step]:
    """The ranking of an identifier and of an attribute with these values, one letter a record."""
    columns = {V_("id"): "abcdefgh", V_("group"): group, "class": "++++----"}
    table = pd.DataFrame({name: list(values) for name, values in columns.items()})
    yield Sentence(tr("Here id names each of 8 records."))
    yield from ranking(trees.compare(table, criterion=criterion))


def claims(c: int) -> list[Claim]:
    even, uneven = Counts.of([1] * c), Counts.of([1, 1, 2 * c])
    return [
        Claim(
            "trees.gini-range",
            tr("With {c} equally frequent classes, the Gini index is below 1.", c=c),
            tr("With {c} equally frequent classes, the Gini index can reach 1.", c=c),
            tr("Σ p² is never 0, so Gini never reaches 1."),
            [impurity_step(word("Gini"), even, "gini")],
        ),
        Claim(
            "trees.entropy-range",
            tr("With {c} classes, the entropy of a node can be greater than 1.", c=c),
            tr("With {c} classes, the entropy of a node is never greater than 1.", c=c),
            tr("That limit holds for two classes only."),
            [impurity_step(word("entropy"), even, "entropy")],
        ),
        Claim(
            "trees.gain-bias",
            tr("Information gain favours the attributes with many values."),
            tr("Information gain favours the attributes with few values."),
            tr("An identifier makes every branch pure, so no attribute gains more."),
            _against_identifier("xxxxxyyy", "entropy"),
        ),
        Claim(
            "trees.ratio-identifier",
            tr("The gain ratio can still put an identifier at the root."),
            tr("The gain ratio always keeps an identifier from the root."),
            tr("The ratio lowers an identifier's score, but the others may score lower still."),
            _against_identifier("xxxyxyyy", "gain_ratio"),
        ),
        Claim(
            "trees.split-information",
            tr("The split information depends only on the sizes of the branches."),
            tr("The split information depends only on the number of branches."),
            tr("It is log2 of their number only when the branches are of equal size."),
            [impurity_step(word("split information"), uneven, "entropy", formula=False)],
        ),
        Claim(
            "trees.gain-sign",
            tr("The information gain of a split is never negative."),
            tr("The information gain of a poor split can be negative."),
            tr("The weighted entropy of the branches is at most that of their parent."),
        ),
        Claim(
            "trees.child-entropy",
            tr("One branch of a split can have a higher entropy than its parent."),
            tr("Each branch of a split has a lower entropy than its parent."),
            tr(
                "Only the weighted mean cannot rise: a node (5, 1) can split into (4, 0) and (1, "
                "1)."
            ),
        ),
        Claim(
            "trees.nominal-once",
            tr("ID3 never tests a nominal attribute twice on the way to a leaf."),
            tr("CART never tests a numeric attribute twice on the way to a leaf."),
            tr("A number that was cut once can be cut again lower down, at another threshold."),
        ),
        Claim(
            "trees.greedy",
            tr("A greedy algorithm may miss the smallest tree that fits the records."),
            tr("A greedy algorithm finds the smallest tree that fits the records."),
            tr(
                "It takes the best split at each node and never goes back, so it can miss a "
                "smaller tree."
            ),
        ),
        Claim(
            "trees.cart-binary",
            tr("A node of a CART tree always has two branches, unless it is a leaf."),
            tr("A node of a CART tree can have three branches, if it tests three values."),
            tr("CART divides the values into two groups, however many there are."),
        ),
        Claim(
            "trees.ratio-denominator",
            tr("The gain ratio divides the gain by the entropy of the branch sizes."),
            tr("The gain ratio divides the gain by the entropy of the parent node."),
            tr(
                "Every attribute has the same parent, so that division would never change the "
                "winner."
            ),
        ),
        Claim(
            "trees.same-winner",
            tr("At one node, the largest gain always goes with the lowest weighted impurity."),
            tr("At one node, the largest gain always goes with the purest single branch."),
            tr("A tiny pure branch counts for little, since each branch is weighted by its size."),
        ),
        Claim(
            "trees.rules",
            tr("A complete record meets at most one of the rules read from a tree."),
            tr("A complete record may meet several of the rules read from a tree."),
            tr("The branches of a test exclude each other, so the rules do too."),
        ),
        Claim(
            "trees.leaf-errors",
            tr("A leaf of a fully grown tree is mixed only if its records have the same values."),
            tr("A leaf of a fully grown tree is mixed only if its records have missing values."),
            tr(
                "Records that agree on every attribute and differ in class cannot be parted by "
                "any test."
            ),
        ),
    ]
