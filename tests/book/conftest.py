"""The built site, on a server and on a phone."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tools import ROOT


class Host(ThreadingHTTPServer):
    """Serves `folder` under /REPO/. Python's runtime is held back until `gate` is set."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Files, directory=folder.parent))
        self.folder, self.gate = folder, threading.Event()
        self.address = f"http://127.0.0.1:{self.server_port}/{folder.name}/"
        self.gate.set()

    def handle_error(self, *_):
        """A browser hangs up whenever it leaves a page."""

    def stop(self):
        self.gate.set()
        self.shutdown()
        self.server_close()


class Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        if "pyodide" in self.path:
            self.server.gate.wait()
        super().do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def host(tmp_path):
    assert (ROOT / "build/site/practice").is_dir(), "run make site"
    server = Host(shutil.copytree(ROOT / "build/site", tmp_path / "REPO"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.stop()


@pytest.fixture
def phone(host):
    """A page 360 px wide, with a touch screen, that must ask nothing of another host."""
    from tools.lab import browser_page

    asked, errors = [], []
    with browser_page(360, 640, has_touch=True, is_mobile=True) as page:
        page.context.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert not errors
    assert not [url for url in asked if url.startswith("http") and host.address not in url]
