"""The question on the .632 bootstrap."""

import numpy as np
from numpy.random import Generator

from course_lib import validation
from course_lib.explanations.validation import blend_steps, outcome
from course_lib.language import N_, tr
from course_lib.practice.guides import SELF, Guide
from course_lib.practice.parts import Items, Mistake, Number
from course_lib.practice.question import Question
from course_lib.practice.questions.validation import mistakes as m
from course_lib.practice.questions.validation.by_hand import Nearest, numbered
from course_lib.practice.questions.validation.estimates import aside
from course_lib.practice.questions.validation.guides import (
    estimate_guides,
    share_slips,
)
from course_lib.practice.registry import kind, require
from course_lib.validation.estimate import score_632
from course_lib.working import Equation, Sentence, Slot, Table
from course_lib.working.numbers import itemset, joined
from course_lib.working.slots import has, ref, where


def _missed_by(draws: int, n: int) -> tuple[Number, Equation, Guide]:
    """The part on the chance that a record is never drawn, its working and its guide."""
    chance = (1 - 1 / n) ** draws
    ask = tr(
        "What is the chance that {draws} new draws from these {n} records, with replacement, all "
        "miss a given record?",
        draws=draws,
        n=n,
    )
    mistakes = [m.DRAWN_ONCE(1 - chance), m.ONE_DRAW(1 - 1 / n), m.LIMIT(0.368)]
    guide = Guide(
        tr("One draw misses a record with probability 1 − 1/N. The draws are independent."),
        m.EVERY_DRAW((1 / n) ** draws),
        m.NOT_EVERY_DRAW(1 - (1 / n) ** draws),
        m.ADDED(1 - draws / n),
        m.EXPONENT((1 - 1 / n) ** (n - 1 if draws == n else n)),
    )
    working = Equation(tr("P(never drawn)"), "", f"(1 - 1/{n})**{draws}", chance, "chance")
    return Number(ask, chance, mistakes, key="chance"), working, guide


def _bag_slips(times: np.ndarray) -> list[Mistake]:
    return [m.IN_THE_BAG(numbered(times > 0)), m.REPEATS(numbered(times > 1))]


def _model(i: int, times: np.ndarray, right: np.ndarray) -> tuple[Sentence, list, dict[str, Guide]]:
    """For model i: its out-of-bag records, its row of scores, and their guides.

    `times` is how often each model drew each record, and `right` marks what this one gets right.
    """
    out, n, key = times[i] == 0, len(right), f"{i}.bag"
    label = tr("out of the bag for model {i}", i=i + 1)
    text = tr("Out of the bag for model {i}: {records}.", i=i + 1, records=itemset(numbered(out)))
    bag = Sentence(text, Slot(key, numbered(out), "", label, range(1, n + 1), sort="items"))
    hits, tested, on_all = ref(f"{i}.total"), ref(f"{i}.tested"), ref(f"{i}.right")
    row = [
        i + 1,
        Slot(f"{i}.tested", int(out.sum()), f"len({ref(key)})"),
        Slot(
            f"{i}.total",
            int(right[out].sum()),
            f"len({where({j: has(key, j) for j in sorted(numbered(right))})})",
        ),
        Slot(f"{i}.out", right[out].mean(), f"{hits} / {tested}"),
        Slot(f"{i}.right", int(right.sum())),
        Slot(f"{i}.all", right.mean(), f"{on_all} / {n}"),
    ]
    guides = {
        key: Guide(
            tr("Go through the records in order, and keep those that the sample never names."),
            *_bag_slips(times[i]),
            m.OTHER_BAG(numbered(times[1 - i] == 0)),
        ),
        f"{i}.total": Guide(
            tr("Compare the model's predictions with the classes, on its out-of-bag records."),
            m.OTHER_COUNT.by(f"{tested} - {SELF}"),
            m.ON_EVERY(right.sum()),
        ),
        f"{i}.right": Guide(
            tr("Compare the model's predictions with the classes, on every record, once each."),
            m.OTHER_COUNT(n - right.sum()),
            m.ON_SAMPLE(n),
            m.IN_BAG_ONLY(n - out.sum()),
        ),
        f"{i}.all": Guide(
            tr("Divide by all the records of the table."),
            *share_slips("accuracy", on_all, str(n)),
            m.ON_SAMPLE(1.0),
        ),
    }
    return bag, row, guides


@kind("validation.bootstrap", N_("The .632 bootstrap, from the draws to the score"))
def bootstrap(rng: Generator) -> Question:
    n = int(rng.choice([8, 10]))
    x, y = rng.random(n), rng.permutation(["A", "B"] * (n // 2))
    draws = np.sort(rng.integers(n, size=(2, n)))
    estimate = validation.bootstrap_632(Nearest(), x, y, draws=draws)
    tested, whole = (
        np.mean([getattr(tally, estimate.metric) for tally in tallies])
        for tallies in (estimate.tests, estimate.originals)
    )
    require(min(tally.n for tally in estimate.tests) > 1 and 0.3 < tested < 0.9)
    # N draws miss a record about as often whatever N is, so that answer alone could be guessed.
    draws_asked = aside(rng).choice([n, n, n, n, 3, 4, 5, 6] if n == 10 else [n, n, n, n, 5])
    chance, chance_working, chance_guide = _missed_by(int(draws_asked), n)
    predictions = [Nearest().fit(x[draw], y[draw]).predict(x) for draw in draws]
    times = np.array([np.bincount(draw, minlength=n) for draw in draws])
    bags, rows, guides = zip(*(_model(i, times, predictions[i] == y) for i in (0, 1)), strict=True)
    every = range(1, n + 1)
    sample = tr("Model {i} is trained on the bootstrap sample {records}.")
    given = [[tr("model {i} predicts", i=i), *row] for i, row in enumerate(predictions, 1)]
    titles = [
        tr("model"),
        tr("tested on"),
        tr("right out of bag"),
        tr("out-of-bag score"),
        tr("right on all"),
        tr("score on all"),
    ]
    scores = [
        m.SWAPPED(score_632(whole, tested)),
        m.OUT_ONLY(tested),
        m.ON_SAMPLE(score_632(tested, 1)),
    ]
    blends = estimate_guides(estimate)
    blends["mean"].mistakes += (
        m.POOLED(score_632(getattr(estimate.pooled, estimate.metric), whole)),
    )
    ask = tr("What is the .632 accuracy? For the 0.368 term, score each model on all the records.")
    return Question(
        [
            *(
                Sentence(sample.format(i=i + 1, records=joined((draws[i] + 1).tolist())))
                for i in (0, 1)
            ),
            Table([tr("record"), *every], [[tr("class"), *y], *given]),
        ],
        chance,
        Items(
            tr("Which records are out of bag for model 1?"),
            numbered(times[0] == 0),
            _bag_slips(times[0]),
            universe=every,
            candidates=every,
            key="0.bag",
        ),
        Number(ask, estimate.score, scores, key="mean"),
        hints=[
            chance_guide.hint,
            tr("Find each model's accuracy on the records it never drew, and on all the records."),
            tr("Weight these by 0.632 and 0.368, then take the mean of the two models."),
        ],
        solution=[
            chance_working,
            *bags,
            Table(titles, rows),
            *blend_steps(estimate),
            *outcome(estimate),
        ],
        guides=blends | guides[0] | guides[1] | {"chance": chance_guide},
        asked=["*.bag", "*.total", "*.out", "*.right", "*.all", "*.score"],
        apart=[m.EVEN],
    )
