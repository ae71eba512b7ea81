"""For each step of chapter 4's workings: a hint, and the mistakes that are made there."""

from collections.abc import Iterable, Mapping
from typing import Any

from course_lib.explanations.dispatch import LIMIT
from course_lib.explanations.pruning.decisions import decision_steps
from course_lib.language import tr
from course_lib.marking.formulas import evaluate
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Mistake
from course_lib.practice.questions.pruning import mistakes as m
from course_lib.practice.steps import slots
from course_lib.trees import Node, Pruning, Tree
from course_lib.trees.pruning import Decision
from course_lib.working import Step, Working
from course_lib.working.slots import pick, ref

Guides = dict[str, Guide]


def telling(guides: Mapping[str, Guide], working: Iterable[Step]) -> Guides:
    """The guides to a working's steps, less the mistakes that change nothing at their step."""
    values = {slot.key: slot.value for slot, _ in slots(Working(working))}

    def shows(mistake: Mistake, right: Any) -> bool:
        made = evaluate(mistake.rule, values | {"self": right}) if mistake.rule else mistake.value
        if isinstance(right, float):
            return made is not None and abs(made - right) > 0.005 * max(1, right)
        return bool(made != right)

    return {
        key: Guide(guide.hint, *(one for one in guide.mistakes if shows(one, values[key])))
        for key, guide in guides.items()
        if key in values
    }


def _leaf_errors(node: Node) -> Guide:
    return Guide(
        tr("A leaf gets wrong every record outside its majority class."),
        m.MAJORITIES(node.size - node.errors),
        m.SUMMED_ERRORS(sum(leaf.errors for leaf in node.leaves())),
        m.WHOLE_LEAF(node.size),
        m.RATE_FOR_COUNT(node.errors / (node.size or 1)),
    )


def of_tree(tree: Tree, penalty: float, key: str) -> Guides:
    """The guides to `explain_errors` and `penalised_step`."""
    leaves, nodes, root = tree.root.leaves(), list(tree.root.nodes()), tree.root
    sizes = {"errors": tree.errors, "leaves": tree.n_leaves, "n": root.size}
    e, k, n = (ref(f"{key}.{name}", value) for name, value in sizes.items())
    mean_rate = sum(x.errors / (x.size or 1) for x in leaves) / len(leaves)
    return {f"{key}.{leaf.index}.errors": _leaf_errors(leaf) for leaf in leaves} | {
        f"{key}.errors": Guide(
            tr("Add up the errors of the leaves."),
            m.MAJORITIES(root.size - tree.errors),
            m.ROOT_ERRORS(root.errors),
            *map(m.ONE_CLASS, root.counts),
            m.IMPURE_LEAVES(sum(leaf.errors > 0 for leaf in leaves)),
            m.INNER_ERRORS(sum(node.errors for node in nodes)),
            m.RATE_FOR_COUNT(tree.errors / root.size),
        ),
        f"{key}.n": Guide(
            tr("Every training record lies in exactly one leaf."),
            *map(m.WRONG_TOTAL, [*root.counts, sum(node.size for node in nodes)]),
            m.OVER_RIGHT(root.size - tree.errors),
        ),
        f"{key}.leaves": Guide(
            tr("A leaf is a node with no branch below it."),
            m.ALL_NODES(len(nodes)),
            m.TESTS_FOR_LEAVES(len(nodes) - len(leaves)),
            m.BRANCHES_FOR_LEAVES(len(nodes) - 1),
        ),
        f"{key}.rate": Guide(
            tr("What share of the training records does the tree get wrong?"),
            m.ACCURACY.by(f"1 - {SELF}"),
            m.OVER_RIGHT.by(f"{e} / ({n} - {e})"),
            m.OVER_LEAVES.by(f"{e} / {k}"),
            m.NOT_DIVIDED.by(e),
            m.MEAN_OF_RATES(mean_rate),
        ),
        f"{key}.penalised": Guide(
            tr("Each leaf counts as Ω more errors."),
            m.NO_PENALTY.by(f"{e} / {n}"),
            m.ONE_PENALTY.by(f"({e} + {penalty}) / {n}"),
            m.NOT_DIVIDED.by(f"{e} + {penalty} * {k}"),
            m.PENALTY_NOT_DIVIDED.by(f"{e} / {n} + {penalty} * {k}"),
            m.ERRORS_NOT_DIVIDED.by(f"{e} + {penalty} * {k} / {n}"),
            m.ALL_NODES.by(f"({e} + {penalty} * {len(nodes)}) / {n}"),
            m.TESTS_FOR_LEAVES.by(f"({e} + {penalty} * {len(nodes) - len(leaves)}) / {n}"),
            m.PENALTY_SUBTRACTED.by(f"({e} - {penalty} * {k}) / {n}"),
            m.OTHER_PENALTY.by(f"({e} + 0.5 * {k}) / {n}"),
            m.OTHER_PENALTY.by(f"({e} + {k}) / {n}"),
            m.PENALTY_ON_ERRORS.by(f"({penalty} * {e} + {k}) / {n}"),
            m.BRACKETS.by(f"({e} + {penalty}) * {k} / {n}"),
            m.PENALTY_BELOW.by(f"({e} + {penalty} * {k}) / ({n} + {penalty} * {k})"),
            m.OVER_LEAVES.by(f"({e} + {penalty} * {k}) / {k}"),
            m.ACCURACY.by(f"1 - {SELF}"),
        ),
    }


