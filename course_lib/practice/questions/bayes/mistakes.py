"""The mistakes that a marker of chapter 5 knows by name."""

from course_lib.language import N_
from course_lib.practice.parts import known

# Bayes' rule
ILL_ONLY = known(
    "bayes.ill-only", N_("You counted only the ill. Healthy people can test positive too.")
)
HEALTHY_ONLY = known(
    "bayes.healthy-only", N_("You counted only the healthy. The ill test positive too.")
)
UNWEIGHTED = known("bayes.unweighted", N_("Weight each rate by the share of people in its group."))
NO_HEALTHY_SHARE = known(
    "bayes.no-healthy-share",
    N_("The rate of false alarms applies only to the healthy: multiply it by their share."),
)
OTHER_GROUP = known("bayes.other-group", N_("You took the share of the other group of people."))
OTHER_RATE = known(
    "bayes.other-rate", N_("You took the rate of positive tests in the other group.")
)
NEGATIVE_TEST = known(
    "bayes.negative-test", N_("You took the probability of a negative test, not of a positive one.")
)
CONVERSE = known(
    "bayes.converse", N_("That is P(positive | ill). The question asks for the reverse.")
)
JOINT = known("bayes.joint", N_("That is P(ill and positive). Divide it by P(positive)."))
WRONG_DIVISOR = known(
    "bayes.wrong-divisor",
    N_("Bayes' rule divides by the probability of what was observed: a positive test."),
)
PRIOR_FOR_POSTERIOR = known(
    "bayes.prior-for-posterior",
    N_("That is the prior. The posterior takes the evidence into account too."),
)

# Priors
EQUAL_PRIORS = known(
    "bayes.equal-priors",
    N_("The classes are not equally likely. A prior is the class's share of the records."),
)
OTHER_PRIOR = known("bayes.other-prior", N_("You took the prior of the other class."))
COUNT_ONLY = known(
    "bayes.count-only",
    N_("That is a count. Divide it by the number of records that it is taken from."),
)
ODDS = known(
    "bayes.odds",
    N_("You divided by the other records only. The denominator includes those that you counted."),
)
INVERTED = known("bayes.inverted", N_("Your fraction is upside down."))
SMOOTHED_PRIOR = known(
    "bayes.smoothed-prior", N_("You smoothed the priors. Here only the likelihoods are smoothed.")
)
PLAIN_PRIOR = known("bayes.plain-prior", N_("Here the priors are smoothed too."))

# Counted likelihoods
WHOLE_TABLE = known(
    "bayes.whole-table",
    N_("A likelihood divides by the size of the class, not of the whole table."),
)
REVERSED = known(
    "bayes.reversed",
    N_("You worked out P(class | value). A likelihood is the reverse: count within the class."),
)
ALL_CLASSES = known(
    "bayes.all-classes", N_("You counted the value in the whole table. Count it within the class.")
)
OTHER_LIKELIHOOD = known("bayes.other-likelihood", N_("You counted within the other class."))
OTHER_SIZE = known("bayes.other-size", N_("You divided by the size of the other class."))
OTHER_VALUE = known(
    "bayes.other-value", N_("You counted the records that have another value of this attribute.")
)
SMOOTHED = known("bayes.smoothed", N_("You smoothed the counts. Here they are used as they are."))
NO_SMOOTHING = known(
    "bayes.no-smoothing",
    N_("You did not smooth this count. Smoothing applies to every count, zero or not."),
)
ZERO_ONLY = known(
    "bayes.zero-only", N_("You smoothed only the zero count. Smoothing applies to every count.")
)
ATTRIBUTE_ONLY = known(
    "bayes.attribute-only",
    N_("You smoothed only the attribute that has a zero count. Smooth every attribute."),
)
CLASS_ONLY = known(
    "bayes.class-only", N_("You smoothed only the class that has a zero count. Smooth every class.")
)
NUMERATOR_ONLY = known(
    "bayes.numerator-only", N_("You smoothed the numerator only. The denominator grows too.")
)
DENOMINATOR_ONLY = known(
    "bayes.denominator-only", N_("You smoothed the denominator only. The count grows too.")
)
PLUS_ONE = known(
    "bayes.plus-one",
    N_("The denominator grows once for each possible value of the attribute, not just once."),
)
PLUS_CLASSES = known(
    "bayes.plus-classes",
    N_(
        "The denominator grows with the attribute's number of values, which is not always 2, nor "
        "the number of classes or attributes."
    ),
)
VALUES_IN_CLASS = known(
    "bayes.values-in-class",
    N_("Count every value that the attribute can take, even one that this class never has."),
)
ALL_VALUES = known(
    "bayes.all-values",
    N_("The denominator grows with the number of values of this attribute alone."),
)
NO_P = known("bayes.no-p", N_("In the m-estimate, the count gains m × p, not m."))

