"""Questions on chapter 5: Bayes' rule and naive Bayes."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib.bayes import NaiveBayes, Posterior
from course_lib.explanations import explain
from course_lib.explanations.bayes import likelihood as likelihood_step
from course_lib.language import N_, V_, tr
from course_lib.practice import drawn_tables, given_tables
from course_lib.practice.guides import SELF, Guide
from course_lib.practice.parts import Choice, Mistake, Number
from course_lib.practice.question import Question
from course_lib.practice.questions.bayes import mistakes as slip
from course_lib.practice.questions.bayes.guides import guides
from course_lib.practice.registry import kind, require
from course_lib.working import Conclusion, Equation, Sentence, Step, Table
from course_lib.working.numbers import decimal, joined, literal, plain
from course_lib.working.slots import choose, ref

_POSTERIOR = 0.007  # the tolerance of a posterior, after two products of rounded factors
_FIRST = N_("Count within each class: a likelihood divides by the size of the class.")
_THEN = N_("Multiply each class's prior by its likelihoods, then divide by the sum of the scores.")
_COUNTING = [slip.WHOLE_TABLE, slip.REVERSED, slip.OTHER_LIKELIHOOD, slip.ADDED, slip.OTHER_PRIOR]
_SMOOTHING = [slip.SMOOTHED_PRIOR, slip.PLUS_CLASSES]
_PARTLY = [slip.ZERO_ONLY, slip.ATTRIBUTE_ONLY, slip.CLASS_ONLY]


def records(rng: Generator, table: pd.DataFrame | None, width: int) -> pd.DataFrame:
    """`width` nominal attributes and a class, as text: from the instructor's table, or made up."""
    if table is None:
        return drawn_tables.tastes(rng, width)
    data = given_tables.nominal(table, width)
    return data.iloc[:, [*np.sort(rng.permutation(data.shape[1] - 1)[:width]), -1]]


def _case(rng: Generator, table: pd.DataFrame | None, width: int = 3) -> tuple[Any, list, int]:
    """A table, a new record, and the position of a class to ask about."""
    data = records(rng, table, width)
    *columns, y = data.to_numpy().T
    row = [rng.choice(sorted(set(column))).item() for column in columns]
    return data, row, int(rng.integers(len(set(y))))


def _classify(data: pd.DataFrame, row: list, **options: Any) -> Posterior:
    return NaiveBayes(**options).fit(data.iloc[:, :-1], data.iloc[:, -1]).posterior(row)


def _event(name: Any, value: Any) -> str:
    if value is None:
        return tr("{name} unknown", name=plain(name))
    return f"{plain(name)} = {plain(value)}"


def _given(data: pd.DataFrame, row: list, convention: str) -> list[Step]:
    task = tr("Naive Bayes predicts {target} from these records.", target=plain(data.columns[-1]))
    values = joined(list(map(_event, data.columns, row)), str)
    new = tr("A new record has {values}.", values=values)
    return [Sentence(f"{task} {convention}"), Table.of(data), Sentence(new)]


def _posterior_part(data: pd.DataFrame, result: Posterior, c: int, *more: Mistake) -> Number:
    p, likelihoods = result.probabilities[c], np.exp(result.log_factors.sum(axis=1))
    require(0.05 < p < 0.95)
    mistakes = [
        slip.NOT_NORMALISED(np.exp(result.log_scores[c])),
        slip.NO_PRIOR(likelihoods[c] / likelihoods.sum()),
        slip.OTHER_POSTERIOR(1 - p),
        *more,
    ]
    event = _event(data.columns[-1], result.classes[c])
    ask = tr("What is the posterior probability of {event}?", event=event)
    tolerance = min(_POSTERIOR, 0.04 * p)  # or the odds would pass for a small probability
    return Number(ask, p, mistakes, tolerance, key=f"posterior.{c}")


