"""The working at one node of a tree: why it has its test, or is a leaf.

Its keys start with `n<index>.`, and those of an attribute there with `n<index>.a<column>.`.
"""

import math
from collections.abc import Mapping
from typing import Any

from course_lib.explanations.dispatch import left_out
from course_lib.explanations.impurities import Counts
from course_lib.explanations.splits import (
    choice_slot,
    choice_text,
    rival_steps,
    score_key,
    scores_sentence,
)
from course_lib.language import tr, word
from course_lib.trees import C45Settings, Node, Rival, Settings, Split
from course_lib.trees.measures import TINY
from course_lib.working import Heading, Sentence, Slot, Step, Table
from course_lib.working.numbers import decimal, plain
from course_lib.working.phrases import MOST, listed
from course_lib.working.slots import largest, ref
from course_lib.working.trees import condition, counts_text, path_text, split_text


def node_steps(
    node: Node, limit: int, worked: Mapping[int, Split] | None = None, rows: int | None = None
) -> list[Step]:
    """The splits that are `worked` are shown in full. Of the others, only the scores are, in
    a table of at most `rows`.
    """
    title = tr("At {path}", path=path_text(node)) if node.parent else tr("At the root")
    if node.is_leaf:
        return [Heading(title), _leaf(node)]
    if not node.rivals():
        test = tr(
            "The test is on {attribute}. Its rivals' scores were not kept.",
            attribute=plain(node.attribute.name),
        )
        return [Heading(title), Sentence(test)]
    return [Heading(title), *_contest(node, limit, worked or {}, rows or limit)]


def rivals_to_work(node: Node, most: int) -> dict[int, Split]:
    """The splits of the best attributes at a node, by their column."""
    best = {} if node.is_leaf else _best(node, 1 if _imposed(node) else most)
    return {i: rival.split for i, rival in best.items() if most and rival.split}


def _settings(node: Node) -> Settings:
    assert node.tree.settings is not None
    return node.tree.settings


def _imposed(node: Node) -> bool:
    return node.parent is None and _settings(node).root is not None


def _best(node: Node, most: int) -> dict[int, Rival]:
    """The winner and its closest rivals, in column order."""
    able = [(i, rival) for i, rival in enumerate(node.rivals()) if rival.gain > -math.inf]
    able.sort(key=lambda entry: (entry[1].attribute != node.attribute, -entry[1].score))
    return dict(sorted(able[:most], key=lambda entry: entry[0]))


def _counts(node: Node) -> Counts:
    """A node's class counts, which are those of a branch in its parent's working."""
    parent, rules = node.parent, []
    if parent:
        column = node.tree.attributes.index(parent.attribute)
        branch = f"n{parent.index}.a{column}.b.{node.branch}"
        split = next((r.split for r in parent.rivals()[column : column + 1]), None)
        if split and not split.missing and len(split.counts) == len(parent.children):
            rules = [ref(f"{branch}.{c}", count) for c, count in enumerate(node.counts)]
    return Counts.of(node.counts, f"n{node.index}.n", rules)


def _leaf(node: Node) -> Sentence:
    classes, label = node.tree.classes, plain(node.label)
    if not node.size:
        empty = tr(
            "No training record comes here, so this is a leaf. It predicts its parent's majority, "
            "{label}.",
            label=label,
        )
        return Sentence(empty)
    most = max(node.counts)
    tied = [c for c, count in zip(classes, node.counts, strict=True) if count >= most - TINY]
    answer = tr("It predicts {label}.", label=label)
    if len(tied) > 1:
        answer = tr(
            "The majority is a tie: {tied}. It predicts the first, {label}.",
            tied=listed(tied),
            label=label,
        )
    elif node.errors > TINY:
        answer = tr("It predicts its majority, {label}.", label=label)
    held = tr("The class counts are {counts}.", counts=counts_text(node))
    slot = None
    if 1 < len(classes) <= MOST:
        cells = zip(classes, _counts(node).cells, strict=True)
        rule = largest({c: cell.rule or ref(cell.key, cell.value) for c, cell in cells})
        ask = tr("Which class does this leaf predict?")
        slot = Slot(f"n{node.index}.class", node.label, rule, ask, classes, tied[1:])
    return Sentence(f"{held} {_stop(node, _settings(node))} {answer}", slot)


def _stop(node: Node, settings: Settings) -> str:
    least = settings.min_leaf
    if node.errors <= TINY:
        return tr("The node is pure, so it is a leaf.")
    if node.depth == settings.max_depth:
        return tr("The node is at the depth limit, {depth}, so it is a leaf.", depth=node.depth)
    if node.size < 2 * least - TINY:
        return tr("The node is too small for two branches of {n}, so it is a leaf.", n=least)
    if not (rivals := node.rivals()):
        return tr("No test was of use here, or its branches were cut off, so this is a leaf.")
    if any(rival.score > -math.inf for rival in rivals):
        return tr("The node was split, but its branches did not help enough and were cut off.")
    if any(rival.gain > -math.inf for rival in rivals):
        reason = tr("Every test is ruled out by its gain, so the node is a leaf.")
    else:
        reason = tr("No attribute offers a test, so the node is a leaf.")
    return " ".join([reason, *_obstacles(node)])


