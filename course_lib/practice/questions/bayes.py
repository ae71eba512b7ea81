"""Questions on chapter 5: Bayes' rule and naive Bayes."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator

from course_lib.bayes import NaiveBayes, Posterior
from course_lib.explanations import explain
from course_lib.explanations.bayes import likelihood as likelihood_step
from course_lib.practice import drawn_tables, given_tables
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.parts import Choice, Mistake, Number
from course_lib.practice.question import Question
from course_lib.practice.registry import kind, require
from course_lib.working import Conclusion, Equation, Sentence, Table
from course_lib.working.numbers import decimal, plain, term

_POSTERIOR = 0.007  # the tolerance of a posterior, after two products of rounded factors
_IN_CLASS = "a likelihood divides by the size of the class, not of the table."
_FIRST = "Count within each class: a likelihood divides by the size of the class."
_THEN = "Multiply each class's prior by its likelihoods, then divide by the sum of the scores."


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


def _given(data: pd.DataFrame, row: list, convention: str) -> list:
    names = data.columns[:-1]
    values = [
        f"{n} {'unknown' if v is None else f'= {v}'}" for n, v in zip(names, row, strict=True)
    ]
    task = f"Naive Bayes predicts {data.columns[-1]} from these records. {convention}"
    return [Sentence(task), Table.of(data), Sentence(f"A new record has {', '.join(values)}.")]


def _posterior_part(data: pd.DataFrame, result: Posterior, c: int, *more: Mistake) -> Number:
    p, likelihoods = result.probabilities[c], np.exp(result.log_factors.sum(axis=1))
    require(0.05 < p < 0.95)
    mistakes = [
        Mistake("score", np.exp(result.log_scores[c]), "divide by the sum of the scores."),
        Mistake("no prior", likelihoods[c] / likelihoods.sum(), "you left out the priors."),
        Mistake("other class", 1 - p, "that is the probability of not being in this class."),
        *more,
    ]
    event = f"{data.columns[-1]} = {result.classes[c]}"
    return Number(f"What is the posterior probability of {event}?", p, mistakes, _POSTERIOR)


@kind("bayes.rule")
def rule(rng: Generator) -> Question:
    """Bayes' rule, for a test with false alarms."""
    ill, found, alarm = rng.integers([2, 75, 3], [21, 100, 21]).tolist()
    h, e_h, e_not = ill / 100, found / 100, alarm / 100
    evidence = e_h * h + e_not * (1 - h)
    posterior = e_h * h / evidence
    totals = [
        Mistake("ill only", e_h * h, "healthy people can test positive too."),
        Mistake("unweighted", e_h + e_not, "weight each rate by the size of its group."),
    ]
    posteriors = [
        Mistake("reversed", e_h, "that is P(positive | ill). The question is the reverse."),
        Mistake("joint", e_h * h, "that is P(ill and positive). Divide by P(positive)."),
        Mistake("no prior", e_h / (e_h + e_not), "you left out how rare the illness is."),
    ]
    story = (
        f"{ill}% of people have an illness. A test is positive for {found}% of those who are "
        f"ill, and for {alarm}% of those who are healthy."
    )
    ask = "A person tests positive. How probable is it that they are ill?"
    total = "P(E | H) * P(H) + P(E | 'not H') * P('not H')"
    return Question(
        [Sentence(story)],
        Number("What is the probability that a person tests positive?", evidence, totals),
        Number(ask, posterior, posteriors, _POSTERIOR),
        hints=[
            "Imagine 10,000 people, and count the positive tests.",
            "P(H | E) = P(E | H) × P(H) / P(E).",
        ],
        solution=[
            Sentence("The hypothesis H is being ill, and the event E is a positive test."),
            Equation("P(E)", total, f"{e_h} * {h} + {e_not} * (1 - {h})", evidence),
            Equation(
                "P(H | E)", "P(E | H) * P(H) / P(E)", f"{e_h} * {h} / {plain(evidence)}", posterior
            ),
            Conclusion(
                f"A person who tests positive is ill with probability {decimal(posterior)}."
            ),
        ],
    )


