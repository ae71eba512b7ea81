"""Showing a widget so that it reads well with no kernel, and goes away with its cell."""

import weakref
from collections.abc import Callable
from typing import Any

import ipywidgets
from IPython import get_ipython

from course_lib.working import html

_cells: dict[str, tuple[str, list["Live"]]] = {}  # for each cell: its latest run, and what it made


class Live:
    """A widget with a still form. A subclass defines `__repr__` and `still`."""

    def __init__(self, widget: ipywidgets.Widget) -> None:
        self.widget = widget
        self._finalizer = weakref.finalize(self, _close, widget)
        self._finalizer.atexit = False
        _keep_until_rerun(self)

    def still(self) -> str:
        """The HTML that shows where the widget cannot."""
        raise NotImplementedError

    def close(self) -> None:
        """Release the widgets, which ipywidgets would otherwise keep for ever."""
        self._finalizer()

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        view = self.widget._repr_mimebundle_() if self._finalizer.alive else {}
        return {**view, "text/html": self.still(), "text/plain": repr(self)}


def notice(sentence: str) -> str:
    """The HTML of a still's "Run this cell", which the site replaces: nothing runs there."""
    return f'<span class="workbook-still">{html.escape(sentence)}</span>'


def weakly(method: Callable[..., None]) -> Callable[..., None]:
    """A callback for a widget that does not keep the method's owner alive."""
    reference = weakref.WeakMethod(method)

    def callback(*event: Any) -> None:
        if alive := reference():
            alive(*event)

    return callback


def _keep_until_rerun(live: Live) -> None:
    request = getattr(get_ipython(), "parent_header", None)
    if not request:
        return
    cell = request["metadata"].get("cellId") or request["content"].get("code", "")
    run, made = _cells.get(cell, ("", []))
    if run != request["header"]["msg_id"]:
        while made:
            made.pop().close()
    _cells[cell] = request["header"]["msg_id"], [*made, live]


def _close(widget: ipywidgets.Widget) -> None:
    parts = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in filter(None, [*getattr(widget, "children", ()), *parts]):
        _close(part)
    widget.close()
