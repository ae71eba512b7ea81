"""The working of a hash tree, and of a transaction's routes through it."""

from collections.abc import Iterable
from itertools import islice

from course_lib.association import HashTree, Visit
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.working import Conclusion, Sentence, Step, Table, Working
from course_lib.working.numbers import itemset, plain
from course_lib.working.phrases import listed


@explains
def _tree(tree: HashTree, *, limit: int = LIMIT) -> Working:
    leaves = tree.leaves
    rows = [[_path(tree, n.path), listed(n.candidates, limit, itemset)] for n in leaves[:limit]]
    return Working(
        [
            *_hash_function(tree, limit),
            Sentence(
                "The root hashes each candidate's first item, the next level its second item, and "
                f"so on. A node with more than {tree.max_leaf} candidates is split if it can be."
            ),
            Table(["way to the leaf", "candidates"], rows),
            *left_out(len(leaves), limit),
            Conclusion(f"Candidates stored: {len(tree.candidates):,}. Leaves: {len(leaves):,}."),
        ]
    )


def _hash_function(tree: HashTree, limit: int) -> list[Step]:
    rule = f"The hash function is h(p) = (p − 1) mod {tree.branches}."
    if tree.numbers:
        rule += " The items are put in order and numbered from 1, and p is an item's number."
    shares = list(tree.items_by_branch().items())[:limit]
    rows = [[h, _path(tree, [h]), listed(items, limit)] for h, items in shares]
    return [Sentence(rule), Table(["h(p)", "branch", "items"], rows)]


@explains
def _visit(visit: Visit, *, limit: int = LIMIT) -> Working:
    size = visit.tree.size
    method = Sentence(
        f"The transaction is t = {itemset(visit.transaction)}. At each node, hash in turn every "
        f"item that can come next in a {size}-itemset of t. Stop at a leaf."
    )
    if len(visit.transaction) < size:
        return Working([method, Conclusion("It has too few items to contain any candidate.")])
    return Working([method, *_routes(visit, limit)])


def _routes(visit: Visit, limit: int) -> list[Step]:
    """A transaction's routes, and what it is compared with. Routes that find a match are marked."""
    routes = list(islice(visit.routes(), limit + 1))
    rows, marked, seen, matched = [], [], set(), visit.matched
    for i, (hashed, leaf) in enumerate(routes[:limit]):
        if leaf is None or leaf in seen:
            met = "an empty branch" if leaf is None else "a leaf already reached"
        else:
            met = listed(leaf.candidates, limit, itemset)
            marked += [i] if set(matched) & set(leaf.candidates) else []
        seen.add(leaf)
        way = _path(visit.tree, map(visit.tree.hash, hashed))
        rows.append([", ".join(map(plain, hashed)) or "none", way, met])
    more = Sentence(f"Only the first {limit} routes are shown. Pass limit= to explain for more.")
    return [
        Table(["items hashed", "way", "compared with"], rows, marked),
        *[more] * (len(routes) > limit),
        Conclusion(
            f"Leaves reached: {len(visit.leaves)} of {len(visit.tree.leaves)}. "
            f"Candidates compared: {len(visit.compared)} of {len(visit.tree.candidates)}. "
            f"Contained in t, so counted: {listed(matched, max(limit, LIMIT), itemset) or 'none'}."
        ),
    ]


def _path(tree: HashTree, path: Iterable[int]) -> str:
    names = {2: ["left", "right"], 3: ["left", "middle", "right"]}.get(tree.branches)
    return ", ".join(names[h] if names else f"h = {h}" for h in path) or "the root"
