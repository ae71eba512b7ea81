"""Real JupyterLab on loopback, in headless Chromium: for the browser tests and the benchmark."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import Page, sync_playwright

from tools.execute import METADATA

BROWSERS = ("chromium", "google-chrome", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
RECORD = "record.jsonl"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',  # every cell is in the page
    "apputils-extension/notification": '{"fetchNews": "false", "checkForUpdates": false}',
}


@dataclass
class Lab:
    page: Page
    address: str
    token: str
    folder: Path
    home: Path

    def open(self, path: str) -> None:
        """Open a notebook beside the file browser, and wait for its kernel."""
        self.visit(f"lab/tree/{path}")

    def visit(self, link: str) -> None:
        self.page.goto(f"{self.address}/{link}?reset&token={self.token}")
        self.page.wait_for_selector(".jp-Notebook .jp-Cell")
        self.wait(
            "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
        )

    def new_notebook(self, code: str) -> None:
        """Open a notebook of one cell, and run it."""
        name = f"{secrets.token_hex(4)}.ipynb"
        notebook = new_notebook(cells=[new_code_cell(code)], metadata=METADATA)
        nbformat.write(notebook, self.folder / name)
        self.open(name)
        self.run_all()

    def wait(self, condition: str) -> None:
        """Wait until a JavaScript expression is true."""
        self.page.wait_for_function(f"window.jupyterapp && ({condition})", timeout=120_000)

    def command(self, name: str, **arguments: object) -> None:
        """Run one of JupyterLab's commands to its end."""
        script = "async ([name, given]) => { await jupyterapp.commands.execute(name, given) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self) -> None:
        self.command("notebook:run-all-cells")
        self.page.wait_for_timeout(500)

    def stop_kernels(self) -> None:
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")


@contextmanager
def browser_page(width: int = 1280, height: int = 720, **options: Any) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser.new_page(viewport={"width": width, "height": height}, **options)
        browser.close()


@contextmanager
def start(folder: Path, page: Page, home: Path) -> Iterator[Lab]:
    """Serve a folder, into which Lab saves. Settings, trust and the record are kept in `home`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    for plugin, settings in _SETTINGS.items():
        file = home / f"lab/user-settings/@jupyterlab/{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(settings)
    options = f"--no-browser --allow-root --expose-app-in-browser --ip=127.0.0.1 --port={port}"
    own = {"JUPYTER_CONFIG_DIR": home, "JUPYTER_DATA_DIR": home, "WORKBOOK_RECORD": home / RECORD}
    server = subprocess.Popen(
        [sys.executable, "-m", "jupyterlab", *options.split()],
        cwd=folder,
        env=os.environ | own | {"JUPYTER_TOKEN": token},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    try:
        _wait_for(port)
        yield Lab(page, f"http://127.0.0.1:{port}", token, folder, home)
    finally:
        page.goto("about:blank")
        server.terminate()
        server.wait()


@contextmanager
def serve(folder: Path) -> Iterator[Lab]:
    """JupyterLab on a folder, with a browser and a home of its own."""
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home,
        browser_page() as page,
        start(folder, page, Path(home)) as lab,
    ):
        yield lab


def _wait_for(port: int) -> None:
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)
    raise TimeoutError("JupyterLab did not start")
