"""What can be said of a wrong answer that is no known mistake."""

import math

from course_lib.language import tr
from course_lib.marking.blanks import Choice, Count, Number, Part, Threshold
from course_lib.working.numbers import rounded


def remark(part: Part, given: object, expected: object, *, sound: bool) -> str:
    """`expected` is what the student's own figures give; `sound` says that all were written."""
    if isinstance(part, Choice | Threshold):
        return tr("Work out the figure for each option, and compare them.") if part.rule else ""
    if isinstance(given, frozenset) and isinstance(expected, frozenset):
        return _of_a_set(given, expected)
    assert isinstance(part, Number) and isinstance(given, float) and isinstance(expected, float)
    if isinstance(part, Count) and not part.rule:
        return tr("Count again, and tick off each one as you go.")
    slip = "" if isinstance(part, Count) else _slip(part, given, expected)
    if slip or not sound:
        return slip or tr("Write out the steps that lead here, to find the first that is wrong.")
    if not part.uses:
        return tr("Check the figures that you took from the question, then the calculation.")
    return tr("The slip is in this line: put your figures into its formula, and work it again.")


def _of_a_set(given: frozenset, expected: frozenset) -> str:
    if given < expected:
        return tr("All that you list belongs, but something is missing.")
    if given > expected:
        return tr("Nothing is missing, but you list too much.")
    return tr("Something is missing, and something that you list does not belong.")


def _slip(part: Number, given: float, expected: float) -> str:
    if part.same(given / 100, expected):
        return tr("If that is a percentage, divide it by 100.")
    if part.same(-given, expected):
        return tr("The sign is wrong.")
    if given * expected > 0:
        shift = round(math.log10(given) - math.log10(expected)) if given > 0 else 0
        if 0 < abs(shift) < 9 and part.same(given / 10**shift, expected):
            return tr("The digits are right, but the decimal point is out of place.")
        if sorted(rounded(given)) == sorted(rounded(expected)):
            return tr("Two digits have changed places.")
    if abs(given - expected) <= 4 * part.margin(expected):
        return tr("That is close. Check that you kept three significant figures at every step.")
    return ""