@kind("bayes.likelihood", N_("A conditional probability, and the naive estimate of a pair"))
def likelihood(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    data, row, c = _case(rng, table, 2)
    result = _classify(data, row, alpha=0)
    (p, q), label = np.exp(result.log_factors[c]), result.classes[c]
    require(0 < p < 1 and 0 < q < 1)
    first, second, inside = (data.to_numpy() == [*row, label]).T
    a, b, h = map(_event, data, [*row, label])
    observed = second[inside & first].sum() / inside.sum()
    single = [slip.REVERSED(inside[first].mean()), slip.WHOLE_TABLE(np.mean(first & inside))]
    pair = [slip.OBSERVED(observed), slip.ADDED(p + q), slip.PRIOR_IN_PAIR(p * q * inside.mean())]
    one, other = ref(f"factor.{c}.0", p), ref(f"factor.{c}.1", q)
    multiply = Guide(
        tr("Independent events: multiply their probabilities."),
        slip.ADDED.by(f"{one} + {other}"),
        slip.ADDED.by(f"{one} + {other} - {SELF}"),
        slip.AVERAGED.by(f"({one} + {other}) / 2"),
        slip.PRIOR_IN_PAIR.by(f"{SELF} * {literal(inside.mean())}"),
        slip.FACTOR_LEFT_OUT.by(one),
        slip.FACTOR_LEFT_OUT.by(other),
    )
    ask = tr("Under the naive assumption, what is P({a} and {b} | {h})?", a=a, b=b, h=h)
    end = tr("The naive estimate is {naive}. The table shows {observed}.")
    return Question(
        [
            Sentence(tr("Estimate probabilities from these records, with no smoothing.")),
            Table.of(data),
        ],
        Number(tr("What is P({a} | {h})?", a=a, h=h), p, single, key=f"factor.{c}.0"),
        Number(ask, p * q, pair, key="pair"),
        hints=[tr(_FIRST), tr("Naive Bayes treats the attributes as independent within a class.")],
        solution=[
            *(likelihood_step(result, c, j) for j in range(2)),
            Equation(tr("naive estimate"), "", f"{one} * {other}", p * q, "pair"),
            Conclusion(end.format(naive=decimal(p * q), observed=decimal(observed))),
        ],
        guides=guides(result) | {"pair": multiply},
    )


@kind("bayes.classify", N_("Classify a record: the score, the posterior and the decision"))
def classify(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    data, row, c = _case(rng, table)
    result = _classify(data, row, alpha=0)
    p, prior, classes = result.probabilities, result.model.priors_[c], result.classes
    posterior = _posterior_part(data, result, c)
    require(np.ptp(np.sort(p)[-2:]) > 0.05)
    score = np.exp(result.log_scores[c])
    scores = [
        slip.NO_PRIOR(score / prior),
        slip.WHOLE_TABLE(score * prior**3),
        slip.NORMALISED(p[c]),
    ]
    event = _event(data.columns[-1], classes[c])
    ask = tr("What is the score (prior × likelihoods) of {event}?", event=event)
    # Of two classes, the posterior that was asked for settles the choice.
    rule = choose(f"{ref(posterior.key)} > 0.5", classes[c], classes[1 - c]) if len(p) == 2 else ""
    return Question(
        _given(data, row, tr("Use no smoothing.")),
        Number(ask, score, scores, key=f"score.{c}"),
        posterior,
        Choice(
            tr("Which class is predicted?"),
            classes[p.argmax()],
            options=classes,
            key="class",
            rule=rule,
        ),
        hints=[tr(_FIRST), tr(_THEN)],
        solution=explain(result),
        guides=guides(result),
        apart=[*_COUNTING, slip.SMOOTHED],
    )


@kind(
    "bayes.smoothing",
    N_("A zero count, and Laplace smoothing"),
    tolerated=[slip.REVERSED, slip.ALL_CLASSES, slip.PRIOR_FOR_POSTERIOR],
)
def smoothing(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    data, row, c = _case(rng, table, 2)
    *columns, y = data.to_numpy().T
    inside = y == sorted(set(y))[c]
    zeros = [
        (j, v) for j, column in enumerate(columns) for v in sorted({*column} - {*column[inside]})
    ]
    require(zeros)
    j, value = zeros[rng.integers(len(zeros))]
    row[j] = value
    size, result = inside.sum(), _classify(data, row, alpha=1)
    raw = slip.NO_SMOOTHING(0.0)
    mistakes = [raw, slip.NUMERATOR_ONLY(1 / size), slip.PLUS_ONE(1 / (size + 1))]
    a, h = _event(data.columns[j], value), _event(data.columns[-1], result.classes[c])
    ask, factor = tr("What is P({a} | {h})?", a=a, h=h), np.exp(result.log_factors[c, j])
    convention = tr("Add 1 to the count of each value in each class. Do not smooth the priors.")
    return Question(
        _given(data, row, convention),
        Number(ask, factor, mistakes, key=f"factor.{c}.{j}"),
        _posterior_part(data, result, c, raw),
        hints=[
            tr("A smoothed likelihood is (count + 1) / (class size + number of values)."),
            tr(_THEN),
        ],
        solution=explain(result),
        guides=guides(result),
        apart=[*_COUNTING, *_SMOOTHING, *_PARTLY],
    )


@kind("bayes.missing", N_("Classify a record that has a missing value"))
def missing(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    data, row, c = _case(rng, table)
    j = int(rng.integers(3))
    result = _classify(data, [*row[:j], None, *row[j + 1 :]], alpha=0)
    require(0 < result.probabilities[c] < 1)
    commonest = data.iloc[:, j].mode()[0]
    guessed = result.model.posterior([*row[:j], commonest, *row[j + 1 :]]).probabilities[c]
    return Question(
        _given(data, list(result.record.values()), tr("Use no smoothing.")),
        _posterior_part(data, result, c, slip.FILLED_IN(guessed)),
        hints=[
            tr("Leave the unknown attribute out of every class's product."),
            tr(_FIRST),
            tr(_THEN),
        ],
        solution=explain(result),
        guides=guides(result),
        apart=[*_COUNTING, slip.SMOOTHED, slip.SMOOTHED_PRIOR],
    )


@kind("bayes.gaussian", N_("A numeric attribute: variance, density and posterior"))
def gaussian(rng: Generator) -> Question:
    centre, sizes = int(rng.integers(15, 40)), rng.permutation([3, 4])
    groups = [
        centre + shift + rng.integers(-6, 7, n) for shift, n in zip((0, 4), sizes, strict=True)
    ]
    require(all(group.sum() % len(group) == 0 and group.var() > 3 for group in groups))
    x = centre + int(rng.integers(5))
    labels = np.repeat([V_("no"), V_("yes")], sizes)
    data = pd.DataFrame({V_("minutes"): np.concatenate(groups), V_("late"): labels})
    result, by_n = (_classify(data, [x], variance=v) for v in ("sample", "population"))
    variance, density = result.model.normals_.variance[1, 0], np.exp(result.log_factors[1, 0])
    require(result.log_factors.min() > -4.5)
    variances = [slip.BY_N(by_n.model.normals_.variance[1, 0]), slip.DEVIATION(np.sqrt(variance))]
    densities = [
        slip.BY_N(np.exp(by_n.log_factors[1, 0])),
        slip.NO_CONSTANT(density * np.sqrt(2 * np.pi * variance)),
        slip.WRONG_CONSTANT(density / np.sqrt(variance)),
    ]
    curves = [step for c, group in enumerate(groups) for step in _curve(result, c, group)]
    steps = [new for s in explain(result) for new in (curves if isinstance(s, Table) else [s])]
    convention = tr("Model minutes in each class as normal, with variances divided by n − 1.")
    late = _event("late", "yes")
    spread = tr("What is the variance of minutes when {event}?", event=late)
    height = tr("What is the density of minutes = {x} when {event}?", x=x, event=late)
    return Question(
        _given(data, [x], convention),
        Number(spread, variance, variances, 0.051, key="variance.1.0"),
        Number(height, density, densities, key="factor.1.0"),
        _posterior_part(data, result, 1),
        hints=[
            tr("Find each class's mean μ, then σ² = Σ (x − μ)² / (n − 1)."),
            tr("The density exp(−(x − μ)² / (2σ²)) / √(2πσ²) takes the place of a likelihood."),
            tr(_THEN),
        ],
        solution=steps,
        guides=_with_values(guides(result), groups),
        apart=[slip.ADDED, slip.OTHER_PRIOR],
    )


def _curve(result: Posterior, c: int, values: np.ndarray) -> list[Equation]:
    """A class's mean and variance, from its values."""
    fitted, label, n = result.model.normals_, plain(result.classes[c]), len(values)
    mean, variance = fitted.mean[c, 0], fitted.variance[c, 0]
    total = " + ".join(map(literal, values))
    squares = " + ".join(f"({value} - {ref(f'mean.{c}.0', mean)})**2" for value in values)
    return [
        Equation(f"μ({label})", "", f"({total}) / {n}", mean, f"mean.{c}.0"),
        Equation(f"σ²({label})", "", f"({squares}) / ({n} - 1)", variance, f"variance.{c}.0"),
    ]


def _with_values(found: dict[str, Guide], groups: list[np.ndarray]) -> dict[str, Guide]:
    """Add the mistakes that only the values themselves reveal, since a model keeps none."""
    for c, values in enumerate(groups):
        mean, variance = found[f"mean.{c}.0"], found[f"variance.{c}.0"]
        distances = np.abs(values - values.mean()).sum()
        mean.mistakes += (slip.MEDIAN(np.median(values)),)
        variance.mistakes += (
            slip.NOT_SQUARED(distances / (len(values) - 1)),
            slip.WHOLE_COLUMN(np.concatenate(groups).var(ddof=1)),
        )
    return found
