"""How the class did: the spread of marks, each question's difficulty, the commonest mistakes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import TYPE_CHECKING, Any

from course_lib.chapters import CHAPTERS, chapter_of
from course_lib.exams import pages
from course_lib.exams.feedback import outcomes
from course_lib.exams.grading import Grading, Mark, Outcome
from course_lib.exams.key import parts_of
from course_lib.language import tr, tr_in
from course_lib.working import Conclusion, Heading, Picture, Sentence, Step, Table
from course_lib.working.numbers import percent, plain
from course_lib.working.picture import BLUE, ORANGE

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_MISTAKES = 20
_COUNTED: tuple[Outcome, ...] = ("right", "follows", "wrong", "missing", "by hand")


def report(grading: Grading) -> bytes:
    """The page. It names no student."""
    steps: list[Step] = [Conclusion(summary(grading))]
    if grading.problems:
        steps.append(Sentence(tr("problems.txt lists the cells of marks.xlsx to look at.")))
    if any(script.started for script in grading.scripts):
        steps += [*_spread(grading), *_difficulty(grading), *_mistakes(grading)]
    heading = tr("{title}: class report", title=grading.key["title"])
    return pages.page(grading.key, [pages.section(grading.key, heading, steps)])


def summary(grading: Grading) -> str:
    done = sum(script.total is not None for script in grading.scripts)
    return tr("Scripts with a total: {done} of {all}.", done=done, all=len(grading.scripts))


def _spread(grading: Grading) -> Iterator[Step]:
    totals = [script.total for script in grading.scripts if script.total is not None]
    if not totals:
        return
    most = sum(parts_of(grading.key).values())

    def draw(ax: "Axes") -> None:
        ax.hist(totals, 20, range=(0, most), color=BLUE, edgecolor="white")
        ax.set(xlabel=tr_in("exam", "Mark"), ylabel=tr("Students"), xlim=(0, most))
        ax.locator_params(integer=True, steps=[1, 2, 5, 10])

    figures = {
        tr("Mean"): fmean(totals),
        tr("Median"): median(totals),
        tr_in("exam", "Lowest"): min(totals),
        tr_in("exam", "Highest"): max(totals),
    }
    passed = sum(2 * mark >= round(most, 6) for mark in totals) / len(totals)
    yield Heading(tr("The spread of marks"))
    yield Table(
        [*figures, tr("Half marks or more")],
        [[*(plain(round(x, 2)) for x in figures.values()), percent(passed)]],
    )
    yield Picture(draw, tr("A histogram of the marks."), (6.5, 2.8))


def _earned(marks: Sequence[Mark]) -> float:
    return sum(mark.points or 0 for mark in marks) / sum(mark.out_of for mark in marks)


def _difficulty(grading: Grading) -> Iterator[Step]:
    rows, shares = [], {}
    for i, question in enumerate(grading.key["questions"]):
        marked = [m for s in grading.scripts for m in s.questions[i] if m.points is not None]
        if marked:
            shares[tr("Question {number}", number=i + 1)] = _earned(marked)
        for name in question["points"]:
            if marks := [mark for mark in marked if mark.name == name]:
                found = Counter(mark.outcome for mark in marks)
                counts = [found[outcome] for outcome in _COUNTED]
                title = pages.title_of(question) if name.endswith("a") else ""
                rows.append([name, title, *counts, percent(_earned(marks))])
    label = tr("Points earned")
    header = [outcomes()[outcome] for outcome in _COUNTED]
    yield Heading(tr("The difficulty of each question"))
    alt = tr("The share of its points that each question earned.")
    yield _bars(shares, percent, label, alt, BLUE, 1)
    yield Table([tr("Part"), tr("Question"), *header, label], rows)


def _mistakes(grading: Grading) -> Iterator[Step]:
    """A mistake counts once for each student who made it, on however many parts."""
    students: dict[tuple[str, str], set[str]] = {}
    parts: dict[tuple[str, str], set[str]] = {}
    for script in grading.scripts:
        for question, marks in zip(grading.key["questions"], script.questions, strict=True):
            for mark in (mark for mark in marks if mark.why):
                of_course = chapter_of(mark.mistake).id in CHAPTERS
                lesson = pages.lesson_on(mark.mistake if of_course else question["kind"])
                students.setdefault((mark.why, lesson), set()).add(script.copy)
                parts.setdefault((mark.why, lesson), set()).add(mark.name)
    if not students:
        return
    ranked = sorted(students, key=lambda mistake: -len(students[mistake]))[:_MOST_MISTAKES]
    names = parts_of(grading.key)
    rows: list[list[Any]] = [
        [i, ", ".join(name for name in names if name in parts[m]), *m, len(students[m])]
        for i, m in enumerate(ranked, 1)
    ]
    counts = {tr("No. {rank}, in {parts}", rank=r[0], parts=r[1][:20]): r[-1] for r in rows[:10]}
    yield Heading(tr("The commonest mistakes"))
    alt = tr("How many students made each of the commonest mistakes.")
    yield _bars(counts, str, tr("Students"), alt, ORANGE, len(students[ranked[0]]))
    yield Table([tr("No."), tr("Part"), tr("Mistake"), tr("Lesson"), tr("Students")], rows)


def _bars(
    values: dict[str, Any], write: Any, label: str, alt: str, colour: str, most: float
) -> Picture:
    def draw(ax: "Axes") -> None:
        bars = ax.barh(list(values), list(values.values()), color=colour)
        ax.bar_label(bars, [write(value) for value in values.values()], padding=3)
        ax.set(xlabel=label, xlim=(0, 1.12 * most), xticks=[])
        ax.invert_yaxis()

    return Picture(draw, alt, (6.5, 0.7 + 0.27 * len(values)))
