"""The working of Apriori, level by level, and of association rules."""

from collections.abc import Iterable, Sequence

import pandas as pd

from course_lib import inputs
from course_lib.association import Candidate, Rule, Run
from course_lib.association.checks import ROUNDING
from course_lib.explanations.dispatch import LIMIT, explain, explains, left_out
from course_lib.working import Conclusion, Equation, Heading, Sentence, Step, Table, Working
from course_lib.working.numbers import decimal, fraction, itemset, plain, term
from course_lib.working.phrases import counted

_RULE_COLUMNS = ["antecedent", "consequent", "support", "confidence", "lift"]


@explains
def _apriori(found: Run, *, level: int | None = None, limit: int = LIMIT) -> Working:
    steps = _threshold(found)
    for size in range(1, len(found.levels) + 1) if level is None else [level]:
        table = candidate_table(found.candidates(size, limit), found.min_count)
        steps += [Heading(f"Level {size}"), _method(size), table]
        steps += [*left_out(found.levels[size - 1].joined, limit), level_totals(found, size)]
    if level is not None:
        return Working([*steps[:-1], Conclusion(level_totals(found, level).text)])
    return Working([*steps, *_outcome(found)])


def _threshold(found: Run) -> list[Step]:
    rule = f"An itemset is frequent if its support count σ is at least {found.min_count}."
    if found.min_support is None:
        return [Sentence(f"The number of baskets is N = {found.n}. {rule}")]
    product = f"{plain(float(found.min_support))} * {found.n}"
    return [
        Equation("threshold", "'minimum support' * N", product, found.min_support * found.n),
        Sentence(f"A count is a whole number, so any fraction is rounded up. {rule}"),
    ]


def _method(size: int) -> Sentence:
    if size == 1:
        return Sentence("Every item is a candidate. Count the baskets that hold it.")
    if size == 2:
        return Sentence("Join each two frequent items, and count. No pair can be pruned.")
    shared = "item" if size == 3 else f"{size - 2} items"
    return Sentence(
        f"Join the frequent {size - 1}-itemsets that share their first {shared}. Prune each "
        "candidate that has a subset which is not frequent, and count the rest."
    )


def candidate_table(candidates: Sequence[Candidate], min_count: int) -> Table:
    """Where each candidate comes from and what becomes of it. The frequent ones are marked."""
    joins = any(len(candidate.items) > 2 for candidate in candidates)
    rows = []
    for c in candidates:
        outcome = "frequent" if c.frequent else f"below {min_count}"
        if c.pruned_by:
            outcome = f"pruned by {itemset(c.pruned_by)}"
        count = "–" if c.pruned_by else c.support_count
        rows.append([itemset(c.items), *([parents(c)] if joins else []), count, outcome])
    marked = [i for i, candidate in enumerate(candidates) if candidate.frequent]
    return Table(["candidate", *["joined from"] * joins, "σ", "outcome"], rows, marked)


def parents(candidate: Candidate) -> str:
    """The two itemsets that were joined."""
    *prefix, one, other = candidate.items
    return f"{itemset([*prefix, one])} + {itemset([*prefix, other])}"


def level_totals(found: Run, size: int) -> Sentence:
    """How many candidates each step of a level leaves."""
    frequent, _, joined, survivors = found.levels[size - 1]
    before = f"Joined: {joined:,}. Pruned: {joined - survivors:,}. " if size > 1 else ""
    return Sentence(f"{before}Counted: {survivors:,}. Frequent: {len(frequent):,}.")


def _outcome(found: Run) -> list[Step]:
    if not found.sizes[0]:
        best = max(found.item_counts, default=0)
        return [
            Conclusion(
                f"No itemset is frequent. The best support of any item is {best}/{found.n}, "
                "so a threshold above that finds nothing."
            )
        ]
    stop = "No two frequent itemsets of this size can be joined, so Apriori stops."
    if not found.complete:
        stop = f"max_size={len(found.levels)} stops the search here. Larger ones may be frequent."
    sizes = [f"{n:,} of size {size}" for size, n in enumerate(found.sizes, 1) if n]
    candidates = sum(level.counted for level in found.levels)
    return [
        Sentence(stop),
        Conclusion(
            f"Frequent itemsets: {sum(found.sizes):,} ({', '.join(sizes)}). "
            f"Candidates counted: {candidates:,}. Passes over the baskets: {found.passes}."
        ),
    ]


