"""From the slots of a working to the blanks of a question."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from typing import Any

from course_lib.language import tr
from course_lib.marking.blanks import SORTS, Choice, Items, Part
from course_lib.marking.formulas import Tied, evaluate, references
from course_lib.marking.mistakes import Mistake
from course_lib.practice.guides import Guide
from course_lib.working import Equation, Slot, Step, Table, Working
from course_lib.working.maths import TEXT, typeset
from course_lib.working.slots import printed


def slots(working: Working) -> Iterator[tuple[Slot, Step]]:
    """Each slot that has a value, in order, with the step that holds it."""
    for step in working:
        found = _cells(step) if isinstance(step, Table) else [getattr(step, "slot", None)]
        yield from ((slot, step) for slot in found if slot and is_defined(slot.value))


def _cells(table: Table) -> list[Slot]:
    header, *rows = table.cells()
    return [
        replace(cell, label=cell.label or _cell_label(title, row, texts))
        for row, texts in zip(table.rows, rows, strict=True)
        for title, cell in zip(header, row, strict=False)
        if isinstance(cell, Slot)
    ]


def _cell_label(column: str, row: Sequence[Any], texts: list[str]) -> str:
    return column if isinstance(row[0], Slot) else f"{column} ({texts[0]})"


def is_defined(value: object) -> bool:
    return value is not None and (not isinstance(value, float) or math.isfinite(value))


def steps_of(
    working: Working,
    parts: Sequence[Part],
    guides: Mapping[str, Guide],
    asked: Collection[str] | None,
) -> dict[str, Part]:
    """Every step that follow-through passes, asked or not. A part takes the place of its slot."""
    steps: dict[str, Part] = {}
    for slot, line in slots(working):
        if slot.key in steps:
            raise KeyError(f"Two slots of the working have the key {slot.key!r}.")
        wanted = asked is None or any(fnmatchcase(slot.key, pattern) for pattern in asked)
        steps[slot.key] = _blank(slot, line, wanted)
    for part in parts:
        own = steps.get(part.key, part)
        steps[part.key] = replace(
            part, rule=part.rule or own.rule, ties=part.ties or own.ties, hints=own.hints
        )
    answers: dict[str, Any] = {}
    for key, step in steps.items():
        guide = guides.get(key, Guide())
        direct = [steps[source] for source in references(step.rule) if source in answers]
        uses = [use for one in direct for use in ([one.key] if one.asked else one.uses)]
        answers[key] = _in_rules(step)
        mistakes = [valued(step, mistake, answers) for mistake in (*step.mistakes, *guide.mistakes)]
        steps[key] = replace(
            step,
            uses=tuple(dict.fromkeys(uses)),
            hints=[hint for hint in (guide.hint, *step.hints) if hint],
            mistakes=[mistake for mistake in mistakes if _can_be_given(step, mistake.value)],
        )
    return steps


def _blank(slot: Slot, line: Step, asked: bool) -> Part:
    field = {"choice": "options", "items": "universe", "itemsets": "universe"}.get(slot.kind)
    return SORTS[slot.kind](
        slot.label,
        slot.value,
        key=slot.key,
        rule=slot.rule,
        ties=slot.ties,
        asked=asked,
        hints=_hints(line) if isinstance(line, Equation) else (),
        **({field: slot.options} if field else {}),
    )


def _hints(equation: Equation) -> list[str]:
    formula, substitution = equation.formula, printed(equation.substitution)
    hints = [
        (tr("Use this formula: {formula}"), formula),
        (tr("With the figures put in, it is: {formula}"), substitution),
    ]
    return [hint.format(formula=typeset(side, TEXT)) for hint, side in hints if side]


def _in_rules(step: Part) -> Any:
    """The answer as rules see it: options and items are their ids."""
    stored = step.stored(step.answer)
    if not isinstance(stored, list):
        return stored
    return frozenset(frozenset(one) if isinstance(one, list) else one for one in stored)


def valued(step: Part, mistake: Mistake, answers: Mapping[str, Any]) -> Mistake:
    """A mistake that has a rule, with the value that it leads to from the right figures."""
    if not mistake.rule:
        return mistake
    value = evaluate(mistake.rule, {**answers, "self": answers[step.key]})
    value = value[0] if isinstance(value, Tied) else value
    return mistake._replace(value=None if value is None else step.loaded(value))


def _can_be_given(step: Part, value: Any) -> bool:
    if isinstance(step, Choice):
        return value in step.options
    return is_defined(value) and isinstance(step, Items) == isinstance(value, frozenset | set)
