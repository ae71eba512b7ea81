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
_SLOW = 0.5  # seconds: a longer call is timed once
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


def _medians(calls: dict[str, Callable[[], Any]], repeats: int) -> dict[str, float]:
    rounds = [{name: _timed(call)[0] for name, call in calls.items()} for _ in range(repeats)]
    return {name: statistics.median(times[name] for times in rounds) for name in calls}


def measure(job: Job) -> Timing:
    """Compare with the fastest peer. Peers three times slower than it are not run again."""
    gc.collect()
    first = {}
    first["ours"], ours = _timed(job.ours)
    for name, call in job.peers.items():
        first[name], theirs = _timed(call)
        if not job.agree(ours, theirs):
            raise SystemExit(f"{job.name} on {job.data}: the result differs from {name}'s")
    fastest = min(first[name] for name in job.peers)
    calls = {name: call for name, call in job.peers.items() if first[name] < 3 * fastest}
    if fastest > _SLOW:
        medians = first | _medians({"ours": job.ours}, 3 if first["ours"] < _SLOW else 1)
    else:
        repeats = max(3, min(15, int(_BUDGET / sum(first[name] for name in calls))))
        medians = _medians({"ours": job.ours, **calls}, repeats)
    peer = min(calls, key=medians.__getitem__)
    return Timing(job, peer, medians["ours"], medians[peer], _peak(job.ours), _peak(calls[peer]))
