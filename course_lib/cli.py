"""The `workbook` command."""

import argparse
import shutil
import sys
from collections.abc import Callable
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from course_lib.language import get_language, languages, speaking, tr

_DISTRIBUTION = "data-mining-workbook"
_INTERRUPTED = 130  # the status that shells give to Ctrl-C


def exam(specification: Path | None, out: Path, **options: Any) -> None:
    """Write a different exam for every student, with its key, its marks sheet and a Moodle bank."""
    _need_extra()
    from course_lib.exams import DEFAULT, bundle
    from course_lib.exams.specification import parse
    from course_lib.files import source

    bundle.check_free(out)
    text = source.read(source.find(specification)).data.decode() if specification else DEFAULT
    folder = specification.parent if specification else Path()
    files = bundle.make(text, tables=folder, **options)
    bundle.write(files, out)
    with speaking(parse(text).language):
        _report(files, out)


def bank(**options: Any) -> None:
    """Write the Moodle bank alone, for homework."""
    exam(**options, bank_only=True)


def remake(source: Path, out: Path, split: float | None) -> None:
    """Make an exam again, from its folder or its zip file."""
    _need_extra()
    from course_lib.exams import archives, bundle

    bundle.check_free(out)
    files = archives.remake(source, split)
    bundle.write(files, out)
    _report(files, out)


def _report(files: dict[str, bytes], out: Path) -> None:
    if "key.json" in files:
        print(tr("The exam is in {folder}. Print all-sheets.pdf and key.pdf.", folder=out))
        print(tr("Fill in marks.xlsx, then run: workbook mark {folder}", folder=out))
    else:
        print(tr("The bank is in {folder}.", folder=out))
    print(tr("Keep this folder from students: it holds the answers and the seed."))
    print(*files["notes.txt"].decode().splitlines()[1:], sep="\n")


def mark(folder: Path, language: str | None = None) -> None:
    """Turn an exam's marks.xlsx into grades, feedback and a class report."""
    _need_extra()
    from course_lib import exams

    print(*exams.mark(folder, language), folder / "results", sep="\n")


def _need_extra() -> None:
    if not all(map(find_spec, ["typst", "pydantic", "pypdf"])):
        raise ValueError(
            tr("Exams need three more packages. Run: pip install typst pydantic pypdf")
        )


def kinds() -> None:
    """List the kinds of question that an exam can ask."""
    from course_lib.practice import prose, registry

    for kind in map(registry.KINDS.__getitem__, registry.kinds()):
        title = tr("{title} [takes a table]", title=kind.title) if kind.takes_table else kind.title
        print(f"{kind.name:34} {title}")
    for name in prose.written_kinds():
        print(f"{name:34} {tr('[written] {text}', text=prose.WRITTEN[name].text)}")


def init(folder: Path) -> None:
    """Lay out the notebooks, exercises and solutions in a folder. Nothing is overwritten."""
    copied = kept = 0
    for file in metadata.files(_DISTRIBUTION) or []:
        if _DISTRIBUTION in file.parts and file.suffix == ".ipynb":
            target = folder.joinpath(*file.parts[file.parts.index(_DISTRIBUTION) + 1 :])
            if target.exists() or target.is_symlink():
                kept += 1
            else:  # under its own name only once it is whole, since the next run would keep it
                partial = target.with_name(f".{target.name}.part")
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.locate(), partial).replace(target)
                copied += 1
    message = tr("Notebooks copied to {folder}: {copied}. Left as they were: {kept}.")
    print(message.format(folder=folder, copied=copied, kept=kept))
    start = folder / tr("notebooks/{name}.ipynb", name="00_start_here")
    print(tr("Start with: jupyter lab {notebook}", notebook=start))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="workbook", description="The data mining workbook.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    add: dict[object, Callable[..., object]] = {}
    for run in (exam, bank, mark, remake, kinds, init):
        command = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        command.set_defaults(run=run)
        command.add_argument("--language", choices=languages(), help="of the text (default: en)")
        add[run] = command.add_argument
    for run in (exam, bank):
        add[run]("specification", type=Path, nargs="?", help="a TOML file (default: the course)")
        add[run]("--copies", type=int, help="how many (default: 30, or one for each student)")
        add[run]("--seed", type=int, help="the number in an earlier exam's seed.txt")
    add[exam]("--students", type=Path, help="a class list, as CSV or xlsx")
    add[remake]("source", type=Path, help="the exam's folder or zip file")
    for run in (exam, bank, remake):
        add[run]("--out", type=Path, default="exam", help="a new or empty folder (default: exam)")
        add[run]("--split", type=float, metavar="MB", help="the largest size of a Moodle file")
    for run in (mark, init):
        add[run]("folder", type=Path)
    return parser


def main(arguments: list[str] | None = None) -> None:
    options = vars(_parser().parse_args(arguments))
    run = options.pop("run")
    language = options["language"] if run is mark else options.pop("language")
    with speaking(language or get_language()):
        try:
            run(**options)
        except (ValueError, OSError) as problem:
            sys.exit(f"workbook: {problem}")
        except KeyboardInterrupt:
            print(tr("Interrupted. No file is left half written."), file=sys.stderr)
            sys.exit(_INTERRUPTED)
