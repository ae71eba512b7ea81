"""C4.5 one node and one record at a time, to check the vectorised one on random tables.

A record is (values, class, weight). `arities` gives each nominal attribute's number of values,
and None for a numeric one. A node is a dict.
"""

from itertools import pairwise
from math import log2, sqrt
from statistics import NormalDist

EPS = 1e-6


def weight(records):
    return sum(w for _, _, w in records)


def info(amounts):
    total = sum(amounts)
    return sum(-a / total * log2(a / total) for a in amounts if a > EPS)


class PlainC45:
    def __init__(self, records, arities, n_classes, confidence=0.25, min_leaf=2, raising=True):
        self.all, self.arities, self.k = records, arities, n_classes
        self.cf, self.m, self.raising = confidence, min_leaf, raising
        self.root = self.grow(records)
        self.collapse(self.root)
        self.prune(self.root, records)

    def counts(self, records):
        return [sum(w for _, c, w in records if c == label) for label in range(self.k)]

    def errors(self, records):
        return weight(records) - max(self.counts(records))

    def groups(self, records, j, threshold):
        known = [r for r in records if r[0][j] is not None]
        if self.arities[j]:
            return [[r for r in known if r[0][j] == v] for v in range(self.arities[j])]
        return [[r for r in known if (r[0][j] > threshold) == side] for side in (False, True)]

    def send(self, records, j, threshold):
        groups = self.groups(records, j, threshold)
        known = sum(map(weight, groups))
        shares = [weight(g) / known if known else 1 / len(groups) for g in groups]
        lost = [r for r in records if r[0][j] is None]
        return [
            group + [(x, c, w * share) for x, c, w in lost if share]
            for group, share in zip(groups, shares, strict=True)
        ]

    def gain(self, groups, total):
        known = [r for group in groups for r in group]
        after = sum(weight(g) * info(self.counts(g)) for g in groups)
        return (weight(known) * info(self.counts(known)) - after) / total

    def offer(self, records, j):
        total, threshold = weight(records), None
        if self.arities[j]:
            groups = self.groups(records, j, None)
            if sum(weight(g) > self.m - EPS for g in groups) < 2:
                return None
            gain = self.gain(groups, total)
        else:
            known = [r for r in records if r[0][j] is not None]
            tenth = 0.1 * weight(known) / self.k
            least = min(tenth, 25) if tenth > self.m else self.m
            gain, cuts = 0, 0
            for low, high in pairwise(sorted({r[0][j] for r in known})):
                sides = self.groups(records, j, low)
                if high - low > 1e-5 and min(map(weight, sides)) > least - EPS:
                    cuts += 1
                    if self.gain(sides, total) > gain + EPS:
                        gain, groups, middle = self.gain(sides, total), sides, (low + high) / 2
            if not cuts or (gain := gain - log2(cuts) / total) <= EPS:
                return None
            threshold = max(x[j] for x, _, _ in self.all if x[j] is not None and x[j] <= middle)
        sizes = list(map(weight, groups))
        return gain, gain / info([*sizes, total - sum(sizes)]), threshold

    def grow(self, records):
        node = {"records": records, "children": []}
        if weight(records) < 2 * self.m - EPS or self.errors(records) < EPS:
            return node
        offers = {j: o for j in range(len(self.arities)) if (o := self.offer(records, j))}
        many = [bool(n) and n >= 0.3 * len(self.all) - EPS for n in self.arities]
        gains = [o[0] for j, o in offers.items() if all(many) or not many[j]]
        best = 0
        for j, (gain, ratio, threshold) in offers.items():
            if gains and gain >= sum(gains) / len(gains) - 0.001 and ratio > best + EPS:
                best, node["test"] = ratio, (j, threshold)
        if best:
            node["children"] = [self.grow(group) for group in self.send(records, *node["test"])]
        return node

    def over_leaves(self, node, records, cost):
        if not node["children"]:
            return cost(records)
        pairs = zip(node["children"], self.send(records, *node["test"]), strict=True)
        return sum(self.over_leaves(child, group, cost) for child, group in pairs)

    def collapse(self, node):
        if (
            self.over_leaves(node, node["records"], self.errors)
            >= self.errors(node["records"]) - 1e-3
        ):
            node["children"] = []
        for child in node["children"]:
            self.collapse(child)

    def charge(self, records):
        n, e, z = weight(records), self.errors(records), NormalDist().inv_cdf(1 - self.cf)
        if not n:
            return 0
        f = (max(e, 1) + 0.5) / n
        if f >= 1:
            upper = max(n, e, 1)
        else:
            root = sqrt(f * (1 - f) / n + z * z / (4 * n * n))
            upper = n * (f + z * z / (2 * n) + z * root) / (1 + z * z / n)
        none = n * (1 - self.cf ** (1 / n))
        return upper if e >= 1 else none + e * (upper - none)

    def prune(self, node, records):
        node["records"] = records
        if not node["children"]:
            return
        for child, group in zip(node["children"], self.send(records, *node["test"]), strict=True):
            self.prune(child, group)
        top = max(weight(child["records"]) for child in node["children"])
        heaviest = [c for c in node["children"] if weight(c["records"]) > top - EPS][-1]
        keep, leaf = self.over_leaves(node, records, self.charge), self.charge(records)
        lifted = self.over_leaves(heaviest, records, self.charge) if self.raising else float("inf")
        if leaf <= min(keep, lifted) + 0.1 + EPS:
            node["children"] = []
        elif lifted <= keep + 0.1 + EPS:
            node.update(heaviest)
            self.prune(node, records)

    def listing(self, node):
        """Each node's test and class counts, in printed order."""
        yield node["test"] if node["children"] else None, self.counts(node["records"])
        for child in node["children"]:
            yield from self.listing(child)
