"""The hash tree, which spares a transaction most of its comparisons with the candidates."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from numbers import Integral
from typing import Any, NamedTuple

from course_lib import inputs
from course_lib.association import checks
from course_lib.association.checks import Items
from course_lib.language import tr
from course_lib.progress import progress
from course_lib.spelling import meaning


@dataclass(frozen=True, eq=False)
class Node:
    """`path` lists the branches from the root. A leaf has candidates, and any other, children."""

    path: tuple[int, ...]
    candidates: tuple[Items, ...]
    children: dict[int, "Node"]

    def leaves(self) -> list["Node"]:
        """The leaves from here down, from left to right."""
        return [leaf for child in self.children.values() for leaf in child.leaves()] or [self]


class Route(NamedTuple):
    """The items hashed on the way down, and the leaf they lead to: None for an empty branch."""

    hashed: Items
    leaf: Node | None


@dataclass(frozen=True, eq=False, repr=False)
class HashTree:
    """Candidates of `size` items. At depth d, a candidate follows the hash of its d-th item."""

    candidates: tuple[Items, ...]
    branches: int
    max_leaf: int
    numbers: dict[Hashable, int]  # 1, 2, ... for named items; empty if the items are numbers

    @property
    def size(self) -> int:
        return len(self.candidates[0])

    def hash(self, item: Any) -> int:
        """h(p) = (p - 1) mod `branches`, where 0 is the left branch."""
        return int(self.numbers.get(item, item) - 1) % self.branches

    def items_by_branch(self) -> dict[int, list[Any]]:
        """The candidates' items, grouped by their hash."""
        items = sorted(checks.in_order(set().union(*self.candidates)), key=self.hash)
        return {branch: list(group) for branch, group in groupby(items, self.hash)}

    @cached_property
    def root(self) -> Node:
        return self._grow((), self.candidates)

    def _grow(self, path: tuple[int, ...], candidates: Collection[Items]) -> Node:
        if len(candidates) <= self.max_leaf or len(path) == self.size:
            return Node(path, tuple(candidates), {})
        buckets = defaultdict(list)
        for candidate in candidates:
            buckets[self.hash(candidate[len(path)])].append(candidate)
        return Node(path, (), {h: self._grow((*path, h), buckets[h]) for h in sorted(buckets)})

    @property
    def leaves(self) -> list[Node]:
        """From left to right."""
        return self.root.leaves()

    def visit(self, transaction: Collection[Hashable]) -> "Visit":
        """Send one transaction down the tree. An item that looks mistyped is refused."""
        items, stored = checks.itemset(transaction, "transaction"), set().union(*self.candidates)
        meanings = set(map(meaning, stored))
        checks.known([item for item in items if meaning(item) in meanings], "transaction", stored)
        return self._visit(items)

    def _visit(self, items: Items) -> "Visit":
        usable = tuple(i for i in items if (i in self.numbers if self.numbers else _is_whole(i)))
        if items and not usable and not self.numbers:
            message = tr("The candidates hold numbers, but the transaction holds {items}.")
            raise ValueError(message.format(items=inputs.listing(items)))
        leaves = tuple(self.reach(self.root, usable)) if len(usable) >= self.size else ()
        return Visit(self, usable, leaves, tuple(item for item in items if item not in usable))

    def choices(self, node: Node, rest: Items) -> Iterator[tuple[Any, Items]]:
        """Each item that can be hashed at a node, and what follows it. Enough must be left over."""
        still_needed = self.size - len(node.path) - 1
        return ((rest[i], rest[i + 1 :]) for i in range(len(rest) - still_needed))

    def reach(self, node: Node, rest: Items) -> Iterator[Node]:
        """The leaves that the rest of a transaction leads to, from a node."""
        if not node.children:
            yield node
            return
        # The first item to take a branch leaves the most items, so it reaches all that others do.
        first: dict[int, Items] = {}
        for item, after in self.choices(node, rest):
            first.setdefault(self.hash(item), after)
        for branch, child in node.children.items():
            if branch in first:
                yield from self.reach(child, first[branch])

    def count(self, baskets: Iterable[Collection[Hashable]]) -> dict[frozenset, int]:
        """Each candidate's support count, from one pass over the baskets."""
        counts = dict.fromkeys(self.candidates, 0)
        for basket in progress(checks.baskets(baskets), tr("Counting")):
            for candidate in self._visit(checks.itemset(basket, "baskets")).matched:
                counts[candidate] += 1
        return {frozenset(candidate): count for candidate, count in counts.items()}

    def __repr__(self) -> str:
        return f"HashTree(candidates={len(self.candidates)}, leaves={len(self.leaves)})"


@dataclass(frozen=True, eq=False, repr=False)
class Visit:
    """The leaves that a transaction reaches, each once however many routes lead to it."""

    tree: HashTree
    transaction: Items
    leaves: tuple[Node, ...]
    ignored: Items  # the transaction's other items, which the tree has no number for

    @property
    def compared(self) -> list[Items]:
        """The candidates in those leaves."""
        return [candidate for leaf in self.leaves for candidate in leaf.candidates]

    @property
    def matched(self) -> list[Items]:
        """The candidates that the transaction contains, whose counts go up by one."""
        return list(filter(set(self.transaction).issuperset, self.compared))

    def routes(self) -> Iterator[Route]:
        """Every way down, as it is traced by hand. A long transaction has very many."""

        def descend(node: Node | None, hashed: Items, rest: Items) -> Iterator[Route]:
            if node is None or not node.children:
                yield Route(hashed, node)
                return
            for item, after in self.tree.choices(node, rest):
                yield from descend(node.children.get(self.tree.hash(item)), (*hashed, item), after)

        if len(self.transaction) >= self.tree.size:
            yield from descend(self.tree.root, (), self.transaction)

    def __repr__(self) -> str:
        leaves, compared, matched = len(self.leaves), len(self.compared), len(self.matched)
        return f"Visit({leaves=}, {compared=}, {matched=})"


def hash_tree(
    candidates: Iterable[Collection[Hashable]], *, branches: int = 3, max_leaf: int = 3
) -> HashTree:
    """Store candidates of one size. A leaf with more than `max_leaf` of them is split.

    Items that are not all whole numbers are numbered 1, 2, ... in order, to be hashed.

    >>> from course_lib import datasets
    >>> tree = hash_tree(datasets.load("hash_tree_candidates"))
    >>> tree.visit({1, 2, 3, 5, 6}).matched
    [(1, 2, 5), (1, 3, 6), (3, 5, 6)]
    """
    itemsets = checks.of_one_size(candidates, "candidates")
    items = checks.in_order(frozenset().union(*itemsets))
    numbers = {} if all(map(_is_whole, items)) else {item: p for p, item in enumerate(items, 1)}
    return HashTree(
        tuple(itemsets),
        inputs.whole("branches", branches, 2),
        inputs.whole("max_leaf", max_leaf, 1),
        numbers,
    )


def _is_whole(item: Any) -> bool:
    return isinstance(item, Integral) or (isinstance(item, float) and item.is_integer())