def arrow(antecedent: Iterable[object], consequent: Iterable[object]) -> str:
    """A rule as it is written."""
    return f"{itemset(antecedent)} → {itemset(consequent)}"


@explains
def _rule(rule: Rule, *measures: str) -> Working:
    x, y, n = rule.count_x, rule.count_y, rule.n
    formulas = {
        "support": ("sigma(XY) / N", f"{rule.count_xy} / {n}"),
        "confidence": ("sigma(XY) / sigma(X)", f"{rule.count_xy} / {x}"),
        "lift": ("confidence / (sigma(Y) / N)", f"{term(rule.confidence)} / ({y} / {n})"),
    }
    wanted = [inputs.one_of("The measure", name, formulas) for name in measures or formulas]
    steps: list[Step] = [
        Sentence(
            f"For X → Y = {arrow(rule.antecedent, rule.consequent)}, count the baskets: "
            f"σ(X) = {x}, σ(Y) = {y}, σ(XY) = {rule.count_xy} and N = {n}."
        )
    ]
    for name in wanted:
        if pd.isna(value := getattr(rule, name)):
            steps.append(Sentence(f"No basket holds {'Y' if x else 'X'}: the {name} is undefined."))
        else:
            steps.append(Equation(name, *formulas[name], value))
    if not x:
        return Working(steps)
    with_x = counted(x, "basket")
    meaning = f"Y is in {rule.count_xy} of the {with_x} with X, and in {y} of the {n} overall."
    if y and "lift" in wanted:
        effect = "more likely" if rule.lift > 1 else "less likely"
        meaning += f" X makes Y {'neither more nor less likely' if rule.lift == 1 else effect}."
    return Working([*steps, Conclusion(meaning)])


@explains
def _rules(
    rules: pd.DataFrame, *, min_confidence: float | None = None, limit: int = LIMIT
) -> Working:
    """A table from `Run.rules`, or any of its rows. `min_confidence` marks those that reach it."""
    if "baskets" not in rules.attrs or not set(_RULE_COLUMNS) <= set(rules.columns):
        return explain.dispatch(object)(rules)
    n, least = rules.attrs["baskets"], rules.attrs["min_confidence"]
    if rules.empty:
        return Working([Conclusion("There is no rule here. Try a lower confidence or support.")])
    table, kept = rule_table(rules.head(limit)), len(rules)
    if min_confidence is not None:
        least = max(least, inputs.number("min_confidence", min_confidence, 0, 1))
        reach = rules["confidence"].to_numpy() >= least * (1 - ROUNDING)
        table, kept = Table(table.header, table.rows, reach[:limit].nonzero()[0]), reach.sum()
    verdict = (
        f"This table holds {counted(kept, 'rule')} with a confidence of at least {fraction(least)}."
    )
    return Working(
        [
            Sentence(
                f"For a rule X → Y among N = {counted(n, 'basket')}, support = σ(XY)/N, "
                "confidence = σ(XY)/σ(X), and lift is the confidence divided by σ(Y)/N."
            ),
            table,
            *left_out(len(rules), limit),
            Conclusion(verdict if least else f"This table holds {counted(kept, 'rule')}."),
        ]
    )


def rule_table(rules: pd.DataFrame) -> Table:
    """Rules from `Run.rules`, with the counts behind their support and confidence."""
    n, rows = rules.attrs["baskets"], []
    for x, y, support, confidence, lift in zip(*(rules[c] for c in _RULE_COLUMNS), strict=True):
        both, left = round(support * n), round(support * n / confidence)
        sign = "=" if 1000 * both % left == 0 else "≈"
        rows.append(
            [arrow(x, y), f"{both}/{n}", f"{both}/{left} {sign} {decimal(confidence)}", lift]
        )
    return Table(["rule", "support", "confidence", "lift"], rows)
