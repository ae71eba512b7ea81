"""Pictures of a confusion matrix."""

import math
from functools import lru_cache

import numpy as np
from matplotlib.axes import Axes

from course_lib import inputs
from course_lib.language import tr, word
from course_lib.metrics import Confusion
from course_lib.plots import marks
from course_lib.plots.lettering import write
from course_lib.working.numbers import decimal, grouped, percent
from course_lib.working.phrases import clipped
from course_lib.working.picture import INK, Picture
from course_lib.working.rates import COUNTS, class_name

_SHARES = np.linspace(0.02, 0.9999, 50) ** 2  # close together where the curves bend


def confusion(m: Confusion) -> Picture:
    """The matrix, shaded by count."""
    inputs.result("plots.confusion", m, Confusion)
    k, names = len(m.classes), [clipped(class_name(m.classes, label), 16) for label in m.classes]
    shade = m.matrix / max(m.matrix.max(), 1)
    binary = k == 2 and m.positive is not None
    roles = [f"{word(role)}\n" for role in COUNTS.values()] if binary else [""] * k**2
    cells = list(np.ndindex(k, k)) if k <= 12 else []
    ticks = range(0, k, math.ceil(k / 30))
    crowded = len(ticks) * max(map(len, names)) > 32

    def draw(ax: Axes) -> None:
        edges = np.arange(k + 1) - 0.5
        ax.pcolormesh(edges, edges, shade, cmap="Blues", vmin=-0.05, vmax=1.1, ec="white", lw=4 / k)
        counts = [(j, i, f"{roles[i * k + j]}{m.matrix[i, j]}") for i, j in cells]
        inks = ["white" if shade[cell] > 0.6 else INK for cell in cells]
        write(ax, counts, 13 if k < 5 else 9, inks)
        ax.set_xticks(ticks, names[:: ticks.step], rotation=90 if crowded else 0)
        ax.set_yticks(ticks, names[:: ticks.step])
        ax.tick_params(labelsize=10 if k <= 20 else 8)
        ax.set(xlabel=tr("Predicted class"), ylabel=tr("Actual class"), ylim=(k - 0.5, -0.5))
        if m.positive not in (None, "positive"):
            ax.set_title(tr("Positive class: {label}", label=names[0]))

    alt = tr(
        "Confusion matrix of {k} × {k} counts. Its diagonal adds up to {correct}, out of {n}.",
        k=k,
        correct=grouped(m.correct),
        n=grouped(m.n),
    )
    return Picture(draw, alt, (4.0, 3.3) if k < 5 else (5.6, 5.0))


def imbalance(m: Confusion) -> Picture:
    """Accuracy, precision and F1 at every prevalence, if recall and specificity stay as in `m`."""
    inputs.result("plots.imbalance", m, Confusion)
    if not (m.tp + m.fn and m.fp + m.tn):
        raise ValueError(tr("This needs a matrix with both positive and negative records."))
    m = Confusion.from_counts(tp=m.tp, fn=m.fn, fp=m.fp, tn=m.tn)  # the other classes as one
    share, rates = 100 * (m.tp + m.fn) / m.n, _by_prevalence(m.recall, m.specificity)

    def draw(ax: Axes) -> None:
        marks.curves(
            ax, 100 * _SHARES, rates, list(map(word, ["accuracy", "F1", "precision"])), top=1
        )
        marks.cursor(ax, share, [m.accuracy, m.f1, m.precision], top=1)
        ax.set(xlabel=tr("Prevalence: positive records (%)"), ylabel=tr("Rate"))

    alt = tr(
        "Accuracy, precision and F1 against prevalence. At {share} of positives, accuracy is "
        "{accuracy} and F1 is {f1}.",
        share=percent(share / 100, 1),
        accuracy=decimal(m.accuracy),
        f1=decimal(m.f1),
    )
    return Picture(draw, alt, (4.5, 3.3))


@lru_cache(maxsize=1)
def _by_prevalence(recall: float, specificity: float) -> np.ndarray:
    """The rates of a billion records, at each of the shares of positives."""
    rows = np.array([[recall, 1 - recall], [1 - specificity, specificity]])
    counts = [(rows * [[share], [1 - share]] * 1e9).astype(int) for share in _SHARES]
    mixes = [Confusion(("+", "-"), matrix, "+") for matrix in counts]
    return np.transpose([(m.accuracy, m.f1, m.precision) for m in mixes])
