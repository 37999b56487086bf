"""Times what a user does in the real window: the longest turn of its main loop, and the wait for the last frame.

On a busy machine, SEQ_BENCH_CLOCK=cpu takes for each turn only the time that the main thread ran."""
import contextlib
import os
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from gi.repository import GLib

from driver import APP_ID, APP_PATH, Editor, call, until
from harness import number, verdict
from projects import BUILD

PROBE = BUILD / "tests/bench/window/libstall-probe.so"
CLOCK = {"wall": 1, "cpu": 2}[os.environ.get("SEQ_BENCH_CLOCK", "wall")]
QUIET_SECONDS = 0.25
STALL_MS = 50
RUNS = 3


@dataclass
class Stalls:
    """The longest stall and the wait, on a usual input and on ten times that."""
    name: str
    usual: tuple
    large: tuple

    columns = ("In the window (usual / ten times that)", "Longest stall, ms", "Done in, ms", f"Usual stall < {STALL_MS} ms")

    def cells(self):
        return [self.name, *(f"{number(usual)} / {number(large)}" for usual, large in zip(self.usual, self.large)),
                verdict(self.usual[0] >= STALL_MS)]


def compare(measure):
    """`measure(run, factor)` gives the timings on that many times the usual input. Each figure is a median."""
    usual, large = ([measure(run, factor) for run in range(RUNS)] for factor in (1, 10))
    for name in usual[0]:
        yield Stalls(name, *(tuple(map(statistics.median, zip(*(timings[name] for timings in runs))))
                             for runs in (usual, large)))


class TimedEditor(Editor):
    """It leaves the widgets alone, since reading them as a screen reader does makes each change dearer."""

    def __init__(self, desktop, log):
        super().__init__(desktop, log, env={"LD_PRELOAD": str(PROBE)})
        self.timings = {}  # by action: the longest stall and the longest wait, in milliseconds
        os.sync()  # else the disk is busy with the input that was just made
        self.wait_until_shown().settle(time.monotonic())

    def turns_since(self, began):
        turns = ([int(word) for word in line.split()[1:]] for line in self.log.read_text().split("\n")[:-1]
                 if line.startswith("turn "))
        return [turn for turn in turns if turn[0] > began * 1e6]

    def is_running(self):
        with contextlib.suppress(OSError):  # a thread may end meanwhile
            return any(path.read_text().rsplit(")", 1)[1].split()[0] != "S"
                       for path in Path(f"/proc/{self.process.pid}/task").glob("*/stat"))
        return True

    def settle(self, began):
        """Waits until no thread has run and nothing was drawn for a while. Returns the turns since `began`."""
        stirred = time.monotonic()
        while time.monotonic() - stirred < QUIET_SECONDS:
            time.sleep(0.04)
            frames = [turn[0] / 1e6 for turn in self.turns_since(began) if turn[3]]
            stirred = time.monotonic() if self.is_running() else max([stirred, *frames])
        return self.turns_since(began)

    def time(self, name, act, *arguments, done=lambda: True, draws=True):
        """Calls `act`, which must make `done` true."""
        began = time.monotonic()
        act(*arguments)
        until(lambda: done() and any(turn[3] or not draws for turn in self.turns_since(began)), f"{name} did nothing")
        turns = self.settle(began)
        ended = max((turn[0] for turn in turns if turn[3]), default=turns[-1][0])
        timing = (max(turn[CLOCK] for turn in turns) / 1000, ended / 1000 - began * 1000)
        self.timings[name] = tuple(map(max, timing, self.timings.get(name, (0, 0))))

    def open_dialog(self, name, action):
        self.time(name, self.action, action, done=lambda: len(self.windows()) > 1)
        self.focus()

    def answer(self, name, key, done=lambda: True):
        self.time(name, self.key, key, draws=False,
                  done=lambda: len(self.windows()) == 1 and not self.top().has("busy") and done())
        self.focus()

    def view_option(self, action, number):
        call(self.desktop.session, APP_ID, APP_PATH, "org.gtk.Actions.Activate", "sava{sv}", action,
             [GLib.Variant("i", number)], {})
