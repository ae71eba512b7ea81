"""The one table of chapters. A chapter's id names its kinds, its modules and its tests."""

from typing import NamedTuple

from course_lib.language import N_, tr


class Chapter(NamedTuple):
    number: int
    id: str
    wording: str

    @property
    def title(self) -> str:
        return tr(self.wording)

    @property
    def notebook(self) -> str:
        """The name of its lesson, its exercises and its solutions, without the suffix."""
        return f"{self.number:02}_{self.id}"


CHAPTERS = {
    chapter.id: chapter
    for chapter in (
        Chapter(1, "evaluation", N_("Evaluation")),
        Chapter(2, "validation", N_("Validation")),
        Chapter(3, "trees", N_("Decision trees")),
        Chapter(4, "pruning", N_("Pruning")),
        Chapter(5, "bayes", N_("Naive Bayes")),
        Chapter(6, "apriori", N_("Apriori")),
        Chapter(7, "roc", N_("ROC analysis")),
    )
}


def chapter_of(kind: str) -> Chapter:
    """The chapter of a kind such as "trees.root". An instructor's own chapters come last."""
    name = kind.partition(".")[0]
    return CHAPTERS.get(name) or Chapter(len(CHAPTERS) + 1, name, name)
