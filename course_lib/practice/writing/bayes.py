"""Written questions on chapter 5."""

from course_lib.language import N_
from course_lib.practice.prose import written

written(
    "bayes.naive",
    N_(
        "Why is naive Bayes called naive? State its assumption, say why it is made, and"
        " give one consequence when it is false."
    ),
    N_(
        "It assumes that the attributes are independent within each class, so that P(E "
        "| H) is the product of one likelihood for each attribute. Without this we "
        "would need the frequency of every combination of values, and most combinations"
        " never occur in training. When attributes are related, their shared evidence "
        "is counted several times: the posteriors become too extreme, although the "
        "predicted class is often still right."
    ),
    [
        N_("States independence of the attributes given the class, not independence in general."),
        N_("Says that the likelihood of the record becomes a product."),
        N_("Explains that there are too few records to count whole combinations."),
        N_(
            "Gives a consequence: related attributes count twice, and the probabilities are"
            " overconfident."
        ),
    ],
)
written(
    "bayes.terms",
    N_(
        "Write Bayes' rule for a class H and a record E. Name each of its terms, and "
        "explain why P(E) is not needed to choose a class."
    ),
    N_(
        "P(H | E) = P(E | H) × P(H) / P(E). P(H) is the prior, the probability of the "
        "class before the record is seen. P(E | H) is the likelihood of the record in "
        "that class, and P(H | E) is the posterior. P(E), the probability of the "
        "record, is the same for every class, so it does not change their order. It is "
        "the sum of the numerators, and dividing by it turns the scores into "
        "probabilities."
    ),
    [
        N_("Writes the rule correctly."),
        N_("Names the prior, the likelihood and the posterior."),
        N_("Says that P(E) is the same for every class."),
        N_("Says that P(E) is the sum of the scores, and serves to normalise them."),
    ],
)
written(
    "bayes.zero-count",
    N_(
        "A value never occurs with one class in the training data. What problem does "
        "this cause for naive Bayes, and how is it corrected?"
    ),
    N_(
        "The likelihood of that value in that class is 0. The score is a product, so it"
        " is 0 too, whatever the other attributes say, although the zero may only "
        "reflect a small sample. Laplace smoothing adds 1 to the count of every value "
        "in every class: the likelihood becomes (count + 1) / (n + V), for a class of n"
        " records and an attribute with V values. No likelihood is then 0, and those of"
        " an attribute still add up to 1."
    ),
    [
        N_("Says that one zero factor makes the whole score zero."),
        N_("Notes that this overrides all the other attributes."),
        N_("Adds 1 to every count, not only to the zero."),
        N_("Adds the number of values to the denominator."),
    ],
)
written(
    "bayes.numeric",
    N_(
        "How does naive Bayes use a numeric attribute, such as a temperature? Describe "
        "the training and the classification, and give one limit of the method."
    ),
    N_(
        "Exact values rarely repeat, so they cannot be counted. We assume a normal "
        "distribution within each class, and training estimates its mean and its "
        "variance from that class's records. To classify, the density of each class at "
        "the record's value takes the place of the likelihood in the product. This fits"
        " badly if the values are skewed or have several peaks; cutting the attribute "
        "into intervals and counting them is then an alternative."
    ),
    [
        N_("Assumes a normal distribution within each class."),
        N_("Estimates a mean and a variance for each class."),
        N_("Uses the density as a factor of the score."),
        N_("Gives a limit, such as values that are far from normal."),
    ],
)
written(
    "bayes.unknown-value",
    N_(
        "The value of one attribute is missing from the record to classify. What does "
        "naive Bayes do, and why is this easier than for a decision tree?"
    ),
    N_(
        "It leaves that attribute's factor out of the score of every class, and "
        "normalises as usual. The classes are still compared on the same evidence, and "
        "nothing has to be guessed. A tree that tests this attribute must choose a "
        "branch: it has to follow the commonest one, or share the record among the "
        "branches."
    ),
    [
        N_("Leaves the factor out, and does not set it to zero."),
        N_("Does so for every class, then normalises."),
        N_("Says that a tree needs the value to choose a branch."),
    ],
)
written(
    "bayes.rare-illness",
    N_(
        "A test detects 99% of the cases of a very rare illness, and seldom raises a "
        "false alarm. Explain why most of the people who test positive may still be "
        "healthy."
    ),
    N_(
        "The 99% is P(positive | ill), whereas the patient wants P(ill | positive). By "
        "Bayes' rule, that also depends on the prior, which is tiny. The healthy are so"
        " numerous that a small rate of false alarms among them gives more positive "
        "tests than all the ill do. With 1 ill person in 1,000 and 1% of false alarms, "
        "1,000 people give about 1 true positive and 10 false ones."
    ),
    [
        N_("Distinguishes P(positive | ill) from P(ill | positive)."),
        N_("Points to the small prior."),
        N_("Compares the number of false positives with that of true positives."),
    ],
)
written(
    "bayes.against-trees",
    N_(
        "Place naive Bayes in the course, and compare it with a decision tree: what "
        "each learns, how each uses the attributes, and one advantage of each."
    ),
    N_(
        "Both are supervised classifiers. Naive Bayes learns the priors and a table of "
        "likelihoods for each attribute; a tree learns a sequence of tests. Naive Bayes"
        " lets every attribute weigh in, each on its own, whereas a tree uses only the "
        "attributes on the record's path, each in the light of the earlier ones. Naive "
        "Bayes is quick to train and needs few records. A tree captures interactions "
        "between attributes, and reads as rules."
    ),
    [
        N_("Says that both are supervised classification methods."),
        N_("Contrasts tables of probabilities with a sequence of tests."),
        N_("Says that naive Bayes uses all the attributes, and a tree only some."),
        N_("Gives an advantage of each."),
    ],
)
