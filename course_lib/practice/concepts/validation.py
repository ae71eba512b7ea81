"""Statements on chapter 2, each with a false twin."""

from numpy.random import Generator

from course_lib.explanations import explain
from course_lib.language import N_, tr
from course_lib.practice.claims import Claim, which_is_true
from course_lib.practice.question import Question
from course_lib.practice.questions.validation.estimates import tallies
from course_lib.practice.registry import kind
from course_lib.validation.estimate import K_FOLD, Estimate, score_632
from course_lib.working import Equation, Sentence
from course_lib.working.numbers import percent


def _on_errors(rng: Generator) -> list[Claim]:
    low = int(rng.integers(1, 6))
    high = low + int(rng.integers(20, 35))
    gap = {"low": percent(low / 100), "high": percent(high / 100)}
    return [
        Claim(
            "validation.gap",
            tr(
                "A training error of {low} with a test error of {high} suggests overfitting.", **gap
            ),
            tr(
                "A training error of {low} with a test error of {high} suggests underfitting.",
                **gap,
            ),
            tr("A model that underfits does badly on its training records too."),
            [Sentence(tr("What the model learnt does not carry over to new records."))],
        ),
        Claim(
            "validation.optimistic",
            tr("The training error tends to be lower than the generalisation error."),
            tr("The training error tends to be higher than the generalisation error."),
            tr("A model fits the accidents of its own records, which flatters it."),
        ),
        Claim(
            "validation.variance",
            tr("A model that overfits has a high variance and a low bias."),
            tr("A model that overfits has a low variance and a high bias."),
            tr("That describes underfitting: the model misses the pattern whatever the sample."),
        ),
        Claim(
            "validation.pessimistic",
            tr("A holdout estimate tends to underrate the model trained on all the records."),
            tr("A holdout estimate tends to overrate the model trained on all the records."),
            tr("The model that is tested has learnt from fewer records, so it usually does worse."),
        ),
    ]


def _on_methods(n: int) -> list[Claim]:
    on_all = score_632(1, 0.5)
    return [
        Claim(
            "validation.leave-one-out-size",
            tr(
                "Leave-one-out on {n} records trains {n} models, each on {fewer} records.",
                n=n,
                fewer=n - 1,
            ),
            tr(
                "Leave-one-out on {n} records trains {fewer} models, each on {n} records.",
                n=n,
                fewer=n - 1,
            ),
            tr("There is one model for each record, and that record is kept out of its training."),
        ),
        Claim(
            "validation.memoriser",
            tr("The .632 bootstrap overrates a model that memorises its training records."),
            tr("Cross-validation overrates a model that memorises its training records."),
            tr("It never tests a model on a record that the model was trained on."),
            [
                Sentence(tr("On random labels, a memoriser's true accuracy is 0.5.")),
                Equation(tr("score on all"), "", "0.632 * 1 + 0.368 * 0.5", on_all),
                Equation(
                    tr(".632 score"), "", "0.632 * 0.5 + 0.368 * 0.816", score_632(0.5, on_all)
                ),
            ],
        ),
        Claim(
            "validation.unequal-folds",
            tr("With unequal folds, their mean accuracy can differ from the pooled one."),
            tr("With equal folds, their mean accuracy can differ from the pooled one."),
            tr("Every record then has the same weight in both, so they are equal."),
            explain(Estimate(K_FOLD, "accuracy", tallies([4, 2, 1], [4, 3, 3]))),
        ),
        Claim(
            "validation.never-tested",
            tr("In random subsampling, some records may never be tested."),
            tr("In k-fold cross-validation, some records may never be tested."),
            tr("Every record is in one fold, and every fold is tested."),
            [Equation(tr("P(never tested in 3 rounds of 30%)"), "", "0.7**3", 0.7**3)],
        ),
        Claim(
            "validation.roles",
            tr("In 10-fold cross-validation, a record trains nine models and tests only one."),
            tr("In 10-fold cross-validation, a record tests nine models and trains only one."),
            tr("One fold is the test set, and the nine others train."),
        ),
        Claim(
            "validation.replacement",
            tr("A bootstrap training set can hold the same record twice."),
            tr("A holdout training set can hold the same record twice."),
            tr("Holdout draws without replacement."),
        ),
        Claim(
            "validation.out-of-bag-share",
            tr("About 37% of a large table is absent from one bootstrap sample."),
            tr("About 63% of a large table is absent from one bootstrap sample."),
            tr("That is the share that is drawn at least once."),
            [Equation(tr("P(never drawn)"), "(1 - 1/N)**N", "(1 - 1/1000)**1000", 0.999**1000)],
        ),
        Claim(
            "validation.no-chance",
            tr("Leave-one-out always makes the same splits of a given table."),
            tr("Random subsampling always makes the same splits of a given table."),
            tr("It draws its test sets at random, so another seed gives other splits."),
        ),
        Claim(
            "validation.stratified",
            tr("Stratified folds each have about the class mix of the whole table."),
            tr("Stratified folds each have about as many records of every class."),
            tr("They keep the table's own proportions, so a rare class stays rare in each fold."),
        ),
        Claim(
            "validation.larger-k",
            tr("With more folds, each model is trained on more records."),
            tr("With more folds, each model is tested on more records."),
            tr("The folds are then smaller, and one fold is the test set."),
        ),
    ]


@kind("validation.concepts", N_("What each validation method measures, and where it misleads"))
def concepts(rng: Generator) -> Question:
    claims = [*_on_methods(2 * int(rng.integers(5, 30)) + 1), *_on_errors(rng)]
    hints = [tr("Ask which records each model has seen."), tr("Try the statement on four records.")]
    return which_is_true(rng, claims, hints)
