"""Checks that the tests of every subject use."""

import ast
import math
import os
import re
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

from course_lib.marking import formulas
from course_lib.practice import exercise
from course_lib.practice.parts import Count, Number
from course_lib.working import Equation, Picture, Working, html
from course_lib.working.maths import TEXT, typeset

SEEDS = int(os.environ.get("SEEDS", "25"))  # SEEDS=1000 make test is the thorough run
HOSTILE = ["<b>", "$5 & $6", "a|b", "_x_", "l'été"]


def evaluate(printed):
    """The value of an expression as a working prints it."""
    for sign, python in {"×": "*", "−": "-", "^": "**", "√": "sqrt", "π": "pi"}.items():
        printed = printed.replace(sign, python)
    return eval(printed, vars(math) | {"C": math.comb})


def assert_true_equations(working):
    """Every numeric side of every equation equals the algorithm's value. Returns their number."""
    equations = [step for step in working if isinstance(step, Equation)]
    for equation in equations:
        *_, (_, last) = sides = equation.sides()
        for sign, side in sides:
            if side == equation.formula and re.search(r"[A-Za-z]", side):
                continue
            rounded = sign == "≈" or re.search(r"\.\d{4}|\de-", side)
            value = evaluate(typeset(side, TEXT))
            small = 2e-4 if side != last else 0  # a difference of two rounded terms
            margin = max(small, min(5.1e-4, 5.1e-3 * abs(value)), 1e-3 * abs(value))
            margin = margin if rounded else 1e-9 * max(1, abs(value))
            assert abs(value - equation.value) <= margin, str(Working([equation]))
    return len(equations)


def assert_labels_stay_text(working):
    """For a working or picture made from data with the HOSTILE labels."""
    steps = [working] if isinstance(working, Picture) else working
    page = re.sub(r'alt="[^"]*"', "", html.render(steps))
    assert "<b>" not in page
    assert "$" not in page.replace("<span>$</span>", "")


def positions(control, most=12):
    """Values across a control's range, both ends included."""
    if hasattr(control, "options"):
        values = [value for _, value in control.options]
    elif hasattr(control, "step"):
        steps = round((control.max - control.min) / control.step)
        values = [round(control.min + i * control.step, 10) for i in range(steps)] + [control.max]
    else:
        values = [False, True]
    return [*values[: -1 : max(1, len(values) // most)], values[-1]]


def sweep(explorer, most=12):
    """Move each control in turn across its range, yielding all the values at each position."""
    for control in explorer.controls.values():
        start = control.value
        for value in positions(control, most):
            control.value = value
            assert not re.search(r"\b(nan|inf)\b|np\.", str(explorer.working))
            assert_true_equations(explorer.working)
            yield {name: control.value for name, control in explorer.controls.items()}
        control.value = start


def questions(name):
    """The questions of a kind over the seeds, each checked for what every kind must hold."""
    texts = set()
    for q in drawn(name):
        texts.add(str(q))
        assert q.check(q.answer).status == "right"
        assert q.check(*(part.show(part.answer) for part in q.parts))
        assert q.check(...).status == "untouched"
        assert len(q.hints) >= 2
        assert len(q.mistakes) == sum(len(part.mistakes) for part in q.parts)
        mistakes = [mistake for part in q.parts for mistake in part.mistakes]
        for value, mistake in zip(q.mistakes.values(), mistakes, strict=True):
            assert q.check(value).status == "wrong"
            assert mistake.message in q.check(value).message
        numeric = [part for part in q.parts if isinstance(part, Number)]
        assert sum(len(step.mistakes) for step in q.steps.values()) >= (2 if numeric else 1)
        for part in numeric:
            assert not isinstance(part, Count) or part.answer == int(part.answer)
            assert part.same(float(f"{part.answer:.3g}"), part.answer) or isinstance(part, Count)
        assert_true_rules(q)
        assert_true_equations(q.solution())
        assert not re.search(r"\b(nan|inf)\b|np\.", f"{q} {q.solution()}")
        yield q
    if numeric:
        assert len(texts) >= min(200, SEEDS // 2)


_exercise = lru_cache(10_000)(exercise)


def drawn(name, n=SEEDS):
    return [_exercise(name, seed) for seed in range(n)]


def assert_true_rules(q):
    """Each rule gives its step's answer from the earlier ones, and the right working is right."""
    answers = {}
    for key, step in q.marker.steps.items():
        if step.rule:
            value = formulas.evaluate(step.rule, answers)
            assert value is not None, f"{key}: no value for {step.rule}"
            values = [step.loaded(v) for v in (value if isinstance(value, tuple) else [value])]
            close = [v == step.answer or step.same(v, step.answer) for v in values]
            assert any(close), f"{key}: {step.rule} gives {value}, not {step.answer}"
        answers[key] = step.answer
    marking = q.mark({blank.key: blank.show(blank.answer) for blank in q.blanks})
    assert set(marking.statuses.values()) <= {"right"}, marking.messages


def nbval(folder):
    """What nbval prints about the notebooks in a folder.

    As an argument of its own, the path would make pytest take this project's settings, and
    count doctests among the results.
    """
    sanitize = f"--nbval-sanitize-with={Path(__file__).with_name('nbval.cfg')}"
    options = ["-q", "--tb=no", "--nbval", "--nbval-current-env", sanitize]
    command = [sys.executable, "-m", "pytest", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True).stdout


def run_cell(source, names):
    """Run a notebook's cell here, which is far quicker than a kernel. Returns what it shows."""
    *body, last = ast.parse(source).body
    if not isinstance(last, ast.Expr):
        body, last = [*body, last], ast.parse("None").body[0]
    exec(compile(ast.Module(body, []), "<cell>", "exec"), names)
    return repr(eval(compile(ast.Expression(last.value), "<cell>", "eval"), names))
