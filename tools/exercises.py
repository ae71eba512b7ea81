"""Generate exercises/ from solutions/.

A cell tagged "solution" is dropped. A cell tagged "answer" keeps its last line, the check, and
gets a blank for the `answer` or the function that is checked.

Usage: python -m tools.exercises
"""

import ast
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat

from tools.execute import ROOT, execute


def blank(source: str) -> str:
    """An answer cell without the answer."""
    *body, check = ast.parse(source).body
    checked = {node.id for node in ast.walk(check) if isinstance(node, ast.Name)}
    functions = [s for s in body if isinstance(s, ast.FunctionDef) and s.name in checked]
    if functions:
        start = f"def {functions[0].name}({ast.unparse(functions[0].args)}):\n    return ...\n\n\n"
    else:
        names = [node.id for node in check.value.args]  # type: ignore[attr-defined]
        start = "".join(f"{name} = ...\n" for name in names)
    return f"{start}{ast.get_source_segment(source, check)}"


def generate(solution: Path) -> str:
    """The text of the exercise notebook, run so that its questions can be read at once."""
    notebook = nbformat.read(solution, 4)
    notebook.cells = [c for c in notebook.cells if "solution" not in c.metadata.get("tags", [])]
    for cell in notebook.cells:
        if "answer" in cell.metadata.get("tags", []):
            cell.source = blank(cell.source)
    return nbformat.writes(execute(notebook, solution.parent)) + "\n"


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
    solutions = sorted(root.glob("solutions/*.ipynb"))
    with ThreadPoolExecutor(2) as pool:
        for solution, text in zip(solutions, list(pool.map(generate, solutions)), strict=True):
            (folder / solution.name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    write(ROOT)
