"""The working of naive Bayes: a model's tables, and the classification of one record.

Keys end in the position of a class, then that of an attribute: `prior.0`, `mean.0.2`,
`variance.0.2`, `factor.0.2`, `score.0`, `posterior.0`. The last one is `class`.
"""

import math
from typing import Any

import numpy as np

from course_lib.attributes import UNSEEN
from course_lib.bayes import VARIANCES, NaiveBayes, Posterior
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.language import N_, V_, tr
from course_lib.working import Conclusion, Equation, Heading, Sentence, Step, Table, Working
from course_lib.working.maths import TEXT, typeset
from course_lib.working.numbers import brief, decimal, literal, plain, term
from course_lib.working.phrases import listed
from course_lib.working.slots import Slot, largest, ref

DENSITY = "exp(-(({x} - {mu})**2 / (2 * {variance}))) / sqrt(2 * pi * {variance})"
_PER_CLASS = 5  # a class takes many lines, so it counts this much against the limit
_CONSTANT = N_("{name} never varies in training, so it is left out.")
_VARIANCES = {
    "sample": N_(
        "Each variance is the sum of the squared deviations from the mean, divided by n − 1."
    ),
    "population": N_(
        "Each variance is the sum of the squared deviations from the mean, divided by n."
    ),
}


@explains
def _model(model: NaiveBayes, row: Any = None, *, limit: int = LIMIT) -> Working:
    if row is not None:
        return _posterior(model.posterior(row), limit=limit)
    model.check_fitted()
    k = len(model.labels_)
    classes = list(range(min(k, _room(limit))))
    steps: list[Step] = [*_smoothing(model), Heading(tr("Priors"))]
    steps += [*(_prior(model, c) for c in classes), *left_out(k, len(classes), each=_PER_CLASS)]
    for j in range(min(limit, len(model.attributes_))):
        steps.append(Heading(_name(model, j)))
        counted = j in model.frequencies_
        steps += _frequencies(model, j, classes, limit) if counted else _normals(model, j, classes)
    rule = tr("To classify a record, multiply each class's prior by the likelihood of each value.")
    return Working([*steps, *left_out(len(model.attributes_), limit), Conclusion(rule)])


@explains
def _posterior(posterior: Posterior, *, limit: int = LIMIT) -> Working:
    model, kept = posterior.model, used(posterior)
    classes = worked_classes(posterior, limit)
    omissions = [_omission(posterior, j) for j in range(len(posterior.codes))]
    steps: list[Step] = [*_smoothing(model), *map(Sentence, [*filter(None, omissions)][:limit])]
    for j in kept[:limit]:
        if j not in model.frequencies_:
            steps += [Heading(_name(model, j)), *_normals(model, j, classes)]
    for c in classes:
        steps.append(Heading(tr("Class {label}", label=plain(posterior.classes[c]))))
        steps += [_prior(model, c), *(likelihood(posterior, c, j) for j in kept[:limit])]
    steps += left_out(len(kept), limit)
    steps += left_out(len(posterior.classes), len(classes), each=_PER_CLASS)
    steps += [Heading(tr("Scores")), *_scores(posterior, classes, limit), verdict(posterior, limit)]
    return Working(steps)


def _name(model: NaiveBayes, j: int) -> str:
    return plain(model.attributes_[j].name)


