"""The mock exam: no verdict until it is handed in, then a mark out of 20 and what to revise."""

from course_lib.chapters import chapter_of
from course_lib.language import tr, tr_n
from course_lib.pages.course import Course
from course_lib.pages.page import Event, Page, div, said
from course_lib.pages.record import Attempt, Record
from course_lib.pages.sheet import Answered
from course_lib.pages.written import sheet_for
from course_lib.working.html import escape
from course_lib.working.numbers import plain

PAPER = {
    "evaluation.confusion-matrix": 2.0,
    "validation.bootstrap": 1.5,
    "trees.root": 2.5,
    "trees.threshold": 1.5,
    "pruning.two-trees": 2.0,
    "bayes.smoothing": 1.5,
    "bayes.gaussian": 1.5,
    "apriori.run": 2.5,
    "apriori.hash-tree": 1.5,
    "roc.best-threshold": 1.5,
}
PAPERS = 50  # the site holds these seeds, so a sitting is the same there and in a notebook
TOTAL = 20  # the written question has the rest


class MockExam(Page):
    """It reopens on the last sitting. The parts of a question share its points equally."""

    def __init__(self, course: Course, record: Record, seed: int) -> None:
        super().__init__()
        self.course, self.record = course, record
        self._paper = f"mock exam {seed}"
        self._sit(record.latest(self._paper) or Attempt("", self._paper), seed)

    def _sit(self, sitting: Attempt, seed: int) -> None:
        self.sitting, self._asking = sitting, False
        self.seed = int(sitting.typed.get("seed", seed))
        self.scope = f"mock {self.seed}"
        written = sorted(self.course.written)[self.seed % len(self.course.written)]
        self.points = PAPER | {written: TOTAL - sum(PAPER.values())}
        self.sheets = {kind: self._sheet(kind) for kind in self.points}

    def _sheet(self, kind: str) -> Answered:
        data = self.course.draw(kind, self.seed)
        name = f"mock {self.seed} {data['digest']}"
        attempt = self.record.attempts.get(name) or Attempt(kind, name, name)
        sheet = sheet_for(data, self.record, attempt)
        sheet.withheld = True
        if self.handed_in:
            sheet.hand_in()
        return sheet

    @property
    def handed_in(self) -> bool:
        return "the verdicts" in self.sitting.seen

    def earned(self) -> dict[str, float]:
        return {kind: self.points[kind] * sheet.share for kind, sheet in self.sheets.items()}

    def children(self) -> list[Page]:
        return list(self.sheets.values())

    def on_ask(self, _: Event) -> None:
        self._asking = not self._asking

    def on_hand_in(self, _: Event) -> None:
        self.record.add(self.sitting, seen=["the verdicts"])
        for sheet in self.sheets.values():
            sheet.hand_in()
        self.effects["focus"] = self.identity("mark")

    def on_resit(self, _: Event) -> None:
        sitting, seed = Attempt("", self._paper), (self.seed + 1) % PAPERS
        self.record.add(sitting, typed={"seed": str(seed)})
        self._sit(sitting, seed)
        self.effects |= {"focus": self.sheets[next(iter(PAPER))].first_box, "top": True}

    def _question(self, number: int, kind: str) -> str:
        points = self.points[kind]
        title = tr_n(
            "Question {number} ({n} point)",
            "Question {number} ({n} points)",
            points,
            n=plain(points),
            number=number,
        )
        got = tr("Your mark: {mark}.", mark=plain(round(self.earned()[kind], 2)))
        mark = f" <small>{escape(got)}</small>" if self.handed_in else ""
        return div("question", div("title", escape(title), mark), self.sheets[kind].body())

    def _result(self) -> list[str]:
        earned = self.earned()
        mark = plain(round(sum(earned.values()), 2))
        lost = sorted(PAPER, key=lambda kind: earned[kind] - PAPER[kind])
        revise = [
            f"<li>{escape(self.course.title(kind))}. {self.course.link(chapter_of(kind))}</li>"
            for kind in lost
            if earned[kind] < PAPER[kind]
        ]
        advice = tr("Revise these, from the one that cost you most:") if revise else ""
        told = said(tr("Your mark is {mark} out of {total}.", mark=mark, total=TOTAL), "mark")
        return [
            f'<div tabindex="-1" data-id="{self.identity("mark")}">{told}</div>',
            div("note", escape(tr("The points that you tick for the written question add to it."))),
            div("ask", escape(advice)),
            f"<ul>{''.join(revise)}</ul>",
            div("buttons", self.button(tr("Sit it again on new numbers"), "resit", main=True)),
        ]

    def _end(self) -> list[str]:
        if self.handed_in:
            return self._result()
        label = tr("Go on working") if self._asking else tr("Hand in")
        buttons = [self.button(label, "ask", main=not self._asking)]
        if self._asking:
            buttons.append(self.button(tr("Yes, hand it in"), "hand_in", main=True))
        warning = tr("Once it is handed in, your answers cannot change.") if self._asking else ""
        return [div("buttons", *buttons), said(warning)]

    def body(self) -> str:
        questions = (self._question(i, kind) for i, kind in enumerate(self.sheets, 1))
        return div("paper", *questions) + div("end", *self._end())
