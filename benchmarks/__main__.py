"""Print the benchmark tables in Markdown.

A module of this folder has `jobs()`, which are timed beside a peer, or a `report()` of its own.

Usage: python -m benchmarks [MODULE[:WORDS] ...], where WORDS picks rows by their job or data.
"""

import pkgutil
import statistics
import sys
from collections.abc import Iterable
from importlib import import_module

import benchmarks
from benchmarks.harness import Job, Timing, measure

PEERS = ("scikit-learn", "mlxtend", "efficient-apriori")


def compare(jobs: Iterable[Job]) -> list[Timing]:
    timings = []
    for t in map(measure, jobs):
        if not timings:
            print("| Job | Data | Fastest peer | Ours, ms | Speed-up | Peak MB, ours / peer |")
            print("|---|---|---|--:|--:|--:|")
        timings.append(t)
        print(
            f"| {t.job.name} | {t.job.data} | {t.peer} | {1000 * t.seconds:,.1f} "
            f"| {t.speed_up:.{1 if t.speed_up >= 2 else 2}f}x "
            f"| {t.megabytes:.1f} / {t.peer_megabytes:.1f} |",
            flush=True,
        )
    return timings


def summary(timings: list[Timing]) -> str:
    """The mean and the slowest of all the rows that have one of the three peers."""
    rows = [t for t in timings if t.peer.startswith(PEERS)]
    if not rows:
        return ""
    mean = statistics.geometric_mean(t.speed_up for t in rows)
    slowest = min(rows, key=lambda t: t.speed_up)
    return (
        f"\nGeometric mean of all {len(rows)} rows against {', '.join(PEERS)}: {mean:.1f}x. "
        f"Slowest: {slowest.speed_up:.2f}x ({slowest.job.name}; {slowest.job.data})."
    )


def main(choices: list[str]) -> None:
    every = [m.name for m in pkgutil.iter_modules(benchmarks.__path__) if m.name != "__main__"]
    chosen = [
        (import_module(f"benchmarks.{name}"), words)
        for name, _, words in (choice.partition(":") for choice in choices or every)
    ]
    jobs = (
        job
        for module, words in chosen
        if hasattr(module, "jobs")
        for job in module.jobs()
        if words in f"{job.name} {job.data}"
    )
    print(summary(compare(jobs)))
    for module, words in chosen:
        if hasattr(module, "report") and not words:
            print()
            module.report()


if __name__ == "__main__":
    main(sys.argv[1:])
