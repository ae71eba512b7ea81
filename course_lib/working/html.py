"""A working as HTML, for notebooks, widgets and Moodle.

Only inline styles survive in an untrusted notebook. Colours are inherited or translucent, so
the page's own theme shows through.
"""

import html
from collections.abc import Callable, Iterable
from itertools import groupby

from course_lib.working.maths import HTML, typeset
from course_lib.working.picture import Picture, image
from course_lib.working.steps import Conclusion, Equation, Heading, Listing, Step, Table

_TINT = "background:rgba(0,114,178,0.14)"
_CELL = "padding:2px 10px;text-align:left"


def escape(text: str) -> str:
    """Text that stays text: the spans keep MathJax from reading `$...$` or `\\(...\\)`."""
    return html.escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def folded(summary: str, body: str) -> str:
    """HTML that stays out of sight until its summary is clicked."""
    title = f'<summary style="cursor:pointer"><strong>{escape(summary)}</strong></summary>'
    return f"<details>{title}{body}</details>"


def render(steps: Iterable[Step], source: Callable[[Picture], bytes | str] = Picture.png) -> str:
    """The steps, one below another; pictures that follow each other share a line."""
    blocks = [
        f"<div>{''.join(_step(step, source) for step in run)}</div>"
        for _, run in groupby(steps, lambda step: isinstance(step, Picture))
    ]
    return f'<div style="line-height:1.5;max-width:70em">{"".join(blocks)}</div>'


def _step(step: Step, source: Callable[[Picture], bytes | str]) -> str:
    match step:
        case Heading(text):
            return f'<div style="font-weight:bold;margin:12px 0 4px">{escape(text)}</div>\n'
        case Conclusion(text):
            style = f"{_TINT};border-left:3px solid #0072B2;padding:5px 10px;margin:8px 0"
            return f'<div style="{style}">{escape(text)}</div>\n'
        case Listing(text):
            return f'<pre style="margin:6px 0 6px 16px;line-height:1.3">{escape(text)}</pre>\n'
        case Equation():
            sides = " ".join(
                f'<span style="display:inline-block">{sign} {typeset(side, HTML)}</span>'
                for sign, side in step.sides()
            )
            return f'<div style="margin:4px 0 4px 16px">{escape(step.name)} {sides}</div>\n'
        case Table():
            return _table(step)
        case Picture():
            return image(step, source(step))
    return f'<div style="margin:4px 0">{escape(step.text)}</div>\n'


def _table(table: Table) -> str:
    header, *rows = table.cells()
    titles = "".join(f'<th style="{_CELL}">{escape(title)}</th>' for title in header)
    body = ""
    for i, row in enumerate(rows):
        style = f"{_CELL};{_TINT};font-weight:bold" if i in table.marked else _CELL
        cells = "".join(f'<td style="{style}">{escape(value)}</td>' for value in row)
        body += f"<tr>{cells}</tr>\n"
    return (
        '<div style="overflow-x:auto"><table style="border-collapse:collapse;font-size:0.95em;'
        f'margin:6px 0 6px 16px;width:auto"><thead style="border-bottom:1px solid"><tr>{titles}'
        f"</tr></thead>\n<tbody>{body}</tbody></table></div>\n"
    )