# Two attributes together
OBSERVED = known(
    "bayes.observed", N_("That is the share observed in the table. Assume independence instead.")
)
PRIOR_IN_PAIR = known("bayes.prior-in-pair", N_("The class is given, so its prior plays no part."))
ADDED = known("bayes.added", N_("The factors are multiplied, not added."))
AVERAGED = known("bayes.averaged", N_("The factors are multiplied, not averaged."))

# Normal curves
NOT_DIVIDED = known("bayes.not-divided", N_("That is the sum. You still have to divide it."))
MEAN_DIVISOR = known(
    "bayes.mean-divisor", N_("A mean divides by n, the number of values in the class.")
)
WHOLE_COLUMN = known(
    "bayes.whole-column", N_("You used the records of every class. Take those of this class alone.")
)
OTHER_CURVE = known("bayes.other-curve", N_("You used the values of the other class."))
MEDIAN = known("bayes.median", N_("That is the median, not the mean."))
BY_N = known("bayes.by-n", N_("You divided the variance by n. Use n − 1."))
BY_N_MINUS_ONE = known(
    "bayes.by-n-minus-one", N_("You divided the variance by n − 1. Here it is divided by n.")
)
DEVIATION = known(
    "bayes.deviation", N_("That is the standard deviation. The variance is its square.")
)
NOT_SQUARED = known("bayes.not-squared", N_("Square the distance from the mean."))
NOT_CENTRED = known(
    "bayes.not-centred", N_("Subtract the mean from each value before you square it.")
)
ROOT_MISSING = known(
    "bayes.root-missing", N_("That is the variance. The standard deviation is its square root.")
)
NO_CONSTANT = known(
    "bayes.no-constant", N_("You stopped at the exponential. Divide it by √(2πσ²).")
)
WRONG_CONSTANT = known(
    "bayes.wrong-constant", N_("Check the divisor: it is the square root of the whole of 2πσ².")
)
VARIANCE_FOR_SIGMA = known(
    "bayes.variance-for-sigma", N_("You put the variance where σ stands, and so squared it again.")
)
SIGMA_FOR_VARIANCE = known(
    "bayes.sigma-for-variance", N_("You put the standard deviation where the variance σ² stands.")
)
NO_TWO = known("bayes.no-two", N_("The exponent divides by twice the variance."))
SIGN = known("bayes.sign", N_("The exponent is negative: the curve falls away from the mean."))

# Scores and posteriors
NO_PRIOR = known("bayes.no-prior", N_("You left out the prior. It is a factor of every score."))
PRIOR_TWICE = known("bayes.prior-twice", N_("The prior is a factor of the score just once."))
CROSSED_PRIOR = known(
    "bayes.crossed-prior", N_("You multiplied this class's likelihoods by the other class's prior.")
)
FACTOR_LEFT_OUT = known(
    "bayes.factor-left-out",
    N_("You left out a factor. Each known attribute gives one, even if it is zero."),
)
OTHER_SCORE = known("bayes.other-score", N_("That is the score of the other class."))
NORMALISED = known("bayes.normalised", N_("That is the posterior. The score is not normalised."))
FILLED_IN = known(
    "bayes.filled-in", N_("Do not guess the missing value: it gives no factor at all.")
)
MISSING_AS_ZERO = known(
    "bayes.missing-as-zero",
    N_("A missing value does not count as zero: it gives no factor at all."),
)
NOT_NORMALISED = known(
    "bayes.not-normalised", N_("That is the score. Divide it by the sum of the scores.")
)
OTHER_POSTERIOR = known(
    "bayes.other-posterior", N_("That is the probability of the opposite case.")
)
RATIO = known(
    "bayes.ratio", N_("You divided by the other case alone. Divide by the sum of all the cases.")
)
INDEPENDENT_EVIDENCE = known(
    "bayes.independent-evidence",
    N_(
        "You divided by the product of the values' overall shares. Divide by the sum of the scores."
    ),
)
NOT_LARGEST = known(
    "bayes.not-largest", N_("Predict the class whose posterior is the largest, whatever its prior.")
)
