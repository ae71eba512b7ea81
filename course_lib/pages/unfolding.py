"""The working on a sheet. It unfolds as it is filled in, so no line gives away an earlier one.

A blank is settled once it is right, corrected or shown. Until then:

- what is computed from it is hidden;
- so are later sentences and pictures, which could quote it;
- and if it is a choice or a set, nothing after it shows, since that could depend on it.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from course_lib.language import tr
from course_lib.pages.page import div, said
from course_lib.working.html import escape

if TYPE_CHECKING:
    from course_lib.pages.sheet import Sheet

Line = Mapping[str, Any]


class Unfolding:
    def __init__(self, sheet: "Sheet") -> None:
        self.sheet, self.marker = sheet, sheet.marker
        statuses = sheet.marking.statuses
        settled = {*sheet.shown, *sheet.marking.corrected}
        self.open = {key for key in statuses if statuses[key] != "right"} - settled

    def lines(self) -> list[str]:
        """A block for each line, up to the first choice or set that is still open."""
        blocks, waiting, drawing = [], False, (0, "")
        for line in self.sheet.data["lines"]:
            keys = [key for row in line.get("rows", ()) for _, key in row if key]
            keys += [line["key"]] if "key" in line else []
            hidden = waiting and not (keys or "heading" in line)
            blocks.append(["" if hidden else self._line(line), ""])
            for key in keys:
                waiting = waiting or key in self.open
                sure = not waiting or (self._is_gate(key) and key not in self.open)
                if sure and key in self.sheet.data["drawings"]:
                    drawing = len(blocks) - 1, self.sheet.data["drawings"][key]
            if any(key in self.open and self._is_gate(key) for key in keys):
                blocks.append(
                    [div("note", escape(tr("The working goes on from this answer."))), ""]
                )
                break
        if blocks:
            blocks[drawing[0]][1] = drawing[1]
        return [div("line", div("step", step), div("drawing", drawn)) for step, drawn in blocks]

    def _is_gate(self, key: str) -> bool:
        return self.marker.steps[key].is_decision

    def _can_show(self, key: str) -> bool:
        return key not in self.open and not self.marker.sources[key] & self.open

    def _line(self, line: Line) -> str:
        if "rows" in line:
            return self._table(line)
        key = line.get("key")
        if key is None:
            return line["html"]
        if key not in self.marker.blanks or key in self.sheet.given:
            return line["html"] if self._can_show(key) else ""
        status = self.sheet.verdict(key)[0]
        quiet = status == "right" and self._can_show(key) and not self._is_gate(key)
        return (
            div("answer", f"<span>{line['stem']}</span>", self.sheet.box(key, "step"))
            + (said("") if quiet else self.sheet.message(key))
            + div("worked", line["html"] if self._can_show(key) else "")
        )

    def _table(self, line: Line) -> str:
        titles = "".join(f"<th>{escape(title)}</th>" for title in line["header"])
        rows = ("".join(f"<td>{self._cell(*cell)}</td>" for cell in row) for row in line["rows"])
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        table = f"<table><thead><tr>{titles}</tr></thead><tbody>{body}</tbody></table>"
        keys = [key for row in line["rows"] for _, key in row if key in self.marker.blanks]
        return div("table", table) + div("messages", *map(self._under_table, keys))

    def _cell(self, text: str, key: str) -> str:
        if key in self.marker.blanks and key not in self.sheet.given:
            return self.sheet.box(key, "step")
        return escape(text) if not key or self._can_show(key) else "…"

    def _under_table(self, key: str) -> str:
        status, message = self.sheet.verdict(key)
        if status in ("right", "untouched") or key in self.sheet.given:
            return said("")
        return said(f"{self.marker.blanks[key].ask} — {message}", status)
