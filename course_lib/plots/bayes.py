"""A picture of the factors that naive Bayes multiplies."""

import numpy as np
from matplotlib.axes import Axes

from course_lib import inputs
from course_lib.bayes import Posterior
from course_lib.language import tr, tr_in
from course_lib.plots import marks
from course_lib.plots.lettering import write
from course_lib.working.numbers import decimal, plain
from course_lib.working.phrases import clipped
from course_lib.working.picture import COLOURS, GREY, Picture

_CLASSES, _ATTRIBUTES = 4, 8  # the most that are drawn


def posterior(result: Posterior) -> Picture:
    """The prior, each factor and the posterior of `model.posterior(row)`, a bar for each class.

    A density can be of any size, so its bars are drawn relative to the longest. Of a large
    model, the likeliest classes are shown, and the attributes that separate them most.
    """
    inputs.result("plots.posterior", result, Posterior)
    classes = result.likeliest(_CLASSES)
    logs = result.log_factors[classes]
    pull = np.ptp(np.maximum(logs, -1e300), axis=0)
    chosen = np.sort(np.argsort(-pull, kind="stable")[:_ATTRIBUTES])

    groups = [(tr("prior"), result.model.priors_[classes], 1.0)]
    for j in chosen:
        attribute, factors = result.model.attributes_[j], np.exp(logs[:, j])
        given = result.record[attribute.name]
        given = float(f"{given:.6g}") if isinstance(given, float) else given
        counted = j in result.model.frequencies_
        title = f"× {clipped(attribute.name, 15)}\n{clipped(given, 17)}"
        if not result.log_factors[:, j].any() and not (result.codes[j] >= 0 and counted):
            groups.append((title, np.array([]), 1.0))
        else:
            groups.append((title, factors, 1.0 if counted else factors.max() or 1))
    groups.append((tr("posterior"), result.probabilities[classes], 1.0))

    pitch, bars, labels, titles = max(len(classes), 2) + 0.8, [], [], []
    for g, (title, values, full) in enumerate(groups):
        titles.append((-0.04, g * pitch + (len(classes) - 1) / 2, title))
        if not len(values):
            labels.append((0.02, titles[-1][1], tr("left out")))
        for i, value in enumerate(values):
            y, length = g * pitch + i, np.nan_to_num(value / full)
            bars.append((0, length, y, COLOURS[i]))
            name = clipped(result.classes[classes[i]], 12)
            labels.append((length + 0.02, y, tr("{label}: {p}", label=name, p=decimal(value))))
    bottom = len(groups) * pitch
    if (len(classes), len(chosen)) != result.log_factors.shape:
        k, width = result.log_factors.shape
        note = tr(
            "Classes: {c} of {k}. Attributes: {a} of {n}.",
            c=len(classes),
            k=k,
            a=len(chosen),
            n=width,
        )
        labels.append((0, bottom - 0.6, note))

    def draw(ax: Axes) -> None:
        marks.bars(ax, bars, 0.84)
        ax.hlines(bottom - pitch - 0.9, -1, 2.1, GREY, lw=0.8)
        write(ax, titles, align="right")
        write(ax, labels, align="left")
        ax.set(xlim=(-1.05, 2.15), ylim=(bottom, -0.8))

    ends = [f"{plain(result.classes[c])} {decimal(result.probabilities[c])}" for c in classes]
    alt = tr(
        "Bars for the prior and each factor, then the posterior: {ends}.",
        ends=tr_in("between numbers", ", ").join(ends),
    )
    return Picture(draw, alt, (4.0, 0.3 + 0.19 * bottom))
