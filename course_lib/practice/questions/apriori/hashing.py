"""The question on the hash tree, and what a marker knows of its steps."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, islice

from numpy.random import Generator

from course_lib import association
from course_lib.association import HashTree, Visit
from course_lib.association.checks import Items
from course_lib.association.hashing import Node
from course_lib.explanations import explain
from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.hashing import below, node_key, stored
from course_lib.explanations.itemsets import family, written
from course_lib.language import N_, tr
from course_lib.practice.guides import Guide, guides_of
from course_lib.practice.parts import Count
from course_lib.practice.question import Question
from course_lib.practice.questions.apriori import mistakes as m
from course_lib.practice.questions.apriori.drawing import ask_sets, some
from course_lib.practice.registry import kind, require
from course_lib.working import Sentence
from course_lib.working.numbers import itemset
from course_lib.working.slots import ref


@guides_of.register
def _tree(tree: HashTree, *, limit: int = LIMIT) -> dict[str, Guide]:
    if len(tree.candidates) > 2 * limit:
        return {}
    guides, nodes = {}, list(below(tree.root))
    hashes = {c: tuple(map(tree.hash, c)) for c in tree.candidates}
    for parent in (tree.root, *nodes):
        depth = len(parent.path)
        for branch, node in parent.children.items():
            shifted = tuple((h - 1) % tree.branches for h in node.path)
            guides[node_key(node)] = Guide(
                tr("Hash item number {n} of each candidate that gets this far.", n=depth + 1),
                m.SHIFTED(family(c for c in hashes if hashes[c][: depth + 1] == shifted)),
                *(
                    m.WRONG_PLACE(family(c for c in stored(parent) if hashes[c][place] == branch))
                    for place in range(tree.size)
                    if place != depth
                ),
                m.FROM_ALL(family(c for c in hashes if hashes[c][depth] == branch)),
            )
    inner = 1 + len(nodes) - len(tree.leaves)
    miscounts = [len(nodes), len(nodes) + 1, 1 + inner * (tree.branches - 1)]
    guides["leaves"] = Guide(
        tr("Count the nodes that were not split."),
        m.ONE_SPLIT(len(tree.root.children)),
        m.ALWAYS_SPLIT(len(set(hashes.values()))),
        m.FULL_SPLIT(len(replace(tree, max_leaf=tree.max_leaf - 1).leaves)),
        *(m.NOT_LEAVES(n) for n in miscounts if n != len(tree.leaves)),
    )
    return guides


def _hashing_all(tree: HashTree, node: Node, rest: Items) -> Iterator[Items]:
    """The candidates met by hashing every later item, whether or not enough others follow it."""
    yield from node.candidates
    for branch, child in node.children.items():
        for i in [i for i, item in enumerate(rest) if tree.hash(item) == branch][:1]:
            yield from _hashing_all(tree, child, rest[i + 1 :])


@guides_of.register
def _visit(visit: Visit, *, limit: int = LIMIT) -> dict[str, Guide]:
    tree, t = visit.tree, visit.transaction
    if len(tree.candidates) > 2 * limit or not tree.size <= len(t) <= limit:
        return {}
    subsets = list(islice(combinations(t, tree.size), 10 * limit))
    met = sum(len(leaf.candidates) for _, leaf in islice(visit.routes(), 10 * limit) if leaf)
    miscounts = [m.LEAVES(len(visit.leaves)), m.AGAIN(met), m.OWN_SUBSETS(len(subsets))]
    return {
        "first": Guide(
            tr("Which items can be the first of an itemset of t?"),
            m.TOO_LATE(frozenset(t)),
            m.ONE_ROUTE(frozenset(t[:1])),
            m.TOO_LATE(frozenset(t[:-1])),
        ),
        "compared": Guide(
            tr("Follow each route down to a leaf, and take all that the leaf holds."),
            m.TOO_LATE(family(_hashing_all(tree, tree.root, t))),
            m.ALL_STORED(family(tree.candidates)),
            m.MATCHES(family(visit.matched)),
            m.ONE_ROUTE(family(tree.visit(t[: tree.size]).compared)),
            m.OWN_SUBSETS(family(subsets)),
        ),
        "comparisons": Guide(
            tr("Count each candidate of those leaves once."),
            *(mistake for mistake in miscounts if mistake.value != len(visit.compared)),
        ),
        "matched": Guide(
            tr("Keep the candidates whose items are all in t."),
            m.COMPARED.by(ref("compared")),
            m.OWN_SUBSETS(family(subsets)),
        ),
    }


@kind("apriori.hash-tree", N_("Build a hash tree, and send a transaction down it"))
def hash_tree(rng: Generator) -> Question:
    digits = range(1, 10)
    t = sorted(some(rng, digits, 5))
    drawn = some(rng, list(combinations(t, 3)), 2) + some(rng, list(combinations(digits, 3)), 9)
    tree = association.hash_tree(sorted(drawn))
    visit, n = tree.visit(t), len(tree.candidates)
    require(n == 11 and max(len(leaf.candidates) for leaf in tree.leaves) <= 3)
    require(set(_hashing_all(tree, tree.root, visit.transaction)) != set(visit.compared))
    deep = len({tuple(map(tree.hash, candidate)) for candidate in tree.candidates})
    leaves = [m.ONE_SPLIT(len(tree.root.children)), m.ALWAYS_SPLIT(deep)]
    compared = [m.ALL_STORED(n), m.MATCHES(len(visit.matched))]
    store = tr(
        "Store these candidates in a hash tree: {itemsets}.", itemsets=written(tree.candidates)
    )
    method = tr(
        "Use h(p) = (p − 1) mod 3, on the first item at the root, on the second below it, and so "
        "on. Split a node only if it has more than 3 candidates. Then send the transaction "
        "t = {t} down the tree, hashing only the items that can come next in a 3-itemset of t.",
        t=itemset(t),
    )
    how_many = tr("With how many different candidates is t compared?")
    raised = ask_sets("matched", tr("Whose counts does t raise?"), visit.matched, tree.candidates)
    return Question(
        [Sentence(store), Sentence(method)],
        Count(
            tr("How many leaves hold at least one candidate?"),
            len(tree.leaves),
            leaves,
            key="leaves",
        ),
        Count(how_many, len(visit.compared), compared, key="comparisons"),
        replace(raised, universe=digits, mistakes=[m.COMPARED(family(visit.compared))]),
        hints=[
            tr("1, 4 and 7 go left; 2, 5 and 8 go to the middle; 3, 6 and 9 go right."),
            tr(
                "At the root, hash only the first three items of t: two more must be able to "
                "follow."
            ),
            tr("Compare t with all that is in a leaf it reaches, and count each leaf once."),
        ],
        solution=explain(tree) + explain(visit),
        guides=guides_of(tree) | guides_of(visit),
        apart=[m.SHIFTED],
    )