@kind("bayes.likelihood")
def likelihood(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """A conditional probability, and the naive estimate of a pair."""
    data, row, c = _case(rng, table, 2)
    result = _classify(data, row, alpha=0)
    (p, q), label = np.exp(result.log_factors[c]), result.classes[c]
    require(0 < p < 1 and 0 < q < 1)
    first, second, inside = (data.to_numpy() == [*row, label]).T
    a, b, h = (f"{name} = {value}" for name, value in zip(data, [*row, label], strict=True))
    observed = second[inside & first].sum() / inside.sum()
    single = [
        Mistake("reversed", inside[first].mean(), "that is P(class | value), the reverse."),
        Mistake("joint", np.mean(first & inside), _IN_CLASS),
    ]
    pair = [
        Mistake("observed", observed, "that is the observed share. Assume independence instead."),
        Mistake("sum", p + q, "the probabilities of independent events are multiplied."),
        Mistake("prior", p * q * inside.mean(), "the class is given, so its prior plays no part."),
    ]
    return Question(
        [Sentence("Estimate probabilities from these records, with no smoothing."), Table.of(data)],
        Number(f"What is P({a} | {h})?", p, single),
        Number(f"Under the naive assumption, what is P({a} and {b} | {h})?", p * q, pair),
        hints=[_FIRST, "Naive Bayes treats the attributes as independent within a class."],
        solution=[
            *(likelihood_step(result, c, j) for j in range(2)),
            Equation("naive estimate", "", f"{term(p)} * {term(q)}", p * q),
            Conclusion(
                f"The naive estimate is {decimal(p * q)}. The table shows {decimal(observed)}."
            ),
        ],
    )


@kind("bayes.classify")
def classify(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """Classify a record: the score, the posterior and the decision."""
    data, row, c = _case(rng, table)
    result = _classify(data, row, alpha=0)
    p, prior = result.probabilities, result.model.priors_[c]
    posterior = _posterior_part(data, result, c)
    require(np.ptp(np.sort(p)[-2:]) > 0.05)
    score, label = np.exp(result.log_scores[c]), result.classes[c]
    scores = [
        Mistake("no prior", score / prior, "multiply by the prior too."),
        Mistake("whole table", score * prior**3, _IN_CLASS),
        Mistake("posterior", p[c], "that is the posterior. The score is not normalised."),
    ]
    ask = f"What is the score (prior × likelihoods) of {data.columns[-1]} = {label}?"
    return Question(
        _given(data, row, "Use no smoothing."),
        Number(ask, score, scores),
        posterior,
        Choice("Which class is predicted?", result.classes[p.argmax()], options=result.classes),
        hints=[_FIRST, _THEN],
        solution=explain(result),
    )


@kind("bayes.smoothing")
def smoothing(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """A zero count, and Laplace smoothing."""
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
    raw = Mistake("no smoothing", 0.0, "that is the result without smoothing.")
    mistakes = [
        raw,
        Mistake("numerator only", 1 / size, "the denominator grows too."),
        Mistake("plus one", 1 / (size + 1), "the denominator gains 1 for each possible value."),
    ]
    ask = f"What is P({data.columns[j]} = {row[j]} | {data.columns[-1]} = {result.classes[c]})?"
    return Question(
        _given(
            data, row, "Add 1 to the count of each value in each class. Do not smooth the priors."
        ),
        Number(ask, np.exp(result.log_factors[c, j]), mistakes),
        _posterior_part(data, result, c, raw),
        hints=["A smoothed likelihood is (count + 1) / (class size + number of values).", _THEN],
        solution=explain(result),
    )


@kind("bayes.missing")
def missing(rng: Generator, table: pd.DataFrame | None = None) -> Question:
    """Classify a record that has a missing value."""
    data, row, c = _case(rng, table)
    j = int(rng.integers(3))
    result = _classify(data, [*row[:j], None, *row[j + 1 :]], alpha=0)
    require(0 < result.probabilities[c] < 1)
    commonest = data.iloc[:, j].mode()[0]
    guessed = result.model.posterior([*row[:j], commonest, *row[j + 1 :]]).probabilities[c]
    filled = Mistake("filled in", guessed, "do not guess the missing value: it needs no factor.")
    return Question(
        _given(data, list(result.record.values()), "Use no smoothing."),
        _posterior_part(data, result, c, filled),
        hints=["Leave the unknown attribute out of every class's product.", _FIRST, _THEN],
        solution=explain(result),
    )


@kind("bayes.gaussian")
def gaussian(rng: Generator) -> Question:
    """A numeric attribute: variance, density and posterior."""
    centre, sizes = int(rng.integers(15, 40)), rng.permutation([3, 4])
    groups = [
        centre + shift + rng.integers(-6, 7, n) for shift, n in zip((0, 4), sizes, strict=True)
    ]
    require(all(group.sum() % len(group) == 0 and group.var() > 3 for group in groups))
    x = centre + int(rng.integers(5))
    data = pd.DataFrame(
        {"minutes": np.concatenate(groups), "late": np.repeat(["no", "yes"], sizes)}
    )
    result, by_n = (_classify(data, [x], variance=v) for v in ("sample", "population"))
    variance, density = result.model.normals_.variance[1, 0], np.exp(result.log_factors[1, 0])
    require(result.log_factors.min() > -4.5)
    divisor = "you divided the variance by n. Use n − 1."
    variances = [
        Mistake("n", by_n.model.normals_.variance[1, 0], divisor),
        Mistake("deviation", np.sqrt(variance), "that is the standard deviation."),
    ]
    densities = [
        Mistake("n", np.exp(by_n.log_factors[1, 0]), divisor),
        Mistake("no constant", density * np.sqrt(2 * np.pi * variance), "divide by √(2πσ²) too."),
        Mistake("no root", density / np.sqrt(variance), "the variance goes under the root."),
    ]
    mean = plain(groups[1].mean())
    squares = " + ".join(f"({value} - {mean})**2" for value in groups[1])
    return Question(
        _given(
            data, [x], "Model minutes in each class as normal, with variances divided by n − 1."
        ),
        Number("What is the variance of minutes when late = yes?", variance, variances, 0.051),
        Number(f"What is the density of minutes = {x} when late = yes?", density, densities),
        _posterior_part(data, result, 1),
        hints=[
            "Find each class's mean μ, then σ² = Σ (x − μ)² / (n − 1).",
            "The density exp(−(x − μ)² / (2σ²)) / √(2πσ²) takes the place of a likelihood.",
            _THEN,
        ],
        solution=[
            Equation("σ² when late = yes", "", f"({squares}) / ({sizes[1]} - 1)", variance),
            *explain(result),
        ],
    )


@kind("bayes.concepts")
def concepts(rng: Generator) -> Question:
    """Independence, zero counts and what a score means."""
    n, k = int(rng.integers(5, 10)), int(rng.integers(2, 5))
    rare = "0.9 * 0.01 / (0.9 * 0.01 + 0.1 * 0.99)"
    claims = [
        Claim(
            "If A and B are independent, P(A and B) is exactly P(A) × P(B).",
            "If A and B are independent, P(A and B) is only near P(A) × P(B).",
            "that product is the definition of independence.",
            [Equation("P(heads, then a six)", "", "(1/2) * (1/6)", 1 / 12)],
        ),
        Claim(
            "Naive Bayes assumes that the attributes are independent within each class.",
            "Naive Bayes assumes that each of the attributes is independent of the class.",
            "such an attribute would give every class the same factor, and tell you nothing.",
            [
                Sentence(
                    f"Two copies of one attribute have a value in {k} of a class's {n} records."
                ),
                Equation("naive estimate for both", "", f"({k}/{n}) * ({k}/{n})", (k / n) ** 2),
                Equation("observed share", "", f"{k}/{n}", k / n),
            ],
        ),
        Claim(
            "Without smoothing, one zero count gives a class a score of 0.",
            "Without smoothing, large likelihoods can offset a zero count.",
            "the likelihoods are multiplied, not added.",
            [Equation("score", "", f"(9/10) * ({n}/{n}) * (0/{n})", 0)],
        ),
        Claim(
            f"In a class of {n} records, add-one smoothing over {k} values divides by {n + k}.",
            f"In a class of {n} records, add-one smoothing over {k} values divides by {n + 1}.",
            "each value gains 1, and the likelihoods must still add up to 1.",
            [Equation("sum of the likelihoods", "", f"({n} + {k} * 1) / {n + k}", 1)],
        ),
        Claim(
            "Dividing the scores by their sum never changes the predicted class.",
            "The scores of the classes, prior × likelihoods, always add up to 1.",
            "they add up to the model's P(E), which is why you normalise them.",
            [Equation(f"posterior, from 0.0{n} and 0.0{k}", "", f"{n} / ({n} + {k})", n / (n + k))],
        ),
        Claim(
            "P(H | E) can be small although P(E | H) is large.",
            "P(H | E) and P(E | H) are the same probability.",
            "they divide P(H and E) by different things.",
            [Equation("P(ill | positive), if 1% are ill and 10% of tests err", "", rare, 1 / 12)],
        ),
    ]
    hints = ["Write the score of a class as a product.", "Try the statement on small numbers."]
    return which_is_true(rng, claims, hints)
