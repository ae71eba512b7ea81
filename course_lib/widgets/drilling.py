"""The drill: endless questions, answered in boxes."""

from collections.abc import Iterable
from typing import Any

import ipywidgets
from pandas.api.types import is_list_like

from course_lib import inputs
from course_lib.chapters import CHAPTERS
from course_lib.practice.drill import Drill
from course_lib.widgets.live import Live, weakly
from course_lib.working import Sentence, Working

_MOST_PARTS = 8
_TITLES = {name: name.capitalize() for name in CHAPTERS} | {"roc": "ROC"}


def drill(chapters: int | Iterable[int] = range(1, 8), seed: int | None = None) -> "DrillWidget":
    """Practise these chapters. A kind that you miss comes back, on new numbers."""
    if seed is not None:
        inputs.whole("seed", seed)
    listed: Any = chapters if is_list_like(chapters) else [chapters]
    return DrillWidget(list(listed), seed)


class DrillWidget(Live):
    """`controls` holds the chapters' tick boxes, the answer boxes and the buttons, by name."""

    def __init__(self, chapters: list[int], seed: int | None) -> None:
        self.drill = Drill(chapters, seed)
        self._ticks = {
            name: ipywidgets.Checkbox(
                i in chapters,
                description=f"{i}. {_TITLES[name]}",
                indent=False,
                layout={"width": "auto"},
            )
            for i, name in enumerate(CHAPTERS, 1)
        }
        # Sent key by key over a slow line, an answer could be checked before its last digit came.
        self._boxes = [ipywidgets.Text(continuous_update=False) for _ in range(_MOST_PARTS)]
        actions = {
            "check": self._check,
            "hint": self._hint,
            "solution": self._solution,
            "next": self._next,
        }
        buttons = {name: ipywidgets.Button(description=name.capitalize()) for name in actions}
        for name, action in actions.items():
            buttons[name].on_click(weakly(action))
        for box in self._boxes:
            box.on_msg(weakly(self._move_on))  # the only message that a box sends is Enter
        answers = {f"answer_{i}": box for i, box in enumerate(self._boxes, 1)}
        self.controls: dict[str, Any] = self._ticks | answers | buttons
        self._question, self._hints, self.feedback, self.score = (
            ipywidgets.HTML() for _ in range(4)
        )
        ticks, boxes, pressed = (
            ipywidgets.HBox(list(row), layout={"flex_flow": "row wrap", "grid_gap": "0 12px"})
            for row in (self._ticks.values(), self._boxes, buttons.values())
        )
        rows = [ticks, self.score, self._question, boxes, pressed, self._hints, self.feedback]
        super().__init__(ipywidgets.VBox(rows))
        self._ask()

    def _ask(self) -> None:
        question = self.drill.question
        self._question.value, self._hints.value = question._repr_html_(), ""
        for i, box in enumerate(self._boxes):
            asked = i < len(question.parts)
            box.value, box.layout.display = "", None if asked else "none"
            box.description = f"Answer {question.label(i)}" if asked else ""
        self._say(Working())

    def _say(self, message: Any) -> None:
        self.feedback.value = message._repr_html_()
        scores = [f"{_TITLES[name]} {a}/{b}" for name, (a, b) in self.drill.score().items()]
        self.score.value = (
            f"<b>Right first time:</b> {', '.join(scores) or 'nothing answered yet'}."
        )

    def _move_on(self, box: ipywidgets.Text, *_: Any) -> None:
        """Enter goes to the next box, and from the last one to Check."""
        order = [*self._boxes[: len(self.drill.question.parts)], self.controls["check"]]
        order[order.index(box) + 1].focus()

    def _check(self, _: Any) -> None:
        boxes = self._boxes[: len(self.drill.question.parts)]
        self._say(self.drill.check(*(box.value for box in boxes)))

    def _hint(self, _: Any) -> None:
        self._hints.value = self.drill.question.hint()._repr_html_()

    def _solution(self, _: Any) -> None:
        self.drill.count(right=False)
        self._say(self.drill.question.solution())

    def _next(self, _: Any) -> None:
        try:
            self.drill.next([i for i, tick in enumerate(self._ticks.values(), 1) if tick.value])
        except ValueError as problem:
            self._say(Working([Sentence(str(problem))]))
        else:
            self._ask()

    def still(self) -> str:
        return repr(self)

    def __repr__(self) -> str:
        titles = [_TITLES[name] for name, tick in self._ticks.items() if tick.value]
        return f"Run this cell to start the drill. Chapters: {', '.join(titles)}."
