"""All the files of an exam, made in memory and then written whole or not at all."""

import secrets
from contextlib import suppress
from pathlib import Path

from course_lib.exams import key, moodle, pdf
from course_lib.exams.copies import draw
from course_lib.exams.specification import DEFAULT, parse


def make(
    specification: str = DEFAULT,
    copies: int = 30,
    seed: int | None = None,
    tables: str | Path = ".",
) -> dict[str, bytes]:
    """The name and content of each file, for a specification in TOML.

    Students have this program too, so the default seed is too large to guess. It appears only in
    `seed.txt`. The instructor's own tables are looked for in the folder `tables`.
    """
    seed = secrets.randbits(128) if seed is None else seed
    exam = parse(specification)
    drawn = draw(exam, copies, seed, Path(tables))
    return {
        **pdf.documents(exam, drawn),
        "answers.csv": key.answers(exam, drawn),
        "moodle.xml": moodle.bank(exam, drawn),
        "exam.toml": specification.encode(),
        "seed.txt": f"{seed}\n".encode(),
    }


def check_free(folder: Path) -> None:
    """Refuse a folder that already holds files."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ValueError(f"{folder} already holds files. Name a new or empty folder.")


def write(contents: dict[str, bytes], folder: Path) -> None:
    """Write the files into a new or empty folder. After a failure, none of them is left."""
    check_free(folder)
    made = [path for path in (folder, *folder.parents) if not path.exists()]
    written = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            with (folder / name).open("xb") as file:
                written.append(folder / name)
                file.write(content)
    except BaseException:
        for path in written:
            path.unlink()
        with suppress(OSError):
            for path in made:
                path.rmdir()
        raise
