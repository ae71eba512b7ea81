"""Run notebooks and store their outputs, in a form that changes only when a result does.

Each is also written and run in every other language, from its catalogue.

Usage: python -m tools.execute [NOTEBOOK ...]
"""

import hashlib
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from course_lib.server import WIDGET_VIEW
from tools import catalogues, editions

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(notebook: NotebookNode, folder: Path) -> NotebookNode:
    """Run every cell, then drop what depends on the run: times, widget ids and versions."""
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=300,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    with tempfile.TemporaryDirectory() as sockets:
        if os.name == "posix":  # kernels that start together can pick the same TCP port
            client.config.KernelManager.update(transport="ipc", ip=f"{sockets}/kernel")
        client.execute(
            cwd=folder,
            env=os.environ | {"TQDM_DISABLE": "1", "WORKBOOK_RECORD": f"{sockets}/record"},
        )
    notebook.metadata = nbformat.from_dict(METADATA)
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:8]
        cell.metadata = {k: v for k, v in cell.metadata.items() if k in ("tags", "jupyter")}
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)  # its still form shows in its place
    return notebook


def edition(original: Path, language: str) -> NotebookNode:
    """A notebook in another language, not yet run."""
    translate = catalogues.translator(language, original)
    return editions.translated(nbformat.read(original, 4), language, translate)


def refresh(original: Path, language: str = "") -> None:
    """Run a notebook, or its edition in a language. It is left as it was if a cell fails."""
    path = original.parent / language / original.name
    path.parent.mkdir(exist_ok=True)
    notebook = edition(original, language) if language else nbformat.read(original, 4)
    nbformat.write(execute(notebook, path.parent), path)
    print(f"ran {path.relative_to(original.parents[1])}")


def main() -> None:
    originals = [Path(name).resolve() for name in sys.argv[1:]] or editions.originals()
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        for language in ("", *catalogues.languages()):
            list(pool.map(refresh, originals, [language] * len(originals)))


if __name__ == "__main__":
    main()