def of_choice(large: Tree) -> Guides:
    """The guides to `explain_choice` on a tree and then a smaller one, after their errors."""
    added = f"({ref('t1.errors')} - {ref('t0.errors')})"
    removed = f"({ref('t0.leaves')} - {ref('t1.leaves')})"
    return {
        "best": Guide(tr("The better tree has the lower penalised error.")),
        "even": Guide(
            tr("Write both penalised errors with Ω unknown, set them equal, and solve."),
            m.UPSIDE_DOWN.by(f"{removed} / {added}"),
            *(m.LEAVES_OF_ONE.by(f"{added} / {ref(f't{i}.leaves')}") for i in (0, 1)),
            m.LEAVES_OF_ONE.by(f"{added} / ({ref('t0.leaves')} + {ref('t1.leaves')})"),
            m.LEAVES_OF_ONE.by(added),
            *(m.ERRORS_OF_ONE.by(f"{ref(f't{i}.errors')} / {removed}") for i in (0, 1)),
            m.NODES_REMOVED.by(f"{added} / (2 * {removed})"),
            m.EVEN_AS_RATE.by(f"{SELF} / {large.root.size}"),
            m.EVEN_AS_RATE.by(f"{SELF} * {large.root.size}"),
            m.EVEN_SIGN.by(f"-{SELF}"),
        ),
    }


@guides_of.register
def of_pruning(pruning: Pruning, *, limit: int = LIMIT) -> Guides:
    """The guides to `explain(pruning)`."""
    nodes, guides = {node.index: node for node in pruning.before.root.nodes()}, Guides()
    as_leaf, as_subtree = _METHODS[pruning.method]
    for d in pruning.decisions[:limit]:
        node = nodes[d.node]
        for child in node.children[:limit]:
            if child.is_leaf:
                guides |= as_leaf(pruning, child, f"p{child.index}.cost")
        guides |= as_leaf(pruning, node, f"p{d.node}.leaf")
        guides[f"p{d.node}.subtree"] = as_subtree(pruning, node)
        guides[f"p{d.node}.cost"] = _carried(d)
        slip = m.TIE_KEPT if d.as_leaf == d.as_subtree else m.HIGHER_WINS
        hint = tr("Prune if one leaf does at least as well as the subtree.")
        guides[f"p{d.node}.action"] = Guide(hint, slip("prune" if d.action == "keep" else "keep"))
    guides = telling(guides, decision_steps(pruning, limit))
    if pruning.method == "penalty":
        guides |= of_tree(pruning.before, pruning.setting, "t0")
        guides |= of_tree(pruning.tree, pruning.setting, "t1")
    return guides


def _carried(d: Decision) -> Guide:
    hint = tr("This branch was judged above. It brings the figure of the side that won.")
    if d.action == "prune":
        return Guide(hint, m.UNPRUNED_COST.by(ref(f"p{d.node}.subtree")))
    return Guide(hint, m.CHILD_AS_LEAF.by(ref(f"p{d.node}.leaf")))


def _costs(node: Node) -> list[str]:
    return [ref(f"p{child.index}.cost") for child in node.children if child.size]


