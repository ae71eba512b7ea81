"""The mistakes that a marker knows in chapter 2."""

from course_lib.language import N_
from course_lib.practice.parts import known

# An estimate
GAVE_ERROR = known(
    "validation.gave-error", N_("That is the error rate, and the accuracy is asked.")
)
GAVE_ACCURACY = known(
    "validation.gave-accuracy", N_("That is the accuracy, and the error rate is asked.")
)
OTHER_COUNT = known(
    "validation.other-count",
    N_("You swapped the records classified right and those classified wrong."),
)
UNDIVIDED = known(
    "validation.undivided",
    N_("That is a total. Divide it by the number of records that were tested."),
)
INVERTED = known(
    "validation.inverted", N_("The fraction is upside down: the records that were tested go below.")
)
ODDS = known(
    "validation.odds",
    N_(
        "You divided the right answers and the wrong ones by each other. Divide by all that were "
        "tested."
    ),
)
OVER_ALL = known(
    "validation.over-all", N_("Divide by the test records, not by all the records of the table.")
)
OVER_TRAINING = known(
    "validation.over-training",
    N_("You divided by the records that train a model. Divide by those that are tested."),
)
OVER_FOLDS = known(
    "validation.over-folds", N_("Divide the total by the records, not by the folds.")
)
MEAN_OF_FOLDS = known(
    "validation.mean-of-folds",
    N_("That averages the folds' scores. To pool, add up the counts before you divide."),
)
POOLED = known(
    "validation.pooled",
    N_("That pools the records. Score each round on its own, then take the mean."),
)
SUM = known(
    "validation.sum", N_("That is the sum of the scores. Divide it by the number of rounds.")
)
ONE_FEWER = known(
    "validation.one-round-fewer", N_("You divided by one round too few. Every round gives a score.")
)
ONE_LESS = known(
    "validation.one-record-fewer", N_("You divided by N − 1. All N records are tested.")
)
BEST = known(
    "validation.best-round", N_("That is the score of the best round. Every round counts.")
)
FIRST_ROUND = known(
    "validation.first-round", N_("That is the score of the first round. Every round counts.")
)
LAST_ROUND = known(
    "validation.last-round", N_("That is the score of the last round. Every round counts.")
)
SWAPPED = known(
    "validation.swapped-weights",
    N_("The two weights are swapped. The out-of-bag score weighs more."),
)
OUT_ONLY = known(
    "validation.out-of-bag-only",
    N_("That is the out-of-bag score alone. Blend it with the score on all the records."),
)
ALL_ONLY = known(
    "validation.on-all-only",
    N_("That is the score on all the records alone. Blend it with the out-of-bag score."),
)
ONE_TERM = known(
    "validation.one-term", N_("You stopped at the first term. Add the term for all the records.")
)
EVEN = known(
    "validation.even-weights",
    N_("You took the plain mean of the two scores. Each has its own weight."),
)
UNWEIGHTED = known("validation.no-weights", N_("You added the two scores without their weights."))

# Holdout, folds and a numeric target
TEST_SIZE = known("validation.test-size", N_("That is the size of the test set."))
TRAINING_SIZE = known("validation.training-size", N_("That is the size of the training set."))
WHOLE_TABLE = known("validation.whole-table", N_("The test records are kept out of training."))
SHARED_OUT = known(
    "validation.shared-out",
    N_("The rounds do not share out the table. Each holds out the stated share afresh."),
)
PERCENTAGE = known("validation.percentage", N_("You took the percentage for a number of records."))
ONE_TABLE = known(
    "validation.errors-over-table",
    N_(
        "You set the errors of all the rounds against the size of the table. Score each round "
        "first."
    ),
)
EVERY_ROUND = known(
    "validation.every-round", N_("A record is left out of training when its own fold is tested.")
)
TIMES_TESTED = known("validation.times-tested", N_("That is how often a record is tested."))
OTHER_RECORDS = known(
    "validation.other-records",
    N_("That counts records, as in leave-one-out. Count the models: one for each fold."),
)
LEAKED = known(
    "validation.mean-of-all",
    N_("You took the mean of all the records. The test fold must be left out of it."),
)
OWN_FOLD = known(
    "validation.mean-of-own-fold",
    N_("That is the mean of the test fold. The model learns from the other folds."),
)
ONE_FOLD = known(
    "validation.mean-of-one-fold",
    N_("That is the mean of one other fold. The model learns from both."),
)
NOT_A_MEAN = known(
    "validation.not-a-mean", N_("That is the sum of the training times. Divide it by their number.")
)
WRONG_SIZE = known(
    "validation.mean-over-all",
    N_("You added up the training records, but divided by all the records."),
)
SIGNED = known(
    "validation.signed",
    N_("You kept the signs of the errors, so they cancel. Take each without its sign."),
)
SQUARED = known(
    "validation.squared",
    N_("You squared the errors. Here they are only taken without their signs."),
)
ROOT = known(
    "validation.root-mean-square",
    N_("That is the root of the mean squared error. Here the errors are not squared."),
)
OF_FOLD_MEANS = known(
    "validation.error-of-means",
    N_("You compared the prediction with the fold's mean. Compare it with each record."),
)

