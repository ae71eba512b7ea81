"""Update a clone in which notebooks have been saved, and lose nothing.

A file that both you and the new release changed moves to saved/DATE/. The others stay as they are.

Usage, from the top of the clone: python -m tools.update
"""

import shutil
import subprocess
import sys
import time
from pathlib import Path


def git(*arguments: str) -> str:
    done = subprocess.run(["git", "--literal-pathspecs", *arguments], stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(f"The update stopped at git {arguments[0]}. Nothing is lost.")
    return done.stdout.decode()


def files(command: str, *arguments: str) -> set[str]:
    return set(git(command, "-z", *arguments).split("\0")) - {""}


def update() -> None:
    git("fetch", "--quiet")
    if git("rev-list", "@{upstream}..HEAD"):
        sys.exit("This clone has commits of its own, so git must merge them: run git pull.")
    differing = ["diff", "--name-only", "--no-renames", "HEAD"]
    new = files(*differing, "@{upstream}")
    edited, added = new & files(*differing), new & files("ls-files", "--others")
    folder = Path("saved", time.strftime("%Y-%m-%d_%H%M%S"))
    for name in sorted(edited | added):
        if Path(name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.move(name, folder / name)
            print(f"Your {name} is now {folder / name}")
    if edited:
        git("restore", "--source=HEAD", "--staged", "--worktree", "--", *edited)
    git("merge", "--quiet", "--ff-only", "@{upstream}")
    print("The workbook is up to date.")


if __name__ == "__main__":
    update()
