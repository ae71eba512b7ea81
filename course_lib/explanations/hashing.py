"""The working of a hash tree, and of a transaction's routes through it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from course_lib.association import HashTree, Visit
from course_lib.association.checks import Items, in_order
from course_lib.association.hashing import Node
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.explanations.itemsets import set_slot, written
from course_lib.language import V_, tr, word
from course_lib.working import Conclusion, Equation, Sentence, Slot, Step, Table, Working
from course_lib.working.numbers import grouped, itemset, joined
from course_lib.working.phrases import listed
from course_lib.working.slots import has, ref, where

_BRANCHES = {2: [V_("left"), V_("right")], 3: [V_("left"), V_("middle"), V_("right")]}


@explains
def _tree(tree: HashTree, *, limit: int = LIMIT) -> Working:
    nodes, leaves = list(below(tree.root)), tree.leaves
    method = tr(
        "The root hashes each candidate's first item, the next level its second item, and so on. "
        "A node with more than {most} candidates is split if it can be.",
        most=tree.max_leaf,
    )
    whole = len(nodes) <= limit and len(tree.candidates) <= 2 * limit
    sizes = [f"min(1, len({ref(node_key(leaf))}))" for leaf in leaves if whole and leaf.path]
    total = Slot("leaves", len(leaves), " + ".join(sizes), tr("How many leaves hold a candidate?"))
    totals = tr("Candidates stored: {n}. Leaves: {leaves}.")
    return Working(
        [
            *_hash_function(tree, limit),
            Sentence(method),
            *(_node(tree, node, limit, whole) for node in nodes[:limit]),
            *left_out(len(nodes), limit),
            Conclusion(
                totals.format(n=grouped(len(tree.candidates)), leaves=grouped(len(leaves))), total
            ),
        ]
    )


def below(node: Node) -> Iterator[Node]:
    """The nodes under this one, from left to right, each before its own."""
    for child in node.children.values():
        yield child
        yield from below(child)


def stored(node: Node) -> list[Items]:
    """The candidates that pass through a node."""
    return [candidate for leaf in node.leaves() for candidate in leaf.candidates]


def node_key(node: Node) -> str:
    return ".".join(map(str, ["node", *node.path]))


def _items(tree: HashTree) -> Items:
    return in_order(set().union(*tree.candidates))


def _node(tree: HashTree, node: Node, limit: int, asked: bool) -> Sentence:
    way, held = _path(tree, node.path), stored(node)
    text = (
        tr("Node to split ({way}): {itemsets}.")
        if node.children
        else tr("Leaf ({way}): {itemsets}.")
    )
    text = text.format(way=way, itemsets=written(held, 2 * limit))
    if not asked:
        return Sentence(text)
    *above, last = node.path
    parent, rule = ".".join(map(str, ["node", *above])), ""
    if above:
        rule = where(
            {c: has(parent, c) for c in tree.candidates if tree.hash(c[len(above)]) == last}
        )
    ask = tr("Which candidates take this way: {way}?", way=way)
    return Sentence(text, set_slot(node_key(node), held, rule, ask, _items(tree)))


def _hash_function(tree: HashTree, limit: int) -> list[Step]:
    rule = tr("The hash function is h(p) = (p − 1) mod {n}.", n=tree.branches)
    if tree.numbers:
        rule += " " + tr("The items are put in order and numbered from 1: p is an item's number.")
    shares = list(tree.items_by_branch().items())[:limit]
    rows = [[h, _path(tree, [h]), listed(items, limit)] for h, items in shares]
    return [Sentence(rule), Table(["h(p)", tr("branch"), tr("items")], rows)]


@explains
def _visit(visit: Visit, *, limit: int = LIMIT) -> Working:
    tree, t = visit.tree, visit.transaction
    method = tr(
        "The transaction is t = {t}. At each node, hash in turn every item that can come next in "
        "a {size}-itemset of t. Stop at a leaf.",
        t=itemset(t),
        size=tree.size,
    )
    steps: list[Step] = [Sentence(method)]
    if visit.ignored:
        note = tr("No candidate holds these items, so they are left out of t: {items}.")
        steps.append(Sentence(note.format(items=listed(visit.ignored, limit))))
    if len(t) < tree.size:
        return Working([*steps, Conclusion(tr("It has too few items to contain any candidate."))])
    totals = visit_totals(visit)
    counted = tr("Contained in t, so counted: {itemsets}.", itemsets=written(visit.matched, limit))
    if len(tree.candidates) > 2 * limit or len(t) > limit:
        return Working([*steps, *routes(visit, limit), Sentence(totals), Conclusion(counted)])
    rule = where({c: has("compared", c) for c in visit.matched}) if visit.matched else ""
    raised = set_slot(
        "matched", visit.matched, rule, tr("Whose counts does t raise?"), _items(tree)
    )
    steps += [*_compared(visit), *routes(visit, limit)]
    number = f"len({ref('compared')})"
    steps.append(Equation(tr("comparisons"), "", "", len(visit.compared), "comparisons", number))
    return Working([*steps, Sentence(totals), Conclusion(counted, raised)])


def visit_totals(visit: Visit) -> str:
    return tr(
        "Leaves reached: {reached} of {leaves}. Candidates compared: {compared} of {n}.",
        reached=len(visit.leaves),
        leaves=len(visit.tree.leaves),
        compared=len(visit.compared),
        n=len(visit.tree.candidates),
    )


def _compared(visit: Visit) -> list[Step]:
    """The items that the root hashes, and the candidates that they lead to."""
    tree, t = visit.tree, visit.transaction
    steps: list[Step] = []
    reached_by: dict[Items, list[str]] = {}
    if tree.root.children:
        first = [item for item, _ in tree.choices(tree.root, t)]
        ask = tr("Which items of t does the root hash?")
        slot = Slot("first", frozenset(first), label=ask, options=t, sort="items")
        steps.append(Sentence(tr("The root hashes {items}.", items=joined(first)), slot))
    for i, item in enumerate(t):
        if child := tree.root.children.get(tree.hash(item)):
            for c in (c for leaf in tree.reach(child, t[i + 1 :]) for c in leaf.candidates):
                reached_by.setdefault(c, []).append(has("first", item))
    rule = where({c: " or ".join(ways) for c, ways in reached_by.items()}) if reached_by else ""
    ask = tr("Which candidates are in the leaves that t reaches?")
    text = tr("The routes below lead to: {itemsets}.", itemsets=written(visit.compared))
    return [*steps, Sentence(text, set_slot("compared", visit.compared, rule, ask, _items(tree)))]


def routes(visit: Visit, limit: int) -> list[Step]:
    """A transaction's routes, and what it is compared with. Routes that find a match are marked."""
    ways = list(islice(visit.routes(), limit + 1))
    rows, marked, seen, matched = [], [], set(), set(visit.matched)
    for i, (hashed, leaf) in enumerate(ways[:limit]):
        if leaf is None or leaf in seen:
            met = tr("an empty branch") if leaf is None else tr("a leaf already reached")
        else:
            met = written(leaf.candidates, limit)
            marked += [i] if matched & set(leaf.candidates) else []
        seen.add(leaf)
        rows.append([joined(hashed) or "–", _path(visit.tree, map(visit.tree.hash, hashed)), met])
    table = Table([tr("items hashed"), tr("way"), tr("compared with")], rows, marked)
    more = tr("Only the first {n} routes are shown.", n=limit)
    return [table, Sentence(more)] if len(ways) > limit else [table]


def _path(tree: HashTree, path: Iterable[int]) -> str:
    names = _BRANCHES.get(tree.branches)
    return ", ".join(word(names[h]) if names else f"h = {h}" for h in path) or tr("the root")
