"""The size that a student asks of a picture."""

from typing import Any

from course_lib import inputs
from course_lib.language import tr


def check_size(size: Any) -> None:
    """Check the `size=` of a plot, if it was given one."""
    if size is None:
        return
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise ValueError(tr("size must be a width and a height in inches, such as (6, 4)."))
    for inches in size:
        inputs.number("size", inches, 1, 100)
