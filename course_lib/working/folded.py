"""A working that stays out of sight until it is clicked."""

from course_lib.working.steps import Working


class Folded(Working):
    """For answers to try first. JupyterLab reopens a collapsed output whenever its cell is run."""

    def _repr_html_(self) -> str:
        summary = '<summary style="cursor:pointer"><strong>Show the working</strong></summary>'
        return f"<details>{summary}{super()._repr_html_()}</details>"
