"""An exam as one zip file, and the same exam made again from it."""

import io
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile
from zlib import error as ZlibError

from course_lib.exams import key
from course_lib.exams.bundle import Files, kept_names, make
from course_lib.exams.specification import parse
from course_lib.language import speaking, tr


def zipped(files: Files) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, file)
    return content.getvalue()


def opened(exam: str | Path) -> Files:
    """The files of an exam's folder or zip, but for the PDFs and the bank."""

    def wanted(name: str) -> bool:
        return not name.endswith((".pdf", ".xml", "/"))

    if Path(exam).is_dir():
        files = {
            f.name: f.read_bytes() for f in Path(exam).iterdir() if f.is_file() and wanted(f.name)
        }
    else:
        try:
            with ZipFile(exam) as archive:
                files = {Path(n).name: archive.read(n) for n in archive.namelist() if wanted(n)}
        except (BadZipFile, ZlibError):
            raise ValueError(
                tr("{file} is not a whole zip file. Copy it again.", file=exam)
            ) from None
    _require(files, ["key.json"])
    return files


def _require(files: Files, names: list[str]) -> None:
    if missing := [name for name in names if name not in files]:
        message = tr("This is not a whole exam of this workbook: it lacks {files}.")
        raise ValueError(message.format(files=", ".join(missing)))


def remake(exam: str | Path, split: float | None = None) -> Files:
    """An exam's files again, from its folder or zip. Refuses if any question would differ.

    The exam's own Python file of kinds, if it has one, is run.
    """
    files = opened(exam)
    _require(files, ["exam.toml", "seed.txt"])
    stored, text = key.load(files["key.json"]), files["exam.toml"].decode("utf-8-sig")
    with speaking(stored["language"]), TemporaryDirectory() as folder:
        kept = kept_names(parse(text))
        _require(files, list(kept.values()))
        lists = [name for name in files if name.startswith("class-list")]
        for name in [*kept.values(), *lists]:
            Path(folder, name).write_bytes(files[name])
        sources = {name: Path(folder, file) for name, file in kept.items()}
        students = Path(folder, lists[0]) if lists else None
        copies, seed = len(stored["copies"]), int(files["seed.txt"])
        again = make(text, copies, seed, sources, students=students, split=split)
    if _substance(json.loads(again["key.json"])) != _substance(stored):
        raise ValueError(
            tr(
                "This would give another exam: its files were changed, or this workbook draws "
                "other questions than {release}. Its own PDF files and key still hold.",
                release=stored["workbook"],
            )
        )
    return again


def _substance(stored: key.Key) -> list[object]:
    """What must not change: who has which figures, and the points."""
    copies = [(c["student"], [q and q["digest"] for q in c["questions"]]) for c in stored["copies"]]
    return [stored["exam"], key.parts_of(stored), copies]
