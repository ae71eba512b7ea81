"""Timing our call beside its peers: equal results first, then interleaved repeats, then memory."""

import gc
import statistics
import time
import tracemalloc
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ORACLES = Path(__file__).parents[2] / "shared" / "oracles"  # real data, used when it is there
_BUDGET = 0.3  # seconds of the peers' time for the repeats of a quick job


@dataclass
class Job:
    """`agree(ours, theirs)` says whether two results are the same."""

    name: str
    data: str
    ours: Callable[[], Any]
    peers: dict[str, Callable[[], Any]]
    agree: Callable[[Any, Any], bool]


@dataclass
class Timing:
    job: Job
    peer: str
    seconds: float
    peer_seconds: float
    megabytes: float
    peer_megabytes: float

    @property
    def speed_up(self) -> float:
        return self.peer_seconds / self.seconds


def _timed(call: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    result = call()
    return time.perf_counter() - start, result


def _peak(call: Callable[[], Any]) -> float:
    """Megabytes allocated through Python and NumPy; a peer's own C allocations are not seen."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def measure(job: Job) -> Timing:
    """Compare with the fastest peer. Peers three times slower than it are not run again."""
    _, ours = _timed(job.ours)
    first = {}
    for name, call in job.peers.items():
        first[name], theirs = _timed(call)
        if not job.agree(ours, theirs):
            raise SystemExit(f"{job.name} on {job.data}: the result differs from {name}'s")
    calls = {name: job.peers[name] for name in first if first[name] < 3 * min(first.values())}
    times: dict[str, list[float]] = {name: [] for name in ["ours", *calls]}
    gc.collect()
    for _ in range(max(3, min(15, int(_BUDGET / sum(first[name] for name in calls))))):
        for name, call in {"ours": job.ours, **calls}.items():
            times[name].append(_timed(call)[0])
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    peer = min(calls, key=medians.__getitem__)
    return Timing(job, peer, medians["ours"], medians[peer], _peak(job.ours), _peak(calls[peer]))
