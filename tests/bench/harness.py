"""What the benchmarks share. Each bench_*.py has `run(work)`, which yields rows: objects with
`columns` and `cells()`. `tests/bench/run` prints them as tables."""
import statistics
import subprocess
import time
from dataclasses import dataclass
from typing import Optional


COMPARISON = ("Work", "Ours", "Peer", "Ours / peer", "Target", "")
# Ten times the input may take this many times as long.
LINEAR = 12


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def verdict(missed):
    return "**missed**" if missed else "met"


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

    columns = COMPARISON

    def cells(self):
        alone = self.peer is None
        figure, unit = (self.ours, f" {self.unit}") if alone else (self.ours / self.peer, "×")
        if self.at_most is not None:
            target = [f"≤ {number(self.at_most)}{unit}", verdict(figure > self.at_most)]
        elif self.at_least is not None:
            target = [f"≥ {number(self.at_least)}{unit}", verdict(figure < self.at_least)]
        else:
            target = ["", ""]
        peer = ["", ""] if alone else [f"{self.peer_name}: {number(self.peer)} {self.unit}", f"{number(figure)}×"]
        return [self.name, f"{number(self.ours)} {self.unit}", *peer, *target]


@dataclass
class Growth:
    """For each interface, the milliseconds on a usual input and on ten times that; None if it lacks the feature."""
    name: str
    times: dict

    @property
    def columns(self):
        return ("Work", *(f"{interface}, ms" for interface in self.times), "Worst growth", f"≤ {LINEAR}×")

    def cells(self):
        worst = max(pair[1] / pair[0] for pair in self.times.values() if pair)
        return [self.name, *(" / ".join(map(number, pair or [])) for pair in self.times.values()),
                f"{number(worst)}×", verdict(worst > LINEAR)]


@dataclass
class Lacking:
    """A measurement that was not taken, such as for want of the peer."""
    name: str
    reason: str

    columns = COMPARISON

    def cells(self):
        return [self.name, "", "", "", "", f"not run: {self.reason}"]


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
