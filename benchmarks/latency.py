"""How long a student waits: for a working, a question, a check and a chapter."""

import statistics
import timeit
from collections.abc import Callable
from functools import partial

import nbformat

from course_lib import association, bayes, datasets, explain, metrics, roc, trees, validation
from course_lib.practice import exercise, kinds
from tools import ROOT
from tools.execute import execute


def _seconds(call: Callable[[], object], repeat: int = 5) -> float:
    return statistics.median(timeit.repeat(call, number=1, repeat=repeat))


def _shown(*result: object) -> str:
    return explain(*result)._repr_html_()


def report() -> None:
    weather, scored = datasets.load("weather"), datasets.load("roc_fawcett")
    X, y = weather.drop(columns="play"), weather["play"]
    results = {
        "confusion": [metrics.confusion(y, y[::-1].to_numpy(), positive="yes")],
        "k-fold": [validation.k_fold(trees.ID3(), X, y)],
        "splits": [trees.compare(weather)],
        "tree": [trees.C45().fit(X, y)],
        "Bayes": [bayes.NaiveBayes().fit(X, y), X.iloc[0]],
        "Apriori": [association.apriori(datasets.load("letter_baskets"), min_count=2)],
        "ROC": [roc.curve(scored["label"], scored["score"])],
    }
    questions = {name: exercise(name, 0) for name in kinds()}
    chapter = ROOT / "notebooks/03_trees.ipynb"
    waits = {
        "`explain`, shown as HTML": {n: _seconds(partial(_shown, *r)) for n, r in results.items()},
        "A new question, mean of 5 seeds": {
            name: statistics.mean(_seconds(partial(exercise, name, i), 1) for i in range(5))
            for name in questions
        },
        "A check": {name: _seconds(partial(q.check, q.answer)) for name, q in questions.items()},
        "The longest chapter, with the kernel's start": {
            chapter.stem: _seconds(partial(execute, nbformat.read(chapter, 4), chapter.parent), 1)
        },
    }
    print("| Wait | Slowest case | ms |\n|---|---|--:|")
    for wait, cases in waits.items():
        slowest = max(cases, key=cases.__getitem__)
        print(f"| {wait} | {slowest} | {1000 * cases[slowest]:,.2f} |")
