"""Pictures of a confusion matrix."""

from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from course_lib import inputs
from course_lib.metrics import Confusion
from course_lib.plots.lettering import write
from course_lib.working import Picture
from course_lib.working.numbers import decimal, plain
from course_lib.working.picture import BLUE, GREEN, GREY, INK, RED

_SHARES = np.linspace(0.02, 0.9999, 50) ** 2  # close together where the curves bend


def confusion(m: Confusion) -> Picture:
    """The matrix, shaded by count."""
    inputs.result("plots.confusion", m, Confusion)
    k, names = len(m.classes), [f"{plain(label):.16}" for label in m.classes]
    shade = m.matrix / max(m.matrix.max(), 1)
    roles = ["TP\n", "FN\n", "FP\n", "TN\n"] if k == 2 and m.positive is not None else [""] * k**2
    cells = list(np.ndindex(k, k)) if k <= 12 else []
    ticks = range(0, k, -(-k // 20))
    crowded = len(ticks) * max(map(len, names)) > 32

    def draw(ax: Axes) -> None:
        edges = np.arange(k + 1) - 0.5
        ax.pcolormesh(edges, edges, shade, cmap="Blues", vmin=-0.05, vmax=1.1)
        counts = [(j, i, f"{roles[i * k + j]}{m.matrix[i, j]}") for i, j in cells]
        inks = ["white" if shade[cell] > 0.6 else INK for cell in cells]
        write(ax, counts, 13 if k < 5 else 9, inks)
        ax.set_xticks(ticks, names[:: ticks.step], rotation=90 if crowded else 0)
        ax.set_yticks(ticks, names[:: ticks.step])
        ax.set(xlabel="Predicted class", ylabel="Actual class", ylim=(k - 0.5, -0.5))
        if m.positive not in (None, "positive"):
            ax.set_title(f"Positive class: {plain(m.positive):.24}")

    alt = f"Confusion matrix of {k} classes, with {m.correct} of {m.n} records on the diagonal."
    return Picture(draw, alt, (4.0, 3.3) if k < 5 else (5.6, 5.0))


def imbalance(m: Confusion) -> Picture:
    """Accuracy, precision and F1 at every prevalence, if recall and specificity stay as in `m`."""
    inputs.result("plots.imbalance", m, Confusion)
    if not (m.tp + m.fn and m.fp + m.tn):
        raise ValueError("plots.imbalance needs a matrix with both positive and negative records.")
    names, colours = ["accuracy", "precision", "F1"], [BLUE, GREEN, RED]
    share, values = 100 * (m.tp + m.fn) / m.n, [m.accuracy, m.precision, m.f1]
    curves = [np.c_[100 * _SHARES, rate] for rate in _by_prevalence(m.recall, m.specificity)]

    def draw(ax: Axes) -> None:
        keys = [[(x, 1.1), (x + 9, 1.1)] for x in (2, 39, 77)]
        dashes = ["solid", "dotted", "dashed"]
        lines = LineCollection([*curves, *keys], colors=colours, linestyles=dashes, linewidths=2)
        ax.add_collection(lines, autolim=False)
        write(ax, [(key[1][0] + 2, 1.1, names[i]) for i, key in enumerate(keys)], align="left")
        ax.plot([share, share], [0, 1], color=GREY, linewidth=1)
        ax.scatter([share] * 3, values, c=colours, edgecolors="white", s=55, zorder=3)
        ax.set(xlim=(-2, 102), ylim=(-0.03, 1.16), yticks=np.linspace(0, 1, 6))
        ax.set(xlabel="Prevalence: positive records (%)", ylabel="Rate")

    alt = (
        f"Accuracy, precision and F1 against prevalence. At {decimal(share, 1)}% of positives, "
        f"accuracy is {decimal(m.accuracy)} and F1 is {decimal(m.f1)}."
    )
    return Picture(draw, alt, (4.4, 3.3))


@lru_cache(maxsize=1)
def _by_prevalence(recall: float, specificity: float) -> np.ndarray:
    """The rates of a billion records, at each of the shares of positives."""
    rows = np.array([[recall, 1 - recall], [1 - specificity, specificity]])
    counts = [(rows * [[share], [1 - share]] * 1e9).astype(int) for share in _SHARES]
    mixes = [Confusion(("+", "-"), matrix, "+") for matrix in counts]
    return np.transpose([(m.accuracy, m.precision, m.f1) for m in mixes])
