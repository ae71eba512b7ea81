"""The question on Bayes' rule itself."""

from numpy.random import Generator

from course_lib.language import N_, V_, tr
from course_lib.practice.guides import SELF, Guide
from course_lib.practice.parts import Number
from course_lib.practice.question import Question
from course_lib.practice.questions.bayes import mistakes as slip
from course_lib.practice.registry import kind
from course_lib.working import Conclusion, Equation, Sentence
from course_lib.working.numbers import decimal, percent
from course_lib.working.slots import ref


@kind("bayes.rule", N_("Bayes' rule, for a test with false alarms"))
def rule(rng: Generator) -> Question:
    h, found, alarm = (rng.integers([2, 75, 3], [21, 100, 21]) / 100).tolist()
    evidence = found * h + alarm * (1 - h)
    posterior = found * h / evidence
    totals = [slip.ILL_ONLY(found * h), slip.UNWEIGHTED(found + alarm)]
    posteriors = [
        slip.CONVERSE(found),
        slip.JOINT(found * h),
        slip.NO_PRIOR(found / (found + alarm)),
    ]
    story = tr(
        "{ill} of people have an illness. A test is positive for {found} of those who are "
        "ill, and for {alarm} of those who are healthy.",
        ill=percent(h),
        found=percent(found),
        alarm=percent(alarm),
    )
    first = tr("What is the probability that a person tests positive?")
    second = tr("A person tests positive. How probable is it that they are ill?")
    true, false = ref("true", found * h, decimal=True), ref("false", alarm * (1 - h), decimal=True)
    share, not_h = f"{true} / {ref('evidence', evidence, decimal=True)}", repr(V_("not H"))
    end = tr("A person who tests positive is ill with probability {p}.", p=decimal(posterior))
    return Question(
        [Sentence(story)],
        Number(first, evidence, totals, key="evidence"),
        Number(second, posterior, posteriors, 0.007, key="posterior"),
        hints=[
            tr("Imagine 10,000 people, and count the positive tests."),
            tr("Bayes' rule is P(H | E) = P(E | H) × P(H) / P(E)."),
        ],
        solution=[
            Sentence(tr("The hypothesis H is being ill, and the event E is a positive test.")),
            Equation(tr("P(E and H)"), "P(E | H) * P(H)", f"{found} * {h}", found * h, "true"),
            Equation(
                tr("P(E and not H)"),
                f"P(E | {not_h}) * P({not_h})",
                f"{alarm} * (1 - {h})",
                alarm * (1 - h),
                "false",
            ),
            Equation("P(E)", "", f"{true} + {false}", evidence, "evidence"),
            Equation("P(H | E)", "P(E | H) * P(H) / P(E)", share, posterior, "posterior"),
            Conclusion(end),
        ],
        guides=_guides(h, found, alarm),
        apart=[slip.NO_HEALTHY_SHARE],
    )


def _guides(h: float, found: float, alarm: float) -> dict[str, Guide]:
    true, false, evidence = ref("true"), ref("false"), ref("evidence")
    return {
        "true": Guide(
            tr("What share of all people are both ill and found by the test?"),
            slip.UNWEIGHTED(found),
            slip.OTHER_GROUP(found * (1 - h)),
            slip.OTHER_RATE(alarm * h),
            slip.NEGATIVE_TEST((1 - found) * h),
            slip.ADDED(found + h),
        ),
        "false": Guide(
            tr("What share of all people are healthy, and yet test positive?"),
            slip.NO_HEALTHY_SHARE(alarm),
            slip.UNWEIGHTED(alarm),
            slip.OTHER_GROUP(alarm * h),
            slip.OTHER_RATE(found * (1 - h)),
            slip.OTHER_RATE((1 - found) * (1 - h)),
            slip.NEGATIVE_TEST((1 - alarm) * (1 - h)),
            slip.ADDED(alarm + 1 - h),
        ),
        "evidence": Guide(
            tr("A positive test comes from someone who is ill, or from someone who is healthy."),
            slip.ILL_ONLY.by(true),
            slip.HEALTHY_ONLY.by(false),
            slip.NO_HEALTHY_SHARE.by(f"{true} + {alarm}"),
            slip.OTHER_GROUP.by(f"{true} + {alarm} * {h}"),
            slip.NEGATIVE_TEST.by(f"{true} + (1 - {alarm}) * (1 - {h})"),
            slip.NEGATIVE_TEST.by(f"1 - {SELF}"),
            slip.UNWEIGHTED.by(f"({found} + {alarm}) / 2"),
        ),
        "posterior": Guide(
            tr("Among all the positive tests, what share come from people who are ill?"),
            slip.JOINT.by(true),
            slip.OTHER_POSTERIOR.by(f"{false} / {evidence}"),
            slip.RATIO.by(f"{true} / {false}"),
            slip.INVERTED.by(f"{evidence} / {true}"),
            slip.NO_PRIOR.by(f"{found} / {evidence}"),
            slip.WRONG_DIVISOR.by(f"{found} * {evidence} / {h}"),
            slip.PRIOR_FOR_POSTERIOR(h),
        ),
    }
