"""What each data set is, where it comes from, and whom to credit."""

from course_lib.language import N_, V_

_PRINTED = V_("printed")  # in the course notes
_RECONSTRUCTED = V_("reconstructed")  # from the textbook that their lost picture followed
_ADDED = V_("added")  # from a textbook
_REAL = V_("real")

_TAN = N_("P.-N. Tan, M. Steinbach and V. Kumar, Introduction to Data Mining, Pearson")
_WITTEN = N_(
    "I. H. Witten and E. Frank, Data Mining: Practical Machine Learning Tools and Techniques, "
    "Morgan Kaufmann"
)
_QUINLAN = N_(
    "I. H. Witten and E. Frank, Data Mining: Practical Machine Learning Tools and Techniques, "
    "Morgan Kaufmann, after J. R. Quinlan (1986)"
)
_DAWSON = N_(
    "R. J. M. Dawson, Journal of Statistics Education 3(3), 1995, from the Board of Trade's report"
)

ENTRIES = {
    "loan": (N_("10 borrowers, and whether each defaulted"), _RECONSTRUCTED, _TAN),
    "customers": (N_("20 customers, with an identifier"), _RECONSTRUCTED, _TAN),
    "weather": (N_("14 days, and whether a game was played"), _RECONSTRUCTED, _QUINLAN),
    "weather_numeric": (
        N_("The same days, in degrees Fahrenheit and percent humidity"),
        _ADDED,
        _WITTEN,
    ),
    "market_baskets": (N_("5 shopping baskets"), _RECONSTRUCTED, _TAN),
    "letter_baskets": (N_("The same baskets, with the items called A to F"), _RECONSTRUCTED, _TAN),
    "hash_tree_candidates": (N_("15 candidate itemsets of 3 items"), _RECONSTRUCTED, _TAN),
    "roc_tan": (N_("10 scored records, three of them tied"), _ADDED, _TAN),
    "roc_fawcett": (
        N_("20 scored records"),
        _ADDED,
        N_("T. Fawcett, An introduction to ROC analysis, Pattern Recognition Letters 27(8), 2006"),
    ),
    "health_plan_node": (
        N_("Class counts in the 3 leaves of one node of the labour negotiations tree"),
        _RECONSTRUCTED,
        _WITTEN,
    ),
    "exam_trees": (
        N_("Class counts in the leaves of T_L and T_R; the path LRL is left, right, left"),
        _RECONSTRUCTED,
        _TAN,
    ),
    "tennis_articles": (
        N_("3 articles, two keywords, and whether each is about tennis"),
        _PRINTED,
        N_("The course notes, section Précision"),
    ),
    "confusion_counts": (
        N_("4 confusion matrices; spam and f1 fit the notes' rates, the others are made up"),
        _RECONSTRUCTED,
        N_("The course notes, and this workbook"),
    ),
    "titanic": (N_("The 2,201 people aboard, and whether each survived"), _REAL, _DAWSON),
    "titanic_counts": (N_("The same people, counted in 24 groups"), _REAL, _DAWSON),
    "iris": (
        N_("150 flowers of 3 species"),
        _REAL,
        N_("R. A. Fisher (1936); bundled with scikit-learn"),
    ),
    "wine": (
        N_("178 wines from 3 cultivars"),
        _REAL,
        N_("M. Forina and others; bundled with scikit-learn"),
    ),
    "breast_cancer": (
        N_("569 tumours, benign or malignant"),
        _REAL,
        N_("W. H. Wolberg, W. N. Street and O. L. Mangasarian; bundled with scikit-learn"),
    ),
    "digits": (
        N_("1,797 handwritten digits, 8 pixels by 8"),
        _REAL,
        N_("E. Alpaydin and C. Kaynak; bundled with scikit-learn"),
    ),
    "diabetes": (
        N_("442 patients, with a numeric target"),
        _REAL,
        N_("B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004); bundled with scikit-learn"),
    ),
}
