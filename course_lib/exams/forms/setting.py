"""The form that describes an exam, previews a copy, and makes the zip file."""

import secrets
import weakref
from base64 import b64encode
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp
from typing import Any

import ipywidgets

from course_lib.exams import bundle, pdf, students
from course_lib.exams.asked import worth
from course_lib.exams.copies import MAX_COPIES, draw, own_kinds
from course_lib.exams.forms.base import Form, labelled, paragraphs, row
from course_lib.exams.forms.questions import QuestionRow, choices
from course_lib.exams.specification import DEFAULT, Specification, as_toml, parse
from course_lib.files import source
from course_lib.language import languages, speaking, tr
from course_lib.widgets.live import weakly


class ExamForm(Form):
    """Starts from a specification in TOML. What is made is what the form shows at that moment."""

    def __init__(self, specification: str = DEFAULT, seed: int | None = None) -> None:
        super().__init__()
        self._seed, self._offered = seed, choices()
        self._uploads = Path(mkdtemp())
        weakref.finalize(self, rmtree, self._uploads, ignore_errors=True)
        self._class_list: Path | None = None
        self._kinds: str | None = None
        self.rows: list[QuestionRow] = []
        self._list = ipywidgets.VBox()
        self._cover = {
            "title": labelled(ipywidgets.Text, tr("Title")),
            "date": labelled(ipywidgets.Text, tr("Date"), "330px"),
            "duration": labelled(ipywidgets.Text, tr("Duration")),
            "language": labelled(ipywidgets.Dropdown, tr("Language"), "330px", options=languages()),
            "instructions": labelled(ipywidgets.Textarea, tr("Instructions"), "754px"),
            "room": labelled(ipywidgets.Checkbox, tr("Room to answer on the sheet")),
            "anonymous": labelled(ipywidgets.Checkbox, tr("Anonymous sheets"), "330px"),
        }
        copies = labelled(ipywidgets.BoundedIntText, tr("Copies"), "220px", value=30, min=1)
        identity = labelled(ipywidgets.SelectMultiple, tr("Shown on the sheet"), rows=4)
        split = labelled(
            ipywidgets.BoundedFloatText, tr("Split the bank at (MB)"), "250px", value=0
        )
        copies.max, identity.layout.display = MAX_COPIES, "none"
        split.style.description_width, split.tooltip = "initial", tr("0 keeps one file.")
        self.controls |= self._cover | {"copies": copies, "identity": identity, "split": split}
        self.lay_out(
            row(*self._cover.values()),
            self._list,
            row(
                self.button("add", tr("Add a question")),
                self.upload("take", tr("Upload a table, kinds or an exam.toml"), ""),
            ),
            row(copies, self.upload("enrol", tr("Upload the class list"), ""), split, identity),
            row(
                self.button("preview", tr("Preview a copy")),
                self.button("make", tr("Make the exam"), "primary"),
                self.button("bank", tr("Make the Moodle bank alone")),
            ),
        )
        self._problem = ""
        try:
            self._load(specification)
        except (ValueError, OSError) as problem:
            self._problem = str(problem)
            self.say(paragraphs([self._problem]))

    def specification(self) -> str:
        """What the form shows, as TOML."""
        keys: dict[str, Any] = {"version": 1, "kinds": self._kinds}
        keys |= {name: control.value for name, control in self._cover.items()}
        keys["identity"] = list(self.controls["identity"].value)
        if (minutes := self._cover["duration"].value.strip()).isdecimal():
            keys["duration"] = int(minutes)
        given = {name: value for name, value in keys.items() if value not in (None, "", [])}
        return as_toml(given | {"questions": [question.entry() for question in self.rows]})

    def _load(self, text: str) -> None:
        exam = parse(text)
        with speaking(exam.language):
            shown = {
                "date": exam.day,
                "duration": exam.time,
                "instructions": exam.instructions or "",
            }
        for name, control in self._cover.items():
            control.value = shown.get(name, getattr(exam, name))
        for name in {"title", "duration"} - exam.model_fields_set:  # it follows the language
            self._cover[name].placeholder, self._cover[name].value = self._cover[name].value, ""
        self.controls["identity"].options = self.controls["identity"].value = exam.identity or ()
        self._show([self._row(q.model_dump(exclude_defaults=True)) for q in exam.questions])
        self._use_kinds(exam.kinds)

    def _use_kinds(self, name: str | None) -> None:
        self._kinds = name
        with own_kinds(source.find(self._find(name)) if name else None):
            self._offered = choices()
        for question in self.rows:
            question.offer(self._offered, question.kind.value)

    def _find(self, name: str) -> Path:
        """An uploaded file, or else one beside the notebook."""
        uploaded = self._uploads / Path(name).name
        return uploaded if uploaded.exists() else Path(name)

    def _row(self, entry: dict[str, Any]) -> QuestionRow:
        question = QuestionRow(entry, self._offered)
        for button in (question.up, question.remove):
            button.on_click(weakly(self._rearrange))
        return question

    def _show(self, rows: list[QuestionRow]) -> None:
        self.rows = rows
        for number, question in enumerate(rows, 1):
            question.kind.description = tr("Question {number}", number=number)
        self._list.children = [question.widget for question in rows]

    def _rearrange(self, button: ipywidgets.Button) -> None:
        rows = [question for question in self.rows if question.remove is not button]
        for i in (i for i in range(1, len(rows)) if self.rows[i].up is button):
            rows[i - 1], rows[i] = rows[i], rows[i - 1]
        self._show(rows)

    def _add(self) -> str:
        self._show([*self.rows, self._row({"kind": next(iter(self._offered))})])
        return ""

    def _take(self, name: str, content: bytes) -> str:
        file = self._uploads / name
        file.write_bytes(content)
        self._saved = None
        if file.suffix == ".toml":
            self._load(source.read(file).data.decode())
        elif file.suffix == ".py":
            self._use_kinds(name)
        else:
            for table in (question.fields["table"] for question in self.rows):
                table.options = list(dict.fromkeys([*table.options, name]))
            return paragraphs([tr("Name {file} as the table of a question.", file=name)])
        return paragraphs([tr("The form now uses {file}.", file=name)])

    def _enrol(self, name: str, content: bytes) -> str:
        file = Path(mkdtemp(dir=self._uploads), name)
        file.write_bytes(content)
        found, identity = students.read(file), self.controls["identity"]
        self._class_list, self.controls["copies"].value = file, len(found.students)
        identity.options, identity.value, identity.layout.display = (
            found.columns,
            found.identity,
            None,
        )
        message = tr("Students in {file}: {n}. Raise the number of copies to have spares.")
        return paragraphs([message.format(file=name, n=len(found.students))])

    def _sources(self, exam: Specification) -> dict[str, Path]:
        return {name: source.find(self._find(name)) for name in exam.files}

    def _preview(self) -> str:
        self._saved = None
        exam = parse(self.specification())
        listed = students.ClassList()
        if self._class_list:
            listed = students.read(self._class_list, exam.identity)
        first = students.ClassList(listed.columns, listed.students[:1], listed.identity)
        with speaking(exam.language):
            pages = pdf.preview(draw(exam, 1, secrets.randbits(128), self._sources(exam), first))
        images = (
            f'<img src="data:image/png;base64,{b64encode(page).decode()}" '
            f'alt="{tr("Page {number}", number=number)}" style="border:1px solid #999;margin:4px">'
            for number, page in enumerate(pages, 1)
        )
        return paragraphs([_size(exam), tr("The real copies have other numbers.")]) + "".join(
            images
        )

    def _make(self, bank_only: bool = False) -> str:
        text = self.specification()
        exam, copies = parse(text), self.controls["copies"].value
        sources, split = self._sources(exam), self.controls["split"].value or None
        options: dict[str, Any] = {"split": split, "bank_only": bank_only}
        options["students"] = None if bank_only else self._class_list

        def make() -> tuple[bundle.Files, list[str]]:
            files = bundle.make(text, copies, self._seed, sources, **options)
            return files, [_size(exam), *files["notes.txt"].decode().splitlines()[1:]]

        request = text, copies, options, [file.read_bytes() for file in sources.values()]
        return self.offer(request, "exam-bank" if bank_only else "exam", make)

    def _bank(self) -> str:
        return self._make(bank_only=True)

    def __repr__(self) -> str:
        return self._problem or tr("Run this cell to get the form that makes the exam.")


def _size(exam: Specification) -> str:
    return tr("Questions: {n}. Total: {points}.", n=len(exam.questions), points=worth(exam.total))
