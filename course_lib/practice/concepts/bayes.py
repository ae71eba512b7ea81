"""Statements on chapter 5, each with a false twin."""

import math

from numpy.random import Generator

from course_lib.language import N_, tr
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.question import Question
from course_lib.practice.registry import kind
from course_lib.working import Equation

_RARE = "0.9 * 0.01 / (0.9 * 0.01 + 0.1 * 0.99)"
_PEAK = 10 / math.sqrt(2 * math.pi)


@kind("bayes.concepts", N_("Independence, zero counts and what a score means"))
def concepts(rng: Generator) -> Question:
    n, k = int(rng.integers(5, 10)), int(rng.integers(2, 5))
    hints = [
        tr("Write the score of a class as a product."),
        tr("Try the statement on small numbers."),
    ]
    return which_is_true(rng, claims(n, k), hints)


def claims(n: int, k: int) -> list[Claim]:
    divides = tr("In a class of {n} records, add-one smoothing over {k} values divides by {total}.")
    return [
        Claim(
            "bayes.claim-product-rule",
            tr("If A and B are independent, P(A and B) is exactly P(A) × P(B)."),
            tr("If A and B are incompatible, P(A and B) is exactly P(A) × P(B)."),
            tr(
                "Incompatible events never happen together. The product is the rule for "
                "independent ones."
            ),
            [Equation(tr("P(heads, then a six)"), "", "(1/2) * (1/6)", 1 / 12)],
        ),
        Claim(
            "bayes.claim-assumption",
            tr("Naive Bayes assumes that the attributes are independent within each class."),
            tr("Naive Bayes assumes that each of the attributes is independent of the class."),
            tr("Such an attribute would give every class the same factor, and tell you nothing."),
        ),
        Claim(
            "bayes.claim-zero",
            tr("Without smoothing, one zero count always gives its class a score of 0."),
            tr("Without smoothing, one zero count always gives every class a score of 0."),
            tr("Each class has its own counts, so a zero rules out that class alone."),
            [Equation(tr("score"), "", f"(9/10) * ({n}/{n}) * (0/{n})", 0)],
        ),
        Claim(
            "bayes.claim-denominator",
            divides.format(n=n, k=k, total=n + k),
            divides.format(n=n, k=k, total=n + 1),
            tr("Each value gains 1, and the likelihoods must still add up to 1."),
            [Equation(tr("sum of the likelihoods"), "", f"({n} + {k} * 1) / {n + k}", 1)],
        ),
        Claim(
            "bayes.claim-normalising",
            tr("Dividing the scores by their sum never changes the predicted class."),
            tr("Leaving the priors out of the scores never changes the predicted class."),
            tr(
                "The priors differ between the classes, so they may reverse the order of the "
                "scores."
            ),
        ),
        Claim(
            "bayes.claim-converse",
            tr("P(H | E) can be small although P(E | H) is large, when H is rare."),
            tr("P(H and E) can be larger than P(E | H) is, when H is very common."),
            tr("P(H and E) is P(E | H) multiplied by P(H), which is at most 1."),
            [
                Equation(
                    tr("P(ill | positive), if 1% are ill and 10% of tests err"), "", _RARE, 1 / 12
                )
            ],
        ),
        Claim(
            "bayes.claim-sum",
            tr("The posteriors of all the classes for one record always add up to 1."),
            tr("The scores of all the classes for one record always add up to 1."),
            tr("The scores add up to the model's P(E), which is why you normalise them."),
        ),
        Claim(
            "bayes.claim-likelihoods",
            tr("Within one class, the likelihoods of an attribute's values add up to 1."),
            tr("For one value, the likelihoods in the different classes add up to 1."),
            tr(
                "Each likelihood is a share of its own class, so those of different classes are"
                " unrelated."
            ),
        ),
        Claim(
            "bayes.claim-missing",
            tr("A missing value in the new record gives no factor to the score of any class."),
            tr("A missing value in the new record gives a factor of 0 to the score of each class."),
            tr("Every score would then be 0. The attribute is left out of every product instead."),
        ),
        Claim(
            "bayes.claim-density",
            tr("The density of a numeric attribute in a class can be larger than 1."),
            tr("The smoothed likelihood of a value in a class can be larger than 1."),
            tr(
                "A smoothed likelihood is still a share. A density is not, and a narrow curve "
                "is tall."
            ),
            [
                Equation(
                    tr("density at the mean, for σ = 0.1"), "", "1 / sqrt(2 * pi * 0.01)", _PEAK
                )
            ],
        ),
        Claim(
            "bayes.claim-copy",
            tr("Copying an attribute makes its evidence count twice in each score."),
            tr("Copying an attribute leaves the posterior of each class as it was."),
            tr("The copy adds no information, but naive Bayes multiplies by its factor again."),
        ),
        Claim(
            "bayes.claim-prior",
            tr("The prior of a class depends only on the classes of the training records."),
            tr("The posterior of a class depends only on the likelihoods of the record's values."),
            tr("The prior is a factor of the score too, so it weighs on the posterior."),
        ),
        Claim(
            "bayes.claim-strong-smoothing",
            tr("As α grows, the likelihoods of an attribute's values move towards equal shares."),
            tr(
                "As α grows, the posteriors of the classes move towards equal shares, whatever "
                "the priors."
            ),
            tr(
                "The likelihoods become alike in all classes, so the posteriors move towards "
                "the priors."
            ),
        ),
        Claim(
            "bayes.claim-curves",
            tr("For a numeric attribute, each class gets its own mean and its own variance."),
            tr("For a numeric attribute, all classes share one mean and one variance."),
            tr("They would then share one density too, and the attribute would tell you nothing."),
        ),
        Claim(
            "bayes.claim-all-counts",
            tr("Laplace smoothing adds to every count, and not only to those that are zero."),
            tr("Laplace smoothing adds only to the counts that are zero, and leaves the rest."),
            tr("Every value of every class gains the same amount."),
        ),
        Claim(
            "bayes.claim-new-combination",
            tr("Naive Bayes can classify a combination of values that training never met."),
            tr("Naive Bayes can learn that two attributes matter together, though never alone."),
            tr("It counts each attribute on its own, so it cannot see how two of them interact."),
        ),
    ]