def _room(limit: int) -> int:
    """How many classes are worked in full."""
    return max(2, limit // _PER_CLASS)


def worked_classes(posterior: Posterior, limit: int) -> list[int]:
    """The positions of the classes that a record's working shows."""
    return posterior.likeliest(_room(limit))


def normal(model: NaiveBayes, j: int) -> int:
    """The position of an attribute among those that have a normal curve."""
    return int(model.numeric_.searchsorted(j))


def _smoothing(model: NaiveBayes) -> list[Step]:
    amount = model.added(1)
    if not (amount and (model.frequencies_ or model.smooth_priors)):
        return []
    if model.m is not None:
        text = tr(
            "The m-estimate is (count + m × p) / (n + m). Here m = {amount}, and p is 1 over the "
            "number of values."
        )
    elif model.smooth_priors:
        text = tr("Smoothing adds α = {amount} to the count of each value and of each class.")
    else:
        text = tr("Smoothing adds α = {amount} to the count of each value, but not of a class.")
    return [Sentence(text.format(amount=plain(amount)))]


def share(model: NaiveBayes, counts: np.ndarray, which: int, *, smoothed: bool = True) -> str:
    """One of the `shares`, with its counts left as they are."""
    count, n, values = counts[which], counts.sum(), len(counts)
    if smoothed and model.m:
        return f"({count} + {literal(model.m)} * (1/{values})) / ({n} + {literal(model.m)})"
    if smoothed and model.alpha and model.m is None:
        added = values if model.alpha == 1 else f"{values} * {literal(model.alpha)}"
        return f"({count} + {literal(model.alpha)}) / ({n} + {added})"
    return f"{count} / {n}" if n else f"1 / {values}"


def in_line(formula: str) -> str:
    """A fraction for a table's cell."""
    return typeset(formula, TEXT).replace(" / ", "/")


def _prior(model: NaiveBayes, c: int) -> Equation:
    counted = share(model, model.class_counts_, c, smoothed=model.smooth_priors)
    return Equation(f"P({plain(model.labels_[c])})", "", counted, model.priors_[c], f"prior.{c}")


def _frequencies(model: NaiveBayes, j: int, classes: list[int], limit: int) -> list[Step]:
    fitted, names = model.frequencies_[j], [plain(model.labels_[c]) for c in classes]
    header = [tr("value"), *(tr("count in {label}", label=name) for name in names)]
    header += [tr("P(value | {label})", label=name) for name in names]
    rows = []
    for v, value in enumerate(fitted.values[:limit]):
        shown = [
            f"{in_line(share(model, fitted.counts[c], v))} → {decimal(fitted.likelihoods[c, v])}"
            for c in classes
        ]
        rows.append([plain(value), *fitted.counts[classes, v].tolist(), *shown])
    return [Table(header, rows), *left_out(len(fitted.values), limit)]


def _normals(model: NaiveBayes, j: int, classes: list[int]) -> list[Step]:
    fitted, i = model.normals_, normal(model, j)
    if fitted.constant[i]:
        return [Sentence(tr(_CONSTANT, name=_name(model, j)))]
    rows = []
    for c in classes:
        n, mean, variance = int(fitted.n[c, i]), fitted.mean[c, i], fitted.variance[c, i]
        divisor, slip = n - VARIANCES[model.variance], f"{ref(f'mean.{c}.{j}')} - ({literal(mean)})"
        # The squared deviations from any other centre add up to n × (its distance)² more.
        rule = "" if fitted.flat[c, i] else f"{literal(variance)} + {n} * ({slip})**2 / {divisor}"
        figures = [
            Slot(f"n.{c}.{j}", n),
            Slot(f"mean.{c}.{j}", mean),
            Slot(f"variance.{c}.{j}", variance, rule),
            Slot(f"sd.{c}.{j}", math.sqrt(variance), f"sqrt({ref(f'variance.{c}.{j}')})"),
        ]
        rows.append([plain(model.labels_[c]), *figures])
    notes = [tr(_VARIANCES[model.variance])]
    if model.attributes_[j].unit:
        notes.append(tr("Durations are in days, and dates in days since 1970."))
    if (fitted.flat & (fitted.n > 0))[classes, i].any():
        floor = tr(
            "A variance of zero is raised to δ²/12, where δ = {gap} is the column's precision: "
            "the mean gap between its different values."
        )
        notes.append(floor.format(gap=decimal(fitted.precision[i])))
    if not fitted.n[classes, i].all():
        notes.append(tr("A class with no known value takes the figures of the whole column."))
    header = [tr("class"), "n", tr("mean μ"), tr("variance"), tr("standard deviation σ")]
    return [Sentence(" ".join(notes)), Table(header, rows)]


def _omission(posterior: Posterior, j: int) -> str:
    """Why an attribute is left out; nothing if it counts."""
    model, code, name = posterior.model, posterior.codes[j], _name(posterior.model, j)
    if model.attributes_[j].unit == "empty":
        return tr("Training has no value for {name}, so it is left out.", name=name)
    if math.isnan(code):
        return tr("The value of {name} is missing, so it is left out of every product.", name=name)
    if j not in model.frequencies_:
        return tr(_CONSTANT, name=name) if model.normals_.constant[normal(model, j)] else ""
    fitted, smoothed = model.frequencies_[j], model.added(1)
    if code == UNSEEN or not (smoothed or fitted.counts[:, int(code)].any()):
        text = tr("Training never met “{value}” for {name}, so it is left out of every product.")
        return text.format(value=plain(posterior.record[model.attributes_[j].name]), name=name)
    return ""


def used(posterior: Posterior) -> list[int]:
    """The positions of the attributes that count."""
    return [j for j in range(len(posterior.codes)) if not _omission(posterior, j)]


def likelihood(posterior: Posterior, c: int, j: int) -> Equation:
    """The factor of the attribute at position `j`, for the class at position `c`."""
    model, code, key = posterior.model, posterior.codes[j], f"factor.{c}.{j}"
    value, fitted = math.exp(posterior.log_factors[c, j]), model.frequencies_.get(j)
    shown = fitted.values[int(code)] if fitted else posterior.record[model.attributes_[j].name]
    event = f"({_name(model, j)} = {plain(shown)} | {plain(posterior.classes[c])})"
    if fitted:
        return Equation(f"P{event}", "", share(model, fitted.counts[c], int(code)), value, key)
    i = normal(model, j)
    mean, variance = model.normals_.mean[c, i], model.normals_.variance[c, i]
    digits = 4 + max(0, -math.floor(math.log10(variance) / 2))  # a narrow curve needs more
    formula = DENSITY.format(x="x", mu="mu", variance="sigma**2")
    x, centre = literal(code), literal(round(mean, digits))
    numbers = DENSITY.format(x=x, mu=centre, variance=brief(variance))
    rule = DENSITY.format(x=x, mu=ref(f"mean.{c}.{j}"), variance=ref(f"variance.{c}.{j}"))
    return Equation(f"f{event}", formula, numbers, value, key, rule)


def _scores(posterior: Posterior, classes: list[int], limit: int) -> list[Step]:
    """The score of each class, then its share of the sum."""
    logs, kept = posterior.log_scores, used(posterior)
    names = [plain(label) for label in posterior.classes]
    steps: list[Step] = []
    if len(kept) > limit or 500 < abs(logs.max()) < math.inf:
        scores = np.exp(logs - logs.max()) if logs.max() > -math.inf else np.zeros(len(logs))
        advice = tr(
            "Add the natural logarithms of the factors, because their product could round to "
            "zero. Then scale the scores so that the largest is 1."
        )
        rows = [[names[c], logs[c], Slot(f"score.{c}", scores[c])] for c in classes]
        steps += [Sentence(advice), Table([tr("class"), tr("log score"), tr("score")], rows)]
    else:
        scores = np.exp(logs)
        for c in classes:
            factors = [ref(f"factor.{c}.{j}", math.exp(posterior.log_factors[c, j])) for j in kept]
            product = " * ".join([ref(f"prior.{c}", posterior.model.priors_[c]), *factors])
            name = tr("score({label})", label=names[c])
            steps.append(Equation(name, "", product, scores[c], f"score.{c}"))
    terms = {c: ref(f"score.{c}", scores[c]) for c in classes}
    others = [term(np.delete(scores, classes).sum())] if len(classes) < len(scores) else []
    total, score = " + ".join([*terms.values(), *others]), V_("score")
    for c in classes if scores.any() else ():
        name, p = tr("P({label} | record)", label=names[c]), posterior.probabilities[c]
        part = f"{terms[c]} / ({total})"
        steps.append(Equation(name, f"{score} / sum({score})", part, p, f"posterior.{c}"))
    return steps


def verdict(posterior: Posterior, limit: int = LIMIT) -> Conclusion:
    """The prediction."""
    p, labels = posterior.probabilities, posterior.classes
    if np.isnan(p).any():
        return Conclusion(
            tr(
                "Every class scores zero, so the posterior is 0/0: it is undefined. "
                "Smoothing removes the zero counts."
            )
        )
    best = [labels[c] for c in np.flatnonzero(p >= p.max() - 1e-12)]
    text = tr(
        "The prediction is “{label}”, with probability {p}.",
        label=plain(best[0]),
        p=decimal(p.max()),
    )
    if best[1:]:
        tie = tr("The classes {labels} tie, so the first is taken.", labels=listed(best))
        text = f"{tie} {text}"
    rule = largest({labels[c]: ref(f"posterior.{c}") for c in worked_classes(posterior, limit)})
    slot = Slot("class", best[0], rule, tr("Which class is predicted?"), labels, best[1:])
    return Conclusion(text, slot)
