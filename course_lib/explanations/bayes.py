"""The working of naive Bayes: a model's tables, and the classification of one record."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from course_lib.attributes import UNSEEN, Attribute
from course_lib.bayes import FLOOR, NaiveBayes, Posterior, shares
from course_lib.explanations.dispatch import LIMIT, explains, left_out
from course_lib.working import Conclusion, Equation, Heading, Sentence, Step, Table, Working
from course_lib.working.numbers import brief, decimal, plain, term

_DENSITY = "exp(-(({x} - {mu})**2 / (2 * {variance}))) / sqrt(2 * pi * {variance})"
_PER_CLASS = 5  # a class takes many lines, so it counts this much against the limit
_VARIANCES = {
    "sample": "Each variance is the sum of the squared deviations from the mean, divided by n − 1.",
    "population": "Each variance is the sum of the squared deviations from the mean, divided by n.",
}


@explains
def _model(model: NaiveBayes, row: Any = None, *, limit: int = LIMIT) -> Working:
    if row is not None:
        return _posterior(model.posterior(row), limit=limit)
    model.check_fitted()
    k = len(model.labels_)
    classes = list(range(min(k, _room(limit))))
    steps: list[Step] = [*_smoothing(model), Heading("Priors")]
    steps += [
        *(_prior(model, c) for c in classes),
        *left_out(k, len(classes), "classes", _PER_CLASS),
    ]
    for attribute, i in list(_attributes(model))[:limit]:
        steps.append(Heading(plain(attribute.name)))
        if attribute.values is None:
            steps += _normals(model, attribute, i, classes)
        else:
            steps += _frequencies(model, attribute, i, classes, limit)
    rule = "To classify a record, multiply each class's prior by the likelihood of each value."
    return Working([*steps, *left_out(len(model.attributes_), limit), Conclusion(rule)])


@explains
def _posterior(posterior: Posterior, *, limit: int = LIMIT) -> Working:
    model = posterior.model
    k, classes = len(posterior.classes), posterior.likeliest(_room(limit))
    used = _used(posterior)
    omissions = [Sentence(reason) for reason in _reasons(posterior) if reason]
    steps: list[Step] = [*_smoothing(model), *omissions[:limit]]
    for _, attribute, i in used[:limit]:
        if attribute.numeric:
            steps += [Heading(plain(attribute.name)), *_normals(model, attribute, i, classes)]
    for c in classes:
        steps += [Heading(f"Class {plain(posterior.classes[c])}"), _prior(model, c)]
        steps += likelihood_steps(posterior, c, limit)
    steps += left_out(len(used), limit)
    steps += left_out(k, len(classes), "classes", _PER_CLASS)
    return Working([*steps, Heading("Scores"), *decision_steps(posterior, limit)])


def _attributes(model: NaiveBayes) -> Iterator[tuple[Attribute, int]]:
    """Each attribute, with its position among the nominal or the numeric ones."""
    seen = [0, 0]
    for attribute in model.attributes_:
        yield attribute, seen[attribute.numeric]
        seen[attribute.numeric] += 1


def _room(limit: int) -> int:
    """How many classes are worked in full."""
    return max(2, limit // _PER_CLASS)


def _smoothing(model: NaiveBayes) -> list[Step]:
    nominal = any(not attribute.numeric for attribute in model.attributes_)
    if not (model.alpha and (nominal or model.smooth_priors)):
        return []
    what = (
        "each value and of each class" if model.smooth_priors else "each value, but not of a class"
    )
    return [Sentence(f"Smoothing adds α = {plain(model.alpha)} to the count of {what}.")]


def _share(counts: np.ndarray, which: int, alpha: float) -> str:
    """One of the `shares`, with its counts left as they are."""
    if not alpha:
        return f"{counts[which]} / {counts.sum()}" if counts.any() else f"1 / {len(counts)}"
    added = len(counts) if alpha == 1 else f"{len(counts)} * {plain(alpha)}"
    return f"({counts[which]} + {plain(alpha)}) / ({counts.sum()} + {added})"


def _prior(model: NaiveBayes, c: int) -> Equation:
    counted = _share(model.class_counts_, c, model.alpha if model.smooth_priors else 0)
    return Equation(f"P({plain(model.labels_[c])})", "", counted, model.priors_[c])


def _frequencies(
    model: NaiveBayes, attribute: Attribute, i: int, classes: list[int], limit: int
) -> list[Step]:
    counts, names = model.frequencies_.counts[i], [plain(model.labels_[c]) for c in classes]
    likelihoods, values = shares(counts, model.alpha), attribute.values or ()
    header = ["value", *(f"count in {n}" for n in names), *(f"P(value | {n})" for n in names)]
    rows = []
    for v, value in enumerate(values[:limit]):
        shown = [
            f"{_share(counts[c], v, model.alpha).replace(' / ', '/').replace('*', '×')} → "
            f"{decimal(likelihoods[c, v])}"
            for c in classes
        ]
        rows.append([plain(value), *counts[classes, v].tolist(), *shown])
    return [Table(header, rows), *left_out(len(values), limit)]


def _normals(model: NaiveBayes, attribute: Attribute, i: int, classes: list[int]) -> list[Step]:
    fitted = model.normals_
    if fitted.constant[i]:
        return [Sentence(f"{plain(attribute.name)} never varies in training, so it is left out.")]
    figures = [fitted.n, fitted.mean, fitted.variance, np.sqrt(fitted.variance)]
    rows = [[plain(model.labels_[c]), *(f[c, i].item() for f in figures)] for c in classes]
    notes = [_VARIANCES[model.variance]]
    if fitted.floored[classes, i].any():
        notes.append(f"A variance of zero is raised to {FLOOR:.9f} times that of the whole column.")
    if not fitted.n[classes, i].all():
        notes.append("A class with no known value takes the figures of the whole column.")
    header = ["class", "n", "mean μ", "variance", "standard deviation σ"]
    return [Table(header, rows), Sentence(" ".join(notes))]


def _reasons(posterior: Posterior) -> Iterator[str]:
    """For each attribute, why it is left out; nothing if it counts."""
    model = posterior.model
    for (attribute, i), code in zip(_attributes(model), posterior.codes, strict=True):
        name, value = plain(attribute.name), plain(posterior.record[attribute.name])
        if math.isnan(code):
            yield f"The value of {name} is missing, so it is left out of every product."
        elif attribute.numeric:
            constant = model.normals_.constant[i]
            yield f"{name} never varies in training, so it is left out." if constant else ""
        elif code == UNSEEN or not (
            model.alpha or model.frequencies_.counts[i][:, int(code)].any()
        ):
            yield f"Training never met “{value}” for {name}, so it is left out of every product."
        else:
            yield ""


def _used(posterior: Posterior) -> list[tuple[int, Attribute, int]]:
    """The attributes that count: the position of each among all, itself, and among its sort."""
    each = zip(_attributes(posterior.model), _reasons(posterior), strict=True)
    return [(j, attribute, i) for j, ((attribute, i), reason) in enumerate(each) if not reason]


def likelihood_steps(posterior: Posterior, c: int, limit: int = LIMIT) -> list[Equation]:
    """The factor of each attribute that counts, for the class at position `c`."""
    return [_likelihood(posterior, c, *one) for one in _used(posterior)[:limit]]


def _likelihood(posterior: Posterior, c: int, j: int, attribute: Attribute, i: int) -> Equation:
    model, code, value = posterior.model, posterior.codes[j], math.exp(posterior.log_factors[c, j])
    shown = attribute.values[int(code)] if attribute.values else posterior.record[attribute.name]
    event = f"({plain(attribute.name)} = {plain(shown)} | {plain(posterior.classes[c])})"
    if not attribute.numeric:
        counted = _share(model.frequencies_.counts[i][c], int(code), model.alpha)
        return Equation(f"P{event}", "", counted, value)
    mean, variance = model.normals_.mean[c, i], model.normals_.variance[c, i]
    digits = min(12, 4 + max(0, -math.floor(math.log10(variance) / 2)))  # a narrow curve needs more
    formula = _DENSITY.format(x="x", mu="mu", variance="sigma**2")
    numbers = {"x": plain(code), "mu": brief(mean, digits), "variance": brief(variance)}
    return Equation(f"f{event}", formula, _DENSITY.format(**numbers), value)


def decision_steps(posterior: Posterior, limit: int = LIMIT) -> list[Step]:
    """The scores, the posteriors and the prediction."""
    logs, used, classes = posterior.log_scores, _used(posterior), posterior.likeliest(_room(limit))
    names = [plain(label) for label in posterior.classes]
    if len(used) > limit or 500 < abs(logs.max()) < math.inf:
        scores = np.exp(logs - logs.max()) if logs.max() > -math.inf else np.zeros(len(logs))
        steps: list[Step] = [
            Sentence(
                "Add the natural logarithms of the factors, because their product could round to "
                "zero. Then scale the scores so that the largest is 1."
            ),
            Table(
                ["class", "log score", "score"], [[names[c], logs[c], scores[c]] for c in classes]
            ),
        ]
    else:
        scores, steps = np.exp(logs), []
        for c in classes:
            factors = np.exp(posterior.log_factors[c, [j for j, _, _ in used]])
            product = " * ".join(map(term, [posterior.model.priors_[c], *factors]))
            steps.append(Equation(f"score({names[c]})", "", product, scores[c]))
    if not scores.any():
        undefined = (
            "Every class scores zero, so the posterior is 0/0: it is undefined. "
            "Smoothing removes the zero counts."
        )
        return [*steps, Conclusion(undefined)]
    total = " + ".join(map(term, scores if len(classes) == len(scores) else [scores.sum()]))
    p = posterior.probabilities
    for c in classes:
        share = f"{term(scores[c])} / ({total})"
        steps.append(Equation(f"P({names[c]} | record)", "score / sum(score)", share, p[c]))
    best = [names[c] for c in np.flatnonzero(p >= p.max() - 1e-12)]
    tie = f"{len(best)} classes tie, so the first is taken. " if len(best) > 1 else ""
    verdict = f"{tie}The prediction is “{best[0]}”, with probability {decimal(p.max())}."
    return [*steps, Conclusion(verdict)]
