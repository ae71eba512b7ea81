"""Pictures of a confusion matrix."""

import numpy as np
from matplotlib.axes import Axes

from course_lib import inputs
from course_lib.metrics import Confusion
from course_lib.plots.lettering import write
from course_lib.working import Picture
from course_lib.working.numbers import plain
from course_lib.working.picture import INK

__all__ = ["confusion"]


def confusion(m: Confusion) -> Picture:
    """The matrix, shaded by count."""
    inputs.result("plots.confusion", m, Confusion)
    k, names = len(m.classes), [f"{plain(label):.16}" for label in m.classes]
    shade = m.matrix / max(m.matrix.max(), 1)
    roles = ["TP\n", "FN\n", "FP\n", "TN\n"] if k == 2 and m.positive is not None else [""] * k**2
    cells = list(np.ndindex(k, k)) if k <= 12 else []
    ticks = range(0, k, -(-k // 20))

    def draw(ax: Axes) -> None:
        edges = np.arange(k + 1) - 0.5
        ax.pcolormesh(edges, edges, shade, cmap="Blues", vmin=-0.05, vmax=1.1)
        counts = [(j, i, f"{roles[i * k + j]}{m.matrix[i, j]}") for i, j in cells]
        inks = ["white" if shade[cell] > 0.6 else INK for cell in cells]
        write(ax, counts, 13 if k < 5 else 9, inks)
        ax.set_xticks(ticks, names[:: ticks.step], rotation=90 if k > 3 else 0)
        ax.set_yticks(ticks, names[:: ticks.step])
        ax.set(xlabel="Predicted class", ylabel="Actual class", ylim=(k - 0.5, -0.5))
        ax.set_title("" if m.positive is None else f"Positive class: {plain(m.positive):.24}")

    alt = f"Confusion matrix of {k} classes, with {m.correct} of {m.n} records on the diagonal."
    return Picture(draw, alt, (4.0, 3.3) if k < 5 else (5.6, 5.0))
