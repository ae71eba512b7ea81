"""All the files of an exam, made in memory and then written whole or not at all."""

import secrets
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from course_lib import inputs
from course_lib.exams import key, marksheet, moodle, notes, pdf
from course_lib.exams import students as class_lists
from course_lib.exams.copies import Exam, draw
from course_lib.exams.release import RELEASE
from course_lib.exams.specification import DEFAULT, Specification, parse
from course_lib.language import speaking, tr

Files = dict[str, bytes]
Tables = str | Path | Mapping[str, Path]
_USUAL_COPIES = 30


def make(
    specification: str = DEFAULT,
    copies: int | None = None,
    seed: int | None = None,
    tables: Tables = ".",
    *,
    students: str | Path | None = None,
    split: float | None = None,
    bank_only: bool = False,
) -> Files:
    """The name and content of each file, for a specification in TOML.

    There are 30 copies, or one for each of the `students` in a class list; `copies` adds spares.
    Students have this program too, so the default seed is too large to guess. It appears only in
    `seed.txt`. The instructor's own files are looked for in the folder `tables`. The Moodle bank
    is `split` into files of that many megabytes, and can be made alone.
    """
    asked, secret = parse(specification), secrets.randbits(128) if seed is None else seed
    with speaking(asked.language):
        if split is not None:
            inputs.number("split", split, 0.01)
        sources = locate(asked, tables)
        exam = drawn(asked, copies, secret, sources, students)
        files, told = _produced(exam, split, bank_only)
        if seed is not None:
            told.append(
                tr("The seed was given, so questions repeat those of any exam that had it.")
            )
    if students:
        files[f"class-list{''.join(Path(students).suffixes[-1:])}"] = Path(students).read_bytes()
    files |= {kept: sources[name].read_bytes() for name, kept in kept_names(asked).items()}
    return files | {
        "exam.toml": specification.encode(),
        "seed.txt": f"{secret}\n".encode(),
        "notes.txt": "".join(f"{line}\n" for line in [RELEASE, *told]).encode(),
    }


def locate(specification: Specification, tables: Tables) -> Mapping[str, Path]:
    """Where each file that a specification names is."""
    if isinstance(tables, Mapping):
        return tables
    return {name: Path(tables, Path(name).expanduser()) for name in specification.files}


def kept_names(specification: Specification) -> dict[str, str]:
    """The name under which an exam keeps each of the instructor's own files."""
    return {name: f"source-{i}-{Path(name).name}" for i, name in enumerate(specification.files, 1)}


def drawn(
    specification: Specification,
    copies: int | None,
    seed: int,
    sources: Mapping[str, Path],
    students: str | Path | None,
) -> Exam:
    """The exam, for a class list or for none."""
    class_list = class_lists.ClassList()
    if students:
        class_list = class_lists.read(Path(students), specification.identity)
    size = len(class_list.students)
    copies = size or _USUAL_COPIES if copies is None else copies
    if size > copies:
        message = tr("The class list has {size} students, so {copies} copies are too few.")
        raise ValueError(message.format(size=size, copies=copies))
    return draw(specification, copies, seed, sources, class_list)


def _produced(exam: Exam, split: float | None, bank_only: bool) -> tuple[Files, list[str]]:
    """The files and the notes. Each copy goes to every writer, and is then forgotten."""
    with ThreadPoolExecutor(2) as pool, closing(exam.copies):
        bank, seen = moodle.Bank(exam, split), notes.Notes(exam)
        stored, documents = key.Writer(exam), pdf.Documents(exam, pool)
        for copy in exam.copies:
            for writer in (bank, seen) if bank_only else (documents, stored, bank, seen):
                writer.add(copy)
        files, told = bank.files(), list(seen.on_sharing())
        if not bank_only:
            files |= stored.files() | documents.files()
            files["marks.xlsx"] = marksheet.blank(exam, stored.key)
            told = [*seen.on_sheets(), *told]
    return files, [*told, *notes.on_bank(bank.factor, files, split)]


def check_free(folder: Path) -> None:
    """Refuse a folder that already holds files."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        message = tr("{folder} already holds files. Name a new or empty folder.", folder=folder)
        raise ValueError(message)


def put(file: Path, content: bytes) -> None:
    """Write a file whole or not at all."""
    partial = file.with_name(f".{file.name}.part")
    try:
        partial.write_bytes(content)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def write(contents: Files, folder: str | Path) -> None:
    """Write the files into a new or empty folder. After a failure, none of them is left."""
    folder = Path(folder)
    check_free(folder)
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            put(folder / name, content)
    except BaseException:
        with suppress(OSError):
            for name in contents:
                (folder / name).unlink(missing_ok=True)
            for path in made:
                path.rmdir()
        raise
