"""A working that stays out of sight until it is clicked."""

from course_lib.language import tr
from course_lib.working import html
from course_lib.working.document import Working


class Folded(Working):
    """For answers to try first. JupyterLab reopens a collapsed output whenever its cell is run."""

    def _repr_html_(self) -> str:
        return html.folded(tr("Show the working"), super()._repr_html_())