def _penalised_leaf(pruning: Pruning, node: Node, key: str) -> Guides:
    errors, penalty = ref(f"p{node.index}.errors"), pruning.setting
    cost = Guide(
        tr("One leaf costs its errors, plus Ω once."),
        m.NO_PENALTY.by(errors),
        m.OLD_LEAVES.by(f"{errors} + {penalty * len(node.leaves())}"),
        m.OLD_LEAVES.by(f"{errors} + {penalty * len(node.children)}"),
        m.PENALTY_SUBTRACTED.by(f"{errors} - {penalty}"),
        m.PENALTY_ON_ERRORS.by(f"{errors} * {penalty}"),
        *(m.OTHER_PENALTY.by(f"{errors} + {other}") for other in (0.5, 1)),
        m.RATE_FOR_COUNT.by(f"{SELF} / {node.size}"),
        m.RATE_FOR_COUNT.by(f"{SELF} / {node.tree.root.size}"),
    )
    return {f"p{node.index}.errors": _leaf_errors(node), key: cost}


def _standing(node: Node, tests: int) -> str:
    """The rule for the leaves under a judged node, as the student has pruned it, and `tests` for
    each test that remains."""
    below = [
        pick(f"p{x.index}.action", {"prune": "1", "keep": _standing(x, tests)})
        for x in node.children
        if not x.is_leaf
    ]
    return f"({' + '.join([str(tests + len(node.children) - len(below)), *below])})"


def _penalised_subtree(pruning: Pruning, node: Node) -> Guide:
    penalty, whole, standing = pruning.setting, node.leaves(), _standing(node, 0)
    return Guide(
        tr("Add up what each branch costs now, after any pruning below it."),
        m.NO_PENALTY.by(f"{SELF} - {penalty} * {standing}"),
        m.ONE_PENALTY.by(f"{SELF} - {penalty} * ({standing} - 1)"),
        m.UNPRUNED_COST(sum(leaf.errors + penalty for leaf in whole)),
        m.CHILD_AS_LEAF(sum(child.errors + penalty for child in node.children)),
        m.ALL_NODES.by(f"{SELF} + {penalty} * ({_standing(node, 1)} - {standing})"),
        m.MEAN_OF_COSTS.by(f"{SELF} / {len(node.children)}"),
        m.RATE_FOR_COUNT.by(f"{SELF} / {node.size}"),
        m.RATE_FOR_COUNT.by(f"{SELF} / {node.tree.root.size}"),
    )


def _validated_leaf(pruning: Pruning, node: Node, key: str) -> Guides:
    assert pruning.held_out is not None
    counts, classes = pruning.held_out[:, node.index].tolist(), node.tree.classes
    favourites = [c for c, n in zip(classes, counts, strict=False) if n == max(counts) > 0]
    label = Guide(
        tr("The prediction comes from the training counts alone."),
        *(m.RELABELLED(c) if c in favourites else m.MINORITY_LABEL(c) for c in classes[:LIMIT]),
    )
    errors = Guide(
        tr("Among the validation records that come here, count those of another class."),
        m.RELABELLED(sum(counts) - max(counts)),
        m.VALIDATION_RIGHT.by(f"{sum(counts)} - {SELF}"),
        m.TRAINING_ERRORS(node.errors),
        m.WHOLE_LEAF(sum(counts)),
        m.RATE_FOR_COUNT.by(f"{SELF} / {sum(counts)}"),
    )
    return {f"p{node.index}.label": label, key: errors}


def _validated_subtree(pruning: Pruning, node: Node) -> Guide:
    assert pruning.held_out is not None
    n = float(pruning.held_out[:, node.index].sum())
    return Guide(
        tr("Add up the validation errors of the branches."),
        m.TRAINING_ERRORS(sum(leaf.errors for leaf in node.leaves())),
        m.VALIDATION_RIGHT.by(f"{n} - {SELF}"),
        m.RATE_FOR_COUNT.by(f"{SELF} / {n}"),
        m.MEAN_OF_COSTS.by(f"{SELF} / {len(node.children)}"),
    )


def _upper(f: str, n: float, z: float, **changed: str) -> str:
    """The rule of the upper bound, with some of its terms changed."""
    terms = {
        "shift": f"{z}**2 / (2 * {n})",
        "times": f"+ {z}",
        "root": "sqrt",
        "correction": f"{z}**2 / (4 * {n}**2)",
        "below": f"1 + {z}**2 / {n}",
    }
    form = "({f} + {shift} {times} * {root}({f} * (1 - {f}) / {n} + {correction})) / ({below})"
    return form.format(f=f, n=n, **terms | changed)


