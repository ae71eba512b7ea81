"""A hint for each step of naive Bayes, and the mistakes that are made there, on any data."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from course_lib.bayes import VARIANCES, NaiveBayes, Posterior, shares
from course_lib.explanations.bayes import DENSITY, normal, used, worked_classes
from course_lib.explanations.dispatch import LIMIT
from course_lib.language import tr
from course_lib.practice.guides import SELF, Guide, guides_of
from course_lib.practice.parts import Mistake
from course_lib.practice.questions.bayes import mistakes as slip
from course_lib.working.numbers import literal
from course_lib.working.slots import ref, smallest


@guides_of.register
def _of_model(model: NaiveBayes, row: Any = None, *, limit: int = LIMIT) -> dict[str, Guide]:
    if row is not None:
        return guides(model.posterior(row), limit=limit)
    found = {}
    for c in range(min(len(model.labels_), limit)):
        found[f"prior.{c}"] = _prior(model, c)
        for j in model.numeric_[:limit]:
            found |= _curve(model, c, j)
    return found


@guides_of.register
@np.errstate(divide="ignore", invalid="ignore")  # a mistake that gives no number is dropped later
def guides(result: Posterior, *, limit: int = LIMIT) -> dict[str, Guide]:
    model, kept, classes = result.model, used(result), worked_classes(result, limit)
    found = {}
    for c in classes:
        found[f"prior.{c}"] = _prior(model, c)
        for j in kept[:limit]:
            if j in model.frequencies_:
                found[f"factor.{c}.{j}"] = _counted(result, c, j)
            else:
                found |= _curve(model, c, j) | {f"factor.{c}.{j}": _density(result, c, j)}
        if len(kept) <= limit:
            found[f"score.{c}"] = _score(result, c, kept)
        found[f"posterior.{c}"] = _posterior(result, c, kept)
    least = smallest({result.classes[c]: ref(f"posterior.{c}") for c in classes})
    return found | {"class": Guide(tr("Compare the posteriors."), slip.NOT_LARGEST.by(least))}


def _other(model: NaiveBayes, c: int) -> list[int]:
    """The other class, if there are just two."""
    return [1 - c] if len(model.labels_) == 2 else []


def _prior(model: NaiveBayes, c: int) -> Guide:
    counts = model.class_counts_
    mistakes = [
        *(slip.OTHER_PRIOR(model.priors_[o]) for o in _other(model, c)),
        slip.EQUAL_PRIORS(1 / len(counts)),
        slip.COUNT_ONLY(float(counts[c])),
        slip.ODDS.by(f"{SELF} / (1 - {SELF})"),
        slip.INVERTED.by(f"1 / {SELF}"),
    ]
    if model.smooth_priors:
        mistakes.append(slip.PLAIN_PRIOR(shares(counts, 0)[c]))
    else:
        alpha = model.added(len(counts)) or 1
        mistakes.append(slip.SMOOTHED_PRIOR(shares(counts, alpha)[c]))
        mistakes.append(slip.SMOOTHED_PRIOR((counts[c] + alpha) / (counts.sum() + alpha)))
    return Guide(tr("Count the records of this class, and divide by all the records."), *mistakes)


def _counted(result: Posterior, c: int, j: int) -> Guide:
    model, v = result.model, int(result.codes[j])
    fitted = model.frequencies_[j]
    counts, alpha = fitted.counts, model.added(len(fitted.values))
    top, extra = counts[c, v] + alpha, alpha * len(fitted.values)
    mistakes = [
        slip.WHOLE_TABLE(top / (counts.sum() + extra)),
        slip.REVERSED(shares(counts[:, v], alpha)[c]),
        *(slip.OTHER_LIKELIHOOD(fitted.likelihoods[o, v]) for o in _other(model, c)),
        slip.ALL_CLASSES(shares(counts.sum(axis=0), alpha)[v]),
        slip.OTHER_VALUE.by(f"1 - {SELF}"),
        slip.COUNT_ONLY(float(top)),
        slip.INVERTED.by(f"1 / {SELF}"),
        slip.ODDS.by(f"{SELF} / (1 - {SELF})"),
    ]
    sizes = counts.sum(axis=1)
    others = [o for o in _other(model, c) if sizes[o] != sizes[c]]
    mistakes += [slip.OTHER_SIZE(top / (sizes[o] + extra)) for o in others]
    if not alpha:
        hint = tr("Keep only the records of this class. What share of them have this value?")
        return Guide(hint, *mistakes, slip.SMOOTHED(shares(counts[c], 1)[v]))
    hint = tr("Count the value within this class, then smooth both the count and the class's size.")
    return Guide(hint, *_smoothing(result, c, j), *mistakes)


def _smoothing(result: Posterior, c: int, j: int) -> Iterator[Mistake]:
    """The ways to smooth wrongly, without those that happen to be right for this attribute."""
    model, v = result.model, int(result.codes[j])
    counts = model.frequencies_[j].counts[c]
    count, n, values, alpha = counts[v], counts.sum(), len(counts), model.added(len(counts))
    zeros = {  # for each counted attribute, the classes that never have the record's value
        a: fitted.counts[:, int(result.codes[a])] == 0
        for a, fitted in model.frequencies_.items()
        if result.codes[a] >= 0
    }
    yield slip.NO_SMOOTHING(count / n)
    if count:
        yield slip.ZERO_ONLY(count / n)
    if not zeros[j].any():
        yield slip.ATTRIBUTE_ONLY(count / n)
    if not any(zero[c] for zero in zeros.values()):
        yield slip.CLASS_ONLY(count / n)
    yield slip.NUMERATOR_ONLY((count + alpha) / n)
    yield slip.DENOMINATOR_ONLY(count / (n + alpha * values))
    if model.m:
        yield slip.NO_P((count + model.m) / (n + model.m))
    wrong_counts = [
        (slip.PLUS_ONE, 1),
        *((slip.PLUS_CLASSES, times) for times in (2, len(model.labels_), len(model.attributes_))),
        (slip.VALUES_IN_CLASS, int(np.count_nonzero(counts))),
        (slip.ALL_VALUES, sum(len(fitted.values) for fitted in model.frequencies_.values())),
    ]
    for mistake, times in wrong_counts:
        if times != values:
            yield mistake((count + alpha) / (n + alpha * times))


def _curve(model: NaiveBayes, c: int, j: int) -> dict[str, Guide]:
    fitted, i, ddof = model.normals_, normal(model, j), VARIANCES[model.variance]
    sizes, means, variances = fitted.n[:, i], fitted.mean[:, i], fitted.variance[:, i]
    n, total, mean = int(sizes[c]), int(sizes.sum()), ref(f"mean.{c}.{j}")
    divisor = slip.BY_N if ddof else slip.BY_N_MINUS_ONE
    return {
        f"n.{c}.{j}": Guide(tr("Count the known values in this class."), slip.WHOLE_COLUMN(total)),
        f"mean.{c}.{j}": Guide(
            tr("Add up the values of this class, and divide by their number."),
            slip.NOT_DIVIDED.by(f"{SELF} * {n}"),
            slip.MEAN_DIVISOR.by(f"{SELF} * {n} / {n - 1}"),
            slip.MEAN_DIVISOR.by(f"{SELF} * {n} / {total}"),
            slip.WHOLE_COLUMN(sizes @ means / max(total, 1)),
            *(slip.OTHER_CURVE(means[o]) for o in _other(model, c)),
        ),
        f"variance.{c}.{j}": Guide(
            tr("Square each value's distance from the class's mean, add them up, then divide."),
            divisor.by(f"{SELF} * {n - ddof} / {n - 1 + ddof}"),
            slip.DEVIATION.by(f"sqrt({SELF})"),
            slip.NOT_DIVIDED.by(f"{SELF} * {n - ddof}"),
            slip.NOT_CENTRED.by(f"{SELF} + {n} * {mean}**2 / {n - ddof}"),
            slip.WHOLE_COLUMN.by(f"{SELF} * {n - ddof} / {total - ddof}"),
            *(slip.OTHER_CURVE(variances[o]) for o in _other(model, c)),
        ),
        f"sd.{c}.{j}": Guide(
            tr("Take the square root of the variance."), slip.ROOT_MISSING.by(f"{SELF}**2")
        ),
    }


def _density(result: Posterior, c: int, j: int) -> Guide:
    x, mean, variance = literal(result.codes[j]), ref(f"mean.{c}.{j}"), ref(f"variance.{c}.{j}")
    gap, sigma, root = f"({x} - {mean})", f"sqrt({variance})", f"sqrt(2 * pi * {variance})"
    others = [math.exp(result.log_factors[o, j]) for o in _other(result.model, c)]
    divisors = [f"sqrt(2 * pi) * {variance}", f"2 * pi * {variance}", f"2 * pi * {sigma}"]
    divisors += [sigma, "sqrt(2 * pi)", f"sqrt(pi * {variance})", f"sqrt(2 * {variance})"]
    return Guide(
        tr("Put the value, and this class's mean and variance, into the normal density."),
        slip.NO_CONSTANT.by(f"{SELF} * {root}"),
        *(slip.WRONG_CONSTANT.by(f"{SELF} * {root} / ({divisor})") for divisor in divisors),
        slip.VARIANCE_FOR_SIGMA.by(DENSITY.format(x=x, mu=mean, variance=f"{variance}**2")),
        slip.SIGMA_FOR_VARIANCE.by(DENSITY.format(x=x, mu=mean, variance=sigma)),
        slip.SIGMA_FOR_VARIANCE.by(f"{SELF} * sqrt({sigma})"),
        slip.SIGMA_FOR_VARIANCE.by(f"exp(-{gap}**2 / (2 * {sigma})) / {root}"),
        slip.NO_TWO.by(f"exp(-{gap}**2 / {variance}) / {root}"),
        slip.NOT_SQUARED.by(f"exp(-{gap} / (2 * {variance})) / {root}"),
        slip.SIGN.by(f"exp({gap}**2 / (2 * {variance})) / {root}"),
        *map(slip.OTHER_CURVE, others),
    )


def _score(result: Posterior, c: int, kept: list[int]) -> Guide:
    model, prior, factors = result.model, ref(f"prior.{c}"), [ref(f"factor.{c}.{j}") for j in kept]
    total = " + ".join(factors) or "0"
    mistakes = [
        slip.NO_PRIOR.by(f"{SELF} / {prior}"),
        slip.NORMALISED(result.probabilities[c]),
        slip.ADDED.by(f"{prior} + {total}"),
        slip.PRIOR_TWICE.by(f"{SELF} * {prior}"),
    ]
    if len(factors) > 1:
        mistakes.append(slip.ADDED.by(f"{prior} * ({total})"))
        mistakes.append(slip.PRIOR_TWICE.by(f"{SELF} * {prior}**{len(factors) - 1}"))
    for o in _other(model, c):
        mistakes.append(slip.CROSSED_PRIOR.by(f"{SELF} / {prior} * {ref(f'prior.{o}')}"))
        mistakes.append(slip.OTHER_SCORE(math.exp(result.log_scores[o])))
    for j, factor in zip(kept, factors, strict=True):
        if result.log_factors[c, j]:
            rest = [other for other in factors if other != factor]
            mistakes.append(slip.FACTOR_LEFT_OUT.by(" * ".join([prior, *rest])))
    for j, fitted in model.frequencies_.items():
        if math.isnan(result.codes[j]):
            guesses = [*fitted.likelihoods[c, :LIMIT], 1 / len(fitted.values)]
            mistakes += [slip.FILLED_IN.by(f"{SELF} * {literal(p)}") for p in guesses if p]
            mistakes.append(slip.MISSING_AS_ZERO(0.0))
    return Guide(tr("Multiply this class's prior by each of its factors."), *mistakes)


def _posterior(result: Posterior, c: int, kept: list[int]) -> Guide:
    model, score = result.model, ref(f"score.{c}")
    mistakes = [
        slip.NOT_NORMALISED.by(score),
        slip.OTHER_POSTERIOR.by(f"1 - {SELF}"),
        slip.RATIO.by(f"{SELF} / (1 - {SELF})"),
        slip.INVERTED.by(f"1 / {SELF}"),
        slip.PRIOR_FOR_POSTERIOR(model.priors_[c]),
    ]
    if all(j in model.frequencies_ for j in kept):
        overall = (
            shares(model.frequencies_[j].counts.sum(0), 0)[int(result.codes[j])] for j in kept
        )
        mistakes.append(slip.INDEPENDENT_EVIDENCE.by(f"{score} / {literal(math.prod(overall))}"))
    return Guide(tr("Divide this class's score by the sum of all the scores."), *mistakes)
