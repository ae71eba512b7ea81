"""The `workbook` command."""

import argparse
import shutil
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

_DISTRIBUTION = "data-mining-workbook"


def exam(specification: Path | None, copies: int, out: Path, seed: int | None) -> None:
    """Write a different exam for every student, with solutions, answers and a Moodle bank."""
    if not all(map(find_spec, ["typst", "pydantic"])):
        raise ValueError("Exams need two more packages. Run: pip install typst pydantic")
    from course_lib.exams import DEFAULT, bundle
    from course_lib.files import source

    bundle.check_free(out)
    text, folder = DEFAULT, Path()
    if specification:
        text, folder = source.read(source.find(specification))[0].decode(), specification.parent
    bundle.write(bundle.make(text, copies, seed, folder), out)
    print(f"Wrote {copies} {'copy' if copies == 1 else 'copies'} to {out}. Print all-sheets.pdf.")
    print("Keep seed.txt from students: with it, --seed makes this exam and its answers again.")


def kinds() -> None:
    """List the kinds of question that an exam can ask."""
    from course_lib.practice import registry

    for kind in map(registry.KINDS.__getitem__, registry.kinds()):
        print(f"{kind.name:30} {kind.title}{' [takes a table]' * kind.takes_table}")


def init(folder: Path) -> None:
    """Lay out the notebooks, exercises and solutions in a folder. Nothing is overwritten."""
    copied = kept = 0
    for file in metadata.files(_DISTRIBUTION) or []:
        if _DISTRIBUTION in file.parts and file.suffix == ".ipynb":
            target = folder.joinpath(*file.parts[-2:])
            if target.exists() or target.is_symlink():
                kept += 1
            else:
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.locate(), target)
                copied += 1
    print(f"Copied {copied} notebooks to {folder}, and left {kept} that were already there.")
    print(f"Start with: jupyter lab {folder / 'notebooks' / '00_start_here.ipynb'}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="workbook", description="The data mining workbook.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    parsers = {}
    for run in (exam, kinds, init):
        parsers[run] = commands.add_parser(run.__name__, help=run.__doc__, description=run.__doc__)
        parsers[run].set_defaults(run=run)
    add = parsers[exam].add_argument
    add("specification", type=Path, nargs="?", help="a TOML file (default: the whole course)")
    add("--copies", type=int, default=30, help="how many (default: 30)")
    add("--out", type=Path, default=Path("exam"), help="a new or empty folder (default: exam)")
    add("--seed", type=int, help="the number in an earlier exam's seed.txt, to make it again")
    parsers[init].add_argument("folder", type=Path)

    options = vars(parser.parse_args(arguments))
    try:
        options.pop("run")(**options)
    except (ValueError, OSError) as problem:
        sys.exit(f"workbook: {problem}")
