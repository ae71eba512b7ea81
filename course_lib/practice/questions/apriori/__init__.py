"""Questions on chapter 6: frequent itemsets and association rules."""

from course_lib.practice.questions.apriori import rules, levels, hashing  # noqa: F401, I001 (simplest first)
from course_lib.practice.questions.apriori import rule_guides  # noqa: F401 (it registers its guides)
