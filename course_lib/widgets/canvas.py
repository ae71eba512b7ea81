"""Redrawing a picture fast: the axes are painted once, and only the marks on them change."""

import io

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from PIL import Image

from course_lib.working.picture import Picture, style


def _marks(ax: Axes) -> list[Artist]:
    marks = [*ax.images, *ax.collections, *ax.patches, *ax.lines, *ax.texts]
    return sorted(marks, key=lambda mark: mark.zorder)


def _frame(ax: Axes, picture: Picture) -> object:
    """All that the background depends on. When it changes, the picture is drawn afresh."""
    sheet = picture.size, ax.figure.get_supxlabel()
    if not ax.axison:
        return sheet
    ticks = []
    for axis in (ax.xaxis, ax.yaxis):
        places = list(axis.get_majorticklocs())
        ticks += [places, axis.get_major_formatter().format_ticks(places)]
    legend = ax.get_legend()
    keys = [text.get_text() for text in legend.get_texts()] if legend else []
    return sheet, ax.axis(), ticks, ax.get_title(), ax.get_xlabel(), ax.get_ylabel(), keys


class Canvas:
    """One matplotlib figure, which shows a picture after another."""

    def __init__(self) -> None:
        self._ax: Axes | None = None
        self._painter = self._frame = self._background = object()

    def png(self, picture: Picture) -> bytes:
        """Draw the picture in place of the last one."""
        with style():
            ax = self._ax
            if ax is None or not self._redraw(ax, picture):
                ax = self._ax = self._start(picture)
            canvas = ax.figure.canvas
            canvas.restore_region(self._background)  # type: ignore[attr-defined]
            for mark in _marks(ax):
                ax.draw_artist(mark)
        pixels = Image.fromarray(np.asarray(canvas.buffer_rgba()))  # type: ignore[attr-defined]
        file = io.BytesIO()
        pixels.convert("RGB").save(file, "png", compress_level=1)
        return file.getvalue()

    def _redraw(self, ax: Axes, picture: Picture) -> bool:
        """Replace the marks, and say whether the background still fits them."""
        if picture.draw.__code__ is not self._painter or ax.figure.get_supxlabel():
            return False
        for mark in filter(None, [*_marks(ax), ax.get_legend()]):
            mark.remove()
        ax.containers.clear()
        ax.set_prop_cycle(None)
        ax.relim()
        picture.paint(ax)
        return _frame(ax, picture) == self._frame

    def _start(self, picture: Picture) -> Axes:
        figure = picture.figure()
        ax = figure.axes[0]
        for mark in _marks(ax):
            mark.set(animated=True, in_layout=False)
        figure.canvas.draw()
        self._background = figure.canvas.copy_from_bbox(figure.bbox)  # type: ignore[attr-defined]
        self._painter, self._frame = picture.draw.__code__, _frame(ax, picture)
        return ax
