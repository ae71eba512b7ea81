"""Which of the library's widgets are explorers: for the tests and the benchmark."""

from inspect import signature

from course_lib import widgets
from course_lib.widgets.explorer import Explorer


def explorers() -> list[str]:
    returned = {
        name: signature(getattr(widgets, name)).return_annotation for name in widgets.__all__
    }
    return [name for name, kind in returned.items() if kind is Explorer]