# Validation by hand
RIGHT_ONES = known("validation.right-ones", N_("Those are the records classified right."))
OWN_NEIGHBOUR = known(
    "validation.own-neighbour", N_("A record that is left out cannot be its own neighbour.")
)
FARTHER = known(
    "validation.farther-neighbour",
    N_(
        "That record is next in the table, but is not the nearest. Compare the gaps in x on both "
        "sides."
    ),
)
GAVE_X = known("validation.gave-x", N_("That is a value of x. Give the number of the record."))
ONE_SIDE = known(
    "validation.previous-record",
    N_("You copied each record's class from the one before it. The nearest can be on either side."),
)
OTHER_SIDE = known(
    "validation.next-record",
    N_("You copied each record's class from the one after it. The nearest can be on either side."),
)
TRAINING_ERROR = known(
    "validation.training-error",
    N_("That is the training error. Each record must be tested by a model that has not seen it."),
)
CROSS_VALIDATED = known(
    "validation.cross-validated",
    N_("That is what cross-validation gives. Here one model learns from all the records."),
)
ONE_MODEL = known(
    "validation.one-model",
    N_("You used the rule learnt from all the records. Learn it again without each fold."),
)
RULE_OF_OWN_FOLD = known(
    "validation.rule-of-own-fold",
    N_("You learnt the rule from the test fold. It must come from the other folds."),
)
FIRST_FOLD = known(
    "validation.first-fold-only", N_("You tested the first fold only. Each fold is tested in turn.")
)
NO_ATTRIBUTE = known(
    "validation.overall-majority",
    N_("You predicted the majority of the whole table. Each value has its own majority."),
)

# The bootstrap
IN_THE_BAG = known("validation.in-the-bag", N_("Those are the records that were drawn."))
REPEATS = known("validation.repeats", N_("Those are the records that were drawn more than once."))
OTHER_BAG = known("validation.other-bag", N_("Those are out of the bag for the other model."))
DRAWN_ONCE = known(
    "validation.drawn-at-least-once", N_("That is the chance of being drawn at least once.")
)
ONE_DRAW = known(
    "validation.one-draw", N_("That is for one draw. The record must be missed in all of them.")
)
LIMIT = known("validation.limit", N_("That is the limit for N draws from a very large table."))
EVERY_DRAW = known(
    "validation.drawn-every-time", N_("That is the chance of drawing the record every time.")
)
ADDED = known(
    "validation.added-chances",
    N_("You added the chances of the draws. They are independent, so multiply."),
)
EXPONENT = known("validation.exponent", N_("The exponent is the number of draws."))
ON_SAMPLE = known(
    "validation.on-sample",
    N_("You scored the model on its own sample. Score it on all the records of the table."),
)
ON_EVERY = known(
    "validation.right-on-all",
    N_("You counted all the records. Count only those that are out of this model's bag."),
)
NOT_EVERY_DRAW = known(
    "validation.missed-at-least-once",
    N_("That is the chance that at least one draw misses the record. All of them must."),
)
IN_BAG_ONLY = known(
    "validation.in-bag-only",
    N_("You counted only the records that were drawn. Count every record of the table."),
)
