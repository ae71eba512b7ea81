"""Using the solver by its labels, as a student does."""

from course_lib import widgets


def choose(solver, choices):
    """Where a label occurs twice, as a column's role and as a record's value, the last is taken."""
    for label, value in choices.items():
        *_, control = (c for c in solver.controls.values() if c.description == label)
        control.value = value


def solved(text, choices=None, button="show"):
    solver = widgets.solver()
    solver.controls["text"].value = text
    choose(solver, choices or {})
    solver.controls[button].click()
    return solver
