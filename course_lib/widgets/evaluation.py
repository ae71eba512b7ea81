"""Explorers for chapter 1."""

from course_lib import inputs, plots
from course_lib.explanations.metrics import RATES, matrix_table, rate_step
from course_lib.language import tr, word
from course_lib.metrics import Confusion
from course_lib.widgets.explorer import Explorer, slider
from course_lib.working import Sentence, Step
from course_lib.working.numbers import grouped
from course_lib.working.rates import COUNTS


def confusion(start: Confusion | None = None) -> Explorer:
    """Move the four counts, starting from your own matrix if you give one, and see every rate."""
    start = Confusion.from_counts(tp=7, fn=2, fp=2, tn=9) if start is None else start
    inputs.result("widgets.confusion", start, Confusion)
    counts = {name: getattr(start, name) for name in COUNTS}
    top = max(100, 2 * max(counts.values()))

    def show(**counts: int) -> list[Step]:
        m = Confusion.from_counts(**counts)
        return [plots.confusion(m), *(rate_step(m, rate) for rate in RATES)]

    sliders = {name: slider(word(COUNTS[name]), n, 0, top) for name, n in counts.items()}
    return Explorer(show, **sliders)


def imbalance(start: Confusion | None = None) -> Explorer:
    """Move the share of positives under a fixed classifier: yours, to the nearest percent."""
    start = Confusion.from_counts(tp=80, fn=20, fp=5, tn=95) if start is None else start
    inputs.result("widgets.imbalance", start, Confusion)
    if not 0 < start.tp + start.fn < start.n:
        raise ValueError(tr("This needs a matrix with both positive and negative records."))

    def show(prevalence: int, recall: int, specificity: int) -> list[Step]:
        tp, tn = prevalence * recall, (100 - prevalence) * specificity
        fn, fp = 100 * prevalence - tp, 100 * (100 - prevalence) - tn
        m = Confusion.from_counts(tp=tp, fn=fn, fp=fp, tn=tn)
        return [
            plots.imbalance(m),
            Sentence(tr("Out of {n} records:", n=grouped(m.n))),
            matrix_table(m),
            *(rate_step(m, rate) for rate in ("accuracy", "precision", "f1")),
        ]

    share = round(100 * (start.tp + start.fn) / start.n)
    return Explorer(
        show,
        prevalence=slider(tr("Prevalence (%)"), share, 1, 99),
        recall=slider(tr("Recall (%)"), round(100 * start.recall), 0, 100),
        specificity=slider(tr("Specificity (%)"), round(100 * start.specificity), 0, 100),
    )
