"""A question small enough to mark by hand: which of two shops wastes the smaller share?"""

from course_lib.marking.mistakes import Known
from course_lib.practice import Question
from course_lib.practice.guides import Guide
from course_lib.practice.parts import Choice, Number
from course_lib.working import Conclusion, Equation, Heading, Sentence, Sketch, Slot, Table
from course_lib.working.slots import pick, ref, smallest

ODDS = Known("trees.odds", "You divided by what was sold.")
COUNTS = {"north": (3, 14), "south": (5, 8)}
RIGHT = {
    "north.lost": "3",
    "north.sold": "14",
    "south.lost": "5",
    "south.sold": "8",
    "north": "3/17",
    "south": "5/13",
    "best": "north",
    "percent": "17.6",
}


def shops():
    rows, shares, guides = [], [], {}
    for shop, (lost, sold) in COUNTS.items():
        a, b = ref(f"{shop}.lost", lost), ref(f"{shop}.sold", sold)
        total = Slot(f"{shop}.total", lost + sold, f"{a} + {b}")
        rows.append([shop, Slot(f"{shop}.lost", lost), Slot(f"{shop}.sold", sold), total])
        share = f"{a} / {ref(total.key, total.value)}"
        shares.append(Equation(shop, "lost / total", share, lost / total.value, key=shop))
        guides[shop] = Guide("Divide by the total.", ODDS.by(f"{a} / {b}"))
    scores = {shop: ref(shop) for shop in COUNTS}
    best = Slot("best", "north", smallest(scores), "Which shop?", options=list(COUNTS))
    working = [
        Table(["shop", "lost", "sold", "total"], rows),
        Sentence("The north has 17 in all."),
        *shares,
        Conclusion("The north wastes less.", best),
        Heading("The winner, in the north"),
        Equation("percent", "100 * share", f"100 * {ref('north', 3 / 17)}", 300 / 17, "percent"),
    ]
    question = Question(
        [Sentence("Two shops.")],
        Choice("Which shop?", "north", options=list(COUNTS), key="best"),
        Number("Its percentage?", 300 / 17, key="percent", rule=f"100 * {pick('best', scores)}"),
        hints=["Count first."],
        solution=working,
        guides=guides,
        asked=["*.lost", "*.sold", "north", "south"],
        drawings={"best": Sketch("<svg/>", "the map", (1, 1))},
    )
    question.kind = "trees.shops"
    return question
