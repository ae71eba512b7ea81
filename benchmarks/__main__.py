"""Print the benchmark tables in Markdown.

Usage: python -m benchmarks [SUBJECT[:WORDS] ...], where WORDS picks rows by their job or data.
"""

import statistics
import sys
from importlib import import_module

from benchmarks.harness import measure

SUBJECTS = ["metrics", "roc", "bayes", "trees", "validation", "association", "files"]
REPORTS = ["latency", "explorers"]  # these have a `report()`, and no peer library


def compare(choices: list[str]) -> None:
    print("| Job | Data | Fastest peer | Ours, ms | Speed-up | Target | Peak MB, ours / peer |")
    print("|---|---|---|--:|--:|--:|--:|")
    main_rows = []
    for subject, _, words in (choice.partition(":") for choice in choices):
        for job in import_module(f"benchmarks.{subject}").jobs():
            if words not in f"{job.name} {job.data}":
                continue
            t = measure(job)
            target = f"{job.target}x" if job.target else ""
            missed = " (missed)" if t.speed_up < (job.target or 0) else ""
            print(
                f"| {job.name} | {job.data} | {t.peer} | {1000 * t.seconds:,.1f} "
                f"| {t.speed_up:.{1 if t.speed_up >= 2 else 2}f}x | {target}{missed} "
                f"| {t.megabytes:.1f} / {t.peer_megabytes:.1f} |",
                flush=True,
            )
            if (job.target or 0) > 1:
                main_rows.append(t.speed_up)
    if main_rows:
        mean = statistics.geometric_mean(main_rows)
        print(f"\nGeometric mean of the {len(main_rows)} rows with a target above 1x: {mean:.1f}x")


if __name__ == "__main__":
    wanted = sys.argv[1:] or SUBJECTS + REPORTS
    if subjects := [choice for choice in wanted if choice not in REPORTS]:
        compare(subjects)
    for name in (choice for choice in wanted if choice in REPORTS):
        print()
        import_module(f"benchmarks.{name}").report()
