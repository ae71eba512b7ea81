"""In a notebook, a refusal shows the student's line and the sentence. `%tb` shows all the rest."""

import dis
import linecache
import sys
import traceback
from types import TracebackType
from typing import Any

_RED, _PLAIN = "\x1b[1;31m", "\x1b[0m"


def shorten() -> None:
    """Take charge of ValueErrors, if this is IPython and nobody else has."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell and not shell.custom_exceptions:
        shell.set_custom_exc((ValueError,), _show)


def _is_refusal(tb: TracebackType) -> bool:
    """Whether one of the library's own `raise` statements ends it. Anything else may be a bug."""
    while tb.tb_next:
        tb = tb.tb_next
    ours = tb.tb_frame.f_globals.get("__name__", "").startswith("course_lib.")
    return ours and dis.opname[tb.tb_frame.f_code.co_code[tb.tb_lasti]] == "RAISE_VARARGS"


def _own_lines(tb: TracebackType) -> list[str]:
    """The statements of the notebook that led to the error."""
    return [
        f"----> {number} {linecache.getline(place.filename, number).rstrip()}"
        for (frame, first), place in zip(
            traceback.walk_tb(tb), traceback.extract_tb(tb), strict=True
        )
        if frame.f_globals.get("__name__") == "__main__"
        for number in range(first, (place.end_lineno or first) + 1)
    ]


def _show(shell: Any, kind: type, error: Any, tb: TracebackType, **_: Any) -> None:
    if _is_refusal(tb):
        error._render_traceback_ = lambda: [*_own_lines(tb), "", f"{_RED}{error}{_PLAIN}"]
    shell.showtraceback((kind, error, tb), running_compiled_code=True)
    vars(error).pop("_render_traceback_", None)
