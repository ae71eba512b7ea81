"""Over many draws, no kind can be answered without its working, and honest working passes."""

import random
import re
from collections import Counter
from statistics import median

import pytest

from course_lib.chapters import CHAPTERS
from course_lib.language import speaking
from course_lib.marking.formulas import Tied, evaluate
from course_lib.practice import exercise, kinds, written_exercise, written_kinds
from course_lib.practice.parts import Choice, Count, Number
from tests.support import SEEDS, assert_true_equations, drawn

DRAWS = max(SEEDS, 100)
CONCEPTS = [name for name in kinds() if name.endswith(("concepts", "statement"))]
CALCULATIONS = [name for name in kinds() if name not in CONCEPTS]


def chance(limit):
    """How far a share that is truly at its limit can stray in this many draws."""
    return 2 * (limit * (1 - limit) / DRAWS) ** 0.5


@pytest.mark.parametrize("name", kinds())
def test_no_one_answer_passes_too_often(name):
    questions = drawn(name, DRAWS)
    for i in range(min(len(q.parts) for q in questions)):
        parts = [q.parts[i] for q in questions]
        if isinstance(parts[0], Choice):
            limit = sum(1 / len(part.options) for part in parts) / DRAWS + 0.15
            places = Counter(list(part.options).index(part.answer) for part in parts)
            best = max(*places.values(), *Counter(part.answer for part in parts).values())
        else:
            limit = 1 / 2 if isinstance(parts[0], Count) else 1 / 3
            guesses = {part.answer for part in parts}
            best = max(sum(part.same(g, part.answer) for part in parts) for g in guesses)
        assert best / DRAWS <= limit + chance(limit), parts[0].ask


@pytest.mark.parametrize("name", CALCULATIONS)
def test_no_known_wrong_method_gives_every_answer(name):
    passed = Counter()
    for q in drawn(name, DRAWS):
        marker = q.marker
        for mistake in {m.name for step in marker.steps.values() for m in step.mistakes}:
            changed = marker.misled(mistake, marker.steps, marker.right[0])
            strays = {key for key, value in changed.items() if not marker.passes(key, value)}
            felt = any(key in changed for key in marker.parts)
            passed[mistake] += bool(strays) and felt and not strays & set(marker.parts)
    # One that nearly always cancels out, as a scale does in normalising, shows only at its step.
    lucky = range(round(DRAWS * (0.02 + chance(0.02))) + 1, round(DRAWS * 0.8))
    assert {mistake: n for mistake, n in passed.items() if n in lucky} == {}


@pytest.mark.parametrize("name", CALCULATIONS)
def test_draws_take_about_the_same_work(name):
    sizes = [len(q.blanks) for q in drawn(name, DRAWS)]
    assert median(sizes) / 1.5 - 1 <= min(sizes) <= max(sizes) <= 1.5 * median(sizes) + 1
    assert all(len(q.blanks) > len(q.parts) or len(q.parts) > 1 for q in drawn(name, DRAWS))


def worked_on(q, slip=None, rng=None):
    """What a student writes who keeps three figures, slips once, and goes on from there."""
    values, typed = {}, {}
    for key, step in q.marker.steps.items():
        value = evaluate(step.rule, values) if step.rule else step.answer
        if value is None:
            break
        value = step.loaded(value[0] if isinstance(value, Tied) else value)
        if key == slip:
            value = value + 1 if isinstance(step, Count) else value * rng.choice([1.3, 1.7]) + 0.05
        if step.sort == "figure" and step.asked and value != round(value):
            value = float(f"{value * (1 + 1e-9):.3g}")  # a half goes up, as on paper
        values[key] = step.answer if step.sort == "choice" and not slip else value
        if step.asked and (step.sort != "choice" or value in step.options):
            typed[key] = (
                f"{values[key]:.12f}" if isinstance(step, Number) else step.show(values[key])
            )
    return typed


@pytest.mark.parametrize("name", CALCULATIONS)
def test_three_figures_pass_and_a_slip_is_the_only_step_blamed(name):
    rng = random.Random(0)
    for q in drawn(name, DRAWS)[:SEEDS]:
        assert q.mark(worked_on(q)).first_error is None, q.seed
        if numbers := [blank.key for blank in q.blanks if blank.sort in ("figure", "count")]:
            slip = rng.choice(numbers)
            statuses = q.mark(worked_on(q, slip, rng)).statuses
            assert [key for key in statuses if statuses[key] == "wrong"] == [slip], q.seed


@pytest.mark.parametrize("name", CONCEPTS)
def test_neither_length_nor_a_word_shows_the_true_statement(name):
    choices = [q.parts[0] for q in drawn(name, DRAWS)]
    assert len({choice.answer for choice in choices}) >= 12
    texts = [(choice.wordings, choice.answer) for choice in choices]
    ranks = Counter(sorted(w, key=lambda o, w=w: len(w[o])).index(answer) for w, answer in texts)
    assert max(ranks.values()) / DRAWS <= 0.4 + chance(0.4)
    true = {wordings[answer] for wordings, answer in texts}
    false = {text for wordings, _ in texts for text in wordings.values()} - true
    for word in ("can", "may", "always", "never", "only", "every", "must", "not"):
        a, b = (
            sum(bool(re.search(rf"\b{word}\b", t)) for t in side) / len(side)
            for side in (true, false)
        )
        assert abs(a - b) <= 0.25, word


@pytest.mark.parametrize("name", kinds())
def test_a_seed_gives_the_same_question_in_french_and_takes_either_language(name):
    for english in drawn(name, DRAWS)[:3]:
        with speaking("fr"):
            french = exercise(name, english.seed)
            assert french.data(shown=False)["digest"] == english.data(shown=False)["digest"]
            assert str(french) != str(english)
            assert not re.search(r"\d\.\d", f"{french}\n{french.solution()}".replace("C4.5", ""))
            typed = {b.key: b.show(b.answer) for b in french.blanks}
            assert french.mark(typed).score == 1
        assert_true_equations(english.solution())
        short = {b.key: typed[b.key] for b in english.blanks if not getattr(b, "lettered", None)}
        assert set(english.mark(short).statuses.values()) <= {"right", "untouched"}


def test_every_chapter_has_kinds_and_written_questions():
    assert len(written_kinds()) >= 40
    assert not set(written_kinds()) & set(kinds())
    for chapter in CHAPTERS.values():
        assert min(len(kinds(chapter.number)), len(written_kinds(chapter.number))) >= 5
    assert all(len(written_exercise(name).written.points) >= 2 for name in written_kinds())
