"""A page is HTML whose controls each carry the event that they send."""

import json
from collections.abc import Mapping
from html import escape as quote
from typing import Any

from course_lib.working.html import escape

Event = Mapping[str, str]  # the `scope` and `action` of a control, and maybe a `key` and a `value`


class Page:
    """A subclass writes `body`, and has a method `on_x(event)` for each action x."""

    scope = ""

    def __init__(self) -> None:
        self.effects: dict[str, Any] = {}  # the control to `focus`, or a file to `download`

    def body(self) -> str:
        raise NotImplementedError

    def children(self) -> list["Page"]:
        return []

    def html(self) -> str:
        return f'<div class="wb">{self.body()}</div>'

    def handle(self, event: Event) -> dict[str, Any]:
        """Act on an event, and return the new `html` with any effects."""
        effects = self._act(event)
        return {"html": self.html(), **effects}

    def _act(self, event: Event) -> dict[str, Any]:
        """An event from a control that has gone, such as a second click on Next, does nothing."""
        self.effects = {}
        if event.get("scope") == self.scope:
            getattr(self, f"on_{event['action']}")(event)
        else:
            for child in self.children():
                self.effects |= child._act(event)
        return self.effects

    def control(self, action: str, key: str = "", place: str = "", **event: str) -> str:
        """The attributes of a control. `place` tells apart two that send the same event."""
        sent = json.dumps({"scope": self.scope, "action": action, "key": key, **event})
        identity = self.identity(action, key + event.get("value", ""), place)
        return f'data-id="{quote(identity)}" data-event="{quote(sent)}"'

    def identity(self, action: str, key: str = "", place: str = "") -> str:
        return f"{self.scope}/{action}/{place}/{key}"

    def button(self, label: str, action: str, key: str = "", *, main: bool = False) -> str:
        look = ' class="wb-main"' if main else ""
        return f'<button type="button"{look} {self.control(action, key)}>{escape(label)}</button>'

    def tick(self, label: str, action: str, key: str, *, ticked: bool) -> str:
        box = f'<input type="checkbox" {self.control(action, key)}{" checked" if ticked else ""}>'
        return f'<label class="wb-tick">{box}<span>{escape(label)}</span></label>'


def div(look: str, *content: str) -> str:
    """A block. An empty one keeps its place, so that the controls after it keep theirs."""
    return f'<div class="wb-{look}">{"".join(content)}</div>'


def said(text: str, look: str = "note") -> str:
    """A message, which a screen reader announces when it changes."""
    return f'<div class="wb-said wb-{look}" role="status">{escape(text)}</div>'
