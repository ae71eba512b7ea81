"""What an instructor should know of an exam that has just been made."""

from collections.abc import Iterator, Mapping
from itertools import chain

from course_lib.exams import moodle
from course_lib.exams.copies import Copy, Exam
from course_lib.language import tr
from course_lib.working import fonts

_STOCK_UPLOAD = 2 * moodle.MEGABYTE  # what PHP accepts unless it is told otherwise


class Notes:
    """Reads each copy, then has sentences on the questions and on the sheets."""

    def __init__(self, exam: Exam) -> None:
        self._exam = exam
        self._versions: list[set[str]] = [set() for _ in exam.specification.questions]

    def add(self, copy: Copy) -> None:
        for versions, asked in zip(self._versions, copy.questions, strict=True):
            versions.add(str(asked.question))

    def on_sharing(self) -> Iterator[str]:
        """The questions that do not differ from one copy to the next."""
        copies = len(self._exam.students)
        entries = zip(self._exam.specification.questions, self._versions, strict=True)
        for number, (entry, versions) in enumerate(entries if copies > 1 else (), 1):
            if len(versions) == 1:
                yield tr("Question {number} is the same on every copy.", number=number)
            elif len(versions) < copies:
                message = tr("Question {number} has {n} versions, so some copies share one.")
                yield message.format(number=number, n=len(versions))
            if entry.table and not entry.sample:
                yield tr(
                    "Every copy has the same table in question {number}. Set sample to vary it.",
                    number=number,
                )

    def on_sheets(self) -> Iterator[str]:
        """Who the sheets name, and the letters that they cannot show."""
        exam, identity = self._exam, self._exam.class_list.identity
        if students := len(exam.class_list.students):
            message = tr("Students: {students}. Copies: {copies}.")
            yield message.format(students=students, copies=len(exam.students))
        if identity and not exam.specification.anonymous:
            message = tr("The sheets show these columns of the class list: {columns}.")
            yield message.format(columns=", ".join(identity))
        names = (student[column] for student in exam.students.values() for column in identity)
        text = "".join(chain(str(exam.specification), identity, names, *self._versions))
        if missing := [x for x in sorted(set(text)) if x.isalpha() and fonts.is_missing(x)]:
            yield tr(
                "No font on this computer has these letters, so the PDF files show boxes: "
                "{letters}. Install one that has them, such as Noto Sans CJK, and make the exam "
                "again.",
                letters="".join(missing[:60]),
            )


def on_bank(factor: int, files: Mapping[str, bytes], split: float | None) -> Iterator[str]:
    """What would surprise at the import."""
    if factor > 1:
        yield tr(
            "Moodle weighs parts in whole numbers, so every mark of the bank is multiplied by "
            "{factor}. The names of its categories give the true points.",
            factor=factor,
        )
    if split is None and len(files["moodle.xml"]) > _STOCK_UPLOAD:
        yield tr("moodle.xml is over 2 MB. If Moodle refuses it, make it again in several files.")
