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
from course_lib.practice.parts import Count, known
from course_lib.practice.question import Question
from course_lib.practice.questions.apriori.drawing import ask_sets, some
from course_lib.practice.registry import kind, require
from course_lib.working import Sentence
from course_lib.working.numbers import itemset
from course_lib.working.slots import ref

SHIFTED = known(
    "apriori.shifted-hash", N_("You hashed p itself. Take 1 from it before you divide.")
)
WRONG_PLACE = known(
    "apriori.wrong-place",
    N_("The root hashes the first item, the next level the second, and so on."),
)
FROM_ALL = known("apriori.from-all", N_("A node shares out only the candidates that reached it."))
ONE_SPLIT = known(
    "apriori.one-split", N_("Split again wherever a node still holds too many candidates.")
)
ALWAYS_SPLIT = known(
    "apriori.always-split", N_("Do not split a node whose candidates fit in a leaf.")
)
FULL_SPLIT = known(
    "apriori.full-leaf",
    N_("A leaf may be full. Split it only when it holds more than its capacity."),
)
NOT_LEAVES = known(
    "apriori.not-leaves",
    N_("Count only the leaves that hold a candidate: no empty branch, and no inner node."),
)
TOO_LATE = known(
    "apriori.too-late",
    N_("Hash an item only if enough items follow it in t to complete an itemset."),
)
ONE_ROUTE = known(
    "apriori.one-route",
    N_("A transaction takes several routes: one for each item that can come next."),
)
ALL_STORED = known(
    "apriori.all-candidates", N_("That is every candidate, but t does not reach every leaf.")
)
MATCHES = known(
    "apriori.matches", N_("Take all that the leaves reached hold, whether t contains it or not.")
)
LEAVES = known(
    "apriori.leaves-for-candidates",
    N_("That is the number of leaves reached. Count the candidates in them."),
)
AGAIN = known("apriori.leaf-again", N_("A leaf that several routes reach is opened only once."))
COMPARED = known(
    "apriori.compared", N_("Reaching a leaf is not enough: t must contain a candidate to count it.")
)
OWN_SUBSETS = known(
    "apriori.own-subsets",
    N_("Those are the itemsets of t itself. Only the stored candidates matter."),
)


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
                SHIFTED(family(c for c in hashes if hashes[c][: depth + 1] == shifted)),
                *(
                    WRONG_PLACE(family(c for c in stored(parent) if hashes[c][place] == branch))
                    for place in range(tree.size)
                    if place != depth
                ),
                FROM_ALL(family(c for c in hashes if hashes[c][depth] == branch)),
            )
    inner = 1 + len(nodes) - len(tree.leaves)
    miscounts = [len(nodes), len(nodes) + 1, 1 + inner * (tree.branches - 1)]
    guides["leaves"] = Guide(
        tr("Count the nodes that were not split."),
        ONE_SPLIT(len(tree.root.children)),
        ALWAYS_SPLIT(len(set(hashes.values()))),
        FULL_SPLIT(len(replace(tree, max_leaf=tree.max_leaf - 1).leaves)),
        *(NOT_LEAVES(n) for n in miscounts if n != len(tree.leaves)),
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
    miscounts = [LEAVES(len(visit.leaves)), AGAIN(met), OWN_SUBSETS(len(subsets))]
    return {
        "first": Guide(
            tr("Which items can be the first of an itemset of t?"),
            TOO_LATE(frozenset(t)),
            ONE_ROUTE(frozenset(t[:1])),
            TOO_LATE(frozenset(t[:-1])),
        ),
        "compared": Guide(
            tr("Follow each route down to a leaf, and take all that the leaf holds."),
            TOO_LATE(family(_hashing_all(tree, tree.root, t))),
            ALL_STORED(family(tree.candidates)),
            MATCHES(family(visit.matched)),
            ONE_ROUTE(family(tree.visit(t[: tree.size]).compared)),
            OWN_SUBSETS(family(subsets)),
        ),
        "comparisons": Guide(
            tr("Count each candidate of those leaves once."),
            *(mistake for mistake in miscounts if mistake.value != len(visit.compared)),
        ),
        "matched": Guide(
            tr("Keep the candidates whose items are all in t."),
            COMPARED.by(ref("compared")),
            OWN_SUBSETS(family(subsets)),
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
    leaves = [ONE_SPLIT(len(tree.root.children)), ALWAYS_SPLIT(deep)]
    compared = [ALL_STORED(n), MATCHES(len(visit.matched))]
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
        replace(raised, universe=digits, mistakes=[COMPARED(family(visit.compared))]),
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
        apart=[SHIFTED],
    )