def _bounded_leaf(pruning: Pruning, node: Node, key: str) -> Guides:
    at, n, z, whole = f"p{node.index}", node.size or 1, pruning.setting, (node.parent or node).size
    f, errors = ref(f"{at}.f"), ref(f"{at}.errors")
    rates = [child.errors / child.size for child in node.children if child.size]
    rate = Guide(
        tr("f is the share of its own records that the leaf gets wrong."),
        m.ACCURACY.by(f"1 - {SELF}"),
        m.NODE_SIZE.by(f"{errors} / {whole}"),
        m.OVER_RIGHT.by(f"{errors} / ({n} - {errors})"),
        m.HALF_ERROR.by(f"({errors} + 0.5) / {n}"),
        *([m.MEAN_OF_RATES(sum(rates) / len(rates))] if rates else []),
    )
    bound = Guide(
        tr("Work out the square root first, then the whole numerator, and divide last."),
        m.SUCCESS_BOUND.by(f"1 - {SELF}"),
        m.OBSERVED.by(f),
        m.LOWER_BOUND.by(_upper(f, n, z, times=f"- {z}")),
        m.NO_DENOMINATOR.by(_upper(f, n, z, below="1")),
        m.NORMAL_BOUND.by(_upper(f, n, z, shift="0", correction="0", below="1")),
        m.NO_SHIFT.by(_upper(f, n, z, shift="0")),
        m.NO_ROOT.by(_upper(f, n, z, root="")),
        m.NO_Z.by(_upper(f, n, z, times="+ 1")),
        m.NODE_SIZE.by(_upper(f, whole, z)),
        # Up to z = 1, this slip moves a bound by about as much as rounding does.
        *([m.Z_NOT_SQUARED.by(_upper(f, n, z).replace(f"{z}**2", str(z)))] if z > 1 else []),
        m.NO_CORRECTION.by(_upper(f, n, z, correction="0")),
        m.NO_CORRECTION.by(_upper(f, n, z, correction=f"{z}**2 / (4 * {n})")),
        m.NO_SHIFT.by(_upper(f, n, z, shift=f"{z}**2 / {n}")),
        m.ROOT_ALONE_DIVIDED.by(f"{SELF} + ({f} + {z**2 / (2 * n)}) * {z**2 / (n + z**2)}"),
        m.BOUND_AS_COUNT.by(f"{SELF} * {n}"),
    )
    hint = tr("The success rate is one minus the error rate.")
    success = Guide(hint, m.ERROR_BOUND.by(f"1 - {SELF}"))
    return {
        f"{at}.errors": _leaf_errors(node),
        f"{at}.f": rate,
        key: bound,
        f"{key}-success": success,
    }


def _bounded_subtree(pruning: Pruning, node: Node) -> Guide:
    bounds, observed = _costs(node), sum(leaf.errors for leaf in node.leaves()) / node.size
    return Guide(
        tr("The subtree's bound is the mean of its branches' bounds, weighted by their sizes."),
        m.UNWEIGHTED.by(f"({' + '.join(bounds)}) / {len(bounds)}"),
        m.SUMMED_BOUNDS.by(" + ".join(bounds)),
        m.SUCCESS_BOUND.by(f"1 - {SELF}"),
        m.OBSERVED(observed),
        m.POOLED_BOUND.by(_upper(repr(observed), node.size, pruning.setting)),
        m.BOUND_AS_COUNT.by(f"{SELF} * {node.size}"),
        m.WORST_LEAF.by(f"max({', '.join(bounds)})"),
    )


def _charged_leaf(pruning: Pruning, node: Node, key: str) -> Guides:
    hint = tr("The charge is a number of errors, a little above those that the leaf makes.")
    return {key: Guide(hint, m.RATE_FOR_COUNT.by(f"{SELF} / {node.size}"))}


def _charged_subtree(pruning: Pruning, node: Node) -> Guide:
    hint = tr("Add up what each branch costs now, after any pruning below it.")
    return Guide(hint, m.MEAN_OF_COSTS.by(f"{SELF} / {len(node.children)}"))


_METHODS = {
    "penalty": (_penalised_leaf, _penalised_subtree),
    "reduced error": (_validated_leaf, _validated_subtree),
    "bounds": (_bounded_leaf, _bounded_subtree),
    "C4.5": (_charged_leaf, _charged_subtree),
}
