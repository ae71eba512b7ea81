"""The model working: each step's value, exact and rounded, and what a mistake makes of them."""

import ast
from collections.abc import Iterable, Mapping
from typing import Any

from course_lib.marking.blanks import Part, Reading, from_data, usual_margin
from course_lib.marking.formulas import (
    Chained,
    Rounding,
    Tied,
    evaluate,
    references,
    significant,
    three_figures,
)
from course_lib.marking.mistakes import Mistake

AS_WRITTEN: Rounding = (ast.Name,)
# A working is followed in each of these ways, and an answer may lie anywhere between them: exact,
# rounded only where a step is written, and rounded after each of several sets of operations.
ROUNDINGS: tuple[Rounding, ...] = (
    (),
    AS_WRITTEN,
    (ast.Div,),
    (ast.Div, ast.Call, ast.Pow),
    (ast.Mult, ast.Pow),
    (ast.Div, ast.Call, ast.Pow, ast.Mult, ast.Add),
    (ast.Div, ast.Call, ast.Pow, ast.Mult, ast.Add, Chained),
    (ast.Mult, ast.Add, Chained),
)
Values = dict[str, Any]


class Model:
    def __init__(self, data: Mapping[str, Any]) -> None:
        self.steps = {step["key"]: from_data(step) for step in data["steps"]}
        self.blanks = {key: step for key, step in self.steps.items() if step.asked}
        self.parts: list[str] = data["parts"]
        self.sources: dict[str, set[str]] = {}  # all the earlier steps that each depends on
        self.right: list[Values] = [{} for _ in ROUNDINGS]
        for key, step in self.steps.items():
            direct = [source for source in references(step.rule) if source in self.sources]
            self.sources[key] = set(direct).union(*(self.sources[source] for source in direct))
            for values, rounding in zip(self.right, ROUNDINGS, strict=True):
                rounded = rounding and step.sort == "figure"
                worked = work(step, values, rounding) if rounded else None
                values[key] = step.answer if worked is None else worked

    def margin(self, key: str) -> float:
        """How far from its answer a number may be, for a key that is read without the checker."""
        step: Any = self.steps[key]
        drift = max(abs(values[key] - step.answer) for values in self.right)
        return max(step.margin(step.answer), drift + usual_margin(step.answer) if drift else 0)

    def passes(self, key: str, value: Any) -> bool:
        """Whether a value would be marked right."""
        right = [values[key] for values in self.right]
        return fits(self.steps[key], Reading(options(value)[0]), right)

    def misled(self, name: str, keys: Iterable[str], values: Values, form: int = 0) -> Values:
        """The values that change when a mistake is made at each of these steps that has it.

        A step may know several forms of one mistake, such as several wrong denominators.
        """
        changed: Values = {}
        known = dict(values)
        for key in keys:
            step = self.steps[key]
            own = None if self.sources[key].isdisjoint(changed) else work(step, known)
            if forms := [mistake for mistake in step.mistakes if mistake.name == name]:
                made = forms[min(form, len(forms) - 1)]
                own = led_to(step, made, known | {"self": values[key] if own is None else own})
            if own is not None:
                changed[key] = known[key] = own
        return changed


def work(step: Part, values: Values, rounding: Rounding = ()) -> Any:
    """What the step's own rule gives on these values, or None."""
    result = _loaded(step, evaluate(step.rule, values, rounding)) if step.rule else step.answer
    return three_figures(result) if rounding and step.sort == "figure" else result


def led_to(step: Part, mistake: Mistake, values: Values) -> Any:
    return _loaded(step, evaluate(mistake.rule, values)) if mistake.rule else mistake.value


def _loaded(step: Part, result: Any) -> Any:
    if isinstance(result, Tied):
        return Tied(map(step.loaded, result))
    return None if result is None else step.loaded(result)


def fits(step: Any, given: Reading, worked: list[Any]) -> bool:
    """Whether an answer is the first of these values, or lies among its rounded forms."""
    exact = worked[0]
    if exact is None:
        return False
    if step.sort != "figure" or isinstance(exact, Tied):
        ties = step.ties if exact == step.answer else ()
        reached = [one for value in worked if value is not None for one in options(value)]
        return any(step.same(given.value, one) for one in (*reached, *ties))
    if given.figures == 2 and abs(exact) >= 0.1:
        return abs(given.value - exact) <= usual_margin(exact)
    forms, margin = [x for x in worked if isinstance(x, float)], usual_margin(exact)
    return (
        step.same(given.value, exact) or min(forms) - margin <= given.value <= max(forms) + margin
    )


def options(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, Tied) else (value,)


def rounds(step: Part, given: Reading, exact: Any) -> bool:
    """Whether an answer is a figure rightly rounded to two significant figures."""
    if step.sort != "figure" or given.figures != 2 or not isinstance(exact, float):
        return False
    return significant(exact, 2) == float(f"{given.value:.2g}")
