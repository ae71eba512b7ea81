"""What the workbook adds to Jupyter's server, which finds this module wherever it is installed."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyterlab_server.translation_utils import get_language_packs
from tornado import web

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_MENUS = "@jupyterlab/translation-extension/plugin.jupyterlab-settings"


def keep_stills(model: dict[str, Any], **_: Any) -> None:
    """Save a widget as its still form. The widget itself dies with its kernel.

    Notebooks that do not use the workbook are saved as they are.
    """
    cells = model["content"]["cells"] if model["type"] == "notebook" else []
    if any("course_lib" in "".join(cell["source"]) for cell in cells):
        model["content"]["metadata"].pop("widgets", None)
        for cell in cells:
            for output in cell.get("outputs", []):
                output.get("data", {}).pop(WIDGET_VIEW, None)


class Menus(JupyterHandler):
    """`menus/fr/PATH` opens a file with JupyterLab's menus in French, which no link to it can."""

    @web.authenticated
    def get(self, language: str, path: str) -> None:
        packs, _ = get_language_packs()
        locales = [locale for locale in packs if locale.partition("_")[0] == language]
        if not locales:
            raise web.HTTPError(404, "JupyterLab has no language pack for %s.", language)
        settings = Path(self.settings["lab"].user_settings_dir, _MENUS)
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(json.dumps({"locale": locales[0]}))
        self.redirect(f"{self.base_url}lab/tree/{quote(path)}")


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)
    server.web_app.add_handlers(".*", [(rf"{server.base_url}menus/(\w+)/(.*)", Menus)])
