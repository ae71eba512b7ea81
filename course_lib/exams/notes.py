"""What an instructor should know of an exam that has just been made."""

from collections.abc import Iterator, Mapping

from course_lib.exams import moodle
from course_lib.exams.copies import Exam
from course_lib.language import tr
from course_lib.working import fonts

_STOCK_UPLOAD = 2 * moodle.MEGABYTE  # what PHP accepts unless it is told otherwise


def on_sharing(exam: Exam) -> Iterator[str]:
    """The questions that do not differ from one copy to the next."""
    columns = zip(*(copy.questions for copy in exam.copies), strict=True)
    entries = zip(exam.specification.questions, columns, strict=True)
    for number, (entry, column) in enumerate(entries if len(exam.copies) > 1 else (), 1):
        different = len({str(asked.question) for asked in column})
        if different == 1:
            yield tr("Question {number} is the same on every copy.", number=number)
        elif different < len(column):
            message = tr("Question {number} has {n} versions, so some copies share one.")
            yield message.format(number=number, n=different)
        if entry.table and not entry.sample:
            message = tr(
                "Every copy has the same table in question {number}. Set sample to vary it."
            )
            yield message.format(number=number)


def on_sheets(exam: Exam) -> Iterator[str]:
    """Who the sheets name, and the letters that they cannot show."""
    specification, identity = exam.specification, exam.class_list.identity
    if students := len(exam.class_list.students):
        yield tr(
            "Students: {students}. Copies: {copies}.", students=students, copies=len(exam.copies)
        )
    if identity and not specification.anonymous:
        message = tr("The sheets show these columns of the class list: {columns}.")
        yield message.format(columns=", ".join(identity))
    texts = [str(specification), *identity]
    for copy in exam.copies:
        texts += [copy.student[column] for column in identity]
        texts += [str(asked.question) for asked in copy.questions]
    letters = sorted(letter for letter in set("".join(texts)) if letter.isalpha())
    if missing := "".join(letter for letter in letters if fonts.is_missing(letter)):
        yield tr(
            "No font on this computer has these letters, so the PDF files show boxes: {letters}. "
            "Install one that has them, such as Noto Sans CJK, and make the exam again.",
            letters=missing[:60],
        )


def on_bank(exam: Exam, files: Mapping[str, bytes], split: float | None) -> Iterator[str]:
    """What would surprise at the import."""
    if (factor := moodle.scale(exam)) > 1:
        yield tr(
            "Moodle weighs parts in whole numbers, so every mark of the bank is multiplied by "
            "{factor}. The names of its categories give the true points.",
            factor=factor,
        )
    if split is None and len(files["moodle.xml"]) > _STOCK_UPLOAD:
        yield tr("moodle.xml is over 2 MB. If Moodle refuses it, make it again in several files.")
