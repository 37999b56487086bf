"""What the benchmarks share. Each bench_*.py has `run(work)`, which yields Results; `tests/bench/run`
prints them as one table."""
import statistics
import subprocess
import time
from dataclasses import dataclass
from typing import Optional


@dataclass
class Result:
    """One measurement beside its peer's. The target is on `ours / peer`, or on `ours` without a peer."""
    name: str
    ours: float
    unit: str  # "ms", "MB", "values/s"...
    peer_name: str = ""
    peer: Optional[float] = None
    at_most: Optional[float] = None
    at_least: Optional[float] = None

    @property
    def figure(self):
        return self.ours if self.peer is None else self.ours / self.peer

    @property
    def verdict(self):
        if self.at_most is None and self.at_least is None:
            return ""
        missed = ((self.at_most is not None and self.figure > self.at_most)
                  or (self.at_least is not None and self.figure < self.at_least))
        return "MISSED" if missed else "met"


@dataclass
class Lacking:
    """A measurement that was not taken, such as for want of the peer."""
    name: str
    reason: str


def command(*argv, **options):
    """A callable that runs a program to its end, with its output discarded."""
    options.setdefault("stdout", subprocess.DEVNULL)
    options.setdefault("check", True)
    return lambda: subprocess.run([str(argument) for argument in argv], **options)


def side_by_side(*actions, runs=7):
    """The median milliseconds of each callable. They run in turn, after one round that warms up."""
    times = [[] for _ in actions]
    for _ in range(runs + 1):
        for action, taken in zip(actions, times):
            start = time.perf_counter()
            action()
            taken.append((time.perf_counter() - start) * 1000)
    return [statistics.median(taken[1:]) for taken in times]


def peak_megabytes(*argv, **options):
    """The most memory that a program held, by GNU time."""
    options.setdefault("stdout", subprocess.DEVNULL)
    result = subprocess.run(["/usr/bin/time", "-f", "%M", *map(str, argv)], stderr=subprocess.PIPE, **options)
    return int(result.stderr.split()[-1]) / 1024
