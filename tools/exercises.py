"""Generate exercises/ from solutions/.

A cell tagged "solution" is dropped. A cell tagged "answer" defines a function and checks it: the
function loses its body, and is folded away below the cell as the model.

Usage: python -m tools.exercises
"""

import ast
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from course_lib.language import SOURCE, speaking, tr
from tools import ROOT
from tools.execute import execute


def blank(source: str) -> tuple[str, str]:
    """An answer cell whose function has no body, and the functions that were taken out."""
    *body, check = ast.parse(source).body
    functions = [statement for statement in body if isinstance(statement, ast.FunctionDef)]
    checked = {node.id for node in ast.walk(check) if isinstance(node, ast.Name)}
    asked = next(function for function in functions if function.name in checked)
    lines, start, end = source.split("\n"), functions[0].lineno - 1, functions[-1].end_lineno
    empty = [f"def {asked.name}({ast.unparse(asked.args)}):", "    return ..."]
    return "\n".join([*lines[:start], *empty, *lines[end:]]), "\n".join(lines[start:end])


def without_answers(solution: Path) -> NotebookNode:
    """The exercise notebook, not yet run."""
    notebook, folder = nbformat.read(solution, 4), solution.parent.name
    with speaking(SOURCE if folder == "solutions" else folder):
        summary = f"<summary>{tr('A model function')}</summary>"
    cells, notebook.cells = notebook.cells, []
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if "answer" in tags:
            cell.source, model = blank(cell.source)
            folded = f"<details>\n{summary}\n\n```python\n{model}\n```\n\n</details>"
            notebook.cells += [cell, new_markdown_cell(folded)]
        elif "solution" not in tags:
            notebook.cells.append(cell)
    return notebook


def solutions(root: Path) -> list[Path]:
    """In English, then in each other language."""
    return sorted(root.glob("solutions/*.ipynb")) + sorted(root.glob("solutions/[!.]*/*.ipynb"))


def uncommitted(folder: Path) -> str:
    """What git would lose if the folder were overwritten."""
    command = ["git", "status", "--porcelain", "--", "."]
    status = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return status.stdout if status.returncode == 0 else "git cannot tell what is committed here"


def write(root: Path) -> None:
    """Regenerate every exercise notebook, unless that could erase someone's answers."""
    folder = root / "exercises"
    folder.mkdir(exist_ok=True)
    if changes := uncommitted(folder):
        sys.exit(f"exercises/ may hold answers. Commit or move them first:\n{changes}")
    blanked = list(map(without_answers, solutions(root)))
    with ThreadPoolExecutor(2) as pool:  # they are run so that their questions can be read at once
        notebooks = list(pool.map(execute, blanked, [folder] * len(blanked)))
    for solution, notebook in zip(solutions(root), notebooks, strict=True):
        target = folder / solution.relative_to(root / "solutions")
        target.parent.mkdir(exist_ok=True)
        nbformat.write(notebook, target)


if __name__ == "__main__":
    write(ROOT)