def _obstacles(node: Node) -> list[str]:
    """Why some attributes offer no test at a node."""
    settings = _settings(node)
    small = tr("No test gives two branches of {n} records on: {names}.")
    if isinstance(settings, C45Settings):
        small = tr(
            "No test gives two branches that are large enough on: {names}. C4.5 asks for {n} "
            "records in each, and at a threshold for a tenth of the node divided by the number of "
            "classes, up to 25."
        )
    reasons = {
        "missing": tr("No value is known here for: {names}."),
        "one value": tr("All the records here agree on: {names}."),
        "small branches": small,
        "too close": tr(
            "C4.5 takes numbers within {gap} of each other as equal, so it finds no threshold on: "
            "{names}. Multiply such a column by a large number."
        ),
    }
    names: dict[Any, list[Any]] = {}
    for rival in node.rivals():
        if rival.gain == -math.inf:
            names.setdefault(rival.obstacle, []).append(rival.attribute.name)
    facts = {"n": settings.min_leaf, "gap": decimal(settings.gap, 1)}
    return [
        text.format(names=listed(names[why]), **facts)
        for why, text in reasons.items()
        if why in names
    ]


def _contest(node: Node, limit: int, worked: Mapping[int, Split], rows: int) -> list[Step]:
    settings, at = _settings(node), f"n{node.index}."
    c45, ratio = isinstance(settings, C45Settings), settings.criterion == "gain_ratio"
    steps: list[Step] = []
    if worked:
        steps = rival_steps(worked, _counts(node), ratio and not c45, limit, at, not node.parent)
    if _imposed(node):
        imposed = tr("The root is imposed: we split on {name}.", name=plain(node.attribute.name))
        return [*steps, Sentence(imposed), *_test(node)]
    able = sum(rival.gain > -math.inf for rival in node.rivals())
    shown = _best(node, rows)
    winner = next(rival for rival in shown.values() if rival.attribute == node.attribute)
    tied = [r for r in shown.values() if abs(r.score - winner.score) <= settings.margin]
    leaders = [winner.attribute.name, *(r.attribute.name for r in tied if r is not winner)]
    complete = not c45 and len(worked) == able
    scores = {
        rival.attribute.name: Slot(
            score_key(i, ratio, at if complete else f"{at}all."), _clean(rival.score)
        )
        for i, rival in shown.items()
        if rival.score > -math.inf
    }
    if worked:
        steps.append(Heading(tr("The choice")))
    if complete:
        steps.append(scores_sentence(scores, ratio))
    else:
        steps += [*_table(node, shown, leaders), *left_out(able, rows, each=limit / rows)]
    steps += map(Sentence, _obstacles(node))
    choice = choice_text(leaders, _clean(winner.score), ratio)
    if not _clean(winner.score):
        choice += " " + tr("It gains nothing by itself, but the tests below it may.")
    return [*steps, Sentence(choice, choice_slot(leaders, scores, at)), *_test(node)]


def _test(node: Node) -> list[Step]:
    """The test, where the name of its attribute does not say it all."""
    if not _settings(node).binary and node.threshold is None:
        return []
    return [Sentence(tr("The test is {test}.", test=condition(node.children[0])))]


def _table(node: Node, shown: Mapping[int, Rival], leaders: list[Any]) -> list[Step]:
    """The scores of the attributes, and why C4.5 rules some out."""
    corrected, rows = any(rival.cuts > 1 for rival in shown.values()), []
    for i, rival in shown.items():
        at, before = f"n{node.index}.all.a{i}.", f"n{node.index}.a{i}."
        gain = _clean(rival.gain)
        row: dict[str, Any] = {
            tr("best test"): split_text(rival.split) if rival.split else rival.attribute.name,
            word("gain"): Slot(f"{at}gain", gain, ref(f"{before}gain", gain)),
        }
        net = round(gain - math.log2(max(rival.cuts, 1)) / node.size, 12)
        rule = f"{ref(f'{at}gain')} - log2({max(rival.cuts, 1)}) / {node.size}"
        if corrected:
            row[tr("corrected gain")] = Slot(f"{at}corrected", net, rule)
        if _settings(node).criterion == "gain_ratio":
            row[word("split information")] = Slot(f"{at}info", rival.split_info)
            ratio = Slot(f"{at}ratio", _clean(rival.score), f"({rule}) / {ref(f'{at}info')}")
            row[tr("gain ratio")] = ratio if rival.score > -math.inf else tr("ruled out")
        rows.append(row)
    marked = [j for j, rival in enumerate(shown.values()) if rival.attribute.name in leaders]
    steps: list[Step] = [Table.of_dicts(rows, marked)]
    if out := [rival.attribute.name for rival in shown.values() if rival.score == -math.inf]:
        note = tr("Ruled out by a gain that is nil or below average: {names}.", names=listed(out))
        steps.append(Sentence(note))
    return steps


def _clean(score: float) -> float:
    """Zero, where a difference of equal impurities left some noise."""
    return score if score > Settings.margin else 0.0
