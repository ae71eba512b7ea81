"""The solver's page: a box for the data, the form that they call for, and the working."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ipywidgets

from course_lib import datasets
from course_lib.files import Doubt, read_text
from course_lib.language import get_language, tr
from course_lib.widgets.answering import PageWidget, sheet
from course_lib.widgets.live import Live, notice, weakly
from course_lib.widgets.solving import exercise
from course_lib.widgets.solving.form import Form
from course_lib.widgets.solving.panel import Panel
from course_lib.widgets.solving.script import Script
from course_lib.working import Listing, Working, html

_ROW = {"flex_flow": "row wrap", "grid_gap": "0 8px", "align_items": "center"}
_HALF = {"flex": "1 1 300px", "min_width": "0", "width": "auto", "height": "150px"}


def solver(text: str = "") -> "Solver":
    """Paste an exercise's data, then read its working or be checked on it."""
    return Solver(text)


class Solver(Live):
    """`controls` holds every box, menu and button by name.

    `problem` is the sentence on what is wrong, if anything is. `working` or `sheet` is on show.
    """

    def __init__(self, text: str) -> None:
        self.problem, self.working = "", Working()
        self.sheet: PageWidget | None = None
        self._mode, self._answers, self._script = "", dict[str, Any](), Script()
        self._box = ipywidgets.Textarea(text, layout=_HALF)
        self._box.placeholder = tr("Paste the data of an exercise here.")
        self._box.observe(weakly(self._pasted), "value")
        self._upload = ipywidgets.FileUpload(description=tr("Upload a file"))
        self._upload.layout.width = "auto"
        self._upload.observe(weakly(self._uploaded), "value")
        self._example = ipywidgets.Dropdown(options=[(tr("Try an example"), ""), *_examples()])
        self._example.observe(weakly(self._chosen), "value")
        self._buttons = {"show": _button(tr("Show the working")), "try": _button(tr("Let me try"))}
        for button in self._buttons.values():
            button.on_click(weakly(self._pressed))
        self._panel = Panel(weakly(self._answered))
        self.understood = ipywidgets.HTML(layout=_HALF | {"overflow": "auto"})
        self.extras, self._view = ipywidgets.HTML(), ipywidgets.HTML()
        self._practice = ipywidgets.VBox()
        rows = [
            ipywidgets.HBox([self._upload, self._example], layout=_ROW),
            ipywidgets.HBox([self._box, self.understood], layout=_ROW),
            self._panel.widget,
            ipywidgets.HBox(list(self._buttons.values()), layout=_ROW),
        ]
        super().__init__(ipywidgets.VBox([*rows, self.extras, self._view, self._practice]))
        self._update()

    @property
    def controls(self) -> dict[str, Any]:
        fixed = {"text": self._box, "upload": self._upload, "example": self._example}
        return fixed | self._panel.controls | self._buttons

    @property
    def code(self) -> str:
        """The Python that gives the working."""
        return self._script.code

    def _pasted(self, change: Any) -> None:
        """Choices outlast the mending of a line, but not a new exercise."""
        old, new = set(change.old.splitlines()), set(change.new.splitlines())
        if 2 * len(old & new) < len(new) or not new:
            self._answers.clear()
        self._mode = ""
        self._update()

    def _chosen(self, change: Any) -> None:
        if change.new:
            self._box.value, self._example.value = change.new, ""

    def _uploaded(self, change: Any) -> None:
        if not change.new:
            return
        file, self._upload.value = change.new[0], ()
        try:
            with TemporaryDirectory() as folder:
                path = Path(folder, Path(file["name"]).name)
                path.write_bytes(file["content"])
                text = read_text(path)
            exercise.check_size(text)
        except Doubt as doubt:
            self._say(tr("{problem} Copy the table that you want.", problem=doubt.problem))
        except ValueError as problem:
            self._say(str(problem))
        else:
            self._box.value = text

    def _answered(self, key: str, value: Any) -> None:
        self._answers[key] = value
        self._update()

    def _pressed(self, button: ipywidgets.Button) -> None:
        self._mode = "show" if button is self._buttons["show"] else "try"
        self._update()

    def _update(self) -> None:
        form, self._script = Form(self._answers), Script()
        self._clear()
        ready, problem = False, ""
        try:
            if self._box.value.strip():
                exercise.write(self._box.value, form, self._script)
                ready = True
                self._run()
        except ValueError as refusal:
            problem = str(refusal)
        self._panel.show(form.fields)
        for button in self._buttons.values():
            button.disabled = not ready and form.section == "data"
        self._say(problem)

    def _clear(self) -> None:
        self.working, self._view.value, self.extras.value = Working(), "", ""
        self._practice.children = []
        if self.sheet:
            self.sheet.close()
        self.sheet = None

    def _run(self) -> None:
        if self._mode == "show":
            self.working = self._script.working()
            self._view.value = self.working._repr_html_()
            code = html.folded(tr("The Python that gives it"), html.render([Listing(self.code)]))
            self.extras.value = self._download() + code
        elif self._mode == "try":
            question = self._script.question()
            if not question.blanks:
                raise ValueError(tr("This working has nothing to fill in. Show it instead."))
            data = html.render(self._script.understood)
            self.extras.value = html.folded(tr("The data, to work from"), data)
            self.sheet = sheet(question, filled=0)
            self._practice.children = [self.sheet.widget]

    def _say(self, problem: str) -> None:
        """Beside the box: what is wrong if anything is, then what was understood."""
        self.problem = problem
        style = "border-left:3px solid #D55E00;padding:2px 8px;line-height:1.4"
        alert = f'<div role="alert" style="{style}">{html.escape(problem)}</div>' if problem else ""
        self.understood.value = alert + html.render(self._script.understood)

    def _download(self) -> str:
        address = f"data:text/html;charset=utf-8;base64,{b64encode(self.page().encode()).decode()}"
        link = f'href="{address}" download="{html.escape(tr("working"))}.html"'
        style = "text-decoration:underline;color:var(--jp-content-link-color)"
        return f'<a {link} style="{style}">{html.escape(tr("Download this working, to print"))}</a>'

    def page(self) -> str:
        """The data, the choices and the working on show, as a page that needs no other file."""
        title = html.escape(tr("An exercise and its working"))
        style = (
            "body{font:11pt sans-serif;margin:2em auto;max-width:48em}img{max-width:100%}"
            "tr,img,pre{break-inside:avoid}*{print-color-adjust:exact;overflow:visible!important}"
        )
        given = html.render([Listing(self._box.value), *self._panel.settings()])
        return (
            f'<!doctype html><html lang="{get_language()}"><meta charset="utf-8"><title>{title}'
            f"</title><style>{style}</style><h1>{title}</h1>{given}<hr>{self._view.value}</html>"
        )

    def close(self) -> None:
        self._clear()
        super().close()

    def still(self) -> str:
        return notice(repr(self))

    def __repr__(self) -> str:
        return tr("Run this cell to open the solver.")


def _button(label: str) -> ipywidgets.Button:
    return ipywidgets.Button(description=label, button_style="primary", layout={"width": "auto"})


def _examples() -> list[tuple[str, str]]:
    def table(name: str) -> str:
        loaded: Any = datasets.load(name)
        return loaded.to_csv(sep=" ", index=False)

    baskets = [", ".join(sorted(basket)) for basket in datasets.load("market_baskets")]
    return [
        (tr("Records"), table("weather")),
        (tr("Rows with counts"), table("titanic_counts")),
        (tr("Baskets"), "\n".join(baskets)),
        (tr("Scores with labels"), table("roc_tan")),
        (tr("A confusion matrix"), "+ -\n+ 40 10\n- 5 45"),
        (tr("The class counts of a split"), "(9, 5): (6, 2) (3, 3)"),
    ]
