"""Using a page as a student does: through the controls that its HTML offers."""

import html
import json
import re


def events(page):
    return [json.loads(html.unescape(e)) for e in re.findall(r'data-event="([^"]*)"', page.html())]


def act(page, action, key="", value="", scope=None):
    offered = [e for e in events(page) if (e["action"], e["key"]) == (action, key)]
    event = next(
        e for e in offered if e.get("value", value) == value and scope in (None, e["scope"])
    )
    return page.handle({"value": value} | event)


def boxes(page):
    return list(dict.fromkeys(e["key"] for e in events(page) if e["action"] == "type"))


def text(page):
    return html.unescape(re.sub(r"<[^>]*>", " ", page.html()))


def answer(page, sheet, keys=None):
    """Type the right answer in each part's box."""
    for key in sheet.marker.parts if keys is None else keys:
        blank = sheet.marker.blanks[key]
        typed = blank.answer if blank.sort == "choice" else blank.show(blank.answer)
        act(page, "type", key, typed, sheet.scope)
